//! Keeps hold of child processes and all that they start, so that none outlives its match or this process.

#[cfg(unix)]
pub use unix::ProcessGroup;
#[cfg(windows)]
pub use windows::ProcessGroup;

#[cfg(unix)]
mod unix {
    use rustix::io::Errno;
    use rustix::process::{Pid, Signal, WaitOptions, kill_process_group, waitpgid};
    use std::io;
    use std::os::unix::process::CommandExt;
    use std::process::{Child, Command, Stdio};

    /// The group's leader waits on a pipe from this process. If that dies, even by SIGKILL, the leader kills the group.
    const WATCHDOG: &str = "read line; kill -s KILL 0";

    /// Dropping it kills every member.
    pub struct ProcessGroup {
        watchdog: Child,
    }

    impl ProcessGroup {
        pub fn new() -> io::Result<Self> {
            let mut command = Command::new("/bin/sh");
            command.args(["-c", WATCHDOG]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
            Ok(Self { watchdog: command.process_group(0).spawn()? })
        }

        pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
            command.process_group(self.watchdog.id().cast_signed()).spawn()
        }
    }

    impl Drop for ProcessGroup {
        fn drop(&mut self) {
            let group = Pid::from_child(&self.watchdog);
            if kill_process_group(group, Signal::KILL).is_ok() {
                while matches!(waitpgid(group, WaitOptions::empty()), Ok(_) | Err(Errno::INTR)) {}
            }
        }
    }
}

#[cfg(windows)]
mod windows {
    use std::io;
    use std::os::windows::io::AsRawHandle;
    use std::os::windows::process::CommandExt;
    use std::process::{Child, Command};
    use win32job::{ExtendedLimitInfo, Job};

    /// Keeps Ctrl-C from the children, whose exit would otherwise be reported as a crash.
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

    /// Windows kills every member when the job's handle closes, however this process ends.
    pub struct ProcessGroup {
        job: Job,
    }

    impl ProcessGroup {
        pub fn new() -> io::Result<Self> {
            let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close());
            Ok(Self { job: job.map_err(io::Error::other)? })
        }

        pub fn spawn(&self, mut command: Command) -> io::Result<Child> {
            let mut child = command.creation_flags(CREATE_NEW_PROCESS_GROUP).spawn()?;
            if let Err(error) = self.job.assign_process(child.as_raw_handle() as isize) {
                let _ = child.kill();
                return Err(io::Error::other(error));
            }
            Ok(child)
        }
    }
}

/// A daemon leaves its process group. While this lives, Linux makes such an orphan a child of this process, and
/// dropping it kills every child that is left.
#[cfg(target_os = "linux")]
pub struct OrphanReaper(());

#[cfg(target_os = "linux")]
impl OrphanReaper {
    pub fn start() -> Self {
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self(())
    }

    fn children() -> Vec<rustix::process::Pid> {
        let parent_line = format!("\nPPid:\t{}\n", std::process::id());
        let child = |entry: std::fs::DirEntry| {
            let pid = rustix::process::Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            let status = std::fs::read(entry.path().join("status")).ok()?;
            String::from_utf8_lossy(&status).contains(&parent_line).then_some(pid)
        };
        std::fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(target_os = "linux")]
impl Drop for OrphanReaper {
    fn drop(&mut self) {
        use rustix::process::{Signal, WaitOptions, kill_process, waitpid};
        let kill =
            |&child: &_| kill_process(child, Signal::KILL).and_then(|()| waitpid(Some(child), WaitOptions::empty()));
        // Each death may leave more orphans.
        while Self::children().iter().flat_map(kill).count() > 0 {}
    }
}

//! The build stops, and names the package, where the static C library is missing.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::{Command, Output};

/// Runs the configured linker with a `cc` that has `libc.a` at this path, and that prints its arguments when it links.
fn link(libc: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let cc = folder.path().join("cc");
    // Written by another process: a file that this one holds open for writing could not be run (ETXTBSY).
    let script = format!("#!/bin/sh\ncase $1 in -print-file-name=libc.a) echo {libc};; *) echo \"$@\";; esac\n");
    assert!(Command::new("sh").args(["-c", "printf %s \"$0\" > \"$1\"", &script]).arg(&cc).status().unwrap().success());
    fs::set_permissions(&cc, Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path().display(), std::env::var("PATH").unwrap());
    let linker = concat!(env!("CARGO_MANIFEST_DIR"), "/.cargo/checked-cc");
    Command::new(linker).env("PATH", path).args(["main.o", "-o", "val"]).output().unwrap()
}

#[test]
fn linking_needs_the_static_c_library() {
    assert_eq!(link("/bin/sh").stdout, b"main.o -o val\n");
    // A compiler that cannot find a file prints its bare name.
    let missing = link("libc.a");
    assert!(!missing.status.success() && missing.stdout.is_empty());
    assert!(String::from_utf8(missing.stderr).unwrap().contains("dnf install glibc-static"));
}

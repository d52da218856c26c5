//! The `val` binary. All its code is in the library, where tests can reach it.

fn main() -> std::process::ExitCode {
    val::cli::run()
}

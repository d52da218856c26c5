fn main() -> std::process::ExitCode {
    val::cli::run()
}

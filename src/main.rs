fn main() -> std::process::ExitCode {
    skywright::cli::main()
}

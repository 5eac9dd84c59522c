fn main() -> std::process::ExitCode {
    petri::main()
}

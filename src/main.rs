//! The `ochimono` command.

fn main() -> std::process::ExitCode {
    ochimono::main()
}

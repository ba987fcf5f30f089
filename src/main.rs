//! The `ochimono` command.

#[cfg(not(target_family = "wasm"))]
fn main() -> std::process::ExitCode {
    ochimono::main()
}

/// In a browser, the page calls the functions that the library exports.
#[cfg(target_family = "wasm")]
fn main() {
    use ochimono as _;
}

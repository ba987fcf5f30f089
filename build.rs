//! The levels, mods and texts are built into the program, so a change to any of them must build it again.

fn main() {
    for folder in ["levels", "scripts", "locales"] {
        println!("cargo::rerun-if-changed={folder}");
    }
}

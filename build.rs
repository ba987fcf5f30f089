//! The binary embeds these folders, so a file added to one must rebuild it.

fn main() {
    println!("cargo::rerun-if-changed=levels");
    println!("cargo::rerun-if-changed=scripts");
}

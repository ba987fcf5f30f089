//! Runs wasm-bindgen on a module: `bindgen MODULE FOLDER`. `web/build` compiles this.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().collect();
    let [_, module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE FOLDER".into()) };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(module).no_modules(true)?.typescript(true);
    Ok(bindgen.generate(folder)?)
}

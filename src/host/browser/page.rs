//! The web page around the game.

use std::path::Path;

use wasm_bindgen::prelude::*;

pub use super::js::page::{request_paste, set_full_screen};
use super::storage::{File, add_to_memory};
use super::{js, random_number};

/// Keeps a file that the user has picked, dropped or pasted, and returns the path that it now has.
#[wasm_bindgen(js_name = receiveFile)]
pub fn receive_file(name: &str, bytes: Vec<u8>) -> String {
    let name = Path::new(name).file_name().unwrap_or("file".as_ref());
    let path = Path::new("/received").join(format!("{:08x}", random_number())).join(name);
    add_to_memory(vec![(path.clone(), File::new(bytes.into()))]);
    path.display().to_string()
}

/// Sends the event `ochimono-NAME` to the page, and to a frame around it.
pub fn announce(name: &str, detail: &serde_json::Value) {
    js::page::announce(name, &detail.to_string());
}

/// A letter that the browser has drawn in white, in one of its own fonts.
pub struct Glyph {
    pub size: [usize; 2],
    /// Rows from the top, with straight alpha.
    pub rgba: Vec<u8>,
    /// From the pen, on the baseline, to the top left corner.
    pub offset: [f32; 2],
    pub advance: f32,
}

impl Glyph {
    /// Draws `text` at `size` pixels. This also works in a worker.
    pub fn draw(text: &str, size: f32) -> Option<Self> {
        let [width, height, left, top, advance] = js::glyphs::measure(text, size).try_into().ok()?;
        let rgba = js::glyphs::draw(text, size);
        Some(Self { size: [width as usize, height as usize], rgba, offset: [left, top], advance })
    }
}

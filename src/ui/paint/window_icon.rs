//! The window's icon: a green blob over a red one, worked out pixel by pixel.

use egui::{Color32, IconData, Vec2, vec2};

use super::color_of;
use crate::rules::Cell;
use crate::ui::theme;

/// The icon's width and height, in pixels.
const SIDE: u16 = 128;

/// Draws the icon.
pub fn window_icon() -> IconData {
    let mut discs = Vec::new();
    for (cell, center) in [(Cell::RED, vec2(0.38, 0.63)), (Cell::GREEN, vec2(0.64, 0.36))] {
        discs.extend([(center, 0.34, theme::INK), (center, 0.31, color_of(cell))]);
        for side in [-0.11, 0.11] {
            discs.extend([
                (center + vec2(side, 0.0), 0.09, Color32::WHITE),
                (center + vec2(side, 0.025), 0.048, theme::INK),
            ]);
        }
    }
    let pixel = |at: Vec2| {
        let over = |under: Color32, &(center, radius, color): &(Vec2, f32, Color32)| {
            let cover = ((radius - (at - center).length()) * f32::from(SIDE) + 0.5).clamp(0.0, 1.0);
            under.lerp_to_gamma(color, cover)
        };
        discs.iter().fold(Color32::TRANSPARENT, over).to_srgba_unmultiplied()
    };
    let places = (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| vec2(x.into(), y.into()) / f32::from(SIDE)));
    IconData { rgba: places.flat_map(pixel).collect(), width: SIDE.into(), height: SIDE.into() }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_icon_of_the_windows_program_is_this_one() {
        let file = include_bytes!("../../../packaging/windows/icon.ico");
        // The file holds a PNG for each size, and the largest comes last.
        let start = file.windows(4).rposition(|bytes| bytes == b"\x89PNG").unwrap();
        let largest = image::load_from_memory(&file[start..]).unwrap().into_rgba8();
        assert!(*largest == window_icon().rgba);
    }
}

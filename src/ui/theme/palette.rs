//! The colors of the cells. In every palette red is still red, since goals name the colors.
//! Where an eye cannot tell two hues apart, the palette makes one of them lighter.

use crate::text::language::tr;
use crate::text::words::Named;

/// A set of colors for the cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Palette {
    #[default]
    Standard,
    /// For protanopia and deuteranopia.
    RedGreen,
    /// For tritanopia.
    BlueYellow,
}

impl Named for Palette {
    const WHAT: &'static str = "palette";
    const NAMES: &'static [(Self, &'static str)] =
        &[(Self::Standard, "standard"), (Self::RedGreen, "red_green"), (Self::BlueYellow, "blue_yellow")];
}

/// The colors of one palette, as `0xRRGGBB`, in the order of the cells' numbers.
pub struct CellColors {
    /// Green, blue, purple, red, yellow, garbage and hard garbage.
    pub blobs: [u32; 7],
    /// I, O, T, S, Z, J, L and gray.
    pub blocks: [u32; 8],
}

const STANDARD: CellColors = CellColors {
    blobs: [0x2dd86d, 0x4a9aed, 0x9b40da, 0xf83d4b, 0xffeb45, 0xbec7d3, 0x6c7890],
    blocks: [0x5adfec, 0xffd332, 0xb74bd0, 0x1ece78, 0xfc4747, 0x467cff, 0xff9a39, 0x9496aa],
};
const RED_GREEN: CellColors = CellColors {
    blobs: [0x68c358, 0x50b1ff, 0x9d39e4, 0xd11a3a, 0xfff236, 0xdedcde, 0x6c7890],
    blocks: [0x37ccf7, 0xf9e238, 0xb13cb1, 0x01dfa6, 0xf2423d, 0x3971ff, 0xfc9818, 0x8b98a2],
};
const BLUE_YELLOW: CellColors = CellColors {
    blobs: [0x0ce77c, 0x4b90e1, 0xa648ea, 0xf94b4c, 0xedb916, 0xe7eff8, 0x606478],
    blocks: [0x3eeafd, 0xffd53f, 0xb848de, 0x2dc860, 0xff4a5c, 0x436eff, 0xff9838, 0xa19ca7],
};
/// Takes the place of the standard palette under high contrast.
const HIGH_CONTRAST: CellColors = CellColors {
    blobs: [0x00be82, 0x2878ff, 0xffaaf5, 0xeb3c00, 0xfffa3c, 0xebebeb, 0x828282],
    blocks: [0x78ffff, 0xfffa3c, 0xff78f0, 0x00be6e, 0xeb2814, 0x326eff, 0xffa500, 0xc8c8c8],
};

impl Palette {
    /// Its name in the settings dialog.
    pub fn label(self) -> &'static str {
        tr(match self {
            Self::Standard => text!("Standard colors"),
            Self::RedGreen => text!("For red-green color blindness"),
            Self::BlueYellow => text!("For blue-yellow color blindness"),
        })
    }

    pub fn colors(self, is_high_contrast: bool) -> &'static CellColors {
        match self {
            Self::Standard if is_high_contrast => &HIGH_CONTRAST,
            Self::Standard => &STANDARD,
            Self::RedGreen => &RED_GREEN,
            Self::BlueYellow => &BLUE_YELLOW,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f32; 3]; 3];

    // What each eye makes of linear RGB, after Machado, Oliveira and Fernandes (2009), at full severity.
    const TYPICAL: Matrix = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]];
    const PROTAN: Matrix = [[0.1523, 1.0526, -0.2049], [0.1145, 0.7863, 0.0992], [-0.0039, -0.0481, 1.052]];
    const DEUTAN: Matrix = [[0.3673, 0.8606, -0.228], [0.2801, 0.6725, 0.0474], [-0.0118, 0.0429, 0.9689]];
    const TRITAN: Matrix = [[1.2555, -0.0767, -0.1788], [-0.0784, 0.9308, 0.1476], [0.0047, 0.6914, 0.3039]];

    // The two steps to Oklab, where equal distances look about equally different.
    const TO_CONES: Matrix = [[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]];
    const TO_OKLAB: Matrix = [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]];

    fn times(matrix: Matrix, color: [f32; 3]) -> [f32; 3] {
        matrix.map(|row| row.iter().zip(color).map(|(a, b)| a * b).sum())
    }

    /// The difference between the two colors that are most alike, where black to white is 100.
    fn least_difference(colors: &[u32], eye: Matrix) -> f32 {
        let seen = |color: u32| {
            let linear =
                [16, 8, 0].map(|shift| egui::ecolor::linear_f32_from_gamma_u8((color >> shift) as u8));
            times(
                TO_OKLAB,
                times(TO_CONES, times(eye, linear).map(|part| part.clamp(0.0, 1.0))).map(f32::cbrt),
            )
        };
        let apart = |a, b| seen(a).iter().zip(seen(b)).map(|(a, b)| (a - b).powi(2)).sum::<f32>().sqrt();
        let pairs = (0..colors.len()).flat_map(|a| (0..a).map(move |b| (colors[a], colors[b])));
        pairs.map(|(a, b)| 100.0 * apart(a, b)).fold(f32::MAX, f32::min)
    }

    #[test]
    fn every_two_cells_differ_to_the_eyes_that_a_palette_is_for() {
        for (palette, eyes, [blobs, blocks]) in [
            (Palette::Standard, &[TYPICAL, PROTAN, DEUTAN, TRITAN][..], [10.5, 8.0]),
            (Palette::RedGreen, &[TYPICAL, PROTAN, DEUTAN], [16.5, 12.5]),
            (Palette::BlueYellow, &[TYPICAL, TRITAN], [17.5, 13.5]),
        ] {
            let colors = palette.colors(false);
            for &eye in eyes {
                // Hard garbage is left out: it is a nut among round things.
                let least = [&colors.blobs[..6], &colors.blocks].map(|colors| least_difference(colors, eye));
                assert!(least[0] > blobs && least[1] > blocks, "{palette:?}, {eye:?}: {least:?}");
            }
        }
    }

    #[test]
    fn the_measure_finds_a_blue_and_a_purple_that_only_some_eyes_confuse() {
        let colors = [0x4a9eff, 0xc274f8];
        assert!(least_difference(&colors, TYPICAL) > 15.0 && least_difference(&colors, DEUTAN) < 3.0);
    }
}

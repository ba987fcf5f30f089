//! The faces of blobs. Places and sizes are fractions of a cell, from its middle, with y downward.

use std::sync::LazyLock;

use egui::{Color32, Pos2, Shape, Vec2, vec2};

use super::fills::{Fills, Outline};
use crate::rules::Cell;

static DISC: LazyLock<Outline> = LazyLock::new(|| Outline::radial(|_| 0.5));

const INK: Color32 = Color32::from_rgb(36, 20, 58);
const GLOSS: Color32 = Color32::from_rgba_premultiplied(150, 150, 150, 150);
const LEAF: Color32 = Color32::from_rgb(196, 250, 130);
const LEAF_RIM: Color32 = Color32::from_rgb(40, 120, 72);
const SIDES: [f32; 2] = [-1.0, 1.0];

/// How a blob feels.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Calm,
    /// It is about to pop, or the pile is near the top.
    Shocked,
    /// The game is lost.
    Dazed,
}

/// Where one face goes, and what it is drawn into.
pub struct Face<'a> {
    pub center: Pos2,
    pub scale: Vec2,
    /// Receives the ovals, such as the whites of the eyes.
    pub fills: &'a mut Fills,
    /// Receives the dots and lines, which go on top of the ovals.
    pub shapes: &'a mut Vec<Shape>,
}

impl Face<'_> {
    /// Draws the face of a kind of cell.
    pub fn draw(&mut self, cell: Cell, mood: Mood) {
        self.oval([-0.17, -0.245], [0.085, 0.048], GLOSS);
        match cell {
            Cell::GREEN => self.sprout(),
            Cell::HARD => self.rivets(),
            _ => {}
        }
        match mood {
            Mood::Calm => self.calm(cell),
            Mood::Shocked => self.shocked(),
            Mood::Dazed => self.dazed(),
        }
    }

    fn at(&self, place: [f32; 2]) -> Pos2 {
        self.center + Vec2::from(place) * self.scale
    }

    fn oval(&mut self, place: [f32; 2], radii: [f32; 2], color: Color32) {
        self.fills.add(&DISC, self.at(place), 2.0 * Vec2::from(radii) * self.scale, 0.0, color);
    }

    fn dot(&mut self, place: [f32; 2], radius: f32, color: Color32) {
        self.shapes.push(Shape::circle_filled(self.at(place), radius * self.scale.x, color));
    }

    fn line(&mut self, places: &[[f32; 2]]) {
        let points = places.iter().map(|&place| self.at(place)).collect();
        self.shapes.push(Shape::line(points, (0.04 * self.scale.x, INK)));
    }

    /// Draws a smile, or a frown if `sag` is below 0.
    fn curve(&mut self, [x, y]: [f32; 2], reach: f32, sag: f32) {
        self.line(
            &[-1.0, -0.55, 0.0, 0.55, 1.0].map(|along| [x + along * reach, y + sag * (1.0 - along * along)]),
        );
    }

    fn eyes(&mut self, half_height: f32, gaze: Vec2) {
        for side in SIDES {
            let pupil = vec2(side * 0.135, -0.02) + gaze;
            self.oval([side * 0.15, -0.03], [0.115, half_height], Color32::WHITE);
            self.dot(pupil.into(), 0.07, INK);
            self.dot((pupil + vec2(-0.022, -0.026)).into(), 0.022, Color32::WHITE);
        }
    }

    /// Draws eyebrows, which look angry if `slant` is above 0 and worried if it is below.
    fn brows(&mut self, slant: f32) {
        for side in SIDES {
            self.line(&[[side * 0.05, -0.165 + slant], [side * 0.26, -0.165 - slant]]);
        }
    }

    fn calm(&mut self, cell: Cell) {
        match cell {
            Cell::GREEN => {
                self.eyes(0.135, Vec2::ZERO);
                self.curve([0.0, 0.16], 0.1, 0.06);
            }
            Cell::BLUE => {
                self.eyes(0.125, vec2(0.0, 0.035));
                self.curve([0.0, 0.22], 0.065, -0.04);
            }
            Cell::PURPLE => {
                self.eyes(0.1, vec2(0.03, -0.01));
                for side in SIDES {
                    self.curve([side * 0.058, 0.14], 0.06, 0.05);
                }
            }
            Cell::RED => {
                self.eyes(0.12, vec2(0.0, 0.01));
                self.brows(0.045);
                self.line(&[[-0.08, 0.2], [0.03, 0.2], [0.1, 0.165]]);
            }
            Cell::YELLOW => {
                self.eyes(0.13, vec2(0.0, -0.035));
                self.oval([0.0, 0.175], [0.065, 0.052], INK);
            }
            Cell::GARBAGE => {
                for side in SIDES {
                    self.curve([side * 0.14, 0.0], 0.075, 0.05);
                }
            }
            _ => {
                self.brows(0.03);
                for side in SIDES {
                    self.dot([side * 0.14, -0.04], 0.055, INK);
                }
                self.line(&[[-0.11, 0.15], [0.11, 0.15]]);
            }
        }
    }

    fn sprout(&mut self) {
        for (rim, color) in [(0.025, LEAF_RIM), (0.0, LEAF)] {
            self.oval([0.1, -0.425], [0.105 + rim, 0.05 + rim], color);
            self.oval([-0.06, -0.41], [0.065 + rim, 0.036 + rim], color);
        }
    }

    fn rivets(&mut self) {
        for place in [[-0.32, 0.0], [0.32, 0.0], [0.0, -0.33], [0.0, 0.3]] {
            self.dot(place, 0.04, GLOSS);
        }
    }

    fn shocked(&mut self) {
        for side in SIDES {
            self.oval([side * 0.165, -0.06], [0.15, 0.175], Color32::WHITE);
            self.dot([side * 0.155, -0.06], 0.04, INK);
        }
        self.oval([0.0, 0.22], [0.06, 0.08], INK);
    }

    fn dazed(&mut self) {
        for x in SIDES.map(|side| side * 0.15) {
            for slant in SIDES {
                self.line(&[[x - 0.07, -0.07 * slant - 0.03], [x + 0.07, 0.07 * slant - 0.03]]);
            }
        }
        self.curve([0.0, 0.21], 0.09, -0.05);
    }
}

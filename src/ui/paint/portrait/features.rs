//! The eyes and mouths that all characters share.

use egui::Color32;

use super::{Expression, LINE, LINE_COLOR, Pose};
use crate::ui::paint::canvas::{Canvas, SPARKLE, rgb};

/// How the eyes look when nothing is happening.
#[derive(Clone, Copy, PartialEq)]
pub enum Gaze {
    Round,
    Sleepy,
    Keen,
    Sly,
}

/// Where a character's eyes and mouth are, and how they look.
#[derive(Clone, Copy)]
pub struct Face {
    /// The middle of the eye on the right.
    pub eye: [f32; 2],
    /// The height of the mouth. It is `None` for a character with a beak.
    pub mouth: Option<f32>,
    pub gaze: Gaze,
    pub color: Color32,
}

impl Face {
    pub const fn new(eye: [f32; 2], mouth: f32, gaze: Gaze) -> Self {
        Self { eye, mouth: Some(mouth), gaze, color: LINE_COLOR }
    }

    pub fn draw(self, canvas: &mut Canvas, pose: Pose) {
        canvas.mirrored(|canvas| {
            canvas.placed(self.eye, 1.0, 0.0, |canvas| {
                canvas.oval([6.5, 9.5], [5.5, 3.2], rgb(0xff5f87).gamma_multiply(0.42));
                self.draw_eye(canvas, pose);
            });
        });
        if let Some(height) = self.mouth {
            canvas.placed([0.0, height], 1.0, 0.0, |canvas| self.draw_mouth(canvas, pose.expression));
        }
    }

    fn draw_eye(self, canvas: &mut Canvas, pose: Pose) {
        let mut line = |path| canvas.stroke(path, 1.25 * LINE, self.color);
        match (pose.expression, self.gaze) {
            (Expression::Calm, _) if pose.is_blinking => line("M-5 1Q0 4 5 1"),
            (Expression::Calm, Gaze::Sly) => line("M-5.5 2.5Q-1-3.5 6.5-2"),
            (Expression::Calm, Gaze::Sleepy) => {
                line("M-5.5-.5L6 .5");
                canvas.fill("M-4.4 0H4.6C4.6 7-4.4 7-4.4 0Z", self.color);
                canvas.disc([-1.2, 2.0], 1.1, Color32::WHITE);
            }
            (Expression::Calm, Gaze::Keen) => {
                line("M-6-6.5L6-10.5");
                self.open_eye(canvas);
            }
            (Expression::Calm, Gaze::Round) => self.open_eye(canvas),
            (Expression::Pleased, _) => line("M-5.5 2.5Q0-6.5 5.5 2.5"),
            (Expression::Hurt, _) => line("M5-5L-4.5 0 5 4.5"),
            (Expression::Worried, _) => {
                line("M-4-12L5.5-9");
                canvas.oval([0.0, 0.0], [6.2, 7.0], self.color);
                canvas.oval([0.0, 0.0], [4.7, 5.5], Color32::WHITE);
                canvas.disc([-0.5, 0.3], 2.1, LINE_COLOR);
            }
            (Expression::Won, _) => {
                canvas.oval([0.0, -0.5], [6.0, 7.2], self.color);
                canvas.placed([0.0, -0.5], 5.8, 0.0, |canvas| canvas.fill(SPARKLE, rgb(0xffef9a)));
            }
            (Expression::Lost, _) => {
                canvas.stroke("M1 3Q-1 8 1.5 12T2 19", 5.0, rgb(0x6ccbff));
                canvas.stroke("M-5.5-.5Q0 3.5 6 1.5M-4-8L5-5", 1.25 * LINE, self.color);
            }
        }
    }

    fn open_eye(self, canvas: &mut Canvas) {
        canvas.oval([0.0, 0.0], [4.6, 6.0], self.color);
        canvas.disc([-1.2, -2.3], 1.9, Color32::WHITE);
        canvas.disc([1.5, 2.6], 0.9, Color32::WHITE);
    }

    fn draw_mouth(self, canvas: &mut Canvas, expression: Expression) {
        let mut line = |path| canvas.stroke(path, LINE, self.color);
        match (expression, self.gaze) {
            (Expression::Calm, Gaze::Sly) => line("M-7-.5Q-3.5 4 0-.5 3.5 4 7-.5"),
            (Expression::Calm, Gaze::Keen) => line("M-5 1Q2 4 7-1.5"),
            (Expression::Calm, _) => line("M-4.5 0Q0 4.5 4.5 0"),
            (Expression::Worried, _) => line("M-7 2Q-4.7-1.5-2.3 1.5T2.3 1.5 7 2"),
            (Expression::Lost, _) => line("M-5 4Q0-1.5 5 4"),
            (Expression::Hurt, _) => {
                canvas.oval([0.0, 3.0], [5.0, 5.5], self.color);
                canvas.oval([0.0, 5.2], [3.0, 2.0], rgb(0xff7d92));
            }
            (Expression::Pleased | Expression::Won, _) => {
                canvas.placed(
                    [0.0, 0.0],
                    if expression == Expression::Won { 1.2 } else { 0.9 },
                    0.0,
                    |canvas| {
                        canvas.fill("M-7.5-1.5Q0 0 7.5-1.5C8 12-8 12-7.5-1.5Z", self.color);
                        canvas.oval([0.0, 5.0], [3.8, 2.3], rgb(0xff7d92));
                    },
                );
            }
        }
    }
}

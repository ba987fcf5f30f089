//! The time between the frames of a screen that moves only now and then.

use egui::Context;

const STEP: f64 = 1.0 / 60.0;

#[derive(Default)]
pub struct FrameClock {
    /// When the last frame was, if it expected this one.
    last_frame: Option<f64>,
}

impl FrameClock {
    /// In seconds. Time in which nothing moved is not owed to the game.
    pub fn elapsed(&self, ctx: &Context) -> f64 {
        self.last_frame.map_or(STEP, |last| ctx.input(|input| input.time) - last)
    }

    /// Ends a frame, and asks for another if anything is moving.
    pub fn plan(&mut self, ctx: &Context, is_moving: bool) {
        self.last_frame = is_moving.then(|| ctx.input(|input| input.time));
        if is_moving {
            ctx.request_repaint();
        }
    }
}

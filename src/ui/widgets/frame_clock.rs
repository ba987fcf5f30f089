//! Measures the time between the frames of a screen that moves only now and then.

use egui::Context;

/// The seconds that count for the first frame after a rest.
const FIRST_FRAME_SECONDS: f64 = 1.0 / 60.0;

/// A clock that runs only while something is moving, so that a rest is not owed to the game.
#[derive(Default)]
pub struct FrameClock {
    /// The time of the last frame, if that frame asked for another.
    last_frame: Option<f64>,
}

impl FrameClock {
    /// The seconds by which this frame should advance.
    pub fn elapsed(&self, ctx: &Context) -> f64 {
        match self.last_frame {
            Some(last_frame) => ctx.input(|input| input.time) - last_frame,
            None => FIRST_FRAME_SECONDS,
        }
    }

    /// Ends a frame, and asks for another if anything is moving.
    pub fn plan(&mut self, ctx: &Context, is_moving: bool) {
        self.last_frame = None;
        if is_moving {
            self.last_frame = Some(ctx.input(|input| input.time));
            ctx.request_repaint();
        }
    }
}

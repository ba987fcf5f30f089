//! Steps and questions that the tests of several screens share.

use super::*;
use crate::rules::{Facing, Move};
use crate::store::Preferences;
use crate::ui::screen::Navigation;

/// Loses the bundled level "Knock-on", by dropping its pair at the right wall.
pub const MISS_KNOCK_ON: [Key; 4] = [Key::ArrowRight, Key::ArrowRight, Key::ArrowRight, Key::Space];

/// Wins the bundled level "Think ahead" in two moves, and so leaves a replay.
const THINK_AHEAD: [&[Key]; 2] = [&[Key::Space], &[Key::ArrowRight, Key::Space]];

impl Window {
    /// Opens "Think ahead" from the list, and wins it.
    #[track_caller]
    pub(super) fn solve_think_ahead(&mut self) {
        self.click("Think ahead");
        THINK_AHEAD.into_iter().for_each(|keys| self.play(keys));
        self.wait_for("Solved!");
    }

    /// Opens "Think ahead" from the list, and loses it.
    #[track_caller]
    pub(super) fn miss_think_ahead(&mut self) {
        self.click("Think ahead");
        self.play(&[Key::Space]);
        self.play(&[Key::ArrowLeft, Key::ArrowLeft, Key::Space]);
        self.wait_for("Out of pieces");
    }

    /// Clicks one of the play screen's buttons that are behind More.
    #[track_caller]
    pub(super) fn click_in_more(&mut self, label: &str) {
        self.click("More");
        self.click(label);
    }

    /// Opens "Knock-on" from the list, and wins it.
    #[track_caller]
    pub(super) fn solve_knock_on(&mut self) {
        self.click("Knock-on");
        self.play(&KNOCK_ON);
        self.wait_for("Solved!");
    }

    /// Opens a screen directly, without the clicks that lead there.
    pub(super) fn navigate(&mut self, to: Navigation) {
        let ctx = self.harness.ctx.clone();
        self.harness.state_mut().as_mut().unwrap().go(&ctx, to);
    }

    #[track_caller]
    pub(super) fn wait_until_gone(&mut self, text: &str) {
        self.until(&format!("the end of {text}"), |window| !window.shows(text));
    }

    pub(super) fn is_enabled(&self, label: &str) -> bool {
        !self.harness.get_by_label(label).accesskit_node().is_disabled()
    }

    /// Whether the window has asked for another frame.
    pub(super) fn is_repainting(&self) -> bool {
        self.harness.ctx.has_requested_repaint()
    }

    /// Which way the piece in hand is turned.
    pub(super) fn facing(&self) -> Facing {
        let piece = self.board_loop().unwrap().piece.as_ref().unwrap();
        let Move::Place { placement, .. } = piece.as_move() else { panic!("no piece is in hand") };
        placement.facing
    }

    /// The settings as they are on the disk.
    pub(super) fn saved_preferences(&self) -> Preferences {
        Store::at(self.home.path()).preferences().unwrap()
    }
}

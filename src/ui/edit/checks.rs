//! Keeps the background checks of the active board running: its preview and its analysis.

use egui::Context;

use crate::ai::solver::Line;
use crate::editor::{Analysis, Chain, Preview};
use crate::mods::game::GameConfig;
use crate::rules::Pos;

/// The longest time between two looks at a running search.
const MAX_POLL_SECONDS: f32 = 0.2;

/// What has changed since the last [`Checks::update`].
pub enum Change {
    None,
    /// Only things that make no difference to the solutions, such as the title.
    Details,
    Puzzle,
}

/// The preview and the analysis. Dropping them stops their jobs.
#[derive(Default)]
pub struct Checks {
    preview: Option<Preview>,
    /// `None` if the level is not a puzzle.
    pub analysis: Option<Analysis>,
    /// When the analysis was started, in egui's time.
    analysis_started: f64,
}

impl Checks {
    /// Restarts each check that `config` has made out of date, and takes in the results so far.
    pub fn update(&mut self, ctx: &Context, config: GameConfig, board_width: usize) -> Change {
        let now = ctx.input(|input| input.time);
        let change = self.restart_if_changed(config, board_width, now);
        self.poll(ctx);
        change
    }

    /// Takes in the results so far. This is also what ends a search whose time is up, or whose mod is stuck.
    pub fn poll(&mut self, ctx: &Context) {
        if self.preview.as_mut().is_some_and(Preview::poll) {
            ctx.request_repaint();
        }
        if self.analysis.as_mut().is_some_and(Analysis::poll) {
            // Most verdicts come within a frame or two. A long search is looked at less often.
            let age = (ctx.input(|input| input.time) - self.analysis_started) as f32;
            ctx.request_repaint_after_secs((age / 4.0).min(MAX_POLL_SECONDS));
        }
    }

    fn restart_if_changed(&mut self, config: GameConfig, board_width: usize, now: f64) -> Change {
        if self.preview.as_ref().is_some_and(|preview| *preview.config() == config) {
            return Change::None;
        }
        let is_same_puzzle = self.analysis.as_ref().is_some_and(|analysis| analysis.is_of(&config));
        if !is_same_puzzle {
            // The old search stops before the new one starts.
            self.analysis = None;
            self.analysis = Analysis::start(&config);
            self.analysis_started = now;
        }
        match &mut self.preview {
            Some(preview) => preview.restart(config, board_width),
            None => self.preview = Some(Preview::start(config, board_width)),
        }
        if is_same_puzzle { Change::Details } else { Change::Puzzle }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.as_ref()
    }

    pub fn chain(&self) -> Option<&Chain> {
        Some(&self.preview()?.chain)
    }

    /// The cells that no solution needs.
    pub fn spare_cells(&self) -> &[Pos] {
        self.analysis.as_ref().map_or(&[], |analysis| &analysis.advice.spare_cells)
    }

    /// The recorded solution, if it wins.
    pub fn winning_line(&self) -> Option<&Line> {
        self.preview()?.winning_line()
    }
}

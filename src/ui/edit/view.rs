//! What the middle of the editor shows: the boards, a link of their chain, or a solution that is playing.

use egui::accesskit::Role;
use egui::{Align2, Context, FontId, Sense, Ui, WidgetInfo, vec2};

use super::board_paint::caption;
use super::solutions::first_difference;
use crate::ai::solver::Line;
use crate::editor::Chain;
use crate::mods::game::GameConfig;
use crate::play::realtime::{CELEBRATION_FRAMES, Simulation};
use crate::ui::paint::{self, Field};
use crate::ui::theme;
use crate::ui::widgets::frame_clock::FrameClock;

/// The most time that one frame adds to a playback, so that it does not jump after the window was hidden.
const MAX_FRAME_SECONDS: f64 = 0.1;

/// What is in the middle of the editor.
pub enum View {
    Boards,
    /// The link of the chain that has this index. One past the last link is the board after the chain.
    Link(usize),
    Solution(Box<Playback>),
}

impl View {
    /// The index of the link that is shown, if one is.
    pub fn link(&self) -> Option<usize> {
        match self {
            Self::Link(index) => Some(*index),
            Self::Boards | Self::Solution(_) => None,
        }
    }

    /// The solution that is playing, if one is.
    pub fn watched_line(&self) -> Option<&Line> {
        match self {
            Self::Solution(playback) => Some(&playback.line),
            Self::Boards | Self::Link(_) => None,
        }
    }

    /// Goes forward or back through `chain`. The board as it is painted comes before the first link.
    pub fn step_chain(&mut self, by: isize, chain: &Chain) {
        if chain.links.is_empty() {
            return;
        }
        let current = self.link().map_or(-1, |index| index as isize);
        match usize::try_from(current + by) {
            Ok(index) => *self = Self::Link(index.min(chain.links.len())),
            Err(_) if self.link().is_some() => *self = Self::Boards,
            Err(_) => {}
        }
    }
}

/// A solution that is playing in place of the boards.
pub struct Playback {
    simulation: Simulation,
    line: Line,
    /// When the last frame was shown, in egui's time.
    clock: FrameClock,
}

impl Playback {
    pub fn new(config: &GameConfig, line: Line) -> Self {
        Self {
            simulation: Simulation::showing(config.clone(), line.clone()),
            line,
            clock: FrameClock::default(),
        }
    }

    /// Shows the next frame, with a mark where it leaves the `recorded` solution. Returns whether it was clicked.
    pub fn show(&mut self, ui: &Ui, recorded: Option<&Line>) -> bool {
        self.advance(ui.ctx());
        let Some(board_loop) = &self.simulation.slots[0].board_loop else { return false };
        let painter = ui.painter();
        let settings = board_loop.state.settings();
        let area = ui.max_rect().shrink(4.0);
        let above_advice = area.with_max_y(area.bottom() - 22.0);
        let margins = [vec2(0.5, 2.1), vec2(0.5, 0.3)];
        let field = Field::arrange(above_advice, &[[settings.width, settings.height]], margins)[0];
        paint::live_board(painter, &field, board_loop, theme::RIM);

        let turn = board_loop.state.turn;
        if let Some(recorded) = recorded
            && board_loop.is_steering()
            && first_difference(&self.line, recorded) == Some(turn)
        {
            for fall in board_loop.state.landing(recorded[turn]).into_iter().flatten() {
                field.outline(painter, fall.to, theme::GOOD);
            }
            caption(painter, &field, t!("Leaves yours here"));
        }

        let advice = t!("Click the board, or press Esc, to go on editing");
        painter.text(
            area.center_bottom(),
            Align2::CENTER_BOTTOM,
            advice,
            FontId::proportional(13.0),
            theme::DIM,
        );
        let response = ui.interact(area, ui.scope_id().with("playback"), Sense::CLICK);
        let label = t!("Solution, score %{score}", score = board_loop.scene.score);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &label));
        response.clicked()
    }

    fn advance(&mut self, ctx: &Context) {
        self.simulation.advance(self.clock.elapsed(ctx).min(MAX_FRAME_SECONDS));
        let board_loop = self.simulation.slots[0].board_loop.as_ref();
        let is_celebrating = board_loop.is_some_and(|board_loop| board_loop.frames <= CELEBRATION_FRAMES);
        self.clock.plan(ctx, self.simulation.is_in_motion() || is_celebrating);
    }
}

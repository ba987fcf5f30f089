//! Each mode's part of the play screen. Each mode of `play/modes` has a file or a folder of the same name here.

mod endless;
mod practice;
mod puzzle;
mod rated;
mod run;
mod trainer;
mod versus;

use egui::{Painter, Response, Ui};

use super::cards::{self, Card};
use super::input::{KeyHints, Seats, Steering};
use super::{Request, lessons, panels};
use crate::play::{Command, GameMode, LiveGame, Outcome};
use crate::rules::State;
use crate::rules::level::Level;
use crate::store::ReplayFile;
use crate::ui::input::keys::Stroke;
use crate::ui::paint::{Backdrop, Field};
use crate::ui::screen::scenery_of;
use crate::ui::shell::Shell;
use crate::ui::widgets::key_bar::Hint;

pub fn ui_of(mode: &GameMode) -> &dyn ModeUi {
    match mode {
        GameMode::Puzzle(mode) => mode,
        GameMode::Endless(mode) => &**mode,
        GameMode::Run(mode) => &**mode,
        GameMode::Versus(mode) => &**mode,
        GameMode::Trainer(mode) => mode,
        GameMode::Practice(mode) => &**mode,
        GameMode::Rated(mode) => &**mode,
    }
}

pub fn ui_of_mut(mode: &mut GameMode) -> &mut dyn ModeUi {
    match mode {
        GameMode::Puzzle(mode) => mode,
        GameMode::Endless(mode) => &mut **mode,
        GameMode::Run(mode) => &mut **mode,
        GameMode::Versus(mode) => &mut **mode,
        GameMode::Trainer(mode) => mode,
        GameMode::Practice(mode) => &mut **mode,
        GameMode::Rated(mode) => &mut **mode,
    }
}

/// What a mode reads to write its cards.
pub struct View<'a> {
    pub game: &'a LiveGame,
    /// How the game has ended, once that has been shown.
    pub outcome: Option<&'a Outcome>,
    /// The board that the result is about.
    pub main_board: usize,
    /// Whether a win leads on to another level.
    pub has_next_level: bool,
    /// Whether there may be no keyboard.
    pub is_touch: bool,
}

impl View<'_> {
    /// The button that leaves the game.
    pub fn way_back(&self) -> (Request, &'static str) {
        (Request::Back, if self.game.is_play_test { t!("Keep editing") } else { t!("Leave") })
    }

    /// The state of the main board after its last move.
    pub fn last_state(&self) -> Option<&State> {
        Some(&self.game.simulation.slots[self.main_board].session.record()?.state)
    }
}

/// What a mode can read and change from its panels and keys.
pub struct ModeContext<'a> {
    pub game: &'a mut LiveGame,
    pub shell: &'a mut Shell,
    pub steering: &'a Steering,
    /// Whether a card lies over the boards.
    pub has_card: bool,
}

impl ModeContext<'_> {
    pub fn actions_card(&mut self, ui: &mut Ui) {
        panels::actions_card(ui, self.game, self.steering, self.has_card);
    }

    /// The cards that most modes have on the left: the goal, the mods' actions and the figures.
    pub fn usual_cards(&mut self, ui: &mut Ui) {
        panels::cut_short_card(ui, self.game);
        panels::goal_card(ui, self.game);
        lessons::lesson_card(ui, &KeyHints { game: self.game, steering: self.steering });
        self.actions_card(ui);
        panels::figures_card(ui, self.game);
    }
}

/// What a mode adds to the play screen. Only the result card and the key hints have no default.
pub trait ModeUi {
    /// The card of a game that has ended, or `None` while it goes on.
    fn ending_card(&self, view: &View<'_>) -> Option<Card>;

    /// The contents of the key bar.
    fn key_hints(&self, hints: &KeyHints<'_>) -> Vec<Hint>;

    /// The card of a game that waits for the word to start.
    fn ready_card(&self, view: &View<'_>) -> Card {
        cards::ready_card(view)
    }

    /// The text on the card of a paused game.
    fn pause_text(&self, _: &LiveGame) -> &'static str {
        ""
    }

    /// The mode's own controls, on a card that has room for them.
    fn card_controls(&mut self, _: &mut Ui, _: &mut LiveGame, _: &mut Shell) {}

    fn has_left_panel(&self, _: &LiveGame) -> bool {
        true
    }

    /// The cards of the column beside the boards. The screen adds the hints or the coach under them.
    fn left_panel(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        context.usual_cards(ui);
        None
    }

    /// The few lines that a touch screen always shows, while the panels are folded away.
    fn summary(&mut self, ui: &mut Ui, context: &mut ModeContext<'_>) -> Option<Request> {
        panels::goal_lines(ui, context.game);
        panels::level_notes(ui, context.game);
        panels::figures_line(ui, context.game);
        None
    }

    /// Whether a tool is in hand, so that nothing steers.
    fn has_touch_tool(&self) -> bool {
        false
    }

    /// Shows the tool that is in hand, in place of the touch buttons that steer.
    fn touch_tool(&mut self, _: &mut Ui, _: &LiveGame) {}

    /// Whether there is a list of where the points came from.
    fn shows_points(&self) -> bool {
        true
    }

    fn has_right_panel(&self) -> bool {
        false
    }

    /// The cards of the right panel, while the mods panel is folded away.
    fn right_panel(&mut self, _: &mut Ui, _: &mut ModeContext<'_>) {}

    /// Paints over the active board.
    fn paint_marks(&self, _: &Painter, _: &Field, _: &LiveGame) {}

    /// The rounds that each side has won.
    fn round_wins(&self, _: &LiveGame) -> [usize; 2] {
        [0, 0]
    }

    /// The scenery behind a level that has none from its section.
    fn backdrop(&self, game: &LiveGame) -> Backdrop {
        let (backdrop, _) = scenery_of(game.level.mode());
        backdrop
    }

    /// Whether time must pass for the mode, even though the boards are still.
    fn is_in_motion(&self, _: &LiveGame) -> bool {
        false
    }

    fn seats(&self, _: &LiveGame) -> Seats {
        Seats::Solo
    }

    /// Gets each key press first. Returns whether it has taken the key.
    fn take_key(&mut self, _: Stroke, _: &mut ModeContext<'_>) -> bool {
        false
    }

    /// Gets the pointer over each board first. Returns whether it has taken the pointer.
    fn take_pointer(&mut self, _: &Field, _: &Response, _: &mut LiveGame) -> bool {
        false
    }

    /// What the Restart button does.
    fn restart_command(&self, _: &LiveGame) -> Command {
        Command::Restart
    }

    /// Whether More offers Copy link, provided that some site can hold the board.
    fn offers_share_link(&self) -> bool {
        false
    }

    /// What Open in the editor opens in place of the level's file.
    fn position_to_edit(&self, _: &LiveGame) -> Option<Level> {
        None
    }

    /// The game that Race best races.
    fn best_replay(&self) -> Option<&ReplayFile> {
        None
    }
}

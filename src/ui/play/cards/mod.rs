//! The card that is shown while nobody steers: before a game, in a pause, and at its end.

mod card;
pub mod results;

use egui::{Area, Frame, Id, Ui};

pub use self::card::{Card, Figure};
use super::Request;
use super::modes::{ModeUi, View};
use super::places::CardPlace;
use crate::play::Command;
use crate::ui::{theme, widgets};

/// The part of the play screen that shows the card, and knows which of its buttons is selected.
#[derive(Default)]
pub struct CardOverlay {
    /// Whether the game has been paused to ask about a restart.
    pub asks_to_restart: bool,
    /// The title of the card that `selected` belongs to.
    selected_in: String,
    selected: usize,
}

impl CardOverlay {
    /// The card for this moment of the game, if there is one.
    pub fn card(&self, mode: &dyn ModeUi, view: &View<'_>) -> Option<Card> {
        let simulation = &view.game.simulation;
        if let Some(card) = mode.ending_card(view) {
            Some(card)
        } else if simulation.is_paused() && self.asks_to_restart {
            Some(restart_question())
        } else if simulation.is_paused() {
            Some(pause_card(mode, view))
        } else if simulation.is_at_start() && view.game.slot().board_loop.is_some() {
            Some(mode.ready_card(view))
        } else {
            None
        }
    }

    /// The index of the button that Enter presses. On a new card it is the first.
    fn selected(&self, card: &Card) -> usize {
        if self.selected_in == card.title { self.selected.min(card.buttons.len() - 1) } else { 0 }
    }

    pub fn selected_request(&self, card: &Card) -> Request {
        let (request, _) = card.buttons[self.selected(card)];
        request
    }

    pub fn move_selection(&mut self, card: &Card, step: [isize; 2]) {
        self.selected = card.button_after(self.selected(card), step);
        self.selected_in = card.title.clone();
    }

    /// Shows the card. `controls` is called if the card has room for the mode's own.
    pub fn show(
        &mut self,
        ui: &Ui,
        card: Option<Card>,
        place: &CardPlace,
        controls: impl FnOnce(&mut Ui),
    ) -> Option<Request> {
        let Some(card) = card else {
            self.selected = 0;
            return None;
        };
        let area = Area::new(Id::unique(("card", &card.title))).pivot(place.pivot).fixed_pos(place.at);
        let shown = area.show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).corner_radius(16).inner_margin(12).stroke((2.0, card.color));
            let width = place.width - frame.total_margin().sum().x;
            let contents = |ui: &mut Ui| card.show(ui, width, self.selected(&card), controls);
            frame.show(ui, |ui| widgets::scroll_if_small(ui, contents)).inner
        });
        shown.inner
    }
}

/// The card of a game that waits for the word to start.
pub fn ready_card(view: &View<'_>) -> Card {
    Card {
        title: t!("Ready?").into(),
        color: theme::ACCENT,
        text: if view.is_touch { String::new() } else { t!("Press Enter or Space.").into() },
        buttons: vec![(Request::Game(Command::Start), t!("Start")), view.way_back()],
        ..Card::default()
    }
}

fn pause_card(mode: &dyn ModeUi, view: &View<'_>) -> Card {
    let text = match view.game.faults().last() {
        Some(fault) if fault.halts_at.is_some() => t!("A mod has failed, so that move was not played."),
        Some(_) => t!("A mod has stopped. The game goes on without it."),
        None => mode.pause_text(view.game),
    };
    Card {
        title: t!("Paused").into(),
        color: theme::TEXT,
        text: text.into(),
        buttons: vec![
            (Request::Game(Command::Pause), t!("Resume")),
            (Request::Game(mode.restart_command(view.game)), t!("Start over")),
            view.way_back(),
        ],
        ..Card::default()
    }
}

fn restart_question() -> Card {
    Card {
        title: t!("Start over?").into(),
        color: theme::WARN,
        text: t!("This game would be lost.").into(),
        buttons: vec![
            (Request::Game(Command::Pause), t!("Resume")),
            (Request::Game(Command::Restart), t!("Start over")),
        ],
        ..Card::default()
    }
}

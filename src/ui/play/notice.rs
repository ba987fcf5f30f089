//! What the card says before a game, and while it is paused.

use super::card::Card;
use super::{Play, Request};
use crate::play::Command;
use crate::store::Place;
use crate::text::words::clip;
use crate::ui::theme;

impl Play {
    pub(super) fn notice(&self) -> Option<Card> {
        let simulation = &self.game.simulation;
        if simulation.is_paused() {
            return Some(if self.asks_to_restart { self.restart_question() } else { self.paused() });
        }
        (simulation.is_at_start() && self.game.slot().board_loop.is_some()).then(|| self.ready())
    }

    pub(super) fn way_back(&self) -> (Request, &'static str) {
        (Request::Back, if self.is_test() { t!("Keep editing") } else { t!("Leave") })
    }

    fn ready(&self) -> Card {
        let (game, hint) = (&self.game, self.game.level.hint.trim());
        let is_ladder =
            matches!(game.place(), Place::Bundled(_)) && game.file.level.contest.opponent(1).is_some();
        Card {
            title: t!("Ready?").into(),
            color: theme::ACCENT,
            text: if game.is_versus() && !hint.is_empty() {
                clip(hint, 300)
            } else {
                t!("Press Enter or Space.").into()
            },
            has_pickers: game.is_versus() && !is_ladder,
            buttons: vec![(Request::Game(Command::Start), t!("Start")), self.way_back()],
            ..Card::default()
        }
    }

    fn paused(&self) -> Card {
        let text = match self.game.faults().last() {
            Some(fault) if fault.halts_at.is_some() => t!("A mod has failed, so that move was not played."),
            Some(_) => t!("A mod has stopped. The game goes on without it."),
            None if self.game.is_resumed() => t!("Your run is as you left it."),
            None if self.game.is_run() => t!("If you leave, the run is kept for next time."),
            None => "",
        };
        let (resume, restart) = (Request::Game(Command::Pause), Request::Game(self.restart_command()));
        Card {
            title: t!("Paused").into(),
            color: theme::TEXT,
            text: text.into(),
            buttons: vec![(resume, t!("Resume")), (restart, t!("Start over")), self.way_back()],
            ..Card::default()
        }
    }

    fn restart_question(&self) -> Card {
        let (resume, restart) = (Request::Game(Command::Pause), Request::Game(Command::Restart));
        Card {
            title: t!("Start over?").into(),
            color: theme::WARN,
            text: t!("This game would be lost.").into(),
            buttons: vec![(resume, t!("Resume")), (restart, t!("Start over"))],
            ..Card::default()
        }
    }
}

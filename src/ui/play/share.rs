//! A game that is over, as a picture or a GIF.

use super::Play;
use crate::rules::Status;
use crate::store::Input;
use crate::ui::picture::{Film, ShareDialog, Span, Still};

/// The frames after the last lock in which the ending is seen.
const AFTERMATH: u32 = 120;

impl Play {
    pub(super) fn share_dialog(&self) -> Option<ShareDialog> {
        let (game, outcome) = (&self.game, self.game.outcome()?);
        let session = &game.simulation.slots[game.main_board()].session;
        let (config, moves) = (session.config().clone(), session.record()?.moves());
        let untimed = Film::of_moves(config.clone(), moves.clone());
        if game.is_untimed() {
            // The picture is the puzzle, and gives nothing away.
            let dialog = ShareDialog::new(Still { config, moves: Vec::new() });
            let whole =
                if outcome.status == Status::Won { t!("GIF of the solution") } else { t!("GIF of this try") };
            return Some(
                dialog.offering(whole, untimed.clone(), Span::WHOLE).offering_its_chain(untimed, session),
            );
        }
        let replay = outcome.replay.clone().and_then(|text| Input::pasted(text).replay().ok());
        let timed =
            replay.and_then(|replay| Film::of_rounds(replay.file.level, game.scripts(), &replay.rounds));
        // The boards' clocks have stopped at the last lock, unlike the simulation's.
        let last_lock = game.simulation.slots.iter().map(|slot| slot.clock).max()?;
        let (film, frames) = (timed.unwrap_or(untimed), last_lock + AFTERMATH);
        let dialog = ShareDialog::new(Still { config, moves }).offering_its_chain(film.clone(), session);
        Some(dialog.offering_a_part(film, frames, frames))
    }
}

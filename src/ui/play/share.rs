//! Sharing a finished game as a picture or a GIF.

use crate::play::Playthrough;
use crate::store::Input;
use crate::ui::picture::{Film, ShareDialog, Span, Still};

/// The frames after the last lock in which the ending is seen.
const ENDING_FRAMES: u32 = 120;

/// The dialog for the game that has just ended, or `None` while it goes on.
pub fn dialog(playthrough: &Playthrough) -> Option<ShareDialog> {
    let game = &playthrough.game;
    let outcome = playthrough.outcome()?;
    let session = &game.simulation.slots[playthrough.main_board()].session;
    let config = session.config().clone();
    let moves = session.record()?.moves();
    let move_by_move = Film::of_moves(config.clone(), moves.clone());
    if game.is_untimed() {
        // The picture shows the puzzle's start, and so gives nothing away.
        let dialog = ShareDialog::new(Still { config, moves: Vec::new() });
        let label = if outcome.is_won() { t!("GIF of the solution") } else { t!("GIF of this try") };
        let dialog = dialog.offering(label, move_by_move.clone(), Span::WHOLE);
        return Some(dialog.offering_its_chain(move_by_move, session));
    }
    let replay = outcome.replay.clone().and_then(|text| Input::pasted(text).replay().ok());
    let in_real_time =
        replay.and_then(|replay| Film::of_rounds(replay.file.level, config.scripts.clone(), &replay.rounds));
    let film = in_real_time.unwrap_or(move_by_move);
    // A board's clock stops at its last lock, unlike the simulation's.
    let frames = game.simulation.slots.iter().map(|slot| slot.clock).max()? + ENDING_FRAMES;
    let dialog = ShareDialog::new(Still { config, moves }).offering_its_chain(film.clone(), session);
    Some(dialog.offering_a_part(film, frames, frames))
}

//! Checks that a recorded round plays as its record says.

use std::sync::Arc;

use super::simulation::Simulation;
use crate::formats::replay::{MAX_FRAMES, Round, Side};
use crate::mods::game::{Failure, Record};
use crate::mods::lua::Script;
use crate::rules::level::Level;
use crate::rules::{Event, Hook, Move, Status};

/// Plays a recorded round again, garbage and all. Returns how it differs from its record, if it does.
pub fn verify(level: &Arc<Level>, scripts: &[Script], recorded: &Round) -> Result<Option<String>, Failure> {
    let mut simulation = Simulation::replaying(level, scripts, recorded);
    simulation.is_unseen = true;
    match simulation.run_blocking(MAX_FRAMES) {
        // A move that cannot be played shows up below, as a difference.
        Ok(()) | Err(Failure::Move(_)) => {}
        Err(failure) => return Err(failure),
    }
    Ok(difference_from_record(&simulation, recorded))
}

/// How a simulation that has played a recorded round to its end differs from that record, if it does.
pub fn difference_from_record(simulation: &Simulation, recorded: &Round) -> Option<String> {
    let Some(mut found) = simulation.round_record() else { return Some(t!("it does not start").into()) };
    let mut recorded = recorded.clone();
    for (side, slot) in simulation.slots.iter().enumerate() {
        if let Some(record) = slot.session.record() {
            allow_unmarked_block_out(side, record, &mut found, &mut recorded);
        }
    }

    let is_versus = simulation.round.is_some();
    for (index, (found, recorded)) in found.sides.iter().zip(&recorded.sides).enumerate() {
        if let Some(difference) = difference(index + 1, found, recorded, is_versus) {
            return Some(difference);
        }
    }
    if found.winner != recorded.winner {
        return Some(t!("it has another winner than the record says").into());
    }
    None
}

/// How the board with this number, from 1, differs from its record.
fn difference(board: usize, found: &Side, recorded: &Side, is_versus: bool) -> Option<String> {
    // The frame of a move matters only between two boards.
    let agree = |(a, b): &(&Move, &Move)| if is_versus { a == b } else { a.at(0) == b.at(0) };
    let same_moves = found.moves.iter().zip(&recorded.moves).take_while(agree).count();
    if same_moves < found.moves.len().max(recorded.moves.len()) {
        return Some(t!(
            "board %{board} leaves its record at move %{number}",
            board,
            number = same_moves + 1
        ));
    }
    if found.score == recorded.score && found.status == recorded.status {
        return None;
    }
    let [found, recorded] = [found, recorded]
        .map(|side| t!("%{status} with %{score} points", status = side.status, score = side.score));
    Some(t!("board %{board} ends %{found}, but the record says %{recorded}", board, found, recorded))
}

/// Some stored replays leave a board "playing" although its next piece has no room. They have no points for the
/// end of that game, and in versus they go on until the garbage that was waiting has fallen on it.
///
/// If `side` is such a board, this makes both rounds end where the rules end the game.
fn allow_unmarked_block_out(side: usize, record: &Record, found: &mut Round, recorded: &mut Round) {
    let state = &record.state;
    let is_blocked_out = matches!(state.status, Status::Lost(_)) && state.family().is_spawn_blocked(state);
    if !is_blocked_out || recorded.sides[side].status != Status::Playing.name() {
        return;
    }
    let last_events = record.turns.last().into_iter().flat_map(|turn| &turn.events);
    let end_points =
        last_events.filter(|event| matches!(event, Event::Paid(Hook::End, _))).map(Event::points);
    found.sides[side].score = end_points.fold(state.score, i64::saturating_sub);
    found.sides[side].status = Status::Playing.name().into();

    let unplayed = recorded.sides[side].moves.get(state.turn..).unwrap_or_default();
    if let [Move::Incoming(_) | Move::Tray(_)] = unplayed {
        for (found, recorded) in found.sides.iter().zip(&mut recorded.sides) {
            if recorded.moves.len() > found.moves.len() {
                recorded.moves.truncate(found.moves.len());
                recorded.score = found.score;
                recorded.status.clone_from(&found.status);
            }
        }
    }
}

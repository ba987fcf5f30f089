//! Hints and the coach, in words beside the board and as marks on it.

use egui::{Color32, Painter, StrokeKind, Ui};

use crate::play::{Clue, Coach, Command, LiveGame, Playthrough, Trigger};
use crate::rules::{Move, Pos, State};
use crate::text::language::tr;
use crate::text::words::counted;
use crate::ui::paint::{Blob, Field, blobs};
use crate::ui::play::Request;
use crate::ui::{stage, theme, widgets};

/// The card of the hints or of the coach, whichever the game offers.
pub fn show(ui: &mut Ui, playthrough: &mut Playthrough) -> Option<Request> {
    let command = if playthrough.offers_hints() {
        let clue = playthrough.hints.as_ref()?.clue(&playthrough.game).map(|(_, clue)| clue);
        hints_card(ui, clue, &playthrough.game)
    } else {
        coach_card(ui, playthrough.coach.as_mut()?, &playthrough.game)
    };
    command.map(Request::Game)
}

/// What the hint or the coach says now, and its color.
pub fn words(playthrough: &Playthrough) -> Option<(String, Color32)> {
    let game = &playthrough.game;
    let clue = match &playthrough.hints {
        Some(hints) => hints.clue(game)?.1,
        None => Clue::Move(playthrough.coach.as_ref()?.advice()?),
    };
    let color = clue_color(&clue);
    Some((clue_words(clue, game), color))
}

fn hints_card(ui: &mut Ui, clue: Option<Clue>, game: &LiveGame) -> Option<Command> {
    let hint_label = match clue {
        Some(Clue::Idea { .. }) => t!("Which column?"),
        Some(Clue::Column(_) | Clue::Aim(_)) => t!("Which move?"),
        _ => t!("Hint"),
    };
    let mut command = None;
    widgets::card(ui, t!("Stuck?"), |ui| {
        ui.horizontal_wrapped(|ui| {
            if ui.button(hint_label).clicked() {
                command = Some(Command::Hint);
            }
            if ui.button(t!("Show solution")).clicked() {
                command = Some(Command::ShowSolution);
            }
        });
        if let Some(clue) = clue {
            ui.colored_label(clue_color(&clue), clue_words(clue, game));
        }
    });
    command
}

fn coach_card(ui: &mut Ui, coach: &mut Coach, game: &LiveGame) -> Option<Command> {
    widgets::card(ui, t!("Coach"), |ui| {
        let is_toggled = ui.checkbox(&mut coach.is_on(), t!("Show the CPU's move")).changed();
        if coach.move_count() > 1 {
            ui.horizontal(|ui| {
                for (rank, label) in (0..coach.move_count()).zip([t!("1st"), t!("2nd"), t!("3rd")]) {
                    ui.selectable_value(&mut coach.shown, rank, label);
                }
            });
        }
        if let Some(advice) = coach.advice() {
            if advice.finesse().hold {
                ui.colored_label(theme::ACCENT, t!("Swap with the hold first."));
            }
            if let Some(words) = mod_move_words(advice, game) {
                ui.colored_label(theme::GOOD, words);
            }
        }
        if let Some(follows_shape) = coach.follows_shape() {
            let words = if follows_shape {
                t!("It follows the shape.")
            } else {
                t!("The shape leads no further, so this is the CPU's own way.")
            };
            widgets::note(ui, words, theme::DIM);
        }
        if game.was_shown() {
            widgets::note(ui, t!("A coached game sets no best score."), theme::DIM);
        }
        if is_toggled { Some(Command::ToggleCoach) } else { None }
    })
}

fn clue_color(clue: &Clue) -> Color32 {
    match clue {
        Clue::Searching => theme::DIM,
        Clue::Idea { .. } | Clue::Column(_) | Clue::Aim(_) | Clue::Move(_) => theme::GOOD,
        Clue::Undo(_) => theme::WARN,
        Clue::Unsolvable | Clue::Failed(_) => theme::BAD,
    }
}

fn clue_words(clue: Clue, game: &LiveGame) -> String {
    match clue {
        Clue::Searching => t!("Searching…").into(),
        Clue::Idea { quiet_moves, trigger } => idea_words(quiet_moves, trigger),
        Clue::Column(x) => t!("Some of the next piece goes in column %{number}.", number = x + 1),
        Clue::Aim(x) => t!("Aim the next action at column %{number}.", number = x + 1),
        Clue::Move(played) => mod_move_words(played, game).unwrap_or_else(|| placement_words(played).into()),
        Clue::Undo(moves) => t!("No solution from here; undo %{count}.", count = counted(moves, "move")),
        Clue::Unsolvable => t!("This puzzle has no solution.").into(),
        Clue::Failed(cause) => cause,
    }
}

fn idea_words(quiet_moves: usize, trigger: Trigger) -> String {
    let when = match quiet_moves {
        0 => t!("Nothing needs to be built: your next move can set it off.").into(),
        _ => t!("Build first: play %{count} with nothing cleared.", count = counted(quiet_moves, "move")),
    };
    let what = match trigger {
        Trigger::Color(color) => t!("The first to pop is %{color}.", color = tr(color.name())),
        Trigger::Rows { count, is_spin: true } => {
            t!("A spin then clears %{count}.", count = counted(count, "line"))
        }
        Trigger::Rows { count, .. } => t!("The first clear is of %{count}.", count = counted(count, "line")),
        Trigger::Other if quiet_moves == 0 => String::new(),
        Trigger::Other => return t!("Think of where each piece must end up.").into(),
    };
    format!("{when} {what}")
}

fn placement_words(played: Move) -> &'static str {
    match (played.finesse().hold, played.finesse().spin.is_some()) {
        (false, false) => t!("Put it in the marked place."),
        (false, true) => t!("Turn it into the marked place."),
        (true, false) => t!("Swap with the hold, then put it in the marked place."),
        (true, true) => t!("Swap with the hold, then turn it into the marked place."),
    }
}

/// The words for a pick of a card or for an action. `None` for any other move.
fn mod_move_words(played: Move, game: &LiveGame) -> Option<String> {
    let state = &game.record()?.state;
    match played {
        Move::Pick { card, .. } => {
            let card = state.offer()?.cards.get(usize::from(card))?;
            Some(t!("Take %{name}.", name = tr(&card.label)))
        }
        Move::Act { action, target, .. } => {
            let name = tr(&state.content().action(action)?.label);
            Some(match target.column() {
                Some(_) => t!("%{name}: in the marked place.", name),
                None => t!("%{name}: now.", name),
            })
        }
        _ => None,
    }
}

/// Marks the place on this board that the hint or the coach speaks of.
pub fn paint(painter: &Painter, field: &Field, board: usize, playthrough: &Playthrough) {
    let game = &playthrough.game;
    let Some(board_loop) = &game.simulation.slots[board].board_loop else { return };
    if !board_loop.is_steering() && !board_loop.is_empty_handed() {
        return;
    }
    let hint = playthrough.hints.as_ref().and_then(|hints| hints.clue(game));
    let advice =
        playthrough.coach.as_ref().and_then(Coach::advice).map(|played| (game.active, Clue::Move(played)));
    match hint.or(advice).filter(|(about, _)| *about == board) {
        Some((_, Clue::Move(played))) => mark(painter, field, &board_loop.state, played),
        Some((_, Clue::Column(x) | Clue::Aim(x))) => {
            let column = field.square(Pos::new(x, 0)).with_min_y(field.rect.top());
            let fill = theme::ACCENT.gamma_multiply(0.16);
            painter.rect(column, 0.2 * field.cell, fill, (2.0, theme::ACCENT), StrokeKind::Inside);
        }
        _ => {}
    }
}

/// Outlines where a move would land, or what an action would cover.
pub fn mark(painter: &Painter, field: &Field, state: &State, played: Move) {
    if let Move::Act { action, target, .. } = played
        && let Some(kind) = state.content().action(action)
        && let Some(rect) = stage::cursor::covered(field, kind, target)
    {
        let fill = theme::ACCENT.gamma_multiply(0.25);
        painter.rect(rect, 0.2 * field.cell, fill, (3.0, theme::ACCENT), StrokeKind::Outside);
    }
    for fall in state.landing(played).unwrap_or_default() {
        blobs(painter, &[Blob::of(state.content(), fall.cell, field.center(fall.to), 0.6 * field.cell)]);
        field.outline(painter, fall.to, theme::ACCENT);
    }
}

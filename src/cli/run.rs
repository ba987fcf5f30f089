//! `ochimono run`: plays a list of moves with no window, and prints what they did.

use std::collections::BTreeMap;
use std::process::ExitCode;

use serde::Serialize;

use super::{Error, LevelArgs, output};
use crate::mods::game::{Failure, Game, GameConfig, Record};
use crate::rules::level::Level;
use crate::rules::{Event, Note, Settings, Turn};
use crate::store::Store;
use crate::text::words::{Named, grouped, signed};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// One token a step, such as "3N 34 --"
    #[arg(long, allow_hyphen_values = true, default_value = "", hide_default_value = true)]
    moves: String,
    /// The board that the moves are for, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
    /// Use this seed in place of the level's, or of a new one
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let GameConfig { level, seed, scripts, .. } = args.level.config(store, args.board)?;
    let seed = args.seed.clone().unwrap_or(seed);
    let play = |board| {
        let config = GameConfig { level: level.clone(), board, seed: seed.clone(), scripts: scripts.clone() };
        play(config, if board + 1 == args.board { &args.moves } else { "" })
    };
    let records: Vec<Record> = (0..level.boards.len()).map(play).collect::<Result<_, _>>()?;
    if args.json {
        let run = RunJson { format: 1, seed: &seed, boards: records.iter().map(BoardJson::of).collect() };
        output::json(&run)?;
    } else {
        output::report(&describe(&level, &seed, &records))?;
    }
    Ok(ExitCode::SUCCESS)
}

/// Plays one board. What its mods print is passed on, even if they then fail.
fn play(config: GameConfig, moves: &str) -> Result<Record, Failure> {
    let print_failed_turn = |failure: &Failure| {
        if let Failure::Mod(fault) = failure {
            output::console(fault.console.clone());
        }
    };
    let mut game = Game::start(config).inspect_err(print_failed_turn)?;
    let played = game.play_text(moves);
    output::console(game.record.loading_notes());
    // After an illegal move, a warning with a mod's file and line would look like the cause of the error.
    let shows_warnings = !matches!(played, Err(Failure::Move(_)));
    let notes = game.record.turns.iter().flat_map(Turn::notes);
    output::console(notes.filter(|note| shows_warnings || !matches!(note, Note::Warn(_))).cloned());
    played.inspect_err(print_failed_turn)?;
    Ok(game.record)
}

fn describe(level: &Level, seed: &str, records: &[Record]) -> String {
    let mut lines = vec![format!("{} ({})", level.name(), level.mode().name())];
    if !seed.is_empty() {
        lines.push(format!("Seed: {seed}"));
    }
    for goal in &level.goals {
        lines.push(format!("Goal: {}", records[0].state.content().words_for(goal)));
    }
    for (record, number) in records.iter().zip(1..) {
        lines.push(format!("\nBoard {number} ({})", record.state.settings().rules.name()));
        describe_board(record, &mut lines);
    }
    lines.join("\n") + "\n"
}

fn describe_board(record: &Record, lines: &mut Vec<String>) {
    let state = &record.state;
    for (number, turn) in record.turns.iter().enumerate() {
        lines.push(match turn.played {
            Some(played) => format!("Move {number}: {}", played.token(state.settings())),
            None => "Opening".into(),
        });
        for event in &turn.events {
            describe_event(record, event, lines);
        }
    }
    lines.push(format!("\n{}", state.content().drawing(&state.grid)));
    lines.push(format!("Score: {} ({})", grouped(state.score), state.status.name()));
    if let Some(words) = &state.agenda.last_words {
        lines.push(format!("\"{words}\""));
    }
    if let Some(offer) = state.offer() {
        lines.push(offer.title.clone());
        for (card, number) in offer.cards.iter().zip(1..) {
            lines.push(format!("  pick:{number}  {}  {}", card.label, card.text).trim_end().to_owned());
        }
    }
}

fn describe_event(record: &Record, event: &Event, lines: &mut Vec<String>) {
    if let Some(label) = event.label() {
        let mut by_mods = String::new();
        for change in event.changes() {
            by_mods += &format!(", {} {}", record.mods[change.by].name, signed(change.added));
        }
        let mut line = format!("  {label}: {}", grouped(event.points()));
        if !by_mods.is_empty() {
            line += &format!(" (rules {}{by_mods})", grouped(event.base_points()));
        }
        lines.push(line);
    }
    for (label, points) in event.credits() {
        lines.push(format!("    {label} {}", signed(points)));
    }
    if let Event::Attack(amount) = event {
        lines.push(format!("    Sends {amount}"));
    }
    for note in event.notes() {
        if let Note::Say(words) = note {
            lines.push(format!("    \"{words}\""));
        }
    }
}

#[derive(Serialize)]
struct RunJson<'a> {
    format: u32,
    seed: &'a str,
    boards: Vec<BoardJson>,
}

#[derive(Serialize)]
struct BoardJson {
    status: &'static str,
    score: i64,
    cells: Vec<Vec<u16>>,
    /// The id of each cell of the mods, by its number.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    legend: BTreeMap<u16, String>,
    turns: Vec<TurnJson>,
    /// The names of the cards that wait for a pick.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    offer: Vec<String>,
}

#[derive(Serialize)]
struct TurnJson {
    #[serde(rename = "move")]
    played: Option<String>,
    score: i64,
    all_clear: bool,
    links: Vec<LinkJson>,
}

#[derive(Serialize)]
struct LinkJson {
    erased: usize,
    score: i64,
}

impl BoardJson {
    fn of(record: &Record) -> Self {
        let state = &record.state;
        let rows = state.grid.to_rows();
        let legend = state.content().legend(state.grid.filled().map(|(_, cell)| cell));
        let cards = state.offer().into_iter().flat_map(|offer| &offer.cards);
        Self {
            status: state.status.name(),
            score: state.score,
            cells: rows.iter().map(|row| row.iter().map(|cell| cell.number()).collect()).collect(),
            legend: legend.into_iter().map(|(cell, id)| (cell.number(), id)).collect(),
            turns: record.turns.iter().map(|turn| TurnJson::of(turn, state.settings())).collect(),
            offer: cards.map(|card| card.name.clone()).collect(),
        }
    }
}

impl TurnJson {
    fn of(turn: &Turn, settings: &Settings) -> Self {
        let links = turn.links().map(|link| LinkJson { erased: link.erased(), score: link.points() });
        Self {
            played: turn.played.map(|played| played.token(settings)),
            score: turn.points(),
            all_clear: turn.all_clear(),
            links: links.collect(),
        }
    }
}

//! `ochimono run`

use std::collections::BTreeMap;
use std::fmt::Write;
use std::process::ExitCode;

use serde::Serialize;

use super::{Error, LevelArgs, output};
use crate::mods::game::{Failure, Game, GameConfig, Record};
use crate::rules::level::Level;
use crate::rules::{Card, Event, Note, Offer, Turn};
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

/// Plays one board, and passes on what its mods print whether or not they then fail.
fn play(config: GameConfig, moves: &str) -> Result<Record, Failure> {
    let outcome = Game::start(config).and_then(|mut game| {
        let played = game.play_text(moves);
        output::console(game.record.loading_notes());
        output::console(game.record.turns.iter().flat_map(Turn::notes).cloned());
        played.map(|()| game.record)
    });
    if let Err(Failure::Mod(fault)) = &outcome {
        output::console(fault.console.clone());
    }
    outcome
}

fn describe(level: &Level, seed: &str, records: &[Record]) -> String {
    let mut text = format!("{} ({})\n", level.name(), level.mode().name());
    if !seed.is_empty() {
        let _ = writeln!(text, "Seed: {seed}");
    }
    for goal in &level.goals {
        let _ = writeln!(text, "Goal: {}", records[0].state.content().words_for(goal));
    }
    for (index, record) in records.iter().enumerate() {
        let state = &record.state;
        let _ = writeln!(text, "\nBoard {} ({})", index + 1, state.settings().rules.name());
        for (number, turn) in record.turns.iter().enumerate() {
            let token = turn.played.map(|played| played.token(state.settings()));
            let _ = writeln!(
                text,
                "{}",
                token.map_or("Opening".into(), |token| format!("Move {number}: {token}"))
            );
            text.extend(turn.events.iter().map(|event| describe_event(record, event)));
        }
        let _ = writeln!(
            text,
            "\n{}\nScore: {} ({})",
            state.content().drawing(&state.grid),
            grouped(state.score),
            state.status.name()
        );
        text.extend(state.agenda.last_words.iter().map(|words| format!("\"{words}\"\n")));
        text.extend(state.offer().map(|offer| describe_offer(offer)));
    }
    text
}

fn describe_offer(offer: &Offer) -> String {
    let line = |(index, card): (usize, &Card)| {
        format!("  pick:{}  {}  {}", index + 1, card.label, card.text).trim_end().to_owned() + "\n"
    };
    format!("{}\n{}", offer.title, offer.cards.iter().enumerate().map(line).collect::<String>())
}

fn describe_event(record: &Record, event: &Event) -> String {
    let mut text = String::new();
    if let Some(label) = event.label() {
        let changes = event.changes().into_iter();
        let by_mods: String = changes
            .map(|change| format!(", {} {}", record.mods[change.by].name, signed(change.added)))
            .collect();
        let parts = if by_mods.is_empty() {
            by_mods
        } else {
            format!(" (rules {}{by_mods})", grouped(event.base_points()))
        };
        let _ = writeln!(text, "  {label}: {}{parts}", grouped(event.points()));
    }
    for (label, points) in event.credits() {
        let _ = writeln!(text, "    {label} {}", signed(points));
    }
    if let Event::Attack(amount) = event {
        let _ = writeln!(text, "    Sends {amount}");
    }
    for note in event.notes() {
        if let Note::Say(words) = note {
            let _ = writeln!(text, "    \"{words}\"");
        }
    }
    text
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
    fn of(Record { state, turns, .. }: &Record) -> Self {
        let turn = |turn: &Turn| TurnJson {
            played: turn.played.map(|played| played.token(state.settings())),
            score: turn.points(),
            all_clear: turn.all_clear(),
            links: turn
                .links()
                .map(|link| LinkJson { erased: link.erased(), score: link.points() })
                .collect(),
        };
        Self {
            status: state.status.name(),
            score: state.score,
            cells: state
                .grid
                .to_rows()
                .iter()
                .map(|row| row.iter().map(|cell| cell.number()).collect())
                .collect(),
            legend: state
                .content()
                .legend(state.grid.filled().map(|(_, cell)| cell))
                .into_iter()
                .map(|(cell, id)| (cell.number(), id))
                .collect(),
            turns: turns.iter().map(turn).collect(),
            offer: state
                .offer()
                .iter()
                .flat_map(|offer| &offer.cards)
                .map(|card| card.name.clone())
                .collect(),
        }
    }
}

//! `ochimono match`

use std::fmt::Write;
use std::ops::Add;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use serde::Serialize;

use super::attacks::Attacks;
use super::{Error, add_mods, check_recordable, named, output, read_input};
use crate::ai::cpu::{Observation, Opponent, Style};
use crate::formats::replay::MAX_FRAMES;
use crate::host::all_cores;
use crate::mods::game::{Failure, Game, GameConfig, Record, new_seed};
use crate::play::Series;
use crate::play::realtime::{Adviser, cpu_style};
use crate::rules::level::{Board, Contest, Level, MAX_STRENGTH, MAX_WINS};
use crate::rules::{Mode, Move, RuleSet, Status, Turn, write_moves};
use crate::store::{LevelFile, Store, write_replay};
use crate::text::words::{counted, grouped};

/// A solo game under `classic` or `tsu` ends at its first chain of this many links.
const MAIN_CHAIN: usize = 6;

#[derive(clap::Args)]
pub struct Args {
    /// The rule set, or one for each side
    #[arg(long, value_name = "RULES[,RULES]", value_delimiter = ',', value_parser = named::<RuleSet>(), ignore_case = true)]
    rules: Vec<RuleSet>,
    /// Play this level, not empty boards
    #[arg(long, conflicts_with = "rules")]
    level: Option<PathBuf>,
    /// One strength from 1 to 4, or opponent of the ladder, for solo games; or two for versus
    #[arg(long, value_name = "N[,N]", required = true, value_delimiter = ',', value_parser = cpu_number)]
    cpu: Vec<u8>,
    /// How many games, each with a seed of its own
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Make each versus game a match, which goes on until one side has won this many rounds
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=i64::from(MAX_WINS)))]
    first_to: Option<u8>,
    /// The same seed gives the same games. Without it, one is drawn
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// A solo game's most pieces [default: 100 pairs, or 10,000 tetrominoes]
    #[arg(long, value_name = "N")]
    pieces: Option<usize>,
    /// Play solo games as endless ones: for the score, and on past any chain
    #[arg(long)]
    endless: bool,
    /// A mod's path or name. May be repeated
    #[arg(long = "mod", value_name = "MOD")]
    mods: Vec<PathBuf>,
    /// Write a replay of each versus game to this folder
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// How many games are played at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=64))]
    threads: Option<u8>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

/// An entry of [`Contest::cpu`].
fn cpu_number(typed: &str) -> Result<u8, String> {
    match typed.trim().parse::<i64>() {
        Ok(number) if (1..=MAX_STRENGTH.into()).contains(&number) => Ok(number as u8),
        Ok(number) => Err(format!("{number} is not in 1..={MAX_STRENGTH}")),
        Err(_) => Contest::opponent_number(typed),
    }
}

fn opponent(cpu: u8) -> Option<&'static Opponent> {
    Opponent::find(Contest::opponent_id(cpu)?)
}

impl Args {
    /// Those that were given, or else each opponent's own.
    fn rule_sets(&self) -> Vec<RuleSet> {
        if !self.rules.is_empty() || self.cpu.iter().all(|&cpu| opponent(cpu).is_none()) {
            return self.rules.clone();
        }
        self.cpu.iter().map(|&cpu| opponent(cpu).map(|it| it.rules).unwrap_or_default()).collect()
    }

    /// Those that were given, and on empty boards the opponents' own.
    fn mod_names(&self) -> Vec<PathBuf> {
        let opponents = self.cpu.iter().filter_map(|&cpu| opponent(cpu)).filter(|_| self.level.is_none());
        let mut names = self.mods.clone();
        for name in opponents.flat_map(|opponent| &opponent.mods).map(PathBuf::from) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }
}

#[derive(Serialize)]
struct Report {
    format: u32,
    seed: String,
    games: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    seed: String,
    winner: Option<usize>,
    /// Of a versus game.
    frames: Option<u32>,
    /// The rounds that each side has won, with `--first-to`. The frames and the boards are then the last round's.
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<[usize; 2]>,
    boards: Vec<Figures>,
    #[serde(skip)]
    attacks: Option<[Attacks; 2]>,
}

#[derive(Serialize)]
struct Figures {
    status: &'static str,
    score: i64,
    moves: usize,
    best_chain: usize,
    best_chain_score: i64,
    sent: u64,
    /// Of a solo game, as `run` takes it.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
}

impl Figures {
    fn of(Record { state, turns, .. }: &Record) -> Self {
        let chain = |turn: &Turn| {
            (turn.links().count(), turn.links().map(|link| link.points()).fold(0, i64::saturating_add))
        };
        let (best_chain, best_chain_score) = turns[1..].iter().map(chain).max().unwrap_or_default();
        let (status, score) = (state.status.name(), state.score);
        Self {
            status,
            score,
            moves: state.steps(),
            best_chain,
            best_chain_score,
            sent: state.attacks.sent,
            line: None,
        }
    }
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let config = config(store, args)?;
    let play = |number: u32| {
        let config = GameConfig { seed: format!("{}-{number}", config.seed), ..config.clone() };
        if args.cpu.len() == 1 { solo(config, args) } else { versus(&config, args, number) }
    };
    let games = in_parallel(args.games, args.threads.map_or(all_cores(), usize::from), play)?;
    let report = Report { format: 1, seed: config.seed, games };
    if args.json { output::json(&report) } else { output::report(&describe(&report, &args.cpu)) }
        .map(|()| ExitCode::SUCCESS)
}

fn config(store: &Store, args: &Args) -> Result<GameConfig, Error> {
    let is_solo = args.cpu.len() == 1;
    if args.cpu.len() > 2 || args.rules.len() > args.cpu.len() {
        return Err(Error("give one or two strengths, and no more rule sets than that".into()));
    } else if if is_solo { args.record.is_some() } else { args.pieces.is_some() } {
        return Err(Error("--pieces is for one strength, and --record for two".into()));
    } else if args.endless && !is_solo {
        return Err(Error("--endless is for one strength".into()));
    } else if args.first_to.is_some() && is_solo {
        return Err(Error("--first-to is for two strengths".into()));
    }
    let empty = || {
        let board = |&rules: &RuleSet| Board { rules: Some(rules), ..Board::default() };
        let mut level = Level { title: "CPU match".into(), ..Level::blank("match") };
        let rules = args.rule_sets();
        level.boards.splice(..rules.len().min(1), rules.iter().map(board));
        Ok(LevelFile::unsaved(level))
    };
    let file = args.level.as_ref().map_or_else(empty, |name| read_input(name)?.level())?;
    output::warnings(&file.warnings);
    let (mut level, mut scripts) = (Level::clone(&file.level), store.scripts_of(&file.level, &file.place)?);
    add_mods(store, &mut scripts, &args.mod_names(), &file.place)?;
    if args.record.is_some() {
        check_recordable(&scripts)?;
    }
    level.set_mode(if args.endless { Mode::Endless } else { Mode::Versus });
    level.contest.cpu = [args.cpu[0], args.cpu[args.cpu.len() - 1]];
    level.contest.first_to = args.first_to.unwrap_or(1);
    Ok(GameConfig {
        level: Arc::new(level),
        board: 0,
        seed: args.seed.clone().unwrap_or_else(new_seed),
        scripts,
    })
}

/// The results of games 1 to `count`, in order.
fn in_parallel<T: Send>(
    count: u32,
    threads: usize,
    play: impl Fn(u32) -> Result<T, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let (next, has_failed) = (AtomicU32::new(1), AtomicBool::new(false));
    let progress = indicatif::ProgressBar::new(count.into());
    let work = || {
        let numbers = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        let numbers = numbers.take_while(|&number| number <= count && !has_failed.load(Ordering::Relaxed));
        let results = numbers
            .map(|number| (number, play(number).inspect_err(|_| has_failed.store(true, Ordering::Relaxed))));
        results.inspect(|_| progress.inc(1)).collect::<Vec<_>>()
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..threads).map(|_| scope.spawn(work)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    progress.finish_and_clear();
    results.sort_by_key(|(number, _)| *number);
    results.into_iter().map(|(_, result)| result).collect()
}

/// With nobody to race, there is no real time: each move is played as it is chosen.
fn solo(config: GameConfig, args: &Args) -> Result<Outcome, Error> {
    let style = cpu_style(args.cpu[0]).unwrap_or(Style::strongest());
    let mut adviser = Adviser::new(style);
    let mut game = Game::start(config.clone())?;
    let has_chains = !game.record.state.family().facts().attack_rules.is_rows;
    for _ in 0..args.pieces.unwrap_or(if has_chains { 100 } else { 10_000 }) {
        let state = &game.record.state;
        if state.status != Status::Playing || has_chains && !args.endless && state.best_chain >= MAIN_CHAIN {
            break;
        }
        adviser.ask(&config, &game.record, Observation::of(state, &config.seed));
        if !play_one_of(&mut game, &adviser.wait(), style)? {
            break;
        }
    }
    let line = Some(write_moves(&game.record.line(), game.record.state.settings()));
    Ok(Outcome {
        seed: config.seed,
        attacks: None,
        winner: None,
        frames: None,
        wins: None,
        boards: vec![Figures { line, ..Figures::of(&game.record) }],
    })
}

/// Plays the first that is legal. While a mod's timer runs, a move takes the CPU's usual time, after which those
/// that are due fire. Says whether anything was played.
fn play_one_of(game: &mut Game, moves: &[Move], style: &Style) -> Result<bool, Failure> {
    let state = &game.record.state;
    let (turn, has_timers) = (state.turn, !state.agenda.timers.is_empty());
    let now = if has_timers { state.frame + style.pace.frames_a_piece() } else { 0 };
    let mut outcomes = moves.iter().chain([&Move::Timer(0)]).map(|played| game.play(played.at(now)));
    outcomes.find(|outcome| !matches!(outcome, Err(Failure::Move(_)))).transpose()?;
    while game.record.state.status == Status::Playing && game.record.state.has_timer_due(now) {
        game.play(Move::Timer(now))?;
    }
    Ok(game.record.state.turn > turn)
}

fn versus(
    GameConfig { level, seed, scripts, .. }: &GameConfig,
    args: &Args,
    number: u32,
) -> Result<Outcome, Error> {
    let mut series = Series::new(level, seed.clone());
    let mut simulation = series.deal(level, scripts);
    simulation.start();
    simulation.rush(MAX_FRAMES / 24)?;
    // Two equal CPUs may draw every round.
    let most_rounds = args.first_to.map_or(1, |wins| 4 * usize::from(wins));
    while series.champion(&simulation).is_none() && series.round_number() < most_rounds {
        series.go_on(&mut simulation, level, scripts);
        simulation.rush(MAX_FRAMES / 24)?;
    }
    if let Some(folder) = &args.record {
        write_replay(folder, &format!("game-{number:03}"), &series.replay_text(&simulation)?)?;
    }
    let boards = simulation.slots.iter().filter_map(|slot| slot.session.record()).map(Figures::of).collect();
    let frames = simulation.slots.iter().map(|slot| slot.clock).max();
    let [left, right] = [0, 1].map(|side| simulation.slots[side].session.record());
    let attacks = left.zip(right).map(|(left, right)| Attacks::of([left, right]));
    let (winner, wins) = (series.champion(&simulation), args.first_to.map(|_| series.wins(&simulation)));
    Ok(Outcome { seed: seed.clone(), winner, frames, wins, boards, attacks })
}

fn median<T: Ord + Copy + Default>(values: impl Iterator<Item = T>) -> T {
    let mut values: Vec<T> = values.collect();
    values.sort_unstable();
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or_default()
}

fn describe(Report { seed, games, .. }: &Report, strengths: &[u8]) -> String {
    let mut text = format!("{}, seed {seed}\n", counted(games.len(), "game"));
    for (side, strength) in strengths.iter().enumerate() {
        let name = opponent(*strength).map_or(format!("CPU {strength}"), |opponent| opponent.name.clone());
        let boards = games.iter().map(|game| &game.boards[side]);
        let result = match strengths.len() {
            1 => format!("survived {}", boards.clone().filter(|board| board.status != "lost").count()),
            _ => format!("won {}", games.iter().filter(|game| game.winner == Some(side)).count()),
        };
        let rounds = games.iter().filter_map(|game| Some(game.wins?[side])).reduce(usize::add);
        let result =
            rounds.map_or(result.clone(), |rounds| format!("{result} ({})", counted(rounds, "round")));
        let (moves, sent) =
            boards.clone().fold((0, 0), |(moves, sent), board| (moves + board.moves, sent + board.sent));
        let _ = writeln!(
            text,
            "{name}: {result}, {}, {:.2} garbage sent a move",
            counted(moves, "move"),
            sent as f64 / moves.max(1) as f64
        );
        let (links, points) = (
            median(boards.clone().map(|board| board.best_chain)),
            median(boards.clone().map(|board| board.best_chain_score)),
        );
        if links > 1 {
            let long = boards.filter(|board| board.best_chain >= 10).count();
            let _ = writeln!(
                text,
                "  Best chain: a median of {links} links and {} points; 10 links or more in {long}",
                grouped(points)
            );
        }
        let attacks = games.iter().filter_map(|game| Some(game.attacks?[side])).reduce(Attacks::add);
        if let Some(attacks) = attacks.filter(|_| opponent(*strength).is_some()) {
            let frames = games.iter().filter_map(|game| game.frames).map(u64::from).sum();
            let _ = writeln!(text, "  Attacks: {}", attacks.describe(games.len(), frames));
        }
    }
    text
}

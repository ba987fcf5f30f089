//! `ochimono match`: the CPU plays alone, or against itself.

mod attacks;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};

use self::attacks::Attacks;
use self::report::{BoardFigures, GameOutcome, Report};
use super::destination::check_output_folder;
use super::{Error, add_mods, check_recordable, named, output, read_input};
use crate::ai::cpu::{Opponent, Style};
use crate::host::{all_cores, in_parallel};
use crate::mods::game::{GameConfig, Record, new_seed};
use crate::play::Series;
use crate::play::realtime::{FRAMES_PER_SECOND, Simulation, cpu_style};
use crate::rules::level::{Board, Level, MAX_STRENGTH, MAX_WINS, MatchSettings};
use crate::rules::{Mode, RuleSet, Setting};
use crate::store::{LevelFile, Store, write_replay};

/// A solo game of pairs ends at its first chain of this many links, unless it is endless.
const MAIN_CHAIN: usize = 6;

/// The turns of a solo game, unless `--pieces` is given.
const USUAL_PAIRS: usize = 100;
const USUAL_TETROMINOES: usize = 10_000;

/// A round that lasts this long, which is an hour, is a draw.
const MAX_ROUND_FRAMES: u32 = 60 * 60 * FRAMES_PER_SECOND;

/// A match is given up after this many rounds for each win that it needs. Two equal CPUs may draw every round.
const MAX_ROUNDS_PER_WIN: usize = 4;

/// A solo game gets a minute for each turn, since a mod's timers could keep its board busy for ever.
const MAX_FRAMES_PER_TURN: usize = 60 * FRAMES_PER_SECOND as usize;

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

/// Reads a strength or an opponent's name, as an entry of [`MatchSettings::cpu`].
fn cpu_number(typed: &str) -> Result<u8, String> {
    match typed.trim().parse::<i64>() {
        Ok(number) if (1..=MAX_STRENGTH.into()).contains(&number) => Ok(number as u8),
        Ok(number) => Err(format!("{number} is not in 1..={MAX_STRENGTH}")),
        Err(_) => MatchSettings::opponent_number(typed),
    }
}

/// The opponent of the ladder that an entry of [`MatchSettings::cpu`] names. `None` for a plain strength.
fn opponent(cpu: u8) -> Option<&'static Opponent> {
    Opponent::find(MatchSettings::opponent_id(cpu)?)
}

impl Args {
    fn is_solo(&self) -> bool {
        self.cpu.len() == 1
    }

    /// Refuses flags that do not go together.
    fn check(&self) -> Result<(), Error> {
        let complaint = if self.cpu.len() > 2 || self.rules.len() > self.cpu.len() {
            "give one or two strengths, and no more rule sets than that"
        } else if (self.is_solo() && self.record.is_some()) || (!self.is_solo() && self.pieces.is_some()) {
            "--pieces is for one strength, and --record for two"
        } else if self.endless && !self.is_solo() {
            "--endless is for one strength"
        } else if self.first_to.is_some() && self.is_solo() {
            "--first-to is for two strengths"
        } else {
            return Ok(());
        };
        Err(Error(complaint.into()))
    }

    /// The rule sets that were given, or else each opponent's own.
    fn rule_sets(&self) -> Vec<RuleSet> {
        if !self.rules.is_empty() || self.cpu.iter().all(|&cpu| opponent(cpu).is_none()) {
            return self.rules.clone();
        }
        self.cpu.iter().map(|&cpu| opponent(cpu).map(|opponent| opponent.rules).unwrap_or_default()).collect()
    }

    /// The mods that were given. With no `--level`, the opponents' own mods follow them.
    fn mod_names(&self) -> Vec<PathBuf> {
        let mut names = self.mods.clone();
        if self.level.is_some() {
            return names;
        }
        let opponents = self.cpu.iter().filter_map(|&cpu| opponent(cpu));
        for name in opponents.flat_map(|opponent| &opponent.mods).map(PathBuf::from) {
            if !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// The level that was given, or else one of empty boards.
    fn level_file(&self) -> Result<LevelFile, Error> {
        if let Some(name) = &self.level {
            return Ok(read_input(name)?.level()?);
        }
        let mut level = Level { title: "CPU match".into(), ..Level::blank("match") };
        let rule_sets = self.rule_sets();
        if !rule_sets.is_empty() {
            let board = |rules| Board { rules: Some(rules), ..Board::default() };
            level.boards = rule_sets.into_iter().map(board).collect();
        }
        Ok(LevelFile::unsaved(level))
    }
}

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    args.check()?;
    if let Some(folder) = &args.record {
        check_output_folder(folder)?;
    }
    let config = game_config(store, args)?;
    let games = play_all(&config, args)?;
    let report = Report::new(config.seed, games);
    if args.json {
        output::json(&report)?;
    } else {
        output::report(&report.describe(&args.cpu))?;
    }
    Ok(ExitCode::SUCCESS)
}

fn game_config(store: &Store, args: &Args) -> Result<GameConfig, Error> {
    let file = args.level_file()?;
    output::warnings(&file.warnings);
    let mut scripts = store.scripts_of(&file.level, &file.place)?;
    add_mods(store, &mut scripts, &args.mod_names(), &file.place)?;
    if args.record.is_some() {
        check_recordable(&scripts)?;
    }

    let mut level = Level::clone(&file.level);
    level.set_mode(if args.endless { Mode::Endless } else { Mode::Versus });
    level.contest.cpu = [args.cpu[0], args.cpu[args.cpu.len() - 1]];
    level.contest.first_to = args.first_to.unwrap_or(1);
    if args.is_solo() {
        // The margin time is there to end a contest. Alone, it would only inflate the figure of garbage sent.
        level.settings.insert(Setting::MarginTime, 0);
    }
    let seed = args.seed.clone().unwrap_or_else(new_seed);
    Ok(GameConfig { level: Arc::new(level), board: 0, seed, scripts })
}

/// Plays the games side by side, and returns them in order. After a game has failed, no more are started.
fn play_all(config: &GameConfig, args: &Args) -> Result<Vec<GameOutcome>, Error> {
    let next_number = AtomicU32::new(1);
    let has_failed = AtomicBool::new(false);
    let progress = indicatif::ProgressBar::new(args.games.into());
    let threads = args.threads.map_or_else(all_cores, usize::from);
    // Each game runs its mods in jobs of its own, so these threads have nothing for a watchdog to watch.
    let by_thread = in_parallel(&Arc::default(), threads, |_, _| {
        let mut results = Vec::new();
        while !has_failed.load(Ordering::Relaxed) {
            let number = next_number.fetch_add(1, Ordering::Relaxed);
            if number > args.games {
                break;
            }
            let config = GameConfig { seed: format!("{}-{number}", config.seed), ..config.clone() };
            let result =
                if args.is_solo() { play_solo(config, args) } else { play_versus(config, args, number) };
            has_failed.fetch_or(result.is_err(), Ordering::Relaxed);
            results.push((number, result));
            progress.inc(1);
        }
        results
    });
    progress.finish_and_clear();
    let mut results: Vec<_> = by_thread.into_iter().flatten().collect();
    results.sort_by_key(|(number, _)| *number);
    results.into_iter().map(|(_, result)| result).collect()
}

fn play_solo(config: GameConfig, args: &Args) -> Result<GameOutcome, Error> {
    let has_chains = !config.level.rules_of(0).facts().attack_rules.is_rows;
    let turns = args.pieces.unwrap_or(if has_chains { USUAL_PAIRS } else { USUAL_TETROMINOES });
    let ends_at_main_chain = has_chains && !args.endless;
    let style = cpu_style(args.cpu[0]).unwrap_or(Style::strongest());
    let seed = config.seed.clone();

    let mut simulation = Simulation::solo_cpu(config, style, turns);
    simulation.wait_for_jobs()?;
    for _ in 0..turns.saturating_mul(MAX_FRAMES_PER_TURN) {
        let has_main_chain = records(&simulation).any(|record| record.state.best_chain >= MAIN_CHAIN);
        if simulation.is_finished() || (ends_at_main_chain && has_main_chain) {
            break;
        }
        simulation.step_blocking()?;
    }
    let boards = records(&simulation).map(BoardFigures::with_moves).collect();
    Ok(GameOutcome { seed, winner: None, frames: None, wins: None, boards, attacks: None })
}

fn play_versus(config: GameConfig, args: &Args, number: u32) -> Result<GameOutcome, Error> {
    let GameConfig { level, seed, scripts, .. } = config;
    let max_rounds = match args.first_to {
        Some(wins) => MAX_ROUNDS_PER_WIN * usize::from(wins),
        None => 1,
    };
    let mut series = Series::new(&level, seed.clone());
    let mut simulation = series.deal(&level, &scripts);
    simulation.start();
    simulation.run_blocking(MAX_ROUND_FRAMES)?;
    while series.champion(&simulation).is_none() && series.round_number() < max_rounds {
        series.go_on(&mut simulation, &level, &scripts);
        simulation.run_blocking(MAX_ROUND_FRAMES)?;
    }
    if let Some(folder) = &args.record {
        write_replay(folder, &format!("game-{number:03}"), &series.replay_text(&simulation)?)?;
    }

    let records: Vec<&Record> = records(&simulation).collect();
    Ok(GameOutcome {
        seed,
        winner: series.champion(&simulation),
        frames: simulation.slots.iter().map(|slot| slot.clock).max(),
        wins: args.first_to.map(|_| series.wins(&simulation)),
        boards: records.iter().copied().map(BoardFigures::of).collect(),
        attacks: records.as_array().copied().map(Attacks::of),
    })
}

fn records(simulation: &Simulation) -> impl Iterator<Item = &Record> {
    simulation.slots.iter().filter_map(|slot| slot.session.record())
}

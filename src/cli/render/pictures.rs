//! The work of `ochimono render`, which needs the painter of the `gui` feature.

use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use super::Args;
use crate::cli::destination::{Destination, FileKind};
use crate::cli::waiting::Wait;
use crate::cli::{Error, output, read_input};
use crate::formats::replay::MAX_FRAMES;
use crate::mods::game::Game;
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::store::{LevelFile, Pack, REPLAY_EXTENSION, ReplayFile, Store, files, is_pack_file};
use crate::text::words::counted;
use crate::ui::picture::{self, Film, Progress, Solution, Span, Still, Stopped};

pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
    let kind = file_kind(&args.output)?;
    if args.with_solution && !matches!(kind, FileKind::Png) {
        return Err(Error("--with-solution is for a PNG".into()));
    }
    let destination = Destination::new(&args.output, kind, &args.level.level)?;
    let bytes = match kind {
        FileKind::Png => png(store, args)?,
        FileKind::Gif => gif(store, args)?,
        _ => sheet(store, &args.level.level)?.into_bytes(),
    };
    destination.write(&bytes)?;
    Ok(ExitCode::SUCCESS)
}

/// The kind of file that the output's name asks for.
fn file_kind(output: &Path) -> Result<FileKind, Error> {
    let kinds = [("png", FileKind::Png), ("gif", FileKind::Gif), ("html", FileKind::Sheet)];
    match kinds.into_iter().find(|(extension, _)| files::has_extension(output, extension)) {
        Some((_, kind)) => Ok(kind),
        None => Err(Error(format!("{}: the name must end in .png, .gif or .html", output.display()))),
    }
}

fn png(store: &Store, args: &Args) -> Result<Vec<u8>, Error> {
    if args.chain || args.from.is_some() {
        return Err(Error("--from and --chain are for a GIF".into()));
    }
    let still = if is_of_replay(args) {
        film_of_replay(store, args)?.still_at(args.board - 1, last_frame(args))?
    } else {
        let (still, _) = play_level(store, args, false)?;
        match args.to {
            Some(_) => Film::of_moves(still.config, still.moves).still_at(0, last_frame(args))?,
            None => still,
        }
    };
    let solution = if args.with_solution { Solution::Included } else { Solution::LeftOut };
    still.png(solution).map_err(Error)
}

fn gif(store: &Store, args: &Args) -> Result<Vec<u8>, Error> {
    let film = if is_of_replay(args) { film_of_replay(store, args)? } else { film_of_level(store, args)? };
    let frames = args.from.map_or(0, frame_at)..last_frame(args);
    if frames.is_empty() {
        return Err(Error("--to must be later than --from".into()));
    }
    let span = if args.chain { Span::BestChain } else { Span::Frames(frames) };
    with_progress_bar(|progress| film.gif(&span, progress))
}

/// Runs `work` under a progress bar, and stops it at Ctrl-C.
fn with_progress_bar<T>(work: impl FnOnce(Progress) -> Result<T, Stopped>) -> Result<T, Error> {
    let wait = Wait::start(None);
    let result = work(&mut |share| {
        wait.show(share, String::new());
        wait.cut_short().is_none()
    });
    result.map_err(|stopped| match stopped {
        Stopped::Canceled => Error("interrupted; nothing was written".into()),
        Stopped::Failed(cause) => Error(cause),
    })
}

fn frame_at(time: Duration) -> u32 {
    let frame = (time.as_secs_f64() * f64::from(FRAMES_PER_SECOND)).round() as u32;
    frame.min(MAX_FRAMES)
}

/// The frame of `--to`, or else one that no game goes past.
fn last_frame(args: &Args) -> u32 {
    args.to.map_or(MAX_FRAMES, frame_at)
}

fn is_of_replay(args: &Args) -> bool {
    files::has_extension(&args.level.level, REPLAY_EXTENSION)
}

/// Plays `--moves` on the level. Without that flag it plays nothing, or with `falls_back_on_solution` the solution.
fn play_level(store: &Store, args: &Args, falls_back_on_solution: bool) -> Result<(Still, Game), Error> {
    let mut config = args.level.config(store, args.board)?;
    if let Some(seed) = &args.seed {
        config.seed.clone_from(seed);
    }
    let moves = match &args.moves {
        Some(moves) => moves,
        None if falls_back_on_solution => &config.level.boards[config.board].solution,
        None => "",
    };
    let mut game = Game::start(config.clone())?;
    game.play_text(moves)?;
    Ok((Still { config, moves: game.record.moves() }, game))
}

fn film_of_level(store: &Store, args: &Args) -> Result<Film, Error> {
    let (Still { config, moves }, game) = play_level(store, args, true)?;
    let opens_with_chain = game.record.turns[0].links().next().is_some();
    if moves.is_empty() && !opens_with_chain {
        return Err(Error("nothing moves: the level has no recorded solution, so give --moves".into()));
    }
    Ok(Film::of_moves(config, moves))
}

fn film_of_replay(store: &Store, args: &Args) -> Result<Film, Error> {
    if args.moves.is_some() || args.seed.is_some() || !args.level.mods.is_empty() {
        return Err(Error("a replay has its own moves, seed and mods".into()));
    }
    let ReplayFile { file, rounds, .. } = read_input(&args.level.level)?.replay()?;
    let out_of_range = |flag: &str, number: usize, count: usize| {
        Error(format!("--{flag} {number}: the replay has {}, counted from 1", counted(count, flag)))
    };
    let boards = file.level.sides().len();
    if !(1..=boards).contains(&args.board) {
        return Err(out_of_range("board", args.board, boards));
    }
    let scripts = store.scripts_of(&file.level, &file.place)?;
    let film = rounds.get(..args.round).and_then(|rounds| Film::of_rounds(file.level, scripts, rounds));
    film.ok_or_else(|| out_of_range("round", args.round, rounds.len()))
}

/// The sheet of a level, a folder or a pack's file.
fn sheet(store: &Store, name: &Path) -> Result<String, Error> {
    if name.is_dir() {
        sheet_of_pack(store, name, &Pack::at(&files::absolute(name)))
    } else if is_pack_file(name) {
        sheet_of_pack(store, name, crate::cli::pack::open(store, name)?.pack())
    } else {
        let levels = [read_input(name)?.level()?];
        with_progress_bar(|progress| picture::sheet(store, levels[0].level.name(), &levels, progress))
    }
}

/// A level of the pack that cannot be read is left out, with a warning.
fn sheet_of_pack(store: &Store, name: &Path, pack: &Pack) -> Result<String, Error> {
    let mut levels: Vec<LevelFile> = Vec::new();
    for file in pack.files() {
        match file {
            Ok(file) => levels.push(file),
            Err(problem) => output::warnings(&[problem]),
        }
    }
    if levels.is_empty() {
        return Err(Error(format!("{}: there is no level in it", name.display())));
    }
    with_progress_bar(|progress| picture::sheet(store, &pack.title(), &levels, progress))
}

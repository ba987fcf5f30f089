//! `ochimono render`

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use super::waiting::seconds;
use super::{Error, LevelArgs};
use crate::store::Store;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    level: LevelArgs,
    /// A .png of the position, a .gif of the moves, or for a pack an .html sheet to print
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// One token a step, such as "3N 34 --". A GIF shows the recorded solution if not given
    #[arg(long, allow_hyphen_values = true)]
    moves: Option<String>,
    /// The board, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    board: usize,
    /// Use this seed in place of the level's, or of a new one
    #[arg(long, value_name = "TEXT")]
    seed: Option<String>,
    /// The round of a replay, from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    round: usize,
    /// Start the GIF this far into the game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    from: Option<Duration>,
    /// End the GIF, or take the PNG, this far into the game
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    to: Option<Duration>,
    /// Make the GIF of the longest chain alone
    #[arg(long, conflicts_with_all = ["from", "to"])]
    chain: bool,
    /// Keep the recorded solution in the level that a PNG carries
    #[arg(long)]
    with_solution: bool,
}

#[cfg(not(feature = "gui"))]
pub fn main(_: &Store, _: &Args) -> Result<ExitCode, Error> {
    Err(Error("this build has no painter: `render` needs the `gui` feature, though no display".into()))
}

#[cfg(feature = "gui")]
pub use painted::main;

#[cfg(feature = "gui")]
mod painted {
    use std::path::Path;

    use super::{Args, Duration, Error, ExitCode, Store};
    use crate::cli::waiting::Wait;
    use crate::cli::{output, read_input};
    use crate::formats::replay::MAX_FRAMES;
    use crate::mods::game::{Game, GameConfig};
    use crate::store::{LevelFile, Pack, REPLAY_EXTENSION, ReplayFile, files, is_pack_file};
    use crate::text::words::counted;
    use crate::ui::picture::{self, Film, Progress, Solution, Span, Still, Stopped};

    enum Subject {
        Level(Still),
        Replay(Film),
    }

    pub fn main(store: &Store, args: &Args) -> Result<ExitCode, Error> {
        let is = |extension| files::has_extension(&args.output, extension);
        if args.with_solution && !is("png") {
            return Err(Error("--with-solution is for a PNG".into()));
        }
        let bytes = if is("png") {
            png(store, args)?
        } else if is("gif") {
            let (film, span) = (film(store, args)?, span(args)?);
            waiting(|progress| film.gif(&span, progress))?
        } else if is("html") {
            sheet(store, &args.level.level)?.into_bytes()
        } else {
            return Err(Error(format!(
                "{}: the name must end in .png, .gif or .html",
                args.output.display()
            )));
        };
        files::write_any_size(&args.output, &bytes)?;
        Ok(ExitCode::SUCCESS)
    }

    fn waiting<T>(job: impl FnOnce(Progress) -> Result<T, Stopped>) -> Result<T, Error> {
        let wait = Wait::start(None);
        let made = job(&mut |share| {
            wait.show(share, String::new());
            wait.cut_short().is_none()
        });
        made.map_err(|stopped| match stopped {
            Stopped::Canceled => Error("interrupted; nothing was written".into()),
            Stopped::Failed(cause) => Error(cause),
        })
    }

    fn frame(time: Duration) -> u32 {
        ((time.as_secs_f64() * 60.0).round() as u32).min(MAX_FRAMES)
    }

    fn span(args: &Args) -> Result<Span, Error> {
        let frames = args.from.map_or(0, frame)..args.to.map_or(MAX_FRAMES, frame);
        if frames.is_empty() {
            return Err(Error("--to must be later than --from".into()));
        }
        Ok(if args.chain { Span::BestChain } else { Span::Frames(frames) })
    }

    fn png(store: &Store, args: &Args) -> Result<Vec<u8>, Error> {
        if args.chain || args.from.is_some() {
            return Err(Error("--from and --chain are for a GIF".into()));
        }
        let still = match (subject(store, args, false)?, args.to) {
            (Subject::Level(still), None) => Ok(still),
            (Subject::Level(Still { config, moves }), Some(to)) => {
                Film::of_moves(config, moves).still_at(0, frame(to))
            }
            (Subject::Replay(film), to) => film.still_at(args.board - 1, to.map_or(MAX_FRAMES, frame)),
        };
        let solution = if args.with_solution { Solution::Included } else { Solution::LeftOut };
        still?.png(solution).map_err(Error)
    }

    fn film(store: &Store, args: &Args) -> Result<Film, Error> {
        Ok(match subject(store, args, true)? {
            Subject::Level(Still { config, moves }) => Film::of_moves(config, moves),
            Subject::Replay(film) => film,
        })
    }

    fn subject(store: &Store, args: &Args, is_moving: bool) -> Result<Subject, Error> {
        if files::has_extension(&args.level.level, REPLAY_EXTENSION) {
            return replay(store, args).map(Subject::Replay);
        }
        let config = args.level.config(store, args.board)?;
        let config = GameConfig { seed: args.seed.clone().unwrap_or(config.seed), ..config };
        let solution = if is_moving { config.level.boards[config.board].solution.as_str() } else { "" };
        let mut game = Game::start(config.clone())?;
        game.play_text(args.moves.as_deref().unwrap_or(solution))?;
        let moves = game.record.moves();
        if is_moving && moves.is_empty() && game.record.turns[0].links().next().is_none() {
            return Err(Error("nothing moves: the level has no recorded solution, so give --moves".into()));
        }
        Ok(Subject::Level(Still { config, moves }))
    }

    fn replay(store: &Store, args: &Args) -> Result<Film, Error> {
        if args.moves.is_some() || args.seed.is_some() || !args.level.mods.is_empty() {
            return Err(Error("a replay has its own moves, seed and mods".into()));
        }
        let ReplayFile { file, rounds, .. } = read_input(&args.level.level)?.replay()?;
        let lacks = |flag: &str, number: usize, count: usize| {
            Error(format!("--{flag} {number}: the replay has {}, counted from 1", counted(count, flag)))
        };
        let sides = file.level.sides().len();
        if !(1..=sides).contains(&args.board) {
            return Err(lacks("board", args.board, sides));
        }
        let scripts = store.scripts_of(&file.level, &file.place)?;
        let film = rounds.get(..args.round).and_then(|rounds| Film::of_rounds(file.level, scripts, rounds));
        film.ok_or_else(|| lacks("round", args.round, rounds.len()))
    }

    /// Of a level, a folder or a pack's file. A level of those that cannot be read is left out, with a warning.
    fn sheet(store: &Store, name: &Path) -> Result<String, Error> {
        let print =
            |title: &str, levels: &[LevelFile]| waiting(|it| picture::sheet(store, title, levels, it));
        let of_pack = |pack: &Pack| {
            let levels: Vec<_> =
                pack.files().flat_map(|it| it.map_err(|it| output::warnings(&[it]))).collect();
            if levels.is_empty() {
                return Err(Error(format!("{}: there is no level in it", name.display())));
            }
            print(&pack.title(), &levels)
        };
        if name.is_dir() {
            of_pack(&Pack::at(&files::absolute(name)))
        } else if is_pack_file(name) {
            of_pack(crate::cli::pack::open(store, name)?.pack())
        } else {
            let file = read_input(name)?.level()?;
            print(file.level.name(), std::slice::from_ref(&file))
        }
    }
}

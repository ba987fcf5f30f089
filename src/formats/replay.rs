//! A finished game or match as TOML: its level with the mods' sources, its seeds and its moves.

use serde::{Deserialize, Serialize};
use toml::Spanned;

use super::text::Lines;
use crate::formats::level;
use crate::rules::level::Level;
use crate::rules::{Loss, Mode, Move, Overrides, TrayNews, parse_token};
use crate::text::Problem;
use crate::text::words::{clip, counted};

/// The newest. A replay of only what format 1 can say is still written as that.
const FORMAT: u32 = 2;

/// A day of play. It bounds the time that checking a record takes.
pub const MAX_FRAMES: u32 = 24 * 60 * 60 * 60;

#[derive(Clone, Debug, PartialEq)]
pub struct Replay {
    /// It carries every mod that ran.
    pub level: Level,
    /// At least one, and outside versus just one.
    pub rounds: Vec<Round>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    pub seed: String,
    pub winner: Option<usize>,
    pub sides: Vec<Side>,
    /// In format 1, a versus round ends when either board runs out of time, even during the other's chain.
    pub cuts_off: bool,
}

fn ran_out_of_time(sides: &[Side]) -> bool {
    sides.iter().any(|side| matches!(side.moves.last(), Some(Move::End(Loss::OutOfTime, _))))
}

#[derive(Clone, Debug, PartialEq)]
pub struct Side {
    pub moves: Vec<Move>,
    pub score: i64,
    pub status: String,
}

#[derive(Deserialize)]
struct Version {
    format: u32,
}

/// `T` is a text, which in reading also has its place in the file.
#[derive(Serialize, Deserialize)]
struct File<T> {
    format: u32,
    level: T,
    round: Vec<RoundTable<T>>,
}

#[derive(Serialize, Deserialize)]
struct RoundTable<T> {
    seed: T,
    winner: Option<usize>,
    board: Vec<BoardTable<T>>,
}

#[derive(Serialize, Deserialize)]
struct BoardTable<T> {
    status: String,
    score: i64,
    moves: T,
}

/// Such as `3N@120+4`: the move, its frame and its drop points.
fn token(played: Move) -> String {
    let mut token = played.long_token();
    token.extend(played.frame().filter(|&frame| frame > 0).map(|frame| format!("@{frame}")));
    if let Move::Place { drop_points: points @ 1.., .. } = played {
        token += &format!("+{points}");
    }
    token
}

/// Also reads what only real time brings about, which [`parse_token`] does not.
pub fn timed_move(token: &str, width: usize) -> Option<Move> {
    let (rest, points) = token.split_once('+').unwrap_or((token, "0"));
    let (name, frame) = rest.split_once('@').unwrap_or((rest, "0"));
    let played =
        match (name, name.strip_prefix('g').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))) {
            ("time", _) => Move::End(Loss::OutOfTime, 0),
            ("blocked", _) => Move::End(Loss::BlockedOut, 0),
            (_, Some(numbers)) if numbers.contains('w') => Move::Tray(tray_news(numbers)?),
            (_, Some(count)) => Move::Incoming(count.parse::<u8>().ok()?.into()),
            _ => parse_token(name, width)?,
        };
    Some(
        played
            .at(frame.parse().ok().filter(|&frame| frame <= MAX_FRAMES)?)
            .with_drop_points(points.parse().ok()?),
    )
}

/// Such as `6w12c3`.
fn tray_news(numbers: &str) -> Option<TrayNews> {
    let (falling, rest) = numbers.split_once('w')?;
    let (waiting, canceled) = rest.split_once('c')?;
    let falling = falling.parse::<u8>().ok()?.into();
    Some(TrayNews { falling, waiting: waiting.parse().ok()?, canceled: canceled.parse().ok()? })
}

impl Replay {
    /// `from_mods` sizes the boards whose level leaves that to a mod.
    pub fn write(&self, from_mods: &Overrides) -> Result<String, Problem> {
        let board = |side: &Side| {
            let lines = side
                .moves
                .chunks(8)
                .map(|line| line.iter().copied().map(token).collect::<Vec<_>>().join(" "));
            let moves = lines.map(|line| line + "\n").collect();
            BoardTable { status: side.status.clone(), score: side.score, moves }
        };
        let round = |round: &Round| RoundTable {
            seed: round.seed.clone(),
            winner: round.winner,
            board: round.sides.iter().map(board).collect(),
        };
        let is_played_out = |round: &Round| !round.cuts_off && ran_out_of_time(&round.sides);
        let is_new = self.level.mode() == Mode::Versus && self.rounds.iter().any(is_played_out);
        let mut moves = self.rounds.iter().flat_map(|round| &round.sides).flat_map(|side| &side.moves);
        let has_news = moves.any(|played| matches!(played, Move::Tray(_)) || played.is_aside());
        let file = File {
            format: if is_new || has_news || self.level.format() > 1 { FORMAT } else { 1 },
            level: level::write(&self.level, from_mods),
            round: self.rounds.iter().map(round).collect(),
        };
        toml::to_string(&file).map_err(|error| Problem::in_file(t!("the replay"), error))
    }

    pub fn read(name: &str, text: &str) -> Result<Self, Problem> {
        let lines = Lines::new(text);
        let misread = |error: toml::de::Error| {
            let cause = t!("this is not a replay: %{error}", error = error.message());
            Problem::new(name, error.span().map(|span| lines.at(span.start)), cause)
        };
        let at = |text: &Spanned<String>, cause: String| {
            Problem::new(name, Some(lines.at(text.span().start)), cause)
        };
        if toml::from_str::<Version>(text).map_err(misread)?.format > FORMAT {
            return Err(Problem::in_file(name, t!("this replay was made by a newer version of Ochimono")));
        }
        let file: File<Spanned<String>> = toml::from_str(text).map_err(misread)?;
        let level = level::read(name, file.level.get_ref());
        let level =
            level.map_err(|problem| at(&file.level, t!("in its level: %{cause}", cause = problem.cause)))?.0;
        let side = |board: &BoardTable<Spanned<String>>| {
            let read = |token| {
                timed_move(token, 0)
                    .ok_or_else(|| at(&board.moves, t!("`%{token}` is not a move", token = clip(token, 20))))
            };
            let moves = board.moves.get_ref().split_whitespace().map(read).collect::<Result<_, _>>()?;
            Ok(Side { moves, score: board.score, status: board.status.clone() })
        };
        let round = |round: &RoundTable<Spanned<String>>| {
            let (found, wanted) = (round.board.len(), level.sides().len());
            if found != wanted {
                let cause = t!(
                    "this round has %{count}, but the level has %{wanted}",
                    wanted,
                    count = counted(found, "board")
                );
                return Err(at(&round.seed, cause));
            }
            let sides: Vec<Side> = round.board.iter().map(side).collect::<Result<_, _>>()?;
            let cuts_off = file.format < 2 && level.mode() == Mode::Versus && ran_out_of_time(&sides);
            Ok(Round { seed: round.seed.get_ref().clone(), winner: round.winner, sides, cuts_off })
        };
        let rounds: Vec<Round> = file.round.iter().map(round).collect::<Result<_, _>>()?;
        if rounds.is_empty() {
            return Err(Problem::in_file(name, t!("this replay has no round")));
        }
        Ok(Self { level, rounds })
    }
}

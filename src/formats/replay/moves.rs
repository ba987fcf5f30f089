//! Moves as a replay writes them: the usual notation, with what real time adds.

use super::MAX_FRAMES;
use crate::rules::{Loss, Move, OpponentNews, TrayNews, parse_token};

const MOVES_PER_LINE: usize = 8;

/// The text of a board's `moves`.
pub(super) fn write(moves: &[Move]) -> String {
    let mut text = String::new();
    for line in moves.chunks(MOVES_PER_LINE) {
        let tokens: Vec<String> = line.iter().copied().map(token).collect();
        text += &tokens.join(" ");
        text.push('\n');
    }
    text
}

/// A move with its frame and its drop points, such as `3N@120+4`.
fn token(played: Move) -> String {
    let mut token = played.long_token();
    if let Some(frame @ 1..) = played.frame() {
        token += &format!("@{frame}");
    }
    if let Move::Place { drop_points: points @ 1.., .. } = played {
        token += &format!("+{points}");
    }
    token
}

/// Reads one token. Unlike [`parse_token`], it knows frames, drop points, incoming garbage and sudden endings.
pub fn timed_move(token: &str, width: usize) -> Option<Move> {
    let (rest, points) = token.split_once('+').unwrap_or((token, "0"));
    let (name, frame) = rest.split_once('@').unwrap_or((rest, "0"));
    let garbage = name.strip_prefix('g').filter(|rest| rest.starts_with(|c: char| c.is_ascii_digit()));
    let played = match (name, garbage) {
        ("time", _) => Move::End(Loss::OutOfTime, 0),
        ("blocked", _) => Move::End(Loss::BlockedOut, 0),
        (_, Some(numbers)) if numbers.contains('w') => Move::Tray(tray_news(numbers)?),
        (_, Some(count)) => Move::Incoming(count.parse::<u8>().ok()?.into()),
        _ => opponent_news(name).map(Move::Opponent).or_else(|| parse_token(name, width))?,
    };
    let frame = frame.parse().ok().filter(|&frame| frame <= MAX_FRAMES)?;
    Some(played.at(frame).with_drop_points(points.parse().ok()?))
}

/// Reads the garbage that is falling, waiting and canceled, such as `6w12c3`.
fn tray_news(numbers: &str) -> Option<TrayNews> {
    let (falling, rest) = numbers.split_once('w')?;
    let (waiting, canceled) = rest.split_once('c')?;
    let falling = falling.parse::<u8>().ok()?.into();
    Some(TrayNews { falling, waiting: waiting.parse().ok()?, canceled: canceled.parse().ok()? })
}

/// Reads news of the opponent, such as `opponent:1200,5,20,3,0,2`.
fn opponent_news(token: &str) -> Option<OpponentNews> {
    let numbers: Vec<&str> = token.strip_prefix("opponent:")?.split(',').collect();
    let [score, top, cells, garbage, waiting, chain] = numbers[..] else { return None };
    Some(OpponentNews {
        score: score.parse().ok()?,
        top: top.parse().ok()?,
        cells: cells.parse().ok()?,
        garbage: garbage.parse().ok()?,
        waiting: waiting.parse().ok()?,
        chain: chain.parse().ok()?,
        frame: 0,
    })
}

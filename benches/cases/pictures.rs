//! Pictures, from a level's text to the file's bytes.

use std::time::{Duration, Instant};

use super::Measured;
use crate::mods::game::GameConfig;
use crate::rules::labels::parse_moves;
use crate::store::{Input, LevelFile, Store};
use crate::ui::picture::{Film, Solution, Span, Still};

/// How long a bundled level's PNG, or the GIF of its solution, takes `count` times over, and its size in bytes.
pub fn pictures(name: &str, is_gif: bool, count: usize) -> Measured<(Vec<Duration>, usize)> {
    let (mut times, mut size) = (Vec::new(), 0);
    for _ in 0..count {
        let start = Instant::now();
        let LevelFile { level, place, .. } = Input::find(name.as_ref())?.level()?;
        let scripts = Store::at("none").scripts_of(&level, &place)?;
        let moves = parse_moves(&level.boards[0].solution, 6)?;
        let config = GameConfig { level, board: 0, seed: String::new(), scripts };
        let bytes = if is_gif {
            Film::of_moves(config, moves)
                .gif(&Span::WHOLE, &mut |_| true)
                .map_err(|why| format!("{why:?}"))?
        } else {
            Still { config, moves: Vec::new() }.png(Solution::LeftOut)?
        };
        times.push(start.elapsed());
        size = bytes.len();
    }
    Ok((times, size))
}

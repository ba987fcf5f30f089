//! Plays a board's recorded solution.

use super::{Failure, Game, GameConfig, Record};
use crate::rules::Status;
use crate::text::Problem;

/// The result of playing a recorded solution.
pub enum Proof {
    /// None is recorded, or there is nothing to win.
    Absent,
    Wins,
    Fails(Problem),
}

/// Plays the solution as far as it goes, and waits for that. It is an error if the level or a mod fails.
pub fn play_solution(config: GameConfig) -> Result<(Record, Proof), Problem> {
    let level = config.level.clone();
    let board = config.board;
    let solution = level.boards[board].solution.trim();
    let fails = |cause: String| Proof::Fails(level.origin.problem(&format!("board.{board}.solution"), cause));
    let mut game = Game::start(config).map_err(|failure| failure.into_problem(&level.origin.file))?;
    let proof = match game.play_text(solution) {
        Err(Failure::Move(cause)) => fails(t!("the solution cannot be played: %{cause}", cause)),
        Err(failure) => return Err(failure.into_problem(&level.origin.file)),
        Ok(()) if solution.is_empty() => Proof::Absent,
        Ok(()) if game.record.state.status == Status::Won => Proof::Wins,
        Ok(()) if level.goals.is_empty() => Proof::Absent,
        Ok(()) => fails(t!("the solution does not win").to_owned()),
    };
    Ok((game.record, proof))
}

impl Failure {
    /// The failure as a problem. One with a move is blamed on `file`, which is the level's.
    pub fn into_problem(self, file: &str) -> Problem {
        match self {
            Self::Level(problem) => problem,
            Self::Mod(fault) => fault.problem,
            Self::Move(cause) => Problem::in_file(file, cause),
        }
    }
}

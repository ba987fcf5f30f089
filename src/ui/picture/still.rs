//! A position as a PNG that can be played.

use super::camera::Camera;
use super::card;
use super::raster::Raster;
use crate::formats::level;
use crate::host::{Context, Task};
use crate::mods::game::{Failure, Game, GameConfig, Record};
use crate::play::realtime::Scene;
use crate::rules::level::Level;
use crate::rules::{Mode, Move, Overrides, State, Status};
use crate::ui::{paint, theme};

/// One board's game after some moves.
#[derive(Clone, Serialize, Deserialize)]
pub struct Still {
    pub config: GameConfig,
    pub moves: Vec<Move>,
}

/// Whether the level inside a PNG keeps its recorded solution, which anyone who gets the file could read.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Solution {
    LeftOut,
    Included,
}

/// A picture, both as pixels and as the bytes of its file.
#[derive(Serialize, Deserialize)]
pub(super) struct Picture {
    pub raster: Raster,
    pub png: Vec<u8>,
}

impl Still {
    /// The bytes of a PNG of the position, with the level inside.
    pub fn png(&self, solution: Solution) -> Result<Vec<u8>, String> {
        Ok(self.picture(solution)?.png)
    }

    pub(super) fn picture(&self, solution: Solution) -> Result<Picture, String> {
        let record = self.play().map_err(|failure| failure.to_string())?;
        let from_mods: Overrides =
            record.mods.iter().flat_map(|info| info.manifest.settings.clone()).collect();
        let text = level::write(&self.level_to_carry(&record.state, solution), &from_mods);
        // A level that is too large to be read back must not be written.
        level::decode(t!("the level with its mods"), text.as_bytes())
            .map_err(|problem| problem.to_string())?;

        let state = state_to_show(&record);
        let mut scene = Scene::after(&record);
        if state.grid != record.state.grid {
            // What the mods have drawn on the board belongs to other cells than those that are shown.
            scene.overlay.items.retain(|item| item.drawn.element.is_beside_the_board());
        }
        paint::set_skin(self.config.skin(&record));
        let raster = Camera::new()
            .render(theme::INK, |ui| card::paint(ui.painter(), &self.config.level, &state, &scene));
        let png = raster.to_png(Some(&text)).map_err(|error| error.to_string())?;
        Ok(Picture { raster, png })
    }

    /// Plays the moves, and waits for the mods.
    pub(super) fn play(&self) -> Result<Record, Failure> {
        let mut game = Game::start(self.config.clone())?;
        for &played in &self.moves {
            game.play(played)?;
        }
        Ok(game.record)
    }

    /// Whether the level has a recorded solution that [`Solution::Included`] would keep.
    pub(super) fn can_carry_solution(&self) -> bool {
        let has_solution = self.config.level.boards.iter().any(|board| !board.solution.trim().is_empty());
        has_solution && self.moves.is_empty()
    }

    /// The level that starts from `state`. Before the first move, and after the last, it is the whole level.
    fn level_to_carry(&self, state: &State, solution: Solution) -> Level {
        let mut level = self.config.level_with_mods();
        if solution == Solution::LeftOut {
            for board in &mut level.boards {
                board.solution.clear();
            }
        }
        if self.moves.is_empty() || state.status != Status::Playing {
            return level;
        }
        let mut position = level.at_position(self.config.board, state);
        if level.mode() != Mode::Puzzle {
            position.goals.clear();
        }
        position
    }
}

/// The position at the end of `record`. A starting board that chains by itself is shown before it does.
pub(super) fn state_to_show(record: &Record) -> State {
    match &record.turns[..] {
        [opening] if opening.links().next().is_some() => State::new(record.state.setup.clone()),
        _ => record.state.clone(),
    }
}

/// Asks for the picture of a position.
#[derive(Serialize, Deserialize)]
pub(super) struct MakePicture(pub Still, pub Solution);

impl Task for MakePicture {
    type Answer = Result<Picture, String>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let Self(still, solution) = self;
        context.send(still.picture(solution));
    }
}

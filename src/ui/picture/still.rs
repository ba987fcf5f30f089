//! A position as a PNG that can be played.

use super::camera::Camera;
use super::card;
use super::raster::Raster;
use crate::formats::level;
use crate::formats::text::check_size;
use crate::mods::game::{Game, GameConfig, Record};
use crate::rules::level::Level;
use crate::rules::{Mode, Move, Overrides, State, Status};
use crate::ui::{paint, theme};

/// One board's game after some moves.
#[derive(Clone)]
pub struct Still {
    pub config: GameConfig,
    pub moves: Vec<Move>,
}

pub(super) struct Developed {
    pub raster: Raster,
    pub png: Vec<u8>,
}

impl Still {
    pub fn png(&self) -> Result<Vec<u8>, String> {
        self.develop().map(|developed| developed.png)
    }

    pub(super) fn develop(&self) -> Result<Developed, String> {
        let record = self.play()?;
        let from_mods: Overrides =
            record.mods.iter().flat_map(|info| info.manifest.settings.clone()).collect();
        let text = level::write(&self.carried(&record.state), &from_mods);
        check_size(t!("the level with its mods"), text.as_bytes()).map_err(|problem| problem.to_string())?;
        let state = shown(&record);
        paint::wear(self.config.skin(&record));
        let raster =
            Camera::new().shoot(theme::INK, |ui| card::paint(ui.painter(), &self.config.level, &state));
        let png = raster.to_png(Some(&text)).map_err(|error| error.to_string())?;
        Ok(Developed { raster, png })
    }

    pub(super) fn play(&self) -> Result<Record, String> {
        let game = Game::start(self.config.clone()).and_then(|mut game| {
            self.moves.iter().try_for_each(|&played| game.play(played)).map(|()| game.record)
        });
        game.map_err(|failure| failure.to_string())
    }

    /// The position, or the whole level where there is nothing left to play.
    fn carried(&self, state: &State) -> Level {
        let level = self.config.level_with_mods();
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

/// A board that chains by itself is shown before it does.
pub(super) fn shown(record: &Record) -> State {
    match &record.turns[..] {
        [opening] if opening.links().next().is_some() => State::new(record.state.setup.clone()),
        _ => record.state.clone(),
    }
}

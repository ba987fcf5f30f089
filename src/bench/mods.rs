//! Turns, verdicts and reloads under rule mods.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::editor::{Analysis, ScriptDraft};
use crate::game::{Engine, Recipe, Session};
use crate::realtime::Lane;
use crate::rules::{Move, Rng, State};
use crate::store::{LevelFile, Place, Shelf, Store};

fn recipe(home: &Path, level: &str) -> Measured<Recipe> {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    Ok(Recipe { scripts: Store::at(home).scripts_of(&level, &place)?, level, board: 0, seed: String::new() })
}

/// One of the three lowest placements, so that games last and clear something.
fn low_move(state: &State, rng: &mut Rng) -> Option<Move> {
    let mut moves = state.moves();
    moves.sort_by_cached_key(|&played| {
        state.landing(played).unwrap_or_default().iter().map(|fall| fall.to.y).sum::<usize>()
    });
    moves.get(rng.up_to(2) as usize).or(moves.first()).copied()
}

/// How long each of `count` turns takes, over as many games of an endless level as that needs.
pub fn turns(home: &Path, level: &str, count: usize) -> Times {
    let (mut recipe, mut rng, mut times) = (recipe(home, level)?, Rng::stream("bench", "moves"), Vec::new());
    while times.len() < count {
        recipe.seed = times.len().to_string();
        let (mut engine, record) =
            Engine::start(&recipe, &[], &Arc::default()).map_err(|failure| failure.to_string())?;
        let mut state = record.state;
        while let Some(played) = low_move(&state, &mut rng).filter(|_| times.len() < count) {
            let start = Instant::now();
            state = engine.play(played).map_err(|failure| failure.to_string())?.0;
            times.push(start.elapsed());
        }
    }
    Ok(times)
}

/// How long the editor takes to finish its search of a level.
pub fn modded_verdict(home: &Path, level: &str) -> Measured<Duration> {
    let (recipe, start) = (recipe(home, level)?, Instant::now());
    let mut analysis = Analysis::start(&recipe).ok_or("it is not a puzzle")?;
    while analysis.poll() && analysis.progress().is_some() {
        std::thread::sleep(Duration::from_micros(200));
    }
    if analysis.tally.complete {
        Ok(start.elapsed())
    } else {
        Err(format!("no verdict: {:?}", analysis.failure).into())
    }
}

/// From a save in the workshop until the board is ready to paint, with up to `moves` moves to play again.
pub fn reloads(home: &Path, level: &str, moves: usize, count: usize) -> Times {
    let (store, recipe, mut rng) = (Store::at(home), recipe(home, level)?, Rng::stream("bench", "moves"));
    let mut session = Session::new(recipe.clone(), Vec::new());
    session.finish();
    while let Some(played) = session
        .record()
        .filter(|record| record.state.turn < moves)
        .and_then(|record| low_move(&record.state, &mut rng))
    {
        session.play(played);
        session.finish();
    }
    let mut shelf = Shelf::new(&store, &Place::Nowhere, Vec::new());
    let mut draft = ScriptDraft::open(&store, &store.find_script(&recipe.level.mods[0], &Place::Nowhere)?)?;
    let reload = |_| {
        draft.text.push('\n');
        let start = Instant::now();
        draft.save()?;
        shelf.refresh(&store);
        let mut scripts = shelf.scripts(&recipe.level);
        scripts.iter_mut().for_each(|script| script.is_traced = true);
        session.set_recipe(Recipe { scripts, ..recipe.clone() });
        session.finish();
        let turn = session.record().map(Lane::resume).map(|lane| lane.state.turn);
        (turn == Some(moves))
            .then(|| start.elapsed())
            .ok_or_else(|| format!("the game reached {turn:?}").into())
    };
    (0..count).map(reload).collect()
}

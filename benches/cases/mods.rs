//! Turns, verdicts and reloads under rule mods.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::ai::cpu::Adviser;
use crate::editor::{Analysis, ScriptDocument};
use crate::mods::game::{Engine, Failure, GameConfig, Session};
use crate::play::realtime::BoardLoop;
use crate::rules::{Move, Rng, State};
use crate::store::{LevelFile, ModCatalog, Place, Store};

fn config(home: &Path, level: &str) -> Measured<GameConfig> {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    Ok(GameConfig {
        scripts: Store::at(home).scripts_of(&level, &place)?,
        level,
        board: 0,
        seed: String::new(),
    })
}

/// Every move, in the order to try them: one of the three lowest placements first, so that games last and
/// clear something. With no piece it is any action, or now and then a timer.
fn low_moves(state: &State, rng: &mut Rng) -> Vec<Move> {
    let mut moves = state.moves();
    if moves.first().is_some_and(|played| played.is_mod_move()) {
        moves.extend((state.turn % 10 == 9).then_some(Move::Timer(0)));
        moves.sort_by_cached_key(|&played| (played != Move::Timer(0), rng.draw()));
        return moves;
    }
    moves.sort_by_cached_key(|&played| {
        state.landing(played).unwrap_or_default().iter().map(|fall| fall.to.y).sum::<usize>()
    });
    let first = rng.up_to(2) as usize;
    if first < moves.len() {
        moves.swap(0, first);
    }
    moves
}

/// How long each of `count` turns takes, over as many games of an endless level as that needs.
pub fn turns(home: &Path, level: &str, count: usize) -> Times {
    let (mut config, mut rng, mut times) = (config(home, level)?, Rng::stream("bench", "moves"), Vec::new());
    while times.len() < count {
        config.seed = times.len().to_string();
        let (mut engine, record) =
            Engine::start(&config, &[], &Arc::default()).map_err(|failure| failure.to_string())?;
        let mut state = record.state;
        let mut timed = |played| {
            // Forgetting a declined action is done while the player thinks.
            engine.restart_if_spoiled().ok()?;
            let start = Instant::now();
            match engine.play(played) {
                Err(Failure::Move(_)) => None,
                outcome => Some(outcome.map(|(state, _)| (state, start.elapsed()))),
            }
        };
        while let Some(outcome) =
            low_moves(&state, &mut rng).into_iter().find_map(&mut timed).filter(|_| times.len() < count)
        {
            let (next, time) = outcome.map_err(|failure| failure.to_string())?;
            state = next;
            times.push(time);
        }
    }
    Ok(times)
}

/// How long the editor takes to finish its search of a level. That must have a solution, so that no
/// bound can refute it at the root.
pub fn modded_verdict(home: &Path, level: &str) -> Measured<Duration> {
    let (config, start) = (config(home, level)?, Instant::now());
    let mut analysis = Analysis::start(&config).ok_or("it is not a puzzle")?;
    while analysis.poll() && analysis.progress().is_some() {
        std::thread::sleep(Duration::from_micros(200));
    }
    if analysis.tally.complete && analysis.tally.count > 0 {
        Ok(start.elapsed())
    } else {
        Err(format!("{}: {:?}\n{level}", analysis.tally, analysis.failure).into())
    }
}

/// From a save in the workshop until the board is ready to paint, with up to `moves` moves to play again.
pub fn reloads(home: &Path, level: &str, moves: usize, count: usize) -> Times {
    let (store, config, mut rng) = (Store::at(home), config(home, level)?, Rng::stream("bench", "moves"));
    let mut session = Session::new(config.clone(), Vec::new());
    session.finish();
    while let Some(played) = session
        .record()
        .filter(|record| record.state.turn < moves)
        .and_then(|record| low_moves(&record.state, &mut rng).first().copied())
    {
        session.play(played);
        session.finish();
    }
    time_saves(&store, &config, session, moves, count)
}

/// The same in a run, as far as the CPU has played it in `moves` moves.
pub fn reloads_in_a_run(home: &Path, level: &str, moves: usize, count: usize) -> Times {
    let config = config(home, level)?;
    let (mut session, mut adviser) = (Session::new(config.clone(), Vec::new()), Adviser::default());
    session.finish();
    for _ in 0..moves {
        adviser.ask_about(&session);
        session.play(*adviser.wait().first().ok_or("the run has ended")?);
        session.finish();
    }
    time_saves(&Store::at(home), &config, session, moves, count)
}

fn time_saves(store: &Store, config: &GameConfig, mut session: Session, moves: usize, count: usize) -> Times {
    let mut catalog = ModCatalog::new(store, &Place::Nowhere, Vec::new());
    let mut draft = ScriptDocument::open(store, &store.find_script(&config.level.mods[0], &Place::Nowhere)?)?;
    let reload = |_| {
        draft.text.push('\n');
        let start = Instant::now();
        draft.save()?;
        catalog.refresh(store);
        let mut scripts = catalog.scripts(&config.level);
        scripts.iter_mut().for_each(|script| script.is_traced = true);
        session.set_config(GameConfig { scripts, ..config.clone() });
        session.finish();
        let turn = session.record().map(BoardLoop::resume).map(|board_loop| board_loop.state.turn);
        (turn == Some(moves))
            .then(|| start.elapsed())
            .ok_or_else(|| format!("the game reached {turn:?}").into())
    };
    (0..count).map(reload).collect()
}

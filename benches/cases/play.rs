//! Frames, undo, the level list and a live match.

use std::path::Path;
use std::time::{Duration, Instant};

use super::{Measured, Times};
use crate::mods::game::{GameConfig, Session};
use crate::play::realtime::{BoardLoop, Simulation};
use crate::rules::labels::parse_moves;

use crate::play::Start;
use crate::store::{LevelFile, Place, Store};
use crate::ui::App;

/// How long one frame takes, from input to triangles, in a 1280x800 window.
pub(super) fn frame(
    ctx: &egui::Context,
    app: &mut App,
    time: f64,
    pixels_per_point: f32,
    events: Vec<egui::Event>,
) -> Duration {
    let screen_rect = Some(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1280.0, 800.0)));
    let mut input = egui::RawInput { screen_rect, time: Some(time), events, ..Default::default() };
    input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = Some(pixels_per_point);
    let start = Instant::now();
    let mut output = ctx.run_ui(input, |ui| app.show(ui));
    std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), pixels_per_point));
    let time = start.elapsed();
    output.textures_delta.clear();
    time
}

/// How long each frame of a level's opening chain takes.
pub fn chain_frames(home: &Path, level: &str, pixels_per_point: f32) -> Times {
    let file = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, Store::at(home), Start::Play(file, Vec::new()));
    let mut times = Vec::new();
    for number in 0..100_000 {
        let time = frame(&ctx, &mut app, f64::from(number) / 60.0, pixels_per_point, Vec::new());
        match app.board_loop() {
            Some(board_loop) if board_loop.is_steering() || board_loop.result().is_some() => {
                return Ok(times);
            }
            Some(board_loop) if board_loop.scene.score > 0 => times.push(time),
            _ => {}
        }
    }
    Err("the chain never ended".into())
}

/// How long each frame of a game takes while its mods have drawn at least `marks` things.
pub fn marked_frames(home: &Path, level: &str, marks: usize) -> Times {
    let file = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let ctx = egui::Context::default();
    let (mut app, mut times) = (App::new(&ctx, Store::at(home), Start::Play(file, Vec::new())), Vec::new());
    for number in 0..100_000 {
        let time = frame(&ctx, &mut app, f64::from(number) / 60.0, 1.0, Vec::new());
        times.extend(app.board_loop().filter(|it| it.scene.overlay.items.len() >= marks).map(|_| time));
        if times.len() == 1000 {
            return Ok(times);
        }
    }
    Err("the marks never came".into())
}

/// How long it takes to undo the last of `moves` and have the board ready to paint, `count` times over.
pub fn undos(home: &Path, level: &str, moves: &str, count: usize) -> Times {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let scripts = Store::at(home).scripts_of(&level, &place)?;
    let config = GameConfig { level, board: 0, seed: String::new(), scripts };
    let moves = parse_moves(moves, 6)?;
    let undo = |_| {
        let mut session = Session::new(config.clone(), moves.clone());
        session.finish();
        let start = Instant::now();
        session.undo();
        session.finish();
        let turn = session.record().map(BoardLoop::resume).map(|board_loop| board_loop.state.turn);
        let time = start.elapsed();
        let went_back = turn == Some(moves.len() - 1) && session.faults().is_empty();
        went_back.then_some(time).ok_or("the moves could not all be played".into())
    };
    (0..count).map(undo).collect()
}

/// How long the list takes to read the levels in `home`, and then each frame of scrolling through them.
pub fn listing(home: &Path) -> Measured<(Duration, Vec<Duration>)> {
    let (ctx, start) = (egui::Context::default(), Instant::now());
    let mut app = App::at_list(&ctx, Store::at(home));
    frame(&ctx, &mut app, 0.0, 1.0, Vec::new());
    let opening = start.elapsed();
    let (key, modifiers) = (egui::Key::ArrowUp, egui::Modifiers::NONE);
    let up = egui::Event::Key { key, physical_key: None, pressed: true, repeat: true, modifiers };
    Ok((
        opening,
        (1..600)
            .map(|number| frame(&ctx, &mut app, f64::from(number) / 60.0, 1.0, vec![up.clone()]))
            .collect(),
    ))
}

/// Lets two CPUs play at the window's real pace, and returns the steps that were played and those that were dropped.
pub fn live_match(home: &Path, level: &str, seconds: f64) -> Measured<(u32, usize)> {
    let file = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let (ctx, start) = (egui::Context::default(), Instant::now());
    let mut app = App::new(&ctx, Store::at(home), Start::Play(file, Vec::new()));
    let (key, modifiers) = (egui::Key::Enter, egui::Modifiers::NONE);
    let mut events =
        vec![egui::Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }];
    while start.elapsed().as_secs_f64() < seconds && !app.simulation().is_some_and(Simulation::is_over) {
        let time = frame(&ctx, &mut app, start.elapsed().as_secs_f64(), 1.0, std::mem::take(&mut events));
        std::thread::sleep((Duration::from_secs(1) / 60).saturating_sub(time));
    }
    Ok(app
        .simulation()
        .map(|simulation| (simulation.frame, simulation.dropped))
        .ok_or("there is no match")?)
}

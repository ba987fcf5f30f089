//! Frames and undo.

use std::path::Path;
use std::time::Instant;

use super::Times;
use crate::game::{Recipe, Session};
use crate::realtime::Lane;
use crate::rules::parse_moves;
use crate::start::Start;
use crate::store::{LevelFile, Place, Store};
use crate::ui::App;

/// How long each frame of a level's opening chain takes, from input to triangles, in a 1280x800 window.
pub fn chain_frames(home: &Path, level: &str, pixels_per_point: f32) -> Times {
    let file = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, Store::at(home), Start::Play(file, Vec::new()));
    let mut times = Vec::new();
    for frame in 0..100_000 {
        let screen_rect = Some(egui::Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1280.0, 800.0)));
        let mut input =
            egui::RawInput { screen_rect, time: Some(f64::from(frame) / 60.0), ..Default::default() };
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point =
            Some(pixels_per_point);
        let start = Instant::now();
        let mut output = ctx.run_ui(input, |ui| app.show(ui));
        std::hint::black_box(ctx.tessellate(std::mem::take(&mut output.shapes), pixels_per_point));
        let time = start.elapsed();
        output.textures_delta.clear();
        match app.lane() {
            Some(lane) if lane.is_steering() || lane.result().is_some() => return Ok(times),
            Some(lane) if lane.scene.score > 0 => times.push(time),
            _ => {}
        }
    }
    Err("the chain never ended".into())
}

/// How long it takes to undo the last of `moves` and have the board ready to paint, `count` times over.
pub fn undos(home: &Path, level: &str, moves: &str, count: usize) -> Times {
    let LevelFile { level, place, .. } = LevelFile::parse("bench", Place::Nowhere, level.as_bytes())?;
    let scripts = Store::at(home).scripts_of(&level, &place)?;
    let recipe = Recipe { level, board: 0, seed: String::new(), scripts };
    let moves = parse_moves(moves, 6)?;
    let undo = |_| {
        let mut session = Session::new(recipe.clone(), moves.clone());
        session.finish();
        let start = Instant::now();
        session.undo();
        session.finish();
        let turn = session.record().map(Lane::resume).map(|lane| lane.state.turn);
        let time = start.elapsed();
        let went_back = turn == Some(moves.len() - 1) && session.faults().is_empty();
        went_back.then_some(time).ok_or("the moves could not all be played".into())
    };
    (0..count).map(undo).collect()
}

//! Levels as one page to print, with their answers on pages of their own. It is HTML with its pictures
//! inside, so that a browser fits it to any paper.

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Color32, Painter, StrokeKind, Vec2, pos2, vec2};

use super::camera::Camera;
use super::card::{Queue, aims, stack_height};
use super::still::{Still, shown};
use super::{Progress, Stopped};
use crate::editor::pack::Examiner;
use crate::mods::game::{GameConfig, Record, seed_for};
use crate::rules::labels::parse_moves;
use crate::rules::{Event, Grid, Pos, State, Status};
use crate::store::{LevelFile, Store};
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

const STYLE: &str = "body{font:11pt sans-serif;margin:1em auto;max-width:190mm;color:#111}\
section{display:grid;grid-template-columns:repeat(3,1fr);gap:7mm 5mm}\
article{break-inside:avoid;min-width:0;overflow-wrap:anywhere}h3{margin:0;font-size:1em}p{margin:.2em 0}\
img{max-width:100%;zoom:.6}#answers{break-before:page}#answers+section img{zoom:.4}";

/// The side of a square, in pixels.
const CELL: f32 = 36.0;
/// Of a longer answer's boards, the rest are left to its moves.
const MOST_BOARDS: usize = 6;

/// A level that cannot be played is listed with the reason.
pub fn sheet(
    store: &Store,
    title: &str,
    levels: &[LevelFile],
    progress: Progress,
) -> Result<String, Stopped> {
    let (mut camera, mut finder) = (Camera::new(), store.mod_finder());
    let (mut puzzles, mut answers) = (String::new(), String::new());
    let mut examiner = Examiner::new(store, &|| false);
    for (index, file @ LevelFile { level, place, .. }) in levels.iter().enumerate() {
        Stopped::unless(progress(index as f32 / levels.len() as f32))?;
        let article = |body: Result<String, String>| {
            let body = body.unwrap_or_else(|cause| paragraph(&cause));
            format!("<article><h3>{}. {}</h3>{body}</article>\n", index + 1, escaped(level.name()))
        };
        let scripts = finder.scripts_of(level, place).map_err(|problem| problem.to_string());
        let config = scripts.map(|scripts| GameConfig {
            level: level.clone(),
            board: 0,
            seed: seed_for(level),
            scripts,
        });
        puzzles += &article(config.clone().and_then(|config| puzzle(&mut camera, config)));
        let recorded = Some(level.boards[0].solution.trim().to_owned()).filter(|line| !line.is_empty());
        let found = || examiner.examine(file).repair.filter(|(board, _)| *board == 0).map(|(_, line)| line);
        if let Some((config, solution)) = config.ok().zip(recorded.or_else(found)) {
            answers += &article(answer(&mut camera, config, &solution));
        }
    }
    let title = escaped(title);
    let mut page = format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n<section>\n{puzzles}</section>\n"
    );
    if !answers.is_empty() {
        page += &format!("<h2 id=\"answers\">{}</h2>\n<section>\n{answers}</section>\n", t!("Answers"));
    }
    Ok(page)
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escaped(text))
}

fn image(camera: &mut Camera, paint: impl Fn(&Painter) -> Vec2) -> Result<String, String> {
    let png =
        camera.shoot(Color32::WHITE, |ui| paint(ui.painter())).to_png(None).map_err(|it| it.to_string())?;
    Ok(format!("<img alt=\"\" src=\"data:image/png;base64,{}\">", BASE64_STANDARD.encode(png)))
}

fn puzzle(camera: &mut Camera, config: GameConfig) -> Result<String, String> {
    let still = Still { config, moves: Vec::new() };
    let record = still.play()?;
    paint::wear(still.config.skin(&record));
    let state = shown(&record);
    let picture = image(camera, |painter| {
        let field = board(painter, &state, 4);
        let (queue, corner) =
            (Queue::of(&state, 30.0, field.rect.height()), pos2(field.rect.right() + 8.0, 0.0));
        queue.paint(painter, corner, Color32::BLACK);
        vec2(corner.x + queue.size().x, queue.size().y.max(field.rect.bottom() + 4.0))
    })?;
    Ok(aims(&state).iter().map(|aim| paragraph(aim)).chain([picture]).collect())
}

fn answer(camera: &mut Camera, config: GameConfig, solution: &str) -> Result<String, String> {
    let start = Still { config, moves: Vec::new() };
    let moves = parse_moves(solution, start.play()?.state.settings().width)?;
    let record = Still { moves, ..start }.play()?;
    if record.state.status != Status::Won {
        return Err(t!("Its recorded solution no longer wins.").to_owned());
    }
    let pictures = stages(&record).into_iter().take(MOST_BOARDS).map(|(grid, numbers)| {
        let state = State { grid, ..record.state.clone() };
        image(camera, |painter| {
            let field = board(painter, &state, 0);
            for &(pos, number) in &numbers {
                let text = Lettering::new(painter, &number.to_string(), 0.7 * field.cell, Color32::WHITE);
                text.paint_fitted(painter, field.center(pos), field.cell);
            }
            field.rect.max.to_vec2() + vec2(12.0, 4.0)
        })
    });
    [Ok(paragraph(solution))].into_iter().chain(pictures).collect()
}

/// The board each time that something is about to pop or move, with the number of the move that put
/// each new cell there.
fn stages(record: &Record) -> Vec<(Grid, Vec<(Pos, usize)>)> {
    let (mut grid, mut placed, mut stages) = (record.state.setup.grid.clone(), Vec::new(), Vec::new());
    for (number, turn) in record.turns.iter().enumerate() {
        for event in turn.events.iter().filter(|event| !event.leaves_the_board_alone()) {
            match event {
                Event::Land(falls) => placed.extend(falls.iter().map(|fall| (fall.to, number))),
                _ if placed.is_empty() => {}
                _ => stages.push((grid.clone(), std::mem::take(&mut placed))),
            }
            event.apply_to(&mut grid);
        }
    }
    stages.extend((!placed.is_empty()).then_some((grid, placed)));
    stages
}

/// In a well of thin lines, which spares ink, with `spare` empty rows over the stack and the columns' numbers.
fn board(painter: &Painter, state: &State, spare: usize) -> Field {
    let (settings, stack) = (state.settings(), stack_height(state));
    let rows = (stack + spare).min(settings.height).max(stack).max(1);
    let cell = (14.0 * CELL / settings.width.max(rows) as f32).min(CELL).floor();
    let field = Field::new(pos2(4.0, 20.0 + cell * rows as f32), cell, settings.width, rows);
    for pos in (0..rows).flat_map(|y| (0..settings.width).map(move |x| Pos::new(x, y))) {
        painter.rect_stroke(field.square(pos), 0, (0.5, Color32::from_gray(200)), StrokeKind::Inside);
    }
    for x in 0..settings.width {
        let (at, font) =
            (pos2(field.center(Pos::new(x, 0)).x, 9.0), egui::FontId::proportional((0.42 * cell).round()));
        painter.text(at, egui::Align2::CENTER_CENTER, x + 1, font, Color32::DARK_GRAY);
    }
    let wall = field.rect.expand(2.0).with_min_y(field.rect.top());
    painter.line(
        vec![wall.left_top(), wall.left_bottom(), wall.right_bottom(), wall.right_top()],
        (2.0, theme::INK),
    );
    field.paint_grid(painter, &state.grid, state.content());
    field
}

//! Levels as one sheet to print, with their answers on pages of their own.
//!
//! The sheet is HTML with its pictures inside, so that a browser fits it to any paper.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use egui::{Align2, Color32, FontId, Painter, StrokeKind, Vec2, pos2, vec2};

use super::camera::Camera;
use super::card::{Queue, goal_lines};
use super::still::{Still, state_to_show};
use super::{Progress, Stopped, report};
use crate::editor::pack::Examiner;
use crate::formats::text::escape_html;
use crate::mods::game::{Failure, Game, GameConfig, Record, seed_for};
use crate::rules::{Event, Grid, Pos, State, Status};
use crate::store::{LevelFile, Store};
use crate::text::Problem;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::theme;

const STYLE: &str = "body{font:11pt sans-serif;margin:1em auto;max-width:190mm;color:#111}\
section{display:grid;grid-template-columns:repeat(3,1fr);gap:7mm 5mm}\
article{break-inside:avoid;min-width:0;overflow-wrap:anywhere}h3{margin:0;font-size:1em}p{margin:.2em 0}\
img{max-width:100%;zoom:.6}#answers{break-before:page}#answers+section img{zoom:.4}";

/// The side of a square, in pixels.
const CELL: f32 = 36.0;

/// A board of more columns or rows than this gets smaller squares.
const MAX_FULL_SIZE_SQUARES: f32 = 14.0;

/// The empty rows that are drawn above a puzzle's stack.
const SPARE_ROWS: usize = 4;

/// The most boards that are drawn for one answer. Its list of moves tells the rest.
const MAX_ANSWER_BOARDS: usize = 6;

/// The HTML of a sheet. A level that cannot be played is listed with the reason.
pub fn sheet(
    store: &Store,
    title: &str,
    levels: &[LevelFile],
    progress: Progress,
) -> Result<String, Stopped> {
    let mut camera = Camera::new();
    let mut finder = store.mod_finder();
    let mut examiner = Examiner::new(store, &|| false);
    let mut puzzles = String::new();
    let mut answers = String::new();
    for (index, file) in levels.iter().enumerate() {
        report(progress, index as f32 / levels.len() as f32)?;
        let level = &file.level;
        let heading = format!("{}. {}", index + 1, level.name());
        let scripts = match finder.scripts_of(level, &file.place) {
            Ok(scripts) => scripts,
            Err(problem) => {
                puzzles += &article(&heading, Err(Failure::Level(problem)));
                continue;
            }
        };
        let config = GameConfig { level: level.clone(), board: 0, seed: seed_for(level), scripts };
        puzzles += &article(&heading, puzzle(&mut camera, config.clone()));
        if let Some(solution) = solution_of(file, &mut examiner) {
            answers += &article(&heading, answer(&mut camera, config, &solution));
        }
    }

    let title = escape_html(title);
    let mut page = format!(
        "<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>{title}</title>\n<style>{STYLE}</style>\n\
         <h1>{title}</h1>\n<section>\n{puzzles}</section>\n"
    );
    if !answers.is_empty() {
        page += &format!("<h2 id=\"answers\">{}</h2>\n<section>\n{answers}</section>\n", t!("Answers"));
    }
    Ok(page)
}

/// The recorded solution of the level's first board, or else one that the solver finds.
fn solution_of(file: &LevelFile, examiner: &mut Examiner) -> Option<String> {
    let recorded = file.level.boards[0].solution.trim();
    if !recorded.is_empty() {
        return Some(recorded.to_owned());
    }
    let (board, moves) = examiner.examine(file).repair?;
    (board == 0).then_some(moves)
}

fn article(heading: &str, body: Result<String, Failure>) -> String {
    let body = body.unwrap_or_else(|failure| paragraph(&without_folders(failure)));
    format!("<article><h3>{}</h3>{body}</article>\n", escape_html(heading))
}

/// A failure in words that name its file, but not the author's folders, since a sheet is handed out.
fn without_folders(failure: Failure) -> String {
    let problem = match failure {
        Failure::Level(problem) => problem,
        Failure::Mod(fault) => fault.problem,
        Failure::Move(cause) => return cause,
    };
    let name = Path::new(&problem.file).file_name().unwrap_or_default();
    Problem::new(name.display(), problem.line, &problem.cause).to_string()
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>", escape_html(text))
}

/// The HTML of what `paint` draws. `paint` returns the size of its picture.
fn image(camera: &mut Camera, paint: impl Fn(&Painter) -> Vec2) -> String {
    match camera.render(Color32::WHITE, |ui| paint(ui.painter())).to_png(None) {
        Ok(png) => format!("<img alt=\"\" src=\"data:image/png;base64,{}\">", BASE64_STANDARD.encode(png)),
        Err(error) => paragraph(&error.to_string()),
    }
}

/// The HTML of a level's goals, its board and its queue.
fn puzzle(camera: &mut Camera, config: GameConfig) -> Result<String, Failure> {
    let still = Still { config, moves: Vec::new() };
    let record = still.play()?;
    paint::set_skin(still.config.skin(&record));
    let state = state_to_show(&record);
    let mut html: String = goal_lines(&state).iter().map(|line| paragraph(line)).collect();
    html += &image(camera, |painter| {
        let field = paint_board(painter, &state, SPARE_ROWS);
        let queue = Queue::of(&state, 30.0, field.rect.height());
        let corner = pos2(field.rect.right() + 8.0, 0.0);
        queue.paint(painter, corner, Color32::BLACK);
        vec2(corner.x + queue.size().x, queue.size().y.max(field.rect.bottom() + 4.0))
    });
    Ok(html)
}

/// The HTML of a solution's moves, and of boards that show where its pieces go.
fn answer(camera: &mut Camera, config: GameConfig, solution: &str) -> Result<String, Failure> {
    let mut game = Game::start(config)?;
    game.play_text(solution)?;
    if game.record.state.status != Status::Won {
        return Ok(paragraph(t!("Its recorded solution no longer wins.")));
    }
    let mut html = paragraph(solution);
    for Diagram { grid, placed } in diagrams(&game.record).into_iter().take(MAX_ANSWER_BOARDS) {
        let state = State { grid, ..game.record.state.clone() };
        html += &image(camera, |painter| {
            let field = paint_board(painter, &state, 0);
            for &(pos, number) in &placed {
                let text = Lettering::new(painter, &number.to_string(), 0.7 * field.cell, Color32::WHITE);
                text.paint_fitted(painter, field.center(pos), field.cell);
            }
            field.rect.max.to_vec2() + vec2(12.0, 4.0)
        });
    }
    Ok(html)
}

/// One board of an answer.
struct Diagram {
    grid: Grid,
    /// The cells that have landed since the diagram before, each with the number of its move.
    placed: Vec<(Pos, usize)>,
}

/// The board each time that something is about to pop or move, after new cells have landed.
fn diagrams(record: &Record) -> Vec<Diagram> {
    let mut grid = record.state.setup.grid.clone();
    let mut placed = Vec::new();
    let mut diagrams = Vec::new();
    for (number, turn) in record.turns.iter().enumerate() {
        for event in turn.events.iter().filter(|event| !event.leaves_the_board_alone()) {
            if let Event::Land(falls) = event {
                placed.extend(falls.iter().map(|fall| (fall.to, number)));
            } else if !placed.is_empty() {
                diagrams.push(Diagram { grid: grid.clone(), placed: std::mem::take(&mut placed) });
            }
            event.apply_to(&mut grid);
        }
    }
    if !placed.is_empty() {
        diagrams.push(Diagram { grid, placed });
    }
    diagrams
}

/// Paints a board in thin lines, which spare ink, with its columns' numbers and `spare_rows` above its stack.
fn paint_board(painter: &Painter, state: &State, spare_rows: usize) -> Field {
    let settings = state.settings();
    let stack = state.grid.stack_height();
    let rows = (stack + spare_rows).min(settings.height).max(stack).max(1);
    let cell = (MAX_FULL_SIZE_SQUARES * CELL / settings.width.max(rows) as f32).min(CELL).floor();
    let field = Field::new(pos2(4.0, 20.0 + cell * rows as f32), cell, settings.width, rows);

    let font = FontId::proportional((0.42 * cell).round());
    for x in 0..settings.width {
        for y in 0..rows {
            painter.rect_stroke(
                field.square(Pos::new(x, y)),
                0,
                (0.5, Color32::from_gray(200)),
                StrokeKind::Inside,
            );
        }
        let above = pos2(field.center(Pos::new(x, 0)).x, 9.0);
        painter.text(above, Align2::CENTER_CENTER, x + 1, font.clone(), Color32::DARK_GRAY);
    }
    let wall = field.rect.expand(2.0).with_min_y(field.rect.top());
    let corners = vec![wall.left_top(), wall.left_bottom(), wall.right_bottom(), wall.right_top()];
    painter.line(corners, (2.0, theme::INK));
    field.paint_grid(painter, &state.grid, state.content());
    field
}

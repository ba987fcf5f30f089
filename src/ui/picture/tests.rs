use egui::{Color32, Mesh, Rect, pos2, vec2};

use super::camera::Camera;
use super::gif_writer::{GifWriter, Samples};
use super::raster::Raster;
use super::*;
use crate::formats::picture::level_in;
use crate::mods::game::GameConfig;
use crate::rules::labels::parse_moves;
use crate::rules::{Cell, Rng, Status};
use crate::store::{Input, LevelFile, Place, Store};
use crate::ui::paint::color_of;

fn bundled(name: &str) -> LevelFile {
    Input::find(name.as_ref()).unwrap().level().unwrap()
}

fn typed(text: &str) -> LevelFile {
    LevelFile::parse("a.toml", Place::Nowhere, text.as_bytes()).unwrap()
}

fn still(LevelFile { level, place, .. }: &LevelFile, moves: &str) -> Still {
    let scripts = Store::at("none").scripts_of(level, place).unwrap();
    let config = GameConfig { level: level.clone(), board: 0, seed: "seed".into(), scripts };
    Still { config, moves: parse_moves(moves, 6).unwrap() }
}

fn film(file: &LevelFile, moves: &str) -> Film {
    let Still { config, moves } = still(file, moves);
    Film::of_moves(config, moves)
}

fn reopened(still: &Still) -> LevelFile {
    typed(&level_in("a.png", &still.png(Solution::LeftOut).unwrap()).unwrap())
}

fn pixels_like(pixels: &[[u8; 4]], color: Color32) -> usize {
    pixels.iter().filter(|pixel| pixel.iter().zip(color.to_array()).all(|(a, b)| a.abs_diff(b) < 12)).count()
}

/// Each frame as it is seen, with its delay.
fn frames_of(gif: &[u8]) -> Vec<(Vec<[u8; 4]>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(gif).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 4]; width * usize::from(decoder.height())];
    let mut frames = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
        for (at, &pixel) in frame.buffer.as_chunks::<4>().0.iter().enumerate().filter(|(_, it)| it[3] > 0) {
            screen[(top + at / across) * width + left + at % across] = pixel;
        }
        frames.push((screen.clone(), frame.delay));
    }
    frames
}

#[test]
fn triangles_that_share_sides_fill_each_pixel_once() {
    let mut rng = Rng::stream("fan", "");
    let veil = Color32::from_black_alpha(100);
    for _ in 0..200 {
        // Quarters put many corners and sides right on the middle of a pixel.
        let hub = [0; 2].map(|_| rng.up_to(48) as f32 / 4.0);
        let mut mesh = Mesh::default();
        for corner in [hub, [-1.5, -0.5], [12.5, -2.0], [14.0, 12.5], [-0.25, 13.0]] {
            mesh.colored_vertex(corner.into(), veil);
        }
        (1..=4).for_each(|corner| mesh.add_triangle(0, corner, corner % 4 + 1));
        let mut raster = Raster::filled([12, 12], Color32::WHITE);
        raster.draw(&mesh, &egui::ColorImage::default(), Rect::EVERYTHING);
        assert!(raster == Raster::filled([12, 12], Color32::from_gray(155)), "{hub:?}");
    }
}

#[test]
fn gradients_textures_and_clipping_are_as_on_a_screen() {
    let row = |y| Rect::from_min_size(pos2(0.0, y), vec2(4.0, 1.0));
    let mut texture = None;
    let raster = Camera::new().render(Color32::BLACK, |ui| {
        let mut ramp = Mesh::default();
        ramp.add_colored_rect(row(0.0), Color32::BLACK);
        ramp.vertices.iter_mut().for_each(|it| it.color = Color32::from_gray(50 * it.pos.x as u8));
        ui.painter().add(ramp);
        let image = egui::ColorImage::new([4, 1], [10, 20, 30, 40].map(Color32::from_gray).into());
        let id = texture.insert(ui.ctx().load_texture("", image, Default::default())).id();
        let painter = ui.painter().with_clip_rect(row(1.0).with_max_x(3.0));
        painter.image(id, row(1.0), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        vec2(4.0, 2.0)
    });
    let reds: Vec<u8> = raster.pixels.iter().map(|pixel| pixel[0]).collect();
    assert_eq!(reds, [25, 75, 125, 175, 10, 20, 30, 0]);
}

#[test]
fn a_picture_shows_the_cells_of_the_board_and_the_queue() {
    let level = typed("[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[2, 2]]\ncells = [[4, 4, 0, 0, 0, 0]]");
    let pixels = still(&level, "").picture(Solution::LeftOut).unwrap().raster.pixels;
    let [red, blue, green] =
        [Cell::RED, Cell::BLUE, Cell::GREEN].map(|cell| pixels_like(&pixels, color_of(cell)));
    assert!(red > 1500 && blue > 500 && green < 50, "{red} {blue} {green}");
}

#[test]
fn a_picture_is_its_level_with_its_mods() {
    let file = bundled("bombs/02-powder-trail");
    let copy = reopened(&still(&file, ""));
    assert!(copy.level.scripts.contains_key("bombs"));
    assert_eq!(still(&copy, &file.level.boards[0].solution).play().unwrap().state.status, Status::Won);
}

#[test]
fn a_picture_of_a_later_position_is_played_from_there() {
    let file = typed("[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[4, 4], [4, 4]]");
    let copy = reopened(&still(&file, "1N"));
    assert_eq!(still(&copy, "1N").play().unwrap().state.status, Status::Won);
}

#[test]
fn a_gif_plays_the_chain_and_rests_on_its_end() {
    let level = typed("[[board]]\nqueue = [[1, 1], [2, 2], [2, 2], [2, 2]]\ncells = [[0, 1, 1, 4, 0, 0]]");
    let gif = film(&level, "1N").gif(&Span::BestChain, &mut |_| true).unwrap();
    let frames = frames_of(&gif);
    let green = |(pixels, _): &(Vec<[u8; 4]>, u16)| pixels_like(pixels, color_of(Cell::GREEN));
    let first = &frames[0];
    let last = &frames[frames.len() - 1];
    assert!(frames.len() > 10 && last.1 >= 70, "{} frames", frames.len());
    assert!(green(first) > 3 * green(last), "{} {}", green(first), green(last));
}

#[test]
fn a_frame_that_changes_nothing_only_lengthens_the_last() {
    let plain = Raster::filled([40, 40], Color32::BLUE);
    let mut marked = plain.clone();
    marked.pixels[45..1000].fill(Color32::RED.to_array());
    let mut samples = Samples::default();
    (0..500).for_each(|_| samples.add(&marked));
    let mut writer = GifWriter::new(plain.size, &samples).unwrap();
    [&plain, &plain, &marked, &plain].into_iter().for_each(|raster| writer.add(raster.clone(), 5).unwrap());
    let seen = frames_of(&writer.finish().unwrap());
    let reds: Vec<_> =
        seen.iter().map(|(pixels, delay)| (pixels_like(pixels, Color32::RED), *delay)).collect();
    assert_eq!(reds, [(0, 10), (955, 5), (0, 5)]);
}

#[test]
fn a_gif_can_be_canceled_and_says_why_there_is_none() {
    let file = bundled("basics/03-knock-on");
    assert_eq!(film(&file, "1N").gif(&Span::WHOLE, &mut |_| false), Err(Stopped::Canceled));
    for (moves, span, words) in [
        ("1W", Span::WHOLE, "outside the board"),
        ("6N", Span::BestChain, "nothing pops"),
        ("1N", Span::Frames(6000..7000), "over by then"),
    ] {
        let made = film(&file, moves).gif(&span, &mut |_| true);
        assert!(matches!(&made, Err(Stopped::Failed(cause)) if cause.contains(words)), "{words}");
    }
}

#[test]
fn a_sheet_keeps_its_answers_apart_and_its_titles_as_text() {
    let levels = [
        typed("title = '<script>&'\nmods = ['absent']"),
        bundled("basics/03-knock-on"),
        typed("[[goal]]\nkind = 'clear'\n[[board]]\nqueue = [[1, 2]]\nsolution = '1N'"),
    ];
    let page = sheet(&Store::at("none"), "</title>", &levels, &mut |_| true).unwrap();
    let (puzzles, answers) = page.split_once("id=\"answers\"").unwrap();
    assert_eq!((page.matches("</title>").count(), page.matches("<script").count()), (1, 0));
    assert!(puzzles.contains("1. &lt;script&gt;&amp;") && puzzles.contains("`absent` is missing"));
    assert_eq!([puzzles, answers].map(|part| part.matches("<img").count()), [2, 1]);
    assert!(!puzzles.contains("<p>1N") && answers.contains("2. Knock-on</h3><p>1N"));
    assert!(answers.contains("no longer wins"));
}

#[test]
fn a_picture_has_the_images_of_its_mods() {
    let filled =
        |color: &str| crate::mods::media::tests::svg(&format!("<path d='M0 0H10V10H0z' fill='{color}'/>"));
    let source = "mod = { cells = { rock = { look = { image = 'a.svg' } } },
                  skin = { cells = { red = 'b.svg' }, backdrop = 'c.svg' } }";
    let files = [
        ("init.lua", source.into()),
        ("a.svg", filled("#00ff00")),
        ("b.svg", filled("#ff00ff")),
        ("c.svg", filled("#00ffff")),
    ];
    let mut still = still(
        &typed(
            "legend.10 = 'kit.rock'\nmode = 'puzzle'\nboard = [{ queue = [[1, 1]], cells = [[10, 4, 0, 0, 0, 0]] }]",
        ),
        "",
    );
    still.config.scripts = vec![crate::mods::lua::Script::from_folder(
        "kit",
        "kit",
        crate::rules::mod_files::ModFiles::new(files),
    )];
    let picture = still.picture(Solution::LeftOut).unwrap().raster.pixels;
    let gif =
        Film::of_moves(still.config, parse_moves("6N", 6).unwrap()).gif(&Span::WHOLE, &mut |_| true).unwrap();
    for color in [Color32::GREEN, Color32::MAGENTA] {
        assert!(
            pixels_like(&picture, color) > 2000 && pixels_like(&frames_of(&gif)[0].0, color) > 400,
            "{color:?}"
        );
    }
    assert!(pixels_like(&picture, Color32::from_rgb(0, 140, 140)) > 100_000);
}

#[test]
fn a_picture_leaves_the_solution_out_unless_it_is_asked_for() {
    let file = bundled("basics/03-knock-on");
    let carried = |moves, solution| {
        let png = still(&file, moves).png(solution).unwrap();
        typed(&level_in("a.png", &png).unwrap()).level.boards[0].solution.clone()
    };
    assert_eq!(carried("", Solution::LeftOut), "");
    assert_eq!(carried("", Solution::Included), "1N");
    // A game that is over is pictured with its whole level.
    assert_eq!(carried("1N", Solution::LeftOut), "");
}

#[test]
fn a_gif_takes_as_long_as_its_game() {
    let pictures_in_a_minute = 0..900;
    assert_eq!(pictures_in_a_minute.map(super::film::delay_of_picture).sum::<u16>(), 6000);

    let level = typed("[[board]]");
    let gif = film(&level, "1N 2N 3N 4N").gif(&Span::Frames(0..120), &mut |_| true).unwrap();
    let rests = 2 * 70;
    assert_eq!(frames_of(&gif).iter().map(|(_, delay)| delay).sum::<u16>(), 200 + rests);
}

#[test]
fn a_mods_bar_is_whole_in_a_gif_and_in_a_png() {
    let bar_from = |turn: usize| {
        let source = format!(
            "function draw(game, canvas)
              if game.turn >= {turn} then canvas:bar{{ label = 'Heat', value = 1, max = 1, color = '#00ffff' }} end
            end"
        );
        let mut still = still(&typed("mode = 'puzzle'\n[[board]]\nqueue = [[4, 1], [4, 1]]"), "1N");
        still.config.scripts = vec![crate::mods::lua::Script::of("bar", &source)];
        still
    };
    let cyan = |pixels: &[[u8; 4]]| pixels_like(pixels, Color32::CYAN);
    let in_gif = |Still { config, moves }| {
        let gif = Film::of_moves(config, moves).gif(&Span::WHOLE, &mut |_| true).unwrap();
        cyan(&frames_of(&gif).pop().unwrap().0)
    };
    let in_png = |still: Still| cyan(&still.picture(Solution::LeftOut).unwrap().raster.pixels);

    // A bar is about 3.9 units wide and 0.3 high, and its gleam takes a third of that.
    assert!(in_gif(bar_from(0)) > 350);
    assert!(in_gif(bar_from(1)) > 350);
    assert!(in_png(bar_from(1)) > 900);
    assert_eq!(in_png(bar_from(2)), 0);
}

#[test]
fn a_sheet_names_no_folder() {
    let at =
        |text: &str| LevelFile::parse("/home/author/set/a.toml", Place::Nowhere, text.as_bytes()).unwrap();
    let levels = [at("mods = ['absent']"), at("mods = ['own']\nscripts.own = 'error(1)'")];
    let page = sheet(&Store::at("none"), "Set", &levels, &mut |_| true).unwrap();
    assert!(page.contains("<p>a.toml:1: the mod `absent` is missing"), "{page}");
    assert!(!page.contains("author"), "{page}");
}

//! Paints the pictures of a GIF. Their size, their background and the places of the boards stay the same throughout.

use egui::epaint::ClippedShape;
use egui::{Color32, Pos2, Rect, Ui, UiBuilder, Vec2, vec2};

use super::camera::Camera;
use super::card::Caption;
use super::raster::Raster;
use crate::play::realtime::{Simulation, Snapshot};
use crate::rules::State;
use crate::rules::level::MatchSettings;
use crate::ui::paint;
use crate::ui::stage::{self, BoardsView};

/// The boards are laid out in this much room, and the picture is then cut to their width.
const STAGE_SIZE: Vec2 = vec2(900.0, 440.0);
const MIN_WIDTH: f32 = 280.0;
const SIDE_MARGIN: f32 = 16.0;

/// The size of the caption, as a share of its size in a PNG.
const CAPTION_SCALE: f32 = 0.64;

/// One flat color, since a GIF has too few colors for a backdrop.
const BACKGROUND_COLOR: Color32 = Color32::from_rgb(34, 29, 76);

pub struct GifPainter {
    camera: Camera,
    /// The flat background, with the caption on it.
    background: Raster,
    layout: Layout,
}

struct Layout {
    /// Where the boards are laid out. It may reach past both sides of the picture.
    area: Rect,
    contest: MatchSettings,
    wins: [usize; 2],
    /// For each board, whether its mods put readouts beside it at any time.
    has_readouts: Vec<bool>,
}

impl GifPainter {
    /// A painter for a game that is at its first frame to be filmed.
    ///
    /// `with_readouts` has, for each board, a frame in which it has readouts. Room is kept for those from the start.
    pub fn new(simulation: &Simulation, wins: [usize; 2], with_readouts: &[Option<Snapshot>]) -> Self {
        let session = &simulation.slots[0].session;
        let level = &session.config().level;
        paint::set_skin(session.skin());
        let mut camera = Camera::new();
        let mut layout = Layout {
            area: Rect::from_min_size(Pos2::ZERO, STAGE_SIZE),
            contest: level.contest,
            wins,
            has_readouts: with_readouts.iter().map(Option::is_some).collect(),
        };

        let examples = with_readouts.iter().flatten().cloned().chain([simulation.snapshot()]);
        let shapes = examples.flat_map(|snapshot| layout.shapes(&mut camera, snapshot));
        let used = bounds(shapes).unwrap_or(layout.area);
        let width = (used.width() + 2.0 * SIDE_MARGIN).clamp(MIN_WIDTH, STAGE_SIZE.x).round();

        let mut caption_height = 0.0;
        let background = camera.render(BACKGROUND_COLOR, |ui| {
            if let Some(record) = session.record() {
                let start = State::new(record.state.setup.clone());
                let caption = Caption::new(ui.painter(), level, &start, width, CAPTION_SCALE);
                caption.paint(ui.painter());
                caption_height = caption.height();
            }
            vec2(width, caption_height + STAGE_SIZE.y)
        });
        layout.area = layout.area.translate(vec2(width / 2.0 - used.center().x, caption_height).round());
        Self { camera, background, layout }
    }

    /// The width and the height of each picture, in pixels.
    pub fn size(&self) -> [usize; 2] {
        self.background.size
    }

    /// The picture of the game's present frame.
    pub fn render(&mut self, simulation: &Simulation) -> Raster {
        let shapes = self.layout.shapes(&mut self.camera, simulation.snapshot());
        let mut raster = self.background.clone();
        self.camera.draw(shapes, &mut raster);
        raster
    }
}

impl Layout {
    fn shapes(&self, camera: &mut Camera, mut snapshot: Snapshot) -> Vec<ClippedShape> {
        for (board, &has_readouts) in snapshot.boards.iter_mut().zip(&self.has_readouts) {
            board.board_loop.scene.overlay.needs_room |= has_readouts;
        }
        camera.shapes(|ui| self.paint(ui, &snapshot))
    }

    fn paint(&self, ui: &mut Ui, snapshot: &Snapshot) {
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(self.area));
        let fields = stage::lay_out_boards(ui, snapshot, None);
        BoardsView { snapshot, picked: None, contest: self.contest, wins: self.wins }.paint(ui, &fields);
    }
}

/// The smallest rectangle around all that can be seen of `shapes`.
fn bounds(shapes: impl Iterator<Item = ClippedShape>) -> Option<Rect> {
    let visible = shapes.map(|clipped| clipped.shape.visual_bounding_rect().intersect(clipped.clip_rect));
    visible.filter(Rect::is_positive).reduce(Rect::union)
}

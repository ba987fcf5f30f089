//! The still scene behind each mode. All are dark enough to read text on.

mod scenes;

use std::cell::RefCell;
use std::sync::Arc;

use egui::{Color32, Mesh, Painter, Rect, Shape, Vec2};

use super::canvas::Canvas;
use super::images::{self, Sprite};
use crate::ui::theme;

/// Which scene is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Backdrop {
    Home,
    Learn,
    Puzzles,
    Practice,
    Solo,
    Versus,
    Create,
}

/// All that decides a scene's mesh: the scene, its place, and the pixels in a point.
type Key = (Backdrop, Rect, f32);

thread_local! {
    static LAST_DRAWN: RefCell<Option<(Key, Arc<Mesh>)>> = const { RefCell::new(None) };
}

/// Covers `rect` with a scene, or with the skin's image. A scene is cut at its sides or top, never at the ground.
pub fn backdrop(painter: &Painter, rect: Rect, backdrop: Backdrop) {
    if theme::looks().has_high_contrast {
        painter.rect_filled(rect, 0, Color32::BLACK);
        return;
    }
    if paint_skin_image(painter, rect).is_some() {
        return;
    }
    let key = (backdrop, rect, painter.pixels_per_point());
    let mesh = LAST_DRAWN.with_borrow_mut(|last| {
        last.take_if(|(old, _)| *old != key);
        last.get_or_insert_with(|| (key, Arc::new(draw(painter, rect, backdrop)))).1.clone()
    });
    painter.with_clip_rect(rect).add(Shape::Mesh(mesh));
}

/// Paints the skin's backdrop, if it has one that is ready. It is dimmed so that text can be read on it.
fn paint_skin_image(painter: &Painter, rect: Rect) -> Option<()> {
    let image = images::current_skin().backdrop.clone()?;
    let size = Vec2::from(image.size());
    let side = (rect.size() / size).max_elem() * size.max_elem();
    let sprite = Sprite::of(painter, &image, side)?;
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0, theme::INK);
    sprite.paint(&painter, rect.center(), Vec2::splat(side), Color32::from_gray(140));
    Some(())
}

fn draw(painter: &Painter, rect: Rect, backdrop: Backdrop) -> Mesh {
    let unit = (rect.size() / scenes::SIZE).max_elem();
    let top_left = rect.center_bottom() - unit * scenes::SIZE * egui::vec2(0.5, 1.0);
    let mut canvas = Canvas::new(painter, top_left, unit);
    let scene = match backdrop {
        Backdrop::Home => scenes::town,
        Backdrop::Learn => scenes::meadow,
        Backdrop::Puzzles => scenes::lake,
        Backdrop::Practice => scenes::bamboo,
        Backdrop::Solo => scenes::space,
        Backdrop::Versus => scenes::arena,
        Backdrop::Create => scenes::blueprint,
    };
    scene(&mut canvas);
    canvas.into_mesh()
}

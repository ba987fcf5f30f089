//! Each board's score over time. It is also the bar to scrub on.

use egui::accesskit::Role;
use egui::{Align2, FontId, Pos2, Sense, Shape, Ui, WidgetInfo, pos2, vec2};

use crate::play::Chart;
use crate::rules::Cell;
use crate::text::words::grouped;
use crate::ui::paint::color_of;
use crate::ui::theme;

/// Returns the frame that the pointer has picked.
pub fn show(ui: &mut Ui, chart: &Chart, now: u32) -> Option<u32> {
    let (outer, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, t!("Score over time")));
    let (painter, rect, length) = (ui.painter(), outer.shrink(7.0), chart.length.max(1) as f32);
    painter.rect_filled(outer, 8, theme::INK);
    let (least, most) = chart
        .scores
        .iter()
        .flatten()
        .fold((0, 1), |(least, most), &(_, score)| (score.min(least), score.max(most)));
    let x = |frame: u32| rect.left() + rect.width() * frame as f32 / length;
    let y = |score: i64| {
        rect.bottom() - rect.height() * (score as f32 - least as f32) / (most as f32 - least as f32)
    };
    for (scores, color) in
        chart.scores.iter().zip([Cell::YELLOW, Cell::BLUE, Cell::GREEN, Cell::RED].into_iter().cycle())
    {
        let ends = scores.iter().skip(1).map(|&(frame, _)| frame).chain([chart.length]);
        let mut points: Vec<Pos2> = scores
            .iter()
            .zip(ends)
            .flat_map(|(&(from, score), to)| [pos2(x(from), y(score)), pos2(x(to), y(score))])
            .collect();
        points.dedup_by(|a, b| a.distance(*b) < 1.0);
        painter.add(Shape::line(points, (2.0, color_of(color))));
    }
    painter.text(rect.left_top(), Align2::LEFT_TOP, grouped(most), FontId::proportional(12.0), theme::DIM);
    painter.vline(x(now), outer.y_range(), (2.0, theme::TEXT));
    response.interact_pointer_pos().map(|point| ((point.x - rect.left()) / rect.width() * length) as u32)
}

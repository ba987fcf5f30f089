//! A plot of each board's score over time. Dragging on it moves through the replay.

use egui::accesskit::Role;
use egui::{Align2, FontId, Sense, Shape, Ui, WidgetInfo, pos2, remap, vec2};

use crate::play::Chart;
use crate::rules::Cell;
use crate::text::words::grouped;
use crate::ui::paint::color_of;
use crate::ui::theme;

/// The boards' lines take the colors of these cells, in turn.
const LINE_COLORS: [Cell; 4] = [Cell::YELLOW, Cell::BLUE, Cell::GREEN, Cell::RED];

/// Shows the plot, with a mark at the frame `now`. Returns the frame that the pointer has picked.
pub fn show(ui: &mut Ui, chart: &Chart, now: u32) -> Option<u32> {
    let (outer, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), 64.0), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, t!("Score over time")));
    let painter = ui.painter();
    painter.rect_filled(outer, 8, theme::INK);

    let rect = outer.shrink(7.0);
    let length = chart.length.max(1) as f32;
    let all_scores = || chart.scores.iter().flatten().map(|&(_, score)| score);
    let lowest = all_scores().fold(0, i64::min);
    let highest = all_scores().fold(1, i64::max);
    let x = |frame: u32| rect.left() + rect.width() * frame as f32 / length;
    let y = |score: i64| remap(score as f32, lowest as f32..=highest as f32, rect.bottom()..=rect.top());

    for (scores, color) in chart.scores.iter().zip(LINE_COLORS.into_iter().cycle()) {
        let mut points = Vec::new();
        for (index, &(from, score)) in scores.iter().enumerate() {
            let until = scores.get(index + 1).map_or(chart.length, |&(frame, _)| frame);
            points.extend([pos2(x(from), y(score)), pos2(x(until), y(score))]);
        }
        points.dedup_by(|a, b| a.distance(*b) < 1.0);
        painter.add(Shape::line(points, (2.0, color_of(color))));
    }
    painter.text(rect.left_top(), Align2::LEFT_TOP, grouped(highest), FontId::proportional(12.0), theme::DIM);
    painter.vline(x(now), outer.y_range(), (2.0, theme::TEXT));

    let pointer = response.interact_pointer_pos()?;
    Some(((pointer.x - rect.left()) / rect.width() * length) as u32)
}

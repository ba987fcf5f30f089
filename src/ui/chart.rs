//! The look that the game's plots share.

use std::ops::RangeInclusive;

use egui::{Color32, Sense};
use egui_plot::{AxisHints, GridMark, Line, Plot, PlotPoints, PlotUi, Points};

use super::theme;

/// A curve with no more points than this also gets a dot at each, so that even a single one can be seen.
const MAX_DOTS: usize = 19;

/// Labels a mark of the vertical axis. Those below 0 lie in the margin, and get no label.
fn axis_label(mark: GridMark, _: &RangeInclusive<f64>) -> String {
    if mark.value < 0.0 { String::new() } else { egui_plot::format_number(mark.value, 2) }
}

/// Labels a mark of so many seconds as `1:05`. One between two seconds gets no label.
fn clock_label(mark: GridMark, _: &RangeInclusive<f64>) -> String {
    let seconds = mark.value as u32;
    if f64::from(seconds) == mark.value {
        format!("{}:{:02}", seconds / 60, seconds % 60)
    } else {
        String::new()
    }
}

fn vertical_axis<'a>(label: fn(GridMark, &RangeInclusive<f64>) -> String) -> Vec<AxisHints<'a>> {
    vec![AxisHints::new_y().label_spacing(12.0..=14.0).formatter(label)]
}

/// Makes a plot of seconds read as a clock does.
pub fn of_times(plot: Plot<'_>) -> Plot<'_> {
    plot.custom_y_axes(vertical_axis(clock_label))
}

/// A plot that shows all of its data, and cannot be moved or zoomed away from it.
pub fn fixed<'a>(name: &str, height: f32) -> Plot<'a> {
    Plot::new(name)
        .height(height)
        .sense(Sense::CLICK | Sense::DRAG)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_drag(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .custom_y_axes(vertical_axis(axis_label))
        .show_background(false)
        .show_crosshair(false)
        .show_grid([false, true])
        .grid_color(theme::RIM)
        .set_margin_fraction(egui::vec2(0.02, 0.12))
}

/// Plots the values at x = 1, 2, 3 and so on.
pub fn curve(plot: &mut PlotUi<'_>, name: &str, values: impl Iterator<Item = f64>, color: Color32) {
    let points: Vec<[f64; 2]> = values.zip(1..).map(|(value, step)| [f64::from(step), value]).collect();
    if points.len() <= MAX_DOTS {
        plot.points(Points::new(name, PlotPoints::new(points.clone())).color(color).radius(3.0));
    }
    plot.line(Line::new(name, PlotPoints::new(points)).color(color).width(2.0));
}

/// The index of the value that [`curve`] has plotted at `x`.
pub fn index_at(x: f64) -> usize {
    (x.round() as usize).saturating_sub(1)
}

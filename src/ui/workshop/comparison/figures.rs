//! The four cards of a comparison.

use egui::{Color32, Grid, Rect, Sense, Ui, vec2};
use egui_plot::{Bar, BarChart};

use crate::ai::impact::{Chain, Impact, Income, SEEDS, Tally};
use crate::text::words::{Named, grouped, signed};
use crate::ui::device::Device;
use crate::ui::paint::Field;
use crate::ui::{chart, theme, widgets};

const WITHOUT: Color32 = theme::RIM;
const WITH: Color32 = theme::ACCENT;

/// The height of a card's contents, so that cards side by side end together.
const HEIGHT: f32 = 240.0;

const MAX_KINDS: usize = 9;
const MAX_BOARDS: usize = 3;

/// A board's picture leaves out the empty rows above this one.
const MIN_ROWS: usize = 13;

fn card(ui: &mut Ui, title: &str, contents: impl FnOnce(&mut Ui)) {
    ui.vertical(|ui| {
        widgets::card(ui, title, |ui| {
            if !Device::of(ui.ctx()).is_narrow {
                ui.set_min_height(HEIGHT);
            }
            ui.spacing_mut().interact_size.y = 0.0;
            ui.spacing_mut().item_spacing.y = 4.0;
            contents(ui);
        });
    });
}

/// The two scores of each seed, side by side.
pub fn scores(ui: &mut Ui, impact: &Impact) {
    card(ui, t!("The score of each game"), |ui| {
        let [without, with] = impact.median_scores();
        let [lost_without, lost_with] = impact.games_lost();
        let median = |score, lost| match lost {
            0 => t!("median %{score}", score = grouped(score)),
            _ => t!("median %{score}, %{lost} lost", score = grouped(score), lost),
        };
        widgets::value_row(ui, t!("Without it"), &median(without, lost_without), theme::DIM);
        let ratio =
            if without > 0 { format!("  ×{:.2}", with as f64 / without as f64) } else { String::new() };
        widgets::value_row(ui, &format!("{}{ratio}", t!("With it")), &median(with, lost_with), WITH);
        let [lower, higher] = impact.lower_and_higher();
        widgets::note(
            ui,
            t!("Seeds that score higher with it: %{higher}. Lower: %{lower}.", higher, lower),
            theme::DIM,
        );
        ui.add_space(6.0);
        let plot = chart::fixed("scores", HEIGHT - 74.0).show_axes([false, true]).include_x(SEEDS as f64);
        plot.show(ui, |plot| {
            let (without, with): (Vec<_>, Vec<_>) =
                impact.pairs.iter().map(|pair| (pair.without.score, pair.with.score)).unzip();
            for (scores, offset, color) in [(without, 0.3, WITHOUT), (with, 0.7, WITH)] {
                let bar = |(index, score)| {
                    Bar::new(index as f64 + offset, score as f64).width(0.38).fill(color).name(grouped(score))
                };
                let bars = BarChart::new("", scores.into_iter().enumerate().map(bar).collect());
                plot.bar_chart(bars.element_formatter(Box::new(|bar, _| bar.name.clone())));
            }
        });
    });
}

/// A bar for each of the mod's hooks, and one for all other points.
pub fn income(ui: &mut Ui, impact: &Impact) {
    card(ui, t!("What each hook paid in a game"), |ui| {
        let sources = impact.income();
        let games = impact.pairs.len();
        let largest = sources.iter().map(|(_, tally)| tally.points.unsigned_abs()).max().unwrap_or(0).max(1);
        for &(source, Tally { count, points }) in &sources {
            let (name, color) = match source {
                Income::Rest => (t!("The rules and other mods").to_owned(), WITHOUT),
                Income::Hook(hook) => {
                    let times = format!("{:.1}", count as f32 / games as f32);
                    (
                        t!("%{hook}, %{times} times", hook = hook.name(), times),
                        if points < 0 { theme::BAD } else { WITH },
                    )
                }
            };
            widgets::value_row(ui, &name, &signed(points / games as i64), theme::TEXT);
            let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 10.0), Sense::hover());
            let width = track.width() * (points.unsigned_abs() as f32 / largest as f32);
            ui.painter().rect_filled(Rect::from_min_size(track.min, vec2(width.max(2.0), 10.0)), 3, color);
            ui.add_space(4.0);
        }
        if sources.iter().all(|(source, _)| *source == Income::Rest) {
            widgets::note(ui, t!("No hook of the mod changed the score in these games."), theme::WARN);
        }
    });
}

/// What each kind of chain paid on average, and how often the CPU chose to fire it.
pub fn chain_kinds(ui: &mut Ui, impact: &Impact) {
    card(ui, t!("The chains that pay best"), |ui| {
        let width = (ui.available_width() - 16.0) / 3.0;
        let grid = Grid::new("chain kinds").min_col_width(width).max_col_width(width).spacing(vec2(8.0, 3.0));
        grid.show(ui, |ui| {
            ui.label("");
            ui.colored_label(theme::DIM, t!("Without it"));
            ui.colored_label(WITH, t!("With it"));
            ui.end_row();
            for (kind, tallies) in impact.chain_kinds().into_iter().take(MAX_KINDS) {
                ui.small(kind.label());
                for tally in tallies {
                    let text = tally.mean().map(|mean| format!("{} ({})", grouped(mean), tally.count));
                    ui.small(text.as_deref().unwrap_or("-"));
                }
                ui.end_row();
            }
        });
        widgets::note(ui, t!("Mean points, and how often the CPU played it."), theme::DIM);
    });
}

/// The boards of the best chains under the mod, just before they went off.
pub fn best_chains(ui: &mut Ui, impact: &Impact) {
    card(ui, t!("The best that it played"), |ui| {
        ui.columns(MAX_BOARDS, |columns| {
            for (ui, chain) in columns.iter_mut().zip(impact.best_chains()) {
                ui.vertical_centered(|ui| best_chain(ui, chain));
            }
        });
    });
}

fn best_chain(ui: &mut Ui, Chain { kind, points, from_mod, state }: &Chain) {
    let (room, _) = ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT - 66.0), Sense::hover());
    let rows = state.grid.filled().map(|(pos, _)| pos.y + 1).fold(MIN_ROWS, usize::max);
    let squares = vec2(state.grid.width() as f32, rows as f32);
    let cell = (room.size() / squares).min_elem();
    let well = Rect::from_center_size(room.center(), squares * cell);
    ui.painter().rect_filled(well, 4, theme::INK);
    let field = Field::new(well.left_bottom(), cell, state.grid.width(), state.grid.rows());
    field.paint_grid(ui.painter(), &state.grid, state.content());
    ui.label(grouped(*points));
    widgets::note(ui, kind.label(), theme::DIM);
    widgets::note(ui, t!("mod %{points}", points = signed(*from_mod)), WITH);
}

//! The player's figures over time, and their bests.

use egui::{CentralPanel, Color32, Frame, Key, Panel, Response, ScrollArea, Ui};
use egui_plot::HoverPosition;
use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::device::Device;
use super::input::keys;
use super::paint::{Backdrop, color_of};
use super::rated::Rated;
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::{family_switch, key_bar};
use super::{chart, theme, widgets};
use crate::host::IS_BROWSER;
use crate::play::modes::rated::PlayerRatings;
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::play::{Point, Statistics, Trend};
use crate::rules::{Cell, RuleSet};
use crate::store::{Activity, ExportFormat, HistoryEntry, Input, Place, Reading};
use crate::text::language::tr;
use crate::text::words::{clock, counted, grouped};

/// The trends of one plot, each with the cell whose color it has.
type Plot = &'static [(Trend, Cell)];

const RATING: Plot = &[(Trend::Rating, Cell::YELLOW)];
const PACE: Plot = &[(Trend::Pace, Cell::GREEN)];
const ATTACK: Plot = &[(Trend::Attack, Cell::PURPLE)];

const BLOB_PLOTS: &[Plot] =
    &[RATING, &[(Trend::BestChain, Cell::RED), (Trend::TypicalChain, Cell::BLUE)], PACE, ATTACK];

const TETROMINO_PLOTS: &[Plot] = &[
    &[(Trend::SprintTime, Cell::YELLOW)],
    PACE,
    &[(Trend::Keys, Cell::BLUE), (Trend::Faults, Cell::RED)],
    &[(Trend::DigTime, Cell::YELLOW)],
    ATTACK,
    RATING,
];

/// Plots that would be lower than this scroll instead.
const MIN_PLOT_HEIGHT: f32 = 150.0;

/// With this much room, six plots stand three across.
const THREE_PLOTS_WIDTH: f32 = 780.0;

/// The screen that sums up the history.
pub struct StatisticsScreen {
    reading: Reading,
    /// The family that `statistics` are of.
    family: RuleSet,
    statistics: Statistics,
    ratings: PlayerRatings,
}

fn label(trend: Trend) -> &'static str {
    match trend {
        Trend::Rating => t!("Rating"),
        Trend::BestChain => t!("Best chain"),
        Trend::TypicalChain => t!("Typical chain"),
        Trend::Pace => t!("Pieces a second"),
        Trend::Attack => t!("Attack a minute"),
        Trend::SprintTime => t!("Sprint"),
        Trend::DigTime => t!("Dig race"),
        Trend::Keys => t!("Keys a piece"),
        Trend::Faults => t!("Faults a piece"),
    }
}

/// What an empty plot tells the player to play.
fn invitation(trend: Trend) -> &'static str {
    match trend {
        Trend::Rating => t!("Solve a rated puzzle to get a rating."),
        Trend::BestChain | Trend::TypicalChain => t!("Finish a solo game or a match with pairs."),
        Trend::Pace | Trend::Keys | Trend::Faults => t!("Finish a solo game or a match."),
        Trend::SprintTime => t!("Finish a Sprint."),
        Trend::DigTime => t!("Finish a dig race."),
        Trend::Attack => t!("Finish a match."),
    }
}

fn format_value(trend: Trend, value: f64) -> String {
    match trend {
        Trend::Rating | Trend::BestChain => format!("{value:.0}"),
        Trend::TypicalChain | Trend::Attack => format!("{value:.1}"),
        Trend::Pace | Trend::Keys | Trend::Faults => format!("{value:.2}"),
        Trend::SprintTime | Trend::DigTime => clock((value * f64::from(FRAMES_PER_SECOND)).round() as u32),
    }
}

fn local_date(at: Timestamp) -> String {
    TimeZone::system().to_datetime(at).date().to_string()
}

impl StatisticsScreen {
    pub fn new(shell: &mut Shell) -> Self {
        let reading = shell.records.history.read();
        let reading = shell.report(reading).unwrap_or_default();
        let family = Statistics::last_family(&reading.entries);
        Self {
            family,
            statistics: Statistics::of(&reading.entries, family),
            ratings: PlayerRatings::from_history(&reading.entries),
            reading,
        }
    }

    fn set_family(&mut self, family: RuleSet) {
        self.family = family;
        self.statistics = Statistics::of(&self.reading.entries, family);
    }

    fn summary(&self, ui: &mut Ui) {
        widgets::card(ui, t!("In all"), |ui| {
            let Statistics { games, games_without_keys, frames, .. } = self.statistics;
            let minutes = frames / 3600;
            widgets::value_row(ui, t!("Games and puzzles"), &grouped(games as i64), theme::TEXT);
            let time = t!("%{hours} h %{minutes} min", hours = minutes / 60, minutes = minutes % 60);
            widgets::value_row(ui, t!("Time played"), &time, theme::TEXT);
            if games_without_keys > 0 {
                let words = t!("Older games with no key counts: %{count}", count = games_without_keys);
                widgets::note(ui, words, theme::DIM);
            }
            if let Some(first) = self.reading.skipped.first() {
                let count = counted(self.reading.skipped.len(), "record");
                let words =
                    t!("%{count} of history.jsonl could not be read, from line %{first}.", count, first);
                widgets::note(ui, words, theme::WARN);
            }
        });
    }

    fn themes(&self, ui: &mut Ui, shell: &Shell) -> Option<Navigation> {
        let themes = self.ratings.themes_weakest_first();
        let &(weakest, _) = themes.first()?;
        widgets::card(ui, t!("Themes, weakest first"), |ui| {
            for (of, rating) in &themes {
                widgets::value_row(ui, of.title(), &rating.to_string(), theme::TEXT);
            }
            let button = widgets::primary(ui, &t!("Train: %{theme}", theme = weakest.title()));
            if button.clicked() { Some(Navigation::open(Rated::training(shell, weakest))) } else { None }
        })
    }

    /// A click on a best watches its replay.
    fn bests(&self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        widgets::card(ui, t!("Personal bests"), |ui| {
            if self.statistics.bests.is_empty() {
                widgets::note(ui, t!("Finish a solo game or a match."), theme::DIM);
            }
            let mut clicked = None;
            for best in &self.statistics.bests {
                if best_row(ui, shell, best).clicked() {
                    clicked = shell.store.replay_named(&best.replay);
                }
            }
            shell.report(Input::read(&clicked?).and_then(|input| input.replay())).map(Navigation::Watch)
        })
    }

    fn plots(&self, ui: &mut Ui) {
        let plots = if self.family == RuleSet::Tetromino { TETROMINO_PLOTS } else { BLOB_PLOTS };
        let across = if plots.len() > 4 && ui.available_width() >= THREE_PLOTS_WIDTH { 3 } else { 2 };
        let rows = plots.chunks(across);
        let height = (ui.available_height() / rows.len() as f32 - 38.0).max(MIN_PLOT_HEIGHT);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for row in rows {
                ui.columns(across, |columns| {
                    for (ui, trends) in columns.iter_mut().zip(row) {
                        // Columns would justify its text.
                        ui.vertical(|ui| {
                            widgets::framed(ui, theme::CARD, |ui| self.plot(ui, trends, height))
                        });
                    }
                });
            }
        });
    }

    /// One plot of one or more trends. The colors are those of the given cells.
    fn plot(&self, ui: &mut Ui, trends: Plot, height: f32) {
        ui.set_height(height);
        ui.spacing_mut().item_spacing.y = 2.0;
        let color = |cell| color_of(cell).lerp_to_gamma(Color32::WHITE, 0.25);
        for &(trend, cell) in trends {
            let latest = self.statistics.curve(trend).last().map(|point| format_value(trend, point.value));
            widgets::value_row(ui, label(trend), &latest.unwrap_or_default(), color(cell));
        }
        let (first, _) = trends[0];
        let points = self.statistics.curve(first);
        let (Some(oldest), Some(newest)) = (points.first(), points.last()) else {
            ui.weak(invitation(first));
            return;
        };
        let tip = |hover: &HoverPosition<'_>| {
            let HoverPosition::NearDataPoint { position, .. } = hover else { return None };
            let Point { at, .. } = points.get(chart::index_at(position.x))?;
            Some(format!("{}\n{}", local_date(*at), format_value(trends[trends.len() - 1].0, position.y)))
        };
        ui.add_space(8.0);
        let plot = chart::fixed(label(first), ui.available_height() - 26.0).show_axes([false, true]);
        let plot = match first {
            Trend::Rating => plot,
            Trend::SprintTime | Trend::DigTime => chart::of_times(plot),
            _ => plot.include_y(0.0),
        };
        plot.label_formatter(tip).show(ui, |plot| {
            for &(trend, cell) in trends {
                let values = self.statistics.curve(trend).iter().map(|point| point.value);
                chart::curve(plot, label(trend), values, color(cell));
            }
        });
        // The lowest label of the axis may hang below the plot.
        ui.add_space(6.0);
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        widgets::value_row(ui, &local_date(oldest.at), &local_date(newest.at), theme::DIM);
    }

    fn export(&self, shell: &mut Shell, format: ExportFormat) {
        if let Some(path) = shell.report(shell.store.export_history(&self.reading.entries, format)) {
            shell.show_saved(&path);
        }
    }
}

fn best_row(ui: &mut Ui, shell: &Shell, best: &HistoryEntry) -> Response {
    let index = shell.campaign.index_of(&Place::Bundled(best.level.clone()));
    let file = index.and_then(|index| shell.campaign.levels[index].file.as_ref());
    let title = file.map_or(tr(&best.title), |file| file.level.name());
    let is_timed = matches!(best.activity, Activity::Race | Activity::Versus);
    let row = egui::Button::selectable(false, title)
        .right_text(if is_timed { clock(best.frames) } else { grouped(best.score) })
        .truncate()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    ui.add(row).on_hover_text(local_date(best.at))
}

impl Screen for StatisticsScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let has_games = !self.reading.entries.is_empty();
        let pressed = |key| shell.has_keys && keys::presses(ui.ctx()).any(|it| it.key == key && !it.repeat);
        let offers =
            [(ExportFormat::Json, Key::J, t!("Export JSON")), (ExportFormat::Csv, Key::C, t!("Export CSV"))];
        let mut export = offers.iter().find(|(_, key, _)| pressed(*key)).map(|(format, ..)| *format);
        let is_leaving = widgets::title_bar(ui, shell.has_keys, t!("Statistics"), |ui| {
            if !IS_BROWSER && ui.button(t!("Exports folder")).clicked() {
                shell.open_folder(&shell.store.exports_folder());
            }
            for (format, _, name) in offers {
                if ui.add_enabled(has_games, egui::Button::new(name)).clicked() {
                    export = Some(format);
                }
            }
        });
        if let Some(format) = export.filter(|_| has_games) {
            self.export(shell, format);
        }
        let mut family = self.family;
        if family_switch::bar(ui, shell.has_keys, t!("Games with"), &mut family) {
            self.set_family(family);
        }
        let hints = [
            ("Tab", t!("Choose")),
            family_switch::hint(),
            ("C", t!("Export CSV")),
            ("J", t!("Export JSON")),
            ("Esc", t!("Back")),
        ];
        key_bar::bar(ui, &hints);
        let mut go = is_leaving.then_some(Navigation::Back);
        widgets::side_panel(ui, Panel::left("bests"), [256.0, 0.25, 360.0], |ui| {
            self.summary(ui);
            go = self.themes(ui, shell).or(go.take());
            go = self.bests(ui, shell).or(go.take());
        });
        let left = if Device::of(ui.ctx()).is_narrow { 10 } else { 0 };
        let margin = egui::Margin { left, right: 10, top: 10, bottom: 0 };
        CentralPanel::no_frame().frame(Frame::new().inner_margin(margin)).show(ui, |ui| self.plots(ui));
        go
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Practice
    }

    fn reload(&mut self, shell: &mut Shell) {
        let family = self.family;
        *self = Self::new(shell);
        self.set_family(family);
    }
}

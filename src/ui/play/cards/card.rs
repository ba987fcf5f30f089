//! What a card says, and how that is laid out.

use egui::accesskit::Role;
use egui::{Align, Color32, Frame, Grid, Layout, RichText, Sense, Ui, WidgetInfo, vec2};

use crate::ui::device::Device;
use crate::ui::paint::Lettering;
use crate::ui::play::Request;
use crate::ui::{theme, widgets};

const ROW_HEIGHT: f32 = 20.0;
const BUTTONS_ACROSS: usize = 3;

/// The words, figures and buttons of a card. Empty parts take no room.
#[derive(Default)]
pub struct Card {
    pub title: String,
    /// The color of the title and the border.
    pub color: Color32,
    /// A line in large letters, under the title.
    pub lead: String,
    pub text: String,
    pub figures: Vec<Figure>,
    /// Whether the mode's own controls go above the buttons.
    pub has_controls: bool,
    /// Each button's request and label. There must be at least one.
    pub buttons: Vec<(Request, &'static str)>,
}

/// One row of a card's table.
pub struct Figure {
    pub name: &'static str,
    pub value: String,
    /// The player's best before this game.
    pub best: Option<String>,
    pub is_new_best: bool,
}

impl Figure {
    /// A figure that has no best to be compared with.
    pub fn plain(name: &'static str, value: String) -> Self {
        Self { name, value, best: None, is_new_best: false }
    }
}

impl Card {
    /// The index of the button that is this far right and down from the one at `index`.
    pub(super) fn button_after(&self, index: usize, [right, down]: [isize; 2]) -> usize {
        let has_rows = self.buttons.len() > BUTTONS_ACROSS;
        let row_step = if has_rows { BUTTONS_ACROSS as isize } else { 1 };
        index.saturating_add_signed(right + down * row_step).min(self.buttons.len() - 1)
    }

    /// Returns the request of the button that has been clicked.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        width: f32,
        selected: usize,
        controls: impl FnOnce(&mut Ui),
    ) -> Option<Request> {
        ui.set_width(width);
        heading(ui, &self.title, if Device::of(ui.ctx()).is_small() { 26.0 } else { 34.0 }, self.color);
        heading(ui, &self.lead, 20.0, theme::TEXT);
        if !self.text.is_empty() {
            ui.vertical_centered(|ui| ui.label(&self.text));
        }
        if !self.figures.is_empty() {
            Frame::new().fill(theme::INK).corner_radius(10).inner_margin(9).show(ui, |ui| self.table(ui));
        }
        ui.add_space(2.0);
        if self.has_controls {
            controls(ui);
        }
        self.button_rows(ui, selected)
    }

    fn table(&self, ui: &mut Ui) {
        let has_bests = self.figures.iter().any(|figure| figure.best.is_some());
        let name_width = 0.42 * ui.available_width();
        let value_columns = if has_bests { 2.0 } else { 1.0 };
        let cell_size = vec2((ui.available_width() - name_width) / value_columns, ROW_HEIGHT);
        let cell = |ui: &mut Ui, text: RichText| {
            ui.allocate_ui_with_layout(cell_size, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_size(cell_size);
                ui.label(text)
            });
        };
        Grid::new("figures").spacing([0.0, 1.0]).min_row_height(ROW_HEIGHT).show(ui, |ui| {
            if has_bests {
                ui.label("");
                cell(ui, RichText::new(t!("This game")).small().weak());
                cell(ui, RichText::new(t!("Best")).small().weak());
                ui.end_row();
            }
            for figure in &self.figures {
                ui.scope(|ui| {
                    ui.set_min_width(name_width);
                    ui.weak(figure.name)
                });
                let color = if figure.is_new_best { theme::ACCENT } else { theme::TEXT };
                cell(ui, RichText::new(&figure.value).size(17.0).color(color));
                if has_bests {
                    cell(ui, RichText::new(figure.best.as_deref().unwrap_or("")).weak());
                }
                ui.end_row();
            }
        });
    }

    fn button_rows(&self, ui: &mut Ui, selected: usize) -> Option<Request> {
        ui.spacing_mut().button_padding = vec2(2.0, 7.0);
        let mut clicked = None;
        for (row, buttons) in self.buttons.chunks(BUTTONS_ACROSS).enumerate() {
            ui.columns(buttons.len(), |columns| {
                for (column, &(request, label)) in buttons.iter().enumerate() {
                    let is_selected = row * BUTTONS_ACROSS + column == selected;
                    let button = columns[column].vertical_centered_justified(|ui| {
                        if is_selected { widgets::primary(ui, label) } else { ui.button(label) }
                    });
                    if button.inner.clicked() {
                        clicked = Some(request);
                    }
                }
            });
        }
        clicked
    }
}

fn heading(ui: &mut Ui, text: &str, size: f32, color: Color32) {
    if text.is_empty() {
        return;
    }
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 1.22 * size), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
    Lettering::new(ui.painter(), text, size, color).paint_fitted(ui.painter(), rect.center(), rect.width());
}

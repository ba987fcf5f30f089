//! The card that lies over the boards while nobody steers.

use egui::accesskit::Role;
use egui::{
    Align, Align2, Area, Color32, Frame, Grid, Id, Layout, Rect, RichText, Sense, Ui, WidgetInfo, vec2,
};

use super::{Play, Request};
use crate::ui::paint::Lettering;
use crate::ui::shell::Shell;
use crate::ui::{contest, theme, widgets};

const WIDTH: f32 = 312.0;
const BUTTONS_ACROSS: usize = 3;

#[derive(Default)]
pub struct Card {
    pub title: String,
    pub color: Color32,
    /// A line in large letters, under the title.
    pub lead: String,
    pub text: String,
    pub figures: Vec<Figure>,
    /// Whether it asks who is to play a match.
    pub has_pickers: bool,
    /// The first is selected at first.
    pub buttons: Vec<(Request, &'static str)>,
}

pub struct Figure {
    pub name: &'static str,
    pub value: String,
    /// The player's best before this game.
    pub best: Option<String>,
    pub is_new_best: bool,
}

impl Play {
    pub(super) fn card(&self) -> Option<Card> {
        let result = || Some(self.result_card(self.game.outcome()?));
        self.training_result().or_else(result).or_else(|| self.notice())
    }

    /// Which of this card's buttons is selected.
    pub(super) fn selected(&self, card: &Card) -> usize {
        if self.choice.0 == card.title { self.choice.1.min(card.buttons.len() - 1) } else { 0 }
    }

    pub(super) fn move_selection(&mut self, card: &Card, [right, down]: [isize; 2]) {
        let (at, count) = (self.selected(card) as isize, card.buttons.len() as isize);
        let step = if down != 0 && count > BUTTONS_ACROSS as isize {
            down * BUTTONS_ACROSS as isize
        } else {
            right + down
        };
        self.choice = (card.title.clone(), (at + step).clamp(0, count - 1) as usize);
    }

    pub(super) fn show_card(&mut self, ui: &Ui, boards: Rect, shell: &mut Shell) -> Option<Request> {
        let Some(card) = self.card() else {
            self.choice = Default::default();
            return None;
        };
        // A puzzle's last position stays in sight under it.
        let pivot = if self.game.is_untimed() { Align2::CENTER_TOP } else { Align2::CENTER_CENTER };
        let area =
            Area::new(Id::unique(("card", &card.title))).pivot(pivot).fixed_pos(pivot.pos_in_rect(&boards));
        let (mut contest, selected) = (self.game.level.contest, self.selected(&card));
        let shown = area.show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).corner_radius(16).inner_margin(14).stroke((2.0, card.color));
            let contents = |ui: &mut Ui| {
                ui.set_width(WIDTH);
                card.words(ui);
                if card.has_pickers {
                    contest::show(ui, &mut contest);
                }
                card.buttons(ui, selected)
            };
            frame.show(ui, contents).inner
        });
        if contest != self.game.level.contest {
            self.game.set_contest(contest, &mut shell.records);
        }
        shown.inner
    }
}

impl Card {
    fn words(&self, ui: &mut Ui) {
        for (text, size, color) in [(&self.title, 34.0, self.color), (&self.lead, 20.0, theme::TEXT)] {
            if !text.is_empty() {
                let (rect, heading) = ui.allocate_exact_size(vec2(WIDTH, 1.22 * size), Sense::hover());
                heading.widget_info(|| WidgetInfo::labeled(Role::Label, true, text));
                Lettering::new(ui.painter(), text, size, color).paint_fitted(
                    ui.painter(),
                    rect.center(),
                    WIDTH,
                );
            }
        }
        if !self.text.is_empty() {
            ui.vertical_centered(|ui| ui.label(&self.text));
        }
        if !self.figures.is_empty() {
            Frame::new().fill(theme::INK).corner_radius(10).inner_margin(9).show(ui, |ui| self.table(ui));
        }
        ui.add_space(2.0);
    }

    fn table(&self, ui: &mut Ui) {
        let has_bests = self.figures.iter().any(|figure| figure.best.is_some());
        let width = ui.available_width();
        let share = if has_bests { 0.29 } else { 0.58 };
        let cell = |ui: &mut Ui, text: RichText| {
            let room = vec2(share * width, 20.0);
            ui.allocate_ui_with_layout(room, Layout::right_to_left(Align::Center), |ui| {
                ui.set_min_size(room);
                ui.label(text)
            });
        };
        Grid::new("figures").spacing([0.0, 1.0]).min_row_height(20.0).show(ui, |ui| {
            if has_bests {
                ui.label("");
                [t!("This game"), t!("Best")]
                    .into_iter()
                    .for_each(|it| cell(ui, RichText::new(it).small().weak()));
                ui.end_row();
            }
            for Figure { name, value, best, is_new_best } in &self.figures {
                ui.scope(|ui| {
                    ui.set_min_width(0.42 * width);
                    ui.weak(*name)
                });
                cell(
                    ui,
                    RichText::new(value).size(17.0).color(if *is_new_best {
                        theme::ACCENT
                    } else {
                        theme::TEXT
                    }),
                );
                if has_bests {
                    cell(ui, RichText::new(best.as_deref().unwrap_or("")).weak());
                }
                ui.end_row();
            }
        });
    }

    fn buttons(&self, ui: &mut Ui, selected: usize) -> Option<Request> {
        ui.spacing_mut().button_padding = vec2(2.0, 7.0);
        let mut pressed = None;
        for (row, buttons) in self.buttons.chunks(BUTTONS_ACROSS).enumerate() {
            ui.columns(buttons.len(), |columns| {
                for (index, (ui, &(request, name))) in columns.iter_mut().zip(buttons).enumerate() {
                    let is_selected = row * BUTTONS_ACROSS + index == selected;
                    let button = ui.vertical_centered_justified(|ui| {
                        if is_selected { widgets::primary(ui, name) } else { ui.button(name) }
                    });
                    pressed = button.inner.clicked().then_some(request).or(pressed);
                }
            });
        }
        pressed
    }
}

//! The bar above the code that finds and replaces text.

use std::ops::Range;

use egui::text::{CCursor, CCursorRange};
use egui::{Id, Key, Response, TextEdit, Ui, vec2};

use crate::editor::lua::Selection;
use crate::editor::lua::search::{find_all, replaced};
use crate::ui::paint::Icon;
use crate::ui::{theme, widgets};

/// A button of the bar, or its key.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FindCommand {
    /// Select the first place from the selection's start on, because the wanted text has changed.
    Refine,
    Next,
    Previous,
    Replace,
    ReplaceAll,
}

#[derive(Default)]
pub struct FindBar {
    pub is_open: bool,
    wanted: String,
    replacement: String,
    wants_focus: bool,
}

impl FindBar {
    /// Opens the bar with the keys in it. It looks for `selected`, if that is part of one line.
    pub fn open(&mut self, selected: &str) {
        if !selected.is_empty() && !selected.contains('\n') {
            selected.clone_into(&mut self.wanted);
        }
        self.is_open = true;
        self.wants_focus = true;
    }

    /// The places to mark in `text`.
    pub fn places(&self, text: &str) -> Vec<Range<usize>> {
        if self.is_open { find_all(text, &self.wanted) } else { Vec::new() }
    }

    /// Shows the bar, which may close itself.
    pub fn show(&mut self, ui: &mut Ui, text: &str, selection: Selection) -> Option<FindCommand> {
        let places = self.places(text);
        let found = self.find_row(ui, &places, selection);
        self.replace_row(ui, !places.is_empty()).or(found)
    }

    fn find_row(
        &mut self,
        ui: &mut Ui,
        places: &[Range<usize>],
        selection: Selection,
    ) -> Option<FindCommand> {
        let mut field = None;
        let mut command = None;
        let number = index_of(places, selection).map_or(0, |index| index + 1);
        let has_missed = places.is_empty() && !self.wanted.is_empty();
        let buttons = |ui: &mut Ui| {
            self.is_open &= !widgets::icon_button(ui, Icon::Cross, t!("Close the search")).clicked();
            if widgets::icon_button(ui, Icon::Down, t!("Find the next")).clicked() {
                command = Some(FindCommand::Next);
            }
            if widgets::icon_button(ui, Icon::Up, t!("Find the one before")).clicked() {
                command = Some(FindCommand::Previous);
            }
            let color = if has_missed { theme::BAD } else { theme::DIM };
            ui.colored_label(color, t!("%{number} of %{count}", number, count = places.len()));
        };
        let wants_focus = std::mem::take(&mut self.wants_focus);
        widgets::split(ui, |ui| field = Some(line(ui, &mut self.wanted, t!("Find"), wants_focus)), buttons);
        let field = field?;
        if self.is_entered(ui, &field) {
            let is_shifted = ui.input(|input| input.modifiers.shift);
            return Some(if is_shifted { FindCommand::Previous } else { FindCommand::Next });
        }
        command.or(field.changed().then_some(FindCommand::Refine))
    }

    fn replace_row(&mut self, ui: &mut Ui, has_places: bool) -> Option<FindCommand> {
        let mut field = None;
        let mut command = None;
        let buttons = |ui: &mut Ui| {
            for (name, own) in
                [(t!("Replace all"), FindCommand::ReplaceAll), (t!("Replace"), FindCommand::Replace)]
            {
                if ui.add_enabled(has_places, egui::Button::new(name)).clicked() {
                    command = Some(own);
                }
            }
        };
        widgets::split(
            ui,
            |ui| field = Some(line(ui, &mut self.replacement, t!("Replace with"), false)),
            buttons,
        );
        if self.is_entered(ui, &field?) { Some(FindCommand::Replace) } else { command }
    }

    /// Whether Enter was pressed in the field. Escape there closes the bar.
    fn is_entered(&mut self, ui: &Ui, field: &Response) -> bool {
        let is_pressed = |key| ui.input(|input| input.key_pressed(key));
        self.is_open &= !(field.lost_focus() && is_pressed(Key::Escape));
        field.has_focus() && is_pressed(Key::Enter)
    }

    pub fn run(&self, command: FindCommand, text: &mut String, selection: &mut Selection) {
        let places = find_all(text, &self.wanted);
        let mut from = selection[0].min(selection[1]);
        match (command, index_of(&places, *selection)) {
            (FindCommand::Previous, _) => {
                return select(places.iter().rfind(|place| place.start < from).or(places.last()), selection);
            }
            (FindCommand::ReplaceAll, _) => {
                *text = replaced(text, &places, &self.replacement);
                *selection = [text.floor_char_boundary(from); 2];
                return;
            }
            (FindCommand::Replace, Some(index)) => {
                text.replace_range(places[index].clone(), &self.replacement);
                from += self.replacement.len();
                *selection = [from; 2];
            }
            (FindCommand::Next, Some(index)) => from = places[index].end,
            _ => {}
        }
        let places = find_all(text, &self.wanted);
        select(places.iter().find(|place| place.start >= from).or(places.first()), selection);
    }
}

fn index_of(places: &[Range<usize>], [anchor, cursor]: Selection) -> Option<usize> {
    places.iter().position(|place| *place == (anchor.min(cursor)..anchor.max(cursor)))
}

fn select(place: Option<&Range<usize>>, selection: &mut Selection) {
    if let Some(place) = place {
        *selection = [place.start, place.end];
    }
}

/// A field of the bar. If it `takes_focus`, its text is selected.
fn line(ui: &mut Ui, text: &mut String, name: &str, takes_focus: bool) -> Response {
    let field = TextEdit::singleline(text).id(Id::unique(("find", name))).hint_text(name).return_key(None);
    let mut shown = field.margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY).show(ui);
    if takes_focus {
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        shown.state.cursor.set_char_range(Some(all));
        shown.state.store(ui.ctx(), shown.response.id);
        shown.response.request_focus();
    }
    Response::clone(&shown.response).accessible_name(name)
}

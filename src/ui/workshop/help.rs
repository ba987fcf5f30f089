//! The mod API's reference, as a tab under the code and as tooltips. All of it comes from `ochimono.d.lua`.

use egui::{Button, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use crate::editor::lua::reference::{API, Entry};
use crate::text::language::tr;
use crate::ui::{theme, widgets};

/// The classes that the index starts with.
const MAIN_CLASSES: [&str; 2] = ["Game", "Mod"];

/// The Help tab.
#[derive(Default)]
pub struct Help {
    /// `None` for the index.
    topic: Option<&'static Entry>,
    search: String,
}

impl Help {
    /// Turns to an entry, or to the index.
    pub fn open(&mut self, topic: Option<&'static Entry>) {
        *self = Self { topic, search: String::new() };
    }

    /// Shows the tab. Returns a hook, if the user wants it in their script.
    pub fn show(&mut self, ui: &mut Ui) -> Option<&'static Entry> {
        let mut wanted_hook = None;
        let mut wants_index = false;
        let hook = self.topic.filter(|topic| topic.is_hook() && self.search.is_empty());
        let buttons = |ui: &mut Ui| {
            wants_index = ui.button(t!("Contents")).clicked();
            wanted_hook = hook.filter(|_| ui.button(t!("Add this hook")).clicked());
        };
        let search = |ui: &mut Ui| {
            let field = TextEdit::singleline(&mut self.search).hint_text(t!("Search the help"));
            ui.add(field.margin(vec2(6.0, 4.0)).desired_width(f32::INFINITY))
                .accessible_name(t!("Search the help"));
        };
        widgets::split(ui, search, buttons);
        let page = (self.topic.map(|topic| (topic.owner, topic.name)), &self.search);
        let area = ScrollArea::vertical().id_salt(page).min_scrolled_height(0.0).auto_shrink(false);
        let shown = area.max_height(ui.available_height() - 4.0).show(ui, |ui| {
            ui.spacing_mut().interact_size.y = 0.0;
            let clicked = match self.topic {
                _ if !self.search.trim().is_empty() => search_results(ui, &self.search),
                Some(topic) => topic_page(ui, topic),
                None => index(ui),
            };
            widgets::follow_focus(ui);
            clicked
        });
        if wants_index || shown.inner.is_some() {
            self.open(shown.inner);
        }
        wanted_hook
    }
}

/// An entry's signature and its words.
fn heading(ui: &mut Ui, entry: &Entry) {
    ui.add(Label::new(RichText::new(entry.signature()).monospace().color(theme::ACCENT)).wrap());
    if !entry.doc.is_empty() {
        widgets::note(ui, tr(&entry.doc), theme::TEXT);
    }
}

/// An entry in a few lines, with the names of the members that go with it.
pub fn summary(ui: &mut Ui, entry: &'static Entry) {
    heading(ui, entry);
    for class in API.classes_in(entry) {
        let names: Vec<&str> = API.members(class).into_iter().map(|member| member.name).collect();
        widgets::note(ui, format!("{}: {}", class.entry.name, names.join(", ")), theme::DIM);
    }
}

fn index(ui: &mut Ui) -> Option<&'static Entry> {
    let advice = t!(
        "The game calls the functions below, which are its hooks. Most are given an event: change its `score` to change what it pays. Press F1 on any word of your script to look it up."
    );
    widgets::note(ui, advice, theme::TEXT);
    let classes = MAIN_CLASSES.into_iter().filter_map(|name| API.class(name)).map(|class| &class.entry);
    rows(ui, None, classes.chain(&API.functions))
}

fn search_results(ui: &mut Ui, search: &str) -> Option<&'static Entry> {
    let search = search.to_lowercase();
    let has_words = |entry: &&Entry| {
        let text = format!("{} {} {} {}", entry.owner, entry.name, entry.doc, tr(&entry.doc)).to_lowercase();
        search.split_whitespace().all(|word| text.contains(word))
    };
    let mut found: Vec<&Entry> = API.entries().filter(has_words).collect();
    found.sort_by_key(|entry| !entry.name.to_lowercase().contains(search.trim()));
    if found.is_empty() {
        widgets::note(ui, t!("Nothing in the help has those words."), theme::DIM);
    }
    rows(ui, None, found)
}

fn topic_page(ui: &mut Ui, topic: &'static Entry) -> Option<&'static Entry> {
    heading(ui, topic);
    let strings: Vec<String> = API.strings_in(topic).into_iter().map(|text| format!("\"{text}\"")).collect();
    if !strings.is_empty() {
        widgets::note(ui, strings.join(", "), theme::GOOD);
    }
    let mut clicked = None;
    for class in API.classes_in(topic) {
        ui.separator();
        clicked = rows(ui, Some(class.entry.name), API.members(class)).or(clicked);
    }
    clicked
}

/// A link and a line for each entry. Returns the one that was clicked.
///
/// If they are the members of one `class`, those that it inherits are named after it too.
fn rows(
    ui: &mut Ui,
    class: Option<&str>,
    entries: impl IntoIterator<Item = &'static Entry>,
) -> Option<&'static Entry> {
    let mut clicked = None;
    for entry in entries {
        let name = match class.unwrap_or(entry.owner).to_lowercase() {
            owner if entry.is_method() => format!("{owner}:{}", entry.call()),
            owner if owner.is_empty() => entry.name.to_owned(),
            owner => format!("{owner}.{}", entry.name),
        };
        ui.horizontal_wrapped(|ui| {
            let link = Button::new(RichText::new(name).monospace().color(theme::ACCENT)).frame(false);
            if ui.add(link).on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
                clicked = Some(entry);
            }
            let words =
                if entry.doc.is_empty() && !entry.is_method() { entry.written_type } else { tr(&entry.doc) };
            ui.label(RichText::new(words).small().color(theme::DIM));
        });
    }
    clicked
}

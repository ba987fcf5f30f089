//! The text editor for Lua: colors, marks, completion, and the commands that change whole lines.
//!
//! egui's text field does the typing, the selecting and the undoing. `editor::lua` knows the language.

mod command;
mod find;
mod highlight;
mod page;
mod suggestions;
#[cfg(test)]
mod tests;

use egui::text::CCursorRange;
use egui::text_edit::{TextEditOutput, TextEditState};
use egui::{
    Align, Context, Event, EventFilter, Frame, Id, Key, Margin, Response, ScrollArea, Shape, TextBuffer,
    TextEdit, Ui, Vec2, vec2,
};

pub use self::command::Command;
use self::command::Focus;
use self::find::FindBar;
use self::highlight::{Layouter, font};
use self::page::{Page, to_cursor, to_position};
use self::suggestions::SuggestionList;
use super::help;
use crate::editor::lua::brackets::{Match, match_at};
use crate::editor::lua::completion::{ModNames, Point, add_hook};
use crate::editor::lua::reference::Entry;
use crate::editor::lua::{Selection, indent};
use crate::text::Problem;
use crate::ui::theme;

/// The room for line numbers, left of the text.
const GUTTER_WIDTH: i8 = 46;

/// A pointer that is further than this from any letter is over no word.
const HOVER_REACH: f32 = 10.0;

/// A file to edit, with what the game has found in it.
pub struct CodeFile<'a> {
    /// egui keeps the cursor and the undo history by this, so each file needs its own.
    pub id: Id,
    pub text: &'a mut String,
    pub error: Option<&'a Problem>,
    pub warnings: Vec<&'a Problem>,
    pub names: ModNames,
}

/// What is known of the place of the cursor.
#[derive(Default)]
struct AtCursor {
    brackets: Option<Match>,
    callee: Option<&'static Entry>,
}

/// The editor of one file.
#[derive(Default)]
pub struct CodeEditor {
    /// The commands that are to run when it is next shown.
    pub commands: Vec<Command>,
    layouter: Layouter,
    /// egui forgets the selection when a menu or the find bar takes the focus, so it is kept here.
    selection: Selection,
    at_cursor: AtCursor,
    list: Option<SuggestionList>,
    find: FindBar,
    /// The position under the pointer, and what is there. Typing clears it until the pointer moves.
    hovered: Option<(usize, Option<&'static Entry>)>,
    /// Whether a command has moved the cursor, which must then be scrolled into view.
    has_jumped: bool,
    /// The error that was shown in the last frame. The editor scrolls to an error only when it is new.
    last_error: Option<Problem>,
}

/// The user's wish to see the help, on an entry if the cursor is at one.
pub struct HelpWanted(pub Option<&'static Entry>);

impl CodeEditor {
    /// The function of the API whose arguments the cursor is in.
    pub fn callee(&self) -> Option<&'static Entry> {
        self.at_cursor.callee
    }

    pub fn show(&mut self, ui: &mut Ui, mut file: CodeFile<'_>) -> Option<HelpWanted> {
        if !self.layouter.holds(file.text) {
            // Another program has changed the text.
            self.selection = self.selection.map(|end| file.text.floor_char_boundary(end));
            self.list = None;
        }
        // A command gives the text the focus, which a click in the same frame would take away again.
        let is_clicking = ui.input(|input| input.pointer.any_released());
        let mut help = None;
        while let Some(command) = self.commands.pop_if(|_| !is_clicking).or_else(|| self.take_key(ui, &file))
        {
            help = self.run(ui.ctx(), command, &mut file).or(help);
        }
        if self.find.is_open {
            if let Some(command) = self.find.show(ui, file.text, self.selection) {
                self.run(ui.ctx(), Command::Find(command), &mut file);
            }
            self.commands.extend((!self.find.is_open).then_some(Command::Dismiss));
        }
        if !self.commands.is_empty() {
            ui.ctx().request_repaint();
        }
        let frame =
            Frame::new().fill(theme::INK).stroke((1.0, theme::RAISED)).corner_radius(10).inner_margin(4);
        frame.show(ui, |ui| {
            let room = ui.available_size();
            let area = ScrollArea::both().id_salt(file.id).auto_shrink(false).animated(false);
            area.min_scrolled_height(0.0).show(ui, |ui| self.show_text(ui, &mut file, room));
        });
        help
    }

    /// Takes the first key that is a command, so that egui does not also act on it.
    fn take_key(&self, ui: &Ui, file: &CodeFile<'_>) -> Option<Command> {
        // The press that moves the focus into the editor is not for the text.
        let has_focus = ui.memory(|memory| memory.has_focus(file.id) && memory.had_focus_last_frame(file.id));
        let focus = match &self.list {
            _ if ui.memory(|memory| memory.top_modal_layer().is_some()) => return None,
            _ if !has_focus => Focus::Elsewhere,
            Some(list) => Focus::List { takes_enter: !list.selected().is_typed_in(file.text) },
            None => Focus::Text,
        };
        ui.input_mut(|input| {
            let index = input.events.iter().position(|event| Command::of_event(event, focus).is_some())?;
            Command::of_event(&input.events.remove(index), focus)
        })
    }

    fn run(&mut self, ctx: &Context, command: Command, file: &mut CodeFile<'_>) -> Option<HelpWanted> {
        ctx.request_repaint();
        let mut list = self.list.take();
        let [anchor, cursor] = self.selection;
        let mut text = file.text.clone();
        let mut selection = self.selection;
        match (command, &mut list) {
            (Command::Indent, _) => indent::indent(&mut text, &mut selection),
            (Command::Unindent, _) => indent::unindent(&mut text, &mut selection),
            (Command::Comment, _) => indent::toggle_comment(&mut text, &mut selection),
            (Command::NewLine, _) => indent::new_line(&mut text, &mut selection),
            (Command::AddHook(hook), _) => add_hook(hook, &mut text, &mut selection),
            (Command::Find(command), _) => self.find.run(command, &mut text, &mut selection),
            (Command::Accept, Some(list)) => list.selected().accept(&mut text, &mut selection),
            (Command::Suggest, _) => {
                self.list = SuggestionList::of(Point::at(&text, cursor).suggestions(&file.names), &text);
            }
            (Command::Step(rows), Some(open)) => {
                open.step(rows);
                self.list = list;
                return None;
            }
            (Command::OpenFind, _) => {
                self.find.open(&text[anchor.min(cursor)..anchor.max(cursor)]);
                return None;
            }
            (Command::Explain, _) => {
                let point = Point::at(&text, cursor);
                let listed = list.and_then(|list| list.selected().entry);
                return Some(HelpWanted(listed.or_else(|| point.entry()).or_else(|| point.callee())));
            }
            (Command::Dismiss | Command::Accept | Command::Step(_), _) => {}
        }
        self.commit(ctx, file, text, selection);
        if !matches!(command, Command::Find(_)) && !ctx.memory(|memory| memory.has_focus(file.id)) {
            ctx.memory_mut(|memory| memory.request_focus(file.id));
        }
        None
    }

    /// Puts a new text and selection into the field, as one step of its undo history.
    fn commit(&mut self, ctx: &Context, file: &mut CodeFile<'_>, text: String, selection: Selection) {
        let range_of = |text: &str, [anchor, cursor]: Selection| {
            CCursorRange::two(to_cursor(text, anchor), to_cursor(text, cursor))
        };
        let mut state = TextEditState::load(ctx, file.id).unwrap_or_default();
        let range = range_of(&text, selection);
        if text != *file.text {
            let mut undoer = state.undoer();
            undoer.add_undo(&(range_of(file.text, self.selection), file.text.clone()));
            // Feeding the new state first empties the list of steps to redo.
            let edited = (range, text.clone());
            undoer.feed_state(ctx.input(|input| input.time), &edited);
            undoer.add_undo(&edited);
            state.set_undoer(undoer);
        }
        state.cursor.set_char_range(Some(range));
        state.store(ctx, file.id);
        *file.text = text;
        self.has_jumped = true;
        self.move_to(&Point::at(file.text, selection[1]), file.text, selection);
    }

    fn move_to(&mut self, point: &Point<'_>, text: &str, selection: Selection) {
        self.selection = selection;
        self.at_cursor = AtCursor { brackets: match_at(text, selection[1]), callee: point.callee() };
        self.hovered = None;
    }

    fn show_text(&mut self, ui: &mut Ui, file: &mut CodeFile<'_>, room: Vec2) {
        let under_text = ui.painter().add(Shape::Noop);
        let field = self.text_field(ui, file, room);
        let page = Page { field: &field, view: ui.clip_rect() };
        if std::mem::take(&mut self.has_jumped) {
            ui.scroll_to_rect(page.cursor_rect(self.selection[1]).expand2(vec2(60.0, 30.0)), None);
        }
        self.follow_field(ui, file, &field);
        page.paint_line_numbers(ui);
        ui.painter().set(under_text, self.marks(&page, file));
        if self.last_error.as_ref() != file.error {
            self.last_error = file.error.cloned();
            if let Some(line) = file.error.and_then(|error| page.line_rect(error.line?)) {
                ui.scroll_to_rect(line.with_max_x(line.left() + room.x), Some(Align::Center));
            }
        }
        self.show_list(ui, &page);
        self.explain_hovered_word(ui, &page);
        let filter = self.kept_keys();
        ui.memory_mut(|memory| memory.set_focus_lock_filter(file.id, filter));
    }

    /// The keys that must not move the focus out of the field.
    fn kept_keys(&self) -> EventFilter {
        let escape = self.list.is_some();
        EventFilter { tab: true, horizontal_arrows: true, vertical_arrows: true, escape }
    }

    fn text_field(&mut self, ui: &mut Ui, file: &mut CodeFile<'_>, room: Vec2) -> TextEditOutput {
        let filter = self.kept_keys();
        let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _wrap_width: f32| {
            self.layouter.lay_out(ui.painter(), text.as_str())
        };
        let field = TextEdit::multiline(file.text)
            .id(file.id)
            .event_filter(filter)
            .font(font())
            .frame(Frame::new().inner_margin(Margin { left: GUTTER_WIDTH, ..Margin::same(4) }))
            .desired_width(f32::INFINITY)
            .min_size(room)
            .layouter(&mut layouter)
            .show(ui);
        Response::clone(&field.response).accessible_name(t!("Source"));
        field
    }

    /// Takes in what egui has done with this frame's typing and clicking.
    fn follow_field(&mut self, ui: &Ui, file: &mut CodeFile<'_>, field: &TextEditOutput) {
        let has_focus = ui.memory(|memory| memory.has_focus(file.id));
        let Some(range) = field.state.cursor.char_range().filter(|_| has_focus) else {
            self.list.take_if(|list| !list.is_hovered);
            return;
        };
        let mut selection = [range.secondary, range.primary].map(|end| to_position(file.text, end));
        if selection == self.selection && !field.response.changed() {
            return;
        }
        let is_text = |event: &Event| matches!(event, Event::Text(_) | Event::Ime(egui::ImeEvent::Commit(_)));
        let has_typed = selection[0] == selection[1] && ui.input(|input| input.events.iter().any(is_text));
        if has_typed {
            self.selection = selection;
            let mut text = file.text.clone();
            indent::follow_typing(&mut text, &mut selection);
            if text != *file.text {
                self.commit(ui.ctx(), file, text, selection);
            }
        }
        let point = Point::at(file.text, selection[1]);
        let is_mending = self.list.take().is_some() && ui.input(|input| input.key_pressed(Key::Backspace));
        if (has_typed || is_mending) && point.invites_suggestions() {
            self.list = SuggestionList::of(point.suggestions(&file.names), file.text);
        }
        self.move_to(&point, file.text, selection);
        ui.ctx().request_repaint();
    }

    /// The colors behind faulty lines, found text and matching brackets.
    fn marks(&self, page: &Page<'_>, file: &CodeFile<'_>) -> Vec<Shape> {
        let warnings = file.warnings.iter().map(|warning| (*warning, theme::WARN.gamma_multiply(0.16)));
        let error = file.error.map(|error| (error, theme::BAD.gamma_multiply(0.32)));
        let mut marks = Vec::new();
        for (problem, color) in warnings.chain(error) {
            let line = problem.line.and_then(|line| page.line_rect(line));
            marks.extend(line.map(|line| Shape::rect_filled(line, 3, color)));
        }
        marks.extend(page.marks(&self.find.places(file.text), theme::ACCENT.gamma_multiply(0.2)));
        let [anchor, cursor] = self.selection;
        match &self.at_cursor.brackets {
            _ if self.find.is_open && !page.field.response.has_focus() => {
                marks.push(page.mark(&(anchor..cursor), theme::ACCENT.gamma_multiply(0.4)));
            }
            _ if anchor != cursor || !page.field.response.has_focus() => {}
            Some(Match { own, other: Some(other) }) => {
                marks.extend([own, other].map(|half| page.mark(half, theme::RAISED)));
            }
            Some(Match { own, other: None }) => marks.push(page.mark(own, theme::BAD.gamma_multiply(0.3))),
            None => {}
        }
        marks
    }

    fn show_list(&mut self, ui: &Ui, page: &Page<'_>) {
        let Some(list) = &mut self.list else { return };
        let cursor = page.cursor_rect(self.selection[1]);
        if page.view.intersects(cursor) && list.show(ui.ctx(), cursor) {
            self.commands.push(Command::Accept);
            ui.ctx().request_repaint();
        }
    }

    fn explain_hovered_word(&mut self, ui: &Ui, page: &Page<'_>) {
        let response = &page.field.response;
        let Some(pointer) = response.hover_pos().filter(|_| self.list.is_none() && !response.dragged())
        else {
            return;
        };
        if ui.input(|input| input.pointer.delta() != Vec2::ZERO) {
            let position = page.position_at(pointer);
            if page.cursor_rect(position).distance_to_pos(pointer) > HOVER_REACH {
                self.hovered = None;
            } else if self.hovered.is_none_or(|(known, _)| known != position) {
                self.hovered = Some((position, Point::at(page.field.galley.text(), position).entry()));
            }
        }
        if let Some((_, Some(entry))) = self.hovered {
            Response::clone(response).on_hover_ui_at_pointer(|ui| help::summary(ui, entry));
        }
    }
}

//! The workshop's left half: the mod's files, its code, its error and the reports on the game.

use egui::{Frame, Id, Label, Margin, Panel, RichText, Ui, vec2};

use super::code::{CodeEditor, CodeFile, Command, HelpWanted};
use super::reports::Reports;
use super::tool_bar::{self, Tool};
use super::{GameView, file_list};
use crate::editor::ScriptDocument;
use crate::editor::lua::completion::ModNames;
use crate::mods::lua::Script;
use crate::rules::parts::short_name;
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::normalize_name;
use crate::ui::device::Device;
use crate::ui::{theme, widgets};

/// The panel that holds the code.
#[derive(Default)]
pub struct SourcePanel {
    pub code: CodeEditor,
    pub reports: Reports,
}

/// What the game has found of the open mod, as it was last saved.
struct ModStatus<'a> {
    /// The mod, if it is a folder of files.
    folder: Option<&'a Script>,
    error: Option<&'a Problem>,
    warnings: &'a [Problem],
    names: ModNames,
}

impl<'a> ModStatus<'a> {
    fn of(mod_name: &str, game: &GameView<'a>) -> Self {
        let is_open_mod = |name: &str| normalize_name(name) == normalize_name(mod_name);
        let session = &game.slot.session;
        let script = game.scripts.iter().find(|script| is_open_mod(&script.name));
        let fault = session.faults().iter().find(|fault| is_open_mod(&fault.name));
        let loaded_mods = session.record().map(|record| record.mods.as_slice()).unwrap_or_default();
        let info = loaded_mods.iter().find(|info| is_open_mod(&info.name));
        let cells = loaded_mods.iter().flat_map(|info| &info.manifest.parts.cells);
        let options = info.into_iter().flat_map(|info| &info.manifest.options);
        Self {
            names: ModNames {
                cells: cells.map(|kind| short_name(&kind.id).to_owned()).collect(),
                options: options.map(|option| option.name.clone()).collect(),
            },
            folder: script.filter(|script| script.is_folder()),
            error: fault.map(|fault| &fault.problem),
            warnings: info.map(|info| info.warnings.as_slice()).unwrap_or_default(),
        }
    }

    /// The path within the mod's folder of the file that `problem` is in.
    fn file_of(&self, problem: &Problem) -> Option<&'a str> {
        file_list::file_of(self.folder?, problem)
    }
}

impl SourcePanel {
    /// Shows the panel, and returns what the user has asked for.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &mut ScriptDocument,
        mod_name: &str,
        game: &GameView<'_>,
        notice: impl FnOnce(&mut Ui),
    ) -> Option<Tool> {
        let status = ModStatus::of(mod_name, game);
        let mut tool = None;
        let is_small = Device::of(ui.ctx()).is_small();
        let window_width = ui.ctx().content_rect().width();
        let width = if is_small { window_width } else { (0.5 * window_width).clamp(440.0, 1100.0).round() };
        let frame =
            Frame::new().inner_margin(Margin { right: if is_small { 10 } else { 0 }, ..Margin::same(10) });
        fixed(Panel::left("source")).exact_size(width).frame(frame).show(ui, |ui| {
            let has_more_files = status.folder.is_some_and(|script| script.files.entries().count() > 1);
            tool = tool_bar::show(ui, document, has_more_files);
            let height = (self.reports.share_of_height() * ui.available_height()).round();
            let reports = fixed(Panel::bottom("reports")).exact_size(height);
            let hook = reports.show(ui, |ui| self.reports.show(ui, game.slot, status.warnings)).inner;
            self.code.commands.extend(hook.map(Command::AddHook));
            if let Some(error) = status.error {
                error_panel(ui, error, status.file_of(error));
            }
            notice(ui);
            if let (Some(folder), Some(open)) = (status.folder, document.path_in_folder()) {
                let failing = status.error.and_then(|error| status.file_of(error));
                tool = file_list::show(ui, folder, &open, failing).map(Tool::OpenFile).or(tool.take());
            }
            fixed(Panel::bottom("call")).exact_size(22.0).show(ui, |ui| self.show_call(ui));
            self.show_code(ui, document, status);
        });
        tool
    }

    /// Forgets what it knows of the open file, because another is being opened.
    pub fn forget_file(&mut self) {
        self.code = CodeEditor::default();
    }

    fn show_code(&mut self, ui: &mut Ui, document: &mut ScriptDocument, status: ModStatus<'_>) {
        let open = document.path_in_folder();
        let is_in_open_file =
            |problem: &&Problem| status.file_of(problem).is_none_or(|file| Some(file) == open.as_deref());
        let warnings: Vec<&Problem> = status.warnings.iter().filter(is_in_open_file).collect();
        let error = status.error.filter(is_in_open_file);
        let id = Id::unique(("source", document.path()));
        let file = CodeFile { id, text: &mut document.text, error, warnings, names: status.names };
        if let Some(HelpWanted(topic)) = self.code.show(ui, file) {
            self.reports.show_help(topic);
        }
    }

    /// One line on the function whose arguments are being written.
    fn show_call(&self, ui: &mut Ui) {
        if let Some(callee) = self.code.callee() {
            let text = format!("{}  {}", callee.signature(), tr(&callee.doc));
            ui.painter().rect_filled(ui.max_rect().shrink2(vec2(0.0, 1.0)), 6, theme::INK);
            let line =
                |ui: &mut Ui| ui.add(Label::new(RichText::new(text).small().color(theme::DIM)).truncate());
            Frame::new().inner_margin(Margin::symmetric(8, 3)).show(ui, line);
        }
    }
}

/// Makes a panel one that has no frame and cannot be resized.
fn fixed(panel: Panel) -> Panel {
    panel.resizable(false).show_separator_line(false).frame(Frame::new())
}

fn error_panel(ui: &mut Ui, error: &Problem, file: Option<&str>) {
    let mut text = match error.line {
        Some(line) => t!("Line %{line}: %{cause}", line, cause = error.cause),
        None => error.cause.clone(),
    };
    if let Some(file) = file {
        text = format!("{file}  {text}");
    }
    fixed(Panel::bottom("failure")).show(ui, |ui| {
        widgets::error_card(ui, |ui| ui.add(Label::new(text).selectable(true)));
    });
}

//! The workshop: a mod's source, shown beside a game that is played again after each save.
//!
//! The screen that holds the game lends the workshop a [`GameView`], and carries out its [`Request`]s.

mod code;
mod comparison;
mod file_list;
mod help;
mod manage;
mod question;
mod reports;
mod source;
mod tool_bar;
mod top_bar;

use egui::{Context, Key, Ui};

use self::comparison::Comparison;
use self::manage::{Change, ChoreDialog};
use self::question::{Answer, Question};
use self::source::SourcePanel;
use self::tool_bar::Tool;
use super::autosave::Autosave;
use super::device::Device;
use super::input::keys;
use super::recovery::UnsavedScript;
use super::screen::Navigation;
use super::shell::Shell;
use super::widgets;
use super::widgets::key_bar::{self, Hint};
use crate::ai::impact::Experiment;
use crate::editor::ScriptDocument;
use crate::host::Storage;
use crate::mods::game::Session;
use crate::mods::lua::Script;
use crate::play::realtime::PlayerSlot;
use crate::rules::level::Level;
use crate::rules::mod_files::MAIN_FILE;
use crate::store::{DraftSlot, LevelFile, ModDraft, ScriptFile};
use crate::text::words::normalize_name;

/// How many of the game's keys fit in the key bar.
const MAX_GAME_HINTS: usize = 8;

/// What the workshop may know of the game beside it.
pub struct GameView<'a> {
    /// The board that the user is steering.
    pub slot: &'a PlayerSlot,
    /// The game's mods, as they were last saved.
    pub scripts: &'a [Script],
    /// The level as its file has it.
    pub file: &'a LevelFile,
    /// The level with the mods and the options that are chosen now.
    pub level: &'a Level,
    /// The number of the board that the user is steering.
    pub board: usize,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The game's keys.
    pub hints: &'a [Hint],
}

/// What the workshop asks of the screen that holds the game.
pub enum Request {
    Undo,
    Redo,
    Restart,
    /// Do what the screen's own Back button does.
    Back,
    /// Play the game again under [`Workshop::saved_file`], which has changed.
    RunMod,
    /// Open another mod in the workshop's place.
    Open(ScriptFile),
    /// Take the mod of this name out of the game, and put this file in its place if it has been renamed.
    Replace(String, Option<ScriptFile>),
    /// Drop the workshop and go on. Its text has been saved or given up.
    Close(Navigation),
}

/// What a small window shows. It has no room for both.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tab {
    Code,
    Game,
}

/// The panels in which one mod is edited.
pub struct Workshop {
    mod_name: String,
    document: ScriptDocument,
    autosave: Autosave<ModDraft, String>,
    source: SourcePanel,
    question: Option<Question>,
    chore: Option<ChoreDialog>,
    comparison: Option<Comparison>,
    /// Whether a comparison is to start, once the game has read the mod as it was just saved.
    wants_comparison: bool,
    tab: Tab,
}

impl Workshop {
    /// Opens a mod, or tells the user why it cannot be opened.
    pub fn open(shell: &mut Shell, file: &ScriptFile) -> Option<Self> {
        let document = shell.report(ScriptDocument::open(&shell.store, file))?;
        Some(Self::new(file.name.clone(), document, None))
    }

    /// Opens the work that a crash has left in `slot`.
    pub fn restore(script: UnsavedScript, slot: DraftSlot<ModDraft>) -> Self {
        Self::new(script.name, script.document, Some(slot))
    }

    fn new(mod_name: String, document: ScriptDocument, slot: Option<DraftSlot<ModDraft>>) -> Self {
        Self {
            mod_name,
            document,
            autosave: Autosave::new(slot),
            source: SourcePanel::default(),
            question: None,
            chore: None,
            comparison: None,
            wants_comparison: false,
            tab: Tab::Code,
        }
    }

    pub fn mod_name(&self) -> &str {
        &self.mod_name
    }

    /// The file that the game should run for this mod. `None` while it is a copy that has never been saved.
    pub fn saved_file(&self) -> Option<ScriptFile> {
        self.document.saved_file()
    }

    pub fn has_unsaved_work(&self) -> bool {
        self.document.is_dirty()
    }

    /// Notes the game's score, to compare it with the score after the game is played again.
    pub fn before_replay(&mut self, session: &Session) {
        self.source.reports.remember_score(session);
    }

    /// Shows what another program has written to the open file, unless that would lose edits.
    pub fn follow_file(&mut self, shell: &mut Shell) {
        shell.report(self.document.follow_file());
    }

    /// Writes a draft of the unsaved text once that is due. Call it in frames that do not show the workshop.
    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell) {
        let make_draft = || Ok(self.document.to_draft(&self.mod_name));
        self.autosave.update(ctx, shell, unsaved_text(&self.document), make_draft);
    }

    /// Writes a draft of the unsaved text at once, because the process is about to end.
    pub fn keep_draft(&mut self, shell: &mut Shell) {
        let make_draft = || Ok(self.document.to_draft(&self.mod_name));
        self.autosave.write_now(shell, unsaved_text(&self.document), make_draft);
    }

    /// Returns `go` if the workshop can be dropped now.
    ///
    /// Otherwise it asks about the unsaved text, and may later send `go` back in a [`Request::Close`].
    pub fn may_close(&mut self, go: Navigation) -> Option<Navigation> {
        if self.document.is_dirty() {
            self.question = Some(Question::Unsaved(go));
            return None;
        }
        self.autosave.discard();
        Some(go)
    }

    /// Shows the top bar, the key bar and the source. `notice` adds what the game has to say under the source.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        game: &GameView<'_>,
        notice: impl FnOnce(&mut Ui),
    ) -> Vec<Request> {
        let mut requests = Vec::new();
        self.show_comparison(ui, shell, game);
        let mut saves =
            keys::presses(ui.ctx()).any(|stroke| stroke.key == Key::S && stroke.modifiers.command);
        match top_bar::show(ui, &self.document, &self.mod_name, game) {
            Some(top_bar::Pressed::Save) => saves = true,
            Some(top_bar::Pressed::OpenInOwnEditor) => shell.open(self.document.path()),
            Some(top_bar::Pressed::Game(request)) => requests.push(request),
            None => {}
        }
        show_keys(ui, game.hints);
        let is_small = Device::of(ui.ctx()).is_small();
        if is_small {
            let mut open_tab = Some(self.tab);
            widgets::tabs(ui, &mut open_tab, &[(Tab::Code, t!("Code")), (Tab::Game, t!("Game"))]);
            self.tab = open_tab.unwrap_or(self.tab);
        }
        let shows_code = !is_small || self.tab == Tab::Code;
        if shows_code
            && let Some(tool) = self.source.show(ui, &mut self.document, &self.mod_name, game, notice)
        {
            requests.extend(self.use_tool(tool, shell, game));
            ui.ctx().request_repaint();
        }
        // Only now does the document hold what was typed in this frame.
        if saves {
            requests.extend(self.save_or_ask(shell, game, None));
            ui.ctx().request_repaint();
        }
        self.autosave(ui.ctx(), shell);
        requests.extend(self.show_question(ui, shell, game));
        requests.extend(self.show_chore(ui, shell));
        requests
    }

    fn use_tool(&mut self, tool: Tool, shell: &mut Shell, game: &GameView<'_>) -> Vec<Request> {
        match tool {
            Tool::OpenFile(path) => self.open_sibling(shell, &path),
            Tool::Edit(command) => self.source.code.commands.push(command),
            Tool::NewMod(_) if self.document.is_dirty() => {
                shell.show_error(t!("Save the mod that is open first"))
            }
            Tool::NewMod(starter) => {
                let file = shell.report(shell.store.new_script(starter));
                return Vec::from_iter(file.map(Request::Open));
            }
            Tool::Chore(chore) => {
                let Some(path) = self.saved_file().and_then(|file| file.path) else { return Vec::new() };
                let open_file = self.document.path_in_folder();
                self.chore = shell.report(ChoreDialog::new(chore, shell, &path, open_file, game.file));
            }
            Tool::Compare if self.document.is_dirty() => {
                let requests = self.save_or_ask(shell, game, None);
                self.wants_comparison = !requests.is_empty();
                return requests;
            }
            Tool::Compare => {
                self.wants_comparison = true;
                return Vec::from_iter((!game.level.has_mod(&self.mod_name)).then_some(Request::RunMod));
            }
        }
        Vec::new()
    }

    fn show_comparison(&mut self, ui: &Ui, shell: &mut Shell, game: &GameView<'_>) {
        let name = &self.mod_name;
        if std::mem::take(&mut self.wants_comparison) {
            if game.scripts.iter().any(|script| normalize_name(&script.name) == normalize_name(name)) {
                self.comparison =
                    Some(Comparison::start(Experiment::new(game.level, game.board, game.scripts, name)));
            } else {
                shell.show_error(t!("%{name} is missing", name));
            }
        }
        if self.comparison.take_if(|comparison| comparison.show(ui, name)).is_some() {
            ui.ctx().request_repaint();
        }
    }

    fn show_chore(&mut self, ui: &Ui, shell: &mut Shell) -> Vec<Request> {
        let Some(change) = self.chore.as_mut().and_then(|chore| chore.show(ui, shell)) else {
            return Vec::new();
        };
        self.chore = None;
        let name = self.mod_name.clone();
        match change {
            Change::None => Vec::new(),
            Change::Renamed(file) => vec![Request::Replace(name, Some(file.clone())), Request::Open(file)],
            Change::Deleted => vec![Request::Replace(name, None), Request::Close(Navigation::Back)],
            Change::Files(file, wanted) => {
                let open = self.document.path_in_folder().filter(|_| Storage::exists(self.document.path()));
                if let Some(document) = shell.report(ScriptDocument::open(&shell.store, &file)) {
                    self.document = document;
                    self.open_sibling(shell, wanted.or(open).as_deref().unwrap_or(MAIN_FILE));
                }
                vec![Request::RunMod]
            }
        }
    }

    /// Whether the code fills the window.
    pub fn hides_game(&self, device: Device) -> bool {
        device.is_small() && self.tab == Tab::Code
    }

    fn open_sibling(&mut self, shell: &mut Shell, path_in_folder: &str) {
        if self.document.is_dirty() {
            return shell.show_error(t!("Save the file that is open first"));
        }
        let Some(opened) = self.document.open_sibling(path_in_folder) else { return };
        if let Some(document) = shell.report(opened) {
            self.document = document;
            self.source.forget_file();
        }
    }

    /// Saves, unless that would replace what another program has written. `then` is where to go afterwards.
    fn save_or_ask(
        &mut self,
        shell: &mut Shell,
        game: &GameView<'_>,
        then: Option<Navigation>,
    ) -> Vec<Request> {
        if self.document.has_changed_on_disk() {
            self.question = Some(Question::ChangedOnDisk(then));
            return Vec::new();
        }
        self.save(shell, game, then)
    }

    fn save(&mut self, shell: &mut Shell, game: &GameView<'_>, then: Option<Navigation>) -> Vec<Request> {
        if shell.report(self.document.save()).is_none() {
            return Vec::new();
        }
        self.autosave.discard();
        shell.report(shell.store.install_language_server_files());
        let has_moves = game.slot.session.record().is_some_and(|record| record.turns.len() > 1);
        if has_moves {
            self.source.reports.suggest_scores();
        }
        let mut requests = vec![Request::RunMod];
        requests.extend(then.map(Request::Close));
        requests
    }

    fn show_question(&mut self, ui: &Ui, shell: &mut Shell, game: &GameView<'_>) -> Vec<Request> {
        let Some(question) = &self.question else { return Vec::new() };
        let Some(answer) = question.show(ui, &self.document, &self.mod_name) else { return Vec::new() };
        ui.ctx().request_repaint();
        let then = self.question.take().and_then(Question::destination);
        match answer {
            Answer::Save => self.save_or_ask(shell, game, then),
            Answer::Overwrite => self.save(shell, game, then),
            Answer::Discard => {
                self.autosave.discard();
                then.map(Request::Close).into_iter().collect()
            }
            Answer::Load => match shell.report(self.document.revert()) {
                Some(()) => vec![Request::RunMod],
                None => Vec::new(),
            },
            Answer::KeepEditing => Vec::new(),
        }
    }
}

fn unsaved_text(document: &ScriptDocument) -> Option<&String> {
    document.is_dirty().then_some(&document.text)
}

fn show_keys(ui: &mut Ui, game_hints: &[Hint]) {
    let mut hints = vec![("Ctrl+S".to_owned(), t!("Save and replay"))];
    if ui.ctx().text_edit_focused() {
        let editing = [
            ("F1", t!("Help")),
            ("Ctrl+Space", t!("Complete the word")),
            ("Ctrl+F", t!("Find and replace")),
            ("Esc", t!("Hand the keys to the board")),
        ];
        hints.extend(editing.map(|(keys, effect)| (keys.to_owned(), effect)));
    } else {
        hints.extend(game_hints.iter().take(MAX_GAME_HINTS).cloned());
    }
    key_bar::bar(ui, &hints);
}

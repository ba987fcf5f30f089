//! Which screen is showing, and the ways between them.

use std::path::{Path, PathBuf};

use egui::{Context, Ui, ViewportCommand};

use super::edit::{Editor, Intent};
use super::install::Install;
use super::list::List;
use super::mods::tick;
use super::play::Play;
use super::recovery::Recovery;
use super::replay::Viewer;
use super::shell::{Go, Shell};
use super::typing::Typing;
use super::watch::Watch;
use super::{keys, paint, settings, theme, widgets};
use crate::editor::Document;
use crate::format::array::Numbering;
use crate::format::link;
use crate::rules::RuleSet;
use crate::start::Start;
use crate::store::{Input, LevelFile, REPLAY_EXTENSION, ScriptFile, Store, files};

/// A game lies over the editor, the editor over a replay, and that over the list.
pub struct App {
    pub(super) shell: Shell,
    list: List,
    pub(super) editor: Option<Editor>,
    pub(super) play: Option<Play>,
    viewer: Option<Viewer>,
    recovery: Recovery,
    watch: Watch,
    install: Option<Install>,
}

impl App {
    pub fn new(ctx: &Context, store: Store, start: Start) -> Self {
        theme::install(ctx);
        ctx.add_plugin(Typing::default());
        keep_frame_memory();
        let mut shell = Shell::new(store);
        let (list, recovery) = (List::new(&shell), Recovery::new(&mut shell));
        let mut app = Self {
            shell,
            list,
            editor: None,
            play: None,
            viewer: None,
            recovery,
            watch: Watch::default(),
            install: None,
        };
        // The command line has read its level in English.
        match start {
            Start::List => {}
            Start::Play(file, mods) => app.start_game(file.translated(), mods),
            Start::Watch(replay) => app.go(ctx, Go::Watch(replay)),
            Start::Edit(file) => app.go(
                ctx,
                Go::edit(file.map(LevelFile::translated).map_or_else(Document::blank, Document::open)),
            ),
        }
        app
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        let speaks_anew = settings::take_effect(ctx, &mut self.shell);
        if let Some(play) = self.play.as_mut().filter(|_| self.shell.settings.is_some()) {
            play.simulation.lose_focus();
        }
        paint::backdrop(ui.painter(), ui.max_rect(), paint::Backdrop::Home);
        if self.watch.has_news(ctx, self.folders()) || speaks_anew {
            self.read_files_again();
        }
        let go = match (&mut self.play, &mut self.editor) {
            (Some(play), _) => play.show(ui, &mut self.shell),
            (None, Some(editor)) => editor.show(ui, &mut self.shell),
            (None, None) => match &mut self.viewer {
                Some(viewer) => viewer.show(ui, &mut self.shell),
                None => self.list.show(ui, &mut self.shell),
            },
        };
        if let Some(go) = go.or_else(|| self.take_drop(ctx)).or_else(|| self.take_link(ctx)) {
            self.go(ctx, go);
        }
        self.tend_install(ui);
        self.tend_workshop(ctx);
        self.tend_editor(ui);
        self.offer_scripts_back(ui);
        settings::show(ui, &mut self.shell);
        self.shell.show_message(ui);
        widgets::ring_focus(ctx);
        self.shell.has_keys = keys::are_free(ctx);
    }

    #[cfg(any(test, feature = "bench"))]
    pub fn simulation(&self) -> Option<&crate::realtime::Simulation> {
        Some(&self.play.as_ref()?.simulation)
    }

    /// The first board of the game being played.
    #[cfg(any(test, feature = "bench"))]
    pub fn board_loop(&self) -> Option<&crate::realtime::BoardLoop> {
        self.simulation()?.slots[0].board_loop.as_ref()
    }

    /// Keeps what would be lost with the process.
    pub fn close(&mut self) {
        if let Some(play) = &mut self.play {
            play.keep_script_draft(&mut self.shell);
        }
        self.end_game();
        self.shell.save_what_is_left();
        if let Some(editor) = &mut self.editor {
            editor.autosave_now(&mut self.shell);
        }
    }

    fn go(&mut self, ctx: &Context, go: Go) {
        ctx.request_repaint();
        let next = self.play.as_ref().and_then(|play| self.list.after(play.place())).cloned();
        let was_playing = self.end_game();
        match (go, next) {
            (Go::Play(file), _) | (Go::Next, Some(file)) => self.start_game(file, Vec::new()),
            (Go::Edit(document), _) => self.editor = Some(Editor::new(&self.shell, *document)),
            (Go::Watch(replay), _) => self.viewer = Viewer::new(&mut self.shell, replay),
            (Go::PlayTest, _) => {
                self.play = self.editor.as_ref().map(|editor| Play::test(&self.shell, editor.as_file()))
            }
            (Go::Workshop(file), _) => {
                self.list.reload(&self.shell);
                let game = self.editor.as_ref().map(|editor| Play::test(&self.shell, editor.as_file()));
                let practice = || {
                    self.list
                        .practice_for(&file.name)
                        .map(|level| Play::new(&self.shell, level, Vec::new(), false))
                };
                self.play = game.or_else(practice);
                if let Some(play) = &mut self.play {
                    play.open_workshop(&mut self.shell, &file, true);
                }
            }
            (Go::Back | Go::Next, _) => {
                self.viewer.take_if(|_| !was_playing && self.editor.is_none());
                if let Some(editor) = self.editor.take_if(|_| !was_playing) {
                    self.list.select(editor.place());
                }
                self.read_files_again();
            }
            (Go::Quit, _) => {
                // Coming from the workshop, the editor has yet to have its say.
                self.editor.take_if(|_| !was_playing);
                ctx.send_viewport_cmd(ViewportCommand::Close);
            }
        }
    }

    fn start_game(&mut self, file: LevelFile, extra: Vec<ScriptFile>) {
        let has_next = self.list.after(&file.place).is_some();
        self.list.select(&file.place);
        self.play = Some(Play::new(&self.shell, file, extra, has_next));
    }

    /// Says whether there was one.
    fn end_game(&mut self) -> bool {
        let Some(mut play) = self.play.take() else { return false };
        play.keep_best(&mut self.shell);
        if let Some(editor) = &mut self.editor {
            play.take_amendments().into_iter().for_each(|change| editor.amend(change));
        }
        true
    }

    /// A dropped mod is ticked on the screen that is showing.
    fn tend_install(&mut self, ui: &Ui) {
        let Some(outcome) = self.install.as_ref().and_then(|install| install.show(ui, &mut self.shell))
        else {
            return;
        };
        self.install = None;
        ui.ctx().request_repaint();
        let Some(name) = outcome else { return };
        match (&mut self.play, &mut self.editor) {
            (Some(play), _) => play.add_mod(&self.shell, &name),
            (None, Some(editor)) => editor.amend(|level| tick(level, &name, true)),
            (None, None) => tick(&mut self.shell.picks, &name, true),
        }
        self.read_files_again();
    }

    fn offer_scripts_back(&mut self, ui: &Ui) {
        if self.play.is_some() || self.editor.is_some() {
            return;
        }
        let Some((script, slot)) = self.recovery.show_scripts(ui) else { return };
        self.go(ui.ctx(), Go::Workshop(script.file(&self.shell)));
        if let Some(play) = &mut self.play {
            play.restore_workshop(&self.shell, script, slot);
        }
    }

    fn tend_workshop(&mut self, ctx: &Context) {
        let is_closing = ctx.input(|input| input.viewport().close_requested());
        if let Some(play) = self.play.as_mut().filter(|play| is_closing && play.has_unsaved_script()) {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            play.unless_unsaved(Go::Quit);
        }
    }

    /// What must go on whichever screen is showing: the editor's draft, and its say in quitting.
    fn tend_editor(&mut self, ui: &Ui) {
        let is_clean = self.editor.as_ref().is_none_or(|editor| !editor.is_dirty());
        if self.play.is_none()
            && is_clean
            && let Some((document, slot)) = self.recovery.show(ui)
        {
            self.editor = Some(Editor::restored(&self.shell, document, slot));
        }
        let Some(editor) = &mut self.editor else { return };
        self.play.iter_mut().flat_map(Play::take_amendments).for_each(|change| editor.amend(change));
        editor.autosave(ui.ctx(), &mut self.shell);
        if editor.is_dirty()
            && !self.play.as_ref().is_some_and(Play::has_unsaved_script)
            && ui.input(|input| input.viewport().close_requested())
        {
            ui.ctx().send_viewport_cmd(ViewportCommand::CancelClose);
            editor.request(&mut self.shell, Intent::Quit);
            self.end_game();
        }
    }

    fn folders(&self) -> Vec<PathBuf> {
        let mut folders = match (&self.play, &self.editor) {
            (Some(play), _) => play.catalog().folders(),
            (None, Some(editor)) => editor.catalog().folders(),
            (None, None) => self.list.folders(),
        };
        folders.push(self.shell.store.scripts_folder());
        folders.sort();
        folders.dedup();
        folders
    }

    fn read_files_again(&mut self) {
        match (&mut self.play, &mut self.editor) {
            (Some(play), _) => play.reload(&mut self.shell),
            (None, Some(editor)) => editor.reload(&self.shell),
            (None, None) => self.list.reload(&self.shell),
        }
    }

    /// A dropped level is played, unless the editor is open. Source code always goes to the editor.
    fn take_drop(&mut self, ctx: &Context) -> Option<Go> {
        let path = ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))?;
        if files::has_extension(&path, REPLAY_EXTENSION) {
            if self.editor.is_some() || self.play.as_ref().is_some_and(Play::has_unsaved_script) {
                self.shell.complain(t!("Close the editor to watch a replay"));
                return None;
            }
            return self.shell.report(Input::read(&path).and_then(|input| input.replay())).map(Go::Watch);
        }
        let file = self.read_dropped(&path)?;
        self.receive(ctx, file)
    }

    /// The other screens take all that is pasted. A game is left only for a link.
    fn take_link(&mut self, ctx: &Context) -> Option<Go> {
        let text = keys::pasted(ctx)
            .filter(|text| self.play.is_some() && !ctx.text_edit_focused() && link::is_link(text))?;
        let file = self.shell.report(Input::pasted(text).level())?;
        self.receive(ctx, file)
    }

    fn receive(&mut self, ctx: &Context, file: LevelFile) -> Option<Go> {
        match &mut self.editor {
            _ if self.play.as_ref().is_some_and(Play::has_unsaved_script) => {
                self.shell.complain(t!("Save the mod that is open first"));
                None
            }
            Some(editor) => {
                self.play = None;
                ctx.request_repaint();
                editor.request(&mut self.shell, Intent::Open(file))
            }
            None if file.is_more_than_cells()
                && self.shell.store.scripts_of(&file.level, &file.place).is_ok() =>
            {
                Some(Go::Play(file))
            }
            None => Some(Go::edit(Document::open(file))),
        }
    }

    fn read_dropped(&mut self, path: &Path) -> Option<LevelFile> {
        if files::has_extension(path, "lua") {
            self.install = self.shell.report(Install::of(&self.shell, path));
            return None;
        }
        let read = |input| LevelFile::parse_any(&input, RuleSet::Classic, Numbering::default());
        self.shell.report(Input::read(path).and_then(read))
    }
}

/// A frame's triangles take a few megabytes, which glibc would hand back to the system and fault in
/// again on every frame. It keeps twice the largest block that has been freed: see mallopt(3).
fn keep_frame_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

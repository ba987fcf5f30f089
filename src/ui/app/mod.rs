//! The stack of screens, and all that happens whichever of them is showing.

mod arrivals;
mod closing;
mod install;
#[cfg(target_family = "wasm")]
mod page;
mod transfer;
mod watch;
#[cfg(not(target_family = "wasm"))]
mod window;

use std::path::PathBuf;

use egui::{Context, Ui};

use self::arrivals::DroppedItem;
use self::closing::Departure;
use self::install::Install;
pub use self::transfer::Transfer;
use self::watch::Watch;
#[cfg(not(target_family = "wasm"))]
pub use self::window::open;
use super::device::Device;
use super::edit::Editor;
use super::home::Home;
use super::input::keyboard::{KeyUse, SteadyKeyNames};
use super::input::keys;
use super::input::typing::Typing;
use super::list::List;
use super::pack::{OfferScreen, PackScreen};
use super::play::Play;
use super::recovery::Recovery;
use super::replay::Viewer;
use super::screen::{Navigation, Screen};
use super::settings::Settings;
use super::shell::Shell;
use super::{paint, theme, widgets};
use crate::editor::LevelDocument;
use crate::host::PathKind;
use crate::host::system::PathDialog;
use crate::mods::media::Skin;
use crate::play::{Playthrough, Start};
use crate::store::{LevelFile, Place, ScriptFile, Section, Store};

/// The whole user interface, apart from the window that it is shown in.
pub struct App {
    pub(super) shell: Shell,
    /// The open screens, of which the last is showing. The first is the home screen, which never closes.
    screens: Vec<Box<dyn Screen>>,
    settings: Settings,
    recovery: Recovery,
    watch: Watch,
    /// What has been dropped or pasted during a game, while the player is asked about it.
    unconfirmed: Option<DroppedItem>,
    /// Files to open in the next frame, as if they had been dropped.
    chosen_files: Vec<PathBuf>,
    /// The dialog that chooses one.
    file_dialog: Option<PathDialog>,
    /// A dropped mod that is being installed.
    install: Option<Install>,
    /// An export or an import of the player's data.
    transfer: Option<Transfer>,
    /// Where the user has asked to go, while the top screen finishes a move.
    departure: Option<Departure>,
}

impl App {
    /// An app that shows `start` over the home screen.
    pub fn new(ctx: &Context, store: Store, start: Start) -> Self {
        theme::install(ctx);
        ctx.add_plugin(SteadyKeyNames::default());
        ctx.add_plugin(Typing::default());
        keep_frame_memory();
        let mut shell = Shell::new(store);
        let mut app = Self {
            screens: vec![Box::new(Home::new(&shell))],
            recovery: Recovery::new(&mut shell),
            settings: Settings::default(),
            watch: Watch::default(),
            unconfirmed: None,
            chosen_files: Vec::new(),
            file_dialog: None,
            install: None,
            transfer: None,
            departure: None,
            shell,
        };
        app.begin(ctx, start);
        app
    }

    fn begin(&mut self, ctx: &Context, start: Start) {
        // The command line has read its level in English, so the level is translated here.
        match start {
            Start::Home => {}
            Start::Play(file, mods) => self.push(Play::new(&self.shell, file.translated(), mods)),
            Start::PendingPack(offer) => self.push(OfferScreen::of(&self.shell, *offer)),
            Start::Pack(folder) => self.push(PackScreen::open(&self.shell, &folder)),
            Start::Watch(replay) => self.go(ctx, Navigation::Watch(replay.translated())),
            Start::Race(replay) => {
                self.push(Play::of(&self.shell, Playthrough::race(&self.shell.records, &replay.translated())))
            }
            Start::PublishedPack(pack) => {
                let go = self.list_published(pack);
                self.go(ctx, go);
            }
            Start::Edit(Some(file)) => {
                self.go(ctx, Navigation::edit(LevelDocument::open(LevelFile::translated(file))))
            }
            Start::Edit(None) => self.go(ctx, Navigation::edit(LevelDocument::blank())),
        }
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = &ui.ctx().clone();
        if Device::begin_frame(ctx) {
            ui.reset_style();
        }
        let has_new_language = self.settings.apply(ctx, &mut self.shell);
        self.reload_if_needed(ctx, has_new_language);
        self.shell.poll_looks(ctx);
        self.update_covered_screens(ctx);
        let files = self.take_files(ctx);

        paint::set_skin(Skin::layered([&self.shell.looks.skin, &self.top().skin()]));
        paint::backdrop(ui.painter(), ui.max_rect(), self.top().backdrop());
        let last = self.screens.len() - 1;
        let go = self.screens[last].show(ui, &mut self.shell);
        let go = go.or_else(|| self.receive(ctx, files)).or_else(|| self.confirm_arrival(ui));
        self.go_when_resolved(ctx, go);

        self.show_install(ui);
        self.guard_unsaved_work(ctx);
        self.offer_recovery(ui);
        self.show_settings(ui);
        self.shell.show_message(ui);
        self.shell.play_music(self.top().music());
        widgets::outline_focus(ctx);
        self.shell.has_keys = keys::are_free(ctx);
        self.key_use().set(ctx);
        Device::end_frame(ctx);
    }

    /// Shows the settings, or the export or the import of data that is under way.
    fn show_settings(&mut self, ui: &Ui) {
        if let Some(transfer) = self.transfer.take() {
            self.transfer = transfer.show(ui, &mut self.shell);
            if self.transfer.is_none() {
                self.reload_top();
            }
        } else {
            self.transfer = self.settings.show(ui, &mut self.shell);
        }
    }

    /// Reads levels and mods again if their files have changed, or the language has.
    fn reload_if_needed(&mut self, ctx: &Context, has_new_language: bool) {
        if has_new_language {
            self.shell.read_levels();
        }
        let mut folders = self.top().folders(&self.shell);
        folders.push(self.shell.store.scripts_folder());
        folders.extend(self.shell.looks.folders.iter().cloned());
        folders.sort();
        folders.dedup();
        if self.watch.needs_reload(ctx, folders) || has_new_language {
            self.shell.read_looks();
            self.reload_top();
        }
    }

    /// Whether the keys move a piece, in a game or in the settings.
    fn is_steering(&self) -> bool {
        (self.top().is_steering() && self.shell.has_keys) || self.settings.is_steering()
    }

    fn key_use(&self) -> KeyUse {
        if !self.is_steering() {
            KeyUse::Menus
        } else if self.shell.bindings.uses_control() {
            KeyUse::SteeringWithControl
        } else {
            KeyUse::Steering
        }
    }

    fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn top_is<T: Screen>(&self) -> bool {
        self.top().as_a::<T>().is_some()
    }

    /// The highest open screen of a type.
    pub(super) fn screen<T: Screen>(&self) -> Option<&T> {
        self.screens.iter().rev().find_map(|screen| screen.as_a())
    }

    fn push(&mut self, screen: impl Screen) {
        self.screens.push(Box::new(screen));
    }

    /// Closes the top screen, unless that is the home screen.
    fn close_top(&mut self) {
        self.hand_over_amendments();
        let is_home = self.screens.len() == 1;
        let Some(mut screen) = self.screens.pop_if(|_| !is_home) else { return };
        screen.leave(&mut self.shell);
        if let Some(play) = screen.as_a::<Play>() {
            self.shell.last_opened = Some(play.place().clone());
        } else if let Some(editor) = screen.as_a::<Editor>() {
            self.shell.last_opened = Some(editor.place().clone());
        }
    }

    /// Closes the top screen if it is a `T`.
    fn close_if<T: Screen>(&mut self) {
        if self.top_is::<T>() {
            self.close_top();
        }
    }

    /// Closes screens until the one at `index` is on top.
    fn close_above(&mut self, index: usize) {
        while self.screens.len() > index + 1 {
            self.close_top();
        }
    }

    fn reload_top(&mut self) {
        let last = self.screens.len() - 1;
        self.screens[last].reload(&mut self.shell);
    }

    /// Opens and closes screens as `go` asks.
    pub(super) fn go(&mut self, ctx: &Context, go: Navigation) {
        ctx.request_repaint();
        if matches!(
            go,
            Navigation::Play(_) | Navigation::Begin(_) | Navigation::Edit(_) | Navigation::Workshop(_)
        ) {
            self.close_if::<Play>();
        }
        match go {
            Navigation::Back => {
                self.close_top();
                self.reload_top();
            }
            Navigation::Open(screen) => self.screens.push(screen),
            Navigation::Play(file) => self.push(Play::new(&self.shell, file, Vec::new())),
            Navigation::Begin(game) => self.push(Play::of(&self.shell, *game)),
            Navigation::Edit(document) => {
                // The editor lists a puzzle's solutions.
                self.shell.records.note_answer_seen(document.level());
                self.push(Editor::new(&self.shell, *document));
            }
            Navigation::Watch(replay) => {
                self.shell.records.note_replay_watched(&replay);
                if let Some(viewer) = Viewer::new(&mut self.shell, replay) {
                    self.push(viewer);
                }
            }
            Navigation::Browse(section) => self.push(List::new(&self.shell, section)),
            Navigation::Reveal(place) => self.reveal(place),
            Navigation::PlayTest => {
                if let Some(play) = self.play_test() {
                    self.push(play);
                }
            }
            Navigation::Workshop(file) => self.open_workshop(&file),
            Navigation::ChooseFile => {
                self.file_dialog = Some(PathDialog::open(PathKind::File, PathBuf::new()))
            }
            Navigation::Quit => self.quit(ctx),
        }
    }

    /// Closes the top screen, and selects a level in the list.
    fn reveal(&mut self, place: Place) {
        self.close_top();
        if !self.top_is::<List>() {
            self.push(List::new(&self.shell, Section::Own));
        }
        self.shell.last_opened = Some(place);
        self.reload_top();
    }

    /// A game of the editor's level, if the editor is on top.
    fn play_test(&self) -> Option<Play> {
        Some(Play::test(&self.shell, self.top().as_a::<Editor>()?.as_file()))
    }

    /// Opens a mod's code beside a game of the editor's level, or else of a level that suits the mod.
    pub(crate) fn open_workshop(&mut self, file: &ScriptFile) {
        self.reload_top();
        let play = self.play_test().or_else(|| {
            let rules = self.top().as_a::<List>().and_then(|list| list.rules_of_mod(&file.name));
            let level = self.shell.campaign.to_try_mod(&file.name, rules)?;
            Some(Play::new(&self.shell, level, Vec::new()))
        });
        if let Some(mut play) = play {
            play.open_workshop(&mut self.shell, file, true);
            self.push(play);
        }
    }

    /// Lets each screen wait that lies under another screen, or under one of the app's own dialogs.
    fn update_covered_screens(&mut self, ctx: &Context) {
        self.hand_over_amendments();
        let has_dialog = self.settings.is_open()
            || self.unconfirmed.is_some()
            || self.install.is_some()
            || self.transfer.is_some();
        let covered = if has_dialog { self.screens.len() } else { self.screens.len() - 1 };
        for screen in &mut self.screens[..covered] {
            screen.while_covered(ctx, &mut self.shell);
        }
    }

    /// Passes the changes that a play-test has made to its level on to the editor under it.
    fn hand_over_amendments(&mut self) {
        let [.., below, top] = &mut self.screens[..] else { return };
        if let (Some(editor), Some(play)) = (below.as_a_mut::<Editor>(), top.as_a_mut::<Play>()) {
            for amendment in play.take_amendments() {
                editor.amend(amendment);
            }
        }
    }
}

#[cfg(any(test, feature = "bench"))]
impl App {
    /// An app that shows the list of the user's own levels, or of the lessons if there are none.
    pub fn at_list(ctx: &Context, store: Store) -> Self {
        let mut app = Self::new(ctx, store, Start::Home);
        let has_own = !app.shell.campaign.packs(Section::Own).is_empty();
        app.go(ctx, Navigation::Browse(if has_own { Section::Own } else { Section::Learn }));
        app
    }

    /// The game that is being played.
    pub fn simulation(&self) -> Option<&crate::play::realtime::Simulation> {
        Some(&self.screen::<Play>()?.playthrough.game.simulation)
    }

    /// The first board of the game being played.
    pub fn board_loop(&self) -> Option<&crate::play::realtime::BoardLoop> {
        self.simulation()?.slots[0].board_loop.as_ref()
    }
}

/// Stops glibc from handing the memory of each frame's triangles back to the system, which is slow.
/// It keeps twice the size of the largest block that has been freed: see mallopt(3).
fn keep_frame_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

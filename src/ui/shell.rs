//! What every screen shares: the user's data, the message line, the speaker and the desktop.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use egui::{Align2, Area, Color32, Frame, Id, Margin, Order, Ui};

use super::device::Device;
use super::input::bindings::Bindings;
use super::sound::{Music, SoundEffect, Speaker, Track};
use super::{paint, theme};
use crate::formats::share_link::Written;
use crate::host::{IS_BROWSER, Storage, system};
use crate::play::realtime::{Handling, SoundCue};
use crate::play::{Campaign, Effect, Records};
use crate::rules::ActionKind;
use crate::rules::level::Level;
use crate::store::{CosmeticMods, Place, Preferences, PublishedPack, Store, StoredFile, files};
use crate::text::words::normalize_name;
use crate::text::{Problem, language};

/// A short text over the screen, which goes away by itself.
struct Message {
    text: String,
    color: Color32,
    seconds: f64,
    /// When it goes away, by egui's clock. This is set when it is first shown.
    until: Option<f64>,
}

/// The state and the services that outlive any one screen.
pub struct Shell {
    pub store: Store,
    pub records: Records,
    /// Every level that the user can play.
    pub campaign: Rc<Campaign>,
    /// The pack of the published page that has been opened. It is listed with the user's own, and never saved.
    pub published: Option<PublishedPack>,
    /// The level of the game or the editor that was closed last, for a list to select.
    pub last_opened: Option<Place>,
    pub preferences: StoredFile<Preferences>,
    /// The cosmetic mods that the player keeps on in every game.
    pub looks: CosmeticMods,
    pub bindings: Bindings,
    /// The mods' actions in the game that was played last, and whether two players shared its keyboard.
    pub mod_actions: (Vec<ActionKind>, bool),
    /// Whether the arrows move a mod's cursor.
    #[cfg_attr(not(feature = "gamepad"), allow(dead_code))]
    pub is_aiming: bool,
    /// Whether the settings are to open in the next frame.
    pub wants_settings: bool,
    /// Whether the mods panel is unfolded.
    pub shows_mods: bool,
    /// `None` where there is no real window.
    pub speaker: Option<Speaker>,
    /// The mods and options that the player has ticked for every level.
    pub picks: Level,
    /// Whether the top screen may act on keys, because no field, menu or dialog wants them.
    /// It dates from the last frame, so that the Escape that closes a menu does nothing more.
    pub has_keys: bool,
    /// Hands a file or folder to the desktop. Tests replace it.
    pub opener: fn(&Path) -> io::Result<()>,
    message: Option<Message>,
}

impl Shell {
    /// Reads the user's settings, levels and progress.
    pub fn new(store: Store) -> Self {
        let mut shell = Self {
            records: Records::new(&store),
            preferences: store.preferences_document(),
            store,
            campaign: Rc::default(),
            published: None,
            last_opened: None,
            bindings: Bindings::of(&Preferences::default()),
            looks: CosmeticMods::default(),
            mod_actions: Default::default(),
            is_aiming: false,
            wants_settings: false,
            shows_mods: false,
            speaker: None,
            picks: Level { boards: Vec::new(), ..Level::blank("") },
            has_keys: true,
            opener: system::open_path,
            message: None,
        };
        // A problem with the settings is told in the system's language.
        shell.apply_language();
        shell.read_all();
        if Storage::is_folder(&shell.store.scripts_folder()) {
            // The folder may well be read-only, and nobody has asked for anything yet.
            drop(shell.store.install_language_server_files());
        }
        shell
    }

    /// Takes in what the data folder holds now: settings, levels, cosmetic mods and progress.
    pub fn read_all(&mut self) {
        let loaded = self.preferences.load();
        self.report(loaded);
        self.bind_keys();
        self.apply_language();
        self.read_levels();
        self.read_looks();
        let loaded = self.records.progress.load();
        self.report(loaded);
    }

    /// Brings [`Self::bindings`] up to date with the settings and the mods' actions.
    pub fn bind_keys(&mut self) {
        let (actions, is_shared) = &self.mod_actions;
        self.bindings = Bindings::of(&self.preferences).with_mods(&self.preferences, actions, *is_shared);
    }

    /// Saves the settings, and applies their keys.
    pub fn save_preferences(&mut self) {
        let saved = self.preferences.save();
        self.report(saved);
        self.bind_keys();
    }

    /// Switches to the chosen language, or else to the system's. Returns whether that is a change.
    pub fn apply_language(&self) -> bool {
        static SYSTEM: LazyLock<Option<String>> =
            LazyLock::new(|| system::language().filter(|_| !cfg!(test)));
        let chosen = Some(self.preferences.language.trim()).filter(|code| !code.is_empty());
        language::set(chosen.or(SYSTEM.as_deref()).unwrap_or_default())
    }

    /// Reads the list of all levels from disk again.
    pub fn read_levels(&mut self) {
        let mut campaign = Campaign::read(&self.store);
        if let Some(pack) = &self.published {
            campaign.add_first(pack);
        }
        self.campaign = Rc::new(campaign);
    }

    /// Reads the cosmetic mods that are kept on from disk again. They come on in [`Self::poll_looks`].
    pub fn read_looks(&mut self) {
        self.looks.reload(&self.store, &self.preferences.looks);
    }

    /// Puts on the cosmetic mods that have been read, and reports a new problem with them.
    pub fn poll_looks(&mut self, ctx: &egui::Context) {
        if self.looks.is_reloading() {
            ctx.request_repaint();
        }
        if let Some(problem) = self.looks.poll() {
            self.show_error(problem);
        }
    }

    /// Whether the player keeps this cosmetic mod on in every game.
    pub fn keeps_on(&self, name: &str) -> bool {
        self.preferences.looks.iter().any(|kept| normalize_name(kept) == normalize_name(name))
    }

    /// Turns a cosmetic mod on or off for every game, and saves that.
    pub fn keep_on(&mut self, name: &str, on: bool) {
        // Mods that no longer exist are forgotten too, since they have no box to untick.
        let is_there = |name: &str| self.store.find_script(name, &Place::Nowhere).is_ok();
        self.preferences.looks.retain(|kept| normalize_name(kept) != normalize_name(name) && is_there(kept));
        if on {
            self.preferences.looks.push(name.to_owned());
        }
        self.save_preferences();
        self.read_looks();
    }

    /// How the player wants held keys to repeat.
    pub fn handling(&self) -> Handling {
        let Preferences { das, arr, soft_drop, .. } = *self.preferences;
        Handling { repeat: (das, arr), soft_drop }
    }

    /// Plays sound effects at the player's volume.
    pub fn sound(&self, cues: impl IntoIterator<Item = SoundCue>) {
        let Preferences { volume, muted, .. } = *self.preferences;
        if let Some(speaker) = &self.speaker
            && !muted
            && volume > 0
        {
            for cue in cues {
                let replacement = cue.name().and_then(|name| paint::current_skin().sounds.get(name).cloned());
                speaker.play(SoundEffect { cue, replacement }, volume.min(100) as f32 / 100.0);
            }
        }
    }

    /// Chooses the music, which plays at the player's volume.
    pub fn play_music(&self, (track, is_in_danger): (Track, bool)) {
        let Preferences { music_volume, muted, .. } = *self.preferences;
        let volume = if muted { 0.0 } else { music_volume.min(100) as f32 / 100.0 };
        if let Some(speaker) = &self.speaker {
            speaker.set_music(
                Music { track, replacement: paint::current_skin().music.clone(), is_in_danger },
                volume,
            );
        }
    }

    /// Plays the sounds of a game, and shows its problems.
    pub fn apply_effects(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Sound(cue) => self.sound([cue]),
                Effect::Problem(problem) => self.show_error(problem),
            }
        }
    }

    /// Tries again to save whatever a full or read-only disk has refused. Returns whether all records are saved.
    pub fn save_what_is_left(&mut self) -> bool {
        self.save_preferences();
        let saved = self.records.save_what_is_left();
        self.report(saved).is_some()
    }

    /// Shows good news for a few seconds.
    pub fn show_notice(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), color: theme::GOOD, seconds: 4.0, until: None });
    }

    /// Tells the user where a file has been saved. A browser's paths would mean nothing to them.
    pub fn show_saved(&mut self, path: &Path) {
        let name = path.file_name().unwrap_or_default().display();
        self.show_notice(match (IS_BROWSER, path.starts_with(Storage::data_folder())) {
            (false, _) => t!("Saved %{path}", path = path.display()),
            (true, true) => t!("Saved %{name} in this browser", name),
            (true, false) => t!("Downloaded %{name}", name),
        });
    }

    /// Shows bad news for long enough to read it.
    pub fn show_error(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), color: theme::BAD, seconds: 12.0, until: None });
    }

    /// Returns the value of `result`, or shows its problem.
    pub fn report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.show_error(problem)).ok()
    }

    /// Puts a share link on the clipboard, or says why there is none.
    pub fn copy_link(&mut self, ctx: &egui::Context, written: Result<Written, String>) {
        match written {
            Ok(Written { link, left_out }) => {
                ctx.copy_text(link);
                let without = if left_out.is_empty() {
                    String::new()
                } else {
                    t!(", without its %{left_out}", left_out = left_out.join(", "))
                };
                self.show_notice(t!("Copied the link%{without}", without));
            }
            Err(cause) => self.show_error(t!("Nothing was copied: %{cause}", cause)),
        }
    }

    /// Opens a file or folder on the desktop, and shows its path in case nothing comes of that. A browser
    /// downloads it.
    pub fn open(&mut self, path: &Path) {
        match (self.opener)(path) {
            Ok(()) if IS_BROWSER => {}
            Ok(()) => self.show_notice(t!("Opening %{path}", path = path.display())),
            Err(_) => self.show_error(t!("No program is set up to open %{path}", path = path.display())),
        }
    }

    /// Opens a folder in the file manager, and creates it first if it is missing.
    pub fn open_folder(&mut self, folder: &Path) {
        match Storage::create_folder(folder) {
            Ok(()) => self.open(folder),
            Err(error) => self.show_error(files::failed("create", folder, &error)),
        }
    }

    /// Shows the latest message, until its time is up or it is clicked.
    pub fn show_message(&mut self, ui: &Ui) {
        let Some(message) = &mut self.message else { return };
        let now = ui.input(|input| input.time);
        let seconds_left = *message.until.get_or_insert(now + message.seconds) - now;
        // At the bottom of a touch screen, it would cover the buttons that steer.
        let is_touch = Device::of(ui.ctx()).is_touch();
        let (edge, offset) =
            if is_touch { (Align2::CENTER_TOP, 52.0) } else { (Align2::CENTER_BOTTOM, -8.0) };
        let area = Area::new(Id::unique("message")).order(Order::Tooltip).anchor(edge, [0.0, offset]);
        let shown = area.sense(egui::Sense::CLICK).show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).fill(theme::INK).stroke((1.5, message.color));
            frame.inner_margin(Margin::symmetric(16, 9)).show(ui, |ui| {
                ui.set_max_width((ui.ctx().content_rect().width() - 48.0).min(640.0));
                ui.label(&message.text);
            });
        });
        if seconds_left <= 0.0 || shown.response.clicked() {
            self.message = None;
        }
        ui.ctx().request_repaint_after_secs(if self.message.is_some() { seconds_left as f32 } else { 0.0 });
    }
}

/// The label for a button that calls [`Shell::open`] or [`Shell::open_folder`].
pub fn open_label(on_desktop: &'static str) -> &'static str {
    if IS_BROWSER { t!("Download") } else { on_desktop }
}

//! What every screen shares: the user's data, passing messages, and the desktop.

use std::fmt::Display;
use std::io;
use std::path::Path;
use std::rc::Rc;
use std::sync::LazyLock;

use egui::{Align2, Area, Color32, Frame, Id, Margin, Order, Ui};

use super::bindings::Bindings;
use super::sound::{Music, Speaker, Track};
use super::{paint, theme};
use crate::formats::link::Written;
use crate::play::realtime::{Handling, SoundCue};
use crate::play::{Campaign, Effect, Records};
use crate::rules::ActionKind;
use crate::rules::level::Level;
use crate::store::{KeptLooks, Place, Preferences, Store, files};
use crate::text::words::plain;
use crate::text::{Problem, language};

struct Message {
    text: String,
    color: Color32,
    seconds: f64,
    /// Set when it is first shown.
    until: Option<f64>,
}

pub struct Shell {
    pub store: Store,
    pub records: Records,
    pub campaign: Rc<Campaign>,
    /// The level of the game or the editor that was closed last, for a list to select.
    pub last_opened: Option<Place>,
    pub preferences: Preferences,
    pub looks: KeptLooks,
    pub bindings: Bindings,
    /// Those of the game that was played last, and whether two players shared its keyboard.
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
    /// Whether keys are the screen's. It dates from the last frame, so that the Escape that closes
    /// a menu or leaves a field does nothing more.
    pub has_keys: bool,
    /// Hands a file or folder to the desktop.
    pub opener: fn(&Path) -> io::Result<()>,
    message: Option<Message>,
}

impl Shell {
    pub fn new(store: Store) -> Self {
        let mut shell = Self {
            records: Records::new(&store),
            store,
            campaign: Rc::default(),
            last_opened: None,
            preferences: Preferences::default(),
            bindings: Bindings::of(&Preferences::default()),
            looks: KeptLooks::default(),
            mod_actions: Default::default(),
            is_aiming: false,
            wants_settings: false,
            shows_mods: false,
            speaker: None,
            picks: Level { boards: Vec::new(), ..Level::blank("") },
            has_keys: true,
            opener,
            message: None,
        };
        shell.speak();
        shell.preferences = shell.report(shell.store.preferences()).unwrap_or_default();
        shell.bindings = Bindings::of(&shell.preferences);
        shell.speak();
        shell.read_levels();
        shell.read_looks();
        let loaded = shell.records.progress.load();
        shell.report(loaded);
        if shell.store.scripts_folder().is_dir() {
            // The folder may well be read-only, and nobody has asked for anything yet.
            drop(shell.store.furnish_scripts());
        }
        shell
    }

    pub fn bind_keys(&mut self) {
        let (actions, is_shared) = &self.mod_actions;
        self.bindings = Bindings::of(&self.preferences).with_mods(&self.preferences, actions, *is_shared);
    }

    pub fn save_preferences(&mut self) {
        self.bind_keys();
        self.report(self.store.save_preferences(&self.preferences));
    }

    /// Takes up the chosen language, and says whether that is a change.
    pub fn speak(&self) -> bool {
        static SYSTEM: LazyLock<Option<String>> =
            LazyLock::new(|| sys_locale::get_locale().filter(|_| !cfg!(test)));
        let chosen = Some(self.preferences.language.trim()).filter(|code| !code.is_empty());
        language::set(chosen.or(SYSTEM.as_deref()).unwrap_or_default())
    }

    pub fn read_levels(&mut self) {
        self.campaign = Rc::new(Campaign::read(&self.store));
    }

    pub fn read_looks(&mut self) {
        let looks = self.looks.read_again(&self.store, &self.preferences.looks);
        if let Some(problem) = looks.problem.as_ref().filter(|_| looks.problem != self.looks.problem) {
            self.complain(problem);
        }
        self.looks = looks;
    }

    pub fn keeps_on(&self, name: &str) -> bool {
        self.preferences.looks.iter().any(|kept| plain(kept) == plain(name))
    }

    /// Turns a mod that only changes looks on or off, everywhere and for good.
    pub fn keep_on(&mut self, name: &str, on: bool) {
        // Those that have gone have no box to untick.
        let is_there = |name: &str| self.store.find_script(name, &Place::Nowhere).is_ok();
        self.preferences.looks.retain(|kept| plain(kept) != plain(name) && is_there(kept));
        self.preferences.looks.extend(on.then(|| name.to_owned()));
        self.save_preferences();
        self.read_looks();
    }

    pub fn handling(&self) -> Handling {
        let Preferences { das, arr, soft_drop, .. } = self.preferences;
        Handling { repeat: (das, arr), soft_drop }
    }

    pub fn sound(&self, cues: impl IntoIterator<Item = SoundCue>) {
        let Preferences { volume, muted, .. } = self.preferences;
        if let Some(speaker) = self.speaker.as_ref().filter(|_| !muted && volume > 0) {
            for cue in cues {
                let own = cue.name().and_then(|name| paint::worn().sounds.get(name).cloned());
                speaker.play(cue, own, volume.min(100) as f32 / 100.0);
            }
        }
    }

    pub fn play_music(&self, (track, danger): (Track, bool)) {
        let Preferences { music_volume, muted, .. } = self.preferences;
        let volume = if muted { 0.0 } else { music_volume.min(100) as f32 / 100.0 };
        if let Some(speaker) = &self.speaker {
            speaker.set_music(Music { track, own: paint::worn().music.clone(), danger, volume });
        }
    }

    pub fn pass_on(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Sound(cue) => self.sound([cue]),
                Effect::Problem(problem) => self.complain(problem),
            }
        }
    }

    /// Tries again whatever a full or read-only disk has kept in memory.
    pub fn save_what_is_left(&mut self) {
        let saved = self.records.save_what_is_left();
        self.report(saved);
    }

    pub fn tell(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), color: theme::GOOD, seconds: 4.0, until: None });
    }

    pub fn complain(&mut self, text: impl Display) {
        self.message =
            Some(Message { text: text.to_string(), color: theme::BAD, seconds: 12.0, until: None });
    }

    /// Shows the problem, if there is one.
    pub fn report<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.complain(problem)).ok()
    }

    pub fn copy_link(&mut self, ctx: &egui::Context, written: Result<Written, String>) {
        match written {
            Ok(Written { link, left_out }) => {
                ctx.copy_text(link);
                let without = if left_out.is_empty() {
                    String::new()
                } else {
                    t!(", without its %{left_out}", left_out = left_out.join(", "))
                };
                self.tell(t!("Copied the link%{without}", without));
            }
            Err(cause) => self.complain(t!("Nothing was copied: %{cause}", cause)),
        }
    }

    /// Opens a file or folder on the desktop. Its path is shown in case nothing comes of that.
    pub fn open(&mut self, path: &Path) {
        match (self.opener)(path) {
            Ok(()) => self.tell(t!("Opening %{path}", path = path.display())),
            Err(_) => self.complain(t!("No program is set up to open %{path}", path = path.display())),
        }
    }

    pub fn open_folder(&mut self, folder: &Path) {
        match std::fs::create_dir_all(folder) {
            Ok(()) => self.open(folder),
            Err(error) => self.complain(files::failed("create", folder, &error)),
        }
    }

    pub fn show_message(&mut self, ui: &Ui) {
        let Some(message) = &mut self.message else { return };
        let now = ui.input(|input| input.time);
        let left = *message.until.get_or_insert(now + message.seconds) - now;
        let area =
            Area::new(Id::unique("message")).order(Order::Tooltip).anchor(Align2::CENTER_BOTTOM, [0.0, -8.0]);
        let shown = area.sense(egui::Sense::CLICK).show(ui.ctx(), |ui| {
            let frame = Frame::popup(ui.style()).fill(theme::INK).stroke((1.5, message.color));
            frame.inner_margin(Margin::symmetric(16, 9)).show(ui, |ui| {
                ui.set_max_width(640.0);
                ui.label(&message.text);
            });
        });
        if left <= 0.0 || shown.response.clicked() {
            self.message = None;
        }
        ui.ctx().request_repaint_after_secs(if self.message.is_some() { left as f32 } else { 0.0 });
    }
}

/// On Windows and macOS, opening a script may run it or find no program, so ask for a text editor.
fn opener(path: &Path) -> io::Result<()> {
    match std::env::consts::OS {
        "windows" if path.is_file() => open::with_detached(path, "notepad"),
        "macos" if path.is_file() => open::with_detached(path, "TextEdit"),
        _ => open::that_detached(path),
    }
}

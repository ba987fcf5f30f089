//! The stack of screens, and what goes on whichever of them is showing.

mod arrivals;
mod closing;

use egui::{Context, Ui};

use super::edit::Editor;
use super::home::Home;
use super::install::Install;
use super::keyboard::{self, Keyboard};
use super::list::List;
use super::pack::{OfferScreen, PackScreen};
use super::play::Play;
use super::recovery::Recovery;
use super::replay::Viewer;
use super::screen::{Go, Screen};
use super::settings::Settings;
use super::shell::Shell;
use super::typing::Typing;
use super::watch::Watch;
use super::{keys, paint, theme, widgets};
use crate::editor::Document;
use crate::mods::media::Skin;
use crate::play::Start;
use crate::store::{LevelFile, Place, ScriptFile, Section, Store};

pub struct App {
    pub(super) shell: Shell,
    /// The home screen first, and never without it.
    screens: Vec<Box<dyn Screen>>,
    settings: Settings,
    recovery: Recovery,
    watch: Watch,
    install: Option<Install>,
}

impl App {
    pub fn new(ctx: &Context, store: Store, start: Start) -> Self {
        theme::install(ctx);
        ctx.add_plugin(Keyboard::default());
        ctx.add_plugin(Typing::default());
        keep_frame_memory();
        let mut shell = Shell::new(store);
        let mut app = Self {
            screens: vec![Box::new(Home::new(&shell))],
            recovery: Recovery::new(&mut shell),
            settings: Settings::default(),
            watch: Watch::default(),
            install: None,
            shell,
        };
        // The command line has read its level in English.
        match start {
            Start::Home => {}
            Start::Play(file, mods) => app.push(Play::new(&app.shell, file.translated(), mods)),
            Start::Offer(offer) => app.push(OfferScreen::of(&app.shell, *offer)),
            Start::Pack(folder) => app.push(PackScreen::open(&app.shell, &folder)),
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
        let speaks_anew = self.settings.take_effect(ctx, &mut self.shell);
        if speaks_anew {
            self.shell.read_levels();
        }
        let mut folders = self.top().folders(&self.shell);
        folders.push(self.shell.store.scripts_folder());
        folders.extend(self.shell.looks.folders.iter().cloned());
        folders.sort();
        folders.dedup();
        if self.watch.has_news(ctx, folders) || speaks_anew {
            self.shell.read_looks();
            self.reload();
        }
        self.tend_hidden_screens(ctx);
        paint::wear(Skin::layered([&self.shell.looks.skin, &self.top().skin()]));
        paint::backdrop(ui.painter(), ui.max_rect(), self.top().backdrop());
        let last = self.screens.len() - 1;
        let go = self.screens[last].show(ui, &mut self.shell);
        if let Some(go) = go.or_else(|| self.take_arrival(ctx)) {
            self.go(ctx, go);
        }
        self.tend_install(ui);
        self.guard_unsaved_work(ctx);
        self.offer_work_back(ui);
        self.settings.show(ui, &mut self.shell);
        self.shell.show_message(ui);
        self.shell.play_music(self.top().music());
        widgets::ring_focus(ctx);
        self.shell.has_keys = keys::are_free(ctx);
        keyboard::set_steering(ctx, self.is_steering());
    }

    pub(super) fn is_steering(&self) -> bool {
        self.top().is_steering() && self.shell.has_keys || self.settings.is_steering()
    }

    fn top(&self) -> &dyn Screen {
        &*self.screens[self.screens.len() - 1]
    }

    fn top_as<T: Screen>(&mut self) -> Option<&mut T> {
        self.screens.last_mut()?.as_a_mut()
    }

    /// The highest of its kind.
    pub(super) fn screen<T: Screen>(&self) -> Option<&T> {
        self.screens.iter().rev().find_map(|screen| screen.as_a())
    }

    fn push(&mut self, screen: impl Screen) {
        self.screens.push(Box::new(screen));
    }

    fn pop(&mut self) {
        self.hand_over_amendments();
        let has_more = self.screens.len() > 1;
        if let Some(mut screen) = self.screens.pop_if(|_| has_more) {
            screen.leave(&mut self.shell);
            let place = screen.as_a::<Play>().map(Play::place).or(screen.as_a::<Editor>().map(Editor::place));
            self.shell.last_opened = place.cloned().or(self.shell.last_opened.take());
        }
    }

    fn end_game(&mut self) {
        if self.top_as::<Play>().is_some() {
            self.pop();
        }
    }

    fn reload(&mut self) {
        let last = self.screens.len() - 1;
        self.screens[last].reload(&mut self.shell);
    }

    pub(super) fn go(&mut self, ctx: &Context, go: Go) {
        ctx.request_repaint();
        if matches!(go, Go::Play(_) | Go::Begin(_) | Go::Edit(_) | Go::Workshop(_)) {
            self.end_game();
        }
        match go {
            Go::Back => {
                self.pop();
                self.reload();
            }
            Go::Open(screen) => self.screens.push(screen),
            Go::Play(file) => self.push(Play::new(&self.shell, file, Vec::new())),
            Go::Begin(game) => self.push(Play::of(&self.shell, *game)),
            Go::Edit(document) => self.push(Editor::new(&self.shell, *document)),
            Go::Watch(replay) => {
                Viewer::new(&mut self.shell, replay).into_iter().for_each(|it| self.push(it))
            }
            Go::Browse(section) => self.push(List::new(&self.shell, section)),
            Go::Reveal(place) => self.reveal(place),
            Go::PlayTest => self.play_test().into_iter().for_each(|play| self.push(play)),
            Go::Workshop(file) => self.open_workshop(&file),
            Go::Quit => self.quit(ctx),
        }
    }

    fn reveal(&mut self, place: Place) {
        self.pop();
        if self.top_as::<List>().is_none() {
            self.push(List::new(&self.shell, Section::Own));
        }
        self.shell.last_opened = Some(place);
        self.reload();
    }

    fn play_test(&self) -> Option<Play> {
        Some(Play::test(&self.shell, self.top().as_a::<Editor>()?.as_file()))
    }

    /// Beside the editor's draft, or else beside a level that suits the mod.
    fn open_workshop(&mut self, file: &ScriptFile) {
        self.reload();
        let rules = self.top().as_a::<List>().and_then(|list| list.rules_of_mod(&file.name));
        let practice = || self.shell.campaign.to_try_mod(&file.name, rules);
        let play = self.play_test().or_else(|| Some(Play::new(&self.shell, practice()?, Vec::new())));
        if let Some(mut play) = play {
            play.open_workshop(&mut self.shell, file, true);
            self.push(play);
        }
    }

    fn tend_hidden_screens(&mut self, ctx: &Context) {
        self.hand_over_amendments();
        let hidden = self.screens.len() - usize::from(!self.settings.is_open());
        self.screens[..hidden].iter_mut().for_each(|screen| screen.wait(ctx, &mut self.shell));
    }

    /// From a play-test to the editor under it.
    fn hand_over_amendments(&mut self) {
        let [.., below, top] = &mut self.screens[..] else { return };
        if let Some((editor, play)) = below.as_a_mut::<Editor>().zip(top.as_a_mut::<Play>()) {
            play.take_amendments().into_iter().for_each(|change| editor.amend(change));
        }
    }
}

#[cfg(any(test, feature = "bench"))]
impl App {
    /// On the list of the user's own levels, or of the lessons if there are none.
    pub fn at_list(ctx: &Context, store: Store) -> Self {
        let mut app = Self::new(ctx, store, Start::Home);
        let has_own = !app.shell.campaign.packs(Section::Own).is_empty();
        app.go(ctx, Go::Browse(if has_own { Section::Own } else { Section::Learn }));
        app
    }

    pub fn simulation(&self) -> Option<&crate::play::realtime::Simulation> {
        Some(&self.screen::<Play>()?.game.simulation)
    }

    /// The first board of the game being played.
    pub fn board_loop(&self) -> Option<&crate::play::realtime::BoardLoop> {
        self.simulation()?.slots[0].board_loop.as_ref()
    }
}

/// A frame's triangles take a few megabytes, which glibc would hand back to the system and fault in
/// again on every frame. It keeps twice the largest block that has been freed: see mallopt(3).
fn keep_frame_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
}

//! The screen on which a level is played. It turns input into a playthrough's commands, and its state into pictures.
//!
//! The screen is composed of parts that each keep their own state: the layout of its bars and panels, the steering,
//! the card and the workshop. All that differs from mode to mode is in [`modes`].

mod boards;
mod cards;
mod input;
mod layout;
mod lessons;
mod modes;
mod panels;
mod places;
mod request;
mod share;
mod top_bar;
mod touch;
mod workshop;

use std::path::PathBuf;

use egui::{CentralPanel, Context, Ui};

use self::boards::Boards;
use self::cards::{Card, CardOverlay};
use self::input::{KeyHints, Shortcuts, Steering};
use self::layout::{Layout, Parts};
use self::modes::{ModeUi, View};
pub use self::panels::help::mark;
pub use self::panels::speed::speed_figures;
use self::request::Request;
use self::workshop::WorkshopPane;
use super::calendar::copy_daily_result;
use super::device::Device;
use super::edit::Editor;
use super::input::keys::{self, Stroke};
use super::paint::Backdrop;
use super::picture::ShareDialog;
use super::recovery::UnsavedScript;
use super::review::ReviewScreen;
use super::screen::{Navigation, Screen, backdrop_of, scenery_of};
use super::shell::Shell;
use super::sound::Track;
use super::stage::tips::Tips;
use super::theme;
use super::widgets::frame_clock::FrameClock;
use super::workshop::Workshop;
use crate::editor::LevelDocument;
use crate::mods::media::Skin;
use crate::play::realtime::{BoardLoop, CELEBRATION_FRAMES, PlayerSlot};
use crate::play::{Amendment, Command, Playthrough};
use crate::rules::Status;
use crate::store::{DraftSlot, Input, LevelFile, ModDraft, Place, ReplayFile, ScriptFile, Section};

/// How soon the screen looks again for an answer from the background.
const POLL_SECONDS: f32 = 0.02;

/// The play screen.
pub struct Play {
    pub(super) playthrough: Playthrough,
    /// The level that a win leads on to.
    next_level: Option<LevelFile>,
    backdrop: Backdrop,
    clock: FrameClock,
    layout: Layout,
    steering: Steering,
    tips: Tips,
    /// The device of this frame.
    device: Device,
    overlay: CardOverlay,
    workshop: WorkshopPane,
    share: Option<ShareDialog>,
}

impl Play {
    /// Plays a level with the mods that the player has ticked, and then the `extra` ones.
    pub fn new(shell: &Shell, file: LevelFile, extra: Vec<ScriptFile>) -> Self {
        let next_level = shell.campaign.after(&file.place).cloned();
        let playthrough = Playthrough::new(&shell.records, file, &shell.picks, extra);
        Self { next_level, ..Self::of(shell, playthrough) }
    }

    /// Tries out the editor's draft.
    pub fn test(shell: &Shell, file: LevelFile) -> Self {
        Self { backdrop: Backdrop::Create, ..Self::of(shell, Playthrough::play_test(&shell.store, file)) }
    }

    /// Shows a playthrough that has been set up already.
    pub fn of(shell: &Shell, playthrough: Playthrough) -> Self {
        let game = &playthrough.game;
        let section = shell.campaign.index_of(game.place()).map(|index| shell.campaign.section_of(index));
        let backdrop = match section {
            Some(section @ (Section::Learn | Section::Practice)) => backdrop_of(section),
            _ => modes::ui_of(&playthrough.mode).backdrop(game),
        };
        Self {
            next_level: None,
            backdrop,
            clock: FrameClock::default(),
            layout: Layout::default(),
            steering: Steering::new(shell, game),
            tips: Tips::default(),
            device: Device::default(),
            overlay: CardOverlay::default(),
            workshop: WorkshopPane::default(),
            share: None,
            playthrough,
        }
    }

    pub fn place(&self) -> &Place {
        self.playthrough.game.place()
    }

    /// The changes that a play-test has made for the editor's draft, since they were last taken.
    pub fn take_amendments(&mut self) -> Vec<Amendment> {
        std::mem::take(&mut self.playthrough.game.amendments)
    }

    /// Ticks a mod in this game.
    pub fn add_mod(&mut self, shell: &Shell, name: &str) {
        self.workshop.add_mod(name, &mut self.playthrough, shell);
    }

    /// Opens a mod beside the game. With `owns_game`, closing the workshop also ends the game.
    pub fn open_workshop(&mut self, shell: &mut Shell, file: &ScriptFile, owns_game: bool) {
        self.workshop.open(file, owns_game, &mut self.playthrough, shell);
    }

    /// Opens the workshop on the work that a crash has left.
    pub fn restore_workshop(&mut self, shell: &Shell, script: UnsavedScript, slot: DraftSlot<ModDraft>) {
        self.workshop.start(Workshop::restore(script, slot), true, &mut self.playthrough, shell);
    }

    pub fn has_unsaved_script(&self) -> bool {
        self.workshop.has_unsaved_work()
    }

    fn mode_ui(&self) -> &dyn ModeUi {
        modes::ui_of(&self.playthrough.mode)
    }

    /// The layout, and all that its cards show and change.
    fn parts<'a>(
        &'a mut self,
        shell: &'a mut Shell,
        requests: &'a mut Vec<Request>,
    ) -> (&'a mut Layout, Parts<'a>) {
        let has_card = self.card().is_some();
        let Self { layout, playthrough, steering, workshop, .. } = self;
        (layout, Parts { playthrough, steering, workshop, shell, requests, has_card })
    }

    /// The card of a game that nobody steers at this moment.
    fn card(&self) -> Option<Card> {
        let simulation = &self.playthrough.game.simulation;
        if !simulation.is_paused() && simulation.slots.iter().any(PlayerSlot::is_talking) {
            return None;
        }
        let view = View {
            game: &self.playthrough.game,
            outcome: self.playthrough.outcome(),
            main_board: self.playthrough.main_board(),
            has_next_level: self.next_level.is_some(),
            is_touch: self.device.is_touch(),
        };
        self.overlay.card(self.mode_ui(), &view)
    }

    /// Hands a key to the first part of the screen that has a use for it.
    fn take_key(&mut self, stroke: Stroke, shell: &mut Shell) -> Option<Request> {
        if !stroke.pressed {
            self.steering.steer(stroke, &mut self.playthrough.game);
            return None;
        }
        if !shell.has_keys
            || self.parts(shell, &mut Vec::new()).1.with_mode(|mode, context| mode.take_key(stroke, context))
        {
            return None;
        }
        let card = self.card();
        if card.is_none() && self.steering.take_dialogue_key(stroke, &mut self.playthrough.game) {
            return None;
        }
        let shortcuts = Shortcuts {
            playthrough: &self.playthrough,
            steering: &self.steering,
            selected_button: card.as_ref().map(|card| self.overlay.selected_request(card)),
        };
        let request = shortcuts.request_of(stroke);
        if !matches!(request, Some(Request::NextTip)) {
            self.tips.put_away();
        }
        let card_step = shortcuts.card_step(stroke);
        let game = &mut self.playthrough.game;
        match (&card, card_step) {
            (Some(card), Some(step)) => self.overlay.move_selection(card, step),
            (None, _) if self.steering.take_action_key(stroke, game) => {}
            _ if request.is_some() => return request,
            _ if !stroke.repeat => self.steering.steer(stroke, game),
            _ => {}
        }
        None
    }

    /// The workshop and what there is room for beside it. Returns where to go, if closing it ends the game.
    fn show_workshop(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        requests: &mut Vec<Request>,
    ) -> Option<Navigation> {
        let hints =
            self.mode_ui().key_hints(&KeyHints { game: &self.playthrough.game, steering: &self.steering });
        let has_card = self.card().is_some();
        let destination = self.workshop.show(ui, &hints, &mut self.playthrough, shell, requests);
        if self.workshop.hides_game(self.device) {
            self.playthrough.game.simulation.lose_focus();
        } else if self.device.is_touch() {
            let (layout, mut parts) = self.parts(shell, requests);
            layout.show_touch_controls(ui, &mut parts);
        } else {
            self.workshop.side_panel(ui, &self.steering, has_card, &mut self.playthrough, shell);
        }
        destination
    }

    /// The boards, the column beside them, and the card.
    fn show_boards(&mut self, ui: &mut Ui, shell: &mut Shell, requests: &mut Vec<Request>) {
        let is_touch = self.device.is_touch();
        let has_column = !is_touch && !self.workshop.is_open() && layout::has_column(&self.playthrough);
        let has_card = self.card().is_some();
        let Self { playthrough, steering, tips, .. } = self;
        let (places, in_sight) =
            Boards { playthrough, steering, tips, has_card }.show(ui, has_column, requests);
        if let Some(column) = places.column {
            let (layout, mut parts) = self.parts(shell, requests);
            layout.show_column(ui, column, places.boards.top(), &mut parts);
        }
        let card = self.card().filter(|_| !(is_touch && self.layout.shows_more));
        let Playthrough { game, mode, .. } = &mut self.playthrough;
        let controls = |ui: &mut Ui| modes::ui_of_mut(mode).card_controls(ui, game, shell);
        requests.extend(self.overlay.show(ui, card, &places.for_card(in_sight), controls));
    }

    /// Asks for another frame if anything is moving or awaited.
    fn plan_next_frame(&mut self, ctx: &Context) {
        let game = &self.playthrough.game;
        // A lost board sways for ever, but only for someone who is looking, and not in a puzzle.
        let lost_boards_sway =
            ctx.input(|input| input.focused) && !theme::looks().has_reduced_motion && !game.is_untimed();
        let is_ending = |board_loop: &BoardLoop| match board_loop.result() {
            Some(Status::Lost(_)) if lost_boards_sway => true,
            Some(_) => board_loop.frames <= CELEBRATION_FRAMES,
            None => false,
        };
        let is_moving = game.simulation.is_in_motion()
            || self.mode_ui().is_in_motion(game)
            || !game.simulation.is_paused() && game.board_loops().any(is_ending);
        self.clock.plan(ctx, is_moving);
        if self.playthrough.is_busy() {
            ctx.request_repaint_after_secs(POLL_SECONDS);
        }
    }

    fn handle_request(&mut self, ctx: &Context, request: Request, shell: &mut Shell) -> Option<Navigation> {
        ctx.request_repaint();
        if request != Request::Game(Command::Skip) {
            self.steering.stop_following_pointer();
        }
        let game = &self.playthrough.game;
        match request {
            Request::Game(command) => self.command(command, shell),
            Request::Restart if self.playthrough.rules().is_long_game(game) => {
                self.playthrough.game.simulation.set_paused(true);
                self.overlay.asks_to_restart = true;
            }
            Request::Restart => self.command(self.mode_ui().restart_command(game), shell),
            Request::NextCoachMove => self.playthrough.coach.as_mut()?.shown += 1,
            Request::CopyLink => shell.copy_link(ctx, top_bar::link(game, shell)),
            Request::CopyResult => copy_daily_result(ctx, shell, game.place().day()?),
            Request::Share => self.share = share::dialog(&self.playthrough),
            Request::ToggleMods => shell.shows_mods = !shell.shows_mods,
            Request::NextTip => self.tips.choose_next(),
            Request::Settings => shell.wants_settings = true,
            Request::RaceBest => {
                let race = Playthrough::race(&shell.records, self.mode_ui().best_replay()?);
                return Some(Navigation::Begin(Box::new(race)));
            }
            Request::NextLevel => return self.next_level.clone().map(Navigation::Play),
            Request::Replay => return self.replay(shell).map(Navigation::Watch),
            Request::Review => {
                let replay = self.replay(shell)?;
                let last_round = replay.rounds.len() - 1;
                return ReviewScreen::open(shell, replay, last_round, self.playthrough.main_board());
            }
            Request::Edit => return Some(self.open_editor(shell)),
            Request::Back => return Some(Navigation::Back),
        }
        None
    }

    fn command(&mut self, command: Command, shell: &mut Shell) {
        let effects = self.playthrough.update(command, &mut shell.records);
        shell.apply_effects(effects);
        self.overlay.asks_to_restart = false;
    }

    fn open_editor(&mut self, shell: &mut Shell) -> Navigation {
        self.command(Command::OpenEditor, shell);
        let game = &self.playthrough.game;
        match self.mode_ui().position_to_edit(game) {
            // The game waits under the editor, since its position is saved nowhere else.
            Some(level) => {
                Navigation::open(Editor::new(shell, LevelDocument::open(LevelFile::unsaved(level))))
            }
            None => Navigation::edit(LevelDocument::open(game.file.clone())),
        }
    }

    /// The replay of the game that has just ended.
    fn replay(&self, shell: &mut Shell) -> Option<ReplayFile> {
        let text = self.playthrough.outcome()?.replay.clone()?;
        shell.report(Input::pasted(text).replay())
    }
}

impl Screen for Play {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let ctx = &ui.ctx().clone();
        self.layout.top_bar.has_page_address = shell.preferences.link_address().is_ok();
        self.steering.seats = self.mode_ui().seats(&self.playthrough.game);
        self.steering.begin_frame(ctx, &mut self.playthrough.game, shell);
        let mut requests = Vec::new();
        let was_touch = std::mem::replace(&mut self.device, Device::of(ctx)).is_touch();
        self.layout.shows_more &= self.device.is_touch() == was_touch && !self.workshop.is_open();
        let has_card = self.card().is_some();
        let touches = self.layout.touch.strokes(ui, &self.steering, &mut self.playthrough.game, has_card);
        for stroke in keys::strokes(ctx).into_iter().chain(touches) {
            requests.extend(self.take_key(stroke, shell));
            ctx.request_repaint();
        }

        self.playthrough.set_cosmetic_mods(&shell.looks);
        let effects = self.playthrough.advance(self.clock.elapsed(ctx), &mut shell.records);
        shell.apply_effects(effects);

        let mut after_workshop = None;
        if self.workshop.is_open() {
            after_workshop = self.show_workshop(ui, shell, &mut requests);
        } else {
            let show = if self.device.is_touch() { Layout::show_for_touch } else { Layout::show_bars };
            let (layout, mut parts) = self.parts(shell, &mut requests);
            show(layout, ui, &mut parts);
        }
        if !self.workshop.hides_game(self.device) {
            CentralPanel::no_frame().show(ui, |ui| self.show_boards(ui, shell, &mut requests));
        }
        self.share.take_if(|dialog| dialog.show(ui, shell));

        let wanted = requests.into_iter().find_map(|request| self.handle_request(ctx, request, shell));
        self.plan_next_frame(ctx);
        after_workshop.or_else(|| self.workshop.unless_unsaved(wanted?, &mut self.playthrough))
    }

    fn backdrop(&self) -> Backdrop {
        self.backdrop
    }

    fn skin(&self) -> Skin {
        let game = &self.playthrough.game;
        game.mods.catalog.skin(game.running_level())
    }

    fn music(&self) -> (Track, bool) {
        let game = &self.playthrough.game;
        let players = game.simulation.slots.iter().filter(|slot| slot.is_player());
        let is_in_danger = players.filter_map(|slot| slot.board_loop.as_ref()).any(BoardLoop::is_in_danger);
        let track = if game.is_untimed() { Track::Puzzle } else { scenery_of(game.level.mode()).1 };
        (track, is_in_danger && game.simulation.is_running())
    }

    fn is_steering(&self) -> bool {
        let game = &self.playthrough.game;
        self.playthrough.outcome().is_none()
            && !game.simulation.is_paused()
            && !game.simulation.is_at_start()
            && !self.steering.main_slot(game).is_picking()
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        self.playthrough.game.mods.catalog.folders()
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.playthrough.game.follow_language();
        self.workshop.reload_mods(&mut self.playthrough, shell);
    }

    fn while_covered(&mut self, ctx: &Context, shell: &mut Shell) {
        self.playthrough.game.simulation.lose_focus();
        self.clock.plan(ctx, false);
        self.workshop.autosave(ctx, shell);
    }

    fn has_game_to_lose(&self) -> bool {
        self.playthrough.has_game_to_lose()
    }

    fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_script()
    }

    fn ask_before_quitting(&mut self, _: &mut Shell) {
        self.workshop.unless_unsaved(Navigation::Quit, &mut self.playthrough);
    }

    fn is_resolving(&self) -> bool {
        self.playthrough.game.is_resolving()
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.command(Command::Leave, shell);
    }

    fn keep_drafts(&mut self, shell: &mut Shell) {
        self.workshop.keep_draft(shell);
    }
}

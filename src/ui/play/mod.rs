//! The screen on which a level is played. It turns input into the flow's commands, and its state into pictures.

mod actions;
mod boards;
mod card;
mod controls;
mod help;
mod info;
mod input;
mod modding;
mod notice;
mod practice;
mod rated;
mod result;
mod rival;
mod share;
mod workshop;

use std::path::PathBuf;

use egui::{Button, CentralPanel, Context, Panel, Ui};

pub use self::help::mark;
use super::bindings::Bindings;
use super::calendar::copy_daily_result;
use super::edit::Editor;
use super::frame_clock::FrameClock;
use super::paint::Backdrop;
use super::picture::ShareDialog;
use super::review::ReviewScreen;
use super::screen::{Go, Screen, backdrop_of, scenery_of};
use super::shell::Shell;
use super::sound::Track;
use super::workshop::Workshop;
use super::{keys, log, mods, theme, widgets};
use crate::editor::Document;
use crate::formats::link::{self, Site};
use crate::mods::media::Skin;
use crate::play::realtime::{BoardLoop, CELEBRATION};
use crate::play::{Amendment, Command, Playthrough, Purpose};
use crate::rules::Status;
use crate::store::{Input, LevelFile, Place, ReplayFile, ScriptFile, Section};

/// What the keys and buttons can ask for, beyond steering.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Request {
    Game(Command),
    /// Restarts, but asks first if much would be lost.
    Restart,
    Tool(practice::Tool),
    RaceBest,
    CopyLink,
    /// Of a daily puzzle.
    CopyResult,
    Next,
    Replay,
    Review,
    Share,
    Edit,
    Mods,
    Settings,
    Back,
}

pub struct Play {
    pub(super) game: Playthrough,
    /// The level that a win leads on to.
    next: Option<LevelFile>,
    backdrop: Backdrop,
    bindings: Bindings,
    /// The board that the arrow keys steer.
    steered: usize,
    /// Whether the pair follows the pointer, which it does until a key is pressed.
    follows_pointer: bool,
    /// How far the wheel has turned without yet turning the pair.
    wheel: f32,
    had_focus: bool,
    clock: FrameClock,
    /// The title of the card over the boards, and which of its buttons Enter presses.
    choice: (String, usize),
    /// Whether the game has been paused to ask about a restart.
    asks_to_restart: bool,
    workshop: Option<Workshop>,
    /// Whether the game was started for the workshop, and so ends when that is closed.
    ends_with_workshop: bool,
    practice: practice::Controls,
    share: Option<ShareDialog>,
}

impl Play {
    /// With the mods that the player has ticked, then `extra` ones.
    pub fn new(shell: &Shell, file: LevelFile, extra: Vec<ScriptFile>) -> Self {
        let next = shell.campaign.after(&file.place).cloned();
        Self { next, ..Self::of(shell, Playthrough::new(&shell.records, file, &shell.picks, extra)) }
    }

    pub fn test(shell: &Shell, file: LevelFile) -> Self {
        Self { backdrop: Backdrop::Create, ..Self::of(shell, Playthrough::test(&shell.store, file)) }
    }

    pub fn of(shell: &Shell, game: Playthrough) -> Self {
        let section = shell.campaign.index_of(game.place()).map(|index| shell.campaign.section_of(index));
        let section = section.or(game.is_practice().then_some(Section::Practice));
        let own_scene = section.filter(|section| matches!(section, Section::Learn | Section::Practice));
        Self {
            next: None,
            backdrop: own_scene.map_or(scenery_of(game.level.mode()).0, backdrop_of),
            bindings: shell.bindings.clone(),
            steered: usize::from(game.level.sides().len() > 1),
            follows_pointer: false,
            wheel: 0.0,
            had_focus: false,
            clock: FrameClock::default(),
            choice: Default::default(),
            asks_to_restart: false,
            workshop: None,
            ends_with_workshop: false,
            practice: practice::Controls::default(),
            share: None,
            game,
        }
    }

    pub fn place(&self) -> &Place {
        self.game.place()
    }

    pub fn take_amendments(&mut self) -> Vec<Amendment> {
        std::mem::take(&mut self.game.amendments)
    }

    fn is_test(&self) -> bool {
        self.game.purpose == Purpose::Test
    }

    fn panels(&mut self, ui: &mut Ui, shell: &mut Shell, requests: &mut Vec<Request>) {
        let shows_mods = shell.shows_mods || self.game.has_mod_trouble();
        requests.extend(self.top_bar(ui, shows_mods));
        keys::bar(ui, &self.hints());
        if !self.game.is_versus() || self.has_match_notes() {
            widgets::side(ui, Panel::left("play left"), [200.0, 0.215, 330.0], |ui| {
                self.unfair_card(ui, shell);
                if self.game.is_versus() {
                    return self.match_card(ui);
                }
                self.cut_short_card(ui);
                if self.game.is_practice() {
                    self.actions_card(ui);
                    self.aid_cards(ui, shell);
                } else {
                    self.goal_card(ui);
                    requests.extend(self.training_card(ui));
                    self.actions_card(ui);
                    self.figures_card(ui);
                }
                requests.extend(self.help_card(ui).or_else(|| self.coach_card(ui)).map(Request::Game));
                log::breakdown(ui, self.game.slot());
            });
        }
        if shows_mods || self.game.is_practice() || self.game.rival_board().is_some() {
            widgets::side(ui, Panel::right("play right"), [220.0, 0.225, 340.0], |ui| {
                if !shows_mods {
                    self.rival_card(ui);
                    requests.extend(self.game.is_practice().then(|| self.tool_cards(ui, shell)).flatten());
                    return;
                }
                self.mods_panel(ui, shell);
                log::console(ui, &self.game.file.warnings, self.game.slot());
            });
        }
    }

    fn plan_next_frame(&mut self, ctx: &Context) {
        let (focused, simulation) = (ctx.input(|input| input.focused), &self.game.simulation);
        let is_ending = |board_loop: &BoardLoop| match board_loop.result() {
            // The picture sways for ever, but only for someone who is looking, and not in a puzzle.
            Some(Status::Lost(_)) if focused && !theme::looks().is_calm && !self.game.is_untimed() => true,
            Some(_) => board_loop.frames <= CELEBRATION,
            None => false,
        };
        let is_moving = simulation.is_in_motion()
            || self.game.is_between_rounds()
            || self.game.is_rushed()
            || self.game.awaits_puzzle()
            || !simulation.is_paused() && self.game.board_loops().any(is_ending);
        self.clock.plan(ctx, is_moving);
        if self.game.is_thinking() {
            ctx.request_repaint_after_secs(0.02);
        }
    }

    /// From right to left, each with whether it can be pressed.
    fn bar_buttons(&self) -> Vec<(Request, &'static str, bool)> {
        let (game, session) = (&self.game, &self.game.slot().session);
        let mut buttons = vec![(Request::Settings, t!("Settings"), true)];
        if game.is_in_a_run() {
            return buttons;
        }
        if !self.is_test() {
            buttons.extend((game.is_untimed() && !game.is_practice()).then_some((
                Request::CopyLink,
                t!("Copy link"),
                true,
            )));
            buttons.push((Request::Edit, t!("Open in editor"), true));
        }
        buttons.push((Request::Restart, t!("Restart"), true));
        if game.is_untimed() {
            buttons.push((Request::Game(Command::Redo), t!("Redo"), session.redo_move().is_some()));
            buttons.push((Request::Game(Command::Undo), t!("Undo"), session.can_undo()));
        } else {
            let is_live = !game.simulation.is_paused() && game.outcome().is_none();
            buttons.push((Request::Game(Command::Pause), t!("Pause"), is_live));
        }
        buttons
    }

    fn top_bar(&self, ui: &mut Ui, shows_mods: bool) -> Option<Request> {
        let mut request = None;
        widgets::top_bar(ui, |ui| {
            let back = ui.button(if self.is_test() { t!("Back to editor") } else { t!("Back") });
            request = back.clicked().then_some(Request::Back);
            ui.add_space(8.0);
            let title = |ui: &mut Ui| drop(widgets::bold(ui, self.game.level.name(), 20.0, theme::TEXT));
            widgets::split(ui, title, |ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                request = mods::toggle(ui, shows_mods, self.game.level.mods.len())
                    .then_some(Request::Mods)
                    .or(request);
                for (offered, name, enabled) in self.bar_buttons() {
                    request =
                        ui.add_enabled(enabled, Button::new(name)).clicked().then_some(offered).or(request);
                }
            });
        });
        request
    }

    fn obey(&mut self, ctx: &Context, request: Request, shell: &mut Shell) -> Option<Go> {
        ctx.request_repaint();
        self.follows_pointer &= request == Request::Game(Command::Skip);
        match request {
            Request::Game(command) => self.command(command, shell),
            Request::Restart if self.game.is_long_game() => {
                self.game.simulation.set_paused(true);
                self.asks_to_restart = true;
            }
            Request::Restart => self.command(self.restart_command(), shell),
            Request::Tool(tool) => self.use_tool(tool, shell),
            Request::RaceBest => match self.game.best_replay(&shell.records) {
                Some(replay) => return Some(Go::Begin(Box::new(Playthrough::race(&shell.records, &replay)))),
                None => shell.complain(t!("There is no replay of your best game.")),
            },
            Request::Edit if self.game.is_free_practice() => {
                let level = self.game.as_puzzle(self.pieces_in_sight())?;
                return Some(Go::open(Editor::new(shell, Document::open(LevelFile::unsaved(level)))));
            }
            Request::CopyLink => self.copy_link(ctx, shell),
            Request::Share => self.share = self.share_dialog(),
            Request::CopyResult => copy_daily_result(ctx, shell, self.place().day()?),
            Request::Mods => shell.shows_mods ^= true,
            Request::Settings => shell.wants_settings = true,
            Request::Next => return self.next.clone().map(Go::Play),
            Request::Replay => return self.replay(shell).map(Go::Watch),
            Request::Review => {
                let replay = self.replay(shell)?;
                let last = replay.rounds.len() - 1;
                return ReviewScreen::open(shell, replay, last, self.game.main_board());
            }
            Request::Edit => return Some(Go::edit(Document::open(self.game.file.clone()))),
            Request::Back => return Some(Go::Back),
        }
        None
    }

    fn replay(&self, shell: &mut Shell) -> Option<ReplayFile> {
        shell.report(Input::pasted(self.game.outcome()?.replay.clone()?).replay())
    }

    /// Whoever races against the clock restarts often, and is ready.
    fn restart_command(&self) -> Command {
        if self.game.is_race() { Command::Retry } else { Command::Restart }
    }

    fn command(&mut self, command: Command, shell: &mut Shell) {
        let effects = self.game.update(command, &mut shell.records);
        shell.pass_on(effects);
        self.asks_to_restart = false;
    }

    fn copy_link(&self, ctx: &Context, shell: &mut Shell) {
        let Playthrough { level, active, catalog, .. } = &self.game;
        let sites = Site::all_for(level.rules_of(*active));
        shell.copy_link(ctx, link::write_any(sites, level, *active, &catalog.settings(level)));
    }
}

impl Screen for Play {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        self.share_actions(shell);
        if self.bindings != shell.bindings {
            self.bindings = shell.bindings.clone();
        }
        let mut requests = self.take_keys(ctx, shell.has_keys);
        self.game.wear(&shell.looks);
        self.game.simulation.handling = shell.handling();
        let effects = self.game.advance(self.clock.elapsed(ctx), &mut shell.records);
        shell.pass_on(effects);
        let mut go = None;
        if self.workshop.is_some() {
            go = self.workshop_panels(ui, shell, &mut requests);
        } else {
            self.panels(ui, shell, &mut requests);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let boards = self.boards(ui, &mut requests);
            requests.extend(self.show_card(ui, boards, shell));
        });
        self.share.take_if(|dialog| dialog.show(ui, shell));
        let wanted = requests.into_iter().find_map(|request| self.obey(ctx, request, shell));
        self.plan_next_frame(ctx);
        go.or_else(|| self.unless_unsaved(wanted?))
    }

    fn backdrop(&self) -> Backdrop {
        self.backdrop
    }

    fn skin(&self) -> Skin {
        self.game.catalog.skin(&self.game.level)
    }

    fn music(&self) -> (Track, bool) {
        let players = self.game.simulation.slots.iter().filter(|slot| slot.is_player());
        let is_in_danger = players.filter_map(|slot| slot.board_loop.as_ref()).any(BoardLoop::is_in_danger);
        let track = if self.game.is_untimed() { Track::Puzzle } else { scenery_of(self.game.level.mode()).1 };
        (track, is_in_danger && self.game.simulation.is_running())
    }

    fn is_steering(&self) -> bool {
        let simulation = &self.game.simulation;
        self.game.outcome().is_none()
            && !simulation.is_paused()
            && !simulation.is_at_start()
            && !self.is_picking()
    }

    fn folders(&self, _: &Shell) -> Vec<PathBuf> {
        self.game.catalog.folders()
    }

    fn reload(&mut self, shell: &mut Shell) {
        self.follow_language();
        self.reload_mods(shell);
    }

    fn wait(&mut self, ctx: &Context, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.autosave(ctx, shell);
        }
        self.game.simulation.lose_focus();
        self.clock.plan(ctx, false);
    }

    fn has_game_to_lose(&self) -> bool {
        let game = &self.game;
        let has_moved = game.simulation.slots.iter().any(|slot| slot.session.can_undo());
        let has_begun = if game.is_untimed() { has_moved } else { !game.simulation.is_at_start() };
        game.is_between_rounds() || (game.outcome().is_none() && (has_begun || game.is_in_a_run()))
    }

    fn has_unsaved_work(&self) -> bool {
        self.has_unsaved_script()
    }

    fn ask_before_quitting(&mut self, _: &mut Shell) {
        self.unless_unsaved(Go::Quit);
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.command(Command::Leave, shell);
    }

    fn keep_drafts(&mut self, shell: &mut Shell) {
        if let Some(workshop) = &mut self.workshop {
            workshop.keep_draft(shell);
        }
    }
}

//! The screen on which a level is played.

mod boards;
mod coach;
mod controls;
mod help;
mod info;
mod input;
mod keeping;
mod log;
mod modding;
mod overlay;
mod versus;
mod workshop;

use std::sync::Arc;

use egui::{Button, CentralPanel, Context, Panel, Ui};

use self::coach::Coach;
use self::help::Help;
use self::workshop::Workshop;
use super::bindings::Bindings;
use super::shell::{Go, Shell};
use super::{keys, theme, widgets};
use crate::editor::Document;
use crate::format::level::Level;
use crate::format::link::{self, Site};
use crate::format::replay::Round;
use crate::game::seed_for;
use crate::realtime::{BoardLoop, CELEBRATION, PlayerSlot, Simulation};
use crate::rules::{Mode, Status};
use crate::store::{LevelFile, ModCatalog, Place, ScriptFile};

const STEP: f64 = 1.0 / 60.0;

/// What the keys and buttons can ask for, beyond steering.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Command {
    Start,
    Undo,
    Redo,
    Restart,
    Rematch,
    Pause,
    Hint,
    Coach,
    ShowSolution,
    CopyLink,
    Next,
    Edit,
    Settings,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Purpose {
    Game {
        has_next: bool,
    },
    /// Of the editor's draft.
    Test,
}

pub type Amendment = Box<dyn FnOnce(&mut Level)>;

pub struct Play {
    file: LevelFile,
    purpose: Purpose,
    /// The file's level, with the mods that are ticked.
    level: Arc<Level>,
    catalog: ModCatalog,
    pub(super) simulation: Simulation,
    bindings: Bindings,
    seed: String,
    /// A match's rounds before the one at the table.
    rounds: Vec<Round>,
    /// The board that the arrow keys steer.
    steered: usize,
    /// The board last touched, which undo and the side panel are about.
    active: usize,
    /// Whether the pair follows the pointer, which it does until a key is pressed.
    follows_pointer: bool,
    /// How far the wheel has turned without yet turning the pair.
    wheel: f32,
    had_focus: bool,
    /// When the last frame was, if it expected this one.
    last_frame: Option<f64>,
    /// For each board, how its game had ended as of the last frame, and on what score.
    endings: Vec<Option<(Status, i64)>>,
    /// Whether the last ending was reached under mods that let a win count.
    counts: bool,
    /// The best score before this game.
    to_beat: i64,
    /// What a play-test has found out or changed, for the editor's draft.
    amendments: Vec<Amendment>,
    workshop: Option<Workshop>,
    help: Option<Help>,
    coach: Option<Coach>,
    /// Whether this game has been saved as a replay.
    is_recorded: bool,
    /// Whether the solution, or a move of the CPU's, has been shown since the last restart.
    was_shown: bool,
    /// Whether a hint or the solution has been seen since the level was opened.
    was_hinted: bool,
}

impl Play {
    /// With the mods that the player has ticked, then `extra` ones.
    pub fn new(shell: &Shell, file: LevelFile, extra: Vec<ScriptFile>, has_next: bool) -> Self {
        let mut level = Level::clone(&file.level);
        level.add_mods_of(&shell.picks);
        level.mods.extend(extra.iter().map(|script| script.name.clone()));
        let mut pinned = extra;
        if matches!(file.place, Place::Bundled(_)) {
            pinned.extend(shell.store.files_of(&file.level, &file.place).into_iter().flatten());
        }
        Self::start(shell, file, Arc::new(level), pinned, Purpose::Game { has_next })
    }

    pub fn test(shell: &Shell, file: LevelFile) -> Self {
        let level = file.level.clone();
        Self::start(shell, file, level, Vec::new(), Purpose::Test)
    }

    fn start(
        shell: &Shell,
        file: LevelFile,
        level: Arc<Level>,
        pinned: Vec<ScriptFile>,
        purpose: Purpose,
    ) -> Self {
        let mut catalog = ModCatalog::new(&shell.store, &file.place, pinned);
        catalog.carry(&shell.store, &level);
        let (steered, seed) = (usize::from(level.sides().len() > 1), seed_for(&level));
        Self {
            simulation: Simulation::new(&level, &seed, &catalog.scripts(&level)),
            bindings: shell.bindings.clone(),
            seed,
            was_hinted: false,
            rounds: Vec::new(),
            coach: None,
            is_recorded: false,
            steered,
            active: 0,
            follows_pointer: false,
            wheel: 0.0,
            had_focus: false,
            last_frame: None,
            endings: vec![None; level.sides().len()],
            counts: true,
            to_beat: shell.progress.best(&file.place).score,
            amendments: Vec::new(),
            workshop: None,
            help: None,
            was_shown: false,
            file,
            purpose,
            level,
            catalog,
        }
    }

    pub fn place(&self) -> &Place {
        &self.file.place
    }

    pub fn catalog(&self) -> &ModCatalog {
        &self.catalog
    }

    pub fn take_amendments(&mut self) -> Vec<Amendment> {
        std::mem::take(&mut self.amendments)
    }

    fn is_puzzle(&self) -> bool {
        self.level.mode() == Mode::Puzzle
    }

    fn slot(&self) -> &PlayerSlot {
        &self.simulation.slots[self.active]
    }

    fn board_loops(&self) -> impl Iterator<Item = &BoardLoop> {
        self.simulation.slots.iter().filter_map(|slot| slot.board_loop.as_ref())
    }

    /// How the level has ended: when every board has, a puzzle as soon as one is lost, and a match when anyone has won it.
    fn result(&self) -> Option<Status> {
        if self.is_versus() {
            return self.champion().map(|_| Status::Won);
        }
        let results: Vec<_> = self.simulation.slots.iter().map(PlayerSlot::result).collect();
        let won = results.contains(&Some(Status::Won)).then_some(Status::Won);
        let lost = results.iter().flatten().copied().find(|&status| status != Status::Won);
        match (self.is_puzzle(), results.contains(&None)) {
            (true, true) => lost,
            (true, false) => lost.or(won),
            (false, true) => None,
            (false, false) => won.or(lost),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let ctx = &ui.ctx().clone();
        self.bindings.clone_from(&shell.bindings);
        let mut commands = self.take_keys(ctx, shell.has_keys);
        self.simulation.handling = crate::realtime::Handling {
            repeat: (shell.preferences.das, shell.preferences.arr),
            ..Default::default()
        };
        self.advance(ctx);
        shell.sound(self.simulation.cues.drain(..));
        self.note_endings(shell);
        self.keep_replay(shell);
        self.tend_match();
        self.tend_help(ctx);
        self.tend_coach(ctx);
        let mut go = None;
        if self.workshop.is_some() {
            go = self.workshop_panels(ui, shell, &mut commands);
        } else {
            self.panels(ui, shell, &mut commands);
        }
        CentralPanel::no_frame().show(ui, |ui| {
            let boards = self.boards(ui);
            commands.extend(self.overlay(ui, boards, shell));
        });
        let wanted = commands.into_iter().find_map(|command| self.obey(ctx, command, shell));
        self.plan_next_frame(ctx);
        go.or_else(|| self.unless_unsaved(wanted?))
    }

    fn panels(&mut self, ui: &mut Ui, shell: &mut Shell, commands: &mut Vec<Command>) {
        commands.extend(self.top_bar(ui));
        keys::bar(ui, &self.hints());
        if !self.is_versus() {
            widgets::side(ui, Panel::left("play left"), [200.0, 0.215, 330.0], |ui| {
                self.cut_short_card(ui);
                self.goal_card(ui);
                self.unfair_card(ui, shell);
                self.figures_card(ui, shell);
                commands.extend(self.help_card(ui).or_else(|| self.coach_card(ui)));
                log::breakdown(ui, self.slot());
            });
        }
        widgets::side(ui, Panel::right("play right"), [220.0, 0.225, 340.0], |ui| {
            if self.is_versus() {
                self.match_card(ui, shell);
            }
            self.handling_card(ui, shell);
            self.mods_panel(ui, shell);
            log::console(ui, &self.file.warnings, &self.simulation.slots[self.active]);
        });
    }

    fn advance(&mut self, ctx: &Context) {
        // Time in which nothing moved is not owed to the game.
        let seconds = self.last_frame.map_or(STEP, |last| ctx.input(|input| input.time) - last);
        self.simulation.advance(seconds);
    }

    fn plan_next_frame(&mut self, ctx: &Context) {
        let (now, focused) = ctx.input(|input| (input.time, input.focused));
        let is_ending = |board_loop: &BoardLoop| match board_loop.result() {
            Some(Status::Won) => board_loop.frames <= CELEBRATION,
            // The picture sways for ever, but only for someone who is looking.
            Some(_) => focused && !theme::looks().is_calm || board_loop.frames <= CELEBRATION,
            None => false,
        };
        let moving = self.simulation.is_in_motion()
            || self.is_between_rounds()
            || !self.simulation.is_paused() && self.board_loops().any(is_ending);
        self.last_frame = moving.then_some(now);
        if moving {
            ctx.request_repaint();
        }
    }

    fn top_bar(&self, ui: &mut Ui) -> Option<Command> {
        let session = &self.slot().session;
        let mut buttons = vec![(Command::Restart, t!("Restart"), true)];
        if self.is_puzzle() {
            buttons.push((Command::Redo, t!("Redo"), session.redo_move().is_some()));
            buttons.push((Command::Undo, t!("Undo"), session.can_undo()));
        } else {
            buttons.push((
                Command::Pause,
                t!("Pause"),
                !self.simulation.is_paused() && self.result().is_none(),
            ));
        }
        if self.purpose != Purpose::Test {
            buttons.insert(0, (Command::Edit, t!("Open in editor"), true));
            buttons.splice(..0, self.is_puzzle().then_some((Command::CopyLink, t!("Copy link"), true)));
        }
        buttons.insert(0, (Command::Settings, t!("Settings"), true));
        let (mut back, mut command) = (false, None);
        widgets::top_bar(ui, |ui| {
            back = ui
                .button(if self.purpose == Purpose::Test { t!("Back to editor") } else { t!("Levels") })
                .clicked();
            ui.add_space(8.0);
            let title = |ui: &mut Ui| drop(widgets::bold(ui, self.level.name(), 20.0, theme::TEXT));
            widgets::split(ui, title, |ui| {
                for (offered, name, enabled) in buttons {
                    command =
                        ui.add_enabled(enabled, Button::new(name)).clicked().then_some(offered).or(command);
                }
            });
        });
        back.then_some(Command::Back).or(command)
    }

    fn obey(&mut self, ctx: &Context, command: Command, shell: &mut Shell) -> Option<Go> {
        ctx.request_repaint();
        self.follows_pointer = false;
        match command {
            Command::Start => self.simulation.start(),
            Command::Coach => self.coach = self.coach.is_none().then(Coach::default),
            Command::Undo => self.simulation.undo(self.active),
            Command::Redo => self.simulation.redo(self.active),
            Command::Pause => self.simulation.set_paused(!self.simulation.is_paused()),
            Command::Restart => self.restart(shell),
            Command::Rematch => {
                self.restart(shell);
                self.simulation.start();
            }
            Command::Hint => self.ask_for_help(false),
            Command::ShowSolution => self.ask_for_help(true),
            Command::CopyLink => {
                let (sites, from_mods) =
                    (Site::all_for(self.level.rules_of(self.active)), self.catalog.settings(&self.level));
                shell.copy_link(ctx, link::write_any(sites, &self.level, self.active, &from_mods));
            }
            Command::Settings => shell.open_settings(),
            Command::Next => return Some(Go::Next),
            Command::Edit => return Some(Go::edit(Document::open(self.file.clone()))),
            Command::Back => return Some(Go::Back),
        }
        None
    }

    fn restart(&mut self, shell: &mut Shell) {
        self.keep_best(shell);
        (self.help, self.was_shown, self.is_recorded) = (None, false, false);
        (self.to_beat, self.seed) = (shell.progress.best(self.place()).score, seed_for(&self.level));
        self.rounds.clear();
        self.deal_round();
    }

    fn deal_round(&mut self) {
        let seed = if self.rounds.is_empty() {
            self.seed.clone()
        } else {
            format!("{}/{}", self.seed, self.rounds.len() + 1)
        };
        self.simulation = Simulation::new(&self.level, &seed, &self.scripts());
    }
}

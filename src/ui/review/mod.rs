//! The review of a game: each move, the mistakes that mattered most, and what would have been better.

mod boards;
mod panels;

use egui::{CentralPanel, Frame, Key, Margin, Panel, Ui};

use super::device::Device;
use super::input::keys;
use super::paint::Backdrop;
use super::screen::{Navigation, Screen};
use super::shell::Shell;
use super::widgets::frame_clock::FrameClock;
use super::widgets::{self, key_bar};
use crate::ai::review::Blame;
use crate::mods::lua::Script;
use crate::play::Review;
use crate::play::realtime::Simulation;
use crate::store::{LevelFile, ReplayFile};

#[derive(Clone, Copy)]
enum Command {
    /// Selects the judged move with this index.
    Select(usize),
    /// Plays out the selected mistake and its better move.
    Watch,
    /// Opens the position of the selected mistake as a puzzle.
    Retry,
    /// Reviews another round, or another board.
    Load {
        round: usize,
        side: usize,
    },
    Back,
}

pub struct ReviewScreen {
    replay: ReplayFile,
    scripts: Vec<Script>,
    round: usize,
    side: usize,
    review: Review,
    /// The index of the selected move. `None` until the player picks one, or the review has found the worst.
    selected: Option<usize>,
    /// The selected mistake and its better move, while they are played out.
    variations: Option<[Simulation; 2]>,
    clock: FrameClock,
}

impl ReviewScreen {
    pub fn open(shell: &mut Shell, replay: ReplayFile, round: usize, side: usize) -> Option<Navigation> {
        shell.records.note_answer_seen(&replay.file.level);
        let scripts = shell.report(shell.store.scripts_of(&replay.file.level, &replay.file.place))?;
        let review = Review::start(&replay.file.level, &scripts, replay.rounds.get(round)?, side);
        let clock = FrameClock::default();
        Some(Navigation::open(Self {
            replay,
            scripts,
            round,
            side,
            review,
            selected: None,
            variations: None,
            clock,
        }))
    }

    /// The index of the move that is shown: the selected one, or else the one that was judged last.
    fn shown(&self) -> usize {
        self.selected.unwrap_or(self.review.moves.len().saturating_sub(1))
    }

    /// What was wrong with the selected move, if it was a mistake.
    fn blame(&self) -> Option<&Blame> {
        self.review.moves.get(self.selected?)?.blame.as_ref()
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        let at = self.shown();
        let mut blamed = self.review.blamed().map(|(judged, _)| judged.number - 1);
        let moment = |rank: usize| Some(self.review.moments().get(rank)?.0.number - 1);
        Some(match key {
            Key::ArrowLeft => Command::Select(at.checked_sub(1)?),
            Key::ArrowRight => Command::Select(at + 1),
            Key::ArrowUp => Command::Select(blamed.take_while(|&index| index < at).last()?),
            Key::ArrowDown => Command::Select(blamed.find(|&index| index > at)?),
            Key::Num1 => Command::Select(moment(0)?),
            Key::Num2 => Command::Select(moment(1)?),
            Key::Num3 => Command::Select(moment(2)?),
            Key::Space => Command::Watch,
            Key::Enter => Command::Retry,
            Key::PageUp => Command::Load { round: self.round.checked_sub(1)?, side: self.side },
            Key::PageDown if self.round + 1 < self.replay.rounds.len() => {
                Command::Load { round: self.round + 1, side: self.side }
            }
            _ => return None,
        })
    }

    fn handle_request(&mut self, command: Command) -> Option<Navigation> {
        match command {
            Command::Select(index) => {
                let last = self.review.moves.len().checked_sub(1)?;
                self.selected = Some(index.min(last));
                self.variations = None;
            }
            Command::Watch => {
                let variations = self.blame()?.variations.each_ref();
                self.variations =
                    Some(variations.map(|way| Simulation::showing(way.config.clone(), way.line.clone())));
            }
            Command::Retry => {
                let puzzle = self.blame()?.puzzle.clone()?;
                return Some(Navigation::Play(LevelFile::unsaved(puzzle)));
            }
            Command::Load { round, side } => {
                self.review =
                    Review::start(&self.replay.file.level, &self.scripts, &self.replay.rounds[round], side);
                self.round = round;
                self.side = side;
                self.selected = None;
                self.variations = None;
            }
            Command::Back => return Some(Navigation::Back),
        }
        None
    }

    fn advance(&mut self, ctx: &egui::Context, shell: &Shell) {
        self.review.poll();
        if !self.review.is_done() {
            ctx.request_repaint_after_secs(0.05);
        } else if self.selected.is_none() {
            self.selected = Some(self.review.moments().first().map_or(0, |(judged, _)| judged.number - 1));
        }
        let seconds = self.clock.elapsed(ctx);
        for simulation in self.variations.iter_mut().flatten() {
            simulation.advance(seconds);
            shell.sound(simulation.cues.drain(..));
        }
        self.clock.plan(ctx, self.variations.iter().flatten().any(Simulation::is_in_motion));
    }

    fn top_bar(&self, ui: &mut Ui, shell: &Shell) -> Option<Command> {
        let mut round = self.round;
        let mut side = self.side;
        let title = t!("Review: %{title}", title = self.replay.file.level.name());
        let is_leaving = widgets::title_bar(ui, shell.has_keys, &title, |ui| {
            let mut choose = |name: &str, value: &mut usize, labels: Vec<String>| {
                if labels.len() > 1 {
                    let choices = labels.into_iter().enumerate();
                    ui.allocate_ui([130.0, 26.0].into(), |ui| widgets::choice(ui, name, value, choices));
                }
            };
            let rounds = (1..=self.replay.rounds.len()).map(|number| t!("Round %{number}", number));
            choose(t!("Round"), &mut round, rounds.collect());
            let boards = (1..=self.replay.rounds[0].sides.len()).map(|number| t!("Board %{number}", number));
            choose(t!("Board"), &mut side, boards.collect());
        });
        if is_leaving {
            return Some(Command::Back);
        }
        let has_changed = round != self.round || side != self.side;
        has_changed.then_some(Command::Load { round, side })
    }
}

impl Screen for ReviewScreen {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        self.advance(ui.ctx(), shell);
        let strokes = keys::presses(ui.ctx()).filter(|_| shell.has_keys);
        let mut commands: Vec<_> = strokes
            .filter_map(|stroke| self.command_of(stroke.key).or_else(|| self.command_of(stroke.place)))
            .collect();
        commands.extend(self.top_bar(ui, shell));
        let hints = [
            ("Left Right", t!("Step")),
            ("Up Down", t!("Mistakes")),
            ("1-3", t!("Key moments")),
            ("Space", t!("Watch both")),
            ("Enter", t!("Try it")),
            ("Esc", t!("Back")),
        ];
        key_bar::bar(ui, &hints);
        widgets::side_panel(ui, Panel::left("moments"), [256.0, 0.25, 360.0], |ui| {
            commands.extend(self.moments(ui))
        });
        let left = if Device::of(ui.ctx()).is_narrow { 10 } else { 0 };
        let margin = Margin { left, right: 10, top: 0, bottom: 4 };
        let below = Panel::bottom("review plot").resizable(false).show_separator_line(false);
        below.frame(Frame::new().inner_margin(margin)).show(ui, |ui| commands.extend(self.plot(ui)));
        CentralPanel::no_frame().show(ui, |ui| self.boards(ui));
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        commands.into_iter().find_map(|command| self.handle_request(command))
    }

    fn backdrop(&self) -> Backdrop {
        Backdrop::Practice
    }

    fn reload(&mut self, _: &mut Shell) {}

    fn while_covered(&mut self, ctx: &egui::Context, _: &mut Shell) {
        self.clock.plan(ctx, false);
    }
}

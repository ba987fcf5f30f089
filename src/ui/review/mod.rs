//! The review of a game: each move, the mistakes that mattered most, and what would have been better.

mod boards;
mod panels;
mod pieces;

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
use crate::play::realtime::Simulation;
use crate::play::{MoveSearch, Review, Steer, Verdict};
use crate::rules::{Move, Turning};
use crate::store::{LevelFile, ReplayFile};

#[derive(Clone, Copy)]
enum Command {
    /// Selects the judged move with this index.
    Select(usize),
    /// Lets the player look for the better move.
    Seek,
    Steer(Steer),
    /// Has the move that the player has aimed judged.
    Check,
    /// Shows the better move.
    Show,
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

/// How much the player has seen of the selected mistake's better move.
enum Answer {
    Hidden,
    /// The player is looking for it.
    Sought(Box<MoveSearch>),
    Shown,
    /// The mistake and the better move are being played out.
    Watched(Box<[Simulation; 2]>),
}

pub struct ReviewScreen {
    replay: ReplayFile,
    scripts: Vec<Script>,
    round: usize,
    side: usize,
    review: Review,
    /// The index of the selected move. `None` until the player picks one, or the review has found the worst.
    selected: Option<usize>,
    answer: Answer,
    /// The indices of the mistakes whose better move has been shown.
    answered: Vec<usize>,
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
            answer: Answer::Hidden,
            answered: Vec::new(),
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

    /// What Enter does now, with its label.
    fn main_action(&self) -> Option<(&'static str, Command)> {
        let blame = self.blame()?;
        match &self.answer {
            Answer::Hidden if matches!(blame.best, Move::Place { .. }) => {
                Some((t!("Find a better move"), Command::Seek))
            }
            Answer::Hidden => None,
            Answer::Sought(search) if matches!(search.verdict, Some(Verdict::Found | Verdict::Good)) => {
                Some((t!("Next mistake"), self.next_mistake()?))
            }
            Answer::Sought(_) => Some((t!("Check the move"), Command::Check)),
            Answer::Shown | Answer::Watched(_) if blame.puzzle.is_some() => {
                Some((t!("Try it"), Command::Retry))
            }
            Answer::Shown | Answer::Watched(_) => None,
        }
    }

    /// What Space does now, with its label.
    fn other_action(&self) -> Option<(&'static str, Command)> {
        self.blame()?;
        Some(match self.answer {
            Answer::Hidden | Answer::Sought(_) => (t!("Show the better move"), Command::Show),
            Answer::Shown | Answer::Watched(_) => (t!("Watch both"), Command::Watch),
        })
    }

    fn next_mistake(&self) -> Option<Command> {
        let mut indices = self.review.blamed().map(|(judged, _)| judged.number - 1);
        indices.find(|&index| index > self.shown()).map(Command::Select)
    }

    /// The keys that do something now.
    fn key_hints(&self) -> Vec<(&'static str, &'static str)> {
        let mut hints = Vec::new();
        if let Answer::Sought(search) = &self.answer {
            hints.extend([("Left Right", t!("Move")), ("Z X", t!("Turn"))]);
            hints.extend(search.can_tuck().then_some(("Down", t!("Tuck or spin"))));
            hints.extend(search.can_hold().then_some(("C", t!("Hold"))));
        } else {
            hints.push(("Left Right", t!("Step")));
            hints.extend(self.review.blamed().next().map(|_| ("Up Down", t!("Mistakes"))));
            let keys = ["", "1", "1-2", "1-3", "1-4"].get(self.moment_list().len());
            hints.extend(keys.filter(|keys| !keys.is_empty()).map(|&keys| (keys, t!("Key moments"))));
        }
        hints.extend(self.main_action().map(|(label, _)| ("Enter", label)));
        hints.extend(self.other_action().map(|(label, _)| ("Space", label)));
        hints.push(("Esc", t!("Back")));
        hints
    }

    /// What a key does while the player looks for the better move, if that differs from what it does otherwise.
    fn search_command_of(&self, key: Key) -> Option<Command> {
        Some(Command::Steer(match key {
            Key::ArrowLeft => Steer::Left,
            Key::ArrowRight => Steer::Right,
            Key::ArrowUp | Key::X => Steer::Turn(Turning::Clockwise),
            Key::Z => Steer::Turn(Turning::Anticlockwise),
            Key::ArrowDown => Steer::Lower,
            Key::C => Steer::Hold,
            Key::Escape => return Some(Command::Select(self.shown())),
            _ => return None,
        }))
    }

    fn is_seeking(&self) -> bool {
        matches!(self.answer, Answer::Sought(_))
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        if self.is_seeking()
            && let Some(command) = self.search_command_of(key)
        {
            return Some(command);
        }
        let at = self.shown();
        let blamed = self.review.blamed().map(|(judged, _)| judged.number - 1);
        let moment = |rank: usize| Some(self.moment_list().get(rank)?.0 - 1);
        Some(match key {
            Key::ArrowLeft => Command::Select(at.checked_sub(1)?),
            Key::ArrowRight => Command::Select(at + 1),
            Key::ArrowUp => Command::Select(blamed.take_while(|&index| index < at).last()?),
            Key::ArrowDown => self.next_mistake()?,
            Key::Num1 => Command::Select(moment(0)?),
            Key::Num2 => Command::Select(moment(1)?),
            Key::Num3 => Command::Select(moment(2)?),
            Key::Num4 => Command::Select(moment(3)?),
            Key::Space => self.other_action()?.1,
            Key::Enter => self.main_action()?.1,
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
                let index = index.min(last);
                self.selected = Some(index);
                self.answer = if self.answered.contains(&index) { Answer::Shown } else { Answer::Hidden };
            }
            Command::Seek => self.answer = Answer::Sought(Box::new(self.review.search(self.selected?)?)),
            Command::Steer(steer) => self.search()?.steer(steer),
            Command::Check => self.search()?.check(),
            Command::Show => {
                self.answered.push(self.selected?);
                self.answer = Answer::Shown;
            }
            Command::Watch => {
                let variations = self.blame()?.variations.each_ref();
                let games = variations.map(|way| Simulation::showing(way.config.clone(), way.line.clone()));
                self.answer = Answer::Watched(Box::new(games));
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
                self.answer = Answer::Hidden;
                self.answered.clear();
            }
            Command::Back => return Some(Navigation::Back),
        }
        None
    }

    fn search(&mut self) -> Option<&mut MoveSearch> {
        if let Answer::Sought(search) = &mut self.answer { Some(search) } else { None }
    }

    fn advance(&mut self, ctx: &egui::Context, shell: &Shell) {
        self.review.poll();
        if !self.review.is_done() {
            ctx.request_repaint_after_secs(0.05);
        } else if self.selected.is_none() {
            self.selected = Some(self.review.moments().first().map_or(0, |(judged, _)| judged.number - 1));
        }
        if let Some(search) = self.search() {
            search.poll();
            if search.is_checking() {
                ctx.request_repaint_after_secs(0.05);
            }
        }
        let seconds = self.clock.elapsed(ctx);
        let mut is_in_motion = false;
        if let Answer::Watched(variations) = &mut self.answer {
            for simulation in variations.iter_mut() {
                simulation.advance(seconds);
                shell.sound(simulation.cues.drain(..));
                is_in_motion |= simulation.is_in_motion();
            }
        }
        self.clock.plan(ctx, is_in_motion);
    }

    fn top_bar(&self, ui: &mut Ui, shell: &Shell) -> Option<Command> {
        let mut round = self.round;
        let mut side = self.side;
        let title = t!("Review: %{title}", title = self.replay.file.level.name());
        let is_leaving = widgets::title_bar(ui, shell.has_keys && !self.is_seeking(), &title, |ui| {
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
        let mut commands = Vec::from_iter(self.top_bar(ui, shell));
        // What a key does depends on the keys before it, so each is carried out at once.
        for stroke in keys::presses(ui.ctx()).filter(|_| shell.has_keys) {
            let command = self.command_of(stroke.key).or_else(|| self.command_of(stroke.place));
            if let Some(navigation) = command.and_then(|command| self.handle_request(command)) {
                return Some(navigation);
            }
            ui.ctx().request_repaint();
        }
        key_bar::bar(ui, &self.key_hints());
        widgets::side_panel(ui, Panel::left("moments"), [256.0, 0.25, 360.0], |ui| {
            commands.extend(self.cards(ui))
        });
        let left = if Device::of(ui.ctx()).is_narrow { 10 } else { 0 };
        let margin = Margin { left, right: 10, top: 0, bottom: 4 };
        let below = Panel::bottom("review plot").resizable(false).show_separator_line(false);
        below.frame(Frame::new().inner_margin(margin)).show(ui, |ui| commands.extend(self.plot(ui)));
        CentralPanel::no_frame().show(ui, |ui| commands.extend(self.boards(ui)));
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

//! The screen on which a replay is watched.

mod list;
mod plot;

use egui::{CentralPanel, Frame, Key, Panel, Ui};

pub use self::list::ReplayList;
use super::paint::{Backdrop, Icon};
use super::picture::{Film, ShareDialog, Span, Still};
use super::review::ReviewScreen;
use super::screen::{Go, Screen, scenery_of};
use super::shell::Shell;
use super::sound::Track;
use super::stage::{self, Stand};
use super::{keys, theme, widgets};
use crate::editor::Document;
use crate::mods::lua::Script;
use crate::mods::media::Skin;
use crate::play::{Playthrough, ReplayPlayer, can_be_raced, wins};
use crate::rules::Mode;
use crate::rules::level::Level;
use crate::store::{LevelFile, ReplayFile};
use crate::text::words::clock;

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

#[derive(Clone, Copy)]
enum Command {
    Toggle,
    Step(bool),
    Seek(u32),
    Speed(usize),
    Round(usize),
    Edit,
    Review,
    PlayOn,
    Race,
    Share,
    Back,
}

pub struct Viewer {
    replay: ReplayFile,
    scripts: Vec<Script>,
    round: usize,
    player: ReplayPlayer,
    is_playing: bool,
    speed: usize,
    /// The part of a frame that is due, and when the last one of the window was.
    owed: f64,
    last_frame: Option<f64>,
    /// The board that goes to the editor.
    picked: usize,
    share: Option<ShareDialog>,
}

impl Viewer {
    pub fn new(shell: &mut Shell, replay: ReplayFile) -> Option<Self> {
        let scripts = shell.report(shell.store.scripts_of(&replay.file.level, &replay.file.place))?;
        let player = ReplayPlayer::new(replay.file.level.clone(), scripts.clone(), replay.rounds[0].clone());
        Some(Self {
            replay,
            scripts,
            round: 0,
            player,
            is_playing: true,
            speed: 2,
            owed: 0.0,
            last_frame: None,
            picked: 0,
            share: None,
        })
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        Some(match key {
            Key::Space | Key::Enter => Command::Toggle,
            Key::ArrowLeft | Key::ArrowRight => Command::Step(key == Key::ArrowRight),
            Key::ArrowUp => Command::Speed((self.speed + 1).min(SPEEDS.len() - 1)),
            Key::ArrowDown => Command::Speed(self.speed.saturating_sub(1)),
            Key::Home => Command::Seek(0),
            Key::End => Command::Seek(u32::MAX),
            Key::PageUp => Command::Round(self.round.checked_sub(1)?),
            Key::PageDown if self.round + 1 < self.replay.rounds.len() => Command::Round(self.round + 1),
            Key::E => Command::Edit,
            Key::V => Command::Review,
            Key::P => Command::PlayOn,
            Key::G if can_be_raced(&self.replay.file.level) => Command::Race,
            Key::S => Command::Share,
            Key::Escape => Command::Back,
            _ => return None,
        })
    }

    fn advance(&mut self, ctx: &egui::Context, shell: &Shell) {
        let now = ctx.input(|input| input.time);
        if self.is_playing {
            self.owed +=
                self.last_frame.map_or(0.0, |last| (now - last).min(0.1)) * 60.0 * SPEEDS[self.speed];
            (self.player.wanted, self.owed) =
                (self.player.wanted.saturating_add(self.owed as u32), self.owed.fract());
        }
        let is_busy = self.player.tend();
        shell.sound(
            std::mem::take(&mut self.player.simulation.cues)
                .into_iter()
                .filter(|_| self.is_playing && !is_busy),
        );
        if self.is_playing && self.player.is_at_end() {
            if self.round + 1 < self.replay.rounds.len() {
                self.load(self.round + 1)
            } else {
                self.is_playing = false
            }
        }
        self.last_frame = self.is_playing.then_some(now);
        if is_busy || self.is_playing {
            ctx.request_repaint();
        }
    }

    fn load(&mut self, round: usize) {
        self.round = round;
        self.player = ReplayPlayer::new(
            self.replay.file.level.clone(),
            self.scripts.clone(),
            self.replay.rounds[round].clone(),
        );
    }

    fn obey(&mut self, command: Command, shell: &mut Shell) -> Option<Go> {
        match command {
            Command::Toggle if self.player.is_at_end() => (self.player.wanted, self.is_playing) = (0, true),
            Command::Toggle => self.is_playing ^= true,
            Command::Step(is_forward) => {
                self.is_playing = false;
                self.player.step(is_forward);
            }
            Command::Seek(frame) => (self.player.wanted, self.is_playing) = (frame, false),
            Command::Speed(speed) => self.speed = speed,
            Command::Round(round) => self.load(round),
            Command::Edit => {
                self.is_playing = false;
                return self.position(shell).map(|level| Go::edit(Document::open(LevelFile::unsaved(level))));
            }
            Command::Review => {
                self.is_playing = false;
                return ReviewScreen::open(shell, self.replay.clone(), self.round, self.picked);
            }
            Command::PlayOn => {
                self.is_playing = false;
                let (seed, side) = (&self.replay.rounds[self.round].seed, self.picked);
                let moves = self.player.simulation.slots[side].session.record()?.moves();
                return Some(Go::Begin(Box::new(Playthrough::play_on(
                    &shell.records,
                    &self.replay,
                    seed,
                    side,
                    moves,
                ))));
            }
            Command::Race => {
                return Some(Go::Begin(Box::new(Playthrough::race(&shell.records, &self.replay))));
            }
            Command::Share => (self.share, self.is_playing) = (self.share_dialog(), false),
            Command::Back => return Some(Go::Back),
        }
        None
    }

    /// The picked board once its cells have landed. In a chain it is the board before, which can be stepped through.
    fn position(&self, shell: &mut Shell) -> Option<Level> {
        let (level, slot) = (&self.replay.file.level, &self.player.simulation.slots[self.picked]);
        let (board_loop, last) = (slot.board_loop.as_ref()?, slot.session.record()?.turns.last()?);
        let is_chaining = board_loop.state.turn < board_loop.outcome().turn && last.links().next().is_some();
        if is_chaining {
            shell.tell(t!("This is the board before that move"));
        }
        Some(level.at_position(
            level.sides()[self.picked],
            if is_chaining { &board_loop.state } else { board_loop.outcome() },
        ))
    }

    fn share_dialog(&self) -> Option<ShareDialog> {
        let ReplayPlayer { simulation, chart, .. } = &self.player;
        let (session, ReplayFile { file, rounds, .. }) =
            (&simulation.slots[self.picked].session, &self.replay);
        let film = Film::of_rounds(file.level.clone(), self.scripts.clone(), &rounds[..=self.round])?;
        let still = Still { config: session.config().clone(), moves: session.record()?.moves() };
        let dialog =
            ShareDialog::new(still).offering(t!("GIF of the best chain"), film.clone(), Span::BestChain);
        Some(dialog.offering_a_part(film, simulation.frame, chart.length))
    }

    fn top_bar(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        widgets::top_bar(ui, |ui| {
            commands.extend(ui.button(t!("Back")).clicked().then_some(Command::Back));
            ui.add_space(8.0);
            let title = t!("Replay: %{title}", title = self.replay.file.level.name());
            widgets::split(
                ui,
                |ui| drop(widgets::bold(ui, &title, 20.0, theme::TEXT)),
                |ui| {
                    commands.extend(ui.button(t!("Edit this position")).clicked().then_some(Command::Edit));
                    commands.extend(ui.button(t!("Share")).clicked().then_some(Command::Share));
                    if self.replay.file.level.mode() == Mode::Versus {
                        let (mut round, rounds) = (
                            self.round,
                            (0..self.replay.rounds.len())
                                .map(|round| (round, t!("Round %{number}", number = round + 1))),
                        );
                        ui.allocate_ui([130.0, 26.0].into(), |ui| {
                            widgets::choice(ui, t!("Round"), &mut round, rounds)
                        });
                        commands.extend((round != self.round).then_some(Command::Round(round)));
                    }
                },
            );
        });
    }

    /// What else can be done with the game.
    fn ways_on(&self) -> impl Iterator<Item = (Command, &'static str, &'static str)> {
        let race = can_be_raced(&self.replay.file.level).then_some((Command::Race, "G", t!("Race it")));
        [(Command::Review, "V", t!("Review")), (Command::PlayOn, "P", t!("Play on"))].into_iter().chain(race)
    }

    fn timeline(&self, ui: &mut Ui, commands: &mut Vec<Command>) {
        let ReplayPlayer { chart, simulation, failure, .. } = &self.player;
        ui.horizontal_wrapped(|ui| {
            let toggle = if self.is_playing { t!("Pause") } else { t!("Watch") };
            commands.extend(
                ui.add_sized([84.0, 26.0], egui::Button::new(toggle)).clicked().then_some(Command::Toggle),
            );
            commands.extend(
                widgets::icon_button(ui, Icon::Left, t!("Last piece"))
                    .clicked()
                    .then_some(Command::Step(false)),
            );
            commands.extend(
                widgets::icon_button(ui, Icon::Right, t!("Next piece"))
                    .clicked()
                    .then_some(Command::Step(true)),
            );
            for (index, speed) in SPEEDS.iter().enumerate() {
                commands.extend(
                    ui.selectable_label(index == self.speed, format!("{speed}×"))
                        .clicked()
                        .then_some(Command::Speed(index)),
                );
            }
            ui.weak(format!("{} / {}", clock(simulation.frame), clock(chart.length)));
            for (command, _, name) in self.ways_on() {
                commands.extend(ui.button(name).clicked().then_some(command));
            }
        });
        if let Some(failure) = failure {
            widgets::note(ui, failure, theme::BAD);
        }
        commands.extend(plot::show(ui, chart, simulation.frame).map(Command::Seek));
    }
}

impl Screen for Viewer {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Go> {
        let mut commands: Vec<Command> = keys::presses(ui.ctx())
            .filter(|_| shell.has_keys)
            .filter_map(|stroke| self.command_of(stroke.key))
            .collect();
        self.advance(ui.ctx(), shell);
        self.top_bar(ui, &mut commands);
        let hints = [
            ("Space", t!("Play or pause")),
            ("Left Right", t!("Step")),
            ("Up Down", t!("Speed")),
            ("Home End", t!("Start, end")),
            ("E", t!("Edit this position")),
            ("S", t!("Share")),
        ];
        let more = self.ways_on().map(|(_, key, name)| (key, name)).chain([("Esc", t!("Back"))]);
        keys::bar(ui, &hints.into_iter().chain(more).collect::<Vec<_>>());
        let panel = Panel::bottom("timeline").resizable(false).show_separator_line(false);
        panel
            .frame(
                Frame::new()
                    .fill(theme::CARD.gamma_multiply(0.9))
                    .inner_margin(egui::Margin::symmetric(12, 5)),
            )
            .show(ui, |ui| self.timeline(ui, &mut commands));
        CentralPanel::no_frame().show(ui, |ui| {
            let (simulation, level) = (&self.player.simulation, &self.replay.file.level);
            let fields = stage::fields(ui, simulation);
            let clicked = (0..fields.len())
                .filter(|&board| stage::interact(ui, simulation, board, &fields[board].0).clicked());
            self.picked = clicked.fold(self.picked, |_, board| board);
            let wins = wins(&self.replay.rounds[..self.round], simulation);
            Stand { simulation, picked: Some(self.picked), contest: level.contest, wins }.paint(ui, &fields);
            for (board, (field, _)) in fields.iter().enumerate() {
                stage::offer::show(ui, board, field, &simulation.slots[board]);
            }
        });
        self.share.take_if(|dialog| dialog.show(ui, shell));
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        commands.into_iter().find_map(|command| self.obey(command, shell))
    }

    fn backdrop(&self) -> Backdrop {
        scenery_of(self.replay.file.level.mode()).0
    }

    fn skin(&self) -> Skin {
        self.player.simulation.slots[0].session.skin()
    }

    fn music(&self) -> (Track, bool) {
        (scenery_of(self.replay.file.level.mode()).1, false)
    }

    fn reload(&mut self, _: &mut Shell) {}
}

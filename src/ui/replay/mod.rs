//! The screen on which a replay is watched.

mod bars;
mod list;
mod plot;

use egui::{CentralPanel, Key, Ui};

pub use self::list::ReplayList;
use super::input::keys;
use super::paint::Backdrop;
use super::picture::{Film, ShareDialog, Span, Still};
use super::review::ReviewScreen;
use super::screen::{Navigation, Screen, scenery_of};
use super::shell::Shell;
use super::sound::Track;
use super::stage::tips::Tips;
use super::stage::{self, BoardsView};
use crate::editor::LevelDocument;
use crate::mods::lua::Script;
use crate::mods::media::Skin;
use crate::play::realtime::FRAMES_PER_SECOND;
use crate::play::{Playthrough, ReplayPlayer};
use crate::store::{LevelFile, ReplayFile};

const SPEEDS: [f64; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];

/// The index of 1.0 in [`SPEEDS`].
const USUAL_SPEED: usize = 2;

/// The most time that one frame of the window lets pass.
const MAX_FRAME_SECONDS: f64 = 0.1;

#[derive(Clone, Copy)]
enum Command {
    PlayOrPause,
    NextPiece,
    PreviousPiece,
    /// Goes to this frame.
    Seek(u32),
    /// Sets the speed, by its index in [`SPEEDS`].
    Speed(usize),
    /// Goes to the round with this index.
    Round(usize),
    Edit,
    Review,
    PlayOn,
    /// Shows the next tooltip of what the mods have drawn.
    NextTip,
    Race,
    /// Copies a link from which the game can be raced.
    CopyLink,
    Share,
    Back,
}

pub struct Viewer {
    replay: ReplayFile,
    scripts: Vec<Script>,
    /// The index of the round that is shown.
    round: usize,
    pub(super) player: ReplayPlayer,
    is_playing: bool,
    /// An index in [`SPEEDS`].
    speed: usize,
    /// The fraction of the replay's next frame that has passed.
    frames_due: f64,
    /// When the window's last frame was, if the replay was playing then.
    last_frame_time: Option<f64>,
    /// The board that is edited, reviewed, played on or shared.
    picked: usize,
    tips: Tips,
    share: Option<ShareDialog>,
}

impl Viewer {
    /// `None` if the replay's mods cannot be had, which the shell then reports.
    pub fn new(shell: &mut Shell, replay: ReplayFile) -> Option<Self> {
        let scripts = shell.report(shell.store.scripts_of(&replay.file.level, &replay.file.place))?;
        let player = ReplayPlayer::new(replay.file.level.clone(), scripts.clone(), replay.rounds[0].clone());
        Some(Self {
            replay,
            scripts,
            round: 0,
            player,
            is_playing: true,
            speed: USUAL_SPEED,
            frames_due: 0.0,
            last_frame_time: None,
            picked: 0,
            tips: Tips::default(),
            share: None,
        })
    }

    fn command_of(&self, key: Key) -> Option<Command> {
        Some(match key {
            Key::Space | Key::Enter => Command::PlayOrPause,
            Key::ArrowLeft => Command::PreviousPiece,
            Key::ArrowRight => Command::NextPiece,
            Key::ArrowUp => Command::Speed((self.speed + 1).min(SPEEDS.len() - 1)),
            Key::ArrowDown => Command::Speed(self.speed.saturating_sub(1)),
            Key::Home => Command::Seek(0),
            Key::End => Command::Seek(u32::MAX),
            Key::PageUp => Command::Round(self.round.checked_sub(1)?),
            Key::PageDown if self.has_next_round() => Command::Round(self.round + 1),
            Key::I => Command::NextTip,
            Key::E => Command::Edit,
            Key::V => Command::Review,
            Key::P => Command::PlayOn,
            Key::G if self.replay.file.level.can_be_raced() => Command::Race,
            Key::L if self.replay.file.level.can_be_raced() => Command::CopyLink,
            Key::S => Command::Share,
            Key::Escape => Command::Back,
            _ => return None,
        })
    }

    fn has_next_round(&self) -> bool {
        self.round + 1 < self.replay.rounds.len()
    }

    /// Lets the time since the window's last frame pass.
    fn advance(&mut self, ctx: &egui::Context, shell: &Shell) {
        let now = ctx.input(|input| input.time);
        if let Some(last) = self.last_frame_time.filter(|_| self.is_playing) {
            let seconds = (now - last).min(MAX_FRAME_SECONDS);
            self.frames_due += seconds * f64::from(FRAMES_PER_SECOND) * SPEEDS[self.speed];
            self.player.wanted = self.player.wanted.saturating_add(self.frames_due as u32);
            self.frames_due = self.frames_due.fract();
        }
        let is_busy = self.player.update();
        let cues = std::mem::take(&mut self.player.cues);
        if self.is_playing {
            shell.sound(cues);
        }
        if self.is_playing && self.player.is_at_end() {
            if self.has_next_round() {
                self.load(self.round + 1);
            } else {
                self.is_playing = false;
            }
        }
        self.last_frame_time = self.is_playing.then_some(now);
        if is_busy || self.is_playing {
            ctx.request_repaint();
        }
    }

    fn load(&mut self, round: usize) {
        self.round = round;
        let level = self.replay.file.level.clone();
        let skin = self.player.skin.clone();
        self.player = ReplayPlayer::new(level, self.scripts.clone(), self.replay.rounds[round].clone());
        // Every round has the same mods, so their music need not stop while the next one loads.
        self.player.skin = skin;
    }

    fn handle_request(
        &mut self,
        ctx: &egui::Context,
        command: Command,
        shell: &mut Shell,
    ) -> Option<Navigation> {
        self.is_playing = match command {
            Command::PlayOrPause => !self.is_playing || self.player.is_at_end(),
            Command::Speed(_) | Command::Round(_) | Command::CopyLink => self.is_playing,
            _ => false,
        };
        match command {
            Command::PlayOrPause if self.player.is_at_end() => self.player.wanted = 0,
            Command::PlayOrPause => {}
            Command::NextPiece => self.player.go_to_next_stop(),
            Command::PreviousPiece => self.player.go_to_previous_stop(),
            Command::Seek(frame) => self.player.wanted = frame,
            Command::Speed(speed) => self.speed = speed,
            Command::Round(round) => self.load(round),
            Command::Share => self.share = self.share_dialog(),
            Command::CopyLink => {
                let address = shell.preferences.link_address();
                shell.copy_link(ctx, address.and_then(|address| self.replay.race_link(&address)));
            }
            Command::Edit => return self.edit_position(shell),
            Command::Review => {
                return ReviewScreen::open(shell, self.replay.clone(), self.round, self.picked);
            }
            Command::NextTip => self.tips.choose_next(),
            Command::PlayOn => return self.play_on(shell),
            Command::Race => {
                return Some(Navigation::Begin(Box::new(Playthrough::race(&shell.records, &self.replay))));
            }
            Command::Back => return Some(Navigation::Back),
        }
        None
    }

    /// Opens the picked board in the editor. During a chain it is the board before, so that the chain can be studied.
    fn edit_position(&self, shell: &mut Shell) -> Option<Navigation> {
        let board_loop = &self.player.shown.boards.get(self.picked)?.board_loop;
        let state = if board_loop.is_showing_chain() {
            shell.show_notice(t!("This is the board before that move"));
            &board_loop.state
        } else {
            board_loop.outcome()
        };
        let level = &self.replay.file.level;
        // The editor lists the ways to win from this position.
        shell.records.note_answer_seen(level);
        let position = level.at_position(level.sides()[self.picked], state);
        Some(Navigation::edit(LevelDocument::open(LevelFile::unsaved(position))))
    }

    /// Goes on from the picked board in practice.
    fn play_on(&self, shell: &Shell) -> Option<Navigation> {
        let seed = &self.replay.rounds[self.round].seed;
        let moves = self.player.moves_so_far(self.picked)?;
        let playthrough = Playthrough::play_on(&shell.records, &self.replay, seed, self.picked, moves);
        Some(Navigation::Begin(Box::new(playthrough)))
    }

    fn share_dialog(&self) -> Option<ShareDialog> {
        let rounds = &self.replay.rounds[..=self.round];
        let film = Film::of_rounds(self.replay.file.level.clone(), self.scripts.clone(), rounds)?;
        let config = self.player.recorded.config(self.picked);
        let still = Still { config, moves: self.player.moves_so_far(self.picked)? };
        let dialog =
            ShareDialog::new(still).offering(t!("GIF of the best chain"), film.clone(), Span::BestChain);
        Some(dialog.offering_a_part(film, self.player.shown.frame, self.player.chart.length))
    }

    /// The rounds that each side has won by the frame that is shown.
    fn wins(&self) -> [usize; 2] {
        let earlier = self.replay.rounds[..self.round].iter().map(|round| round.winner);
        let winners = earlier.chain([self.player.shown.winner()]);
        [0, 1].map(|side| winners.clone().filter(|&winner| winner == Some(side)).count())
    }

    fn show_boards(&mut self, ui: &mut Ui) {
        let snapshot = &self.player.shown;
        let fields = stage::lay_out_boards(ui, snapshot, self.replay.file.level.lone_player());
        for (board, (field, _)) in fields.iter().enumerate() {
            if stage::interact(ui, snapshot, board, field).clicked() {
                self.picked = board;
            }
        }
        let contest = self.replay.file.level.contest;
        let tips =
            BoardsView { snapshot, picked: Some(self.picked), contest, wins: self.wins() }.paint(ui, &fields);
        self.tips.show(ui, &tips);
        for (board, (field, _)) in fields.iter().enumerate() {
            if let Some((offer, selected)) = &snapshot.boards[board].cards {
                stage::offer::show(ui, board, field, offer, *selected);
            }
        }
    }
}

impl Screen for Viewer {
    fn show(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let mut commands = Vec::new();
        if shell.has_keys {
            commands.extend(keys::presses(ui.ctx()).filter_map(|stroke| self.command_of(stroke.key)));
        }
        self.advance(ui.ctx(), shell);
        self.top_bar(ui, &mut commands);
        self.key_bar(ui);
        self.timeline(ui, &mut commands);
        CentralPanel::no_frame().show(ui, |ui| self.show_boards(ui));
        self.share.take_if(|dialog| dialog.show(ui, shell));
        if !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        commands.into_iter().find_map(|command| self.handle_request(ui.ctx(), command, shell))
    }

    fn backdrop(&self) -> Backdrop {
        scenery_of(self.replay.file.level.mode()).0
    }

    fn skin(&self) -> Skin {
        self.player.skin.clone()
    }

    fn music(&self) -> (Track, bool) {
        (scenery_of(self.replay.file.level.mode()).1, false)
    }

    fn reload(&mut self, _: &mut Shell) {}
}

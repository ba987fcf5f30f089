//! Moves pieces and a mod's cursor, by keys and by pointer.

use egui::{Context, Event, MouseWheelUnit, Pos2, Response, Ui, Vec2, vec2};

use super::mod_keys;
use crate::play::realtime::{Button, PlayerSlot};
use crate::play::{Command, LiveGame};
use crate::rules::ActionKind;
use crate::ui::device::has_finger;
use crate::ui::input::bindings::{Action, Bindings, Player};
use crate::ui::input::keys::Stroke;
use crate::ui::paint::Field;
use crate::ui::play::Request;
use crate::ui::shell::Shell;
use crate::ui::stage;

/// The points of a touchpad's scrolling that count as one notch of a wheel.
const POINTS_A_NOTCH: f32 = 60.0;

/// Who is at the keyboard, and which boards are theirs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seats {
    /// There is no opponent, and any board can be steered.
    Solo,
    /// One person plays this side of a match, with either set of keys.
    OneSide(usize),
    /// Two people play a match, each with a set of keys.
    BothSides,
    /// The CPU plays both sides of a match.
    Watching,
}

/// The part of the play screen that knows which key and which pointer moves what.
pub struct Steering {
    pub bindings: Bindings,
    pub seats: Seats,
    /// The board of the main set of keys, unless a lone player has one side of a match.
    main_board: usize,
    /// Whether the piece follows the pointer. It does from when the pointer moves until a key is pressed.
    follows_pointer: bool,
    /// The notches that the wheel has turned without yet turning the piece.
    wheel: f32,
    had_focus: bool,
}

fn has_pointer_moved(ctx: &Context) -> bool {
    ctx.input(|input| input.pointer.delta() != Vec2::ZERO)
}

/// Where a finger is that has come down on a board.
fn finger_on(board: &Response) -> Option<Pos2> {
    let (origin, point) =
        board.ctx.input(|input| (input.pointer.press_origin(), input.pointer.interact_pos()));
    let is_held = board.contains_pointer() && origin.is_some_and(|origin| board.rect.contains(origin));
    point.filter(|_| is_held || board.clicked())
}

fn wheel_notches(event: &Event) -> f32 {
    match event {
        Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => delta.y / POINTS_A_NOTCH,
        Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    }
}

impl Steering {
    pub fn new(shell: &Shell, game: &LiveGame) -> Self {
        Self {
            bindings: shell.bindings.clone(),
            seats: Seats::Solo,
            main_board: usize::from(game.simulation.slots.len() > 1),
            follows_pointer: false,
            wheel: 0.0,
            had_focus: false,
        }
    }

    /// The board that a player's set of keys steers.
    pub fn board_for(&self, player: Player) -> usize {
        match self.seats {
            Seats::OneSide(side) => side,
            _ if player == Player::Second => 0,
            _ => self.main_board,
        }
    }

    pub fn main_slot<'a>(&self, game: &'a LiveGame) -> &'a PlayerSlot {
        &game.simulation.slots[self.board_for(Player::Main)]
    }

    /// Whether Ctrl is held as part of a shortcut, and not as a key that steers.
    pub fn is_shortcut(&self, stroke: Stroke) -> bool {
        stroke.modifiers.command && !self.bindings.uses_control()
    }

    pub fn stop_following_pointer(&mut self) {
        self.follows_pointer = false;
    }

    /// Follows the settings and the window's focus, and tells the settings and the gamepads of the mods' actions.
    pub fn begin_frame(&mut self, ctx: &Context, game: &mut LiveGame, shell: &mut Shell) {
        let actions: &[ActionKind] = match game.board_loops().next() {
            Some(board_loop) => &board_loop.state.content().actions,
            None => &[],
        };
        let has_two_players = match self.seats {
            Seats::Solo => game.simulation.slots.len() > 1,
            seats => seats == Seats::BothSides,
        };
        if shell.mod_actions.0 != actions || shell.mod_actions.1 != has_two_players {
            shell.mod_actions = (actions.to_vec(), has_two_players);
            shell.bind_keys();
        }
        shell.is_aiming = self.main_slot(game).aimed().is_some();
        if self.bindings != shell.bindings {
            self.bindings = shell.bindings.clone();
        }
        game.simulation.handling = shell.handling();

        // A new window is told that it lacks the focus before it is first given it.
        if self.had_focus && ctx.input(|input| input.events.contains(&Event::WindowFocused(false))) {
            game.simulation.lose_focus();
        }
        self.had_focus = ctx.input(|input| input.focused);
    }

    /// Presses or releases a steering button. A digit picks the board for the main keys.
    pub fn steer(&mut self, stroke: Stroke, game: &mut LiveGame) {
        let Some(Action::Steer(player, button)) = self.bindings.action_of(stroke) else {
            return self.pick_board_by_digit(stroke, game);
        };
        let board = self.board_for(player);
        let simulation = &mut game.simulation;
        if stroke.pressed && simulation.is_at_start() && self.seats == Seats::Solo {
            simulation.start();
        }
        // The key that starts a game should not throw its first piece away.
        let is_too_early = simulation.countdown().is_some() && button == Button::Drop;
        simulation.slots[board].set_button(button, stroke.pressed && !is_too_early);
        if stroke.pressed {
            game.active = board;
            self.follows_pointer = false;
        }
    }

    fn pick_board_by_digit(&mut self, stroke: Stroke, game: &mut LiveGame) {
        if let Ok(number) = stroke.key.name().parse::<usize>()
            && (1..=game.simulation.slots.len()).contains(&number)
        {
            self.pick_board(number - 1, game);
        }
    }

    /// Gives a board to the main keys and the touch buttons, unless the game is a match.
    pub fn pick_board(&mut self, board: usize, game: &mut LiveGame) {
        if self.seats == Seats::Solo {
            self.main_board = board;
            game.active = board;
        }
    }

    /// Returns whether a mod's dialogue has taken the key.
    pub fn take_dialogue_key(&self, stroke: Stroke, game: &mut LiveGame) -> bool {
        let action = if self.is_shortcut(stroke) { None } else { self.bindings.action_of(stroke) };
        let talking = game.simulation.slots.iter_mut().find(|slot| slot.is_talking());
        talking.is_some_and(|slot| mod_keys::read_dialogue(slot, stroke, action))
    }

    /// Returns whether a mod's cards or cursor have taken the key.
    pub fn take_action_key(&mut self, stroke: Stroke, game: &mut LiveGame) -> bool {
        let action = if self.is_shortcut(stroke) { None } else { self.bindings.action_of(stroke) };
        let board = match action {
            Some(Action::Steer(player, _) | Action::Aim(player)) => self.board_for(player),
            _ => self.board_for(Player::Main),
        };
        let slot = &mut game.simulation.slots[board];
        let is_taken = mod_keys::choose_card(slot, stroke, action)
            || mod_keys::press_arrow(slot, stroke, action)
            || mod_keys::move_cursor(slot, stroke, action);
        if is_taken {
            slot.is_attended = true;
            game.active = board;
            self.follows_pointer = false;
        }
        is_taken
    }

    /// A piece that waits follows the pointer. A click drops it, and the other button or the wheel turns it.
    /// A finger only moves it, since a finger cannot show where it points before it taps.
    /// During a chain, a click or a tap skips to its end.
    pub fn steer_with_pointer(
        &mut self,
        board: usize,
        field: &Field,
        response: &Response,
        game: &mut LiveGame,
    ) -> Option<Request> {
        let is_finger = response.ctx.input(has_finger);
        let point = if is_finger {
            finger_on(response)?
        } else {
            response.hover_pos().or(response.interact_pointer_pos())?
        };
        let slot = &mut game.simulation.slots[board];
        if response.clicked() && slot.board_loop.as_ref()?.is_animating_turn() {
            game.active = board;
            return Some(Request::Game(Command::Skip));
        }
        let button = if is_finger { None } else { self.pointer_button(response) };
        if slot.next_recorded_move().is_some() {
            return None;
        }
        if (self.follows_pointer || is_finger)
            && let Some(piece) = &mut slot.board_loop.as_mut()?.piece
        {
            piece.aim_at(((point.x - field.rect.left()) / field.cell) as usize);
        }
        if let Some(button) = button {
            slot.tap(button);
            game.active = board;
        }
        None
    }

    /// The steering button that the pointer has pressed in this frame.
    fn pointer_button(&mut self, response: &Response) -> Option<Button> {
        let is_drop = self.take_click(response);
        self.wheel += response.ctx.input(|input| input.events.iter().map(wheel_notches).sum::<f32>());
        if response.secondary_clicked() {
            Some(Button::Clockwise)
        } else if self.wheel.abs() >= 1.0 {
            let is_down = std::mem::take(&mut self.wheel) < 0.0;
            Some(if is_down { Button::Clockwise } else { Button::Anticlockwise })
        } else if is_drop {
            Some(Button::Drop)
        } else {
            None
        }
    }

    /// Starts to follow a pointer that moves or clicks. Returns whether a click was meant for the board.
    ///
    /// The second click of a double one, on the list or on a button, must not make a move.
    /// So a click counts only once the pointer is being followed.
    fn take_click(&mut self, response: &Response) -> bool {
        self.follows_pointer |= has_pointer_moved(&response.ctx);
        let is_meant = response.clicked() && self.follows_pointer;
        self.follows_pointer |= response.clicked();
        is_meant
    }

    /// A mod's cursor follows the pointer. A click plays its action, and the other button puts it away.
    /// In an untimed game, one tap moves the cursor and a second tap there plays the action.
    pub fn aim_with_pointer(
        &mut self,
        board: usize,
        field: &Field,
        response: &Response,
        game: &mut LiveGame,
    ) {
        let is_untimed = game.is_untimed();
        let is_finger = response.ctx.input(has_finger);
        let slot = &mut game.simulation.slots[board];
        let Some((width, old_target)) = slot.aimed().map(|(kind, target)| (kind.width, target)) else {
            return;
        };
        let Some(point) = response.hover_pos().or(response.interact_pointer_pos()) else { return };
        if (has_pointer_moved(&response.ctx) && !is_finger) || response.clicked() {
            // A wide cursor has its middle at the pointer.
            let left_cell = point - vec2((width - 1) as f32 * field.cell / 2.0, 0.0);
            if let Some(pos) = field.pos_at(left_cell.max(field.rect.left_top())) {
                slot.point_at(pos);
            }
        }
        let has_stayed = slot.aimed().is_some_and(|(_, target)| target == old_target);
        let is_click = if is_finger {
            response.clicked() && (has_stayed || !is_untimed)
        } else {
            self.take_click(response)
        };
        if response.secondary_clicked() {
            slot.put_cursor_away();
        } else if is_click {
            slot.act();
            game.active = board;
        }
    }

    /// Shows the cards that a mod offers on this board, and lets the pointer pick one.
    pub fn show_offer(&mut self, ui: &Ui, board: usize, field: &Field, game: &mut LiveGame) {
        let slot = &mut game.simulation.slots[board];
        let Some((offer, selected)) = slot.cards() else { return };
        for (index, card) in stage::offer::show(ui, board, field, offer, selected).into_iter().enumerate() {
            if card.clicked() {
                slot.pick(index);
                self.follows_pointer = false;
            } else if card.hovered() && has_pointer_moved(ui.ctx()) {
                slot.select_card(index);
                ui.ctx().request_repaint();
            }
        }
    }
}

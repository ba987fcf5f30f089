//! Which touch buttons a game has at this moment.

use super::pad::PadButton;
use crate::play::realtime::Button;
use crate::play::{Command, Playthrough};
use crate::rules::{Aim, Facing};
use crate::ui::input::bindings::{Action, Player};
use crate::ui::paint::Icon;
use crate::ui::play::input::{KeyHints, Seats, Steering};
use crate::ui::play::panels::ActionButton;

/// The buttons, in the groups that are laid out together.
#[derive(Default)]
pub struct Buttons {
    /// Those that steer, for the left thumb and for the right.
    pub thumbs: [Vec<PadButton>; 2],
    /// Undo, hint, restart and the like.
    pub commands: Vec<PadButton>,
    /// The mods' actions.
    pub actions: Vec<PadButton>,
}

impl Buttons {
    pub fn of(playthrough: &Playthrough, steering: &Steering) -> Self {
        let hints = KeyHints { game: &playthrough.game, steering };
        let mut commands = commands(playthrough);
        if steering.seats == Seats::Watching {
            return Self { commands, ..Self::default() };
        }
        if hints.has_pieces() && hints.can_hold(Player::Main) {
            commands.push(PadButton::new(Action::Steer(Player::Main, Button::Hold), t!("Hold")));
        }
        let slot = hints.slot(Player::Main);
        let mut actions = ActionButton::all(slot);
        let has_arrows = Facing::ALL.into_iter().any(|arrow| slot.action_on(arrow).is_some());
        let thumbs = match slot.aimed() {
            _ if has_arrows && !hints.has_pieces() => arrow_buttons(&mut actions),
            Some((kind, _)) => cursor_buttons(kind.aim),
            None if hints.has_pieces() => piece_buttons(&hints),
            None => Default::default(),
        };
        Self { thumbs, commands, actions: actions.into_iter().map(action_button).collect() }
    }
}

fn commands(playthrough: &Playthrough) -> Vec<PadButton> {
    let game = &playthrough.game;
    let allows = |command| playthrough.rules().allows(command);
    let mut buttons = Vec::new();
    let mut add =
        |action, label, is_enabled| buttons.push(PadButton { is_enabled, ..PadButton::new(action, label) });
    if !game.is_untimed() {
        // A stray finger must not restart a timed game or call its coach, so those are only in the sheet.
        add(Action::Pause, t!("Pause"), playthrough.outcome().is_none());
        return buttons;
    }
    if allows(Command::Restart) {
        add(Action::Restart, t!("Restart"), true);
    }
    if allows(Command::Undo) {
        let session = &game.slot().session;
        add(Action::Undo, t!("Undo"), session.can_undo());
        add(Action::Redo, t!("Redo"), session.redo_move().is_some());
    }
    if playthrough.offers_hints() || playthrough.coach.is_some() {
        add(Action::Hint, t!("Hint"), true);
    }
    buttons
}

fn steer(button: Button, icon: Icon, label: &str) -> PadButton {
    let action = Action::Steer(Player::Main, button);
    PadButton { icon: Some(icon), is_lit: button == Button::Drop, ..PadButton::new(action, label) }
}

fn sideways() -> Vec<PadButton> {
    vec![steer(Button::Left, Icon::Left, t!("Left")), steer(Button::Right, Icon::Right, t!("Right"))]
}

fn piece_buttons(hints: &KeyHints<'_>) -> [Vec<PadButton>; 2] {
    let mut left = sideways();
    let has_soft_drop = hints.has_soft_drop(Player::Main);
    if has_soft_drop {
        left.push(steer(Button::Down, Icon::Down, t!("Lower")));
    }
    // A falling pair has no hard drop, and this button makes it fall faster.
    let drop_icon = if has_soft_drop || hints.game.is_untimed() { Icon::Drop } else { Icon::Down };
    let right = vec![
        steer(Button::Drop, drop_icon, t!("Drop")),
        steer(Button::Anticlockwise, Icon::Anticlockwise, t!("Turn left")),
        steer(Button::Clockwise, Icon::Clockwise, t!("Turn right")),
    ];
    [left, right]
}

fn cursor_buttons(aim: Aim) -> [Vec<PadButton>; 2] {
    let left = if aim == Aim::None { Vec::new() } else { sideways() };
    let mut right = vec![steer(Button::Drop, Icon::Tick, t!("Act"))];
    if aim == Aim::Cell {
        right.push(steer(Button::Down, Icon::Down, t!("Down")));
        right.push(steer(Button::Clockwise, Icon::Up, t!("Up")));
    }
    [left, right]
}

/// Takes the actions that are on arrows out of `actions`, and gives them to the thumbs.
fn arrow_buttons(actions: &mut Vec<ActionButton>) -> [Vec<PadButton>; 2] {
    let mut button = |(arrow, icon)| {
        let index = actions.iter().position(|action| action.arrow == Some(arrow))?;
        Some(PadButton { icon: Some(icon), ..action_button(actions.remove(index)) })
    };
    let thumbs = [
        [(Facing::West, Icon::Left), (Facing::East, Icon::Right)],
        [(Facing::South, Icon::Down), (Facing::North, Icon::Up)],
    ];
    thumbs.map(|arrows| arrows.into_iter().filter_map(&mut button).collect())
}

fn action_button(action: ActionButton) -> PadButton {
    PadButton {
        note: action.uses,
        is_enabled: action.is_usable,
        is_lit: action.is_aimed,
        ..PadButton::new(Action::OfMod(action.name), &action.label)
    }
}

//! What the play screen adds for practice: its panels, its keys and its brush.

mod marks;
mod panels;

use egui::{Key, Response};

use super::{Play, Request};
use crate::play::realtime::Button;
use crate::rules::{Cell, Pos};
use crate::ui::bindings::{Action, Player};
use crate::ui::keys::{Hint, Stroke};
use crate::ui::paint::Field;
use crate::ui::shell::Shell;

const MOST_PREVIEWS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    NewPieces,
    Garbage(u32),
    ToggleBrush,
    ToggleChain,
    NextShape,
    /// Of the CPU's moves.
    NextCandidate,
}

/// How the player has set the practice board up.
pub struct Controls {
    previews: usize,
    shows_chain: bool,
    /// While it is in hand, the keys and the pointer paint and do not steer.
    brush: Option<Cell>,
    cursor: Pos,
    /// The square that this drag has last painted.
    dragged_over: Option<Pos>,
    /// The seed's field, while it is being typed in.
    typed_seed: Option<String>,
    /// Which of the CPU's moves is marked.
    pub candidate: usize,
}

impl Default for Controls {
    fn default() -> Self {
        Self {
            previews: 4,
            shows_chain: true,
            brush: None,
            cursor: Pos::new(0, 0),
            dragged_over: None,
            typed_seed: None,
            candidate: 0,
        }
    }
}

impl Play {
    /// What can be painted, from the eraser on.
    fn palette(&self) -> Vec<Cell> {
        self.game.slot().board_loop.as_ref().map(|it| it.state.content().all_cells()).unwrap_or_default()
    }

    fn garbage_a_row(&self) -> u32 {
        self.game.slot().board_loop.as_ref().map_or(1, |it| it.state.settings().garbage_a_row())
    }

    /// For a key that the player has bound to nothing else.
    pub(super) fn tool_of(&self, key: Key) -> Option<Request> {
        let is_free = self.game.is_free_practice();
        let tool = match key {
            Key::N => Tool::NewPieces,
            Key::K => Tool::ToggleChain,
            Key::B if is_free => Tool::ToggleBrush,
            Key::O if is_free => Tool::Garbage(self.garbage_a_row()),
            Key::L if is_free => Tool::NextShape,
            _ => return None,
        };
        self.game.is_practice().then_some(Request::Tool(tool))
    }

    pub(super) fn use_tool(&mut self, tool: Tool, shell: &mut Shell) {
        match tool {
            Tool::NewPieces => self.game.deal_from(None, &mut shell.records),
            Tool::Garbage(count) => self.game.drop_garbage(count),
            Tool::ToggleBrush => {
                self.practice.brush = self.palette().get(1).copied().filter(|_| self.practice.brush.is_none())
            }
            Tool::ToggleChain => self.practice.shows_chain ^= true,
            Tool::NextCandidate => self.practice.candidate += 1,
            Tool::NextShape => {
                let shapes = shell.campaign.shapes(self.rules_for(Player::Main));
                let at = shapes.iter().position(|(_, shape)| Some(*shape) == self.game.shape());
                let next = shapes.get(at.map_or(0, |at| at + 1));
                self.game.set_shape(next.map(|(_, shape)| (*shape).clone()).unwrap_or_default());
            }
        }
    }

    /// Says whether the brush has taken the key.
    pub(super) fn brush_key(&mut self, stroke: Stroke) -> bool {
        let (Some(brush), Some(board_loop)) = (self.practice.brush, &self.game.slot().board_loop) else {
            return false;
        };
        let (Pos { x, y }, settings) = (self.practice.cursor, *board_loop.state.settings());
        let digit =
            stroke.place.name().parse::<usize>().ok().and_then(|digit| self.palette().get(digit).copied());
        match (stroke.key, digit) {
            (_, Some(cell)) => self.practice.brush = Some(cell),
            (Key::ArrowLeft, _) => self.practice.cursor.x = x.saturating_sub(1),
            (Key::ArrowRight, _) => self.practice.cursor.x = (x + 1).min(settings.width - 1),
            (Key::ArrowDown, _) => self.practice.cursor.y = y.saturating_sub(1),
            (Key::ArrowUp, _) => self.practice.cursor.y = (y + 1).min(settings.height - 1),
            (Key::Space | Key::Enter, _) => _ = self.game.paint(self.practice.cursor, brush),
            (Key::Delete, _) => _ = self.game.paint(self.practice.cursor, Cell::EMPTY),
            (Key::Escape, _) => self.practice.brush = None,
            _ => return matches!(self.bindings.action_of(stroke), Some(Action::Steer(..))),
        }
        true
    }

    /// Says whether the brush has taken the pointer.
    pub(super) fn brush_pointer(&mut self, field: &Field, response: &Response) -> bool {
        let Some(brush) = self.practice.brush else { return false };
        let (point, has_moved, paints, erases) = response.ctx.input(|input| {
            let pointer = &input.pointer;
            let is_down = |button| pointer.button_down(button) || pointer.button_pressed(button);
            (
                pointer.latest_pos(),
                pointer.is_moving(),
                is_down(egui::PointerButton::Primary),
                is_down(egui::PointerButton::Secondary),
            )
        });
        let over = point.filter(|&point| field.rect.contains(point) && response.contains_pointer());
        let Some(pos) = over.and_then(|point| field.pos_at(point)) else { return true };
        if has_moved {
            self.practice.cursor = pos;
        }
        // A cell that is painted in the air falls, and the square must not be filled again and again.
        if !paints && !erases {
            self.practice.dragged_over = None;
        } else if self.practice.dragged_over != Some(pos)
            && self.game.paint(pos, if erases { Cell::EMPTY } else { brush })
        {
            self.practice.dragged_over = Some(pos);
            response.ctx.request_repaint();
        }
        true
    }

    pub(super) fn practice_hints(&self) -> Vec<Hint> {
        let plain = |keys: &str, effect| (keys.to_owned(), effect);
        let undo = self.hint([Action::Undo, Action::Redo], t!("Undo, redo"));
        if self.practice.brush.is_some() {
            return vec![
                plain("Left Up Down Right", t!("Move")),
                plain("Space Click", t!("Paint")),
                plain("Del Right-click", t!("Erase")),
                plain("0-9", t!("Brush")),
                undo,
                plain("B Esc", t!("Done")),
            ];
        }
        let mut hints = self.steering_hints(Player::Main);
        hints.retain(|(_, effect)| *effect != t!("Drop"));
        hints.extend([
            self.hint([Action::Steer(Player::Main, Button::Drop)], t!("Drop")),
            undo,
            self.hint([Action::Hint], t!("CPU's move")),
            self.hint([Action::Restart], t!("Same pieces")),
            plain("N", t!("New pieces")),
            plain("K", t!("Chain")),
        ]);
        if self.game.is_free_practice() {
            hints.extend([plain("L", t!("Shape")), plain("B", t!("Paint")), plain("O", t!("Garbage"))]);
        }
        hints.extend([self.hint([Action::Mods], t!("Mods")), plain("Esc", t!("Back"))]);
        hints
    }

    /// The pieces that go to the editor with the board: the one in hand, and those in sight.
    pub(super) fn pieces_in_sight(&self) -> usize {
        1 + self.practice.previews
    }
}

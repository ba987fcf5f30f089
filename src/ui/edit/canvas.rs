//! Places the boards on the screen, and turns the pointer on them into requests.

use egui::accesskit::Role;
use egui::{Event, InputState, PointerButton, Pos2, Response, Sense, Ui, WidgetInfo, vec2};

use super::request::Request;
use super::toolbox::{ToolRequest, Touch};
use crate::editor::LevelDocument;
use crate::rules::{Pos, Settings};
use crate::ui::paint::Field;

/// One board on the screen.
pub struct PlacedBoard {
    pub field: Field,
    /// The board's settings, with a size that holds all of its cells.
    pub settings: Settings,
    pub response: Response,
}

impl PlacedBoard {
    /// The square that the pointer is on.
    pub fn hovered(&self) -> Option<Pos> {
        self.field.pos_at(self.response.hover_pos()?)
    }

    /// The square nearest to a point, which may be outside the board.
    fn nearest_square(&self, point: Pos2) -> Option<Pos> {
        let area = self.response.rect;
        self.field.pos_at(point.clamp(area.min + vec2(0.0, 0.5), area.max - vec2(0.5, 0.5)))
    }
}

/// Places all the boards side by side in the room that `ui` has.
pub fn lay_out(ui: &Ui, document: &LevelDocument) -> Vec<PlacedBoard> {
    let mut all_settings = Vec::new();
    // One hidden row is always shown, and so are any more that hold cells.
    let mut headroom = 1;
    for board in 0..document.level().boards.len() {
        let grid = document.grid(board);
        let settings = document.settings(board);
        let height = grid.rows() - settings.rules.hidden_rows();
        headroom = headroom.max(document.stack_height(board).saturating_sub(height));
        all_settings.push(Settings { width: grid.width(), height, ..settings });
    }
    let sizes: Vec<_> = all_settings.iter().map(|settings| [settings.width, settings.height]).collect();
    let area = ui.max_rect().shrink2(vec2(0.0, 6.0)).with_max_y(ui.max_rect().bottom() - 18.0);
    let fields = Field::arrange(area, &sizes, [vec2(0.5, headroom as f32 + 0.1), vec2(0.5, 0.3)]);

    let mut boards = Vec::new();
    for (index, (field, settings)) in fields.into_iter().zip(all_settings).enumerate() {
        let rect = field.with_headroom(settings.rules.hidden_rows().min(headroom));
        let response = ui.interact(rect, ui.scope_id().with(index), Sense::CLICK | Sense::DRAG);
        let label = t!("Board %{number}", number = index + 1);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &label));
        boards.push(PlacedBoard { field, settings, response });
    }
    boards
}

/// Follows the pointer over the boards.
#[derive(Default)]
pub struct Canvas {
    /// The square of the active board that the pointer is on.
    hovered: Option<Pos>,
    drag: Option<Drag>,
}

/// Where a drag has got to.
struct Drag {
    board: usize,
    square: Pos,
}

impl Canvas {
    /// The square of the active board that the pointer was on in the last frame.
    pub fn hovered(&self) -> Option<Pos> {
        self.hovered
    }

    /// What the pointer has asked for in this frame. While a chain is shown, a press only brings the boards back.
    pub fn take_pointer(
        &mut self,
        boards: &[PlacedBoard],
        document: &LevelDocument,
        active_board: usize,
        shows_chain: bool,
    ) -> Vec<Request> {
        self.hovered = boards[active_board].hovered();
        let mut requests = Vec::new();
        for (index, board) in boards.iter().enumerate() {
            let response = &board.response;
            if response.ctx.input(|input| is_used(input, PointerButton::Middle)) {
                let cell = board.hovered().and_then(|pos| document.grid(index).get(pos));
                requests.extend(cell.map(|cell| Request::Tool(ToolRequest::PickBrush(cell))));
                continue;
            }
            let is_down = response.is_pointer_button_down_on();
            // A quick click or flick may come and go within one frame.
            if is_down || response.clicked() || response.secondary_clicked() || response.drag_stopped() {
                response.ctx.memory_mut(|memory| memory.stop_text_input());
                if index != active_board {
                    requests.push(Request::PickBoard(index));
                }
                if shows_chain {
                    requests.push(Request::ShowBoards);
                } else {
                    requests.extend(self.touches(index, board));
                }
            }
            if !is_down {
                self.drag.take_if(|drag| drag.board == index);
            }
        }
        requests
    }

    /// A request for each point that the pointer has passed in this frame with a button held.
    fn touches(&mut self, index: usize, board: &PlacedBoard) -> Vec<Request> {
        let ctx = &board.response.ctx;
        let erases = ctx.input(|input| is_used(input, PointerButton::Secondary));
        let path = ctx.input(|input| pressed_path(&input.events, self.drag.is_some()));
        let mut requests = Vec::new();
        for square in path.into_iter().filter_map(|point| board.nearest_square(point)) {
            let previous = self.drag.replace(Drag { board: index, square }).map(|drag| drag.square);
            requests.push(Request::Tool(ToolRequest::Touch(Touch { square, previous, erases })));
        }
        requests
    }
}

/// Whether a button is down, or has been during this frame.
fn is_used(input: &InputState, button: PointerButton) -> bool {
    input.pointer.button_down(button) || input.pointer.button_released(button)
}

/// The points that the pointer has passed with a button held. `is_held` is whether one was before these events.
fn pressed_path(events: &[Event], mut is_held: bool) -> Vec<Pos2> {
    let mut path = Vec::new();
    for event in events {
        match *event {
            Event::PointerButton { pos, pressed, .. } => {
                if is_held || pressed {
                    path.push(pos);
                }
                is_held = pressed;
            }
            Event::PointerMoved(pos) if is_held => path.push(pos),
            _ => {}
        }
    }
    path
}

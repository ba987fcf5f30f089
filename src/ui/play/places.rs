//! Where the boards, the column beside them and the card go.

use egui::{Align2, Pos2, Rect, Ui, UiBuilder, pos2, vec2};

use crate::play::realtime::Snapshot;
use crate::ui::device::Device;
use crate::ui::paint::Field;
use crate::ui::stage::{self, HEADROOM};

/// The room for the column, with its margins: what the boards shrink for, what they move aside for, and the most.
const MIN_COLUMN_ROOM: f32 = 240.0;
const WANTED_COLUMN_ROOM: f32 = 340.0;
const MAX_COLUMN_ROOM: f32 = 420.0;

/// The least and the usual width of a card, with its frame. On a phone it is as wide as the summary under it.
const MIN_CARD_WIDTH: f32 = 290.0;
const CARD_WIDTH: f32 = 344.0;
const PHONE_CARD_WIDTH: f32 = 400.0;

const MARGIN: f32 = 8.0;

/// On a phone, a card may lie over all that is above the boards, except this much for the top bar.
const TOP_BAR_HEIGHT: f32 = 49.0;

/// The places of one frame.
pub struct Places {
    /// Each board, with the size of its unit.
    pub fields: Vec<(Field, f32)>,
    pub column: Option<Rect>,
    /// The boards from their top row to their floor, with the panels at their sides.
    pub boards: Rect,
    /// All that the bars and the panels have left.
    area: Rect,
    window: Rect,
    device: Device,
    is_match: bool,
}

/// Where a card goes.
pub struct CardPlace {
    pub pivot: Align2,
    pub at: Pos2,
    pub width: f32,
}

/// What a card must leave in sight.
#[derive(Clone, Copy)]
pub enum InSight {
    /// The cells of a puzzle, which the player will want to study.
    Puzzle,
    /// The piece that is at this point.
    Piece(Pos2),
    /// The boards of a timed game that has ended, if there is room.
    LastPosition,
}

impl Places {
    /// Puts the boards in the middle of the window, or as near to it as a column at their left allows.
    /// `lone_side` is the side of a match that the only player has.
    pub fn of(ui: &mut Ui, snapshot: &Snapshot, lone_side: Option<usize>, has_column: bool) -> Self {
        let area = ui.max_rect();
        let window = ui.ctx().content_rect();
        let room = area.with_min_x(area.left() + if has_column { MIN_COLUMN_ROOM } else { 0.0 });
        let mut fields =
            stage::lay_out_boards(&mut ui.new_child(UiBuilder::new().max_rect(room)), snapshot, lone_side);
        let wells = fields.iter().map(|(field, _)| field.rect).reduce(Rect::union);
        let is_match = snapshot.round.is_some();
        let boards = match wells {
            _ if snapshot.problem.is_some() => room,
            Some(wells) if is_match => Rect::from_x_y_ranges(room.x_range(), wells.y_range()),
            _ => {
                // Until the boards have started, the column stands beside a board of the usual shape.
                let usual = Rect::from_center_size(room.center(), room.height() * vec2(0.44, 0.75));
                let boards = stage::extent(snapshot, &fields).unwrap_or(usual);
                let (middle, column_room) =
                    if has_column { (window.center().x, WANTED_COLUMN_ROOM) } else { (area.center().x, 0.0) };
                let to_middle = middle - wells.unwrap_or(usual).center().x;
                let least = area.left() + column_room - boards.left();
                let shift = vec2(to_middle.max(least).min(area.right() - boards.right()).round(), 0.0);
                for (field, _) in &mut fields {
                    field.rect = field.rect.translate(shift);
                }
                boards.translate(shift)
            }
        };
        let left = area.left().max(boards.left() - MAX_COLUMN_ROOM);
        let column =
            Rect::from_x_y_ranges(left.round()..=boards.left().round(), area.y_range()).shrink(MARGIN);
        let device = Device::of(ui.ctx());
        Self { fields, column: has_column.then_some(column), boards, area, window, device, is_match }
    }

    /// The best place for a card.
    pub fn for_card(&self, in_sight: InSight) -> CardPlace {
        let wanted = if self.device.is_upright { PHONE_CARD_WIDTH } else { CARD_WIDTH };
        let width = wanted.min(self.area.width() - 2.0 * MARGIN).max(MIN_CARD_WIDTH);
        let wells = self.fields.iter().map(|(field, _)| field.with_headroom(HEADROOM)).reduce(Rect::union);
        let wells = wells.unwrap_or(self.boards);
        let middle = if self.device.is_narrow { self.area.center().x } else { wells.center().x };
        let reach = width / 2.0 + MARGIN;
        let x = middle.min(self.area.right() - reach).max(self.area.left() + reach);
        let over_boards = |pivot, y| CardPlace { pivot, at: pos2(x, y), width };
        let in_middle = over_boards(Align2::CENTER_CENTER, wells.center().y);
        match in_sight {
            InSight::Piece(piece) if (piece.x - x).abs() > reach + 4.0 * MARGIN => in_middle,
            InSight::Piece(piece) if piece.y < wells.center().y => {
                over_boards(Align2::CENTER_BOTTOM, wells.lerp_inside(vec2(0.5, 0.92)).y)
            }
            InSight::Piece(_) => over_boards(Align2::CENTER_TOP, self.boards.top()),
            InSight::LastPosition => self.right_of_boards().unwrap_or(in_middle),
            InSight::Puzzle => {
                let top =
                    if self.device.is_upright { self.window.top() + TOP_BAR_HEIGHT } else { self.area.top() };
                let beside = self.right_of_boards().or_else(|| self.left_of_boards());
                beside.unwrap_or(over_boards(Align2::CENTER_TOP, top + 2.0))
            }
        }
    }

    fn right_of_boards(&self) -> Option<CardPlace> {
        let room = self.area.right() - self.boards.right() - 2.0 * MARGIN;
        let at = self.boards.right_top() + vec2(MARGIN, 0.0);
        let place = CardPlace { pivot: Align2::LEFT_TOP, at, width: room.min(CARD_WIDTH) };
        (room >= MIN_CARD_WIDTH && !self.is_match).then_some(place)
    }

    /// Over the foot of the column, or over the buttons for the left thumb.
    fn left_of_boards(&self) -> Option<CardPlace> {
        let room = match self.column {
            Some(column) => column,
            None if self.device.is_touch() => self.window.with_max_x(self.boards.left()).shrink(MARGIN),
            None => return None,
        };
        let place = CardPlace { pivot: Align2::RIGHT_BOTTOM, at: room.right_bottom(), width: room.width() };
        (room.width() >= MIN_CARD_WIDTH).then_some(place)
    }
}

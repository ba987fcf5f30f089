//! The boards, to paint on.

use egui::accesskit::Role;
use egui::{
    Align2, Color32, CursorIcon, Event, FontId, Painter, Pos2, Response, Sense, StrokeKind, Ui, WidgetInfo,
    vec2,
};

use super::Editor;
use super::palette::Tool;
use super::solutions::divergence;
use crate::ai::solver::Edit;
use crate::rules::{Cell, Grid, Link, ModContent, Pos, Settings};
use crate::text::words::signed;
use crate::ui::paint::{self, Blob, Field, Lettering, Mood};
use crate::ui::theme;

impl Editor {
    pub(super) fn canvas(&mut self, ui: &Ui) {
        if self.watching.is_some() {
            return self.watch(ui);
        }
        let boards = 0..self.document.level().boards.len();
        // A board that holds more than its size allows is shown whole.
        let size = |board: usize| {
            let (grid, settings) = (self.document.grid(board), self.document.settings(board));
            Settings { width: grid.width(), height: grid.rows() - settings.rules.hidden_rows(), ..settings }
        };
        let settings: Vec<Settings> = boards.map(size).collect();
        let sizes: Vec<_> = settings.iter().map(|settings| [settings.width, settings.height]).collect();
        let area = ui.max_rect().shrink2(vec2(0.0, 6.0)).with_max_y(ui.max_rect().bottom() - 18.0);
        // One hidden row is shown, and any more that hold cells.
        let tallest = |board: usize| {
            self.document.level().boards[board].cells.occupied().len().saturating_sub(settings[board].height)
        };
        let headroom = (0..sizes.len()).map(tallest).fold(1, usize::max);
        let fields = Field::arrange(area, &sizes, [vec2(0.5, headroom as f32 + 0.1), vec2(0.5, 0.3)]);
        for (board, (field, settings)) in fields.iter().zip(&settings).enumerate() {
            let hidden = settings.rules.hidden_rows().min(headroom);
            let response = ui.interact(
                field.with_headroom(hidden),
                ui.scope_id().with(board),
                Sense::CLICK | Sense::DRAG,
            );
            response.widget_info(|| {
                WidgetInfo::labeled(Role::Canvas, true, t!("Board %{number}", number = board + 1))
            });
            self.take_pointer(board, field, &response);
            let rim = if sizes.len() > 1 && board == self.board { theme::ACCENT } else { theme::RIM };
            field.paint_well(ui.painter(), settings, rim);
            margins(ui.painter(), field, settings);
            self.paint_cells(ui.painter(), board, field);
            self.paint_selection(ui.painter(), board, field);
            if board == self.board {
                self.hovered = response.hover_pos().and_then(|point| field.pos_at(point));
            }
            self.paint_brush(ui.painter(), board, field, response);
            if let Some(Edit::Paint(pos, cell)) = self.pointed_at.filter(|_| board == self.board) {
                paint::blobs(
                    ui.painter(),
                    &[Blob { marked: true, ..Blob::new(cell, field.center(pos), field.cell) }],
                );
                field.outline(ui.painter(), pos, theme::ACCENT);
            }
        }
    }

    /// A solution plays in place of the boards, until they are clicked.
    fn watch(&mut self, ui: &Ui) {
        let intended = self.intended().cloned();
        let Some(watching) = &mut self.watching else { return };
        watching.advance(ui.ctx());
        let Some(board_loop) = &watching.simulation.slots[0].board_loop else { return };
        let (settings, area) = (board_loop.state.settings(), ui.max_rect().shrink(4.0));
        let field = Field::arrange(
            area.with_max_y(area.bottom() - 22.0),
            &[[settings.width, settings.height]],
            [vec2(0.5, 2.1), vec2(0.5, 0.3)],
        )[0];
        paint::live(ui.painter(), &field, board_loop, theme::RIM);
        if let Some(turn) = divergence(&watching.line, intended.as_ref())
            .filter(|&turn| turn == board_loop.state.turn && board_loop.is_steering())
        {
            let meant = intended.and_then(|line| board_loop.state.landing(line[turn]).ok());
            meant.into_iter().flatten().for_each(|fall| field.outline(ui.painter(), fall.to, theme::GOOD));
            caption(ui.painter(), &field, t!("Leaves yours here"));
        }
        let words = t!("Click the board, or press Esc, to go on editing");
        ui.painter().text(
            area.center_bottom(),
            Align2::CENTER_BOTTOM,
            words,
            FontId::proportional(13.0),
            theme::DIM,
        );
        let response = ui.interact(area, ui.scope_id().with("watching"), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::labeled(
                Role::Canvas,
                true,
                t!("Solution, score %{score}", score = board_loop.scene.score),
            )
        });
        self.watching.take_if(|_| response.clicked());
    }

    fn take_pointer(&mut self, board: usize, field: &Field, response: &Response) {
        let (middle, pointer) = (egui::PointerButton::Middle, response.hover_pos());
        if response
            .ctx
            .input(|input| input.pointer.button_down(middle) || input.pointer.button_released(middle))
        {
            let picked = pointer.and_then(|point| self.document.grid(board).get(field.pos_at(point)?));
            return self.brush = picked.unwrap_or(self.brush);
        }
        let is_down = response.is_pointer_button_down_on();
        // A quick click or flick may come and go within one frame.
        if is_down || response.clicked() || response.secondary_clicked() || response.drag_stopped() {
            response.ctx.memory_mut(|memory| memory.stop_text_input());
            let (path, erases) = response.ctx.input(|input| {
                let secondary = egui::PointerButton::Secondary;
                let erases = input.pointer.button_down(secondary) || input.pointer.button_released(secondary);
                (pressed_path(&input.events, self.stroke.is_some()), erases)
            });
            self.board = board;
            self.catch_up_brush();
            if self.link.take().is_none() {
                path.into_iter().for_each(|point| {
                    self.paint_to(field, response.rect, point, if erases { Cell::EMPTY } else { self.brush })
                });
            }
        }
        if self.stroke.take_if(|(painted, _)| *painted == board && !is_down).is_some() {
            self.drag = None;
        }
    }

    fn paint_to(&mut self, field: &Field, area: egui::Rect, point: Pos2, cell: Cell) {
        let inside = point.clamp(area.min + vec2(0.0, 0.5), area.max - vec2(0.5, 0.5));
        let Some(pos) = field.pos_at(inside) else { return };
        let from = self.stroke.replace((self.board, pos)).map(|(_, from)| from);
        match self.tool {
            Tool::Paint => self.document.paint_line(self.board, [from.unwrap_or(pos), pos], cell),
            Tool::Fill if from.is_none() => self.document.fill(self.board, pos, cell),
            Tool::Fill => {}
            Tool::Select => self.drag_selection(pos),
        }
    }

    fn paint_cells(&self, painter: &Painter, board: usize, field: &Field) {
        let shown = self.preview.as_ref().zip(self.link).filter(|_| board == self.board);
        let content = &self.document.content(board);
        match shown.map(|(preview, link)| (preview.chain.links.get(link), &preview.chain.end)) {
            Some((Some((grid, link)), _)) => paint_link(painter, field, grid, content, link),
            Some((None, Some((grid, _)))) => {
                field.paint_grid(painter, grid, content);
                caption(painter, field, t!("After the chain"));
            }
            _ => field.paint_grid(painter, &self.document.grid(board), content),
        }
    }

    fn paint_brush(&self, painter: &Painter, board: usize, field: &Field, response: Response) {
        let grid = self.document.grid(board);
        let hovered =
            response.hover_pos().and_then(|point| field.pos_at(point)).filter(|_| self.link.is_none());
        let Some((pos, cell)) = hovered.and_then(|pos| Some((pos, grid.get(pos)?))) else { return };
        if cell.is_empty() && !self.brush.is_empty() && self.tool != Tool::Select {
            Blob::of(&self.document.content(board), self.brush, field.center(pos), field.cell)
                .paint_ghost(painter);
        }
        painter.rect_stroke(field.square(pos), 0.15 * field.cell, (1.5, Color32::WHITE), StrokeKind::Inside);
        let is_held = self.selection.as_ref().is_some_and(|it| it.board == board && it.contains(pos));
        response.on_hover_cursor(if is_held { CursorIcon::Move } else { CursorIcon::Crosshair });
    }
}

/// The points that the pointer passed in this frame with a button held.
fn pressed_path(events: &[Event], mut held: bool) -> Vec<Pos2> {
    let point = |event: &Event| match *event {
        Event::PointerButton { pos, pressed, .. } => {
            (std::mem::replace(&mut held, pressed) || pressed).then_some(pos)
        }
        Event::PointerMoved(pos) if held => Some(pos),
        _ => None,
    };
    events.iter().filter_map(point).collect()
}

/// The hidden row above the well, and the columns' numbers below it.
fn margins(painter: &Painter, field: &Field, settings: &Settings) {
    let font = FontId::proportional(12.0);
    if settings.rules.hidden_rows() > 0 {
        let row = field.with_headroom(1).with_max_y(field.rect.top() - 2.0);
        painter.rect_filled(row, 0.2 * field.cell, theme::INK.gamma_multiply(0.4));
        painter.text(row.center(), Align2::CENTER_CENTER, t!("hidden row"), font.clone(), theme::RIM);
    }
    let every = (16.0 / field.cell).ceil() as usize;
    for x in (0..settings.width).step_by(every) {
        let place = field.center(Pos::new(x, 0)) + vec2(0.0, 0.8 * field.cell);
        painter.text(place, Align2::CENTER_TOP, x + 1, font.clone(), theme::DIM);
    }
}

fn paint_link(painter: &Painter, field: &Field, grid: &Grid, content: &ModContent, link: &Link) {
    let popping: std::collections::HashSet<Pos> = link.removed().map(|(pos, _)| pos).collect();
    let look = |(pos, blob): (Pos, Blob)| {
        if popping.contains(&pos) { Blob { marked: true, mood: Mood::Shocked, ..blob } } else { blob }
    };
    paint::blobs(painter, &field.blobs(grid, content).map(look).collect::<Vec<_>>());
    caption(
        painter,
        field,
        &format!(
            "{}: {}",
            link.feat.map_or(t!("Link %{chain}", chain = link.chain), |feat| feat.name()),
            signed(link.points())
        ),
    );
}

fn caption(painter: &Painter, field: &Field, text: &str) {
    let place = field.rect.center_top() + vec2(0.0, 1.5 * field.cell);
    Lettering::new(painter, text, 26.0, theme::ACCENT).paint_fitted(
        painter,
        place,
        0.95 * field.rect.width(),
    );
}

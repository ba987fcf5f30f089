//! Paints the boards that are being edited, with the selection and the brush on them.

use std::collections::HashSet;

use egui::{Align2, Color32, CursorIcon, FontId, Painter, StrokeKind, vec2};

use super::canvas::PlacedBoard;
use super::toolbox::{Tool, Toolbox};
use crate::ai::solver::Edit;
use crate::editor::{Chain, LevelDocument, Selection};
use crate::rules::{Grid, Link, ModContent, Pos, Settings};
use crate::text::words::signed;
use crate::ui::paint::{self, Blob, Field, Icon, Lettering, Mood};
use crate::ui::theme;

/// All that is painted on the boards in one frame.
pub struct BoardPicture<'a> {
    pub document: &'a LevelDocument,
    pub active_board: usize,
    pub toolbox: &'a Toolbox,
    /// A chain and the index of its link that is shown in place of the active board's cells.
    pub chain_link: Option<(&'a Chain, usize)>,
    /// The edit of "Make it unique" that the pointer is on.
    pub hovered_fix: Option<Edit>,
    /// The cells of the active board that no solution needs.
    pub spare_cells: &'a [Pos],
    /// The active board as its mods lay it out, if they change it.
    pub laid_out: Option<&'a Grid>,
}

impl BoardPicture<'_> {
    pub fn paint(&self, painter: &Painter, boards: &[PlacedBoard]) {
        for (index, board) in boards.iter().enumerate() {
            let field = &board.field;
            let is_active = index == self.active_board;
            let rim = if is_active && boards.len() > 1 { theme::ACCENT } else { theme::RIM };
            field.paint_well(painter, &board.settings, rim);
            paint_margins(painter, field, &board.settings);

            let content = self.document.content(index);
            match self.chain_link {
                Some((chain, link)) if is_active => paint_chain(painter, field, &content, chain, link),
                None if is_active => self.paint_active_cells(painter, field, &content),
                _ => field.paint_grid(painter, &self.document.grid(index), &content),
            }
            if let Some(selection) = self.selection_on(index) {
                paint_selection(painter, field, selection);
            }
            if self.chain_link.is_none() {
                self.paint_brush(painter, index, board, &content);
            }
            if is_active && let Some(Edit::Paint(pos, cell)) = self.hovered_fix {
                paint::blobs(
                    painter,
                    &[Blob { marked: true, ..Blob::new(cell, field.center(pos), field.cell) }],
                );
                field.outline(painter, pos, theme::ACCENT);
            }
        }
    }

    /// Paints the cells that a game starts with. Those that a mod lays out or removes are faint, and those that no
    /// solution needs have a mark.
    fn paint_active_cells(&self, painter: &Painter, field: &Field, content: &ModContent) {
        let painted = self.document.grid(self.active_board);
        let laid_out = self.laid_out.unwrap_or(&painted);
        field.paint_grid(painter, &painted, content);
        for (pos, _) in
            painted.filled().filter(|&(pos, cell)| laid_out.get(pos).is_some_and(|laid| laid != cell))
        {
            painter.rect_filled(field.square(pos), 0.15 * field.cell, theme::INK.gamma_multiply(0.85));
        }
        let mut faint = painter.clone();
        faint.multiply_opacity(0.4);
        let added =
            field.blobs(laid_out, content).filter(|&(pos, _)| painted.get(pos) != Some(laid_out[pos]));
        paint::blobs(&faint, &added.map(|(_, blob)| blob).collect::<Vec<_>>());
        for &pos in self.spare_cells {
            let center = field.center(pos) + field.cell * vec2(0.27, -0.27);
            painter.circle(center, 0.2 * field.cell, theme::INK, (1.0, theme::TEXT));
            Icon::Minus.paint(painter, center, 0.22 * field.cell, theme::TEXT);
        }
    }

    fn selection_on(&self, board: usize) -> Option<&Selection> {
        self.toolbox.selection().filter(|selection| selection.board == board)
    }

    /// Outlines the square under the pointer, and shows what a click would paint there.
    fn paint_brush(&self, painter: &Painter, index: usize, board: &PlacedBoard, content: &ModContent) {
        let Some(pos) = board.hovered() else { return };
        let Some(cell) = self.document.grid(index).get(pos) else { return };
        let field = &board.field;
        let brush = self.toolbox.brush();
        if cell.is_empty() && !brush.is_empty() && self.toolbox.tool() != Tool::Select {
            Blob::of(content, brush, field.center(pos), field.cell).paint_ghost(painter);
        }
        painter.rect_stroke(field.square(pos), 0.15 * field.cell, (1.5, Color32::WHITE), StrokeKind::Inside);
        let is_on_selection = self.selection_on(index).is_some_and(|selection| selection.contains(pos));
        painter.ctx().set_cursor_icon(if is_on_selection { CursorIcon::Move } else { CursorIcon::Crosshair });
    }
}

/// Writes a line of large text over the top of a board.
pub fn caption(painter: &Painter, field: &Field, text: &str) {
    let center = field.rect.center_top() + vec2(0.0, 1.5 * field.cell);
    let max_width = 0.95 * field.rect.width();
    Lettering::new(painter, text, 26.0, theme::ACCENT).paint_fitted(painter, center, max_width);
}

/// Paints the hidden row above the well, and the numbers of the columns below it.
fn paint_margins(painter: &Painter, field: &Field, settings: &Settings) {
    let font = FontId::proportional(12.0);
    if settings.rules.hidden_rows() > 0 {
        let row = field.with_headroom(1).with_max_y(field.rect.top() - 2.0);
        painter.rect_filled(row, 0.2 * field.cell, theme::INK.gamma_multiply(0.4));
        painter.text(row.center(), Align2::CENTER_CENTER, t!("hidden row"), font.clone(), theme::RIM);
    }
    let columns_per_number = (16.0 / field.cell).ceil() as usize;
    for x in (0..settings.width).step_by(columns_per_number) {
        let top = field.center(Pos::new(x, 0)) + vec2(0.0, 0.8 * field.cell);
        painter.text(top, Align2::CENTER_TOP, x + 1, font.clone(), theme::DIM);
    }
}

fn paint_selection(painter: &Painter, field: &Field, selection: &Selection) {
    let [low, high] = selection.corners();
    let rect = field.square(low).union(field.square(high));
    painter.rect(rect, 4, Color32::from_white_alpha(14), (2.5, theme::ACCENT), StrokeKind::Middle);
}

fn paint_chain(painter: &Painter, field: &Field, content: &ModContent, chain: &Chain, index: usize) {
    if let Some((grid, link)) = chain.links.get(index) {
        paint_link(painter, field, grid, content, link);
    } else if let Some(grid) = &chain.final_grid {
        field.paint_grid(painter, grid, content);
        caption(painter, field, t!("After the chain"));
    }
}

/// Paints the board just before a link, with the cells that pop marked.
fn paint_link(painter: &Painter, field: &Field, grid: &Grid, content: &ModContent, link: &Link) {
    let popping: HashSet<Pos> = link.removed().map(|(pos, _)| pos).collect();
    let mut blobs = Vec::new();
    for (pos, mut blob) in field.blobs(grid, content) {
        if popping.contains(&pos) {
            blob.marked = true;
            blob.mood = Mood::Shocked;
        }
        blobs.push(blob);
    }
    paint::blobs(painter, &blobs);
    let name = match link.feat {
        Some(feat) => feat.name(),
        None => t!("Link %{chain}", chain = link.chain),
    };
    caption(painter, field, &format!("{name}: {}", signed(link.points())));
}

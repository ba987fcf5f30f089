//! The board at the selected move, and beside a mistake the same board with the better one.

use egui::{Ui, vec2};

use super::ReviewScreen;
use crate::ui::paint::{self, Field, Lettering};
use crate::ui::play::mark;
use crate::ui::theme;

/// The rows above a board, for a waiting piece and the caption.
const HEADROOM: f32 = 3.2;

impl ReviewScreen {
    pub(super) fn boards(&self, ui: &Ui) {
        let Some(judged) = self.review.moves.get(self.shown()) else { return };
        let state = &judged.before;
        let painter = ui.painter();
        let views = match self.blame() {
            Some(blame) => {
                vec![(t!("Played"), judged.played, theme::BAD), (t!("Better"), blame.best, theme::GOOD)]
            }
            None => vec![(t!("Played"), judged.played, theme::RIM)],
        };
        let sizes = vec![[state.settings().width, state.settings().height]; views.len()];
        let fields = Field::arrange(ui.max_rect().shrink(4.0), &sizes, [vec2(0.8, HEADROOM), vec2(0.8, 0.5)]);
        for (index, (field, (caption, played, rim))) in fields.iter().zip(views).enumerate() {
            let top = field.rect.center_top() - vec2(0.0, (HEADROOM - 0.6) * field.cell);
            let size = (0.75 * field.unit()).min(1.1 * field.cell);
            let caption = Lettering::new(painter, caption, size, rim.lerp_to_gamma(theme::TEXT, 0.3));
            caption.paint_fitted(painter, top, field.rect.width());
            match self
                .variations
                .as_ref()
                .and_then(|variations| variations[index].slots[0].board_loop.as_ref())
            {
                Some(board_loop) => paint::live_board(painter, field, board_loop, rim),
                None => {
                    field.paint_well(painter, state.settings(), rim);
                    field.paint_grid(painter, &state.grid, state.content());
                    mark(painter, field, state, played);
                }
            }
        }
    }
}

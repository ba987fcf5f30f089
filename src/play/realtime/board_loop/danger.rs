//! When a board looks and sounds in danger. No rule depends on it.

use super::BoardLoop;

impl BoardLoop {
    /// Whether the stack is near the top, in a timed game of falling pieces that goes on.
    pub fn is_in_danger(&self) -> bool {
        let settings = self.state.settings();
        if settings.deals_no_pieces || self.is_untimed() || self.result().is_some() {
            return false;
        }
        let grid = &self.scene.grid;
        let is_near_top = |x: usize| 4 * grid.height(x) >= 3 * settings.height;
        if settings.rules.facts().has_death_cell {
            // Towers at the sides are how chains are built, and do no harm.
            is_near_top(settings.spawn_column())
        } else {
            (0..grid.width()).any(is_near_top)
        }
    }
}

//! When a board looks and sounds in danger. No rule depends on it.

use super::board_loop::BoardLoop;

impl BoardLoop {
    /// Whether the pile is near the top, in a game that goes on. A puzzle is never in a hurry.
    pub fn is_in_danger(&self) -> bool {
        let (grid, settings) = (&self.scene.grid, self.state.settings());
        let is_near_top = |x: usize| 4 * grid.height(x) >= 3 * settings.height;
        let is_high = if settings.rules.facts().has_death_cell {
            // Towers at the sides are how chains are built, and do no harm.
            is_near_top(settings.spawn_column())
        } else {
            (0..grid.width()).any(is_near_top)
        };
        is_high && !settings.deals_no_pieces && !self.state.setup.is_untimed() && self.result().is_none()
    }
}

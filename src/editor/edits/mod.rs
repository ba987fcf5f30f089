//! The editor's tools. Each changes a [`super::LevelDocument`] in a way that can be undone.

mod boards;
mod cells;
mod lines;
mod rules;

pub use boards::{add_board, mirror, mirror_first_to_second, paste_boards, remove_board};
pub(super) use cells::edit_grid;
pub use cells::{clear, erase, fill, paint_line, settle, shift, swap_colors};
pub use lines::{delete_columns, delete_rows, insert_column, insert_row};
pub use rules::{set_rules, set_setting};

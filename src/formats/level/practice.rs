//! A level's `[practice]` table, which makes its pieces wait and can show a shape to build over.

use toml_edit::Table;

use super::node::{Node, TableNode};
use super::patch::{self, entry, set};
use crate::rules::level::Practice;
use crate::text::Problem;

/// The most rows of a ghost, which is more than any board has.
const MAX_ROWS: usize = 99;

impl Practice {
    pub(super) fn read(table: &mut TableNode<'_>) -> Result<Self, Problem> {
        Ok(Self {
            ghost: table.read("ghost", read_ghost)?.unwrap_or_default(),
            fade: table.read("fade", |node| node.integer_within(0, 100))?.unwrap_or_default(),
            finesse: table.read("finesse", Node::switch)?.unwrap_or_default(),
        })
    }
}

fn read_ghost(node: Node<'_>) -> Result<Vec<String>, Problem> {
    let mut rows: Vec<String> = Vec::new();
    for node in node.list(MAX_ROWS, t!("rows"))? {
        let row = node.text()?.split_whitespace().collect::<String>().to_ascii_uppercase();
        if let Some(stray) = row.chars().find(|letter| !letter.is_ascii_uppercase() && *letter != '.') {
            return Err(node.problem(t!("a ghost is drawn with letters and dots, not `%{stray}`", stray)));
        } else if let Some(width) = rows.first().map(String::len).filter(|&width| width != row.len()) {
            let cause = t!(
                "this row of the ghost has %{found} squares, but the first has %{width}",
                width,
                found = row.len()
            );
            return Err(node.problem(cause));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// Changes the `[practice]` table from `old` to `new`.
pub(super) fn patch(top: &mut Table, old: Option<&Practice>, new: Option<&Practice>) {
    if old == new {
        return;
    }
    let Some(new) = new else { return set(top, "practice", None) };
    let old = old.cloned().unwrap_or_default();
    let Some(table) = entry(top, "practice", toml_edit::table).as_table_like_mut() else { return };
    if old.ghost != new.ghost {
        patch::list(table, "ghost", (&old.ghost, &new.ghost), !new.ghost.is_empty(), |row| row.into());
    }
    if old.fade != new.fade {
        set(table, "fade", (new.fade > 0).then(|| i64::from(new.fade).into()));
    }
    if old.finesse != new.finesse {
        set(table, "finesse", new.finesse.then(|| true.into()));
    }
}

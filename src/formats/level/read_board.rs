//! Reads one `[[board]]` of a level.

use super::node::Node;
use super::read::{Reader, TOP_KEYS, has_no_effect, read_settings};
use super::steps::{Vocabulary, action_uses, over_limit, per_column};
use crate::formats::text::common_length;
use crate::rules::level::{Board, Level, MAX_QUEUE, Rows};
use crate::rules::{Cell, Setting, Settings};
use crate::text::Problem;
use crate::text::words::counted;

impl Reader {
    /// `path` is the board's dotted path, and `level` holds what has been read above it.
    pub fn board(&mut self, node: Node<'_>, path: &str, level: &Level) -> Result<Board, Problem> {
        let mut table = node.table()?;
        let mut board = Board { rules: table.read("rules", Node::named)?, ..Board::default() };
        let rules = board.rules.unwrap_or(level.rules);
        let vocabulary = Vocabulary { rules, legend: &level.legend };
        if let Some(node) = table.take("settings") {
            board.settings = read_settings(node)?;
            self.warn_of_settings(node, &[rules])?;
        }
        if let Some(node) = table.take("cells") {
            let width = board.settings.get(&Setting::Width).or(level.settings.get(&Setting::Width));
            board.cells = self.cells(node, path, vocabulary, width.copied())?;
        }
        let queue = table.read("queue", |node| node.list(MAX_QUEUE, t!("steps")))?.unwrap_or_default();
        for (index, node) in queue.into_iter().enumerate() {
            self.lines.insert(format!("{path}.queue.{index}"), node.line());
            board.queue.push(vocabulary.step(node, &mut self.warnings)?);
        }
        if let Some(node) = table.take("actions") {
            self.lines.insert(format!("{path}.actions"), node.line());
            board.actions = action_uses(node)?;
        }
        if let Some(node) = table.take("solution") {
            self.lines.insert(format!("{path}.solution"), node.line());
            board.solution = node.text()?;
        }
        match table.take("held") {
            Some(node) if !Settings::new(rules, &[&level.settings, &board.settings]).hold => {
                self.warnings.push(has_no_effect(node))
            }
            Some(node) => {
                self.lines.insert(format!("{path}.held"), node.line());
                board.held = Some(vocabulary.piece(node, &mut self.warnings)?);
            }
            None => {}
        }
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(board)
    }

    /// Reads `cells`. Unless the level sets a `width`, the rows must have the length that most of them have.
    fn cells(
        &mut self,
        node: Node<'_>,
        path: &str,
        vocabulary: Vocabulary<'_>,
        width: Option<usize>,
    ) -> Result<Rows, Problem> {
        let rules = vocabulary.rules;
        let nodes = node.list(usize::MAX, t!("rows"))?;
        if nodes.len() > Setting::Height.range().end() + rules.hidden_rows() {
            return Err(over_limit(node, nodes.len(), t!("rows"), Setting::Height));
        }
        let row =
            |node: &Node<'_>| per_column(*node)?.into_iter().map(|node| vocabulary.cell(node)).collect();
        let rows: Vec<Vec<Cell>> = nodes.iter().map(row).collect::<Result<_, _>>()?;
        let width = width
            .unwrap_or_else(|| common_length(rows.iter().map(Vec::len), rules.default_of(Setting::Width)));
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let number = index + 1;
            let found = counted(rows[index].len(), "cell");
            return Err(nodes[index].problem(t!(
                "row %{number} has %{found}, but the board's width is %{width}",
                number,
                found,
                width
            )));
        }
        self.lines.insert(format!("{path}.cells"), node.line());
        self.lines.extend(nodes.first().map(|row| (format!("{path}.cells.0"), row.line())));
        Ok(Rows(rows))
    }
}

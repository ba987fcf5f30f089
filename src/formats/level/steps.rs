//! A board's cells and the steps of its queue, as TOML has them.

use toml_edit::{InlineTable, Value};

use super::node::Node;
use crate::rules::level::MAX_DROP;
use crate::rules::parts::short_name;
use crate::rules::puyo::Pair;
use crate::rules::tetromino::{MAX_SPAN, Shape};
use crate::rules::{ActionName, ActionUses, Cell, Legend, MAX_USES, RuleSet, Setting, Step};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::{Named, clip};

/// What numbers and names mean on one board.
#[derive(Clone, Copy)]
pub struct Vocabulary<'a> {
    pub rules: RuleSet,
    pub legend: &'a Legend,
}

impl Vocabulary<'_> {
    fn of_legend(self, number: i64) -> Option<Cell> {
        Cell::modded(number).filter(|cell| self.legend.contains_key(cell))
    }

    pub fn cell(self, node: Node<'_>) -> Result<Cell, Problem> {
        let number = node.integer()?;
        let facts = self.rules.facts();
        facts.cell(number).or(self.of_legend(number)).ok_or_else(|| {
            let more =
                if Cell::modded(number).is_some() { t!(", and those of the level's `[legend]`") } else { "" };
            node.problem(t!(
                "unknown cell number %{number}; the cells are %{legend}%{more}",
                number,
                more,
                legend = facts.legend()
            ))
        })
    }

    /// One of the two cells of a pair.
    fn half(self, node: Node<'_>) -> Result<Cell, Problem> {
        let number = node.integer()?;
        let color = Cell::COLORS.into_iter().find(|color| i64::from(color.number()) == number);
        let cause =
            || t!("a pair holds colors, which are 1-5, or cells of the `[legend]`, not %{number}", number);
        color.or(self.of_legend(number)).ok_or_else(|| node.problem(cause()))
    }

    /// A step that can be held.
    pub fn piece(self, node: Node<'_>, warnings: &mut Vec<Problem>) -> Result<Step, Problem> {
        Some(self.step(node, warnings)?)
            .filter(Step::is_piece)
            .ok_or_else(|| node.problem(t!("only a piece can be held")))
    }

    pub fn step(self, node: Node<'_>, warnings: &mut Vec<Problem>) -> Result<Step, Problem> {
        let step = match node.list(2, "").as_deref() {
            _ if node.is_text() => Some(named_piece(node, Vec::new())?),
            _ if node.is_table() => self.step_table(node, warnings)?,
            Ok(&[pivot, satellite]) => {
                Some(Step::Pair(Pair { pivot: self.half(pivot)?, satellite: self.half(satellite)? }))
            }
            _ => None,
        };
        step.filter(|step| self.rules.family().plays(step)).ok_or_else(|| {
            let rules = self.rules.name();
            let piece = tr(self.rules.labels().piece);
            let example = step_value(&self.rules.facts().starter.1);
            let others = t!("a drop such as `{ garbage = [0, 1, 0, 0, 2, 0] }`, or a mod's piece such as `{ piece = \"columns.triple\", cells = [1, 2, 3] }`");
            node.problem(t!("under the `%{rules}` rules a step is a %{piece} such as `%{example}`, %{others}", rules, piece, example, others))
        })
    }

    /// A step that is written as a table, or `None` if the table has none of the known keys.
    fn step_table(self, node: Node<'_>, warnings: &mut Vec<Problem>) -> Result<Option<Step>, Problem> {
        let mut table = node.table()?;
        let step = if let Some(counts) = table.take("garbage") {
            Step::Garbage(per_column(counts)?.into_iter().map(drop_count).collect::<Result<_, _>>()?)
        } else if let Some(name) = table.take("action") {
            Step::Action(action_name(name, &name.text()?)?)
        } else if let Some(name) = table.take("piece") {
            let cells = table
                .read("cells", |cells| cells.list(MAX_SPAN * MAX_SPAN, t!("numbers")))?
                .unwrap_or_default();
            named_piece(name, cells.into_iter().map(|cell| self.cell(cell)).collect::<Result<_, _>>()?)?
        } else {
            return Ok(None);
        };
        warnings.extend(table.leftovers(&[]));
        Ok(Some(step))
    }
}

fn named_piece(name: Node<'_>, cells: Vec<Cell>) -> Result<Step, Problem> {
    if let Some(id) = part_id(name)? {
        return Ok(Step::modded(&id, cells));
    }
    let advice = |cause| name.problem(t!("%{cause} (a mod's piece is written like `pentominoes.F`)", cause));
    let shape = Shape::parse(&name.text()?).map_err(advice)?;
    Ok(if cells.is_empty() { Step::Tetromino(shape) } else { Step::modded(shape.name(), cells) })
}

/// Reads an action's name, with or without its mod in front.
fn action_name(node: Node<'_>, typed: &str) -> Result<ActionName, Problem> {
    let cause = || t!("`%{name}` is not an action's name", name = clip(typed, 40));
    ActionName::parse(short_name(typed)).ok_or_else(|| node.problem(cause()))
}

/// Reads a board's `actions`, such as `{ pluck = 2 }`.
pub(super) fn action_uses(node: Node<'_>) -> Result<ActionUses, Problem> {
    let read = |entry: Node<'_>| {
        let uses = entry.integer_within(0, MAX_USES)?;
        Ok((action_name(entry, entry.key)?, uses))
    };
    node.table()?.entries.into_iter().map(read).collect()
}

fn drop_count(node: Node<'_>) -> Result<u8, Problem> {
    let number = node.integer()?;
    let count = u8::try_from(number).ok().filter(|&count| count <= MAX_DROP);
    count.ok_or_else(|| {
        node.problem(t!(
            "a column takes from 0 to %{max_drop} garbage, not %{number}",
            max_drop = MAX_DROP,
            number
        ))
    })
}

/// The text of `node`, if it names a part of a mod, as `bombs.bomb` does.
pub(super) fn part_id(node: Node<'_>) -> Result<Option<String>, Problem> {
    Ok(node.text()?.rsplit_once('.').map(|(owner, name)| format!("{}.{}", owner.trim(), name.trim())))
}

/// The items of a list that has one for each column of a board.
pub(super) fn per_column(node: Node<'_>) -> Result<Vec<Node<'_>>, Problem> {
    let numbers = node.list(usize::MAX, t!("numbers"))?;
    if numbers.len() > *Setting::Width.range().end() {
        return Err(over_limit(node, numbers.len(), t!("columns"), Setting::Width));
    }
    Ok(numbers)
}

/// The error for a list that is longer than a board's width or height can be.
pub(super) fn over_limit(node: Node<'_>, found: usize, what: &str, setting: Setting) -> Problem {
    node.problem(t!(
        "`%{key}` has %{found} %{what}; the limit of a board's %{name} is %{most}",
        key = node.key,
        found,
        what,
        name = setting.name(),
        most = setting.range().end()
    ))
}

/// A step as a level's file has it.
pub(super) fn step_value(step: &Step) -> Value {
    match step {
        Step::Pair(pair) => numbers([pair.pivot.number(), pair.satellite.number()]),
        Step::Tetromino(shape) => shape.name().into(),
        Step::Modded(piece) if piece.cells.is_empty() => piece.id.as_str().into(),
        Step::Modded(piece) => {
            let cells = numbers(piece.cells.iter().map(|cell| cell.number()));
            InlineTable::from_iter([("piece", piece.id.as_str().into()), ("cells", cells)]).into()
        }
        Step::Action(name) => InlineTable::from_iter([("action", name.as_str())]).into(),
        Step::Garbage(counts) => {
            InlineTable::from_iter([("garbage", numbers(counts.iter().copied().map(u16::from)))]).into()
        }
    }
}

pub(super) fn numbers(numbers: impl IntoIterator<Item = u16>) -> Value {
    numbers.into_iter().map(i64::from).collect()
}

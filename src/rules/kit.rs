//! The cells, pieces and goals that a game's mods add, under the numbers that its level gives them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::parts::{CellKind, GoalSpec, Joins, Look, Parts, PieceKind, short_name};
use super::tetromino::{Form, Shape};
use super::{Cell, Count, Goal, GoalKind, Grid, ModGoal, OptionValue, RuleSet, Step};
use crate::language::tr;
use crate::words::{Named, capitalized, clip, counted, plain, suggestion};

/// The id of each mod's cell that a level has a number for.
pub type Legend = BTreeMap<Cell, String>;

#[derive(Clone, Debug, PartialEq)]
pub struct Kit {
    rules: RuleSet,
    /// In the mods' order.
    pub cells: Vec<(Cell, CellKind)>,
    pub pieces: Vec<PieceKind>,
    pub goals: Vec<GoalSpec>,
}

/// The item with this name, or else with another spelling of it.
fn named<'a, T>(items: &'a [T], typed: &str, name: impl Fn(&T) -> &str) -> Option<&'a T> {
    let exact = items.iter().find(|item| name(item) == typed);
    exact.or_else(|| items.iter().find(|item| plain(name(item)) == plain(typed)))
}

impl Kit {
    /// Of a game with no mods.
    pub fn plain(rules: RuleSet) -> Self {
        Self { rules, cells: Vec::new(), pieces: Vec::new(), goals: Vec::new() }
    }

    /// Cells that the legend lacks get its lowest free numbers.
    pub fn new<'a>(rules: RuleSet, legend: &Legend, mods: impl IntoIterator<Item = &'a Parts>) -> Self {
        let numbers = Cell::MOD_NUMBERS.filter_map(|number| Cell::modded(number.into()));
        let mut free = numbers.filter(|cell| !legend.contains_key(cell));
        let listed: BTreeMap<String, Cell> = legend.iter().map(|(cell, id)| (plain(id), *cell)).collect();
        let (mut kit, mut seen) = (Self::plain(rules), Vec::new());
        // A level may run one mod twice.
        for parts in mods {
            if seen.contains(&parts) {
                continue;
            }
            seen.push(parts);
            for kind in &parts.cells {
                let cell = listed.get(&plain(&kind.id)).copied().or_else(|| free.next());
                kit.cells.extend(cell.map(|cell| (cell, kind.clone())));
            }
            kit.pieces.extend(parts.pieces.iter().cloned());
            kit.goals.extend(parts.goals.iter().cloned());
        }
        kit
    }

    pub fn kind(&self, cell: Cell) -> Option<&CellKind> {
        self.cells
            .iter()
            .take_while(|_| cell.is_modded())
            .find(|(known, _)| *known == cell)
            .map(|(_, kind)| kind)
    }

    pub fn name(&self, cell: Cell) -> &str {
        self.kind(cell).map_or(cell.name(), |kind| short_name(&kind.id))
    }

    pub fn letter(&self, cell: Cell) -> char {
        self.kind(cell).map_or(cell.letter(), |kind| kind.letter)
    }

    pub fn look(&self, cell: Cell) -> Option<Look> {
        cell.is_modded().then(|| self.kind(cell).map_or(Look::UNKNOWN, |kind| kind.look))
    }

    /// The rule set's cells from the empty one on, and then the mods'.
    pub fn all_cells(&self) -> Vec<Cell> {
        self.rules.facts().cells.iter().copied().chain(self.cells.iter().map(|(cell, _)| *cell)).collect()
    }

    /// By its name or its id.
    pub fn cell_named(&self, typed: &str) -> Result<Cell, String> {
        let cells = self.all_cells();
        let by_id = || named(&self.cells, typed, |(_, kind)| &kind.id).map(|(cell, _)| *cell);
        let exact = cells.iter().find(|&&cell| self.name(cell) == typed);
        let found = exact.or_else(|| cells.iter().find(|&&cell| plain(self.name(cell)) == plain(typed)));
        found.copied().or_else(by_id).ok_or_else(|| {
            let names: Vec<&str> = cells[1..].iter().map(|&cell| self.name(cell)).collect();
            t!(
                "unknown cell `%{typed}`; %{advice}",
                typed = clip(typed, 40),
                advice = suggestion(typed, &names)
            )
        })
    }

    pub fn falls(&self, cell: Cell) -> bool {
        self.kind(cell).is_none_or(|kind| kind.falls)
    }

    /// The color of the groups that it joins, if it joins any.
    pub fn joins(&self, cell: Cell) -> Option<Cell> {
        match self.kind(cell).map(|kind| kind.joins) {
            None => cell.is_color().then_some(cell),
            Some(Joins::Nothing) => None,
            Some(Joins::ItsOwnKind) => Some(cell),
            Some(Joins::Color(color)) => Some(color),
        }
    }

    /// What goals take it for.
    pub fn counts_as(&self, cell: Cell) -> Cell {
        self.joins(cell).unwrap_or(cell)
    }

    /// What it becomes when this many cells beside it are erased, if that changes it.
    pub fn broken(&self, cell: Cell, hits: usize) -> Option<Cell> {
        match cell {
            Cell::HARD if hits == 1 => Some(Cell::GARBAGE),
            Cell::HARD | Cell::GARBAGE => Some(Cell::EMPTY),
            _ => self.cell_named(self.kind(cell)?.breaks.as_ref()?).ok(),
        }
    }

    pub fn drawing(&self, grid: &Grid) -> String {
        grid.drawn(|cell| self.letter(cell))
    }

    /// By its id or its name.
    pub fn piece(&self, typed: &str) -> Option<&PieceKind> {
        named(&self.pieces, typed, |kind| if typed.contains('.') { &kind.id } else { short_name(&kind.id) })
    }

    /// A tetromino or a mod's piece as it moves, or else why `step` is neither.
    pub fn form(&self, step: &Step) -> Result<Form, String> {
        let piece = match step {
            Step::Tetromino(shape) => return Ok(Form::from(*shape)),
            Step::Modded(piece) => piece,
            Step::Pair(_) | Step::Garbage(_) => return Err(t!("it is not a rigid piece").into()),
        };
        let own =
            Shape::parse(&piece.id).ok().filter(|shape| self.rules.facts().cells.contains(&shape.cell()));
        let form = match (own, self.piece(&piece.id)) {
            (Some(shape), _) => Form::from(shape),
            (None, Some(kind)) => {
                let own = kind.cell.as_ref().filter(|_| piece.cells.is_empty());
                let cell = own.map(|name| self.cell_named(name)).transpose()?;
                Form::new(&kind.squares, kind.twist, cell.unwrap_or_default())
            }
            (None, None) => {
                let ids = self.pieces.iter().map(|kind| &*kind.id);
                return Err(unknown("piece", &piece.id, ids));
            }
        };
        form.made_of(&piece.cells).ok_or_else(|| {
            let (name, squares) = (clip(&piece.id, 40), counted(form.size(), "square"));
            t!(
                "the piece `%{name}` has %{squares}, so it needs as many `cells`, not %{count}",
                name,
                squares,
                count = piece.cells.len()
            )
        })
    }

    pub fn goal_spec(&self, goal: &Goal) -> Option<&GoalSpec> {
        named(&self.goals, &goal.modded.as_ref()?.id, |spec| &spec.id)
    }

    /// A mod's goal with the defaults filled in, or else what is wrong with it.
    pub fn complete_goal(&self, goal: &Goal) -> Result<Goal, String> {
        let Some(given) = &goal.modded else { return Ok(goal.clone()) };
        let ids = self.goals.iter().map(|spec| &*spec.id);
        let spec = self.goal_spec(goal).ok_or_else(|| unknown("goal", &given.id, ids))?;
        for (key, value) in &given.params {
            let Some(param) = named(&spec.params, key, |param| &param.name) else {
                let names = spec.params.iter().map(|param| &*param.name);
                return Err(unknown("parameter", key, names));
            };
            param.kind.accept(value).map_err(|cause| format!("`{key}` {cause}"))?;
        }
        let count = match spec.count {
            None if goal.count != Count::default() => {
                return Err(t!(
                    "`%{id}` counts nothing, so it takes no `exactly` or `at_least`",
                    id = spec.id
                ));
            }
            Some(number) if goal.count == Count::default() => Count { number, exact: false },
            _ => goal.count,
        };
        let params = spec.params.iter().map(|param| (param.name.clone(), param.value_in(&given.params)));
        let modded = ModGoal { id: spec.id.clone(), params: params.collect() };
        Ok(Goal { kind: GoalKind::Modded, count, filter: goal.filter, modded: Some(Arc::new(modded)) })
    }

    /// Any goal in plain words.
    pub fn words_for(&self, goal: &Goal) -> String {
        let (Some(spec), Ok(Goal { count, modded: Some(modded), .. })) =
            (self.goal_spec(goal), self.complete_goal(goal))
        else {
            return goal.to_string();
        };
        let filled = modded.params.iter().fold(tr(&spec.label).to_owned(), |label, (name, value)| {
            let value = if let OptionValue::Text(text) = value { text.clone() } else { value.to_string() };
            clip(&label.replace(&format!("{{{name}}}"), &value), 400)
        });
        capitalized(&filled.replace("{count}", &count.to_string()))
    }
}

fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let advice = if known.is_empty() { t!("no mod declares one").into() } else { suggestion(typed, &known) };
    t!("unknown %{what} `%{typed}`; %{advice}", advice, what = tr(what), typed = clip(typed, 40))
}

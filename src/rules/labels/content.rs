//! Checks typed names against what the mods declare, and words their goals.

use std::sync::Arc;

use crate::rules::data::{BadData, split_form, value_text};
use crate::rules::tetromino::PieceShape;
use crate::rules::{
    ActionName, Cell, Count, Goal, GoalKind, ModContent, ModGoal, NoShape, OptionValue, Step, named,
};
use crate::text::language::tr;
use crate::text::words::{capitalized, clip, counted, suggestion};

impl ModContent {
    /// The cell with this name or id, or a message with the nearest name.
    pub fn cell_named(&self, typed: &str) -> Result<Cell, String> {
        self.find_cell(typed).ok_or_else(|| self.unknown_cell(typed))
    }

    /// The message for data that does not suit `cell`.
    pub fn about_data(&self, cell: Cell, bad: &BadData<'_>) -> String {
        let fields = self.kind(cell).map_or(&[][..], |kind| &kind.data.fields);
        let name = self.name(cell);
        let names: Vec<&str> = fields.iter().map(|field| &*field.name).collect();
        match *bad {
            _ if fields.is_empty() => t!("the cell `%{name}` has no data", name),
            BadData::UnknownField(key) => {
                let advice = suggestion(key, &names);
                t!("the cell `%{name}` has no `%{key}`; %{advice}", name, key = clip(key, 40), advice)
            }
            BadData::UnknownValue(field, value) => {
                let numbers = || field.values.iter().filter_map(|value| Some(value.as_number()? as i64));
                let known = match numbers().min().zip(numbers().max()) {
                    Some((least, most)) if numbers().count() as i64 > most - least => {
                        format!("{least}–{most}")
                    }
                    _ => field.values.iter().map(value_text).collect::<Vec<_>>().join(", "),
                };
                let key = &field.name;
                let value = clip(value, 40);
                t!(
                    "`%{key}` of the cell `%{name}` cannot be %{value}; it takes %{known}",
                    key,
                    name,
                    value,
                    known
                )
            }
        }
    }

    fn unknown_cell(&self, typed: &str) -> String {
        let (typed, suffix) = split_form(typed);
        if let Some(cell) = self.find_cell(typed) {
            let bad = self.kind(cell).and_then(|kind| kind.data.parse(suffix).err());
            return self.about_data(cell, &bad.unwrap_or(BadData::UnknownField(suffix)));
        }
        let names: Vec<&str> = self.all_cells()[1..].iter().map(|&cell| self.name(cell)).collect();
        t!("unknown cell `%{typed}`; %{advice}", typed = clip(typed, 40), advice = suggestion(typed, &names))
    }

    /// A tetromino or a mod's piece as it moves, or else why `step` is neither.
    pub fn piece_shape(&self, step: &Step) -> Result<PieceShape, String> {
        self.find_shape(step).map_err(|reason| match reason {
            NoShape::NotRigid => t!("it is not a rigid piece").into(),
            NoShape::UnknownPiece(id) => unknown("piece", id, self.pieces.iter().map(|kind| &*kind.id)),
            NoShape::UnknownCell(name) => self.unknown_cell(name),
            NoShape::CellCount { id, squares, cells } => t!(
                "the piece `%{name}` has %{squares}, so it needs as many `cells`, not %{count}",
                name = clip(id, 40),
                squares = counted(squares, "square"),
                count = cells
            ),
        })
    }

    /// Fails with a message if no mod declares this action.
    pub fn check_action(&self, name: ActionName) -> Result<(), String> {
        let known = self.actions.iter().map(|kind| kind.name.as_str());
        self.action(name).map(drop).ok_or_else(|| unknown(text!("action"), name.as_str(), known))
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
            Some(number) if goal.count == Count::default() && goal.ceiling.is_none() => {
                Count { number, exact: false }
            }
            _ => goal.count,
        };
        let params = spec.params.iter().map(|param| (param.name.clone(), param.value_in(&given.params)));
        let modded = ModGoal { id: spec.id.clone(), params: params.collect() };
        Ok(Goal { kind: GoalKind::Modded, count, modded: Some(Arc::new(modded)), ..*goal })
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

/// The message for a name that no mod declares.
fn unknown<'a>(what: &str, typed: &str, known: impl Iterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.collect();
    let advice = if known.is_empty() { t!("no mod declares one").into() } else { suggestion(typed, &known) };
    t!("unknown %{what} `%{typed}`; %{advice}", advice, what = tr(what), typed = clip(typed, 40))
}

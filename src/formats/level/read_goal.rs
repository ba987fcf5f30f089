//! Reads one `[[goal]]` of a level.

use super::node::{Node, TableNode};
use super::read::TOP_KEYS;
use super::steps::part_id;
use crate::rules::{Count, Goal, GoalKind, ModGoal};
use crate::text::Problem;
use crate::text::words::Named;

/// `mods` are the level's, for advice about a mod's goal that lacks the mod's name.
pub fn read_goal(node: Node<'_>, mods: &[String], warnings: &mut Vec<Problem>) -> Result<Goal, Problem> {
    let mut table = node.table()?;
    let kind = table.take("kind");
    let count = take_count(&mut table)?;
    if let Some(id) = kind.map(part_id).transpose()?.flatten() {
        let params = table.entries.iter().map(|param| Ok((param.key.to_owned(), param.option()?)));
        let goal = ModGoal { id, params: params.collect::<Result<_, _>>()? };
        return Ok(Goal::of_mod(goal, count.map(|(count, _)| count).unwrap_or_default()));
    }
    let color = table.take("color");
    let unknown_keys = table.leftovers(&TOP_KEYS);
    // A missing key is most likely a misspelled one, so the error carries that advice.
    let needs = |what: &str| match unknown_keys.first() {
        Some(slip) => {
            let cause = t!("this goal needs %{what}: %{cause}", what, cause = slip.cause);
            Problem { cause, ..slip.clone() }
        }
        None => node.problem(t!("this goal needs %{what}", what)),
    };
    let kind = read_kind(kind.ok_or_else(|| needs(t!("a `kind`")))?, mods)?;
    if kind.counts() && count.is_none() {
        return Err(needs(t!("`exactly` or `at_least`")));
    }
    let unused_count = count.map(|(_, node)| node).filter(|_| !kind.counts());
    let unused_color = color.filter(|_| !kind.filters());
    for node in [unused_count, unused_color].into_iter().flatten() {
        let cause = t!("`%{key}` has no effect on a `%{kind}` goal", key = node.key, kind = kind.name());
        warnings.push(node.problem(cause));
    }
    warnings.extend(unknown_keys);
    let count = count.map(|(count, _)| count).unwrap_or_default();
    let filter = color.map(Node::named).transpose()?.unwrap_or_default();
    Ok(Goal::new(kind, count, filter))
}

/// Takes `exactly` or `at_least`, and returns its count with its node.
fn take_count<'a>(table: &mut TableNode<'a>) -> Result<Option<(Count, Node<'a>)>, Problem> {
    let (node, exact) = match (table.take("exactly"), table.take("at_least")) {
        (Some(_), Some(second)) => return Err(second.problem(t!("give `exactly` or `at_least`, not both"))),
        (Some(node), None) => (node, true),
        (None, Some(node)) => (node, false),
        (None, None) => return Ok(None),
    };
    Ok(Some((Count { number: node.integer()?, exact }, node)))
}

fn read_kind(node: Node<'_>, mods: &[String]) -> Result<GoalKind, Problem> {
    node.named().map_err(|mut problem| {
        if let Some(name) = mods.first() {
            problem.cause += &t!("; a mod's goal has its mod in front, as in `%{name}.NAME`", name);
        }
        problem
    })
}

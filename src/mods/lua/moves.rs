//! The actions and the cards of the `mod` table.

use mlua::Value;

use super::declare::{character, each};
use super::fields::Fields;
use super::manifest::label_of;
use crate::rules::parts::short_name;
use crate::rules::{ActionKind, ActionName, Aim, Card, MAX_ACTION_NAME, MAX_USES};
use crate::text::Problem;

const ACTION_KEYS: [&str; 5] = ["label", "key", "target", "width", "uses"];
const CARD_KEYS: [&str; 5] = ["label", "text", "deck", "color", "mark"];

/// In one mod. Each needs a key and a button.
const MAX_ACTIONS: usize = 8;
const WIDEST_CURSOR: i64 = 3;

pub fn actions(top: &Fields<'_>, warnings: &mut Vec<Problem>) -> Result<Vec<ActionKind>, Problem> {
    let mut actions =
        each(top, "actions", &ACTION_KEYS, warnings, |id, spec, _| action(short_name(&id), spec))?;
    if actions.len() > MAX_ACTIONS {
        let cause =
            t!("holds up to %{max_parts} by name, as in `{ my_name = { ... } }`", max_parts = MAX_ACTIONS);
        return Err(top.problem("actions", cause));
    }
    // A Lua table has no order, and the first is the one that the cursor is out for.
    actions.sort_by_key(|kind| kind.aim == Aim::None);
    Ok(actions)
}

fn action(spelling: &str, spec: &Fields<'_>) -> Result<ActionKind, Problem> {
    let name = ActionName::parse(spelling).ok_or_else(|| {
        let cause = t!(
            "`%{name}` cannot be an action's name, which starts with two letters, has up to %{most} characters, and is not `time`, `timer`, `pick` or `blocked`",
            name = spelling,
            most = MAX_ACTION_NAME
        );
        spec.problem_at("", cause)
    })?;
    Ok(ActionKind {
        name,
        spelling: spelling.to_owned(),
        label: spec.text("label", 40)?.unwrap_or_else(|| label_of(spelling)),
        key: key(spec)?,
        aim: spec.named("target")?.unwrap_or_default(),
        width: within(spec, "width", 1, WIDEST_CURSOR)?.unwrap_or(1) as usize,
        uses: within(spec, "uses", 0, MAX_USES.into())?.map(|uses| uses as u16),
        by: 0,
    })
}

fn key(spec: &Fields<'_>) -> Result<Option<char>, Problem> {
    let one = |text: String| {
        let key = text.trim().to_ascii_uppercase().parse().ok().filter(char::is_ascii_alphanumeric);
        key.ok_or_else(|| spec.problem("key", t!("must be one letter or digit, such as \"Q\"")))
    };
    spec.text("key", 20)?.map(one).transpose()
}

fn within(spec: &Fields<'_>, key: &str, least: i64, most: i64) -> Result<Option<i64>, Problem> {
    match spec.get(key) {
        Value::Nil => Ok(None),
        Value::Integer(number) if (least..=most).contains(&number) => Ok(Some(number)),
        _ => Err(spec.problem(key, t!("must be a whole number from %{least} to %{most}", least, most))),
    }
}

pub fn cards(top: &Fields<'_>, warnings: &mut Vec<Problem>) -> Result<Vec<Card>, Problem> {
    each(top, "cards", &CARD_KEYS, warnings, |id, spec, _| card(short_name(&id), spec))
}

pub fn card(name: &str, spec: &Fields<'_>) -> Result<Card, Problem> {
    let rgb = |text: String| {
        let digits = text.trim().strip_prefix('#').filter(|digits| digits.len() == 6);
        let number = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, rgb @ ..] =
            number.ok_or_else(|| spec.problem("color", t!("must be like \"#ff8800\"")))?.to_be_bytes();
        Ok::<_, Problem>(rgb)
    };
    Ok(Card {
        name: name.to_owned(),
        label: spec.text("label", 40)?.unwrap_or_else(|| label_of(name)),
        text: spec.text("text", 200)?.unwrap_or_default(),
        deck: spec.text("deck", 40)?.unwrap_or_default(),
        color: spec.text("color", 40)?.map(rgb).transpose()?,
        mark: character(spec, "mark")?,
    })
}

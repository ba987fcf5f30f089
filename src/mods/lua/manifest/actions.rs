//! Reads `mod.actions` and `mod.cards`.

use mlua::Value;

use super::Warnings;
use super::fields::{Fields, rgb};
use super::options::default_label;
use super::skin;
use crate::rules::data::SIDES;
use crate::rules::parts::short_name;
use crate::rules::{ActionKind, ActionName, Aim, Card, Facing, MAX_ACTION_NAME, MAX_USES};
use crate::text::Problem;

const ACTION_KEYS: [&str; 5] = ["label", "key", "target", "width", "uses"];
const CARD_KEYS: [&str; 6] = ["label", "text", "deck", "color", "mark", "image"];

/// The most actions of one mod. Each needs a key and a button.
const MAX_ACTIONS: usize = 8;
const MAX_CURSOR_WIDTH: i64 = 3;

pub fn read_actions(top: &Fields<'_>, warnings: &mut Warnings) -> Result<Vec<ActionKind>, Problem> {
    let mut actions =
        top.parts("actions", &ACTION_KEYS, warnings, |id, action, _| read_action(short_name(&id), action))?;
    if actions.len() > MAX_ACTIONS {
        return Err(top.too_many_parts("actions", MAX_ACTIONS));
    }
    // The cursor starts with the first action, so those that have a target come first.
    actions.sort_by_key(|kind| (kind.aim == Aim::None, kind.arrow.is_some()));
    Ok(actions)
}

fn read_action(spelling: &str, action: &Fields<'_>) -> Result<ActionKind, Problem> {
    let Some(name) = ActionName::parse(spelling) else {
        let cause = t!(
            "`%{name}` cannot be an action's name, which starts with two letters, has up to %{most} characters, and is not `time`, `timer`, `pick` or `blocked`",
            name = spelling,
            most = MAX_ACTION_NAME
        );
        return Err(action.problem_at("", cause));
    };
    let aim = action.named("target")?.unwrap_or_default();
    let arrow = read_arrow(action)?;
    if arrow.is_some() && aim != Aim::None {
        return Err(action
            .problem("key", t!("cannot be an arrow, since the arrows aim an action that has a `target`")));
    }
    Ok(ActionKind {
        name,
        spelling: spelling.to_owned(),
        label: action.text("label", 40)?.unwrap_or_else(|| default_label(spelling)),
        key: if arrow.is_some() { None } else { read_key(action)? },
        arrow,
        aim,
        width: whole_number(action, "width", 1, MAX_CURSOR_WIDTH)?.unwrap_or(1) as usize,
        uses: whole_number(action, "uses", 0, MAX_USES.into())?.map(|uses| uses as u16),
        by: 0,
    })
}

fn read_arrow(action: &Fields<'_>) -> Result<Option<Facing>, Problem> {
    let key = action.text("key", 20)?.unwrap_or_default();
    Ok(SIDES.iter().position(|side| side.eq_ignore_ascii_case(key.trim())).map(|index| Facing::ALL[index]))
}

/// The key of the keyboard that plays an action.
fn read_key(action: &Fields<'_>) -> Result<Option<char>, Problem> {
    let Some(text) = action.text("key", 20)? else { return Ok(None) };
    match text.trim().to_ascii_uppercase().parse::<char>() {
        Ok(key) if key.is_ascii_alphanumeric() => Ok(Some(key)),
        _ => Err(action.problem(
            "key",
            t!("must be one letter or digit, such as \"Q\", or one of left, right, up and down"),
        )),
    }
}

fn whole_number(fields: &Fields<'_>, key: &str, min: i64, max: i64) -> Result<Option<i64>, Problem> {
    match fields.get(key) {
        Value::Nil => Ok(None),
        Value::Integer(number) if (min..=max).contains(&number) => Ok(Some(number)),
        _ => Err(fields
            .problem(key, t!("must be a whole number from %{least} to %{most}", least = min, most = max))),
    }
}

pub fn read_cards(top: &Fields<'_>, warnings: &mut Warnings) -> Result<Vec<Card>, Problem> {
    top.parts("cards", &CARD_KEYS, warnings, |id, card, _| read_card(short_name(&id), card))
}

/// Reads a card that is declared, or that is written out in `game:offer`.
pub fn read_card(name: &str, card: &Fields<'_>) -> Result<Card, Problem> {
    let color =
        |text: String| rgb(&text).ok_or_else(|| card.problem("color", t!("must be like \"#ff8800\"")));
    Ok(Card {
        name: name.to_owned(),
        label: card.text("label", 40)?.unwrap_or_else(|| default_label(name)),
        text: card.text("text", 200)?.unwrap_or_default(),
        deck: card.text("deck", 40)?.unwrap_or_default(),
        color: card.text("color", 40)?.map(color).transpose()?,
        mark: card.character("mark")?,
        image: skin::image(card, "image")?,
    })
}

//! Comparisons with a value that the other side can never have.

use super::Path;
use super::declarations::DECLARATIONS;
use super::tokens::Tokens;
use crate::mods::lua::Manifest;
use crate::mods::lua::lexer::Kind;
use crate::rules::parts::short_name;
use crate::rules::{Cell, RuleSet};
use crate::text::words::{Named, clip, nearest};

/// The warning for `path`, if it is compared with a number or a string that it never is.
pub fn slip(tokens: &Tokens<'_>, path: &Path, manifest: &Manifest) -> Option<String> {
    let type_name = path.value?.name;
    let other = compared_constant(tokens, path)?;
    let constant = tokens.text(other);
    let advice = match (type_name, tokens.unquoted(other)) {
        ("Color" | "CellName", Some(text)) => meant(cell_meant_by(text, manifest)?),
        ("Color" | "CellName", None) => {
            let color = Cell::COLORS.into_iter().find(|color| color.number().to_string() == constant);
            t!("it is a name, such as `\"%{name}\"`", name = color.unwrap_or(Cell::RED).name())
        }
        ("integer" | "number", Some(_)) => t!("it is a number").to_owned(),
        ("boolean", _) => t!("it is `true` or `false`").to_owned(),
        ("string", None) => t!("it is a string").to_owned(),
        (_, text) => {
            let choices =
                DECLARATIONS.choices(type_name).filter(|all| text.is_none_or(|text| !all.contains(&text)))?;
            match text.and_then(|text| nearest(text, choices.iter().copied())) {
                Some(choice) => meant(choice),
                None => t!("expected one of: %{known}", known = choices.join(", ")),
            }
        }
    };
    let value = clip(tokens.written(path.tokens.clone()), 60);
    Some(t!("`%{value}` is never `%{constant}`; %{advice}", value, constant = clip(constant, 40), advice))
}

fn meant(text: &str) -> String {
    t!("did you mean `%{name}`?", name = format!("\"{text}\""))
}

/// The index of the number or string that the whole of `path` is compared with, on either side.
fn compared_constant(tokens: &Tokens<'_>, path: &Path) -> Option<usize> {
    let (start, end) = (path.tokens.start, path.tokens.end);
    let compares = |mark: &str| matches!(mark, "==" | "~=");
    let (constant, first, after) = if compares(tokens.text(end)) {
        (end + 1, start, end + 2)
    } else if compares(tokens.before(start, 1)) {
        (start.checked_sub(2)?, start - 2, end)
    } else {
        return None;
    };
    let binds = |mark: &str| {
        ["not", "..", "#", "+", "-", "*", "/", "%", "^", "&", "|", "~", "<", ">"].contains(&mark)
    };
    let is_constant = tokens.unquoted(constant).is_some() || tokens.is(constant, Kind::Number);
    (is_constant && !binds(tokens.before(first, 1)) && !binds(tokens.text(after))).then_some(constant)
}

/// The cell whose name `text` is a slip for. Any other unknown name may be that of another mod's cell.
fn cell_meant_by<'a>(text: &str, manifest: &'a Manifest) -> Option<&'a str> {
    let built_in = RuleSet::all().flat_map(|rules| rules.facts().cells).map(|cell| cell.name());
    let mut names: Vec<&str> = built_in.collect();
    names.extend(manifest.parts.cells.iter().map(|kind| short_name(&kind.id)));
    if names.contains(&text) || text.len() > 40 {
        return None;
    }
    let typed = text.trim().to_lowercase();
    let is_slip_for = |name: &&str| {
        let max_slips = usize::from(name.len() > 3 && typed.len() > 3);
        strsim::osa_distance(&typed, &name.to_lowercase()) <= max_slips
    };
    let by_letter = Cell::COLORS.into_iter().find(|color| color.letter().to_string() == text);
    names.into_iter().find(is_slip_for).or(by_letter.map(Cell::name))
}

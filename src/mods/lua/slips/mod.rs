//! Finds slips that Lua lets pass: reading a field that does not exist, and comparing a value with one that it
//! can never be. It reads a mod's source and runs none of it, so it changes no game.

mod comparison;
mod declarations;
#[cfg(test)]
mod tests;
mod tokens;
mod variables;

use std::collections::BTreeSet;
use std::ops::Range;

use self::declarations::DECLARATIONS;
use self::tokens::Tokens;
use self::variables::{Type, Variables};
use super::{Manifest, Script};
use crate::formats::text::Lines;
use crate::mods::lua::lexer::Kind;
use crate::text::Problem;
use crate::text::words::{clip, nearest, suggestion};

const MAX_WARNINGS: usize = 16;

/// A class with more fields than this is not listed in a warning.
const MAX_FIELDS_LISTED: usize = 12;

/// A warning for each slip in a mod's Lua files.
pub fn find_slips(script: &Script, manifest: &Manifest) -> Vec<Problem> {
    let texts: Vec<_> = script.texts().collect();
    let files: Vec<Tokens<'_>> = texts.iter().map(|text| Tokens::of(text)).collect();
    let own = OwnFields::of(&files);
    let mut warnings = Vec::new();
    for (number, tokens) in files.iter().enumerate() {
        let reader = Reader { tokens, manifest, own: &own, variables: Variables::default() };
        for (index, cause) in reader.slips() {
            let line = Lines::new(tokens.source).at(tokens.start(index));
            warnings.push(script.problem(Some(Script::line_in(number, line)), cause));
        }
    }
    warnings.dedup();
    warnings.truncate(MAX_WARNINGS);
    warnings
}

/// The names that a mod itself gives to fields.
#[derive(Default)]
struct OwnFields<'a> {
    /// Those that it adds to a table that exists, as in `link.bonus = 1`.
    added: BTreeSet<&'a str>,
    /// Those and all others that it writes, as in `{ bonus = 1 }`.
    written: BTreeSet<&'a str>,
    /// Those of `written` that somewhere get another value than a string in quotes.
    not_only_text: BTreeSet<&'a str>,
}

impl<'a> OwnFields<'a> {
    fn of(files: &[Tokens<'a>]) -> Self {
        let mut own = Self::default();
        for tokens in files {
            for index in tokens.indices() {
                let is_dotted = tokens.before(index, 1) == ".";
                let is_key = tokens.before(index, 1) == "[" || tokens.before(index, 4) == "rawset";
                if let Some(key) = tokens.unquoted(index).filter(|_| is_key) {
                    own.added.insert(key);
                }
                let name = tokens.text(index);
                if !tokens.is(index, Kind::Word)
                    || tokens.before(index, 1) == "local"
                    || !is_assigned(tokens, index)
                {
                    continue;
                }
                own.written.insert(name);
                own.added.extend(is_dotted.then_some(name));
                own.not_only_text.extend(tokens.unquoted(index + 2).is_none().then_some(name));
            }
        }
        own
    }
}

/// Whether the name at `index` is given a value, alone or as a field in a list such as `a.x, a.y = 1, 2`.
fn is_assigned(tokens: &Tokens<'_>, index: usize) -> bool {
    let mut next = index + 1;
    let is_field = tokens.before(index, 1) == ".";
    while is_field && tokens.text(next) == "," && tokens.is(next + 1, Kind::Word) && next < index + 40 {
        next += if tokens.text(next + 2) == "." { 4 } else { 2 };
    }
    tokens.text(next) == "="
}

/// A variable with the fields, indices and calls that follow it.
struct Path {
    tokens: Range<usize>,
    value: Option<Type>,
    /// The index of a field that does not exist, and the warning for it.
    slip: Option<(usize, String)>,
}

/// Reads one file from its start to its end.
struct Reader<'a> {
    tokens: &'a Tokens<'a>,
    manifest: &'a Manifest,
    own: &'a OwnFields<'a>,
    variables: Variables<'a>,
}

impl Reader<'_> {
    /// The index of the token of each slip, and its warning.
    fn slips(mut self) -> Vec<(usize, String)> {
        let tokens = self.tokens;
        let mut slips = Vec::new();
        for index in tokens.indices() {
            let is_field = matches!(tokens.before(index, 1), "." | ":");
            if !tokens.is(index, Kind::Word) || is_field || slips.len() >= MAX_WARNINGS {
                continue;
            }
            let source = Variables::source_of_value(tokens, index).map(|start| self.path(start));
            if self.variables.follow(tokens, index, source.map(|path| (path.value, path.tokens.end))) {
                continue;
            }
            let path = self.path(index);
            slips.extend(comparison::slip(tokens, &path, self.manifest).map(|cause| (index, cause)));
            slips.extend(path.slip);
        }
        slips
    }

    fn path(&self, start: usize) -> Path {
        let tokens = self.tokens;
        let mut value = self.variables.type_of(tokens.text(start));
        let mut slip = None;
        let mut next = start + 1;
        loop {
            match tokens.text(next) {
                "." | ":" if tokens.is(next + 1, Kind::Word) => {
                    let field = tokens.text(next + 1);
                    if let Some(advice) = value.and_then(|table| self.why_missing(table, field)) {
                        let table = clip(tokens.written(start..next), 60);
                        let cause = t!("`%{table}` has no `%{field}`", table, field = clip(field, 40));
                        slip = Some((next + 1, cause + &advice));
                    }
                    value = self.type_of_field(value, field);
                    let is_method = tokens.text(next) == ":";
                    next += 2;
                    if is_method && tokens.text(next) == "(" {
                        next = tokens.after_brackets(next);
                    }
                }
                bracket @ ("[" | "(") => {
                    value = value.filter(|_| bracket == "[").and_then(Type::item);
                    next = tokens.after_brackets(next);
                }
                _ => return Path { tokens: start..next, value, slip },
            }
        }
    }

    fn type_of_field(&self, table: Option<Type>, field: &str) -> Option<Type> {
        let value = match table {
            Some(table) if table.name == "Game" && field == "options" => {
                Type { name: Type::OPTIONS, ..table }
            }
            Some(table) => Type { name: DECLARATIONS.classes.get(table.name)?.get(field)?, ..table },
            None if field == "color" => Type::guess("CellName"),
            None => return None,
        };
        let may_be_own = !value.is_sure || self.own.added.contains(field);
        (!may_be_own || !self.own.not_only_text.contains(field)).then_some(value)
    }

    /// The end of a warning, if a table of this type does not have `field`.
    fn why_missing(&self, table: Type, field: &str) -> Option<String> {
        let fields: Vec<&str> = match table.name {
            Type::OPTIONS => self.manifest.options.iter().map(|option| option.name.as_str()).collect(),
            class => DECLARATIONS.classes.get(class)?.keys().copied().collect(),
        };
        if fields.contains(&field) || self.own.added.contains(field) {
            return None;
        }
        let is_near = nearest(field, fields.iter().copied()).is_some();
        // A level may pass an option that the mod does not declare.
        let is_open = !table.is_sure || table.name == Type::OPTIONS;
        if is_open && (!is_near || self.own.written.contains(field)) {
            return None;
        }
        let has_advice = is_near || fields.len() <= MAX_FIELDS_LISTED;
        Some(if has_advice { format!("; {}", suggestion(field, &fields)) } else { String::new() })
    }
}

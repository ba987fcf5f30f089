//! What may be typed at a point of a script, and what the word there means.

use std::collections::BTreeSet;
use std::ops::Range;

use super::reference::{API, Entry};
use super::scope::{Scope, Slot};
use super::types::Type;
use super::{Selection, indent};
use crate::mods::lua::lexer::{CONSTANTS, KEYWORDS, Kind, Token, tokens};

/// A shorter word is completed unasked only after a dot, a colon or a quote.
const MIN_LETTERS: usize = 2;

/// The names that the game's running mods have declared.
#[derive(Default)]
pub struct ModNames {
    pub cells: Vec<String>,
    /// Those of the mod that is being edited.
    pub options: Vec<String>,
}

/// How a suggestion is written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    Name,
    /// With a colon before it, and the opening of its arguments.
    Method,
    /// With ` = ` after it.
    Key,
    /// With its closing quote.
    Text(char),
    /// As a whole function, whose `function` may have been typed already.
    Hook {
        has_keyword: bool,
    },
}

/// One way to finish the word at the cursor.
#[derive(Clone, Debug)]
pub struct Suggestion {
    pub name: String,
    /// What the API says about it.
    pub entry: Option<&'static Entry>,
    form: Form,
    /// The word that it replaces.
    word: Range<usize>,
}

impl Suggestion {
    /// Whether `text` already has it in full.
    pub fn is_typed_in(&self, text: &str) -> bool {
        text.get(self.word.clone()) == Some(&self.name)
    }

    /// Writes it into the text that it was found for.
    pub fn accept(&self, text: &mut String, selection: &mut Selection) {
        let Self { name, word, .. } = self;
        let rest_of_line = text[word.end..].lines().next().unwrap_or_default().trim_start();
        let mut start = word.start;
        let mut after_cursor = String::new();
        let before_cursor = match (self.form, self.entry) {
            (Form::Method, Some(method)) => {
                start = text[..start].rfind(['.', ':']).unwrap_or(start);
                match rest_of_line.starts_with(['(', '{']) {
                    true => format!(":{name}"),
                    false if method.call().ends_with("()") => format!(":{name}()"),
                    false => format!(":{name}("),
                }
            }
            (Form::Key, _) if !rest_of_line.starts_with('=') => format!("{name} = "),
            (Form::Text(quote), _) if !rest_of_line.starts_with(quote) => format!("{name}{quote}"),
            (Form::Hook { has_keyword }, Some(hook)) if rest_of_line.is_empty() => {
                after_cursor.push_str("\nend");
                let keyword = if has_keyword { "" } else { "function " };
                format!("{keyword}{}\n{}", hook.call(), indent::one_level(text))
            }
            _ => name.clone(),
        };
        text.replace_range(start..word.end, &format!("{before_cursor}{after_cursor}"));
        *selection = [start + before_cursor.len(); 2];
    }
}

/// Adds an empty hook to the end of the text, unless the text has that hook. The cursor goes into it.
pub fn add_hook(hook: &Entry, text: &mut String, selection: &mut Selection) {
    let all: Vec<Token<'_>> = tokens(text).collect();
    if let Some(pair) = all.windows(2).find(|pair| pair[0].text == "function" && pair[1].text == hook.name) {
        *selection = [pair[1].start, pair[1].end()];
        return;
    }
    text.truncate(text.trim_end().len());
    let gap = if text.is_empty() { "" } else { "\n\n" };
    let opening = format!("{gap}function {}\n{}", hook.call(), indent::one_level(text));
    text.push_str(&opening);
    *selection = [text.len(); 2];
    text.push_str("\nend\n");
}

/// A point of a script, with all that is known there.
pub struct Point<'a> {
    source: &'a str,
    cursor: usize,
    tokens: Vec<Token<'a>>,
    scope: Scope<'a>,
    /// The name, or the name within a string, that the cursor touches. It is empty if there is none.
    word: Range<usize>,
    /// The comment, number or string that the cursor is in.
    literal: Option<Token<'a>>,
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// Whether a cursor at `at` is in a comment, a number or a string.
fn is_in_literal(token: &Token<'_>, at: usize) -> bool {
    let is_closed = match token.kind {
        Kind::Word | Kind::Symbol => return false,
        Kind::Text => token.text.len() > 1 && token.text.ends_with(['"', '\'', ']']),
        Kind::Comment | Kind::Number => false,
    };
    token.start < at && (at < token.end() || at == token.end() && !is_closed)
}

impl<'a> Point<'a> {
    pub fn at(source: &'a str, cursor: usize) -> Self {
        let tokens: Vec<Token<'a>> = tokens(source).collect();
        let start = source[..cursor].trim_end_matches(is_in_name).len();
        let end = source.len() - source[cursor..].trim_start_matches(is_in_name).len();
        let literal = tokens.iter().copied().find(|token| is_in_literal(token, cursor));
        let limit = literal.map_or(start, |token| token.start);
        let scope = Scope::after(&tokens[..tokens.partition_point(|token| token.start < limit)]);
        Self { source, cursor, tokens, scope, word: start..end, literal }
    }

    /// The function of the API whose arguments are being written.
    pub fn callee(&self) -> Option<&'static Entry> {
        self.scope.callee()
    }

    /// What the API says about the word here.
    pub fn entry(&self) -> Option<&'static Entry> {
        let word = &self.source[self.word.clone()];
        let named = self.candidates(&ModNames::default()).into_iter().find(|it| it.name == word)?;
        named.entry
    }

    /// Whether enough has been typed for suggestions to be shown unasked.
    pub fn invites_suggestions(&self) -> bool {
        let is_member = matches!(self.scope.slot(), Slot::Member { .. });
        let typed = &self.source[self.word.start..self.cursor];
        is_member || self.literal.is_some() || typed.len() >= MIN_LETTERS && !KEYWORDS.contains(&typed)
    }

    /// The ways to finish the word: itself, then the names that start with it, then those that hold it.
    pub fn suggestions(&self, names: &ModNames) -> Vec<Suggestion> {
        let typed = &self.source[self.word.start..self.cursor];
        let lowercase = typed.to_ascii_lowercase();
        let rank = |suggestion: &Suggestion| match suggestion.name.to_ascii_lowercase().find(&lowercase)? {
            _ if suggestion.name == typed => Some(0),
            0 => Some(1),
            _ => (typed.len() >= MIN_LETTERS && suggestion.entry.is_some()).then_some(2),
        };
        let mut seen = BTreeSet::new();
        let mut suggestions = self.candidates(names);
        suggestions.retain(|suggestion| rank(suggestion).is_some() && seen.insert(suggestion.name.clone()));
        suggestions.sort_by_cached_key(rank);
        suggestions
    }

    fn suggest(&self, name: &str, entry: Option<&'static Entry>, form: Form) -> Suggestion {
        Suggestion { name: name.to_owned(), entry, form, word: self.word.clone() }
    }

    fn candidates(&self, names: &ModNames) -> Vec<Suggestion> {
        if let Some(literal) = self.literal {
            return self.strings(literal, names).unwrap_or_default();
        }
        let mut found = Vec::new();
        let hooks = |has_keyword| {
            let hooks = API.functions.iter().filter(|entry| entry.is_hook());
            hooks.map(move |hook| self.suggest(hook.name, Some(hook), Form::Hook { has_keyword }))
        };
        match self.scope.slot() {
            Slot::NewName => return found,
            Slot::GlobalFunction => return hooks(true).collect(),
            Slot::Member { of, is_after_colon } => {
                return self.members(of.name, of.kind, is_after_colon, names);
            }
            Slot::Key(kind) => {
                found.extend(
                    API.members_of(kind).into_iter().map(|it| self.suggest(it.name, Some(it), Form::Key)),
                );
            }
            Slot::TopLevel => found.extend(hooks(false)),
            Slot::Expression => {}
        }
        if !matches!(found.first(), Some(Suggestion { form: Form::Key, .. })) {
            found.extend(self.plain_names());
        }
        found
    }

    /// The variables, innermost first, then Lua's words, then every other name that the script uses.
    fn plain_names(&self) -> impl Iterator<Item = Suggestion> {
        let variables = self.scope.variables.iter().rev().map(|variable| variable.name);
        let known = variables.chain(["mod"]).chain(KEYWORDS).chain(CONSTANTS);
        let used = self.names_after(|before| !matches!(before, [.., Token { text: "." | ":", .. }]));
        let described = known.map(|name| {
            let class = self.scope.look_up(name).kind.and_then(|kind| API.class_of(kind));
            self.suggest(name, class.map(|class| &class.entry), Form::Name)
        });
        described.chain(used.into_iter().map(|name| self.suggest(name, API.function(name), Form::Name)))
    }

    fn members(
        &self,
        owner: &str,
        kind: Option<&Type>,
        is_after_colon: bool,
        names: &ModNames,
    ) -> Vec<Suggestion> {
        let members = kind.map(|kind| API.members_of(kind)).unwrap_or_default();
        if members.is_empty() {
            let mut used = self.names_after(
                |before| matches!(before, [.., name, Token { text: "." | ":", .. }] if name.text == owner),
            );
            if owner == "options" {
                used.extend(self.declared("options", &names.options));
            }
            return used.into_iter().map(|name| self.suggest(name, None, Form::Name)).collect();
        }
        let suggest = |member: &'static Entry| {
            self.suggest(
                member.name,
                Some(member),
                if member.is_method() { Form::Method } else { Form::Name },
            )
        };
        members.into_iter().filter(|member| member.is_method() || !is_after_colon).map(suggest).collect()
    }

    /// The strings that the API lists for this place, if `literal` is a string whose first word is being typed.
    fn strings(&self, literal: Token<'a>, names: &ModNames) -> Option<Vec<Suggestion>> {
        let quote = literal.text.chars().next().filter(|first| "\"'".contains(*first))?;
        let kind = self.scope.expected().filter(|_| self.word.start == literal.start + 1)?;
        let mut strings = API.strings(kind);
        if API.choices(kind).into_iter().any(|choice| matches!(choice, Type::Named("CellName"))) {
            strings.splice(..0, self.declared("cells", &names.cells));
        }
        Some(strings.into_iter().map(|name| self.suggest(name, None, Form::Text(quote))).collect())
    }

    /// The keys of one part of the `mod` table as it has been typed, and then the `saved` ones.
    fn declared<'b>(&'b self, part: &'b str, saved: &'b [String]) -> impl Iterator<Item = &'b str> {
        let typed = self.scope.declared.iter().filter(move |(other, _)| *other == part);
        typed.map(|(_, name)| *name).chain(saved.iter().map(String::as_str))
    }

    /// The script's names, apart from the one at the cursor, for which `accepts` likes the tokens before.
    fn names_after(&self, accepts: impl Fn(&[Token<'a>]) -> bool) -> BTreeSet<&'a str> {
        let mut names = BTreeSet::new();
        for (index, token) in self.tokens.iter().enumerate() {
            if token.kind == Kind::Word && token.start != self.word.start && accepts(&self.tokens[..index]) {
                names.insert(token.text);
            }
        }
        names
    }
}

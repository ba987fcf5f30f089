//! The mod API, as `scripts/ochimono.d.lua` describes it.

use std::sync::LazyLock;

use super::types::{Function, Type, TypeReader};
use crate::store::ANNOTATIONS;

pub static API: LazyLock<Reference> = LazyLock::new(|| Reference::read(ANNOTATIONS));

/// A hook, a function, a class, an alias, or a member of a class.
#[derive(Debug)]
pub struct Entry {
    pub name: &'static str,
    /// The class that it is a member of. It is empty if there is none.
    pub owner: &'static str,
    /// Its type as the file writes it. For a hook or a function, the type of its result.
    pub written_type: &'static str,
    /// What the file says about it, in English.
    pub doc: String,
    pub(super) kind: Type,
}

/// A kind of table, with its own members.
pub struct Class {
    pub entry: Entry,
    parent: &'static str,
    members: Vec<Entry>,
}

#[derive(Default)]
pub struct Reference {
    aliases: Vec<Entry>,
    pub classes: Vec<Class>,
    /// The hooks, and the functions of a mod's tests.
    pub functions: Vec<Entry>,
}

impl Entry {
    pub(super) fn function(&self) -> Option<&Function> {
        if let Type::Function(function) = &self.kind { Some(function) } else { None }
    }

    pub fn is_method(&self) -> bool {
        self.function().is_some_and(|function| function.is_method)
    }

    /// Whether it is a function that a mod defines, for the game to call.
    pub fn is_hook(&self) -> bool {
        let first = self.function().and_then(|function| function.parameters.first());
        self.owner.is_empty() && matches!(first, Some((_, Type::Named("Game"))))
    }

    /// A function's name with those of its parameters, such as `onChain(game, link)`.
    pub fn call(&self) -> String {
        let parameters = self.function().into_iter().flat_map(|function| &function.parameters);
        let names: Vec<&str> = parameters.map(|(name, _)| *name).collect();
        format!("{}({})", self.name, names.join(", "))
    }

    /// One line that shows how it is written, such as `game:say(text: any)` or `size: integer`.
    pub fn signature(&self) -> String {
        let Self { name, owner, written_type, .. } = self;
        if self.is_method() {
            let after_self = written_type.trim_start_matches(&format!("fun(self: {owner}"));
            return format!("{}:{name}({}", owner.to_lowercase(), after_self.trim_start_matches(", "));
        }
        let head = if owner.is_empty() && self.function().is_some() { self.call() } else { (*name).into() };
        if written_type.is_empty() { head } else { format!("{head}: {written_type}") }
    }
}

/// What the lines above a declaration have said about it.
#[derive(Default)]
struct Preamble {
    doc: Vec<&'static str>,
    function: Function,
    written_result: &'static str,
}

/// Reads `NAME TYPE DOC`.
fn read_entry(owner: &'static str, line: &'static str) -> Entry {
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let mut reader = TypeReader { rest };
    let kind = reader.read();
    let written_type = &rest[..rest.len() - reader.rest.len()];
    let doc = reader.rest.trim_start_matches([' ', '#']).to_owned();
    Entry { name: name.trim_end_matches('?'), owner, written_type, doc, kind }
}

impl Reference {
    fn read(annotations: &'static str) -> Self {
        let mut reference = Self::default();
        let mut preamble = Preamble::default();
        for line in annotations.lines() {
            let (tag, rest) = line.split_once(' ').unwrap_or((line, ""));
            match tag {
                "---@param" => {
                    let Entry { name, kind, .. } = read_entry("", rest);
                    preamble.function.parameters.push((name, kind));
                }
                "---@return" => {
                    let result = read_entry("", line);
                    preamble.written_result = result.written_type;
                    preamble.function.result = Some(Box::new(result.kind));
                }
                _ if tag.starts_with("---") && !tag.starts_with("---@") => {
                    preamble.doc.push(line[3..].trim())
                }
                _ => reference.declare(tag, rest, std::mem::take(&mut preamble)),
            }
        }
        reference
    }

    fn declare(&mut self, tag: &str, rest: &'static str, preamble: Preamble) {
        let doc = preamble.doc.join(" ");
        let mut reader = TypeReader { rest };
        let name = reader.take_name();
        match (tag, self.classes.last_mut()) {
            ("---@alias", _) => self.aliases.push(Entry { doc, ..read_entry("", rest) }),
            ("---@class", _) => {
                let parent = if reader.take(": ") { reader.take_name() } else { "" };
                let entry = Entry { name, owner: "", written_type: "", doc, kind: Type::Named(name) };
                self.classes.push(Class { entry, parent, members: Vec::new() });
            }
            ("---@field", Some(class)) => {
                let mut member = read_entry(class.entry.name, rest);
                member.doc = format!("{doc} {}", member.doc).trim().to_owned();
                class.members.push(member);
            }
            ("function", _) => {
                let kind = Type::Function(preamble.function);
                self.functions.push(Entry {
                    name,
                    owner: "",
                    written_type: preamble.written_result,
                    doc,
                    kind,
                });
            }
            _ => {}
        }
    }

    pub fn class(&self, name: &str) -> Option<&Class> {
        self.classes.iter().find(|class| class.entry.name == name)
    }

    pub fn function(&self, name: &str) -> Option<&Entry> {
        self.functions.iter().find(|function| function.name == name)
    }

    /// A class's members, with those that it inherits and does not describe again.
    pub fn members<'a>(&'a self, class: &'a Class) -> Vec<&'a Entry> {
        let mut members = self.class(class.parent).map(|parent| self.members(parent)).unwrap_or_default();
        members.retain(|inherited| class.members.iter().all(|own| own.name != inherited.name));
        members.extend(&class.members);
        members
    }

    /// Every hook, function and member.
    pub fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.functions.iter().chain(self.classes.iter().flat_map(|class| &class.members))
    }

    /// The classes that a reader of `entry` needs to know: those of its value, its parameters or its result.
    pub fn classes_in<'a>(&'a self, entry: &'a Entry) -> Vec<&'a Class> {
        let mut kinds = vec![&entry.kind];
        if let Some(function) = entry.function() {
            let parameters = function.parameters.iter().filter(|(name, _)| *name != "game");
            kinds = parameters.map(|(_, kind)| kind).chain(function.result.as_deref()).collect();
        }
        let with_elements = kinds.into_iter().flat_map(|kind| [Some(kind), self.element(kind)]).flatten();
        let mut classes: Vec<&Class> = with_elements.filter_map(|kind| self.class_of(kind)).collect();
        classes.dedup_by_key(|class| class.entry.name);
        classes
    }

    /// The strings that are listed for `entry`'s value, or for its parameters.
    pub fn strings_in<'a>(&'a self, entry: &'a Entry) -> Vec<&'static str> {
        match entry.function() {
            Some(function) => function.parameters.iter().flat_map(|(_, kind)| self.strings(kind)).collect(),
            None => self.strings(&entry.kind),
        }
    }

    /// What a value of this type may be. An alias is followed by what it stands for.
    pub(super) fn choices<'a>(&'a self, kind: &'a Type) -> Vec<&'a Type> {
        let mut choices = vec![kind];
        match kind {
            Type::Union(parts) => choices.extend(parts.iter().flat_map(|part| self.choices(part))),
            Type::Named(name) => {
                let alias = self.aliases.iter().find(|alias| alias.name == *name);
                choices.extend(alias.into_iter().flat_map(|alias| self.choices(&alias.kind)));
            }
            Type::Text(_) | Type::List(_) | Type::Map(_) | Type::Function(_) => {}
        }
        choices
    }

    pub(super) fn class_of(&self, kind: &Type) -> Option<&Class> {
        self.choices(kind).into_iter().find_map(|choice| match choice {
            Type::Named(name) => self.class(name),
            _ => None,
        })
    }

    pub(super) fn members_of(&self, kind: &Type) -> Vec<&Entry> {
        self.class_of(kind).map(|class| self.members(class)).unwrap_or_default()
    }

    /// The type of the values in a list or a map.
    pub(super) fn element<'a>(&'a self, kind: &'a Type) -> Option<&'a Type> {
        self.choices(kind).into_iter().find_map(|choice| match choice {
            Type::List(element) | Type::Map(element) => Some(&**element),
            _ => None,
        })
    }

    pub(super) fn strings(&self, kind: &Type) -> Vec<&'static str> {
        let text = |choice: &Type| if let Type::Text(text) = *choice { Some(text) } else { None };
        self.choices(kind).into_iter().filter_map(text).collect()
    }
}

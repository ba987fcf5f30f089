//! The types that `scripts/ochimono.d.lua` declares. Each is named as that file writes it, such as `Group[]`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

type Name = &'static str;

pub static DECLARATIONS: LazyLock<Declarations> =
    LazyLock::new(|| Declarations::read(include_str!("../../../../scripts/ochimono.d.lua")));

#[derive(Default)]
pub struct Declarations {
    aliases: BTreeMap<Name, Name>,
    /// The type of each field of each class, inherited ones included. A method has the type that it returns.
    pub classes: BTreeMap<Name, BTreeMap<Name, Name>>,
    pub hooks: BTreeMap<Name, Signature>,
}

#[derive(Default)]
pub struct Signature {
    /// The name and the type of each.
    pub parameters: Vec<(Name, Name)>,
    /// Whether it answers with a list, and so may put its own tables into the one that it is given.
    pub returns_a_list: bool,
}

impl Declarations {
    fn read(text: Name) -> Self {
        let mut all = Self::default();
        let mut class = "";
        let mut signature = Signature::default();
        for line in text.lines() {
            let Some((keyword, rest)) = line.split_once(' ') else { continue };
            let (name, rest) = rest.split_once([' ', '(']).unwrap_or((rest, ""));
            let name = name.trim_end_matches([':', '?']);
            match keyword {
                "---@alias" => drop(all.aliases.insert(name, type_at(rest))),
                "---@class" => {
                    class = name;
                    let inherited = all.classes.get(type_at(rest)).cloned().unwrap_or_default();
                    all.classes.insert(class, inherited);
                }
                "---@field" => drop(all.classes.entry(class).or_default().insert(name, type_at(rest))),
                "---@param" => signature.parameters.push((name, type_at(rest))),
                "---@return" => signature.returns_a_list = name.ends_with("[]"),
                "function" => drop(all.hooks.insert(name, std::mem::take(&mut signature))),
                _ => {}
            }
        }
        all.hooks.retain(|_, hook| hook.parameters.first() == Some(&("game", "Game")));
        all
    }

    /// The type of the hooks' parameter of this name, if there is one.
    pub fn usual_type_of(&self, variable: &str) -> Option<Name> {
        let mut parameters = self.hooks.values().flat_map(|hook| &hook.parameters);
        parameters.find(|(name, _)| *name == variable).map(|(_, type_name)| *type_name)
    }

    /// All the strings of a type such as `"mini"|"full"`. `None` if it has other values too.
    pub fn choices(&self, type_name: Name) -> Option<Vec<Name>> {
        let union = self.aliases.get(type_name).copied().unwrap_or(type_name);
        union.split('|').map(|choice| choice.strip_prefix('"')?.strip_suffix('"')).collect()
    }
}

/// The type that `text` starts with, or for a function the type that it returns.
fn type_at(text: Name) -> Name {
    let text = match text.strip_prefix("fun(") {
        Some(function) => function.split_once("): ").map_or("", |(_, returned)| returned),
        None => text,
    };
    text.split(' ').next().unwrap_or_default().trim_end_matches('?')
}

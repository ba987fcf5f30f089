//! The optional `mod` table. It is plain data, so reading it runs no Lua.

use mlua::Value;

use super::fields::{Fields, MAX_CHOICES};
use super::{Script, declare, skin};
use crate::mods::media::Skin;
use crate::rules::parts::Parts;
use crate::rules::{Hook, OptionKind, OptionSpec, OptionValue, Overrides, RuleSet, Setting};
use crate::text::Problem;
use crate::text::words::{Named, capitalized};

const MOD_KEYS: &[&str] = &[
    "name",
    "description",
    "api",
    "rules",
    "options",
    "settings",
    "cells",
    "pieces",
    "goals",
    "lands_whole",
    "skin",
    "actions",
    "cards",
    "deals_pieces",
    "run",
];
const OPTION_KEYS: [&str; 5] = ["default", "label", "min", "max", "choices"];

/// The newest.
const API: i64 = 2;
const MAX_OPTIONS: usize = 32;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Manifest {
    /// The name that it gives itself, or else its file's.
    pub title: String,
    pub description: String,
    /// The version of the API that it is written for, or 0 if it does not say.
    pub api: i64,
    pub options: Vec<OptionSpec>,
    pub settings: Overrides,
    /// The rule sets that it is written for, or none for all.
    pub rules: Vec<RuleSet>,
    pub parts: Parts,
    pub skin: Skin,
}

impl Manifest {
    /// Whether a global with this hook's name is meant as that.
    pub fn serves(&self, hook: Hook) -> bool {
        let is_newer = matches!(
            hook,
            Hook::Incoming | Hook::PlaceGarbage | Hook::Act | Hook::Timer | Hook::Pick | Hook::Worth
        );
        self.api >= 2 || !is_newer || hook == Hook::Act && !self.parts.actions.is_empty()
    }

    pub fn suits(&self, rules: RuleSet) -> bool {
        self.rules.is_empty() || self.rules.contains(&rules)
    }
}

/// Reads the global `mod`.
pub fn read(script: &Script, value: Value, warnings: &mut Vec<Problem>) -> Result<Manifest, Problem> {
    let mut manifest = Manifest { title: script.name.clone(), ..Manifest::default() };
    let Some(top) = Fields::of(script, "mod".into(), value)? else {
        let line = script.text.lines().position(|line| line.replace(' ', "").starts_with("localmod={"));
        warnings.extend(line.map(|index| {
            Problem::new(&script.file, Some(index + 1), t!("`mod` is never read, because it is `local`"))
        }));
        return Ok(manifest);
    };
    match top.get("api") {
        Value::Nil => {}
        api => match api.as_integer().or(api.as_number().map(|number| number as i64)) {
            Some(known @ 1..=API) => manifest.api = known,
            Some(newer) if newer > API => {
                return Err(top.problem(
                    "api",
                    t!("is %{newer}: this mod was made for a newer version of Ochimono", newer),
                ));
            }
            _ => return Err(top.problem("api", t!("must be %{api}", api = format!("1–{API}")))),
        },
    }
    manifest.title = top.text("name", 60)?.unwrap_or(manifest.title);
    manifest.description = top.text("description", 400)?.unwrap_or_default();
    if let Some(settings) = top.table("settings")? {
        manifest.settings = read_settings(&settings)?;
    }
    if let Some(options) = top.table("options")? {
        manifest.options = read_options(&options, warnings)?;
    }
    manifest.rules = read_rules(&top)?;
    manifest.parts = declare::parts(&top, manifest.api, warnings)?;
    manifest.skin = skin::read(&top, manifest.api, warnings)?;
    top.warn_of_others(MOD_KEYS, warnings);
    Ok(manifest)
}

fn read_rules(top: &Fields<'_>) -> Result<Vec<RuleSet>, Problem> {
    let names = match top.get("rules") {
        Value::Table(_) => top.table("rules")?.and_then(|list| list.texts()).unwrap_or_default(),
        _ => top.text("rules", 60)?.into_iter().collect(),
    };
    names.iter().map(|name| RuleSet::parse(name).map_err(|cause| top.problem_at("rules", cause))).collect()
}

fn read_settings(table: &Fields<'_>) -> Result<Overrides, Problem> {
    let read = |key: &String| {
        let setting = Setting::parse(key).map_err(|cause| table.problem_at(key, cause))?;
        let value = match setting.is_switch() {
            true => table.get(key).as_boolean().map(i64::from).ok_or(t!("must be true or false")),
            false => table.get(key).as_integer().ok_or(t!("must be a whole number")),
        };
        let value = value.map_err(|complaint| table.problem(key, complaint))?;
        Ok((setting, setting.accept(value).map_err(|cause| table.problem_at(key, cause))?))
    };
    table.keys.iter().map(read).collect()
}

pub fn read_options(table: &Fields<'_>, warnings: &mut Vec<Problem>) -> Result<Vec<OptionSpec>, Problem> {
    if table.table.raw_len() > 0 || table.keys.len() > MAX_OPTIONS {
        let cause = t!(
            "`%{path}` holds up to %{max_options} options by name, as in `{ bonus = 100 }`",
            max_options = MAX_OPTIONS,
            path = table.path
        );
        return Err(table.problem_at("", cause));
    }
    let read = |name: &String| match table.get(name) {
        Value::Table(_) => read_option(table, name, warnings),
        _ => {
            let default = table.option_value(name)?;
            let kind = kind_of(&default, None, None);
            Ok(OptionSpec { name: name.clone(), label: label_of(name), kind, default })
        }
    };
    table.keys.iter().map(read).collect()
}

fn read_option(options: &Fields<'_>, name: &str, warnings: &mut Vec<Problem>) -> Result<OptionSpec, Problem> {
    let spec = options.table(name)?.filter(|spec| !spec.get("default").is_nil());
    let spec = spec.ok_or_else(|| options.problem(name, t!("needs a `default`")))?;
    let default = spec.option_value("default")?;
    let kind = match spec.table("choices")? {
        Some(choices) => OptionKind::Choice(choices.texts().ok_or_else(|| {
            spec.problem(
                "choices",
                t!("must be a list of 1 to %{max_choices} strings", max_choices = MAX_CHOICES),
            )
        })?),
        None => kind_of(&default, spec.number("min")?, spec.number("max")?),
    };
    spec.warn_of_others(&OPTION_KEYS, warnings);
    Ok(OptionSpec {
        name: name.to_owned(),
        label: spec.text("label", 60)?.unwrap_or_else(|| label_of(name)),
        default: kind.accept(&default).map_err(|cause| spec.problem("default", cause))?,
        kind,
    })
}

/// A number is whole unless its default or one of its ends is written with a point.
fn kind_of(default: &OptionValue, min: Option<OptionValue>, max: Option<OptionValue>) -> OptionKind {
    match default {
        OptionValue::Switch(_) => OptionKind::Switch,
        OptionValue::Text(_) => OptionKind::Text,
        OptionValue::Integer(_) | OptionValue::Number(_) => OptionKind::Number {
            whole: min
                .iter()
                .chain(&max)
                .chain([default])
                .all(|value| matches!(value, OptionValue::Integer(_))),
            min: min.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::NEG_INFINITY),
            max: max.as_ref().and_then(OptionValue::as_number).unwrap_or(f64::INFINITY),
        },
    }
}

pub fn label_of(name: &str) -> String {
    capitalized(&name.replace('_', " "))
}

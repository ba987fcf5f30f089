//! Reads the optional `mod` table, in which a mod declares what it brings. Reading it runs no Lua.

mod actions;
mod cell_data;
mod cells;
mod fields;
mod goals;
mod options;
mod pieces;
mod skin;

use mlua::Value;

pub use actions::read_card;
pub use fields::{Fields, rgb};

use super::Script;
use crate::mods::media::Skin;
use crate::rules::parts::Parts;
use crate::rules::{OptionSpec, Overrides, RuleSet, Setting};
use crate::text::Problem;
use crate::text::words::Named;

const MOD_KEYS: &[&str] = &[
    "name",
    "description",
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

/// `api` changes nothing up to this number. A higher one asks for a newer version of the game.
const MAX_API: i64 = 2;

type Warnings = Vec<Problem>;

/// What a mod declares in its `mod` table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Manifest {
    /// The name that the mod gives itself, or else that of its file.
    pub title: String,
    pub description: String,
    pub options: Vec<OptionSpec>,
    pub settings: Overrides,
    /// The rule sets that the mod is written for. Empty means all of them.
    pub rules: Vec<RuleSet>,
    pub parts: Parts,
    pub skin: Skin,
}

impl Manifest {
    /// Whether the mod may be played under these rules.
    pub fn suits(&self, rules: RuleSet) -> bool {
        self.rules.is_empty() || self.rules.contains(&rules)
    }
}

/// Reads the value of the global `mod`. For `has_first_api`, see [`super::first_api`].
pub fn read(
    script: &Script,
    value: Value,
    has_first_api: bool,
    warnings: &mut Warnings,
) -> Result<Manifest, Problem> {
    let mut manifest = Manifest { title: script.name.clone(), ..Manifest::default() };
    let Some(mut top) = Fields::of(script, "mod".into(), value)? else {
        warnings.extend(warn_if_local(script));
        return Ok(manifest);
    };
    top.has_first_api = has_first_api;
    check_api(&top)?;
    if let Some(name) = top.text("name", 60)? {
        manifest.title = name;
    }
    manifest.description = top.text("description", 400)?.unwrap_or_default();
    if let Some(settings) = top.table("settings")? {
        manifest.settings = read_settings(&settings)?;
    }
    if let Some(options) = top.table("options")? {
        manifest.options = options::read(&options, warnings)?;
    }
    manifest.rules = read_rules(&top)?;
    manifest.parts = read_parts(&top, warnings)?;
    manifest.skin = skin::read(&top, warnings)?;
    top.keys.retain(|key| key != "api");
    top.warn_of_unknown_keys(MOD_KEYS, warnings);
    Ok(manifest)
}

fn warn_if_local(script: &Script) -> Option<Problem> {
    let index = script.text.lines().position(|line| line.replace(' ', "").starts_with("localmod={"))?;
    Some(Problem::new(&script.file, Some(index + 1), t!("`mod` is never read, because it is `local`")))
}

fn check_api(top: &Fields<'_>) -> Result<(), Problem> {
    let api = match top.get("api") {
        Value::Nil => return Ok(()),
        Value::Integer(api) => api,
        Value::Number(api) => api as i64,
        _ => 0,
    };
    let complaint = match api {
        1..=MAX_API => return Ok(()),
        ..=0 => t!("must be %{api}", api = format!("1–{MAX_API}")),
        newer => t!("is %{newer}: this mod was made for a newer version of Ochimono", newer),
    };
    Err(top.problem("api", complaint))
}

fn read_parts(top: &Fields<'_>, warnings: &mut Warnings) -> Result<Parts, Problem> {
    let own_cells = top.table("cells")?.map(|cells| cells.keys).unwrap_or_default();
    Ok(Parts {
        cells: cells::read(top, &own_cells, warnings)?,
        pieces: pieces::read(top, &own_cells, warnings)?,
        goals: goals::read(top, warnings)?,
        lands_whole: top.switch("lands_whole")?.unwrap_or(false),
        actions: actions::read_actions(top, warnings)?,
        cards: actions::read_cards(top, warnings)?,
        deals_no_pieces: top.switch("deals_pieces")? == Some(false),
        is_run: top.switch("run")?.unwrap_or(false),
    })
}

/// `rules` is one name, or a list of names.
fn read_rules(top: &Fields<'_>) -> Result<Vec<RuleSet>, Problem> {
    let names = match top.get("rules") {
        Value::Table(_) => top.table("rules")?.and_then(|list| list.texts()).unwrap_or_default(),
        _ => Vec::from_iter(top.text("rules", 60)?),
    };
    let parse = |name: &String| RuleSet::parse(name).map_err(|cause| top.problem_at("rules", cause));
    names.iter().map(parse).collect()
}

fn read_settings(table: &Fields<'_>) -> Result<Overrides, Problem> {
    let mut settings = Overrides::new();
    for key in &table.keys {
        let setting = Setting::parse(key).map_err(|cause| table.problem_at(key, cause))?;
        let value = match (setting.is_switch(), table.get(key)) {
            (true, Value::Boolean(on)) => i64::from(on),
            (true, _) => return Err(table.problem(key, t!("must be true or false"))),
            (false, Value::Integer(number)) => number,
            (false, _) => return Err(table.problem(key, t!("must be a whole number"))),
        };
        settings.insert(setting, setting.accept(value).map_err(|cause| table.problem_at(key, cause))?);
    }
    Ok(settings)
}

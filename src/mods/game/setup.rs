//! Puts a level and what its mods declare together, and says who is at fault if they do not fit.

use super::{Failure, GameConfig};
use crate::mods::lua::{Fault, ModInfo, Script};
use crate::rules::level::Level;
use crate::rules::parts::{Parts, short_name};
use crate::rules::{ModContent, OptionValues, Overrides, Setup};
use crate::text::Problem;
use crate::text::words::{Named, clip, normalize_name, suggestion};

/// The setup of the config's board. `mods` has an entry for each of its scripts, and gets their warnings.
pub fn setup(config: &GameConfig, mods: &mut [ModInfo]) -> Result<Setup, Failure> {
    let GameConfig { level, board, seed, scripts } = config;
    for (index, script) in scripts.iter().enumerate() {
        let (earlier, [info, ..]) = mods.split_at_mut(index) else { break };
        check_rules(config, script, info)?;
        for other in &*earlier {
            check_pair(config, script, info, other)?;
        }
        warn_of_shared_letters(script, info, earlier);
    }
    let from_mods: Overrides = mods.iter().flat_map(|info| info.manifest.settings.clone()).collect();
    level.check_fit(*board, &from_mods).map_err(|problem| blame_for_misfit(config, mods, problem))?;
    let parts = mods.iter().map(|info| &info.manifest.parts);
    let content = ModContent::new(level.rules_of(*board), &level.legend, parts);
    level.setup(*board, &from_mods, content, seed).map_err(Failure::Level)
}

/// The values of a mod's options: those that the level gives, and otherwise the defaults. A value for an option
/// that the mod does not declare is passed on too, with a warning.
pub fn option_values(level: &Level, info: &mut ModInfo) -> Result<OptionValues, Fault> {
    let specs = &info.manifest.options;
    let mut values: OptionValues =
        specs.iter().map(|spec| (spec.name.clone(), spec.default.clone())).collect();
    for (key, value) in level.options_of(&info.name) {
        let problem = |complaint: String| {
            let cause = t!(
                "the option `%{key}` of the mod `%{name}` %{complaint}",
                complaint,
                key = clip(&key, 40),
                name = info.name
            );
            level
                .origin
                .problem(&format!("options.{}.{}", normalize_name(&info.name), normalize_name(&key)), cause)
        };
        if let Some(spec) = specs.iter().find(|spec| normalize_name(&spec.name) == normalize_name(&key)) {
            let value = spec.kind.accept(&value).map_err(|cause| Fault::new(&info.name, problem(cause)))?;
            values.insert(spec.name.clone(), value);
        } else {
            let names: Vec<&str> = specs.iter().map(|spec| spec.name.as_str()).collect();
            let advice =
                if names.is_empty() { String::new() } else { format!("; {}", suggestion(&key, &names)) };
            info.warnings.push(problem(t!("is not in its `mod.options`%{advice}", advice)));
            values.insert(key, value);
        }
    }
    Ok(values)
}

/// A board does not fit its settings. If it fits without the mods, the last mod that has settings is at fault.
fn blame_for_misfit(config: &GameConfig, mods: &[ModInfo], mut problem: Problem) -> Failure {
    let fits_without_mods = config.level.check_fit(config.board, &Overrides::new()).is_ok();
    match mods.iter().rfind(|info| !info.manifest.settings.is_empty()) {
        Some(ModInfo { name, .. }) if fits_without_mods => {
            problem.cause =
                t!("with the settings of the mod `%{name}`, %{cause}", name, cause = problem.cause);
            Failure::Mod(Fault::new(name, problem))
        }
        _ => Failure::Level(problem),
    }
}

/// Warns of each cell of a mod that has the letter of an earlier mod's cell.
fn warn_of_shared_letters(script: &Script, info: &mut ModInfo, earlier: &[ModInfo]) {
    let others = earlier.iter().filter(|other| other.name != info.name);
    let taken: Vec<_> = others.flat_map(|other| &other.manifest.parts.cells).collect();
    for kind in &info.manifest.parts.cells {
        if let Some(other) = taken.iter().find(|other| other.letter == kind.letter) {
            info.warnings.push(script.shared_letter_warning(kind, other));
        }
    }
}

/// Fails if a mod is not written for the board's rules.
fn check_rules(config: &GameConfig, script: &Script, info: &ModInfo) -> Result<(), Fault> {
    let rules = config.level.rules_of(config.board);
    if info.manifest.suits(rules) {
        return Ok(());
    }
    let wanted: Vec<&str> = info.manifest.rules.iter().map(|rules| rules.name()).collect();
    let cause = t!(
        "this mod is for the `%{wanted}` rules, not `%{rules}`",
        wanted = wanted.join(t!("` or `")),
        rules = rules.name()
    );
    Err(script.fault_in(&["mod", "rules"], cause))
}

/// Each cell, piece, action and card of a mod, as its key in the `mod` table and its name.
fn part_names(parts: &Parts) -> Vec<(&'static str, &str)> {
    let mut names = Vec::new();
    names.extend(parts.cells.iter().map(|kind| ("cells", short_name(&kind.id))));
    names.extend(parts.pieces.iter().map(|kind| ("pieces", short_name(&kind.id))));
    names.extend(parts.actions.iter().map(|kind| ("actions", kind.spelling.as_str())));
    names.extend(parts.cards.iter().map(|card| ("cards", card.name.as_str())));
    names
}

/// Fails if a mod shares a part's name with an `other` that comes before it, since Lua knows parts by their
/// names alone. Warns if the two disagree on a setting.
fn check_pair(
    config: &GameConfig,
    script: &Script,
    info: &mut ModInfo,
    other: &ModInfo,
) -> Result<(), Fault> {
    if info.name == other.name && info.manifest == other.manifest {
        return Ok(());
    }
    let both = t!("the mods `%{other}` and `%{name}`", other = other.name, name = info.name);
    let others_parts = part_names(&other.manifest.parts);
    let taken: Vec<_> = others_parts.into_iter().map(|(sort, name)| (sort, normalize_name(name))).collect();
    for (sort, name) in part_names(&info.manifest.parts) {
        if taken.contains(&(sort, normalize_name(name))) {
            let cause = t!("%{both} clash: each has `%{name}` in its `%{sort}`", both, name, sort);
            return Err(script.fault_in(&["mod", sort, name], cause));
        }
    }
    let level_settings = [&config.level.settings, &config.level.boards[config.board].settings];
    for (setting, value) in &info.manifest.settings {
        let is_set_by_level = level_settings.iter().any(|settings| settings.contains_key(setting));
        if let Some(earlier) = other.manifest.settings.get(setting)
            && earlier != value
            && !is_set_by_level
        {
            let cause = t!(
                "%{both} set `%{setting}` to %{earlier} and %{value}; the later one counts",
                both,
                earlier,
                value,
                setting = setting.name()
            );
            info.warnings.push(script.fault_in(&["mod", "settings", setting.name()], cause).problem);
        }
    }
    Ok(())
}

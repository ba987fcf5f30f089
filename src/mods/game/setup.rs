//! Puts a level and what its mods declare together, and says who is at fault if they do not fit.

use super::{Failure, GameConfig};
use crate::mods::lua::{Fault, ModInfo, Script};
use crate::rules::parts::{Parts, short_name};
use crate::rules::{ModContent, Overrides, Setup};
use crate::text::words::{Named, plain};

pub fn setup(config: &GameConfig, mods: &mut [ModInfo]) -> Result<Setup, Failure> {
    let GameConfig { level, board, seed, scripts } = config;
    for (index, script) in scripts.iter().enumerate() {
        let (earlier, rest) = mods.split_at_mut(index);
        check_rules(config, script, &rest[0])?;
        earlier.iter().try_for_each(|other| check_pair(config, script, &mut rest[0], other))?;
    }
    let from_mods: Overrides = mods.iter().flat_map(|info| info.manifest.settings.clone()).collect();
    level.check_fit(*board, &from_mods).map_err(|mut problem| {
        // If the board fits without the mods, it is a mod's settings that broke it.
        let culprit = mods.iter().rfind(|info| !info.manifest.settings.is_empty());
        match culprit.filter(|_| level.check_fit(*board, &Overrides::new()).is_ok()) {
            Some(info) => {
                problem.cause = t!(
                    "with the settings of the mod `%{name}`, %{cause}",
                    name = info.name,
                    cause = problem.cause
                );
                Failure::Mod(Fault::new(&info.name, problem))
            }
            None => Failure::Level(problem),
        }
    })?;
    let content =
        ModContent::new(level.rules_of(*board), &level.legend, mods.iter().map(|info| &info.manifest.parts));
    warn_of_shared_letters(scripts, mods);
    level.setup(*board, &from_mods, content, seed).map_err(Failure::Level)
}

/// Those of two mods. Within one mod, loading it has told of them.
fn warn_of_shared_letters(scripts: &[Script], mods: &mut [ModInfo]) {
    for (index, script) in scripts.iter().enumerate() {
        let (earlier, [info, ..]) = mods.split_at_mut(index) else { return };
        let others = earlier.iter().filter(|other| other.name != info.name);
        let taken: Vec<_> = others.flat_map(|other| &other.manifest.parts.cells).collect();
        let warnings = info.manifest.parts.cells.iter().filter_map(|kind| {
            Some(script.shared_letter(kind, taken.iter().find(|other| other.letter == kind.letter)?))
        });
        info.warnings.extend(warnings);
    }
}

fn check_rules(config: &GameConfig, script: &Script, info: &ModInfo) -> Result<(), Fault> {
    let (rules, wanted) = (config.level.rules_of(config.board), &info.manifest.rules);
    if info.manifest.suits(rules) {
        return Ok(());
    }
    let wanted: Vec<&str> = wanted.iter().map(|rules| rules.name()).collect();
    let cause = t!(
        "this mod is for the `%{wanted}` rules, not `%{rules}`",
        wanted = wanted.join(t!("` or `")),
        rules = rules.name()
    );
    Err(script.fault_in(&["mod", "rules"], cause))
}

/// Lua knows cells, pieces, actions and cards by their names alone, so two mods cannot share one.
fn names(parts: &Parts) -> impl Iterator<Item = (&'static str, &str)> {
    let cells = parts.cells.iter().map(|kind| ("cells", short_name(&kind.id)));
    cells
        .chain(parts.pieces.iter().map(|kind| ("pieces", short_name(&kind.id))))
        .chain(parts.actions.iter().map(|kind| ("actions", kind.spelling.as_str())))
        .chain(parts.cards.iter().map(|card| ("cards", card.name.as_str())))
}

fn check_pair(
    config: &GameConfig,
    script: &Script,
    info: &mut ModInfo,
    other: &ModInfo,
) -> Result<(), Fault> {
    let (own, others) = (&info.manifest, &other.manifest);
    if info.name == other.name && own == others {
        return Ok(());
    }
    let both = t!("the mods `%{other}` and `%{name}`", other = other.name, name = info.name);
    let taken: Vec<_> = names(&others.parts).map(|(sort, name)| (sort, plain(name))).collect();
    if let Some((sort, name)) = names(&own.parts).find(|&(sort, name)| taken.contains(&(sort, plain(name)))) {
        return Err(script.fault_in(
            &["mod", sort, name],
            t!("%{both} clash: each has `%{name}` in its `%{sort}`", both, name, sort),
        ));
    }
    let decided = [&config.level.settings, &config.level.boards[config.board].settings];
    for (setting, value) in &own.settings {
        let is_open = decided.iter().all(|settings| !settings.contains_key(setting));
        if let Some(earlier) = others.settings.get(setting).filter(|&earlier| is_open && earlier != value) {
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

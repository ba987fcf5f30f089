//! From TOML to a [`Level`].

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use super::FORMAT;
use super::node::{Node, TableNode, read_toml};
use super::read_goal::read_goal;
use super::steps::part_id;
use crate::rules::level::{
    Level, MAX_BOARDS, MAX_GOALS, MAX_MODS, MAX_STRENGTH, MAX_WINS, MatchSettings, Origin, Practice,
};
use crate::rules::{Cell, Legend, Mode, OptionValues, Overrides, RuleSet, Setting};
use crate::text::Problem;
use crate::text::words::{Named, clip, normalize_name};

/// The keys that must stand above the first table. One that is found lower gets advice about that.
pub(super) const TOP_KEYS: [&str; 11] =
    ["cpu", "first_to", "format", "title", "author", "hint", "rules", "mode", "seed", "opening", "mods"];

/// The level in `text`, and warnings about what was ignored.
pub fn read(file: &str, text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    let mut reader = Reader::default();
    let mut level = read_toml(file, text, |top| reader.level(top))?;
    level.origin = Origin { file: file.to_owned(), lines: Arc::new(reader.lines) };
    if text.trim().is_empty() {
        let cause = t!("the file is empty, so it is an endless game with no cells");
        reader.warnings.push(Problem::in_file(file, cause));
    }
    reader.warnings.sort_by_key(|warning| warning.line);
    Ok((level, reader.warnings))
}

/// Collects warnings and line numbers while a level is read.
#[derive(Default)]
pub(super) struct Reader {
    pub warnings: Vec<Problem>,
    /// The line of each part by its dotted path, for faults that show only once the level's mods are known.
    pub lines: HashMap<String, usize>,
}

impl Reader {
    fn level(&mut self, mut top: TableNode<'_>) -> Result<Level, Problem> {
        top.read("format", check_format)?;
        let settings = top.take("settings");
        let mut level = Level {
            title: top.read("title", Node::text)?.unwrap_or_default(),
            author: top.read("author", Node::text)?.unwrap_or_default(),
            hint: top.read("hint", Node::text)?.unwrap_or_default(),
            rules: top.read("rules", Node::named)?.unwrap_or_default(),
            mode: top.read("mode", |node| {
                self.lines.insert("mode".into(), node.line());
                node.named()
            })?,
            seed: top.read("seed", Node::text)?.unwrap_or_default(),
            opening: top.read("opening", Node::named)?.unwrap_or_default(),
            mods: top.read("mods", |node| self.mods(node))?.unwrap_or_default(),
            options: top.read("options", |node| self.options(node))?.unwrap_or_default(),
            scripts: top.read("scripts", super::carried::read)?.unwrap_or_default(),
            legend: top.read("legend", |node| self.legend(node))?.unwrap_or_default(),
            ..Level::blank("")
        };
        if let Some(node) = settings {
            level.settings = read_settings(node)?;
        }
        level.contest = self.contest(&mut top, level.mode)?;
        let practice = top.take("practice");
        if let Some(node) = practice {
            level.practice = self.practice(node, level.mode)?;
        }
        let boards = top.read("board", |node| node.tables(MAX_BOARDS, t!("boards")))?.unwrap_or_default();
        if !boards.is_empty() {
            let read = |(index, node)| self.board(node, &format!("board.{index}"), &level);
            level.boards = boards.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        }
        let rules: Vec<RuleSet> = (0..level.boards.len()).map(|board| level.rules_of(board)).collect();
        if let Some(node) = settings {
            self.warn_of_settings(node, &rules)?;
        }
        if level.practice.as_ref().is_some_and(|practice| practice.finesse) && !level.trains_finesse() {
            let cause = t!("`%{key}` has no effect under these rules", key = "finesse");
            self.warnings.extend(practice.map(|node| node.problem(cause)));
        }
        for node in top.read("goal", |node| node.tables(MAX_GOALS, t!("goals")))?.unwrap_or_default() {
            self.lines.insert(format!("goal.{}", level.goals.len()), node.line());
            let goal = read_goal(node, &level.mods, &mut self.warnings)?;
            if let Some(rules) = rules.iter().find(|&&rules| !goal.suits(rules)) {
                let cause = t!("this goal is never met under the `%{rules}` rules", rules = rules.name());
                self.warnings.push(node.problem(cause));
            }
            level.goals.push(goal);
        }
        self.warnings.extend(top.leftovers(&[]));
        Ok(level)
    }

    fn practice(&mut self, node: Node<'_>, mode: Option<Mode>) -> Result<Option<Practice>, Problem> {
        // In format 1 this was an unknown key with any value, so a wrong one is only a warning.
        if !node.is_table() || mode == Some(Mode::Versus) {
            self.warnings
                .push(node.problem(t!("`practice` is ignored: it is a table, for a level that is no match")));
            return Ok(None);
        }
        self.lines.insert("practice".into(), node.line());
        let mut table = node.table()?;
        let practice = Practice::read(&mut table)?;
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(Some(practice))
    }

    fn contest(&mut self, top: &mut TableNode<'_>, mode: Option<Mode>) -> Result<MatchSettings, Problem> {
        let cpu = top.take("cpu");
        let first_to = top.take("first_to");
        let mut contest = MatchSettings::default();
        if let Some(node) = cpu {
            let [left, right] = node.list(2, t!("strengths"))?[..] else {
                return Err(
                    node.problem(t!("give a strength for each side, or 0 for a player: `cpu = [0, 2]`"))
                );
            };
            contest.cpu = [cpu_number(left)?, cpu_number(right)?];
        }
        if let Some(node) = first_to {
            contest.first_to = node.integer_within(1, MAX_WINS)?;
        }
        if mode != Some(Mode::Versus) {
            for node in [cpu, first_to].into_iter().flatten() {
                self.warnings.push(node.problem(t!("`%{key}` needs `mode = \"versus\"`", key = node.key)));
            }
        }
        Ok(contest)
    }

    fn mods(&mut self, node: Node<'_>) -> Result<Vec<String>, Problem> {
        let names = node.list(MAX_MODS, t!("mod names"))?.into_iter().enumerate().map(|(index, node)| {
            self.lines.insert(format!("mods.{index}"), node.line());
            mod_name(&node.text()?).map_err(|cause| node.problem(cause))
        });
        names.collect()
    }

    fn options(&mut self, node: Node<'_>) -> Result<BTreeMap<String, OptionValues>, Problem> {
        let mut options = BTreeMap::<String, OptionValues>::new();
        for of_mod in node.table()?.entries {
            let name = normalize_name(&clip(of_mod.key, 255));
            let mut values = OptionValues::new();
            for option in of_mod.table()?.entries {
                self.lines.insert(format!("options.{name}.{}", normalize_name(option.key)), option.line());
                values.insert(option.key.to_owned(), option.option()?);
            }
            if !values.is_empty() {
                options.insert(of_mod.key.to_owned(), values);
            }
        }
        Ok(options)
    }

    fn legend(&mut self, node: Node<'_>) -> Result<Legend, Problem> {
        let mut legend = Legend::new();
        let mut ids = HashSet::new();
        for entry in node.table()?.entries {
            let (least, most) = Cell::MOD_NUMBERS.into_inner();
            let cell = entry.key.trim().parse().ok().and_then(Cell::modded).ok_or_else(|| {
                entry.problem(t!(
                    "`%{key}` is not a number from %{least} to %{most}",
                    least,
                    most,
                    key = clip(entry.key, 40)
                ))
            })?;
            let id = part_id(entry)?.ok_or_else(|| {
                entry.problem(t!("name a cell with its mod in front, as in `10 = \"MOD.CELL\"`"))
            })?;
            if !ids.insert(normalize_name(&id)) || legend.insert(cell, id).is_some() {
                return Err(entry.problem(t!("the legend already has this number or this cell")));
            }
            self.lines.insert(format!("legend.{}", cell.number()), entry.line());
        }
        Ok(legend)
    }

    /// Warns of each key of a `settings` table that is unknown, or that none of these rule sets reads.
    pub fn warn_of_settings(&mut self, node: Node<'_>, rules: &[RuleSet]) -> Result<(), Problem> {
        let mut table = node.table()?;
        for setting in Setting::all() {
            if let Some(node) = table.take(setting.name())
                && !rules.iter().any(|rules| rules.facts().uses(setting))
            {
                self.warnings.push(has_no_effect(node));
            }
        }
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(())
    }
}

/// Reads the known keys of a `settings` table.
pub(super) fn read_settings(node: Node<'_>) -> Result<Overrides, Problem> {
    let mut table = node.table()?;
    let mut settings = Overrides::new();
    for setting in Setting::all() {
        let Some(node) = table.take(setting.name()) else { continue };
        let value = if setting.is_switch() { node.switch()?.into() } else { node.integer()? };
        settings.insert(setting, setting.accept(value).map_err(|cause| node.problem(cause))?);
    }
    Ok(settings)
}

/// The warning for a key that is part of the format, but that the rule set does not read.
pub(super) fn has_no_effect(node: Node<'_>) -> Problem {
    node.problem(t!("`%{key}` has no effect under these rules", key = node.key))
}

/// Reads one side of `cpu`: a strength, or an opponent's id.
fn cpu_number(node: Node<'_>) -> Result<u8, Problem> {
    if node.is_text() {
        MatchSettings::opponent_number(&node.text()?).map_err(|cause| node.problem(cause))
    } else {
        node.integer_within(0, MAX_STRENGTH)
    }
}

fn check_format(node: Node<'_>) -> Result<(), Problem> {
    match node.integer()? {
        1..=FORMAT => Ok(()),
        newer if newer > FORMAT => {
            Err(node
                .problem(t!("this level was made by a newer version of Ochimono (format %{newer})", newer)))
        }
        other => Err(node.problem(t!(
            "there is no format %{other}; write `format = %{format}`",
            other,
            format = FORMAT
        ))),
    }
}

/// The name of the mod that `typed` stands for: a file's name without `.lua`. A path is refused.
pub fn mod_name(typed: &str) -> Result<String, String> {
    let typed = typed.trim();
    let name = typed
        .rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case("lua"))
        .map_or(typed, |(name, _)| name);
    if name.is_empty() || name.contains(['/', '\\']) {
        let typed = clip(typed, 60);
        return Err(t!(
            "`%{typed}` is not a mod's name; put the file beside the level and give its name without a folder",
            typed
        ));
    }
    Ok(name.to_owned())
}

//! From TOML to a [`Level`].

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

use toml::de::DeTable;

use super::node::{Node, Source, Table};
use super::{Board, FORMAT, Level, MAX_BOARDS, MAX_DROP, MAX_GOALS, MAX_MODS, MAX_QUEUE, Origin, Rows};
use crate::format::text::{Lines, common_length};
use crate::problem::Problem;
use crate::rules::puyo::Pair;
use crate::rules::{Cell, Count, Goal, GoalKind, OptionValues, Overrides, RuleSet, Setting, Settings, Step};
use crate::words::{Named, clip, counted, plain};

const TOP_KEYS: [&str; 9] = ["format", "title", "author", "hint", "rules", "mode", "seed", "opening", "mods"];

/// The level in `text`, and warnings about what was ignored.
pub fn read(file: &str, text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    let source = Source { file, lines: Lines::new(text) };
    let parsed = DeTable::parse(text).map_err(|error| {
        Problem::new(file, error.span().map(|span| source.lines.at(span.start)), error.message())
    })?;
    let root = toml::Spanned::new(parsed.span(), toml::de::DeValue::Table(parsed.into_inner()));
    let mut reader = Reader::default();
    let mut level = reader.level(Node::root(&source, &root).table()?)?;
    level.origin = Origin { file: file.to_owned(), lines: Arc::new(reader.lines) };
    if text.trim().is_empty() {
        reader
            .warnings
            .push(Problem::in_file(file, "the file is empty, so it is an endless game with no cells"));
    }
    reader.warnings.sort_by_key(|warning| warning.line);
    Ok((level, reader.warnings))
}

#[derive(Default)]
struct Reader {
    warnings: Vec<Problem>,
    /// For faults that only show once the level's mods are known.
    lines: HashMap<String, usize>,
}

impl Reader {
    fn level(&mut self, mut top: Table<'_>) -> Result<Level, Problem> {
        top.read("format", check_format)?;
        let settings = top.take("settings");
        let mut level = Level {
            title: top.read("title", Node::text)?.unwrap_or_default(),
            author: top.read("author", Node::text)?.unwrap_or_default(),
            hint: top.read("hint", Node::text)?.unwrap_or_default(),
            rules: top.read("rules", Node::named)?.unwrap_or_default(),
            mode: top.read("mode", Node::named)?,
            seed: top.read("seed", Node::text)?.unwrap_or_default(),
            opening: top.read("opening", Node::named)?.unwrap_or_default(),
            mods: top.read("mods", |node| self.mods(node))?.unwrap_or_default(),
            options: top.read("options", |node| self.options(node))?.unwrap_or_default(),
            // Its warnings wait until the boards have said what their rules are.
            settings: settings
                .map(|node| Self::default().settings(node, &[]))
                .transpose()?
                .unwrap_or_default(),
            ..Level::blank("")
        };
        let boards = top.read("board", |node| node.tables(MAX_BOARDS, "boards"))?.unwrap_or_default();
        if !boards.is_empty() {
            let read = |(index, node)| self.board(node, &format!("board.{index}"), &level);
            level.boards = boards.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        }
        let rules: Vec<RuleSet> = (0..level.boards.len()).map(|board| level.rules_of(board)).collect();
        level.settings = settings.map(|node| self.settings(node, &rules)).transpose()?.unwrap_or_default();
        for node in top.read("goal", |node| node.tables(MAX_GOALS, "goals"))?.unwrap_or_default() {
            let goal = self.goal(node)?;
            let stranger = rules.iter().find(|&&rules| !goal.suits(rules));
            self.warnings.extend(stranger.map(|rules| {
                node.problem(format!("this goal is never met under the `{}` rules", rules.name()))
            }));
            level.goals.push(goal);
        }
        self.warnings.extend(top.take("legend").map(has_no_effect));
        self.warnings.extend(top.leftovers(&[]));
        Ok(level)
    }

    fn mods(&mut self, node: Node<'_>) -> Result<Vec<String>, Problem> {
        let names = node.list(MAX_MODS, "mod names")?.into_iter().enumerate().map(|(index, node)| {
            self.lines.insert(format!("mods.{index}"), node.line());
            mod_name(&node.text()?).map_err(|cause| node.problem(cause))
        });
        names.collect()
    }

    fn options(&mut self, node: Node<'_>) -> Result<BTreeMap<String, OptionValues>, Problem> {
        let mut options = BTreeMap::<String, OptionValues>::new();
        for of_mod in node.table()?.entries {
            let (name, mut values) = (plain(&clip(of_mod.key, 255)), OptionValues::new());
            for option in of_mod.table()?.entries {
                self.lines.insert(format!("options.{name}.{}", plain(option.key)), option.line());
                values.insert(option.key.to_owned(), option.option()?);
            }
            if !values.is_empty() {
                options.insert(of_mod.key.to_owned(), values);
            }
        }
        Ok(options)
    }

    fn settings(&mut self, node: Node<'_>, rules: &[RuleSet]) -> Result<Overrides, Problem> {
        let mut table = node.table()?;
        let mut settings = Overrides::new();
        for setting in Setting::all() {
            let Some(node) = table.take(setting.name()) else { continue };
            let value = if setting.is_switch() { node.switch()?.into() } else { node.integer()? };
            settings.insert(setting, setting.accept(value).map_err(|cause| node.problem(cause))?);
            self.warnings.extend(
                (!rules.iter().any(|rules| rules.facts().uses(setting))).then(|| has_no_effect(node)),
            );
        }
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(settings)
    }

    fn goal(&mut self, node: Node<'_>) -> Result<Goal, Problem> {
        let mut table = node.table()?;
        let (kind, color) = (table.take("kind"), table.take("color"));
        let (exactly, at_least) = (table.take("exactly"), table.take("at_least"));
        let leftovers = table.leftovers(&TOP_KEYS);
        // A missing key is most likely a misspelt one, so the error carries that advice.
        let lacks = |what: &str| match leftovers.first() {
            Some(slip) => {
                Problem { cause: format!("this goal needs {what}: {}", slip.cause), ..slip.clone() }
            }
            None => node.problem(format!("this goal needs {what}")),
        };
        let kind: GoalKind = kind.ok_or_else(|| lacks("a `kind`"))?.named()?;
        let count = match (exactly, at_least) {
            (Some(_), Some(second)) => return Err(second.problem("give `exactly` or `at_least`, not both")),
            (None, None) if kind.counts() => return Err(lacks("`exactly` or `at_least`")),
            (None, None) => Count::default(),
            (Some(number), None) | (None, Some(number)) => {
                Count { number: number.integer()?, exact: exactly.is_some() }
            }
        };
        let idle = [exactly.or(at_least).filter(|_| !kind.counts()), color.filter(|_| !kind.filters())];
        self.warnings.extend(
            idle.into_iter().flatten().map(|node| {
                node.problem(format!("`{}` has no effect on a `{}` goal", node.key, kind.name()))
            }),
        );
        self.warnings.extend(leftovers);
        Ok(Goal::new(kind, count, color.map(Node::named).transpose()?.unwrap_or_default()))
    }

    fn board(&mut self, node: Node<'_>, path: &str, level: &Level) -> Result<Board, Problem> {
        let mut table = node.table()?;
        let mut board = Board { rules: table.read("rules", Node::named)?, ..Board::default() };
        let rules = board.rules.unwrap_or(level.rules);
        board.settings = table.read("settings", |node| self.settings(node, &[rules]))?.unwrap_or_default();
        if let Some(node) = table.take("cells") {
            let width = board.settings.get(&Setting::Width).or(level.settings.get(&Setting::Width));
            board.cells = self.cells(node, path, rules, width.copied())?;
        }
        let queue = table.read("queue", |node| node.list(MAX_QUEUE, "steps"))?.unwrap_or_default();
        for (index, node) in queue.into_iter().enumerate() {
            self.lines.insert(format!("{path}.queue.{index}"), node.line());
            let step = self.step(node, rules)?;
            board.queue.push(
                Some(step)
                    .filter(|step| rules.family().plays(step))
                    .ok_or_else(|| not_a_step(node, rules))?,
            );
        }
        if let Some(node) = table.take("solution") {
            self.lines.insert(format!("{path}.solution"), node.line());
            board.solution = node.text()?;
        }
        match table.take("held") {
            Some(node) if !Settings::new(rules, &[&level.settings, &board.settings]).hold => {
                self.warnings.push(has_no_effect(node))
            }
            held => board.held = held.map(Node::named).transpose()?,
        }
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(board)
    }

    fn cells(
        &mut self,
        node: Node<'_>,
        path: &str,
        rules: RuleSet,
        width: Option<usize>,
    ) -> Result<Rows, Problem> {
        let nodes = node.list(usize::MAX, "rows")?;
        if nodes.len() > Setting::Height.range().end() + rules.hidden_rows() {
            return Err(over_limit(node, nodes.len(), "rows", Setting::Height));
        }
        let row = |node: &Node<'_>| per_column(*node)?.into_iter().map(|node| cell(node, rules)).collect();
        let rows: Vec<Vec<Cell>> = nodes.iter().map(row).collect::<Result<_, _>>()?;
        let width = width
            .unwrap_or_else(|| common_length(rows.iter().map(Vec::len), rules.default_of(Setting::Width)));
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let (number, found) = (index + 1, counted(rows[index].len(), "cell"));
            return Err(
                nodes[index].problem(format!("row {number} has {found}, but the board's width is {width}"))
            );
        }
        self.lines.insert(format!("{path}.cells"), node.line());
        self.lines.extend(nodes.first().map(|row| (format!("{path}.cells.0"), row.line())));
        Ok(Rows(rows))
    }

    fn step(&mut self, node: Node<'_>, rules: RuleSet) -> Result<Step, Problem> {
        let shape = || not_a_step(node, rules);
        if node.is_text() {
            return node.named().map(Step::Tetromino);
        }
        if node.is_table() {
            let mut table = node.table()?;
            let counts = per_column(table.take("garbage").ok_or_else(shape)?)?;
            self.warnings.extend(table.leftovers(&[]));
            return counts.into_iter().map(drop_count).collect::<Result<_, _>>().map(Step::Garbage);
        }
        match node.list(2, "").as_deref() {
            Ok(&[pivot, satellite]) => {
                Ok(Step::Pair(Pair { pivot: color(pivot)?, satellite: color(satellite)? }))
            }
            _ => Err(shape()),
        }
    }
}

/// For a key that is part of the format, but that the rule set does not read.
fn has_no_effect(node: Node<'_>) -> Problem {
    node.problem(format!("`{}` has no effect under these rules", node.key))
}

fn check_format(node: Node<'_>) -> Result<(), Problem> {
    match node.integer()? {
        FORMAT => Ok(()),
        newer if newer > FORMAT => {
            Err(node.problem(format!("this level was made by a newer version of Ochimono (format {newer})")))
        }
        other => Err(node.problem(format!("there is no format {other}; write `format = {FORMAT}`"))),
    }
}

/// A mod's name is a file's name without `.lua`, and never a path.
fn mod_name(typed: &str) -> Result<String, String> {
    let typed = typed.trim();
    let name = typed
        .rsplit_once('.')
        .filter(|(_, end)| end.eq_ignore_ascii_case("lua"))
        .map_or(typed, |(name, _)| name);
    if name.is_empty() || name.contains(['/', '\\']) {
        let typed = clip(typed, 60);
        return Err(format!(
            "`{typed}` is not a mod's name; put the file beside the level and give its name without a folder"
        ));
    }
    Ok(name.to_owned())
}

fn per_column(node: Node<'_>) -> Result<Vec<Node<'_>>, Problem> {
    let numbers = node.list(usize::MAX, "numbers")?;
    if numbers.len() > *Setting::Width.range().end() {
        return Err(over_limit(node, numbers.len(), "columns", Setting::Width));
    }
    Ok(numbers)
}

fn over_limit(node: Node<'_>, found: usize, what: &str, setting: Setting) -> Problem {
    let (key, name, most) = (node.key, setting.name(), *setting.range().end());
    node.problem(format!("`{key}` has {found} {what}; the limit of a board's {name} is {most}"))
}

fn not_a_step(node: Node<'_>, rules: RuleSet) -> Problem {
    let (name, piece) = (rules.name(), super::write::step_value(&rules.facts().starter.1));
    node.problem(format!("under the `{name}` rules a step is a {} such as `{piece}`, or a drop such as `{{ garbage = [0, 1, 0, 0, 2, 0] }}`", rules.facts().piece))
}

fn cell(node: Node<'_>, rules: RuleSet) -> Result<Cell, Problem> {
    let number = node.integer()?;
    rules.facts().cell(number).ok_or_else(|| {
        node.problem(format!("unknown cell number {number}; the cells are {}", rules.facts().legend()))
    })
}

fn color(node: Node<'_>) -> Result<Cell, Problem> {
    let number = node.integer()?;
    let color = Cell::COLORS.into_iter().find(|color| i64::from(color.number()) == number);
    color.ok_or_else(|| node.problem(format!("a pair holds colors, which are 1-5, not {number}")))
}

fn drop_count(node: Node<'_>) -> Result<u8, Problem> {
    let number = node.integer()?;
    let count = u8::try_from(number).ok().filter(|&count| count <= MAX_DROP);
    count.ok_or_else(|| node.problem(format!("a column takes from 0 to {MAX_DROP} garbage, not {number}")))
}

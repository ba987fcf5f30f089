//! From TOML to a [`Level`].

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use toml::de::DeTable;

use super::FORMAT;
use super::node::{Node, Source, TableNode};
use super::steps::{Vocabulary, action_uses, over_limit, part_id, per_column};
use crate::formats::text::{Lines, common_length};
use crate::rules::level::{
    Board, Contest, Level, MAX_BOARDS, MAX_GOALS, MAX_MODS, MAX_QUEUE, MAX_STRENGTH, MAX_WINS, Origin,
    Practice, Rows,
};
use crate::rules::{
    Cell, Count, Goal, GoalKind, Legend, ModGoal, Mode, OptionValues, Overrides, RuleSet, Setting, Settings,
};
use crate::text::Problem;
use crate::text::words::{Named, clip, counted, lookalike_advice, plain};

const TOP_KEYS: [&str; 11] =
    ["cpu", "first_to", "format", "title", "author", "hint", "rules", "mode", "seed", "opening", "mods"];

/// The level in `text`, and warnings about what was ignored.
pub fn read(file: &str, text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    let source = Source { file, lines: Lines::new(text) };
    let parsed = DeTable::parse(text).map_err(|error| {
        let line = error.span().map(|span| source.lines.at(span.start));
        let advice = line.and_then(|line| text.lines().nth(line - 1)).map(lookalike_advice);
        Problem::new(file, line, error.message().to_owned() + &advice.unwrap_or_default())
    })?;
    let root = toml::Spanned::new(parsed.span(), toml::de::DeValue::Table(parsed.into_inner()));
    let mut reader = Reader::default();
    let mut level = reader.level(Node::root(&source, &root).table()?)?;
    level.origin = Origin { file: file.to_owned(), lines: Arc::new(reader.lines) };
    if text.trim().is_empty() {
        reader
            .warnings
            .push(Problem::in_file(file, t!("the file is empty, so it is an endless game with no cells")));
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
            // Its warnings wait until the boards have said what their rules are.
            settings: settings
                .map(|node| Self::default().settings(node, &[]))
                .transpose()?
                .unwrap_or_default(),
            ..Level::blank("")
        };
        level.contest = self.contest(&mut top, level.mode)?;
        level.practice = top.read("practice", |node| self.practice(node, level.mode))?.flatten();
        let boards = top.read("board", |node| node.tables(MAX_BOARDS, t!("boards")))?.unwrap_or_default();
        if !boards.is_empty() {
            let read = |(index, node)| self.board(node, &format!("board.{index}"), &level);
            level.boards = boards.into_iter().enumerate().map(read).collect::<Result<_, _>>()?;
        }
        let rules: Vec<RuleSet> = (0..level.boards.len()).map(|board| level.rules_of(board)).collect();
        level.settings = settings.map(|node| self.settings(node, &rules)).transpose()?.unwrap_or_default();
        for node in top.read("goal", |node| node.tables(MAX_GOALS, t!("goals")))?.unwrap_or_default() {
            self.lines.insert(format!("goal.{}", level.goals.len()), node.line());
            let goal = self.goal(node, &level.mods)?;
            let stranger = rules.iter().find(|&&rules| !goal.suits(rules));
            self.warnings.extend(stranger.map(|rules| {
                node.problem(t!("this goal is never met under the `%{rules}` rules", rules = rules.name()))
            }));
            level.goals.push(goal);
        }
        self.warnings.extend(top.leftovers(&[]));
        Ok(level)
    }

    fn practice(&mut self, node: Node<'_>, mode: Option<Mode>) -> Result<Option<Practice>, Problem> {
        // Release 0.1.0 ignored a key of this name, so one that is no table must still open.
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

    fn contest(&mut self, top: &mut TableNode<'_>, mode: Option<Mode>) -> Result<Contest, Problem> {
        let (cpu, first_to, mut contest) = (top.take("cpu"), top.take("first_to"), Contest::default());
        if let Some(node) = cpu {
            let [left, right] = node.list(2, t!("strengths"))?[..] else {
                return Err(
                    node.problem(t!("give a strength for each side, or 0 for a player: `cpu = [0, 2]`"))
                );
            };
            contest.cpu = [cpu_number(left)?, cpu_number(right)?];
        }
        contest.first_to = first_to.map_or(Ok(contest.first_to), |node| within(node, 1, MAX_WINS))?;
        let idle = [cpu, first_to].into_iter().flatten().filter(|_| mode != Some(Mode::Versus));
        self.warnings
            .extend(idle.map(|node| node.problem(t!("`%{key}` needs `mode = \"versus\"`", key = node.key))));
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

    fn legend(&mut self, node: Node<'_>) -> Result<Legend, Problem> {
        let (mut legend, mut ids) = (Legend::new(), HashSet::new());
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
            if !ids.insert(plain(&id)) || legend.insert(cell, id).is_some() {
                return Err(entry.problem(t!("the legend already has this number or this cell")));
            }
            self.lines.insert(format!("legend.{}", cell.number()), entry.line());
        }
        Ok(legend)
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

    fn goal(&mut self, node: Node<'_>, mods: &[String]) -> Result<Goal, Problem> {
        let mut table = node.table()?;
        let (kind, exactly, at_least) = (table.take("kind"), table.take("exactly"), table.take("at_least"));
        let count = match (exactly, at_least) {
            (Some(_), Some(second)) => {
                return Err(second.problem(t!("give `exactly` or `at_least`, not both")));
            }
            (None, None) => None,
            (Some(number), None) | (None, Some(number)) => {
                Some(Count { number: number.integer()?, exact: exactly.is_some() })
            }
        };
        if let Some(id) = kind.map(part_id).transpose()?.flatten() {
            let params = table.entries.iter().map(|param| Ok((param.key.to_owned(), param.option()?)));
            return Ok(Goal::of_mod(
                ModGoal { id, params: params.collect::<Result<_, _>>()? },
                count.unwrap_or_default(),
            ));
        }
        let color = table.take("color");
        let leftovers = table.leftovers(&TOP_KEYS);
        // A missing key is most likely a misspelt one, so the error carries that advice.
        let lacks = |what: &str| match leftovers.first() {
            Some(slip) => Problem {
                cause: t!("this goal needs %{what}: %{cause}", what, cause = slip.cause),
                ..slip.clone()
            },
            None => node.problem(t!("this goal needs %{what}", what)),
        };
        let kind: GoalKind = kind.ok_or_else(|| lacks(t!("a `kind`")))?.named().map_err(|mut problem| {
            problem.cause.extend(
                mods.first()
                    .map(|name| t!("; a mod's goal has its mod in front, as in `%{name}.NAME`", name)),
            );
            problem
        })?;
        let count = count
            .or((!kind.counts()).then(Count::default))
            .ok_or_else(|| lacks(t!("`exactly` or `at_least`")))?;
        let idle = [exactly.or(at_least).filter(|_| !kind.counts()), color.filter(|_| !kind.filters())];
        self.warnings.extend(idle.into_iter().flatten().map(|node| {
            node.problem(t!("`%{key}` has no effect on a `%{kind}` goal", key = node.key, kind = kind.name()))
        }));
        self.warnings.extend(leftovers);
        Ok(Goal::new(kind, count, color.map(Node::named).transpose()?.unwrap_or_default()))
    }

    fn board(&mut self, node: Node<'_>, path: &str, level: &Level) -> Result<Board, Problem> {
        let mut table = node.table()?;
        let mut board = Board { rules: table.read("rules", Node::named)?, ..Board::default() };
        let rules = board.rules.unwrap_or(level.rules);
        let words = Vocabulary { rules, legend: &level.legend };
        board.settings = table.read("settings", |node| self.settings(node, &[rules]))?.unwrap_or_default();
        if let Some(node) = table.take("cells") {
            let width = board.settings.get(&Setting::Width).or(level.settings.get(&Setting::Width));
            board.cells = self.cells(node, path, words, width.copied())?;
        }
        let queue = table.read("queue", |node| node.list(MAX_QUEUE, t!("steps")))?.unwrap_or_default();
        for (index, node) in queue.into_iter().enumerate() {
            self.lines.insert(format!("{path}.queue.{index}"), node.line());
            board.queue.push(words.step(node, &mut self.warnings)?);
        }
        if let Some(node) = table.take("actions") {
            self.lines.insert(format!("{path}.actions"), node.line());
            board.actions = action_uses(node)?;
        }
        if let Some(node) = table.take("solution") {
            self.lines.insert(format!("{path}.solution"), node.line());
            board.solution = node.text()?;
        }
        match table.take("held") {
            Some(node) if !Settings::new(rules, &[&level.settings, &board.settings]).hold => {
                self.warnings.push(has_no_effect(node))
            }
            Some(node) => {
                self.lines.insert(format!("{path}.held"), node.line());
                board.held = Some(words.piece(node, &mut self.warnings)?);
            }
            None => {}
        }
        self.warnings.extend(table.leftovers(&TOP_KEYS));
        Ok(board)
    }

    fn cells(
        &mut self,
        node: Node<'_>,
        path: &str,
        words: Vocabulary<'_>,
        width: Option<usize>,
    ) -> Result<Rows, Problem> {
        let rules = words.rules;
        let nodes = node.list(usize::MAX, t!("rows"))?;
        if nodes.len() > Setting::Height.range().end() + rules.hidden_rows() {
            return Err(over_limit(node, nodes.len(), t!("rows"), Setting::Height));
        }
        let row = |node: &Node<'_>| per_column(*node)?.into_iter().map(|node| words.cell(node)).collect();
        let rows: Vec<Vec<Cell>> = nodes.iter().map(row).collect::<Result<_, _>>()?;
        let width = width
            .unwrap_or_else(|| common_length(rows.iter().map(Vec::len), rules.default_of(Setting::Width)));
        if let Some(index) = rows.iter().position(|row| row.len() != width) {
            let (number, found) = (index + 1, counted(rows[index].len(), "cell"));
            return Err(nodes[index].problem(t!(
                "row %{number} has %{found}, but the board's width is %{width}",
                number,
                found,
                width
            )));
        }
        self.lines.insert(format!("{path}.cells"), node.line());
        self.lines.extend(nodes.first().map(|row| (format!("{path}.cells.0"), row.line())));
        Ok(Rows(rows))
    }
}

/// For a key that is part of the format, but that the rule set does not read.
fn has_no_effect(node: Node<'_>) -> Problem {
    node.problem(t!("`%{key}` has no effect under these rules", key = node.key))
}

pub(super) fn within(node: Node<'_>, least: u8, most: u8) -> Result<u8, Problem> {
    let number = node.integer()?;
    let fitting = u8::try_from(number).ok().filter(|number| (least..=most).contains(number));
    fitting.ok_or_else(|| {
        node.problem(t!(
            "`%{key}` is %{number}, but must be from %{least} to %{most}",
            number,
            least,
            most,
            key = node.key
        ))
    })
}

/// A strength, or an opponent's id.
fn cpu_number(node: Node<'_>) -> Result<u8, Problem> {
    if node.is_text() {
        Contest::opponent_number(&node.text()?).map_err(|cause| node.problem(cause))
    } else {
        within(node, 0, MAX_STRENGTH)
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

/// A mod's name is a file's name without `.lua`, and never a path.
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

//! Plays the games that a mod's test file asks for. Each setup is turned into a level file.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use toml::{Table, Value};

use super::{Engine, Failure, GameConfig, Record};
use crate::formats::level;
use crate::formats::replay::timed_move;
use crate::host::{Context, Job, Task, Watchdog};
use crate::mods::lua::{Case, Fault, Host, Script, Suite};
use crate::rules::labels::parse_moves;
use crate::rules::level::{Level, MAX_MODS};
use crate::rules::parts::{Parts, short_name};
use crate::rules::{ActionName, Cell, Legend, ModContent, Note, RuleSet, Turn};
use crate::text::Problem;
use crate::text::words::{Named, clip, plain, suggestion};

const SETUP_KEYS: [&str; 12] = [
    "rules", "mode", "seed", "mods", "settings", "options", "goal", "legend", "board", "queue", "actions",
    "moves",
];

#[derive(Debug, Default)]
pub struct Findings {
    pub passed: usize,
    pub failed: Vec<Problem>,
    /// What the tests and their mods printed.
    pub console: Vec<Note>,
}

/// The mods that a test file names, or why each cannot be had.
type NamedMods = BTreeMap<String, Result<Script, String>>;

/// Runs a test file, and answers with the names of the mods that its cases ask for.
struct ListNamedMods(Script);

impl Task for ListNamedMods {
    type Answer = Result<BTreeSet<String>, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let suite = Suite::load(&self.0, context.watchdog().clone());
        // A case whose list is wrong fails when it is played.
        let names_in = |case| mod_names(case).unwrap_or_default();
        context.send(match &suite {
            Ok(suite) => Ok(suite.cases.iter().flat_map(names_in).collect()),
            Err(fault) => Err(fault.clone()),
        });
    }
}

struct RunTests {
    script: Script,
    tests: Script,
    named_mods: NamedMods,
}

impl Task for RunTests {
    type Answer = Result<Findings, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.send(run_all(&self.script, &self.tests, &self.named_mods, context.watchdog()));
    }
}

/// Runs the test file of a mod, and waits for the results. `find` gives any other mod that a test names.
pub fn run_mod_tests(
    script: Script,
    tests: Script,
    mut find: impl FnMut(&str) -> Result<Script, String>,
) -> Result<Findings, Problem> {
    let run = || -> Result<Findings, Fault> {
        let mut named_mods = NamedMods::new();
        for name in Job::start(ListNamedMods(tests.clone())).wait()?? {
            let found = find(&name);
            named_mods.insert(name, found);
        }
        Job::start(RunTests { script, tests, named_mods }).wait()?
    };
    run().map_err(|fault| fault.problem)
}

fn run_all(
    script: &Script,
    tests: &Script,
    named_mods: &NamedMods,
    watchdog: &Arc<Watchdog>,
) -> Result<Findings, Fault> {
    let manifest = Host::default().load(script, "", watchdog.clone())?.manifest;
    let (suite, mut findings) = (Suite::load(tests, watchdog.clone())?, Findings::default());
    let usual = manifest.rules.first().copied().filter(|_| !manifest.rules.contains(&RuleSet::default()));
    for case in &suite.cases {
        let here = |cause: String| Problem::new(&tests.file, case.line, cause);
        let config = mods_of(case, script, named_mods).map_err(here).and_then(|scripts| {
            let load = |script| Ok(Host::default().load(script, "", watchdog.clone())?.manifest.parts);
            let parts =
                scripts.iter().map(load).collect::<Result<Vec<_>, Fault>>().map_err(|fault| fault.problem)?;
            let level = level_of(case, &script.name, &parts, usual.unwrap_or_default()).map_err(here)?;
            Ok(GameConfig { seed: level.seed.clone(), level: Arc::new(level), board: 0, scripts })
        });
        let mut console = Vec::new();
        let outcome = config.and_then(|config| match play(&config, watchdog) {
            Ok((Record { cut_short: Some(cause), .. }, _))
            | Err(Failure::Move(cause) | Failure::Level(Problem { cause, .. })) => Err(here(cause)),
            Ok((record, worth)) => {
                console.extend(record.turns.iter().flat_map(Turn::notes).cloned());
                suite.check(case, &record.state, &record.turns, worth).map_err(|fault| fault.problem)
            }
            Err(Failure::Mod(fault)) => {
                console = fault.console.into();
                Err(fault.problem)
            }
        });
        findings.console.extend(console.into_iter().chain(suite.take_console()));
        match outcome {
            Ok(()) => findings.passed += 1,
            Err(problem) => {
                findings
                    .failed
                    .push(Problem { cause: format!("\"{}\": {}", case.name, problem.cause), ..problem });
            }
        }
    }
    Ok(findings)
}

fn mod_names(case: &Case) -> Result<Vec<String>, String> {
    let names = words(case.setup.get("mods").cloned())?;
    if names.len() > MAX_MODS {
        return Err(format!("a test may name {MAX_MODS} mods"));
    }
    Ok(names)
}

/// Those that the case names, in order. The one under test comes first unless it is among them.
fn mods_of(case: &Case, own: &Script, named_mods: &NamedMods) -> Result<Vec<Script>, String> {
    let names = mod_names(case)?;
    let is_own = |name: &String| plain(name) == plain(&own.name);
    let first = (!names.iter().any(is_own)).then(|| Ok(own.clone()));
    first
        .into_iter()
        .chain(names.iter().map(|name| if is_own(name) { Ok(own.clone()) } else { named_mods[name].clone() }))
        .collect()
}

/// With what the mods take its end to be worth.
fn play(config: &GameConfig, watchdog: &Arc<Watchdog>) -> Result<(Record, Option<i64>), Failure> {
    let width = Engine::start(config, &[], watchdog)?.1.state.settings().width;
    let text = &config.level.boards[0].solution;
    let timed: Option<Vec<_>> = text.split_whitespace().map(|token| timed_move(token, width)).collect();
    let moves = timed.map_or_else(|| parse_moves(text, width), Ok).map_err(Failure::Move)?;
    let (mut engine, record) = Engine::start(config, &moves, watchdog)?;
    let worth = engine.worth(&record.state)?;
    Ok((record, worth))
}

fn level_of(case: &Case, name: &str, parts: &[Parts], usual: RuleSet) -> Result<Level, String> {
    let (mut top, mut board) = (case.setup.clone(), Table::new());
    if let Some(key) = top.keys().find(|key| !SETUP_KEYS.contains(&key.as_str())) {
        return Err(format!("unknown key `{}`; {}", clip(key, 40), suggestion(key, &SETUP_KEYS)));
    }
    let rules =
        top.entry("rules").or_insert(usual.name().into()).as_str().map_or(Ok(usual), RuleSet::parse)?;
    let content = &ModContent::new(rules, &Legend::new(), parts);
    let letters = Letters::new(content, top.remove("legend"))?;
    let rows = words(top.remove("board"))?.into_iter().map(|row| letters.numbers(&row));
    board.insert("cells".into(), rows.collect::<Result<Vec<_>, _>>()?.into());
    let steps = words(top.remove("queue"))?.into_iter().map(|word| letters.step(&word));
    board.insert("queue".into(), steps.collect::<Result<Vec<_>, _>>()?.into());
    board.insert("solution".into(), words(top.remove("moves"))?.join(" ").into());
    board.extend(top.remove("actions").map(|uses| ("actions".into(), uses)));
    if let Some(options) = top.remove("options") {
        top.insert("options".into(), Table::from_iter([(name.to_owned(), options)]).into());
    }
    if let Some(Value::String(kind)) = top.get_mut("goal").and_then(|goal| goal.get_mut("kind")) {
        let own = content.goals.iter().find(|spec| short_name(&spec.id) == kind);
        *kind = own.map_or(kind.clone(), |spec| spec.id.clone());
    }
    let legend = content.cells.iter().map(|(cell, kind)| (cell.number().to_string(), kind.id.clone().into()));
    top.insert("legend".into(), legend.collect::<Table>().into());
    top.insert("mods".into(), vec![name].into());
    top.insert("board".into(), board.into());
    let (level, warnings) = level::read("", &top.to_string()).map_err(|problem| problem.cause)?;
    warnings.into_iter().next().map_or(Ok(level), |warning| Err(warning.cause))
}

/// Of a string, or of a list of strings.
fn words(value: Option<Value>) -> Result<Vec<String>, String> {
    let items = match value {
        Some(Value::Array(items)) => items,
        Some(Value::Table(empty)) if empty.is_empty() => Vec::new(),
        other => other.into_iter().collect(),
    };
    let texts: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
    let texts = texts.ok_or("`mods`, `board`, `queue` and `moves` are strings, or lists of them")?;
    Ok(texts.into_iter().flat_map(str::split_whitespace).map(str::to_owned).collect())
}

struct Letters<'a> {
    content: &'a ModContent,
    /// Of two with one letter, the later counts.
    cells: Vec<(char, Cell)>,
}

impl<'a> Letters<'a> {
    fn new(content: &'a ModContent, legend: Option<Value>) -> Result<Self, String> {
        let mut cells: Vec<_> =
            content.all_cells().into_iter().map(|cell| (content.letter(cell), cell)).collect();
        let misfit = "`legend` gives a cell's name for each letter, as in `{ x = \"timer:turns=1\" }`";
        for (letter, name) in legend.unwrap_or(Table::new().into()).as_table().ok_or(misfit)? {
            let (letter, name) = letter.parse().ok().zip(name.as_str()).ok_or(misfit)?;
            cells.push((letter, content.cell_named(name)?));
        }
        Ok(Self { content, cells })
    }

    fn numbers(&self, word: &str) -> Result<Value, String> {
        let number = |letter: char| {
            let (_, cell) = self.cells.iter().rfind(|known| known.0 == letter).ok_or_else(|| {
                let known: String = self.cells.iter().map(|known| known.0).collect();
                format!("no cell has the letter `{letter}`; they are `{known}`")
            })?;
            Ok(i64::from(cell.number()))
        };
        word.chars().map(number).collect::<Result<Vec<_>, String>>().map(Value::from)
    }

    /// `RG` is a pair, `T` or `F` a piece of its own cells, `triple:RGB` one of these, and `pluck` an action.
    fn step(&self, word: &str) -> Result<Value, String> {
        if ActionName::parse(word).is_some_and(|name| self.content.action(name).is_some()) {
            return Ok(Table::from_iter([("action".into(), word.into())]).into());
        }
        let (name, cells) = word.split_once(':').unwrap_or((word, ""));
        let id = self.content.piece(name).map(|kind| kind.id.as_str());
        if id.is_none() && word.chars().count() == 2 {
            return self.numbers(word);
        }
        Ok(Table::from_iter([
            ("piece".into(), id.unwrap_or(name).into()),
            ("cells".into(), self.numbers(cells)?),
        ])
        .into())
    }
}

//! Plays the games that a mod's test file asks for, and runs its checks on them.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::test_level::{level_of, words};
use super::{Engine, Failure, GameConfig, Record};
use crate::formats::replay::timed_move;
use crate::host::{Context, Job, Task, Watchdog};
use crate::mods::lua::{Fault, Manifest, OnDrawFault, RunningMods, Script, TestCase, TestFile};
use crate::rules::labels::parse_moves;
use crate::rules::level::MAX_MODS;
use crate::rules::{Note, RuleSet, Turn};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// The results of a mod's tests.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Findings {
    pub passed: usize,
    pub failed: Vec<Problem>,
    /// What the tests and their mods printed.
    pub console: Vec<Note>,
}

/// Runs the test file of a mod, and waits for the results. `find` gives any other mod that a test names.
pub fn run_mod_tests(
    script: Script,
    tests: Script,
    mut find: impl FnMut(&str) -> Result<Script, String>,
) -> Result<Findings, Problem> {
    let run = || -> Result<Findings, Fault> {
        let mut named_mods = BTreeMap::new();
        let names = Job::start(ListNamedMods(tests.clone())).wait()?;
        for name in names? {
            let found = find(&name);
            named_mods.insert(name, found);
        }
        Job::start(RunTests { script, tests, named_mods }).wait()?
    };
    run().map_err(|fault| fault.problem)
}

/// Runs a test file, and answers with the names of the mods that its cases ask for.
#[derive(Serialize, Deserialize)]
struct ListNamedMods(Script);

impl Task for ListNamedMods {
    type Answer = Result<BTreeSet<String>, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let file = TestFile::load(&self.0, context.watchdog().clone());
        // A case whose list is wrong fails when it is played.
        let names_in = |case: &TestCase| mod_names(case).unwrap_or_default();
        context.send(file.map(|file| file.cases.iter().flat_map(names_in).collect()));
    }
}

#[derive(Serialize, Deserialize)]
struct RunTests {
    /// The mod under test.
    script: Script,
    tests: Script,
    /// Each mod that a test names, or why it cannot be had.
    named_mods: BTreeMap<String, Result<Script, String>>,
}

impl Task for RunTests {
    type Answer = Result<Findings, Fault>;
    type State = ();

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        context.send(self.run_all(context.watchdog()));
    }
}

impl RunTests {
    fn run_all(&self, watchdog: &Arc<Watchdog>) -> Result<Findings, Fault> {
        let manifest = manifest_of(&self.script, watchdog)?;
        let default_rules =
            if manifest.suits(RuleSet::default()) { RuleSet::default() } else { manifest.rules[0] };
        let file = TestFile::load(&self.tests, watchdog.clone())?;
        let mut findings = Findings::default();
        for case in &file.cases {
            let config = self.config_of(case, default_rules, watchdog);
            let outcome = config
                .and_then(|config| self.run_case(&file, case, &config, watchdog, &mut findings.console));
            findings.console.extend(file.take_console());
            match outcome {
                Ok(()) => findings.passed += 1,
                Err(mut problem) => {
                    problem.cause = format!("\"{}\": {}", case.name, problem.cause);
                    findings.failed.push(problem);
                }
            }
        }
        Ok(findings)
    }

    fn run_case(
        &self,
        file: &TestFile,
        case: &TestCase,
        config: &GameConfig,
        watchdog: &Arc<Watchdog>,
        console: &mut Vec<Note>,
    ) -> Result<(), Problem> {
        match play(config, watchdog) {
            Ok((Record { cut_short: Some(cause), .. }, _))
            | Err(Failure::Move(cause) | Failure::Level(Problem { cause, .. })) => {
                Err(self.problem_in(case, cause))
            }
            Ok((record, worth)) => {
                console.extend(record.turns.iter().flat_map(Turn::notes).cloned());
                let saved = &record.saved[&self.script.name];
                file.check(case, &record.state, &record.turns, worth, saved).map_err(|fault| fault.problem)
            }
            Err(Failure::Mod(fault)) => {
                console.extend(fault.console);
                Err(fault.problem)
            }
        }
    }

    fn problem_in(&self, case: &TestCase, cause: String) -> Problem {
        Problem::new(&self.tests.file, case.line, cause)
    }

    fn config_of(
        &self,
        case: &TestCase,
        default_rules: RuleSet,
        watchdog: &Arc<Watchdog>,
    ) -> Result<GameConfig, Problem> {
        let mut scripts = self.mods_of(case).map_err(|cause| self.problem_in(case, cause))?;
        let mut parts = Vec::new();
        for script in &mut scripts {
            script.on_draw_fault = OnDrawFault::Fail;
            if script.name == self.script.name {
                script.saved = case.saved.clone();
            }
            parts.push(manifest_of(script, watchdog).map_err(|fault| fault.problem)?.parts);
        }
        let level = level_of(&case.setup, &self.script.name, &parts, default_rules);
        let level = level.map_err(|cause| self.problem_in(case, cause))?;
        Ok(GameConfig { seed: level.seed.clone(), level: Arc::new(level), board: 0, scripts })
    }

    /// The mods that a case names, in order. The one under test comes first, unless it is among them.
    fn mods_of(&self, case: &TestCase) -> Result<Vec<Script>, String> {
        let names = mod_names(case)?;
        let is_under_test = |name: &String| normalize_name(name) == normalize_name(&self.script.name);
        let mut scripts = Vec::new();
        if !names.iter().any(is_under_test) {
            scripts.push(self.script.clone());
        }
        for name in &names {
            scripts.push(if is_under_test(name) {
                self.script.clone()
            } else {
                self.named_mods[name].clone()?
            });
        }
        Ok(scripts)
    }
}

fn manifest_of(script: &Script, watchdog: &Arc<Watchdog>) -> Result<Manifest, Fault> {
    Ok(RunningMods::default().load(script, "", watchdog.clone())?.manifest)
}

fn mod_names(case: &TestCase) -> Result<Vec<String>, String> {
    let names = words(case.setup.get("mods").cloned())?;
    if names.len() > MAX_MODS {
        return Err(format!("a test may name {MAX_MODS} mods"));
    }
    Ok(names)
}

/// Plays a test's moves, which its level holds as the solution. Also returns what the mods make of the end.
fn play(config: &GameConfig, watchdog: &Arc<Watchdog>) -> Result<(Record, Option<i64>), Failure> {
    let (_, opening) = Engine::start(config, &[], watchdog)?;
    let width = opening.state.settings().width;
    let text = &config.level.boards[0].solution;
    let timed: Option<Vec<_>> = text.split_whitespace().map(|token| timed_move(token, width)).collect();
    let moves = match timed {
        Some(moves) => moves,
        None => parse_moves(text, width).map_err(Failure::Move)?,
    };
    let (mut engine, record) = Engine::start(config, &moves, watchdog)?;
    let worth = engine.worth(&record.state)?;
    Ok((record, worth))
}

//! The background task that examines a pack's levels, and then rates them.

use std::sync::Arc;

use super::examiner::Examiner;
use super::finding::{CheckStatus, Finding, Rating};
use crate::host::{Context, Task};
use crate::mods::lua::Script;
use crate::store::{LevelFile, Store};
use crate::text::Problem;

/// All that a survey has found of one level.
#[derive(Clone, Serialize, Deserialize)]
pub struct Report {
    pub finding: Finding,
    pub rating: Option<Rating>,
    /// Whether another report will follow, with the rating.
    pub awaits_rating: bool,
    /// What was examined. The report holds for as long as that stays the same.
    inputs: Option<Inputs>,
}

impl Report {
    /// The report on a level that the survey could not examine.
    pub fn failed(problem: Problem) -> Self {
        Self { finding: Finding::broken(problem), rating: None, awaits_rating: false, inputs: None }
    }
}

/// The bytes of a level, and its mods if they can be read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Inputs {
    bytes: Option<Arc<[u8]>>,
    scripts: Option<Vec<Script>>,
}

/// A level for a [`Survey`].
#[derive(Serialize, Deserialize)]
pub struct SurveyedLevel {
    /// Its index in the pack, which comes back with each report on it.
    pub index: usize,
    pub file: LevelFile,
    pub last_report: Option<Report>,
}

/// A request to examine and rate levels. An export waits only for the findings, so all of those come first.
#[derive(Serialize, Deserialize)]
pub struct Survey {
    pub store: Store,
    pub levels: Vec<SurveyedLevel>,
}

impl Task for Survey {
    /// A level's index, and the report on it.
    type Answer = (usize, Report);
    type State = ();
    const USES_FILES: bool = true;

    fn run(self, (): &mut (), context: &Context<Self::Answer>) {
        let is_canceled = || context.is_canceled();
        let mut examiner = Examiner::new(&self.store, &is_canceled);
        let mut finder = self.store.mod_finder();
        let mut to_rate = Vec::new();
        for SurveyedLevel { index, file, last_report } in self.levels {
            if is_canceled() {
                return;
            }
            let scripts = finder.scripts_of(&file.level, &file.place).ok();
            let inputs = Some(Inputs { bytes: file.bytes.clone(), scripts });
            let report = match last_report {
                Some(mut report) if report.inputs == inputs => {
                    report.finding.stale_mods = examiner.stale_mods(&file);
                    report
                }
                _ => {
                    let finding = examiner.examine(&file);
                    let awaits_rating = matches!(
                        finding.status,
                        CheckStatus::Solvable | CheckStatus::Wasteful | CheckStatus::LostSolution
                    );
                    Report { finding, rating: None, awaits_rating, inputs }
                }
            };
            context.send((index, report.clone()));
            if report.awaits_rating {
                to_rate.push((index, file, report));
            }
        }
        for (index, file, report) in to_rate {
            if is_canceled() {
                return;
            }
            context.send((index, Report { rating: examiner.rate(&file), awaits_rating: false, ..report }));
        }
    }
}

//! Examines a pack's levels in the background, and then rates them.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Weak};

use super::finding::{Examiner, Finding, Rating, Standing};
use crate::mods::lua::Script;
use crate::store::{LevelFile, Store};

/// A level's text and its mods. While they stay the same, so does its report.
type Basis = (Option<Arc<[u8]>>, Option<Vec<Script>>);

#[derive(Clone)]
pub struct Report {
    pub finding: Finding,
    pub rating: Option<Rating>,
    /// Whether no rating is still to come.
    pub is_final: bool,
    basis: Basis,
}

/// A level's index in the pack, the level, and its last report.
pub type Task = (usize, LevelFile, Option<Report>);

/// Dropping it stops its thread.
pub struct Survey {
    pub reports: Receiver<(usize, Report)>,
    _wanted: Arc<()>,
}

impl Survey {
    pub fn start(store: &Store, tasks: Vec<Task>) -> Self {
        let (store, wanted, (sender, reports)) = (store.clone(), Arc::new(()), mpsc::channel());
        let watched = Arc::downgrade(&wanted);
        std::thread::spawn(move || survey(&store, tasks, &watched, &sender));
        Self { reports, _wanted: wanted }
    }
}

/// An export waits only for the findings, so all of those come before the first rating.
fn survey(
    store: &Store,
    tasks: Vec<Task>,
    wanted: &Weak<()>,
    sender: &Sender<(usize, Report)>,
) -> Option<()> {
    let is_canceled = || wanted.strong_count() == 0;
    let (mut examiner, mut finder) = (Examiner::new(store, &is_canceled), store.mod_finder());
    let mut unrated = Vec::new();
    for (index, file, last) in tasks {
        let basis = (file.bytes.clone(), finder.scripts_of(&file.level, &file.place).ok());
        let report = match last.filter(|last| last.basis == basis) {
            Some(last) => {
                Report { finding: Finding { stale: examiner.stale_mods(&file), ..last.finding }, ..last }
            }
            None => {
                let finding = examiner.examine(&file);
                let can_be_won = matches!(finding.standing, Standing::Solvable | Standing::LostSolution);
                Report { finding, rating: None, is_final: !can_be_won, basis }
            }
        };
        sender.send((index, report.clone())).ok()?;
        unrated.extend((!report.is_final).then_some((index, file, report)));
    }
    for (index, file, report) in unrated {
        sender.send((index, Report { rating: examiner.rate(&file), is_final: true, ..report })).ok()?;
    }
    Some(())
}

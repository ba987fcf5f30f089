//! A large pack, from its file to the level list.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use super::Measured;
use crate::formats::pack::archive::{self, Files};
use crate::play::{Campaign, PendingPack};
use crate::store::{Best, Progress, Section, Store};

/// How long a pack of `count` levels, which are these in turn, takes to be looked into, installed in an
/// empty data folder, and listed with its ticks.
pub fn installs(levels: &[&str], count: usize) -> Measured<[Duration; 3]> {
    let (home, mut files) = (tempfile::tempdir()?, Files::new());
    for (number, text) in levels.iter().cycle().take(count).enumerate() {
        files.insert(format!("{number}.toml"), format!("seed = '{number}'\n{text}").into_bytes());
    }
    let (store, path) = (Store::at(home.path()), home.path().join("large.ochipack"));
    std::fs::write(&path, archive::write("large", &files)?)?;

    let start = Instant::now();
    let offer = PendingPack::open(&store, &path, |_| ControlFlow::Continue(()))?.ok_or("it was canceled")?;
    let (opening, start) = (start.elapsed(), Instant::now());
    let pack = offer.accept(&store)?;
    let (installing, mut progress) = (start.elapsed(), Progress::new(&store));
    progress.record(&pack.level(&pack.levels[0])?, Best { solved: true, ..Best::default() })?;

    let start = Instant::now();
    let tally = Campaign::read(&store).section_tally(Section::Own, &progress);
    let is_right = (tally.solved, tally.of) == (1, count);
    is_right.then_some([opening, installing, start.elapsed()]).ok_or("the list is not the pack's".into())
}

//! Every level that the player has, in order, and which follows which.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::ai::cpu::Opponent;
use crate::rules::level::Practice;
use crate::rules::{Mode, RuleSet};
use crate::store::{LevelFile, Listed, Pack, Place, Progress, Section, Store};

/// Of the bundled puzzles, the first that are too small to show a mod at work.
const SKIPPED_FOR_PRACTICE: usize = 2;

/// The sections that Continue leads through.
const PATH: [Section; 3] = [Section::Learn, Section::Puzzles, Section::Mods];

#[derive(Default)]
pub struct Campaign {
    /// Those that can be played, pack by pack, without the ladder.
    pub levels: Vec<Listed>,
    pub broken: Vec<Listed>,
    /// The user's and the installed packs that have no level to play.
    pub empty: Vec<Arc<Pack>>,
    /// Packs in the levels folder that are still files.
    pub pack_files: Vec<PathBuf>,
    ladder: Vec<(&'static Opponent, LevelFile)>,
    folders: Vec<PathBuf>,
}

/// Of the levels that can be won, those that have been.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solved: usize,
    pub of: usize,
}

/// One opponent of the ladder.
pub struct Rung<'a> {
    pub opponent: &'static Opponent,
    pub file: &'a LevelFile,
    pub is_beaten: bool,
    /// Whether the one below has been beaten.
    pub is_open: bool,
}

fn rung_of(listed: &Listed) -> Option<(&'static Opponent, LevelFile)> {
    let Place::Bundled(name) = &listed.place else { return None };
    let file = listed.file.as_ref().filter(|_| name.starts_with("ladder/"))?;
    Some((Opponent::find(file.level.contest.opponent(1)?)?, file.clone()))
}

fn can_be_won(file: &LevelFile) -> bool {
    match file.level.mode() {
        Mode::Versus => file.level.contest.cpu.iter().filter(|&&cpu| cpu == 0).count() == 1,
        Mode::Puzzle | Mode::Endless => !file.level.goals.is_empty(),
    }
}

fn is_puzzle(file: &LevelFile) -> bool {
    file.level.is_untimed() && can_be_won(file)
}

impl Campaign {
    pub fn read(store: &Store) -> Self {
        let mut empty = store.packs();
        let (mut levels, broken): (Vec<_>, Vec<_>) =
            store.levels_of(&empty).into_iter().partition(|listed| listed.problem.is_none());
        empty.retain(|pack| !levels.iter().any(|listed| Arc::ptr_eq(&listed.source, pack)));
        let ladder = levels.iter().filter_map(rung_of).collect();
        levels.retain(|listed| rung_of(listed).is_none());
        let mut folders: Vec<&Path> =
            levels.iter().chain(&broken).filter_map(|listed| listed.place.folder()).collect();
        folders.dedup();
        let folders = folders.into_iter().map(Path::to_owned).chain([store.levels_folder()]).collect();
        Self { levels, broken, empty, pack_files: store.pack_files(), ladder, folders }
    }

    /// Where the user's levels are, or may come to be.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    /// Each as its stretch of [`Self::levels`].
    pub fn packs(&self, section: Section) -> Vec<Range<usize>> {
        let packs = self.levels.chunk_by(|a, b| Arc::ptr_eq(&a.source, &b.source));
        let ranges = packs.scan(0, |end, levels| Some(std::mem::replace(end, *end + levels.len())..*end));
        ranges.filter(|pack| self.levels[pack.start].section == section).collect()
    }

    /// Of the level with this index.
    pub fn section_of(&self, index: usize) -> Section {
        self.levels[index].section
    }

    /// Of the level with this index.
    pub fn pack_title(&self, index: usize) -> &str {
        &self.levels[index].pack
    }

    pub fn index_of(&self, place: &Place) -> Option<usize> {
        self.levels.iter().position(|listed| listed.place == *place)
    }

    fn files(&self, section: Section) -> impl Iterator<Item = &LevelFile> + Clone {
        self.levels.iter().filter(move |listed| listed.section == section).filter_map(|it| it.file.as_ref())
    }

    fn count<'a>(files: impl Iterator<Item = &'a LevelFile>, progress: &Progress) -> Tally {
        files.filter(|file| can_be_won(file)).fold(Tally::default(), |Tally { solved, of }, file| Tally {
            solved: solved + usize::from(progress.best(file).solved),
            of: of + 1,
        })
    }

    pub fn tally(&self, levels: Range<usize>, progress: &Progress) -> Tally {
        Self::count(self.levels[levels].iter().filter_map(|listed| listed.file.as_ref()), progress)
    }

    pub fn section_tally(&self, section: Section, progress: &Progress) -> Tally {
        Self::count(self.files(section), progress)
    }

    pub fn first_unsolved(&self, section: Section, progress: &Progress) -> Option<&LevelFile> {
        self.files(section).find(|file| is_puzzle(file) && !progress.best(file).solved)
    }

    /// The first unsolved puzzle of a pack that has been begun, or else of all.
    pub fn to_continue(&self, progress: &Progress) -> Option<&LevelFile> {
        let packs = PATH.into_iter().flat_map(|section| self.packs(section));
        let begun = packs.filter(|pack| self.tally(pack.clone(), progress).solved > 0);
        let mut files = begun.flat_map(|pack| &self.levels[pack]).filter_map(|listed| listed.file.as_ref());
        files
            .find(|file| is_puzzle(file) && !progress.best(file).solved)
            .or_else(|| PATH.into_iter().find_map(|section| self.first_unsolved(section, progress)))
    }

    /// The next level of the same pack, or the next opponent. One bundled pack of puzzles leads on to the next.
    pub fn after(&self, place: &Place) -> Option<&LevelFile> {
        if let Some(rung) = self.ladder.iter().position(|(_, file)| file.place == *place) {
            return self.ladder.get(rung + 1).map(|(_, file)| file);
        }
        let index = self.index_of(place)?;
        let next = self.levels.get(index + 1)?;
        let leads_on = |file: &&LevelFile| matches!(place, Place::Bundled(_)) && is_puzzle(file);
        next.file.as_ref().filter(|file| next.source == self.levels[index].source || leads_on(file))
    }

    pub fn ladder(&self, progress: &Progress) -> Vec<Rung<'_>> {
        let mut is_reached = true;
        let rung = |index: usize| {
            let (opponent, file) = &self.ladder[index];
            let is_beaten = progress.best(file).solved;
            Rung {
                opponent,
                file,
                is_beaten,
                is_open: std::mem::replace(&mut is_reached, is_beaten) || is_beaten,
            }
        };
        (0..self.ladder.len()).map(rung).collect()
    }

    /// The shapes that free practice offers under these rules, from every pack, each with its level's title.
    pub fn shapes(&self, rules: RuleSet) -> Vec<(&str, &Practice)> {
        let levels = self.levels.iter().filter_map(|listed| Some(&listed.file.as_ref()?.level));
        let fitting = levels.filter(|level| level.goals.is_empty() && level.rules_of(0).is_like(rules));
        let shapes = fitting.filter_map(|level| Some((level.name(), level.practice.as_ref()?)));
        shapes.filter(|(_, shape)| !shape.ghost.is_empty()).collect()
    }

    /// A game in which to try a mod for these rules: the first level that has it, or else one with a
    /// chain to set off and pieces to spare.
    pub fn to_try_mod(&self, name: &str, rules: Option<RuleSet>) -> Option<LevelFile> {
        let mut files = self.levels.iter().filter_map(|listed| listed.file.as_ref());
        files.find(|file| file.level.has_mod(name)).cloned().or_else(|| {
            let suits = |file: &&LevelFile| {
                is_puzzle(file)
                    && file.level.rules.is_like(rules.unwrap_or_default())
                    && !file.level.is_practice()
                    && file.level.mods.is_empty()
            };
            let model =
                PATH.into_iter().flat_map(|it| self.files(it)).filter(suits).nth(SKIPPED_FOR_PRACTICE)?;
            let mut level = model.level.for_practice();
            level.rules = rules.unwrap_or(level.rules);
            Some(LevelFile::unsaved(level))
        })
    }
}

//! Every level that the player has, in order, and which follows which.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::ai::cpu::Opponent;
use crate::rules::RuleSet;
use crate::rules::level::Practice;
use crate::store::{LevelFile, Listed, Pack, Place, Progress, PublishedPack, Section, Store};

/// How many of the first bundled puzzles are too small to show a mod at work.
const TOO_SMALL_FOR_MODS: usize = 2;

/// The sections that Continue leads through.
const MAIN_PATH: [Section; 3] = [Section::Learn, Section::Puzzles, Section::Mods];

/// The bundled, installed and own levels, as they were when they were last read.
#[derive(Default)]
pub struct Campaign {
    /// The levels that can be played, pack by pack, without the ladder.
    pub levels: Vec<Listed>,
    /// The levels that cannot be read.
    pub broken: Vec<Listed>,
    /// The user's and the installed packs that have no level to play.
    pub empty: Vec<Arc<Pack>>,
    /// Packs in the levels folder that are still files.
    pub pack_files: Vec<PathBuf>,
    ladder: Vec<(&'static Opponent, LevelFile)>,
    folders: Vec<PathBuf>,
}

/// How many levels have been solved, of those that can be won.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub solved: usize,
    pub of: usize,
}

impl Tally {
    fn of<'a>(files: impl Iterator<Item = &'a LevelFile>, progress: &Progress) -> Self {
        let mut tally = Self::default();
        for file in files.filter(|file| file.level.can_be_won()) {
            tally.of += 1;
            tally.solved += usize::from(progress.best(file).solved);
        }
        tally
    }
}

/// One opponent of the ladder, with the match in which the player has one family's pieces.
pub struct Rung<'a> {
    pub opponent: &'static Opponent,
    pub file: &'a LevelFile,
    pub is_beaten: bool,
}

/// The opponent and the level, if this is a level of the ladder.
fn rung_of(listed: &Listed) -> Option<(&'static Opponent, LevelFile)> {
    let Place::Bundled(name) = &listed.place else { return None };
    let file = listed.file.as_ref().filter(|_| name.starts_with("ladder/"))?;
    Some((Opponent::find(file.level.contest.opponent(1)?)?, file.clone()))
}

fn is_puzzle(file: &LevelFile) -> bool {
    file.level.is_untimed() && file.level.can_be_won()
}

impl Campaign {
    pub fn read(store: &Store) -> Self {
        let packs = store.packs();
        let (mut levels, broken): (Vec<_>, Vec<_>) =
            store.levels_of(&packs).into_iter().partition(|listed| listed.problem.is_none());
        let mut empty = packs;
        empty.retain(|pack| !levels.iter().any(|listed| Arc::ptr_eq(&listed.source, pack)));
        let ladder = levels.iter().filter_map(rung_of).collect();
        levels.retain(|listed| rung_of(listed).is_none());
        let mut folders: Vec<&Path> =
            levels.iter().chain(&broken).filter_map(|listed| listed.place.folder()).collect();
        folders.dedup();
        let folders = folders.into_iter().map(Path::to_owned).chain([store.levels_folder()]).collect();
        Self { levels, broken, empty, pack_files: store.pack_files(), ladder, folders }
    }

    /// Lists a published pack before all others.
    pub fn add_first(&mut self, pack: &PublishedPack) {
        self.levels.splice(..0, pack.listed());
    }

    /// The folders that hold the user's levels, or may come to hold some.
    pub fn folders(&self) -> Vec<PathBuf> {
        self.folders.clone()
    }

    /// The packs of a section, each as its range of [`Self::levels`].
    pub fn packs(&self, section: Section) -> Vec<Range<usize>> {
        let mut packs = Vec::new();
        let mut start = 0;
        for levels in self.levels.chunk_by(|one, other| Arc::ptr_eq(&one.source, &other.source)) {
            if levels[0].section == section {
                packs.push(start..start + levels.len());
            }
            start += levels.len();
        }
        packs
    }

    /// The section of the level with this index in [`Self::levels`].
    pub fn section_of(&self, index: usize) -> Section {
        self.levels[index].section
    }

    /// The title of the pack of the level with this index in [`Self::levels`].
    pub fn pack_title(&self, index: usize) -> &str {
        &self.levels[index].pack
    }

    pub fn index_of(&self, place: &Place) -> Option<usize> {
        self.levels.iter().position(|listed| listed.place == *place)
    }

    fn files(&self, section: Section) -> impl Iterator<Item = &LevelFile> + Clone {
        self.levels.iter().filter(move |listed| listed.section == section).filter_map(|it| it.file.as_ref())
    }

    pub fn tally(&self, levels: Range<usize>, progress: &Progress) -> Tally {
        Tally::of(self.levels[levels].iter().filter_map(|listed| listed.file.as_ref()), progress)
    }

    pub fn section_tally(&self, section: Section, progress: &Progress) -> Tally {
        Tally::of(self.files(section), progress)
    }

    pub fn first_unsolved(&self, section: Section, progress: &Progress) -> Option<&LevelFile> {
        self.files(section).find(|file| is_puzzle(file) && !progress.best(file).solved)
    }

    /// The first unsolved puzzle in a pack that has been begun, or else the first unsolved puzzle of all.
    pub fn to_continue(&self, progress: &Progress) -> Option<&LevelFile> {
        let packs = MAIN_PATH.into_iter().flat_map(|section| self.packs(section));
        let begun = packs.filter(|pack| self.tally(pack.clone(), progress).solved > 0);
        let mut files = begun.flat_map(|pack| &self.levels[pack]).filter_map(|listed| listed.file.as_ref());
        files
            .find(|file| is_puzzle(file) && !progress.best(file).solved)
            .or_else(|| MAIN_PATH.into_iter().find_map(|section| self.first_unsolved(section, progress)))
    }

    /// The next level of the same pack, or the next opponent. One bundled pack of puzzles leads on to the next.
    pub fn after(&self, place: &Place) -> Option<&LevelFile> {
        if let Some(rung) = self.ladder.iter().position(|(_, file)| file.place == *place) {
            let family = self.ladder[rung].1.level.rules_of(0);
            let mut later = self.ladder[rung + 1..].iter().map(|(_, file)| file);
            return later.find(|file| file.level.rules_of(0).is_like(family));
        }
        let index = self.index_of(place)?;
        let next = self.levels.get(index + 1)?;
        let file = next.file.as_ref()?;
        let is_same_pack = next.source == self.levels[index].source;
        let leads_to_next_pack = matches!(place, Place::Bundled(_)) && is_puzzle(file);
        if is_same_pack || leads_to_next_pack { Some(file) } else { None }
    }

    /// The opponents of the ladder, weakest first, for a player who has the pieces of `family`.
    pub fn ladder_of(&self, family: RuleSet, progress: &Progress) -> Vec<Rung<'_>> {
        let matches = self.ladder.iter().filter(|(_, file)| file.level.rules_of(0).is_like(family));
        matches
            .map(|(opponent, file)| Rung { opponent, file, is_beaten: progress.best(file).solved })
            .collect()
    }

    /// The ladder of the family with which the player has beaten more opponents.
    pub fn ladder(&self, progress: &Progress) -> Vec<Rung<'_>> {
        let [blobs, blocks] = RuleSet::FAMILIES.map(|family| self.ladder_of(family, progress));
        let beaten = |rungs: &[Rung<'_>]| rungs.iter().filter(|rung| rung.is_beaten).count();
        if beaten(&blocks) > beaten(&blobs) { blocks } else { blobs }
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
        if let Some(file) = files.find(|file| file.level.has_mod(name)) {
            return Some(file.clone());
        }
        let is_plain_puzzle = |file: &&LevelFile| {
            is_puzzle(file)
                && file.level.rules.is_like(rules.unwrap_or_default())
                && !file.level.is_practice()
                && file.level.mods.is_empty()
        };
        let bundled = MAIN_PATH.into_iter().flat_map(|section| self.files(section));
        let mut level = bundled.filter(is_plain_puzzle).nth(TOO_SMALL_FOR_MODS)?.level.for_practice();
        level.rules = rules.unwrap_or(level.rules);
        Some(LevelFile::unsaved(level))
    }
}

//! A pack that is about to be installed: what is in it, and what it would take the place of.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::ops::ControlFlow;
use std::path::Path;

use crate::formats::pack::compare_versions;
use crate::store::{LevelFile, Listed, Pack, Progress, Store, Unpacked};
use crate::text::Problem;

/// An unpacked pack that waits for the player to accept it. Dropping it leaves nothing on the disk.
pub struct PendingPack {
    unpacked: Unpacked,
    pub levels: Vec<Listed>,
    /// The installed version of the same pack.
    pub old: Option<Pack>,
}

/// What an update would do to the ticks of the levels that the player has solved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticks {
    pub kept: usize,
    pub lost: usize,
}

impl PendingPack {
    /// Unpacks the file at `path`. `on_progress` is told the share that is done, and may cancel, which gives `None`.
    pub fn open(
        store: &Store,
        path: &Path,
        on_progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Self>, Problem> {
        Ok(store.unpack(path, on_progress)?.map(|unpacked| Self::of(store, unpacked)))
    }

    pub fn of(store: &Store, unpacked: Unpacked) -> Self {
        let levels = store.levels_of(std::slice::from_ref(&unpacked.pack));
        let old = store.installed_version_of(&unpacked.pack);
        Self { unpacked, levels, old }
    }

    pub fn pack(&self) -> &Pack {
        &self.unpacked.pack
    }

    /// How the offered version compares with the installed one, if there is one.
    pub fn age(&self) -> Option<Ordering> {
        self.old.as_ref().map(|old| compare_versions(&self.pack().info.version, &old.info.version))
    }

    /// The levels that can be read.
    pub fn files(&self) -> impl Iterator<Item = &LevelFile> {
        self.levels.iter().filter_map(|listed| listed.file.as_ref())
    }

    /// The names of the mods that the levels run, each once.
    pub fn mods(&self) -> Vec<String> {
        let mut seen = HashSet::new();
        self.files().flat_map(|file| &file.level.mods).filter(|name| seen.insert(*name)).cloned().collect()
    }

    pub fn ticks(&self, progress: &Progress) -> Ticks {
        let Some(old) = &self.old else { return Ticks::default() };
        let coming: HashSet<String> = self.files().map(|file| file.level.puzzle_id()).collect();
        let solved: Vec<_> = old.files().flatten().filter(|file| progress.best(file).solved).collect();
        let kept = solved.iter().filter(|file| coming.contains(&file.level.puzzle_id())).count();
        Ticks { kept, lost: solved.len() - kept }
    }

    /// Installs the pack.
    pub fn accept(self, store: &Store) -> Result<Pack, Problem> {
        // Each level holds the pack, which would have to be copied while they do.
        drop(self.levels);
        store.install(self.unpacked)
    }
}

//! A folder of levels being arranged. Every change goes straight to its files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::mpsc::TryRecvError;

use super::finding::{Finding, Rating};
use super::survey::{Report, Survey};
use crate::formats::level;
use crate::formats::pack::PackInfo;
use crate::mods::game::new_seed;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::{LevelFile, Pack, Store, files, order_name};
use crate::text::Problem;

/// Within the pack. It is hidden, so it is neither listed nor exported.
const REMOVED: &str = ".removed";

pub struct Entry {
    /// Within the pack's folder.
    pub path: PathBuf,
    /// As it is written.
    pub file: Result<LevelFile, Problem>,
    report: Option<Report>,
    /// Whether the report is known to hold for the files as they now are.
    is_checked: bool,
}

impl Entry {
    pub fn name(&self) -> String {
        self.file.as_ref().map_or_else(|_| files::stem(&self.path), |file| file.level.name().to_owned())
    }

    /// `None` until it has been examined.
    pub fn finding(&self) -> Option<Finding> {
        match &self.file {
            Ok(_) => self.report.as_ref().map(|report| report.finding.clone()),
            Err(problem) => Some(Finding::broken(problem.clone())),
        }
    }

    pub fn rating(&self) -> Option<&Rating> {
        self.report.as_ref()?.rating.as_ref()
    }

    fn is_pending(&self) -> bool {
        !self.is_checked || self.report.as_ref().is_some_and(|report| !report.is_final)
    }
}

pub struct PackDraft {
    pub(super) store: Store,
    pub pack: Pack,
    /// Its texts may be changed here, and are written by [`Self::save_texts`].
    pub info: PackInfo,
    pub entries: Vec<Entry>,
    survey: Option<Survey>,
}

impl PackDraft {
    pub fn open(store: &Store, folder: &Path) -> Self {
        let pack = Pack::at(folder);
        let mut draft =
            Self { store: store.clone(), info: pack.info.clone(), pack, entries: Vec::new(), survey: None };
        draft.reload();
        draft
    }

    /// In a new folder among the user's levels.
    pub fn create(store: &Store, title: &str) -> Result<Self, Problem> {
        let name = files::slug(title);
        let names = [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        let folder = names.map(|name| store.levels_folder().join(name)).find(|folder| !folder.exists());
        let mut draft = Self::open(store, &folder.expect("the numbers never end"));
        // Two authors' packs of one title must not pass for versions of each other.
        draft.info.id = format!("{name}-{}", new_seed());
        (draft.info.title, draft.info.version) = (title.to_owned(), "1.0".into());
        draft.save().map(|()| draft)
    }

    /// Reads the folder again. Texts that have been changed here stay.
    pub fn reload(&mut self) {
        let fresh = Pack::at(&self.pack.folder);
        let old = std::mem::replace(&mut self.pack, fresh);
        if self.info == old.info {
            self.info = self.pack.info.clone();
        }
        let mut reports: HashMap<_, _> = self.entries.drain(..).map(|it| (it.path, it.report)).collect();
        let entry = |path: &PathBuf| {
            let file = self.pack.level(path);
            let report = reports.remove(path).flatten().filter(|_| file.is_ok());
            Entry { path: path.clone(), is_checked: file.is_err(), file, report }
        };
        (self.entries, self.survey) = (self.pack.levels.iter().map(entry).collect(), None);
    }

    /// Takes in what has been found, and says whether more is to come.
    pub fn poll(&mut self) -> bool {
        if self.survey.is_none() && self.is_busy() {
            let pending = self.entries.iter().enumerate().filter(|(_, entry)| entry.is_pending());
            let tasks = pending.filter_map(|(at, it)| Some((at, it.file.clone().ok()?, it.report.clone())));
            self.survey = Some(Survey::start(&self.store, tasks.collect()));
        }
        while let Some(survey) = &self.survey {
            match survey.reports.try_recv() {
                Ok((at, report)) => {
                    (self.entries[at].report, self.entries[at].is_checked) = (Some(report), true)
                }
                Err(TryRecvError::Empty) => break,
                Err(TryRecvError::Disconnected) => self.survey = None,
            }
        }
        self.is_busy()
    }

    /// Leaves the processor to others until the next [`Self::poll`].
    pub fn pause(&mut self) {
        self.survey = None;
    }

    pub fn is_busy(&self) -> bool {
        self.entries.iter().any(Entry::is_pending)
    }

    /// How many levels have been examined as they now are.
    pub fn checked(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_checked).count()
    }

    pub fn save_texts(&mut self) -> Result<(), Problem> {
        if self.info == self.pack.info { Ok(()) } else { self.save() }
    }

    /// With the order of [`Self::entries`]. Whatever happens, the draft is then what the folder holds.
    pub(super) fn save(&mut self) -> Result<(), Problem> {
        let order = self.entries.iter().map(|entry| order_name(&entry.path)).collect();
        let saved = self.pack.save_info(&PackInfo { order, ..self.info.clone() });
        self.info = self.pack.info.clone();
        self.reload();
        saved
    }

    pub(super) fn insert(&mut self, at: usize, path: &Path) {
        let path = path.strip_prefix(&self.pack.folder).unwrap_or(path).to_owned();
        self.entries
            .insert(at, Entry { file: self.pack.level(&path), path, report: None, is_checked: false });
    }

    pub fn move_level(&mut self, from: usize, to: usize) -> Result<(), Problem> {
        let entry = self.entries.remove(from);
        self.entries.insert(to, entry);
        self.save()
    }

    /// Easiest first. Levels with no difficulty go last, in the order that they had.
    pub fn sort_by_difficulty(&mut self) -> Result<(), Problem> {
        let difficulty = |entry: &Entry| entry.rating().map_or(f64::INFINITY, |rating| rating.difficulty.0);
        self.entries.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
        self.save()
    }

    /// Changes the title. The file keeps its name.
    pub fn rename(&mut self, index: usize, title: &str) -> Result<(), Problem> {
        self.change(index, |level| level.title = title.trim().to_owned())
    }

    /// Records the winning line that was found in place of one that no longer wins.
    pub fn mend(&mut self, index: usize) -> Result<(), Problem> {
        let Some((board, line)) = self.entries[index].finding().and_then(|it| it.repair) else {
            return Ok(());
        };
        self.change(index, |level| {
            level.boards.iter_mut().skip(board).take(1).for_each(|it| it.solution = line.clone())
        })
    }

    fn change(&mut self, index: usize, change: impl FnOnce(&mut Level)) -> Result<(), Problem> {
        let path = &self.entries[index].path;
        let file = self.pack.level(path)?;
        let mut level = Level::clone(&file.level);
        change(&mut level);
        let bytes = level::rewrite(file.bytes.as_deref().unwrap_or_default(), &level, &Overrides::new())?;
        files::write(&self.pack.folder.join(path), &bytes).map(|()| self.reload())
    }

    /// Takes the level out of the pack, and says where its file has gone.
    pub fn remove(&mut self, index: usize) -> Result<PathBuf, Problem> {
        let path = self.pack.folder.join(&self.entries[index].path);
        let bytes = files::read_within(&path, u32::MAX as usize)?;
        let kept = files::write_new(&self.pack.folder.join(REMOVED), &files::stem(&path), "toml", &bytes)?;
        std::fs::remove_file(&path).map_err(|error| files::failed("remove", &path, &error))?;
        self.entries.remove(index);
        self.save().map(|()| kept)
    }
}

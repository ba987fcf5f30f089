//! A folder of levels that is being made into a pack.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::copying;
use super::finding::{Finding, Rating};
use super::survey::{Report, Survey, SurveyedLevel};
use super::texts::PackTexts;
use crate::editor::installed::check_not_installed;
use crate::formats::level;
use crate::formats::pack::PackInfo;
use crate::host::{Job, Storage};
use crate::mods::game::new_seed;
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::{LevelFile, Pack, Place, Store, files, order_name};
use crate::text::Problem;

/// The folder within a pack that removed levels go to. It is hidden, so it is neither listed nor exported.
const REMOVED_FOLDER: &str = ".removed";

/// One level of a pack, with what its checks have found.
pub struct Entry {
    /// The level's path within the pack's folder.
    pub path: PathBuf,
    /// The level as it is written, or why it cannot be read.
    pub file: Result<LevelFile, Problem>,
    report: Option<Report>,
    /// Whether the report is known to hold for the files as they are now.
    is_checked: bool,
}

impl Entry {
    /// The level's title, or the name of its file if that cannot be read.
    pub fn name(&self) -> String {
        match &self.file {
            Ok(file) => file.level.name().to_owned(),
            Err(_) => files::stem(&self.path),
        }
    }

    /// `None` until the level has been examined.
    pub fn finding(&self) -> Option<Finding> {
        match &self.file {
            Ok(_) => self.report.as_ref().map(|report| report.finding.clone()),
            Err(problem) => Some(Finding::broken(problem.clone())),
        }
    }

    /// `None` until the level has been rated, and unless it is a puzzle with a known win.
    pub fn rating(&self) -> Option<&Rating> {
        self.report.as_ref()?.rating.as_ref()
    }

    fn needs_survey(&self) -> bool {
        !self.is_checked || self.report.as_ref().is_some_and(|report| report.awaits_rating)
    }
}

/// A pack that is being edited. A change to its levels goes straight to its files.
///
/// Each change starts from what the files hold at that moment, so it keeps what other programs have written.
pub struct PackDocument {
    store: Store,
    /// The pack as it was last read.
    pub pack: Pack,
    /// These may be changed freely. They stay until [`Self::save_texts`] has written them.
    pub texts: PackTexts,
    /// The levels, in order.
    pub entries: Vec<Entry>,
    survey: Option<Job<Survey>>,
}

impl PackDocument {
    pub fn open(store: &Store, folder: &Path) -> Self {
        let pack = Pack::at(folder);
        let mut document = Self {
            store: store.clone(),
            pack,
            texts: PackTexts::default(),
            entries: Vec::new(),
            survey: None,
        };
        document.follow_pack();
        document
    }

    /// Makes an empty pack in a new folder among the user's levels.
    pub fn create(store: &Store, title: &str) -> Result<Self, Problem> {
        let mut document = Self::open(store, &free_folder(store, title));
        document.change_info(|info| {
            info.id = new_id(title);
            info.title = title.to_owned();
            info.version = "1.0".to_owned();
        })?;
        Ok(document)
    }

    /// Whether this is an installed pack. Its next update would delete any change, so all changes are refused.
    pub fn is_installed(&self) -> bool {
        self.store.is_installed(&self.pack.folder)
    }

    /// Copies the pack to a new folder among the user's levels, as a pack of their own.
    pub fn make_own_copy(&self) -> Result<Self, Problem> {
        let title = self.pack.title();
        let folder = free_folder(&self.store, &title);
        copying::copy_folder(&self.pack.folder, &folder)?;
        let mut copy = Self::open(&self.store, &folder);
        copy.change_info(|info| info.id = new_id(&title))?;
        Ok(copy)
    }

    /// Reads the folder again. Texts that have been typed and not saved stay.
    pub fn reload(&mut self) {
        self.pack = Pack::at(&self.pack.folder);
        self.follow_pack();
    }

    /// Brings the texts and the entries up to date with [`Self::pack`].
    fn follow_pack(&mut self) {
        if self.pack.problem.is_none() {
            self.texts.follow(&self.pack.info);
        }
        self.survey = None;
        // The old reports are shown until the survey has confirmed or replaced them.
        let mut reports: HashMap<_, _> =
            self.entries.drain(..).map(|entry| (entry.path, entry.report)).collect();
        for path in &self.pack.levels {
            let file = self.pack.level(path);
            let report = if file.is_ok() { reports.remove(path).flatten() } else { None };
            self.entries.push(Entry { path: path.clone(), is_checked: file.is_err(), file, report });
        }
    }

    /// Keeps the levels' checks running, takes in their results, and returns whether more are to come. It never waits.
    pub fn poll(&mut self) -> bool {
        if self.survey.is_none() && self.is_busy() {
            self.survey = Some(self.start_survey());
        }
        while let Some(answer) = self.survey.as_ref().and_then(Job::poll) {
            match answer {
                Ok((index, report)) => self.set_report(index, report),
                Err(error) => self.give_up_survey(&error.problem),
            }
        }
        self.survey.take_if(|survey| survey.is_done());
        self.is_busy()
    }

    fn start_survey(&self) -> Job<Survey> {
        let mut levels = Vec::new();
        for (index, entry) in self.entries.iter().enumerate() {
            if entry.needs_survey()
                && let Ok(file) = &entry.file
            {
                levels.push(SurveyedLevel { index, file: file.clone(), last_report: entry.report.clone() });
            }
        }
        Job::start(Survey { store: self.store.clone(), levels })
    }

    fn set_report(&mut self, index: usize, report: Report) {
        self.entries[index].report = Some(report);
        self.entries[index].is_checked = true;
    }

    /// Reports `problem` for each level that the survey has not finished, so that it is not started again.
    fn give_up_survey(&mut self, problem: &Problem) {
        self.survey = None;
        for index in 0..self.entries.len() {
            if self.entries[index].needs_survey() {
                self.set_report(index, Report::failed(problem.clone()));
            }
        }
    }

    /// Stops the checks until the next [`Self::poll`].
    pub fn pause(&mut self) {
        self.survey = None;
    }

    /// Whether any level has still to be examined or rated.
    pub fn is_busy(&self) -> bool {
        self.entries.iter().any(Entry::needs_survey)
    }

    /// How many levels have been examined as they are now.
    pub fn checked_count(&self) -> usize {
        self.entries.iter().filter(|entry| entry.is_checked).count()
    }

    /// Writes the texts that have been typed, except those with a conflict. If it fails, they stay for another try.
    pub fn save_texts(&mut self) -> Result<(), Problem> {
        if !self.texts.is_unsaved() {
            return Ok(());
        }
        check_not_installed(&self.store, &self.pack.folder)?;
        let mut info_file = self.pack.info_document();
        info_file.load()?;
        self.texts.follow(&info_file);
        self.texts.write_into(&mut info_file);
        info_file.save()?;
        self.texts.follow(&info_file);
        self.pack.info = PackInfo::clone(&info_file);
        Ok(())
    }

    /// Changes `pack.toml` as it is now. Whether or not that works, the document then shows what the folder holds.
    fn change_info(&mut self, change: impl FnOnce(&mut PackInfo)) -> Result<(), Problem> {
        check_not_installed(&self.store, &self.pack.folder)?;
        let mut info_file = self.pack.info_document();
        let saved = info_file.load().and_then(|()| {
            change(&mut info_file);
            info_file.save()
        });
        self.reload();
        saved
    }

    /// The paths of the levels as the folder has them now, which another program may have changed.
    fn order_on_disk(&self) -> Vec<PathBuf> {
        Pack::at(&self.pack.folder).levels
    }

    fn save_order(&mut self, order: &[PathBuf]) -> Result<(), Problem> {
        self.change_info(|info| info.order = order.iter().map(|path| order_name(path)).collect())
    }

    pub fn move_level(&mut self, from: usize, to: usize) -> Result<(), Problem> {
        let mut order = self.order_on_disk();
        if let Some(from) = order.iter().position(|path| *path == self.entries[from].path) {
            let path = order.remove(from);
            order.insert(to.min(order.len()), path);
        }
        self.save_order(&order)
    }

    /// Puts the easiest level first. Levels with no difficulty go last, in the order that they had.
    pub fn sort_by_difficulty(&mut self) -> Result<(), Problem> {
        let rated = self.entries.iter().filter_map(|entry| Some((&entry.path, entry.rating()?.difficulty.0)));
        let difficulties: HashMap<&PathBuf, f64> = rated.collect();
        let difficulty = |path: &PathBuf| difficulties.get(path).copied().unwrap_or(f64::INFINITY);
        let mut order = self.order_on_disk();
        order.sort_by(|one, other| difficulty(one).total_cmp(&difficulty(other)));
        self.save_order(&order)
    }

    /// Adds copies of these levels at the end. If one fails, those before it stay.
    pub fn add(&mut self, files: &[LevelFile]) -> Result<(), Problem> {
        let mut order = self.order_on_disk();
        let written = files.iter().try_for_each(|file| {
            let mut level = Level::clone(&file.as_written().level);
            if level.title.trim().is_empty() && file.place == Place::Nowhere {
                level.title = t!("Level %{number}", number = order.len() + 1);
            }
            order.push(self.write_copy(&self.pack.folder, file, level)?);
            Ok(())
        });
        let ordered = self.save_order(&order);
        written.and(ordered)
    }

    /// Adds a copy of a level right after it.
    pub fn duplicate(&mut self, index: usize) -> Result<(), Problem> {
        let original = &self.entries[index].path;
        let file = self.pack.level(original)?;
        let title = t!("%{name} (copy)", name = file.level.name());
        let mut order = self.order_on_disk();
        let folder = file.place.folder().unwrap_or(&self.pack.folder);
        let copy = self.write_copy(folder, &file, Level { title, ..Level::clone(&file.level) })?;
        let after_original = order.iter().position(|path| path == original).map_or(order.len(), |at| at + 1);
        order.insert(after_original, copy);
        self.save_order(&order)
    }

    /// Returns the path of the copy within the pack.
    fn write_copy(&self, folder: &Path, original: &LevelFile, level: Level) -> Result<PathBuf, Problem> {
        check_not_installed(&self.store, folder)?;
        let path = copying::write_level(&self.store, folder, original, level)?;
        Ok(path.strip_prefix(&self.pack.folder).unwrap_or(&path).to_owned())
    }

    /// Changes a level's title. Its file keeps its name.
    pub fn rename(&mut self, index: usize, title: &str) -> Result<(), Problem> {
        self.change_level(index, |level| level.title = title.trim().to_owned())
    }

    /// Records the winning line that was found, in place of a solution that no longer wins.
    pub fn mend(&mut self, index: usize) -> Result<(), Problem> {
        let Some((board, line)) = self.entries[index].finding().and_then(|finding| finding.repair) else {
            return Ok(());
        };
        self.change_level(index, |level| {
            if let Some(board) = level.boards.get_mut(board) {
                board.solution = line;
            }
        })
    }

    fn change_level(&mut self, index: usize, change: impl FnOnce(&mut Level)) -> Result<(), Problem> {
        let path = self.editable_path(index)?;
        let file = self.pack.level(&self.entries[index].path)?;
        let mut level = Level::clone(&file.level);
        change(&mut level);
        let bytes = level::rewrite(file.bytes.as_deref().unwrap_or_default(), &level, &Overrides::new())?;
        files::write_level(&path, &bytes)?;
        self.reload();
        Ok(())
    }

    /// Takes a level out of the pack, and returns where its file has gone.
    pub fn remove(&mut self, index: usize) -> Result<PathBuf, Problem> {
        let path = self.editable_path(index)?;
        let bytes = files::read_within(&path, u32::MAX as usize)?;
        let kept =
            files::write_new(&self.pack.folder.join(REMOVED_FOLDER), &files::stem(&path), "toml", &bytes)?;
        files::remove(&path)?;
        self.save_order(&self.order_on_disk())?;
        Ok(kept)
    }

    /// The whole path of a level, unless it is part of an installed pack.
    fn editable_path(&self, index: usize) -> Result<PathBuf, Problem> {
        let path = self.pack.folder.join(&self.entries[index].path);
        check_not_installed(&self.store, &path)?;
        Ok(path)
    }
}

/// A folder among the user's levels that is named after `title` and does not exist yet.
fn free_folder(store: &Store, title: &str) -> PathBuf {
    let name = files::slug(title);
    let mut folder = store.levels_folder().join(&name);
    let mut number = 1;
    while Storage::exists(&folder) {
        number += 1;
        folder = store.levels_folder().join(format!("{name}-{number}"));
    }
    folder
}

/// An id for a new pack. It has a random part, so that two packs of one title do not pass for versions of each other.
fn new_id(title: &str) -> String {
    format!("{}-{}", files::slug(title), new_seed())
}

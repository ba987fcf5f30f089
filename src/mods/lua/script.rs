//! A mod's source: one file, or a folder of them.
//!
//! Everywhere in `mods::lua`, a `line` is one number for a line of any of the mod's Lua files. Lines of the
//! main file have their plain numbers. [`Script::problem`] turns the number back into a file and a line.

use std::borrow::Cow;
use std::fmt::Display;
use std::sync::Arc;

use mlua::Function;

use super::{Fault, OnDrawFault};
use crate::formats::replay::OLD_MOD_MARK;
use crate::host::{JobError, Watched};
use crate::rules::mod_files::{MAIN_FILE, ModFiles, ModSource, is_lua};
use crate::rules::parts::{CellKind, short_name};
use crate::rules::saved::{SavedData, SavedTable};
use crate::text::Problem;

/// More lines than a file within the size limit can have.
const LINES_PER_FILE: usize = 1 << 21;

/// Lua cuts a longer name of a file, which could then not be found in its messages.
const MAX_CHUNK_NAME_BYTES: usize = 56;

/// A mod's source, and how it is to be run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Script {
    /// The name of its folder, or of its file without `.lua`. Levels ask for it by this.
    pub name: String,
    /// What messages call its main file.
    pub file: String,
    /// The text of its main file.
    pub text: Arc<str>,
    /// All the files of its folder, if it is one.
    pub files: ModFiles,
    /// Whether each call of a hook is to leave a [`crate::rules::Note::Call`].
    pub is_traced: bool,
    /// Whether it is the player's own choice of looks. Then it runs beside a game, and is no part of it.
    pub is_overlay: bool,
    pub on_draw_fault: OnDrawFault,
    /// What `game.saved` holds when a game starts.
    pub saved: SavedTable,
    /// The side of a match that it runs on, from 0. Outside versus it is 0.
    pub side: usize,
}

impl Watched for Script {
    fn stuck_error(&self, line: Option<usize>) -> JobError {
        let cause =
            t!("it ran for too long in one turn; look for a slow string pattern or a huge string or table");
        JobError { culprit: self.name.clone(), problem: self.problem(line, cause) }
    }
}

impl Script {
    pub fn new(name: &str, file: String, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            file,
            text: text.into(),
            files: ModFiles::default(),
            is_traced: false,
            is_overlay: false,
            on_draw_fault: OnDrawFault::Warn,
            saved: SavedTable::default(),
            side: 0,
        }
    }

    /// `folder` is what messages call the folder.
    pub fn from_folder(name: &str, folder: &str, files: ModFiles) -> Self {
        let main = files.get(MAIN_FILE).unwrap_or_default();
        let file = format!("{}/{MAIN_FILE}", folder.trim_end_matches(['/', '\\']));
        Self { files, ..Self::new(name, file, &String::from_utf8_lossy(&main)) }
    }

    /// These mods, each starting from the table that `saved` has under its name, or else from an empty one.
    pub fn starting_from(scripts: &[Self], saved: &SavedData) -> Vec<Self> {
        let start = |script: &Self| Self {
            saved: saved.get(&script.name).cloned().unwrap_or_default(),
            ..script.clone()
        };
        scripts.iter().map(start).collect()
    }

    /// Whether it is part of the game, and not an overlay.
    pub fn is_of_the_game(&self) -> bool {
        !self.is_overlay
    }

    /// Whether a replay of format 1 or 2 has carried it. Then it runs as it did when that was recorded.
    pub(super) fn is_from_old_replay(&self) -> bool {
        self.text.trim_end().ends_with(OLD_MOD_MARK)
    }

    pub fn is_folder(&self) -> bool {
        !self.files.is_empty()
    }

    /// The mod as a level carries it.
    pub fn source(&self) -> ModSource {
        if self.is_folder() {
            ModSource::Folder(self.files.clone())
        } else {
            ModSource::File(self.text.clone())
        }
    }

    pub fn same_source(&self, other: &Self) -> bool {
        self.text == other.text && self.files.iter().eq(other.files.iter())
    }

    /// The name of its file or its folder.
    pub fn file_name(&self) -> String {
        Self::file_name_for(&self.name, self.is_folder())
    }

    /// The name of the file or the folder that holds the mod called `name`.
    pub fn file_name_for(name: &str, is_folder: bool) -> String {
        if is_folder { name.to_owned() } else { format!("{name}.lua") }
    }

    /// Its Lua files other than the main one, each with its path.
    pub(super) fn modules(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().filter(|(path, _)| is_lua(path) && !path.eq_ignore_ascii_case(MAIN_FILE))
    }

    pub(super) fn chunk_names(&self) -> ChunkNames {
        let main = match self.is_folder() {
            true => MAIN_FILE.to_owned(),
            false => format!("{}.lua", &self.name[..self.name.floor_char_boundary(40)]),
        };
        let mut names = vec![main];
        for (path, _) in self.modules() {
            let start = path.ceil_char_boundary(path.len().saturating_sub(MAX_CHUNK_NAME_BYTES));
            names.push(path[start..].to_owned());
        }
        ChunkNames(names)
    }

    /// The text of each of its Lua files, the main one first.
    pub(super) fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        let modules = self.modules().map(|(_, bytes)| String::from_utf8_lossy(bytes));
        std::iter::once(Cow::from(&*self.text)).chain(modules)
    }

    /// The first line that `search` finds in any of its Lua files. `search` counts a file's lines from 1.
    pub(super) fn find_line(&self, search: impl Fn(&str) -> Option<usize>) -> Option<usize> {
        self.texts().enumerate().find_map(|(file, text)| Some(Self::line_in(file, search(&text)?)))
    }

    /// The one number for a line of the file that has this place in [`Self::texts`].
    pub(super) fn line_in(file: usize, line: usize) -> usize {
        file * LINES_PER_FILE + line
    }

    pub(super) fn text_of_line(&self, line: usize) -> Option<String> {
        let text = self.texts().nth(line / LINES_PER_FILE)?;
        let index = (line % LINES_PER_FILE).checked_sub(1)?;
        text.lines().nth(index).map(str::to_owned)
    }

    /// What messages call the module that a line is in. `None` for a line of the main file.
    fn module_file(&self, line: usize) -> Option<String> {
        let (path, _) = self.modules().nth((line / LINES_PER_FILE).checked_sub(1)?)?;
        let (before, after) = self.file.rsplit_once(MAIN_FILE)?;
        Some(format!("{before}{path}{after}"))
    }

    /// A problem that names the file that the line is in.
    pub(super) fn problem(&self, line: Option<usize>, cause: impl Display) -> Problem {
        let module = line.and_then(|line| self.module_file(line));
        let file = module.unwrap_or_else(|| self.file.clone());
        Problem::new(file, line.map(|line| line % LINES_PER_FILE), cause)
    }

    pub(super) fn fault(&self, line: Option<usize>, cause: impl Display) -> Fault {
        Fault::new(&self.name, self.problem(line, cause))
    }

    /// A fault of the part of its `mod` table that these keys lead to.
    pub fn fault_in(&self, keys: &[&str], cause: impl Display) -> Fault {
        self.fault(self.line_along(keys.iter().copied()), cause)
    }

    /// The warning for one of its cells that has the same letter as `other`.
    pub fn shared_letter_warning(&self, kind: &CellKind, other: &CellKind) -> Problem {
        let name = short_name(&kind.id);
        let cause = t!(
            "the cells `%{other}` and `%{name}` both have the letter `%{letter}`; give one another `letter`",
            other = short_name(&other.id),
            name,
            letter = kind.letter
        );
        self.fault_in(&["mod", "cells", name], cause).problem
    }

    /// Guesses the line of the main file that defines a nested key, since Lua keeps no lines for those.
    /// It looks for each word in turn, from the line where it has found the one before.
    pub(super) fn line_along<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let mut found: Option<usize> = None;
        for word in words.into_iter().filter(|word| !word.is_empty()) {
            let mut lines = self.text.lines().zip(1..).skip(found.unwrap_or(1) - 1);
            if let Some((_, number)) = lines.find(|(line, _)| has_word(without_comment(line), word)) {
                found = Some(number);
            }
        }
        found
    }

    /// The first line of any of its files that has exactly this text in quotes.
    pub(super) fn line_quoting(&self, text: &str) -> Option<usize> {
        let spellings = ['"', '\''].map(|quote| format!("{quote}{text}{quote}"));
        let has_it = |line: &str| spellings.iter().any(|quoted| without_comment(line).contains(quoted));
        self.find_line(|file| Some(file.lines().position(has_it)? + 1))
    }

    /// The line where one of its functions starts.
    pub(super) fn line_of(&self, function: &Function) -> Option<usize> {
        let info = function.info();
        let line = info.line_defined?;
        match info.short_src {
            Some(chunk) if self.is_folder() => self.chunk_names().line(&chunk, line).or(Some(line)),
            _ => Some(line),
        }
    }
}

fn without_comment(line: &str) -> &str {
    line.split("--").next().unwrap_or(line)
}

fn has_word(code: &str, word: &str) -> bool {
    code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
}

/// What Lua calls each of a mod's files in its messages, the main one first.
pub(super) struct ChunkNames(Vec<String>);

impl ChunkNames {
    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn of_main_file(&self) -> &str {
        &self.0[0]
    }

    /// In the order of [`Script::modules`].
    pub fn of_modules(&self) -> &[String] {
        &self.0[1..]
    }

    /// The one number for a line of a chunk. `None` if the chunk is not one of the mod's files.
    pub fn line(&self, chunk: &str, line: usize) -> Option<usize> {
        let file = self.iter().position(|known| known == chunk)?;
        Some(file * LINES_PER_FILE + line.min(LINES_PER_FILE - 1))
    }
}

//! A mod's source: one file, or a folder of them.
//!
//! Wherever this module's callers hold a `line`, it is a line of any of the mod's Lua files as one number,
//! of which those of the main file are the plain ones. [`Script::problem`] takes it apart again.

use std::borrow::Cow;
use std::sync::Arc;

use mlua::Function;

use super::Fault;
use crate::host::{JobError, Watched};
use crate::rules::mod_files::{MAIN_FILE, ModFiles, ModSource, is_lua};
use crate::rules::parts::{CellKind, short_name};
use crate::text::Problem;

/// More than a file within the size limit can have.
const LINES_PER_FILE: usize = 1 << 21;

/// Lua cuts a longer name of a file, which could then not be found in its messages.
const CHUNK_NAME_BYTES: usize = 56;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// The name of its folder, or of its file without `.lua`, by which levels ask for it.
    pub name: String,
    /// What messages call its main file.
    pub file: String,
    /// Of its main file.
    pub text: Arc<str>,
    /// All of its folder, if it is one.
    pub files: ModFiles,
    /// Whether each call of a hook is to leave a [`crate::rules::Note::Call`].
    pub is_traced: bool,
    /// Whether it is the player's own choice of looks. It runs beside a game, and is no part of it.
    pub is_overlay: bool,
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
        }
    }

    /// `folder` is what messages call it.
    pub fn from_folder(name: &str, folder: &str, files: ModFiles) -> Self {
        let main = files.get(MAIN_FILE).unwrap_or_default();
        let file = format!("{}/{MAIN_FILE}", folder.trim_end_matches(['/', '\\']));
        Self { files, ..Self::new(name, file, &String::from_utf8_lossy(&main)) }
    }

    pub fn is_of_the_game(&self) -> bool {
        !self.is_overlay
    }

    pub fn is_folder(&self) -> bool {
        !self.files.is_empty()
    }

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

    /// Of its file or its folder.
    pub fn file_name(&self) -> String {
        if self.is_folder() { self.name.clone() } else { format!("{}.lua", self.name) }
    }

    /// Its Lua files beside the main one.
    pub(super) fn modules(&self) -> impl Iterator<Item = (&str, &Arc<[u8]>)> {
        self.files.iter().filter(|(path, _)| is_lua(path) && !path.eq_ignore_ascii_case(MAIN_FILE))
    }

    /// What Lua calls each of its files, the main one first.
    pub(super) fn chunks(&self) -> Chunks {
        let main = match self.is_folder() {
            true => MAIN_FILE.to_owned(),
            false => format!("{}.lua", &self.name[..self.name.floor_char_boundary(40)]),
        };
        let end =
            |path: &str| path[path.ceil_char_boundary(path.len().saturating_sub(CHUNK_NAME_BYTES))..].into();
        Chunks([main].into_iter().chain(self.modules().map(|(path, _)| end(path))).collect())
    }

    /// The main file's first.
    fn texts(&self) -> impl Iterator<Item = Cow<'_, str>> {
        [Cow::from(&*self.text)]
            .into_iter()
            .chain(self.modules().map(|(_, bytes)| String::from_utf8_lossy(bytes)))
    }

    pub(super) fn text_of_line(&self, line: usize) -> Option<String> {
        let text = self.texts().nth(line / LINES_PER_FILE)?;
        text.lines().nth((line % LINES_PER_FILE).checked_sub(1)?).map(str::to_owned)
    }

    /// It names the file that the line is in.
    pub(super) fn problem(&self, line: Option<usize>, cause: impl std::fmt::Display) -> Problem {
        let module = line.and_then(|line| self.modules().nth((line / LINES_PER_FILE).checked_sub(1)?));
        let file = match module.zip(self.file.rsplit_once(MAIN_FILE)) {
            Some(((path, _), (folder, rest))) => format!("{folder}{path}{rest}"),
            None => self.file.clone(),
        };
        Problem::new(file, line.map(|line| line % LINES_PER_FILE), cause)
    }

    pub(super) fn fault(&self, line: Option<usize>, cause: impl std::fmt::Display) -> Fault {
        Fault::new(&self.name, self.problem(line, cause))
    }

    /// A fault of the part of its `mod` table that these keys lead to.
    pub fn fault_in(&self, keys: &[&str], cause: impl std::fmt::Display) -> Fault {
        self.fault(self.line_along(keys.iter().copied()), cause)
    }

    /// The warning for one of its cells that has the letter of `other`.
    pub fn shared_letter(&self, kind: &CellKind, other: &CellKind) -> Problem {
        let name = short_name(&kind.id);
        let cause = t!(
            "the cells `%{other}` and `%{name}` both have the letter `%{letter}`; give one another `letter`",
            other = short_name(&other.id),
            name,
            letter = kind.letter
        );
        self.fault_in(&["mod", "cells", name], cause).problem
    }

    /// The line of the main file that is reached by finding each word in code, from the one before it on.
    /// Lua keeps no lines for what a file has defined, so this is the nearest thing.
    pub(super) fn line_along<'a>(&self, words: impl IntoIterator<Item = &'a str>) -> Option<usize> {
        let find = |from: Option<usize>, word: &str| {
            let has_word = |line: &str| {
                let code = line.split("--").next().unwrap_or(line);
                code.split(|c: char| !c.is_alphanumeric() && c != '_').any(|found| found == word)
            };
            let mut lines = self.text.lines().zip(1..).skip(from.map_or(0, |line| line - 1));
            lines.find(|(line, _)| has_word(line)).map(|(_, number)| number).or(from)
        };
        words.into_iter().filter(|word| !word.is_empty()).fold(None, find)
    }

    /// The first line of any of its files that has this text as a string of its own.
    pub(super) fn line_quoting(&self, text: &str) -> Option<usize> {
        let quoted = ['"', '\''].map(|quote| format!("{quote}{text}{quote}"));
        let has_it = |line: &str| {
            quoted.iter().any(|it| line.split("--").next().is_some_and(|code| code.contains(it)))
        };
        let in_file = |(index, file): (usize, Cow<'_, str>)| {
            Some(index * LINES_PER_FILE + file.lines().position(has_it)? + 1)
        };
        self.texts().enumerate().find_map(in_file)
    }

    /// Where one of its functions starts.
    pub(super) fn line_of(&self, function: &Function) -> Option<usize> {
        let info = function.info();
        let in_module =
            |line| self.is_folder().then(|| self.chunks().line(info.short_src.as_deref()?, line))?;
        info.line_defined.map(|line| in_module(line).unwrap_or(line))
    }

    #[cfg(test)]
    pub fn of(name: &str, text: &str) -> Self {
        Self::new(name, format!("{name}.lua"), text)
    }
}

/// What Lua calls a mod's files in its messages.
pub(super) struct Chunks(pub Vec<String>);

impl Chunks {
    /// `None` if the chunk is not one of these.
    pub fn line(&self, chunk: &str, line: usize) -> Option<usize> {
        let index = self.0.iter().position(|known| known == chunk)?;
        Some(index * LINES_PER_FILE + line.min(LINES_PER_FILE - 1))
    }
}

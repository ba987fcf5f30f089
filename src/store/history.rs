//! Every game that the player has finished, one line of JSON each. Lines are only ever added, so a kill or a
//! full disk can damage no more than the one that was being written.

use std::collections::HashMap;
use std::io;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::{Store, files};
use crate::host::{Storage, clock, parallel_map};
use crate::rules::RuleSet;
use crate::text::Problem;
use crate::text::words::Named;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Activity {
    /// An endless game for the score.
    #[default]
    Solo,
    /// A game in which only the time counts.
    Race,
    Versus,
    Puzzle,
    Rated,
    Streak,
    Rush,
}

/// One finished game. It has no nested values, so that it can also be a row of a table.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct HistoryEntry {
    pub format: u32,
    pub at: Timestamp,
    pub activity: Activity,
    /// What tells its level from others in every language.
    pub level: String,
    pub title: String,
    pub rules: String,
    pub won: bool,
    /// Whether it was played as designed and without help, and so can be a personal best.
    pub counts: bool,
    /// For a streak or a rush, this is the number of puzzles solved.
    pub score: i64,
    pub best_chain: usize,
    /// The number of turns that cleared anything.
    pub chains: usize,
    /// The number of links in all of those chains.
    pub links: usize,
    pub lines: usize,
    pub pieces: usize,
    pub sent: u64,
    pub frames: u32,
    /// The theme of a rated puzzle.
    pub theme: String,
    /// The player's rating after a rated puzzle.
    pub rating: Option<u32>,
    /// The player's rating in that theme after it.
    pub theme_rating: Option<u32>,
    /// The id of a rated puzzle.
    pub puzzle: String,
    pub puzzle_rating: Option<u32>,
    /// The TOML of a rated puzzle that was missed, so that it can be served again.
    pub missed_puzzle: String,
    /// The name of its file in the replays folder.
    pub replay: String,
    /// The keys that were pressed in a timed game of tetrominoes. Older lines have none.
    pub keys: Option<u32>,
    pub finesse_faults: Option<u32>,
    /// In a race for lines, the frames at which each quarter of them had been cleared, with spaces between.
    pub splits: String,
}

impl HistoryEntry {
    /// An entry with nothing but its activity and the present second.
    pub fn now(activity: Activity) -> Self {
        let at = Timestamp::from_second(clock::now().as_second()).unwrap_or_default();
        Self { format: FORMAT, at, activity, ..Self::default() }
    }

    /// The one of [`RuleSet::FAMILIES`] that the player's board was of.
    pub fn family(&self) -> RuleSet {
        if self.rules == RuleSet::Tetromino.name() { RuleSet::Tetromino } else { RuleSet::Tsu }
    }
}

/// What has been read from the history.
#[derive(Debug, Default)]
pub struct Reading {
    /// The games in the order in which they were played, whatever the clock said.
    pub entries: Vec<HistoryEntry>,
    /// The numbers of the lines that are damaged, or from a newer version.
    pub skipped: Vec<usize>,
}

/// The history file, and the games that could not be added to it yet.
pub struct History {
    path: PathBuf,
    unsaved: Vec<HistoryEntry>,
}

impl History {
    pub fn new(store: &Store) -> Self {
        Self { path: store.home.join("history.jsonl"), unsaved: Vec::new() }
    }

    /// What the file holds now, from every running copy, and what could not be saved yet.
    pub fn read(&self) -> Result<Reading, Problem> {
        let bytes = files::read_if_present(&self.path)?.unwrap_or_default();
        let (text, _, _) = encoding_rs::UTF_8.decode(&bytes);
        let lines: Vec<&str> = text.lines().collect();
        let entries = parallel_map(&lines, |line| serde_json::from_str::<HistoryEntry>(line));
        let mut reading = Reading::default();
        for (index, entry) in entries.into_iter().enumerate() {
            match entry {
                Ok(entry) if entry.format == FORMAT => reading.entries.push(entry),
                _ if lines[index].trim().is_empty() => {}
                _ => reading.skipped.push(index + 1),
            }
        }
        reading.entries.extend(self.unsaved.iter().cloned());
        Ok(reading)
    }

    /// Adds a game and saves it. If that fails, the game stays in memory.
    pub fn add(&mut self, entry: HistoryEntry) -> Result<(), Problem> {
        self.unsaved.push(entry);
        self.save()
    }

    /// Saves what an earlier try could not.
    pub fn save(&mut self) -> Result<(), Problem> {
        if !self.unsaved.is_empty() {
            let _lock = files::lock(&self.path)?;
            self.append().map_err(|error| files::failed("save", &self.path, &error))?;
            self.unsaved.clear();
        }
        Ok(())
    }

    /// Merges in the history of another data folder, and returns how many games were new. Each history keeps its own
    /// order, and the two are interleaved by time. Lines that cannot be read are kept too.
    pub(super) fn import(&self, bytes: &[u8]) -> Result<usize, Problem> {
        let _lock = files::lock(&self.path)?;
        let own_bytes = files::read_if_present(&self.path)?.unwrap_or_default();
        let ours = Line::all_in(&own_bytes);
        // Two games can be alike to the second, so each of ours stands for only one of theirs.
        let mut unmatched = HashMap::<&[u8], usize>::new();
        for line in &ours {
            *unmatched.entry(&line.meaning).or_default() += 1;
        }
        let mut theirs = Line::all_in(bytes);
        theirs.retain(|line| match unmatched.get_mut(&line.meaning[..]) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
        if theirs.is_empty() {
            return Ok(0);
        }
        let mut merged = Vec::new();
        let mut waiting = theirs.iter().peekable();
        for line in &ours {
            while let Some(earlier) = waiting.next_if(|other| other.at < line.at) {
                merged.extend([earlier.bytes, b"\n"]);
            }
            merged.extend([line.bytes, b"\n"]);
        }
        merged.extend(waiting.flat_map(|line| [line.bytes, b"\n"]));
        files::write_any_size(&self.path, &merged.concat())?;
        Ok(theirs.iter().filter(|line| line.at.is_some()).count())
    }

    fn append(&self) -> io::Result<()> {
        let mut lines = Vec::new();
        for entry in &self.unsaved {
            serde_json::to_writer(&mut lines, entry)?;
            lines.push(b'\n');
        }
        Storage::append_lines(&self.path, &lines)
    }
}

/// A line of a history file, for merging.
struct Line<'a> {
    bytes: &'a [u8],
    /// The time of its game, unless it is damaged.
    at: Option<Timestamp>,
    /// The line as this version would write it, so that spacing and the order of keys make no difference.
    meaning: Vec<u8>,
}

impl<'a> Line<'a> {
    fn all_in(file: &'a [u8]) -> Vec<Self> {
        let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file);
        let lines = file.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|bytes| !bytes.is_empty()).map(Self::of).collect()
    }

    fn of(bytes: &'a [u8]) -> Self {
        let entry = serde_json::from_slice::<HistoryEntry>(bytes).ok().filter(|entry| entry.format == FORMAT);
        let meaning = entry.as_ref().and_then(|entry| serde_json::to_vec(entry).ok());
        Self { bytes, at: entry.map(|entry| entry.at), meaning: meaning.unwrap_or_else(|| bytes.to_vec()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExportFormat {
    Csv,
    Json,
}

impl Store {
    /// Writes the games to a new file in the exports folder, and returns its path.
    pub fn export_history(&self, entries: &[HistoryEntry], format: ExportFormat) -> Result<PathBuf, Problem> {
        let (extension, bytes) = match format {
            ExportFormat::Csv => ("csv", csv_of(entries)),
            ExportFormat::Json => ("json", serde_json::to_vec_pretty(entries).map_err(Into::into)),
        };
        let bytes = bytes.map_err(|error| files::failed("save", &self.exports_folder(), &error))?;
        files::write_new(&self.exports_folder(), "history", extension, &bytes)
    }
}

fn csv_of(entries: &[HistoryEntry]) -> io::Result<Vec<u8>> {
    // Without a byte-order mark, Excel reads UTF-8 in the system's own code page.
    let mut writer = csv::Writer::from_writer("\u{feff}".as_bytes().to_vec());
    for mut entry in entries.iter().cloned() {
        let HistoryEntry { level, title, rules, theme, puzzle, missed_puzzle, replay, splits, .. } =
            &mut entry;
        [level, title, rules, theme, puzzle, missed_puzzle, replay, splits]
            .into_iter()
            .for_each(keep_as_text);
        writer.serialize(entry)?;
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

/// Marks a field that starts like a formula as text, since a spreadsheet would run it, even in quotes.
fn keep_as_text(text: &mut String) {
    if text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']) {
        text.insert(0, '\'');
    }
}

#[cfg(test)]
mod tests {
    use tempfile::TempDir;

    use super::*;

    fn game(title: &str) -> HistoryEntry {
        HistoryEntry { title: title.into(), ..HistoryEntry::now(Activity::Solo) }
    }

    fn titles(history: &History) -> Vec<String> {
        history.read().unwrap().entries.into_iter().map(|entry| entry.title).collect()
    }

    #[test]
    fn a_line_cut_short_or_from_a_newer_version_costs_only_itself() {
        let home = TempDir::new().unwrap();
        let mut history = History::new(&Store::at(home.path()));
        let whole = serde_json::to_string(&game("落ち物")).unwrap();
        let text = format!("\u{feff}{whole}\r\n\n{{\"format\":2}}\n{{}}\n{}", &whole[..40]);
        std::fs::write(&history.path, text).unwrap();
        history.add(game("two\nlines")).unwrap();
        assert_eq!(titles(&history), ["落ち物", "two\nlines"]);
        assert_eq!(history.read().unwrap().skipped, [3, 4, 5]);
    }

    #[test]
    fn two_running_copies_keep_each_others_games() {
        let home = TempDir::new().unwrap();
        let store = Store::at(home.path());
        std::thread::scope(|scope| {
            for name in ["one", "other"] {
                let mut history = History::new(&store);
                scope.spawn(move || (0..50).for_each(|_| history.add(game(name)).unwrap()));
            }
        });
        let reading = History::new(&store).read().unwrap();
        assert_eq!((reading.entries.len(), reading.skipped.len()), (100, 0));
    }

    #[test]
    fn what_the_disk_refuses_is_saved_later_and_once() {
        let home = TempDir::new().unwrap();
        let mut history = History::new(&Store::at(home.path()));
        std::fs::create_dir(&history.path).unwrap();
        assert!(history.add(game("first")).is_err());
        std::fs::remove_dir(&history.path).unwrap();
        history.add(game("second")).unwrap();
        assert_eq!(titles(&History::new(&Store::at(home.path()))), ["first", "second"]);
    }

    #[test]
    fn a_title_in_a_csv_stays_text() {
        let bytes = csv_of(&["=1+1", " @SUM(A1)", "a,\"b\"\nc"].map(game)).unwrap();
        let mut reader = csv::Reader::from_reader(&bytes[..]);
        let rows: Vec<HistoryEntry> = reader.deserialize().map(Result::unwrap).collect();
        let titles: Vec<_> = rows.iter().map(|row| &row.title).collect();
        assert_eq!(titles, ["'=1+1", "' @SUM(A1)", "a,\"b\"\nc"]);
    }
}

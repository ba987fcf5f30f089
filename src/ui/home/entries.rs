//! The entries of the home screen's menu, with notes on the player's progress.

use super::shortcuts::Shortcut;
use crate::host::IS_BROWSER;
use crate::host::clock::today;
use crate::play::modes::rated::PlayerRatings;
use crate::play::{SolvedDays, Tally};
use crate::rules::Cell;
use crate::store::{LevelFile, Place, Section};
use crate::ui::calendar::Calendar;
use crate::ui::ladder::Ladder;
use crate::ui::rated::Rated;
use crate::ui::screen::Navigation;
use crate::ui::shell::Shell;

/// Where an entry leads.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Destination {
    Shortcut(Shortcut),
    Section(Section),
    Ladder,
    Charms,
    Rated,
    Calendar,
    ChooseFile,
    Quit,
}

impl Destination {
    pub fn go(self, shell: &mut Shell) -> Option<Navigation> {
        Some(match self {
            Self::Shortcut(shortcut) => return shortcut.go(shell),
            Self::Section(section) => Navigation::Browse(section),
            Self::Ladder => Navigation::open(Ladder::new(shell)),
            Self::Charms => Navigation::Play(charms_level(shell)?.clone()),
            Self::Rated => Navigation::open(Rated::new(shell)),
            Self::Calendar => Navigation::open(Calendar::new()),
            Self::ChooseFile => Navigation::ChooseFile,
            Self::Quit => Navigation::Quit,
        })
    }
}

/// One tile of the menu.
pub struct Entry {
    pub destination: Destination,
    pub title: &'static str,
    pub note: String,
    /// The blob that stands beside it, and gives it its color.
    pub blob: Cell,
    /// How much of it is solved, if it can be.
    pub tally: Option<Tally>,
}

fn entry(destination: Destination, title: &'static str, note: impl Into<String>, blob: Cell) -> Entry {
    Entry { destination, title, note: note.into(), blob, tally: None }
}

/// The entries of the left column, which are the ways to play.
pub fn modes(shell: &Shell) -> Vec<Entry> {
    let campaign = &shell.campaign;
    let progress = &shell.records.progress;
    let tally = |section| campaign.section_tally(section, progress);
    let section = |section, title, note: &str, blob| entry(Destination::Section(section), title, note, blob);
    let puzzles = tally(Section::Puzzles);
    let mods = tally(Section::Mods);
    let ladder = campaign.ladder(progress);
    let rival = match ladder.iter().find(|rung| !rung.is_beaten) {
        Some(rung) => t!("Next up: %{name}", name = crate::text::language::tr(&rung.opponent.name)),
        None => t!("You have beaten them all").into(),
    };
    vec![
        start_or_continue(shell),
        Entry {
            tally: Some(tally(Section::Learn)),
            ..section(Section::Learn, t!("Learn"), t!("From the first pop on"), Cell::GREEN)
        },
        Entry {
            tally: Some(Tally { solved: puzzles.solved + mods.solved, of: puzzles.of + mods.of }),
            ..section(Section::Puzzles, t!("Puzzles"), t!("Chains, spins and mods"), Cell::BLUE)
        },
        section(Section::Practice, t!("Practice"), t!("Build at your own pace"), Cell::PURPLE),
        section(Section::Solo, t!("Solo"), t!("Endless, Sprint and Marathon"), Cell::YELLOW),
        Entry {
            tally: Some(Tally {
                solved: ladder.iter().filter(|rung| rung.is_beaten).count(),
                of: ladder.len(),
            }),
            ..entry(Destination::Ladder, t!("Versus"), rival, Cell::RED)
        },
        section(Section::Own, t!("Create"), t!("Your own levels and mods"), Cell::GREEN),
    ]
}

fn start_or_continue(shell: &Shell) -> Entry {
    let campaign = &shell.campaign;
    let progress = &shell.records.progress;
    let has_begun = [Section::Learn, Section::Puzzles, Section::Mods]
        .into_iter()
        .any(|section| campaign.section_tally(section, progress).solved > 0);
    let note = match campaign.to_continue(progress) {
        Some(file) => file.level.name(),
        None => t!("Every puzzle is solved"),
    };
    let title = if has_begun { t!("Continue") } else { t!("Start") };
    entry(Destination::Shortcut(Shortcut::Continue), title, note, Cell::YELLOW)
}

/// The entries of the narrow column on the right.
pub fn extras(shell: &Shell) -> Vec<Entry> {
    let shortcut =
        |shortcut, title, note: &str, blob| entry(Destination::Shortcut(shortcut), title, note, blob);
    vec![
        entry(Destination::Rated, t!("Rated"), rated_note(shell), Cell::YELLOW),
        entry(Destination::Calendar, t!("Daily puzzle"), daily_note(shell), Cell::RED),
        entry(Destination::Charms, t!("Charms"), charms_note(shell), Cell::PURPLE),
        shortcut(Shortcut::Replays, t!("Replays"), "", Cell::BLUE),
        shortcut(Shortcut::Statistics, t!("Statistics"), "", Cell::YELLOW),
        shortcut(Shortcut::Settings, t!("Settings"), "", Cell::PURPLE),
        if IS_BROWSER {
            entry(Destination::ChooseFile, t!("Open file"), "", Cell::GREEN)
        } else {
            entry(Destination::Quit, t!("Quit"), "", Cell::GREEN)
        },
    ]
}

fn has_saved_run(shell: &Shell, file: &LevelFile) -> bool {
    let records = &shell.records;
    records.progress.key(file).is_some_and(|key| matches!(records.runs.find(&key, &file.place), Ok(Some(_))))
}

/// The level of Charms in which a run is waiting, or else the first that has not been won, or else the last.
fn charms_level(shell: &Shell) -> Option<&LevelFile> {
    let is_charms = |place: &Place| matches!(place, Place::Bundled(name) if name.starts_with("charms/"));
    let listed = shell.campaign.levels.iter().filter(|listed| is_charms(&listed.place));
    let files: Vec<&LevelFile> = listed.filter_map(|listed| listed.file.as_ref()).collect();
    let waiting = files.iter().find(|file| has_saved_run(shell, file));
    let not_won = files.iter().find(|file| !shell.records.progress.best(file).solved);
    waiting.or(not_won).or(files.last()).copied()
}

fn charms_note(shell: &Shell) -> &'static str {
    match charms_level(shell) {
        Some(file) if has_saved_run(shell, file) => t!("A run is waiting"),
        _ => t!("Build your score"),
    }
}

fn rated_note(shell: &Shell) -> String {
    match PlayerRatings::read(&shell.records).overall() {
        rating if rating.attempts > 0 => t!("Your rating: %{rating}", rating),
        _ => t!("Puzzles at your level").into(),
    }
}

fn daily_note(shell: &Shell) -> String {
    let progress = &shell.records.progress;
    let is_solved = progress.best_at(&Place::daily(today())).solved;
    let streak = SolvedDays::of(progress).streak(today());
    match (is_solved, streak) {
        (true, days @ 2..) => t!("%{days} days in a row", days),
        (true, _) => t!("Solved for today").into(),
        (false, 0) => t!("A new one every day").into(),
        (false, days) => t!("Make it %{days} in a row", days = days + 1),
    }
}

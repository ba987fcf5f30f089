//! A level: its rules, mods, goals and boards, and the game that these set up.

mod contest;
mod modded;
mod practice;

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;

pub use contest::{Contest, MAX_STRENGTH, MAX_WINS};
pub use practice::Practice;

use crate::rules::mod_files::ModSource;
use crate::rules::{
    ActionUses, Cell, Goal, Grid, Legend, ModContent, Mode, Opening, OptionValue, OptionValues, Overrides,
    Rng, RuleSet, Setting, Settings, Setup, State, Step,
};
use crate::text::Problem;
use crate::text::words::{Named, counted, plain};

pub const MAX_BOARDS: usize = 8;
pub const MAX_GOALS: usize = 16;
pub const MAX_MODS: usize = 32;
pub const MAX_QUEUE: usize = 1000;
/// The most garbage that one drop can put on one column.
pub const MAX_DROP: u8 = 49;

/// Text that a file leaves out is empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Level {
    pub title: String,
    pub author: String,
    pub hint: String,
    pub rules: RuleSet,
    /// `None` leaves it to the goals: see [`Self::mode`].
    pub mode: Option<Mode>,
    pub contest: Contest,
    pub seed: String,
    pub opening: Opening,
    pub practice: Option<Practice>,
    pub mods: Vec<String>,
    pub options: BTreeMap<String, OptionValues>,
    /// The source of each mod that the file carries, by its name.
    pub scripts: BTreeMap<String, ModSource>,
    pub legend: Legend,
    pub settings: Overrides,
    pub goals: Vec<Goal>,
    /// At least one.
    pub boards: Vec<Board>,
    pub origin: Origin,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Board {
    pub rules: Option<RuleSet>,
    pub settings: Overrides,
    pub cells: Rows,
    pub queue: Vec<Step>,
    pub held: Option<Step>,
    /// The actions that may be played between any two steps.
    pub actions: ActionUses,
    pub solution: String,
}

impl Board {
    pub fn names_an_action(&self) -> bool {
        !self.actions.is_empty() || self.queue.iter().any(|step| step.action().is_some())
    }

    /// The counts of each garbage drop in the queue.
    pub fn drops(&mut self) -> impl Iterator<Item = &mut Vec<u8>> {
        self.queue.iter_mut().filter_map(|step| match step {
            Step::Garbage(counts) => Some(counts),
            _ => None,
        })
    }

    pub fn fit_drops(&mut self, width: usize) {
        self.drops().for_each(|counts| counts.resize(width, 0));
    }
}

/// Rows of one length, top first. Empty rows on top make no difference.
#[derive(Clone, Debug, Default)]
pub struct Rows(pub Vec<Vec<Cell>>);

impl Rows {
    pub fn occupied(&self) -> &[Vec<Cell>] {
        let blank = self.0.iter().take_while(|row| row.iter().all(|cell| cell.is_empty())).count();
        &self.0[blank..]
    }

    /// Every visible row, and any hidden ones that are occupied.
    pub fn padded(&self, settings: &Settings) -> Vec<Vec<Cell>> {
        let rows = self.occupied();
        let width = rows.first().map_or(settings.width, Vec::len);
        Grid::from_rows(width, settings.height.max(rows.len()), rows).to_rows()
    }
}

impl PartialEq for Rows {
    fn eq(&self, other: &Self) -> bool {
        self.occupied() == other.occupied()
    }
}

/// Where a level's parts stand in its file. It makes no difference to what the level is.
#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub file: String,
    /// Lines by dotted path, such as `board.0.queue.2`.
    pub lines: Arc<HashMap<String, usize>>,
}

impl Origin {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), lines: Arc::default() }
    }

    pub fn problem(&self, path: &str, cause: impl std::fmt::Display) -> Problem {
        Problem::new(&self.file, self.lines.get(path).copied(), cause)
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Level {
    /// What an empty file says.
    pub fn blank(file: &str) -> Self {
        Self {
            title: String::new(),
            author: String::new(),
            hint: String::new(),
            rules: RuleSet::default(),
            mode: None,
            contest: Contest::default(),
            seed: String::new(),
            opening: Opening::default(),
            practice: None,
            mods: Vec::new(),
            options: BTreeMap::new(),
            scripts: BTreeMap::new(),
            legend: Legend::new(),
            settings: Overrides::new(),
            goals: Vec::new(),
            boards: vec![Board::default()],
            origin: Origin::new(file),
        }
    }

    /// The title, or else the file's name.
    pub fn name(&self) -> &str {
        match self.title.trim() {
            "" => Path::new(&self.origin.file).file_stem().and_then(|stem| stem.to_str()).unwrap_or(""),
            title => title,
        }
    }

    pub fn mode(&self) -> Mode {
        self.mode.unwrap_or(if self.goals.is_empty() { Mode::Endless } else { Mode::Puzzle })
    }

    /// A match cannot wait for one side, so there the table means nothing.
    pub fn is_practice(&self) -> bool {
        self.practice.is_some() && self.mode() != Mode::Versus
    }

    /// Whether its pieces wait for the player.
    pub fn is_untimed(&self) -> bool {
        self.mode() == Mode::Puzzle || self.is_practice()
    }

    /// Leaves it to the goals where they imply it.
    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.mode() {
            self.contest = Contest::default();
            self.mode = None;
            self.mode = Some(mode).filter(|&mode| mode != self.mode());
        }
    }

    /// One board's cells at their size, in a level that says nothing else.
    pub fn cells_only(&self, board: usize, from_mods: &Overrides) -> Self {
        let settings = self.settings_of(board, from_mods);
        let sizes = Setting::all().filter(|&setting| {
            setting.is_size() && settings.get(setting) != settings.rules.default_of(setting)
        });
        Self {
            rules: Some(RuleSet::default())
                .filter(|usual| usual.is_like(settings.rules))
                .unwrap_or(settings.rules),
            settings: sizes.map(|setting| (setting, settings.get(setting))).collect(),
            boards: vec![Board { cells: self.boards[board].cells.clone(), ..Board::default() }],
            legend: self.legend.clone(),
            ..Self::blank(&self.origin.file)
        }
    }

    /// The same board and queue, to be played freely.
    pub fn without_goals(&self) -> Self {
        let boards =
            self.boards.iter().map(|board| Board { solution: String::new(), ..board.clone() }).collect();
        Self { goals: Vec::new(), mode: None, boards, ..self.clone() }
    }

    /// The first board and its queue, with a hundred more pieces that wait for the player, and no goal.
    pub fn for_practice(&self) -> Self {
        let (settings, mut board) = (self.settings_of(0, &Overrides::new()), self.boards[0].clone());
        let dealer = settings.family().dealer(&settings, "practice");
        board.queue.extend((0..100).map(|number| dealer.step(number)));
        board.solution.clear();
        Self {
            rules: settings.rules,
            mode: Some(Mode::Puzzle),
            boards: vec![board],
            ..Self::blank("Practice")
        }
    }

    /// One board as it stands in a game, with the pieces that are left, or in an endless game those in sight.
    pub fn at_position(&self, board: usize, state: &State) -> Self {
        let ahead = if self.mode() == Mode::Puzzle { MAX_QUEUE } else { 1 + state.family().facts().previews };
        let queue: Vec<Step> = (state.next..).take(ahead).map_while(|number| state.step(number)).collect();
        let uses = state.content().actions.iter();
        let board = Board {
            cells: Rows(state.grid.to_rows()),
            queue,
            held: state.hand().held,
            actions: uses.filter_map(|kind| Some((kind.name, state.uses_left(kind)?))).collect(),
            solution: String::new(),
            ..self.boards[board].clone()
        };
        let legend = state.content().legend(board.mod_cells().into_iter());
        let goals = if self.mode() == Mode::Puzzle {
            self.goals.clone()
        } else {
            vec![state.family().facts().starter.0.clone()]
        };
        Self {
            boards: vec![board],
            legend,
            goals,
            mode: None,
            contest: Contest::default(),
            practice: None,
            ..self.clone()
        }
    }

    pub fn has_mod(&self, name: &str) -> bool {
        self.mods.iter().any(|other| plain(other) == plain(name))
    }

    /// Adds the mods of `other` that this level lacks, with their options.
    pub fn add_mods_of(&mut self, other: &Self) {
        for name in &other.mods {
            if !self.has_mod(name) {
                self.mods.push(name.clone());
                other
                    .options_of(name)
                    .into_iter()
                    .for_each(|(option, value)| self.set_option(name, &option, value));
            }
        }
    }

    pub fn options_of(&self, name: &str) -> OptionValues {
        let found = self.options.iter().find(|(key, _)| plain(key) == plain(name));
        found.map(|(_, values)| values.clone()).unwrap_or_default()
    }

    /// Sets a mod's option under whatever spelling the level already uses for it.
    pub fn set_option(&mut self, name: &str, option: &str, value: OptionValue) {
        fn spelling<T>(map: &BTreeMap<String, T>, name: &str) -> String {
            map.keys().find(|key| plain(key) == plain(name)).map_or(name, String::as_str).to_owned()
        }
        let values = self.options.entry(spelling(&self.options, name)).or_default();
        values.insert(spelling(values, option), value);
    }

    pub fn rules_of(&self, board: usize) -> RuleSet {
        self.boards[board].rules.unwrap_or(self.rules)
    }

    /// The board of each side. In versus, one board serves both.
    pub fn sides(&self) -> Vec<usize> {
        match self.mode() {
            Mode::Versus => vec![0, 1.min(self.boards.len() - 1)],
            _ => (0..self.boards.len()).collect(),
        }
    }

    /// In versus it is the margin time that brings an end, not the speed, and both sides have the same.
    pub fn mode_settings(&self) -> Overrides {
        let margins =
            (0..self.boards.len()).map(|board| self.rules_of(board).default_of(Setting::MarginTime));
        let settings = margins.max().map(|margin| [(Setting::SpeedUp, 0), (Setting::MarginTime, margin)]);
        settings.filter(|_| self.mode() == Mode::Versus).into_iter().flatten().collect()
    }

    /// A board's settings: the rule set's, then the mode's, the mods', the level's and the board's own.
    pub fn settings_of(&self, board: usize, from_mods: &Overrides) -> Settings {
        let board = &self.boards[board];
        Settings::new(
            board.rules.unwrap_or(self.rules),
            &[&self.mode_settings(), from_mods, &self.settings, &board.settings],
        )
    }

    /// A board's cells, cut or padded to its size.
    pub fn grid_of(&self, board: usize, from_mods: &Overrides) -> Grid {
        let settings = self.settings_of(board, from_mods);
        Grid::from_rows(settings.width, settings.rows(), &self.boards[board].cells.0)
    }

    pub fn setup(
        &self,
        board: usize,
        from_mods: &Overrides,
        mut content: ModContent,
        seed: &str,
    ) -> Result<Setup, Problem> {
        self.check_fit(board, from_mods)?;
        self.check_parts(board, &content)?;
        content.allot_actions(&self.boards[board].actions, &self.boards[board].queue, self.mode());
        let settings = Settings {
            has_mod_pieces: !content.pieces.is_empty(),
            deals_no_pieces: content.deals_no_pieces,
            is_practice: self.is_practice(),
            ..self.settings_of(board, from_mods)
        };
        Ok(Setup {
            settings,
            mode: self.mode(),
            opening: self.opening,
            goals: self.goals_under(&content)?,
            grid: self.grid_of(board, from_mods),
            queue: self.boards[board].queue.clone(),
            held: self.boards[board].held.clone(),
            content: Arc::new(content),
            dealer: settings.family().dealer(&settings, seed),
            dice: Rng::stream(seed, "garbage"),
        })
    }

    /// Whether a board's cells and drops fit its size. A mod may set that size, so reading the
    /// file cannot tell.
    pub fn check_fit(&self, index: usize, from_mods: &Overrides) -> Result<(), Problem> {
        let (board, settings) = (&self.boards[index], self.settings_of(index, from_mods));
        let width = settings.width;
        let fail =
            |path: &str, cause: String| Err(self.origin.problem(&format!("board.{index}.{path}"), cause));
        if self.mode() == Mode::Versus && self.boards.len() > 2 {
            let cause =
                t!("versus is for one or two boards, but the level has %{count}", count = self.boards.len());
            return Err(self.origin.problem("mode", cause));
        }
        if let Some(found) = board.cells.0.first().map(Vec::len).filter(|&found| found != width) {
            let cells = counted(found, "cell");
            let cause = t!(
                "each row has %{cells}, but the board's `width` is %{width}; change one of them",
                cells,
                width
            );
            return fail("cells.0", cause);
        }
        if board.cells.0.len() > settings.rows() {
            let (found, room) = (board.cells.0.len(), settings.rows());
            let cause = t!(
                "`cells` has %{found} rows, but the board's `height` leaves room for %{room}",
                found,
                room
            );
            return fail("cells", cause);
        }
        let mut ghost = self.practice.iter().flat_map(Practice::squares);
        if ghost.any(|(pos, _)| pos.x >= width || pos.y >= settings.height) {
            return Err(self.origin.problem("practice", t!("the ghost does not fit on the board")));
        }
        for (number, step) in board.queue.iter().enumerate() {
            if let Step::Garbage(counts) = step
                && counts.len() != width
            {
                let found = counted(counts.len(), "column");
                let cause =
                    t!("this garbage drop has %{found}, but the board's `width` is %{width}", found, width);
                return fail(&format!("queue.{number}"), cause);
            }
        }
        Ok(())
    }
}

//! From a level to a share link. A link that would be another game is refused, with what is in the way.

use std::sync::Arc;

use super::contents::Contents;
use super::{Site, fumen, ishikawa, nexus, pon2, puyop};
use crate::rules::labels::parse_moves;
use crate::rules::level::Level;
use crate::rules::{
    Grid, ModContent, Mode, Move, NoMods, Opening, Overrides, Setting, Settings, Setup, State, Step,
};
use crate::text::words::Named;

/// A share link that has been written.
pub struct Written {
    pub link: String,
    /// The names of the level's parts that the link does not hold, and that make no difference to play.
    pub left_out: Vec<&'static str>,
}

/// A link to one board, or else the names of all that the site cannot hold.
pub fn write(site: Site, level: &Level, board: usize, from_mods: &Overrides) -> Result<Written, String> {
    let refusal = |unfit: &str| t!("a link to %{title} cannot hold: %{unfit}", unfit, title = site.title());
    if !level.rules_of(board).is_like(site.rules()) {
        return Err(refusal(&format!("rules = {}", level.rules_of(board).name())));
    }
    if let Some(id) = first_part_of_a_mod(level, board) {
        return Err(refusal(&t!("what mods add, such as `%{id}`", id)));
    }
    let export = Export::new(site, level, board, from_mods);
    let contents = export.contents();
    let mut unsupported = export.unsupported();
    let link = match site {
        Site::Ishikawa => ishikawa::write(&contents, &mut unsupported),
        Site::Pon2 => pon2::write(&contents, &mut unsupported),
        Site::Puyop => puyop::write(&contents, &mut unsupported),
        Site::Nexus => nexus::write(&contents, &mut unsupported),
        Site::Fumen => fumen::write(&contents, &mut unsupported),
    };
    if !unsupported.is_empty() {
        unsupported.dedup();
        return Err(refusal(&unsupported.join("; ")));
    }
    Ok(Written { link, left_out: export.left_out() })
}

/// A link to the first of `sites` that holds the board, or else to the first that holds all but its goals.
/// The error is the first site's.
pub fn write_any(
    sites: impl Iterator<Item = Site>,
    level: &Level,
    board: usize,
    from_mods: &Overrides,
) -> Result<Written, String> {
    let sites: Vec<Site> = sites.collect();
    let mut first_refusal = None;
    for &site in &sites {
        match write(site, level, board, from_mods) {
            Ok(written) => return Ok(written),
            Err(refusal) => first_refusal = first_refusal.or(Some(refusal)),
        }
    }
    let without_goals = level.without_goals();
    for &site in &sites {
        if let Ok(mut written) = write(site, &without_goals, board, from_mods) {
            written.left_out.insert(0, "goal");
            return Ok(written);
        }
    }
    Err(first_refusal.unwrap_or_else(|| t!("no kind of link has these rules").into()))
}

/// The id of a cell or a piece on the board that a mod declares.
fn first_part_of_a_mod(level: &Level, board: usize) -> Option<&String> {
    let board = &level.boards[board];
    let cells = board.mod_cells().into_iter().filter_map(|cell| level.legend.get(&cell));
    let pieces = board.queue.iter().chain(&board.held).filter_map(|step| match step {
        Step::Modded(piece) => Some(&piece.id),
        _ => None,
    });
    cells.chain(pieces).next()
}

/// One board of a level on its way to one site.
struct Export<'a> {
    site: Site,
    level: &'a Level,
    board: usize,
    settings: Settings,
    /// Whether the board pops at once, and the site and the level differ on whether it waits first.
    opens_differently: bool,
    /// The recorded moves, if the link is to hold them.
    moves: Option<Vec<Move>>,
}

impl<'a> Export<'a> {
    fn new(site: Site, level: &'a Level, board: usize, from_mods: &Overrides) -> Self {
        let settings = level.settings_of(board, from_mods);
        let setup = || level.setup(board, from_mods, ModContent::plain(settings.rules), "");
        let opens_differently = level.opening != site.opening() && setup().is_ok_and(pops_at_once);
        // A link to a puzzle should not give its answer away.
        let holds_moves = level.goals.is_empty() && site != Site::Fumen;
        let moves = parse_moves(&level.boards[board].solution, settings.width).ok().filter(|_| holds_moves);
        Self { site, level, board, settings, opens_differently, moves }
    }

    fn contents(&self) -> Contents {
        let board = &self.level.boards[self.board];
        let moves = self.moves.iter().flatten().copied().map(Some).chain(std::iter::repeat(None));
        let steps = board.queue.iter().cloned().zip(moves).collect();
        let size = match self.site {
            Site::Nexus => Settings { rules: self.site.rules(), ..self.settings },
            _ => Settings::new(self.site.rules(), &[]),
        };
        let grid = Grid::from_rows(size.width, size.rows(), &board.cells.0);
        Contents {
            held: board.held.as_ref().and_then(Step::shape),
            comment: self.level.hint.clone(),
            ..Contents::new(grid, steps, self.level.goals.clone())
        }
    }

    /// The names of the parts that change the game, and that [`Contents`] has no place for.
    fn unsupported(&self) -> Vec<String> {
        let level = self.level;
        let is_puzzle = level.mode() == Mode::Puzzle;
        let mut names = Vec::new();
        if self.settings.rules != self.site.rules() {
            names.push(format!("rules = {}", self.settings.rules.name()));
        }
        for setting in Setting::all().filter(|&setting| self.changes_the_game(setting)) {
            names.push(match self.settings.get(setting) {
                value if setting.is_switch() => format!("{} = {}", setting.name(), value == 1),
                value => format!("{} = {value}", setting.name()),
            });
        }
        if !level.mods.is_empty() {
            names.push(t!("mods (%{mods})", mods = level.mods.join(", ")));
        }
        // A link that has a goal is read as a puzzle, and any other as an endless game.
        let mode_of_link = if level.goals.is_empty() { Mode::Endless } else { Mode::Puzzle };
        if level.mode() != mode_of_link {
            names.push(format!("mode = {}", level.mode().name()));
        }
        if !is_puzzle && !level.seed.is_empty() {
            names.push(t!("the seed").into());
        }
        if self.opens_differently && !level.boards[self.board].queue.is_empty() {
            names.push(t!("opening = %{opening}, with cells ready to go", opening = level.opening.name()));
        }
        names
    }

    /// Whether the level's value of a setting makes a game that the site does not have.
    fn changes_the_game(&self, setting: Setting) -> bool {
        let matters = match setting {
            Setting::Width | Setting::Height => self.site != Site::Nexus,
            // A puzzle deals nothing and has no clock.
            Setting::Colors
            | Setting::Speed
            | Setting::SpeedUp
            | Setting::TimeLimit
            | Setting::LockDelay
            | Setting::Previews => self.level.mode() != Mode::Puzzle,
            Setting::EraseCount | Setting::Level | Setting::Hold => true,
            Setting::Attack | Setting::MarginTime | Setting::Ghost => false,
        };
        matters && self.settings.get(setting) != self.site.rules().default_of(setting)
    }

    /// The names of the parts that the link does not hold, and that make no difference to play.
    fn left_out(&self) -> Vec<&'static str> {
        let level = self.level;
        let has_solution = !level.boards[self.board].solution.is_empty();
        let parts = [
            (!level.title.is_empty(), t!("title")),
            (!level.author.is_empty(), t!("author")),
            (!level.hint.is_empty() && self.site != Site::Fumen, t!("hint")),
            (has_solution && self.moves.is_none(), t!("solution")),
            (self.opens_differently, t!("opening")),
        ];
        parts.into_iter().filter(|(is_left_out, _)| *is_left_out).map(|(_, name)| name).collect()
    }
}

/// Whether the starting board has something to pop, so that it matters whether the opening waits.
fn pops_at_once(setup: Setup) -> bool {
    let Ok((_, opening)) = State::open(Arc::new(Setup { opening: Opening::Resolve, ..setup }), &mut NoMods);
    opening.links().next().is_some()
}

//! The links by which players share puzzles and boards on the web.

mod digits;
mod fit;
mod fumen;
mod ishikawa;
mod nexus;
mod pasted;
mod pndsng;
mod pon2;
mod puyop;
#[cfg(test)]
mod tests;

use percent_encoding::percent_decode_str;
use url::Url;

pub use pasted::is_link;

use crate::rules::level::{Board, Level, MAX_QUEUE, Rows};
use crate::rules::tetromino::{Piece, Shape};
use crate::rules::{
    ActionUses, Cell, Goal, Grid, Move, Opening, Overrides, RuleSet, Setting, Step, write_moves,
};
use crate::text::Problem;
use crate::text::language::tr;
use crate::text::words::{Named, clip};

/// What messages call a link that is in no file.
pub const FILE: &str = "Shared link";

/// The board of every site but Puyo Nexus, with its hidden row.
const WIDTH: usize = 6;
const ROWS: usize = 13;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Site {
    Ishikawa,
    Pon2,
    Puyop,
    Nexus,
    Fumen,
}

impl Named for Site {
    const WHAT: &'static str = "link format";
    const NAMES: &'static [(Self, &'static str)] = &[
        (Self::Ishikawa, "ishikawa"),
        (Self::Pon2, "pon2"),
        (Self::Puyop, "puyop"),
        (Self::Nexus, "nexus"),
        (Self::Fumen, "fumen"),
    ];
}

struct Host {
    name: &'static str,
    /// The site whose rules and opening its links have.
    like: Site,
    read: fn(&Url) -> Result<Shared, String>,
}

const HOSTS: [Host; 8] = [
    Host { name: "ishikawapuyo.net", like: Site::Ishikawa, read: ishikawa::read },
    Host { name: "ips.karou.jp", like: Site::Ishikawa, read: ishikawa::read },
    Host { name: "24ik.github.io", like: Site::Pon2, read: pon2::read },
    Host { name: "izumiya-keisuke.github.io", like: Site::Pon2, read: pon2::read },
    Host { name: "puyop.com", like: Site::Puyop, read: puyop::read },
    Host { name: "puyonexus.com", like: Site::Nexus, read: nexus::read },
    Host { name: "puyonexus.net", like: Site::Nexus, read: nexus::read },
    Host { name: "pndsng.com", like: Site::Puyop, read: pndsng::read },
];

/// How many redirecting links one link may be wrapped in.
const MOST_REDIRECTS: usize = 3;

impl Site {
    pub fn title(self) -> &'static str {
        match self {
            Self::Ishikawa => "Ishikawa",
            Self::Pon2 => "Pon2",
            Self::Puyop => "puyop.com",
            Self::Nexus => "Puyo Nexus",
            Self::Fumen => "Fumen",
        }
    }

    pub fn rules(self) -> RuleSet {
        if self == Self::Fumen { RuleSet::Tetromino } else { RuleSet::Tsu }
    }

    /// Those whose links have the cells of this rule set.
    pub fn all_for(rules: RuleSet) -> impl Iterator<Item = Self> {
        Self::all().filter(move |site| site.rules().is_like(rules))
    }

    /// Puzzles wait for their first piece, while a bare board is there to be set off.
    fn opening(self) -> Opening {
        match self {
            Self::Ishikawa | Self::Pon2 | Self::Fumen => Opening::Wait,
            Self::Puyop | Self::Nexus => Opening::Resolve,
        }
    }
}

/// All that a link can say.
struct Shared {
    /// With its hidden rows.
    grid: Grid,
    /// Each with its move, if the link gives one.
    steps: Vec<(Step, Option<Move>)>,
    goals: Vec<Goal>,
    held: Option<Shape>,
    comment: String,
    /// The bundled mod that has the link's rule, if the rule set alone does not.
    rule_mod: Option<&'static str>,
    actions: ActionUses,
    /// Tetrominoes where they lock, in order.
    locks: Vec<Piece>,
    /// The parts of a link that was read which a level has no place for.
    left_out: Vec<String>,
}

impl Shared {
    fn new(grid: Grid, steps: Vec<(Step, Option<Move>)>, goals: Vec<Goal>) -> Self {
        Self {
            grid,
            steps,
            goals,
            held: None,
            comment: String::new(),
            rule_mod: None,
            actions: ActionUses::new(),
            locks: Vec::new(),
            left_out: Vec::new(),
        }
    }

    /// Keeps the start of a game that is longer than a level's queue. A puzzle that long is refused,
    /// since a part of it would be another puzzle.
    fn cut_to_limit(&mut self) -> Result<(), String> {
        if self.steps.len() <= MAX_QUEUE {
            return Ok(());
        }
        if !self.goals.is_empty() {
            return Err(t!("the link has %{count} steps; the limit is 1,000", count = self.steps.len()));
        }
        self.steps.truncate(MAX_QUEUE);
        self.locks.truncate(MAX_QUEUE);
        self.left_out.push(t!("the steps after the first 1,000").into());
        Ok(())
    }
}

/// The level that the link in `text` holds, and warnings about what was left out.
pub fn read(file: &str, text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    let ((site, mut shared), word) = pasted::read_link(text, |link| decode(link, MOST_REDIRECTS))
        .map_err(|cause| Problem::in_file(file, cause))?;
    shared.cut_to_limit().map_err(|cause| Problem::in_file(file, cause))?;
    let mut left_out = std::mem::take(&mut shared.left_out);
    let mut level = level_of(file, site, &shared);
    let line = if site == Site::Fumen {
        fumen::line_of(&level, &shared.locks, &mut left_out)
    } else {
        line_of(&shared.steps, &mut left_out)
    };
    level.boards[0].solution = write_moves(&line, &level.settings_of(0, &Overrides::new()));
    left_out.extend(word.map(|word| t!("what follows the link, from `%{word}` on", word)));
    let warning = (!left_out.is_empty())
        .then(|| Problem::in_file(file, t!("left out: %{left_out}", left_out = left_out.join(", "))));
    Ok((level, warning.into_iter().collect()))
}

/// The moves up to the first pair that is not placed.
fn line_of(steps: &[(Step, Option<Move>)], left_out: &mut Vec<String>) -> Vec<Move> {
    let mut line: Vec<Move> = steps.iter().map_while(|(_, played)| *played).collect();
    let last = match line.iter().rposition(|played| matches!(played, Move::Place { .. })) {
        // A spin after the last pair may be what wins.
        Some(_) if line.len() == steps.len() => line.iter().rposition(|played| *played != Move::Garbage),
        last => last,
    };
    line.truncate(last.map_or(0, |last| last + 1));
    let has_strays = steps[line.len()..].iter().any(|(step, played)| step.is_piece() && played.is_some());
    left_out.extend(has_strays.then(|| t!("the placements after an unplaced pair").into()));
    line
}

fn level_of(file: &str, site: Site, shared: &Shared) -> Level {
    let (rules, grid) = (site.rules(), &shared.grid);
    let size = [(Setting::Width, grid.width()), (Setting::Height, grid.rows() - rules.hidden_rows())];
    let board = Board {
        held: shared.held.map(Step::Tetromino),
        cells: Rows(grid.to_rows()),
        actions: shared.actions.clone(),
        queue: shared.steps.iter().map(|(step, _)| step.clone()).collect(),
        ..Board::default()
    };
    Level {
        opening: site.opening(),
        rules,
        hint: shared.comment.clone(),
        mods: shared.rule_mod.into_iter().map(str::to_owned).collect(),
        settings: size.into_iter().filter(|&(setting, value)| value != rules.default_of(setting)).collect(),
        goals: shared.goals.clone(),
        boards: vec![board],
        ..Level::blank(file)
    }
}

/// Reads a link that has no scheme.
fn decode(link: &str, redirects: usize) -> Result<(Site, Shared), String> {
    let url = Url::parse(&format!("https://{link}"));
    let host = url.as_ref().ok().and_then(Url::host_str).unwrap_or_default();
    if let (Some(known), Ok(url)) =
        (HOSTS.iter().find(|known| known.name == host.trim_start_matches("www.")), &url)
    {
        return Ok((known.like, (known.read)(url)?));
    }
    // Mail and search programs wrap a link in one of their own, which leads to it.
    let target = url.iter().flat_map(Url::query_pairs).find_map(|(_, value)| {
        value.split_once("://").filter(|_| redirects > 0 && is_link(&value)).map(|(_, link)| link.to_owned())
    });
    if let Some(target) = target {
        return decode(&target, redirects - 1);
    }
    if let Some(start) = fumen::start(link) {
        return Ok((Site::Fumen, fumen::read(&link[start..])?));
    }
    url.as_ref().map_err(|error| t!("this is not a valid link: %{error}", error))?;
    Err(t!(
        "the link's host `%{host}` is not one of: %{known}. If it is a short link, open it and copy the address",
        known = HOSTS.map(|known| known.name).join(", "),
        host = clip(host, 60)
    ))
}

fn percent_decoded(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().into_owned()
}

/// The query of a site that has no keys. Whatever has one was added on the link's way.
fn bare_query(url: &Url) -> Result<String, String> {
    // A program that rewrites the query takes the data for a key, and gives it an empty value.
    let mut parts = url.query().into_iter().flat_map(|query| query.split(['&', '?']));
    let data = parts.find_map(|part| Some(part.trim_end_matches('=')).filter(|part| !part.contains('=')));
    Ok(percent_decoded(data.ok_or(t!("the link has no `?`, so it holds no puzzle"))?))
}

pub struct Written {
    pub link: String,
    /// The parts that the link does not hold, and that make no difference to play.
    pub left_out: Vec<&'static str>,
}

/// A link to one board, or else the names of all that would make it another game.
pub fn write(site: Site, level: &Level, board: usize, from_mods: &Overrides) -> Result<Written, String> {
    let refusal = |unfit: &str| t!("a link to %{title} cannot hold: %{unfit}", unfit, title = site.title());
    if !level.rules_of(board).is_like(site.rules()) {
        return Err(refusal(&format!("rules = {}", level.rules_of(board).name())));
    }
    let own = &level.boards[board];
    let cells = own.mod_cells().into_iter().filter_map(|cell| level.legend.get(&cell));
    let pieces = own
        .queue
        .iter()
        .chain(&own.held)
        .filter_map(|step| if let Step::Modded(piece) = step { Some(&piece.id) } else { None });
    if let Some(id) = cells.chain(pieces).next() {
        return Err(refusal(&t!("what mods add, such as `%{id}`", id)));
    }
    let (shared, mut unfit, left_out) = fit::shared(site, level, board, from_mods);
    let link = match site {
        Site::Ishikawa => ishikawa::write(&shared, &mut unfit),
        Site::Pon2 => pon2::write(&shared, &mut unfit),
        Site::Puyop => puyop::write(&shared, &mut unfit),
        Site::Nexus => nexus::write(&shared, &mut unfit),
        Site::Fumen => fumen::write(&shared, &mut unfit),
    };
    unfit.dedup();
    if unfit.is_empty() {
        return Ok(Written { link, left_out });
    }
    Err(refusal(&unfit.join("; ")))
}

/// A link to the first of `sites` that holds the board, or failing that, to one that holds all but its goals.
pub fn write_any(
    sites: impl Iterator<Item = Site>,
    level: &Level,
    board: usize,
    from_mods: &Overrides,
) -> Result<Written, String> {
    let sites: Vec<Site> = sites.collect();
    let first = |level: &Level| {
        sites
            .iter()
            .map(|&site| write(site, level, board, from_mods))
            .reduce(|a, b| a.or_else(|cause| b.map_err(|_| cause)))
    };
    let whole = first(level).ok_or(t!("no kind of link has these rules"))?;
    whole.or_else(|cause| {
        let mut written = first(&level.without_goals()).and_then(Result::ok).ok_or(cause)?;
        written.left_out.insert(0, "goal");
        Ok(written)
    })
}

/// Stands cells that run from the top left on the floor, ending at the bottom right.
fn grid_from_end(cells: &[Cell], width: usize, rows: usize) -> Result<Grid, String> {
    let room = width * rows;
    let missing = room.checked_sub(cells.len()).ok_or_else(|| {
        t!("the link's field has %{count} cells, but there is room for %{room}", room, count = cells.len())
    })?;
    let all = [&vec![Cell::EMPTY; missing], cells].concat();
    Ok(Grid::from_rows(width, rows, &all.chunks(width).map(<[Cell]>::to_vec).collect::<Vec<_>>()))
}

/// Reads each character of a field as a cell. `lacking` names the site's cells that this game has not.
fn read_cells(text: &str, codes: &[(char, Cell)], lacking: &[(char, &str)]) -> Result<Vec<Cell>, String> {
    let cell = |code: char| match lacking.iter().find(|(known, _)| *known == code) {
        Some((_, name)) => {
            Err(t!("the link's field has %{name} cell, which this game does not have", name = tr(name)))
        }
        None => {
            lookup(codes, code).ok_or_else(|| t!("the link's field has `%{code}`, which is not a cell", code))
        }
    };
    text.chars().map(cell).collect()
}

fn write_cells(grid: &Grid, codes: &[(char, Cell)]) -> String {
    grid.to_rows()
        .concat()
        .into_iter()
        .skip_while(|cell| cell.is_empty())
        .filter_map(|cell| code_of(codes, cell))
        .collect()
}

fn lookup<C: PartialEq, T: Copy>(table: &[(C, T)], code: C) -> Option<T> {
    table.iter().find(|(known, _)| *known == code).map(|(_, value)| *value)
}

fn code_of<C: Copy, T: PartialEq>(table: &[(C, T)], value: T) -> Option<C> {
    table.iter().find(|(_, known)| *known == value).map(|(code, _)| *code)
}

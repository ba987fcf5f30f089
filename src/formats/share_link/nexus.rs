//! Puyo Nexus board links: `/chainsim/?w=6&h=12&chain=CELLS`, and the older `??(w,h,hr)CELLS` and `?chain=(w,h,hr)CELLS`.

use std::ops::RangeInclusive;

use url::Url;

use super::cells::{grid_from_end, read_cells, write_cells};
use super::contents::{Contents, goal_name};
use super::read::percent_decoded;
use crate::rules::Cell;
use crate::text::words::clip;

const CELLS: [(char, Cell); 8] = [
    ('0', Cell::EMPTY),
    ('4', Cell::RED),
    ('7', Cell::GREEN),
    ('5', Cell::BLUE),
    ('6', Cell::YELLOW),
    ('8', Cell::PURPLE),
    ('1', Cell::GARBAGE),
    ('A', Cell::HARD),
];

/// The site's cells that this game does not have.
const UNKNOWN_CELLS: [(char, &str); 4] =
    [('B', text!("a point")), ('C', text!("a sun")), ('3', text!("an iron")), ('2', text!("a block"))];

/// One of the numbers that give a board's size.
struct Dimension {
    /// Its key in the query.
    key: &'static str,
    /// What messages call it.
    name: &'static str,
    range: RangeInclusive<usize>,
    default: usize,
}

const WIDTH: Dimension = Dimension { key: "w", name: "width", range: 3..=16, default: 6 };
const HEIGHT: Dimension = Dimension { key: "h", name: "height", range: 6..=26, default: 12 };
const HIDDEN_ROWS: Dimension = Dimension { key: "hr", name: "hidden rows", range: 1..=2, default: 1 };

impl Dimension {
    /// The number that the link gives, or else the site's default.
    fn read(&self, given: Option<String>) -> Result<usize, String> {
        let Some(text) = given else { return Ok(self.default) };
        text.parse().ok().filter(|size| self.range.contains(size)).ok_or_else(|| {
            t!(
                "the link's %{name} is `%{text}`, but must be from %{least} to %{most}",
                name = self.name,
                text = clip(&text, 20),
                least = self.range.start(),
                most = self.range.end()
            )
        })
    }
}

pub fn read(url: &Url) -> Result<Contents, String> {
    if ["/chain/", "/image/"].iter().any(|page| url.path().contains(page)) {
        return Err(t!(
            "the link is only a key into the site's database; open it there and copy the link with `chain=`"
        )
        .into());
    }
    let value =
        |key: &str| url.query_pairs().find(|(found, _)| found == key).map(|(_, value)| value.into_owned());
    let query = percent_decoded(url.query().unwrap_or_default());
    let chain = value("chain").or_else(|| query.strip_prefix('?').map(str::to_owned));
    let chain = chain.ok_or(t!("the link has no `chain=`, so it holds no board"))?;
    let chain = chain.split(['&', '?']).next().unwrap_or_default().trim_end_matches('=');
    let (sizes, cells) = match chain.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
        Some((sizes, cells)) => {
            let mut sizes = sizes.split_terminator(',').map(str::to_owned);
            ([sizes.next(), sizes.next(), sizes.next()], cells)
        }
        None => ([WIDTH.key, HEIGHT.key, HIDDEN_ROWS.key].map(value), chain),
    };
    let [width, height, hidden_rows] = sizes;
    if HIDDEN_ROWS.read(hidden_rows)? != 1 {
        return Err(t!("the link has 2 hidden rows, and this game has only 1").into());
    }
    let cells = read_cells(&cells.to_ascii_uppercase(), &CELLS, &UNKNOWN_CELLS)?;
    let grid = grid_from_end(&cells, WIDTH.read(width)?, HEIGHT.read(height)? + 1)?;
    Ok(Contents::new(grid, Vec::new(), Vec::new()))
}

/// The link to `contents`. What the site cannot hold is named in `unsupported`.
pub fn write(contents: &Contents, unsupported: &mut Vec<String>) -> String {
    unsupported.extend(contents.goals.iter().map(goal_name));
    if !contents.steps.is_empty() {
        unsupported.push(t!("a queue").into());
    }
    let width = contents.grid.width();
    let height = contents.grid.rows() - 1;
    for (dimension, size) in [(WIDTH, width), (HEIGHT, height)] {
        if !dimension.range.contains(&size) {
            unsupported.push(format!("{} = {size}", dimension.name));
        }
    }
    format!(
        "https://puyonexus.com/chainsim/?w={width}&h={height}&hr=1&chain={}",
        write_cells(&contents.grid, &CELLS)
    )
}

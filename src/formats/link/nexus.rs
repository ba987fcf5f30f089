//! Puyo Nexus board links: `/chainsim/?w=6&h=12&chain=CELLS`, and the older `??(w,h,hr)CELLS` and `?chain=(w,h,hr)CELLS`.

use std::ops::RangeInclusive;

use url::Url;

use super::fit::goal_name;
use super::{Shared, grid_from_end, percent_decoded, read_cells, write_cells};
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

const LACKING: [(char, &str); 4] =
    [('B', text!("a point")), ('C', text!("a sun")), ('3', text!("an iron")), ('2', text!("a block"))];

/// Each size's key, name, range and default.
const SIZES: [(&str, &str, RangeInclusive<usize>, usize); 3] =
    [("w", "width", 3..=16, 6), ("h", "height", 6..=26, 12), ("hr", "hidden rows", 1..=2, 1)];

pub fn read(url: &Url) -> Result<Shared, String> {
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
    let (given, cells): (Vec<Option<String>>, &str) =
        match chain.strip_prefix('(').and_then(|rest| rest.split_once(')')) {
            Some((sizes, cells)) => {
                (sizes.split_terminator(',').map(|size| Some(size.to_owned())).collect(), cells)
            }
            None => (SIZES.iter().map(|(key, ..)| value(key)).collect(), chain),
        };
    let size = |index: usize| {
        let (_, name, range, default) = &SIZES[index];
        let Some(Some(text)) = given.get(index) else { return Ok(*default) };
        let size = text.parse().ok().filter(|size| range.contains(size));
        size.ok_or_else(|| {
            t!(
                "the link's %{name} is `%{text}`, but must be from %{least} to %{most}",
                name,
                text = clip(text, 20),
                least = range.start(),
                most = range.end()
            )
        })
    };
    if size(2)? != 1 {
        return Err(t!("the link has 2 hidden rows, and this game has only 1").into());
    }
    let grid =
        grid_from_end(&read_cells(&cells.to_ascii_uppercase(), &CELLS, &LACKING)?, size(0)?, size(1)? + 1)?;
    Ok(Shared::new(grid, Vec::new(), Vec::new()))
}

pub fn write(shared: &Shared, unfit: &mut Vec<String>) -> String {
    unfit.extend(shared.goals.iter().map(goal_name));
    unfit.extend((!shared.steps.is_empty()).then(|| t!("a queue").into()));
    let (width, height) = (shared.grid.width(), shared.grid.rows() - 1);
    let misfits = SIZES.iter().zip([width, height]).filter(|((_, _, range, _), size)| !range.contains(size));
    unfit.extend(misfits.map(|((_, name, ..), size)| format!("{name} = {size}")));
    format!(
        "https://puyonexus.com/chainsim/?w={width}&h={height}&hr=1&chain={}",
        write_cells(&shared.grid, &CELLS)
    )
}

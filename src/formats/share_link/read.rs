//! From a share link to a level.

use percent_encoding::percent_decode_str;
use url::Url;

use super::contents::Contents;
use super::{Site, fumen, is_link, ishikawa, nexus, pasted, pndsng, pon2, puyop};
use crate::rules::level::{Board, Level, MAX_QUEUE, Rows};
use crate::rules::{Move, Overrides, Setting, Step, write_moves};
use crate::text::Problem;
use crate::text::words::clip;

/// A web host whose links can be read.
pub struct Host {
    pub name: &'static str,
    /// The site whose rules and opening its links have.
    site: Site,
    read: fn(&Url) -> Result<Contents, String>,
}

pub const HOSTS: [Host; 8] = [
    Host { name: "ishikawapuyo.net", site: Site::Ishikawa, read: ishikawa::read },
    Host { name: "ips.karou.jp", site: Site::Ishikawa, read: ishikawa::read },
    Host { name: "24ik.github.io", site: Site::Pon2, read: pon2::read },
    Host { name: "izumiya-keisuke.github.io", site: Site::Pon2, read: pon2::read },
    Host { name: "puyop.com", site: Site::Puyop, read: puyop::read },
    Host { name: "puyonexus.com", site: Site::Nexus, read: nexus::read },
    Host { name: "puyonexus.net", site: Site::Nexus, read: nexus::read },
    Host { name: "pndsng.com", site: Site::Puyop, read: pndsng::read },
];

/// How many redirecting addresses a link may be wrapped in.
const MAX_REDIRECTS: usize = 3;

/// The level that the link in `text` holds, and a warning about what was left out.
pub fn read(file: &str, text: &str) -> Result<(Level, Vec<Problem>), Problem> {
    let problem = |cause| Problem::in_file(file, cause);
    let found = pasted::read_link(text, |link| decode(link, MAX_REDIRECTS)).map_err(problem)?;
    let (site, mut contents) = found.link;
    cut_to_limit(&mut contents).map_err(problem)?;
    let mut level = to_level(file, site, &contents);
    let mut left_out = std::mem::take(&mut contents.left_out);
    let line = match site {
        Site::Fumen => fumen::moves_to(&contents.locks, &level, &mut left_out),
        _ => given_moves(&contents, &mut left_out),
    };
    level.boards[0].solution = write_moves(&line, &level.settings_of(0, &Overrides::new()));
    if let Some(word) = found.ignored_word {
        left_out.push(t!("what follows the link, from `%{word}` on", word));
    }
    let mut warnings = Vec::new();
    if !left_out.is_empty() {
        warnings.push(problem(t!("left out: %{left_out}", left_out = left_out.join(", "))));
    }
    Ok((level, warnings))
}

/// Reads a link that has no scheme.
fn decode(link: &str, redirects_left: usize) -> Result<(Site, Contents), String> {
    let url = Url::parse(&format!("https://{link}"));
    let host_name = url.as_ref().ok().and_then(Url::host_str).unwrap_or_default();
    if let Ok(url) = &url {
        if let Some(host) = HOSTS.iter().find(|host| host.name == host_name.trim_start_matches("www.")) {
            return Ok((host.site, (host.read)(url)?));
        }
        // Mail and search programs wrap a link in an address of their own, which leads to it.
        for (_, value) in url.query_pairs() {
            if let Some((_scheme, target)) = value.split_once("://")
                && redirects_left > 0
                && is_link(&value)
            {
                return decode(target, redirects_left - 1);
            }
        }
    }
    if let Some(start) = fumen::find_start(link) {
        return Ok((Site::Fumen, fumen::read(&link[start..])?));
    }
    if let Err(error) = &url {
        return Err(t!("this is not a valid link: %{error}", error));
    }
    Err(t!(
        "the link's host `%{host}` is not one of: %{known}. If it is a short link, open it and copy the address",
        known = HOSTS.map(|known| known.name).join(", "),
        host = clip(host_name, 60)
    ))
}

/// Keeps the start of a game that is longer than a level's queue. A puzzle that long is refused,
/// since a part of it would be another puzzle.
fn cut_to_limit(contents: &mut Contents) -> Result<(), String> {
    let count = contents.steps.len();
    if count <= MAX_QUEUE {
        return Ok(());
    }
    if !contents.goals.is_empty() {
        return Err(t!("the link has %{count} steps; the limit is 1,000", count));
    }
    contents.steps.truncate(MAX_QUEUE);
    contents.locks.truncate(MAX_QUEUE);
    contents.left_out.push(t!("the steps after the first 1,000").into());
    Ok(())
}

fn to_level(file: &str, site: Site, contents: &Contents) -> Level {
    let rules = site.rules();
    let grid = &contents.grid;
    let size = [(Setting::Width, grid.width()), (Setting::Height, grid.rows() - rules.hidden_rows())];
    let board = Board {
        held: contents.held.map(Step::Tetromino),
        cells: Rows(grid.to_rows()),
        actions: contents.actions.clone(),
        queue: contents.steps.iter().map(|(step, _)| step.clone()).collect(),
        ..Board::default()
    };
    Level {
        opening: site.opening(),
        rules,
        hint: contents.comment.clone(),
        mods: contents.rule_mod.into_iter().map(str::to_owned).collect(),
        settings: size.into_iter().filter(|&(setting, value)| value != rules.default_of(setting)).collect(),
        goals: contents.goals.clone(),
        boards: vec![board],
        ..Level::blank(file)
    }
}

/// The moves that the link gives, up to the first pair that is not placed.
fn given_moves(contents: &Contents, left_out: &mut Vec<String>) -> Vec<Move> {
    let steps = &contents.steps;
    let mut line: Vec<Move> = steps.iter().map_while(|(_, played)| *played).collect();
    let last = match line.iter().rposition(|played| matches!(played, Move::Place { .. })) {
        // A spin after the last pair may be what wins.
        Some(_) if line.len() == steps.len() => line.iter().rposition(|played| *played != Move::Garbage),
        last_pair => last_pair,
    };
    line.truncate(last.map_or(0, |last| last + 1));
    if steps[line.len()..].iter().any(|(step, played)| step.is_piece() && played.is_some()) {
        left_out.push(t!("the placements after an unplaced pair").into());
    }
    line
}

pub fn percent_decoded(part: &str) -> String {
    percent_decode_str(part).decode_utf8_lossy().into_owned()
}

/// The query of a site that uses no keys. A part that has a key was added on the link's way, and is skipped.
pub fn query_without_keys(url: &Url) -> Result<String, String> {
    // A program that rewrites the query takes the data for a key, and gives it an empty value.
    let parts = url.query().into_iter().flat_map(|query| query.split(['&', '?']));
    let data = parts.map(|part| part.trim_end_matches('=')).find(|part| !part.contains('='));
    Ok(percent_decoded(data.ok_or(t!("the link has no `?`, so it holds no puzzle"))?))
}

//! Makes the links and the pages by which levels and replays go to other people. Solutions never go with them.

use std::path::Path;

use url::Url;

use super::scripts::is_bundled;
use super::{LevelFile, Place, Preferences, ReplayFile, Store, files};
use crate::formats::pack::archive::{self, Files};
use crate::formats::replay::{Replay, leave_out_media};
use crate::formats::share_link::Written;
use crate::formats::share_link::page_link::{self, Kind};
use crate::formats::{level, page};
use crate::host::system;
use crate::rules::level::Level;
use crate::text::Problem;

/// The game as one HTML page, which publishing copies.
#[derive(Clone, Serialize, Deserialize)]
pub struct GamePage {
    /// What messages call it.
    file: String,
    html: String,
}

impl GamePage {
    /// The page that came with the program, or else how to get one.
    pub fn own() -> Result<Self, Problem> {
        let file = "ochimono.html";
        let html = system::own_page().map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => Problem::in_file(
                file,
                t!("publishing needs this page beside the program; take it from a download of Ochimono, or make it with `web/build`"),
            ),
            _ => files::failed("read", Path::new(file), &error),
        })?;
        Self::checked(file.to_owned(), html)
    }

    /// Reads the web build, or any published page.
    pub fn read(path: &Path) -> Result<Self, Problem> {
        let bytes = files::read_within(path, 4 * page::MAX_CONTENT_BYTES)?;
        Self::checked(path.display().to_string(), String::from_utf8(bytes).unwrap_or_default())
    }

    fn checked(file: String, html: String) -> Result<Self, Problem> {
        match page::content_of(html.as_bytes()) {
            Some(_) if html.trim_end().ends_with('>') => Ok(Self { file, html }),
            _ => Err(Problem::in_file(file, t!("this is not a page of Ochimono"))),
        }
    }

    /// A copy of the page that has this title, and holds this zip of a level or a pack.
    pub(super) fn holding(&self, title: &str, zip: &[u8]) -> Result<Vec<u8>, Problem> {
        page::open_zip(title, zip)?;
        let published = page::publish(&self.html, title, zip);
        published.map(String::into_bytes).map_err(|cause| Problem::in_file(&self.file, cause))
    }
}

impl Preferences {
    /// The page that links lead to: the one that the user has set, or in a browser the one that is open.
    pub fn link_address(&self) -> Result<Url, String> {
        let chosen = Some(self.page_address.clone()).filter(|address| !address.trim().is_empty());
        let address = chosen.or_else(system::page_address);
        page_link::parse_address(
            &address.ok_or(t!("set the address of the game's page in the settings first"))?,
        )
    }
}

/// The level without its solutions, and without the mods that it carries but does not run.
pub(super) fn for_others(level: &Level) -> Level {
    let mut shared = level.clone();
    shared.scripts.retain(|name, _| level.has_mod(name));
    for board in &mut shared.boards {
        board.solution.clear();
    }
    shared
}

impl Store {
    /// The level for someone who has only the game. It carries each of its mods that is not a bundled one.
    fn standing_alone(&self, level: &Level, place: &Place) -> Result<Level, Problem> {
        let mut scripts = self.scripts_of(level, place)?;
        scripts.retain(|script| !is_bundled(script));
        let scripts = scripts.iter().map(|script| (script.name.clone(), script.source())).collect();
        Ok(Level { title: level.name().to_owned(), scripts, ..for_others(level) })
    }

    /// A page that opens on this level.
    pub fn publish_level(&self, page: &GamePage, level: &Level, place: &Place) -> Result<Vec<u8>, Problem> {
        let text = level::write_compact(&self.standing_alone(level, place)?);
        // Parsing first makes sure that the page can be opened.
        LevelFile::parse(&level.origin.file, Place::Nowhere, text.as_bytes())?;
        let files = Files::from([("level.toml".to_owned(), text.into_bytes())]);
        page.holding(level.name(), &archive::write(&level.origin.file, &files)?)
    }

    /// A link that holds this level.
    pub fn level_link(&self, address: &Url, level: &Level, place: &Place) -> Result<Written, String> {
        let level = self.standing_alone(level, place).map_err(|problem| problem.cause)?;
        link(address, Kind::Level, level, |level| Ok(level::write_compact(level)))
    }
}

impl ReplayFile {
    /// A link that holds this game, for its receiver to race.
    pub fn race_link(&self, address: &Url) -> Result<Written, String> {
        self.check_can_be_raced()?;
        link(address, Kind::Race, for_others(&self.file.level), |level| {
            let replay = Replay { level: level.clone(), rounds: self.rounds.to_vec() };
            replay.write_compact().map_err(|problem| problem.cause)
        })
    }

    pub(super) fn check_can_be_raced(&self) -> Result<(), String> {
        if self.file.level.can_be_raced() {
            return Ok(());
        }
        Err(t!("only an endless game on one board can be raced from a link; send the replay's file").into())
    }
}

/// A link to what `text_of` makes of the level. If that is too large, the mods' images and sounds are left out.
fn link(
    address: &Url,
    kind: Kind,
    mut level: Level,
    text_of: impl Fn(&Level) -> Result<String, String>,
) -> Result<Written, String> {
    if let Some(link) = page_link::write(address, kind, &text_of(&level)?) {
        return Ok(Written { link, left_out: Vec::new() });
    }
    leave_out_media(&mut level, |_, _| true);
    let link = page_link::write(address, kind, &text_of(&level)?).ok_or_else(page_link::too_large)?;
    Ok(Written { link, left_out: vec![t!("images and sounds")] })
}

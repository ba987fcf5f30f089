//! Opens what a link or a published page holds.
//!
//! It comes from a stranger, so it is opened in memory, and it runs only the mods that came with it and the
//! bundled ones. Its progress is kept apart from that of all other levels.

use super::scripts::bundled;
use super::sharing::for_others;
use super::{Input, LevelFile, Place, PublishedPack, ReplayFile, ScriptFile};
use crate::formats::pack::INFO_FILE;
use crate::formats::page;
use crate::formats::share_link::page_link::{self, Kind};
use crate::formats::text::decode_any_size;
use crate::rules::level::Level;
use crate::text::Problem;
use crate::text::words::{clip, normalize_name};

/// What one of the game's own links, or a published page, holds.
pub enum Received {
    Level(LevelFile),
    Race(ReplayFile),
    Pack(PublishedPack),
}

impl Received {
    /// Opens the fragment of a link, without its `#`. `file` is what messages call the link.
    pub fn of_fragment(file: &str, fragment: &str) -> Result<Self, Problem> {
        Self::of_link(file, page_link::read(fragment))
    }

    fn of_link(file: &str, contents: Result<(Kind, String), String>) -> Result<Self, Problem> {
        let (kind, text) = contents.map_err(|cause| Problem::in_file(file, cause))?;
        if kind == Kind::Level {
            return Self::of_level(file, text.as_bytes());
        }
        let input = Input { file: file.to_owned(), place: Place::Nowhere, bytes: text.into_bytes() };
        let replay = input.parse_replay()?;
        replay.check_can_be_raced().map_err(|cause| Problem::in_file(file, cause))?;
        // A replay carries every mod that ran, even a bundled one.
        check_has_mods(&replay.file.level, &[])?;
        Ok(Self::Race(replay))
    }

    /// Opens the text of a page's content element. `file` is what messages call the page.
    pub fn of_content(file: &str, content: &str) -> Result<Self, Problem> {
        let zip = page::decode(content).map_err(|cause| Problem::in_file(file, cause))?;
        if zip.is_empty() {
            return Err(Problem::in_file(file, t!("there is no level in it")));
        }
        let files = page::open_zip(file, &zip)?.read_all()?;
        match files.first_key_value() {
            Some((name, level)) if files.len() == 1 && name != INFO_FILE => Self::of_level(file, level),
            _ => PublishedPack::read(file, &files).map(Self::Pack),
        }
    }

    fn of_level(file: &str, bytes: &[u8]) -> Result<Self, Problem> {
        let file = LevelFile::parse(file, Place::Received(String::new()), bytes)?;
        check_has_mods(&file.level, &bundled())?;
        Ok(Self::Level(LevelFile { level: for_others(&file.level).into(), ..file }))
    }
}

/// Fails if the level names a mod that it does not carry and that is not among `others`. Such a name would lead
/// to the player's own scripts once the level is in the editor.
pub(super) fn check_has_mods(level: &Level, others: &[ScriptFile]) -> Result<(), Problem> {
    let others = others.iter().filter(|file| file.is_mod()).map(|file| &file.name);
    let known: Vec<String> = level.scripts.keys().chain(others).map(|name| normalize_name(name)).collect();
    let Some(name) = level.mods.iter().find(|name| !known.contains(&normalize_name(name))) else {
        return Ok(());
    };
    let cause = t!("it needs the mod `%{name}`, which did not come with it", name = clip(name, 60));
    Err(Problem::in_file(&level.origin.file, cause))
}

impl Input {
    /// What the bytes hold, if they are one of the game's own links or a published page.
    pub fn received(&self) -> Option<Result<Received, Problem>> {
        if let Some(content) = page::content_of(&self.bytes) {
            return Some(Received::of_content(&self.file, content));
        }
        let text = decode_any_size(&self.file, &self.bytes).ok()?;
        Some(Received::of_link(&self.file, page_link::read_pasted(&text)?))
    }
}

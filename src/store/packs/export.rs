//! Makes one zip of a pack's folder, with the mods that its levels need.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::info::{has_info_name, info_path, is_pack_info};
use super::{Pack, order_name};
use crate::formats::level;
use crate::formats::pack::archive::{self, Files, MAX_FILE_BYTES, check_total, safe_path};
use crate::formats::pack::{INFO_FILE, PackInfo};
use crate::host::Storage;
use crate::mods::game::inspect;
use crate::mods::lua::{Manifest, Script};
use crate::mods::media::Image;
use crate::rules::mod_files::{SOUND_EXTENSIONS, has_extension, is_lua, is_media};
use crate::store::sharing::for_others;
use crate::store::{GamePage, ScriptFile, Store, files};
use crate::text::Problem;

/// The text files whose names start with one of these go with a pack or a mod.
const NOTICE_NAMES: [&str; 4] = ["readme", "license", "licence", "credits"];

/// The files that have been gathered for the zip.
#[derive(Default)]
struct Contents {
    files: Files,
    total_bytes: u64,
}

impl Contents {
    /// Adds `bytes` under `name`. `source` is the file that they came from.
    fn add(&mut self, name: &Path, source: &Path, bytes: Vec<u8>) -> Result<(), Problem> {
        let refuse = |cause| Problem::in_file(source.display(), cause);
        let Some(name) = safe_path(&name.to_string_lossy()).map_err(refuse)? else { return Ok(()) };
        self.total_bytes += bytes.len() as u64;
        check_total(self.total_bytes).map_err(refuse)?;
        match self.files.insert(name.clone(), bytes) {
            Some(_) => Err(refuse(t!("two of its files are called `%{path}`", path = name))),
            None => Ok(()),
        }
    }

    fn add_file(&mut self, name: &Path, source: &Path) -> Result<(), Problem> {
        self.add(name, source, files::read_within(source, MAX_FILE_BYTES as usize)?)
    }

    /// Adds the mod at `source` under `name`. Of a folder, it takes only the files that the mod uses.
    fn add_mod(&mut self, name: &Path, source: &Path) -> Result<(), Problem> {
        let file = ScriptFile::at(source);
        if !file.is_folder() {
            return self.add_file(name, source);
        }
        // A mod that cannot be read has been reported as a fault of its levels.
        let Ok(script) = file.read() else { return Ok(()) };
        let images = declared_images(&script);
        for (inner_path, bytes) in script.files.iter() {
            if !is_used(&script, inner_path, bytes, images.as_deref()) {
                continue;
            }
            self.add(&name.join(inner_path), &source.join(inner_path), bytes.to_vec())?;
        }
        self.add_notices(name, source)
    }

    /// Adds the README, LICENSE and CREDITS files of `source_folder` to the zip's folder `name`.
    fn add_notices(&mut self, name: &Path, source_folder: &Path) -> Result<(), Problem> {
        let real_folder = Storage::real_path(source_folder).unwrap_or_default();
        for path in Storage::list(source_folder) {
            if is_notice(&path) && Storage::is_file(&path) && files::is_inside(&path, &real_folder) {
                self.add_file(&name.join(path.file_name().unwrap_or_default()), &path)?;
            }
        }
        Ok(())
    }
}

/// The images that a mod's `mod` table names, or `None` if the mod does not load.
fn declared_images(script: &Script) -> Option<Vec<Image>> {
    let Manifest { skin, parts, .. } = inspect(script.clone()).ok()?.manifest;
    let of_cells = parts.cells.into_iter().filter_map(|cell| cell.image);
    Some(skin.cells.into_values().chain(skin.backdrop).chain(of_cells).collect())
}

/// Whether a mod may need one of its files. Any hook can require a module or play a sound by a name that it
/// works out, but images are all named as the mod loads.
fn is_used(script: &Script, path: &str, bytes: &[u8], declared: Option<&[Image]>) -> bool {
    if is_lua(path) || has_extension(path, &SOUND_EXTENSIONS) {
        return true;
    }
    let is_declared = declared.is_none_or(|images| images.iter().any(|image| *image.file.bytes == *bytes));
    // A mod may choose among several images at random.
    let file_name = path.rsplit('/').next().unwrap_or(path).to_lowercase();
    let mut sources = script.files.iter().filter(|(path, _)| is_lua(path));
    let is_mentioned =
        sources.any(|(_, source)| String::from_utf8_lossy(source).to_lowercase().contains(&file_name));
    is_media(path) && (is_declared || is_mentioned)
}

fn is_notice(path: &Path) -> bool {
    let stem = files::stem(path).to_lowercase();
    let is_text =
        path.extension().is_none() || ["md", "txt"].iter().any(|end| files::has_extension(path, end));
    is_text && NOTICE_NAMES.iter().any(|name| stem.starts_with(name))
}

impl Store {
    /// The pack's zip. Its mods go in from wherever they are found, except for the bundled ones.
    ///
    /// `should_continue` is told the share that is done, and may cancel, which gives `None`.
    pub fn zipped(
        &self,
        pack: &Pack,
        should_continue: impl FnMut(f32) -> bool,
    ) -> Result<Option<Vec<u8>>, Problem> {
        let level_bytes = |path: &Path| files::read_within(&pack.folder.join(path), MAX_FILE_BYTES as usize);
        self.zip_with(pack, level_bytes, should_continue)
    }

    /// A page that opens on the pack's levels. `should_continue` is as for [`Self::zipped`].
    pub fn publish_pack(
        &self,
        page: &GamePage,
        pack: &Pack,
        should_continue: impl FnMut(f32) -> bool,
    ) -> Result<Option<Vec<u8>>, Problem> {
        if let Some(problem) = &pack.problem {
            return Err(problem.clone());
        }
        let mut finder = self.mod_finder();
        // Each level is written anew, since a comment may give its solution away.
        let level_bytes = |path: &Path| {
            let file = pack.level(path)?;
            finder.scripts_of(&file.level, &file.place)?;
            Ok(level::write_compact(&for_others(&file.level)).into_bytes())
        };
        let zip = self.zip_with(pack, level_bytes, should_continue)?;
        zip.map(|zip| page.holding(&pack.title(), &zip)).transpose()
    }

    /// `level_bytes` gives what goes in the zip for the level that has a path in the pack.
    fn zip_with(
        &self,
        pack: &Pack,
        mut level_bytes: impl FnMut(&Path) -> Result<Vec<u8>, Problem>,
        mut should_continue: impl FnMut(f32) -> bool,
    ) -> Result<Option<Vec<u8>>, Problem> {
        if pack.levels.is_empty() {
            return Err(Problem::in_file(pack.folder.display(), t!("there is no level in it")));
        }
        let mut contents = Contents::default();
        let mut finder = self.mod_finder();
        let mut added_mods = HashSet::new();
        for (number, path) in pack.levels.iter().enumerate() {
            if !should_continue(number as f32 / pack.levels.len() as f32) {
                return Ok(None);
            }
            contents.add(&path_in_zip(path), &pack.folder.join(path), level_bytes(path)?)?;
            // A broken level goes in as it is.
            let Ok(file) = pack.level(path) else { continue };
            let mods = finder.files_of(&file.level, &file.place).into_iter().flatten();
            for source in mods.filter_map(|script| script.path) {
                // Each mod goes beside the levels that name it.
                let name = path.with_file_name(source.file_name().unwrap_or_default());
                if added_mods.insert(name.clone()) {
                    contents.add_mod(&name, &source)?;
                }
            }
        }
        contents.add_notices(Path::new(""), &pack.folder)?;
        contents.files.insert(INFO_FILE.to_owned(), complete_info(pack)?);
        archive::write(&pack.title(), &contents.files).map(Some)
    }
}

/// A level keeps its path, unless it has the name that the `pack.toml` needs.
fn path_in_zip(level: &Path) -> PathBuf {
    if has_info_name(level) { level.with_file_name("pack-level.toml") } else { level.to_owned() }
}

/// The `pack.toml`, with its id, title and order spelled out, since the zip does not keep the folder's name.
fn complete_info(pack: &Pack) -> Result<Vec<u8>, Problem> {
    let original = match info_path(&pack.folder) {
        Some(path) if is_pack_info(&path) => files::read(&path)?,
        _ => Vec::new(),
    };
    let mut info = PackInfo { id: pack.id(), ..pack.info.clone() };
    if info.title.is_empty() {
        info.title = files::folder_name(&pack.folder);
    }
    info.order = pack.levels.iter().map(|path| order_name(&path_in_zip(path))).collect();
    info.rewrite(&pack.shown_path(Path::new(INFO_FILE)), &original)
}

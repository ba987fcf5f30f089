//! A folder as one file, with the mods that its levels need.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{Pack, has_info_name, info_path, is_pack_info, order_name};
use crate::formats::pack::archive::{self, Files, MAX_FILE_BYTES, check_total, safe_path};
use crate::formats::pack::{INFO_FILE, PackInfo};
use crate::store::{ScriptFile, Store, files};
use crate::text::Problem;

/// Files beside the levels whose names start so travel too.
const PAPERS: [&str; 4] = ["readme", "license", "licence", "credits"];

#[derive(Default)]
struct Parcel {
    files: Files,
    size: u64,
}

impl Parcel {
    fn add(&mut self, name: &Path, source: &Path) -> Result<(), Problem> {
        let refuse = |cause| Problem::in_file(source.display(), cause);
        let Some(name) = safe_path(&name.to_string_lossy()).map_err(refuse)? else { return Ok(()) };
        let bytes = files::read_within(source, MAX_FILE_BYTES as usize)?;
        self.size += bytes.len() as u64;
        check_total(self.size).map_err(refuse)?;
        match self.files.insert(name.clone(), bytes) {
            Some(_) => Err(refuse(t!("two of its files are called `%{path}`", path = name))),
            None => Ok(()),
        }
    }

    /// Puts a mod where the levels in `beside` will find it.
    fn add_mod(&mut self, beside: &Path, file: &ScriptFile) -> Result<(), Problem> {
        let Some(path) = &file.path else { return Ok(()) };
        let Some(folder) = folder_of(file) else { return self.add(&beside.join(file.file_name()), path) };
        let real = folder.canonicalize().map_err(|error| files::failed("read", folder, &error))?;
        let walk = walkdir::WalkDir::new(&real).min_depth(1).into_iter();
        for entry in walk.filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b".")) {
            let path = entry.map_err(|error| files::failed("read", folder, &error.into()))?.into_path();
            // The mod itself cannot read through a link that leads out of its folder.
            if path.is_file() && path.canonicalize().is_ok_and(|target| target.starts_with(&real)) {
                self.add(&beside.join(&file.name).join(path.strip_prefix(&real).unwrap_or(&path)), &path)?;
            }
        }
        Ok(())
    }
}

fn folder_of(file: &ScriptFile) -> Option<&Path> {
    let path = file.path.as_deref()?;
    if path.is_dir() { Some(path) } else { path.parent().filter(|_| files::stem(path) != file.name) }
}

impl Store {
    /// Writes the pack's zip. Mods go in from wherever they were found, but for the bundled ones.
    pub fn export(&self, pack: &Pack, target: &Path) -> Result<(), Problem> {
        files::write_any_size(target, &self.zipped(pack, |_| true)?.unwrap_or_default())
    }

    /// `goes_on` hears of the share that is done, and may cancel, which gives `None`.
    pub fn zipped(&self, pack: &Pack, goes_on: impl FnMut(f32) -> bool) -> Result<Option<Vec<u8>>, Problem> {
        self.gather(pack, goes_on)?.map(|files| archive::write(&pack.title(), &files)).transpose()
    }

    fn gather(&self, pack: &Pack, mut goes_on: impl FnMut(f32) -> bool) -> Result<Option<Files>, Problem> {
        if pack.levels.is_empty() {
            return Err(Problem::in_file(pack.folder.display(), t!("there is no level in it")));
        }
        let (mut parcel, mut finder, mut packed) = (Parcel::default(), self.mod_finder(), HashSet::new());
        for (number, path) in pack.levels.iter().enumerate() {
            if !goes_on(number as f32 / pack.levels.len() as f32) {
                return Ok(None);
            }
            parcel.add(&packed_path(path), &pack.folder.join(path))?;
            // A level that is broken travels as it is.
            let Ok(file) = pack.level(path) else { continue };
            let beside = path.parent().unwrap_or(path);
            for script in finder.files_of(&file.level, &file.place).into_iter().flatten() {
                if script.path.is_some() && packed.insert((beside, script.path.clone())) {
                    parcel.add_mod(beside, &script)?;
                }
            }
        }
        for entry in std::fs::read_dir(&pack.folder).into_iter().flatten().flatten() {
            let (name, path) = (entry.file_name().to_string_lossy().to_lowercase(), entry.path());
            let is_text =
                path.extension().is_none() || ["md", "txt"].iter().any(|it| files::has_extension(&path, it));
            if is_text && PAPERS.iter().any(|paper| name.starts_with(paper)) && path.is_file() {
                parcel.add(Path::new(&entry.file_name()), &path)?;
            }
        }
        parcel.files.insert(INFO_FILE.to_owned(), whole_info(pack)?);
        Ok(Some(parcel.files))
    }
}

/// A level of release 0.1.0 may have the name that the pack needs.
fn packed_path(level: &Path) -> PathBuf {
    if has_info_name(level) { level.with_file_name("pack-level.toml") } else { level.to_owned() }
}

/// The `pack.toml`, with what the folder's name and its files' names stood for.
fn whole_info(pack: &Pack) -> Result<Vec<u8>, Problem> {
    let original = info_path(&pack.folder).filter(|path| is_pack_info(path)).map(|path| files::read(&path));
    let title = if pack.info.title.is_empty() { pack.folder_name() } else { pack.info.title.clone() };
    let order = pack.levels.iter().map(|path| order_name(&packed_path(path))).collect();
    let info = PackInfo { id: pack.id(), title, order, ..pack.info.clone() };
    info.rewrite(&pack.shown_path(Path::new(INFO_FILE)), &original.transpose()?.unwrap_or_default())
}

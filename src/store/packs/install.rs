//! Installing, updating and removing packs, all or nothing.
//!
//! A pack lives in `packs/NAME/N/`, where the highest `N` counts. It is unpacked in a hidden folder and
//! then renamed to the next `N`, so a kill at any moment leaves the old pack or the new one.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DEPTH, Pack, PackKind};
use crate::formats::pack::archive::{Archive, check_total};
use crate::formats::pack::{PACK_EXTENSION, PackInfo};
use crate::host::{ScratchFolder, Storage};
use crate::rules::Rng;
use crate::store::{Place, Store, files};
use crate::text::Problem;
use crate::text::words::plain;

pub fn is_pack_file(path: &Path) -> bool {
    files::has_extension(path, PACK_EXTENSION) || files::has_extension(path, "zip")
}

/// A pack that can be looked into, and is not installed yet.
pub struct Unpacked {
    pub pack: Arc<Pack>,
    staging: ScratchFolder,
}

impl Store {
    pub fn packs_folder(&self) -> PathBuf {
        self.home.join("packs")
    }

    /// `on_progress` hears of the share that is done, and may cancel, which gives `None`.
    pub fn unpack(
        &self,
        path: &Path,
        mut on_progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Unpacked>, Problem> {
        let mut archive = open(path)?;
        let failed = |error: io::Error| files::failed("unpack", path, &error);
        let staging = ScratchFolder::new_in(&self.packs_folder()).map_err(failed)?;
        let (contents, count) = (staging.path(), archive.file_count());
        for number in 0..count {
            if on_progress(number as f32 / count as f32).is_break() {
                return Ok(None);
            }
            let (name, bytes) = archive.read(number)?;
            staging.write(name, &bytes).map_err(failed)?;
        }
        let name = archive.folder.unwrap_or_else(|| files::stem(path));
        let pack = named(Pack::in_folder(PackKind::Installed, &contents, path, DEPTH), &name)?;
        Ok(Some(Unpacked { pack: Arc::new(pack), staging }))
    }

    /// It takes the place of the installed pack that has its id.
    pub fn install(&self, unpacked: Unpacked) -> Result<Pack, Problem> {
        let home = self.home_of(&unpacked.pack.id());
        let _lock = files::lock(&self.packs_folder())?;
        let folder = home.join((generations(&home).last().map_or(0, |(last, _)| *last) + 1).to_string());
        Storage::rename(&unpacked.staging.path(), &folder)
            .map_err(|error| files::failed("save", &folder, &error))?;
        drop_old_generations(&home);
        Ok(installed_in(&folder))
    }

    /// Its progress stays, for the day that it is installed again.
    pub fn uninstall(&self, pack: &Pack) -> Result<(), Problem> {
        let Some(name) = self.installed_name(&Place::File(pack.folder.clone())) else { return Ok(()) };
        let (packs, _lock) = (self.packs_folder(), files::lock(&self.packs_folder())?);
        ScratchFolder::new_in(&packs)
            .and_then(|bin| Storage::rename(&packs.join(&name), &bin.path()))
            .map_err(|error| files::failed("remove", &pack.folder, &error))
    }

    /// For a level of an installed pack, a name of that pack which its updates keep.
    pub fn installed_name(&self, place: &Place) -> Option<String> {
        let within = place.path()?.strip_prefix(self.packs_folder()).ok()?;
        Some(within.iter().next()?.to_string_lossy().into_owned())
    }

    pub fn installed(&self, id: &str) -> Option<Pack> {
        current(&self.home_of(id))
    }

    pub(super) fn installed_packs(&self) -> Vec<Pack> {
        let homes = subfolders(&self.packs_folder());
        let mut packs: Vec<Pack> = homes.filter_map(|home| current(&home)).collect();
        packs.sort_by_cached_key(|pack| (pack.title().to_lowercase(), pack.folder.clone()));
        packs
    }

    /// Deletes what installs that were killed have left.
    pub(in crate::store) fn tidy_packs(&self) {
        ScratchFolder::remove_abandoned(&self.packs_folder());
        subfolders(&self.packs_folder()).for_each(|home| drop_old_generations(&home));
    }

    /// An id may be any text, so the name has a readable part and one that keeps ids apart.
    fn home_of(&self, id: &str) -> PathBuf {
        let id = plain(id);
        let readable: String =
            id.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
        self.packs_folder().join(format!("{readable}-{:016x}", Rng::stream(&id, "pack").draw()))
    }
}

fn open(path: &Path) -> Result<Archive<impl Read + Seek + use<>>, Problem> {
    let reader = Storage::open(path).map_err(|error| files::failed("read", path, &error))?;
    let size = Storage::info(path).map_or(0, |info| info.size);
    check_total(size).map_err(|cause| Problem::in_file(path.display(), cause))?;
    Archive::open(&path.display().to_string(), reader)
}

/// The pack, with `name` for the id and the title that it lacks. One that cannot be installed is refused.
fn named(mut pack: Pack, name: &str) -> Result<Pack, Problem> {
    if let Some(problem) = pack.problem {
        return Err(problem);
    }
    if pack.levels.is_empty() {
        return Err(Problem::in_file(pack.shown.display(), t!("there is no level in it")));
    }
    let or_name = |text: &str| if text.is_empty() { name } else { text }.to_owned();
    let info = PackInfo { id: or_name(&pack.info.id), title: or_name(&pack.info.title), ..pack.info.clone() };
    if info != pack.info {
        let mut document = pack.info_document();
        document.load()?;
        *document = info.clone();
        document.save()?;
        pack.info = info;
    }
    Ok(pack)
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    Storage::walk(folder, 1, |_| false).filter(|entry| entry.is_folder).map(|entry| entry.path)
}

/// Oldest first.
fn generations(home: &Path) -> Vec<(u64, PathBuf)> {
    let numbered = |path: PathBuf| Some((u64::from(path.file_name()?.to_str()?.parse::<u32>().ok()?), path));
    let mut found: Vec<_> = subfolders(home).filter_map(numbered).collect();
    found.sort();
    found
}

fn drop_old_generations(home: &Path) {
    // What cannot be deleted now is tried again at the next start.
    generations(home).iter().rev().skip(1).for_each(|(_, old)| drop(Storage::remove_folder(old)));
}

fn current(home: &Path) -> Option<Pack> {
    generations(home).last().map(|(_, folder)| installed_in(folder))
}

fn installed_in(folder: &Path) -> Pack {
    let name = folder.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
    Pack::in_folder(
        PackKind::Installed,
        folder,
        Path::new(name.rsplit_once('-').map_or(&*name, |it| it.0)),
        DEPTH,
    )
}

//! Installs, updates and removes packs, all or nothing.
//!
//! An installed pack has a slot, which is the folder `packs/NAME/`. NAME comes from its id, and packs that share
//! an id have the slots `NAME`, `NAME.2` and so on. A slot holds numbered generations, of which the highest counts.
//! A pack is unpacked in a hidden folder and then renamed to the next generation, so a crash at any moment leaves
//! the old pack or the new one.

use std::io::{self, Read, Seek};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{MAX_DEPTH, Pack, PackKind};
use crate::formats::pack::PACK_EXTENSION;
use crate::formats::pack::archive::{Archive, check_total};
use crate::host::{ScratchFolder, Storage};
use crate::rules::Rng;
use crate::store::{Place, Store, files};
use crate::text::Problem;
use crate::text::words::normalize_name;

/// Whether the file is named like a pack's zip.
pub fn is_pack_file(path: &Path) -> bool {
    files::has_extension(path, PACK_EXTENSION) || files::has_extension(path, "zip")
}

/// A pack that can be looked into, and is not installed yet. Dropping it deletes its files.
pub struct Unpacked {
    pub pack: Arc<Pack>,
    scratch: ScratchFolder,
}

impl Unpacked {
    /// `pack` has been unpacked to `scratch`.
    pub fn new(pack: Pack, scratch: ScratchFolder) -> Self {
        Self { pack: Arc::new(pack), scratch }
    }
}

impl Store {
    pub fn packs_folder(&self) -> PathBuf {
        self.home.join("packs")
    }

    /// Unpacks a pack's zip. `on_progress` is told the share that is done, and may cancel, which gives `None`.
    pub fn unpack(
        &self,
        path: &Path,
        on_progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Unpacked>, Problem> {
        let scratch = self.scratch_for(path)?;
        let pack = Self::unpack_to(&scratch.path(), path, on_progress)?;
        Ok(pack.map(|pack| Unpacked::new(pack, scratch)))
    }

    /// A place to unpack the zip at `path`.
    pub fn scratch_for(&self, path: &Path) -> Result<ScratchFolder, Problem> {
        ScratchFolder::new_in(&self.packs_folder()).map_err(|error| files::failed("unpack", path, &error))
    }

    /// The part of [`Self::unpack`] that a job can do. `folder` is the path of a scratch folder.
    pub fn unpack_to(
        folder: &Path,
        path: &Path,
        mut on_progress: impl FnMut(f32) -> ControlFlow<()>,
    ) -> Result<Option<Pack>, Problem> {
        let mut archive = open_archive(path)?;
        let failed = |error: io::Error| files::failed("unpack", path, &error);
        let count = archive.file_count();
        for number in 0..count {
            if on_progress(number as f32 / count as f32).is_break() {
                return Ok(None);
            }
            let (name, bytes) = archive.read(number)?;
            Storage::write_scratch(&folder.join(name), &bytes).map_err(failed)?;
        }
        let mut pack = Pack::from_folder(PackKind::Installed, folder, path, MAX_DEPTH);
        if let Some(problem) = pack.problem {
            return Err(problem);
        }
        if pack.levels.is_empty() {
            return Err(Problem::in_file(path.display(), t!("there is no level in it")));
        }
        fill_in_names(&mut pack, &archive.folder.unwrap_or_else(|| files::stem(path)))?;
        Ok(Some(pack))
    }

    /// Installs a pack, in place of its [`Self::installed_version_of`] if there is one.
    pub fn install(&self, unpacked: Unpacked) -> Result<Pack, Problem> {
        let _lock = files::lock(&self.packs_folder())?;
        let installed = self.installed_version_of(&unpacked.pack);
        let slot = match installed.as_ref().and_then(|pack| pack.folder.parent()) {
            Some(slot) => slot.to_owned(),
            None => free_slot_from(self.packs_folder().join(name_for_id(&unpacked.pack.id()))),
        };
        let last_generation = generations(&slot).last().map_or(0, |(number, _)| *number);
        let folder = slot.join((last_generation + 1).to_string());
        Storage::rename(&unpacked.scratch.path(), &folder)
            .map_err(|error| files::failed("save", &folder, &error))?;
        remove_old_generations(&slot);
        let shown_folder = shown_folder(&folder);
        Ok(Pack { folder, shown_folder, ..Arc::unwrap_or_clone(unpacked.pack) })
    }

    /// Installs the files of a pack that another data folder had in the slot `slot_name`, and updates no pack.
    /// Returns the name of its new slot, or `None` if the folder of a pack with its id `is_same`.
    pub(in crate::store) fn install_beside(
        &self,
        slot_name: &str,
        contents: &[(&str, &[u8])],
        is_same: impl Fn(&Path) -> bool,
    ) -> Result<Option<String>, Problem> {
        let packs = self.packs_folder();
        let _lock = files::lock(&packs)?;
        let name = files::stem(Path::new(slot_name));
        let mut installed = self.installed_folders();
        if installed.any(|(slot, folder)| files::stem(Path::new(&slot)) == name && is_same(&folder)) {
            return Ok(None);
        }
        let slot = free_slot_from(packs.join(slot_name));
        let failed = |error: io::Error| files::failed("save", &slot, &error);
        let scratch = ScratchFolder::new_in(&packs).map_err(failed)?;
        for (path, bytes) in contents {
            Storage::write_scratch(&scratch.path().join(path), bytes).map_err(failed)?;
        }
        Storage::rename(&scratch.path(), &slot.join("1")).map_err(failed)?;
        Ok(Some(files::folder_name(&slot)))
    }

    /// The name of each installed pack's slot, and the folder that has the pack's files.
    pub(in crate::store) fn installed_folders(&self) -> impl Iterator<Item = (String, PathBuf)> + use<> {
        subfolders(&self.packs_folder()).filter_map(|slot| {
            let (_, folder) = generations(&slot).pop()?;
            Some((files::folder_name(&slot), folder))
        })
    }

    /// Deletes an installed pack. Its progress stays, for the day that it is installed again.
    pub fn uninstall(&self, pack: &Pack) -> Result<(), Problem> {
        let Some(slot_name) = self.slot_name_of(&pack.folder) else { return Ok(()) };
        let packs = self.packs_folder();
        let _lock = files::lock(&packs)?;
        let failed = |error: io::Error| files::failed("remove", &pack.folder, &error);
        let trash = ScratchFolder::new_in(&packs).map_err(failed)?;
        Storage::rename(&packs.join(slot_name), &trash.path()).map_err(failed)
    }

    /// The installed pack of which this one is another version.
    pub fn installed_version_of(&self, pack: &Pack) -> Option<Pack> {
        let name = name_for_id(&pack.id());
        let slots = subfolders(&self.packs_folder());
        let same_id = slots.filter(|slot| slot.file_stem().is_some_and(|stem| *stem == *name));
        same_id.filter_map(|slot| read_slot(&slot)).find(|installed| pack.is_version_of(installed))
    }

    /// For a level of an installed pack, the name that the pack's id gives. It depends on no slot or generation,
    /// so progress is kept under it.
    pub fn installed_name(&self, place: &Place) -> Option<String> {
        Some(files::stem(self.slot_name_of(place.path()?)?))
    }

    /// Whether a path leads into an installed pack, even through `..` or a symbolic link. It need not exist.
    pub fn is_installed(&self, path: &Path) -> bool {
        let Ok(real_packs) = Storage::real_path(&self.packs_folder()) else { return false };
        let path = Storage::absolute(path);
        let existing = path.ancestors().find(|ancestor| Storage::exists(ancestor));
        existing.is_some_and(|existing| files::is_inside(existing, &real_packs))
    }

    fn slot_name_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        let within = path.strip_prefix(self.packs_folder()).ok()?;
        within.iter().next().map(Path::new)
    }

    /// All installed packs, by title.
    pub(super) fn installed_packs(&self) -> Vec<Pack> {
        let slots = subfolders(&self.packs_folder());
        let mut packs: Vec<Pack> = slots.filter_map(|slot| read_slot(&slot)).collect();
        packs.sort_by_cached_key(|pack| (pack.title().to_lowercase(), pack.folder.clone()));
        packs
    }

    /// Deletes what killed installs have left.
    pub(in crate::store) fn tidy_packs(&self) {
        ScratchFolder::remove_abandoned(&self.packs_folder());
        for slot in subfolders(&self.packs_folder()) {
            remove_old_generations(&slot);
        }
    }
}

/// This slot if it is free, or else the first numbered one of its name that is.
fn free_slot_from(mut slot: PathBuf) -> PathBuf {
    let mut number = 1_u32;
    while !generations(&slot).is_empty() {
        number += 1;
        slot.set_extension(number.to_string());
    }
    slot
}

/// An id may be any text, so its name has a readable part and a hash that keeps ids apart. It has no dot.
fn name_for_id(id: &str) -> String {
    let id = normalize_name(id);
    let readable: String = id.chars().take(40).map(|c| if c.is_alphanumeric() { c } else { '-' }).collect();
    format!("{readable}-{:016x}", Rng::stream(&id, "pack").draw())
}

/// Opens the zip of a pack or a mod, and checks its list of files.
pub(in crate::store) fn open_archive(path: &Path) -> Result<Archive<impl Read + Seek + use<>>, Problem> {
    let reader = Storage::open(path).map_err(|error| files::failed("read", path, &error))?;
    let size = Storage::info(path).map_or(0, |info| info.size);
    check_total(size).map_err(|cause| Problem::in_file(path.display(), cause))?;
    Archive::open(&path.display().to_string(), reader)
}

/// Saves `name` as the pack's id and as its title, where it has none.
fn fill_in_names(pack: &mut Pack, name: &str) -> Result<(), Problem> {
    let mut document = pack.info_document();
    document.load()?;
    let info = &mut *document;
    for text in [&mut info.id, &mut info.title] {
        if text.is_empty() {
            name.clone_into(text);
        }
    }
    pack.info = info.clone();
    document.save()
}

fn subfolders(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    Storage::walk(folder, 1, |_| false).filter(|entry| entry.is_folder).map(|entry| entry.path)
}

/// The numbers and folders of a slot's generations, oldest first.
fn generations(slot: &Path) -> Vec<(u64, PathBuf)> {
    let numbered = |folder: PathBuf| {
        let number: u32 = folder.file_name()?.to_str()?.parse().ok()?;
        Some((u64::from(number), folder))
    };
    let mut found: Vec<_> = subfolders(slot).filter_map(numbered).collect();
    found.sort();
    found
}

fn remove_old_generations(slot: &Path) {
    for (_, folder) in generations(slot).iter().rev().skip(1) {
        // What cannot be deleted now is tried again at the next start.
        drop(Storage::remove_folder(folder));
    }
}

fn read_slot(slot: &Path) -> Option<Pack> {
    generations(slot).last().map(|(_, folder)| read_generation(folder))
}

fn read_generation(folder: &Path) -> Pack {
    Pack::from_folder(PackKind::Installed, folder, &shown_folder(folder), MAX_DEPTH)
}

/// What messages call the pack in a generation's folder: the readable part of its slot's name.
fn shown_folder(generation: &Path) -> PathBuf {
    let name = generation.parent().map(files::stem).unwrap_or_default();
    let (readable_part, _hash) = name.rsplit_once('-').unwrap_or((&name, ""));
    readable_part.into()
}

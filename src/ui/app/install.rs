//! Copies a mod that has been dropped on the window to the user's scripts folder.

use std::path::Path;

use egui::Ui;

use crate::host::Storage;
use crate::mods::lua::Script;
use crate::store::{ScriptFile, Store, write_mod_at};
use crate::text::Problem;
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// A mod that has been read, and waits to be installed.
pub struct Install {
    script: Script,
    /// Whether the user has a different mod of the same name.
    has_clash: bool,
}

/// Where an installed mod goes.
#[derive(Clone, Copy)]
enum Naming {
    /// Under its own name, in place of any mod that has it.
    Replace,
    /// Under a name that no mod has yet.
    KeepBoth,
}

impl Install {
    /// Reads the mod at `path`.
    pub fn of(shell: &Shell, path: &Path) -> Result<Self, Problem> {
        let file = ScriptFile::at(path);
        if !file.is_mod() {
            return Err(Problem::in_file(path.display(), t!("this is not a mod, but goes beside one")));
        }
        file.check_name()?;
        let script = file.read()?;
        let users_mod = shell.store.own_script(&file.name);
        let has_clash = Storage::exists(&users_mod) && !holds(&users_mod, &script);
        Ok(Self { script, has_clash })
    }

    /// Installs the mod, after a question if its name is taken.
    ///
    /// Returns `None` while the question is open, and then the mod's name if it was installed.
    pub fn show(&self, ui: &Ui, shell: &mut Shell) -> Option<Option<String>> {
        let naming = if self.has_clash { self.ask(ui, &shell.store)? } else { Some(Naming::Replace) };
        Some(naming.and_then(|naming| self.write(shell, naming)))
    }

    fn ask(&self, ui: &Ui, store: &Store) -> Option<Option<Naming>> {
        let name = &self.script.name;
        let text = t!("You already have a different mod `%{name}` in your scripts folder.", name);
        let mut answers = vec![(t!("Keep both"), Naming::KeepBoth)];
        // A file and a folder cannot take each other's place.
        let users_mod = store.own_script(name);
        if Store::path_for_copy(&self.script, &users_mod) == users_mod {
            answers.push((t!("Replace mine"), Naming::Replace));
        }
        widgets::ask(ui, t!("Keep both mods?"), &text, answers)
    }

    fn write(&self, shell: &mut Shell, naming: Naming) -> Option<String> {
        let mut path = match naming {
            Naming::Replace => shell.store.own_script(&self.script.name),
            Naming::KeepBoth => shell.store.unused_script_path(&self.script.name),
        };
        if !Storage::exists(&path) {
            path = Store::path_for_copy(&self.script, &path);
        }
        if !holds(&path, &self.script) {
            let written =
                write_mod_at(&path, &self.script).and_then(|()| shell.store.install_language_server_files());
            shell.report(written)?;
        }
        shell.show_notice(t!("Ticked %{path}", path = path.display()));
        Some(ScriptFile::at(&path).name)
    }
}

/// Whether the mod at `path` has the same source as `script`.
fn holds(path: &Path, script: &Script) -> bool {
    ScriptFile::at(path).read().is_ok_and(|found| found.same_source(script))
}

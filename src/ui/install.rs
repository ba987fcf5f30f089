//! A mod that has been dropped on the window, on its way to the user's scripts folder.

use std::path::Path;

use egui::Ui;

use super::shell::Shell;
use super::widgets;
use crate::mods::lua::Script;
use crate::store::{ScriptFile, Store, write_mod_at};
use crate::text::Problem;

pub struct Install {
    script: Script,
    /// Whether the user has a different mod of that name.
    clashes: bool,
}

impl Install {
    pub fn of(shell: &Shell, path: &Path) -> Result<Self, Problem> {
        let file = ScriptFile::at(path);
        if !file.is_mod() {
            return Err(Problem::in_file(path.display(), t!("this is not a mod, but goes beside one")));
        }
        file.check_name()?;
        let (script, own) = (file.read()?, shell.store.own_script(&file.name));
        let clashes = own.exists() && !ScriptFile::at(&own).read().is_ok_and(|own| own.same_source(&script));
        Ok(Self { script, clashes })
    }

    /// `Some` when it is over, with the mod's name if it was installed.
    pub fn show(&self, ui: &Ui, shell: &mut Shell) -> Option<Option<String>> {
        let name = &self.script.name;
        let replaces = if self.clashes {
            let text = t!("You already have a different mod `%{name}` in your scripts folder.", name);
            // A file and a folder cannot take each other's place.
            let own = shell.store.own_script(name);
            if Store::in_shape_of(&self.script, &own) == own {
                widgets::ask(
                    ui,
                    t!("Keep both mods?"),
                    &text,
                    [(t!("Keep both"), false), (t!("Replace mine"), true)],
                )?
            } else {
                widgets::ask(ui, t!("Keep both mods?"), &text, [(t!("Keep both"), false)])?
            }
        } else {
            Some(true)
        };
        Some(replaces.and_then(|replaces| self.write(shell, replaces)))
    }

    fn write(&self, shell: &mut Shell, replaces: bool) -> Option<String> {
        let (store, name) = (&shell.store, &self.script.name);
        let path = if replaces { store.own_script(name) } else { store.free_script(name) };
        let path = if path.exists() { path } else { Store::in_shape_of(&self.script, &path) };
        if self.clashes || !ScriptFile::at(&path).read().is_ok_and(|own| own.same_source(&self.script)) {
            let written = write_mod_at(&path, &self.script).and_then(|()| store.furnish_scripts());
            shell.report(written)?;
        }
        shell.tell(t!("Ticked %{path}", path = path.display()));
        Some(ScriptFile::at(&path).name)
    }
}

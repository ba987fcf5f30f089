//! Copies a mod that has been dropped on the window to the user's scripts folder.

use egui::Ui;

use crate::store::{ModPackage, Naming};
use crate::ui::shell::Shell;
use crate::ui::widgets;

/// A mod that has been read, and waits to be installed.
pub struct Install {
    package: ModPackage,
    /// Whether the user has a different mod of the same name.
    has_clash: bool,
}

impl Install {
    pub fn of(shell: &Shell, package: ModPackage) -> Self {
        Self { has_clash: shell.store.has_other_mod_named_like(&package), package }
    }

    /// Installs the mod, after a question if its name is taken.
    ///
    /// Returns `None` while the question is open, and then the mod's name if it was installed.
    pub fn show(&self, ui: &Ui, shell: &mut Shell) -> Option<Option<String>> {
        let naming = if self.has_clash { self.ask(ui)? } else { Some(Naming::Replace) };
        Some(naming.and_then(|naming| self.write(shell, naming)))
    }

    fn ask(&self, ui: &Ui) -> Option<Option<Naming>> {
        let name = &self.package.script.name;
        let text = t!("You already have a different mod `%{name}` in your scripts folder.", name);
        let answers = [(t!("Keep both"), Naming::KeepBoth), (t!("Replace mine"), Naming::Replace)];
        widgets::ask(ui, t!("Keep both mods?"), &text, answers)
    }

    fn write(&self, shell: &mut Shell, naming: Naming) -> Option<String> {
        let file = shell.report(shell.store.install_mod(&self.package, naming))?;
        shell.show_notice(t!("Ticked %{path}", path = file.path?.display()));
        Some(file.name)
    }
}

//! What the list offers for whole packs: making, editing, installing and removing them.

use std::sync::Arc;

use egui::{Button, RichText, Ui};

use super::List;
use crate::editor::pack::PackDocument;
use crate::host::{IS_BROWSER, PathKind};
use crate::store::{Pack, PackKind, files};
use crate::text::words::clip;
use crate::ui::pack::{OfferScreen, PackScreen};
use crate::ui::screen::{Navigation, Screen};
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{PathField, buttons, dialog, first_field};
use crate::ui::{theme, widgets};

/// A dialog that is open over the list.
pub enum Question {
    NewPack { title: String, is_new: bool },
    Install(PathField),
    Remove(Arc<Pack>),
}

impl Question {
    pub fn new_pack() -> Self {
        Self::NewPack { title: t!("My pack").into(), is_new: true }
    }
}

/// The label of the button that manages a pack, if the pack can be managed.
pub fn manage_label(shell: &Shell, pack: &Pack) -> Option<&'static str> {
    match pack.kind {
        PackKind::Own if pack.folder != shell.store.levels_folder() => Some(t!("Edit pack")),
        PackKind::Installed => Some(t!("Remove pack")),
        PackKind::Own | PackKind::Bundled | PackKind::Published => None,
    }
}

impl List {
    /// Opens a pack of the user's, or asks whether to remove an installed one.
    pub(super) fn manage(&mut self, shell: &Shell, pack: &Arc<Pack>) -> Option<Navigation> {
        manage_label(shell, pack)?;
        if pack.kind == PackKind::Installed {
            self.question = Some(Question::Remove(pack.clone()));
            return None;
        }
        Some(Navigation::open(PackScreen::open(shell, &pack.folder)))
    }

    pub(super) fn show_manage_button(
        &mut self,
        ui: &mut Ui,
        shell: &Shell,
        pack: &Arc<Pack>,
    ) -> Option<Navigation> {
        let name = manage_label(shell, pack)?;
        let button =
            ui.button(RichText::new(name).small()).accessible_name(format!("{name}: {}", pack.title()));
        if button.clicked() { self.manage(shell, pack) } else { None }
    }

    /// Shows the empty packs, the pack files that wait to be installed, and the buttons for packs.
    pub(super) fn show_pack_tools(&mut self, ui: &mut Ui, shell: &mut Shell) -> Option<Navigation> {
        let campaign = self.campaign.clone();
        let mut go = None;
        let mut row_is_clicked = |name: String, note: &str| {
            let button =
                Button::selectable(false, name).right_text(RichText::new(note).small().color(theme::DIM));
            ui.add(button.truncate().min_size([ui.available_width(), 0.0].into())).clicked()
        };
        for pack in campaign.empty.iter().filter(|pack| manage_label(shell, pack).is_some()) {
            if row_is_clicked(pack.title(), t!("empty")) {
                go = self.manage(shell, pack);
            }
        }
        for path in &campaign.pack_files {
            if row_is_clicked(files::stem(path), t!("Install")) {
                go = OfferScreen::open(shell, path);
            }
        }
        ui.add_space(8.0);
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.vertical_centered_justified(|ui| {
            if ui.button(t!("New pack")).clicked() {
                self.question = Some(Question::new_pack());
            }
            if ui.button(t!("Install a pack")).clicked() {
                self.question = Some(Question::Install(PathField::default()));
            }
            // A browser downloads the folder. That must not look like a download of a published pack.
            let label = if IS_BROWSER { t!("Download my levels") } else { t!("Levels folder") };
            let has_own_levels = campaign.levels.iter().any(|listed| listed.source.kind == PackKind::Own);
            if (has_own_levels || !IS_BROWSER)
                && ui.button(label).on_hover_text(t!("Each folder in it is a pack")).clicked()
            {
                shell.open_folder(&shell.store.levels_folder());
            }
        });
        go
    }

    /// Shows the open dialog, and acts on its answer.
    pub(super) fn show_question(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Navigation> {
        let go = match self.question.as_mut()? {
            Question::NewPack { title, is_new } => {
                let answer = dialog(ui, t!("New pack"), |ui| {
                    first_field(ui, t!("Title"), title, is_new);
                    buttons(ui, |ui| widgets::default_button(ui, t!("Make it")).then_some(()))
                })?;
                let document = answer.and_then(|()| shell.report(PackDocument::create(&shell.store, title)));
                document.map(|document| Navigation::open(PackScreen::open(shell, &document.pack.folder)))
            }
            Question::Install(field) => {
                ask_for_pack_file(ui, field)?.and_then(|()| OfferScreen::open(shell, &field.path()))
            }
            Question::Remove(pack) => {
                let title = clip(&pack.title(), 60);
                let text = t!("“%{title}” is deleted. Your ticks come back if you install it again.", title);
                let answer = widgets::ask(ui, t!("Remove this pack?"), &text, [(t!("Remove it"), ())])?;
                if answer.is_some() {
                    shell.report(shell.store.uninstall(pack));
                }
                self.reload(shell);
                None
            }
        };
        self.question = None;
        go
    }
}

fn ask_for_pack_file(ui: &Ui, field: &mut PathField) -> Option<Option<()>> {
    dialog(ui, t!("Install a pack"), |ui| {
        let is_chosen = field.show(ui, t!("An .ochipack file, or a zip of levels"), PathKind::File);
        widgets::note(ui, t!("You can also drop it on the window."), theme::DIM);
        buttons(ui, |ui| {
            let is_confirmed = widgets::default_button(ui, t!("Open file"));
            (is_chosen || (is_confirmed && !field.is_empty())).then_some(())
        })
    })
}

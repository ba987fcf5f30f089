//! A pack on its way out: the check of its levels, the choice of a file, and the writing.

use egui::{ScrollArea, Ui};

use super::rows::verdict;
use crate::editor::pack::{Entry, Finding, PackDraft, Standing};
use crate::formats::pack::PACK_EXTENSION;
use crate::host::{Context, Task};
use crate::store::{Pack, Store, files};
use crate::text::words::clip;
use crate::ui::file_forms::{SaveForm, buttons, dialog};
use crate::ui::picture::{FileBytes, Progress, Saving, Stopped, report_to, sheet};
use crate::ui::shell::Shell;
use crate::ui::{job, widgets};

/// Of more faults than this, only the first are listed.
const MOST_SHOWN: usize = 100;

pub enum Export {
    Checking,
    Naming { form: SaveForm, is_sheet: bool },
    Writing(Saving<MakeFile>),
}

fn is_amiss(entry: &Entry) -> bool {
    entry.finding().is_some_and(|finding| finding.standing >= Standing::Unknown || !finding.stale.is_empty())
}

impl Export {
    pub fn checking(draft: &mut PackDraft) -> Self {
        draft.reload();
        Self::Checking
    }

    pub fn sheet(shell: &Shell, draft: &PackDraft) -> Self {
        Self::naming(shell, draft, true)
    }

    fn naming(shell: &Shell, draft: &PackDraft, is_sheet: bool) -> Self {
        let extension = if is_sheet { "html" } else { PACK_EXTENSION };
        Self::Naming {
            form: SaveForm::for_export(shell, files::slug(&draft.pack.title()), extension),
            is_sheet,
        }
    }

    /// `Some` once it is over.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell, draft: &mut PackDraft) -> Option<()> {
        let next = match self {
            Self::Checking => check(ui, shell, draft)?.map(|()| Self::naming(shell, draft, false)),
            Self::Naming { form, is_sheet } => {
                let title = if *is_sheet { t!("Sheet to print") } else { t!("Export the pack") };
                form.show(ui, title)?.then(|| Self::Writing(write(form, *is_sheet, shell, draft)))
            }
            Self::Writing(saving) => dialog(ui, t!("Saving"), |ui| saving.show(ui, shell).then_some(None))?,
        };
        ui.ctx().request_repaint();
        next.map(|next| *self = next).xor(Some(()))
    }
}

/// Waits for every level's finding, and asks only if something is amiss.
fn check(ui: &Ui, shell: &mut Shell, draft: &mut PackDraft) -> Option<Option<()>> {
    let (checked, count) = (draft.checked(), draft.entries.len());
    if checked < count {
        let share = checked as f32 / count as f32;
        return dialog(ui, t!("Checking the levels"), |ui| job::bar(ui, share).then_some(None));
    }
    let amiss: Vec<usize> = (0..count).filter(|&index| is_amiss(&draft.entries[index])).collect();
    if amiss.is_empty() {
        return Some(Some(()));
    }
    let mut to_mend = None;
    let answer = dialog(ui, t!("Before you export"), |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for &index in amiss.iter().take(MOST_SHOWN) {
                to_mend = fault(ui, index, &draft.entries[index]).then_some(index).or(to_mend);
            }
        });
        buttons(ui, |ui| ui.button(t!("Export anyway")).clicked().then_some(()))
    });
    to_mend.and_then(|index| shell.report(draft.mend(index)));
    answer
}

/// Says whether it is to be mended.
fn fault(ui: &mut Ui, index: usize, entry: &Entry) -> bool {
    let ((words, color), mut is_pressed) = (verdict(entry), false);
    widgets::split(
        ui,
        |ui| drop(ui.label(format!("{}. {}", index + 1, clip(&entry.name(), 80)))),
        |ui| {
            let repair = entry.finding().filter(Finding::can_be_mended).and_then(|finding| finding.repair);
            is_pressed = repair.is_some_and(|(_, line)| {
                ui.button(t!("Mend"))
                    .on_hover_text(t!("Record %{moves} as the solution", moves = line))
                    .clicked()
            });
        },
    );
    ui.add_space(-8.0);
    widgets::note(ui, words, color);
    is_pressed
}

fn write(form: &SaveForm, is_sheet: bool, shell: &mut Shell, draft: &PackDraft) -> Saving<MakeFile> {
    let task = MakeFile { store: shell.store.clone(), pack: draft.pack.clone(), is_sheet };
    Saving::at(form.confirm(shell), task)
}

/// Asks for a pack's own file, or for its sheet to print.
pub struct MakeFile {
    store: Store,
    pack: Pack,
    is_sheet: bool,
}

impl MakeFile {
    fn bytes(&self, progress: Progress) -> FileBytes {
        if self.is_sheet {
            let levels: Vec<_> = self.pack.files().flatten().collect();
            return sheet(&self.store, &self.pack.title(), &levels, progress).map(String::into_bytes);
        }
        self.store.zipped(&self.pack, progress).map_err(Stopped::by)?.ok_or(Stopped::Canceled)
    }
}

impl Task for MakeFile {
    type Answer = FileBytes;
    type State = ();

    fn run(self, (): &mut (), context: &Context<FileBytes>) {
        context.send(self.bytes(&mut report_to(context)));
    }
}

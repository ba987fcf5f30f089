//! The dialogs that export a pack: the check of its levels, the choice of a file, and the writing.

use egui::{ScrollArea, Ui};

use super::row::verdict;
use crate::editor::pack::{CheckStatus, Entry, Finding, PackDocument};
use crate::formats::pack::PACK_EXTENSION;
use crate::host::{Context, Task};
use crate::store::{GamePage, Pack, Store, files};
use crate::text::words::clip;
use crate::ui::picture::{FileBytes, Progress, Saving, Stopped, report_to, sheet};
use crate::ui::shell::Shell;
use crate::ui::widgets::file_forms::{SaveForm, buttons, dialog};
use crate::ui::widgets::{self, job};

/// How many levels with a problem are listed before an export.
const MAX_LISTED_LEVELS: usize = 100;

/// The kind of file that an export makes.
#[derive(Clone, Serialize, Deserialize)]
pub enum Product {
    /// The file that others install.
    PackFile,
    /// A web page of the puzzles, to print.
    Sheet,
    /// A copy of the game's page that opens on the pack.
    Page(GamePage),
}

/// The step that an export is at.
pub enum Export {
    Checking(Product),
    Naming(SaveForm, Product),
    Writing(Saving<MakeFile>),
}

impl Export {
    /// Starts to export the pack's file. The levels are checked first, as they are on disk now.
    pub fn pack_file(document: &mut PackDocument) -> Self {
        document.reload();
        Self::Checking(Product::PackFile)
    }

    /// Like [`Self::pack_file`], for a published page. If there is no page to copy, the shell says so.
    pub fn page(shell: &mut Shell, document: &mut PackDocument) -> Option<Self> {
        let page = shell.report(GamePage::own())?;
        document.reload();
        Some(Self::Checking(Product::Page(page)))
    }

    /// Starts to export the sheet to print.
    pub fn sheet(shell: &Shell, document: &PackDocument) -> Self {
        Self::naming(shell, document, Product::Sheet)
    }

    fn naming(shell: &Shell, document: &PackDocument, product: Product) -> Self {
        let extension = match product {
            Product::PackFile => PACK_EXTENSION,
            Product::Sheet | Product::Page(_) => "html",
        };
        Self::Naming(SaveForm::for_export(shell, files::slug(&document.pack.title()), extension), product)
    }

    /// Shows the dialog of this step, and returns whether the export has ended or been canceled.
    pub fn show(&mut self, ui: &Ui, shell: &mut Shell, document: &mut PackDocument) -> bool {
        match self {
            Self::Checking(product) => match check_levels(ui, shell, document) {
                Some(true) => *self = Self::naming(shell, document, product.clone()),
                answer => return answer.is_some(),
            },
            Self::Naming(form, product) => {
                let title = match product {
                    Product::PackFile => t!("Export the pack"),
                    Product::Sheet => t!("Sheet to print"),
                    Product::Page(_) => t!("Publish as a web page"),
                };
                let Some(is_confirmed) = form.show(ui, title) else { return false };
                if !is_confirmed {
                    return true;
                }
                let task = MakeFile {
                    store: shell.store.clone(),
                    pack: document.pack.clone(),
                    product: product.clone(),
                };
                *self = Self::Writing(Saving::at(form.confirm(shell), task));
            }
            Self::Writing(saving) => {
                let mut is_over = false;
                let is_dismissed = widgets::dialog(ui, t!("Saving"), |ui| is_over = saving.show(ui, shell));
                return is_over || is_dismissed;
            }
        }
        ui.ctx().request_repaint();
        false
    }
}

/// Shows the progress of the checks, and asks if they find a problem. Returns whether to go on, once that is known.
fn check_levels(ui: &Ui, shell: &mut Shell, document: &mut PackDocument) -> Option<bool> {
    let count = document.entries.len();
    if document.checked_count() < count {
        let share = document.checked_count() as f32 / count as f32;
        let mut is_canceled = false;
        let is_dismissed =
            widgets::dialog(ui, t!("Checking the levels"), |ui| is_canceled = job::bar(ui, share));
        return (is_canceled || is_dismissed).then_some(false);
    }
    let with_problem: Vec<usize> =
        (0..count).filter(|&index| has_problem(&document.entries[index])).collect();
    if with_problem.is_empty() {
        return Some(true);
    }
    let mut to_mend = None;
    let answer = dialog(ui, t!("Before you export"), |ui| {
        ScrollArea::vertical().max_height(320.0).show(ui, |ui| {
            for &index in with_problem.iter().take(MAX_LISTED_LEVELS) {
                if problem_row(ui, index, &document.entries[index]) {
                    to_mend = Some(index);
                }
            }
        });
        buttons(ui, |ui| ui.button(t!("Export anyway")).clicked().then_some(()))
    });
    if let Some(index) = to_mend {
        shell.report(document.mend(index));
    }
    Some(answer?.is_some())
}

fn has_problem(entry: &Entry) -> bool {
    entry
        .finding()
        .is_some_and(|finding| finding.status >= CheckStatus::Wasteful || !finding.stale_mods.is_empty())
}

/// Shows a level's name and its problem. Returns whether its Mend button was pressed.
fn problem_row(ui: &mut Ui, index: usize, entry: &Entry) -> bool {
    let mut is_pressed = false;
    let name = |ui: &mut Ui| {
        ui.label(format!("{}. {}", index + 1, clip(&entry.name(), 80)));
    };
    widgets::split(ui, name, |ui| {
        let mendable = entry.finding().filter(Finding::can_be_mended);
        if let Some((_, moves)) = mendable.and_then(|finding| finding.repair) {
            let tooltip = t!("Record %{moves} as the solution", moves);
            is_pressed = ui.button(t!("Mend")).on_hover_text(tooltip).clicked();
        }
    });
    ui.add_space(-8.0);
    let (text, color) = verdict(entry);
    widgets::note(ui, text, color);
    is_pressed
}

/// A request for the bytes of a pack's file, or of its sheet.
#[derive(Serialize, Deserialize)]
pub struct MakeFile {
    store: Store,
    pack: Pack,
    product: Product,
}

impl MakeFile {
    fn bytes(&self, progress: Progress) -> FileBytes {
        match &self.product {
            Product::PackFile => {
                let zipped = self.store.zipped(&self.pack, progress).map_err(Stopped::by)?;
                zipped.ok_or(Stopped::Canceled)
            }
            Product::Page(page) => {
                let published = self.store.publish_pack(page, &self.pack, progress).map_err(Stopped::by)?;
                published.ok_or(Stopped::Canceled)
            }
            Product::Sheet => {
                let levels: Vec<_> = self.pack.files().flatten().collect();
                sheet(&self.store, &self.pack.title(), &levels, progress).map(String::into_bytes)
            }
        }
    }
}

impl Task for MakeFile {
    type Answer = FileBytes;
    type State = ();
    const USES_FILES: bool = true;

    fn run(self, (): &mut (), context: &Context<FileBytes>) {
        context.send(self.bytes(&mut report_to(context)));
    }
}

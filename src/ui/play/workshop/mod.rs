//! The workshop: a mod's source beside the game, which each save plays again.

mod code;
mod highlight;
mod parts;
mod reports;

use egui::{Button, Context, Frame, Key, Margin, Panel, Ui};

use self::code::Code;
use self::reports::{Reports, Tab};
use super::{Play, Request};
use crate::editor::ScriptDraft;
use crate::mods::game::Session;
use crate::mods::lua::Script;
use crate::play::Command;
use crate::store::{DraftSlot, ModDraft, ScriptFile};
use crate::text::Problem;
use crate::text::words::{Named, plain};
use crate::ui::edit::Autosave;
use crate::ui::recovery::UnsavedScript;
use crate::ui::screen::Go;
use crate::ui::shell::Shell;
use crate::ui::{keys, theme, widgets};

/// Below this width, the board needs the room of the side panel.
const WIDE: f32 = 1100.0;

/// Each holds where to go once the work is safe.
enum Question {
    Unsaved(Go),
    ChangedOnDisk(Option<Go>),
}

#[derive(Clone, Copy)]
enum Answer {
    Save,
    Overwrite,
    Revert,
    Discard,
}

pub struct Workshop {
    name: String,
    pub draft: ScriptDraft,
    autosave: Autosave<ModDraft, String>,
    code: Code,
    reports: Reports,
    question: Option<Question>,
    /// Whether the game was started for it, and so ends with it.
    owns_game: bool,
}

impl Workshop {
    /// Notes the score before the game is played again.
    pub fn remember(&mut self, session: &Session) {
        self.reports.remember(session);
    }

    pub fn autosave(&mut self, ctx: &Context, shell: &mut Shell) {
        if self.autosave.is_due(ctx, self.draft.is_dirty().then_some(&self.draft.text)) {
            self.autosave_now(shell);
        }
    }

    pub fn autosave_now(&mut self, shell: &mut Shell) {
        let unsaved = self.draft.is_dirty().then_some(&self.draft.text);
        self.autosave.write(shell, unsaved, || Ok(self.draft.unsaved(&self.name)));
    }
}

impl Play {
    pub fn open_workshop(&mut self, shell: &mut Shell, file: &ScriptFile, owns_game: bool) {
        if self.has_unsaved_script() {
            return shell.complain(t!("Save the mod that is open first"));
        }
        let Some(draft) = shell.report(ScriptDraft::open(&shell.store, file)) else { return };
        self.start_workshop(shell, UnsavedScript { name: file.name.clone(), draft }, None, owns_game);
    }

    /// Opens the workshop on work that has come back from its draft.
    pub fn restore_workshop(&mut self, shell: &Shell, script: UnsavedScript, slot: DraftSlot<ModDraft>) {
        self.start_workshop(shell, script, Some(slot), true);
    }

    fn start_workshop(
        &mut self,
        shell: &Shell,
        UnsavedScript { name, draft }: UnsavedScript,
        slot: Option<DraftSlot<ModDraft>>,
        owns_game: bool,
    ) {
        let owns_game = self.workshop.as_ref().map_or(owns_game, |workshop| workshop.owns_game);
        let ((code, reports), autosave) = (Default::default(), Autosave::new(slot));
        self.workshop = Some(Workshop { name, draft, autosave, code, reports, question: None, owns_game });
        self.run_draft(shell);
        self.game.simulation.lose_focus();
    }

    /// Writes the draft at once, since the process is about to end.
    pub(super) fn keep_script_draft(&mut self, shell: &mut Shell) {
        self.workshop.iter_mut().for_each(|workshop| workshop.autosave_now(shell));
    }

    pub fn has_unsaved_script(&self) -> bool {
        self.workshop.as_ref().is_some_and(|workshop| workshop.draft.is_dirty())
    }

    /// `go`, unless there is work to ask about first. Going back only closes a workshop that was
    /// opened over a game.
    pub fn unless_unsaved(&mut self, go: Go) -> Option<Go> {
        match &mut self.workshop {
            Some(workshop) if workshop.draft.is_dirty() => workshop.question = Some(Question::Unsaved(go)),
            _ => return self.leave_workshop(go),
        }
        None
    }

    fn leave_workshop(&mut self, go: Go) -> Option<Go> {
        // Its work has been saved or given up.
        self.workshop.iter_mut().for_each(|workshop| workshop.autosave.discard());
        let stays =
            self.workshop.take().is_some_and(|workshop| !workshop.owns_game) && matches!(go, Go::Back);
        if stays {
            self.rescore();
        }
        (!stays).then_some(go)
    }

    /// Plays the game again under the file that is open, in place of a bundled or carried mod.
    fn run_draft(&mut self, shell: &Shell) {
        let Some(Workshop { name, draft, .. }) = &self.workshop else { return };
        let name = name.clone();
        if let Some(file) = draft.file() {
            self.game.prefer_file(&shell.store, &name, file);
        }
        self.add_mod(shell, &name);
    }

    fn save(&mut self, shell: &mut Shell, then: Option<Go>, may_overwrite: bool) -> Option<Go> {
        let workshop = self.workshop.as_mut()?;
        if workshop.draft.has_changed_on_disk() && !may_overwrite {
            workshop.question = Some(Question::ChangedOnDisk(then));
            return None;
        }
        shell.report(workshop.draft.save())?;
        workshop.autosave.discard();
        shell.report(shell.store.furnish_scripts());
        if self.game.simulation.slots[self.game.active]
            .session
            .record()
            .is_some_and(|record| record.turns.len() > 1)
        {
            workshop.reports.offer(Tab::Scores);
        }
        self.run_draft(shell);
        self.leave_workshop(then?)
    }

    fn ask(&mut self, ui: &Ui, shell: &mut Shell) -> Option<Go> {
        let workshop = self.workshop.as_mut()?;
        let path = workshop.draft.path().display();
        let answer = match workshop.question.as_ref()? {
            Question::Unsaved(_) => {
                let answers = [(t!("Save changes"), Answer::Save), (t!("Discard changes"), Answer::Discard)];
                widgets::ask(
                    ui,
                    t!("Save your changes?"),
                    &t!(
                        "%{name} has changes that are not saved.",
                        name = workshop.draft.title(&workshop.name)
                    ),
                    answers,
                )
            }
            Question::ChangedOnDisk(_) => {
                // Enter gives the first answer, which must lose nothing.
                let answers = [
                    (t!("Keep editing"), None),
                    (t!("Overwrite it"), Some(Answer::Overwrite)),
                    (t!("Load it"), Some(Answer::Revert)),
                ];
                let text = t!(
                    "%{path} holds text that was not written here. Overwriting loses that text, and loading loses yours.",
                    path
                );
                widgets::ask(ui, t!("The file has changed"), &text, answers).map(Option::flatten)
            }
        }?;
        ui.ctx().request_repaint();
        let then = match workshop.question.take()? {
            Question::Unsaved(go) => Some(go),
            Question::ChangedOnDisk(then) => then,
        };
        match answer? {
            Answer::Save => self.save(shell, then, false),
            Answer::Overwrite => self.save(shell, then, true),
            Answer::Discard => self.leave_workshop(then?),
            Answer::Revert => {
                shell.report(workshop.draft.revert())?;
                self.run_draft(shell);
                None
            }
        }
    }

    /// What is wrong with the open mod as it was last saved: its failure, then its warnings.
    fn troubles(&self, name: &str) -> (Option<Problem>, Vec<Problem>) {
        let session = &self.game.slot().session;
        let fault = session.faults().iter().find(|fault| plain(&fault.name) == plain(name));
        let info = session
            .record()
            .and_then(|record| record.mods.iter().find(|info| plain(&info.name) == plain(name)));
        (fault.map(|fault| fault.problem.clone()), info.map(|info| info.warnings.clone()).unwrap_or_default())
    }

    pub(super) fn workshop_panels(
        &mut self,
        ui: &mut Ui,
        shell: &mut Shell,
        requests: &mut Vec<Request>,
    ) -> Option<Go> {
        let saves = keys::presses(ui.ctx()).any(|stroke| stroke.key == Key::S && stroke.modifiers.command);
        let saves = self.workshop_bar(ui, shell, requests) || saves;
        let is_typing = ui.ctx().text_edit_focused();
        if is_typing {
            self.game.simulation.lose_focus();
        }
        let hints =
            if is_typing { vec![("Esc".into(), t!("Hand the keys to the board"))] } else { self.hints() };
        keys::bar(ui, &[&[("Ctrl+S".into(), t!("Save and replay"))], &hints[..hints.len().min(8)]].concat());
        self.source_panel(ui, shell);
        // Only now does the draft hold what was typed in this frame.
        if saves {
            self.save(shell, None, false);
            ui.ctx().request_repaint();
        }
        self.workshop.as_mut()?.autosave(ui.ctx(), shell);
        if ui.ctx().content_rect().width() >= WIDE {
            widgets::side(ui, Panel::right("workshop right"), [220.0, 0.18, 320.0], |ui| {
                self.goal_card(ui);
                self.actions_card(ui);
                self.figures_card(ui);
                self.mods_panel(ui, shell);
            });
        }
        self.ask(ui, shell)
    }

    /// Says whether Save was pressed.
    fn workshop_bar(&mut self, ui: &mut Ui, shell: &mut Shell, requests: &mut Vec<Request>) -> bool {
        let Some(Workshop { name, draft, .. }) = &self.workshop else { return false };
        let (session, mut saves) = (&self.game.slot().session, false);
        widgets::top_bar(ui, |ui| {
            requests.extend(ui.button(t!("Close")).clicked().then_some(Request::Back));
            saves =
                widgets::primary(ui, t!("Save")).on_hover_text(draft.path().display().to_string()).clicked();
            let outside = ui.add_enabled(draft.file().is_some(), Button::new(t!("Open in my editor")));
            if outside.on_disabled_hover_text(t!("Save it first, to make your own copy")).clicked() {
                shell.open(draft.path());
            }
            let state = if draft.is_dirty() {
                t!(" · unsaved")
            } else if draft.file().is_none() {
                t!(" · saving makes your own copy")
            } else {
                ""
            };
            let rules = self.game.level.rules_of(self.game.active).name();
            widgets::split(
                ui,
                |ui| {
                    widgets::bold(ui, &draft.title(name), 18.0, theme::TEXT);
                    ui.colored_label(if draft.is_dirty() { theme::WARN } else { theme::DIM }, state);
                },
                |ui| {
                    let offers = [
                        (Request::Restart, t!("Restart"), true),
                        (
                            Request::Game(Command::Redo),
                            t!("Redo"),
                            self.game.is_untimed() && session.redo_move().is_some(),
                        ),
                        (
                            Request::Game(Command::Undo),
                            t!("Undo"),
                            self.game.is_untimed() && session.can_undo(),
                        ),
                    ];
                    let pressed = offers
                        .into_iter()
                        .filter(|&(_, name, is_on)| ui.add_enabled(is_on, Button::new(name)).clicked());
                    requests.extend(pressed.map(|(request, ..)| request));
                    ui.weak(rules);
                },
            );
        });
        saves
    }

    /// The mod that is open, as it was last saved.
    fn open_script(&self) -> Option<Script> {
        let name = plain(&self.workshop.as_ref()?.name);
        self.game.scripts().into_iter().find(|script| plain(&script.name) == name)
    }

    fn open_part(&mut self, shell: &mut Shell, part: &str) {
        let Some(workshop) = &mut self.workshop else { return };
        if workshop.draft.is_dirty() {
            shell.complain(t!("Save the file that is open first"));
        } else if let Some(draft) = workshop.draft.open_part(part).and_then(|draft| shell.report(draft)) {
            (workshop.draft, workshop.code) = (draft, Code::default());
        }
    }

    fn source_panel(&mut self, ui: &mut Ui, shell: &mut Shell) {
        let Some((failure, warnings)) = self.workshop.as_ref().map(|workshop| self.troubles(&workshop.name))
        else {
            return;
        };
        let part = self.workshop.as_ref().and_then(|workshop| workshop.draft.part());
        let folder = self.open_script().filter(Script::is_folder);
        let part_with = |problem: &Problem| parts::part_with(folder.as_ref()?, problem);
        let is_here =
            |problem: &Problem| part_with(problem).is_none_or(|other| Some(other) == part.as_deref());
        let width = (0.5 * ui.ctx().content_rect().width()).clamp(440.0, 1100.0).round();
        let panel = Panel::left("source").exact_size(width).resizable(false).show_separator_line(false);
        panel.frame(Frame::new().inner_margin(Margin { right: 0, ..Margin::same(10) })).show(ui, |ui| {
            let height = (0.3 * ui.available_height()).round();
            let panel =
                Panel::bottom("reports").exact_size(height).resizable(false).show_separator_line(false);
            panel.frame(Frame::new()).show(ui, |ui| {
                if let Some(workshop) = &mut self.workshop {
                    workshop.reports.show(ui, &self.game.simulation.slots[self.game.active], &warnings);
                }
            });
            if let Some(problem) = &failure {
                let panel =
                    Panel::bottom("failure").resizable(false).show_separator_line(false).frame(Frame::new());
                let text = problem.line.map_or(problem.cause.clone(), |line| {
                    t!("Line %{line}: %{cause}", line, cause = problem.cause)
                });
                let text = part_with(problem).map_or(text.clone(), |part| format!("{part}  {text}"));
                panel.show(ui, |ui| widgets::alarm(ui, |ui| ui.add(egui::Label::new(text).selectable(true))));
            }
            self.cut_short_card(ui);
            if let Some((script, open)) = folder.as_ref().zip(part.as_deref())
                && let Some(clicked) = parts::show(ui, script, open, failure.as_ref().and_then(part_with))
            {
                self.open_part(shell, &clicked);
            }
            if let Some(Workshop { draft, code, .. }) = &mut self.workshop {
                let warnings: Vec<Problem> = warnings.iter().filter(|it| is_here(it)).cloned().collect();
                code.show(
                    ui,
                    part.as_deref().unwrap_or_default(),
                    &mut draft.text,
                    failure.as_ref().filter(|it| is_here(it)),
                    &warnings,
                );
            }
        });
    }
}

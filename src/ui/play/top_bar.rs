//! The bar at the top of the play screen: the level's title, and buttons for the commands that its mode allows.

use std::sync::Arc;

use egui::{Button, Ui};

use super::{Request, modes};
use crate::formats::share_link::{self, Site, Written};
use crate::play::{Command, LiveGame, Playthrough};
use crate::rules::Overrides;
use crate::rules::level::Level;
use crate::store::Place;
use crate::text::words::clip;
use crate::ui::shell::Shell;
use crate::ui::{mods, theme, widgets};

/// With less room beside the title, the author is left out.
const MIN_AUTHOR_WIDTH: f32 = 60.0;

/// A link to the level on the game's own page. If that has no address, it is another site's link.
pub fn link(game: &LiveGame, shell: &Shell) -> Result<Written, String> {
    match shell.preferences.link_address() {
        Ok(address) => shell.store.level_link(&address, &game.file.level, game.place()),
        Err(_) => share_link(game),
    }
}

/// Another site's link to the active board, or the reason that no site can hold it.
fn share_link(game: &LiveGame) -> Result<Written, String> {
    let sites = Site::all_for(game.level.rules_of(game.active));
    share_link::write_any(sites, &game.level, game.active, &game.mods.catalog.settings(&game.level))
}

/// Shows the bar with the way back, the level's title, and `buttons` from its right end.
pub fn show_with(
    ui: &mut Ui,
    game: &LiveGame,
    buttons: impl FnOnce(&mut Ui) -> Option<Request>,
) -> Option<Request> {
    let mut request = None;
    widgets::top_bar(ui, |ui| {
        if ui.button(if game.is_play_test { t!("Back to editor") } else { t!("Back") }).clicked() {
            request = Some(Request::Back);
        }
        ui.add_space(8.0);
        let title = |ui: &mut Ui| {
            widgets::bold(ui, game.level.name(), 20.0, theme::TEXT);
            // Not every mode has a card that names the author.
            let has_author =
                matches!(game.place(), Place::Received(_)) && !game.level.author.trim().is_empty();
            if has_author && ui.available_width() > MIN_AUTHOR_WIDTH {
                ui.weak(t!("By %{author}", author = clip(game.level.author.trim(), 60)));
            }
        };
        widgets::split(ui, title, |ui| request = buttons(ui).or(request));
    });
    request
}

#[derive(Default)]
pub struct TopBar {
    /// Whether the game's own page has an address, so that every level has a link.
    pub has_page_address: bool,
    link_check: Option<LinkCheck>,
}

/// Whether a board has a share link, with all that this depends on.
struct LinkCheck {
    level: Arc<Level>,
    board: usize,
    mod_settings: Overrides,
    has_link: bool,
}

struct BarButton {
    request: Request,
    label: &'static str,
    is_enabled: bool,
}

impl TopBar {
    pub fn show(&mut self, ui: &mut Ui, playthrough: &Playthrough, shows_mods: bool) -> Option<Request> {
        show_with(ui, &playthrough.game, |ui| self.show_buttons(ui, playthrough, shows_mods))
    }

    /// Shows the buttons in the direction of `ui`, with the mods' button first.
    pub fn show_buttons(
        &mut self,
        ui: &mut Ui,
        playthrough: &Playthrough,
        shows_mods: bool,
    ) -> Option<Request> {
        let mut request = None;
        ui.spacing_mut().button_padding.x = 7.0;
        if mods::toggle(ui, shows_mods, playthrough.game.level.mods.len()) {
            request = Some(Request::ToggleMods);
        }
        for button in self.buttons(playthrough) {
            if ui.add_enabled(button.is_enabled, Button::new(button.label)).clicked() {
                request = Some(button.request);
            }
        }
        request
    }

    /// The buttons, from right to left.
    fn buttons(&mut self, playthrough: &Playthrough) -> Vec<BarButton> {
        let game = &playthrough.game;
        let allows = |command| playthrough.rules().allows(command);
        let mut buttons = Vec::new();
        let mut add = |request, label, is_enabled| buttons.push(BarButton { request, label, is_enabled });

        add(Request::Settings, t!("Settings"), true);
        if !game.is_play_test && modes::ui_of(&playthrough.mode).offers_share_link() && self.has_link(game) {
            add(Request::CopyLink, t!("Copy link"), true);
        }
        if !game.is_play_test && allows(Command::OpenEditor) {
            add(Request::Edit, t!("Open in the editor"), true);
        }
        if allows(Command::Restart) {
            add(Request::Restart, t!("Restart"), true);
        }
        if !game.is_untimed() {
            let can_pause = !game.simulation.is_paused() && playthrough.outcome().is_none();
            add(Request::Game(Command::Pause), t!("Pause"), can_pause);
        } else if allows(Command::Undo) {
            let session = &game.slot().session;
            add(Request::Game(Command::Redo), t!("Redo"), session.redo_move().is_some());
            add(Request::Game(Command::Undo), t!("Undo"), session.can_undo());
        }
        buttons
    }

    /// Whether there is a link to copy. What the other sites can hold is kept until the board or its mods change.
    fn has_link(&mut self, game: &LiveGame) -> bool {
        if self.has_page_address {
            return true;
        }
        let mod_settings = game.mods.catalog.settings(&game.level);
        self.link_check.take_if(|check| {
            !Arc::ptr_eq(&check.level, &game.level)
                || check.board != game.active
                || check.mod_settings != mod_settings
        });
        let check = self.link_check.get_or_insert_with(|| LinkCheck {
            level: game.level.clone(),
            board: game.active,
            mod_settings,
            has_link: share_link(game).is_ok(),
        });
        check.has_link
    }
}

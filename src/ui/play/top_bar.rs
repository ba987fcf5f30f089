//! The bar at the top of the play screen: the level's title, the commands that its mode allows, and More.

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

/// Shows the bar with the way back, the level's title and More. `buttons` go left of that, and are told if it is open.
pub fn show(
    ui: &mut Ui,
    game: &LiveGame,
    shows_more: &mut bool,
    buttons: impl FnOnce(&mut Ui, bool) -> Option<Request>,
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
        widgets::split(ui, title, |ui| {
            *shows_more ^= ui.add(Button::new(t!("More")).selected(*shows_more)).clicked();
            request = buttons(ui, *shows_more).or(request);
        });
    });
    request
}

/// The buttons that act on the game itself, from right to left.
pub fn game_buttons(ui: &mut Ui, playthrough: &Playthrough) -> Option<Request> {
    let game = &playthrough.game;
    let allows = |command| playthrough.rules().allows(command);
    let mut buttons = Vec::new();
    if allows(Command::Restart) {
        buttons.push((Request::Restart, t!("Restart"), true));
    }
    if !game.is_untimed() {
        let can_pause = !game.simulation.is_paused() && playthrough.outcome().is_none();
        buttons.push((Request::Game(Command::Pause), t!("Pause"), can_pause));
    } else if allows(Command::Undo) {
        let session = &game.slot().session;
        buttons.push((Request::Game(Command::Redo), t!("Redo"), session.redo_move().is_some()));
        buttons.push((Request::Game(Command::Undo), t!("Undo"), session.can_undo()));
    }
    show_buttons(ui, &buttons)
}

pub fn mods_button(ui: &mut Ui, playthrough: &Playthrough, shows_mods: bool) -> Option<Request> {
    mods::toggle(ui, shows_mods, playthrough.game.level.mods.len()).then_some(Request::ToggleMods)
}

/// Each button comes with its label, and with whether it is enabled.
fn show_buttons(ui: &mut Ui, buttons: &[(Request, &str, bool)]) -> Option<Request> {
    let mut clicked = None;
    for &(request, label, is_enabled) in buttons {
        if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
            clicked = Some(request);
        }
    }
    clicked
}

/// Knows which buttons More has.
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

impl TopBar {
    /// The buttons that are there only on request.
    pub fn more_buttons(
        &mut self,
        ui: &mut Ui,
        playthrough: &Playthrough,
        shows_mods: bool,
    ) -> Option<Request> {
        let game = &playthrough.game;
        let mut buttons = Vec::new();
        if !game.is_play_test && playthrough.rules().allows(Command::OpenEditor) {
            buttons.push((Request::Edit, t!("Open in the editor"), true));
        }
        if !game.is_play_test && modes::ui_of(&playthrough.mode).offers_share_link() && self.has_link(game) {
            buttons.push((Request::CopyLink, t!("Copy link"), true));
        }
        buttons.push((Request::Settings, t!("Settings"), true));
        let from_mods = mods_button(ui, playthrough, shows_mods);
        show_buttons(ui, &buttons).or(from_mods)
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

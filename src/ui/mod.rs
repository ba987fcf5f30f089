//! The window: one folder or file a screen, and the board painter. The only user of egui.

mod app;
mod bindings;
mod contest;
mod edit;
#[cfg(feature = "gamepad")]
mod gamepad;
mod install;
mod keys;
mod list;
mod mods;
mod paint;
mod play;
mod recovery;
mod replay;
mod settings;
mod shell;
mod sound;
mod stage;
#[cfg(test)]
mod tests;
mod theme;
mod typing;
mod watch;
mod widgets;

pub use app::App;

use crate::start::Start;
use crate::store::Store;

/// Runs until the window is closed, or says in a few words why there can be none.
pub fn open(store: Store, start: Start) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ochimono")
        .with_icon(paint::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        let mut app = App::new(&creation.egui_ctx, store, start);
        app.shell.speaker = Some(sound::Speaker::start());
        Ok(Box::new(Window {
            app,
            #[cfg(feature = "gamepad")]
            gamepads: gamepad::Gamepads::start(creation.egui_ctx.clone()),
        }) as Box<dyn eframe::App>)
    });
    eframe::run_native("Ochimono", options, create).map_err(|error| match error {
        // These come with the source path of the library that raised them.
        eframe::Error::WinitEventLoop(_) => "there is no display, or its libraries are missing".to_owned(),
        other => other.to_string().lines().next().unwrap_or_default().to_owned(),
    })
}

/// The app, with the devices that only a real window has.
struct Window {
    app: App,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
}

impl eframe::App for Window {
    #[cfg(feature = "gamepad")]
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        let is_live = self.app.play.as_ref().is_some_and(play::Play::is_live) && self.app.shell.has_keys;
        let events = self.gamepads.key_events(is_live.then_some(&self.app.shell.bindings));
        input.events.extend(events.into_iter().filter(|_| input.focused));
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.close();
    }
}

//! The window: one folder or file a screen, and the board painter. The only user of egui.

mod app;
mod contest;
mod edit;
mod install;
mod keys;
mod list;
mod mods;
mod paint;
mod play;
mod recovery;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod watch;
mod widgets;

pub use app::App;

use crate::start::Start;
use crate::store::Store;

/// Runs until the window is closed, or says in a few words why there can be none.
pub fn open(store: Store, start: Start) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ochimono")
        // Without an icon of its own, eframe would show egui's.
        .with_icon(egui::IconData::default())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 600.0]);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create = Box::new(|creation: &eframe::CreationContext<'_>| {
        Ok(Box::new(App::new(&creation.egui_ctx, store, start)) as Box<dyn eframe::App>)
    });
    eframe::run_native("Ochimono", options, create).map_err(|error| match error {
        // These come with the source path of the library that raised them.
        eframe::Error::WinitEventLoop(_) => "there is no display, or its libraries are missing".to_owned(),
        other => other.to_string().lines().next().unwrap_or_default().to_owned(),
    })
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.close();
    }
}

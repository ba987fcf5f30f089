//! The window: one folder or file a screen, and the board painter. The only user of egui.

mod app;
mod autosave;
mod bindings;
mod calendar;
mod chart;
mod contest;
mod edit;
mod file_forms;
mod frame_clock;
#[cfg(feature = "gamepad")]
mod gamepad;
mod home;
mod install;
mod job;
mod keyboard;
mod keys;
mod ladder;
mod list;
mod log;
mod menu;
mod mods;
mod pack;
mod paint;
pub mod picture;
mod play;
mod rated;
mod recovery;
mod replay;
mod review;
mod screen;
mod settings;
mod shell;
mod shortcuts;
mod sound;
mod stage;
mod statistics;
#[cfg(test)]
mod tests;
mod theme;
mod typing;
mod watch;
mod widgets;
mod workshop;

pub use app::App;

use crate::play::Start;
use crate::store::Store;

/// Runs until the window is closed, or says in a few words why there can be none.
pub fn open(store: Store, start: Start) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ochimono")
        .with_icon(paint::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([800.0, 600.0]);
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: Some(Box::new(prefer_x11)),
        ..Default::default()
    };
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

/// The window library takes no dropped files on Wayland, so X11 is used wherever the desktop offers it.
#[cfg(target_os = "linux")]
fn prefer_x11(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11;
    if std::env::var_os("DISPLAY").is_some_and(|display| !display.is_empty()) {
        builder.with_x11();
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_x11(_: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {}

/// The app, with the devices that only a real window has.
struct Window {
    app: App,
    #[cfg(feature = "gamepad")]
    gamepads: gamepad::Gamepads,
}

impl eframe::App for Window {
    #[cfg(feature = "gamepad")]
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        let events = self
            .gamepads
            .key_events(self.app.is_steering().then_some(&self.app.shell.bindings), self.app.shell.is_aiming);
        input.events.extend(events.into_iter().filter(|_| input.focused));
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.close();
    }
}

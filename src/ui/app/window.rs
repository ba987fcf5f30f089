//! The real window, which gives the app its devices.

use super::App;
use crate::host;
use crate::play::Start;
use crate::store::Store;
use crate::ui::input::clipboard::ClipboardKeys;
#[cfg(feature = "gamepad")]
use crate::ui::input::gamepad::{PadKeys, PadUse};
use crate::ui::paint;
use crate::ui::sound::Speaker;

/// Opens the window, and returns when it is closed. An error says in a few words why there can be no window.
pub fn open(store: Store, start: Start) -> Result<(), String> {
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("ochimono")
        .with_icon(paint::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([360.0, 360.0]);
    let options = eframe::NativeOptions {
        viewport,
        event_loop_builder: Some(Box::new(prefer_x11)),
        // `ClipboardKeys` does this.
        clipboard_shortcuts: false,
        ..Default::default()
    };
    let create: eframe::AppCreator =
        Box::new(|creation| Ok(Box::new(Window::new(&creation.egui_ctx, store, start))));
    eframe::run_native("Ochimono", options, create).map_err(|error| match error {
        // The text of this error holds a source path of the library that raised it.
        eframe::Error::WinitEventLoop(_) => "there is no display, or its libraries are missing".to_owned(),
        other => other.to_string().lines().next().unwrap_or_default().to_owned(),
    })
}

/// Uses X11 wherever the desktop offers it, since the window library takes no dropped files on Wayland.
#[cfg(target_os = "linux")]
fn prefer_x11(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::x11::EventLoopBuilderExtX11;
    if host::system::has_x11() {
        builder.with_x11();
    }
}

#[cfg(not(target_os = "linux"))]
fn prefer_x11(_: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {}

/// The app, with the devices that only a real window has.
struct Window {
    app: App,
    #[cfg(feature = "gamepad")]
    gamepads: host::gamepads::Gamepads,
    #[cfg(feature = "gamepad")]
    pad_keys: PadKeys,
}

impl Window {
    fn new(ctx: &egui::Context, store: Store, start: Start) -> Self {
        ctx.add_plugin(ClipboardKeys::new(host::clipboard::copied_files));
        let mut app = App::new(ctx, store, start);
        app.shell.speaker = Some(Speaker::start());
        Self {
            app,
            #[cfg(feature = "gamepad")]
            gamepads: {
                let ctx = ctx.clone();
                host::gamepads::Gamepads::start(move || ctx.request_repaint())
            },
            #[cfg(feature = "gamepad")]
            pad_keys: PadKeys::default(),
        }
    }
}

impl eframe::App for Window {
    #[cfg(feature = "gamepad")]
    fn raw_input_hook(&mut self, _: &egui::Context, input: &mut egui::RawInput) {
        let shell = &self.app.shell;
        let pad_use = if self.app.is_steering() {
            PadUse::Game { bindings: &shell.bindings, is_aiming: shell.is_aiming }
        } else {
            PadUse::Menus
        };
        for event in self.gamepads.take_events() {
            let key_event = self.pad_keys.key_event(event, pad_use);
            if input.focused {
                input.events.extend(key_event);
            }
        }
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
    }

    fn on_exit(&mut self, _: Option<&eframe::glow::Context>) {
        self.app.close();
    }
}

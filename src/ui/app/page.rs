//! The app in a web page. `web/page/start.js` opens it, and passes on what eframe does not.

use std::path::PathBuf;

use eframe::WebRunner;
use eframe::web_sys::HtmlCanvasElement;
use egui::{Context, Event, FullOutput, Plugin, RawInput, ViewportCommand};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

use super::App;
use crate::host::page;
use crate::play::Start;
use crate::store::Store;
use crate::ui::play::Play;
use crate::ui::replay::Viewer;
use crate::ui::sound::Speaker;

/// The running game, as the page's scripts see it.
#[wasm_bindgen]
pub struct Game(WebRunner);

/// Starts the game on what the page has been published with, or on what its address has after `#`.
#[wasm_bindgen(js_name = openGame)]
pub async fn open_game(
    canvas: HtmlCanvasElement,
    content: String,
    fragment: String,
) -> Result<Game, JsValue> {
    let create: eframe::AppCreator =
        Box::new(move |creation| Ok(Box::new(Page::new(&creation.egui_ctx, &content, &fragment))));
    let runner = WebRunner::new();
    runner.start(canvas, eframe::WebOptions::default(), create).await?;
    Ok(Game(runner))
}

#[wasm_bindgen]
impl Game {
    /// Opens files that `receiveFile` has taken in.
    #[wasm_bindgen(js_name = dropFiles)]
    pub fn drop_files(&self, paths: Vec<String>) {
        self.with_page(|page| page.app.chosen_files.extend(paths.iter().map(PathBuf::from)));
    }

    /// Tells the user that a file could not be taken in.
    #[wasm_bindgen(js_name = refuseFile)]
    pub fn refuse_file(&self, name: &str) {
        let message = t!("%{name} cannot be read. It is too large, or it is a folder: zip it first.", name);
        self.with_page(|page| page.app.shell.show_error(message));
    }

    pub fn paste(&self, text: String) {
        self.with_page(|page| page.events.push(Event::Paste(text)));
    }

    /// Opens what the page's address now has after `#`.
    #[wasm_bindgen(js_name = openFragment)]
    pub fn open_fragment(&self, fragment: &str) {
        self.with_page(|page| page.app.open_fragment(&page.ctx, fragment));
    }

    /// Saves all that can be saved. Returns whether leaving the page would cost the user nothing.
    pub fn save(&self) -> bool {
        self.with_page(|page| page.app.save_in_passing()).unwrap_or(true)
    }

    /// Closes every screen, since the page is going away.
    pub fn close(&self) {
        self.with_page(|page| page.app.close());
    }

    /// `None` once the game has crashed.
    fn with_page<T>(&self, change: impl FnOnce(&mut Page) -> T) -> Option<T> {
        let mut page = self.0.app_mut::<Page>()?;
        page.ctx.request_repaint();
        Some(change(&mut page))
    }
}

struct Page {
    app: App,
    ctx: Context,
    /// Input for the next frame.
    events: Vec<Event>,
    is_ready: bool,
    /// The last frame's [`Self::news`].
    announced: Option<(&'static str, Value)>,
}

impl Page {
    fn new(ctx: &Context, content: &str, fragment: &str) -> Self {
        ctx.add_plugin(WindowCommands);
        let mut app = App::new(ctx, Store::of_user(), Start::Home);
        let start = Start::of_page(content, fragment);
        if let Some(start) = app.shell.report(start) {
            app.begin(ctx, start);
        }
        app.shell.speaker = Some(Speaker::start());
        Self { app, ctx: ctx.clone(), events: Vec::new(), is_ready: false, announced: None }
    }

    /// The name and the detail of the event for a game that is decided, or for a replay that has been checked.
    fn news(&self) -> Option<(&'static str, Value)> {
        if let Some(viewer) = self.app.top().as_a::<Viewer>() {
            let chart = Some(&viewer.player.chart).filter(|chart| chart.is_complete)?;
            return Some(("replay", json!({ "verified": chart.failure.is_none(), "cause": chart.failure })));
        }
        let outcome = self.app.screen::<Play>()?.playthrough.game.outcome()?;
        Some(("result", json!({ "status": outcome.status.name(), "score": outcome.figures.score })))
    }

    fn announce_news(&mut self) {
        // A key that came before a level's first position would be lost.
        if !self.is_ready && !self.app.top().is_resolving() {
            self.is_ready = true;
            page::announce("ready", &Value::Null);
        }
        let news = self.news();
        if let Some((name, detail)) = news.as_ref().filter(|_| news != self.announced) {
            page::announce(name, detail);
        }
        self.announced = news;
    }
}

impl eframe::App for Page {
    fn raw_input_hook(&mut self, _: &Context, input: &mut RawInput) {
        input.events.append(&mut self.events);
    }

    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        self.app.show(ui);
        self.announce_news();
    }

    fn as_any_mut(&mut self) -> Option<&mut dyn std::any::Any> {
        Some(self)
    }
}

/// Carries out the commands to the window that eframe ignores in a browser.
struct WindowCommands;

impl Plugin for WindowCommands {
    fn debug_name(&self) -> &'static str {
        "window commands"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for command in output.viewport_output.values().flat_map(|viewport| &viewport.commands) {
            match *command {
                ViewportCommand::Fullscreen(is_on) => page::set_full_screen(is_on),
                ViewportCommand::RequestPaste => page::request_paste(),
                _ => {}
            }
        }
    }
}

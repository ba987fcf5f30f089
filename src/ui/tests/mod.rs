//! The window as a user drives it, with no display: widgets are found by their labels.

mod actions;
mod answers;
mod editing;
mod files;
mod home;
mod keyboards;
mod labels;
mod modding;
mod narrow;
mod packs;
mod pictures;
mod playing;
mod rated;
mod replays;
mod review;
mod rule_mods;
mod settings;
mod sharing;
mod solving;
mod steps;
mod story;
mod tetromino;
mod touch;
mod training;
mod versus;
mod workshop;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};
use tempfile::TempDir;

use super::App;
use super::edit::Editor;
use crate::play::Start;
use crate::play::realtime::BoardLoop;
use crate::rules::level::Level;
use crate::store::{Best, Input, Place, Store};

struct Window {
    harness: Harness<'static, Option<App>>,
    home: Arc<TempDir>,
}

impl Window {
    fn new() -> Self {
        Self::with(&[])
    }

    /// On the level list, with these files in the data folder.
    fn with(files: &[(&str, &str)]) -> Self {
        let home = TempDir::new().unwrap();
        for (name, text) in files {
            crate::store::files::write(&home.path().join(name), text.as_bytes()).unwrap();
        }
        Self::open(Arc::new(home))
    }

    /// On the level list, with the mods panel unfolded.
    fn open(home: Arc<TempDir>) -> Self {
        Self::start(home, |ctx, store| {
            let mut app = App::at_list(ctx, store);
            app.shell.shows_mods = true;
            app
        })
    }

    /// As on a first start.
    fn at_home() -> Self {
        Self::start(Arc::new(TempDir::new().unwrap()), |ctx, store| App::new(ctx, store, Start::Home))
    }

    fn start(home: Arc<TempDir>, create: fn(&egui::Context, Store) -> App) -> Self {
        let store = Store::at(home.path());
        let show = move |ui: &mut egui::Ui, app: &mut Option<App>| {
            let app = app.get_or_insert_with(|| create(ui.ctx(), store.clone()));
            app.shell.opener = |_| Ok(());
            app.show(ui);
        };
        let builder = Harness::builder()
            .allow_missing_glyphs()
            .with_size([1280.0, 900.0])
            .with_step_dt(1.0 / 30.0)
            .with_max_steps(200);
        Self { harness: builder.with_os(egui::os::OperatingSystem::Nix).build_ui_state(show, None), home }
    }

    /// As after a crash: nothing is given the chance to save.
    fn reopened(self) -> Self {
        drop(self.harness);
        Self::open(self.home)
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn editor(&self) -> Option<&Editor> {
        self.app().screen()
    }

    fn best(&self, place: Place) -> Best {
        self.app().shell.records.progress.best_at(&place)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.home.path().join(name)
    }

    fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), text).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn saved_level(&self, name: &str) -> Arc<Level> {
        Input::read(&self.path(name)).unwrap().level().unwrap().level
    }

    /// Runs frames until `done`. The limit is only there to end a test that has failed.
    #[track_caller]
    fn until(&mut self, what: &str, done: impl Fn(&Self) -> bool) {
        for frame in 0..3000 {
            if done(self) {
                return;
            }
            self.harness.step();
            std::thread::sleep(Duration::from_millis(frame / 200));
        }
        let labels = self
            .harness
            .query_all_by(|_| true)
            .filter_map(|node| node.accesskit_node().label().or(node.value()));
        panic!("never happened: {what}; the window shows {:?}", labels.collect::<Vec<_>>());
    }

    fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.until(text, |window| window.shows(text));
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.until(label, |window| window.harness.query_all_by_label(label).next().is_some());
        // A new menu or dialog takes a few frames to find its place.
        self.harness.get_all_by_label(label).last().unwrap().scroll_to_me();
        self.harness.run_steps(3);
        self.harness.get_all_by_label(label).last().unwrap().click();
        self.harness.run_steps(2);
    }

    /// Scrolls the list to a pack.
    #[track_caller]
    fn show_pack(&mut self, name: &str) {
        self.click(&format!("Pack: {name}"));
        self.harness.run_steps(15);
    }

    #[track_caller]
    fn choose(&mut self, picker: &str, choice: &str) {
        self.harness.get_by_role_and_label(egui::accesskit::Role::ComboBox, picker).click();
        self.click(choice);
    }

    fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_role_and_label(egui::accesskit::Role::TextInput, label).click();
        self.harness.run_steps(2);
        self.control(Key::A);
        text.chars().for_each(|letter| self.send(Event::Text(letter.into())));
    }

    fn press(&mut self, keys: &[Key]) {
        for &key in keys {
            self.harness.key_press(key);
            self.harness.run_steps(2);
        }
    }

    fn control(&mut self, key: Key) {
        self.harness.key_press_modifiers(Modifiers::COMMAND, key);
        self.harness.run_steps(2);
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.harness.run_steps(2);
    }

    /// Presses at the first point, and lets go at the last.
    fn drag(&mut self, button: PointerButton, path: &[Pos2]) {
        let change = |pos, pressed| Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE };
        self.send(Event::PointerMoved(path[0] - vec2(1.0, 0.0)));
        self.send(Event::PointerMoved(path[0]));
        self.send(change(path[0], true));
        path[1..].iter().for_each(|&point| self.send(Event::PointerMoved(point)));
        self.send(change(path[path.len() - 1], false));
    }

    /// The middle of a square of the first board, which is six wide. Both count from 1.
    fn square(&self, x: u8, y: u8) -> Pos2 {
        let is_board =
            |node: &egui_kittest::kittest::AccessKitNode<'_>| node.role() == egui::accesskit::Role::Canvas;
        let rect = self.harness.query_all_by(is_board).next().unwrap().rect();
        rect.left_bottom() + rect.width() / 6.0 * vec2(f32::from(x) - 0.5, 0.5 - f32::from(y))
    }

    fn paint(&mut self, brush: Key, squares: &[(u8, u8)]) {
        self.press(&[brush]);
        let path: Vec<Pos2> = squares.iter().map(|&(x, y)| self.square(x, y)).collect();
        self.drag(PointerButton::Primary, &path);
    }

    fn draft(&self) -> Arc<Level> {
        self.editor().unwrap().document.level().clone()
    }

    fn drawing(&self, board: usize) -> String {
        let grid = self.editor().unwrap().document.grid(board);
        grid.to_string().trim().replace('\n', " ")
    }

    fn board_loop(&self) -> Option<&BoardLoop> {
        self.app().board_loop()
    }

    fn wait_for_pair(&mut self) {
        self.until("a pair in hand", |window| window.board_loop().is_some_and(BoardLoop::is_steering));
    }

    /// Waits for a pair, and steers it with these keys.
    fn play(&mut self, keys: &[Key]) {
        self.wait_for_pair();
        self.press(keys);
        self.until("the pair's lock", |window| {
            !window.board_loop().unwrap().is_steering() || window.shows("stopped")
        });
    }

    #[track_caller]
    fn wait_for_score(&mut self, score: i64) {
        self.until(&format!("score {score}"), |window| {
            window.board_loop().is_some_and(|board_loop| board_loop.scene.score == score)
        });
    }

    /// What a click on `label` puts on the clipboard.
    fn copied_by(&mut self, label: &str) -> String {
        self.harness.run_steps(3);
        self.harness.get_by_label(label).click();
        let copied = |command: &egui::OutputCommand| {
            if let egui::OutputCommand::CopyText(text) = command { Some(text.clone()) } else { None }
        };
        self.harness.step();
        self.harness.output().platform_output.commands.iter().find_map(copied).unwrap()
    }

    fn drop_file(&mut self, path: &Path) {
        #[derive(Debug)]
        struct Dropped(PathBuf);
        impl egui::DroppedFile for Dropped {
            fn path(&self) -> &Path {
                &self.0
            }

            fn bytes(&self) -> Result<Vec<u8>, String> {
                unreachable!("files are read by their path")
            }
        }
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.to_owned())));
        self.harness.run_steps(3);
    }
}

/// Wins the bundled level "Knock-on" with two links, for 360 points.
const KNOCK_ON: [Key; 3] = [Key::ArrowLeft, Key::ArrowLeft, Key::Space];

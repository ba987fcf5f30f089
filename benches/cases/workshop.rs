//! Completion, typing, and the comparison of games with a mod and without it.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, pos2};

use super::play::frame;
use super::{Measured, Times};
use crate::ai::impact::Experiment;
use crate::editor::lua::completion::{ModNames, Point};
use crate::play::Start;
use crate::rules::RuleSet;
use crate::rules::level::Level;
use crate::store::{Place, ScriptFile, Store, files};
use crate::text::words::Named;
use crate::ui::App;

/// How long it takes to list the completions after `script` and `typed`, 200 times over.
pub fn completions(script: &str, typed: &str) -> Times {
    let text = format!("{script}{typed}");
    let mut times = Vec::new();
    for _ in 0..200 {
        let start = Instant::now();
        let suggestions = Point::at(&text, text.len()).suggestions(&ModNames::default());
        times.push(start.elapsed());
        suggestions.first().ok_or("nothing was suggested")?;
    }
    Ok(times)
}

fn press(key: Key, modifiers: Modifiers) -> Event {
    Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers }
}

/// How long each frame of the whole window takes while `typed` is typed after `script`, one key a frame.
pub fn typing_frames(script: &str, typed: &str) -> Times {
    let home = tempfile::tempdir()?;
    let store = Store::at(home.path());
    let path = store.own_script("long");
    files::write(&path, script.as_bytes())?;
    let ctx = egui::Context::default();
    let mut app = App::new(&ctx, store, Start::Home);
    app.open_workshop(&ScriptFile::at(&path));
    let mut seconds = 0.0_f64;
    let mut run = |events: Vec<Event>| {
        seconds += 1.0 / 60.0;
        frame(&ctx, &mut app, seconds, 1.0, events)
    };
    let pos = pos2(300.0, 300.0);
    let click = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Modifiers::NONE,
    };
    for event in [
        Event::PointerMoved(pos),
        click(true),
        click(false),
        press(Key::End, Modifiers::CTRL | Modifiers::COMMAND),
    ] {
        for _ in 0..5 {
            run(Vec::new());
        }
        run(vec![event]);
    }
    let key_of = |letter: char| {
        if letter == '\n' { press(Key::Enter, Modifiers::NONE) } else { Event::Text(letter.into()) }
    };
    let times = typed.chars().map(|letter| run(vec![key_of(letter)])).collect();
    run(vec![press(Key::S, Modifiers::COMMAND)]);
    let saved = std::fs::read_to_string(&path)?;
    let is_typed = saved.split_whitespace().eq(script.split_whitespace().chain(typed.split_whitespace()));
    if is_typed { Ok(times) } else { Err("the text did not arrive as it was typed".into()) }
}

/// How long the whole comparison of a bundled mod takes.
pub fn comparison(name: &str, rules: &str, threads: usize) -> Measured<Duration> {
    let scripts = [Store::at("none").find_script(name, &Place::Nowhere)?.read()?];
    let experiment = Experiment::new(&Level::blank("bench"), 0, &scripts, name).under(RuleSet::parse(rules)?);
    let start = Instant::now();
    let mut trials = experiment.start(threads);
    while !trials.is_done() {
        if trials.poll().map_err(|failure| failure.to_string())?.is_none() {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
    Ok(start.elapsed())
}

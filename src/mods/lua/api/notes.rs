//! `print`, the methods of `game` that tell the player something, and warnings of a mod's slips.

use mlua::{LuaString, Value};

use super::context::HookContext;
use super::{ApiNatives, Shared};
use crate::mods::lua::manifest::Fields;
use crate::mods::lua::sandbox::excerpt;
use crate::mods::media::{Image, SOUND_SECONDS, Sound};
use crate::rules::Note;
use crate::rules::drawing::{Portrait, Speech};
use crate::rules::level::MatchSettings;
use crate::text::Problem;
use crate::text::words::nearest;

const MAX_PRINTS_PER_TURN: usize = 200;
const MAX_SAYS_PER_HOOK: usize = 4;
const MAX_SPEECHES_PER_HOOK: usize = 16;
const MAX_SOUNDS_PER_HOOK: usize = 4;
const MAX_CREDITS_PER_HOOK: usize = 64;
const MAX_LABELS: usize = 12;
const MAX_WARNINGS_PER_GAME: usize = 16;

/// `game:play` hashes its file at each call, and is charged for that.
const SOUND_BYTES_PER_INSTRUCTION: u64 = 64;

impl HookContext {
    /// Adds a note, unless the running hook already has `max` of its kind.
    fn add_note(&mut self, note: Note, max: usize) {
        let kind = std::mem::discriminant(&note);
        if self.notes.iter().filter(|other| std::mem::discriminant(*other) == kind).count() < max {
            self.notes.push(note);
        }
    }

    fn print(&mut self, by: &str, text: &LuaString) {
        self.prints += 1;
        if self.prints <= MAX_PRINTS_PER_TURN {
            self.notes.push(Note::Print { by: by.to_owned(), text: excerpt(text, 1000) });
        } else if self.prints == MAX_PRINTS_PER_TURN + 1 {
            self.notes.push(Note::Warn(t!(
                "%{by} printed over %{prints_per_turn} lines in one turn; the rest is left out",
                by,
                prints_per_turn = MAX_PRINTS_PER_TURN
            )));
        }
    }

    /// Sets or removes a line of the side panel. Returns false if there is no room for it.
    fn show(&mut self, label: String, value: Option<String>) -> bool {
        let is_shown = self.labels.contains(&label);
        match value {
            None if !is_shown => return true,
            None => self.labels.remove(&label),
            Some(_) if !is_shown && self.labels.len() == MAX_LABELS => return false,
            Some(_) => self.labels.insert(label.clone()),
        };
        self.notes.retain(|note| !matches!(note, Note::Show { label: old, .. } if *old == label));
        self.notes.push(Note::Show { label, value });
        true
    }
}

impl Shared {
    /// Gives a warning, once in a game.
    fn warn(&self, line: Option<usize>, cause: &str) {
        let warning = self.script.problem(line, cause).to_string();
        let mut context = self.context.borrow_mut();
        if context.warned.len() < MAX_WARNINGS_PER_GAME && context.warned.insert(warning.clone()) {
            context.notes.push(Note::Warn(warning));
        }
    }
}

pub fn add_natives(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("print", |_, shared, text: LuaString| {
        shared.context.borrow_mut().print(&shared.script.name, &text);
        Ok(())
    })?;
    natives.add("say", |_, shared, text: LuaString| {
        shared.context.borrow_mut().add_note(Note::Say(excerpt(&text, 60)), MAX_SAYS_PER_HOOK);
        Ok(())
    })?;
    natives.add("talk", |_, shared, given: Value| {
        let speech = match Fields::of(&shared.script, "talk".into(), given) {
            Ok(Some(fields)) => read_speech(&fields),
            Ok(None) => return Ok(None),
            Err(problem) => Err(problem),
        };
        let notes = &mut shared.context.borrow_mut().notes;
        if notes.iter().filter(|note| matches!(note, Note::Talk(_))).count() == MAX_SPEECHES_PER_HOOK {
            return Ok(Some(t!("one hook may talk %{most} times", most = MAX_SPEECHES_PER_HOOK)));
        }
        Ok(speech.map(|speech| notes.push(Note::Talk(speech))).err().map(|problem| problem.cause))
    })?;
    natives.add("credit", |_, shared, (label, points): (LuaString, i64)| {
        let credit = Note::Credit { label: excerpt(&label, 40), points };
        shared.context.borrow_mut().add_note(credit, MAX_CREDITS_PER_HOOK);
        Ok(())
    })?;
    natives.add("play", |lua, shared, path: LuaString| {
        let path = excerpt(&path, 300);
        let files = &shared.script.files;
        let size = files.get(&path).unwrap_or_default().len();
        shared.meter.charge(lua, size as u64 / SOUND_BYTES_PER_INSTRUCTION)?;
        match Sound::read(files, &path, SOUND_SECONDS) {
            // A replay may have left the file out.
            Ok(None) => {}
            Ok(Some(sound)) => shared.context.borrow_mut().add_note(Note::Play(sound), MAX_SOUNDS_PER_HOOK),
            Err(cause) => return Ok(Some(cause)),
        }
        Ok(None)
    })?;
    natives.add("show", |_, shared, (label, value): (LuaString, Option<LuaString>)| {
        let value = value.map(|value| excerpt(&value, 40));
        Ok(shared.context.borrow_mut().show(excerpt(&label, 40), value))
    })?;
    add_warnings(natives)
}

/// Reads the table that `game:talk` is given.
fn read_speech(fields: &Fields<'_>) -> Result<Speech, Problem> {
    fields.refuse_unknown_keys(&["text", "name", "portrait"])?;
    let portrait = match fields.text("portrait", 300)? {
        None => Ok(None),
        Some(path) if path.contains('.') => {
            Image::read(&fields.script.files, &path).map(|image| image.map(Portrait::Image))
        }
        Some(id) => MatchSettings::opponent_number(&id)
            .map(|number| MatchSettings::opponent_id(number).map(|id| Portrait::Character(id.to_owned()))),
    };
    Ok(Speech {
        name: fields.text("name", 40)?.unwrap_or_default(),
        text: fields.text("text", 300)?.ok_or_else(|| fields.problem("text", t!("is missing")))?,
        portrait: portrait.map_err(|cause| fields.problem_at("portrait", cause))?,
    })
}

fn add_warnings(natives: &ApiNatives<'_>) -> mlua::Result<()> {
    natives.add("warn_of_stray_field", |lua, shared, key: LuaString| {
        let key = excerpt(&key, 40);
        if nearest(&key, ["score"]).is_some() {
            let cause = t!("setting `%{key}` changes nothing; did you mean `score`?", key);
            shared.warn(shared.meter.current_line(lua), &cause);
        }
        Ok(())
    })?;
    natives.add("warn_of_read_only_field", |lua, shared, key: LuaString| {
        let cause = t!("setting `%{key}` changes nothing: it is only to be read", key = excerpt(&key, 40));
        shared.warn(shared.meter.current_line(lua), &cause);
        Ok(())
    })?;
    natives.add("warn_of_returned_score", |_, shared, ()| {
        let line = shared.context.borrow().hook_line;
        shared.warn(
            line,
            t!("what a hook returns is ignored; set the score instead, as in `link.score = 100`"),
        );
        Ok(())
    })
}

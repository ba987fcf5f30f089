//! Turns the setup of a mod's test into a level. It writes a level file and reads that, so a test is checked
//! as strictly as a file is.

use toml::{Table, Value};

use crate::formats::level;
use crate::rules::level::Level;
use crate::rules::parts::{Parts, short_name};
use crate::rules::{ActionName, Cell, Legend, ModContent, RuleSet};
use crate::text::words::{Named, clip, suggestion};

const SETUP_KEYS: [&str; 13] = [
    "rules", "mode", "seed", "mods", "settings", "options", "goal", "legend", "board", "queue", "actions",
    "moves", "saved",
];

/// The level for a test of the mod `name`. `parts` is what each of the test's mods declares.
pub fn level_of(setup: &Table, name: &str, parts: &[Parts], default_rules: RuleSet) -> Result<Level, String> {
    if let Some(key) = setup.keys().find(|key| !SETUP_KEYS.contains(&key.as_str())) {
        return Err(format!("unknown key `{}`; {}", clip(key, 40), suggestion(key, &SETUP_KEYS)));
    }
    let mut file = setup.clone();
    let rules = match file.entry("rules").or_insert(default_rules.name().into()).as_str() {
        Some(rules) => RuleSet::parse(rules)?,
        None => default_rules,
    };
    let content = ModContent::new(rules, &Legend::new(), parts);
    let board = take_board(&mut file, &content)?;
    file.insert("board".into(), board.into());
    if let Some(options) = file.remove("options") {
        file.insert("options".into(), Table::from_iter([(name.to_owned(), options)]).into());
    }
    if let Some(Value::String(kind)) = file.get_mut("goal").and_then(|goal| goal.get_mut("kind"))
        && let Some(own) = content.goals.iter().find(|spec| short_name(&spec.id) == kind)
    {
        kind.clone_from(&own.id);
    }
    let legend = content.cells.iter().map(|(cell, kind)| (cell.number().to_string(), kind.id.clone().into()));
    file.insert("legend".into(), legend.collect::<Table>().into());
    file.insert("mods".into(), vec![name].into());

    let (level, warnings) = level::read("", &file.to_string()).map_err(|problem| problem.cause)?;
    match warnings.into_iter().next() {
        Some(warning) => Err(warning.cause),
        None => Ok(level),
    }
}

/// Removes the keys of a setup that describe its board, and returns the level's `[board]` for them.
fn take_board(setup: &mut Table, content: &ModContent) -> Result<Table, String> {
    let letters = Letters::new(content, setup.remove("legend"))?;
    let mut board = Table::new();
    let rows = words(setup.remove("board"))?.into_iter().map(|row| letters.numbers(&row));
    board.insert("cells".into(), rows.collect::<Result<Vec<_>, _>>()?.into());
    let steps = words(setup.remove("queue"))?.into_iter().map(|word| letters.step(&word));
    board.insert("queue".into(), steps.collect::<Result<Vec<_>, _>>()?.into());
    board.insert("solution".into(), words(setup.remove("moves"))?.join(" ").into());
    if let Some(uses) = setup.remove("actions") {
        board.insert("actions".into(), uses);
    }
    Ok(board)
}

/// The words of a string, or of a list of strings.
pub fn words(value: Option<Value>) -> Result<Vec<String>, String> {
    let items = match value {
        Some(Value::Array(items)) => items,
        Some(Value::Table(empty)) if empty.is_empty() => Vec::new(),
        other => other.into_iter().collect(),
    };
    let texts: Option<Vec<&str>> = items.iter().map(Value::as_str).collect();
    let texts = texts.ok_or("`mods`, `board`, `queue` and `moves` are strings, or lists of them")?;
    Ok(texts.into_iter().flat_map(str::split_whitespace).map(str::to_owned).collect())
}

/// Reads the letters in which a test writes its board and its queue.
struct Letters<'a> {
    content: &'a ModContent,
    /// If two cells have the same letter, the later one counts.
    cells: Vec<(char, Cell)>,
}

impl<'a> Letters<'a> {
    fn new(content: &'a ModContent, legend: Option<Value>) -> Result<Self, String> {
        let mut cells: Vec<_> =
            content.all_cells().into_iter().map(|cell| (content.letter(cell), cell)).collect();
        let misfit = "`legend` gives a cell's name for each letter, as in `{ x = \"timer:turns=1\" }`";
        for (letter, name) in legend.unwrap_or(Table::new().into()).as_table().ok_or(misfit)? {
            let (letter, name) = letter.parse().ok().zip(name.as_str()).ok_or(misfit)?;
            cells.push((letter, content.cell_named(name)?));
        }
        Ok(Self { content, cells })
    }

    /// A level file's list of numbers for a word of letters.
    fn numbers(&self, word: &str) -> Result<Value, String> {
        let number = |letter: char| {
            let (_, cell) = self.cells.iter().rfind(|known| known.0 == letter).ok_or_else(|| {
                let known: String = self.cells.iter().map(|known| known.0).collect();
                format!("no cell has the letter `{letter}`; they are `{known}`")
            })?;
            Ok(i64::from(cell.number()))
        };
        word.chars().map(number).collect::<Result<Vec<_>, String>>().map(Value::from)
    }

    /// A step of the queue: `RG` is a pair, `T` a piece, `triple:RGB` a piece of these cells, and `pluck` an action.
    fn step(&self, word: &str) -> Result<Value, String> {
        if ActionName::parse(word).is_some_and(|name| self.content.action(name).is_some()) {
            return Ok(Table::from_iter([("action".into(), word.into())]).into());
        }
        let (name, cells) = word.split_once(':').unwrap_or((word, ""));
        let id = self.content.piece(name).map(|kind| kind.id.as_str());
        if id.is_none() && word.chars().count() == 2 {
            return self.numbers(word);
        }
        let mut step = Table::new();
        step.insert("piece".into(), id.unwrap_or(name).into());
        step.insert("cells".into(), self.numbers(cells)?);
        Ok(step.into())
    }
}

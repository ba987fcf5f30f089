//! Reads `mod.cells`.

use mlua::Value;

use super::fields::{Fields, rgb};
use super::{Warnings, cell_data, skin};
use crate::mods::lua::sandbox::keys::{self, Key};
use crate::rules::Cell;
use crate::rules::data::{CellData, value_text};
use crate::rules::parts::{CellKind, DataLook, Emblem, Figure, Joins, Look, LookChange, Paint, short_name};
use crate::text::Problem;
use crate::text::words::{clip, normalize_name, suggestion};

const CELL_KEYS: [&str; 9] =
    ["look", "looks", "letter", "falls", "joins", "breaks", "data", "links", "shows"];
const LOOK_KEYS: [&str; 5] = ["shape", "color", "mark", "holds", "image"];

/// `own_cells` has the names of all of the mod's cells.
pub fn read(
    top: &Fields<'_>,
    own_cells: &[String],
    warnings: &mut Warnings,
) -> Result<Vec<CellKind>, Problem> {
    let cells = top.parts("cells", &CELL_KEYS, warnings, |id, cell, warnings| {
        read_cell(id, cell, own_cells, warnings)
    })?;
    cell_data::check_form_count(top, &cells)?;
    for (index, kind) in cells.iter().enumerate() {
        if let Some(twin) = cells[..index].iter().find(|other| other.letter == kind.letter) {
            warnings.push(top.script.shared_letter_warning(kind, twin));
        }
    }
    Ok(cells)
}

/// The cells of all the rule sets.
pub fn built_in_cells() -> impl Iterator<Item = Cell> {
    Cell::BLOBS.into_iter().chain(Cell::BLOCKS).filter(|cell| !cell.is_empty())
}

/// Reads the name of a built-in cell or of one of `own_cells`, and returns it as it is declared.
pub fn cell_name(fields: &Fields<'_>, key: &str, own_cells: &[String]) -> Result<Option<String>, Problem> {
    let Some(name) = fields.text(key, 40)? else { return Ok(None) };
    let mut known: Vec<&str> = own_cells.iter().map(String::as_str).collect();
    known.extend(built_in_cells().map(|cell| cell.name()));
    match known.iter().find(|known| normalize_name(known) == normalize_name(&name)) {
        Some(&known) => Ok(Some(known.to_owned())),
        None => {
            let advice = suggestion(&name, &known);
            Err(fields.problem(key, t!("is the unknown cell `%{name}`; %{advice}", name, advice)))
        }
    }
}

/// Reads the name of one of the five colors.
fn color(fields: &Fields<'_>, key: &str) -> Result<Option<Cell>, Problem> {
    let Some(name) = fields.text(key, 40)? else { return Ok(None) };
    match Cell::COLORS.into_iter().find(|color| color.name() == normalize_name(&name)) {
        Some(color) => Ok(Some(color)),
        None => {
            let advice = suggestion(&name, &Cell::COLORS.map(Cell::name));
            Err(fields.problem(key, t!("is `%{name}`, which is not a color; %{advice}", name, advice)))
        }
    }
}

fn read_cell(
    id: String,
    cell: &Fields<'_>,
    own_cells: &[String],
    warnings: &mut Warnings,
) -> Result<CellKind, Problem> {
    let data = cell_data::read(cell, warnings)?;
    let initial = short_name(&id).chars().next().unwrap_or('?');
    let joins = match cell.get("joins").as_boolean() {
        Some(true) => Joins::ItsOwnKind,
        Some(false) => Joins::Nothing,
        None => match color(cell, "joins")? {
            Some(color) => Joins::Color(color),
            None => Joins::Nothing,
        },
    };
    let breaks = match cell.get("breaks").as_boolean() {
        Some(true) => Some(Cell::EMPTY.name().to_owned()),
        Some(false) => None,
        None => cell_name(cell, "breaks", own_cells)?,
    };
    let letter = cell.character("letter")?;
    if let Some(twin) = built_in_cells().find(|built_in| Some(built_in.letter()) == letter) {
        let complaint =
            t!("is that of `%{cell}` too; take a lower-case letter or a sign", cell = twin.name());
        warnings.push(cell.problem("letter", complaint));
    }

    let paint = Paint::Like(if let Joins::Color(color) = joins { color } else { Cell::GARBAGE });
    let emblem = Emblem::Mark(initial.to_ascii_uppercase());
    let mut kind = CellKind {
        letter: letter.unwrap_or(initial.to_ascii_lowercase()),
        look: Look { figure: Figure::Gem, paint, emblem, links: 0 },
        looks: read_looks(cell, &data, warnings)?.into(),
        falls: cell.switch("falls")?.unwrap_or(true),
        joins,
        breaks,
        image: None,
        data: data.into(),
        form: 0,
        id,
    };
    if let Some(given) = cell.table("look")? {
        kind.look.emblem = Emblem::Face;
        read_look(&given, warnings)?.apply_to(&mut kind);
    }
    Ok(kind)
}

/// Reads `looks`, which has a look for some values of some fields, as in `{ value = { [2] = { color = "red" } } }`.
fn read_looks(cell: &Fields<'_>, data: &CellData, warnings: &mut Warnings) -> Result<Vec<DataLook>, Problem> {
    let Some(by_field) = cell.table("looks")? else { return Ok(Vec::new()) };
    let names: Vec<&str> = data.fields.iter().map(|field| &*field.name).collect();
    if names.is_empty() || by_field.keys.is_empty() {
        let complaint = t!(
            "gives looks for the values of its `data`, as in `{ lit = { [true] = { color = \"red\" } } }`"
        );
        return Err(cell.problem("looks", complaint));
    }
    by_field.refuse_unknown_keys(&names)?;
    let mut looks = Vec::new();
    for (field, values) in data.fields.iter().enumerate() {
        let Some(by_value) = by_field.table(&values.name)? else { continue };
        for key in keys::sorted(&by_value.table).unwrap_or_default().keys {
            let written = match &key {
                Key::Integer(number) => number.to_string(),
                Key::Number(number) => number.to_string(),
                Key::Boolean(on) => on.to_string(),
                Key::Text(_) => key.text().unwrap_or_default(),
            };
            let Some(digit) = values.find(&written) else {
                let known: Vec<String> = values.values.iter().map(value_text).collect();
                let known = clip(&known.join(", "), 200);
                return Err(by_value.problem(
                    &written,
                    t!("is for a value that the cell cannot have; it takes %{known}", known),
                ));
            };
            let value = by_value.table.raw_get(key).unwrap_or(Value::Nil);
            if let Some(look) = Fields::of(cell.script, format!("{}.{written}", by_value.path), value)? {
                looks.push(DataLook { field, digit, change: read_look(&look, warnings)? });
            }
        }
    }
    Ok(looks)
}

fn read_look(look: &Fields<'_>, warnings: &mut Warnings) -> Result<LookChange, Problem> {
    look.warn_of_unknown_keys(&LOOK_KEYS, warnings);
    let paint = read_paint(look)?;
    let emblem = color(look, "holds")?.map(Emblem::Holds).or(look.character("mark")?.map(Emblem::Mark));
    Ok(LookChange { figure: look.named("shape")?, paint, emblem, image: skin::image(look, "image")? })
}

fn read_paint(look: &Fields<'_>) -> Result<Option<Paint>, Problem> {
    if let Some(rgb) = look.text("color", 40)?.as_deref().and_then(rgb) {
        return Ok(Some(Paint::Rgb(rgb)));
    }
    match color(look, "color") {
        Ok(color) => Ok(color.map(Paint::Like)),
        Err(_) => {
            Err(look.problem("color", t!("must be like \"#ff8800\", or green, blue, purple, red or yellow")))
        }
    }
}

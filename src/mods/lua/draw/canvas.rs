//! The tables that a mod gives to the methods of `canvas`, and those in which its tests get them back.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use mlua::{Lua, Table, Value};

use crate::mods::lua::Script;
use crate::mods::lua::manifest::{Fields, rgb};
use crate::mods::media::Image;
use crate::rules::drawing::{Drawn, Element, Picture, Sign};
use crate::rules::parts::Paint;
use crate::rules::{Cell, Grid, Pos};
use crate::text::Problem;
use crate::text::words::{Named, clip, normalize_name, suggestion};

pub const METHODS: [&str; 6] = ["mark", "highlight", "line", "text", "bar", "image"];

const MAX_BAR_VALUE: f64 = 1e18;

/// How many squares from the corner of the board a line may end.
const MAX_LINE_REACH: f64 = 1000.0;

/// The largest image on the board, in squares, and beside it, where 1 is a quarter of the panel's width.
const MAX_SIZE_ON_THE_BOARD: f64 = 48.0;
const MAX_SIZE_BESIDE_THE_BOARD: f64 = 4.0;

/// The images that a mod has drawn, by the paths that it gave. Each file is hashed and checked only once.
pub type Images = RefCell<BTreeMap<String, Option<Image>>>;

const WHITE: Paint = Paint::Rgb([255, 255, 255]);

/// The colors that have names, beside the cells' five, which follow the player's palette.
const COLORS: [(&str, Paint); 4] = [
    ("white", WHITE),
    ("gray", Paint::Rgb([170, 168, 196])),
    ("black", Paint::Rgb([0, 0, 0])),
    ("orange", Paint::Rgb([255, 156, 56])),
];

/// The table that one call of a method is given, and the board that it draws on.
struct Given<'a> {
    fields: Fields<'a>,
    grid: &'a Grid,
    images: &'a Images,
}

/// Reads the table that a mod has given to one of the [`METHODS`].
pub fn read(
    script: &Script,
    method: &str,
    given: Value,
    grid: &Grid,
    images: &Images,
) -> Result<Drawn, String> {
    let Ok(Some(fields)) = Fields::of(script, method.into(), given) else {
        return Err(t!("write `canvas:%{method}{ ... }`, with a colon and braces", method));
    };
    Given { fields, grid, images }.drawn(method).map_err(|problem| problem.cause)
}

impl Given<'_> {
    fn drawn(&self, method: &str) -> Result<Drawn, Problem> {
        let accent = Paint::Like(Cell::YELLOW);
        let (keys, default_color, read): (&[&str], _, fn(&Self) -> _) = match method {
            "mark" => (&["x", "y", "shape", "text"], WHITE, Self::mark),
            "highlight" => (&["x", "y", "width", "height", "pulse", "cover"], accent, Self::highlight),
            "line" => (&["x", "y", "to_x", "to_y"], WHITE, Self::line),
            "text" => (&["text", "x", "y", "size"], WHITE, Self::text),
            "image" => (&["path", "x", "y", "size", "text", "behind", "credit"], WHITE, Self::picture),
            _ => (&["value", "max", "label", "x", "y", "width"], accent, Self::bar),
        };
        // A cell can be passed as it is, with its name.
        let is_a_cell = self.fields.keys.iter().any(|key| key == "name");
        let common: &[&str] = if is_a_cell { &["color", "tip", "name"] } else { &["color", "tip"] };
        self.fields.refuse_unknown_keys(&[keys, common].concat())?;
        Ok(Drawn {
            element: read(self)?,
            color: self.color()?.unwrap_or(default_color),
            tip: self.words("tip", 200)?.unwrap_or_default(),
        })
    }

    fn picture(&self) -> Result<Element, Problem> {
        let path = self.required("path", self.fields.text("path", 300)?)?;
        let known = self.images.borrow().get(&path).cloned();
        let image = match known {
            Some(image) => image,
            None => Image::read(&self.fields.script.files, &path)
                .map_err(|cause| self.fields.problem_at("path", cause))?,
        };
        self.images.borrow_mut().insert(path.clone(), image.clone());
        let at = self.place()?;
        let max_size = if at.is_some() { MAX_SIZE_ON_THE_BOARD } else { MAX_SIZE_BESIDE_THE_BOARD };
        Ok(Element::Picture(Picture {
            image,
            path,
            at,
            size: self.number("size", 0.1..=max_size)?.unwrap_or(1.0) as f32,
            text: self.words("text", 4)?.unwrap_or_default(),
            is_behind: self.fields.switch("behind")?.unwrap_or(false),
            credit: self.words("credit", 40)?,
        }))
    }

    fn mark(&self) -> Result<Element, Problem> {
        let text = self.words("text", 4)?.unwrap_or_default();
        let default_sign = if text.is_empty() { Some(Sign::Ring) } else { None };
        let sign = self.fields.named("shape")?.or(default_sign);
        Ok(Element::Mark { at: self.square(["x", "y"])?, sign, text })
    }

    /// With no column it covers whole rows, and with no row whole columns.
    fn highlight(&self) -> Result<Element, Problem> {
        let span = |start: &str, length: &str, all: usize| -> Result<_, Problem> {
            let Some(first) = self.whole(start, all)? else { return Ok((0, all)) };
            Ok((first - 1, self.whole(length, all + 1 - first)?.unwrap_or(1)))
        };
        let (x, width) = span("x", "width", self.grid.width())?;
        let (y, height) = span("y", "height", self.grid.rows())?;
        let pulses = self.fields.switch("pulse")?.unwrap_or(false);
        let covers = self.fields.switch("cover")?.unwrap_or(false);
        Ok(Element::Highlight { at: Pos::new(x, y), size: [width, height], pulses, covers })
    }

    fn line(&self) -> Result<Element, Problem> {
        if let (Ok(from), Ok(to)) = (self.square(["x", "y"]), self.square(["to_x", "to_y"])) {
            return Ok(Element::Line { ends: [from, to] });
        }
        let along =
            |key| Ok(self.required(key, self.number(key, -MAX_LINE_REACH..=MAX_LINE_REACH)?)? as f32 - 1.0);
        Ok(Element::Stroke { ends: [[along("x")?, along("y")?], [along("to_x")?, along("to_y")?]] })
    }

    fn text(&self) -> Result<Element, Problem> {
        let text = self.required("text", self.words("text", 120)?)?;
        Ok(Element::Text {
            at: self.place()?,
            text,
            size: self.number("size", 0.5..=4.0)?.unwrap_or(1.0) as f32,
        })
    }

    fn bar(&self) -> Result<Element, Problem> {
        Ok(Element::Bar {
            at: self.place()?,
            width: self.number("width", 0.5..=self.grid.width() as f64)?.unwrap_or(1.0) as f32,
            label: self.words("label", 40)?.unwrap_or_default(),
            value: self.required("value", self.number("value", -MAX_BAR_VALUE..=MAX_BAR_VALUE)?)?,
            max: self.number("max", 0.0..=MAX_BAR_VALUE)?.unwrap_or(1.0),
        })
    }

    fn required<T>(&self, key: &str, value: Option<T>) -> Result<T, Problem> {
        value.ok_or_else(|| self.fields.problem(key, t!("is missing")))
    }

    fn number(&self, key: &str, range: RangeInclusive<f64>) -> Result<Option<f64>, Problem> {
        let Some(number) = self.fields.number(key)?.and_then(|value| value.as_number()) else {
            return Ok(None);
        };
        if !range.contains(&number) {
            let (least, most) = range.into_inner();
            let complaint = t!("is %{number}, but must be from %{least} to %{most}", number, least, most);
            return Err(self.fields.problem(key, complaint));
        }
        Ok(Some(number))
    }

    /// A whole number from 1 to `max`.
    fn whole(&self, key: &str, max: usize) -> Result<Option<usize>, Problem> {
        match self.number(key, 1.0..=max as f64)? {
            Some(number) if number.fract() != 0.0 => {
                Err(self.fields.problem(key, t!("must be a whole number")))
            }
            number => Ok(number.map(|number| number as usize)),
        }
    }

    fn square(&self, [x, y]: [&str; 2]) -> Result<Pos, Problem> {
        let x = self.required(x, self.whole(x, self.grid.width())?)?;
        Ok(Pos::new(x - 1, self.required(y, self.whole(y, self.grid.rows())?)? - 1))
    }

    /// The point on the board that `x` and `y` give. With neither, the thing goes beside the board.
    fn place(&self) -> Result<Option<[f32; 2]>, Problem> {
        let along = |key: &str, squares: usize| self.number(key, 0.5..=squares as f64 + 0.5);
        match (along("x", self.grid.width())?, along("y", self.grid.rows())?) {
            (None, None) => Ok(None),
            (x, y) => Ok(Some([self.required("x", x)?, self.required("y", y)?].map(|at| at as f32 - 1.0))),
        }
    }

    /// A string, or a number as it is usually written.
    fn words(&self, key: &str, chars: usize) -> Result<Option<String>, Problem> {
        match self.fields.get(key) {
            Value::Integer(number) => Ok(Some(clip(&number.to_string(), chars))),
            Value::Number(number) => Ok(Some(clip(&number.to_string(), chars))),
            _ => self.fields.text(key, chars),
        }
    }

    fn color(&self) -> Result<Option<Paint>, Problem> {
        let Some(typed) = self.fields.text("color", 40)? else { return Ok(None) };
        if let Some(rgb) = rgb(&typed) {
            return Ok(Some(Paint::Rgb(rgb)));
        }
        let named = || Cell::COLORS.map(|cell| (cell.name(), Paint::Like(cell))).into_iter().chain(COLORS);
        if let Some((_, paint)) = named().find(|(name, _)| *name == normalize_name(&typed)) {
            return Ok(Some(paint));
        }
        let names: Vec<&str> = named().map(|(name, _)| name).chain(["#ff8800"]).collect();
        let advice = suggestion(&typed, &names);
        let complaint = t!("is `%{name}`, which is not a color; %{advice}", name = typed, advice);
        Err(self.fields.problem("color", complaint))
    }
}

/// An entry of a test's `result.drawn`: what the thing says and where it is, without colors and sizes.
pub fn for_tests(lua: &Lua, Drawn { element, tip, .. }: &Drawn) -> mlua::Result<Table> {
    let table = lua.create_table()?;
    let in_squares = |pos: &Pos| [pos.x as f32, pos.y as f32];
    let words = |text: &String| Some(text.clone()).filter(|text| !text.is_empty());
    let (kind, at) = match element {
        Element::Mark { at, sign, text } => {
            table.raw_set("shape", sign.map(Sign::name))?;
            table.raw_set("text", words(text))?;
            ("mark", Some(in_squares(at)))
        }
        Element::Highlight { at, .. } => ("highlight", Some(in_squares(at))),
        Element::Line { ends: [from, to] } => {
            table.raw_set("to_x", to.x + 1)?;
            table.raw_set("to_y", to.y + 1)?;
            ("line", Some(in_squares(from)))
        }
        Element::Stroke { ends: [from, [to_x, to_y]] } => {
            table.raw_set("to_x", to_x + 1.0)?;
            table.raw_set("to_y", to_y + 1.0)?;
            ("line", Some(*from))
        }
        Element::Text { at, text, .. } => {
            table.raw_set("text", text.as_str())?;
            ("text", *at)
        }
        Element::Picture(Picture { at, path, text, .. }) => {
            table.raw_set("path", path.as_str())?;
            table.raw_set("text", words(text))?;
            ("image", *at)
        }
        Element::Bar { at, label, value, max, .. } => {
            table.raw_set("label", words(label))?;
            table.raw_set("value", *value)?;
            table.raw_set("max", *max)?;
            ("bar", *at)
        }
    };
    table.raw_set("tip", words(tip))?;
    table.raw_set("x", at.map(|[x, _]| x + 1.0))?;
    table.raw_set("y", at.map(|[_, y]| y + 1.0))?;
    table.raw_set("kind", kind).map(|()| table)
}

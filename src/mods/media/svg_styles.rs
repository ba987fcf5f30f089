//! The parts of CSS that the SVG library does not know, and would paint black without a word.

use std::collections::HashMap;

use resvg::usvg::roxmltree::Document;

use super::svg_limits::check_length;
use crate::text::words::clip;

/// How many times over a variable's value may name another variable.
const MAX_NESTING: usize = 8;

/// What stands around a declaration, in a style sheet or in a `style` attribute.
const SEPARATORS: [char; 5] = [';', '{', '}', '"', '\''];

/// The CSS functions for colors that are not drawn. `lab(` and `lch(` also find `oklab(` and `oklch(`.
const UNKNOWN_COLORS: [&str; 5] = ["lab(", "lch(", "color(", "color-mix(", "light-dark("];

/// Refuses a document that has a color which would come out black.
pub fn check_colors(document: &Document<'_>) -> Result<(), String> {
    for element in document.descendants().filter(|node| node.is_element()) {
        // Attributes in a namespace are the notes of drawing programs.
        let attributes = element.attributes().filter(|attribute| attribute.namespace().is_none());
        let sheet = element.text().filter(|_| element.tag_name().name() == "style");
        for style in attributes.map(|attribute| attribute.value()).chain(sheet) {
            if let Some(function) = UNKNOWN_COLORS.iter().find(|function| style.contains(**function)) {
                return Err(t!("it has a color in `%{function})`; write it as `#rrggbb`", function));
            }
        }
    }
    Ok(())
}

/// `text` with each `var(--name)` or `var(--name, fallback)` replaced by its value.
pub fn fill_in_variables(text: &str) -> Result<String, String> {
    let variables = Variables::declared_in(text);
    let mut text = text.to_owned();
    for _ in 0..MAX_NESTING {
        if !text.contains("var(--") {
            return Ok(rename_declarations(&text));
        }
        text = variables.fill_in_once(&text)?;
    }
    Err(t!("its CSS variables name each other in a circle").into())
}

/// The name and the value, if this part of a style declares a variable.
fn declaration(part: &str) -> Option<(&str, &str)> {
    let (name, value) = part.split_once(':')?;
    // A comment may stand before the name.
    let name = name.split_whitespace().last().filter(|name| name.starts_with("--"))?;
    Some((name, value.trim()))
}

/// The library gives up on a style at a name that starts with `--`, but skips any other that it does not know.
fn rename_declarations(text: &str) -> String {
    let renamed = |part: &str| match declaration(part) {
        Some((name, _)) => part.replacen(name, "variable", 1),
        None => part.to_owned(),
    };
    text.split_inclusive(SEPARATORS).map(renamed).collect()
}

/// The value of each variable. `None` stands for one that is given different values in different places.
struct Variables(HashMap<String, Option<String>>);

impl Variables {
    fn declared_in(text: &str) -> Self {
        let mut values = HashMap::new();
        for (name, value) in text.split(SEPARATORS).filter_map(declaration) {
            let value = Some(value.to_owned());
            let known = values.entry(name.to_owned()).or_insert_with(|| value.clone());
            if *known != value {
                *known = None;
            }
        }
        Self(values)
    }

    fn fill_in_once(&self, mut text: &str) -> Result<String, String> {
        let mut filled = String::new();
        while let Some(start) = text.find("var(--") {
            let (arguments, rest) = split_at_closing_bracket(&text[start + "var(".len()..]);
            filled += &text[..start];
            filled += self.value(arguments)?;
            check_length(&filled)?;
            text = rest;
        }
        Ok(filled + text)
    }

    /// What `var(arguments)` stands for.
    fn value<'a>(&'a self, arguments: &'a str) -> Result<&'a str, String> {
        let (name, fallback) = match arguments.split_once(',') {
            Some((name, fallback)) => (name, Some(fallback.trim())),
            None => (arguments, None),
        };
        let value = match self.0.get(name.trim()) {
            Some(declared) => declared.as_deref(),
            None => fallback,
        };
        value.ok_or_else(|| {
            t!(
                "its CSS variable `%{name}` has no value, or several; write the value in its place",
                name = clip(name.trim(), 40)
            )
        })
    }
}

/// Splits `text`, which follows an opening bracket, around the bracket that closes it.
fn split_at_closing_bracket(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' => depth += 1,
            ')' if depth == 0 => return (&text[..at], &text[at + 1..]),
            ')' => depth -= 1,
            _ => {}
        }
    }
    (text, "")
}

//! Lays Lua out in its colors.

use std::ops::Range;
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Color32, FontId, Galley, Painter, TextFormat};
use rustc_hash::FxHashMap;

use crate::editor::lua::reference::API;
use crate::mods::lua::lexer::{CONSTANTS, KEYWORDS, Kind, tokens};
use crate::ui::theme;

pub const COMMENT: Color32 = Color32::from_rgb(146, 140, 196);
pub const KEYWORD: Color32 = Color32::from_rgb(214, 150, 255);
const CALL: Color32 = Color32::from_rgb(130, 196, 255);

pub fn font() -> FontId {
    FontId::monospace(13.0)
}

/// Splits all of `source` into ranges of one color.
pub fn runs(source: &str) -> Vec<(Range<usize>, Color32)> {
    let mut runs = Vec::new();
    let mut plain_from = 0;
    for token in tokens(source) {
        let color = match (token.kind, token.text) {
            (Kind::Comment, _) => COMMENT,
            (Kind::Text, _) => theme::GOOD,
            (Kind::Number, _) => theme::WARN,
            (Kind::Word, word) if CONSTANTS.contains(&word) => theme::WARN,
            (Kind::Word, word) if KEYWORDS.contains(&word) => KEYWORD,
            (Kind::Word, word) if word == "mod" || API.function(word).is_some_and(|it| it.is_hook()) => {
                theme::ACCENT
            }
            (Kind::Word, _) if source[token.end()..].starts_with('(') => CALL,
            _ => continue,
        };
        runs.push((plain_from..token.start, theme::TEXT));
        runs.push((token.range(), color));
        plain_from = token.end();
    }
    runs.push((plain_from..source.len(), theme::TEXT));
    runs
}

/// Keeps the layout of each line, so that a keystroke in a long script lays out only the lines that it changes.
#[derive(Default)]
pub struct Layouter {
    whole: Option<Arc<Galley>>,
    /// By the hash of a line's text and colors.
    lines: FxHashMap<u64, Arc<Galley>>,
    /// A layout that egui keeps for as long as its fonts stay the same.
    probe: Option<Arc<Galley>>,
}

impl Layouter {
    /// Whether `source` is what it laid out last.
    pub fn holds(&self, source: &str) -> bool {
        self.whole.as_ref().is_some_and(|whole| whole.text() == source)
    }

    pub fn lay_out(&mut self, painter: &Painter, source: &str) -> Arc<Galley> {
        let probe = painter.layout_no_wrap(" ".into(), font(), theme::TEXT);
        if self.probe.as_ref().is_none_or(|known| !Arc::ptr_eq(known, &probe)) {
            *self = Self { probe: Some(probe), ..Self::default() };
        }
        if let Some(whole) = self.whole.as_ref().filter(|whole| whole.text() == source) {
            return whole.clone();
        }
        let lines = self.lay_out_lines(painter, source);
        let job = LayoutJob::single_section(source.to_owned(), TextFormat::simple(font(), theme::TEXT));
        let whole = Galley::concat(Arc::new(job), &lines, painter.pixels_per_point());
        self.whole.insert(Arc::new(whole)).clone()
    }

    fn lay_out_lines(&mut self, painter: &Painter, source: &str) -> Vec<Arc<Galley>> {
        let known = std::mem::take(&mut self.lines);
        let mut galleys = Vec::new();
        let mut line: Vec<(&str, Color32)> = Vec::new();
        let mut finish = |line: &mut Vec<(&str, Color32)>| {
            let key = egui::util::hash(&*line);
            let galley = known.get(&key).cloned().unwrap_or_else(|| lay_out_line(painter, line));
            self.lines.insert(key, galley.clone());
            galleys.push(galley);
            line.clear();
        };
        for (run, color) in runs(source) {
            for (index, part) in source[run].split('\n').enumerate() {
                if index > 0 {
                    finish(&mut line);
                }
                line.push((part, color));
            }
        }
        finish(&mut line);
        galleys
    }
}

fn lay_out_line(painter: &Painter, parts: &[(&str, Color32)]) -> Arc<Galley> {
    let mut job = LayoutJob { keep_trailing_whitespace: true, ..LayoutJob::default() };
    // An empty line still needs a font, to give it a height.
    for &(text, color) in parts.iter().filter(|(text, _)| !text.is_empty()).chain(&[("", theme::TEXT)]) {
        job.append(text, 0.0, TextFormat::simple(font(), color));
    }
    painter.layout_job(job)
}

//! Syntax colors for Lua.

use std::ops::Range;

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};
use logos::{Lexer, Logos};

use crate::rules::Hook;
use crate::text::words::Named;
use crate::ui::theme;

const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local", "not",
    "or", "repeat", "return", "then", "until", "while",
];

pub const COMMENT: Color32 = Color32::from_rgb(146, 140, 196);
pub const KEYWORD: Color32 = Color32::from_rgb(214, 150, 255);
const CALL: Color32 = Color32::from_rgb(130, 196, 255);

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
enum Token {
    #[regex(r"--\[=*\[", close_brackets)]
    #[token("--", end_line)]
    Comment,
    #[regex(r"\[=*\[", close_brackets)]
    #[regex(r#""([^"\\\n]|\\[\s\S])*"?"#)]
    #[regex(r"'([^'\\\n]|\\[\s\S])*'?")]
    Text,
    #[regex(r"[0-9][0-9a-zA-Z]*(\.[0-9]+)?")]
    Number,
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*")]
    Name,
}

/// Extends a comment to the end of its line.
fn end_line(lexer: &mut Lexer<'_, Token>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find('\n').unwrap_or(rest.len()));
}

/// Extends a long string or comment, such as `[==[`, to its closing brackets.
fn close_brackets(lexer: &mut Lexer<'_, Token>) {
    let level = lexer.slice().matches('=').count();
    let closing = format!("]{}]", "=".repeat(level));
    let rest = lexer.remainder();
    match rest.find(&closing) {
        Some(at) => lexer.bump(at + closing.len()),
        None => lexer.bump(rest.len()),
    }
}

/// Splits all of `source` into ranges of one color.
pub fn runs(source: &str) -> Vec<(Range<usize>, Color32)> {
    let mut runs: Vec<(Range<usize>, Color32)> = Vec::new();
    for (token, span) in Token::lexer(source).spanned() {
        let color = match (token, &source[span.clone()]) {
            (Ok(Token::Comment), _) => COMMENT,
            (Ok(Token::Text), _) => theme::GOOD,
            (Ok(Token::Number), _) | (Ok(Token::Name), "true" | "false" | "nil") => theme::WARN,
            (Ok(Token::Name), word) if KEYWORDS.contains(&word) => KEYWORD,
            (Ok(Token::Name), word) if word == "mod" || Hook::all().any(|hook| hook.name() == word) => {
                theme::ACCENT
            }
            (Ok(Token::Name), _) if source[span.end..].starts_with('(') => CALL,
            _ => theme::TEXT,
        };
        match runs.last_mut() {
            Some((run, same)) if *same == color => run.end = span.end,
            _ => runs.push((span, color)),
        }
    }
    runs
}

/// Lays out Lua source in its colors.
pub fn highlighted(source: &str, font: &FontId) -> LayoutJob {
    let mut job = LayoutJob::default();
    // An empty text still needs a font, to give its one line a height.
    for (run, color) in runs(source).into_iter().chain([(0..0, theme::TEXT)]) {
        job.append(&source[run], 0.0, TextFormat::simple(font.clone(), color));
    }
    job
}

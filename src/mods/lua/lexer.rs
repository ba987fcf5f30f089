//! Splits Lua into tokens. It accepts any text, since a script that is being typed is seldom valid.

use std::ops::Range;

use logos::{Lexer, Logos};

pub const KEYWORDS: [&str; 19] = [
    "and", "break", "do", "else", "elseif", "end", "for", "function", "goto", "if", "in", "local", "not",
    "or", "repeat", "return", "then", "until", "while",
];

pub const CONSTANTS: [&str; 3] = ["true", "false", "nil"];

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\r\n]+")]
pub enum Kind {
    #[regex(r"--\[=*\[", close_brackets)]
    #[token("--", end_line)]
    Comment,
    #[regex(r"\[=*\[", close_brackets)]
    #[regex(r#""([^"\\\n]|\\[\s\S])*"?"#)]
    #[regex(r"'([^'\\\n]|\\[\s\S])*'?")]
    Text,
    #[regex(r"[0-9][0-9a-zA-Z]*(\.[0-9]+)?")]
    Number,
    /// A name or a keyword.
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_]*")]
    Word,
    /// An operator, a bracket, or any other character.
    #[regex(r"[=~<>]=|\.\.\.?|::|[=~<>.:\[-]")]
    Symbol,
}

/// One token, and where it starts.
#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
}

impl Token<'_> {
    pub fn end(&self) -> usize {
        self.start + self.text.len()
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end()
    }
}

/// The tokens of `source`, without the space between them.
pub fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    Kind::lexer(source).spanned().map(|(kind, span)| Token {
        kind: kind.unwrap_or(Kind::Symbol),
        start: span.start,
        text: &source[span],
    })
}

/// Extends a comment to the end of its line.
fn end_line(lexer: &mut Lexer<'_, Kind>) {
    let rest = lexer.remainder();
    lexer.bump(rest.find('\n').unwrap_or(rest.len()));
}

/// Extends a long string or comment, such as `[==[`, to its closing brackets.
fn close_brackets(lexer: &mut Lexer<'_, Kind>) {
    let level = lexer.slice().matches('=').count();
    let closing = format!("]{}]", "=".repeat(level));
    let rest = lexer.remainder();
    match rest.find(&closing) {
        Some(at) => lexer.bump(at + closing.len()),
        None => lexer.bump(rest.len()),
    }
}

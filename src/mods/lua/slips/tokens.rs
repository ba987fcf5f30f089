//! A file's tokens, for a reader that looks ahead and back.

use std::ops::Range;

use crate::mods::lua::lexer::{self, Kind};

/// One file's tokens, without its comments. They are named by their indices, and any index may be asked for.
pub struct Tokens<'a> {
    pub source: &'a str,
    tokens: Vec<(Kind, Range<usize>)>,
    /// For each opening bracket, the index of the one that closes it.
    closers: Vec<usize>,
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Self {
        let all = lexer::tokens(source).map(|token| (token.kind, token.range()));
        let tokens: Vec<_> = all.filter(|(kind, _)| *kind != Kind::Comment).collect();
        let mut closers = vec![tokens.len(); tokens.len()];
        let mut open = Vec::new();
        for (index, (_, span)) in tokens.iter().enumerate() {
            match source.get(span.clone()) {
                Some("(" | "[" | "{") => open.push(index),
                Some(")" | "]" | "}") => open.pop().into_iter().for_each(|opener| closers[opener] = index),
                _ => {}
            }
        }
        Self { source, tokens, closers }
    }

    pub fn indices(&self) -> Range<usize> {
        0..self.tokens.len()
    }

    pub fn is(&self, index: usize, kind: Kind) -> bool {
        self.tokens.get(index).is_some_and(|(own, _)| *own == kind)
    }

    /// The token as it is written, or nothing if there is none.
    pub fn text(&self, index: usize) -> &'a str {
        self.tokens.get(index).and_then(|(_, span)| self.source.get(span.clone())).unwrap_or_default()
    }

    /// The token that is `by` places before another.
    pub fn before(&self, index: usize, by: usize) -> &'a str {
        self.text(index.wrapping_sub(by))
    }

    /// What is between the quotes, if the token is a string in quotes.
    pub fn unquoted(&self, index: usize) -> Option<&'a str> {
        let text = self.text(index);
        text.strip_prefix(['"', '\''])?.strip_suffix(['"', '\''])
    }

    /// A run of tokens as it is written. It must have at least one.
    pub fn written(&self, indices: Range<usize>) -> &'a str {
        let last = indices.end.min(self.tokens.len()) - 1;
        self.source.get(self.start(indices.start)..self.tokens[last].1.end).unwrap_or_default()
    }

    /// Where a token starts in the source.
    pub fn start(&self, index: usize) -> usize {
        self.tokens[index].1.start
    }

    /// The index after the bracket that closes the one at `opener`.
    pub fn after_brackets(&self, opener: usize) -> usize {
        self.closers[opener] + 1
    }

    /// The names of a list such as `a, b, c` that starts at `first`, and the index after it.
    pub fn names(&self, first: usize) -> (Vec<&'a str>, usize) {
        let mut names = Vec::new();
        let mut index = first;
        while self.is(index, Kind::Word) {
            names.push(self.text(index));
            if self.text(index + 1) != "," {
                return (names, index + 1);
            }
            index += 2;
        }
        (names, index)
    }
}

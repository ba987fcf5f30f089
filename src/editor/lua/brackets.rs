//! Matches brackets, and the words that open and close a block.

use std::ops::Range;

use crate::mods::lua::lexer::{Token, tokens};

/// The token that closes what this one opens, if it opens anything.
pub(super) fn closer_of(token: &str) -> Option<&'static str> {
    match token {
        "(" => Some(")"),
        "[" => Some("]"),
        "{" => Some("}"),
        "function" | "if" | "do" => Some("end"),
        "repeat" => Some("until"),
        _ => None,
    }
}

pub(super) fn is_closer(token: &str) -> bool {
    matches!(token, ")" | "]" | "}" | "end" | "until")
}

/// The brackets and blocks that are open at some point, outermost first.
#[derive(Default)]
pub(super) struct Nesting<'a> {
    pub open: Vec<Token<'a>>,
}

impl<'a> Nesting<'a> {
    /// The nesting at the end of `source`.
    pub fn after(source: &'a str) -> Self {
        let mut nesting = Self::default();
        for token in tokens(source) {
            nesting.read(token);
        }
        nesting
    }

    /// Reads the next token. Returns the token that it closes, if it does.
    fn read(&mut self, token: Token<'a>) -> Option<Token<'a>> {
        if closer_of(token.text).is_some() {
            self.open.push(token);
        }
        self.open.pop_if(|last| closer_of(last.text) == Some(token.text))
    }
}

/// A bracket or a block's word, with its other half.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Match {
    pub own: Range<usize>,
    /// `None` if the other half is missing.
    pub other: Option<Range<usize>>,
}

/// The bracket or block's word that touches `cursor`. Of two, it takes the one before the cursor.
pub fn match_at(source: &str, cursor: usize) -> Option<Match> {
    let mut nesting = Nesting::default();
    let mut own: Option<Range<usize>> = None;
    for token in tokens(source) {
        let opener = nesting.read(token).map(|opener| opener.range());
        if let Some(own) = &own {
            if opener.as_ref() == Some(own) {
                return Some(Match { own: own.clone(), other: Some(token.range()) });
            }
        } else if token.start > cursor {
            return None;
        } else if token.end() >= cursor && is_closer(token.text) {
            return Some(Match { own: token.range(), other: opener });
        } else if token.end() >= cursor && closer_of(token.text).is_some() {
            own = Some(token.range());
        }
    }
    own.map(|own| Match { own, other: None })
}

//! The working examples that a new mod starts from.

/// One starting point. Its words are in English, and go through `tr` where they are shown.
#[derive(Clone, Copy)]
pub struct Starter {
    pub title: &'static str,
    pub source: &'static str,
}

impl Starter {
    pub const ALL: [Self; 5] = [
        Self { title: text!("Change the score"), source: include_str!("score.lua") },
        Self { title: text!("Add a cell and a rule"), source: include_str!("rule.lua") },
        Self { title: text!("Add an action"), source: include_str!("action.lua") },
        Self { title: text!("Draw on the board"), source: include_str!("drawing.lua") },
        Self { title: text!("Start from nothing"), source: include_str!("empty.lua") },
    ];
}

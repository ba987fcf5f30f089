//! The versions of a level, for undo and redo.

use std::mem::replace;
use std::sync::Arc;

use crate::rules::level::Level;

/// A level with its earlier and its undone versions.
///
/// A gesture is a run of edits that are undone together, such as one drag, or typing in one field.
pub struct History {
    current: Arc<Level>,
    earlier: Vec<Arc<Level>>,
    undone: Vec<Arc<Level>>,
    is_in_gesture: bool,
}

impl History {
    pub fn new(level: Arc<Level>) -> Self {
        Self { current: level, earlier: Vec::new(), undone: Vec::new(), is_in_gesture: false }
    }

    pub fn current(&self) -> &Arc<Level> {
        &self.current
    }

    /// The level as it was before the gesture that is going on. Between gestures, that is the current level.
    pub fn before_gesture(&self) -> &Level {
        match self.earlier.last() {
            Some(level) if self.is_in_gesture => level,
            _ => &self.current,
        }
    }

    /// Makes `level` the current version. It joins the gesture that is going on, or starts one.
    pub fn push(&mut self, level: Arc<Level>) {
        let before = replace(&mut self.current, level);
        if before == self.current {
            return;
        }
        if !self.is_in_gesture {
            self.earlier.push(before);
        }
        self.is_in_gesture = true;
        self.undone.clear();
    }

    /// Replaces the current version with one that means the same. That is no step to undo.
    pub fn replace_current(&mut self, level: Arc<Level>) {
        self.current = level;
    }

    pub fn end_gesture(&mut self) {
        self.is_in_gesture = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(level) = self.earlier.pop() {
            self.undone.push(replace(&mut self.current, level));
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(level) = self.undone.pop() {
            self.earlier.push(replace(&mut self.current, level));
        }
    }
}

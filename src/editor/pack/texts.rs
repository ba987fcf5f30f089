//! A pack's title, author, version and description while they are being typed.

use crate::formats::pack::PackInfo;

/// The texts of a `pack.toml`, each as it is typed and as the file has it.
#[derive(Default)]
pub struct PackTexts {
    pub title: TypedText,
    pub author: TypedText,
    pub version: TypedText,
    pub description: TypedText,
}

/// One of a pack's texts.
#[derive(Default)]
pub struct TypedText {
    /// What is in the text field. It may have spaces at its ends, which are not saved.
    pub typed: String,
    /// What the file held when it was last read or written.
    in_file: String,
    /// Whether another program has changed this text in the file while it had unsaved changes here.
    has_conflict: bool,
}

impl TypedText {
    fn is_unsaved(&self) -> bool {
        self.typed.trim() != self.in_file
    }

    fn follow(&mut self, in_file: &str) {
        if in_file != self.in_file {
            let was_unsaved = self.is_unsaved();
            in_file.clone_into(&mut self.in_file);
            if was_unsaved {
                self.has_conflict = true;
            } else {
                self.revert();
            }
        }
        self.has_conflict &= self.is_unsaved();
    }

    fn revert(&mut self) {
        self.typed.clone_from(&self.in_file);
        self.has_conflict = false;
    }
}

impl PackTexts {
    fn all(&self) -> [&TypedText; 4] {
        [&self.title, &self.author, &self.version, &self.description]
    }

    fn all_mut(&mut self) -> [&mut TypedText; 4] {
        [&mut self.title, &mut self.author, &mut self.version, &mut self.description]
    }

    /// Whether anything has been typed that the file does not have.
    pub fn is_unsaved(&self) -> bool {
        self.all().into_iter().any(TypedText::is_unsaved)
    }

    /// Whether a text has been changed both here and in the file. It is not saved until the user has chosen.
    pub fn has_conflict(&self) -> bool {
        self.all().into_iter().any(|text| text.has_conflict && text.is_unsaved())
    }

    /// Ends each conflict by keeping what was typed, which the next save writes.
    pub fn keep_typed(&mut self) {
        for text in self.all_mut() {
            text.has_conflict = false;
        }
    }

    /// Ends each conflict by taking the file's text.
    pub fn take_from_file(&mut self) {
        for text in self.all_mut() {
            if text.has_conflict {
                text.revert();
            }
        }
    }

    /// Gives up all that is not saved.
    pub fn discard(&mut self) {
        self.all_mut().into_iter().for_each(TypedText::revert);
    }

    /// Takes in what the file holds now. What has been typed and not saved stays.
    pub(super) fn follow(&mut self, info: &PackInfo) {
        self.title.follow(&info.title);
        self.author.follow(&info.author);
        self.version.follow(&info.version);
        self.description.follow(&info.description);
    }

    /// Puts each typed text that has no conflict in `info`.
    pub(super) fn write_into(&self, info: &mut PackInfo) {
        for (text, field) in [
            (&self.title, &mut info.title),
            (&self.author, &mut info.author),
            (&self.version, &mut info.version),
            (&self.description, &mut info.description),
        ] {
            if !text.has_conflict {
                text.typed.trim().clone_into(field);
            }
        }
    }
}

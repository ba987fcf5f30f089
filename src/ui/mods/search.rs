//! The search field of the mods panel.

use egui::{RichText, TextEdit, Ui, vec2};

use crate::store::CatalogEntry;
use crate::text::language::tr;

/// Shows the field, and returns the words in it, in lowercase.
pub fn field(ui: &mut Ui) -> Vec<String> {
    let id = ui.scope_id().with("search");
    let mut typed: String = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    let field = TextEdit::singleline(&mut typed)
        .hint_text(RichText::new(t!("Search")).italics())
        .margin(vec2(6.0, 4.0))
        .desired_width(f32::INFINITY);
    ui.add(field).accessible_name(t!("Search the mods"));
    let words = typed.split_whitespace().map(str::to_lowercase).collect();
    ui.data_mut(|data| data.insert_temp(id, typed));
    words
}

/// Whether each word is in the mod's name, title or description.
pub fn matches(entry: &CatalogEntry, words: &[String]) -> bool {
    let description = entry.manifest().map(|manifest| tr(&manifest.description)).unwrap_or_default();
    let texts = [&entry.file.name, entry.title(), description];
    words.iter().all(|word| texts.iter().any(|text| text.to_lowercase().contains(word)))
}

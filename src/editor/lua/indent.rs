//! Edits of whole lines: indenting, commenting out, and starting a new one.

use super::Selection;
use super::brackets::{Nesting, is_closer};
use crate::mods::lua::lexer::{Kind, tokens};

/// One level of indentation, in a text that has no indented line yet.
const DEFAULT_LEVEL: &str = "  ";

/// The most spaces that are taken for one level of indentation.
const MAX_LEVEL_SPACES: usize = 4;

/// Indents the selected lines by one level. With nothing selected, it inserts one level at the cursor.
pub fn indent(text: &mut String, selection: &mut Selection) {
    let level = one_level(text);
    if selection[0] == selection[1] {
        let cursor = selection[0];
        text.insert_str(cursor, &level);
        *selection = [cursor + level.len(); 2];
    } else {
        change_lines(text, selection, |line| match line {
            "" | "\n" => line.to_owned(),
            _ => format!("{level}{line}"),
        });
    }
}

/// Takes one level of indentation from the selected lines, or from the cursor's line.
pub fn unindent(text: &mut String, selection: &mut Selection) {
    let level_spaces = match one_level(text).as_str() {
        "\t" => MAX_LEVEL_SPACES,
        spaces => spaces.len(),
    };
    change_lines(text, selection, |line| {
        let spaces = leading_spaces(line).min(level_spaces);
        line.strip_prefix('\t').unwrap_or(&line[spaces..]).to_owned()
    });
}

/// Turns the selected lines into comments, or back into code if all of them are comments.
pub fn toggle_comment(text: &mut String, selection: &mut Selection) {
    let lines = text[touched_lines(text, *selection)].lines().filter(|line| !line.trim().is_empty());
    let is_commented = lines.clone().all(|line| line.trim_start().starts_with("--"));
    let margin = lines.map(|line| indentation(line).len()).min().unwrap_or(0);
    change_lines(text, selection, |line| {
        if line.trim().is_empty() {
            line.to_owned()
        } else if is_commented {
            let mark = if line.trim_start().starts_with("-- ") { "-- " } else { "--" };
            line.replacen(mark, "", 1)
        } else {
            format!("{}-- {}", &line[..margin], &line[margin..])
        }
    });
}

/// Replaces the selection with a line break. The new line is one level deeper if the old one opens something.
pub fn new_line(text: &mut String, selection: &mut Selection) {
    let start = selection[0].min(selection[1]);
    text.replace_range(start..selection[0].max(selection[1]), "");
    *selection = [start; 2];
    if tokens(line_before(text, start)).next().is_some_and(|first| ends_a_part(first.text)) {
        align_with_opener(text, selection, "");
    }
    let cursor = selection[1];
    let line = line_before(text, cursor);
    let margin = format!("\n{}", indentation(line));
    let starts_branch = tokens(line).next().is_some_and(|first| matches!(first.text, "else" | "elseif"));
    let last_word = tokens(line).filter(|token| token.kind != Kind::Comment).last().map(|token| token.text);
    let opens = !Nesting::after(line).open.is_empty()
        || last_word == Some("then")
        || starts_branch && last_word != Some("end");
    let rest = &text[cursor..];
    let end = cursor + indentation(rest).len();
    let is_closed_at_once = opens && text[end..].starts_with([')', '}', ']']);
    let before_cursor = if opens { format!("{margin}{}", one_level(text)) } else { margin.clone() };
    let after_cursor = if is_closed_at_once { margin.as_str() } else { "" };
    text.replace_range(cursor..end, &format!("{before_cursor}{after_cursor}"));
    *selection = [cursor + before_cursor.len(); 2];
}

/// Moves a line out once its `end` or `else` has been typed, and back in if that grows into a name such as `ending`.
pub fn follow_typing(text: &mut String, selection: &mut Selection) {
    let typed = line_before(text, selection[1]).trim_start();
    let shorter = typed.strip_suffix(|last: char| last.is_ascii_alphanumeric() || last == '_');
    if ends_a_part(typed) {
        align_with_opener(text, selection, "");
    } else if shorter.is_some_and(ends_a_part) {
        align_with_opener(text, selection, &one_level(text));
    }
}

/// Whether a line that starts with this token belongs under the line that opened its block.
fn ends_a_part(token: &str) -> bool {
    is_closer(token) || matches!(token, "else" | "elseif")
}

/// Indents the cursor's line by `extra` more than the line that opened the block around it.
fn align_with_opener(text: &mut String, selection: &mut Selection, extra: &str) {
    let start = selection[1] - line_before(text, selection[1]).len();
    let is_in_long_text = tokens(text).any(|token| token.start < start && start < token.end());
    let Some(opener) = Nesting::after(&text[..start]).open.pop().filter(|_| !is_in_long_text) else { return };
    let wanted = format!("{}{extra}", indentation(line_before(text, opener.start)));
    change_lines(text, selection, |line| format!("{wanted}{}", &line[indentation(line).len()..]));
}

/// The part of a line that comes before `position`.
fn line_before(text: &str, position: usize) -> &str {
    text[..position].rsplit('\n').next().unwrap_or_default()
}

fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}

/// One level of indentation, as the first indented line of `text` has it.
pub(super) fn one_level(text: &str) -> String {
    let is_indented = |line: &&str| line.starts_with(['\t', ' ']) && !line.trim().is_empty();
    match text.lines().find(is_indented) {
        Some(line) if line.starts_with('\t') => "\t".to_owned(),
        Some(line) => " ".repeat(leading_spaces(line).clamp(DEFAULT_LEVEL.len(), MAX_LEVEL_SPACES)),
        None => DEFAULT_LEVEL.to_owned(),
    }
}

fn leading_spaces(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

/// The whole lines that the selection touches. One that ends at the start of a line does not touch that line.
fn touched_lines(text: &str, [anchor, cursor]: Selection) -> std::ops::Range<usize> {
    let first = anchor.min(cursor);
    let last = text.floor_char_boundary(anchor.max(cursor).saturating_sub(1)).max(first);
    let end = text[last..].find('\n').map_or(text.len(), |offset| last + offset + 1);
    first - line_before(text, first).len()..end
}

/// Rewrites the start of each line that the selection touches, and keeps the same code selected.
fn change_lines(text: &mut String, selection: &mut Selection, change: impl Fn(&str) -> String) {
    let old_selection = *selection;
    let touched = touched_lines(text, old_selection);
    let mut new_lines = String::new();
    let mut line_start = touched.start;
    for line in text[touched.clone()].split_inclusive('\n') {
        let new_line = change(line);
        let added = new_line.len() as isize - line.len() as isize;
        for (end, old_end) in selection.iter_mut().zip(old_selection) {
            if old_end > line_start {
                // An end within the removed indentation stops at the start of its line.
                let column = (old_end - line_start) as isize;
                *end = end.saturating_add_signed(added.max(-column));
            }
        }
        new_lines.push_str(&new_line);
        line_start += line.len();
    }
    text.replace_range(touched, &new_lines);
    *selection = selection.map(|end| text.floor_char_boundary(end));
}

//! What Tab, Shift+Tab and Enter do to the indentation of code. Positions count characters, not bytes.

/// One level of indentation, in a text that has no indented line yet.
const DEFAULT_LEVEL: &str = "  ";

/// The most spaces that are taken for one level of indentation.
const MAX_LEVEL_SPACES: usize = 4;

/// The two ends of a selection, in either order. They are equal if nothing is selected.
pub type Selection = [usize; 2];

/// Indents the selected lines by one level. With nothing selected, it inserts one level at the cursor.
pub fn indent(text: &mut String, selection: &mut Selection) {
    let level = one_level(text);
    if selection[0] == selection[1] {
        let cursor = selection[0];
        text.insert_str(byte_index(text, cursor), &level);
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

/// Gives the line that Enter has just started the indentation of the line above. Returns the new cursor.
pub fn continue_indentation(text: &mut String, cursor: usize) -> usize {
    let at = byte_index(text, cursor);
    let Some(above) = text[..at].strip_suffix('\n') else { return cursor };
    let line_above = above.rsplit('\n').next().unwrap_or_default();
    let indentation: String = line_above.chars().take_while(|&c| c == ' ' || c == '\t').collect();
    text.insert_str(at, &indentation);
    cursor + indentation.len()
}

/// One level of indentation, as the first indented line of `text` has it.
fn one_level(text: &str) -> String {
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

fn byte_index(text: &str, position: usize) -> usize {
    text.chars().take(position).map(char::len_utf8).sum()
}

/// Rewrites the indentation of each line that the selection touches, and keeps the same code selected.
fn change_lines(text: &mut String, selection: &mut Selection, change: impl Fn(&str) -> String) {
    let old_selection = *selection;
    let first = old_selection[0].min(old_selection[1]);
    // A selection that ends at the start of a line does not touch that line.
    let last = old_selection[0].max(old_selection[1]).saturating_sub(1).max(first);
    let mut new_text = String::new();
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        let line_end = line_start + line.chars().count();
        let holds_first = first < line_end || !line.ends_with('\n');
        let is_touched = holds_first && line_start <= last;
        let new_line = if is_touched { change(line) } else { line.to_owned() };
        let added = new_line.len() as isize - line.len() as isize;
        for (end, old_end) in selection.iter_mut().zip(old_selection) {
            if old_end > line_start {
                // An end within the removed indentation stops at the start of its line.
                let column = (old_end - line_start) as isize;
                *end = end.saturating_add_signed(added.max(-column));
            }
        }
        new_text.push_str(&new_line);
        line_start = line_end;
    }
    *text = new_text;
}

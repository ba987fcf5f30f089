use egui::FontId;

use super::highlight::{COMMENT, KEYWORD, highlighted, runs};
use super::indent::{Selection, continue_indentation, indent, unindent};
use crate::ui::theme;

#[test]
fn each_token_has_its_color_and_no_text_is_lost() {
    let source = "--[=[ a ]] b ]=]if x - 1 then -- 'c\nprint('d -- \\' 落', [[e\n]]) end 落 --[x \n\"open";
    let texts_in = |wanted| -> Vec<&str> {
        let in_color = runs(source).into_iter().filter(|(_, color)| *color == wanted);
        in_color.map(|(run, _)| &source[run]).collect()
    };
    assert_eq!(texts_in(COMMENT), ["--[=[ a ]] b ]=]", "-- 'c", "--[x "]);
    assert_eq!(texts_in(theme::GOOD), ["'d -- \\' 落'", "[[e\n]]", "\"open"]);
    assert_eq!(texts_in(KEYWORD), ["if", "then", "end"]);
    assert_eq!(highlighted(source, &FontId::default()).text, source);
}

/// Makes `edit` in a text whose selection is marked with `<` and `>`, and marks the new selection alike.
fn after(edit: fn(&mut String, &mut Selection), marked: &str) -> String {
    let position_of = |mark| marked.chars().position(|c| c == mark).unwrap();
    let mut selection = [position_of('<'), position_of('>') - 1];
    let mut text = marked.replace(['<', '>'], "");
    edit(&mut text, &mut selection);
    let mut chars: Vec<char> = text.chars().collect();
    chars.insert(selection[1], '>');
    chars.insert(selection[0], '<');
    chars.into_iter().collect()
}

#[test]
fn tab_indents_each_line_that_the_selection_touches() {
    assert_eq!(after(indent, "落\nb<落\n\nc>d\ne"), "落\n  b<落\n\n  c>d\ne");
    assert_eq!(after(indent, "<a\nb\n>c"), "<  a\n  b\n>c");
    assert_eq!(after(indent, "a<b>c"), "  a<b>c");
}

#[test]
fn tab_with_no_selection_inserts_the_indentation_that_the_text_uses() {
    assert_eq!(after(indent, "<>"), "  <>");
    assert_eq!(after(indent, "\ta\n<>b"), "\ta\n\t<>b");
    assert_eq!(after(indent, "    a\n<>"), "    a\n    <>");
}

#[test]
fn shift_tab_takes_one_level_and_never_any_code() {
    assert_eq!(after(unindent, "  a\n <   b\n\tc\nd\n e>"), "  a\n<  b\nc\nd\ne>");
    assert_eq!(after(unindent, "  a\n  b<>"), "  a\nb<>");
    assert_eq!(after(unindent, "  a\n<>"), "  a\n<>");
    assert_eq!(after(unindent, "  a\n<>  b"), "  a\n<>b");
}

#[test]
fn a_new_line_starts_under_the_one_above() {
    let mut text = "落\n \tb\nc".to_owned();
    assert_eq!(continue_indentation(&mut text, 6), 8);
    assert_eq!(text, "落\n \tb\n \tc");
}

use proptest::prelude::*;

use super::Selection;
use super::brackets::match_at;
use super::completion::{ModNames, Point, add_hook};
use super::indent::{follow_typing, indent, new_line, toggle_comment, unindent};
use super::reference::API;
use super::search::{find_all, replaced};
use crate::rules::Hook;
use crate::store::ANNOTATIONS;
use crate::text::words::Named;

/// A text whose selection is marked with `<` and `>`, and that selection.
fn unmarked(marked: &str) -> (String, Selection) {
    (marked.replace(['<', '>'], ""), [marked.find('<').unwrap(), marked.find('>').unwrap() - 1])
}

/// Makes `edit` in a marked text, and marks the new selection alike.
fn after(edit: impl FnOnce(&mut String, &mut Selection), marked: &str) -> String {
    let (mut text, mut selection) = unmarked(marked);
    edit(&mut text, &mut selection);
    text.insert(selection[1], '>');
    text.insert(selection[0], '<');
    text
}

fn suggested(marked: &str) -> Vec<String> {
    let (text, [cursor, _]) = unmarked(marked);
    let names = ModNames { cells: vec!["red_ice".into()], options: vec!["saved_prize".into()] };
    Point::at(&text, cursor).suggestions(&names).into_iter().map(|suggestion| suggestion.name).collect()
}

fn complete(text: &mut String, selection: &mut Selection) {
    let first = Point::at(text, selection[1]).suggestions(&ModNames::default()).remove(0);
    first.accept(text, selection);
}

fn signature_at(marked: &str) -> Option<String> {
    let (text, [cursor, _]) = unmarked(marked);
    Some(Point::at(&text, cursor).entry()?.signature())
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
fn a_new_line_is_indented_after_all_that_opens_a_block() {
    for opening in
        ["if a then", "else", "elseif b then -- c", "for i = 1, 2 do", "f(function()", "t = {", "or b then"]
    {
        assert_eq!(after(new_line, &format!("  {opening}<>")), format!("  {opening}\n    <>"));
    }
    for whole in ["if a then b() end", "else b() end", "x = 'then' -- do", "落"] {
        assert_eq!(after(new_line, &format!("  {whole}<>")), format!("  {whole}\n  <>"));
    }
    assert_eq!(after(new_line, "t = {<> }"), "t = {\n  <>\n}");
    assert_eq!(after(new_line, "\ta<b\nc>d"), "\ta\n\t<>d");
}

#[test]
fn end_moves_under_its_opener_and_a_longer_word_moves_back() {
    assert_eq!(after(follow_typing, "do\n  if a then\n    end<>"), "do\n  if a then\n  end<>");
    assert_eq!(after(follow_typing, "do\n  if a then\n  endi<>"), "do\n  if a then\n    endi<>");
    assert_eq!(after(new_line, "if a then\n  else<>"), "if a then\nelse\n  <>");
    assert_eq!(after(follow_typing, "do s = [[\n  end<>]]"), "do s = [[\n  end<>]]");
}

#[test]
fn commenting_twice_gives_the_text_back() {
    let code = "a\n  b<b\n\n    -- 落\n  c>c\nd";
    let commented = after(toggle_comment, code);
    assert_eq!(commented, "a\n  -- b<b\n\n  --   -- 落\n  -- c>c\nd");
    assert_eq!(after(toggle_comment, &commented), code);
    assert_eq!(after(toggle_comment, "--a<>"), "a<>");
}

#[test]
fn brackets_and_blocks_match_past_strings_and_comments() {
    let text = "if f(')', t[1]) then --[[ end ]] do end end }";
    let other = |cursor| match_at(text, cursor).map(|found| found.other);
    assert_eq!(other(5), Some(Some(14..15)));
    assert_eq!(other(15), Some(Some(4..5)));
    assert_eq!(other(1), Some(Some(40..43)));
    assert_eq!(other(7), None);
    assert_eq!(other(text.len()), Some(None));
}

#[test]
fn a_search_minds_case_only_with_a_capital_and_replaces_plain_text() {
    let text = "落 Red red.*";
    assert_eq!(find_all(text, "red"), [4..7, 8..11]);
    assert_eq!(replaced(text, &find_all(text, "Red"), "$0 Red"), "落 $0 Red red.*");
    assert_eq!(replaced(text, &find_all(text, ".*"), ""), "落 Red red");
    assert!(find_all(text, "").is_empty());
}

#[test]
fn every_line_of_the_annotations_is_read_to_the_end_of_its_type() {
    let declarations =
        ANNOTATIONS.lines().filter(|it| it.starts_with("---@field") || it.starts_with("function "));
    assert_eq!(API.entries().count(), declarations.count());
    for entry in API.entries() {
        let written = entry.written_type;
        assert_eq!(written.matches(['(', '<']).count(), written.matches([')', '>']).count(), "{entry:?}");
        assert!(!entry.doc.starts_with(|first| "|,:)]>?".contains(first)), "{entry:?}");
    }
    let hooks = suggested("function <>");
    assert!(Hook::all().all(|hook| hooks.iter().any(|name| name == hook.name())), "{hooks:?}");
}

#[test]
fn members_follow_from_the_hook_whatever_its_parameters_are_called() {
    assert_eq!(suggested("function onChain(g, l) l.er<> end"), ["erased"]);
    assert_eq!(suggested("function onChain(g, l) l.groups[#l.groups].si<>"), ["size"]);
    assert_eq!(suggested("function onChain(g, l) for _, it in ipairs(l.groups) do it.si<>"), ["size"]);
    assert_eq!(suggested("function onEnd(g) local c = g:cells()[1]\nc.na<>"), ["name"]);
    assert_eq!(suggested("function onEnd(g) local c = g\nif c.wid<>"), ["width"]);
    assert_eq!(suggested("function onEnd(g) g:wid<>"), [""; 0]);
    assert_eq!(suggested("function onEnd(g) end g.wid<>"), [""; 0]);
    assert_eq!(suggested("local function pay(link) link.er<>"), ["erased"]);
    assert_eq!(suggested("---@param it Link\nlocal function pay(it) it.er<>"), ["erased"]);
    assert_eq!(suggested("mod = { goals = { a = { test = function(_, t) t.er<>"), ["erased"]);
}

#[test]
fn cells_options_and_keys_are_suggested_where_they_fit() {
    let start =
        "mod = { options = { prize = { default = 1 } }, cells = { rock = {} } }\nfunction onErase(game, it)";
    assert_eq!(suggested(&format!("{start} if it.color == 'r<>'")), ["rock", "red_ice", "red"]);
    assert_eq!(suggested(&format!("{start} game:set(f(1, 2), 2, \"ye<>)")), ["yellow"]);
    assert_eq!(suggested(&format!("{start} game:say('r<>')")), [""; 0]);
    assert_eq!(suggested(&format!("{start} game.options.<>")), ["prize", "saved_prize"]);
    assert_eq!(suggested("mod = { cells = { rock = { falls = false, look = { shape = 'g<>"), ["gem"]);
    assert_eq!(suggested("mod = { rules = { 'tsu', 'cl<>"), ["classic"]);
    assert_eq!(suggested("function draw(_, c) c:highlight { pul<>"), ["pulse"]);
    assert_eq!(suggested("local streak = 1\nfunction onEnd() stre<>"), ["streak"]);
    for nowhere in ["-- onCh<>", "local onCh<>", "local function onCh<>", "function f(onCh<>", "x = 1e<>"] {
        assert_eq!(suggested(nowhere), [""; 0], "{nowhere}");
    }
}

#[test]
fn a_suggestion_is_written_out_with_what_must_follow_it() {
    assert_eq!(after(complete, "onCh<>"), "function onChain(game, link)\n  <>\nend");
    assert_eq!(after(complete, "function zenk<>"), "function onZenkeshi(game, clear)\n  <>\nend");
    assert_eq!(after(complete, "function onCh<>ian(g)"), "function onChain<>(g)");
    assert_eq!(after(complete, "function act(g) g.sho<>"), "function act(g) g:show(<>");
    assert_eq!(after(complete, "function act(g) g:count('pu<>)"), "function act(g) g:count('purple'<>)");
    assert_eq!(after(complete, "mod = { desc<> }"), "mod = { description = <> }");
    let add = |text: &mut String, selection: &mut Selection| {
        add_hook(API.function("act").unwrap(), text, selection)
    };
    assert_eq!(after(add, "<>x = 1\n"), "x = 1\n\nfunction act(game, action)\n  <>\nend\n");
    assert_eq!(after(add, "<>function act() end"), "function <act>() end");
}

#[test]
fn a_word_is_explained_by_its_place() {
    assert_eq!(signature_at("function onCh<>ain() end").unwrap(), "onChain(game, link)");
    assert_eq!(signature_at("function act(g) g:s<>ay(1) end").unwrap(), "game:say(text: any)");
    assert_eq!(signature_at("function onErase(_, it) print(it.<>size) end").unwrap(), "size: integer");
    assert_eq!(signature_at("function onErase(_, it) print(i<>t) end").unwrap(), "Group");
    assert_eq!(signature_at("print(other.si<>ze)"), None);
    let text = "function act(g) g:set(1, math.max(2, ";
    assert_eq!(Point::at(text, text.len()).callee().unwrap().name, "set");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_text_makes_an_edit_split_a_character(
        text in r#"(function |end|local |for |onEnd|game|mod|else|--|\[\[|[a1 \n\t落　.:,=(){}\[\]'"\\]){0,24}"#,
        ends in [0..60_usize, 0..60_usize],
    ) {
        let selection = ends.map(|end| text.floor_char_boundary(end));
        match_at(&text, selection[1]);
        let suggestions = Point::at(&text, selection[1]).suggestions(&ModNames::default());
        let check = |edit: &dyn Fn(&mut String, &mut Selection), mut selection: Selection| {
            let mut text = text.clone();
            edit(&mut text, &mut selection);
            assert!(selection.iter().all(|&end| text.is_char_boundary(end)));
        };
        for edit in [indent, unindent, toggle_comment, new_line] {
            check(&edit, selection);
        }
        check(&follow_typing, [selection[1]; 2]);
        for suggestion in suggestions {
            check(&|text, selection| suggestion.accept(text, selection), selection);
        }
    }
}

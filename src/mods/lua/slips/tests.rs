use crate::mods::game::inspect;
use crate::mods::lua::Script;
use crate::store::{ModCatalog, Place, Store};

fn warnings(source: &str) -> Vec<String> {
    inspect(Script::of("a", source)).unwrap().warnings.iter().map(ToString::to_string).collect()
}

fn in_chain(body: &str) -> Vec<String> {
    warnings(&format!("mod = {{ options = {{ factor = 2 }} }}\nfunction onChain(game, link)\n{body}\nend"))
}

#[test]
fn reading_a_field_that_does_not_exist_is_a_warning_with_its_line() {
    for (body, start) in [
        ("if link.lenght then end", "`link` has no `lenght`; expected one of: back_to_back, broken, chain,"),
        ("print(link.groups[1].sise)", "`link.groups[1]` has no `sise`; did you mean `size`?"),
        (
            "for _, g in ipairs(link.groups) do print(g.colour) end",
            "`g` has no `colour`; did you mean `color`?",
        ),
        (
            "local cells = game:cells() print(cells[1].color)",
            "`cells[1]` has no `color`; expected one of: name, x, y",
        ),
        ("local link = link.groups[1] print(link.size, link.erased)", "`link` has no `erased`"),
        ("print(game.socre)", "`game` has no `socre`; did you mean `score`?"),
        ("print(game.options.factr)", "`game.options` has no `factr`; did you mean `factor`?"),
        ("local function pay(group) return group.sise end", "`group` has no `sise`"),
    ] {
        let found = in_chain(body);
        assert!(
            matches!(&found[..], [only] if only.starts_with(&format!("a.lua:3: {start}"))),
            "{body}: {found:?}"
        );
    }
}

#[test]
fn comparing_with_a_value_that_cannot_be_is_a_warning() {
    for (test, warning) in [
        ("link.groups[1].color == 'Red'", "`link.groups[1].color` is never `'Red'`; did you mean `\"red\"`?"),
        (
            "2 ~= link.groups[1].color",
            "`link.groups[1].color` is never `2`; it is a name, such as `\"blue\"`",
        ),
        ("game:get(1, 1) == 'grey'", "`game:get(1, 1)` is never `'grey'`; did you mean `\"gray\"`?"),
        ("game.colors[1] == 'R'", "`game.colors[1]` is never `'R'`; did you mean `\"red\"`?"),
        ("kept.color == 4", "`kept.color` is never `4`; it is a name, such as `\"red\"`"),
        ("link.spin == 'Full'", "`link.spin` is never `'Full'`; did you mean `\"full\"`?"),
        ("link.chain == '3'", "`link.chain` is never `'3'`; it is a number"),
        ("link.back_to_back == 1", "`link.back_to_back` is never `1`; it is `true` or `false`"),
    ] {
        assert_eq!(in_chain(&format!("if {test} then end")), [format!("a.lua:3: {warning}")]);
    }
}

#[test]
fn what_is_right_is_no_warning() {
    for body in [
        "print(link.spin, link.groups[1].cells[1].name, game.options.from_the_level) -- link.lenght",
        "print('link.lenght', [[link.lenght]], #link.groups[1].color == 3, game:get(1, 1) == 'red_ice')",
        "link.seen, link.heard = true, true print(link.seen, link.heard)",
        "for _, link in ipairs(mine) do print(link.lenght) end",
        "do local link = {} print(link.lenght) end",
        "link = mine print(link.lenght)",
        "local size = link.groups[1].color and 1 or 2 print(size == 1)",
        "local mine = { color = 4, sise = 1 } local function f(group) return group.color == 4, group.sise end",
        "print(game:get(1, 1) == 'Re' .. 'd', game.rules == 'tsu', game:get(1, 1) == 'T')",
    ] {
        assert_eq!(in_chain(body), [""; 0], "{body}");
    }
    let own_groups =
        "function findErase(_, groups) groups[1] = { cells = {}, tag = 1 } print(groups[1].tag) end";
    assert_eq!(warnings(own_groups), [""; 0]);
}

#[test]
fn no_bundled_mod_has_a_warning() {
    let mut catalog = ModCatalog::new(&Store::at("none"), &Place::Nowhere, Vec::new());
    while catalog.poll() {
        std::thread::yield_now();
    }
    assert!(catalog.mods.len() > 20);
    for entry in &catalog.mods {
        assert_eq!(entry.info.as_ref().unwrap().as_ref().unwrap().warnings, []);
    }
}

//! Lua gives the same results on every run and every machine, and says what it will not do.

use super::{console, failure, on_chain, play, printed};

#[test]
fn the_length_of_a_table_with_holes_is_the_same_on_every_run() {
    let script = "local seen = {}
        for round = 1, 40 do
          local t = {}
          for i = 1, 12 do t['k' .. round .. i] = i end
          for i = 1, 12 do t['k' .. round .. i] = nil; t[(i * 7) % 13] = i % 4 > 0 or nil end
          seen[round] = #t + rawlen(t) + select('#', table.unpack(t))
        end
        print(table.concat(seen, ' '))";
    let first = printed(script);
    (0..8).for_each(|_| assert_eq!(printed(script), first));
    assert_eq!(printed("local t = { 1 } t[3] = 3 print(#{ 1, nil, 3 }, #t)"), "3\t1");
}

/// Sets and clears random indexes and other keys, and prints the lengths. `KEY` makes a key, and `NOISE` runs
/// between two steps.
const CHURN: &str = "local lengths = {}
    for round = 1, 60 do
      local t, keys = {}, {}
      for i = 1, 40 do
        local choice = math.random(4)
        if choice == 1 then keys[#keys + 1] = KEY t[keys[#keys]] = true
        elseif choice == 2 and #keys > 0 then t[table.remove(keys)] = nil
        else t[math.random(8)] = choice == 3 or nil end
        NOISE
      end
      local length = #t
      assert((length == 0 or t[length]) and not t[length + 1] and length == rawlen(t))
      lengths[round] = length
    end
    print(table.concat(lengths, ' '))";

#[test]
fn a_length_depends_on_no_address_and_not_on_the_collector() {
    for key in ["{}", "function() return i end", "'k' .. #keys"] {
        let lengths = |noise| printed(&CHURN.replace("KEY", key).replace("NOISE", noise));
        let quiet = lengths("");
        for noise in ["local _ = {}", "local _ = ('x'):rep(30000)"] {
            assert_eq!(lengths(noise), quiet, "{key}, {noise}");
        }
    }
}

#[test]
fn pairs_gives_a_function_that_works_as_next() {
    let script = "local t = { a = 1, b = 2, c = 3 }
        local step, state = pairs(t)
        local function sum(...) local total = 0 for _, n in ... do total = total + n end return total end
        print(sum(step, state), sum(step, state), sum(step, t, 'a'), sum(step, { 10, 20 }), sum((pairs({})), t))";
    assert_eq!(printed(script), "6\t6\t5\t30\t6");
}

#[test]
fn only_ascii_has_letters_digits_and_cases() {
    let script = r"local all = {} for byte = 0, 255 do all[#all + 1] = string.char(byte) end
        all = table.concat(all)
        local counts = {}
        for class in ('acdglpsuwx'):gmatch('.') do counts[#counts + 1] = select(2, all:gsub('%' .. class, '')) end
        print(table.concat(counts, ' '), ('iI\xE9'):upper() == 'II\xE9', ('iI\xC9'):lower() == 'ii\xC9')";
    assert_eq!(printed(script), "52 33 10 94 26 32 6 26 62 22\ttrue\ttrue");
}

#[test]
fn floats_are_written_and_read_as_c_does() {
    for (expression, wanted) in [
        ("0.1, 1 / 3, -0.0, 1e100, 2^53, 1 / 0", "0.1 0.33333333333333 -0.0 1e+100 9.007199254741e+15 inf"),
        (
            "('%.0f %.0f %5.1f|%-+7.2f|%08.3f'):format(0.5, 1.5, 0.25, 1, -3.14159)",
            "0 2   0.2|+1.00  |-003.142",
        ),
        ("('%e %G %#.3g %g'):format(1234.5, 1e-10, 1, 100000)", "1.234500e+03 1E-10 1.00 100000"),
        ("('%a %q %f %f'):format(1, 0.1, 0 / 0, -(0 / 0))", "0x1p+0 0x1.999999999999ap-4 nan nan"),
        (
            "('%.17g %.3A %a'):format(0x1.5f7dcd98c328bp-22, 0.1, 5e-324)",
            "3.2735189274614938e-07 0X1.99AP-4 0x0.0000000000001p-1022",
        ),
        ("#('%99.99f'):format(-1e308)", "410"),
        ("tonumber(' 1.5e1 '), tonumber('.5'), tonumber('5.'), 0x.8p1, 1e999", "15.0 0.5 5.0 1.0 inf"),
        (
            "tonumber('1,5'), tonumber('1e'), tonumber('.'), tonumber('inf'), tonumber('')",
            "nil nil nil nil nil",
        ),
    ] {
        assert_eq!(printed(&format!("print({expression})")).replace('\t', " "), wanted);
    }
}

#[test]
fn packed_values_have_the_same_bytes_on_every_system() {
    let script =
        "print(('l'):packsize(), ('L'):packsize(), ('T'):packsize(), #('s'):pack(''), ('!bd'):packsize(),
        ('fdn'):pack(0 / 0, 0 / 0, 0 / 0) == ('fdn'):pack(-(0 / 0), -(0 / 0), -(0 / 0)))";
    assert_eq!(printed(script), "8\t8\t8\t8\t16\ttrue");
}

#[test]
fn tables_and_functions_as_keys_come_as_they_were_made() {
    let script = "local made, t, order = {}, { z = 0, [math.sin] = 41, [math.abs] = 40 }, {}
        for i = 1, 30 do made[i] = ({ {}, function() return i end, coroutine.create(print) })[i % 3 + 1] end
        for i = 30, 1, -1 do t[made[i]] = i end
        for _ = 1, 100000 do local _ = {} end
        for _, i in WALK do order[#order + 1] = i end
        print(table.concat(order, ' '))";
    let wanted: Vec<String> = (0..=30).chain([40, 41]).map(|number| number.to_string()).collect();
    for walk in ["pairs(t)", "next, t"] {
        assert_eq!(printed(&script.replace("WALK", walk)), wanted.join(" "));
    }
    let equal = "local meta = { __eq = function() return true end }
        local a, b = setmetatable({}, meta), setmetatable({}, meta) local t = { [a] = 1, [b] = 2 } print(next(t, b))";
    assert_eq!(printed(equal), "nil");
}

#[test]
fn a_locked_metatable_neither_shows_an_address_nor_hides_its_methods() {
    assert_eq!(
        printed("print(tostring(setmetatable({}, { __metatable = { __tostring = 1 } })))"),
        "table: 1"
    );
    let locked = "local t = setmetatable({}, { __metatable = false,
        __tostring = function() return 'mine' end, __pairs = function() return ipairs { 7 } end })
        for _, v in pairs(t) do print(t, ('%s'):format(t), v, getmetatable(t)) end";
    assert_eq!(printed(locked), "mine\tmine\t7\tfalse");
}

#[test]
fn no_table_is_weak_whenever_its_mode_is_set() {
    let script = "local meta = {} local t = setmetatable({ {} }, meta) meta.__mode = 'v'
        for _ = 1, 100000 do local _ = {} end print(t[1])";
    assert_eq!(printed(script), "{}");
}

#[test]
fn math_is_that_of_the_libm_crate() {
    let script = "local h = 0 for i = 1, 2000 do local x = i / 7
        for _, y in ipairs { x ^ 1.3, math.sin(x), math.cos(x), math.tan(x), math.exp(x / 9), math.log(x),
          math.log(x, 2), math.log(x, 10), math.atan(x, 3), math.asin(1 / i), math.acos(1 / i) } do
          h = h * 31 + string.unpack('i8', string.pack('d', y))
        end end print(h, 10 ^ 15, 0 / 0, -(0 / 0))";
    let results = (1..=2000).flat_map(|i| {
        use libm::*;
        let (x, small) = (f64::from(i) / 7.0, 1.0 / f64::from(i));
        let logs = [log(x), log2(x), log10(x), atan2(x, 3.0), asin(small), acos(small)];
        [pow(x, 1.3), sin(x), cos(x), tan(x), exp(x / 9.0)].into_iter().chain(logs)
    });
    let hash = results.fold(0_i64, |hash, y| hash.wrapping_mul(31).wrapping_add(y.to_bits() as i64));
    assert_eq!(printed(script), format!("{hash}\t1e+15\tnan\tnan"));
}

#[test]
fn short_coroutines_count_against_the_budget_for_what_they_run() {
    let many = |loops| {
        on_chain(&format!(
            "for _ = 1, 20000 do coroutine.wrap(function() for _ = 1, {loops} do end end)() end"
        ))
    };
    assert!(failure(&many(800)).starts_with("a.lua:2: it ran over 10 million"));
    assert!(play(&[&many(1)]).state.score > 0);
}

#[test]
fn a_message_says_what_the_sandbox_lacks_and_when_calls_never_return() {
    let deep = "its calls went too deep for the stack; is there a recursion that never ends?";
    for (body, ending) in [
        ("math.randomseed(os.time())", "; the sandbox has no `os`, and `math.random` needs no seed"),
        ("local io = io io.write('a')", "; the sandbox has no `io`"),
        ("require('class')", "; only a mod that is a folder with an init.lua has `require`"),
        ("string.dump(print)", "; the sandbox has no `string.dump`"),
        ("local function f() return 1 + f() end f()", deep),
        ("local t = setmetatable({}, { __index = function(t, k) return t[k] + 1 end }) print(t.a)", deep),
    ] {
        let message = failure(&on_chain(body));
        assert!(message.starts_with("a.lua:2: ") && message.ends_with(ending), "{body}: {message}");
    }
    assert_eq!(failure("#!/usr/bin/env lua\r\nerror('here')"), "a.lua:2: here");
}

#[test]
fn what_would_silently_do_nothing_gets_a_warning_with_its_line() {
    let read_only = "changes nothing: it is only to be read";
    for (script, wanted) in [
        (
            "function onTurnEnd(_, turn)\nturn.points = 5 end",
            format!("a.lua:2: setting `points` {read_only}"),
        ),
        (&on_chain("link.groups[1].score = 5"), format!("a.lua:2: setting `score` {read_only}")),
        (
            "function nextPiece(_, piece)\npiece.number = 1 end",
            format!("a.lua:2: setting `number` {read_only}"),
        ),
        (
            "local M = {}\nfunction M.onChain() end return M",
            "a.lua:2: `onChain` is never called, because it is in".into(),
        ),
        (
            "mod = { cells = { key = {},\nrock = { letter = 'k' } } }",
            "a.lua:2: the cells `key` and `rock` both".into(),
        ),
    ] {
        let lines = console(&play(&[script]));
        assert!(lines.len() == 1 && lines[0].starts_with(&wanted), "{script}: {lines:?}");
    }
    let lines = console(&play(&["mod = { cells = { key = {} } }", "mod = { cells = { kite = {} } }"]));
    assert!(lines.len() == 1 && lines[0].starts_with("b.lua:1: the cells `key` and `kite`"), "{lines:?}");
    assert_eq!(printed("function nextPiece(_, piece) piece.name, piece.cells = 'pair', piece.cells end"), "");
}

#[test]
fn a_hook_that_does_something_else_is_not_offered() {
    for name in ["onLoad", "onLand", "onTick", "onClear", "onSend", "onTurnStart", "onBlock", "onScore"] {
        let warning = printed(&format!("function {name}() end"));
        assert!(warning.contains("expected one of: onStart"), "{warning}");
    }
    assert!(printed("function onAfterTurn() end").ends_with("did you mean `afterTurn`?"));
}

#[test]
fn a_hooks_argument_behaves_as_the_plain_table_that_it_was() {
    let body =
        "if link.chain > 1 then return print(kept.erased, kept.score, kept.own, rawget(kept, 'chain')) end
        print(rawget(link, 'chain'), next(link.groups[1]), getmetatable(link.groups[1]))
        link.erased, link.own, link.score, kept = 9, 1, 5, link";
    assert_eq!(printed(&on_chain(body)), "1\tcells\tnil | 9\t5\t1\t1");
}

use proptest::prelude::*;

use super::*;
use crate::formats::text::decode_exactly;
use crate::rules::level::*;
use crate::rules::puyo::Pair;
use crate::rules::testing::{rows, seeded};
use crate::rules::*;
use crate::text::Problem;
use crate::text::words::Named;

const STAIRS: &str = r#"# My first level.
format = 3
title = "First stairs" # working title
rules = "tsu"
difficulty = "easy"
mods = ["double-score"]

[options.double-score]
factor = 3 # or 2?

# The only goal.
[[goal]]
kind = "chain"
at_least = 2
note = "mine"

[[board]]
queue = [[4, 4], { garbage = [0, 1, 0, 0, 2, 0] }]
cells = [
    [0, 2, 0, 0, 0, 0], # the lid
    [0, 4, 2, 0, 0, 0],
    [0, 4, 2, 2, 0, 0], # the floor
]
"#;

/// The same kind of level in TOML's other forms.
const TERSE: &str = r#"Title = 'Terse' # one
settings.Erase_Count = 3
options = { a = { b = 1 } }
goal = { kind = "clear", exactly = 9 } # two
Board = [{ cells = [[1, 0, 0, 0, 0, 0]], settings = { colours = 3 }, extra = true }] # three
"#;

fn level(text: &str) -> Level {
    read("a.toml", text).unwrap().0
}

fn reread(bytes: &[u8]) -> Level {
    level(&decode_exactly("a.toml", bytes).unwrap())
}

/// Why the level cannot be played.
fn refusal(text: &str) -> String {
    let fits = read("a.toml", text).and_then(|(level, _)| level.check_fit(0, &Overrides::new()));
    fits.unwrap_err().to_string()
}

fn warnings(text: &str) -> Vec<String> {
    read("a.toml", text).unwrap().1.iter().map(Problem::to_string).collect()
}

fn edited(text: &str, edit: impl FnOnce(&mut Level)) -> String {
    let mut level = level(text);
    edit(&mut level);
    String::from_utf8(rewrite(text.as_bytes(), &level, &Overrides::new()).unwrap()).unwrap()
}

#[test]
fn an_empty_file_is_endless_tsu_named_after_itself() {
    let level = level("");
    assert_eq!((level.name(), level.rules, level.mode()), ("a", RuleSet::Tsu, Mode::Endless));
    assert_eq!(level.boards.len(), 1);
}

#[test]
fn the_way_a_file_was_saved_or_typed_changes_nothing() {
    let windows = format!("\u{FEFF}{}", STAIRS.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let typed = STAIRS
        .replace("\"tsu\"", "\" Tsu \"")
        .replace("[[board]]", "[[ Board ]]")
        .replace("[[goal]]", "[goal]")
        .replace("at_least", "At-Least")
        .replace("\"double-score\"", "\" double-score.LUA\"");
    for bytes in [windows.as_bytes(), &utf16, typed.as_bytes()] {
        assert_eq!(reread(bytes), level(STAIRS));
        assert_eq!(rewrite(bytes, &level(STAIRS), &Overrides::new()).unwrap(), bytes);
    }
}

#[test]
fn settings_come_from_the_mods_then_the_level_then_the_board() {
    let level = level("[settings]\nheight = 8\ncolours = 3\n[[board]]\nsettings = { colors = 5 }");
    let from_mods = Overrides::from([(Setting::Width, 7), (Setting::Height, 20)]);
    let Settings { width, height, colors, erase_count, .. } = level.settings_of(0, &from_mods);
    assert_eq!((width, height, colors, erase_count), (7, 8, 5, 4));
}

#[test]
fn a_broken_level_names_its_line_and_cause() {
    let board = |body: &str| format!("[[board]]\n{body}");
    let cases = [
        (board("cells = [\n[0,0,0,0,0],\n[1,0,0,0,0,0]]"), "a.toml:3: row 1 has 5 cells"),
        (board("cells = [\n[0,0,0,0,0,0,0]]"), "a.toml:3: each row has 7 cells"),
        (board("cells = [[0,0,0,\n9,0,0]]"), "a.toml:3: unknown cell number 9"),
        (board("cells = [[0,0,0,1.5,0,0]]"), "a.toml:2: expected a whole number in `cells`"),
        (board(&format!("cells = [{}]", "[1,0,0,0,0,0],".repeat(14))), "a.toml:2: `cells` has 14 rows"),
        (board(&format!("cells = [[{}]]", "0,".repeat(33))), "limit of a board's width is 32"),
        (
            board(&format!("queue = [{}]", "[1,1],".repeat(1001))),
            "`queue` has 1001 steps; the limit is 1,000",
        ),
        (board("queue = [[1, 6]]"), "a.toml:2: a pair holds colors"),
        (board("queue = [1, 2]"), "a.toml:2: under the `tsu` rules a step is a pair"),
        (board("queue = [\n{ garbage = [1] }]"), "a.toml:3: this garbage drop has 1 column"),
        ("format = 99\nrules = 'new'".into(), "a.toml:1: this level was made by a newer version"),
        ("\nrules = 'tus'".into(), "a.toml:2: unknown rule set `tus`; did you mean `tsu`?"),
        ("\nformat =\u{3000}1".into(), "(U+3000), which is not a plain ` `"),
        ("title = “Steps”".into(), "(U+201C), which is not a plain `\"`"),
        ("[settings]\nwidth = 33".into(), "a.toml:2: `width` is 33, but must be from 3 to 32"),
        ("[settings]\nheight = 99999999999999999999".into(), "a.toml:2: "),
        ("[[goal]]\nkind = 'chain'\natleast = 2".into(), "a.toml:3: this goal needs `exactly` or `at_least`"),
        ("[[goal]]\nkind = 'chain'\nexactly = 2\nat_least = 2".into(), "not both"),
        ("mods = ['../secret']".into(), "a.toml:1: `../secret` is not a mod's name"),
        ("title = 'a'\nTitle = 'b'".into(), "a.toml:2: `Title` is given twice"),
        ("\n\ntitle = oops".into(), "a.toml:3: "),
        (format!("x = {}", "[".repeat(100_000)), "a.toml:1: "),
    ];
    for (text, wanted) in cases {
        assert!(refusal(&text).contains(wanted), "{} lacks {wanted}", refusal(&text));
    }
}

#[test]
fn text_that_is_too_large_or_not_unicode_is_refused() {
    let cause = |bytes: &[u8]| decode_exactly("a.toml", bytes).unwrap_err().to_string();
    assert!(cause(&vec![b' '; (1 << 20) + 1]).contains("1 MiB"));
    assert!(cause(b"\ntitle = '\x97\x8e\x82\xbf'").starts_with("a.toml:2: this is not UTF-8"));
}

#[test]
fn an_unknown_key_warns_and_names_the_nearest_right_one() {
    assert_eq!(
        warnings("titel = 'x'\n[settings]\nwidht = 7\nmods = []\n[[board]]\nflavor = 1"),
        [
            "a.toml:1: unknown key `titel` is ignored; did you mean `title`?",
            "a.toml:3: unknown key `widht` is ignored; did you mean `width`?",
            "a.toml:4: unknown key `mods` is ignored; it belongs at the top of the file, above the first [table]",
            "a.toml:6: unknown key `flavor` is ignored",
        ]
    );
}

#[test]
fn an_edit_changes_only_its_own_line() {
    assert_eq!(edited(STAIRS, |level| level.title = "Steps".into()), STAIRS.replace("First stairs", "Steps"));
    assert_eq!(
        edited(STAIRS, |level| level.goals[0].count.number = 3),
        STAIRS.replace("least = 2", "least = 3")
    );
    let option = |level: &mut Level| level.set_option("Double-Score", "FACTOR", OptionValue::Integer(4));
    assert_eq!(edited(STAIRS, option), STAIRS.replace("factor = 3", "factor = 4"));
}

#[test]
fn painting_writes_every_visible_row_and_leaves_comments_beside_theirs() {
    let painted = edited(STAIRS, |level| level.boards[0].cells.0[0][5] = Cell::YELLOW);
    let rows = format!("{}    [0, 2, 0, 0, 0, 5],", "    [0, 0, 0, 0, 0, 0],\n".repeat(9));
    assert_eq!(painted, STAIRS.replace("    [0, 2, 0, 0, 0, 0],", &rows));
}

#[test]
fn an_edited_windows_file_stays_one() {
    let windows = format!("\u{FEFF}{}", STAIRS.replace('\n', "\r\n"));
    let retitled = Level { title: "Steps".into(), ..level(STAIRS) };
    let saved = rewrite(windows.as_bytes(), &retitled, &Overrides::new()).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), windows.replace("First stairs", "Steps"));
}

#[test]
fn a_new_file_is_laid_out_for_people() {
    let mut level = level(STAIRS);
    level.settings.insert(Setting::Height, 4);
    level.boards[0].cells = Rows(rows("R..... ...... ...... ...... B....."));
    let wanted = r#"format = 3
title = "First stairs"
rules = "tsu"
mods = ["double-score"]

[settings]
height = 4

[options.double-score]
factor = 3

[[goal]]
kind = "chain"
at_least = 2

[[board]]
queue = [[4, 4], { garbage = [0, 1, 0, 0, 2, 0] }]
# 0 empty, 1 green, 2 blue, 3 purple, 4 red, 5 yellow, 6 garbage, 7 hard garbage
cells = [
  [4, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 0],
  [0, 0, 0, 0, 0, 0],
  [2, 0, 0, 0, 0, 0],
]
"#;
    assert_eq!(write(&level, &Overrides::new()), wanted);
}

fn any_named<T: Named + std::fmt::Debug>() -> impl Strategy<Value = T> {
    prop::sample::select(T::all().collect::<Vec<_>>())
}

#[test]
fn a_tetromino_level_has_its_own_cells_pieces_and_settings() {
    let text = "rules = 'tetromino'\n[settings]\nwidth = 4\nhold = true\n[[board]]\nheld = 'o'\nqueue = [' t', { garbage = [1, 1, 0, 1] }]\ncells = [[1, 7, 8, 0]]";
    let (level, warnings) = read("level.toml", text).unwrap();
    assert_eq!((level.grid_of(0, &Overrides::new()).to_string(), warnings), ("IL#.\n".into(), Vec::new()));
    let written = write(&level, &Overrides::new());
    assert!(
        ["hold = true", "held = \"O\"", "queue = [\"T\",", "7 L, 8 gray"]
            .iter()
            .all(|part| written.contains(part)),
        "{written}"
    );
    assert_eq!(read("level.toml", &written).unwrap().0, level);
    for (from, to, words) in [
        ("' t'", "[1, 2]", "a piece such as `\"T\"`"),
        ("' t'", "'X'", "unknown piece `X`"),
        ("8, 0]", "9, 0]", "8 gray"),
        ("true", "1", "true or false"),
    ] {
        assert!(read("level.toml", &text.replace(from, to)).unwrap_err().cause.contains(words), "{words}");
    }
    let warnings =
        read("level.toml", "settings = { hold = true }\ngoal = [{ kind = 'combo', exactly = 1 }]").unwrap().1;
    assert!(
        warnings[0].cause.contains("`hold` has no effect")
            && warnings[1].cause.contains("never met under the `tsu` rules")
    );
}

fn any_rules() -> impl Strategy<Value = RuleSet> {
    prop::sample::select(vec![RuleSet::Classic, RuleSet::Tsu])
}

fn any_text() -> impl Strategy<Value = String> {
    "[a-c落 \"'\\\\#=\\[\n\r\t\u{0}]{0,6}"
}

fn any_board(width: usize) -> impl Strategy<Value = Board> {
    let color = || prop::sample::select(Cell::COLORS.to_vec());
    let step = prop_oneof![
        (color(), color()).prop_map(|(pivot, satellite)| Step::Pair(Pair { pivot, satellite })),
        prop::collection::vec(0..4_u8, width).prop_map(Step::Garbage),
    ];
    let row = prop::collection::vec(prop::sample::select(Cell::BLOBS.to_vec()), width);
    let settings = prop::collection::btree_map(Just(Setting::Colors), 1..=5_usize, 0..2);
    let (cells, queue) = (prop::collection::vec(row, 0..5), prop::collection::vec(step, 0..11));
    (prop::option::of(any_rules()), settings, cells, queue, any_text()).prop_map(
        |(rules, settings, cells, queue, solution)| Board {
            actions: Default::default(),
            rules,
            settings,
            cells: Rows(cells),
            queue,
            held: None,
            solution,
        },
    )
}

prop_compose! {
    fn any_level()(width in 5..8_usize)(
        (title, author, hint, seed) in (any_text(), any_text(), any_text(), any_text()),
        (rules, mode, opening) in (any_rules(), prop::option::of(any_named()), any_named()),
        mods in prop::collection::vec("[a-c][a-c .]{0,2}[a-c]", 0..3),
        options in prop::collection::vec(("[a-c.]{1,2}", "[a-c]", prop_oneof![
            any::<bool>().prop_map(OptionValue::Switch),
            any::<i64>().prop_map(OptionValue::Integer),
            (-9.0..9.0).prop_map(OptionValue::Number),
            any_text().prop_map(OptionValue::Text),
        ]), 0..3),
        goals in prop::collection::vec((prop::sample::select(RuleSet::Tsu.facts().goals), 0..3_i64, any::<bool>(), any_named::<Filter>()), 0..3),
        boards in prop::collection::vec(any_board(width), 1..3),
        width in Just(width), height in 4..14_usize,
    ) -> Level {
        let goal = |(kind, number, exact, filter)| Goal::new(kind, Count { number, exact }, filter);
        let mut level = Level {
            title, author, hint, seed, rules, mode, opening, mods, boards,
            goals: goals.into_iter().map(goal).collect(),
            settings: Overrides::from([(Setting::Width, width), (Setting::Height, height)]),
            ..Level::blank("a.toml")
        };
        options.into_iter().for_each(|(name, option, value)| level.set_option(&name, &option, value));
        level
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_saved_level_loads_as_itself(saved in any_level()) {
        let (loaded, warnings) = read("a.toml", &write(&saved, &Overrides::new())).unwrap();
        prop_assert_eq!(loaded, saved);
        prop_assert_eq!(warnings, []);
    }

    #[test]
    fn any_edits_of_any_layout_load_as_themselves_and_keep_every_comment(
        first in any_level(), second in any_level(),
    ) {
        for original in [STAIRS, TERSE, &STAIRS.replace('\n', "\r\n"), ""] {
            let mut bytes = original.as_bytes().to_vec();
            for saved in [&first, &second] {
                bytes = rewrite(&bytes, saved, &Overrides::new()).unwrap();
                prop_assert_eq!(&reread(&bytes), saved);
                for board in 0..saved.boards.len() {
                    prop_assert_eq!(reread(&bytes).check_fit(board, &Overrides::new()), Ok(()));
                }
            }
            let text = String::from_utf8(bytes).unwrap();
            for comment in original.lines().filter_map(|line| line.find('#').map(|at| &line[at..])) {
                prop_assert_eq!(text.matches(comment).count(), 1, "{} in {}", comment, text);
            }
            prop_assert_eq!(text.contains("difficulty"), original.contains("difficulty"));
        }
    }
}

#[test]
fn an_opponent_is_saved_by_its_name_in_the_newest_format() {
    let text = "format = 1\nmode = 'versus'\ncpu = [0, 2]\n";
    let mut level = read("a.toml", text).unwrap().0;

    level.contest = read("a.toml", "mode = 'versus'\ncpu = [0, ' Mame']").unwrap().0.contest;
    assert_eq!([0, 1].map(|side| level.contest.opponent(side)), [None, Some("mame")]);
    let saved = rewrite(text.as_bytes(), &level, &Overrides::new()).unwrap();
    assert_eq!(String::from_utf8(saved).unwrap(), "format = 3\nmode = 'versus'\ncpu = [0, \"mame\"]\n");

    let slip = read("a.toml", "mode = 'versus'\ncpu = [0, 'mane']").unwrap_err();
    assert_eq!(slip.to_string(), "a.toml:2: unknown opponent `mane`; did you mean `mame`?");
}

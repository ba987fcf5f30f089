use proptest::prelude::*;

use super::cells::{ROWS, WIDTH};
use super::*;
use crate::rules::level::*;
use crate::rules::puyo::Pair;
use crate::rules::testing::{board, seeded};
use crate::rules::tetromino::Shape;
use crate::rules::*;
use crate::rules::{Count, Filter, GoalKind};

const ISHIKAWA: &str = "https://ishikawapuyo.net/simu/pn.html?";
const PON2: &str = "https://24ik.github.io/pon2/stable/studio/?";
const NEXUS: &str = "https://puyonexus.com/chainsim/?";

fn level(link: &str) -> Level {
    read("link", link).unwrap().0
}

fn grid(link: &str) -> Grid {
    level(link).grid_of(0, &Overrides::new())
}

fn toml(text: &str) -> Level {
    crate::formats::level::read("level.toml", text).unwrap().0
}

fn written(site: Site, level: &Level) -> Result<String, String> {
    write(site, level, 0, &Overrides::new()).map(|written| written.link)
}

#[test]
fn one_puzzle_reads_and_writes_the_same_in_both_formats() {
    let puzzle = toml(
        "opening = 'wait'
         goal = [{ kind = 'chain', exactly = 2 }, { kind = 'clear', color = 'green' }]
         [[board]]
         queue = [[4, 2], { garbage = [1, 0, 1, 1, 0, 0] }]
         cells = [[0, 0, 6, 0, 2, 4], [1, 1, 5, 3, 0, 0]]",
    );
    for (site, link) in [
        (Site::Ishikawa, format!("{ISHIKAWA}MpiB0_o1aI__w22")),
        (Site::Pon2, format!("{PON2}mode=0&field=0_o.brggyp..&steps=rbo1_0_1_1_0_0o&goal=0_0_2_0_4")),
    ] {
        assert_eq!(level(&link), puzzle);
        assert_eq!(written(site, &puzzle).unwrap(), link);
    }
}

#[test]
fn each_site_numbers_its_cells_in_its_own_way() {
    let wanted = board("R..... GBYPO.");
    for link in [
        "puyop.com/s/800jBM",
        "ips.karou.jp/simu/ps.html?~1.23456",
        "puyonexus.com/chainsim/?chain=400000756810",
        "puyonexus.com/chainsim/??(6,12)400000756810",
        "puyonexus.net/chainsim/chainimage.php?chain=(6,12)400000756810",
        "puyop.com/s/=100000234560",
        "ishikawapuyo.net/simu/pe.html?~r.GbypJ",
        "ishikawapuyo.net/simu/pe.html?‾R.gBYPo",
        "www.pndsng.com/puyo/index.html?a66ba5ecdfga",
        "24ik.github.io/pon2/?field=t-r.....gbypo.",
    ] {
        assert_eq!(grid(link), wanted, "{link}");
    }
    for link in ["puyop.com/s/=7", "ips.karou.jp/simu/ps.html?~00000k", "pndsng.com/puyo/index.html?a77k"] {
        assert_eq!(grid(link), board(".....H"), "{link}");
    }
    assert_eq!(grid(&format!("{ISHIKAWA}~900000.1..2.")), board("H..... R..... ...... G..... ......"));
    assert_eq!(
        grid(&format!("{NEXUS}w=4&h=7&chain=A4")),
        Grid::from_rows(4, 8, &crate::rules::testing::rows("..HR"))
    );
}

#[test]
fn placements_in_a_link_become_its_solution() {
    assert_eq!(level(&format!("{ISHIKAWA}_oGaIqc__u03")).boards[0].solution, "43 -- 12");
    assert_eq!(level(&format!("{PON2}steps=rb43gb1N")).boards[0].solution, "43 1N");
    let moves = level("https://www.puyop.com/s/_2q");
    assert_eq!(
        (moves.boards[0].solution.as_str(), &moves.boards[0].queue[..]),
        ("34", &[Step::Pair(Pair { pivot: Cell::RED, satellite: Cell::BLUE })][..])
    );
    assert_eq!(written(Site::Puyop, &moves).unwrap(), "https://www.puyop.com/s/_2q");
}

#[test]
fn a_puyop_link_may_have_unplaced_pairs_and_garbage() {
    let wanted = toml(
        "[[board]]
         queue = [[4, 4], { garbage = [1, 1, 0, 0, 0, 0] }, [4, 2]]
         solution = '1N'
         cells = [[0, 0, 0, 0, 0, 7]]",
    );
    let link = "https://www.puyop.com/s/=7_083U20";
    assert_eq!((level(link), written(Site::Puyop, &wanted).unwrap()), (wanted, link.into()));
}

#[test]
fn an_ishikawa_link_may_have_no_goal_or_several_lines_of_play() {
    let clean = level(&format!("{ISHIKAWA}99_o1"));
    assert_eq!(level(&format!("{ISHIKAWA}99_o1__000")), clean);
    assert_eq!(level(&format!("{ISHIKAWA}99_o1.0__075")), clean);
    let (first, warnings) = read("link", &format!("{ISHIKAWA}99_o1p0")).unwrap();
    assert_eq!((first, warnings[0].cause.as_str()), (clean, "left out: the lines of play after the first"));
}

#[test]
fn every_version_of_pon2_gives_the_same_puzzle() {
    let clean = level(&format!("{PON2}field=0_rg.&steps=rb3Sgb&goal=0_0_2_1_4"));
    for query in [
        "mode=vp&field=t_rg.&steps=rb3Sgb&goal=0_0_2_1_2",
        "mode=vp&field=t_rg.&steps=rb3Sgb&goal=8_2_2",
        "editor&kind=n&mode=e&field=t-rg.&pairs=rb3Fgb&req-kind=8&req-color=2&req-number=2",
        "field=t-rg.&pairs=rbgb&positions=3F..&req-kind=8&req-color=2&req-number=2",
    ] {
        assert_eq!(level(&format!("{PON2}{query}")), clean, "{query}");
    }
    assert_eq!(
        level(&format!("{PON2}field=t_&goal=16_6_5")).goals,
        level(&format!("{ISHIKAWA}___R65")).goals
    );
}

const SAMPLES: [&str; 7] = [
    "https://ishikawapuyo.net/simu/pn.html?~9.1_o1__u03",
    "https://24ik.github.io/pon2/stable/studio/?field=0_rg..&steps=rb&goal=_0",
    "https://www.puyop.com/s/99",
    "https://puyonexus.com/chainsim/??(6,12)44",
    "https://www.pndsng.com/puyo/index.html?a76bb",
    "https://example.com/fumen/?v115@bhI8KeAgH",
    "v115@bhI8KeAgH",
];

#[test]
fn a_link_may_come_as_mail_and_chat_programs_pass_it_on() {
    for link in SAMPLES {
        let encoded: String = url::form_urlencoded::byte_serialize(link.as_bytes()).collect();
        let framed = [
            " <LINK>\r\n",
            "\u{FEFF}\"LINK\"",
            "Try this: LINK.",
            "(LINK), and tell me!",
            "[a puzzle](LINK)",
            "[LINK](LINK)",
            "<LINK|a puzzle>",
            "**LINK**",
            "_LINK_",
            "||LINK||",
            "これ解ける？「LINK」です\n#なぞぷよ",
            "LINKを解いて",
            "Hello,\n\n> LINK\n\nThanks",
            "LINK gg",
            "LINK\nthanks",
            "LINK 12",
            "LINK&fbclid=IwAR_x-1",
            "LINK&utm_source=chat&utm_medium=social#top",
            "LINK?utm_source=chat",
        ];
        let altered = [
            link.replace('&', "&amp;").replace('_', "\\_"),
            link.replace('/', "/\u{200B}").replace('~', "%7E"),
            link.replace("https", "ttp"),
            link.replace("https", "HTTP").replace(".com/", ".COM/"),
            format!("https://example.org/url?q={encoded}&sa=D"),
        ];
        for text in framed.map(|frame| frame.replace("LINK", link)).into_iter().chain(altered) {
            assert!(is_link(&text), "{text}");
            assert_eq!(read("link", &text).map(|read| read.0), Ok(level(link)), "{text}");
        }
    }
    let warnings = read("link", "puyop.com/s/99 gg").unwrap().1;
    assert_eq!(warnings[0].cause, "left out: what follows the link, from `gg` on");
}

#[test]
fn a_wrapped_link_is_joined_unless_its_end_could_be_a_word() {
    let link = format!("https://www.puyop.com/s/_{}", "0c1g2o".repeat(20));
    let [a, b, c] = [&link[..65], &link[65..130], &link[130..]];
    for text in [
        format!("{a}\r\n{b}\r\n{c}\r\nThanks,"),
        format!("> {a}\n> {b}\n> {c}"),
        format!("<{a} {b}\n {c}> gg"),
    ] {
        assert_eq!(level(&text), level(&link), "{text}");
    }
    assert_eq!(level("ishikawapuyo.net/simu/pn.html?~9.1_\n  o1__u03#top"), level(SAMPLES[0]));
    let cause = read("link", &format!("{a}\ngg")).unwrap_err().cause;
    assert!(cause.starts_with("`gg` may be the rest of the link"), "{cause}");
}

#[test]
fn a_file_that_cites_a_link_is_not_one() {
    assert!(!is_link("basics/01-first-pop"));
    for link in SAMPLES {
        for text in [
            "# LINK\ntitle = 'x'",
            "hint='See LINK'",
            "hint = \"\"\"\nLINK\n\"\"\"",
            "// From LINK\nint a[1][6] = {{0, 0, 0, 0, 0, 1}};",
            "//LINK\n{{0,0,0,0,0,1}}",
            "0 0 0 1 1 1\nLINK",
        ] {
            assert!(!is_link(&text.replace("LINK", link)), "{text}: {link}");
        }
    }
}

#[test]
fn a_bad_link_says_which_part_is_wrong() {
    for (link, words) in [
        (format!("{ISHIKAWA}1!_o1__u03"), "`!` in the link's field"),
        (format!("{ISHIKAWA}{}", "1".repeat(40)), "80 cells"),
        (format!("{ISHIKAWA}~7"), "a wall cell"),
        (format!("{ISHIKAWA}~8"), "an iron cell"),
        (format!("{ISHIKAWA}1_o1o__u03"), "odd number"),
        (format!("{ISHIKAWA}1_o1Y1__u03"), "step 2"),
        (format!("{ISHIKAWA}1_om__u03"), "not a placement"),
        (format!("{ISHIKAWA}1_o1__z03"), "unknown kind `z`"),
        (format!("{ISHIKAWA}1_o1__u83"), "unknown color `8`"),
        (format!("{ISHIKAWA}1_o1__u0"), "three digits"),
        (format!("{ISHIKAWA}_{}__u01", "o1".repeat(1001)), "limit is 1,000"),
        (format!("{PON2}field=3_r"), "no `~`"),
        (format!("{PON2}steps=h0_1_0_0_0_0h"), "hard garbage"),
        (format!("{PON2}steps=rb67"), "not a placement"),
        (format!("{PON2}feild=0_r"), "unknown key `feild`"),
        (format!("{PON2}goal=9_0_1_0_"), "unknown kind `9`"),
        (format!("{NEXUS}chain=4C"), "a sun cell"),
        (format!("{NEXUS}hr=2&chain=4"), "2 hidden rows"),
        (format!("{NEXUS}w=40&chain=4"), "width is `40`"),
        (format!("{ISHIKAWA}~rW"), "a wall cell"),
        (format!("{ISHIKAWA}~rz"), "`z`, which is not a cell"),
        (format!("{PON2}field=w-r~b&steps=o6_0_0_0_0_0o"), "over 5 garbage"),
        (format!("{PON2}field=t_r&goal=17__1"), "`17__1` is of no known kind"),
        ("https://24ik.github.io/pon2/stable/grimoire/".into(), "holds no puzzle"),
        ("puyop.com/s/=18".into(), "an iron cell"),
        ("puyop.com/s/_0c3W".into(), "move 2 of the link is `3W`"),
        ("pndsng.com/puyo/index.html?a77j".into(), "a point cell"),
        ("pndsng.com/puyo/index.html?a70bb".into(), "78 cells"),
        ("pndsng.com/puyo/index.html?a99999999999".into(), "78 cells"),
        ("ishikawapuyo.net/simu/pn.html?4002…".into(), "cut short"),
        ("puyop.com/s/4002...".into(), "cut short"),
        ("https://puyonexus.com/chainsim/chain/abc".into(), "database"),
        ("https://example.com/?1".into(), "host `example.com`"),
        (format!("{ISHIKAWA}1\n{ISHIKAWA}2"), "more than one link"),
    ] {
        let cause = read("link", &link).unwrap_err().cause;
        assert!(cause.contains(words), "{link}: {cause}");
    }
}

#[test]
fn what_a_link_cannot_hold_is_refused_by_name() {
    for (site, text, words) in [
        (Site::Ishikawa, "rules = 'classic'", "rules = classic"),
        (Site::Ishikawa, "mods = ['jackpot']", "mods (jackpot)"),
        (Site::Pon2, "settings = { erase_count = 3, width = 7 }", "width = 7; erase_count = 3"),
        (Site::Pon2, "goal = [{ kind = 'score', at_least = 9 }]", "score goal"),
        (Site::Ishikawa, "goal = [{ kind = 'chain', at_least = 64 }]", "at least 64 links"),
        (
            Site::Ishikawa,
            "goal = [{ kind = 'clear' }, { kind = 'group_size', exactly = 5 }]",
            "a clear beside",
        ),
        (Site::Ishikawa, "board = [{ queue = [{ garbage = [0, 2, 0, 0, 0, 0] }] }]", "drop at step 1"),
        (Site::Ishikawa, "board = [{ queue = [[1, 1]], cells = [[4, 4, 4, 4, 0, 0]] }]", "opening = resolve"),
        (Site::Puyop, "board = [{ queue = [{ garbage = [0, 2, 0, 0, 0, 0] }] }]", "more than one row"),
        (Site::Nexus, "goal = [{ kind = 'clear' }]", "clear goal"),
        (Site::Nexus, "settings = { height = 30 }", "height = 30"),
    ] {
        let cause = written(site, &toml(text)).unwrap_err();
        assert!(cause.contains(words), "{text}: {cause}");
    }
    let titled =
        toml("title = 'x'\ngoal = [{ kind = 'clear' }]\nboard = [{ queue = [[1, 1]], solution = '1N' }]");
    assert_eq!(write(Site::Pon2, &titled, 0, &Overrides::new()).unwrap().left_out, ["title", "solution"]);
}

#[test]
fn a_fumen_gives_its_first_board_and_its_quiz() {
    let quiz = toml(
        "rules = 'tetromino'
         opening = 'wait'
         hint = '落ち物 100%'
         [[board]]
         held = 'S'
         queue = ['T', 'I']
         cells = [[1, 2, 3, 4, 5, 6, 7, 8, 0, 0], [8, 8, 8, 8, 8, 8, 8, 8, 8, 8]]",
    );
    let text = written(Site::Fumen, &quiz).unwrap();
    assert!(text.starts_with("v115@RhwhQpwwQ4Atg0glA8BeJ8JeAgW") && text[47..].starts_with('?'), "{text}");
    for given in [
        text.clone(),
        format!("https://example.com/fumen/#?d={}&lng=en", text.replace('@', "%40")),
        text.replace('?', "\n").replacen('v', "m", 1),
    ] {
        assert_eq!(read("link", &given).unwrap(), (quiz.clone(), Vec::new()));
    }
    assert_eq!(written(Site::Fumen, &toml("rules = 'tetromino'")).unwrap(), "v115@vhAAgH");
    let left_out = |text| read("link", text).unwrap().1[0].cause.clone();
    assert!(left_out("v115@vhBRAGAAA").ends_with("the places from piece 1 on, which cannot be played there"));
    assert_eq!(left_out("v115@uhA8AgH"), "left out: the garbage row");
}

/// A page with no comment, whose piece is given as the format numbers it: shape, facing, column and row.
fn page(rows: usize, [shape, facing, x, y]: [usize; 4], flags: usize) -> String {
    let action = shape + 8 * facing + 32 * (10 * (rows - 1 - y) + x + 10 * (rows + 1) * flags);
    let digits = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    (0..3).map(|place| char::from(digits[action >> (6 * place) & 63])).collect()
}

#[test]
fn the_pieces_of_a_fumens_pages_are_the_queue_and_their_places_the_solution() {
    // The second page shows a piece on its way, and the last one lands where a row has cleared.
    let pieces =
        [([1, 2, 1, 0], 0), ([1, 1, 5, 9], 16), ([1, 0, 5, 0], 0), ([3, 2, 8, 1], 0), ([5, 2, 1, 0], 0)];
    for (start, rows) in [("v115@vhE", 23), ("v110@7eE", 21)] {
        let text = start.to_owned() + &pieces.map(|(piece, flags)| page(rows, piece, flags)).concat();
        let (level, warnings) = read("link", &text).unwrap();
        let queue = [Shape::I, Shape::I, Shape::O, Shape::T].map(Step::Tetromino);
        assert_eq!((&level.boards[0].queue[..], warnings), (&queue[..], Vec::new()));
        assert_eq!(level.boards[0].solution, "2N 6N 9N 2N");
    }
}

#[test]
fn a_quiz_is_answered_with_holds_and_spins() {
    let quiz = "rules = 'tetromino'
         opening = 'wait'
         [[board]]
         queue = ['O', 'T']
         cells = [[8, 8, 0, 0, 0, 0, 0, 0, 0, 0], [8, 0, 0, 0, 8, 8, 8, 8, 8, 8], [8, 8, 0, 8, 8, 8, 8, 8, 8, 8]]";
    let text = written(Site::Fumen, &toml(quiz)).unwrap() + "vhA" + &page(23, [5, 0, 2, 1], 0);
    assert_eq!(level(&text).boards[0].solution, "h3S2t");
}

#[test]
fn a_fumen_is_followed_from_its_first_drawing_until_it_is_drawn_anew() {
    let (title, row) = ("vhAAgH", "bhI8Ke");
    assert_eq!(level(&format!("v115@{title}{row}AgH")), level(&format!("v115@{row}AgH")));
    let text = format!("v115@vhA{}{row}{}", page(23, [5, 2, 1, 5], 0), page(23, [5, 2, 5, 1], 0));
    let (level, warnings) = read("link", &text).unwrap();
    assert_eq!(level.boards[0].queue.len(), 1);
    assert!(warnings[0].cause.contains("the pages from 2 on"), "{warnings:?}");
}

#[test]
fn a_broken_fumen_gets_its_cause() {
    for (text, words) in [
        ("v115@", "ends in the middle of its field"),
        ("v115@vhAAg", "page 1"),
        ("v115@vhAAgWZAFL", "comment"),
        ("v115@vh!", "`!`"),
        ("v105@7eAA4G", "version 105"),
        ("v115@AAAgH", "no known kind"),
        ("v115@uhuhAgH", "over 240"),
    ] {
        let cause = read("link", text).unwrap_err().cause;
        assert!(cause.contains(words), "{text}: {cause}");
    }
    assert!(
        written(Site::Fumen, &toml("rules = 'tetromino'\nsettings = { hold = false, width = 8 }"))
            .unwrap_err()
            .contains("width = 8; hold = false")
    );
    assert!(written(Site::Fumen, &toml("")).unwrap_err().contains("rules = tsu"));
    assert!(!is_link("# v115@vhAAgH\nrules = 'tetromino'"));
}

fn any_puzzle() -> impl Strategy<Value = Level> {
    let cell = |numbers: std::ops::Range<i64>| numbers.prop_map(|number| Cell::BLOBS[number as usize]);
    let rows = prop::collection::vec(
        prop::collection::vec(prop_oneof![3 => cell(0..1), 1 => cell(0..8)], 6),
        0..=13,
    );
    let pair = (cell(1..6), cell(1..6)).prop_map(|(pivot, satellite)| Step::Pair(Pair { pivot, satellite }));
    let drop = (0_u8..5, prop::collection::vec(0_u8..2, 6))
        .prop_map(|(least, more)| Step::Garbage(more.iter().map(|more| least + more).collect()));
    let kinds: Vec<_> =
        RuleSet::Tsu.facts().goals.iter().copied().filter(|&kind| kind != GoalKind::Score).collect();
    let goal = (
        prop::sample::select(kinds),
        0_i64..64,
        any::<bool>(),
        prop::sample::select(Filter::all().collect::<Vec<_>>()),
    );
    (rows, prop::collection::vec(prop_oneof![pair, drop], 0..5), goal).prop_map(
        |(rows, queue, (kind, number, exact, filter))| Level {
            opening: Opening::Wait,
            goals: vec![Goal::new(kind, Count { number, exact }, filter)],
            boards: vec![Board { cells: Rows(rows), queue, ..Board::default() }],
            ..Level::blank("")
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn what_is_written_reads_back(puzzle in any_puzzle()) {
        for site in [Site::Ishikawa, Site::Pon2] {
            prop_assert_eq!(&level(&written(site, &puzzle).unwrap()), &puzzle);
        }
        let cells = puzzle.cells_only(0, &Overrides::new());
        prop_assert_eq!(&level(&written(Site::Nexus, &cells).unwrap()), &cells);
        prop_assert_eq!(&level(&written(Site::Puyop, &cells).unwrap()), &cells);
    }

    #[test]
    fn a_damaged_fumen_never_panics(at in 0_usize..60, junk in "[%?&=A-Za-z0-9+/é]{0,4}") {
        let mut text = written(Site::Fumen, &toml("rules = 'tetromino'\nhint = 'é'\nboard = [{ queue = ['T', 'O'], cells = [[1, 0, 0, 0, 0, 0, 0, 0, 8, 8]] }]")).unwrap();
        text.replace_range(at.min(text.len() - 1)..=at.min(text.len() - 1), &junk);
        prop_assert!(read("link", &text).map_or(true, |(level, _)| level.check_fit(0, &Overrides::new()).is_ok()));
    }

    #[test]
    fn a_damaged_link_is_refused_or_gives_a_level_that_fits(puzzle in any_puzzle(), at: prop::sample::Index, junk in "[-_.~%=&?(,)<> \n0-9a-zNRé落３]{0,3}") {
        let cells = puzzle.cells_only(0, &Overrides::new());
        for mut link in Site::all().filter_map(|site| written(site, &puzzle).or_else(|_| written(site, &cells)).ok()) {
            let at = at.index(link.len());
            link.replace_range(at..=at, &junk);
            prop_assert!(read("link", &link).map_or(true, |(level, _)| level.check_fit(0, &Overrides::new()).is_ok()));
        }
    }
}

#[test]
fn a_pon2_link_with_another_rule_names_the_mod_that_has_it() {
    let level = |query: &str| read(FILE, &format!("{PON2}{query}&goal=0_0_1_1_")).map(|(level, _)| level);
    let spun = level("field=1_r.....&steps=rr1NRgb2NC").unwrap();
    assert_eq!((&*spun.mods[0], &*spun.boards[0].solution), ("spinner", "1N spin 2N cross"));
    assert_eq!(level("field=2_r&steps=Crr").unwrap().boards[0].solution, "");
    assert_eq!(level("field=2_r&steps=rr").unwrap().boards[0].actions.values().collect::<Vec<_>>(), [&0]);
    assert!(level("field=0_r&steps=rrR").unwrap_err().cause.contains("not one of the Spinners"));

    let water = level("field=3_~.r&steps=rr").unwrap();
    let grid = Grid::from_rows(WIDTH, ROWS, &water.boards[0].cells.0);
    assert_eq!(
        (&*water.mods[0], grid.filled().collect()),
        ("water", vec![(crate::rules::Pos::new(1, 7), Cell::RED)])
    );
}

#[test]
fn a_game_that_is_longer_than_a_queue_opens_with_its_start() {
    use super::fumen::pages::{DIGITS, PIECE_CODES};
    let number = |value: usize, digits: u32| -> String {
        (0..digits).map(|place| DIGITS.as_bytes()[value / 64_usize.pow(place) % 64] as char).collect()
    };
    // Five O pieces side by side clear two rows, again and again. Each page says that its field is unchanged.
    let page = |piece: usize| format!("vhA{}", number(3 + 8 * 2 + PIECE_CODES * (210 + piece % 5 * 2), 3));
    let fumen = format!("v115@{}", (0..1200).map(page).collect::<String>());
    let (level, warnings) = read("a", &fumen).unwrap();
    let board = &level.boards[0];
    assert_eq!((board.queue.len(), board.solution.split(' ').count()), (1000, 1000));
    assert_eq!(warnings[0].cause, "left out: the steps after the first 1,000");
}

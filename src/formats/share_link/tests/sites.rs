//! What the links of each site for pair puzzles can hold, and what is refused.

use super::*;
use crate::formats::share_link::cells::{ROWS, WIDTH};
use crate::rules::puyo::Pair;
use crate::rules::testing::board;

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

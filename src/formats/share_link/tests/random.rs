//! Random puzzles read back from their links, and damaged links do no harm.

use proptest::prelude::*;

use super::*;
use crate::rules::puyo::Pair;
use crate::rules::testing::seeded;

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

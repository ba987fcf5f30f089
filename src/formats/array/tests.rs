use proptest::prelude::*;

use super::*;
use crate::rules::level::{Level, Rows};
use crate::rules::testing::{rows, seeded};
use crate::rules::{Mode, Overrides, RuleSet};
use crate::text::Problem;

fn level(source: &str) -> Result<Level, Problem> {
    import("a.cs", source, RuleSet::Classic, Numbering::Standard)
}

fn boards(source: &str) -> Vec<Rows> {
    level(source).unwrap().boards.into_iter().map(|board| board.cells).collect()
}

#[test]
fn one_board_reads_the_same_in_every_dress() {
    let sources = [
        "int[,] b = new int[2, 6] { { 0, 1, 0, 0, 0, 0 }, { 4, 2, 0, 0, 0, 6 } };",
        "int[][] b = { new int[] { 0, 1, 0, 0, 0, 0 }, new[] { 4, 2, 0, 0, 0, 6 }, };",
        "#include <a.h>\nint b[2][6] = {{0,0x1,0,0,0,0}, /* {9,9} **/ {4u,2,0,0,0,6}};",
        "# it's [[7,7,7,7,7,7]]\nb = np.array([[0,1,0,0,0,0],  # 2\n [4,2,0,0,0,6]], dtype=int)",
        "'''Like\n[[7,7,7,7,7,7]]'''\ndef f():\n  return ((0,1,0,0,0,0), (4,2,0,0,0,6))",
        "class A { #board = [\n[0,1,0,0,0,0], [4,2,0,0,0,6]]; f() { g('[[7,7,7,7,7,7]]'); } }",
        "this.#board = [[0,1,0,0,0,0], [4,2,0,0,0,6]]; // {[(",
        "{\"name\": \"a\", \"cells\": [[0,1,0,0,0,0], [4,2,0,0,0,6]]}",
        "[0,1,0,0,0,0],\n[4,2,0,0,0,6],",
        "[[0,1,0,0,0,0]\n [4,2,0,0,0,6]]",
    ];
    for source in sources {
        assert_eq!(boards(source), [Rows(rows("010000 420006"))], "{source}");
    }
}

#[test]
fn arrays_that_are_not_boards_are_skipped() {
    let source = "
        bonus = [0, 2, 3, 4, 5, 6, 7];
        steps = [[0, 1], [1, 0], [0, -1]];
        rgb = [[255, 0, 0], [0, 255, 0]];
        shape = [[0, 1, 0], [1, 1, 1]];
        ragged = [[1], [1, 2, 3, 4, 5], [1, 2, 3, 4, 5, 6]];
        floats = [[0.5, 1.5, 2.5, 0.5, 1.5, 2.5]];
        draw(f(1, 2, 3, 4, 5, 6), f(1, 2, 3, 4, 5, 6));
        named = { a: [1, 2, 3, 4, 5, 6], b: [1, 2, 3, 4, 5, 6] };
        board = [[1, 1, 0, 0, 2, 2]];";
    assert_eq!(boards(source), [Rows(rows("110022"))]);
}

#[test]
fn an_import_is_an_endless_level_of_the_arrays_size() {
    let level = level(&format!("[{}]", "[1,2,3,4,5,6,7,0],".repeat(14))).unwrap();
    let settings = level.settings_of(0, &Overrides::new());
    assert_eq!((level.mode(), settings.width, settings.height), (Mode::Endless, 8, 14));
}

#[test]
fn the_guidebook_numbers_colors_differently() {
    let level = import("a", "[[1,2,3,4,5,6]]", RuleSet::Tsu, Numbering::Guidebook).unwrap();
    assert_eq!(level.boards[0].cells, Rows(rows("GRYBPO")));
}

#[test]
fn a_broken_board_names_its_line_and_cause() {
    let good = "[0,0,0,0,0,0],\n";
    let cases = [
        (format!("[{good}[1,1,0,0,0],{good}]"), "a.cs:2: row 2 has 5 cells, but the others have 6"),
        (format!("a = [{good}]; b = [{good}[1,9,0,0,0,0]]"), "a.cs:3: row 2 has the unknown cell number 9"),
        (format!("[{good}[1,R,0,0,0,0]]"), "a.cs:2: row 2 holds something that is not a whole number"),
        (format!("[{good}{good}[0] * 6]"), "a.cs:3: row 3 is not a plain list"),
        (format!("\n[{good}{good}"), "a.cs:2: this array is never closed"),
        (format!("[{}]", good.repeat(49)), "`height` is 49"),
        (format!("[[{}]]", "0,".repeat(33)), "`width` is 33"),
        (format!("[{good}];").repeat(9), "there are 9 boards"),
        ("int x = 3;".into(), "a.cs: no board found"),
        ("[".repeat(500_000), "a.cs: no board found"),
    ];
    for (source, wanted) in cases {
        let cause = level(&source).unwrap_err().to_string();
        assert!(cause.contains(wanted), "{cause} lacks {wanted}");
    }
}

#[test]
fn two_boards_export_as_one_csharp_array() {
    let wanted = "int[,,] InitialBoard = {\n    {\n        {1, 0, 2},\n    },\n    {\n        {2, 0, 1},\n    },\n};\n";
    assert_eq!(export(&[rows("102"), rows("201")], Language::CSharp, Numbering::Standard), wanted);
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn an_export_imports_as_itself(
        boards in prop::collection::vec((5..7_usize).prop_flat_map(|width| {
            let cell = prop::sample::select(Cell::BLOBS.to_vec());
            prop::collection::vec(prop::collection::vec(cell, width), 1..3)
        }), 1..4),
    ) {
        for language in Language::all() {
            for numbering in Numbering::all() {
                let level = import("a", &export(&boards, language, numbering), RuleSet::Tsu, numbering).unwrap();
                let imported: Vec<_> = level.boards.into_iter().map(|board| board.cells.0).collect();
                prop_assert_eq!(&imported, &boards);
            }
        }
    }

    #[test]
    fn whatever_imports_can_be_played(source in r#"(\[1,2,3\],?|[\[\]{}(),,#/*"'x落\n -]|[0-9]){0,40}"#) {
        if let Ok(level) = level(&source) {
            prop_assert_eq!(level.check_fit(0, &Overrides::new()), Ok(()));
        }
    }
}

//! Fumens: their boards, quizzes and pages.

use super::*;
use crate::rules::tetromino::Shape;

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

#[test]
fn a_game_that_is_longer_than_a_queue_opens_with_its_start() {
    use crate::formats::share_link::fumen::pages::{DIGITS, PIECE_CODES};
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

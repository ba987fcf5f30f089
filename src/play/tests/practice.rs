use super::*;
use crate::play::practice::Outlook;
use crate::rules::{Cell, Pos, Status, Step};
use crate::store::ReplayFile;

const STAIRS: &str = "[[board]]\nqueue = [[4, 5], [2, 2]]
    cells = [[0, 2, 3, 1, 4, 5], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4]]";

impl Sitting {
    fn outlook(&mut self) -> Outlook {
        self.game.advance(0.0, &mut self.records);
        self.until(|game| game.outlook().is_some());
        self.game.outlook().unwrap().clone()
    }

    fn board(&mut self) -> String {
        self.until(|game| !game.slot().session.is_busy() && game.board_loops().any(BoardLoop::is_steering));
        self.game.slot().session.record().unwrap().state.grid.to_string().trim().replace('\n', " ")
    }

    fn paint(&mut self, x: usize, y: usize, cell: Cell) {
        self.board();
        assert!(self.game.paint(Pos::new(x, y), cell));
        self.board();
    }

    fn fit(&mut self) -> Fit {
        self.outlook();
        self.game.ghost().unwrap().fit
    }

    fn pieces(&mut self) -> Vec<Step> {
        self.board();
        self.game.as_puzzle(20).unwrap().boards.remove(0).queue
    }
}

#[test]
fn the_chain_that_the_board_holds_is_what_firing_it_pays() {
    for mods in ["", "mods = ['double-score']"] {
        let mut sitting = Sitting::of(&format!("rules = 'tsu'\n{mods}\n[practice]\n{STAIRS}"));
        let held = sitting.outlook().held.unwrap();
        assert_eq!((held.links, &held.trigger[..]), (5, &[(Pos::new(0, 0), Cell::RED)][..]));
        assert_eq!([(1, 0), (1, 3), (5, 2)].map(|(x, y)| held.order[&Pos::new(x, y)]), [1, 2, 5]);
        sitting.game.simulation.slots[0].board_loop.as_mut().unwrap().piece.as_mut().unwrap().aim_at(0);
        let aimed = sitting.outlook().aimed.unwrap();
        sitting.place("1N");
        let score = sitting.game.slot().session.record().unwrap().state.score;
        assert_eq!([held.score, aimed.score], [score; 2]);
        assert_eq!(i64::from(aimed.garbage), score / 70);
    }
}

#[test]
fn paint_and_garbage_take_no_piece_and_are_undone_like_moves() {
    for (rules, cell, painted) in [("tsu", Cell::RED, "R....."), ("tetromino", Cell::GRAY, "#.........")] {
        let mut sitting = Sitting::of(&format!("rules = '{rules}'\n[practice]"));
        let pieces = sitting.pieces();
        sitting.paint(0, 0, cell);
        assert_eq!(sitting.board(), painted);
        sitting.game.drop_garbage(3);
        assert_ne!(sitting.board(), painted);
        assert_eq!(sitting.pieces(), pieces);
        sitting.update(Command::Undo);
        assert_eq!(sitting.board(), painted);
        sitting.update(Command::Undo);
        assert!(sitting.board().chars().all(|letter| letter == '.'));
    }
}

#[test]
fn a_restart_deals_the_same_pieces_and_a_seed_brings_them_back() {
    let mut sitting = Sitting::of("[practice]");
    let (pieces, seed) = (sitting.pieces(), sitting.game.seed().to_owned());
    sitting.update(Command::Restart);
    assert_eq!(sitting.pieces(), pieces);
    sitting.game.deal_from(Some("other"), &mut sitting.records);
    assert_ne!(sitting.pieces(), pieces);
    sitting.game.deal_from(Some(&format!(" {seed}\n")), &mut sitting.records);
    assert_eq!(sitting.pieces(), pieces);
}

#[test]
fn free_practice_waits_for_ever_and_records_nothing() {
    let mut sitting = Sitting::of(
        "rules = 'tsu'\n[practice]\n[[board]]\nqueue = [[1, 2], [3, 4], [1, 2], [3, 4], [1, 2], [3, 4]]",
    );
    sitting.board();
    assert!(!sitting.game.simulation.is_running());
    sitting.place("3N 3N 3N 3N 3N 3N");
    assert!(matches!(sitting.outcome().status, Status::Lost(_)));
    assert_eq!((sitting.replays(), sitting.records.history.read().unwrap().entries.len()), (0, 0));
}

#[test]
fn a_ghost_takes_any_coloring_that_works_and_no_other() {
    let level = "rules = 'tsu'\n[practice]\nghost = ['.b....', '.a b...', '.AB...', 'aab...']";
    for (second, fit) in [(Cell::BLUE, Fit::Open(6)), (Cell::GREEN, Fit::Open(6)), (Cell::RED, Fit::Spoiled)]
    {
        let mut sitting = Sitting::of(level);
        sitting.paint(1, 0, Cell::RED);
        sitting.paint(2, 0, second);
        assert_eq!(sitting.fit(), fit);
        sitting.paint(1, 1, Cell::YELLOW);
        assert_eq!(sitting.fit(), Fit::Spoiled);
    }
}

#[test]
fn a_ghost_of_tetrominoes_follows_cleared_rows() {
    let level = "rules = 'tetromino'\n[practice]\nghost = ['OO........', 'xxxxxxIIII']
        [[board]]\nqueue = ['I', 'O']\ncells = [[8, 8, 8, 8, 8, 8, 0, 0, 0, 0]]";
    let mut sitting = Sitting::of(level);
    assert_eq!(sitting.fit(), Fit::Open(6));
    sitting.paint(0, 1, Cell::GRAY);
    sitting.place("8N");
    assert_eq!(sitting.fit(), Fit::Open(1));
    sitting.paint(5, 0, Cell::GRAY);
    assert_eq!(sitting.fit(), Fit::Spoiled);
}

#[test]
fn every_bundled_ghost_can_be_built() {
    let campaign = Campaign::read(&Store::at("none"));
    let has_ghost = |file: &&LevelFile| file.level.practice.as_ref().is_some_and(|it| !it.ghost.is_empty());
    let files: Vec<_> =
        campaign.levels.iter().filter_map(|listed| listed.file.as_ref()).filter(has_ghost).collect();
    assert!(files.len() >= 12);
    for file in files {
        let mut sitting = Sitting::open(tempfile::tempdir().unwrap(), file.clone(), &[]);
        let squares = file.level.practice.as_ref().unwrap().squares().len();
        assert_eq!(sitting.fit(), Fit::Open(squares), "{}", file.level.name());
    }
}

#[test]
fn a_lesson_is_won_ticked_and_replayed_but_cannot_be_painted() {
    let goal = "rules = 'tsu'\nmode = 'endless'\n[practice]\n[[goal]]\nkind = 'chain'\nat_least = 5";
    let mut sitting = Sitting::of(&format!("{goal}\n{STAIRS}"));
    let board = sitting.board();
    sitting.paint(0, 0, Cell::BLUE);
    assert_eq!(sitting.board(), board);
    sitting.place("1N");
    let replay = Input::pasted(sitting.outcome().replay.unwrap()).replay().unwrap();
    assert!(sitting.best().solved);
    assert_eq!(crate::play::realtime::verify(&replay.file.level, &[], &replay.rounds[0]), Ok(None));
}

/// A game that is lost at once, and its replay.
fn stacked_out() -> (Sitting, ReplayFile) {
    let mut sitting = Sitting::open(tempfile::tempdir().unwrap(), bundled("endless/score-attack"), &[]);
    sitting.update(Command::Start);
    while sitting.game.outcome().is_none() {
        sitting.game.simulation.slots[0].tap(crate::play::realtime::Button::Drop);
        sitting.game.advance(0.2, &mut sitting.records);
    }
    let replay = Input::pasted(sitting.outcome().replay.unwrap()).replay().unwrap();
    (sitting, replay)
}

#[test]
fn a_replay_is_played_on_from_with_its_own_pieces() {
    let (mut sitting, replay) = stacked_out();
    let (round, recorded) = (&replay.rounds[0], sitting.game.slot().session.record().unwrap().state.clone());
    sitting.game =
        Playthrough::play_on(&sitting.records, &replay, &round.seed, 0, round.sides[0].moves[..3].to_vec());
    assert_eq!(sitting.board().matches(char::is_alphabetic).count(), 12);
    assert_eq!(sitting.pieces(), (3..23).filter_map(|number| recorded.step(number)).collect::<Vec<_>>());
    assert!(sitting.game.slot().session.can_undo());
}

#[test]
fn the_best_games_ghost_waits_for_the_start_and_keeps_the_players_time() {
    let (mut sitting, replay) = stacked_out();
    let best = sitting.game.best_replay(&sitting.records).unwrap();
    sitting.game = Playthrough::race(&sitting.records, &best);
    sitting.until(|game| game.rival_board().is_some());
    assert_eq!((sitting.game.seed(), sitting.game.lead()), (&*replay.rounds[0].seed, Some(0)));
    sitting.update(Command::Start);
    sitting.until(|game| game.rival_board().is_some_and(|board| board.result().is_some()));
    assert!(sitting.game.lead().unwrap() < 0 && sitting.game.outcome().is_none());
    assert_eq!(sitting.game.rival_board().unwrap().state.score, replay.rounds[0].sides[0].score);
}

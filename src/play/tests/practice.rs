use super::*;
use crate::play::modes::practice::{Brush, Fit, Forecasts};
use crate::rules::{Cell, Pos, Status, Step};
use crate::store::ReplayFile;

const STAIRS: &str = "[[board]]\nqueue = [[4, 5], [2, 2]]
    cells = [[0, 2, 3, 1, 4, 5], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4], [0, 4, 2, 3, 1, 4]]";

impl Player {
    fn forecasts(&mut self) -> Forecasts {
        self.play.advance(0.0, &mut self.records);
        self.until(|play| play.practice().forecasts().is_some() && !play.is_busy());
        self.play.practice().forecasts().unwrap().clone()
    }

    fn board(&mut self) -> String {
        self.until(|play| {
            !play.game.slot().session.is_busy() && play.game.board_loops().any(BoardLoop::is_steering)
        });
        self.play.game.record().unwrap().state.grid.to_string().trim().replace('\n', " ")
    }

    fn paint(&mut self, x: usize, y: usize, cell: Cell) {
        self.board();
        Brush::paint(Pos::new(x, y), cell, &mut self.play.game);
        self.board();
    }

    fn fit(&mut self) -> Fit {
        self.forecasts();
        self.play.practice().ghost().unwrap().fit
    }

    fn pieces(&mut self) -> Vec<Step> {
        self.board();
        let GameMode::Practice(practice) = &mut self.play.mode else { panic!("it is not practice") };
        practice.previews = 19;
        practice.as_puzzle(&self.play.game).unwrap().boards.remove(0).queue
    }
}

#[test]
fn the_chain_that_the_board_holds_is_what_firing_it_pays() {
    for mods in ["", "mods = ['double-score']"] {
        let mut player = Player::of(&format!("rules = 'tsu'\n{mods}\n[practice]\n{STAIRS}"));
        let held = player.forecasts().held.unwrap();
        assert_eq!((held.links, &held.trigger[..]), (5, &[(Pos::new(0, 0), Cell::RED)][..]));
        assert_eq!([(1, 0), (1, 3), (5, 2)].map(|(x, y)| held.order[&Pos::new(x, y)]), [1, 2, 5]);
        player.play.game.simulation.slots[0].board_loop.as_mut().unwrap().piece.as_mut().unwrap().aim_at(0);
        let aimed = player.forecasts().aimed.unwrap();
        player.place("1N");
        let score = player.play.game.record().unwrap().state.score;
        assert_eq!([held.score, aimed.score], [score; 2]);
        assert_eq!(i64::from(aimed.garbage), score / 70);
    }
}

#[test]
fn paint_and_garbage_take_no_piece_and_are_undone_like_moves() {
    for (rules, cell, painted) in [("tsu", Cell::RED, "R....."), ("tetromino", Cell::GRAY, "#.........")] {
        let mut player = Player::of(&format!("rules = '{rules}'\n[practice]"));
        let pieces = player.pieces();
        player.paint(0, 0, cell);
        assert_eq!(player.board(), painted);
        Practice::drop_garbage(3, &mut player.play.game);
        assert_ne!(player.board(), painted);
        assert_eq!(player.pieces(), pieces);
        player.update(Command::Undo);
        assert_eq!(player.board(), painted);
        player.update(Command::Undo);
        assert!(player.board().chars().all(|letter| letter == '.'));
    }
}

#[test]
fn a_restart_deals_the_same_pieces_and_a_seed_brings_them_back() {
    let mut player = Player::of("[practice]");
    let pieces = player.pieces();
    let seed = player.play.game.seed().to_owned();
    player.update(Command::Restart);
    assert_eq!(player.pieces(), pieces);
    Practice::deal_from("other", &mut player.play.game, &player.records);
    assert_ne!(player.pieces(), pieces);
    Practice::deal_from(&format!(" {seed}\n"), &mut player.play.game, &player.records);
    assert_eq!(player.pieces(), pieces);
}

#[test]
fn free_practice_waits_for_ever_and_records_nothing() {
    let mut player = Player::of(
        "rules = 'tsu'\n[practice]\n[[board]]\nqueue = [[1, 2], [3, 4], [1, 2], [3, 4], [1, 2], [3, 4]]",
    );
    player.board();
    assert!(!player.play.game.simulation.is_running());
    player.place("3N 3N 3N 3N 3N 3N");
    assert!(matches!(player.outcome().status, Status::Lost(_)));
    assert_eq!((player.replays(), player.records.history.read().unwrap().entries.len()), (0, 0));
}

#[test]
fn a_ghost_takes_any_coloring_that_works_and_no_other() {
    let level = "rules = 'tsu'\n[practice]\nghost = ['.b....', '.a b...', '.AB...', 'aab...']";
    for (second, fit) in [(Cell::BLUE, Fit::Open(6)), (Cell::GREEN, Fit::Open(6)), (Cell::RED, Fit::Spoiled)]
    {
        let mut player = Player::of(level);
        player.paint(1, 0, Cell::RED);
        player.paint(2, 0, second);
        assert_eq!(player.fit(), fit);
        player.paint(1, 1, Cell::YELLOW);
        assert_eq!(player.fit(), Fit::Spoiled);
    }
}

#[test]
fn a_ghost_of_tetrominoes_follows_cleared_rows() {
    let level = "rules = 'tetromino'\n[practice]\nghost = ['OO........', 'xxxxxxIIII']
        [[board]]\nqueue = ['I', 'O']\ncells = [[8, 8, 8, 8, 8, 8, 0, 0, 0, 0]]";
    let mut player = Player::of(level);
    assert_eq!(player.fit(), Fit::Open(6));
    player.paint(0, 1, Cell::GRAY);
    player.place("8N");
    assert_eq!(player.fit(), Fit::Open(1));
    player.paint(5, 0, Cell::GRAY);
    assert_eq!(player.fit(), Fit::Spoiled);
}

#[test]
fn every_bundled_ghost_can_be_built() {
    let campaign = Campaign::read(&Store::at("none"));
    let has_ghost = |file: &&LevelFile| file.level.practice.as_ref().is_some_and(|it| !it.ghost.is_empty());
    let files: Vec<_> =
        campaign.levels.iter().filter_map(|listed| listed.file.as_ref()).filter(has_ghost).collect();
    assert!(files.len() >= 12);
    for file in files {
        let mut player = Player::open(tempfile::tempdir().unwrap(), file.clone(), &[]);
        let squares = file.level.practice.as_ref().unwrap().squares().len();
        assert_eq!(player.fit(), Fit::Open(squares), "{}", file.level.name());
    }
}

#[test]
fn a_lesson_is_won_ticked_and_replayed_but_cannot_be_painted() {
    let goal = "rules = 'tsu'\nmode = 'endless'\n[practice]\n[[goal]]\nkind = 'chain'\nat_least = 5";
    let mut player = Player::of(&format!("{goal}\n{STAIRS}"));
    let board = player.board();
    player.paint(0, 0, Cell::BLUE);
    assert_eq!(player.board(), board);
    player.place("1N");
    let replay = Input::pasted(player.outcome().replay.unwrap()).replay().unwrap();
    assert!(player.best().solved);
    assert_eq!(crate::play::realtime::verify(&replay.file.level, &[], &replay.rounds[0]), Ok(None));
}

/// A game that is lost at once, and its replay.
fn stacked_out() -> (Player, ReplayFile) {
    let mut player = Player::open(tempfile::tempdir().unwrap(), bundled("endless/score-attack"), &[]);
    player.update(Command::Start);
    while player.play.outcome().is_none() {
        player.play.game.simulation.slots[0].tap(crate::play::realtime::Button::Drop);
        (0..12).for_each(|_| player.frame());
    }
    let replay = Input::pasted(player.outcome().replay.unwrap()).replay().unwrap();
    (player, replay)
}

#[test]
fn a_replay_is_played_on_from_with_its_own_pieces() {
    let (mut player, replay) = stacked_out();
    let round = &replay.rounds[0];
    let recorded = player.record().state.clone();
    player.play =
        Playthrough::play_on(&player.records, &replay, &round.seed, 0, round.sides[0].moves[..3].to_vec());
    assert_eq!(player.board().matches(char::is_alphabetic).count(), 12);
    assert_eq!(player.pieces(), (3..23).filter_map(|number| recorded.step(number)).collect::<Vec<_>>());
    assert!(player.play.game.slot().session.can_undo());
}

#[test]
fn the_best_games_ghost_waits_for_the_start_and_keeps_the_players_time() {
    let (mut player, replay) = stacked_out();
    let best = player.play.endless().replay_to_race().unwrap();
    player.play = Playthrough::race(&player.records, best);
    let lead = |play: &Playthrough| play.endless().opponent().unwrap().player_lead(&play.game);
    let opponent_state = |play: &Playthrough| {
        let board = play.endless().opponent().unwrap().board()?;
        Some((board.result().is_some(), board.state.score))
    };
    player.until(|play| lead(play).is_some());
    assert_eq!((player.play.game.seed(), lead(&player.play)), (&*replay.rounds[0].seed, Some(0)));
    player.update(Command::Start);
    player.until(|play| matches!(opponent_state(play), Some((true, _))));
    assert!(lead(&player.play).unwrap() < 0 && player.play.outcome().is_none());
    assert_eq!(opponent_state(&player.play), Some((true, replay.rounds[0].sides[0].score)));
}

impl Player {
    /// Plays the coach's move, and returns whether that follows the shape.
    fn follow_coach(&mut self) -> Option<bool> {
        self.board();
        self.play.advance(0.0, &mut self.records);
        self.until(|play| play.coach.as_ref().unwrap().advice().is_some());
        let coach = self.play.coach.as_ref().unwrap();
        let (advice, follows_shape) = (coach.advice().unwrap(), coach.follows_shape());
        self.place(&advice.long_token());
        follows_shape
    }
}

#[test]
fn the_coach_builds_a_lessons_shape_and_sets_it_off() {
    let mut player = Player::at("building/02-three-steps");
    Practice::deal_from("a", &mut player.play.game, &player.records);
    player.update(Command::ToggleCoach);
    for _ in 0..30 {
        if player.play.game.record().is_some_and(|record| record.state.status == Status::Won) {
            return;
        }
        assert_eq!(player.follow_coach(), Some(true));
    }
    panic!("the lesson is not won: {}", player.board());
}

#[test]
fn the_coach_keeps_the_t_of_an_opener_for_its_spin_and_leaves_a_spoiled_shape() {
    let level = "rules = 'tetromino'\nmode = 'endless'\nboard = [{ queue = ['T', 'I', 'L', 'O', 'S', 'Z', 'J', 'I'] }]
[practice]\nghost = ['...JJJ....', 'L..ZZJS...', 'LTTTZZSSOO', 'LLTIIIISOO']";
    let mut player = Player::of(level);
    player.update(Command::ToggleCoach);
    for _ in 0..7 {
        assert_eq!(player.follow_coach(), Some(true));
    }
    let feat = player.play.game.record().unwrap().state.family_state.feat();
    assert!(feat.lines == 2 && feat.spin.is_some(), "{}", player.board());

    let mut player = Player::of(level);
    player.place("9E");
    player.update(Command::ToggleCoach);
    assert_eq!(player.follow_coach(), Some(false));
}

use super::*;
use crate::ai::generator::Theme;
use crate::formats::Source;
use crate::play::modes::rated::{Drill, PlayerRatings, RatedAttempt, Stake, StockKeeper, Training};
use crate::rules::{NoMods, Rng, Status, write_moves};
use crate::store::RatedPuzzle;

fn puzzle(number: i32, rating: i32) -> RatedPuzzle {
    let level = format!(
        "seed = '{number}'
        goal = [{{ kind = 'chain', at_least = 1 }}]
        board = [{{ queue = [[2, 3], [4, 4]], cells = [[4, 4, 0, 0, 0, 0]], solution = '6N 1N' }}]"
    );
    RatedPuzzle { theme: "fire".into(), rating, source: Source::CpuGame, solutions: Some(1), level }
}

fn attempt(number: i32, rating: i32, solved: bool) -> RatedAttempt {
    RatedAttempt::new(&puzzle(number, rating), Theme::Fire, Stake::Rating, solved)
}

fn loaded(home: &Path) -> Records {
    Records::new(&Store::at(home))
}

impl Player {
    /// At the first puzzle of a drill. The stock is full, so that no puzzle has to be made.
    fn training(drill: Drill) -> Self {
        let home = TempDir::new().unwrap();
        let puzzles = (0..200).map(|number| puzzle(number, 10 * number)).collect();
        let mut stock = Store::at(home.path()).stock();
        stock.puzzles = puzzles;
        stock.save().unwrap();
        Self::train_in(home, drill)
    }

    fn train_in(home: impl Into<Rc<TempDir>>, drill: Drill) -> Self {
        let home = home.into();
        let records = loaded(home.path());
        let mut training = Training::new(drill, StockKeeper::open(&records.store), &records);
        let file = loop {
            match training.draw() {
                Some(file) => break file,
                None => std::thread::sleep(Duration::from_millis(1)),
            }
        };
        let mut player = Self { play: Playthrough::rated(&records, file, training), records, home };
        player.until(|play| play.game.record().is_some());
        player
    }

    fn drill(&self) -> &Training {
        &self.play.as_rated().training
    }

    fn solve(&mut self) {
        self.place(&self.play.game.level.boards[0].solution.clone());
        assert_eq!(self.outcome().status, Status::Won);
    }

    fn miss(&mut self) {
        let root = self.play.game.record().unwrap().state.clone();
        let lost_after = |first| {
            let (mut state, _) = root.apply(first, &mut NoMods).unwrap();
            let mut line = vec![first];
            while let Some(&played) = state.moves().last() {
                state = state.apply(played, &mut NoMods).unwrap().0;
                line.push(played);
            }
            (state.status != Status::Won).then(|| write_moves(&line, root.settings()))
        };
        self.place(&root.moves().into_iter().find_map(lost_after).unwrap());
        assert_ne!(self.outcome().status, Status::Won);
    }

    fn go_on(&mut self) {
        self.update(Command::NextPuzzle);
        self.until(|play| !play.as_rated().awaits_puzzle() && play.game.record().is_some());
    }

    /// Whether each attempt in the history on the disk was solved.
    fn results(&self) -> Vec<bool> {
        let entries = loaded(self.home.path()).history.read().unwrap().entries;
        entries.iter().map(|entry| RatedAttempt::from_history(entry).unwrap().solved).collect()
    }
}

#[test]
fn a_win_raises_the_rating_and_a_miss_lowers_it() {
    let mut player = Player::training(Drill::Rated(None));
    player.solve();
    player.go_on();
    player.miss();

    let ratings = PlayerRatings::read(&loaded(player.home.path())).overall_history;
    assert!(matches!(ratings[..], [won, lost] if won > 900 && lost < won), "{ratings:?}");
    assert_eq!((player.replays(), player.best()), (0, Best::default()));
}

#[test]
fn only_the_first_try_counts() {
    let mut player = Player::training(Drill::Rated(None));
    player.miss();
    player.update(Command::Restart);
    player.solve();
    assert_eq!(player.results(), [false]);
}

#[test]
fn help_and_giving_up_halfway_are_misses() {
    for command in [Command::Undo, Command::Restart, Command::Leave, Command::Hint, Command::ShowSolution] {
        let mut player = Player::training(Drill::Rated(Some(Theme::Fire)));
        player.place("6N");
        player.until(|play| play.game.slot().session.can_undo());
        player.update(command);
        assert_eq!(player.results(), [false], "{command:?}");
    }
}

#[test]
fn opening_an_untouched_puzzle_in_the_editor_is_a_miss() {
    let mut player = Player::training(Drill::Rated(None));
    player.update(Command::OpenEditor);
    assert_eq!(player.results(), [false]);
}

#[test]
fn trying_a_puzzle_under_other_rules_is_a_miss_at_once() {
    let mut player = Player::training(Drill::Rated(None));
    player.tick("ice");
    player.until(|play| !play.is_busy());
    player.frame();
    assert_eq!(player.results(), [false]);
}

#[test]
fn a_puzzle_that_is_left_untouched_costs_nothing_and_is_served_again() {
    let mut player = Player::training(Drill::Rated(None));
    for command in [Command::Undo, Command::Restart, Command::NextPuzzle, Command::Leave] {
        player.update(command);
    }
    assert!(player.results().is_empty() && !player.play.as_rated().awaits_puzzle());

    // The first copy is still open, as it would be after a crash.
    let mut later = Player::train_in(player.home.clone(), Drill::Rated(Some(Theme::Fire)));
    assert_eq!(later.play.game.level.seed, player.play.game.level.seed);
    later.solve();
    later.go_on();
    assert_ne!(later.play.game.level.seed, player.play.game.level.seed);
}

#[test]
fn a_skipped_puzzle_is_missed() {
    let mut player = Player::training(Drill::Rated(None));
    player.update(Command::SkipPuzzle);
    player.until(|play| play.as_rated().training.is_at_stake());
    assert_eq!(player.results(), [false]);
    assert!(player.drill().ratings.overall().points < 900);
}

#[test]
fn a_stock_with_uncounted_solutions_is_used_last() {
    let home = TempDir::new().unwrap();
    let mut stock = Store::at(home.path()).stock();
    stock.puzzles = vec![RatedPuzzle { solutions: None, ..puzzle(1, 750) }, puzzle(2, 800)];
    stock.save().unwrap();
    let player = Player::train_in(home, Drill::Rated(Some(Theme::Fire)));
    assert!(player.drill().served.as_ref().unwrap().puzzle.solutions.is_some());
}

#[test]
fn wins_raise_the_puzzles_in_small_steps_and_a_miss_never_does() {
    let mut ratings = PlayerRatings::of([]);
    let mut rises = Vec::new();
    for (number, solved) in (0..).zip([true, true, true, true, true, true, false, true]) {
        let aim = ratings.aim(None);
        ratings.add(attempt(number, aim, solved));
        rises.push(ratings.aim(None) - aim);
    }
    assert!(matches!(rises[..], [60, 75, 90, 105, 120, 120, ..=0, 1..=60]), "{rises:?}");
}

#[test]
fn each_puzzle_of_a_streak_can_be_tried_again_for_nothing() {
    let mut player = Player::training(Drill::Streak);
    let first = player.play.game.level.seed.clone();
    player.solve();
    player.update(Command::RevisitPuzzle(0));
    assert!(player.play.outcome().is_some(), "not while the streak is on");
    player.go_on();
    player.miss();
    assert!(player.play.as_rated().is_at_results());

    player.update(Command::RevisitPuzzle(0));
    assert_eq!(player.play.game.level.seed, first);
    player.until(|play| play.game.record().is_some());
    player.miss();
    player.update(Command::NextPuzzle);
    assert!(player.play.as_rated().is_at_results());
    assert_eq!((player.results(), player.drill().played.len()), (vec![true, false], 2));
}

#[test]
fn a_missed_puzzle_comes_back_unrated_after_ten_others() {
    let home = TempDir::new().unwrap();
    let mut records = loaded(home.path());
    for number in 0..=10 {
        assert!(PlayerRatings::read(&records).due(None).next().is_none());
        records.history.add(attempt(number, 900, number > 0).into_history()).unwrap();
    }
    let mut player = Player::train_in(home, Drill::Rated(None));
    assert_eq!(player.play.game.level.seed, "0");
    player.solve();

    let ratings = &player.drill().ratings;
    assert_eq!((ratings.overall_history.len(), ratings.missed_count()), (11, 0));
}

#[test]
fn a_streak_ends_at_its_first_miss_and_takes_no_hint() {
    let mut player = Player::training(Drill::Streak);
    player.update(Command::Hint);
    assert_eq!(player.play.clue(), None);
    player.solve();
    player.go_on();
    player.miss();
    assert!(player.drill().is_over());

    player.go_on();
    let run = player.drill();
    assert_eq!((run.to_beat, run.solved(), run.ratings.overall_history.len()), (1, 0, 0));
}

#[test]
fn a_rush_goes_on_by_itself_until_its_time_is_up() {
    let mut player = Player::training(Drill::Rush);
    for finish in [Player::solve, Player::miss] {
        finish(&mut player);
        player.until(|play| play.as_rated().is_clock_running() && play.game.record().is_some());
    }
    player.until(|play| !play.as_rated().is_clock_running());
    assert_eq!((player.drill().seconds_left, player.drill().ratings.best_rush), (Some(0.0), 1));
    let played: Vec<_> = player.drill().played.iter().map(|served| served.solved).collect();
    assert_eq!(played, [Some(true), Some(false), None]);

    player.solve();
    assert_eq!(player.results(), [true, false]);
}

#[test]
fn a_damaged_stock_is_made_again() {
    for stock in [
        "format = 1\nstock = 'no'",
        "format = 1\n[[stock.puzzles]]\ntheme = 'fire'\nrating = 700\nsource = 'cpu_game'\nlevel = '['",
    ] {
        let home = TempDir::new().unwrap();
        files::write(&home.path().join("rated-stock.toml"), stock.as_bytes()).unwrap();
        Player::train_in(home, Drill::Rated(None)).solve();
    }
}

#[test]
fn the_weakest_theme_is_the_lowest_rated_and_a_solved_one_joins_the_mix() {
    let of = |theme, solved| RatedAttempt { theme, ..attempt(0, 900, solved) };
    let round = [of(Theme::Spin, true), of(Theme::Dig, false), of(Theme::Mods, false), of(Theme::Mods, true)];
    assert!(!PlayerRatings::of(round[..3].to_vec()).mix().contains(&Theme::Mods));
    let ratings = PlayerRatings::of(round.into_iter().cycle().take(12));
    assert_eq!(ratings.weakest_theme(), Some(Theme::Dig));
    assert!(ratings.mix().ends_with(&[Theme::Spin, Theme::Dig, Theme::Mods]));
}

#[test]
fn a_theme_that_is_the_only_one_played_has_the_overall_rating() {
    let ratings = PlayerRatings::of([attempt(0, 700, false)]);
    assert_eq!(ratings.in_theme(Theme::Fire).points, ratings.overall().points);
}

#[test]
fn the_order_of_play_does_not_make_a_theme_weak() {
    // Each theme is played in one stretch, by a player who is far stronger than a newcomer's rating.
    let stretch = |theme, wins| {
        (0..10).map(move |number| RatedAttempt { theme, ..attempt(number, 1500, number < wins) })
    };
    for order in [[0, 1, 2], [2, 1, 0], [1, 2, 0]] {
        let ratings_after = |wins: [i32; 3]| {
            let themes = [Theme::Fire, Theme::Dig, Theme::Spin];
            PlayerRatings::of(order.into_iter().flat_map(|index| stretch(themes[index], wins[index])))
        };
        assert_eq!(ratings_after([9, 9, 9]).weakest_theme(), None, "{order:?}");
        assert_eq!(ratings_after([9, 8, 9]).weakest_theme(), Some(Theme::Dig), "{order:?}");
    }
}

/// The ratings and the results of a player who solves a puzzle of their own strength half the time.
/// The puzzles are up to 100 points off the aim.
fn simulated(strength: i32, seed: usize) -> (Vec<i32>, Vec<bool>) {
    let mut ratings = PlayerRatings::of([]);
    let mut dice = Rng::stream(&seed.to_string(), "player");
    let play = |number| {
        let rating = ratings.aim(None) - 100 + dice.up_to(200) as i32;
        let chance = 1.0 / (1.0 + 10_f64.powf(f64::from(rating - strength) / 400.0));
        let solved = (dice.up_to(9999) as f64) < 10_000.0 * chance;
        ratings.add(attempt(number, rating, solved));
        solved
    };
    let results = (0..100).map(play).collect();
    (ratings.overall_history, results)
}

#[test]
fn a_player_of_fixed_strength_settles_and_then_solves_three_in_four() {
    // The puzzles rise gently, so the strongest player needs longer to reach theirs.
    for (strength, count) in [(800, 30), (1200, 30), (1600, 30), (2000, 60)] {
        let players: Vec<_> = (0..100).map(|seed| simulated(strength, seed)).collect();
        let error =
            players.iter().map(|(ratings, _)| (ratings[count - 1] - strength).abs()).sum::<i32>() / 100;
        let steps = players.iter().flat_map(|(ratings, _)| ratings[29..].windows(2));
        let step = steps.map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
        let percent =
            players.iter().flat_map(|(_, results)| &results[count..]).filter(|&&solved| solved).count()
                / (100 - count);
        println!(
            "strength {strength}: {error} off after {count}, then steps of up to {step} and {percent}% solved"
        );
        assert!(
            error < 90 && step < 45 && (71..=79).contains(&percent),
            "{strength}: {error}, {step}, {percent}"
        );
    }
}

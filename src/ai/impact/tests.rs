use super::*;
use crate::mods::game::Failure;
use crate::rules::Hook;
use crate::store::Starter;

/// The first seed's games, with `source` after a mod that pays 1 for each piece.
fn first_pair(source: &str, rules: RuleSet) -> Result<Impact, Failure> {
    let other =
        Script::new("other", "other.lua".into(), "function onLock(_, it) it.score = it.score + 1 end");
    let scripts = [other, Script::new("mine", "mine.lua".into(), source)];
    let experiment = Experiment::new(&Level::blank("test"), 0, &scripts, "Mine").under(rules);
    Ok(Impact { pairs: Vec::from_iter(experiment.run(0, &Arc::default())?) })
}

fn paid(impact: &Impact, source: Income) -> Tally {
    impact.income().into_iter().find(|(other, _)| *other == source).unwrap().1
}

#[test]
fn each_hook_is_credited_with_what_it_paid_under_both_families() {
    let source = "function onTurnEnd(_, turn) turn.score = 7 end
                  function onChain(_, link) link.score = link.score - 3 end";
    for rules in [RuleSet::Tsu, RuleSet::Tetromino] {
        let impact = first_pair(source, rules).unwrap();
        let GamePair { without, with } = &impact.pairs[0];
        assert_eq!(paid(&impact, Income::Hook(Hook::TurnEnd)), Tally { count: PIECES, points: 700 });
        assert_eq!(paid(&impact, Income::Hook(Hook::Chain)).mean(), Some(-3));
        assert_eq!(impact.income().len(), 3);
        assert_eq!(impact.income().iter().map(|(_, tally)| tally.points).sum::<i64>(), with.score);
        assert_eq!(without.income.iter().map(|(_, points)| points).sum::<i64>(), without.score);

        let best = impact.best_chains()[0];
        assert_eq!(Some(best.points), with.chains.iter().map(|(_, points)| *points).max());
        assert!(best.state.grid.filled().count() >= 4);
    }
}

#[test]
fn both_games_of_a_pair_are_dealt_the_same_pieces() {
    let impact = first_pair("mod = {}", RuleSet::Tsu).unwrap();
    let GamePair { without, with } = &impact.pairs[0];
    assert!(with.chains.len() > 1);
    assert_eq!((without.score, &without.chains), (with.score, &with.chains));
}

#[test]
fn the_median_of_an_even_number_of_games_lies_between_the_middle_two() {
    let game = |score| PlayedGame { score, ..PlayedGame::default() };
    let pair = |(without, with)| GamePair { without: game(without), with: game(with) };
    let impact = Impact { pairs: [(90, 5), (10, 10), (20, 40), (30, 70)].map(pair).into() };
    assert_eq!((impact.median_scores(), impact.lower_and_higher()), ([25, 25], [1, 2]));
}

#[test]
fn timers_fire_and_cards_are_picked() {
    let source =
        "function beforeGame(game) for timer = 1, 5 do game:after(600 * timer, 'timer' .. timer) end end
                  function onTimer(game) game:offer('Take', { { name = 'coin' } }) end
                  function onPick(_, pick) pick.score = 5 end";
    let impact = first_pair(source, RuleSet::Tsu).unwrap();
    assert_eq!(paid(&impact, Income::Hook(Hook::Pick)), Tally { count: 5, points: 25 });
}

#[test]
fn an_error_that_the_cpu_could_play_around_is_reported_with_its_line() {
    let failure = first_pair("function onChain(_, link)\n  error('no')\nend", RuleSet::Tsu).err().unwrap();
    assert!(failure.to_string().starts_with("mine.lua:2: no"), "{failure}");
}

#[test]
fn every_starting_point_runs_under_both_families() {
    for starter in Starter::ALL {
        for rules in [RuleSet::Tsu, RuleSet::Tetromino] {
            let impact = first_pair(starter.source, rules).unwrap();
            assert!(!impact.pairs[0].with.chains.is_empty(), "{}", starter.title);
        }
    }
}

use super::*;
use crate::ai::cpu::Opponent;
use crate::rules::RuleSet;
use crate::store::Place;

fn after_winning(names: &[&str]) -> (Campaign, Progress, TempDir) {
    let home = TempDir::new().unwrap();
    let store = Store::at(home.path());
    let mut progress = Progress::new(&store);
    for &name in names {
        progress.record_at(&Place::Bundled(name.into()), Best { solved: true, ..Best::default() }).unwrap();
    }
    (Campaign::read(&store), progress, home)
}

#[test]
fn continue_starts_at_the_first_lesson_and_then_stays_in_a_pack_that_is_begun() {
    let next = |names| {
        let (campaign, progress, _home) = after_winning(names);
        campaign.to_continue(&progress).unwrap().place.clone()
    };
    assert_eq!(next(&[]), Place::Bundled("basics/01-first-pop".into()));
    assert_eq!(next(&["lines/01-a-full-row"]), Place::Bundled("lines/02-stand-it-up".into()));
}

#[test]
fn each_family_has_its_own_way_up_the_same_ladder() {
    let (campaign, progress, _home) = after_winning(&["ladder/12-chiku-tetromino"]);
    for (family, beaten) in RuleSet::FAMILIES.into_iter().zip([&[][..], &["chiku"]]) {
        let ladder = campaign.ladder_of(family, &progress);
        let id = |rung: &Rung<'_>| rung.opponent.id.as_str();
        assert!(ladder.iter().map(id).eq(Opponent::all().iter().map(|opponent| opponent.id.as_str())));
        assert_eq!(ladder.iter().filter(|rung| rung.is_beaten).map(id).collect::<Vec<_>>(), beaten);
        for rung in &ladder {
            assert_eq!(rung.file.level.rules_of(rung.file.level.sides()[1]), rung.opponent.rules);
        }
        assert_eq!(campaign.after(&ladder[0].file.place).unwrap().place, ladder[1].file.place);
        assert!(campaign.after(&ladder[7].file.place).is_none());
    }
    assert!(campaign.ladder(&progress)[1].is_beaten);
}

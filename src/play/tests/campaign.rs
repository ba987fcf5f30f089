use super::*;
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
fn each_win_on_the_ladder_opens_the_next_opponent() {
    let (campaign, progress, _home) = after_winning(&["ladder/01-mame"]);
    let ladder = campaign.ladder(&progress);
    let open: Vec<_> = ladder.iter().filter(|rung| rung.is_open).map(|rung| &*rung.opponent.id).collect();
    assert_eq!((ladder.len(), open), (8, vec!["mame", "chiku"]));
    assert_eq!(campaign.after(&ladder[0].file.place).unwrap().place, ladder[1].file.place);
    assert!(campaign.after(&ladder[7].file.place).is_none());
}

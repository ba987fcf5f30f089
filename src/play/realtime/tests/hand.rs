//! The piece and the cursor in the player's hands: what mods draw of them, and the settings that shape them.

use super::*;
use crate::ai::cpu::Style;
use crate::rules::drawing::Element;
use crate::rules::{Facing, Note, Pos};

const PAIRS: &str = "mode = 'puzzle'\nboard = [{ queue = [[4, 2], [1, 1], [2, 2]] }]";

const AIM_LINE: &str = "
    mod = { actions = { poke = { target = 'cell' } } }
    function act() end
    function onLock(_, piece) piece.score = calls or 1 end
    function draw(game, canvas, hand)
      if hand.cursor then
        canvas:text{ text = hand.cursor.action .. hand.cursor.x .. hand.cursor.y }
      elseif hand.piece then
        BODY
        local from, to = hand.piece.cells[1], hand.piece.landing[1]
        canvas:text{ text = hand.piece.name .. from.x .. ' ' .. to.name .. to.x .. to.y }
      end
    end";

fn texts(simulation: &Simulation) -> Vec<&str> {
    let items = simulation.board_loop().scene.overlay.items.iter();
    items
        .filter_map(
            |item| if let Element::Text { text, .. } = &item.drawn.element { Some(&**text) } else { None },
        )
        .collect()
}

fn steering(body: &str) -> Simulation {
    let mut simulation = simulation(PAIRS, &[&AIM_LINE.replace("BODY", body)]);
    simulation.until(BoardLoop::is_steering);
    simulation
}

impl Simulation {
    /// Taps a button, and lets the piece come to a stand.
    fn steer(&mut self, button: Button) {
        self.tap(&[button]);
        self.advance(0.5);
    }
}

#[test]
fn the_drawing_follows_the_piece_and_the_cursor_and_changes_no_result() {
    let mut simulation = steering("calls = 50");
    assert_eq!(texts(&simulation), ["pair3 red31"]);
    simulation.steer(Left);
    assert_eq!(texts(&simulation), ["pair2 red21"]);
    simulation.slots[0].choose_next_action();
    simulation.slots[0].point_at(Pos::new(4, 1));
    assert!(simulation.is_in_motion());
    simulation.advance(0.0);
    assert_eq!(texts(&simulation), ["poke52"]);

    simulation.slots[0].put_cursor_away();
    simulation.steer(Button::Drop);
    simulation.advance(2.0);
    assert_eq!((texts(&simulation), simulation.board_loop().state.score), (vec!["pair3 green31"], 1));
    assert!(!simulation.is_in_motion() || !simulation.board_loop().scene.is_still());
    let turns = &simulation.slots[0].session.record().unwrap().turns;
    assert!(turns[0].notes().any(|note| matches!(note, Note::Warn(text) if text.contains("may only draw"))));
}

#[test]
fn a_draw_that_gets_stuck_on_the_hand_stops_no_game() {
    let mut simulation =
        steering("if hand.piece.cells[1].x == 2 then string.find(('b'):rep(60), ('b*'):rep(30) .. 'c') end");
    simulation.steer(Left);
    simulation.steer(Button::Drop);
    simulation.until(|board_loop| board_loop.state.turn == 1);
    assert_eq!((simulation.board_loop().state.score, simulation.slots[0].session.faults()), (1, &[][..]));
}

#[test]
fn an_arrow_plays_its_action_unless_a_cursor_is_out() {
    let source =
        "mod = { deals_pieces = false, actions = { west = { key = 'Left' }, poke = { target = 'cell' } } }
        function act(_, action) action.score = 1 end";
    let mut simulation = simulation("[[board]]", &[source]);
    simulation.until(BoardLoop::is_ready);
    for arrow in [Facing::West, Facing::East] {
        simulation.slots[0].press_arrow(arrow);
        simulation.advance(0.5);
    }
    simulation.slots[0].choose_next_action();
    assert!(
        simulation.slots[0].can_put_cursor_away() && simulation.slots[0].action_on(Facing::West).is_none()
    );
    assert_eq!(simulation.moves().iter().map(|played| played.long_token()).collect::<Vec<_>>(), ["west"]);
}

#[test]
fn the_lock_delay_is_a_setting_under_every_rule_set() {
    for rules in ["classic", "tsu", "tetromino"] {
        let first_lock = |delay: u32| {
            let source = format!("mod = {{ settings = {{ lock_delay = {delay}, speed = 2000 }} }}");
            let mut simulation = simulation(&format!("rules = '{rules}'"), &[&source]);
            simulation.start();
            simulation.until(|board_loop| board_loop.state.turn == 1)
        };
        assert_eq!(first_lock(100) - first_lock(10), 90, "{rules}");
    }
}

#[test]
fn mods_and_the_cpu_see_as_far_as_the_preview() {
    for (rules, previews) in [("tsu", 0), ("tsu", 6), ("tetromino", 0), ("tetromino", 1)] {
        let level = format!("rules = '{rules}'\nsettings = {{ previews = {previews}, hold = false }}");
        let config = GameConfig::of(&level, &["function nextPiece() end"]);
        let mut simulation = Simulation::solo_cpu(config, Style::of_strength(2).unwrap(), 3);
        simulation.run_blocking(3000).unwrap();
        let state = &simulation.board_loop().state;
        assert_eq!((state.turn, state.dealt.len()), (3, 1 + previews), "{rules}");
    }
}

//! Playing on a phone, by touch alone.

use egui::{TouchDeviceId, TouchId, TouchPhase, Vec2};

use super::actions::{PLUCK, playing};
use super::*;
use crate::rules::{Facing, Move};
use crate::ui::screen::Navigation;

pub const UPRIGHT: Vec2 = vec2(390.0, 844.0);
pub const ON_ITS_SIDE: Vec2 = vec2(844.0, 390.0);

impl Window {
    pub(super) fn resized(mut self, size: Vec2) -> Self {
        self.harness.set_size(size);
        self.harness.run_steps(4);
        self
    }

    pub(super) fn play_bundled(&mut self, name: &str) {
        let campaign = &self.app().shell.campaign;
        let index = campaign.index_of(&Place::Bundled(name.into())).unwrap();
        self.navigate(Navigation::Play(campaign.levels[index].file.clone().unwrap()));
        self.until("a board", |window| window.board_loop().is_some());
    }

    /// Sends what a browser sends for a finger. Only the first finger, number 0, also moves the pointer.
    fn finger(&mut self, number: u64, phase: TouchPhase, pos: Pos2) {
        let button = |pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        if phase != TouchPhase::Move {
            self.harness.input_mut().events.push(button(phase == TouchPhase::Start));
            self.harness.step();
        }
        let events = &mut self.harness.input_mut().events;
        match phase {
            _ if number > 0 => {}
            TouchPhase::Start => events.push(button(true)),
            TouchPhase::Move => events.push(Event::PointerMoved(pos)),
            _ => events.extend([button(false), Event::PointerGone]),
        }
        events.push(Event::Touch {
            device_id: TouchDeviceId(0),
            id: TouchId(number),
            phase,
            pos,
            force: None,
        });
        self.harness.step();
    }

    pub(super) fn tap_at(&mut self, pos: Pos2) {
        self.finger(0, TouchPhase::Start, pos);
        self.finger(0, TouchPhase::End, pos);
        self.harness.run_steps(2);
    }

    #[track_caller]
    fn place_of(&mut self, label: &str) -> Pos2 {
        self.until(label, |window| window.harness.query_all_by_label(label).next().is_some());
        self.harness.get_all_by_label(label).last().unwrap().scroll_to_me();
        self.harness.run_steps(12);
        self.harness.get_all_by_label(label).last().unwrap().rect().center()
    }

    #[track_caller]
    pub(super) fn touch(&mut self, labels: &[&str]) {
        for label in labels {
            let pos = self.place_of(label);
            self.tap_at(pos);
        }
    }

    /// The column of the piece in hand, from 0, and where it faces.
    fn aim(&self) -> (usize, Facing) {
        let Move::Place { placement, .. } = self.board_loop().unwrap().piece.as_ref().unwrap().as_move()
        else {
            panic!("no piece")
        };
        (placement.column, placement.facing)
    }
}

fn phone_playing(level: &str, size: Vec2) -> Window {
    let mut window = Window::at_home().resized(size);
    window.play_bundled(level);
    window.wait_for_pair();
    window
}

#[test]
fn a_blob_puzzle_is_lost_taken_back_and_won_either_way_up() {
    for size in [UPRIGHT, ON_ITS_SIDE] {
        let mut window = phone_playing("basics/03-knock-on", size);
        window.touch(&["Right", "Right", "Right", "Drop", "Undo"]);
        window.wait_for_pair();
        window.tap_at(window.square(2, 8));
        assert_eq!(window.aim(), (1, Facing::North), "a tap on the board only moves the pair");
        window.touch(&["Left", "Drop", "Next level"]);
        window.wait_for("Lie down");
    }
}

#[test]
fn a_tetromino_puzzle_is_won_with_a_hint_the_hold_and_two_fingers() {
    let mut window = phone_playing("lines/05-not-yet", UPRIGHT);
    window.touch(&["Hint", "Hint", "Hint"]);
    window.wait_for("Swap with the hold");
    window.touch(&["Hold", "Turn left", "Turn left", "Drop"]);
    window.wait_for_pair();

    let [left, turn] = ["Left", "Turn right"].map(|label| window.place_of(label));
    window.finger(0, TouchPhase::Start, left);
    window.finger(1, TouchPhase::Start, turn);
    window.finger(1, TouchPhase::End, turn);
    window.until("the wall", |window| window.aim() == (0, Facing::East));
    window.finger(0, TouchPhase::End, left);
    window.touch(&["Drop"]);
    window.wait_for("Solved!");
}

#[test]
fn the_practice_board_is_painted_and_a_held_undo_takes_it_all_back() {
    let mut window = Window::at_home();
    window.click("Practice");
    window.click("Free building");
    let mut window = window.resized(UPRIGHT);
    window.wait_for_pair();
    let board =
        |window: &Window| window.board_loop().unwrap().outcome().grid.to_string().trim().replace('\n', " ");

    window.touch(&["Paint", "Brush: red"]);
    window.tap_at(window.square(1, 5));
    window.tap_at(window.square(1, 5));
    window.finger(0, TouchPhase::Start, window.square(5, 1));
    window.finger(0, TouchPhase::Move, window.square(6, 1));
    window.finger(0, TouchPhase::End, window.square(6, 1));
    window.until("four cells", |window| board(window) == "R..... R...RR");

    let undo = window.place_of("Undo");
    window.finger(0, TouchPhase::Start, undo);
    window.until("an empty board", |window| window.board_loop().unwrap().outcome().grid.is_empty());
    window.finger(0, TouchPhase::End, undo);
    window.touch(&["More", "Garbage: 6"]);
    window.until("garbage", |window| board(window) == "OOOOOO");
}

#[test]
fn an_action_is_aimed_by_one_tap_and_played_by_the_next() {
    let mut window = playing(&[("scripts/kit.lua", PLUCK)]).resized(UPRIGHT);
    window.touch(&["Pluck"]);
    window.tap_at(window.square(1, 3));
    window.touch(&["Down"]);
    assert_eq!(window.board_loop().unwrap().outcome().turn, 0);
    window.tap_at(window.square(1, 2));
    window.wait_for("Solved!");
}

#[test]
fn a_card_is_picked_by_a_tap() {
    let cards = "function afterTurn(game) game:offer('Prize', { { name = 'small' }, { name = 'big' } }) end
        function onPick(_, pick) pick.score = pick.name == 'big' and 100 or 1 end";
    let mut window = playing(&[("scripts/kit.lua", &format!("{PLUCK} {cards}"))]).resized(UPRIGHT);
    window.touch(&["Drop", "Big"]);
    window.wait_for_score(100);
}

#[test]
fn a_finger_scrolls_the_level_list_without_opening_a_level() {
    let mut window = Window::new().resized(UPRIGHT);
    // egui scrolls by dragging only once it has seen a touch.
    window.touch(&["First pops"]);
    let start = window.place_of("Big family");
    window.finger(0, TouchPhase::Start, start);
    for step in 1..=10 {
        window.finger(0, TouchPhase::Move, start - vec2(0.0, 20.0 * step as f32));
    }
    window.finger(0, TouchPhase::End, start - vec2(0.0, 200.0));
    assert!(window.board_loop().is_none());
    assert!(window.harness.get_by_label("Big family").rect().center().y < start.y - 150.0);
}

#[test]
fn a_touch_brings_the_buttons_to_a_wide_window_and_a_key_takes_them_away() {
    let mut window = phone_playing("basics/03-knock-on", vec2(1180.0, 820.0));
    let shown = |window: &Window| (window.shows("Turn left"), window.shows("Esc: Back"));
    assert_eq!(shown(&window), (false, true));
    window.tap_at(window.square(1, 8));
    assert_eq!((shown(&window), window.aim()), ((true, false), (0, Facing::North)));
    window.press(&[Key::ArrowRight]);
    assert_eq!(shown(&window), (false, true));
}

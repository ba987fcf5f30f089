//! Which cells an event sets moving, and for how many frames.
//!
//! The next piece comes when the last cell has landed, so this uses whole numbers, which are the same on every machine.

use super::timing::{ROW, Timing};
use crate::rules::{Cell, Event, Fall, Pos, Slide};

/// A cell that is this near its square has arrived.
const MARGIN: i64 = ROW as i64 / 1000;

/// One cell's way to a square. That is downward, unless garbage or a mod is moving it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Flight {
    pub cell: Cell,
    pub from: Pos,
    pub to: Pos,
    /// The frames before it starts.
    pub pause: u32,
    /// The frames until it has arrived, with the pause. At least 1.
    pub frames: u32,
}

impl Timing {
    /// The flight of each cell that `event` moves or adds.
    pub fn flights(&self, event: &Event) -> Vec<Flight> {
        match event {
            Event::Land(falls) | Event::Fall(falls) => {
                let flight = |(index, fall): (usize, &Fall)| {
                    let is_half_of_pair =
                        matches!(event, Event::Land(_)) && index < 2 && fall.cell.is_color();
                    let pause = if is_half_of_pair { self.split[index] } else { 0 };
                    self.flight(fall.cell, fall.start(), fall.to, pause)
                };
                falls.iter().enumerate().map(flight).collect()
            }
            Event::BoardEdit(edit) => {
                let flight = |&Slide { cell, from, to }: &Slide| self.flight(cell, from.unwrap_or(to), to, 0);
                edit.slides.iter().map(flight).collect()
            }
            Event::Link(_) | Event::Attack(_) | Event::Spin(..) | Event::Paid(..) => Vec::new(),
        }
    }

    fn flight(&self, cell: Cell, from: Pos, to: Pos, pause: u32) -> Flight {
        let squared_rows = from.x.abs_diff(to.x).pow(2) + from.y.abs_diff(to.y).pow(2);
        let squared_distance = squared_rows as i64 * i64::from(ROW).pow(2);
        let mut covered = MARGIN;
        let mut moving_frames = 0;
        while covered * covered < squared_distance {
            covered += i64::from(self.loose_speed(moving_frames));
            moving_frames += 1;
        }
        let frames = if moving_frames == 0 { 1 } else { pause + moving_frames };
        Flight { cell, from, to, pause, frames }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RuleSet;

    /// The frames of a flight as stored replays expect them, worked out in floating point.
    fn frames_in_floats([first, gain, top]: [f32; 3], from: [f32; 2]) -> u32 {
        let mut way = from;
        let has_arrived = |&frame: &u32| {
            let by = (first + gain * frame as f32).min(top);
            let distance = way[0].hypot(way[1]);
            way = way.map(|axis| axis - by * (axis / distance));
            distance <= by + 0.001
        };
        1 + (0..).find(has_arrived).unwrap()
    }

    #[test]
    fn every_flight_on_the_largest_board_takes_the_frames_that_replays_expect() {
        for (rules, speeds) in [
            (RuleSet::Classic, [0.4, 0.0, 0.4]),
            (RuleSet::Tsu, [1.0 / 16.0, 3.0 / 256.0, 0.5]),
            (RuleSet::Tetromino, [0.15, 0.08, 1.0]),
        ] {
            // Only a new cell comes from above the board, and that falls straight.
            for (x, y) in (0..32).flat_map(|x| (0..if x == 0 { 120 } else { 68 }).map(move |y| (x, y))) {
                let flight = Timing::of(rules).flight(Cell::RED, Pos::new(x, y), Pos::new(0, 0), 0);
                assert_eq!(
                    flight.frames,
                    frames_in_floats(speeds, [x as f32, y as f32]),
                    "{rules:?} {x} {y}"
                );
            }
        }
    }
}

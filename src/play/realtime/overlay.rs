//! What the mods have drawn, on its way from one turn's drawing to the next.

use crate::rules::drawing::{Drawing, Drawn, Element, Picture};
use crate::rules::{Event, Grid, Pos};

/// How long the change from one drawing to the next takes.
const CHANGE_FRAMES: u32 = 18;

/// How long a highlight pulses. It then holds still, so that a game that waits for the player needs no painting.
const PULSE_FRAMES: u32 = 180;
const PULSES: f32 = 3.0;

/// How long a picture shows the points that it has fired at.
const FIRING_FRAMES: u32 = 40;
/// The frames between two pictures that fire one after the other.
const FIRING_GAP: u32 = 9;

/// Some points that `game:credit` has named, which the pictures with that label show.
#[derive(Clone, Serialize, Deserialize)]
struct Firing {
    label: String,
    points: i64,
    /// The frames until its turn comes.
    wait: u32,
    age: u32,
}

/// How an item differs from the drawing before.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Change {
    Stays,
    Comes,
    Goes,
    /// It is a bar, and had this value before.
    Moves(f64),
}

/// One element of a drawing, as it is being shown.
#[derive(Clone, Serialize, Deserialize)]
pub struct Item {
    /// The element, moved along with the cells that it was drawn on.
    pub drawn: Drawn,
    pub change: Change,
    /// Whether it was drawn on cells, rather than on empty squares.
    pub is_on_cells: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Overlay {
    pub items: Vec<Item>,
    /// Whether anything has stood beside the board. The room for it stays, so that the board does not jump.
    pub needs_room: bool,
    firings: Vec<Firing>,
    /// The frames since the last drawing came.
    frames: u32,
}

impl Overlay {
    /// An overlay that shows `drawing`, with nothing in motion.
    pub fn at_rest(drawing: &Drawing, grid: &Grid) -> Self {
        let mut overlay = Self::default();
        overlay.change_to(drawing, grid);
        Self { frames: PULSE_FRAMES, ..overlay }
    }

    /// Starts the change to a new drawing, which was made for `grid`.
    pub fn change_to(&mut self, drawing: &Drawing, grid: &Grid) {
        let mut old = std::mem::take(&mut self.items);
        old.retain(|item| item.change != Change::Goes);
        for drawn in &drawing.0 {
            let change = match old.iter().position(|item| looks_alike(&item.drawn, drawn)) {
                Some(index) => {
                    old.remove(index);
                    Change::Stays
                }
                None => change_of_new(&drawn.element, &old),
            };
            let mut drawn = drawn.clone();
            let is_filled = |pos: &Pos| grid.get(*pos).is_some_and(|cell| !cell.is_empty());
            self.needs_room |= drawn.element.is_beside_the_board();
            self.items.push(Item {
                is_on_cells: drawn.element.anchors().iter().all(is_filled),
                drawn,
                change,
            });
        }
        // Only shapes fade out. Fading words would lie over those that take their place.
        old.retain(|item| match &item.drawn.element {
            Element::Mark { text, .. } => text.is_empty(),
            element => {
                matches!(element, Element::Highlight { .. } | Element::Line { .. } | Element::Stroke { .. })
            }
        });
        self.items.extend(old.into_iter().map(|item| Item { change: Change::Goes, ..item }));
        self.frames = 0;
    }

    /// Takes on a drawing of the same turn at once. What was on its way in goes on with that.
    pub fn adjust_to(&mut self, drawing: &Drawing, grid: &Grid) {
        let before = self.clone();
        self.change_to(drawing, grid);
        self.frames = before.frames;
        self.items.retain(|item| item.change != Change::Goes);
        for item in &mut self.items {
            let old = before.items.iter().find(|old| old.change != Change::Goes && old.drawn == item.drawn);
            item.change = old.map_or(Change::Stays, |old| old.change);
        }
    }

    /// Lets the pictures fire in turn at the points that an event names. Together they take no longer than one
    /// firing, so that they keep up with a chain.
    pub fn fire(&mut self, event: &Event) {
        let has_picture = |label: &str| {
            let mut elements = self.items.iter().map(|item| &item.drawn.element);
            elements
                .any(|element| matches!(element, Element::Picture(it) if it.credit.as_deref() == Some(label)))
        };
        let mut credits = event.credits();
        credits.retain(|&(label, _)| has_picture(label));
        let gap = FIRING_GAP.min(FIRING_FRAMES / credits.len().max(1) as u32);
        for ((label, points), turn) in credits.into_iter().zip(0..) {
            self.firings.push(Firing { label: label.to_owned(), points, wait: turn * gap, age: 0 });
        }
    }

    /// The points that a picture is firing at, and how far it is through that, from 0 to 1.
    pub fn firing(&self, picture: &Picture) -> Option<(i64, f32)> {
        let label = picture.credit.as_ref()?;
        let firing = self.firings.iter().rfind(|firing| firing.wait == 0 && firing.label == *label)?;
        Some((firing.points, firing.age as f32 / FIRING_FRAMES as f32))
    }

    /// Whether anything that is drawn has a tooltip.
    pub fn has_tips(&self) -> bool {
        self.items.iter().any(|item| !item.drawn.tip.is_empty())
    }

    /// Keeps marks and lines on the cells that an event moves.
    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::Fall(falls) => self.carry(|pos| match falls.iter().find(|fall| fall.start() == pos) {
                Some(fall) => Some(fall.to),
                None => Some(pos),
            }),
            Event::BoardEdit(edit) => {
                self.carry(|pos| match edit.slides.iter().find(|slide| slide.from == Some(pos)) {
                    Some(slide) => Some(slide.to),
                    None if edit.gone.contains(&pos) => None,
                    None => Some(pos),
                })
            }
            _ => {}
        }
    }

    /// Moves the items along with their cells. `destination` says where the cell of a square goes, or that it is gone.
    pub fn carry(&mut self, destination: impl Fn(Pos) -> Option<Pos>) {
        let carry = |anchor: &mut Pos| destination(*anchor).map(|to| *anchor = to).is_some();
        self.items.retain_mut(|item| !item.is_on_cells || item.drawn.element.anchors().iter_mut().all(carry));
    }

    /// Whether any text or bar stands beside the board now.
    pub fn has_readouts(&self) -> bool {
        self.items.iter().any(|item| item.drawn.element.is_beside_the_board())
    }

    pub fn tick(&mut self) {
        self.frames = self.frames.saturating_add(1);
        self.firings.retain_mut(|firing| {
            firing.age += u32::from(firing.wait == 0);
            firing.wait = firing.wait.saturating_sub(1);
            firing.age < FIRING_FRAMES
        });
        if self.frames == CHANGE_FRAMES {
            self.items.retain(|item| item.change != Change::Goes);
        }
    }

    /// How far the changes have come, from 0 to 1.
    pub fn progress(&self) -> f32 {
        (self.frames as f32 / CHANGE_FRAMES as f32).min(1.0)
    }

    /// The brightness of a pulsing highlight. It goes from 0 to 1 and back, a few times.
    pub fn pulse(&self) -> f32 {
        let turns = PULSES * self.frames.min(PULSE_FRAMES) as f32 / PULSE_FRAMES as f32;
        0.5 - 0.5 * (std::f32::consts::TAU * turns).cos()
    }

    pub fn is_still(&self) -> bool {
        self.firings.is_empty()
            && self.items.iter().all(|item| match item.drawn.element {
                Element::Highlight { pulses: true, .. } => self.frames >= PULSE_FRAMES,
                _ => item.change == Change::Stays || self.frames >= CHANGE_FRAMES,
            })
    }
}

/// Whether one takes the place of the other with no entrance. A picture does so wherever it has moved to.
fn looks_alike(old: &Drawn, new: &Drawn) -> bool {
    match (&old.element, &new.element) {
        (Element::Picture(old), Element::Picture(new)) => old.path == new.path,
        _ => (&old.element, old.color) == (&new.element, new.color),
    }
}

/// How an element that is not among `old` comes in. A bar moves from an old one of the same label and place.
fn change_of_new(new: &Element, old: &[Item]) -> Change {
    let Element::Bar { at: new_at, label: new_label, .. } = new else { return Change::Comes };
    let value = old.iter().find_map(|item| match &item.drawn.element {
        Element::Bar { at, label, value, .. } if (at, label) == (new_at, new_label) => Some(*value),
        _ => None,
    });
    value.map_or(Change::Comes, Change::Moves)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parts::Paint;
    use crate::rules::{Cell, Fall, Hook, Note, Payment};

    fn drawing(elements: impl IntoIterator<Item = Element>) -> Drawing {
        Drawing(
            elements
                .into_iter()
                .map(|element| Drawn { element, color: Paint::Like(Cell::RED), tip: String::new() })
                .collect(),
        )
    }

    fn mark(x: usize, y: usize) -> Element {
        Element::Mark { at: Pos::new(x, y), sign: None, text: String::new() }
    }

    fn bar(value: f64) -> Element {
        Element::Bar { at: None, width: 1.0, label: "Heat".into(), value, max: 9.0 }
    }

    fn shown(overlay: &Overlay) -> Vec<(Element, Change)> {
        overlay.items.iter().map(|item| (item.drawn.element.clone(), item.change)).collect()
    }

    #[test]
    fn a_mark_goes_with_its_cell_and_one_on_an_empty_square_stays() {
        let mut grid = Grid::new(2, 4);
        grid[Pos::new(0, 2)] = Cell::RED;
        grid[Pos::new(1, 0)] = Cell::BLUE;
        let mut overlay = Overlay::at_rest(&drawing([mark(0, 2), mark(0, 1), mark(1, 0)]), &grid);
        for from in [2, 1] {
            overlay.follow(&Event::Fall(vec![Fall { cell: Cell::RED, from, to: Pos::new(0, from - 1) }]));
        }
        overlay.carry(|pos| Some(pos).filter(|pos| pos.x == 0));
        let elements: Vec<_> = shown(&overlay).into_iter().map(|(element, _)| element).collect();
        assert_eq!(elements, [mark(0, 0), mark(0, 1)]);
    }

    #[test]
    fn pictures_fire_in_turn_at_the_points_that_are_credited_to_them() {
        let pictures = ["a", "b"].map(|label| Picture {
            image: None,
            path: String::new(),
            at: None,
            size: 1.0,
            text: String::new(),
            is_behind: false,
            credit: Some(label.into()),
        });
        let mut overlay =
            Overlay::at_rest(&drawing(pictures.clone().map(Element::Picture)), &Grid::new(2, 4));
        let notes = [("b", 7), ("c", 1), ("a", 5)]
            .map(|(label, points)| Note::Credit { label: label.into(), points });
        overlay.fire(&Event::Paid(Hook::Chain, Payment { notes: notes.into(), ..Payment::default() }));
        let points = |overlay: &Overlay| pictures.each_ref().map(|it| Some(overlay.firing(it)?.0));
        assert_eq!(points(&overlay), [None, Some(7)]);
        (0..FIRING_GAP).for_each(|_| overlay.tick());
        assert_eq!(points(&overlay), [Some(5), Some(7)]);
        (0..FIRING_FRAMES).for_each(|_| overlay.tick());
        assert!(overlay.is_still());
    }

    #[test]
    fn only_what_differs_is_animated_and_it_comes_to_rest() {
        let grid = Grid::new(2, 4);
        let mut overlay = Overlay::at_rest(&drawing([mark(0, 0), mark(1, 0), bar(2.0)]), &grid);
        assert!(overlay.is_still());
        overlay.change_to(&drawing([mark(1, 0), mark(1, 1), bar(5.0)]), &grid);
        let changes: Vec<_> = shown(&overlay).into_iter().map(|(_, change)| change).collect();
        assert_eq!(changes, [Change::Stays, Change::Comes, Change::Moves(2.0), Change::Goes]);
        assert!(!overlay.is_still());
        (0..CHANGE_FRAMES).for_each(|_| overlay.tick());
        assert!(overlay.is_still() && overlay.items.len() == 3);
    }
}

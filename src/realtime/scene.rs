//! What a board looks like at this frame. It lags behind the rules while a turn plays back.

use std::collections::HashMap;

use super::falling::Flight;
use super::timing::{ROW, Timing};
use crate::game::Record;
use crate::rules::tetromino::Feat;
use crate::rules::{Cell, Event, Grid, Hook, Link, Note, Pos, Turn};

const BANNER_FRAMES: f32 = 9.0;
const SQUASH_FRAMES: u64 = 18;
const BURST_FRAMES: u64 = 26;
const POPUP_FRAMES: u64 = 80;
const SAYINGS: usize = 4;

/// How many frames the confetti of a win lasts.
pub const CELEBRATION: u32 = 110;

/// Where the game-over picture is after this many frames: in cells right of a six-wide board's
/// left edge, and in twelfths of its height below its top.
pub fn sway(frames: u32) -> [f32; 2] {
    let angle = |period: u32| std::f32::consts::TAU * (frames % period) as f32 / period as f32;
    [-angle(300).sin(), 6.0 - 3.0 * angle(3000).cos()]
}

/// A cell on its way to a square.
pub struct Falling {
    pub cell: Cell,
    /// In columns and rows.
    pub at: [f32; 2],
    pub to: Pos,
    flight: Flight,
    /// The frames of its flight so far.
    age: u32,
}

impl Falling {
    fn new(flight: Flight) -> Self {
        let Flight { cell, from, to, .. } = flight;
        Self { cell, at: [from.x as f32, from.y as f32], to, flight, age: 0 }
    }

    pub fn has_started(&self) -> bool {
        self.age > self.flight.pause
    }

    /// Goes on by a frame, and says whether it has arrived.
    fn advance(&mut self, timing: &Timing) -> bool {
        let speed = self.age.checked_sub(self.flight.pause).map_or(0, |frame| timing.loose_speed(frame));
        let way = [self.to.x as f32 - self.at[0], self.to.y as f32 - self.at[1]];
        let share = (speed as f32 / ROW as f32 / way[0].hypot(way[1])).min(1.0);
        self.at = [0, 1].map(|axis| self.at[axis] + share * way[axis]);
        self.age += 1;
        self.age >= self.flight.frames
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PopupKind {
    /// At a place given in columns and rows.
    Link {
        chain: usize,
        points: i64,
        at: [f32; 2],
    },
    /// A line clear or a spin, at a row.
    Feat {
        feat: Feat,
        points: i64,
        row: f32,
    },
    /// Points outside a link.
    Bonus(i64),
    Saying(String),
}

pub struct Popup {
    pub kind: PopupKind,
    born: u64,
}

pub struct Scene {
    timing: &'static Timing,
    frame: u64,
    /// Falling cells are already at their ends here, and popping ones still in their places.
    pub grid: Grid,
    pub falling: Vec<Falling>,
    /// The link that is blinking, and the frame that it began.
    popping: Option<(Link, u64)>,
    landed: HashMap<Pos, u64>,
    bursts: Vec<(Pos, Cell, u64)>,
    popups: Vec<Popup>,
    /// When the all-clear banner came, and when it fades.
    banner: Option<(u64, Option<u64>)>,
    pub score: i64,
    /// The mods' lines for the side panel, in the order that they first came.
    pub panel: Vec<(String, String)>,
}

impl Scene {
    /// The starting board, before its opening.
    pub fn before(record: &Record) -> Self {
        Self {
            timing: Timing::of(record.state.settings().rules),
            // Late enough for a banner to have come before it.
            frame: BANNER_FRAMES as u64,
            grid: record.state.setup.grid.clone(),
            falling: Vec::new(),
            popping: None,
            landed: HashMap::new(),
            bursts: Vec::new(),
            popups: Vec::new(),
            banner: None,
            score: 0,
            panel: Vec::new(),
        }
    }

    /// The board at rest after the last turn.
    pub fn after(record: &Record) -> Self {
        let mut scene =
            Self { grid: record.state.grid.clone(), score: record.state.score, ..Self::before(record) };
        record.turns.iter().flat_map(Turn::notes).for_each(|note| scene.update_panel(note));
        let last_chain = record.turns.iter().rfind(|turn| turn.links().next().is_some());
        scene.banner =
            last_chain.filter(|turn| turn.all_clear() && scene.timing.banner.is_none()).map(|_| (0, None));
        scene
    }

    pub fn tick(&mut self) {
        self.frame += 1;
        let frame = self.frame;
        self.landed.retain(|_, born| frame - *born < SQUASH_FRAMES);
        self.bursts.retain(|(.., born)| frame - born < BURST_FRAMES);
        self.popups.retain(|popup| frame - popup.born < POPUP_FRAMES);
        self.banner = self.banner.filter(|_| self.banner().is_some_and(|(_, opacity)| opacity > 0.0));
    }

    /// Starts to show an event.
    pub fn begin(&mut self, event: Event) {
        self.score = self.score.saturating_add(event.points());
        for note in event.notes() {
            self.update_panel(note);
            if let Note::Say(text) = note {
                self.pop_up(PopupKind::Saying(text.clone()));
            }
        }
        match event {
            Event::Land(_) | Event::Fall(_) | Event::BoardEdit(_) => {
                if let Event::BoardEdit(edit) = &event {
                    self.bursts.extend(edit.gone.iter().map(|&pos| (pos, self.grid[pos], self.frame)));
                }
                event.apply_to(&mut self.grid);
                self.falling = self.timing.flights(&event).into_iter().map(Falling::new).collect();
            }
            Event::Link(link) => {
                let (points, at) = (link.points(), middle(&link));
                self.pop_up(link.feat.map_or(PopupKind::Link { chain: link.chain, points, at }, |feat| {
                    PopupKind::Feat { feat, points, row: at[1] }
                }));
                self.banner = self
                    .banner
                    .map(|(came, faded)| (came, Some(faded.unwrap_or(self.frame).min(self.frame))));
                self.popping = Some((link, self.frame));
            }
            Event::Attack(_) => {}
            Event::Spin(feat, payment) => {
                let row = self.landed.keys().map(|pos| pos.y).max().unwrap_or(0) as f32;
                self.pop_up(PopupKind::Feat { feat, points: payment.points, row });
            }
            Event::Paid(hook, payment) => {
                if hook == Hook::Zenkeshi {
                    self.banner = Some((self.frame, self.timing.banner.map(|frames| self.frame + frames)));
                }
                // Soft-drop points come with every pair, and are not worth a pop-up.
                if payment.points != 0 && (hook != Hook::Lock || !payment.changes.is_empty()) {
                    self.pop_up(PopupKind::Bonus(payment.points));
                }
            }
        }
    }

    /// Moves the falling cells on by a frame.
    pub fn fall(&mut self) {
        self.falling.retain_mut(|falling| {
            let arrived = falling.advance(self.timing);
            if arrived {
                self.landed.insert(falling.to, self.frame);
            }
            !arrived
        });
    }

    /// Takes the blinking link off the board.
    pub fn finish_pop(&mut self) {
        if let Some((link, _)) = self.popping.take() {
            self.bursts.extend(link.removed().map(|(pos, _)| (pos, self.grid[pos], self.frame)));
            link.apply_to(&mut self.grid);
        }
    }

    fn pop_up(&mut self, kind: PopupKind) {
        // A link's pop-up gives way to the next one's, and only the latest few others stay.
        let is_link = |kind: &PopupKind| matches!(kind, PopupKind::Link { .. } | PopupKind::Feat { .. });
        let room = if is_link(&kind) { 1 } else { SAYINGS };
        let alike = |popup: &Popup| is_link(&popup.kind) == is_link(&kind);
        if self.popups.iter().filter(|popup| alike(popup)).count() >= room
            && let Some(oldest) = self.popups.iter().position(alike)
        {
            self.popups.remove(oldest);
        }
        self.popups.push(Popup { kind, born: self.frame });
    }

    fn update_panel(&mut self, note: &Note) {
        let Note::Show { label, value } = note else { return };
        match (self.panel.iter().position(|(old, _)| old == label), value) {
            (Some(index), Some(value)) => self.panel[index].1.clone_from(value),
            (Some(index), None) => drop(self.panel.remove(index)),
            (None, Some(value)) => self.panel.push((label.clone(), value.clone())),
            (None, None) => {}
        }
    }

    /// How far something that began at `born` is through its `frames`, from 0 to 1.
    fn age(&self, born: u64, frames: f32) -> f32 {
        (self.frame.saturating_sub(born) as f32 / frames).min(1.0)
    }

    /// The blinking link, and whether this frame shows it: in the second and last quarters. Rows do not blink.
    pub fn popping(&self) -> Option<(&Link, bool)> {
        let (link, began) = self.popping.as_ref()?;
        link.feat
            .is_none()
            .then_some((link, (4 * (self.frame - began)).div_ceil(self.timing.pop.into()).is_multiple_of(2)))
    }

    /// The link that is going, and how far it is through that.
    pub fn erasing(&self) -> Option<(&Link, f32)> {
        self.popping.as_ref().map(|(link, began)| (link, self.age(*began, self.timing.pop as f32)))
    }

    /// How far the cell at `pos` is through its landing.
    pub fn landing(&self, pos: Pos) -> Option<f32> {
        self.landed.get(&pos).map(|&born| self.age(born, SQUASH_FRAMES as f32))
    }

    /// The cells that have just gone, each with its age.
    pub fn bursts(&self) -> impl Iterator<Item = (Pos, Cell, f32)> + '_ {
        self.bursts.iter().map(|&(pos, cell, born)| (pos, cell, self.age(born, BURST_FRAMES as f32)))
    }

    /// Each with its age.
    pub fn popups(&self) -> impl Iterator<Item = (&Popup, f32)> {
        self.popups.iter().map(|popup| (popup, self.age(popup.born, POPUP_FRAMES as f32)))
    }

    /// How far the all-clear banner has slid, and its opacity.
    pub fn banner(&self) -> Option<(f32, f32)> {
        let (came, faded) = self.banner?;
        Some((self.age(came, BANNER_FRAMES), faded.map_or(1.0, |faded| 1.0 - self.age(faded, BANNER_FRAMES))))
    }

    pub fn is_still(&self) -> bool {
        let banner_rests =
            self.banner.is_none_or(|(came, fades)| fades.is_none() && self.age(came, BANNER_FRAMES) == 1.0);
        self.landed.is_empty() && self.bursts.is_empty() && self.popups.is_empty() && banner_rests
    }
}

/// The middle of a link's colored cells.
fn middle(link: &Link) -> [f32; 2] {
    let cells = link.groups.iter().flat_map(|group| &group.cells);
    let sum = cells.fold([0, 0], |[x, y], pos| [x + pos.x, y + pos.y]);
    sum.map(|total| total as f32 / link.erased() as f32)
}

//! What a board looks like at this frame. It lags behind the rules while a turn plays back.

use std::collections::HashMap;

use super::falling::Flight;
use super::overlay::Overlay;
use super::timing::{ROW, Timing};
use crate::mods::game::Record;
use crate::rules::tetromino::Feat;
use crate::rules::{Cell, Event, Grid, Hook, Link, Note, Pos, Turn};

const BANNER_FRAMES: f32 = 9.0;
const SQUASH_FRAMES: u64 = 18;
const BURST_FRAMES: u64 = 34;
const ALL_CLEAR_FRAMES: u64 = 100;
const POPUP_FRAMES: u64 = 80;
const SAYINGS: usize = 4;

/// How many frames the confetti of a win lasts.
pub const CELEBRATION: u32 = 110;

/// Where the fainted blob of a lost game is after this many frames: in cells right of a six-wide board's
/// left edge, and in twelfths of its height below its top.
pub fn sway(frames: u32) -> [f32; 2] {
    let angle = |period: u32| std::f32::consts::TAU * (frames % period) as f32 / period as f32;
    [-angle(300).sin(), 6.0 - 3.0 * angle(3000).cos()]
}

/// A cell on its way to a square.
#[derive(Clone)]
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

#[derive(Clone)]
pub struct Popup {
    pub kind: PopupKind,
    born: u64,
}

/// A cell that has just gone.
#[derive(Clone)]
pub struct Burst {
    pub pos: Pos,
    pub cell: Cell,
    /// That of its [`Pop`].
    pub strength: usize,
    born: u64,
}

/// A link that has gone.
#[derive(Clone, Copy)]
pub struct Pop {
    /// Its number in the chain, or for rows what they are about as grand as.
    pub strength: usize,
    /// In columns and rows.
    pub at: [f32; 2],
}

#[derive(Clone)]
pub struct Scene {
    timing: &'static Timing,
    frame: u64,
    /// Falling cells are already at their ends here, and popping ones still in their places.
    pub grid: Grid,
    pub falling: Vec<Falling>,
    /// The link that is blinking, and the frame that it began.
    popping: Option<(Link, u64)>,
    landed: HashMap<Pos, u64>,
    bursts: Vec<Burst>,
    /// Each with its frame.
    last_pop: Option<(Pop, u64)>,
    last_garbage: Option<(usize, u64)>,
    last_all_clear: Option<u64>,
    popups: Vec<Popup>,
    /// When the all-clear banner came, and when it fades.
    banner: Option<(u64, Option<u64>)>,
    pub score: i64,
    pub overlay: Overlay,
    /// The mods' lines for the side panel, in the order that they first came.
    pub panel: Vec<(String, String)>,
}

impl Scene {
    /// The starting board, before its opening.
    pub fn before(record: &Record) -> Self {
        let mut overlay = Overlay::default();
        overlay.needs_room = record
            .turns
            .last()
            .and_then(Turn::drawing)
            .is_some_and(|drawing| drawing.0.iter().any(|it| it.element.is_beside_the_board()));
        Self {
            timing: Timing::of(record.state.settings().rules),
            // Late enough for a banner to have come before it.
            frame: BANNER_FRAMES as u64,
            grid: record.state.setup.grid.clone(),
            falling: Vec::new(),
            popping: None,
            landed: HashMap::new(),
            bursts: Vec::new(),
            last_pop: None,
            last_garbage: None,
            last_all_clear: None,
            popups: Vec::new(),
            banner: None,
            score: 0,
            overlay,
            panel: Vec::new(),
        }
    }

    /// The board at rest after the last turn.
    pub fn after(record: &Record) -> Self {
        let mut scene =
            Self { grid: record.state.grid.clone(), score: record.state.score, ..Self::before(record) };
        record.turns.iter().flat_map(Turn::notes).for_each(|note| scene.update_panel(note));
        if let Some(drawing) = record.turns.last().and_then(Turn::drawing) {
            scene.overlay = Overlay::at_rest(drawing, &scene.grid);
        }
        let last_chain = record.turns.iter().rfind(|turn| turn.links().next().is_some());
        scene.banner =
            last_chain.filter(|turn| turn.all_clear() && scene.timing.banner.is_none()).map(|_| (0, None));
        scene
    }

    pub fn tick(&mut self) {
        self.frame += 1;
        self.overlay.tick();
        let frame = self.frame;
        self.landed.retain(|_, born| frame - *born < SQUASH_FRAMES);
        self.bursts.retain(|burst| frame - burst.born < BURST_FRAMES);
        self.last_all_clear.take_if(|born| frame - *born >= ALL_CLEAR_FRAMES);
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
        if let Some(drawing) = event.drawing() {
            self.overlay.change_to(drawing, &self.grid);
        }
        self.overlay.follow(&event);
        match event {
            Event::Land(_) | Event::Fall(_) | Event::BoardEdit(_) => {
                if let Event::BoardEdit(edit) = &event {
                    self.burst(edit.gone.iter().copied(), 1);
                }
                let garbage_before = self.garbage();
                event.apply_to(&mut self.grid);
                self.falling = self.timing.flights(&event).into_iter().map(Falling::new).collect();
                if let added @ 1.. = self.garbage().saturating_sub(garbage_before) {
                    let flight = self.falling.iter().map(|falling| falling.flight.frames).min().unwrap_or(0);
                    self.last_garbage = Some((added, self.frame + u64::from(flight)));
                }
            }
            Event::Link(link) => {
                if let Some(feat) = link.feat {
                    self.pop_up(PopupKind::Feat { feat, points: link.points(), row: middle(&link)[1] });
                }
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
                    self.last_all_clear = Some(self.frame);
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

    /// Takes the blinking link off the board, and returns it.
    pub fn finish_pop(&mut self) -> Option<Link> {
        let (link, _) = self.popping.take()?;
        let pop = Pop { strength: strength(&link), at: middle(&link) };
        if link.feat.is_none() {
            self.pop_up(PopupKind::Link { chain: link.chain, points: link.points(), at: pop.at });
        }
        self.burst(link.removed().map(|(pos, _)| pos), pop.strength);
        self.last_pop = Some((pop, self.frame));
        link.apply_to(&mut self.grid);
        self.overlay.carry(|pos| Some(pos).filter(|&pos| !self.grid[pos].is_empty()));
        Some(link)
    }

    fn burst(&mut self, cells: impl Iterator<Item = Pos>, strength: usize) {
        self.bursts.extend(cells.map(|pos| Burst { pos, cell: self.grid[pos], strength, born: self.frame }));
    }

    fn garbage(&self) -> usize {
        self.grid.filled().filter(|(_, cell)| cell.is_garbage()).count()
    }

    pub(super) fn say(&mut self, text: &str) {
        let saying = PopupKind::Saying(text.to_owned());
        self.popups.retain(|popup| popup.kind != saying);
        self.pop_up(saying);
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

    /// Each with its age.
    pub fn bursts(&self) -> impl Iterator<Item = (&Burst, f32)> {
        self.bursts.iter().map(|burst| (burst, self.age(burst.born, BURST_FRAMES as f32)))
    }

    /// With the frames since.
    pub fn last_pop(&self) -> Option<(Pop, f32)> {
        self.last_pop.map(|(pop, frame)| (pop, (self.frame - frame) as f32))
    }

    /// How many cells of garbage last came, and the frames since the first of them landed.
    pub fn last_garbage(&self) -> Option<(usize, f32)> {
        let (cells, frame) = self.last_garbage?;
        Some((cells, self.frame.checked_sub(frame)? as f32))
    }

    /// How far the show for an all clear has come.
    pub fn all_clear(&self) -> Option<f32> {
        self.last_all_clear.map(|born| self.age(born, ALL_CLEAR_FRAMES as f32))
    }

    /// For what pulses.
    pub fn seconds(&self) -> f32 {
        self.frame as f32 / 60.0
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
        self.landed.is_empty()
            && self.bursts.is_empty()
            && self.popups.is_empty()
            && banner_rests
            && self.overlay.is_still()
            && self.last_all_clear.is_none()
    }
}

/// Four rows count as a seventh link, and a spin, a combo or a back-to-back adds to that.
fn strength(link: &Link) -> usize {
    let more = |feat: Feat| {
        2 * (feat.lines.saturating_sub(1) + usize::from(feat.back_to_back))
            + feat.combo
            + 4 * usize::from(feat.spin.is_some())
    };
    link.chain + link.feat.map_or(0, more)
}

/// The middle of a link's colored cells.
fn middle(link: &Link) -> [f32; 2] {
    let cells = link.groups.iter().flat_map(|group| &group.cells);
    let sum = cells.fold([0, 0], |[x, y], pos| [x + pos.x, y + pos.y]);
    sum.map(|total| total as f32 / link.erased() as f32)
}

//! What a board looks like at this frame. It lags behind the rules while a turn plays back.

use std::collections::HashMap;

use super::dialogue::Dialogue;
use super::effects::{Burst, Falling, Pop, Popup, PopupKind};
use super::overlay::Overlay;
use super::timing::Timing;
use crate::mods::game::Record;
use crate::rules::{Event, Grid, Hook, Link, Note, Payment, Pos, Turn};

// How many frames each effect lasts.
const BANNER_FRAMES: u64 = 9;
const SQUASH_FRAMES: u64 = 18;
const BURST_FRAMES: u64 = 34;
const ALL_CLEAR_FRAMES: u64 = 100;
const POPUP_FRAMES: u64 = 80;

/// The most pop-ups that are shown at once, beside that of a link.
const MAX_POPUPS: usize = 4;

/// How many frames the confetti of a win lasts.
pub const CELEBRATION_FRAMES: u32 = 110;

/// The banner that announces an all clear. Its times are frames of the scene.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Banner {
    came: u64,
    /// When it starts to fade. `None` until that is known.
    fades: Option<u64>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Scene {
    timing: &'static Timing,
    /// The scene's own clock. It goes on while the game waits.
    frame: u64,
    /// The cells. Those that are falling are already where they will land, and those that are popping are still there.
    pub grid: Grid,
    pub falling: Vec<Falling>,
    /// The link that is blinking, and the frame that it began.
    popping: Option<(Link, u64)>,
    /// The cells that have just landed, each with the frame in which it did.
    landed: HashMap<Pos, u64>,
    bursts: Vec<Burst>,
    /// The last link that has gone, and its frame.
    last_pop: Option<(Pop, u64)>,
    /// How many cells of garbage last came, and the frame in which the first of them lands.
    last_garbage: Option<(usize, u64)>,
    /// The frame of an all clear that is still being celebrated.
    last_all_clear: Option<u64>,
    popups: Vec<Popup>,
    banner: Option<Banner>,
    pub score: i64,
    pub overlay: Overlay,
    pub dialogue: Dialogue,
    /// The mods' lines for the side panel, in the order that they first came.
    pub panel: Vec<(String, String)>,
}

impl Scene {
    /// The starting board, before its opening.
    pub fn before(record: &Record) -> Self {
        let mut overlay = Overlay::default();
        if let Some(drawing) = record.turns.last().and_then(Turn::drawing) {
            overlay.needs_room = drawing.0.iter().any(|drawn| drawn.element.is_beside_the_board());
        }
        Self {
            timing: Timing::of(record.state.settings().rules),
            // This is late enough for a banner that came at frame 0 to have slid in.
            frame: BANNER_FRAMES,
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
            dialogue: Dialogue::default(),
            panel: Vec::new(),
        }
    }

    /// The board at rest after the last turn.
    pub fn after(record: &Record) -> Self {
        let mut scene =
            Self { grid: record.state.grid.clone(), score: record.state.score, ..Self::before(record) };
        for note in record.turns.iter().flat_map(Turn::notes) {
            scene.update_panel(note);
        }
        if let Some(drawing) = record.turns.last().and_then(Turn::drawing) {
            scene.overlay = Overlay::at_rest(drawing, &scene.grid);
        }
        let last_chain = record.turns.iter().rfind(|turn| turn.links().next().is_some());
        if last_chain.is_some_and(|turn| turn.all_clear()) && scene.timing.banner.is_none() {
            scene.banner = Some(Banner { came: 0, fades: None });
        }
        scene
    }

    /// Lets a frame pass, and forgets the effects that are over.
    pub fn tick(&mut self) {
        self.frame += 1;
        self.overlay.tick();
        let frame = self.frame;
        self.landed.retain(|_, born| frame - *born < SQUASH_FRAMES);
        self.bursts.retain(|burst| frame - burst.born < BURST_FRAMES);
        self.last_all_clear.take_if(|born| frame - *born >= ALL_CLEAR_FRAMES);
        self.popups.retain(|popup| frame - popup.born < POPUP_FRAMES);
        self.banner.take_if(|banner| banner.fades.is_some_and(|fades| frame >= fades + BANNER_FRAMES));
    }

    /// Starts to show an event.
    pub fn begin(&mut self, event: Event) {
        self.score = self.score.saturating_add(event.points());
        for note in event.notes() {
            self.update_panel(note);
            match note {
                Note::Say(text) => self.pop_up(PopupKind::Saying(text.clone())),
                Note::Talk(speech) => self.dialogue.add(speech),
                _ => {}
            }
        }
        if let Some(drawing) = event.drawing() {
            self.overlay.change_to(drawing, &self.grid);
        }
        self.overlay.follow(&event);
        self.overlay.fire(&event);
        match event {
            Event::Land(_) | Event::Fall(_) | Event::BoardEdit(_) => self.begin_flights(&event),
            Event::Link(link) => self.begin_pop(link),
            Event::Attack(_) => {}
            Event::Spin(feat, payment) => {
                let row = self.landed.keys().map(|pos| pos.y).max().unwrap_or(0) as f32;
                self.pop_up(PopupKind::Feat { feat, points: payment.points, row });
            }
            Event::Paid(hook, payment) => self.show_payment(hook, &payment),
        }
    }

    fn begin_flights(&mut self, event: &Event) {
        if let Event::BoardEdit(edit) = event {
            self.burst(edit.gone.iter().copied(), 1);
        }
        let garbage_before = self.garbage_count();
        event.apply_to(&mut self.grid);
        let flights = self.timing.flights(event);
        let new_garbage = self.garbage_count().saturating_sub(garbage_before);
        if new_garbage > 0 {
            let shortest_flight = flights.iter().map(|flight| flight.frames).min().unwrap_or(0);
            self.last_garbage = Some((new_garbage, self.frame + u64::from(shortest_flight)));
        }
        self.falling = flights.into_iter().map(Falling::new).collect();
    }

    fn begin_pop(&mut self, link: Link) {
        if let Some(feat) = link.feat {
            let [_, row] = Pop::of(&link).at;
            self.pop_up(PopupKind::Feat { feat, points: link.points(), row });
        }
        if let Some(banner) =
            self.banner.as_mut().filter(|it| it.fades.is_none_or(|fades| fades > self.frame))
        {
            banner.fades = Some(self.frame);
        }
        self.popping = Some((link, self.frame));
    }

    fn show_payment(&mut self, hook: Hook, payment: &Payment) {
        if hook == Hook::AllClear {
            self.last_all_clear = Some(self.frame);
            let fades = self.timing.banner.map(|frames| self.frame + frames);
            self.banner = Some(Banner { came: self.frame, fades });
        }
        // Soft-drop points come with every piece, and are not worth a pop-up.
        let is_only_drop_points = hook == Hook::Lock && payment.changes.is_empty();
        if payment.points != 0 && !is_only_drop_points {
            self.pop_up(PopupKind::Bonus(payment.points));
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
        let pop = Pop::of(&link);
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

    fn garbage_count(&self) -> usize {
        self.grid.filled().filter(|(_, cell)| cell.is_garbage()).count()
    }

    /// Shows some words. They replace the same words, if those are still showing.
    pub(super) fn say(&mut self, text: &str) {
        let saying = PopupKind::Saying(text.to_owned());
        self.popups.retain(|popup| popup.kind != saying);
        self.pop_up(saying);
    }

    fn pop_up(&mut self, kind: PopupKind) {
        // A link's pop-up gives way to the next one's, and only the latest few others stay.
        let is_link = |kind: &PopupKind| matches!(kind, PopupKind::Link { .. } | PopupKind::Feat { .. });
        let room = if is_link(&kind) { 1 } else { MAX_POPUPS };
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
    fn age(&self, born: u64, frames: u64) -> f32 {
        (self.frame.saturating_sub(born) as f32 / frames as f32).min(1.0)
    }

    /// The blinking link, and whether this frame shows it: in the second and last quarters. Rows do not blink.
    pub fn popping(&self) -> Option<(&Link, bool)> {
        let (link, began) = self.popping.as_ref()?;
        if link.feat.is_some() {
            return None;
        }
        let quarter = (4 * (self.frame - began)).div_ceil(self.timing.pop.into());
        Some((link, quarter.is_multiple_of(2)))
    }

    /// The link that is going, and how far it is through that.
    pub fn erasing(&self) -> Option<(&Link, f32)> {
        self.popping.as_ref().map(|(link, began)| (link, self.age(*began, self.timing.pop.into())))
    }

    /// How far the cell at `pos` is through its landing.
    pub fn landing(&self, pos: Pos) -> Option<f32> {
        self.landed.get(&pos).map(|&born| self.age(born, SQUASH_FRAMES))
    }

    /// The cells that have just gone, each with its age from 0 to 1.
    pub fn bursts(&self) -> impl Iterator<Item = (&Burst, f32)> {
        self.bursts.iter().map(|burst| (burst, self.age(burst.born, BURST_FRAMES)))
    }

    /// The last link that has gone, and the frames since.
    pub fn last_pop(&self) -> Option<(Pop, f32)> {
        self.last_pop.map(|(pop, frame)| (pop, (self.frame - frame) as f32))
    }

    /// How many cells of garbage last came, and the frames since the first of them landed.
    pub fn last_garbage(&self) -> Option<(usize, f32)> {
        let (cells, frame) = self.last_garbage?;
        Some((cells, self.frame.checked_sub(frame)? as f32))
    }

    /// How far the celebration of an all clear has come, from 0 to 1.
    pub fn all_clear(&self) -> Option<f32> {
        self.last_all_clear.map(|born| self.age(born, ALL_CLEAR_FRAMES))
    }

    /// The scene's age in seconds, for things that pulse.
    pub fn seconds(&self) -> f32 {
        self.frame as f32 / 60.0
    }

    /// The pop-ups, each with its age from 0 to 1.
    pub fn popups(&self) -> impl Iterator<Item = (&Popup, f32)> {
        self.popups.iter().map(|popup| (popup, self.age(popup.born, POPUP_FRAMES)))
    }

    /// How far the all-clear banner has slid, and its opacity.
    pub fn banner(&self) -> Option<(f32, f32)> {
        let Banner { came, fades } = self.banner?;
        let faded = fades.map_or(0.0, |fades| self.age(fades, BANNER_FRAMES));
        Some((self.age(came, BANNER_FRAMES), 1.0 - faded))
    }

    /// Whether the next frame will look the same as this one.
    pub fn is_still(&self) -> bool {
        let banner_rests = self
            .banner
            .is_none_or(|Banner { came, fades }| fades.is_none() && self.age(came, BANNER_FRAMES) == 1.0);
        self.landed.is_empty()
            && self.bursts.is_empty()
            && self.popups.is_empty()
            && banner_rests
            && self.overlay.is_still()
            && !self.dialogue.is_moving()
            && self.last_all_clear.is_none()
    }
}

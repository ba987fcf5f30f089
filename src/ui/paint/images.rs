//! The images of mods, as textures, and the skin that is being worn.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions,
    Vec2, pos2,
};

use crate::mods::media::{Image, Skin};
use crate::rules::Cell;
use crate::ui::theme;

/// In pixels. An image is drawn anew for each power of two between these.
const SIDES: [usize; 2] = [16, 2048];

/// How long one frame waits for images, which most need far less than.
const PATIENCE: Duration = Duration::from_millis(25);

/// A texture that has not been used for this many frames goes when another comes.
const FRAMES_KEPT: u64 = 600;

thread_local! {
    /// Set for each frame or picture, so that every painter need not be handed it.
    static WORN: RefCell<Rc<Skin>> = RefCell::default();
}

pub fn wear(skin: Skin) {
    WORN.set(Rc::new(skin));
}

pub fn worn() -> Rc<Skin> {
    WORN.with_borrow(Rc::clone)
}

/// High contrast keeps the game's own cells.
pub(super) fn of_cell(cell: Cell) -> Option<Image> {
    WORN.with_borrow(|skin| skin.cells.get(cell.name()).filter(|_| !theme::looks().is_stark).cloned())
}

/// For a context whose frames are pictures, none of which may lack an image.
pub fn wait_for_images(ctx: &Context) {
    Textures::with(ctx, |textures| textures.always_waits = true);
}

/// An image that is ready to be painted.
pub(super) struct Sprite {
    texture: TextureId,
    /// Its longer side is 1.
    shape: Vec2,
}

impl Sprite {
    /// `side` is about how long it will be painted, in points.
    pub fn of(painter: &Painter, image: &Image, side: f32) -> Option<Self> {
        let (size, ctx) = (Vec2::from(image.size()), painter.ctx());
        let side =
            ((side * painter.pixels_per_point()) as usize).clamp(SIDES[0], SIDES[1]).next_power_of_two();
        let texture = Textures::with(ctx, |textures| textures.get(ctx, image, side))?;
        Some(Self { texture, shape: size / size.max_elem() })
    }

    /// `scale` is the size that a square image would have.
    pub fn paint(&self, painter: &Painter, center: Pos2, scale: Vec2, tint: Color32) {
        let (mut mesh, whole) =
            (Mesh::with_texture(self.texture), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        mesh.add_rect_with_uv(Rect::from_center_size(center, scale * self.shape), whole, tint);
        painter.add(mesh);
    }
}

enum Texture {
    /// On a thread of its own, since a backdrop can take a second.
    Drawing(Receiver<ColorImage>),
    Ready(TextureHandle),
    Failed,
}

#[derive(Default)]
struct Textures {
    /// By image and side, each with the frame in which it was last wanted.
    all: BTreeMap<(u64, usize), (Texture, u64)>,
    /// A frame, and when its patience ends.
    deadline: Option<(u64, Instant)>,
    always_waits: bool,
}

impl Textures {
    fn with<T>(ctx: &Context, job: impl FnOnce(&mut Self) -> T) -> T {
        let shared = ctx
            .data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Self>>>(Id::unique("images")).clone());
        job(&mut shared.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// At another size, until this one is ready.
    fn get(&mut self, ctx: &Context, image: &Image, side: usize) -> Option<TextureId> {
        let (key, frame) = ((image.id(), side), ctx.cumulative_frame_nr());
        let mut patience = Duration::ZERO;
        if !self.all.contains_key(&key) {
            self.all.retain(|(id, _), (_, used)| *id == key.0 || frame - *used < FRAMES_KEPT);
            patience = self.patience(frame);
        }
        let (texture, used) =
            self.all.entry(key).or_insert_with(|| (Texture::start(ctx, image, side), frame));
        *used = frame;
        texture.poll(ctx, patience);
        texture.id().or_else(|| {
            self.all.range((key.0, 0)..=(key.0, usize::MAX)).rev().find_map(|(_, (other, _))| other.id())
        })
    }

    fn patience(&mut self, frame: u64) -> Duration {
        self.deadline.take_if(|(of, _)| *of != frame);
        let (_, deadline) = self.deadline.get_or_insert((frame, Instant::now() + PATIENCE));
        if self.always_waits { Duration::MAX } else { deadline.saturating_duration_since(Instant::now()) }
    }
}

impl Texture {
    fn start(ctx: &Context, image: &Image, side: usize) -> Self {
        let ((sender, result), ctx, image) = (mpsc::channel(), ctx.clone(), image.clone());
        // If the thread cannot start, its sender is dropped, and `poll` takes that for a failure.
        drop(std::thread::Builder::new().name("image".into()).spawn(move || {
            if let Some(pixels) = image.pixels(side) {
                drop(sender.send(ColorImage::from_rgba_premultiplied(pixels.size, &pixels.rgba)));
                ctx.request_repaint();
            }
        }));
        Self::Drawing(result)
    }

    fn poll(&mut self, ctx: &Context, patience: Duration) {
        let Self::Drawing(result) = self else { return };
        match result.recv_timeout(patience) {
            Ok(pixels) => *self = Self::Ready(ctx.load_texture("mod", pixels, TextureOptions::LINEAR)),
            Err(RecvTimeoutError::Disconnected) => *self = Self::Failed,
            Err(RecvTimeoutError::Timeout) => {}
        }
    }

    fn id(&self) -> Option<TextureId> {
        if let Self::Ready(handle) = self { Some(handle.id()) } else { None }
    }
}

//! The images of mods as textures, and the skin that is in force.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::{Arc, Mutex, PoisonError};

use egui::{
    Color32, ColorImage, Context, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions,
    Vec2, pos2,
};

use crate::host::{self, Job, Task};
use crate::mods::media::{Image, Pixels, Skin};
use crate::rules::Cell;
use crate::ui::theme;

/// The range of a texture's longer side, in pixels. An image is drawn again for each power of two in it.
const MIN_SIDE: usize = 16;
const MAX_SIDE: usize = 2048;

/// A texture that has not been used for this many frames is freed when another is made.
const FRAMES_KEPT: u64 = 600;

thread_local! {
    /// The skin in force. It is set for each frame or picture, so that it need not be passed to every painter.
    static SKIN: RefCell<Rc<Skin>> = RefCell::default();
}

/// Sets the skin for all that is painted or heard from now on.
pub fn set_skin(skin: Skin) {
    SKIN.set(Rc::new(skin));
}

/// The skin in force.
pub fn current_skin() -> Rc<Skin> {
    SKIN.with_borrow(Rc::clone)
}

/// The skin's image for a cell. There is none under high contrast, which keeps the game's own cells.
pub(super) fn of_cell(cell: Cell) -> Option<Image> {
    SKIN.with_borrow(|skin| {
        skin.cells.get(cell.name()).filter(|_| !theme::looks().has_high_contrast).cloned()
    })
}

/// Makes `ctx` draw each image at once and not in a job. It is for pictures, none of which may lack an image.
pub fn wait_for_images(ctx: &Context) {
    Textures::with(ctx, |textures| textures.draws_at_once = true);
}

/// An image that is ready to be painted.
pub(super) struct Sprite {
    texture: TextureId,
    /// The image's width and height, of which the greater is 1.
    shape: Vec2,
}

impl Sprite {
    /// The sprite for an image whose longer side will be about `side` points. `None` while it is being drawn.
    pub fn of(painter: &Painter, image: &Image, side: f32) -> Option<Self> {
        let pixels = (side * painter.pixels_per_point()) as usize;
        let side = pixels.clamp(MIN_SIDE, MAX_SIDE).next_power_of_two();
        let texture = Textures::with(painter.ctx(), |textures| textures.get(painter.ctx(), image, side))?;
        let size = Vec2::from(image.size());
        Some(Self { texture, shape: size / size.max_elem() })
    }

    /// Paints the image around `center`. `scale` is the size that a square image would have.
    pub fn paint(&self, painter: &Painter, center: Pos2, scale: Vec2, tint: Color32) {
        let whole_texture = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        let mut mesh = Mesh::with_texture(self.texture);
        mesh.add_rect_with_uv(Rect::from_center_size(center, scale * self.shape), whole_texture, tint);
        painter.add(mesh);
    }
}

/// Draws an image with a longer side of `side` pixels. A backdrop can take a second.
#[derive(Serialize, Deserialize)]
struct DrawImage {
    image: Image,
    side: usize,
}

impl Task for DrawImage {
    type Answer = Option<Pixels>;
    type State = ();

    fn run(self, (): &mut (), context: &host::Context<Self::Answer>) {
        context.send(self.image.pixels(self.side));
    }
}

/// One image at one size.
enum Texture {
    Drawing(Job<DrawImage>),
    Ready(TextureHandle),
    Failed,
}

impl Texture {
    fn load(ctx: &Context, pixels: Option<Pixels>) -> Self {
        let Some(pixels) = pixels else { return Self::Failed };
        let image = ColorImage::from_rgba_premultiplied(pixels.size, &pixels.rgba);
        Self::Ready(ctx.load_texture("mod", image, TextureOptions::LINEAR))
    }

    fn poll(&mut self, ctx: &Context) {
        let Self::Drawing(job) = self else { return };
        match job.poll() {
            Some(answer) => *self = Self::load(ctx, answer.ok().flatten()),
            None => ctx.request_repaint(),
        }
    }

    fn id(&self) -> Option<TextureId> {
        if let Self::Ready(handle) = self { Some(handle.id()) } else { None }
    }
}

struct CachedTexture {
    texture: Texture,
    /// The number of the frame in which it was last asked for.
    last_used: u64,
}

/// All the textures of one egui context.
#[derive(Default)]
struct Textures {
    /// The keys are an image's id and a side in pixels.
    cache: BTreeMap<(u64, usize), CachedTexture>,
    draws_at_once: bool,
}

impl Textures {
    fn with<T>(ctx: &Context, work: impl FnOnce(&mut Self) -> T) -> T {
        let id = Id::unique("images");
        let shared = ctx.data_mut(|data| data.get_temp_mut_or_default::<Arc<Mutex<Self>>>(id).clone());
        work(&mut shared.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The texture of an image at this size. Until that is ready, it is the largest other size that is.
    fn get(&mut self, ctx: &Context, image: &Image, side: usize) -> Option<TextureId> {
        let id = image.id();
        let frame = ctx.cumulative_frame_nr();
        if !self.cache.contains_key(&(id, side)) {
            self.cache.retain(|&(other, _), cached| other == id || frame - cached.last_used < FRAMES_KEPT);
        }
        let cached = self.cache.entry((id, side)).or_insert_with(|| {
            let texture = if self.draws_at_once {
                Texture::load(ctx, image.pixels(side))
            } else {
                Texture::Drawing(Job::start(DrawImage { image: image.clone(), side }))
            };
            CachedTexture { texture, last_used: frame }
        });
        cached.last_used = frame;
        cached.texture.poll(ctx);
        cached.texture.id().or_else(|| {
            let all_sizes = self.cache.range((id, 0)..=(id, usize::MAX));
            all_sizes.rev().find_map(|(_, other)| other.texture.id())
        })
    }
}

//! An egui context with no window, whose shapes become pixels.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{ClippedShape, ImageDelta, Primitive};
use egui::{Color32, ColorImage, Context, ImageData, Pos2, RawInput, Rect, TextureId, Ui, Vec2};

use super::raster::Raster;
use crate::ui::{paint, theme};

/// The greatest width or height of a picture, in pixels.
const MAX_SIDE: f32 = 4096.0;

pub struct Camera {
    ctx: Context,
    textures: HashMap<TextureId, ColorImage>,
}

impl Camera {
    pub fn new() -> Self {
        let ctx = Context::default();
        super::system_fonts::add_to(&ctx);
        theme::install(&ctx);
        paint::wait_for_images(&ctx);
        Self { ctx, textures: HashMap::new() }
    }

    /// The picture that `paint` draws on `background`, from the origin on. `paint` returns the picture's size.
    pub fn render(&mut self, background: Color32, mut paint: impl FnMut(&mut Ui) -> Vec2) -> Raster {
        let mut size = Vec2::ZERO;
        let shapes = self.shapes(|ui| size = paint(ui));
        let mut raster =
            Raster::filled([size.x, size.y].map(|side| side.clamp(1.0, MAX_SIDE) as usize), background);
        self.draw(shapes, &mut raster);
        raster
    }

    /// The shapes that `paint` draws. The textures that they use are kept for [`Self::draw`].
    pub fn shapes(&mut self, paint: impl FnMut(&mut Ui)) -> Vec<ClippedShape> {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, Vec2::splat(MAX_SIDE)));
        let mut output = self.ctx.run_ui(RawInput { screen_rect, ..RawInput::default() }, paint);
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas {
                self.update_texture(id, delta);
            }
        }
        // A picture is short work, so its textures are kept to the end.
        output.textures_delta.clear();
        std::mem::take(&mut output.shapes)
    }

    /// Draws shapes on top of `raster`.
    pub fn draw(&self, shapes: Vec<ClippedShape>, raster: &mut Raster) {
        for clipped in self.ctx.tessellate(shapes, 1.0) {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && let Some(texture) = self.textures.get(&mesh.texture_id)
            {
                raster.draw(mesh, texture, clipped.clip_rect);
            }
        }
    }

    fn update_texture(&mut self, id: TextureId, delta: ImageDelta) {
        let ImageData::Color(patch) = delta.image;
        let (Some([left, top]), Some(whole)) = (delta.pos, self.textures.get_mut(&id)) else {
            self.textures.insert(id, Arc::unwrap_or_clone(patch));
            return;
        };
        let width = whole.width();
        for (y, row) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
            whole.pixels_mut()[(top + y) * width + left..][..row.len()].copy_from_slice(row);
        }
    }
}

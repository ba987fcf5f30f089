//! Lets a context with no window draw the letters that the game's own fonts lack.

use egui::Context;

#[cfg(not(target_family = "wasm"))]
pub fn add_to(ctx: &Context) {
    use std::sync::{Arc, LazyLock};

    use egui::epaint::text::{FallbackRequest, FontInsert, FontProvider};
    use egui_system_font_provider::SystemFontProvider;

    /// Listing the system's fonts is slow, so that waits until a letter is missing.
    struct SystemFonts;

    impl FontProvider for SystemFonts {
        fn font_for(&self, request: &FallbackRequest<'_>) -> Option<FontInsert> {
            static FONTS: LazyLock<SystemFontProvider> = LazyLock::new(SystemFontProvider::new);
            FONTS.font_for(request)
        }
    }

    ctx.add_font_provider(Arc::new(SystemFonts));
}

/// eframe does the same for the page, but in a way that a worker cannot.
#[cfg(target_family = "wasm")]
pub fn add_to(ctx: &Context) {
    use egui::{ColorImage, GlyphBitmap, GlyphRasterizer, RasterizedGlyph};

    use crate::host::page::Glyph;

    ctx.add_glyph_rasterizer(GlyphRasterizer::new("browser", |request| {
        let glyph = Glyph::draw(request.cluster, request.font_size_px)?;
        let image = ColorImage::from_rgba_unmultiplied(glyph.size, &glyph.rgba);
        let bitmap = GlyphBitmap { image, offset_px: glyph.offset.into(), is_color: false };
        Some(RasterizedGlyph { bitmap, advance_px: glyph.advance })
    }));
}

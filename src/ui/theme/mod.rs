//! The colors and the style of every screen.

mod palette;

use std::cell::Cell;

use egui::{Color32, Context, CornerRadius, FontId, Margin, Stroke, Style, TextStyle, Theme, vec2};

pub use self::palette::Palette;
use super::device::Device;

/// What a color is mixed with for its shadow.
pub const SHADE: Color32 = Color32::from_rgb(30, 8, 60);
/// The darkest ground, for wells, fields and edges.
pub const INK: Color32 = Color32::from_rgb(17, 14, 38);
/// The ground of cards and dialogs.
pub const CARD: Color32 = Color32::from_rgb(39, 35, 82);
/// The ground of buttons.
pub const RAISED: Color32 = Color32::from_rgb(62, 56, 120);
/// The edge of boards and dialogs.
pub const RIM: Color32 = Color32::from_rgb(116, 106, 200);
pub const TEXT: Color32 = Color32::from_rgb(243, 241, 255);
/// Text of less importance.
pub const DIM: Color32 = Color32::from_rgb(186, 181, 224);
/// The main button, and whatever is selected.
pub const ACCENT: Color32 = Color32::from_rgb(255, 210, 77);
pub const GOOD: Color32 = Color32::from_rgb(112, 228, 146);
pub const WARN: Color32 = Color32::from_rgb(255, 184, 108);
pub const BAD: Color32 = Color32::from_rgb(255, 128, 140);

/// How the player wants things drawn.
#[derive(Clone, Copy, Default)]
pub struct DisplayOptions {
    /// Reduced motion: nothing shakes, sways, flashes or flies about.
    pub has_reduced_motion: bool,
    /// High contrast: bright cells on black.
    pub has_high_contrast: bool,
    pub palette: Palette,
}

thread_local! {
    /// The looks in force. They are set for each frame, so that they need not be passed to every painter.
    pub static LOOKS: Cell<DisplayOptions> = Cell::default();
}

/// How the player wants this frame drawn.
pub fn looks() -> DisplayOptions {
    LOOKS.get()
}

/// Enlarges everything in a window so large that the panels would be lost in it.
pub fn fit_zoom(ctx: &Context) {
    let size = ctx.content_rect().size() * ctx.zoom_factor();
    let fitting = (size / vec2(1440.0, 850.0)).min_elem();
    let zoom = ((4.0 * fitting + 0.01).floor() / 4.0).clamp(1.0, 4.0);
    let id = egui::Id::unique("zoom");
    // Setting it in every frame would undo the player's Ctrl and plus or minus.
    if zoom != ctx.data(|data| data.get_temp(id)).unwrap_or(1.0) {
        ctx.data_mut(|data| data.insert_temp(id, zoom));
        ctx.set_zoom_factor(zoom);
    }
}

/// Gives an egui context the game's style, in the sizes for its [`Device`].
pub fn install(ctx: &Context) {
    let is_touch = Device::of(ctx).is_touch();
    ctx.set_theme(Theme::Dark);
    ctx.style_mut_of(Theme::Dark, |style| {
        set_sizes(style, is_touch);
        set_colors(style);
    });
}

fn set_sizes(style: &mut Style, is_touch: bool) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(15.0)),
        (TextStyle::Button, FontId::proportional(15.0)),
        (TextStyle::Heading, FontId::proportional(20.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(40.0, if is_touch { 40.0 } else { 26.0 });
    spacing.menu_margin = Margin::same(10);
    spacing.icon_width = 18.0;
    spacing.icon_width_inner = 10.0;
    spacing.icon_spacing = 7.0;
    spacing.combo_height = 320.0;
    spacing.tooltip_width = 340.0;
    // A finger cannot hover to find out whether there is more to scroll to.
    spacing.scroll.dormant_handle_opacity = if is_touch { 0.7 } else { 0.0 };
    style.interaction.selectable_labels = false;
}

fn set_colors(style: &mut Style) {
    let visuals = &mut style.visuals;
    visuals.panel_fill = Color32::TRANSPARENT;
    visuals.window_fill = CARD;
    visuals.window_stroke = Stroke::new(1.0, RIM);
    visuals.menu_corner_radius = CornerRadius::same(10);
    visuals.extreme_bg_color = INK;
    visuals.weak_text_color = Some(DIM);
    visuals.selection.bg_fill = Color32::from_rgb(104, 90, 214);
    visuals.selection.stroke = Stroke::new(1.5, TEXT);
    visuals.slider_trailing_fill = true;
    // A blinking cursor would wake an idle editor twice a second.
    visuals.text_cursor.blink = false;
    let lit = RAISED.lerp_to_gamma(RIM, 0.45);
    let widgets = &mut visuals.widgets;
    for (widget, fill, edge) in [
        (&mut widgets.noninteractive, CARD, Stroke::new(1.0, RAISED)),
        (&mut widgets.inactive, RAISED, Stroke::NONE),
        (&mut widgets.hovered, lit, Stroke::new(1.0, RIM)),
        (&mut widgets.active, lit, Stroke::new(1.0, ACCENT)),
        (&mut widgets.open, lit, Stroke::new(1.0, RIM)),
    ] {
        widget.bg_fill = fill;
        widget.weak_bg_fill = fill;
        widget.bg_stroke = edge;
        widget.fg_stroke = Stroke::new(1.8, TEXT);
        widget.corner_radius = CornerRadius::same(6);
        widget.expansion = 0.0;
    }
}

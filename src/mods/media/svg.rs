//! SVG images. One that would be drawn wrongly, or would take long, is refused with the cause.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::roxmltree::{Document, ParsingOptions};
use resvg::usvg::{ImageHrefResolver, Options, Resolvers, Tree};

use super::checks::damaged;
use super::{Pixels, svg_limits, svg_styles};

/// The image's width and height, or why it cannot be used.
pub fn check(bytes: &[u8]) -> Result<[f32; 2], String> {
    parse(bytes).map(|tree| [tree.size().width(), tree.size().height()])
}

/// The image, stretched to `size`.
pub fn draw(bytes: &[u8], size: [usize; 2]) -> Option<Pixels> {
    let tree = parse(bytes).ok()?;
    let [width, height] = size;
    let mut pixmap = Pixmap::new(width as u32, height as u32)?;
    let scale =
        Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    Some(Pixels { size, rgba: pixmap.take() })
}

fn parse(bytes: &[u8]) -> Result<Tree, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    svg_limits::check_length(&text)?;
    let text = svg_styles::fill_in_variables(&text)?;
    if text.contains("<!ENTITY") {
        return Err(svg_limits::not_drawn("!ENTITY"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(damaged)?;
    svg_limits::check_elements(&document)?;
    svg_styles::check_colors(&document)?;
    // By default the library would open any file that the image names.
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree =
        Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href }).map_err(damaged)?;
    svg_limits::check_drawing_cost(&tree)?;
    Ok(tree)
}

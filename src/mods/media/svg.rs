//! SVG images. A few lines of one can ask for hours of drawing, so its cost is counted first.

use resvg::tiny_skia::{Pixmap, Rect, Transform};
use resvg::usvg::roxmltree::{Document, Node, ParsingOptions};
use resvg::usvg::{self, Group, ImageHrefResolver, Options, Resolvers, Tree};
use rustc_hash::FxHashMap;

use super::{Pixels, damaged};
use crate::text::words::clip;

/// These two are counted with each use of a part as a copy of it.
const MAX_ELEMENTS: usize = 5000;
const MAX_BYTES: usize = 1 << 20;
const MAX_DEPTH: usize = 32;

/// How many times over its shapes may cover it.
const MAX_LAYERS: f32 = 200.0;
/// What a step of a filter counts as.
const FILTER_LAYERS: f32 = 8.0;
const DASHES_A_LAYER: f32 = 500.0;

/// They need a font or another file, or have a cost that cannot be counted.
const REFUSED: [&str; 8] =
    ["text", "image", "feImage", "pattern", "marker", "feMorphology", "feConvolveMatrix", "feTurbulence"];

pub fn check(bytes: &[u8]) -> Result<[f32; 2], String> {
    parse(bytes).map(|tree| [tree.size().width(), tree.size().height()])
}

pub fn pixels(bytes: &[u8], size: [usize; 2]) -> Option<Pixels> {
    let (tree, mut pixmap) = (parse(bytes).ok()?, Pixmap::new(size[0] as u32, size[1] as u32)?);
    let scale =
        Transform::from_scale(size[0] as f32 / tree.size().width(), size[1] as f32 / tree.size().height());
    resvg::render(&tree, scale, &mut pixmap.as_mut());
    Some(Pixels { size, rgba: pixmap.take() })
}

fn parse(bytes: &[u8]) -> Result<Tree, String> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    if text.len() > MAX_BYTES {
        return Err(too_much());
    } else if text.contains("<!ENTITY") {
        return Err(refused("!ENTITY"));
    }
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text.trim_start(), options).map_err(damaged)?;
    Census::take(&document)?;
    let image_href = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree =
        Tree::from_xmltree(&document, &Options::default(), &Resolvers { image_href }).map_err(damaged)?;
    if layers(tree.root(), tree.size().width() * tree.size().height()) > MAX_LAYERS {
        return Err(t!("its shapes, filters and dashes would take too long to draw; save it as a PNG").into());
    }
    Ok(tree)
}

fn too_much() -> String {
    t!("an SVG may have 5,000 elements, 32 deep, and 1 MiB, counting each use of a part as a copy").into()
}

fn refused(tag: &str) -> String {
    t!("`<%{tag}>` is not drawn; turn it into paths, or save the image as a PNG", tag)
}

/// What is left of the limits as a document is read with its references followed.
struct Census<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    elements: usize,
    bytes: usize,
}

impl<'a> Census<'a> {
    fn take(document: &'a Document<'a>) -> Result<(), String> {
        let mut by_id = FxHashMap::default();
        for (id, node) in document.descendants().filter_map(|node| Some((node.attribute("id")?, node))) {
            // Which of the two a reference means would be the library's choice.
            if by_id.insert(id, node).is_some() {
                return Err(t!("two of its elements have the id `%{id}`", id = clip(id, 40)));
            }
        }
        Self { by_id, elements: 0, bytes: 0 }.count(document.root_element(), 1)
    }

    fn count(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(), String> {
        let tag = node.tag_name().name();
        self.elements += 1;
        self.bytes += node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if self.elements > MAX_ELEMENTS || self.bytes > MAX_BYTES || depth > MAX_DEPTH {
            return Err(too_much());
        } else if REFUSED.contains(&tag) {
            return Err(refused(tag));
        } else if tag == "style" {
            return node
                .children()
                .filter_map(|part| part.text())
                .try_for_each(|sheet| self.check_sheet(sheet));
        }
        for attribute in node.attributes() {
            let link = (attribute.name() == "href").then_some(attribute.value());
            for reference in link.into_iter().chain(urls(attribute.value())) {
                // A gradient is shared, and not copied.
                let part = self.target(reference)?.filter(|part| !is_gradient(part));
                part.map_or(Ok(()), |part| self.count(part, depth + 1))?;
            }
        }
        node.children().filter(Node::is_element).try_for_each(|child| self.count(child, depth + 1))
    }

    /// A rule can apply to any number of elements, so what it names cannot be counted.
    fn check_sheet(&self, sheet: &str) -> Result<(), String> {
        for reference in urls(sheet) {
            if self.target(reference)?.is_some_and(|part| !is_gradient(&part)) {
                return Err(
                    t!("its style sheet may name only gradients; save it with styles as attributes").into()
                );
            }
        }
        Ok(())
    }

    fn target(&self, reference: &str) -> Result<Option<Node<'a, 'a>>, String> {
        match reference.trim().strip_prefix('#') {
            Some(id) => {
                Ok(self.by_id.get(id.split(' ').next().unwrap_or(id)).or(self.by_id.get(id)).copied())
            }
            None => Err(t!(
                "it names `%{target}`, but an SVG may reach nothing outside itself",
                target = clip(reference, 60)
            )),
        }
    }
}

fn is_gradient(node: &Node<'_, '_>) -> bool {
    node.tag_name().name().ends_with("Gradient")
}

/// What each `url(...)` of a value holds.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    value
        .split("url(")
        .skip(1)
        .filter_map(|rest| rest.split(')').next())
        .map(|url| url.trim().trim_matches(['"', '\'']))
}

/// About how many times over a group paints an image of this `area`.
fn layers(group: &Group, area: f32) -> f32 {
    let share = |bounds: Option<Rect>, most: f32| {
        bounds.map_or(0.0, |it| (it.width() * it.height() / area).min(most))
    };
    let cost = |node: &usvg::Node| {
        let mut cost = match node {
            usvg::Node::Group(inner) => {
                // A filter also works on what lies around the image.
                let bounds = inner.abs_layer_bounding_box().map(|bounds| bounds.to_rect());
                let steps: usize = inner.filters().iter().map(|filter| filter.nodes().len()).sum();
                let passes = f32::from(inner.should_isolate()) + FILTER_LAYERS * steps as f32;
                passes * share(bounds, 25.0) + layers(inner, area)
            }
            usvg::Node::Path(path) => {
                share(node.abs_stroke_bounding_box(), 1.0) + dashes(path) / DASHES_A_LAYER
            }
            _ => 0.0,
        };
        node.subroots(|mask| cost += layers(mask, area));
        cost
    };
    group.children().iter().map(cost).sum()
}

/// No fewer than it has.
fn dashes(path: &usvg::Path) -> f32 {
    let Some(pattern) = path.stroke().and_then(usvg::Stroke::dasharray) else { return 0.0 };
    let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    length * pattern.len() as f32 / pattern.iter().sum::<f32>()
}

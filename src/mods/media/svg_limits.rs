//! What an SVG may hold. A few lines of one can ask for hours of drawing, so its cost is counted first.

use resvg::tiny_skia::Rect;
use resvg::usvg::roxmltree::{Document, Node};
use resvg::usvg::{self, Group, Tree};
use rustc_hash::FxHashMap;

use crate::text::words::clip;

/// The most elements, counting each use of a part as a copy of it.
const MAX_ELEMENTS: usize = 5000;
/// The most text, counted in the same way.
const MAX_BYTES: usize = 1 << 20;
/// How deep elements may be nested.
const MAX_DEPTH: usize = 32;

/// How many times over its shapes may cover the image.
const MAX_LAYERS: f32 = 200.0;
/// How many layers one step of a filter counts as.
const LAYERS_PER_FILTER_STEP: f32 = 8.0;
/// How many dashes of a line count as one layer.
const DASHES_PER_LAYER: f32 = 500.0;
/// How many times the image's area a filter may work on, since it also reads what lies around the image.
const MAX_FILTER_AREA: f32 = 25.0;

/// Elements that need another file, or whose cost cannot be counted.
const REFUSED: [&str; 7] =
    ["image", "feImage", "pattern", "marker", "feMorphology", "feConvolveMatrix", "feTurbulence"];

/// Refuses a text that is too long to be an image.
pub fn check_length(text: &str) -> Result<(), String> {
    if text.len() > MAX_BYTES { Err(too_large()) } else { Ok(()) }
}

/// Refuses a document that has too many elements, one that is not drawn, or a reference to another file.
pub fn check_elements(document: &Document<'_>) -> Result<(), String> {
    let mut by_id = FxHashMap::default();
    for node in document.descendants() {
        // Which of two elements with one id a reference means would be the library's choice.
        if let Some(id) = node.attribute("id")
            && by_id.insert(id, node).is_some()
        {
            return Err(t!("two of its elements have the id `%{id}`", id = clip(id, 40)));
        }
    }
    ElementCounter { by_id, elements: 0, bytes: 0 }.count(document.root_element(), 1)
}

/// Refuses an image that would take long to draw.
pub fn check_drawing_cost(tree: &Tree) -> Result<(), String> {
    let area = tree.size().width() * tree.size().height();
    if layers(tree.root(), area) > MAX_LAYERS {
        return Err(t!("its shapes, filters and dashes would take too long to draw; save it as a PNG").into());
    }
    Ok(())
}

fn too_large() -> String {
    t!("an SVG may have 5,000 elements, 32 deep, and 1 MiB, counting each use of a part as a copy").into()
}

/// The message for an element that the game cannot draw.
pub fn not_drawn(tag: &str) -> String {
    t!("`<%{tag}>` is not drawn; turn it into paths, or save the image as a PNG", tag)
}

/// Adds up a document's elements and text, following each reference to another element.
struct ElementCounter<'a> {
    by_id: FxHashMap<&'a str, Node<'a, 'a>>,
    elements: usize,
    bytes: usize,
}

impl<'a> ElementCounter<'a> {
    fn count(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(), String> {
        self.elements += 1;
        self.bytes += node.attributes().map(|attribute| attribute.value().len()).sum::<usize>();
        if self.elements > MAX_ELEMENTS || self.bytes > MAX_BYTES || depth > MAX_DEPTH {
            return Err(too_large());
        }
        match node.tag_name().name() {
            tag if REFUSED.contains(&tag) => Err(not_drawn(tag)),
            // Words need a font. But drawing programs often leave an empty text behind.
            tag @ ("text" | "flowRoot") if has_words(node) => Err(not_drawn(tag)),
            tag @ "foreignObject" if node.has_children() && !has_fallback(node) => Err(not_drawn(tag)),
            "text" | "flowRoot" | "foreignObject" => Ok(()),
            "style" => node.children().filter_map(|part| part.text()).try_for_each(|it| self.check_sheet(it)),
            _ => {
                self.count_references(node, depth)?;
                node.children().filter(Node::is_element).try_for_each(|child| self.count(child, depth + 1))
            }
        }
    }

    fn count_references(&mut self, node: Node<'a, 'a>, depth: usize) -> Result<(), String> {
        for attribute in node.attributes() {
            let href = Some(attribute.value()).filter(|_| attribute.name() == "href");
            for reference in href.into_iter().chain(urls(attribute.value())) {
                // A gradient is shared, and not copied.
                if let Some(target) = self.target(reference)?.filter(|target| !is_gradient(target)) {
                    self.count(target, depth + 1)?;
                }
            }
        }
        Ok(())
    }

    /// A style sheet's rule can apply to any number of elements, so what it names cannot be counted.
    fn check_sheet(&self, sheet: &str) -> Result<(), String> {
        for reference in urls(sheet) {
            if self.target(reference)?.is_some_and(|target| !is_gradient(&target)) {
                let cause = t!("its style sheet may name only gradients; save it with styles as attributes");
                return Err(cause.into());
            }
        }
        Ok(())
    }

    /// The element that a reference names, if there is one. A reference to another file is an error.
    fn target(&self, reference: &str) -> Result<Option<Node<'a, 'a>>, String> {
        let Some(id) = reference.trim().strip_prefix('#') else {
            return Err(t!(
                "it names `%{target}`, but an SVG may reach nothing outside itself",
                target = clip(reference, 60)
            ));
        };
        let first_word = id.split(' ').next().unwrap_or(id);
        Ok(self.by_id.get(first_word).or(self.by_id.get(id)).copied())
    }
}

fn has_words(element: Node<'_, '_>) -> bool {
    let mut texts = element.descendants().filter(Node::is_text).filter_map(|node| node.text());
    texts.any(|text| !text.trim().is_empty())
}

/// Whether the element is one choice of a `switch`, which has another to draw in its place.
fn has_fallback(element: Node<'_, '_>) -> bool {
    let is_in_switch = element.parent().is_some_and(|parent| parent.tag_name().name() == "switch");
    is_in_switch && element.next_sibling_element().is_some()
}

fn is_gradient(node: &Node<'_, '_>) -> bool {
    node.tag_name().name().ends_with("Gradient")
}

/// What each `url(...)` in a value holds.
fn urls(value: &str) -> impl Iterator<Item = &str> {
    let urls = value.split("url(").skip(1).filter_map(|rest| rest.split(')').next());
    urls.map(|url| url.trim().trim_matches(['"', '\'']))
}

/// About how many times over a group paints an image of this `area`.
fn layers(group: &Group, area: f32) -> f32 {
    let share_of_image = |bounds: Option<Rect>| bounds.map_or(0.0, |it| it.width() * it.height() / area);
    let mut total = 0.0;
    for node in group.children() {
        total += match node {
            usvg::Node::Group(inner) => {
                let bounds = inner.abs_layer_bounding_box().map(|bounds| bounds.to_rect());
                let steps: usize = inner.filters().iter().map(|filter| filter.nodes().len()).sum();
                let passes = f32::from(inner.should_isolate()) + LAYERS_PER_FILTER_STEP * steps as f32;
                passes * share_of_image(bounds).min(MAX_FILTER_AREA) + layers(inner, area)
            }
            usvg::Node::Path(path) => {
                share_of_image(node.abs_stroke_bounding_box()).min(1.0) + dashes(path) / DASHES_PER_LAYER
            }
            _ => 0.0,
        };
        node.subroots(|mask| total += layers(mask, area));
    }
    total
}

/// An upper bound on the dashes in a path's stroke.
fn dashes(path: &usvg::Path) -> f32 {
    let Some(pattern) = path.stroke().and_then(usvg::Stroke::dasharray) else { return 0.0 };
    let length: f32 = path.data().points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
    length * pattern.len() as f32 / pattern.iter().sum::<f32>()
}

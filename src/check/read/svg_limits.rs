//! Refuses an SVG that would swell past the limits, before anything is expanded.

use std::collections::HashMap;

use roxmltree::{Document, Node, NodeId};

use super::collector::over_limit;
use super::svg_segments;
use crate::{Error, Result, limits};

fn too_deep() -> Error {
    over_limit(limits::NESTING, "levels of nesting")
}

/// The XML parser recurses and expands entities, so these are checked on the raw text.
pub(super) fn check_text(text: &str) -> Result<()> {
    let (mut depth, mut elements, mut longest_entity, mut rest) = (0usize, 0, 0, text);
    while let Some(open) = rest.find('<') {
        rest = &rest[open..];
        let skip_to = |end: &str| rest.find(end).unwrap_or(rest.len());
        let end = match rest.as_bytes().get(1) {
            _ if rest.starts_with("<!--") => skip_to("-->"),
            _ if rest.starts_with("<![CDATA[") => skip_to("]]>"),
            _ if rest.starts_with("<!ENTITY") => {
                let end = tag_end(rest);
                if rest[1..end].contains(['&', '<']) {
                    return Err(Error::new(
                        "the SVG defines an XML entity that holds markup or other entities",
                    )
                    .with_hint("save it again as plain SVG"));
                }
                longest_entity = longest_entity.max(end);
                end
            }
            Some(b'?') => skip_to("?>"),
            Some(b'!') => 1,
            Some(b'/') => {
                depth = depth.saturating_sub(1);
                1
            }
            _ => {
                let end = tag_end(rest);
                elements += 1;
                depth += usize::from(!rest[..end].ends_with('/'));
                end
            }
        };
        if depth > limits::NESTING {
            return Err(too_deep());
        } else if elements > limits::SVG_ELEMENTS {
            return Err(over_limit(limits::SVG_ELEMENTS, "elements"));
        }
        rest = &rest[end.max(1)..];
    }
    if longest_entity * text.matches('&').count() > limits::DRAWING_BYTES {
        return Err(over_limit(limits::DRAWING_BYTES >> 20, "MB, once its entities are expanded"));
    }
    Ok(())
}

/// The first `>` outside quotes.
fn tag_end(tag: &str) -> usize {
    let mut quote = None;
    let ends = |byte: u8| {
        match (quote, byte) {
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            _ => {}
        }
        quote.is_none() && byte == b'>'
    };
    tag.bytes().position(ends).unwrap_or(tag.len())
}

#[derive(Clone, Copy, Default)]
struct Weight {
    elements: usize,
    segments: usize,
    attribute_bytes: usize,
    depth: usize,
}

impl Weight {
    fn check(self) -> Result<()> {
        let (limit, what) = if self.elements > limits::SVG_ELEMENTS {
            (limits::SVG_ELEMENTS, "elements")
        } else if self.segments > limits::SEGMENTS {
            (limits::SEGMENTS, "lines and curves")
        } else if self.attribute_bytes > limits::DRAWING_BYTES {
            (limits::DRAWING_BYTES >> 20, "MB")
        } else {
            return Ok(());
        };
        Err(over_limit(limit, &format!("{what}, counting each <use> in full")))
    }
}

/// Adds up the document as it will be once every reference is followed.
pub(super) fn check_expansion(document: &Document) -> Result<()> {
    let named = document.descendants().filter_map(|node| Some((node.attribute("id")?, node)));
    let mut scales = Scales { by_id: HashMap::new(), known: HashMap::new() };
    for (id, node) in named {
        scales.by_id.entry(id).or_insert(node);
    }
    let whole = scales.weigh(document.root_element(), 0)?;
    // Every style rule is tried on every element.
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let rules: usize =
        styles.filter_map(|style| style.text()).map(|css| css.matches(['{', ',']).count()).sum();
    const MOST_MATCHES: usize = 20_000_000;
    if rules * whole.elements > MOST_MATCHES {
        Err(over_limit(MOST_MATCHES, "style rules times elements"))
    } else {
        Ok(())
    }
}

struct Scales<'a, 'input> {
    by_id: HashMap<&'a str, Node<'a, 'input>>,
    known: HashMap<NodeId, Weight>,
}

impl<'a, 'input> Scales<'a, 'input> {
    fn weigh(&mut self, node: Node<'a, 'input>, depth: usize) -> Result<Weight> {
        if let Some(&known) = self.known.get(&node.id()) {
            return if depth + known.depth > limits::NESTING { Err(too_deep()) } else { Ok(known) };
        }
        // A reference to itself or to an ancestor ends up here too.
        if depth > limits::NESTING {
            return Err(too_deep());
        }
        let mut total = Weight { elements: 1, ..Weight::default() };
        let mut parts: Vec<Node> = node.children().filter(Node::is_element).collect();
        for attribute in node.attributes() {
            let value = attribute.value();
            total.attribute_bytes += if attribute.name() == "href" { 0 } else { value.len() };
            total.segments += svg_segments::count(attribute.name(), value)?;
            let urls = value.split("url(").skip(1).filter_map(|url| url.split(')').next());
            let ids = urls
                .chain((attribute.name() == "href").then_some(value))
                .filter_map(|url| url.trim_matches([' ', '"', '\'']).strip_prefix('#'));
            let targets = ids.filter_map(|id| self.by_id.get(id));
            // A gradient is shared, not copied, however many shapes use it.
            parts.extend(targets.filter(|target| !target.tag_name().name().ends_with("Gradient")));
        }
        total.check()?;
        for part in parts {
            let weight = self.weigh(part, depth + 1)?;
            total.elements += weight.elements;
            total.segments += weight.segments;
            total.attribute_bytes += weight.attribute_bytes;
            total.depth = total.depth.max(weight.depth + 1);
            total.check()?;
        }
        self.known.insert(node.id(), total);
        Ok(total)
    }
}

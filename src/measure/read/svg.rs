//! Reading SVG. `usvg` resolves units, styles, `<use>` and transforms.

use kurbo::{Affine, BezPath, Point, Rect};
use roxmltree::{Document, ParsingOptions};
use usvg::tiny_skia_path::PathSegment;
use usvg::{Group, ImageHrefResolver, Node, Resolvers, Tree};

use super::collector::{Budget, Collector, EVERYWHERE, over_limit};
use super::marks::{FileUnit, LineCue, MarkStyle, Marks};
use super::{Reading, svg_limits};
use crate::formats::Record;
use crate::geometry::{INCH, decimal};
use crate::message::Message;
use crate::rgb::Rgb;
use crate::{Error, Result, limits};

/// What a bare number may mean, to the inch: CSS's pixels, the points of Illustrator and Affinity, and
/// the pixels of Inkscape before 0.92.
pub const UNITS_AN_INCH: [f64; 3] = [96.0, 72.0, 90.0];
/// Fainter than this, nothing shows in print.
const LEAST_OPACITY: f32 = 0.01;

/// `units_an_inch` holds only if the drawing does not state its size.
pub fn read(text: &str, units_an_inch: f64) -> Result<Reading> {
    svg_limits::check_text(text)?;
    let text = without_markers(text.trim_start())?;
    let document = parse(&text)?;
    let root = document.root_element();
    if root.tag_name().name() != "svg" {
        return Err(Error::new("the file is XML or a web page, but not an SVG")
            .with_hint("download the drawing itself, not the page that shows it"));
    }
    svg_limits::check_expansion(&document)?;
    let no_images = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _, _| None),
        resolve_string: Box::new(|_, _, _| None),
    };
    let tree = Tree::from_xmltree(
        &document,
        &usvg::Options { max_depth: 2 * limits::NESTING as u32, ..Default::default() },
        &Resolvers { image_href: no_images },
    )
    .map_err(|error| damaged(&error))?;

    let (unit, caveat) = unit_of(root, units_an_inch);
    let mm_per_unit = INCH / if caveat.is_some() { units_an_inch } else { UNITS_AN_INCH[0] };
    let (width, height) = (
        f64::from(tree.size().width()) * mm_per_unit,
        f64::from(tree.size().height()) * mm_per_unit,
    );
    let to_mm = Affine::new([mm_per_unit, 0.0, 0.0, -mm_per_unit, 0.0, height]);
    let has_canvas = root.has_attribute("viewBox") || root.has_attribute("width");
    let canvas = if has_canvas { Rect::new(0.0, 0.0, width, height) } else { EVERYWHERE };
    let mut reader = SvgReader::default();
    reader.group(tree.root(), to_mm, canvas)?;
    document
        .descendants()
        .filter(|node| node.has_tag_name("image"))
        .for_each(|_| reader.collector.add_image());

    let mut reading = Reading::of(Marks { unit, ..reader.collector.finish() });
    reading.notes.extend(caveat.map(Message::from));
    reading.pages[0].marks.live_texts =
        document.descendants().filter(|node| node.has_tag_name("text")).count();
    let stored = root
        .descendants()
        .find(|node| node.has_tag_name("metadata") && node.attribute("id") == Some("boardwright"));
    reading.record = stored.and_then(|node| node.text()).map(Record::from_json).transpose()?;
    Ok(reading)
}

fn parse(text: &str) -> Result<Document<'_>> {
    let nodes_limit = 4 * limits::SVG_ELEMENTS as u32;
    let options = ParsingOptions { allow_dtd: true, nodes_limit, ..ParsingOptions::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        roxmltree::Error::NodesLimitReached => over_limit(limits::SVG_ELEMENTS, "elements"),
        _ => damaged(&error),
    })
}

/// Markers only decorate a line, and `usvg` would copy one to each of its corners.
fn without_markers(text: &str) -> Result<String> {
    let mut bytes = text.as_bytes().to_vec();
    let document = parse(text)?;
    let is_marker = |node: &roxmltree::Node| node.tag_name().name() == "marker";
    let is_outermost = |node: &roxmltree::Node| node.ancestors().filter(is_marker).count() == 1;
    for marker in document.descendants().filter(is_marker).filter(is_outermost) {
        bytes[marker.range()].fill(b' ');
    }
    String::from_utf8(bytes).map_err(|error| damaged(&error))
}

/// The unit that the page is sized in, and why the drawing's size is in doubt, if it is.
fn unit_of(root: roxmltree::Node, units_an_inch: f64) -> (FileUnit, Option<String>) {
    const UNITS: [(&str, f64); 5] =
        [("mm", 1.0), ("cm", 10.0), ("in", INCH), ("pt", INCH / 72.0), ("pc", INCH / 6.0)];
    let physical = |length: &str| UNITS.into_iter().find(|(unit, _)| length.trim().ends_with(unit));
    // Without a viewBox, the page's size says nothing of the size of a bare number.
    let is_sized_shape = |node: roxmltree::Node| node.attribute("r").and_then(physical).is_some();
    let doubt = |why: &str| {
        let usual = UNITS_AN_INCH[0];
        let percent =
            decimal(100.0 * usual / units_an_inch, usize::from(units_an_inch > 0.3 * usual));
        let to_print =
            format!("Where {usual} units are an inch, as in a browser, print it at {percent}%");
        Some(if units_an_inch == usual {
            format!(
                "The SVG {why}. {usual} units are taken as an inch. Illustrator takes 72, and Inkscape before 0.92 took 90."
            )
        } else if UNITS_AN_INCH.contains(&units_an_inch) {
            format!(
                "The SVG {why}. {units_an_inch} units are taken as an inch, which gives it the size that you meant. {to_print}."
            )
        } else {
            format!("The SVG {why}, so it is judged at the size that you gave. {to_print}.")
        })
    };
    match root.attribute("width").or(root.attribute("height")).and_then(physical) {
        Some((_, mm))
            if root.has_attribute("viewBox") || root.descendants().any(is_sized_shape) =>
        {
            (FileUnit::Declared(mm), None)
        }
        Some(_) => (
            FileUnit::Guessed(INCH / units_an_inch),
            doubt("has no viewBox, so its size is in doubt"),
        ),
        None => (FileUnit::Unsized, doubt("gives no physical size")),
    }
}

fn damaged(cause: &dyn std::fmt::Display) -> Error {
    let cause: String = cause.to_string().chars().filter(|c| !c.is_control()).take(120).collect();
    Error::new(format!("the SVG is cut short or malformed: {cause}"))
        .with_hint("download or make it again")
}

#[derive(Default)]
struct SvgReader {
    collector: Collector,
    budget: Budget,
}

impl SvgReader {
    fn group(&mut self, group: &Group, outer: Affine, mut view: Rect) -> Result<()> {
        if group.opacity().get() < LEAST_OPACITY {
            return Ok(());
        }
        let transform = outer * affine(group.transform());
        if let Some(clip) = group.clip_path() {
            let Some(bounds) = clip.root().bounding_box() else { return Ok(()) };
            let [x0, y0, x1, y1] =
                [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(f64::from);
            view = view.intersect(
                (transform * affine(clip.transform()))
                    .transform_rect_bbox(Rect::new(x0, y0, x1, y1)),
            );
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.group(inner, transform, view)?,
                Node::Path(path) if path.is_visible() => {
                    self.collector.add(
                        &(transform * outline(path)),
                        paint(path, transform),
                        view,
                        &mut self.budget,
                    )?;
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn affine(t: usvg::Transform) -> Affine {
    Affine::new([t.sx, t.ky, t.kx, t.sy, t.tx, t.ty].map(f64::from))
}

fn outline(path: &usvg::Path) -> BezPath {
    use kurbo::PathEl::{ClosePath, CurveTo, LineTo, MoveTo, QuadTo};
    let at = |point: usvg::tiny_skia_path::Point| Point::new(point.x.into(), point.y.into());
    let step = |segment| match segment {
        PathSegment::MoveTo(to) => MoveTo(at(to)),
        PathSegment::LineTo(to) => LineTo(at(to)),
        PathSegment::QuadTo(a, to) => QuadTo(at(a), at(to)),
        PathSegment::CubicTo(a, b, to) => CurveTo(at(a), at(b), at(to)),
        PathSegment::Close => ClosePath,
    };
    path.data().segments().map(step).collect()
}

fn paint(path: &usvg::Path, to_mm: Affine) -> MarkStyle {
    let colour = |paint: &usvg::Paint| match paint {
        usvg::Paint::Color(colour) => Rgb(colour.red, colour.green, colour.blue),
        _ => Rgb::GREY,
    };
    let stroke = path.stroke().filter(|stroke| stroke.opacity().get() >= LEAST_OPACITY);
    MarkStyle {
        fill: path
            .fill()
            .filter(|fill| fill.opacity().get() >= LEAST_OPACITY)
            .map(|fill| colour(fill.paint())),
        stroke: stroke.map(|stroke| colour(stroke.paint())),
        dashed: stroke.is_some_and(|stroke| stroke.dasharray().is_some()),
        style: stroke.map_or(LineCue::Unknown, |stroke| {
            LineCue::Width(f64::from(stroke.width().get()) * to_mm.determinant().abs().sqrt())
        }),
    }
}

//! A board that is asked to be split: its panels, and what each takes of the whole drawing.

use geo::{BooleanOps, MultiPolygon, Polygon};
use kurbo::{BezPath, PathEl, Shape as _, Size};

use super::Inscription;
use crate::design::{Design, Key, LEAST_WALL, Material, Outline, Panels, Splitting};
use crate::drawing::{Item, Layer, Shape};
use crate::geometry::{areas, shapes};
use crate::machining::{Panel, Workpiece};
use crate::message::{Message, message};
use crate::print::Template;
use crate::{Error, Result, limits};

/// The bed of the commonest 3D printers, in millimetres.
const PRINTER_BED: [f64; 2] = [220.0; 2];
/// What a print takes of the bed beyond its own size: 5 mm on each side, for a skirt or a brim.
pub(super) const SKIRT: Size = Size::new(10.0, 10.0);
/// A scored line is tested against a panel's edge this often, in millimetres.
const CLIP_STEP: f64 = 1.0;

#[derive(Clone)]
pub(crate) struct Split {
    pub top: Panels,
    /// Of a laser-cut board.
    pub base: Option<Panels>,
}

/// For a laser or a router. `None` if the board stays in one piece.
pub(crate) fn for_cutting(design: &Design) -> Result<Option<Split>> {
    if !design.machine.split {
        return Ok(None);
    }
    let bed = design.machine.bed.ok_or_else(|| {
        refusal(
            message!(Key::Split, " needs the size of the machine's bed"),
            message!("add it, as in ", Key::Bed.to("19.5x11in")),
        )
    })?;
    if !design.print.outline {
        return Err(refusal(
            "panels have to be cut out",
            message!("they cannot be made with ", Key::Outline.to(false)),
        ));
    }
    let cutter = if design.is_cut_by_laser() { 0.0 } else { design.end_mill().diameter };
    let room =
        Size::from((bed[0], bed[1])) - Size::from((1.0, 1.0)) * cutter.max(design.machine.kerf);
    split(design, room, cutter, design.stock.material() == Material::Laser)
}

/// For a 3D printer. `None` if the board stays in one piece.
pub(crate) fn for_printing(design: &Design) -> Result<Option<Split>> {
    let [width, depth] = design.machine.bed.unwrap_or(PRINTER_BED);
    if design.machine.split {
        split(design, Size::new(width, depth) - SKIRT, 0.0, false)
    } else {
        Ok(None)
    }
}

fn split(design: &Design, room: Size, cutter: f64, has_base: bool) -> Result<Option<Split>> {
    let (mut words, storage) =
        (Inscription::of(design).unwrap_or_default().boxes(), design.storage());
    words.extend(storage.iter().flat_map(|it| it.rims()).map(|rim| rim.bounding_box()));
    let splitting = Splitting { design, room, cutter, words: &words };
    let no_way = || {
        let message = format!(
            "no way was found to make this board as up to {} keyed panels of {} by {}",
            limits::PANELS,
            design.units.tape(room.width.max(0.0)),
            design.units.tape(room.height.max(0.0))
        );
        let finer = (cutter > 0.0)
            .then(|| message!(", or a finer ", Key::EndMill, ", which can cut smaller keys"));
        refusal(
            &message,
            message!("try a smaller board or a larger bed", finer.unwrap_or_default()),
        )
    };
    let top = splitting.top().ok_or_else(no_way)?;
    if top.pieces.len() == 1 {
        return Ok(None);
    }
    if design.back.is_some() {
        let message =
            "a two-sided board cannot be split: no joint would miss the holes of both faces";
        return Err(refusal(message, "make the two games as two boards"));
    }
    if let Some(storage) = storage {
        let is_whole = |&well: &kurbo::Point| {
            top.pieces
                .iter()
                .any(|it| shapes::depth_inside(it, well) > storage.width / 2.0 + LEAST_WALL)
        };
        if storage.gutter().is_some() || !storage.wells().iter().all(is_whole) {
            let message =
                format!("a joint between the panels would run through the {}", storage.noun());
            return Err(refusal(
                message,
                message!("leave out ", Key::Storage, ", or make the board in one piece"),
            ));
        }
    }
    let base = has_base.then(|| splitting.base(&top).ok_or_else(no_way)).transpose()?;
    Ok(Some(Split { top, base }))
}

fn refusal(message: impl Into<Message>, hint: impl Into<Message>) -> Error {
    Error::new(message).with_hint(hint).about(Key::Split)
}

/// One part for each panel, each centred on its own origin.
pub(super) fn cut_up(whole: &Workpiece, panels: &Panels) -> Vec<Workpiece> {
    let part = |(index, piece): (usize, &Polygon)| {
        let on_blank = Outline::Panel(piece.clone());
        let (edge, centring) = (on_blank.path(), on_blank.centring());
        let mut drawing = whole.template.drawing.clone();
        let shares = drawing.items.iter().flat_map(|item| share(item, piece, &edge));
        drawing.items = shares.map(|item| item.placed(centring)).collect();
        let outline = Outline::Panel(areas::placed(piece, centring));
        Workpiece {
            panel: Some(Panel { number: index + 1, of: panels.pieces.len(), edge }),
            template: Template { drawing, blank: outline.bounds(), ..whole.template.clone() },
            outline,
            operations: whole.operations.clone(),
            pins: Vec::new(),
            ..*whole
        }
    };
    panels.pieces.iter().enumerate().map(part).collect()
}

/// As much of an item as lies on a panel.
fn share(item: &Item, piece: &Polygon, edge: &BezPath) -> Vec<Item> {
    let paths = match (&item.shape, item.style.layer) {
        (Shape::Hole(hole), _) if areas::holds(piece, hole.centre) => return vec![item.clone()],
        (Shape::Hole(_) | Shape::Text(_), _) => Vec::new(),
        (Shape::Path(_), Layer::Outline) => vec![edge.clone()],
        (Shape::Path(letters), Layer::Engrave) => vec![letters_on(letters, piece)],
        (Shape::Path(path), _) => {
            let on_panel = |side| shapes::clipped(side, CLIP_STEP, |at| areas::holds(piece, at));
            shapes::joined(path.segments().flat_map(on_panel).collect())
        }
    };
    let drawn = paths.into_iter().filter(|path| !path.is_empty());
    drawn.map(|path| Item { shape: Shape::Path(path), style: item.style }).collect()
}

/// A letter that a joint runs through is closed along the joint, so that it can still be filled.
fn letters_on(letters: &BezPath, piece: &Polygon) -> BezPath {
    let contours = letters.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let clipped = |steps: &[PathEl]| -> BezPath {
        let contour = BezPath::from_vec(steps.to_vec());
        let bounds = contour.bounding_box();
        if shapes::depth_inside(piece, bounds.center()) > bounds.size().to_vec2().hypot() / 2.0 {
            return contour;
        }
        let kept: MultiPolygon = shapes::geo_polygon(&contour, 0.005).intersection(piece);
        kept.iter().flat_map(|kept| shapes::polygon(areas::corners(kept))).collect()
    };
    contours.flat_map(clipped).collect()
}

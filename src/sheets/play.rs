//! The finished paper board.

use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Size, Vec2};

use super::sheet::{BOTTOM_RIGHT, TOP_LEFT, loose_note};
use super::{Sheet, ornaments};
use crate::board::symbol;
use crate::board::{Colour, Plaque, Role};
use crate::design::{Labels, Palette};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Item, Layer, PlacedHole, SMALLEST_TYPE, Shape, Style, Text};
use crate::games::Wording;
use crate::geometry::trig::hypot;
use crate::geometry::{INCH, Units};
use crate::plan::{BORDER_WIDTH, rosette_face};
use crate::print::{Grid, Purpose, Template};
use crate::rgb::Rgb;

/// A smaller circle has room for its name alone; the symbol stays in the colour's caption.
const SMALLEST_WITH_SYMBOL: f64 = 11.0;

/// Each line's distance inside the edge in spacings, and its width in ink lines.
const RULES: [(f64, f64); 3] = [(0.0, 0.5), (0.1, 3.0), (BORDER_WIDTH, 0.8)];

pub(crate) fn draw(sheet: &Sheet) -> Template {
    let mut drawing = surface(sheet);
    let wording = sheet.design.wording();
    sheet.add_captions(&mut drawing, true);
    for (hole, planned) in sheet.holes().zip(&sheet.board().holes) {
        drawing.add(hole_face(sheet, &hole, planned.owner));
    }
    drawing.add(border(sheet));
    let inscription = sheet.inscription.drawn(sheet.ink());
    let plaques = add_rosettes(sheet, &inscription, &mut drawing);
    drawing.add(inscription);
    let loose_notes = add_words(sheet, &wording, plaques, &mut drawing).into_iter().collect();
    let needs_edge = !sheet.design.blank.is_plain_square();
    let bleed = sheet.design.print.bleed;
    Template {
        loose_notes,
        needs_edge,
        bleed,
        ..sheet.template("Board", Purpose::Display, drawing)
    }
}

/// "about 20 5/8 by 22 3/4 in", for a paper board with no edge to cut along. It is then as large
/// as its sheets are, and not as its blank.
pub(crate) fn joined_size(sheet: &Sheet, units: Units, grid: Option<&Grid>) -> Option<String> {
    (sheet.design.is_paper() && !sheet.design.has_border()).then_some(())?;
    let size = match grid {
        Some(grid) => grid.joined_size(sheet.printer),
        None => Grid::plan(&draw(sheet), sheet.printer)?.joined_size(sheet.printer),
    };
    let step = units.pick(INCH / 8.0, 1.0);
    let [width, height] = [size.width, size.height].map(|mm| (mm / step).round() * step);
    Some(format!("about {} by {}", units.number(width), units.show(height)))
}

/// The board with empty circles and no words.
pub(super) fn surface(sheet: &Sheet) -> Drawing {
    let weight = sheet.line_weight();
    let middle = sheet.middle().unwrap_or(if sheet.mono || sheet.light {
        Rgb::WHITE
    } else {
        Palette::PAPER_MIDDLE
    });
    let mut drawing = Drawing::default();
    drawing.path(
        Affine::scale(sheet.design.pitch) * &sheet.board().markings.middle,
        Style::fill(middle).on(Layer::Paint),
    );
    drawing.add(ornaments::yards(sheet, weight));
    drawing.add(sheet.ground(None, weight));
    for (hole, planned) in sheet.holes().zip(&sheet.board().holes) {
        // A safe row's first holes are paler than its finish.
        let wash = if planned.role == Role::Finish { 0.62 } else { 0.86 };
        let fill = planned
            .owner
            .filter(|_| !sheet.light)
            .map_or(Rgb::WHITE, |owner| sheet.paint(owner).mixed(Rgb::WHITE, wash));
        drawing.hole(hole, Style::line(sheet.ink(), 1.2 * weight).filled(fill));
    }
    drawing
}

/// The owner's symbol, and the hole's name in small.
fn hole_face(sheet: &Sheet, hole: &PlacedHole, owner: Option<Colour>) -> Drawing {
    let mut face = Drawing::default();
    let across = hole.diameter;
    let ink = if sheet.mono { Rgb::BLACK } else { Rgb::GREY };
    let name =
        |at| Text::new(&hole.name, (0.14 * across).max(SMALLEST_TYPE), at).centred().coloured(ink);
    let fits = |name: &Text| hypot(name.width(), name.size) < 0.95 * across;
    match owner.filter(|_| across >= SMALLEST_WITH_SYMBOL) {
        _ if sheet.design.print.labels == Labels::None => {
            if let Some(owner) = owner {
                face.path(
                    symbol(owner, hole.centre, 0.45 * across, 0.0),
                    Style::fill(sheet.mark_colour(owner)).on(Layer::Marks),
                );
            }
        }
        Some(owner) => {
            let mark = symbol(
                owner,
                hole.centre + Vec2::new(0.0, 0.09 * across),
                if sheet.light { 0.3 } else { 0.38 } * across,
                0.0,
            );
            face.path(mark, Style::fill(sheet.mark_colour(owner)).on(Layer::Marks));
            face.text(name(hole.centre - Vec2::new(0.0, 0.27 * across)));
        }
        None => Some(name(hole.centre)).into_iter().filter(fits).for_each(|name| face.text(name)),
    }
    face
}

/// Hands back the plaques that the inscription leaves free. A rosette that it would cross is left out.
fn add_rosettes<'a>(
    sheet: &'a Sheet,
    inscription: &Drawing,
    drawing: &mut Drawing,
) -> Vec<&'a Plaque> {
    let mut free = Vec::new();
    for plaque in &sheet.board().markings.plaques {
        let centre = sheet.at(plaque.circle.center);
        let radius = plaque.circle.radius * sheet.design.pitch;
        let is_crossed = inscription
            .items
            .iter()
            .filter(|item| matches!(item.shape, Shape::Text(_)))
            .map(Item::bounds)
            .any(|words| {
                Point::new(centre.x.clamp(words.x0, words.x1), centre.y.clamp(words.y0, words.y1))
                    .distance(centre)
                    < radius
            });
        // On a paper board the words are either clear of a rosette or set on its face.
        if !is_crossed || sheet.design.is_paper() {
            drawing.add(ornaments::rosette(sheet, plaque));
        }
        free.extend((!is_crossed).then_some(plaque));
    }
    free
}

/// The title and the reminders: on the board's plaques where it has them, and else on free ground.
/// Reminders too small to read are left to the rules sheet. A title with no room is handed back.
fn add_words(
    sheet: &Sheet,
    wording: &Wording,
    mut plaques: Vec<&Plaque>,
    drawing: &mut Drawing,
) -> Option<Drawing> {
    // The centre first, then in reading order.

    plaques.sort_by_key(|plaque| {
        let centre = plaque.circle.center;
        (plaque.owner.is_some(), (-10.0 * centre.y).round() as i64, centre.x as i64)
    });

    let pierced = plaques.first().filter(|plaque| plaque.is_pierced);
    if let Some(plaque) = pierced {
        let below = Affine::FLIP_Y.transform_rect_bbox(rosette_face(sheet.design.pitch, plaque));
        let tagline = centred(sheet, below, |column| column.paragraph(&wording.tagline));
        drawing.add(tagline.unwrap_or_default());
    }
    let is_pierced = pierced.is_some();
    let has_one_each = wording.in_brief.is_empty() || plaques.len() > wording.in_brief.len();
    let mut plaques = plaques.into_iter();
    // Sets the first of `fills` that fits, and says whether any did.
    let mut set = |side, fills: &[&dyn Fn(&mut Column)]| {
        let plaque = plaques.next();
        let most = Size::new(3.9, 2.7) * sheet.design.spacing();
        let room = plaque
            .map(|plaque| rosette_face(sheet.design.pitch, plaque))
            .or_else(|| sheet.free_ground(drawing, most, side));
        let words = room.and_then(|room| fills.iter().find_map(|fill| centred(sheet, room, fill)));
        let is_set = words.is_some();
        drawing.add(
            words.or(plaque.map(|plaque| ornaments::emblem(sheet, plaque))).unwrap_or_default(),
        );
        is_set
    };
    let title = |column: &mut Column| sheet.title(column, 3.7, 3);
    let with_tagline = |column: &mut Column| {
        title(column);
        column.gap(0.3);
        column.paragraph(&wording.tagline);
    };
    let small_title = |column: &mut Column| sheet.title(column, 1.4, 3);
    let titles: [&dyn Fn(&mut Column); 3] = [&with_tagline, &title, &small_title];
    let has_title = set(TOP_LEFT, &titles[usize::from(is_pierced)..]);
    if has_one_each {
        for (lead, text) in &wording.in_brief {
            let reminder = |column: &mut Column| {
                column.size *= 1.25;
                column.title(lead, 2.2, 1);
                column.paragraph(text);
            };
            set(BOTTOM_RIGHT, &[&reminder]);
        }
    } else {
        let reminders = |column: &mut Column| {
            wording.in_brief.iter().for_each(|(lead, text)| column.led(lead, text))
        };
        set(BOTTOM_RIGHT, &[&reminders]);
    }
    plaques.for_each(|plaque| drawing.add(ornaments::emblem(sheet, plaque)));
    (!has_title).then(|| loose_note(small_title))
}

/// Centred text that scales with the board. `None` if it has no room to be read in.
fn centred(sheet: &Sheet, room: Rect, fill: impl Fn(&mut Column)) -> Option<Drawing> {
    let block =
        Column::fitted(room.width(), room.height(), 0.175 * sheet.design.spacing(), |column| {
            (column.align, column.ink) = (0.5, sheet.ink());
            fill(column);
        })
        .filter(|_| room.width() > 7.0 * SMALLEST_TYPE)?;
    let mut drawing = Drawing::default();
    drawing.add_at(&block.drawing, (room.x0, room.center().y + block.height / 2.0));
    Some(drawing)
}

/// The edge of a board that is cut to shape: a line to cut along, and a rule inside it. With a
/// bleed, a band runs from that rule out past the trim.
fn border(sheet: &Sheet) -> Drawing {
    let design = sheet.design;
    let mut drawing = Drawing::default();
    let inside = |inset: f64| design.blank.grown(-inset * design.spacing()).outline();
    for (inset, weight) in
        RULES.into_iter().filter(|_| !design.blank.is_plain_square() || design.print.bleed > 0.0)
    {
        drawing.path(
            inside(inset),
            Style::line(sheet.ink(), weight * sheet.line_weight()).on(Layer::Outline),
        );
    }
    if design.print.bleed > 0.0 {
        // One unbroken outline, since a reader may take a ring's two for two filled shapes.
        let sides = [
            design.blank.grown(design.print.bleed).outline(),
            inside(RULES[1].0).reverse_subpaths(),
        ];
        let mut band = BezPath::new();
        for side in sides.iter().flat_map(BezPath::segments) {
            match band.current_position() {
                None => band.move_to(side.start()),
                Some(at) if at != side.start() => band.line_to(side.start()),
                Some(_) => {}
            }
            band.push(side.as_path_el());
        }
        band.close_path();
        drawing.path(band, Style::fill(sheet.ink()).on(Layer::Outline));
    }
    drawing
}

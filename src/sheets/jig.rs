//! A jig: the hole pattern, sized for a router's guide bushing or for the drill itself.

use super::notes::{TOP_LEFT, TOP_RIGHT};
use super::{Part, Sheet, drill};
use crate::design::{Bit, Bore, Design, Key, LEAST_WALL};
use crate::drawing::Hole;
use crate::geometry::{EPSILON, INCH, Length};
use crate::print::{Purpose, Template};
use crate::{Error, Result};

/// The guide bushings that shops sell, in inches across the outside.
const SOLD: [f64; 7] = [5.0 / 16.0, 0.375, 7.0 / 16.0, 0.5, 0.625, 0.75, 51.0 / 64.0];
/// A bushing's bore is about this much less than its outside.
const WALLS: f64 = INCH * 3.0 / 32.0;
/// The bore must be this much wider than the bit, since no bushing is quite centred.
const CLEARANCE: f64 = INCH / 32.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Template> {
    let (design, units) = (sheet.design, sheet.units());
    let mut drawing = sheet.edges(0.0);
    holes(sheet)?.for_each(|hole| drawing.add(drill::punch_mark(hole)));
    drill::name_span_ends(sheet, &mut drawing, hole_width(design));
    let thickness = units.show(design.machine.jig_thickness);
    let (title, how, rows) = match design.machine.bushing {
        Some(bushing) => (
            "Router jig",
            "Drill these holes through a spare sheet, clamp it on the blank, and plunge with the \
             bushing in each hole.",
            [
                ("Bushing", units.both(bushing)),
                ("Router bit", units.as_sold(design.stock.bore().cutter)),
                ("Jig", format!("{thickness} thick, more than the bushing is long")),
            ],
        ),
        None => (
            "Drilling jig",
            "Drill these holes square through spare hardwood, clamp it on the blank, and drill \
             through each with the same bit.",
            [
                ("Bit", design.bit_as_sold(units)),
                ("Jig", format!("{thickness} thick")),
                ("Stop", depth_stop(sheet)),
            ],
        ),
    };
    let mut template = sheet.template(title, Purpose::Workshop, drawing);
    sheet.note(&mut template, TOP_LEFT, |column| {
        column.title(title, 1.7, 1);
        column.led("Not the board.", how);
        column.table(&[0.3, 0.7], &[], &rows.clone().map(|(name, value)| vec![name.into(), value]));
    });
    sheet.note(&mut template, TOP_RIGHT, |column| drill::spans(sheet, column));
    Ok(drill::with_bridges(sheet, template))
}

/// Where a collar on the drill meets the top of the jig.
fn depth_stop(sheet: &Sheet) -> String {
    let (design, bore) = (sheet.design, sheet.design.stock.bore());
    if design.stock.floor().is_none() {
        return "none; drill into scrap".into();
    }
    let from = if bore.bit == Bit::Twist { "shoulder" } else { "cutting edge" };
    format!("{} above the {from}", sheet.units().show(design.machine.jig_thickness + bore.depth))
}

pub(crate) fn parts(sheet: &Sheet) -> Result<Vec<Part>> {
    let thickness = sheet.design.machine.jig_thickness;
    let cutter = hole_width(sheet.design);
    let bore = Bore { bit: Bit::Flat, cutter, depth: thickness, through: true, spur: 0.0 };
    Ok(vec![Part {
        bore,
        stock: "jig sheet",
        thickness,
        ..Part::new(sheet, sheet.design.blank, holes(sheet)?, &[])
    }])
}

fn hole_width(design: &Design) -> f64 {
    design.machine.bushing.unwrap_or(design.stock.bore().cutter)
}

fn holes(sheet: &Sheet) -> Result<impl Iterator<Item = Hole>> {
    let design = sheet.design;
    let (diameter, depth) = (hole_width(design), design.machine.jig_thickness);
    let Some(cause) = objection(design, design.machine.bushing) else {
        return Ok(sheet.holes().map(move |hole| Hole { diameter, depth, ..hole }));
    };
    let suits = |size: &Length| objection(design, Some(size.mm)).is_none();
    let off = |size: &Length| (size.mm - diameter).abs();
    let sold = SOLD.into_iter().map(Length::inches);
    let error = Error::new(cause).about(Key::Bushing);
    Err(match sold.filter(suits).min_by(|a, b| off(a).total_cmp(&off(b))) {
        Some(size) => error.with_fix(vec![Key::Bushing.to(size)]),
        None if objection(design, None).is_none() => error
            .with_fix(vec![Key::Bushing.to("none")])
            .with_hint("no usual bushing suits this board; with none, the jig guides a drill"),
        None => error.with_hint("no usual bushing suits this board; use the drill template"),
    })
}

/// Why there can be no jig for this bushing, or for none.
fn objection(design: &Design, bushing: Option<f64>) -> Option<String> {
    let (bore, show) = (design.stock.bore(), |mm| design.units.both(mm));
    let (width, to_edge) = (bushing.unwrap_or(bore.cutter), design.edge_distance());
    if width > design.spacing() - LEAST_WALL + EPSILON {
        Some(format!(
            "jig holes of {} at a pitch of {} would run together: they need {} of stock between \
             them",
            show(width),
            show(design.spacing()),
            show(LEAST_WALL)
        ))
    } else if width > 2.0 * (to_edge - LEAST_WALL) + EPSILON {
        Some(format!(
            "jig holes of {} would break out of the edge, {} from the outermost centre",
            show(width),
            show(to_edge)
        ))
    } else if bushing.is_none() {
        (bore.bit == Bit::Ball)
            .then(|| "a ball-nose bit would cut into a jig that has no bushing".into())
    } else {
        (width - WALLS < bore.cutter + CLEARANCE - EPSILON).then(|| {
            format!(
                "a bushing of {} is too narrow for the bit of {}: its bore is about {} less than \
                 its outside, and the bit needs {} to spare",
                show(width),
                show(bore.cutter),
                show(WALLS),
                show(CLEARANCE)
            )
        })
    }
}

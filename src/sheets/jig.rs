//! A router jig: the hole pattern, sized for a guide bushing.

use super::notes::{TOP_LEFT, TOP_RIGHT};
use super::{Part, Sheet, drill};
use crate::design::{Bit, Bore, LEAST_WALL};
use crate::drawing::{Hole, Purpose, Template};
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::{Change, Error, Result};

/// A bushing's own wall and running clearance take at least this much of its width.
const LEAST_OVERSIZE: f64 = INCH / 32.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Template> {
    let (design, units) = (sheet.design, sheet.units());
    let mut drawing = sheet.edges(0.0);
    holes(sheet)?.for_each(|hole| drawing.add(drill::punch_mark(hole)));
    drill::name_span_ends(sheet, &mut drawing, design.machine.bushing);
    let mut template = sheet.template("Router jig", Purpose::Workshop, drawing);
    sheet.note(&mut template, TOP_LEFT, |column| {
        column.title("Router jig", 1.7, 1);
        column.led(
            "Not the board.",
            "Drill these holes through a spare sheet, clamp it on the blank, and plunge with the \
             bushing in each hole.",
        );
        let rows = [
            ("Bushing", units.both(design.machine.bushing)),
            ("Router bit", units.as_sold(design.stock.bore().cutter)),
            (
                "Jig",
                format!(
                    "{} thick, more than the bushing is long",
                    units.show(design.machine.jig_thickness)
                ),
            ),
        ];
        column.table(&[0.3, 0.7], &[], &rows.map(|(name, value)| vec![name.into(), value]));
    });
    sheet.note(&mut template, TOP_RIGHT, |column| drill::spans(sheet, column));
    Ok(drill::with_bridges(sheet, template))
}

pub(crate) fn parts(sheet: &Sheet) -> Result<Vec<Part>> {
    let machine = &sheet.design.machine;
    let thickness = machine.jig_thickness;
    let bore = Bore {
        bit: Bit::Flat,
        cutter: machine.bushing,
        depth: thickness,
        through: true,
        spur: 0.0,
    };
    Ok(vec![Part {
        bore,
        stock: "jig sheet",
        thickness,
        ..Part::new(sheet, sheet.design.blank, holes(sheet)?, &[])
    }])
}

fn holes(sheet: &Sheet) -> Result<impl Iterator<Item = Hole>> {
    let design = sheet.design;
    let (bushing, show) = (design.machine.bushing, |mm| design.units.both(mm));
    let to_edge = design.edge_distance();
    let (least, most) = (
        design.stock.bore().cutter + LEAST_OVERSIZE,
        (design.spacing() - LEAST_WALL).min(2.0 * (to_edge - LEAST_WALL)),
    );
    let cause = if bushing > design.spacing() - LEAST_WALL + EPSILON {
        format!(
            "jig holes of {} at a pitch of {} would run together: they need {} of stock between \
             them",
            show(bushing),
            show(design.spacing()),
            show(LEAST_WALL)
        )
    } else if bushing > most + EPSILON {
        format!(
            "jig holes of {} would break out of the edge, {} from the outermost centre",
            show(bushing),
            show(to_edge)
        )
    } else if bushing < least - EPSILON {
        format!(
            "a bushing of {} is too narrow for the bit of {} to pass through it",
            show(bushing),
            show(design.stock.bore().cutter)
        )
    } else {
        let depth = design.machine.jig_thickness;
        return Ok(sheet.holes().map(move |hole| Hole { diameter: bushing, depth, ..hole }));
    };
    let sixteenths =
        (1..=(most / INCH * 16.0 + EPSILON) as u32).map(|count| f64::from(count) * INCH / 16.0);
    let roomy = (bushing.min(most)).max(design.stock.bore().cutter + INCH / 8.0);
    let nearest = sixteenths
        .filter(|&size| size >= least)
        .min_by(|a, b| (a - roomy).abs().total_cmp(&(b - roomy).abs()));
    let error = Error::new(cause).about("bushing");
    Err(match nearest {
        Some(mm) => {
            error.with_fix(vec![Change::new("bushing", Length { mm, units: Units::Inches })])
        }
        None => error.with_hint("no bushing suits this board; use the drill template"),
    })
}

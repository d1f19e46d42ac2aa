//! The colour map: where each paint goes, and the ink lines.

use kurbo::{Point, Rect};

use super::Sheet;
use super::sheet::{TOP_LEFT, TOP_RIGHT};
use crate::board::{Colour, symbol, symbol_name};
use crate::design::Surface;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style};
use crate::geometry::shapes;
use crate::plan;
use crate::print::{Purpose, Template};
use crate::rgb::Rgb;

pub(crate) fn draw(sheet: &Sheet) -> Template {
    let design = sheet.design;
    let sheet =
        &if design.is_bare() { Sheet { mono: true, light: false, ..*sheet } } else { *sheet };
    let mut drawing = sheet.ground(sheet.middle(), sheet.line_weight().clamp(0.15, 0.6));
    for hole in sheet.holes() {
        drawing.hole(
            hole,
            Style::line(Rgb::BLACK, if sheet.light { 0.12 } else { 0.22 }).filled(Rgb::WHITE),
        );
    }
    let inscription = sheet.inscription;
    drawing.add(sheet.edges((sheet.board().reach() + 0.55) * design.pitch, &inscription.outline()));
    drawing.add(plan::storage(design, Style::line(Rgb::BLACK, 0.22)));
    drawing.add(inscription.drawn(sheet.ink()));
    sheet.add_captions(&mut drawing, false);
    let mut template = sheet.template("Colour map", Purpose::Workshop, drawing);
    sheet.note(&mut template, TOP_LEFT, |column| {
        sheet.title(column, 1.7, 2);
        if design.is_bare() { symbols(sheet, column) } else { legend(sheet, column) }
    });
    sheet.note(&mut template, TOP_RIGHT, |column| advice(sheet, column));
    template
}

fn symbols(sheet: &Sheet, column: &mut Column) {
    for &colour in &sheet.design.board.seats {
        let mut key = Drawing::default();
        key.path(symbol(colour, Point::ZERO, 0.9, 0.0), Style::fill(Rgb::BLACK));
        column.keyed(&key, colour.title(), symbol_name(colour));
    }
}

fn legend(sheet: &Sheet, column: &mut Column) {
    let palette = &sheet.design.palette;
    let mut key = Vec::new();
    let given = |surface| palette.chosen(surface).map(|paint| paint.name.as_str());
    for colour in Colour::ALL.into_iter().filter(|colour| sheet.design.board.seats.contains(colour))
    {
        let paint =
            given(Surface::Player(colour)).map_or(String::new(), |name| format!("in {name}"));
        key.push((sheet.paint(colour), colour.title(), paint));
    }
    if !sheet.board().markings.stars.is_empty() {
        key.push((sheet.star_fill(), "Stars", "in sand".into()));
    }
    let middle = given(Surface::Middle).map_or("bare".into(), |name| format!("in {name}"));
    key.push((sheet.middle().unwrap_or(Rgb::WHITE), "Middle", middle));
    key.push((
        sheet.ink(),
        "Lines",
        given(Surface::Ink).map_or("ink".into(), |name| format!("{name} ink")),
    ));
    let half = |entries: &[(Rgb, &str, String)]| {
        let mut half = column.part(0.49);
        for (rgb, name, remark) in entries {
            let mut swatch = Drawing::default();
            let square = Rect::from_center_size(Point::ZERO, (1.0, 1.0));
            swatch.path(shapes::rectangle(square), Style::line(Rgb::BLACK, 0.04).filled(*rgb));
            half.keyed(&swatch, name, remark);
        }
        half
    };
    let (left, right) = key.split_at(key.len() / 2);
    column.beside(vec![half(left), half(right)]);
}

fn advice(sheet: &Sheet, column: &mut Column) {
    let wording = &sheet.design.wording();
    if sheet.design.is_bare() {
        column.heading("Left bare");
        column.led(
            "Trace",
            "the lines and the symbols through carbon paper, unless a machine has cut them.",
        );
        return column.led("Use no paint.", "Each seat is known by its symbol.");
    }
    column.heading("Paint, then ink");
    let parts = wording.painted_parts;
    let (lead, how) = if sheet.design.is_scored() {
        ("Follow", format!("the scored outlines of the {parts}."))
    } else {
        (
            "Trace",
            format!(
                "the {parts} onto the board through carbon paper, unless a machine has cut them."
            ),
        )
    };
    column.led(lead, &how);
    column.led("Use flat paint.", "India ink takes on flat paint, and runs on enamel.");
    column.led("Ink when dry.", wording.inking);
}

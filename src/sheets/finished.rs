//! A picture of the board as it will look when it is made.

use kurbo::Vec2;

use super::{Sheet, play};
use crate::drawing::{Drawing, Layer, Style};
use crate::geometry::shapes;
use crate::plan::Inscription;
use crate::rgb::Rgb;

const WOOD: Rgb = Rgb(0xE6, 0xC9, 0x9A);
const END_GRAIN: Rgb = Rgb(0x9A, 0x72, 0x42);
const SHADOW: Rgb = Rgb(0x3E, 0x2A, 0x16);

pub(crate) fn draw(sheet: &Sheet) -> Drawing {
    let design = sheet.design;
    let (face, edge) = if design.is_paper() { (Rgb::WHITE, Rgb::GREY) } else { (WOOD, END_GRAIN) };
    let (mut drawing, rim) = (Drawing::default(), design.blank.width() / 250.0);
    let style = Style::line(edge, rim).filled(face).on(Layer::Paint);
    drawing.path(design.blank.grown(-rim / 2.0).outline(), style);
    if design.is_paper() {
        drawing.add(play::draw(sheet).drawing);
        return drawing;
    }
    // How it is printed does not change how the wood is painted.
    let sheet = Sheet { mono: false, light: false, ..*sheet };
    drawing.add(sheet.ground(sheet.middle(), sheet.line_weight()));
    drawing.add(Inscription::of(design).unwrap_or_default().drawn(SHADOW));
    for hole in sheet.holes() {
        let radius = hole.diameter / 2.0;
        let floor = shapes::circle(hole.centre + Vec2::new(0.1, -0.14) * radius, 0.78 * radius);
        drawing.path(floor, Style::fill(END_GRAIN.mixed(SHADOW, 0.35)).on(Layer::Marks));
        drawing.hole(hole, Style::fill(SHADOW));
    }
    drawing
}

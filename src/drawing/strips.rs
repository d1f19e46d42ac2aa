//! The two strips on a tiled sheet: rulers, the label, and a map of where the sheet goes.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Rect, Size, Vec2};

use super::grid::{BROAD, Cell, Grid, NARROW, printable};
use super::{Drawing, Printer, Purpose, Style, Template, Text, ruler};
use crate::geometry::shapes;
use crate::input::spoken_list;
use crate::rgb::Rgb;

const MAP: Size = Size::new(17.0, 13.5);

fn breadths(landscape: bool) -> Vec2 {
    if landscape { Vec2::new(BROAD, NARROW) } else { Vec2::new(NARROW, BROAD) }
}

/// Both strips, in page coordinates.
pub(super) fn draw(
    grid: &Grid,
    cell: Cell,
    template: &Template,
    printer: &Printer,
    title: &str,
) -> Drawing {
    let (room, breadth) = (printable(printer, grid.landscape), breadths(grid.landscape));
    let (right, below) = (grid.strip_is_on_the_right(cell), grid.strip_is_below(cell));
    let x = if right { room.x1 - breadth.x } else { room.x0 };
    let y = if below { room.y0 } else { room.y1 - breadth.y };
    // The broad strip runs the whole edge; the narrow one stops short of it.
    let (from_x, length_x) = match grid.landscape {
        true => {
            (room.x0 + if right { 0.0 } else { breadth.x + 2.0 }, room.width() - breadth.x - 2.0)
        }
        false => (room.x0, room.width()),
    };
    let (from_y, length_y) = match grid.landscape {
        true => (room.y0, room.height()),
        false => {
            (room.y0 + if below { breadth.y + 2.0 } else { 0.0 }, room.height() - breadth.y - 2.0)
        }
    };
    let across = (Affine::translate((from_x, y)), length_x);
    let upward = (Affine::translate((x + breadth.x, from_y)) * Affine::rotate(FRAC_PI_2), length_y);
    let (broad, narrow) = if grid.landscape { (upward, across) } else { (across, upward) };

    let label = Label { grid, cell, template, printer, title };
    let mut drawing = Drawing::default();
    let has_map = grid.pages() > 1 && broad.1 > printer.ruler_length() + MAP.width + 4.0;
    drawing
        .add_placed(&label.broad(broad.1 - if has_map { MAP.width + 3.0 } else { 0.0 }), broad.0);
    drawing.add_placed(&label.narrow(narrow.1), narrow.0);
    if has_map {
        let place = Rect::from_origin_size((broad.1 - MAP.width, (BROAD - MAP.height) / 2.0), MAP);
        drawing.add(map(grid, cell, broad.0.transform_rect_bbox(place)));
    }
    drawing
}

struct Label<'a> {
    grid: &'a Grid,
    cell: Cell,
    template: &'a Template,
    printer: &'a Printer,
    title: &'a str,
}

impl Label<'_> {
    /// Runs right and up from the origin.
    fn broad(&self, length: f64) -> Drawing {
        let mut strip = Drawing::default();
        strip.add_at(&ruler::ruler(self.printer.ruler_length()), (0.2, 11.0));
        let number = self.grid.neighbour(self.cell, 0, 0).unwrap_or(1);
        let corrected =
            if self.printer.correction == [1.0; 2] { "" } else { " · corrected for your printer" };
        let headline = format!(
            "Sheet {number} of {}{} · {} paper · print at 100%{corrected}",
            self.grid.pages(),
            self.position(),
            self.printer.paper.name()
        );
        let headline = Text::new(headline, 3.0, (0.0, 4.3)).bold().within(length);
        let what = format!("{}: {}", self.template.caption, shortened(self.title));
        let spare = length - headline.width() - 5.0;
        if spare > 30.0 {
            strip.text(Text::new(what, 2.6, (length, 4.3)).aligned(1.0).within(spare));
        }
        strip.text(headline);
        strip.text(Text::new(self.instruction(), 2.6, (0.0, 0.8)).within(length));
        strip
    }

    fn narrow(&self, length: f64) -> Drawing {
        let ruler = self.printer.ruler_length();
        let mut strip = Drawing::default();
        strip.add_at(&ruler::ruler(ruler), (0.2, NARROW / 2.0));
        let spare = length - ruler - 4.0;
        if spare > 50.0 {
            let lines = [
                (
                    format!(
                        "Both rulers must measure {}, end to end.",
                        self.printer.units.both(ruler)
                    ),
                    3.9,
                ),
                ("If not, choose “Actual size”; if still not, use --measured.".into(), 0.9),
            ];
            for (line, y) in lines {
                strip.text(Text::new(line, 2.4, (ruler + 4.0, y)).within(spare));
            }
        }
        strip
    }

    fn position(&self) -> String {
        let (columns, rows) = (self.grid.x.count(), self.grid.y.count());
        let (column, row) = (self.cell.column, rows - 1 - self.cell.row);
        let word = |index: usize, count: usize, words: [&'static str; 3]| match count {
            1 => "",
            _ if index + 1 == count => words[2],
            _ => words[index.min(1)],
        };
        match columns.max(rows) {
            1 => String::new(),
            2 | 3 => {
                let place = [
                    word(row, rows, ["top", "middle", "bottom"]),
                    word(column, columns, ["left", "centre", "right"]),
                ];
                format!(", {}", place.join(" ").trim())
            }
            _ => format!(", row {}, column {}", row + 1, column + 1),
        }
    }

    fn instruction(&self) -> String {
        let sheets = |steps: [(isize, isize); 2]| {
            let numbers =
                steps.iter().filter_map(|&(right, up)| self.grid.neighbour(self.cell, right, up));
            let numbers: Vec<String> = numbers.map(|number| number.to_string()).collect();
            let plural = if numbers.len() > 1 { "s" } else { "" };
            (!numbers.is_empty())
                .then(|| (format!("heet{plural} {}", spoken_list(&numbers, "and")), plural))
        };
        let display = self.template.purpose == Purpose::Display;
        let marks = if display { "the drawing" } else { "the diamonds" };
        let under = sheets([(0, 1), (-1, 0)]).map(|(sheets, s)| {
            format!("Cut along the dashed line{s}, lay over s{sheets} and match {marks}.")
        });
        let over = sheets([(1, 0), (0, -1)]).map(|(sheets, s)| {
            format!(
                "S{sheets} {} on top, up to the dotted line{s}.",
                if s.is_empty() { "goes" } else { "go" }
            )
        });
        match (under, over) {
            (None, None) if display => {
                "Check the rulers, then cut them off along the dashed lines.".into()
            }
            (None, None) => "Check both rulers before you use this sheet.".into(),
            (under, over) => format!(
                "Check the rulers. {}",
                under.into_iter().chain(over).collect::<Vec<_>>().join(" ")
            ),
        }
    }
}

fn shortened(title: &str) -> String {
    const MOST: usize = 32;
    match title.char_indices().nth(MOST) {
        Some((end, _)) => format!("{}…", title[..end].trim_end()),
        None => title.into(),
    }
}

/// The grid in small, upright on the page, with this sheet marked.
fn map(grid: &Grid, here: Cell, place: Rect) -> Drawing {
    let (columns, rows) = (grid.x.count() as f64, grid.y.count() as f64);
    let scale = ((place.width() - 0.6) / (columns * grid.x.window))
        .min((place.height() - 0.6) / (rows * grid.y.window));
    let size = Size::new(grid.x.window, grid.y.window) * scale;
    let corner = place.center() - Vec2::new(columns * size.width, rows * size.height) / 2.0;
    let mut drawing = Drawing::default();
    for (index, &cell) in grid.cells.iter().enumerate() {
        let offset = Vec2::new(cell.column as f64 * size.width, cell.row as f64 * size.height);
        let rect = Rect::from_origin_size(corner + offset, size);
        let style =
            if cell == here { Style::hairline().filled(Rgb::BLACK) } else { Style::hairline() };
        drawing.path(shapes::rectangle(rect), style);
        if size.min_side() > 2.6 {
            let ink = if cell == here { Rgb::WHITE } else { Rgb::BLACK };
            drawing.text(
                Text::new((index + 1).to_string(), size.min_side().min(4.6) * 0.62, rect.center())
                    .centred()
                    .coloured(ink),
            );
        }
    }
    drawing
}

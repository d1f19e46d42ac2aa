//! A template as pages: each with its part of the artwork, its strips and its joins.

use kurbo::{Affine, Rect, Vec2};

use super::grid::{Cell, Grid, printable, reserved};
use super::{Drawing, Page, Printer, Purpose, Template, Tile, joins, strips};
use crate::Result;

fn sides(Rect { x0, y0, x1, y1 }: Rect) -> [f64; 4] {
    [x0, y0, x1, y1]
}

/// The pages of a template, in reading order.
pub(crate) fn tile(template: &Template, printer: &Printer, title: &str) -> Result<Vec<Page>> {
    let Some(grid) = Grid::plan_within_limit(template, printer)? else {
        return Ok(vec![template.full_page(printer)]);
    };

    let artwork = template.artwork();
    let bounds: Vec<Rect> = template.drawing.items.iter().map(|item| item.inked_bounds()).collect();
    let page = |(index, &cell): (usize, &Cell)| {
        let window = grid.window(cell);
        let (room, strips) =
            (printable(printer, grid.landscape), reserved(grid.landscape, template.purpose));
        let corner = Vec2::new(
            room.x0 + if grid.strip_is_on_the_right(cell) { 0.0 } else { strips.x },
            room.y0 + if grid.strip_is_below(cell) { strips.y } else { 0.0 },
        );
        let origin = corner - window.origin().to_vec2();
        // A scrap of something that belongs to the next sheet would only be clutter.
        let belongs = |bounds: &Rect| {
            bounds.overlaps(grid.kept(cell).inflate(1.0, 1.0)) || window.contains_rect(*bounds)
        };
        let in_view =
            template.drawing.items.iter().zip(&bounds).filter(|(_, bounds)| belongs(bounds));
        let shown = Drawing {
            items: in_view.map(|(item, _)| item.placed(Affine::translate(origin))).collect(),
        };
        let mut drawing = strips::draw(&grid, cell, template, printer, title);
        drawing.add_at(&joins::seams(&grid, cell, template, &bounds), origin);
        if template.purpose != Purpose::Display {
            drawing
                .add_at(&joins::edge_marks(&grid, cell, template, &artwork, printer.units), origin);
        }
        let tile = Tile {
            number: index + 1,
            of: grid.pages(),
            landscape: grid.landscape,
            window_mm: sides(window),
            kept_mm: sides(grid.kept(cell)),
            origin_mm: [origin.x, origin.y],
        };
        let (size, correction) =
            (printer.page_size(grid.landscape), printer.page_correction(grid.landscape));
        Page { size, correction, tile: Some((tile, shown)), drawing }
    };
    Ok(grid.cells.iter().enumerate().map(page).collect())
}

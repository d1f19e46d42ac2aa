//! Our own PDF pages, printed, trimmed at the left and the top, and taped in order.

use kurbo::{Point, Rect, Vec2};

use super::super::pdf;
use super::chance::{Chance, cloud};
use super::colour::Colour;

/// How far even a careful builder's sheets are out.
const TAPING_ERROR: f64 = 0.04;
/// Of paper, and of the blackest toner.
const REFLECTANCE: (f64, f64) = (0.88, 0.035);

struct Sheet {
    /// What is left after trimming.
    paper: Rect,
    /// The page's top left corner.
    corner: Point,
    shift: Vec2,
}

/// A disc of the print that shows what is printed somewhere else, or bare paper.
pub struct Patch {
    pub at: Point,
    pub radius: f64,
    pub copy_of: Option<Point>,
}

pub struct Paper {
    pub patches: Vec<Patch>,
    pdf: Vec<u8>,
    sheets: Vec<Sheet>,
    tapes: Vec<Rect>,
    prints: Vec<pdf::Picture>,
    pixels_per_mm: f64,
}

impl Paper {
    /// A board that is kept is `trimmed_all_round`.
    pub fn taped(pdf: Vec<u8>, trimmed_all_round: bool, chance: &mut Chance) -> Self {
        let (kept, mut tapes) = (kept_areas(&pdf), Vec::new());
        let sheet = |(page, &own): (&pdf::Page, &Rect)| {
            let whole = page.size.to_rect() - page.origin;
            let middle = own.center();
            let is_joined = |x, y| kept.iter().any(|other| other.contains(Point::new(x, y)));
            let mut paper = if trimmed_all_round { own } else { whole };
            if is_joined(own.x0 - 1.0, middle.y) {
                paper.x0 = own.x0;
                let along = chance.between(own.y0 + 25.0, own.y1 - 25.0);
                tapes.push(Rect::from_center_size((own.x0, along), (19.0, 50.0)));
            }
            if is_joined(middle.x, own.y1 + 1.0) {
                paper.y1 = own.y1;
                let along = chance.between(own.x0 + 25.0, own.x1 - 25.0);
                tapes.push(Rect::from_center_size((along, own.y1), (50.0, 19.0)));
            }
            if is_joined(own.x1 + 1.0, middle.y) {
                paper.x1 = whole.x1;
            }
            if is_joined(middle.x, own.y0 - 1.0) {
                paper.y0 = whole.y0;
            }
            let shift = chance.direction() * chance.between(0.0, TAPING_ERROR);
            Sheet { paper, corner: Point::new(whole.x0, whole.y1), shift }
        };
        let sheets = pdf::read(&pdf).iter().zip(&kept).map(sheet).collect();
        Self { patches: Vec::new(), pdf, sheets, tapes, prints: Vec::new(), pixels_per_mm: 0.0 }
    }

    pub fn print(&mut self, pixels_per_mm: f64) {
        (self.prints, self.pixels_per_mm) = (pdf::render(&self.pdf, pixels_per_mm), pixels_per_mm);
    }

    pub fn bounds(&self) -> Rect {
        self.sheets.iter().map(|sheet| sheet.paper).reduce(|a, b| a.union(b)).unwrap()
    }

    /// The sheet that is on top there, from 0.
    pub fn sheet_at(&self, at: Point) -> Option<usize> {
        self.sheets.iter().rposition(|sheet| sheet.paper.contains(at - sheet.shift))
    }

    pub fn slip(&mut self, sheet: usize, by: Vec2) {
        self.sheets[sheet].shift = by;
    }

    /// Where a point of the design has ended up.
    pub fn placed(&self, at: Point) -> Point {
        at + self.sheets[self.sheet_at(at).unwrap()].shift
    }

    pub fn colour(&self, at: Point, towards_light: Vec2) -> Option<Colour> {
        let top = self.sheet_at(at)?;
        let patch = self.patches.iter().rfind(|patch| (at - patch.at).length() < patch.radius);
        let source = patch.map_or(Some(at), |patch| Some(patch.copy_of? + (at - patch.at)));
        let ink = source.and_then(|source| self.ink(source)).unwrap_or(Colour::WHITE);
        let (paper, toner) = REFLECTANCE;
        let mut colour = ink * (paper - toner) + Colour::WHITE * toner;
        if self.tapes.iter().any(|tape| tape.contains(at)) {
            colour = colour.towards(Colour(0.8, 0.78, 0.7), 0.12);
        }
        // A cut edge stands a little proud of the sheet below it.
        let is_shaded = self.sheet_at(at + towards_light * 0.5) > Some(top);
        let cockle = 0.03 * cloud(at.x / 45.0 + 9.0 * top as f64, at.y / 70.0);
        Some(colour * (cockle + if is_shaded { 0.72 } else { 1.0 }))
    }

    fn ink(&self, at: Point) -> Option<Colour> {
        let top = self.sheet_at(at)?;
        let (sheet, print) = (&self.sheets[top], &self.prints[top]);
        let on_page = (at - sheet.shift - sheet.corner) * self.pixels_per_mm;
        let x = (on_page.x - 0.5).clamp(0.0, print.width as f64 - 1.001);
        let y = (-on_page.y - 0.5).clamp(0.0, print.height as f64 - 1.001);
        let (column, row) = (x as usize, y as usize);
        let along = |row: usize| {
            let dot = |column: usize| Colour::of(print.pixels[row * print.width + column]);
            dot(column).towards(dot(column + 1), x - column as f64)
        };
        Some(along(row).towards(along(row + 1), y - row as f64))
    }
}

/// The part of the design that each page stores as its own.
fn kept_areas(pdf: &[u8]) -> Vec<Rect> {
    let document = lopdf::Document::load_mem(pdf).unwrap();
    let kept = |page| {
        let ours = document.get_dictionary(page).unwrap().get(b"Boardwright").unwrap();
        let tile = ours.as_dict().unwrap().get(b"Tile").ok()?.as_str().unwrap();
        let tile: serde_json::Value = serde_json::from_slice(tile).unwrap();
        let [x0, y0, x1, y1] = [0, 1, 2, 3].map(|side| tile["kept_mm"][side].as_f64().unwrap());
        Some(Rect::new(x0, y0, x1, y1))
    };
    document.page_iter().map_while(kept).collect()
}

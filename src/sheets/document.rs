//! The page that the reading sheets share: margins, a head and a foot.

use kurbo::{Rect, Size};

use super::Sheet;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Text};
use crate::print::{Page, Printer};
use crate::rgb::Rgb;

const FOOT: f64 = 8.0;

pub(super) struct Document<'a> {
    sheet: &'a Sheet<'a>,
    /// What the sheet is: "How to play".
    caption: &'a str,
    size: Size,
    /// Where the text goes, above the foot.
    body: Rect,
}

impl<'a> Document<'a> {
    pub fn new(sheet: &'a Sheet<'a>, caption: &'a str) -> Self {
        // Reading matter is not to scale, so it needs no correction.
        let printer = Printer { correction: [1.0; 2], ..sheet.printer.for_documents() };
        let size = printer.page_size(false);
        let [across, down] = printer.margins.map(|margin| (0.075 * size.width - margin).max(1.0));
        let room = printer.printable(false).inflate(-across, -down);
        Self { sheet, caption, size, body: Rect { y0: room.y0 + FOOT, ..room } }
    }

    /// Ten points on Letter and A4, and in proportion on other paper.
    fn text_size(&self) -> f64 {
        (3.45 * (self.body.width() / 180.0).min(self.body.height() / 235.0)).max(2.6)
    }

    fn head(&self, column: &mut Column, subtitle: &str) {
        column.ink = if self.sheet.mono { Rgb::BLACK } else { Rgb(0x1C, 0x1C, 0x20) };
        self.sheet.title(column, 2.5, 2);
        column.led(&format!("{}.", self.caption), subtitle);
    }

    /// As many pages as it takes.
    pub fn flowed(&self, subtitle: &str, fill: impl Fn(&mut Column)) -> Vec<Page> {
        let mut column = Column::new(self.body.width(), self.text_size());
        self.head(&mut column, subtitle);
        fill(&mut column);
        self.pages(&column.paginate(self.body.height()))
    }

    /// One page, with the text as large as fits; more before the type gets small.
    pub fn single(&self, subtitle: &str, fill: impl Fn(&mut Column)) -> Vec<Page> {
        let block = Column::fitted_between(
            self.body.width(),
            self.body.height(),
            [0.87, 1.15].map(|share| share * self.text_size()),
            |column| {
                self.head(column, subtitle);
                fill(column);
            },
        );
        block.map_or_else(|| self.flowed(subtitle, &fill), |block| self.pages(&[block.drawing]))
    }

    fn pages(&self, bodies: &[Drawing]) -> Vec<Page> {
        let page = |(index, body): (usize, &Drawing)| {
            let mut drawing = Drawing::default();
            drawing.add_at(body, (self.body.x0, self.body.y1));
            let foot = |words: String, x| {
                Text::new(words, 2.6, (x, self.body.y0 - FOOT + 1.0)).coloured(Rgb::GREY)
            };
            drawing.text(foot(
                format!(
                    "{} · {} · made with Boardwright",
                    self.sheet.design.game_name(),
                    self.caption
                ),
                self.body.x0,
            ));
            if bodies.len() > 1 {
                drawing.text(
                    foot(format!("{} of {}", index + 1, bodies.len()), self.body.x1).aligned(1.0),
                );
            }
            Page::plain(self.size, drawing)
        };
        bodies.iter().enumerate().map(page).collect()
    }
}

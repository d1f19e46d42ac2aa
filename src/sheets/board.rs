//! A design at true size, and the parts of it that several sheets draw.

use kurbo::{Affine, Line, Point, Rect, Shape, Vec2};

use super::symbols::symbol;
use crate::design::{Design, Surface};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Hole, Layer, Printer, Rgb, Style, Text};
use crate::games::{Caption, Colour, Layout, Role};
use crate::geometry::{Units, shapes};

/// What every sheet is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Board<'a> {
    pub design: &'a Design,
    pub printer: &'a Printer,
    /// Black and white, to colour in.
    pub mono: bool,
    /// Whether machine files cut the blank's edge.
    pub outline: bool,
}

impl Board<'_> {
    pub(super) fn layout(&self) -> &'static Layout {
        self.design.game.layout()
    }

    pub(super) fn units(&self) -> Units {
        self.printer.units
    }

    pub(super) fn at(&self, pitches: Point) -> Point {
        (pitches.to_vec2() * self.design.pitch).to_point()
    }

    /// The centre of a hole that the game itself has named.
    pub(super) fn centre_of(&self, name: &str) -> Point {
        let spot = self.layout().find(name).expect("a game names only its own holes");
        self.at(self.layout().spots[spot].at)
    }

    pub(super) fn blank(&self) -> Rect {
        Rect::from_center_size(Point::ZERO, (self.design.size, self.design.size))
    }

    pub(super) fn holes(&self) -> impl Iterator<Item = Hole> {
        let (diameter, depth) = (self.design.hole(), self.design.bore.depth);
        self.layout().spots.iter().map(move |spot| Hole {
            name: spot.name.clone(),
            centre: self.at(spot.at),
            diameter,
            depth,
        })
    }

    /// The ink lines, from centre to centre.
    pub(super) fn links(&self) -> Vec<Line> {
        let centre = |spot: usize| self.at(self.layout().spots[spot].at);
        self.layout()
            .links
            .iter()
            .map(|link| Line::new(centre(link.ends[0]), centre(link.ends[1])))
            .collect()
    }

    /// The ink as it shows on bare paper, where a white meant for dark wood would not.
    pub(super) fn ink(&self) -> Rgb {
        let ink = if self.mono { Rgb::BLACK } else { self.design.palette.ink() };
        if ink.blends_with(Rgb::WHITE) { Rgb::GREY } else { ink }
    }

    /// The ink at a place in the layout. Over the paint of a board with a dark middle, it may be pale.
    fn ink_at(&self, at: Point) -> Rgb {
        let layout = self.layout();
        let is_painted = || {
            layout.middle.contains(at)
                || layout.regions.iter().any(|region| region.outline.contains(at))
        };
        let is_dark = self.middle().is_some_and(|middle| !middle.is_light());
        if is_dark && is_painted() { self.design.palette.ink() } else { self.ink() }
    }

    pub(super) fn paint(&self, colour: Colour) -> Rgb {
        if self.mono { Rgb::WHITE } else { self.design.palette.player(colour) }
    }

    /// A player's colour, dark enough for a small mark on white.
    pub(super) fn mark_colour(&self, colour: Colour) -> Rgb {
        let mut paint = if self.mono { Rgb::BLACK } else { self.paint(colour) };
        while paint.is_light() {
            paint = paint.mixed(Rgb(0x50, 0x30, 0x00), 0.12);
        }
        paint
    }

    /// The colour the user chose for the middle, if any.
    pub(super) fn middle(&self) -> Option<Rgb> {
        self.design.palette.chosen(Surface::Middle).map(|paint| paint.rgb).filter(|_| !self.mono)
    }

    /// The game's text, with this board's word for a piece.
    pub(super) fn worded(&self, text: &str) -> String {
        text.replace("{piece}", self.design.piece.noun())
    }

    /// The middle, the regions, the lines and the arrows. `weight` is the width of an ink line.
    pub(super) fn ground(&self, middle: Option<Rgb>, weight: f64) -> Drawing {
        let (layout, pitch, ink) = (self.layout(), self.design.pitch, self.ink());
        let mut drawing = Drawing::default();
        if let Some(middle) = middle {
            drawing
                .path(Affine::scale(pitch) * &layout.middle, Style::fill(middle).on(Layer::Paint));
        }
        for region in &layout.regions {
            let edge =
                Style::line(ink, weight * if region.role == Role::Finish { 2.6 } else { 1.2 });
            drawing.path(
                Affine::scale(pitch) * &region.outline,
                edge.filled(self.paint(region.colour)).on(Layer::Paint),
            );
        }
        for link in self.links() {
            let ink = self.ink_at(Affine::scale(1.0 / pitch) * link.midpoint());
            drawing.line(link.p0, link.p1, Style::line(ink, weight).on(Layer::Score));
        }
        let length = (0.55 * (pitch - self.design.hole())).min(0.2 * pitch);
        for arrow in &layout.arrows {
            drawing.path(
                shapes::arrowhead(self.at(arrow.at), arrow.direction, length),
                Style::fill(self.ink_at(arrow.at)).on(Layer::Marks),
            );
        }
        drawing
    }

    /// The words beside the regions.
    pub(super) fn captions(&self, with_symbols: bool) -> Drawing {
        let mut drawing = Drawing::default();
        for Caption { text, at, angle, height, symbol: colour } in &self.layout().captions {
            let size = height * self.design.pitch;
            let mut words = Text::new(text, size, self.at(*at))
                .centred()
                .turned(*angle)
                .coloured(self.ink_at(*at));
            if colour.is_some() {
                words = words.bold();
            }
            if let Some(colour) = colour.filter(|_| with_symbols) {
                let along = Vec2::from_angle(*angle);
                let centre = words.at - along * (words.width() / 2.0 + 0.2 * size);
                drawing.path(
                    symbol(colour, centre, 0.9 * size, *angle),
                    Style::fill(self.mark_colour(colour)).on(Layer::Marks),
                );
                words.at += along * 0.65 * size;
            }
            drawing.text(words);
        }
        drawing
    }

    /// The blank's edge, and centre lines that reach `inward` from it.
    pub(super) fn edges(&self, inward: f64) -> Drawing {
        const CENTRE_LINE: &[f64] = &[7.0, 1.5, 1.0, 1.5];
        let mut drawing = Drawing::default();
        drawing.path(
            shapes::rectangle(self.blank()),
            Style::line(Rgb::BLACK, 0.35).on(Layer::Outline),
        );
        let edge = self.design.size / 2.0;
        let style = Style::line(Rgb::BLACK, 0.12).dashed(CENTRE_LINE).on(Layer::Guides);
        for axis in [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)] {
            let at = |distance: f64| (axis * distance).to_point();
            if inward >= edge {
                drawing.line(at(-edge), at(edge), style);
            } else {
                drawing.line(at(edge), at(edge - inward), style);
                drawing.line(at(-edge), at(inward - edge), style);
            }
        }
        drawing
    }

    /// One of the layout's four panels, kept on the blank.
    pub(super) fn panel(&self, index: usize) -> Rect {
        let room = self.blank().inflate(-0.3 * self.design.pitch, -0.3 * self.design.pitch);
        self.layout().panels[index].scale_from_origin(self.design.pitch).intersect(room)
    }

    /// Working notes in a panel. They stay at reading size, near the holes, however big the board.
    pub(super) fn note(&self, index: usize, fill: impl Fn(&mut Column)) -> Drawing {
        let panel = self.panel(index);
        let (width, height) = (panel.width().min(100.0), panel.height().min(80.0));
        let left = if panel.x0 < 0.0 { panel.x1 - width } else { panel.x0 };
        let top = if panel.y0 < 0.0 { panel.y1 } else { panel.y0 + height };
        let block = Column::fitted(width, height, (0.19 * self.design.pitch).min(3.6), fill);
        let mut drawing = Drawing::default();
        drawing.add_at(&block.drawing, (left, top - (height - block.height) / 2.0));
        drawing
    }
}

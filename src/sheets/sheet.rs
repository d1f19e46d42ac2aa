//! A design at true size, the parts of it that several sheets draw, and notes on its free ground.

use kurbo::{Affine, BezPath, Line, Point, Rect, Shape, Size, Vec2};

use crate::board::symbol;
use crate::board::{Board, Caption, Colour, HoleId, PAINT_REACH, Role};
use crate::design::{Design, Ink, Method, Print, Surface};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, FreeSpace, Layer, PlacedHole, Style, Text};
use crate::geometry::trig::unit_at;
use crate::geometry::{Units, shapes};
use crate::plan::{self, Face, Inscription, Placement};
use crate::print::{Grid, Printer, Purpose, Template};
use crate::rgb::Rgb;

/// How far toward white a region is tinted, to save ink.
const LIGHT_TINT: f64 = 0.92;

/// A sand that is no player's colour, round the centre hole and the shortcuts.
const STAR_FILL: Rgb = Rgb(0xD2, 0xBE, 0x94);
pub(super) const TOP_LEFT: Vec2 = Vec2::new(-1.0, 1.0);
pub(super) const TOP_RIGHT: Vec2 = Vec2::new(1.0, 1.0);
pub(super) const BOTTOM_RIGHT: Vec2 = Vec2::new(1.0, -1.0);

/// The width and the em of a note that is moved off the artwork.
const LOOSE_WIDTH: f64 = 72.0;
const LOOSE_TYPE: f64 = 2.6;

/// What every sheet is drawn from.
#[derive(Clone, Copy)]
pub(crate) struct Sheet<'a> {
    pub design: &'a Design,
    pub inscription: &'a Inscription,
    pub printer: &'a Printer,
    /// What a template says that the board is made by.
    pub method: Method,
    /// Black and white, to colour in.
    pub mono: bool,
    /// Outlines and pale tints, in place of solid colour.
    pub light: bool,
    /// Whether this is the second face of a two-sided board.
    pub is_back: bool,
}

impl<'a> Sheet<'a> {
    pub fn of(face: &'a Face) -> Self {
        let sheet = Self::new(&face.design, &face.placement, &face.printer);
        Self { is_back: face.is_back, method: face.template_method, ..sheet }
    }

    /// For laying out a design or a paper that is only being tried.
    pub fn new(design: &'a Design, placement: &'a Placement, printer: &'a Printer) -> Self {
        let Print { mono, ink, .. } = design.print;
        Self {
            design,
            inscription: &placement.inscription,
            method: design.method,
            printer,
            mono,
            light: ink == Ink::Light && !mono,
            is_back: false,
        }
    }

    pub(super) fn board(&self) -> &Board {
        &self.design.board
    }

    pub(super) fn units(&self) -> Units {
        self.printer.units
    }

    pub(super) fn at(&self, pitches: Point) -> Point {
        (pitches.to_vec2() * self.design.pitch).to_point()
    }

    pub(super) fn centre_of(&self, hole: HoleId) -> Point {
        self.at(self.board().holes[hole].at)
    }

    pub(super) fn name_of(&self, hole: HoleId) -> &str {
        &self.board().holes[hole].name
    }

    pub(super) fn blank(&self) -> Rect {
        self.design.blank.bounds()
    }

    pub(super) fn holes(&self) -> impl Iterator<Item = PlacedHole> {
        plan::holes(self.design)
    }

    /// The ink lines, from centre to centre.
    pub(super) fn links(&self) -> Vec<Line> {
        self.board()
            .links
            .iter()
            .map(|link| Line::new(self.centre_of(link.ends[0]), self.centre_of(link.ends[1])))
            .collect()
    }

    /// The ink as it shows on bare paper, where a white meant for dark wood would not.
    pub(super) fn ink(&self) -> Rgb {
        let ink = if self.mono { Rgb::BLACK } else { self.design.palette.ink() };
        if ink.blends_with(Rgb::WHITE) { Rgb::GREY } else { ink }
    }

    /// The ink at a place in the layout. Over the paint of a board with a dark middle, it may be pale.
    fn ink_at(&self, at: Point) -> Rgb {
        let markings = &self.board().markings;
        let is_painted = || {
            markings.middle.contains(at)
                || markings.regions.iter().any(|region| region.outline.contains(at))
        };
        let is_dark = self.middle().is_some_and(|middle| !middle.is_light());
        if is_dark && is_painted() { self.design.palette.ink() } else { self.ink() }
    }

    pub(super) fn paint(&self, colour: Colour) -> Rgb {
        if self.mono { Rgb::WHITE } else { self.design.palette.player(colour) }
    }

    /// What a player's regions are filled with.
    pub fn region_fill(&self, colour: Colour) -> Rgb {
        self.paint(colour).mixed(Rgb::WHITE, if self.light { LIGHT_TINT } else { 0.0 })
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
        let chosen = self.design.palette.chosen(Surface::Middle).filter(|_| !self.mono)?;
        Some(chosen.rgb.mixed(Rgb::WHITE, if self.light { LIGHT_TINT } else { 0.0 }))
    }

    /// The text, with `{piece}` as this board's word for a piece.
    pub(super) fn worded(&self, text: &str) -> String {
        text.replace("{piece}", self.design.piece.noun())
    }

    /// In the user's font, if there is one.
    pub(super) fn title(&self, column: &mut Column, scale: f64, most_lines: usize) {
        column.title_in(self.design.title_font(), &self.design.title, scale, most_lines);
    }

    /// The width of an ink line.
    pub(super) fn line_weight(&self) -> f64 {
        self.design.spacing() * if self.light { 0.008 } else { 0.014 }
    }

    /// The middle, the regions, the lines and the arrows. `weight` is the width of an ink line.
    pub(super) fn ground(&self, middle: Option<Rgb>, weight: f64) -> Drawing {
        let markings = &self.board().markings;
        let pitch = self.design.pitch;
        let ink = self.ink();
        let mut drawing = Drawing::default();
        if let Some(middle) = middle {
            drawing.path(
                Affine::scale(pitch) * &markings.middle,
                Style::fill(middle).on(Layer::Paint),
            );
        }
        for region in &markings.regions {
            let edge = match (self.light, region.role == Role::Finish) {
                (false, is_finish) => Style::line(ink, weight * if is_finish { 2.6 } else { 1.2 }),
                (true, false) => Style::line(self.paint(region.colour), 2.2 * weight),
                (true, true) => Style::line(self.mark_colour(region.colour), 3.4 * weight),
            };
            drawing.path(
                Affine::scale(pitch) * &region.outline,
                edge.filled(self.region_fill(region.colour)).on(Layer::Paint),
            );
        }
        markings.stars.iter().for_each(|star| drawing.add(self.star(star, weight)));
        for link in self.links() {
            let ink = self.ink_at(Affine::scale(1.0 / pitch) * link.midpoint());
            drawing.line(link.p0, link.p1, Style::line(ink, weight).on(Layer::Score));
        }
        let spacing = self.design.spacing();
        let length = (0.55 * (spacing - self.design.hole()))
            .min(spacing * if self.light { 0.15 } else { 0.2 });
        for arrow in &markings.arrows {
            drawing.path(
                shapes::arrowhead(self.at(arrow.at), arrow.direction, length),
                Style::fill(self.ink_at(arrow.at)).on(Layer::Marks),
            );
        }
        drawing
    }

    pub(super) fn star_fill(&self) -> Rgb {
        if self.mono || self.light { Rgb::WHITE } else { STAR_FILL }
    }

    fn star(&self, outline: &BezPath, weight: f64) -> Drawing {
        let edge = Style::line(self.ink_at(outline.control_box().center()), 1.2 * weight);
        let fill = self.star_fill();
        let mut drawing = Drawing::default();
        drawing
            .path(Affine::scale(self.design.pitch) * outline, edge.filled(fill).on(Layer::Paint));
        drawing
    }

    /// The star round the centre hole, for a rosette that has covered it.
    pub(super) fn centre_star(&self) -> Drawing {
        let last = self.board().markings.stars.last();
        last.map(|star| self.star(star, self.line_weight())).unwrap_or_default()
    }

    /// Adds the words beside the regions, but for any that are too small or would touch a hole.
    pub(super) fn add_captions(&self, drawing: &mut Drawing, with_symbols: bool) {
        // Wood has no captions, so its inscription takes no account of them.
        let inscription = self.inscription.outline();
        let inscription = shapes::flattened(&inscription, 0.5).concat();
        let wording = self.design.wording();
        for caption in &self.board().markings.captions {
            let Some(text) = wording.caption(caption) else { continue };
            let Caption { at, angle, height, symbol: colour, .. } = caption;
            let size = height * self.design.pitch;
            let mut words = Text::new(text, size, self.at(*at))
                .centred()
                .turned(*angle)
                .coloured(self.ink_at(*at));
            if colour.is_some() {
                words = words.bold();
            }
            let owner = colour.filter(|_| with_symbols);
            let along = unit_at(*angle);
            let before = words.at - along * (words.width() / 2.0 + 0.2 * size);
            words.at += along * owner.map_or(0.0, |_| 0.65 * size);
            let near = words.bounds().inflate(size, 0.3 * size);
            let is_in_the_way =
                !self.design.is_paper() && inscription.iter().any(|&at| near.contains(at));
            if is_in_the_way || !drawing.has_room_for(&words) {
                continue;
            }
            if let Some(owner) = owner {
                drawing.path(
                    symbol(owner, before, 0.9 * size, *angle),
                    Style::fill(self.mark_colour(owner)).on(Layer::Marks),
                );
            }
            drawing.text(words);
        }
    }

    /// The roomiest box on the blank that `drawing` leaves free. It stays among the holes if it
    /// can, where it costs no more paper.
    pub(super) fn free_ground(&self, drawing: &Drawing, most: Size, side: Vec2) -> Option<Rect> {
        let design = self.design;
        let margin = (0.16 * design.spacing()).min(5.0);
        let edge = design.stock.frame().unwrap_or(0.0) + margin;
        let holes = shapes::bounds(self.holes().map(|hole| hole.centre));
        let search = |area: Rect| {
            let is_inside = |at| design.blank.depth_inside(at) > edge;
            let holds_all = design.blank.holds(area, edge);
            FreeSpace::new(area, |at| holds_all || is_inside(at), drawing, margin)
                .roomiest(most, side)
        };
        let reach = PAINT_REACH * design.spacing();
        let among_holes = search(holes.inflate(reach, reach));
        among_holes.filter(|room| room.area() > 0.3 * most.area()).or_else(|| {
            let anywhere = search(self.blank());
            among_holes
                .filter(|room| anywhere.is_none_or(|larger| larger.area() < 1.6 * room.area()))
                .or(anywhere)
        })
    }

    /// Adds working notes on free ground, toward `side`. They stay at reading size, near the
    /// holes, however big the board. On a small one they move off the artwork instead of shrinking.
    pub(super) fn note(&self, template: &mut Template, side: Vec2, fill: impl Fn(&mut Column)) {
        let spacing = self.design.spacing();
        let most = Size::new((4.0 * spacing).clamp(60.0, 100.0), (2.9 * spacing).clamp(44.0, 80.0));
        let room_in = |taken: &Drawing| {
            self.free_ground(taken, most, side).filter(|room| room.width() > 0.55 * LOOSE_WIDTH)
        };
        let room = room_in(&template.drawing).and_then(|room| {
            // A note must not be cut in two where the sheets join.
            let grid = Grid::plan(template, self.printer).filter(|grid| grid.pages() > 1);
            let pages: Vec<Rect> = grid.iter().flat_map(Grid::kept_areas).collect();
            if pages.is_empty() || pages.iter().any(|page| page.contains_rect(room)) {
                return Some(room);
            }
            let mut taken = template.drawing.clone();
            pages.iter().for_each(|&page| taken.path(shapes::rectangle(page), Style::hairline()));
            room_in(&taken)
        });
        let fitted = |room: Rect| {
            Column::fitted(
                room.width(),
                room.height(),
                (0.19 * spacing).clamp(LOOSE_TYPE, 3.6),
                &fill,
            )
        };
        match room.and_then(|room| Some((room, fitted(room)?))) {
            Some((room, block)) => template
                .drawing
                .add_at(&block.drawing, (room.x0, room.center().y + block.height / 2.0)),
            None => template.loose_notes.push(loose_note(fill)),
        }
    }

    /// A template of this board's blank.
    pub(super) fn template(&self, caption: &str, purpose: Purpose, drawing: Drawing) -> Template {
        Template {
            edge: self.design.blank,
            ..Template::new(caption, purpose, self.blank(), drawing)
        }
    }

    /// The blank's edge, and centre lines from it to within `clear` of the centre. They break off
    /// where they would run through `words`.
    pub(super) fn edges(&self, clear: f64, words: &BezPath) -> Drawing {
        const CENTRE_LINE: &[f64] = &[7.0, 1.5, 1.0, 1.5];
        /// In pitches.
        const SHORTEST: f64 = 0.4;
        let mut drawing = Drawing::default();
        drawing.path(self.design.blank.outline(), Style::line(Rgb::BLACK, 0.35).on(Layer::Outline));
        let style = Style::line(Rgb::BLACK, 0.12).dashed(CENTRE_LINE).on(Layer::Guides);
        let Rect { x1, y1, .. } = self.blank();
        for (axis, edge) in [(Vec2::new(1.0, 0.0), x1), (Vec2::new(0.0, 1.0), y1)] {
            let at = |distance: f64| (axis * distance).to_point();
            let inner = clear.min(edge - SHORTEST * self.design.pitch);
            let whole = [(-edge, edge)];
            let halves = [(edge, inner), (-edge, -inner)];
            for &(from, to) in if inner <= 0.0 { &whole[..] } else { &halves } {
                for part in clear_of(Line::new(at(from), at(to)), words, self.design.pitch) {
                    drawing.line(part.p0, part.p1, style);
                }
            }
        }
        drawing
    }
}

/// The parts of a line before and after any `words` that come within `reach` of it.
fn clear_of(line: Line, words: &BezPath, reach: f64) -> impl Iterator<Item = Line> {
    /// In millimetres.
    const AIR: f64 = 2.0;
    let length = line.length();
    let way = (line.p1 - line.p0).normalize();
    let points = words.iter().filter_map(|step| Some(step.end_point()? - line.p0));
    let beside = points.filter(|it| way.cross(*it).abs() < reach).map(|it| way.dot(it));
    let taken: Vec<f64> = beside.filter(|it| (0.0..length).contains(it)).collect();
    let before = taken.iter().fold(length, |least, it| least.min(it - AIR));
    let after = taken.iter().fold(before, |most, it| most.max(it + AIR));
    let parts = [(0.0, before), (after, length)].into_iter().filter(|(from, to)| from < to);
    parts.map(move |(from, to)| Line::new(line.p0 + way * from, line.p0 + way * to))
}

/// A note at reading size, to go wherever a page has room.
pub(super) fn loose_note(fill: impl Fn(&mut Column)) -> Drawing {
    let mut column = Column::new(LOOSE_WIDTH, LOOSE_TYPE);
    fill(&mut column);
    column.into_block().drawing
}

//! What a photo or a drawing has to show a tracer: round things, by size.

use kurbo::{Affine, Point, Shape};

use super::symmetry::{self, Symmetry};
use crate::Result;
use crate::formats::svg::Backdrop;
use crate::games::{Layout, STAR};
use crate::geometry::{Homography, fitting};
use crate::measure::read::{self, Area, Marks, MeasuredCircle, UNITS_AN_INCH};
use crate::measure::recognise::{PatternSearch, recognise};
use crate::measure::see::{Candidate, Photo, Picture, Spot, Swatch};
use crate::rgb::Rgb;

/// A tilt makes the near holes of one board this many times as wide as the middle ones, and
/// marbles are as much wider again.
const ONE_SIZE: f64 = 1.55;
/// Grain is seldom rounder than this.
const LEAST_ROUNDNESS: f64 = 0.42;
const SIZES_TRIED: usize = 3;
/// In radii: the least that two holes are apart. Drawn circles may touch, but between drilled holes
/// the bare wood can look round too.
const GAPS: [f64; 2] = [1.6, 2.8];
/// Of one size. The largest track has fewer.
const MOST_HOLES: usize = 900;
/// A home in the corner of a square board lies within this many times the track's own reach.
const FURTHEST_HOME: f64 = 1.8;
/// A view that shortens the board to less than this is steep. A tilt of 30° gives 0.87.
const STEEP: f64 = 0.82;

/// The holes in the board's own plane, and the map from that to the picture.
pub struct Straightened {
    pub seats: usize,
    pub spots: Vec<Spot>,
    pub to_picture: Homography,
}

pub enum Original<'a> {
    Photo(Picture<'a>),
    Drawing(Box<Marks>),
}

impl<'a> Original<'a> {
    /// `photo` is the file's picture, if it is one.
    pub fn of(name: &str, bytes: &[u8], photo: Option<&'a Photo>) -> Result<Self> {
        if let Some(photo) = photo {
            return Picture::of(photo).map(Self::Photo);
        }
        let reading = read::read(name, bytes, &[], None, UNITS_AN_INCH[0])?;
        let ways = read::pages::ways_to_join(reading.pages, reading.record.as_ref());
        let marks = ways.into_iter().map(|joined| joined.marks).max_by_key(|it| it.circles.len());
        Ok(Self::Drawing(marks.unwrap_or_default().into()))
    }

    pub fn is_photo(&self) -> bool {
        matches!(self, Self::Photo(_))
    }

    /// Whether a place, with y up, is in the picture.
    pub fn shows(&self, at: Point) -> bool {
        let Self::Photo(picture) = self else { return true };
        picture.size().to_rect().contains(Affine::FLIP_Y * at)
    }

    /// A star has no track to trace, and is known by its pattern.
    pub fn star(&self) -> Option<(Layout, Option<Backdrop>)> {
        let layouts: Vec<Layout> = Layout::of(&STAR).collect();
        match self {
            Self::Photo(picture) => {
                let (layout, camera) = picture.known(&layouts)?;
                let places: Vec<Point> = layout.board().holes.iter().map(|hole| hole.at).collect();
                Some((layout, self.backdrop(&|at| Affine::FLIP_Y * camera.pixel(at), &places)))
            }
            Self::Drawing(marks) => {
                let search = PatternSearch { layouts: &layouts, least_share: 0.85, expected: None };
                Some((recognise(&marks.circles, &search)?.layout, None))
            }
        }
    }

    /// The centres of the round things of each common size, the likeliest first. y is up.
    pub fn holes_by_size(&self) -> Vec<Vec<Point>> {
        let exact = |it: &MeasuredCircle| Candidate {
            centre: it.centre(),
            radius: it.diameter() / 2.0,
            roundness: 1.0,
        };
        let mut all = match self {
            Self::Photo(picture) => {
                let mut rounds = picture.rounds();
                let boldest = by_size(picture.boldest(&rounds), 1);
                rounds.retain(|round| round.roundness > LEAST_ROUNDNESS);
                [by_size(rounds, SIZES_TRIED), boldest].concat()
            }
            Self::Drawing(marks) => by_size(
                marks.circles.iter().filter(|it| !it.compound).map(exact).collect(),
                SIZES_TRIED,
            ),
        };
        all.dedup();
        all
    }

    /// The board as this symmetry shows it. A steep view hides every turn but a half, so any that
    /// show once it is straightened come first.
    pub fn views(&self, symmetry: &Symmetry, rough: &[Point]) -> Vec<Straightened> {
        let Some(view) = self.view(symmetry, rough) else { return Vec::new() };
        let (most, least) = fitting::stretches(view.to_picture.linear());
        let is_steep = view.seats == 2 && least < STEEP * most;
        let straight =
            view.spots.iter().filter(|spot| is_steep && spot.is_clear).map(|spot| spot.at);
        let more = symmetry::find(&straight.collect::<Vec<_>>())
            .into_iter()
            .filter(|it| it.seats > 2 && it.is_worth_reading());
        let from_picture = view.to_picture.inverse();
        let closer = |it: Symmetry| {
            self.view(&Symmetry { straighten: it.straighten * from_picture, ..it }, rough)
        };
        more.filter_map(closer).chain([view]).collect()
    }

    /// The board as this symmetry shows it, if its places are printed cells with no rim in common.
    pub fn view_of_cells(&self, symmetry: &Symmetry, rough: &[Point]) -> Option<Straightened> {
        let Self::Photo(picture) = self else { return None };
        let to_picture = symmetry.straighten.inverse();
        let from_centre = |at: &Point| at.to_vec2().hypot();
        let reach = FURTHEST_HOME * symmetry.places.iter().map(from_centre).fold(0.0, f64::max);
        let rough = rough.iter().map(|&at| symmetry.straighten * at);
        let rough: Vec<Point> = rough.filter(|at| from_centre(at) < reach).collect();
        let spots = picture.cells(&|at| Affine::FLIP_Y * (to_picture * at), &rough);
        // Two seats cannot show a stretch, and nor can cells that need not be round.
        (symmetry.seats > 2).then_some(Straightened { seats: symmetry.seats, spots, to_picture })
    }

    /// The colours at a place on the board. A drawing's are its circle's there, and the ground's.
    pub fn swatch(&self, to_picture: Homography, at: Point) -> Swatch {
        let Marks { circles, areas, .. } = match self {
            Self::Photo(picture) => {
                return picture.swatch(&|at| Affine::FLIP_Y * (to_picture * at), at);
            }
            Self::Drawing(marks) => &**marks,
        };
        let (place, to_board) = (to_picture * at, to_picture.inverse());
        let spacing = place.distance(to_picture * (at + (1.0, 0.0)));
        let here = || {
            let near = circles.iter().filter(|it| (to_board * it.centre()).distance(at) < 0.3);
            near.filter(|it| it.diameter() < 1.5 * spacing)
        };
        let is_under =
            |it: &&Area| it.outline.control_box().contains(place) && it.outline.contains(place);
        let ground = {
            let size = |it: &Area| it.outline.control_box().area();
            areas
                .iter()
                .filter(is_under)
                .min_by(|a, b| size(a).total_cmp(&size(b)))
                .map(|it| it.fill)
        };
        let fill = here().filter_map(|it| it.paint.fill).next_back().or(ground);
        let line = here().filter_map(|it| it.paint.stroke).next_back();
        Swatch([fill, fill, line, ground, ground].map(|paint| {
            let Rgb(red, green, blue) = paint.unwrap_or(Rgb::WHITE);
            [red, green, blue].map(f64::from)
        }))
    }

    /// Whether the board is plain at each of `asked`. A drawing hides nothing.
    pub fn are_bare(&self, to_picture: Homography, holes: &[Point], asked: &[Point]) -> Vec<bool> {
        let Self::Photo(picture) = self else { return vec![true; asked.len()] };
        picture.are_bare(&|at| Affine::FLIP_Y * (to_picture * at), holes, asked)
    }

    fn view(&self, symmetry: &Symmetry, rough: &[Point]) -> Option<Straightened> {
        let Symmetry { seats, straighten, ref places, .. } = *symmetry;
        let to_picture = straighten.inverse();
        let (mut spots, roundness) = match self {
            Self::Photo(picture) => {
                let rough: Vec<Point> = rough.iter().map(|&at| straighten * at).collect();
                picture.spots(&|at| Affine::FLIP_Y * (to_picture * at), places, &rough)?
            }
            Self::Drawing(marks) => {
                let circles = &marks.circles;
                let spot = |&centre: &Point| {
                    let fill =
                        circles.iter().rfind(|it| it.centre() == centre && it.paint.fill.is_some());
                    let Rgb(red, green, blue) =
                        fill.and_then(|it| it.paint.fill).unwrap_or(Rgb::WHITE);
                    Spot {
                        at: straighten * centre,
                        is_clear: true,
                        is_round: true,
                        is_a_knot: false,
                        tone: Some([red, green, blue, 0, 0, 0].map(f64::from)),
                    }
                };
                (rough.iter().map(spot).collect(), Affine::IDENTITY)
            }
        };
        // More than two seats show a stretch better than the holes' shape does.
        let stretch = if seats == 2 { roundness } else { Affine::IDENTITY };
        spots.iter_mut().for_each(|spot| spot.at = stretch * spot.at);
        Some(Straightened {
            seats,
            spots,
            to_picture: to_picture * Homography::from(stretch.inverse()),
        })
    }

    /// The photo under these places on the board. `to_picture` leads from them to where y is up.
    pub fn backdrop(
        &self,
        to_picture: &dyn Fn(Point) -> Point,
        places: &[Point],
    ) -> Option<Backdrop> {
        let Self::Photo(picture) = self else { return None };
        let (pixels, to_pixels) =
            picture.straightened(&|at| Affine::FLIP_Y * to_picture(at), places);
        Backdrop::new(&pixels, to_pixels.inverse())
    }
}

/// The centres of the rounds of the `sizes` commonest sizes, at each of the [`GAPS`].
fn by_size(mut rounds: Vec<Candidate>, sizes: usize) -> Vec<Vec<Point>> {
    rounds.truncate(4 * MOST_HOLES);
    let is_about = |round: &Candidate, radius: f64, ratio: f64| {
        (round.radius / radius).ln().abs() < f64::ln(ratio)
    };
    let weight = |radius: f64| -> f64 {
        rounds.iter().filter(|it| is_about(it, radius, 1.3)).map(|it| it.roundness.powi(4)).sum()
    };
    let mut left: Vec<(f64, &Candidate)> =
        rounds.iter().map(|it| (weight(it.radius), it)).collect();
    left.sort_by(|a, b| b.0.total_cmp(&a.0));
    let mut all = Vec::new();
    while let Some(radius) =
        left.first().map(|it| it.1.radius).filter(|_| all.len() < sizes * GAPS.len())
    {
        for gap in GAPS {
            let mut centres: Vec<Point> = Vec::new();
            for round in rounds.iter().filter(|it| is_about(it, radius, ONE_SIZE)).take(MOST_HOLES)
            {
                if centres.iter().all(|other| other.distance(round.centre) > gap * radius) {
                    centres.push(round.centre);
                }
            }
            all.push(centres);
        }
        left.retain(|(_, it)| !is_about(it, radius, ONE_SIZE));
    }
    all
}

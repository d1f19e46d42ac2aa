//! The round things on a board that is not known beforehand, for tracing it.

use std::f64::consts::TAU;

use kurbo::{Affine, Circle, Point, Vec2};

use super::appearance::{Appearance, contrast, patches};
use super::camera::Camera;
use super::candidates::Candidate;
use super::locate::all_rounds;
use super::photo::Photo;
use super::raster::{Pyramid, Rectified, View, colour_at};
use super::refusals;
use super::rim::{self, Rim};
use super::sighting::{Seen, Sighting};
use crate::Result;
use crate::games::Layout;
use crate::geometry::fitting::{self, median};
use crate::rgb_image::RgbImage;

/// The radii at which a marble is looked for, in spacings: distances between neighbouring holes.
const MARBLES: [f64; 4] = [0.25, 0.3, 0.35, 0.4];
/// In spacings: the radius within which a printed cell surely has its own colour.
const CELL: f64 = 0.3;
/// In spacings: two round things nearer than this are one.
const SAME_PLACE: f64 = 0.55;
/// In spacings: a marble this near to a known spot stands on it. A marble in the next hole is
/// further off, even where a tilted camera shifts its top.
const NEXT_PLACE: f64 = 0.72;
/// How far past the known holes the search goes, as a share of their distance from the centre. A
/// home that is unlike the others may lie well outside the rest.
const SEARCH_MARGIN: f64 = 0.2;
/// How many likely centres are measured for each known hole. Grain and ink give false ones, and
/// each costs a fit.
const STARTS_A_HOLE: usize = 4;

/// How far a rim may fall short of the board's typical rim. Limits are relative to that one, since
/// light and focus change every rim in a photo alike.
struct RimLimits {
    /// The least share of the circle that has an edge, as a share of the typical rim's.
    cover: f64,
    /// The largest standard error of the centre, as a multiple of the typical rim's.
    uncertainty: f64,
    /// In spacings: a standard error that always passes, as the typical one is tiny in a sharp photo.
    uncertainty_floor: f64,
    /// The largest share by which it may be longer than round.
    oval: f64,
}

/// Loose enough for a marble or a shadowed hole, but not for a stray arc of grain.
const ROUND: RimLimits =
    RimLimits { cover: 0.72, uncertainty: 3.0, uncertainty_floor: 0.008, oval: 0.07 };
/// Tight enough that the rim is surely an empty hole's.
const CLEAR: RimLimits =
    RimLimits { cover: 0.85, uncertainty: 2.0, uncertainty_floor: 0.004, oval: 0.045 };
/// For [`ROUND`], the typical cover counts as at least this, or a photo of faint rims would let
/// short arcs pass.
const LEAST_TYPICAL_COVER: f64 = 0.9;

/// The share by which a radius may differ from the typical one, in anything that may be a hole.
const HOLE_RADIUS_TOLERANCE: f64 = 0.16;
/// The same in a clear hole, whose edge may be found at either side of a chamfer or a shadow.
const CLEAR_RADIUS_TOLERANCE: f64 = 0.12;
/// The same in a clear hole of an unusual colour. Paint leaves a hole its size, while a marble or
/// a knot has a size of its own.
const PAINTED_RADIUS_TOLERANCE: f64 = 0.05;

impl RimLimits {
    fn allow(&self, rim: &Rim, typical: &Rim) -> bool {
        rim.cover > self.cover * typical.cover
            && rim.uncertainty
                < (self.uncertainty * typical.uncertainty).max(self.uncertainty_floor)
            && rim.oval.hypot() < self.oval
    }
}

/// A round thing that may be a hole.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub at: Point,
    /// Whether its rim is like the other holes' rims. If not, it may be a marble standing in a hole.
    pub is_clear: bool,
    /// Whether it has a whole rim of any size, as a marble has, and a die or an ornament has not.
    pub is_round: bool,
    /// Whether it looks like a knot in the wood and lies at the board's centre. Anywhere else, a
    /// knot is ruled out because the other seats have no hole to match it.
    pub is_a_knot: bool,
    /// Red, green and blue inside it, and then around it. `None` where a piece hides the board.
    pub tone: Option<[f64; 6]>,
}

/// Red, green and blue at each of several distances from the middle of a hole.
#[derive(Clone, Copy, Debug)]
pub struct Swatch(pub [[f64; 3]; Self::BANDS]);

impl Swatch {
    pub const BANDS: usize = 5;
    /// In spacings: from inside a peg's hole to a ring round a marble's.
    const RADII: [f64; Self::BANDS] = [0.1, 0.22, 0.33, 0.41, 0.47];
}

pub struct Picture<'a> {
    pyramid: Pyramid<'a>,
}

/// From a place on the board to its pixel.
pub type ToPixel<'a> = &'a dyn Fn(Point) -> Point;

impl<'a> Picture<'a> {
    pub fn of(photo: &'a Photo) -> Result<Self> {
        refusals::of_a_thumbnail(photo.size())?;
        Ok(Self { pyramid: Pyramid::of(&photo.pixels) })
    }

    pub fn size(&self) -> kurbo::Size {
        let (width, height) = self.pyramid.levels()[0].0.dimensions();
        (f64::from(width), f64::from(height)).into()
    }

    /// Everything round in the picture, the roundest first, with y up.
    pub fn rounds(&self) -> Vec<Candidate> {
        all_rounds(&self.pyramid)
    }

    /// Those of `rounds` that stand out as much as holes do. The flakes of chipboard are as round
    /// as its torn holes, but fainter.
    pub fn boldest(&self, rounds: &[Candidate]) -> Vec<Candidate> {
        /// So many of the boldest are surely holes, and the rest have this share of their contrast.
        const SURELY_HOLES: usize = 40;
        const SHARE: f64 = 0.4;
        let levels = self.pyramid.levels();
        let with_contrast = |round: &Candidate| {
            let level = levels.iter().rfind(|it| round.radius / it.1 > 3.0);
            let (picture, span) = level.unwrap_or(&levels[0]);
            let centre = Affine::scale_non_uniform(1.0 / span, -1.0 / span) * round.centre;
            (*round, contrast(picture, Circle::new(centre, round.radius / span)))
        };
        let mut all: Vec<_> = rounds.iter().map(with_contrast).collect();
        all.sort_by(|a, b| b.1.total_cmp(&a.1));
        let least = all.get(SURELY_HOLES).map_or(0.0, |it| SHARE * it.1);
        all.into_iter().take_while(|it| it.1 > least).map(|it| it.0).collect()
    }

    /// The layout that the picture shows, if it is one of these, and the camera that sees it.
    pub fn known(&self, layouts: &[Layout]) -> Option<(Layout, Camera)> {
        /// Missing and extra holes. With more, it is another board, not a flawed copy of this one.
        const MOST_UNLIKE: usize = 3;
        /// More than this share of the holes must show. Pieces or glare may hide the rest.
        const LEAST_SEEN: f64 = 0.8;
        let Sighting { layout, camera, places, extras, .. } =
            Sighting::of(&self.pyramid, layouts).ok()?;
        let count = |wanted: fn(&Seen) -> bool| places.iter().filter(|seen| wanted(seen)).count();
        let unlike = count(|seen| matches!(seen, Seen::Bare)) + extras.len();
        let seen = count(|seen| matches!(seen, Seen::Hole(_) | Seen::Odd));
        let is_seen = seen as f64 / places.len() as f64 > LEAST_SEEN;
        // Part of a large pattern can be the whole of a small one, less what is out of the frame.
        let frame = self.size().to_rect();
        let is_whole = layout.board().holes.iter().all(|it| frame.contains(camera.pixel(it.at)));
        (is_seen && is_whole && unlike <= MOST_UNLIKE).then_some((layout, camera))
    }

    /// The board from straight above, and the map from board coordinates to that picture's pixels.
    pub fn straightened(&self, to_pixel: ToPixel, places: &[Point]) -> (RgbImage, Affine) {
        let shown = Rectified::of(&self.pyramid, &view(to_pixel, places), Affine::IDENTITY);
        (shown.picture, shown.to_pixels)
    }

    /// Takes each of `rough` for a hole, without looking for its rim. That suits printed cells, which
    /// may be square, or of several sizes.
    pub fn cells(&self, to_pixel: ToPixel, rough: &[Point]) -> Vec<Spot> {
        let cell = |(&at, own): (&Point, Appearance)| Spot {
            at,
            // The cells round the centre may outline one more there.
            is_clear: at.to_vec2().hypot() > SAME_PLACE,
            is_round: true,
            is_a_knot: false,
            tone: Some(own.levels()),
        };
        let rectified = Rectified::of(&self.pyramid, &view(to_pixel, rough), Affine::IDENTITY);
        let appearance = |&at: &Point| Appearance::at(&rectified, Circle::new(at, CELL), 1.0);
        rough.iter().zip(rough.iter().map(appearance)).map(cell).collect()
    }

    /// The colours at a place on a board whose holes lie one apart.
    pub fn swatch(&self, to_pixel: ToPixel, at: Point) -> Swatch {
        const SAMPLES: u32 = 24;
        let levels = self.pyramid.levels();
        let detail = view(to_pixel, &[at]).detail;
        let (level, span) = levels.iter().rfind(|it| detail / it.1 > 24.0).unwrap_or(&levels[0]);
        Swatch(Swatch::RADII.map(|radius| {
            let sample = |number: u32| {
                let way = Vec2::from_angle(TAU * f64::from(number) / f64::from(SAMPLES));
                colour_at(level, (to_pixel(at + way * radius).to_vec2() / *span).to_point())
            };
            let ring: Vec<[u8; 3]> = (0..SAMPLES).map(sample).collect();
            [0, 1, 2].map(|part| median(ring.iter().map(|it| it[part].into())).unwrap_or(0.0))
        }))
    }

    /// Whether each of `asked` looks like the board round it and beside the `holes`, with nothing on it.
    pub fn are_bare(&self, to_pixel: ToPixel, holes: &[Point], asked: &[Point]) -> Vec<bool> {
        let rectified = Rectified::of(&self.pyramid, &view(to_pixel, holes), Affine::IDENTITY);
        let at = |&at: &Point| Appearance::of_a_piece(&rectified, at);
        let of_holes: Vec<Appearance> = holes.iter().map(at).collect();
        let is_bare = |own: Appearance| {
            own.is_plain() && of_holes.iter().any(|it| it.ground.is_like(own.inside))
        };
        asked.iter().map(at).map(is_bare).collect()
    }

    /// Finds every hole and marble on a board whose holes lie about one unit apart. `places` are the
    /// holes known so far, and `rough` are round things of any likely size. Also gives the stretch
    /// that makes the holes round.
    pub fn spots(
        &self,
        to_pixel: ToPixel,
        places: &[Point],
        rough: &[Point],
    ) -> Option<(Vec<Spot>, Affine)> {
        let around: Vec<Point> =
            places.iter().map(|&at| at + at.to_vec2() * SEARCH_MARGIN).collect();
        let view = view(to_pixel, &around);
        let (rectified, typical, stretch) = rim::made_round(&self.pyramid, &view, places)?;
        let radius = typical.circle.radius;
        let frame = kurbo::Rect::new(
            0.0,
            0.0,
            rectified.picture.width().into(),
            rectified.picture.height().into(),
        );
        let rough = rough.iter().copied().filter(|&at| frame.contains(rectified.to_pixels * at));
        let starts =
            rim::likely_centres(&rectified, radius).into_iter().take(STARTS_A_HOLE * places.len());
        let well_covered = Rim { cover: typical.cover.max(LEAST_TYPICAL_COVER), ..typical };
        let is_round = |rim: &Rim| ROUND.allow(rim, &well_covered);
        let radius_error = |rim: &Rim| (rim.circle.radius / radius - 1.0).abs();
        let is_like_the_rest =
            |rim: &Rim| is_round(rim) && radius_error(rim) < HOLE_RADIUS_TOLERANCE;
        let measured =
            |at: Point, radius| rim::measure(&rectified, Circle::new(at, radius), typical.contrast);
        let appearance = |at: Point| Appearance::at(&rectified, Circle::new(at, radius), 1.0);
        let holes = starts.chain(rough.clone()).filter_map(|at| measured(at, radius));
        let mut holes: Vec<_> = holes.filter(is_like_the_rest).collect();
        holes.sort_by(|a, b| a.uncertainty.total_cmp(&b.uncertainty));
        let holes = apart(holes);
        let appearances: Vec<Appearance> =
            holes.iter().map(|rim| appearance(rim.circle.center)).collect();
        let all: Vec<&Appearance> = appearances.iter().collect();
        let is_central = |at: Point| at.to_vec2().hypot() < SAME_PLACE;
        let hole = |(rim, own): (&Rim, &Appearance)| {
            let is_odd = own.is_odd_among(&all);
            let tolerance = if is_odd { PAINTED_RADIUS_TOLERANCE } else { CLEAR_RADIUS_TOLERANCE };
            let is_clear = radius_error(rim) < tolerance && CLEAR.allow(rim, &typical);
            let tone = (is_clear || !is_odd).then(|| own.levels());
            let at = rim.circle.center;
            let is_a_knot = !is_clear
                && is_central(at)
                && Appearance::of_a_piece(&rectified, at).is_a_knot()
                && !own.is_as_dark_as(&all);
            Spot { at, is_clear, is_round: true, is_a_knot, tone }
        };
        let mut spots: Vec<Spot> = holes.iter().zip(&appearances).map(hole).collect();
        spots.sort_by_key(|spot| !spot.is_clear);
        let marble = |at: Point| {
            let rims =
                MARBLES.into_iter().filter(|&it| it > radius).filter_map(|it| measured(at, it));
            rims.into_iter().find(|rim| is_round(rim) && rim.circle.radius > radius)
        };
        let marbles = rough.filter_map(marble).map(|rim| (rim.circle.center, true));
        for (at, is_round) in marbles.chain(patches(&rectified).into_iter().map(|at| (at, false))) {
            if spots.iter().any(|spot| spot.at.distance(at) <= NEXT_PLACE.max(2.0 * radius)) {
                continue;
            }
            let own = Appearance::of_a_piece(&rectified, at);
            let is_a_knot = own.is_a_knot();
            let counts = if is_a_knot { is_central(at) } else { !own.is_bare_among(&all) };
            if counts {
                spots.push(Spot { at, is_clear: false, is_round, is_a_knot, tone: None });
            }
        }
        Some((spots, typical.rounding() * stretch))
    }
}

/// Drops each rim that is in the same place as an earlier one.
fn apart(rims: Vec<Rim>) -> Vec<Rim> {
    let mut kept: Vec<Rim> = Vec::new();
    for rim in rims {
        if kept.iter().all(|other| other.circle.center.distance(rim.circle.center) > SAME_PLACE) {
            kept.push(rim);
        }
    }
    kept
}

/// The board's place in the photo, with the photo's median resolution at these holes.
fn view<'a>(to_pixel: ToPixel<'a>, places: &'a [Point]) -> View<'a> {
    /// In spacings: short enough that perspective does not change over it.
    const STEP: f64 = 0.1;
    let detail = |&at: &Point| {
        let [x, y] = [(STEP, 0.0), (0.0, STEP)]
            .map(|step| (to_pixel(at + step) - to_pixel(at)) * STEP.recip());
        fitting::stretches(Affine::new([x.x, x.y, y.x, y.y, 0.0, 0.0])).1
    };
    let detail = median(places.iter().map(detail)).unwrap_or(1.0);
    View { to_pixel, places: places.to_vec(), spacing: 1.0, detail }
}

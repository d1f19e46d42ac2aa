//! What the picture shows at each hole's place, and between the places.

use std::sync::Arc;

use geo::Polygon;
use kurbo::{Affine, Circle, Point};

use super::appearance::Appearance;
use super::camera::{Camera, Correspondence};
use super::candidates::Candidate;
use super::locate::{Located, locate};

use super::raster::{Pyramid, Rectified, View};
use super::rim::{ROUND, Rim};
use super::{refusals, rim};
use crate::Result;
use crate::board::{Board, Hole};
use crate::games::Layout;
use crate::geometry::fitting::{self, median};
use crate::geometry::{areas, shapes};
use crate::measure::measured::turned;

/// In spacings: a rim this near a place is that hole's.
const OWN_GROUND: f64 = 0.47;
/// In pitches. Four times this must stay well under twice the usual tolerance.
const MOST_UNCERTAINTY: f64 = 0.016;

/// A view that shortens the board to less than this is tilted by over 37°.
const STEEP: f64 = 0.8;

/// In pitches: a rim with less uncertainty is truly round, as chance edges never are.
const EXACT: f64 = 0.0038;

/// In pitches: no piece lies this true by chance.
const ON_PLACE: f64 = 0.02;
/// In the photo's pixels: how far compression may move a whole rim, which its scatter does not show.
/// JPEG keeps colour at half the detail, so the second is for a rim between two hues.
const LEAST_ERROR: [f64; 2] = [0.42, 0.75];
/// In pitches. A rim with a thinner wall between it and a hole is made of that hole's edge and the
/// lines round it.
const LEAST_WALL: f64 = 0.04;
/// Grain and noise alone give up to half a rim.
const LEAST_COVER: f64 = 0.58;

pub enum Seen {
    Hole(Rim),
    /// Plain board, where a hole should be.
    Bare,
    /// Something is there that is unlike the holes.
    Odd,
    Unclear,
}

pub struct Sighting {
    pub layout: Layout,
    pub board: Arc<Board>,
    /// The one that `rectified` was made with. It need not be exact.
    pub camera: Camera,
    pub rectified: Rectified,
    /// The median of the rims, taken separately for each quantity.
    pub typical: Rim,
    /// What the board's pattern has to be stretched by for its holes to be round.
    pub stretch: Affine,
    /// The photo's pixels in a pitch.
    pub detail: f64,
    /// For each of the board's holes.
    pub places: Vec<Seen>,
    pub extras: Vec<Rim>,
}

impl Sighting {
    pub fn of(pyramid: &Pyramid, layouts: &[Layout]) -> Result<Self> {
        let (located, sharp_rounds) = locate(pyramid, layouts);
        // Where nearly every hole was located, the pattern is ours, and only the rims are unclear.
        let sharp_rounds =
            if located.as_ref().is_some_and(|it| it.share > 0.85) { 0 } else { sharp_rounds };
        let sighting = located.and_then(|located| Self::at(pyramid, located));
        sighting.ok_or_else(|| refusals::not_located(layouts, sharp_rounds))
    }

    fn at(pyramid: &Pyramid, located: Located) -> Option<Self> {
        let correspondence = |&(place, round): &(Point, Candidate)| Correspondence {
            place,
            pixel: round.centre,
            is_loose: false,
        };
        let correspondences: Vec<Correspondence> =
            located.matches.iter().map(correspondence).collect();
        let camera = Camera::through(&correspondences)?;
        let board = located.layout.board();
        let details = board.holes.iter().map(|hole| camera.pixels_a_pitch(hole.at));
        let detail = median(details).filter(|detail| *detail > 1.0)?;
        let places: Vec<Point> = correspondences.iter().map(|it| it.place).collect();
        let (rectified, typical, stretch) =
            rim::made_round(pyramid, &View::of(&|at| camera.pixel(at), &board, detail), &places)?;
        let places = Vec::new();
        let extras = Vec::new();
        let mut sighting = Self {
            layout: located.layout,
            board,
            camera,
            rectified,
            typical,
            stretch,
            detail,
            places,
            extras,
        };
        sighting.survey();
        Some(sighting)
    }

    /// Whether its holes are circles printed on white paper.
    pub fn looks_printed(&self) -> bool {
        let white =
            self.holes().filter(|(_, rim)| self.appearance(rim.circle.center).is_white_inside());
        2 * white.count() > self.places.len()
    }

    /// The holes that were seen, each with its place in the board's list.
    pub fn holes(&self) -> impl Iterator<Item = (usize, &Rim)> + Clone {
        self.places.iter().enumerate().filter_map(|(id, seen)| match seen {
            Seen::Hole(rim) => Some((id, rim)),
            Seen::Bare | Seen::Odd | Seen::Unclear => None,
        })
    }

    /// Gives a rim's uncertainty for a verdict. One of another size was fitted in part to the hole's
    /// wall, or to the table seen through it, which moves its centre as far as its radius. Where a
    /// quarter of the rims are so, any may be.
    pub fn uncertainty(&self) -> impl Fn(&Rim) -> f64 {
        let off_size = |rim: &Rim| (rim.circle.radius - self.typical.circle.radius).abs();
        let mut all: Vec<f64> = self.holes().map(|(_, rim)| off_size(rim)).collect();
        all.sort_by(f64::total_cmp);
        let upper_quartile = all.get(3 * all.len() / 4).copied().unwrap_or(0.0);
        // In a steep view each hole shows more wall than rim.
        let (most, least) = fitting::stretches(self.camera.near(Point::ZERO));
        let floor = if least < STEEP * most { MOST_UNCERTAINTY } else { upper_quartile };
        move |rim| off_size(rim).max(floor).min(MOST_UNCERTAINTY).max(rim.uncertainty)
    }

    pub fn correspondence(&self, id: usize, rim: &Rim) -> Correspondence {
        Correspondence {
            place: self.board.holes[id].at,
            pixel: self.camera.pixel(rim.circle.center),
            is_loose: false,
        }
    }

    fn survey(&mut self) {
        let radius = self.typical.circle.radius;
        let starts = rim::likely_centres(&self.rectified, radius);
        let rims: Vec<Option<Rim>> =
            self.board.holes.iter().map(|hole| self.rim_for(hole.at, &starts)).collect();
        let appearance = |(hole, rim): (&Hole, &Option<Rim>)| {
            self.appearance(rim.map_or(hole.at, |rim| rim.circle.center))
        };
        let appearances: Vec<Appearance> =
            self.board.holes.iter().zip(&rims).map(appearance).collect();
        let of_holes: Vec<&Appearance> = appearances
            .iter()
            .zip(&rims)
            .filter_map(|(appearance, rim)| rim.map(|_| appearance))
            .collect();
        // Paint in a hole leaves its rim as it was. A piece has a size of its own, and stands above the board.
        let is_like_a_hole = |id: usize| {
            rims[id].is_some_and(|rim| {
                rim.cover > 0.7 && (rim.circle.radius / radius - 1.0).abs() < 0.05
            })
        };
        let is_painted = |id: usize| {
            let is_on_place = |id: usize| {
                rims[id].is_some_and(|rim| {
                    rim.circle.center.distance(self.board.holes[id].at) < ON_PLACE
                })
            };
            let fellows = || {
                (0..rims.len())
                    .filter(|&it| self.board.holes[it].owner == self.board.holes[id].owner)
            };
            let is_alike = |&it: &usize| {
                is_like_a_hole(it)
                    && is_on_place(it)
                    && appearances[it].has_the_hue_of(appearances[id].inside)
            };
            is_like_a_hole(id)
                && (appearances[id].has_the_hue_of(appearances[id].ground)
                    || (self.board.holes[id].owner.is_some()
                        && 2 * fellows().filter(is_alike).count() > fellows().count())
                    || (is_on_place(id) && (0..rims.len()).filter(is_alike).count() >= 4))
        };
        let judged = |id: usize| match rims[id] {
            _ if appearances[id].is_odd_among(&of_holes)
                && !is_painted(id)
                && !self.is_bare(id, &rims, &appearances) =>
            {
                Seen::Odd
            }
            Some(rim) => {
                let is_coloured = !appearances[id].has_the_hue_of(appearances[id].ground);
                let least = LEAST_ERROR[usize::from(is_coloured)]
                    / self.camera.pixels_a_pitch(rim.circle.center);
                Seen::Hole(Rim { uncertainty: rim.uncertainty.max(least), ..rim })
            }
            None if self.is_bare(id, &rims, &appearances) => Seen::Bare,
            None => Seen::Unclear,
        };
        let places = (0..rims.len()).map(judged).collect();
        self.extras = self.extras_among(&starts, &rims, &of_holes);
        self.places = places;
    }

    fn appearance(&self, centre: Point) -> Appearance {
        Appearance::at(
            &self.rectified,
            Circle::new(centre, self.typical.circle.radius),
            self.board.closest,
        )
    }

    fn measured(&self, start: Point) -> Option<Rim> {
        let start = Circle::new(start, self.typical.circle.radius);
        let rim = rim::measure(&self.rectified, start, self.typical.contrast)?;
        let is_of_size = (rim.circle.radius - start.radius).abs()
            < 0.08 * start.radius + 1.5 / self.rectified.scale;
        let is_whole = rim.cover >= LEAST_COVER
            && (rim.cover > 0.8
                || rim.uncertainty < EXACT
                || rim.strength() > 0.3 * self.typical.strength());
        (is_of_size && is_whole && rim.uncertainty < MOST_UNCERTAINTY).then_some(rim)
    }

    fn is_as_clear_as_most(&self, rim: &Rim) -> bool {
        rim.cover >= (0.8 * self.typical.cover).max(0.72)
            && rim.uncertainty < (2.0 * self.typical.uncertainty).max(EXACT)
    }

    /// The most complete rim on a place's own ground.
    fn rim_for(&self, place: Point, starts: &[Point]) -> Option<Rim> {
        let is_near = |at: &Point| at.distance(place) < OWN_GROUND * self.board.closest;
        let starts = starts.iter().copied().filter(is_near).take(2).chain([place]);
        let rims = starts.filter_map(|start| self.measured(start));
        // Between the holes, lines and shadows can make most of a circle.
        let is_believed = |rim: &Rim| {
            rim.circle.center.distance(place) < 0.2 * self.board.closest
                || self.is_as_clear_as_most(rim)
        };
        // Between a rim and the floor's edge inside it, the smaller uncertainty marks the whole circle.
        rims.filter(|rim| is_near(&rim.circle.center) && is_believed(rim))
            .min_by(|a, b| a.uncertainty.total_cmp(&b.uncertainty))
    }

    /// Only where the holes round about are plain to see, and the place looks as the board does
    /// beside them.
    fn is_bare(&self, id: usize, rims: &[Option<Rim>], appearances: &[Appearance]) -> bool {
        const NEIGHBOURS: usize = 4;
        let place = self.board.holes[id].at;
        let own = &appearances[id];
        let away = |other: &usize| self.board.holes[*other].at.distance(place);
        let mut near: Vec<usize> = (0..rims.len()).filter(|&other| other != id).collect();
        near.sort_by(|a, b| away(a).total_cmp(&away(b)));
        near.truncate(NEIGHBOURS);
        let is_plain = |other: &&usize| {
            rims[**other]
                .is_some_and(|rim| rim.cover > 0.75 && rim.contrast > 0.3 * self.typical.contrast)
        };
        let is_glare = own.inside.is_burnt_out()
            && 4 * appearances.iter().filter(|appearance| appearance.ground.is_burnt_out()).count()
                < appearances.len();
        let weakest = near
            .iter()
            .filter_map(|&other| rims[other])
            .map(|rim| rim.strength())
            .fold(f64::MAX, f64::min);
        let has_a_trace = || {
            rim::measure(&self.rectified, Circle::new(place, self.typical.circle.radius), 0.0)
                .is_some_and(|rim| rim.strength() > 0.3 * weakest)
        };
        rims[id].is_none()
            && !has_a_trace()
            && !is_glare
            && near.iter().filter(is_plain).count() >= NEIGHBOURS - 1
            && own.is_plain()
            && near
                .iter()
                .filter(is_plain)
                .any(|&other| appearances[other].ground.is_like(own.ground))
    }

    /// Inside, and in whether that differs from the board round it: a curl of an ornament has bare
    /// board in it. Any hole will do, since the nearest may be painted.
    fn looks_like_a_hole(&self, rim: &Rim, holes: &[&Appearance]) -> bool {
        let own = self.appearance(rim.circle.center);
        holes.iter().any(|it| it.inside.is_like(own.inside) && (it.is_plain() || !own.is_plain()))
    }

    /// How many places show plain board at every seat. Pieces and hands are never so even.
    pub fn plain_at_every_seat(&self) -> usize {
        let holes = self.board.holes.iter().zip(&self.places);
        let unseen = holes.filter(|(_, seen)| !matches!(seen, Seen::Hole(_))).map(|(it, _)| it.at);
        let plain: Vec<Point> = unseen.filter(|&at| self.appearance(at).is_plain()).collect();
        let has_counterparts = |&&at: &&Point| {
            let mut turns =
                (1..self.board.seats.len()).map(|seats| turned(&self.board, seats) * at);
            turns.all(|place| plain.iter().any(|other| other.distance(place) < ON_PLACE))
        };
        plain.iter().filter(has_counterparts).count()
    }

    /// Rims among the holes that are as whole and as clear as theirs.
    fn extras_among(
        &self,
        starts: &[Point],
        rims: &[Option<Rim>],
        appearances: &[&Appearance],
    ) -> Vec<Rim> {
        let typical = self.typical;
        let spacing = self.board.closest;
        let hull: Polygon = areas::hull(self.board.holes.iter().map(|hole| hole.at));
        let (mut taken, mut extras): (Vec<Rim>, _) =
            (rims.iter().flatten().copied().collect(), Vec::new());
        for &start in starts.iter().take(6 * rims.len()) {
            let is_free = |at: Point| {
                let wall = |it: &Rim| {
                    it.circle.center.distance(at) - it.circle.radius - typical.circle.radius
                };
                taken.iter().all(|it| wall(it) > LEAST_WALL)
            };
            if !is_free(start) || shapes::depth_inside(&hull, start) < -1.1 * spacing {
                continue;
            }
            let is_a_hole = |rim: &Rim| {
                // A whole, true rim may have been fitted to the other side of a printed line.
                let is_true = rim.cover > 0.95 && rim.uncertainty < 1.3 * typical.uncertainty;
                self.is_as_clear_as_most(rim)
                    && rim.strength() > 0.75 * weakest_near(rim, &taken)
                    && (rim.circle.radius / typical.circle.radius - 1.0).abs() < if is_true { 0.13 } else { 0.06 }
                    && (0.2..4.0).contains(&(rim.contrast / typical.contrast))
                    && is_free(rim.circle.center)
                    // A knot is oval, or of another shade than any hole.
                    && rim.oval.hypot() < 4.0 * ROUND
                    && self.looks_like_a_hole(rim, appearances)
                    && !self.appearance(rim.circle.center).is_odd_among(appearances)
            };

            // Just beyond the holes there may be a table, and a coin on it.
            let is_on_the_board = |rim: &Rim| {
                let ground = self.appearance(rim.circle.center).ground;
                areas::holds(&hull, rim.circle.center)
                    || appearances.iter().any(|it| it.ground.is_like(ground))
            };
            if let Some(rim) = self.measured(start).filter(is_a_hole).filter(is_on_the_board) {
                taken.push(rim);
                extras.push(rim);
            }
        }
        extras
    }
}

/// The least strength among the three rims nearest to this one, which share its paint and its light.
fn weakest_near(rim: &Rim, others: &[Rim]) -> f64 {
    let away = |other: &&Rim| other.circle.center.distance(rim.circle.center);
    let mut near: Vec<&Rim> = others.iter().collect();
    near.sort_by(|a, b| away(a).total_cmp(&away(b)));
    near.into_iter().take(3).map(Rim::strength).fold(f64::MAX, f64::min)
}

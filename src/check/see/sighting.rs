//! What the picture shows at each hole's place, and between the places.

use std::sync::Arc;

use geo::Polygon;
use kurbo::{Circle, Point, Size};

use super::camera::{Camera, Sight};
use super::edges::Edges;
use super::locate::locate;
use super::looks::Look;
use super::photo::Photo;
use super::pyramid::{Pyramid, halved};
use super::refusals;
use super::rim::{self, Rim};
use super::rounds::{Facings, Round};
use super::straight::Straight;
use super::usual::usual_rim;
use crate::Result;
use crate::board::Board;
use crate::games::Layout;
use crate::geometry::fitting::median;
use crate::geometry::{areas, shapes};

/// In spacings: a rim this near a place is that hole's.
const OWN_GROUND: f64 = 0.47;
/// In pitches. Four times this must stay well under twice the usual tolerance.
const MOST_DOUBT: f64 = 0.016;

/// In pitches: a rim with less doubt is truly round, as chance edges never are.
const EXACT: f64 = 0.0038;
/// Grain and noise alone give up to half a rim.
const LEAST_COVER: f64 = 0.58;

pub(super) enum Seen {
    Hole(Rim),
    /// Plain board, where a hole should be.
    Bare,
    /// Something is there that is unlike the holes.
    Odd,
    Unclear,
}

pub(super) struct Sighting {
    pub layout: Layout,
    pub board: Arc<Board>,
    /// The one that `straight` was made with. It need not be exact.
    pub camera: Camera,
    pub straight: Straight,
    /// The middle one of the rims, measure by measure.
    pub usual: Rim,
    /// For each of the board's holes.
    pub places: Vec<Seen>,
    pub extras: Vec<Rim>,
}

impl Sighting {
    pub fn of(photo: &Photo, layouts: &[Layout]) -> Result<Self> {
        let size = Size::new(photo.pixels.width().into(), photo.pixels.height().into());
        refusals::of_a_thumbnail(size)?;
        let (pyramid, no_board) = (Pyramid::of(&photo.pixels), || refusals::no_board(layouts));
        let located = locate(&pyramid, layouts).ok_or_else(no_board)?;
        let sight = |&(place, round): &(Point, Round)| Sight {
            place,
            pixel: round.centre,
            is_loose: false,
        };
        let sights: Vec<Sight> = located.matches.iter().map(sight).collect();
        let (camera, board) =
            (Camera::through(&sights, size).ok_or_else(no_board)?, located.layout.board());
        let details = board.holes.iter().map(|hole| camera.pixels_a_pitch(hole.at));
        let detail = median(details).filter(|detail| *detail > 1.0).ok_or_else(no_board)?;
        let straight = Straight::of(&pyramid, &camera, &board, detail);
        let places: Vec<Point> = sights.iter().map(|it| it.place).collect();
        let usual = usual_rim(&straight, &places, board.closest).ok_or_else(no_board)?;
        let (places, extras) = (Vec::new(), Vec::new());
        let mut sighting =
            Self { layout: located.layout, board, camera, straight, usual, places, extras };
        sighting.survey();
        Ok(sighting)
    }

    /// The holes that were seen, each with its place in the board's list.
    pub fn holes(&self) -> impl Iterator<Item = (usize, &Rim)> + Clone {
        self.places.iter().enumerate().filter_map(|(id, seen)| match seen {
            Seen::Hole(rim) => Some((id, rim)),
            Seen::Bare | Seen::Odd | Seen::Unclear => None,
        })
    }

    pub fn sight(&self, id: usize, rim: &Rim) -> Sight {
        Sight {
            place: self.board.holes[id].at,
            pixel: self.camera.pixel(rim.circle.center),
            is_loose: false,
        }
    }

    fn survey(&mut self) {
        let (radius, straight) = (self.usual.circle.radius, &self.straight);
        let to_board = straight.to_pixels.inverse() * kurbo::Affine::scale(2.0);
        let facings = Facings::of(&Edges::of(&halved(&straight.picture)));
        let mut rounds = facings.rounds(radius * straight.scale / 2.0);
        rounds.sort_by(|a, b| b.roundness.total_cmp(&a.roundness));
        let starts: Vec<Point> = rounds.iter().map(|round| to_board * round.centre).collect();
        let rims: Vec<Option<Rim>> =
            self.board.holes.iter().map(|hole| self.rim_for(hole.at, &starts)).collect();
        let look = |(hole, rim): (&crate::board::Hole, &Option<Rim>)| {
            self.look(rim.map_or(hole.at, |rim| rim.circle.center))
        };
        let looks: Vec<Look> = self.board.holes.iter().zip(&rims).map(look).collect();
        let of_holes: Vec<&Look> =
            looks.iter().zip(&rims).filter_map(|(look, rim)| rim.map(|_| look)).collect();
        let judged = |id: usize| match rims[id] {
            _ if looks[id].is_odd_among(&of_holes) && !self.is_bare(id, &rims, &looks) => Seen::Odd,
            Some(rim) => Seen::Hole(rim),
            None if self.is_bare(id, &rims, &looks) => Seen::Bare,
            None => Seen::Unclear,
        };
        let places = (0..rims.len()).map(judged).collect();
        self.extras = self.extras_among(&starts, &rims, &of_holes);
        self.places = places;
    }

    fn look(&self, centre: Point) -> Look {
        Look::at(&self.straight, Circle::new(centre, self.usual.circle.radius), self.board.closest)
    }

    fn measured(&self, start: Point) -> Option<Rim> {
        let start = Circle::new(start, self.usual.circle.radius);
        let rim = rim::measure(&self.straight, start, self.usual.contrast)?;
        let is_of_size = (rim.circle.radius - start.radius).abs()
            < 0.08 * start.radius + 1.5 / self.straight.scale;
        let is_whole = rim.cover >= LEAST_COVER
            && (rim.cover > 0.8
                || rim.doubt < EXACT
                || rim.strength() > 0.3 * self.usual.strength());
        (is_of_size && is_whole && rim.doubt < MOST_DOUBT).then_some(rim)
    }

    fn is_as_clear_as_most(&self, rim: &Rim) -> bool {
        rim.cover >= (0.8 * self.usual.cover).max(0.72)
            && rim.doubt < (2.0 * self.usual.doubt).max(EXACT)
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
        // Between a rim and the floor's edge inside it, the smaller doubt marks the whole circle.
        rims.filter(|rim| is_near(&rim.circle.center) && is_believed(rim))
            .min_by(|a, b| a.doubt.total_cmp(&b.doubt))
    }

    /// Only where the holes round about are plain to see, and the place looks as the board does
    /// beside them.
    fn is_bare(&self, id: usize, rims: &[Option<Rim>], looks: &[Look]) -> bool {
        const NEIGHBOURS: usize = 4;
        let (place, own) = (self.board.holes[id].at, &looks[id]);
        let away = |other: &usize| self.board.holes[*other].at.distance(place);
        let mut near: Vec<usize> = (0..rims.len()).filter(|&other| other != id).collect();
        near.sort_by(|a, b| away(a).total_cmp(&away(b)));
        near.truncate(NEIGHBOURS);
        let is_plain = |other: &&usize| {
            rims[**other]
                .is_some_and(|rim| rim.cover > 0.75 && rim.contrast > 0.3 * self.usual.contrast)
        };
        let is_glare = own.inside.is_burnt_out()
            && 4 * looks.iter().filter(|look| look.ground.is_burnt_out()).count() < looks.len();
        let weakest = near
            .iter()
            .filter_map(|&other| rims[other])
            .map(|rim| rim.strength())
            .fold(f64::MAX, f64::min);
        let has_a_trace = || {
            rim::measure(&self.straight, Circle::new(place, self.usual.circle.radius), 0.0)
                .is_some_and(|rim| rim.strength() > 0.3 * weakest)
        };
        rims[id].is_none()
            && !has_a_trace()
            && !is_glare
            && near.iter().filter(is_plain).count() >= NEIGHBOURS - 1
            && own.inside.is_like(own.ground)
            && near.iter().filter(is_plain).any(|&other| looks[other].ground.is_like(own.ground))
    }

    /// Rims among the holes that are as whole and as clear as theirs.
    fn extras_among(&self, starts: &[Point], rims: &[Option<Rim>], looks: &[&Look]) -> Vec<Rim> {
        let (usual, spacing) = (self.usual, self.board.closest);
        let hull: Polygon = areas::hull(self.board.holes.iter().map(|hole| hole.at));
        let (mut taken, mut extras): (Vec<Rim>, _) =
            (rims.iter().flatten().copied().collect(), Vec::new());
        for &start in starts.iter().take(6 * rims.len()) {
            let is_free = |at: Point| {
                taken.iter().all(|it| it.circle.center.distance(at) > 0.8 * usual.circle.radius)
            };
            if !is_free(start) || shapes::depth_inside(&hull, start) < -1.1 * spacing {
                continue;
            }
            let is_a_hole = |rim: &Rim| {
                self.is_as_clear_as_most(rim)
                    && (rim.circle.radius / usual.circle.radius - 1.0).abs() < 0.06
                    && (0.2..4.0).contains(&(rim.contrast / usual.contrast))
                    && is_free(rim.circle.center)
                    && !self.look(rim.circle.center).is_odd_among(looks)
            };
            if let Some(rim) = self.measured(start).filter(is_a_hole) {
                taken.push(rim);
                extras.push(rim);
            }
        }
        extras
    }
}

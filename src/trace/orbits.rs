//! Gathers each hole with its counterparts at the other seats, and averages them.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};

use crate::geometry::fitting::{on_each_term, regularised};
use crate::geometry::shapes;
use crate::measure::see::Spot;

/// In spacings: how far from its counterparts' place a hole may have been drilled, and how far a
/// lens or a piece's height may move what is seen.
const ON_PLACE: f64 = 0.3;
const LEANING: f64 = 0.45;

/// One hole of one seat's share, as all the seats show it.
#[derive(Clone)]
pub struct Orbit {
    pub at: Point,
    /// Each turned back to that seat, with its place in the list of spots.
    pub members: Vec<(usize, Spot)>,
    /// Whether it has a colour of its own at each seat.
    pub is_painted: bool,
}

/// Clockwise, by so many seats.
pub fn turn(by: usize, seats: usize) -> Affine {
    Affine::rotate(-TAU * by as f64 / seats as f64)
}

/// Takes out the slight distortion of a lens or of curled paper, as far as the seats disagree by it.
pub fn flattened(spots: &[Spot], seats: usize) -> Vec<Spot> {
    /// The regularisation weight of each distortion term, in holes. The higher ones are seldom large.
    const REGULARISATION: [f64; 10] = [0.3, 0.3, 0.3, 1.0, 1.0, 1.0, 2.0, 2.0, 2.0, 2.0];
    let mut spots = spots.to_vec();
    for _ in 0..3 {
        let orbits = gather(&spots, seats);
        let shared = orbits.iter().filter(|orbit| orbit.clear().count() > 1);
        let reach = shared.clone().map(|orbit| orbit.at.to_vec2().hypot()).fold(1.0, f64::max);
        let terms = |at: Point| {
            let Vec2 { x, y } = at.to_vec2() / reach.max(at.to_vec2().hypot() / 1.4);
            [1.0, x, y, x * x, x * y, y * y, x * x * x, x * x * y, x * y * y, y * y * y]
        };
        let errors: Vec<(Point, Vec2)> = shared
            .flat_map(|orbit| {
                orbit.members.iter().filter(|it| it.1.is_clear).map(move |it| (orbit, it))
            })
            .map(|(orbit, &(id, turned_back))| {
                let forward = Affine::rotate(
                    spots[id].at.to_vec2().atan2() - turned_back.at.to_vec2().atan2(),
                );
                (spots[id].at, forward * orbit.at - spots[id].at)
            })
            .collect();
        let field = |axis: fn(Vec2) -> f64| {
            let rows = errors.iter().map(|&(at, error)| (terms(at), axis(error)));
            regularised(rows, on_each_term(REGULARISATION), [0.0; 10]).unwrap_or_default()
        };
        let fields = [field(|error| error.x), field(|error| error.y)];
        for spot in &mut spots {
            let [x, y] = fields.map(|field| {
                terms(spot.at).iter().zip(field).map(|(term, by)| term * by).sum::<f64>()
            });
            spot.at += (x, y);
        }
    }
    spots
}

/// The spot at the centre, if there is one.
pub fn centre(spots: &[Spot]) -> Option<usize> {
    let reach = |spot: &Spot| if spot.tone.is_some() { ON_PLACE } else { LEANING };
    spots.iter().position(|spot| !spot.is_a_knot && spot.at.to_vec2().hypot() < reach(spot))
}

pub fn gather(spots: &[Spot], seats: usize) -> Vec<Orbit> {
    let mut is_taken: Vec<bool> =
        spots.iter().map(|spot| spot.at.to_vec2().hypot() < 0.55).collect();
    let mut orbits = Vec::new();
    for first in 0..spots.len() {
        if is_taken[first] {
            continue;
        }
        let mut orbit = Orbit { at: spots[first].at, members: Vec::new(), is_painted: false };
        // A lens moves the outer holes most.
        let reach = (0.05 * orbit.at.to_vec2().hypot()).clamp(ON_PLACE, LEANING);
        for _ in 0..2 {
            let member = |seat: usize| {
                let place = turn(seat, seats) * orbit.at;
                let back = turn(seat, seats).inverse();
                let is_near = |&id: &usize| !is_taken[id] && spots[id].at.distance(place) < reach;
                let id = (0..spots.len()).find(is_near)?;
                Some((id, Spot { at: back * spots[id].at, ..spots[id] }))
            };
            let members: Vec<_> = (0..seats).filter_map(member).collect();
            let has_clear = members.iter().any(|(_, spot)| spot.is_clear);
            let trusted = members.iter().filter(|(_, spot)| spot.is_clear == has_clear);
            orbit = Orbit {
                at: shapes::mean(&trusted.map(|(_, spot)| spot.at).collect::<Vec<_>>()),
                members,
                is_painted: false,
            };
        }
        orbit.members.iter().for_each(|&(id, _)| is_taken[id] = true);
        if orbit.clear().count() > 0 || 3 * orbit.members.len() > seats {
            orbits.push(orbit);
        }
    }
    orbits
}

impl Orbit {
    pub fn clear(&self) -> impl Iterator<Item = &Spot> {
        self.members.iter().map(|(_, spot)| spot).filter(|spot| spot.is_clear)
    }

    /// Above zero if it is more likely a hole than not, and 1 if every seat shows it clearly.
    pub fn evidence(&self, seats: usize) -> f64 {
        // Paint round a hole blurs its rim, but vouches for it.
        let is_sure = |spot: &Spot| spot.is_clear || (self.is_painted && spot.is_round);
        let clear = self.members.iter().filter(|(_, spot)| is_sure(spot)).count() as f64;
        let seen = self.members.len() as f64;
        let shapeless = self.members.iter().filter(|(_, spot)| !spot.is_round).count() as f64;
        (clear + 0.5 * (seen - clear) - 0.2 * shapeless - 0.3 * (seats as f64 - seen))
            / seats as f64
    }

    pub fn tones(&self) -> impl Iterator<Item = [f64; 6]> {
        self.members.iter().filter_map(|(_, spot)| spot.tone)
    }
}

/// The root mean square distance of a hole from where its counterparts put it.
pub fn scatter<'a>(orbits: impl Iterator<Item = &'a Orbit>) -> f64 {
    let mut squares = 0.0;
    let mut freedom = 0;
    for orbit in orbits {
        squares += orbit.clear().map(|spot| spot.at.distance_squared(orbit.at)).sum::<f64>();
        freedom += orbit.clear().count().saturating_sub(1);
    }
    (squares / freedom.max(1) as f64).sqrt()
}

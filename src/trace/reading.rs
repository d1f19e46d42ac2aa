//! One reading of a picture as a race board: its track as measured, and what it had to guess.

use kurbo::Point;

use super::orbits::{self, Orbit, turn};
use super::paint::{self, Sampler};
use super::roles::{self, Node, Roles};
use crate::games::{SoundTrack, Track};
use crate::geometry::fitting::median;
use crate::geometry::trig::angle_between;
use crate::geometry::{EPSILON, shapes};
use crate::measure::see::Spot;

/// An entry is looked for this many holes past the safe row.
const NEAR_THE_SAFE_ROW: usize = 3;
/// In levels of red, green or blue: more than light and grain do to bare wood.
const PAINTED: f64 = 45.0;
/// In spacings: holes this near one another are one home.
const ONE_HOME: f64 = 1.7;
/// In spacings: a spare hole this near an empty place is that one, drilled by eye.
const ASTRAY: f64 = 0.6;
const IN_THE_MIDDLE: f64 = 0.3;

pub struct Interpretation {
    /// In the plane of the spots, with no shortcuts yet. Its home is empty if none was found.
    pub track: Track,
    /// How far a hole lies from its counterparts' mean, as a root mean square.
    pub scatter: f64,
    /// The track's holes that were seen, all seats together.
    pub seen: usize,
    /// Places where the track has a hole and the picture shows none.
    pub hidden: Vec<Point>,
    /// Plain holes that the track has no place for, and anything at a centre that was given none.
    pub unplaced: Vec<Point>,
    /// How many holes of a seat's way show no rim at any seat, but only something on top. A safe
    /// row is not counted, since its cells are often printed smaller.
    pub always_covered: usize,
    /// Round things of any kind that it has no place for.
    spare: Vec<Spot>,
    /// How unlikely its roles are, in holes.
    pub cost: f64,
    pub is_centre_covered: bool,
    pub is_entry_marked: bool,
    pub are_homes_alike: bool,
}

impl Interpretation {
    pub fn of(spots: &[Spot], seats: usize, sample: Sampler) -> Option<Self> {
        let spots = &orbits::flattened(spots, seats);
        let (mut orbits, centre) = (orbits::gather(spots, seats), orbits::centre(spots));
        paint::mark(&mut orbits, seats, sample);
        let Roles { way, safe, home, cost } = roles::assign(&orbits, seats)?;

        let members = |nodes: &[Node]| -> Vec<usize> {
            nodes.iter().flat_map(|node| &orbits[node.orbit].members).map(|it| it.0).collect()
        };
        let mut placed = [members(&way), members(&safe), Vec::from_iter(centre)].concat();
        let (entry, is_entry_marked) = entry(&way, &orbits);
        let places = |nodes: &[Node]| nodes.iter().map(|node| node.at).collect::<Vec<_>>();
        // The way so far ends at the safe row, so it is the share of the seat before.
        let ahead = |by: usize| way.iter().map(move |node| turn(by, seats) * node.at);
        let mut track = Track {
            seats,
            way: with_gaps_filled(
                ahead(1).chain(ahead(2)).skip(entry).take(way.len() + 1).collect(),
            ),
            safe: with_gaps_filled(
                [way[way.len() - 1].at].into_iter().chain(places(&safe)).collect(),
            ),
            home: Vec::new(),
            centre: centre.is_some(),
            ..Track::default()
        };
        track.way.pop();
        track.safe.remove(0);
        let is_spare = |id: &usize| spots[*id].is_clear && !placed.contains(id);
        let spare: Vec<usize> = (0..spots.len()).filter(is_spare).collect();
        let is_doubtful = 5 * members(&home).len() <= 3 * seats * home.len();
        let unlike = is_doubtful.then(|| one_of_unlike_homes(&track, spots, spare)).flatten();
        let are_homes_alike = unlike.is_none();
        let (home, in_homes) = unlike.unwrap_or((places(&home), members(&home)));
        placed.extend(in_homes);
        track.home = by_the_entry(&track, &home).unwrap_or_default();
        let share = track
            .way
            .iter()
            .chain(&track.safe)
            .chain(track.home.iter().filter(|_| are_homes_alike));
        let all = share.flat_map(|&at| (0..seats).map(move |seat| turn(seat, seats) * at));
        let mut hidden: Vec<Point> =
            all.filter(|&at| placed.iter().all(|&id| spots[id].at.distance(at) > 0.4)).collect();
        hidden.retain(|&at| {
            let is_astray = |id: &usize| {
                spots[*id].is_round && !placed.contains(id) && spots[*id].at.distance(at) < ASTRAY
            };
            (0..spots.len()).find(is_astray).map(|id| placed.push(id)).is_none()
        });
        let is_plain = |id: usize| spots[id].is_clear || (spots[id].is_a_knot && centre.is_none());
        let unplaced = (0..spots.len()).filter(|&id| is_plain(id) && !placed.contains(&id));
        let is_always_covered = |orbit: &Orbit| {
            let rounds = orbit.members.iter().filter(|(_, spot)| spot.is_round).count();
            orbit.tones().count() == 0 && 2 * rounds <= seats
        };
        let is_spare_and_round = |id: &usize| spots[*id].is_round && !placed.contains(id);
        let spare_rounds =
            (0..spots.len()).filter(is_spare_and_round).map(|id| spots[id]).collect();
        Some(Self {
            scatter: orbits::scatter(way.iter().chain(&safe).map(|node| &orbits[node.orbit])),
            seen: placed.len(),
            hidden,
            unplaced: unplaced.map(|id| spots[id].at).collect(),
            always_covered: way.iter().filter(|it| is_always_covered(&orbits[it.orbit])).count(),
            spare: spare_rounds,
            cost: cost * seats as f64,
            is_centre_covered: centre.is_some_and(|id| !spots[id].is_clear),
            track,
            is_entry_marked,
            are_homes_alike,
        })
    }

    /// Whether a home that has room for more has a hole beside it, or two things that may be holes.
    /// Pieces hide it at the other seats.
    pub fn has_a_short_home(&self) -> bool {
        let Track { seats, home, safe, .. } = &self.track;
        let homes =
            || (0..*seats).flat_map(|seat| home.iter().map(move |&at| turn(seat, *seats) * at));
        let spacing =
            home.windows(2).map(|pair| pair[0].distance(pair[1])).fold(f64::MAX, f64::min);
        let is_in_a_home = |it: &&Spot| homes().any(|own| own.distance(it.at) < 1.3 * spacing);
        let near = self.spare.iter().filter(is_in_a_home).map(|it| 1 + usize::from(it.is_clear));
        let is_doubtful = near.sum::<usize>() > 1 || self.hidden.len() > 2 * seats;
        home.len() + 2 < safe.len() || (home.len() < safe.len() && is_doubtful)
    }

    /// All of the way and the safe rows.
    pub fn places(&self) -> Vec<Point> {
        let Track { seats, way, safe, .. } = &self.track;
        let share = way.iter().chain(safe);
        share.flat_map(|&at| (0..*seats).map(move |seat| turn(seat, *seats) * at)).collect()
    }

    /// Each hole that no seat shows, with its counterparts. Only the spacing speaks for these.
    pub fn unseen_orbits(&self) -> impl Iterator<Item = Vec<Point>> {
        let Track { seats, way, safe, .. } = &self.track;
        let orbit = |&at: &Point| (0..*seats).map(|seat| turn(seat, *seats) * at).collect();
        let is_hidden = |at: &Point| self.hidden.iter().any(|it| it.distance(*at) < EPSILON);
        way.iter().chain(safe).map(orbit).filter(move |it: &Vec<Point>| it.iter().all(is_hidden))
    }

    /// The holes that it explains, less what it has to explain away.
    pub fn merit(&self) -> f64 {
        self.seen as f64 - 2.0 * (self.hidden.len() + self.unplaced.len()) as f64 - self.cost
    }
}

/// A straight step of twice the usual length passes over a hole that is covered at every seat.
fn with_gaps_filled(row: Vec<Point>) -> Vec<Point> {
    let usual = median(row.windows(2).map(|step| step[0].distance(step[1]))).unwrap_or(1.0);
    let step = |step: &[Point]| {
        let is_a_gap = (step[0].distance(step[1]) / usual - 2.0).abs() < 0.25;
        is_a_gap.then(|| step[0].midpoint(step[1])).into_iter().chain([step[1]])
    };
    [row[0]].into_iter().chain(row.windows(2).flat_map(step)).collect()
}

/// Its place in `way`, and whether it is marked. It is the one hole past the safe row that is
/// painted, or else the first corner there, or else the very next hole.
fn entry(way: &[Node], orbits: &[Orbit]) -> (usize, bool) {
    let tones = || way.iter().flat_map(|node| orbits[node.orbit].tones());
    let usual = [0, 1, 2, 3, 4, 5].map(|at| median(tones().map(|tone| tone[at])).unwrap_or(0.0));
    let unlikeness =
        |tone: [f64; 6]| tone.iter().zip(usual).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max);
    let least = PAINTED.max(3.0 * median(tones().map(unlikeness)).unwrap_or(0.0));
    let near = 0..NEAR_THE_SAFE_ROW.min(way.len() / 2);
    // One seat's hole may lie in a shadow, or hold a marble of its own size.
    let is_painted = |&at: &usize| {
        let tones = || orbits[way[at].orbit].tones();
        let painted = tones().filter(|&tone| unlikeness(tone) > least).count();
        painted > 1 && 3 * painted >= 2 * tones().count()
    };
    let is_a_corner = |&at: &usize| {
        let step = |at: usize| way[at + 1].at - way[at].at;
        at > 0 && angle_between(step(at - 1), step(at)).abs() > 0.6
    };
    match near.clone().filter(is_painted).collect::<Vec<_>>()[..] {
        [only] => (only, true),
        _ => (near.take(2).find(is_a_corner).unwrap_or(0), false),
    }
}

/// The one of a home's counterparts that lies nearest the entry, in the order that its holes are named.
fn by_the_entry(track: &Track, home: &[Point]) -> Option<Vec<Point>> {
    let middle = (!home.is_empty()).then(|| shapes::mean(home))?;
    let turns = (0..track.seats).map(|seat| turn(seat, track.seats));
    let away = |turn: &kurbo::Affine| (*turn * middle).distance(track.way[0]);
    let turn = turns.min_by(|a, b| away(a).total_cmp(&away(b)))?;
    let mut home = home.iter().map(|&at| turn * at).collect::<Vec<_>>();
    let outward = (turn * middle).to_vec2().normalize();
    // Clockwise, and outward among holes that lie one behind another.
    let order = |at: &Point| -outward.cross(at.to_vec2()) + 0.3 * outward.dot(at.to_vec2());
    home.sort_by(|a, b| order(a).total_cmp(&order(b)));
    Some(home)
}

/// Homes that were set to suit the edge of the board, and not the seats. Gives the one that keeps
/// the board smallest, and the spots of them all.
fn one_of_unlike_homes(
    track: &Track,
    spots: &[Spot],
    mut spare: Vec<usize>,
) -> Option<(Vec<Point>, Vec<usize>)> {
    let mut clusters: Vec<Vec<usize>> = Vec::new();
    while let Some(first) = spare.pop() {
        let is_near = |a: usize, b: usize| spots[a].at.distance(spots[b].at) < ONE_HOME;
        clusters.push(shapes::joined_to(first, &mut spare, is_near));
    }
    // A letter that names a home stands in its middle, and may be as round as a hole.
    for cluster in clusters.iter_mut().filter(|it| it.len() == track.safe.len() + 1) {
        let middle = shapes::mean(&cluster.iter().map(|&id| spots[id].at).collect::<Vec<_>>());
        cluster.retain(|&id| spots[id].at.distance(middle) > IN_THE_MIDDLE);
    }
    clusters.retain(|cluster| (2..=track.safe.len()).contains(&cluster.len()));
    let marbles = clusters.iter().map(Vec::len).max().filter(|_| clusters.len() == track.seats)?;
    let home = |cluster: &Vec<usize>| {
        let home =
            by_the_entry(track, &cluster.iter().map(|&id| spots[id].at).collect::<Vec<_>>())?;
        SoundTrack::new(Track { home: home.clone(), ..track.clone() }).ok().map(|_| home)
    };
    let reach = |home: &Vec<Point>| home.iter().map(|at| at.to_vec2().hypot()).fold(0.0, f64::max);
    let homes = clusters.iter().filter(|cluster| cluster.len() == marbles).filter_map(home);
    Some((homes.min_by(|a, b| reach(a).total_cmp(&reach(b)))?, clusters.concat()))
}

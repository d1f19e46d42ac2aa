//! What a board's paint says: which entry and home go with which safe row, and each seat's colour.
//!
//! A shared hole looks the same at every seat, and a painted one differs from seat to seat. That
//! holds whether the paint is in the hole or round it, and whatever the light.

use kurbo::Point;

use super::orbits::{Orbit, turn};
use crate::board::Colour;
use crate::games::Track;
use crate::geometry::fitting::median;
use crate::geometry::trig::angle_between;
use crate::measure::see::Swatch;

/// Between two shades, as [`shade`] gives them: more than light and grain do to one paint.
const PAINTED: f64 = 0.1;
/// The least correlation between two holes' colours, seat by seat, if they are of the same players.
const ALIKE: f64 = 0.75;
/// With more holes of a share in one colour, the paint is a ground and marks no entry.
const MOST_MARKED: usize = 3;

/// Gives the colours in and round a place.
pub type Sampler<'a> = &'a dyn Fn(Point) -> Swatch;

/// Red, green and blue for each seat, clockwise.
#[derive(Clone)]
struct Colours(Vec<[f64; 3]>);

/// Two measures of hue, and one of lightness that counts for less, since shadows change it.
fn shade([red, green, blue]: [f64; 3]) -> [f64; 3] {
    let light = red.max(green).max(blue) + 40.0;
    [(red - green) / light, (f64::midpoint(red, green) - blue) / light, 0.2 * light.ln()]
}

impl Colours {
    /// Each seat's shade, less the mean of all.
    fn deviations(&self) -> Vec<[f64; 3]> {
        let shades: Vec<_> = self.0.iter().copied().map(shade).collect();
        let mean =
            [0, 1, 2].map(|at| shades.iter().map(|it| it[at]).sum::<f64>() / shades.len() as f64);
        shades.iter().map(|it| [0, 1, 2].map(|at| it[at] - mean[at])).collect()
    }

    /// The median distance between two seats' shades, so that one marble does not count as paint.
    fn spread(&self) -> f64 {
        median(self.gaps()).unwrap_or(0.0)
    }

    /// From each seat's shade to the nearest other's.
    fn gaps(&self) -> Vec<f64> {
        let all = self.deviations();
        let apart = |a: &[f64; 3], b: &[f64; 3]| {
            (0..3).map(|at| (a[at] - b[at]).powi(2)).sum::<f64>().sqrt()
        };
        let nearest = |own: usize| {
            let others = (0..all.len()).filter(|&other| other != own);
            others.map(|other| apart(&all[own], &all[other])).fold(f64::MAX, f64::min)
        };
        (0..all.len()).map(nearest).collect()
    }

    /// How well these, taken from so many seats clockwise, follow `seats`. 1 is perfectly.
    fn correlation(&self, by: usize, seats: &Self) -> f64 {
        let (mut own, other) = (self.deviations(), seats.deviations());
        own.rotate_left(by);
        let dot = |a: &[[f64; 3]], b: &[[f64; 3]]| {
            a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a * b).sum::<f64>()
        };
        dot(&own, &other) / (dot(&own, &own) * dot(&other, &other)).sqrt().max(1e-9)
    }
}

/// The paint of one board.
pub struct Paint<'a> {
    sample: Sampler<'a>,
    /// By the safe rows, or by the homes if those alone are painted.
    seats: Colours,
    is_of_safe_rows: bool,
}

/// The colours at each distance from the middle of these holes, as the median of them all.
fn bands(seats: usize, holes: &[Point], sample: Sampler) -> Vec<Colours> {
    let at_seat = |seat| holes.iter().map(|&at| sample(turn(seat, seats) * at)).collect();
    let seats: Vec<Vec<Swatch>> = (0..seats).map(at_seat).collect();
    let band = |band: usize| {
        let middle = |swatches: &Vec<Swatch>| {
            [0, 1, 2].map(|at| median(swatches.iter().map(|it| it.0[band][at])).unwrap_or(0.0))
        };
        Colours(seats.iter().map(middle).collect())
    };
    (0..Swatch::BANDS).map(band).collect()
}

/// Marks each orbit that has a colour of its own at each seat. Marbles give a few holes that by
/// chance, and with two seats they give many.
pub fn mark(orbits: &mut [Orbit], seats: usize, sample: Sampler) {
    const FEWEST: usize = 4;
    let is_distinct = |band: &Colours| {
        let alike = band.gaps().into_iter().filter(|&gap| gap < PAINTED).count();
        band.spread() > 1.5 * PAINTED && 3 * alike <= seats
    };
    let is_painted = |orbit: &Orbit| bands(seats, &[orbit.at], sample).iter().any(is_distinct);
    let painted: Vec<usize> = (0..orbits.len()).filter(|&it| is_painted(&orbits[it])).collect();
    if seats > 2 && painted.len() >= FEWEST {
        painted.into_iter().for_each(|it| orbits[it].is_painted = true);
    }
}

impl<'a> Paint<'a> {
    /// `None` if the seats are not told apart by colour.
    pub fn of(track: &Track, sample: Sampler<'a>) -> Option<Self> {
        let most_varied = |holes: &[Point]| {
            let bands = bands(track.seats, holes, sample).into_iter();
            bands
                .max_by(|a, b| a.spread().total_cmp(&b.spread()))
                .filter(|it| it.spread() > PAINTED)
        };
        match most_varied(&track.safe) {
            Some(seats) => Some(Self { sample, seats, is_of_safe_rows: true }),
            None => Some(Self { sample, seats: most_varied(&track.home)?, is_of_safe_rows: false }),
        }
    }

    /// How many seats clockwise from these holes their counterparts in the first seat's colour lie,
    /// and how strong that colour is.
    fn seat_of(&self, track: &Track, holes: &[Point]) -> Option<(usize, f64)> {
        let bands = bands(track.seats, holes, self.sample);
        let turns = bands.iter().flat_map(|band| {
            (0..track.seats).map(move |by| (by, band.correlation(by, &self.seats), band.spread()))
        });
        // With two seats, any marble follows them fairly well.
        let least = if track.seats == 2 { 0.98 } else { ALIKE };
        let alike =
            turns.filter(|&(_, correlation, spread)| correlation > least && spread > PAINTED / 2.0);
        alike
            .map(|(by, correlation, spread)| (by, correlation.powi(4) * spread))
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The track with the home and the entry that are in the first seat's colour, and whether there
    /// is such an entry.
    pub fn applied(&self, track: &Track) -> (Track, bool) {
        let mut track = track.clone();
        if !self.is_of_safe_rows {
            return (track, false);
        }
        if let Some((seat, _)) = self.seat_of(&track, &track.home) {
            track.home = track.home.iter().map(|&at| track.turn(seat) * at).collect();
        }
        let share = track.way.len();
        let own = |hole: usize| {
            let (seat, strength) = self.seat_of(&track, &track.way[hole..=hole])?;
            Some((hole + share * seat, strength))
        };
        let tinted: Vec<(usize, f64)> = (0..share).filter_map(own).collect();
        // A hole beside the paint takes on a little of it.
        let strongest = tinted.iter().map(|it| it.1).fold(0.0, f64::max);
        let least = (0.6 * strongest).max(0.3 * self.seats.spread());
        let painted: Vec<usize> = tinted.iter().filter(|it| it.1 > least).map(|it| it.0).collect();
        let entry = (painted.len() <= MOST_MARKED).then(|| likeliest_entry(&track, &painted));
        match entry.flatten() {
            Some(entry) => (track.entered_at(entry), true),
            None => (track, false),
        }
    }

    /// A name for each seat, clockwise, and the seats whose paint is nothing like theirs.
    pub fn names(&self) -> (Vec<Colour>, Vec<Colour>) {
        let hues: Vec<Hue> = self.seats.0.iter().copied().map(Hue::of).collect();
        let (_, names) = best_names(&hues, &mut Vec::new());
        let is_unlike =
            |(name, hue): &(&Colour, &Hue)| hue.strength < 0.4 || hue.off(**name) >= NO_MATCH;
        (names.clone(), names.iter().zip(&hues).filter(is_unlike).map(|(name, _)| *name).collect())
    }
}

/// The paint of a safe row may run on to its foot, so that is the entry only at a corner.
fn likeliest_entry(track: &Track, marked: &[usize]) -> Option<usize> {
    let way = track.whole_way();
    let is_a_corner = |hole: usize| {
        let [before, at, after] = [way.len() - 1, 0, 1].map(|by| way[(hole + by) % way.len()]);
        angle_between(at - before, after - at).abs() > 1.0
    };
    let past = |hole: usize| track.past_the_foot(hole);
    let is_near = |&hole: &usize| past(hole).unsigned_abs() <= track.way.len();
    let likely =
        marked.iter().copied().filter(is_near).filter(|&it| past(it) != 0 || is_a_corner(it));
    likely.max_by_key(|&hole| (past(hole) > 0, past(hole).abs()))
}

/// In degrees of hue: a paint this far from a name's is not of that colour.
const NO_MATCH: f64 = 60.0;

#[derive(Clone, Copy)]
struct Hue {
    degrees: f64,
    /// From 0 for black, white or grey to 1 for any plain colour.
    strength: f64,
}

impl Hue {
    fn of([red, green, blue]: [f64; 3]) -> Self {
        let (most, least) = (red.max(green).max(blue), red.min(green).min(blue));
        let angle = (3f64.sqrt() * (green - blue)).atan2(2.0 * red - green - blue);
        Self {
            degrees: angle.to_degrees(),
            strength: (3.0 * (most - least) / (most + 120.0)).min(1.0),
        }
    }

    fn off(self, name: Colour) -> f64 {
        let own = [355.0, 24.0, 50.0, 135.0, 220.0, 290.0][name as usize];
        ((self.degrees - own + 540.0) % 360.0 - 180.0).abs().min(NO_MATCH)
    }

    /// Boards have orange and violet least often, so a doubtful paint gets another name first.
    fn misfit(self, name: Colour) -> f64 {
        let rarity = if matches!(name, Colour::Orange | Colour::Violet) { 4.0 } else { 0.0 };
        self.strength.powi(2) * self.off(name) + rarity
    }
}

/// The least total misfit of names for the seats that `named` does not reach yet.
fn best_names(hues: &[Hue], named: &mut Vec<Colour>) -> (f64, Vec<Colour>) {
    let Some(&hue) = hues.get(named.len()) else { return (0.0, named.clone()) };
    let mut best = (f64::MAX, Vec::new());
    for name in Colour::ALL {
        if !named.contains(&name) {
            named.push(name);
            let (rest, names) = best_names(hues, named);
            named.pop();
            if rest + hue.misfit(name) < best.0 {
                best = (rest + hue.misfit(name), names);
            }
        }
    }
    best
}

//! From a track as measured to the one that its maker meant: on a grid, in even rows, round a true
//! circle, or its own mirror image. Each is taken only where every hole is near enough to it.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, PI, SQRT_2, TAU};

use kurbo::{Affine, Point, Vec2};

use super::orbits::turn;
use crate::games::{Layout, Track};
use crate::geometry::fitting::{median, on_each_term, regularised};
use crate::geometry::shapes::mean;
use crate::geometry::trig::angle_between;

/// In pitches: the least and the most that a hole is moved to snap it.
const REACH: std::ops::Range<f64> = 0.02..0.14;
/// Steps run in multiples of one of these angles, in degrees, on boards for 2 or 4, 3 or 6, and 5.
const HEADINGS: [f64; 3] = [45.0, 30.0, 18.0];
/// Penalty for each extra parameter, when choosing between models, in squares of a hole's error.
const A_FREEDOM: f64 = 7.0;

/// `scatter` is that of a single hole. A photo's lens and tilt leave errors that a drawing lacks.
pub fn snapped(measured: &Track, scatter: f64, is_photo: bool) -> Track {
    if !measured.is_clockwise() {
        let mirror = |at: Point| Point::new(0.0 - at.x, at.y);
        return snapped(&measured.moved(mirror), scatter, is_photo).moved(mirror);
    }
    let reach = (REACH.start + 3.0 * scatter / (measured.seats as f64).sqrt()).min(REACH.end);
    let snapper = Snapper { reach, error: scatter / (measured.seats as f64).sqrt(), is_photo };
    let track = snapper.mirrored(upright(measured));
    let ideals = [round_way(&track)]
        .into_iter()
        .chain(HEADINGS.map(|step| stepped_way(&track, step.to_radians())));
    let on_ideal = |way: Vec<Point>| {
        let track = snapper.fitted(&track, &track.way, &way)?;
        let safe = snapper.safe_row(&Track { way: way.clone(), ..track.clone() });
        // With the safe row known too, the lens is measured across the whole board.
        let (from, to) = ([&track.way[..], &track.safe].concat(), [&way[..], &safe].concat());
        Some(Track { way, safe, ..snapper.fitted(&track, &from, &to).unwrap_or(track) })
    };
    let mut track = ideals.filter_map(on_ideal).next().unwrap_or_else(|| Track {
        way: snapper.with_even_sides(&track),
        safe: snapper.evened(&track.safe).unwrap_or(track.safe.clone()),
        ..track.clone()
    });
    track.home = snapper.home(&track);
    let track = snapper.mirrored(track);
    let is_this = |named: &Track| {
        named.seats == track.seats
            && snapper.is_near(&named.way, &track.way)
            && snapper.is_near(&named.safe, &track.safe)
            && snapper.is_same_home(&named.home, &track.home)
    };
    match Layout::all().filter_map(|layout| layout.track()).find(is_this) {
        Some(named) => Track { centre: track.centre, shortcuts: Vec::new(), ..named },
        None => track.moved(rounded),
    }
}

fn rounded(at: Point) -> Point {
    ((at.to_vec2() * 1e4).round() / 1e4).to_point()
}

/// Turned by half a seat, if it then goes on a smaller square.
pub fn in_the_corners(track: &Track) -> Option<Track> {
    let reach = |track: &Track| {
        track.holes().iter().map(|hole| hole.at.x.abs().max(hole.at.y.abs())).fold(0.0, f64::max)
    };
    let turned = track.moved(|at| rounded(turn(1, 2 * track.seats) * at));
    (reach(&turned) < 0.95 * reach(track)).then_some(turned)
}

/// From each hole of the way to the next, the next seat's entry included.
fn steps(track: &Track) -> Vec<Vec2> {
    let ends = track.way[1..].iter().copied().chain([turn(1, track.seats) * track.way[0]]);
    ends.zip(&track.way).map(|(to, &from)| to - from).collect()
}

/// How far steps are turned from the nearest multiples of an angle, and how well they agree on it.
fn offset(steps: &[Vec2], angle: f64) -> (f64, f64) {
    let sum: Vec2 = steps.iter().map(|step| Vec2::from_angle(step.atan2() * TAU / angle)).sum();
    (sum.atan2() * angle / TAU, sum.hypot() / steps.len() as f64)
}

/// With steps of one, and the safe row leading up from the bottom, or the way square to the page.
fn upright(track: &Track) -> Track {
    let lengths: Vec<f64> = steps(track).iter().map(|step| step.hypot()).collect();
    let usual = median(lengths.iter().copied()).unwrap_or(1.0);
    let usual: Vec<f64> = lengths.into_iter().filter(|it| (it / usual - 1.0).abs() < 0.2).collect();
    let outward: Vec2 = track.safe.iter().map(|at| at.to_vec2()).sum();
    let level = Affine::rotate(-FRAC_PI_2 - outward.atan2())
        * Affine::scale(usual.len() as f64 / usual.iter().sum::<f64>());
    let track = track.moved(|at| level * at);
    match offset(&steps(&track), FRAC_PI_2) {
        (askew, agreement) if agreement > 0.6 && 4 % track.seats == 0 => {
            // A safe row on a diagonal goes to the bottom left.
            let askew = if askew < -0.8 * FRAC_PI_4 { askew + FRAC_PI_2 } else { askew };
            track.moved(|at| Affine::rotate(-askew) * at)
        }
        _ => track,
    }
}

/// Holes one apart round a circle, with one of them at the very bottom.
fn round_way(track: &Track) -> Vec<Point> {
    let step = TAU / (track.seats * track.way.len()) as f64;
    let first = ((track.way[0].to_vec2().atan2() + FRAC_PI_2) / step).round();
    let hole = |index: usize| {
        Vec2::from_angle((first - index as f64) * step - FRAC_PI_2) * (0.5 / (step / 2.0).sin())
    };
    (0..track.way.len()).map(|index| hole(index).to_point()).collect()
}

/// Whole steps in whole headings. Together they lead to the next seat, which fixes where they start.
fn stepped_way(track: &Track, heading: f64) -> Vec<Point> {
    let steps = steps(track);
    let to_next = turn(1, track.seats);
    let (askew, _) = offset(&steps, heading);
    let whole = |step: Vec2| {
        let length = if step.hypot() > 1.21 { SQRT_2 } else { 1.0 };
        Vec2::from_angle(((step.atan2() - askew) / heading).round() * heading) * length
    };
    let steps: Vec<Vec2> = steps.into_iter().map(whole).collect();
    let [cos, sin, ..] = to_next.as_coeffs();
    let travel = Affine::new([cos - 1.0, sin, -sin, cos - 1.0, 0.0, 0.0]);
    let start = travel.inverse() * steps.iter().copied().sum::<Vec2>().to_point();
    steps.iter().scan(start, |at, &step| Some(std::mem::replace(at, *at + step))).collect()
}

fn even_row(row: &[Point]) -> Vec<Point> {
    let middle = mean(row);
    let half = (row.len() - 1) as f64 / 2.0;
    let along = || (0..row.len()).map(|index| index as f64 - half);
    let step = along().zip(row).map(|(by, &at)| (at - middle) * by).sum::<Vec2>()
        / along().map(|by| by * by).sum::<f64>();
    along().map(|by| middle + step * by).collect()
}

fn regular_polygon(holes: &[Point]) -> Vec<Point> {
    let middle = mean(holes);
    let step = TAU / holes.len() as f64;
    let (first, _) = offset(&holes.iter().map(|&at| at - middle).collect::<Vec<_>>(), step);
    let radius = holes.iter().map(|at| at.distance(middle)).sum::<f64>() / holes.len() as f64;
    let corner = |&at: &Point| {
        let angle = first + (((at - middle).atan2() - first) / step).round() * step;
        middle + Vec2::from_angle(angle) * radius
    };
    holes.iter().map(corner).collect()
}

/// Grown or shrunk about their middle, until the first is one from its nearest.
fn one_apart(holes: &[Point]) -> Vec<Point> {
    let spacing = holes[1..].iter().map(|at| at.distance(holes[0])).fold(f64::MAX, f64::min);
    holes.iter().map(|&at| mean(holes).lerp(at, 1.0 / spacing)).collect()
}

struct Snapper {
    reach: f64,
    /// Of a hole's mean place, as a root mean square.
    error: f64,
    is_photo: bool,
}

impl Snapper {
    fn is_near(&self, a: &[Point], b: &[Point]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.distance(*b) < self.reach)
    }

    /// A home may lie anywhere, so it is often near a grid by chance. Its middle is known better
    /// than any one hole, and has to agree too.
    fn is_same_home(&self, a: &[Point], b: &[Point]) -> bool {
        let has_a_twin = |at: &Point| {
            b.iter().any(|other| other.distance(*at) < REACH.start / 2.0 + 2.0 * self.error)
        };
        let allowed = REACH.start / 2.0 + 1.2 * self.error / (a.len() as f64).sqrt();
        a.len() == b.len() && a.iter().all(has_a_twin) && mean(a).distance(mean(b)) < allowed
    }

    /// The likeliest of the home's ideal forms. A form that is free to move or to grow always fits
    /// better, so each such parameter is penalised.
    fn home(&self, track: &Track) -> Vec<Point> {
        let seen = &track.home;
        let on_grid = self.on_grid(track, seen).filter(|it| self.is_same_home(it, seen));
        let regular = [even_row, regular_polygon]
            .into_iter()
            .filter(|_| seen.len() > 2)
            .map(|form| form(seen));
        let sized = regular.flat_map(|form| [(one_apart(&form), 1.0), (form, 2.0)]);
        let misfit = |(form, freedoms): &(Vec<Point>, f64)| {
            let squares: f64 = form.iter().zip(seen).map(|(a, b)| a.distance_squared(*b)).sum();
            squares + A_FREEDOM * freedoms * self.error.max(REACH.start / 4.0).powi(2)
        };
        let forms = on_grid.map(|it| (it, 0.0)).into_iter().chain(sized);
        let best = forms
            .filter(|it| self.is_near(&it.0, seen))
            .min_by(|a, b| misfit(a).total_cmp(&misfit(b)));
        best.map_or(seen.clone(), |it| it.0)
    }

    /// The track, seen so that the holes `from` lie on `to`. `None` if no likely view does that.
    fn fitted(&self, track: &Track, from: &[Point], to: &[Point]) -> Option<Track> {
        let outermost =
            from.iter().chain(&track.home).map(|at| at.to_vec2().hypot2()).fold(1.0, f64::max);
        // Size and turn; the lens; and the stretch that two seats cannot show.
        let terms = |at: Point| {
            let spoke = at.to_vec2();
            [
                spoke,
                spoke.turn_90(),
                spoke * (spoke.hypot2() / outermost),
                Vec2::new(at.x, -at.y),
                Vec2::new(at.y, at.x),
            ]
        };
        // Each term's regularisation weight is a hole's error over the term's typical size.
        let free = |is_free: bool, typical: f64| {
            if is_free { (self.error / typical).max(0.1) } else { 1e3 }
        };
        let stretch = free(self.is_photo && track.seats == 2, 0.015);
        let weights = [0.0, 0.0, free(self.is_photo, 0.003), stretch, stretch];
        let rows = from.iter().zip(to).flat_map(|(&from, &to)| {
            [
                (terms(from).map(|it| it.x), to.x - from.x),
                (terms(from).map(|it| it.y), to.y - from.y),
            ]
        });
        let amounts = regularised(rows, on_each_term(weights), [0.0; 5])?;
        let corrected = |at: Point| {
            at + terms(at).into_iter().zip(amounts).map(|(term, by)| term * by).sum::<Vec2>()
        };
        let is_likely = amounts[2].abs() < 0.06 && amounts[3].hypot(amounts[4]) < 0.04;
        let seen: Vec<Point> = from.iter().map(|&at| corrected(at)).collect();
        // Of so many holes, one may well lie a little further out.
        let wider = Self { reach: 1.5 * self.reach, ..*self };
        let strays = seen.iter().zip(to).filter(|(seen, to)| seen.distance(**to) >= self.reach);
        (is_likely && strays.count() <= usize::from(self.is_photo) && wider.is_near(&seen, to))
            .then(|| track.moved(corrected))
    }

    /// Each of the way, the safe row and the home is averaged with its mirror image, if it has one.
    fn mirrored(&self, track: Track) -> Track {
        let twin = |at: Point, holes: &[Point]| {
            let all = (0..track.seats).flat_map(|seat| {
                holes.iter().map(move |&it| Affine::FLIP_X * (turn(seat, track.seats) * it))
            });
            all.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at))).unwrap_or(at)
        };
        let askew =
            track.way.iter().map(|&at| angle_between(at.to_vec2(), twin(at, &track.way).to_vec2()));
        let level = Affine::rotate(askew.sum::<f64>() / track.way.len() as f64 / 2.0);
        let averaged = |holes: &[Point]| {
            let means: Vec<Point> = holes.iter().map(|&at| at.midpoint(twin(at, holes))).collect();
            self.is_near(&means, holes).then_some(means)
        };
        let levelled = track.moved(|at| level * at);
        let Some(way) = averaged(&levelled.way) else { return track };
        let [safe, home] =
            [&levelled.safe, &levelled.home].map(|it| averaged(it).unwrap_or(it.clone()));
        Track { way, safe, home, ..levelled }
    }

    /// In whole and half pitches, where the way is.
    fn on_grid(&self, track: &Track, holes: &[Point]) -> Option<Vec<Point>> {
        let nearest = |at: &Point| ((at.to_vec2() * 2.0).round() / 2.0).to_point();
        let has_grid = track.way.iter().all(|at| nearest(at).distance(*at) < 1e-6);
        Some(holes.iter().map(nearest).collect::<Vec<_>>())
            .filter(|it| has_grid && self.is_near(it, holes))
    }

    fn safe_row(&self, track: &Track) -> Vec<Point> {
        let Track { safe, .. } = track;
        let straight_in = |start: Point| {
            let heading = ((safe[safe.len() - 1] - start).atan2() * 60.0 / PI).round() * PI / 60.0;
            let heading = if start.x.abs() < 1e-6 { FRAC_PI_2 } else { heading };
            let row = (1..=safe.len()).map(|hole| start + Vec2::from_angle(heading) * hole as f64);
            // The lens has been measured on the way alone, and the row leads far from that.
            let wider = Self { reach: self.reach * if self.is_photo { 1.6 } else { 1.0 }, ..*self };
            Some(row.collect::<Vec<_>>()).filter(|row| wider.is_near(row, safe))
        };
        let in_whole_steps = || track.whole_way().into_iter().find_map(straight_in);
        self.on_grid(track, safe)
            .or_else(in_whole_steps)
            .or(self.evened(safe))
            .unwrap_or(safe.clone())
    }

    /// Evenly spaced along a straight line, and one apart if they are nearly that.
    fn evened(&self, row: &[Point]) -> Option<Vec<Point>> {
        let even = (row.len() > 2).then(|| even_row(row))?;
        let is_one = one_apart(&even)[0].distance(even[0]) < self.reach / 2.0;
        Some(if is_one { one_apart(&even) } else { even }).filter(|even| self.is_near(even, row))
    }

    /// The way, with each straight side evened out between its corners.
    fn with_even_sides(&self, track: &Track) -> Vec<Point> {
        let whole = track.whole_way();
        let steps = steps(track);
        let count = track.way.len();
        let is_a_corner = |&at: &usize| {
            angle_between(steps[(at + count - 1) % count], steps[at % count]).abs() > 0.4
        };
        let corners: Vec<usize> = (0..=2 * count).filter(is_a_corner).collect();
        let mut way = track.way.clone();
        for ends in corners.windows(2).filter(|ends| ends[0] < count) {
            let side = ends[0]..ends[1];
            let [from, to] = [ends[0], ends[1]].map(|at| whole[at % whole.len()]);
            let even: Vec<Point> =
                (0..side.len()).map(|at| from.lerp(to, at as f64 / side.len() as f64)).collect();
            if self.is_near(&even, &whole[side.clone()]) {
                side.zip(even).for_each(|(at, place)| {
                    way[at % count] = turn(at / count, track.seats).inverse() * place
                });
            }
        }
        way
    }
}

//! Works out, from the circles' positions alone, which game a drawing is and how it lies.
//!
//! Circles of one size give a lattice. The game's pattern is slid over that lattice to the place
//! where it meets most circles, and a least-squares fit to those circles gives the final pose.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use kurbo::{Affine, Point, Vec2};
use rstar::RTree;

use super::marks::DrawnCircle;
use crate::board::Board;
use crate::games::{GAMES, Game, Layout};
use crate::geometry::fitting::{self, median};

/// Circles whose diameters differ by less than this share are of one size.
pub(super) const SAME_SIZE: f64 = 0.12;
/// A circle this many times the holes' size may be a hole of the wrong size.
pub(super) const COMPARABLE: std::ops::Range<f64> = 0.2..3.0;
/// In pitches: how near a lattice point a circle must be to count as on it.
const ON_LATTICE: f64 = 0.25;
const FEWEST_CIRCLES: usize = 6;
const MOST_SIZES_TRIED: usize = 8;
/// A lattice with more circles than this is a perforated sheet, not a game.
const MOST_ON_LATTICE: usize = 2000;

type Cell = (i32, i32);

pub(super) struct Recognition {
    pub game: &'static Game,
    pub board: Arc<Board>,
    /// From the layout, in pitches, to the drawing. It may stretch or mirror.
    pub pose: Affine,
    /// The best pose that does neither, but for a mirror.
    pub rigid: Affine,
    /// The holes' usual diameter.
    pub diameter: f64,
    /// The layout's holes that have a circle, and those whose circle is of the usual size.
    pub found: (usize, usize),
}

impl Recognition {
    pub fn pitch(&self) -> f64 {
        self.pose.determinant().abs().sqrt()
    }
}

/// `least_share` of a game's holes must be there.
pub(super) fn recognise(circles: &[DrawnCircle], least_share: f64) -> Option<Recognition> {
    let fits = sizes(circles)
        .into_iter()
        .flat_map(|diameter| GAMES.map(|game| attempt(game, circles, diameter)))
        .flatten();
    let share = |fit: &Recognition, count: usize| count as f64 / fit.board.holes.len() as f64;
    // Of two sizes that do as well, the larger is the hole and the smaller a mark inside it.
    let rank = |fit: &Recognition| (share(fit, fit.found.0 + fit.found.1), fit.diameter);
    let enough = fits.filter(|fit| share(fit, fit.found.0) >= least_share);
    enough.max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal))
}

/// The commonest diameters.
fn sizes(circles: &[DrawnCircle]) -> Vec<f64> {
    let mut diameters: Vec<f64> = circles.iter().map(DrawnCircle::diameter).collect();
    diameters.sort_by(f64::total_cmp);
    let mut sizes = Vec::new();
    while sizes.len() < MOST_SIZES_TRIED {
        let window = |start: usize| {
            start..diameters.partition_point(|&other| other <= diameters[start] * (1.0 + SAME_SIZE))
        };
        let fullest = (0..diameters.len()).map(window).max_by_key(|window| window.len());
        let Some(window) = fullest.filter(|window| window.len() >= FEWEST_CIRCLES) else { break };
        sizes.push(diameters[usize::midpoint(window.start, window.end)]);
        diameters.drain(window);
    }
    sizes
}

/// In a fixed order, so that the order of the file changes nothing; and each place only once.
fn centres(circles: &[DrawnCircle], diameter: f64, wanted: impl Fn(f64) -> bool) -> Vec<Point> {
    let mut centres: Vec<Point> = circles
        .iter()
        .filter(|circle| wanted(circle.diameter() / diameter))
        .map(DrawnCircle::centre)
        .collect();
    centres.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut seen = BTreeSet::new();
    centres.retain(|centre| {
        seen.insert([centre.x, centre.y].map(|at| (at / diameter * 20.0).round() as i64))
    });
    centres
}

fn attempt(game: &'static Game, circles: &[DrawnCircle], diameter: f64) -> Option<Recognition> {
    let board = &Layout::usual(game).board();
    let same = centres(circles, diameter, |ratio| (ratio - 1.0).abs() <= SAME_SIZE);
    let to_lattice = lattice(board, &same, diameter)?.inverse();
    let on_lattice = |points: &[Point]| -> BTreeMap<Cell, Point> {
        points.iter().filter_map(|&at| Some((cell(to_lattice * at)?, at))).collect()
    };
    let (usual, mut all) = (
        on_lattice(&same),
        on_lattice(&centres(circles, diameter, |ratio| COMPARABLE.contains(&ratio))),
    );
    all.extend(&usual);
    if all.len() > MOST_ON_LATTICE {
        return None;
    }
    let (flip, cells) = best_place(board, &all, to_lattice * Point::ZERO)?;
    let pairs = |circles: &BTreeMap<Cell, Point>| -> Vec<(Point, Point)> {
        board
            .holes
            .iter()
            .zip(&cells)
            .filter_map(|(id, cell)| Some((flip * id.at, *circles.get(cell)?)))
            .collect()
    };
    let found = (pairs(&all).len(), pairs(&usual).len());
    // A larger pattern that merely contains this one is another game.
    let close_by = |other: &&Cell| {
        cells.iter().any(|cell| (cell.0 - other.0).abs().max((cell.1 - other.1).abs()) <= 2)
    };
    if usual.keys().filter(close_by).count() - found.1 > cells.len() / 4 {
        return None;
    }
    let (pose, sound) = robust_fit(pairs(&usual))?;
    let fit = Recognition {
        game,
        board: Arc::clone(board),
        pose: pose * flip,
        rigid: fitting::similarity(&sound)? * flip,
        diameter,
        found,
    };
    let (most, least) = fitting::stretches(pose);
    (diameter < 1.5 * fit.pitch() && least > 0.6 * most).then_some(fit)
}

fn cell(at: Point) -> Option<Cell> {
    let nearest = at.round();
    (nearest.distance(at) < ON_LATTICE && nearest.to_vec2().hypot() < 1e4)
        .then_some((nearest.x as i32, nearest.y as i32))
}

/// The map from whole lattice steps to the drawing, turned as little as the symmetry allows.
fn lattice(board: &Board, points: &[Point], diameter: f64) -> Option<Affine> {
    let tree = RTree::bulk_load(points.iter().map(|point| [point.x, point.y]).collect());
    let around = |point: &Point| -> Vec<Vec2> {
        let near = tree
            .nearest_neighbor_iter([point.x, point.y])
            .take(9)
            .map(|&[x, y]| Point::new(x, y) - *point);
        near.filter(|step| step.hypot() > 0.5 * diameter).collect()
    };
    // A sample is enough to find the steps, however many circles there are.
    let steps: Vec<Vec<Vec2>> =
        points.iter().step_by(points.len() / MOST_ON_LATTICE + 1).map(around).collect();
    let pitch = median(steps.iter().filter_map(|steps| Some(steps.first()?.hypot())))?;
    let steps: Vec<Vec2> = steps
        .into_iter()
        .flatten()
        .filter(|step| (0.75..1.3).contains(&(step.hypot() / pitch)))
        .collect();
    let turns = board.seats.len() as f64;
    let heading =
        steps.iter().map(|step| Vec2::from_angle(turns * step.atan2())).sum::<Vec2>().atan2()
            / turns;
    let mean_step = |angle: f64| {
        let along: Vec<Vec2> = steps
            .iter()
            .copied()
            .filter(|step| step.normalize().dot(Vec2::from_angle(angle)) > 0.95)
            .collect();
        let middle = Vec2::new(
            median(along.iter().map(|step| step.x))?,
            median(along.iter().map(|step| step.y))?,
        );
        let sound: Vec<Vec2> =
            along.into_iter().filter(|step| (*step - middle).hypot() < 0.08 * pitch).collect();
        (!sound.is_empty()).then(|| sound.iter().copied().sum::<Vec2>() / sound.len() as f64)
    };
    let (first, second) =
        (mean_step(heading)?, mean_step(heading + board.markings.lattice_step.atan2())?);
    let from = |seed: &Point| Affine::new([first.x, first.y, second.x, second.y, seed.x, seed.y]);
    let holds = |lattice: &Affine| {
        let to_lattice = lattice.inverse();
        points.iter().filter(|&&point| cell(to_lattice * point).is_some()).count()
    };
    points.iter().step_by(points.len() / 12 + 1).map(from).max_by_key(holds)
}

/// Whether to mirror the layout, and each of its holes' cells where it meets most circles.
/// Of places that are as good, the one nearest `centre` wins.
fn best_place(
    board: &Board,
    circles: &BTreeMap<Cell, Point>,
    centre: Point,
) -> Option<(Affine, Vec<Cell>)> {
    let step = board.markings.lattice_step;
    let to_lattice = Affine::new([1.0, 0.0, step.x, step.y, 0.0, 0.0]).inverse();
    let place = |flip: Affine| {
        let pattern: Vec<Cell> =
            board.holes.iter().filter_map(|hole| cell(to_lattice * flip * hole.at)).collect();
        let mut votes: BTreeMap<Cell, usize> = BTreeMap::new();
        for circle in circles.keys() {
            pattern.iter().for_each(|hole| {
                *votes.entry((circle.0 - hole.0, circle.1 - hole.1)).or_default() += 1
            });
        }
        let nearness = |&(x, y): &Cell| -(centre.distance(Point::new(x.into(), y.into())) as i64);
        let (shift, count) =
            votes.into_iter().max_by_key(|(shift, count)| (*count, nearness(shift)))?;
        Some((
            count,
            flip,
            pattern.iter().map(|hole| (hole.0 + shift.0, hole.1 + shift.1)).collect(),
        ))
    };
    // The last of equals is taken, so a layout that is its own mirror image is not mirrored.
    let best = [Affine::FLIP_X, Affine::IDENTITY]
        .into_iter()
        .filter_map(place)
        .max_by_key(|(count, ..)| *count);
    best.map(|(_, flip, cells)| (flip, cells))
}

/// Fits, drops the holes that are far out, and fits again, so that they do not drag the rest.
fn robust_fit(mut pairs: Vec<(Point, Point)>) -> Option<(Affine, Vec<(Point, Point)>)> {
    for _ in 0..3 {
        let pose = fitting::affine(&pairs)?;
        let error = |&(from, to): &(Point, Point)| (pose * from).distance(to);
        let allowed =
            4.0 * median(pairs.iter().map(error))? + 1e-4 * pose.determinant().abs().sqrt();
        pairs.retain(|pair| error(pair) <= allowed);
    }
    Some((fitting::affine(&pairs)?, pairs))
}

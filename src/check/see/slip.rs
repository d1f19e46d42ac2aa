//! A sheet that was taped out of line.
//!
//! A fit to all the holes hides a slip, by spreading it over the sound ones. So each sheet that the
//! template could have been printed on is set loose in turn, and the camera is fitted afresh.

use std::collections::BTreeSet;

use kurbo::{Point, Rect, Vec2};

use super::camera::{Camera, Sight};
use super::sighting::Sighting;
use crate::check::measured::{SlippedSheets, turned};
use crate::design::Design;
use crate::geometry::fitting::median;
use crate::make::{Joins, joins};

/// In pitches: the least slip that is reported, which is 0.6 mm on the 16 in board.
const LEAST_SLIP: f64 = 0.024;
/// A slip must also be this many times the usual hole's own error.
const STANDS_OUT: f64 = 5.0;
/// In pitches: an error of this size is a picture's own.
const NOISE: f64 = 0.005;
const FEWEST_HOLES: usize = 3;
/// Tilings of more sheets than this are not tried in rows and columns, nor at all beyond the next.
const MOST_IN_BLOCKS: usize = 9;
const MOST_SHEETS: usize = 40;

/// `camera` is fitted to `sights`, which are those of the holes that were seen. The camera that
/// comes back has the slip in it.
pub fn find(
    sighting: &Sighting,
    camera: Camera,
    sights: &[Sight],
    design: &Design,
) -> Option<(Camera, SlippedSheets)> {
    let is_out = |sight: &&Sight| camera.error(sight).hypot() > LEAST_SLIP / 3.0;
    if sights.iter().filter(is_out).count() < FEWEST_HOLES {
        return None;
    }
    let tilings: Vec<Joins> =
        joins(design).into_iter().filter(|it| it.sheets.len() <= MOST_SHEETS).collect();
    let upright = way_up(sighting, &tilings);
    let turns = (0..sighting.board.seats.len()).filter(|turn| upright.is_none_or(|it| it == *turn));
    let (mut tried, mut best) = (BTreeSet::new(), None::<(f64, (Camera, SlippedSheets))>);
    for to_template in turns.map(|turn| turned(&sighting.board, turn).inverse()) {
        for (pages, area) in tilings.iter().flat_map(|tiling| blocks(&tiling.sheets)) {
            let holds = |place: Point| area.contains(to_template * place);
            let is_loose: Vec<bool> =
                sighting.board.holes.iter().map(|hole| holds(hole.at)).collect();
            // A part that has slipped and the rest that has not are one case.
            if !tried.insert(is_loose.iter().map(|it| *it == is_loose[0]).collect::<Vec<_>>()) {
                continue;
            }
            // A hole across a join is in two halves, and belongs to neither sheet.
            let is_cut = |place: Point, reach: f64| {
                let at = to_template * place;
                area.inflate(reach, reach).contains(at)
                    && !area.inflate(-reach, -reach).contains(at)
            };
            let whole =
                sights.iter().filter(|it| !is_cut(it.place, 0.6 * sighting.typical.circle.radius));
            let loosened: Vec<Sight> =
                whole.map(|it| Sight { is_loose: holds(it.place), ..*it }).collect();
            let Some((misfit, camera, distance)) = fitted(camera, &loosened) else { continue };
            let reach = sighting.typical.circle.radius + distance + 0.1;
            let is_on_a_join = sighting.board.holes.iter().map(|hole| is_cut(hole.at, reach));
            if best.as_ref().is_none_or(|(least, _)| misfit < *least) {
                let (is_on_a_join, count) = (is_on_a_join.collect(), pages.len());
                let pages = upright.map(|_| pages);
                let (shift, turn) = camera.loose_motion();
                let slip =
                    SlippedSheets { is_loose, is_on_a_join, pages, count, shift, distance, turn };
                best = Some((misfit, (camera, slip)));
            }
        }
    }
    best.map(|(_, slip)| slip)
}

/// Each sheet by itself, and then each row and each column of them, the last first.
fn blocks(sheets: &[Rect]) -> Vec<(Vec<usize>, Rect)> {
    let mut blocks: Vec<_> = (1..).zip(sheets).map(|(page, &area)| (vec![page], area)).collect();
    let in_line: [fn(&Rect) -> f64; 2] = [|sheet| sheet.x0, |sheet| sheet.y0];
    for sheet in sheets.iter().filter(|_| sheets.len() <= MOST_IN_BLOCKS) {
        for edge in in_line {
            let line =
                (1..).zip(sheets).filter(|(_, other)| (edge(other) - edge(sheet)).abs() < 1e-6);
            let (pages, areas): (Vec<usize>, Vec<Rect>) = line.unzip();
            blocks.push((pages, areas.into_iter().fold(*sheet, |all, one| all.union(one))));
        }
    }
    blocks.sort_by_key(|(pages, _)| (pages.len(), std::cmp::Reverse(pages[0])));
    blocks
}

/// The misfit that is left, the camera and the slip, if the loose holes clearly moved as one.
fn fitted(camera: Camera, sights: &[Sight]) -> Option<(f64, Camera, f64)> {
    let loose = || sights.iter().filter(|sight| sight.is_loose);
    if loose().count().min(sights.len() - loose().count()) < FEWEST_HOLES {
        return None;
    }
    let camera = camera.refitted(sights)?;
    let error = |sight: &Sight| camera.error(sight).hypot();
    let distance = loose().map(|sight| camera.slip(sight.place).hypot()).fold(0.0, f64::max);
    let following = loose().filter(|sight| error(sight) < distance / 3.0).count();
    let moved = loose().filter(|sight| camera.slip(sight.place).hypot() > distance / 2.0).count();
    let is_clear = distance >= LEAST_SLIP.max(STANDS_OUT * median(sights.iter().map(error))?)
        && 10 * following >= 7 * loose().count()
        && following.min(moved) >= FEWEST_HOLES;
    let misfits = sights.iter().map(|sight| (error(sight) / NOISE).powi(2).ln_1p());
    let misfit = misfits.sum::<f64>() / sights.len() as f64;
    is_clear.then_some((misfit, camera, distance))
}

/// The turn, in seats, that puts a template's lettering where the picture has ink.
fn way_up(sighting: &Sighting, tilings: &[Joins]) -> Option<usize> {
    /// The share of the lettering by which the best turn must lead.
    const LEAD: f64 = 0.08;
    let rectified = &sighting.rectified;
    let inked = |words: &[Rect], turn: usize| {
        let spots = words.iter().flat_map(|words| {
            let count = (words.width() / 0.05).ceil() as u32;
            (0..count)
                .map(move |step| Point::new(words.x0 + 0.05 * f64::from(step), words.center().y))
        });
        let spots: Vec<Point> = spots.map(|at| turned(&sighting.board, turn) * at).collect();
        let is_inked = |at: &&Point| {
            let (along, across) =
                rectified.gradients.along(rectified.to_pixels * **at, Vec2::new(1.0, 0.0));
            rectified.area.contains(**at) && along.hypot(across) > 0.2 * sighting.typical.contrast
        };
        spots.iter().filter(is_inked).count() as f64 / spots.len().max(1) as f64
    };
    let best_of = |turn| tilings.iter().map(|it| inked(&it.words, turn)).fold(0.0, f64::max);
    let mut turns: Vec<(f64, usize)> =
        (0..sighting.board.seats.len()).map(|turn| (best_of(turn), turn)).collect();
    turns.sort_by(|a, b| b.0.total_cmp(&a.0));
    (turns[0].0 > 0.6 && turns[0].0 > turns[1].0 + LEAD).then_some(turns[0].1)
}

//! Gives each hole of a recognised board its circle, and finds what could be the blank's edge.

use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

use kurbo::{BezPath, Point, Shape};

use super::search::{COMPARABLE, Recognition, SAME_SIZE};
use crate::board::HoleId;
use crate::geometry::fitting::median;
use crate::geometry::shapes;
use crate::measure::OwnFile;
use crate::measure::measured::Source;
use crate::measure::measured::{MeasuredBoard, Scale};
use crate::measure::read::{FileUnit, LineIndex, Marks, MeasuredCircle};

/// In pitches: a circle this near a hole's place is that hole.
const OWN_GROUND: f64 = 0.5;
/// In pitches: a spare circle this near an empty place is that hole, moved.
const FURTHEST_MOVE: f64 = 0.95;
/// In pitches: a circle this near a hole's place may be its second circle.
const CONCENTRIC: f64 = 0.25;
/// In pitches: in another's drawing, a circle further than this from every hole is decoration.
const OFF_THE_BOARD: f64 = 1.8;
/// In pitches: places closer than this are one.
const SAME_PLACE: f64 = 0.01;

pub fn measure(found: &Recognition, marks: Rc<Marks>, own: Option<&OwnFile>) -> MeasuredBoard {
    let is_declared = matches!(marks.unit, FileUnit::Declared(_));
    let scale = if is_declared { Scale::Measured(0.0) } else { Scale::Guessed };
    let mut measured = MeasuredBoard {
        board: Arc::clone(&found.board),
        rigid: found.rigid,
        has_sizes: found.has_sizes,
        holes: vec![None; found.board.holes.len()],
        outlines: if own.is_none() || marks.cutting.is_some() {
            outlines(found, &marks)
        } else {
            Vec::new()
        },
        ..MeasuredBoard::new(
            Source::Drawing,
            found.layout.clone(),
            found.pose,
            scale,
            found.diameter,
        )
    };
    measured.wells = wells(found, &marks, own);
    let mut circles = without_letters(found, &marks, own);
    circles.retain(|circle| measured.wells.iter().all(|well| well.shape != circle.shape));
    // Every circle of a program or a list is cut, and ours hold no ornaments.
    let may_decorate = own.is_none() && marks.cutting.is_none();
    if own.is_none() {
        measured.second_circles = take_second_circles(found, &mut circles);
    }
    for spare in assign(found, circles, &mut measured.holes) {
        let Nearby { circle, id, distance, is_of_size } = spare;
        let twin = measured.holes[id]
            .as_ref()
            .filter(|twin| twin.centre().distance(circle.centre()) < 0.5 * found.diameter);
        // A circle painted unlike the holes is a piece or an ornament.
        let is_like_a_hole =
            || measured.found().any(|(_, hole)| hole.paint.looks_like(circle.paint));
        match twin {
            _ if !may_decorate => measured.extras.push(circle),
            _ if !is_of_size => {}
            Some(twin) if !twin.paint.looks_like(circle.paint) => {}
            None if distance > OFF_THE_BOARD || !is_like_a_hole() => {
                // A letter's bowl is one of several outlines, and nobody would take it for a hole.
                measured.ornaments += usize::from(!circle.compound);
            }
            _ => measured.extras.push(circle),
        }
    }
    MeasuredBoard { marks, ..measured }
}

fn is_about(circle: &MeasuredCircle, diameter: f64) -> bool {
    (circle.diameter() / diameter - 1.0).abs() <= SAME_SIZE
}

/// Circles of about the size that the file's own wells have. Where it does not say, they are large
/// circles on free ground, all alike, and one for each seat.
fn wells(found: &Recognition, marks: &Marks, own: Option<&OwnFile>) -> Vec<MeasuredCircle> {
    let is_on_free_ground = |circle: &&MeasuredCircle| {
        let is_clear = found.nearest(circle.centre()).1 * found.pitch() > circle.diameter() / 2.0;
        is_clear && !circle.compound && circle.diameter() > 1.3 * found.diameter
    };
    let large: Vec<MeasuredCircle> =
        marks.circles.iter().filter(is_on_free_ground).cloned().collect();
    let Some(design) = own.and_then(|own| own.design.as_ref()) else {
        let are_alike = large.iter().all(|it| is_about(it, large[0].diameter()));
        let is_drawn_as_holes =
            |it: &MeasuredCircle| it.pocket.is_some() || it.paint.fill.is_none();
        let are_wells = large.len() == found.board.seats.len()
            && are_alike
            && large.iter().all(is_drawn_as_holes);
        return if are_wells { large } else { Vec::new() };
    };
    let width = design
        .storage
        .as_ref()
        .filter(|it| it.gutter().is_none())
        .map(|it| it.width * found.pitch() / design.pitch);
    large
        .into_iter()
        .filter(|it| width.is_some_and(|width| (it.diameter() / width - 1.0).abs() < 0.25))
        .collect()
}

/// The circles that could be holes. In our own sheets the only others are in the lettering.
fn without_letters(
    found: &Recognition,
    marks: &Marks,
    own: Option<&OwnFile>,
) -> Vec<MeasuredCircle> {
    let near = SAME_PLACE * found.pitch();
    let letters = own.filter(|_| marks.cutting.is_none()).map(|own| own.letterings(found.pose));
    let letters = LineIndex::new(letters.into_iter().flatten().flatten(), near);
    let is_a_letter = |circle: &MeasuredCircle| {
        // A letter is only nearly round, so its circle strays from it by a share of its width.
        let slack = near + 0.1 * circle.diameter();
        let rim = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)];
        circle.compound
            || own.is_some_and(|own| own.may_be_lettering(circle.paint.stroke, circle.paint.style))
            || (circle.paint.stroke.is_none() && circle.diameter() <= 0.5 * found.diameter)
            || rim.into_iter().all(|at| letters.is_within(circle.shape * Point::from(at), slack))
    };
    let could_be = |circle: &&MeasuredCircle| {
        circle.pocket.is_some()
            || (COMPARABLE.contains(&(circle.diameter() / found.diameter))
                && (own.is_none() || !is_a_letter(circle)))
    };
    marks.circles.iter().filter(could_be).cloned().collect()
}

/// Takes out the circles of a second size, if most holes have one.
fn take_second_circles(
    found: &Recognition,
    circles: &mut Vec<MeasuredCircle>,
) -> Vec<MeasuredCircle> {
    let is_second = |circle: &&MeasuredCircle| {
        !is_about(circle, found.diameter) && found.nearest(circle.centre()).1 < CONCENTRIC
    };
    let seconds: Vec<&MeasuredCircle> = circles.iter().filter(is_second).collect();
    let Some(size) = median(seconds.iter().map(|circle| circle.diameter())) else {
        return Vec::new();
    };
    let of_size = seconds.iter().filter(|circle| is_about(circle, size));
    let served: BTreeSet<HoleId> = of_size.map(|circle| found.nearest(circle.centre()).0).collect();
    if 4 * served.len() < 3 * found.board.holes.len() {
        return Vec::new();
    }
    circles.extract_if(.., |it| is_about(it, size) && !is_about(it, found.diameter)).collect()
}

/// A circle, and the hole's place that it is nearest.
struct Nearby {
    circle: MeasuredCircle,
    id: HoleId,
    /// In pitches.
    distance: f64,
    /// Whether it is about as wide as most holes.
    is_of_size: bool,
}

/// Fills `holes`, and gives back the circles that are left over.
fn assign(
    found: &Recognition,
    circles: Vec<MeasuredCircle>,
    holes: &mut [Option<MeasuredCircle>],
) -> Vec<Nearby> {
    let nearby = |circle: MeasuredCircle| {
        let (id, distance) = found.nearest(circle.centre());
        Nearby { is_of_size: is_about(&circle, found.diameter), circle, id, distance }
    };
    let mut spare: Vec<Nearby> = circles.into_iter().map(nearby).collect();
    // The order of the file changes nothing.
    let order = |it: &Nearby| {
        let centre = it.circle.centre();
        let misfit = (it.circle.diameter() - found.diameter).abs();
        (
            it.id,
            !it.is_of_size,
            (it.distance / SAME_PLACE) as u64,
            misfit,
            it.distance,
            centre.x,
            centre.y,
        )
    };
    spare.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));
    spare.retain(|it| {
        let is_comparable = COMPARABLE.contains(&(it.circle.diameter() / found.diameter));
        let is_its = holes[it.id].is_none() && it.distance < OWN_GROUND && is_comparable;
        if is_its {
            holes[it.id] = Some(it.circle.clone());
        }
        !is_its
    });
    for (hole, place) in holes.iter_mut().zip(&found.board.holes).filter(|(hole, _)| hole.is_none())
    {
        let has_strayed = |it: &Nearby| {
            let away = it.circle.centre().distance(found.pose * place.at) / found.pitch();
            it.is_of_size && it.distance > 0.1 && away < FURTHEST_MOVE
        };
        *hole = spare.iter().position(has_strayed).map(|index| spare.remove(index).circle);
    }
    spare
}

/// An outline round fewer of the holes than this is part of the design, as the star's triangles are.
const LEAST_HELD: f64 = 0.8;
/// So is one through more of their centres than this, as a round track is.
const MOST_THREADED: f64 = 0.125;
/// A blank fills this much of its convex hull. A line round the star itself does not.
const LEAST_FULLNESS: f64 = 0.95;
const MOST_OUTLINES: usize = 32;

/// What a program cuts round the board is its edge, wherever it runs.
fn outlines(found: &Recognition, marks: &Marks) -> Vec<BezPath> {
    if let Some(cutting) = &marks.cutting {
        return cutting
            .edge
            .iter()
            .map(|edge| shapes::polygon(edge.corners.iter().copied()))
            .collect();
    }
    let least_width = found.board.reach() * found.pitch();
    let solid = marks.paths.iter().filter(|drawn| !drawn.paint.dashed);
    let rims = marks.circles.iter().filter(|it| it.diameter() > least_width && !it.paint.dashed);
    let mut outlines: Vec<BezPath> = solid
        .map(|drawn| &drawn.path)
        .filter(|path| path.control_box().size().min_side() > least_width && is_closed(path))
        .cloned()
        .chain(rims.map(|circle| circle.outline()))
        .take(MOST_OUTLINES)
        .filter(|path| could_be_an_edge(found, path))
        .collect();
    outlines.sort_by(|a, b| a.area().abs().total_cmp(&b.area().abs()));
    outlines
}

fn is_closed(path: &BezPath) -> bool {
    let (first, last) = (path.segments().next(), path.segments().last());
    first.zip(last).is_some_and(|(first, last)| {
        first.to_cubic().p0.distance(last.to_cubic().p3) < 0.01 * path.control_box().width()
    })
}

fn could_be_an_edge(found: &Recognition, path: &BezPath) -> bool {
    use geo::{Area as _, ConvexHull as _};
    let on_board = found.pose.inverse() * path;
    let polygon = shapes::geo_polygon(&on_board, 1e-4 * on_board.control_box().width());
    let depths: Vec<f64> =
        found.board.holes.iter().map(|hole| shapes::depth_inside(&polygon, hole.at)).collect();
    let share = |wanted: fn(f64) -> bool| {
        depths.iter().filter(|&&depth| wanted(depth)).count() as f64 / depths.len() as f64
    };
    share(|depth| depth > -SAME_PLACE) >= LEAST_HELD
        && share(|depth| depth.abs() < SAME_PLACE) <= MOST_THREADED
        && polygon.unsigned_area() >= LEAST_FULLNESS * polygon.convex_hull().unsigned_area()
}

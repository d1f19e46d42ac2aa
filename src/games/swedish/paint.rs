//! The painted regions: each player's home, entry, safe row and finish.

use kurbo::{Affine, BezPath, Line, ParamCurve, Point, Rect, Shape, Vec2};

use super::Track;
use crate::board::{Hole, PAINT_REACH, Region, Role};
use crate::geometry::trig::{angle_of, rotation};
use crate::geometry::{areas, shapes};

/// `scale` is the distance between the closest holes.
pub(super) fn regions(track: &Track, holes: &[Hole], lines: &[Line], scale: f64) -> Vec<Region> {
    let reach = PAINT_REACH * scale;
    let heading =
        |points: &[Point]| points.get(1).map_or(Vec2::new(0.0, 1.0), |&next| next - points[0]);
    let along_row = |points: &[Point]| match points {
        [only] => vec![pad(*only, heading(&track.safe), reach)],
        _ if shapes::is_straight(points) => vec![areas::band_round(points, reach)],
        _ => {
            let stripe = areas::grown(&areas::line_through(points.iter().copied()), reach);
            stripe.iter().map(|part| areas::outline(part, 1e-4 * scale)).collect()
        }
    };
    let own = [
        (Role::Home, "home", home(&track.home, holes, lines, reach)),
        (Role::Entry, "entry", vec![pad(track.way[0], heading(&track.way), reach)]),
        (Role::Safe, "safe row", along_row(&track.safe)),
        (Role::Finish, "finish", along_row(track.finish())),
    ];
    let mut regions = Vec::new();
    for (colour, turn) in track.turns() {
        for &(role, noun, ref outlines) in &own {
            // A safe row that is all finish is painted once.
            if role == Role::Safe && track.finish().len() == track.safe.len() {
                continue;
            }
            regions.extend(outlines.iter().map(|outline| Region {
                colour,
                role,
                noun,
                outline: turn * outline,
            }));
        }
    }
    regions
}

/// One patch round all the home's holes; or a pad for each, if a patch would take in anything else.
fn home(home: &[Point], holes: &[Hole], lines: &[Line], reach: f64) -> Vec<BezPath> {
    if home.len() > 1 {
        let kept_clear = areas::band_round(home, 1.9 * reach);
        let others = holes.iter().map(|hole| hole.at).filter(|at| !home.contains(at));
        let on_lines =
            lines.iter().flat_map(|line| (1..8).map(|step| line.eval(f64::from(step) / 8.0)));
        if !others.chain(on_lines).any(|at| kept_clear.contains(at)) {
            return vec![areas::band_round(home, reach)];
        }
    }
    home.iter().map(|&at| pad(at, Vec2::new(0.0, 1.0), reach)).collect()
}

/// Paint round one hole. It is squarish, since a circle would be taken for a larger hole.
fn pad(centre: Point, heading: Vec2, reach: f64) -> BezPath {
    let square = shapes::rounded_rectangle(Rect::new(-reach, -reach, reach, reach), reach / 2.0);
    Affine::translate(centre.to_vec2()) * rotation(angle_of(heading)) * square
}

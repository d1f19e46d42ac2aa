//! Builds the whole board from one seat's share of it.

use kurbo::{Line, Point};

use super::{Track, captions, grounds, paint};
use crate::board::{Arrow, Board, HoleId, Link, Markings, closest_pair};
use crate::geometry::trig::rotation;

/// Beyond this many pitches between holes, paint and lettering stop growing to match.
const LARGEST_SCALE: f64 = 2.0;

/// The track must have passed [`check_track`](super::check_track).
pub(in crate::games) fn board(track: &Track) -> Board {
    let (holes, links) = (track.holes(), track.links());
    let scale = closest_pair(&holes).1.min(LARGEST_SCALE);
    let line = |link: &Link| Line::new(holes[link.ends[0]].at, holes[link.ends[1]].at);
    let lines: Vec<Line> = links.iter().map(line).collect();
    let regions = paint::regions(track, &holes, &lines, scale);
    let captions = captions::place(track, &holes, &lines, scale);
    let markings = Markings {
        arrows: lines
            .iter()
            .map(|line| Arrow { at: line.midpoint(), direction: line.p1 - line.p0 })
            .collect(),
        ..grounds::lay_out(track, &holes, &lines, captions, scale)
    };
    // Marbles travel clockwise, but turns pass the other way.
    let mut seats = track.colours().to_vec();
    seats[1..].reverse();
    let way = track.whole_way();
    let all: Vec<Point> = holes.iter().map(|hole| hole.at).collect();
    let spans = [span(&way, 0.0), span(&way, 90.0), span(&all, 45.0), span(&all, 135.0)];
    Board::new(holes, links, Markings { regions, ..markings }, seats, spans)
}

/// The two holes furthest apart from left to right, and of those the most nearly level, once the
/// board is turned counter-clockwise by `degrees`.
fn span(way: &[Point], degrees: f64) -> [HoleId; 2] {
    let turned = |at| rotation(degrees.to_radians()) * at;
    let pairs = (0..way.len()).flat_map(|a| (0..way.len()).map(move |b| [a, b]));
    let merit = |&[left, right]: &[HoleId; 2]| {
        let (left, right) = (turned(way[left]), turned(way[right]));
        // Of level pairs, the upper one lies off the centre line, where its names have room.
        (1e3 * (right.x - left.x - 0.3 * (right.y - left.y).abs() + 0.2 * left.y.min(1.0))) as i64
    };
    pairs.max_by_key(merit).unwrap_or_default()
}

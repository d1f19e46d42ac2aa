//! Refuses a track that cannot work, naming the holes at fault, and warns of one that looks wrong.

use geo::Intersects;
use kurbo::{Affine, Line, ParamCurveNearest, Point, Vec2};

use super::Track;
use super::track::SAME_PLACE;
use crate::board::{Hole, HoleId, Link, Role, closest_pair};
use crate::games::Game;
use crate::geometry::fitting::median;
use crate::geometry::{decimal, shapes};
use crate::input::counted;
use crate::{Error, Result};

/// A line has to pass a hole by this share of the distance between the closest holes.
const LINE_CLEARANCE: f64 = 0.45;
/// No hole is further from every other than this many times the usual gap.
const WIDEST_GAP: f64 = 12.0;
const SHORTEST_TRACK: usize = 8;

pub(in crate::games) fn check_track(track: &Track) -> Result<()> {
    check_counts(track)?;
    check_shortcuts(track)?;
    let holes = track.holes();
    let drawn = TrackGraph { track, links: track.links(), holes };
    drawn.check_places()?;
    drawn.check_strays()?;
    drawn.check_lines()?;
    drawn.check_lap()
}

fn check_counts(track: &Track) -> Result<()> {
    let safe = track.safe.len();
    let marbles = track.home.len();
    let length = track.seats * track.way.len();
    for (list, noun) in [(&track.way, "way"), (&track.safe, "safe row"), (&track.home, "home")] {
        if list.is_empty() {
            return Err(Error::new(format!("the {noun} has no holes")).with_hint("add some"));
        }
    }
    if safe < marbles {
        let row = if safe == 1 { "Y1".into() } else { format!("Y1 to Y{safe}") };
        return Err(Error::new(format!(
            "the safe row ({row}) is shorter than the home (YH1 to YH{marbles}), so {} could never finish",
            counted(marbles - safe, "marble")
        ))
        .with_hint("add safe holes, or take some from the home").at_places(track.safe.iter().chain(&track.home).copied()));
    }
    if length < SHORTEST_TRACK {
        return Err(Error::new(format!(
            "the track has only {length} holes; the least is {SHORTEST_TRACK}"
        ))
        .with_hint(
            "the way needs every hole from the entry to the one before the next player's entry",
        ));
    }
    Ok(())
}

fn check_shortcuts(track: &Track) -> Result<()> {
    let is_astray = |at: &&Point| distance_to(&track.way, **at) >= SAME_PLACE;
    if let Some(&at) = track.shortcuts.iter().find(is_astray) {
        let [x, y] = [at.x, at.y].map(|at| decimal(at, 2));
        return Err(Error::new(format!("the shortcut at [{x}, {y}] is no hole of `way`"))
            .with_hint("give the bottom player's own, as it stands in `way`")
            .at_places([at]));
    } else if !track.centre && !track.shortcuts.is_empty() {
        return Err(Error::new("the shortcuts lead to a centre hole, and the track has none")
            .with_hint("add a centre hole, or take the shortcuts away")
            .at_places(track.shortcuts.clone()));
    }
    Ok(())
}

struct TrackGraph<'a> {
    track: &'a Track,
    holes: Vec<Hole>,
    links: Vec<Link>,
}

impl TrackGraph<'_> {
    /// Whose share of the board a hole is in, counted clockwise.
    fn seat(&self, hole: HoleId) -> usize {
        let Track { seats, way, safe, home, .. } = self.track;
        match hole.checked_sub(seats * way.len()) {
            None => self.track.seat_after(hole / way.len()),
            Some(own) => own / (safe.len() + home.len()) % seats,
        }
    }

    fn line(&self, link: &Link) -> Line {
        Line::new(self.holes[link.ends[0]].at, self.holes[link.ends[1]].at)
    }

    fn called(&self, link: &Link) -> String {
        let [from, to] = link.ends.map(|end| &self.holes[end].name);
        format!("the line from hole {from} to hole {to}")
    }

    /// `clash` is between things that start at these two holes.
    fn refuse(&self, holes: [HoleId; 2], clash: String) -> Result<()> {
        let [first, second] = holes.map(|hole| self.track.colours()[self.seat(hole)]);
        let places = holes.map(|hole| self.holes[hole].at);
        let has_centre = holes.iter().any(|&hole| self.holes[hole].role == Role::Centre);
        let error = if first == second || has_centre {
            Error::new(clash).with_hint("check where they lie, and that the holes come in order")
        } else {
            Error::new(format!("{first}'s seat overlaps {second}'s: {clash}")).with_hint(
                "check the number of seats; one seat's way ends a hole before the next entry",
            )
        };
        Err(error.at_places(places))
    }

    fn check_places(&self) -> Result<()> {
        let (pair, apart) = closest_pair(&self.holes);
        if apart >= SAME_PLACE {
            return Ok(());
        }
        let [first, second] = pair.map(|hole| &self.holes[hole]);
        let [x, y] = [first.at.x, first.at.y].map(|at| decimal(at, 2));
        self.refuse(
            pair,
            format!("holes {} and {} are in one place, at [{x}, {y}]", first.name, second.name),
        )
    }

    /// A slip of the finger, such as 66 for 6, puts one hole far from all the rest.
    fn check_strays(&self) -> Result<()> {
        let gap = |hole: &Hole| {
            let others = self.holes.iter().filter(|other| other.name != hole.name);
            others.map(|other| other.at.distance(hole.at)).fold(f64::MAX, f64::min)
        };
        let typical = median(self.holes.iter().map(gap)).unwrap_or(1.0);
        let Some(stray) = self.holes.iter().find(|hole| gap(hole) > WIDEST_GAP * typical) else {
            return Ok(());
        };
        let [x, y, away] = [stray.at.x, stray.at.y, gap(stray)].map(|pitches| decimal(pitches, 2));
        Err(Error::new(format!(
            "hole {}, at [{x}, {y}], is {away} pitches from any other",
            stray.name
        ))
        .with_hint("check its coordinates")
        .at_places([stray.at]))
    }

    fn check_lines(&self) -> Result<()> {
        let least = LINE_CLEARANCE * closest_pair(&self.holes).1;
        let as_geo = |link: &Link| {
            let Line { p0, p1 } = self.line(link);
            geo::Line::new(shapes::geo_coord(p0), shapes::geo_coord(p1))
        };
        for (index, link) in self.links.iter().enumerate() {
            let is_in_the_way = |hole: &HoleId| {
                !link.ends.contains(hole)
                    && self.line(link).nearest(self.holes[*hole].at, 1e-9).distance_sq
                        < least * least
            };
            if let Some(hole) = (0..self.holes.len()).find(is_in_the_way) {
                let clash =
                    format!("{} runs through hole {}", self.called(link), self.holes[hole].name);
                return self.refuse([link.ends[0], hole], clash);
            }
            let crosses = |other: &&Link| {
                other.ends.iter().all(|end| !link.ends.contains(end))
                    && as_geo(link).intersects(&as_geo(other))
            };
            if let Some(other) = self.links[..index].iter().find(crosses) {
                let clash = format!("{} crosses {}", self.called(other), self.called(link));
                return self.refuse([other.ends[0], link.ends[0]], clash);
            }
        }
        Ok(())
    }

    fn check_lap(&self) -> Result<()> {
        let turn_in = self.track.turn_in();
        if turn_in < self.track.earliest_turn_in() {
            return Err(Error::new(format!(
                "hole {} is the nearest to Y1, so a marble would turn in there without going round",
                turn_in + 1
            ))
            .with_hint(
                "make the entry the hole just past the safe row, and check the number of seats",
            )
            .at_places([self.track.way[0], self.track.safe[0]]));
        }
        Ok(())
    }
}

/// In pitches: holes measured from a real board mirror each other no better than this.
const ROUGHLY: f64 = 0.35;

impl Track {
    /// What works, but is probably not what the track's owner meant.
    pub fn warnings(&self, game: &Game) -> Vec<Error> {
        let others = [hooks(self), distant_home(self), idle_centre(self, game)];
        // A row that is backward starts with a gap, and that is its cause.
        let of_rows = backward_safe_row(self).map_or_else(|| gaps(self), |backward| vec![backward]);
        of_rows.into_iter().chain(others.into_iter().flatten()).collect()
    }
}

/// A step this many times the usual one has lost a hole: 1.41 at a corner, 2 in a row.
const GAP: f64 = 1.3;

/// The bottom player's, since every seat has the same.
fn gaps(track: &Track) -> Vec<Error> {
    let holes = track.holes();
    let links = track.links();
    let length = |link: &Link| holes[link.ends[0]].at.distance(holes[link.ends[1]].at);
    let (way, safe_rows) = links.split_at(track.seats * track.way.len());
    let gaps_in = |links: &[Link], noun: &str| -> Vec<Error> {
        let usual = median(links.iter().map(length))
            .unwrap_or(1.0)
            .max(median(way.iter().map(length)).unwrap_or(1.0));
        let gap = |link: &Link| {
            let [from, to] = link.ends.map(|end| &holes[end]);
            let times = decimal(length(link) / usual, 1);
            Error::new(format!(
                "there is a gap in the {noun}: holes {} and {} are {times} times as far apart as most",
                from.name, to.name
            ))
            .with_hint("add the hole between them, unless the real board has none there")
            .at_places([from.at, to.at])
        };
        links.iter().filter(|link| length(link) > GAP * usual).map(gap).collect()
    };
    [gaps_in(&way[..track.way.len()], "way"), gaps_in(&safe_rows[..track.safe.len()], "safe row")]
        .concat()
}

fn idle_centre(track: &Track, game: &Game) -> Option<Error> {
    (game.race?.plays_centre && track.centre && track.shortcuts.is_empty()).then(|| {
        Error::new("no shortcut leads to the centre hole, so it is never played")
            .with_hint("mark the inner corner of the way as a shortcut")
            .at_places([Point::ZERO])
    })
}

fn distance_to(points: &[Point], from: Point) -> f64 {
    points.iter().map(|at| at.distance(from)).fold(f64::MAX, f64::min)
}

fn hooks(track: &Track) -> Option<Error> {
    let holes: Vec<Point> = track.holes().iter().map(|hole| hole.at).collect();
    let mirrors_about = |axis: Vec2| {
        let mirror = Affine::reflect(Point::ZERO, axis);
        // One odd hole for each seat bends no arm.
        holes.iter().filter(|&&at| distance_to(&holes, mirror * at) >= ROUGHLY).count()
            <= track.seats
    };
    let axes = [Vec2::new(0.0, 1.0), track.safe[0].to_vec2()];
    (track.seats == 4 && !axes.into_iter().any(mirrors_about)).then(|| {
        Error::new(
            "these holes are not their own mirror image, and four arms that bend the same \
 way can read as a swastika",
        )
        .with_hint(
            "look at the paint sheet; a home that is even about its corner's diagonal avoids it",
        )
    })
}

fn backward_safe_row(track: &Track) -> Option<Error> {
    let way = track.whole_way();
    let last = track.safe.len();
    let [from_first, from_last] = [0, last - 1].map(|hole| distance_to(&way, track.safe[hole]));
    let own = track.colours()[0].initial();
    (from_last < from_first - ROUGHLY).then(|| {
        Error::new(format!(
            "{own}{last} is nearer the track than {own}1, so the safe row may be backward"
        ))
        .with_hint("list `safe` in the order that a marble reaches it")
        .at_places([track.safe[0], track.safe[last - 1]])
    })
}

/// A home may lie anywhere. One right across the board is likelier a lost minus sign.
fn distant_home(track: &Track) -> Option<Error> {
    let home = shapes::mean(&track.home);
    let entries = track.turns().map(|(colour, turn)| (colour, home.distance(turn * track.way[0])));
    let (nearest, distance) = entries.min_by(|a, b| a.1.total_cmp(&b.1))?;
    let own = track.colours()[0];
    (home.y > -0.5 * track.way[0].y && home.distance(track.way[0]) > 2.0 * distance).then(|| {
        Error::new(format!(
            "{own}'s home ({}H1) lies by {nearest}'s entry, far from its own at hole 1",
            own.initial()
        ))
        .with_hint("check the signs in `home`: the bottom player's y is negative")
        .at_places([track.home[0], track.way[0]])
    })
}

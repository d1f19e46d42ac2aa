//! What each tool of the track editor does. A track here may be half drawn, and places are in pitches.

use std::f64::consts::{FRAC_PI_2, SQRT_2, TAU};

use kurbo::Point;
use serde::Deserialize;

use super::Track;
use super::track::SAME_PLACE;
use crate::board::{HoleId, closest_pair};
use crate::geometry::shapes;
use crate::geometry::trig::{angle_between, angle_of, unit_at};

/// How near a hole a touch has to be, to mean that hole.
pub(crate) const REACH: f64 = 0.6;
/// How far a hole is drawn to a whole step from a neighbour.
const PULL: f64 = 0.22;
/// The safe row points at a place on the way that is this near its line.
const IN_LINE: f64 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tool {
    Way,
    Safe,
    Home,
    Entry,
    Direction,
    Shortcut,
    Remove,
}

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Way,
    Safe,
    Home,
}

/// One seat's copy of a hole of the bottom player's.
#[derive(Clone, Copy)]
struct Counterpart {
    row: Row,
    index: usize,
    seat: usize,
    at: Point,
}

/// Why a touch changed nothing, as a sentence.
type Edited = Result<Track, &'static str>;

const NO_HOLE: &str = "There is no hole there.";

fn least<T>(items: impl IntoIterator<Item = T>, cost: impl Fn(&T) -> f64) -> Option<T> {
    items.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b)))
}

impl Track {
    /// A new hole goes where `snap` puts it.
    pub fn touched(&self, tool: Tool, at: Point, snap: &dyn Fn(&Self, Point) -> Point) -> Edited {
        let hole = self.hole_at(at);
        let is_centre = hole.is_none() && at.to_vec2().hypot() < REACH;
        let adding = |row: Row| match hole {
            None if is_centre => Ok(Self { centre: true, ..self.clone() }),
            None => Ok(self.with_hole(row, snap(self, at))),
            Some(hole) if hole.row != row => Ok(self.without(hole).with_hole(row, hole.at)),
            Some(hole) if row == Row::Home && hole.seat > 0 => Ok(self.with_home_of(hole.seat)),
            Some(_) => Err("That hole is one already."),
        };
        let of_way = || {
            let hole = hole.ok_or(NO_HOLE)?;
            (hole.row == Row::Way)
                .then_some(hole)
                .ok_or("Choose a hole of the way that everyone shares.")
        };
        match tool {
            Tool::Way => adding(Row::Way),
            Tool::Safe => adding(Row::Safe),
            Tool::Home => adding(Row::Home),
            Tool::Remove if is_centre && self.centre => Ok(self.with_centre(false)),
            Tool::Remove => Ok(self.without(hole.ok_or(NO_HOLE)?)),
            Tool::Shortcut => Ok(self.with_shortcut_toggled(of_way()?.index)),
            Tool::Entry | Tool::Direction if self.safe.is_empty() => {
                Err("Draw the safe row first.")
            }
            Tool::Entry => Ok(self.with_entry(of_way()?.index)),
            Tool::Direction => match of_way()?.index {
                1 => Err("Play runs that way already."),
                last if last + 1 == self.way.len() => Ok(self.reversed()),
                _ => Err("Choose one of the two holes beside an entry."),
            },
        }
    }

    pub fn with_hole_moved(
        &self,
        from: Point,
        to: Point,
        snap: &dyn Fn(&Self, Point) -> Point,
    ) -> Edited {
        let hole = self.hole_at(from).ok_or(NO_HOLE)?;
        let mut track = self.clone();
        let new = self.turn(hole.seat).inverse() * snap(&self.without(hole), to);
        let old = std::mem::replace(&mut track.row_mut(hole.row)[hole.index], new);
        track
            .shortcuts
            .iter_mut()
            .filter(|at| at.distance(old) < SAME_PLACE)
            .for_each(|at| *at = new);
        Ok(track)
    }

    pub fn with_centre(&self, centre: bool) -> Self {
        let shortcuts = if centre { self.shortcuts.clone() } else { Vec::new() };
        Self { centre, shortcuts, ..self.clone() }
    }

    /// One pitch from a neighbour, in a heading that suits the seats; or else on the grid of half pitches.
    pub fn snapped(&self, at: Point) -> Point {
        let headings = [8, 12, 8, 20, 12][self.seats - 2];
        let step = |heading: u32| {
            let length = if headings == 8 && heading % 2 == 1 { SQRT_2 } else { 1.0 };
            unit_at(TAU * f64::from(heading) / f64::from(headings)) * length
        };
        let steps =
            self.counterparts().flat_map(|hole| (0..headings).map(move |it| hole.at + step(it)));
        let near =
            least(steps, |place| place.distance(at)).filter(|place| place.distance(at) < PULL);
        near.unwrap_or(((at.to_vec2() * 2.0).round() / 2.0).to_point())
    }

    /// Each seat's share is fanned in or out to its new angle, and scaled to keep its closest holes apart.
    pub fn reseated(&self, seats: usize) -> Self {
        let sense = if self.is_clockwise() { -1.0 } else { 1.0 };
        let fan = |at: Point| {
            // From the bottom. A share starts a little before that, and spans at most half a turn.
            let round = (sense * (angle_of(at.to_vec2()) + FRAC_PI_2) + FRAC_PI_2).rem_euclid(TAU)
                - FRAC_PI_2;
            let angle = sense * round * self.seats as f64 / seats as f64 - FRAC_PI_2;
            (unit_at(angle) * at.to_vec2().hypot()).to_point()
        };
        let fanned = Self { seats, colours: None, ..self.moved(fan) };
        let (_, closest) = closest_pair(&fanned.holes());
        let scale = if closest < SAME_PLACE { 1.0 } else { 1.0 / closest };
        fanned.moved(|at| (at.to_vec2() * scale).to_point())
    }

    /// How many half holes a marble travels to this hole of the whole way, from the foot of the safe
    /// row. It is negative if the foot comes just after the hole.
    pub fn past_the_foot(&self, hole: HoleId) -> isize {
        let length = self.seats * self.way.len();
        ((2 * hole + 3 * length - self.foot()) % (2 * length)) as isize - length as isize
    }

    /// A marble enters just past its safe row, which gives the direction. One that enters at the
    /// row's very foot sets off toward its home.
    pub fn entered_at(&self, entry: HoleId) -> Self {
        let at = self.whole_way()[entry].to_vec2();
        let is_home_clockwise = angle_between(at, shapes::mean(&self.home).to_vec2()) < 0.0;
        let past = self.past_the_foot(entry);
        self.restarted(entry, past > 0 || (past == 0 && is_home_clockwise == self.is_clockwise()))
    }

    /// Where the safe row, followed outward, meets the way: in half holes from its first.
    fn foot(&self) -> usize {
        let (way, first) = (self.whole_way(), self.safe[0]);
        let outward =
            self.safe.get(1).map_or(first.to_vec2(), |&second| first - second).normalize();
        let step = |half: usize| way[half / 2].midpoint(way[half.div_ceil(2) % way.len()]) - first;
        let aside = |half: &usize| step(*half).cross(outward).abs();
        let ahead =
            (0..2 * way.len()).filter(|&half| (0.0..2.3).contains(&step(half).dot(outward)));
        least(ahead, aside)
            .filter(|half| aside(half) < IN_LINE)
            .unwrap_or_else(|| 2 * self.turn_in())
    }

    fn restarted(&self, entry: HoleId, keeps_direction: bool) -> Self {
        let whole = self.whole_way();
        let step = if keeps_direction { 1 } else { whole.len() - 1 };
        let ids = || (0..self.way.len()).map(|hole| (entry + hole * step) % whole.len());
        let shortcuts = ids().filter(|id| self.leads_to_centre(self.way[id % self.way.len()]));
        Self {
            way: ids().map(|id| whole[id]).collect(),
            shortcuts: shortcuts.map(|id| whole[id]).collect(),
            ..self.clone()
        }
    }

    fn with_entry(&self, index: usize) -> Self {
        let counterparts = (0..self.seats).map(|shares| index + shares * self.way.len());
        let entry = counterparts.min_by_key(|&hole| (self.past_the_foot(hole) - 1).abs());
        self.followed_by_its_home(self.entered_at(entry.unwrap_or(index)))
    }

    /// An entry that lies past the safe row goes to its other side, so that it still does.
    fn reversed(&self) -> Self {
        let length = self.seats * self.way.len();
        let entry = (length - self.past_the_foot(0).max(0) as usize) % length;
        self.followed_by_its_home(self.restarted(entry, false))
    }

    /// When play turns round, the home that lay by the old entry is no longer the one by the new.
    fn followed_by_its_home(&self, edited: Self) -> Self {
        let nearest = |track: &Self| {
            let home = shapes::mean(&track.home);
            least(0..track.seats, |&seat| (track.turn(seat) * home).distance(track.way[0]))
        };
        let has_turned = edited.is_clockwise() != self.is_clockwise() && nearest(self) == Some(0);
        edited.with_home_of(nearest(&edited).filter(|_| has_turned).unwrap_or(0))
    }

    fn with_home_of(&self, seat: usize) -> Self {
        Self { home: self.home.iter().map(|&at| self.turn(seat) * at).collect(), ..self.clone() }
    }

    /// A shortcut needs a centre to lead to, so it brings one.
    fn with_shortcut_toggled(&self, index: usize) -> Self {
        let (mut track, own) = (self.clone(), self.way[index]);
        track.shortcuts.retain(|at| at.distance(own) >= SAME_PLACE);
        if !self.leads_to_centre(own) {
            track.shortcuts.push(own);
            track.centre = true;
        }
        track
    }

    fn without(&self, hole: Counterpart) -> Self {
        let mut track = self.clone();
        let own = track.row_mut(hole.row).remove(hole.index);
        track.shortcuts.retain(|at| at.distance(own) >= SAME_PLACE);
        track
    }

    /// The hole goes to the seat, and the place in its row, where it makes the shortest detour.
    fn with_hole(&self, row: Row, at: Point) -> Self {
        let count = self.row(row).len();
        // The entry stays first.
        let first = match row {
            Row::Way => count.min(1),
            Row::Safe => 0,
            Row::Home => count,
        };
        let with = |(seat, index): (usize, usize)| {
            let mut track = self.clone();
            track.row_mut(row).insert(index, self.turn(seat).inverse() * at);
            track
        };
        let places =
            (0..self.seats).flat_map(|seat| (first..=count).map(move |index| (seat, index)));
        least(places.map(with), |track| track.length_of(row)).unwrap_or_else(|| self.clone())
    }

    /// With a little more for a way that starts with a long step, and for a safe row that leads outward.
    fn length_of(&self, row: Row) -> f64 {
        const TIE_BREAK: f64 = 0.01;
        let holes = self.row(row);
        let (first, last) = (holes[0], holes[holes.len() - 1]);
        let steps: f64 = holes.windows(2).map(|step| step[0].distance(step[1])).sum();
        let bottom = self.way.first().filter(|_| row != Row::Way).copied();
        let to_next = |seat: usize| last.distance(self.turn(seat) * first);
        match row {
            _ if holes.len() == 1 => first.distance(bottom.unwrap_or(Point::new(-1.0, -9.0))),
            Row::Way => (1.0 + TIE_BREAK) * steps + to_next(1).min(to_next(self.seats - 1)),
            Row::Safe => steps + TIE_BREAK * (last.to_vec2().hypot() - first.to_vec2().hypot()),
            Row::Home => steps,
        }
    }

    fn row(&self, row: Row) -> &[Point] {
        [&self.way, &self.safe, &self.home][row as usize]
    }

    fn row_mut(&mut self, row: Row) -> &mut Vec<Point> {
        match row {
            Row::Way => &mut self.way,
            Row::Safe => &mut self.safe,
            Row::Home => &mut self.home,
        }
    }

    fn counterparts(&self) -> impl Iterator<Item = Counterpart> {
        let rows = [Row::Way, Row::Safe, Row::Home].into_iter();
        let own =
            rows.flat_map(|row| (0..).zip(self.row(row)).map(move |(index, &at)| (row, index, at)));
        own.flat_map(move |(row, index, at)| {
            (0..self.seats).map(move |seat| Counterpart {
                row,
                index,
                seat,
                at: self.turn(seat) * at,
            })
        })
    }

    fn hole_at(&self, at: Point) -> Option<Counterpart> {
        let reach = REACH.min(at.to_vec2().hypot());
        least(self.counterparts(), |hole| hole.at.distance(at))
            .filter(|hole| hole.at.distance(at) < reach)
    }
}

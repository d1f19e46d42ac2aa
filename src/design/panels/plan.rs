//! The search for the fewest panels.

use geo::Polygon;
use kurbo::{Affine, Rect, Size};

use super::divide::{Obstacles, Seams, Way};
use super::key::KeySize;
use crate::design::{Design, LEAST_WALL, Outline};
use crate::geometry::EPSILON;
use crate::limits;

/// How near a joint comes to a hole's centre, in spacings: just under half a row of the star.
const BERTH: f64 = 0.43;

pub(crate) struct Splitting<'a> {
    pub design: &'a Design,
    /// The room for one panel: the bed, less the width of the cut.
    pub room: Size,
    /// The diameter of the cutter that has to follow the joints. Zero for a laser or a printer.
    pub cutter: f64,
    /// Lettering, which is better left whole.
    pub words: &'a [Rect],
}

/// In the order that they are numbered, and where they lie on the blank.
#[derive(Clone, Debug)]
pub(crate) struct Panels {
    pub pieces: Vec<Polygon>,
    seams: Seams,
}

impl Splitting<'_> {
    pub fn top(&self) -> Option<Panels> {
        let (design, scale) = (self.design, Affine::scale(self.design.pitch));
        let holes = design.board.holes.iter().map(|hole| scale * hole.at).collect();
        self.fewest(&Obstacles { holes, words: self.words, ..self.no_obstacles() })
    }

    /// A plain layer, no joint of which runs along one of the top's.
    pub fn base(&self, top: &Panels) -> Option<Panels> {
        self.fewest(&Obstacles { seams: top.seams.clone(), ..self.no_obstacles() })
    }

    fn no_obstacles(&self) -> Obstacles<'static> {
        let (spacing, rim) =
            (self.design.spacing(), (self.design.hole() + self.design.machine.clearance) / 2.0);
        Obstacles {
            holes: Vec::new(),
            spacing,
            berth: (BERTH * spacing).max(rim + LEAST_WALL / 2.0),
            key_berth: rim + LEAST_WALL.max(0.1 * spacing),
            key_sizes: KeySize::all(spacing, self.cutter),
            words: &[],
            seams: Seams::default(),
        }
    }

    fn fewest(&self, obstacles: &Obstacles) -> Option<Panels> {
        let blank = Outline::Blank(self.design.blank).polygon();
        let (long, short) = (self.room.max_side(), self.room.min_side());
        let mut best: Option<Panels> = None;
        let mut mixes = Vec::new();
        for way in [Way::Down, Way::Across] {
            let extent = way.extent(&blank);
            for wide in 0..=(pieces_in(extent, long) + 1).min(limits::PANELS) {
                let least = pieces_in(extent - wide as f64 * long, short);
                mixes.extend([least, least + 1].map(|narrow| (way, wide, narrow)));
            }
        }
        mixes.sort_by_key(|&(_, wide, narrow)| wide + narrow);
        let burden = |panels: &Panels| (panels.pieces.len(), (panels.seams.cost * 100.0) as u64);
        for (way, wide, narrow) in mixes {
            let most = best.as_ref().map_or(limits::PANELS, |best| best.pieces.len());
            if short > 0.0 && (1..=most).contains(&wide.saturating_add(narrow)) {
                let widths = [vec![long; wide], vec![short; narrow]].concat();
                let is_better =
                    |new: &Panels| best.as_ref().is_none_or(|best| burden(new) < burden(best));
                best = self
                    .in_strips(obstacles, &blank, way, &widths, most)
                    .filter(is_better)
                    .or(best);
            }
        }
        best
    }

    fn in_strips(
        &self,
        obstacles: &Obstacles,
        blank: &Polygon,
        way: Way,
        widths: &[f64],
        most: usize,
    ) -> Option<Panels> {
        let (long, short) = (self.room.max_side(), self.room.min_side());
        let mut panels = Panels { pieces: Vec::new(), seams: Seams::default() };
        for strip in obstacles.divide(blank, way, widths, &mut panels.seams)? {
            let length = if way.extent(&strip) <= short + EPSILON { long } else { short };
            let least = pieces_in(way.other().extent(&strip), length);
            // The keys take room, so one more may be needed.
            let (pieces, seams) =
                (least..=(least + 1).min(most - panels.pieces.len())).find_map(|count| {
                    let (lengths, mut seams) = (vec![length; count], panels.seams.clone());
                    Some((obstacles.divide(&strip, way.other(), &lengths, &mut seams)?, seams))
                })?;
            panels.pieces.extend(pieces);
            panels.seams = seams;
        }
        Some(panels)
    }
}

/// How many pieces of `each` it takes to cover `length`, and at most one past the limit.
fn pieces_in(length: f64, each: f64) -> usize {
    (((length - EPSILON) / each).ceil() as usize).min(limits::PANELS + 1)
}

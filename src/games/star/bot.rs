//! A quick, greedy player that always gets home in the end.

use super::graph::{bit, each, opposite};
use super::position::Star;
use crate::board::HoleId;
use crate::games::Dice;

/// With this few holes left to fill, marbles aim at those holes and not just at the tip.
const ENDGAME: u32 = 3;
/// Enough to vary games between near-equal moves; one step forward gains more.
const JITTER: usize = 12;

const LANE: i32 = 3;

/// Where to move from and to; `None` if no marble can move.
pub(super) fn choose(star: &Star, dice: &mut Dice) -> Option<(HoleId, HoleId)> {
    let (graph, player) = (&star.graph, star.mover());
    let (goal, to_tip) = (graph.goal(player), &graph.distance[graph.tips[opposite(player)]]);
    let to_flanks = [1, 5].map(|turn| &graph.distance[graph.tips[(player as usize + turn) % 6]]);
    let unfilled = goal & !star.marbles[player as usize];
    let cost = |hole: HoleId| {
        // The square term hurries stragglers, which would otherwise be shut in by the other side.
        let steps = i32::from(to_tip[hole]);
        let aiming = unfilled.count_ones() <= ENDGAME && goal & bit(hole) == 0;
        let to_gap = if aiming {
            each(unfilled).map(|gap| graph.distance[gap][hole]).min().unwrap_or(0)
        } else {
            0
        };
        // Marbles that keep to the middle lane make ladders for each other.
        let off_lane = i32::from(to_flanks[0][hole].abs_diff(to_flanks[1][hole]));
        steps * (steps + 16) + 14 * i32::from(to_gap) + LANE * off_lane
    };
    let (mut best, mut best_score, mut advances) = (None, i32::MIN, false);
    for (from, ends) in star.reach() {
        let before = cost(from);
        for to in each(ends) {
            let gain = before - cost(to);
            advances |= gain > 0;
            if gain + JITTER as i32 > best_score {
                let score = gain + dice.below(JITTER) as i32;
                if score > best_score {
                    (best, best_score) = (Some((from, to)), score);
                }
            }
        }
    }
    // Stuck, most often on a rival's marble shut in the goal. Any move at all will let it out.
    if best.is_some() && !advances && dice.below(3) > 0 {
        let all: Vec<_> =
            star.reach().flat_map(|(from, ends)| each(ends).map(move |to| (from, to))).collect();
        return Some(all[dice.below(all.len())]);
    }
    best
}

//! A game of Chinese checkers in progress, the rules that move it on, and its bot.

use std::sync::Arc;

use super::StarRules;
use super::graph::{Graph, Holes, Jumper, bit, each};
use crate::board::{Colour, HoleId, Network};
use crate::games::{Dice, Due, HouseRules, Move, Outcome, Position, Rules, Throw};

#[derive(Clone)]
pub(super) struct Star {
    pub graph: Arc<Graph>,
    pub players: Vec<Colour>,
    /// By colour.
    pub marbles: [Holes; 6],
    seat: usize,
    pub winner: Option<Colour>,
    rules: StarRules,
    house: HouseRules,
}

impl Star {
    pub fn new(graph: &Arc<Graph>, players: &[Colour], house: &HouseRules) -> Self {
        let marbles = Colour::ALL
            .map(|colour| if players.contains(&colour) { graph.point(colour) } else { 0 });
        Self {
            graph: Arc::clone(graph),
            players: players.to_vec(),
            marbles,
            seat: 0,
            winner: None,
            rules: house.on_star(),
            house: house.clone(),
        }
    }

    pub fn mover(&self) -> Colour {
        self.players[self.seat]
    }

    pub fn occupied(&self) -> Holes {
        self.marbles.iter().fold(0, |all, own| all | own)
    }

    fn jumper(&self, from: HoleId) -> Jumper<'_> {
        let others = self.occupied() & !bit(from);
        Jumper { graph: &self.graph, others, is_long: self.rules.long_jumps }
    }

    /// Where the mover's marble has to end, if it is in a goal that it may not leave.
    fn kept_in(&self, from: HoleId) -> Holes {
        let goal = self.graph.goal(self.mover());
        if !self.rules.may_leave_goal && goal & bit(from) != 0 { goal } else { Holes::MAX }
    }

    /// The points that the mover may not stop in.
    fn closed_points(&self) -> Holes {
        let Self { graph, rules, .. } = self;
        let own = graph.point(self.mover()) | graph.goal(self.mover());
        if rules.may_stop_in_others { 0 } else { graph.all_points() & !own }
    }

    /// Each marble of the player to move, with everywhere it can end.
    pub fn reach(&self) -> impl Iterator<Item = (HoleId, Holes)> {
        let open = !self.occupied() & !self.closed_points();
        each(self.marbles[self.mover() as usize]).map(move |from| {
            let ends = self.graph.steps[from] | self.jumper(from).chains(from);
            (from, ends & open & self.kept_in(from))
        })
    }

    pub fn moving(&self, ends: Option<(HoleId, HoleId)>) -> Move {
        let route = |(from, to)| self.jumper(from).route(from, to);
        Move { player: self.mover(), throw: Throw::Free, path: ends.map_or(Vec::new(), route) }
    }

    /// Plays the move, or names the rule that it breaks and changes nothing.
    pub fn make_move(&mut self, played: &Move) -> Result<(), String> {
        self.judge(played)?;
        if let [from, .., to] = played.path[..] {
            self.marbles[played.player as usize] ^= bit(from) | bit(to);
        }
        // Under the house rule one player's move can win for another; the mover is asked first.
        let mut from_the_mover =
            self.players.iter().cycle().skip(self.seat).take(self.players.len());
        self.winner = from_the_mover.find(|&&player| self.has_won(player)).copied();
        self.seat = (self.seat + 1) % self.players.len();
        Ok(())
    }

    fn owner(&self, hole: HoleId) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.marbles[colour as usize] & bit(hole) != 0)
    }

    fn judge(&self, played: &Move) -> Result<(), String> {
        let turn = self.mover();
        let name = |hole: HoleId| self.graph.network.name(hole);
        if played.player != turn {
            return Err(format!("it is {turn}'s turn, not {}'s", played.player));
        }
        let [from, .., to] = played.path[..] else {
            let can_move = self.reach().any(|(_, ends)| ends != 0);
            return if can_move {
                Err(format!("{turn} can move, and a player passes only when no move exists"))
            } else {
                Ok(())
            };
        };
        match self.owner(from) {
            None => return Err(format!("{} is empty, so there is nothing to move", name(from))),
            Some(owner) if owner != turn => {
                return Err(format!(
                    "it is {turn}'s turn, and the piece on {} is {owner}'s",
                    name(from)
                ));
            }
            Some(_) if from == to => return Err("ending where it began is no move".into()),
            Some(_) => {}
        }
        let jumper = self.jumper(from);
        for (index, leg) in played.path.windows(2).enumerate() {
            let (start, end) = (name(leg[0]), name(leg[1]));
            let is_step = self.graph.steps[leg[0]] & bit(leg[1]) != 0;
            if jumper.others & bit(leg[1]) != 0 {
                return Err(format!("{end} is taken, and a piece lands only in an empty hole"));
            } else if is_step && played.path.len() > 2 {
                let place = if index == 0 { "ends the turn" } else { "cannot follow a jump" };
                return Err(format!(
                    "{start}-{end} is a step, which {place}: a turn is one step or a chain of \
                     jumps, never both"
                ));
            } else if !is_step && jumper.chains(leg[0]) & bit(leg[1]) == 0 {
                let how = match self.rules.long_jumps {
                    false => "over one neighbouring piece, into the empty hole just beyond",
                    true => "over one piece and no other, and lands as far beyond it",
                };
                return Err(format!(
                    "no step or chain of jumps leads from {start} to {end}: a jump goes along a \
                     line, {how}"
                ));
            }
        }
        if self.kept_in(from) & bit(to) == 0 {
            let by = self.house.behind_star(|it| it.may_leave_goal);
            Err(format!("{} is in {turn}'s goal, and a piece there stays there{by}", name(from)))
        } else if self.closed_points() & bit(to) != 0 {
            let by = self.house.behind_star(|it| it.may_stop_in_others);
            Err(format!("{} is in another's point, where no move may end{by}", name(to)))
        } else {
            Ok(())
        }
    }

    fn has_won(&self, player: Colour) -> bool {
        let own = self.marbles[player as usize];
        let goal = self.graph.goal(player);
        own == goal
            || (self.rules.full_goal_wins && own & goal != 0 && self.occupied() & goal == goal)
    }
}

pub(super) fn bind(network: Network) -> Result<Arc<dyn Rules>, String> {
    Ok(Arc::new(Arc::new(Graph::new(network)?)))
}

impl Rules for Arc<Graph> {
    fn network(&self) -> &Network {
        &self.network
    }

    fn start(&self, players: &[Colour], house: &HouseRules) -> Box<dyn Position> {
        Box::new(Star::new(self, players, house))
    }

    fn home(&self, _: Colour) -> Option<HoleId> {
        None
    }

    fn way(&self, _: Colour) -> &[HoleId] {
        &[]
    }

    fn starts_in(&self, hole: HoleId) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.point(colour) & bit(hole) != 0)
    }
}

impl Position for Star {
    fn turn(&self) -> Colour {
        self.mover()
    }

    fn due(&self) -> Due {
        Due::Nothing
    }

    fn winner(&self) -> Option<Colour> {
        self.winner
    }

    fn pieces(&self) -> Vec<(HoleId, Colour)> {
        let placed =
            |&player: &Colour| each(self.marbles[player as usize]).map(move |hole| (hole, player));
        self.players.iter().flat_map(placed).collect()
    }

    fn set_up(&mut self, mover: Colour, pieces: &[(HoleId, Colour)]) {
        self.seat = self.players.iter().position(|&it| it == mover).unwrap_or(self.seat);
        pieces.iter().for_each(|&(_, owner)| self.marbles[owner as usize] = 0);
        pieces.iter().for_each(|&(hole, owner)| self.marbles[owner as usize] |= bit(hole));
    }

    fn legal(&self, _: Throw) -> Vec<Move> {
        let pairs = self.reach().flat_map(|(from, ends)| each(ends).map(move |to| (from, to)));
        let moves: Vec<Move> = pairs.map(|ends| self.moving(Some(ends))).collect();
        if moves.is_empty() { vec![self.moving(None)] } else { moves }
    }

    fn play(&mut self, played: &Move) -> Result<Outcome, String> {
        self.make_move(played)?;
        Ok(Outcome::default())
    }

    fn suggest(&self, _: Throw, dice: &mut Dice) -> Move {
        self.moving(bot_move(self, dice))
    }

    fn hops(&self, start: HoleId, at: HoleId) -> Vec<HoleId> {
        let may_end = self.kept_in(start) & !self.closed_points() & !bit(start);
        each(self.jumper(start).one_jump(at) & may_end).collect()
    }
}

/// With this few holes left to fill, marbles aim at those holes and not just at the tip.
const ENDGAME: u32 = 3;
/// Enough to vary games between near-equal moves; one step forward gains more.
const JITTER: usize = 12;

const LANE: i32 = 3;

/// A quick, greedy bot that always gets home in the end.
/// Where to move from and to; `None` if no marble can move.
fn bot_move(star: &Star, dice: &mut Dice) -> Option<(HoleId, HoleId)> {
    let graph = &star.graph;
    let player = star.mover();
    let goal = graph.goal(player);
    let to_tip = graph.steps_to_tip(player, 3);
    let to_flanks = [1, 5].map(|seats| graph.steps_to_tip(player, seats));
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
    // A rival that is shut in a goal which nobody can leave would stop both players for good.
    let could_shut_in = !star.rules.may_leave_goal
        && !star.rules.full_goal_wins
        && star.occupied() & unfilled != 0
        && 2 * (goal & !star.occupied()).count_ones() <= goal.count_ones();
    let wanted =
        move |from: HoleId| if could_shut_in && goal & bit(from) == 0 { !goal } else { !0 };
    let reach = || star.reach().map(|(from, ends)| (from, ends & wanted(from)));
    let mut best = None;
    let mut best_score = i32::MIN;
    let mut advances = false;
    for (from, ends) in reach() {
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
            reach().flat_map(|(from, ends)| each(ends).map(move |to| (from, to))).collect();
        return Some(all[dice.below(all.len())]);
    }
    best.or_else(|| star.reach().find_map(|(from, ends)| Some((from, each(ends).next()?))))
}

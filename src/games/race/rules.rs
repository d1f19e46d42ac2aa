//! A race in progress, and the rules that move it on.

use std::sync::Arc;

use super::routes::{CENTRE, HOME, Progress, Route, Routes};
use super::{RaceRules, bot};
use crate::board::{Colour, HoleId, Network, Role};
use crate::games::{Dice, Due, HouseRules, Move, Outcome, Position, Rules, Throw};

pub(super) const CAPTURE_BONUS: u8 = 5;
const FIRST_TO_END_BONUS: u8 = 10;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bonus {
    /// For the marble that captured.
    Five(usize),
    Ten,
}

/// Why a marble cannot move.
pub(super) enum Blocked {
    ThirdSix,
    StaysHome,
    OtherMarble,
    OffTrack,
    StaysInCentre,
    MissesCentre,
    NoShortcut(Progress),
    Overshoots,
    LandsOnOwn(Progress),
    PassesOwn(Progress),
    PassesInSafeRow(Progress),
    BonusCaptures(Progress),
}

/// A kind of move that has to be chosen, if there is one.
#[derive(Clone, Copy)]
pub(super) enum Duty {
    Capture,
    Enter,
    ClearEntry,
}

/// A marble of the side that moves, and where it ends.
pub(super) type Step = (usize, Progress);

/// What the rolls of one turn have come to so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Turn {
    /// The roll that has earned another.
    pub rolls_again: Option<u8>,
    sixes_in_a_row: u8,
    /// The rolls that have failed to bring a marble out.
    pub misses: u8,
    pub tries_again: bool,
}

pub(super) struct Race {
    pub routes: Arc<Routes>,
    pub rules: RaceRules,
    pub house: HouseRules,
    players: Vec<Colour>,
    /// By seat.
    marbles: Vec<Vec<Progress>>,
    /// By hole: the seat and the marble that stand there. Those at home are left out.
    occupants: Vec<Option<(usize, usize)>>,
    /// The seat that rolls.
    seat: usize,
    /// The seat whose marbles it moves.
    side: usize,
    pub bonus: Option<Bonus>,
    /// Who has just lost a bonus, and may say so with a pass.
    pub lost_bonus: Option<Colour>,
    pub turn: Turn,
    ten_given: bool,
    winner: Option<Colour>,
}

impl Race {
    pub fn new(routes: &Arc<Routes>, players: &[Colour], house: &HouseRules) -> Self {
        Self {
            routes: Arc::clone(routes),
            rules: house.on_race(routes.usual),
            players: players.to_vec(),
            marbles: players
                .iter()
                .map(|&player| vec![HOME; routes.of(player).home.len()])
                .collect(),
            occupants: vec![None; routes.network.holes.len()],
            seat: 0,
            side: 0,
            bonus: None,
            lost_bonus: None,
            turn: Turn::default(),
            ten_given: false,
            winner: None,
            house: house.clone(),
        }
    }

    /// Marbles move only through this, which keeps `occupants` true.
    fn put(&mut self, seat: usize, marble: usize, to: Progress) {
        let from = std::mem::replace(&mut self.marbles[seat][marble], to);
        for (at, occupant) in [(from, None), (to, Some((seat, marble)))] {
            if at != HOME {
                let hole = self.hole(seat, marble, at);
                self.occupants[hole] = occupant;
            }
        }
    }

    pub fn mover(&self) -> Colour {
        self.players[self.seat]
    }

    /// Of the side that moves, as is [`own`](Self::own).
    pub fn route(&self) -> &Route {
        self.routes.of(self.players[self.side])
    }

    pub fn own(&self) -> &[Progress] {
        &self.marbles[self.side]
    }

    fn partner(&self, seat: usize) -> Option<usize> {
        let count = self.players.len();
        (self.rules.partners && matches!(count, 4 | 6)).then(|| (seat + count / 2) % count)
    }

    fn has_finished(&self, seat: usize) -> bool {
        let end = self.routes.of(self.players[seat]).end();
        let finish = end + 1 - self.marbles[seat].len()..=end;
        self.marbles[seat].iter().all(|at| finish.contains(at))
    }

    fn choose_side(&mut self) {
        let partner = self.partner(self.seat).filter(|_| self.has_finished(self.seat));
        self.side = partner.unwrap_or(self.seat);
    }

    pub fn awaits(&self) -> Due {
        self.bonus.map_or(Due::Roll, |_| Due::Bonus(self.distance(Throw::Bonus) as u8))
    }

    /// Every marble, as its seat, its number and its hole.
    fn all_marbles(&self) -> impl Iterator<Item = (usize, usize, HoleId)> {
        self.marbles.iter().enumerate().flat_map(move |(seat, own)| {
            own.iter()
                .enumerate()
                .map(move |(marble, &at)| (seat, marble, self.hole(seat, marble, at)))
        })
    }

    pub fn placed(&self) -> Vec<(HoleId, Colour)> {
        self.all_marbles().map(|(seat, _, hole)| (hole, self.players[seat])).collect()
    }

    /// Plays the move, or names the rule that it breaks and changes nothing.
    pub fn make_move(&mut self, played: &Move) -> Result<Outcome, String> {
        if played.throw == Throw::Bonus
            && played.path.is_empty()
            && self.lost_bonus == Some(played.player)
        {
            self.lost_bonus = None;
            return Ok(Outcome::default());
        }
        self.judge_turn(played)?;
        let option = self.judge_path(played)?;
        let forfeited = self.is_third_six(played.throw).then(|| self.send_leader_home());
        match (played.throw, forfeited) {
            (_, Some(_)) => self.turn = Turn::default(),
            (Throw::Die(roll), None) => self.count_roll(roll, option),
            _ => {}
        }
        self.bonus = None;
        let captured = option.and_then(|(marble, to)| self.land(marble, to));
        let bonus_lost = self.bonus.is_some() && self.options(Throw::Bonus).next().is_none();
        let why = bonus_lost.then(|| self.reasons_to_pass(Throw::Bonus).join("; "));
        self.lost_bonus = bonus_lost.then_some(played.player);
        self.bonus = self.bonus.filter(|_| !bonus_lost);
        if self.bonus.is_none() && self.turn.rolls_again.is_none() && !self.turn.tries_again {
            (self.seat, self.turn) = ((self.seat + 1) % self.players.len(), Turn::default());
        }
        self.choose_side();
        Ok(Outcome { captured, bonus_lost: why, forfeited: forfeited.flatten() })
    }

    /// Before the roll's move is made.
    fn count_roll(&mut self, roll: u8, step: Option<Step>) {
        let earns_another = self.rules.rolling_again.contains(&roll);
        let (own, lap) = (self.own(), self.route().lap);
        let is_a_miss = self.rules.tries > 1
            && !earns_another
            && own.contains(&HOME)
            && own.iter().all(|&at| at == HOME || (at > lap && at != CENTRE))
            && step.is_none_or(|(marble, _)| own[marble] != HOME);
        let misses = self.turn.misses + u8::from(is_a_miss);
        self.turn = Turn {
            rolls_again: earns_another.then_some(roll),
            sixes_in_a_row: if roll == 6 { self.turn.sixes_in_a_row.saturating_add(1) } else { 0 },
            misses,
            tries_again: is_a_miss && misses < self.rules.tries,
        };
    }

    pub fn is_third_six(&self, throw: Throw) -> bool {
        self.rules.punishes_third_six && throw == Throw::Die(6) && self.turn.sixes_in_a_row == 2
    }

    /// Gives the hole that it stood in, if any marble is on the way round.
    fn send_leader_home(&mut self) -> Option<HoleId> {
        let on_the_way = 1..=self.route().lap;
        let marbles = self.own().iter().copied().zip(0..);
        let (at, marble) = marbles.filter(|(at, _)| on_the_way.contains(at)).max()?;
        self.put(self.side, marble, HOME);
        Some(self.hole(self.side, marble, at))
    }

    fn hole(&self, seat: usize, marble: usize, progress: Progress) -> HoleId {
        let route = self.routes.of(self.players[seat]);
        match (progress, self.routes.centre) {
            (HOME, _) => route.home[marble],
            (CENTRE, Some(centre)) => centre,
            _ => route.holes[progress - 1],
        }
    }

    pub fn name(&self, progress: Progress) -> &str {
        if progress == HOME {
            "home"
        } else {
            self.routes.network.name(self.hole(self.side, 0, progress))
        }
    }

    pub fn is_partner_at(&self, progress: Progress) -> bool {
        self.rival_at(progress).is_some_and(|(seat, _)| self.partner(self.side) == Some(seat))
    }

    /// The seat and marble of another colour, standing at this point of the moving side's route.
    pub fn rival_at(&self, progress: Progress) -> Option<(usize, usize)> {
        self.occupant(progress).filter(|&(seat, _)| seat != self.side)
    }

    fn occupant(&self, progress: Progress) -> Option<(usize, usize)> {
        self.occupants[self.hole(self.side, 0, progress)]
    }

    pub fn distance(&self, throw: Throw) -> usize {
        usize::from(match (throw, self.bonus) {
            (Throw::Die(roll), _) => roll,
            (_, Some(Bonus::Ten)) => FIRST_TO_END_BONUS,
            _ => CAPTURE_BONUS,
        })
    }

    /// Where one of the mover's marbles would end. `aim` chooses a move into the centre or out of it.
    pub fn advance(
        &self,
        marble: usize,
        throw: Throw,
        aim: Option<Progress>,
    ) -> Result<Progress, Blocked> {
        let own = &self.marbles[self.side];
        let from = own[marble];
        let distance = self.distance(throw);
        let shortcuts = &self.route().shortcuts;
        let to = match self.bonus {
            Some(Bonus::Five(capturer)) if marble != capturer => return Err(Blocked::OtherMarble),
            Some(Bonus::Ten) if !(1..=self.route().lap).contains(&from) => {
                return Err(Blocked::OffTrack);
            }
            None if self.is_third_six(throw) => return Err(Blocked::ThirdSix),
            None if from == HOME && !self.rules.entering.contains(&(distance as u8)) => {
                return Err(Blocked::StaysHome);
            }
            None if from == HOME => 1,
            None if from == CENTRE && distance != 1 => return Err(Blocked::StaysInCentre),
            None if from == CENTRE => match aim.unwrap_or(CENTRE) {
                exit if shortcuts.contains(&exit) => exit,
                other => return Err(Blocked::NoShortcut(other)),
            },
            None if aim == Some(CENTRE) && shortcuts.contains(&(from + distance - 1)) => CENTRE,
            None if aim == Some(CENTRE) => return Err(Blocked::MissesCentre),
            _ => from + distance,
        };
        let beyond = if to == CENTRE { from + distance } else { to };
        let RaceRules { may_pass_own, may_pass_in_safe_row, bonus_may_capture, .. } = self.rules;
        let bars = |at: Progress| !may_pass_own || (!may_pass_in_safe_row && at > self.route().lap);
        let passed = own.iter().copied().find(|&at| from < at && at < beyond && bars(at));
        match passed {
            _ if to > self.route().end() && to != CENTRE => Err(Blocked::Overshoots),
            _ if self.occupant(to).is_some_and(|(seat, _)| seat == self.side) => {
                Err(Blocked::LandsOnOwn(to))
            }
            Some(other) if may_pass_own => Err(Blocked::PassesInSafeRow(other)),
            Some(other) => Err(Blocked::PassesOwn(other)),
            _ if self.bonus.is_some() && !bonus_may_capture && self.rival_at(to).is_some() => {
                Err(Blocked::BonusCaptures(to))
            }
            _ => Ok(to),
        }
    }

    /// Each distinct legal move.
    pub fn options(&self, throw: Throw) -> impl Iterator<Item = Step> {
        let duties = self.duties(throw);
        self.open_moves(throw).filter(move |&step| self.does_all(&duties, step))
    }

    /// The duties that bind this throw. Capturing comes first, and the other is met within it.
    pub fn duties(&self, throw: Throw) -> [Option<Duty>; 2] {
        let is_open = |duties: &[_]| self.open_moves(throw).any(|step| self.does_all(duties, step));
        let capture =
            Some(Duty::Capture).filter(|&it| self.rules.must_capture && is_open(&[Some(it)]));
        let is_due = self.rules.must_enter && throw != Throw::Bonus && self.own().contains(&HOME);
        let mut entering = [Duty::Enter, Duty::ClearEntry].into_iter();
        [capture, entering.find(|&duty| is_due && is_open(&[capture, Some(duty)]))]
    }

    pub fn does_all(&self, duties: &[Option<Duty>], (marble, to): Step) -> bool {
        duties.iter().flatten().all(|duty| match duty {
            Duty::Capture => self.rival_at(to).is_some(),
            Duty::Enter => self.own()[marble] == HOME,
            Duty::ClearEntry => self.own()[marble] == 1,
        })
    }

    /// Each distinct move that nothing blocks. The marbles at home count as one.
    fn open_moves(&self, throw: Throw) -> impl Iterator<Item = Step> {
        let own = &self.marbles[self.side];
        let first_at_home = own.iter().position(|&at| at == HOME);
        let distinct =
            (0..own.len()).filter(move |&it| own[it] != HOME || Some(it) == first_at_home);
        distinct.flat_map(move |marble| {
            self.aims(own[marble])
                .filter_map(move |aim| Some((marble, self.advance(marble, throw, aim).ok()?)))
        })
    }

    /// Along the track, which is `None`; and into the centre, or out of it to each shortcut.
    fn aims(&self, from: Progress) -> impl Iterator<Item = Option<Progress>> {
        let turns: &[Progress] = match from {
            CENTRE => &self.route().shortcuts,
            _ if from != HOME && self.routes.centre.is_some() => &[CENTRE],
            _ => &[],
        };
        (from != CENTRE).then_some(None).into_iter().chain(turns.iter().copied().map(Some))
    }

    pub fn moving(&self, throw: Throw, option: Option<Step>) -> Move {
        let ends = |(marble, to): Step| {
            [self.marbles[self.side][marble], to].map(|at| self.hole(self.side, marble, at)).into()
        };
        Move { player: self.mover(), throw, path: option.map_or(Vec::new(), ends) }
    }

    /// Moves a marble, and sets up any bonus it earns.
    fn land(&mut self, marble: usize, to: Progress) -> Option<Colour> {
        let rival = self.rival_at(to);
        let end = self.route().end();
        let has_bonuses = self.rules.has_bonuses;
        if let Some((seat, captured)) = rival {
            self.put(seat, captured, HOME);
        }
        self.put(self.side, marble, to);
        if rival.is_some() {
            self.bonus = has_bonuses.then_some(Bonus::Five(marble));
        } else if self.has_finished(self.side)
            && self.partner(self.side).is_none_or(|partner| self.has_finished(partner))
        {
            self.winner = Some(self.mover());
        } else if has_bonuses && to == end && !self.ten_given {
            (self.ten_given, self.bonus) = (true, Some(Bonus::Ten));
        }
        rival.map(|(seat, _)| self.players[seat])
    }
}

pub(super) fn bind(network: Network, usual: RaceRules) -> Result<Arc<dyn Rules>, String> {
    Ok(Arc::new(Arc::new(Routes::new(network, usual)?)))
}

impl Rules for Arc<Routes> {
    fn network(&self) -> &Network {
        &self.network
    }

    fn start(&self, players: &[Colour], house: &HouseRules) -> Box<dyn Position> {
        Box::new(Race::new(self, players, house))
    }

    fn home(&self, player: Colour) -> Option<HoleId> {
        self.of(player).home.first().copied()
    }

    fn way(&self, player: Colour) -> &[HoleId] {
        &self.of(player).holes
    }

    fn starts_in(&self, hole: HoleId) -> Option<Colour> {
        let hole = &self.network.holes[hole];
        hole.owner.filter(|_| hole.role == Role::Home)
    }
}

impl Position for Race {
    fn turn(&self) -> Colour {
        self.mover()
    }

    fn side(&self) -> Colour {
        self.players[self.side]
    }

    fn partner_of(&self, player: Colour) -> Option<Colour> {
        let seat = self.players.iter().position(|&it| it == player)?;
        self.partner(seat).map(|seat| self.players[seat])
    }

    fn due(&self) -> Due {
        self.awaits()
    }

    fn winner(&self) -> Option<Colour> {
        self.winner
    }

    fn pieces(&self) -> Vec<(HoleId, Colour)> {
        self.placed()
    }

    fn set_up(&mut self, mover: Colour, pieces: &[(HoleId, Colour)]) {
        self.seat = self.players.iter().position(|&it| it == mover).unwrap_or(self.seat);
        for (marbles, &player) in self.marbles.iter_mut().zip(&self.players) {
            let progress = &self.routes.of(player).progress;
            let own = pieces.iter().filter(|(_, owner)| *owner == player);
            let own: Vec<_> = own.map(|&(hole, _)| progress[hole].unwrap_or(HOME)).collect();
            if !own.is_empty() {
                *marbles = own;
            }
        }
        self.occupants.fill(None);
        for seat in 0..self.players.len() {
            for marble in 0..self.marbles[seat].len() {
                self.put(seat, marble, self.marbles[seat][marble]);
            }
        }
        self.choose_side();
    }

    fn legal(&self, throw: Throw) -> Vec<Move> {
        let moves: Vec<Move> =
            self.options(throw).map(|option| self.moving(throw, Some(option))).collect();
        if moves.is_empty() { vec![self.moving(throw, None)] } else { moves }
    }

    fn play(&mut self, played: &Move) -> Result<Outcome, String> {
        self.make_move(played)
    }

    fn suggest(&self, throw: Throw, dice: &mut Dice) -> Move {
        self.moving(throw, bot::choice(self, throw, dice))
    }

    fn why_again(&self) -> Option<String> {
        match self.bonus {
            Some(Bonus::Five(_)) => Some("a capture earns that piece five more".into()),
            Some(Bonus::Ten) => Some("the first to the end of a safe row earns ten more".into()),
            None => self.why_another_roll(),
        }
    }

    fn why_stuck(&self, throw: Throw) -> Vec<String> {
        self.reasons_to_pass(throw)
    }

    fn why_forced(&self, throw: Throw) -> Option<String> {
        let is_narrowed = self.open_moves(throw).count() > self.options(throw).count();
        is_narrowed
            .then(|| self.duties(throw).into_iter().flatten().last())
            .flatten()
            .map(|duty| self.told(duty))
    }
}

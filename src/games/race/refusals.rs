//! Judging a written move in a race, and the words for each rule that it can break.

use super::routes::{CENTRE, HOME, Progress};
use super::rules::{Blocked, Bonus, Duty, Race, Step};
use super::{RaceRules, any_of};
use crate::board::HoleId;
use crate::games::{Move, Position, Throw};
use crate::input::in_words;

impl Race {
    fn behind<T: PartialEq>(&self, part: fn(RaceRules) -> T) -> String {
        self.house.behind(self.routes.usual, part)
    }

    pub fn told(&self, duty: Duty) -> String {
        let (must, by) = match duty {
            Duty::Capture => ("capture", self.behind(|it| it.must_capture)),
            Duty::Enter => ("bring a piece out", self.behind(|it| it.must_enter)),
            Duty::ClearEntry => ("clear the entry hole", self.behind(|it| it.must_enter)),
        };
        format!("{} can {must}, and so must{by}", self.mover())
    }

    pub fn why_another_roll(&self) -> Option<String> {
        if self.turn.tries_again {
            let [next, all] =
                [self.turn.misses + 1, self.rules.tries].map(|it| in_words(it.into()));
            let by = self.behind(|it| it.tries);
            return Some(format!("this is try {next} of {all} to bring a piece out{by}"));
        }
        self.turn.rolls_again.map(|roll| {
            let is_usual = self.routes.usual.rolling_again.contains(&roll);
            let by = if is_usual { String::new() } else { self.behind(|it| it.rolling_again) };
            format!("a {roll} earns another roll{by}")
        })
    }

    fn explain(&self, bar: &Blocked, throw: Throw) -> String {
        let turn = self.side();
        let distance = self.distance(throw);
        match *bar {
            Blocked::ThirdSix => format!(
                "a third 6 in a row is not played{}",
                self.behind(|it| it.punishes_third_six)
            ),
            Blocked::StaysHome => {
                let (rolls, by) = (any_of(self.rules.entering), self.behind(|it| it.entering));
                format!("a piece leaves home only on {rolls}, not on a {distance}{by}")
            }
            Blocked::OtherMarble => {
                "the five-space bonus belongs to the piece that captured".into()
            }
            Blocked::OffTrack => "the ten-space bonus is for a piece on the track".into(),
            Blocked::StaysInCentre => {
                format!("a piece leaves the centre only on a 1, not on a {distance}")
            }
            Blocked::MissesCentre => {
                "the centre is one step beyond a shortcut, and must be the last step of the move"
                    .into()
            }
            Blocked::NoShortcut(at) => {
                format!("a piece leaves the centre for a shortcut, and {} is none", self.name(at))
            }
            Blocked::Overshoots => {
                format!(
                    "a move of {distance} would go past {}, the last safe hole",
                    self.name(self.route().end())
                )
            }
            Blocked::LandsOnOwn(at) => format!(
                "{turn} already has a piece on {}, and two never share a hole",
                self.name(at)
            ),
            Blocked::PassesOwn(at) => format!(
                "that passes {turn}'s own piece on {}, and a piece never passes its own colour{}",
                self.name(at),
                self.behind(|it| it.may_pass_own)
            ),
            Blocked::PassesInSafeRow(at) => format!(
                "that passes the piece on {}, and none is passed in a safe row{}",
                self.name(at),
                self.behind(|it| it.may_pass_in_safe_row)
            ),
            Blocked::BonusCaptures(at) => format!(
                "that bonus lands on an opponent on {}, and a bonus may not capture{}",
                self.name(at),
                self.behind(|it| it.bonus_may_capture)
            ),
        }
    }

    pub fn judge_turn(&self, played: &Move) -> Result<(), String> {
        let turn = self.mover();
        let player = played.player;
        match (self.bonus, played.throw) {
            (Some(_), Throw::Bonus) if player == turn => Ok(()),
            (Some(Bonus::Five(_)), _) => {
                Err(format!("{turn} captured, and must first take the five-space bonus"))
            }
            (Some(Bonus::Ten), _) => Err(format!(
                "{turn} was first to the end of a safe row, and must first take the ten-space \
                 bonus"
            )),
            (None, Throw::Bonus) if self.lost_bonus == Some(player) => {
                Err(format!("{player}'s bonus could not be used, so it is lost"))
            }
            (None, Throw::Bonus) => Err(format!("{player} has no bonus to take")),
            _ if player != turn && self.side() != turn => Err(format!(
                "it is {turn}'s turn, to roll for {}{}",
                self.side(),
                self.behind(|it| it.partners)
            )),
            _ if player != turn => {
                Err(match (self.why_another_roll(), self.rules.turns_clockwise) {
                    (Some(why), _) => format!("{why}, so it is still {turn}'s turn"),
                    (None, true) => {
                        format!("it is {turn}'s turn, not {player}'s: turns pass clockwise")
                    }
                    (None, false) => {
                        format!("it is {turn}'s turn, not {player}'s: turns pass counter-clockwise")
                    }
                })
            }
            (None, Throw::Die(1..=6)) => Ok(()),
            (None, _) => Err("a die shows 1 to 6".into()),
        }
    }

    /// The marble and its end, or `None` for a fair pass.
    pub fn judge_path(&self, played: &Move) -> Result<Option<Step>, String> {
        let turn = self.side();
        let route = self.route();
        // The word `home` is read as the roller's, and means the partner's too.
        let is_home =
            |hole| route.home.contains(&hole) || self.routes.of(self.mover()).home[0] == hole;
        let progress = |&hole: &HoleId| {
            route.progress[hole].or(is_home(hole).then_some(HOME)).ok_or_else(|| {
                format!(
                    "{} is not on {turn}'s way round, so {turn} never goes there",
                    self.routes.network.name(hole)
                )
            })
        };
        let path = played.path.iter().map(progress).collect::<Result<Vec<_>, _>>()?;
        let [from, .., to] = path[..] else {
            let can_move = self.options(played.throw).next().is_some();
            return if can_move {
                Err(format!("{turn} can move, and a player who can move must"))
            } else {
                Ok(None)
            };
        };
        let marble = self.own().iter().position(|&at| at == from);
        let marble = marble.ok_or_else(|| {
            format!(
                "{turn} has no piece {} {}",
                if from == HOME { "at" } else { "on" },
                self.name(from)
            )
        })?;
        let aim = (from == CENTRE || to == CENTRE).then_some(to);
        let end = self
            .advance(marble, played.throw, aim)
            .map_err(|bar| self.explain(&bar, played.throw))?;
        if to != end && from == HOME {
            return Err(format!(
                "leaving home uses the whole roll, and ends on the entry hole, {}",
                self.name(end)
            ));
        } else if to != end {
            return Err(format!(
                "a move is exact: {} from {} ends on {}, not {}",
                self.distance(played.throw),
                self.name(from),
                self.name(end),
                self.name(to)
            ));
        } else if path[1..path.len() - 1]
            .iter()
            .any(|&via| via - from.min(via) >= self.distance(played.throw))
            || (path.len() > 2 && !path.is_sorted_by(|a, b| a < b))
        {
            return Err(format!(
                "the holes named do not lie on the way from {} to {}",
                self.name(from),
                self.name(to)
            ));
        }
        let mut duties = self.duties(played.throw).into_iter().flatten();
        match duties.find(|&duty| !self.does_all(&[Some(duty)], (marble, end))) {
            Some(duty) => Err(self.told(duty)),
            None => Ok(Some((marble, end))),
        }
    }

    pub fn reasons_to_pass(&self, throw: Throw) -> Vec<String> {
        let own = self.own();
        let mut reasons = Vec::new();
        // The marbles that have reached the end, one behind another, are done.
        let is_done = |at: Progress| {
            at != CENTRE && at != HOME && (at..=self.route().end()).all(|it| own.contains(&it))
        };
        let could_move = |&marble: &usize| !is_done(own[marble]) || self.bonus.is_some();
        for bar in (0..own.len())
            .filter(could_move)
            .filter_map(|marble| self.advance(marble, throw, None).err())
        {
            let reason = match bar {
                Blocked::OtherMarble => continue,
                Blocked::Overshoots => format!(
                    "the safe row needs an exact move, and {} is too far",
                    self.distance(throw)
                ),
                _ => self.explain(&bar, throw),
            };
            reasons.extend((!reasons.contains(&reason)).then_some(reason));
        }
        reasons
    }
}

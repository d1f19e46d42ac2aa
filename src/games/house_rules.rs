//! Every house rule, declared once. Board files, move files, the designer and the manual read this.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use super::Game;
use super::race::RaceRules;
use super::star::StarRules;
use crate::input::{choose, fold};
use crate::{Error, Result};

/// A change to a game's rules, which is off unless a board file or a move file turns it on.
#[derive(Debug)]
pub(crate) struct HouseRule {
    /// In a board file: `house-rules.partners`.
    pub key: &'static str,
    /// Its word on a move file's `house-rules` line.
    pub name: &'static str,
    pub label: &'static str,
    /// The rule by itself. A sheet has it as part of the whole rules.
    pub wording: &'static str,
    change: Change,
}

#[derive(Debug)]
enum Change {
    Race(fn(&mut RaceRules)),
    Star(fn(&mut StarRules)),
}

macro_rules! house_rules {
    ($($name:literal: $Kind:ident $change:expr, $label:literal, $wording:literal;)*) => {
        &[$(HouseRule {
            key: concat!("house-rules.", $name),
            name: $name,
            label: $label,
            wording: $wording,
            change: Change::$Kind($change),
        }),*]
    };
}

pub(crate) const HOUSE_RULES: &[HouseRule] = house_rules! {
    "full-goal-wins": Star |it| it.full_goal_wins = true,
        "A full goal wins, if one piece in it is yours",
        "A full goal wins if at least one piece in it is yours, whoever filled it.";
    "long-jumps": Star |it| it.long_jumps = true,
        "Long jumps",
        "A piece may jump one piece at any distance along a line, and lands as far beyond it.";
    "stay-in-goal": Star |it| it.may_leave_goal = false,
        "A piece stays in its goal",
        "A piece that starts a move in its goal must end it there.";
    "no-stopping-in-others": Star |it| it.may_stop_in_others = false,
        "No stopping in others’ points",
        "A move may cross another player's point, but may not end there unless it is your goal.";
    "enter-on-six": Race |it| it.entering = &[6],
        "Only a 6 brings a piece out",
        "Only a 6 brings a piece out.";
    "one-rolls-again": Race |it| it.rolling_again = &[1, 6],
        "A 1 also earns another roll",
        "A 1 also earns another roll.";
    "three-tries": Race |it| it.tries = 3,
        "Three tries to come out",
        "With a piece at home and none in play, you have three rolls to bring one out.";
    "three-sixes": Race |it| it.punishes_third_six = true,
        "A third 6 sends you home",
        "A third 6 in a row is not played, ends the turn, and sends your leading piece home.";
    "must-enter": Race |it| it.must_enter = true,
        "You must come out if you can",
        "You must bring a piece out if you can, or else clear your start for one that waits.";
    "must-capture": Race |it| it.must_capture = true,
        "You must capture if you can",
        "If any move captures, you must make one that does.";
    "no-passing-own": Race |it| it.may_pass_own = false,
        "No passing your own pieces",
        "You may not pass your own pieces.";
    "may-pass-own": Race |it| it.may_pass_own = true,
        "You may pass your own pieces",
        "You may pass your own pieces.";
    "no-passing-in-safe-row": Race |it| it.may_pass_in_safe_row = false,
        "No passing in the safe row",
        "No piece passes one that is in its safe row.";
    "no-bonus-capture": Race |it| it.bonus_may_capture = false,
        "A bonus move may not capture",
        "A bonus move may not land on an opponent.";
    "partners": Race |it| it.partners = true,
        "Partners, with four or six players",
        "Opposite seats are a pair. Whoever has finished rolls for the partner, and the first pair to finish wins.";
};

impl HouseRule {
    fn on_race(&self, mut rules: RaceRules) -> RaceRules {
        if let Change::Race(change) = self.change {
            change(&mut rules);
        }
        rules
    }

    fn on_star(&self, mut rules: StarRules) -> StarRules {
        if let Change::Star(change) = self.change {
            change(&mut rules);
        }
        rules
    }

    pub fn changes(&self, game: &Game) -> bool {
        match game.race {
            Some(usual) => self.on_race(usual) != usual,
            None => self.on_star(StarRules::USUAL) != StarRules::USUAL,
        }
    }
}

impl Ord for HouseRule {
    fn cmp(&self, other: &Self) -> Ordering {
        self.name.cmp(other.name)
    }
}

impl PartialOrd for HouseRule {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for HouseRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for HouseRule {}

impl Game {
    pub fn house_rule(&self, name: &str) -> Result<&'static HouseRule> {
        let (own, others): (Vec<_>, Vec<_>) = HOUSE_RULES.iter().partition(|it| it.changes(self));
        let is_of_a_race = |rule: &HouseRule| matches!(rule.change, Change::Race(_));
        if self.race.is_some() && others.iter().any(|it| is_of_a_race(it) && it.name == fold(name))
        {
            let message = format!("the house rule {name} would change nothing in {}", self.name);
            return Err(Error::new(message).with_hint("leave it out"));
        }
        choose(&format!("{} house rule", self.name), name, &own, |rule| rule.name)
    }
}

/// The house rules in force.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct HouseRules(BTreeSet<&'static HouseRule>);

impl HouseRules {
    pub fn add(&mut self, rule: &'static HouseRule) {
        self.0.insert(rule);
    }

    pub fn has(&self, rule: &HouseRule) -> bool {
        self.0.contains(rule)
    }

    pub fn iter(&self) -> impl Iterator<Item = &'static HouseRule> {
        self.0.iter().copied()
    }

    pub fn on_race(&self, usual: RaceRules) -> RaceRules {
        self.iter().fold(usual, |rules, rule| rule.on_race(rules))
    }

    pub(super) fn on_star(&self) -> StarRules {
        self.iter().fold(StarRules::USUAL, |rules, rule| rule.on_star(rules))
    }

    /// To end a refusal: the house rule that changed this `part` of a race's rules, if one did.
    pub(super) fn behind<T: PartialEq>(
        &self,
        usual: RaceRules,
        part: fn(RaceRules) -> T,
    ) -> String {
        citing(self.iter().find(|rule| part(rule.on_race(usual)) != part(usual)))
    }

    /// As [`behind`](Self::behind), for the star.
    pub(super) fn behind_star(&self, part: fn(StarRules) -> bool) -> String {
        let usual = StarRules::USUAL;
        citing(self.iter().find(|rule| part(rule.on_star(usual)) != part(usual)))
    }
}

fn citing(rule: Option<&HouseRule>) -> String {
    rule.map_or(String::new(), |rule| format!(", by the house rule {}", rule.name))
}

//! A second referee for the races. It is written from the printed rules, walks hole by hole, and
//! knows the board only by its holes' names and places.

use std::collections::{BTreeMap, BTreeSet};

use boardwright::{Colour, HoleState};

pub struct NaiveRace {
    is_swedish: bool,
    switches: Vec<&'static str>,
    players: Vec<Colour>,
    /// From the entry to the last safe hole.
    ways: BTreeMap<Colour, Vec<String>>,
    shortcuts: Vec<String>,
    /// Each marble's hole, or `home`.
    marbles: BTreeMap<Colour, Vec<String>>,
    turn: usize,
    /// Of this turn.
    rolls: Vec<u8>,
    failed_tries: usize,
    goes_again: bool,
    /// Its length, and the one marble that may take it.
    pub bonus: Option<(u8, Option<String>)>,
    ten_is_gone: bool,
    pub is_over: bool,
}

fn is_on_track(hole: &str) -> bool {
    hole.parse::<usize>().is_ok()
}

impl NaiveRace {
    pub fn new(
        holes: &[HoleState],
        players: &[Colour],
        is_swedish: bool,
        switches: &[&'static str],
    ) -> Self {
        let track: Vec<&HoleState> = holes.iter().filter(|it| is_on_track(&it.name)).collect();
        let nearest = |x: f64, y: f64| {
            let apart = move |it: &HoleState| (it.x - x).hypot(it.y - y);
            let least = track.iter().map(|it| apart(it)).fold(f64::MAX, f64::min);
            track.iter().filter(move |it| apart(it) < least + 0.01).map(|it| it.name.clone())
        };
        let mut ways = BTreeMap::new();
        let mut marbles = BTreeMap::new();
        for &player in players {
            let own = || holes.iter().filter(|it| it.owner == Some(player));
            let safe: Vec<_> =
                own().filter(|it| !is_on_track(&it.name) && !it.name.contains('H')).collect();
            // On a cross, the holes on both sides of the turning are further off.
            let turning = nearest(safe[0].x, safe[0].y).max_by(|a, b| {
                let out = |name: &String| {
                    track
                        .iter()
                        .find(|it| it.name == *name)
                        .map(|it| it.x * safe[0].x + it.y * safe[0].y)
                };
                out(a).partial_cmp(&out(b)).unwrap()
            });
            let mut way = vec![own().find(|it| is_on_track(&it.name)).unwrap().name.clone()];
            while way.last() != turning.as_ref() {
                way.push(
                    (way.last().unwrap().parse::<usize>().unwrap() % track.len() + 1).to_string(),
                );
            }
            way.extend(safe.iter().map(|it| it.name.clone()));
            ways.insert(player, way);
            marbles.insert(
                player,
                own().filter(|it| it.name.contains('H')).map(|_| "home".into()).collect(),
            );
        }
        Self {
            is_swedish,
            switches: switches.into(),
            players: players.into(),
            ways,
            shortcuts: nearest(0.0, 0.0).filter(|_| !is_swedish).collect(),
            marbles,
            turn: 0,
            rolls: Vec::new(),
            failed_tries: 0,
            goes_again: false,
            bonus: None,
            ten_is_gone: false,
            is_over: false,
        }
    }

    fn has(&self, switch: &str) -> bool {
        self.switches.contains(&switch)
    }

    pub fn roller(&self) -> Colour {
        self.players[self.turn]
    }

    fn partner(&self) -> Option<Colour> {
        let count = self.players.len();
        (self.has("partners") && [4, 6].contains(&count))
            .then(|| self.players[(self.turn + count / 2) % count])
    }

    fn is_done(&self, player: Colour) -> bool {
        let last: Vec<_> =
            self.ways[&player].iter().rev().take(self.marbles[&player].len()).collect();
        self.marbles[&player].iter().all(|hole| last.contains(&hole))
    }

    fn colour(&self) -> Colour {
        self.partner().filter(|_| self.is_done(self.roller())).unwrap_or(self.roller())
    }

    fn who_is_on(&self, hole: &str) -> Option<Colour> {
        self.players.iter().copied().find(|it| self.marbles[it].iter().any(|at| at == hole))
    }

    fn is_third_six(&self, roll: u8) -> bool {
        self.has("three-sixes")
            && self.bonus.is_none()
            && roll == 6
            && self.rolls.ends_with(&[6, 6])
    }

    /// Every hole that a marble would touch after leaving this one, for each way that it could go.
    fn walks(&self, from: &str, roll: usize) -> Vec<Vec<String>> {
        let way = &self.ways[&self.colour()];
        if from == "home" {
            let comes_out = roll == 6 || (roll == 1 && !self.has("enter-on-six"));
            return Vec::from_iter(comes_out.then(|| vec![way[0].clone()]));
        } else if from == "C" {
            return self
                .shortcuts
                .iter()
                .filter(|_| roll == 1)
                .map(|it| vec![it.clone()])
                .collect();
        }
        let ahead: Vec<String> =
            way.iter().skip_while(|it| *it != from).take(roll + 1).cloned().collect();
        let mut walks = Vec::from_iter((ahead.len() == roll + 1).then(|| ahead[1..].to_vec()));
        if ahead.get(roll - 1).is_some_and(|it| self.shortcuts.contains(it)) {
            walks.push([&ahead[1..roll], &["C".into()]].concat());
        }
        walks
    }

    /// Each as `from-to`. `roll` is ignored while a bonus is due.
    pub fn moves(&self, roll: u8) -> BTreeSet<String> {
        let me = self.colour();
        let may_pass_own =
            if self.is_swedish { !self.has("no-passing-own") } else { self.has("may-pass-own") };
        let mut moves = Vec::new();
        for from in self.marbles[&me].iter().filter(|_| !self.is_third_six(roll)) {
            let length = match &self.bonus {
                None => roll,
                Some((five, Some(marble))) if marble == from => *five,
                Some((ten, None)) if is_on_track(from) => *ten,
                Some(_) => continue,
            };
            for walk in self.walks(from, length.into()) {
                let (to, passed) = walk.split_last().unwrap();
                let stops_me = |hole: &String| {
                    self.who_is_on(hole) == Some(me)
                        && (!may_pass_own
                            || (self.has("no-passing-in-safe-row") && !is_on_track(hole)))
                };
                let is_barred = self.who_is_on(to).is_some_and(|other| {
                    other == me || (self.bonus.is_some() && self.has("no-bonus-capture"))
                });
                if !is_barred && !passed.iter().any(stops_me) {
                    moves.push((from.clone(), to.clone()));
                }
            }
        }
        let mut insist = |is_wanted: &dyn Fn(&(String, String)) -> bool| {
            let is_possible = moves.iter().any(is_wanted);
            moves.retain(|it| !is_possible || is_wanted(it));
        };
        if self.has("must-capture") {
            insist(&|(_, to)| self.who_is_on(to).is_some());
        }
        if self.has("must-enter")
            && self.bonus.is_none()
            && self.marbles[&me].contains(&"home".into())
        {
            insist(&|(from, _)| from == "home");
            insist(&|(from, _)| *from == self.ways[&me][0]);
        }
        moves.iter().map(|(from, to)| format!("{from}-{to}")).collect()
    }

    fn shift(&mut self, player: Colour, from: &str, to: &str) {
        *self.marbles.get_mut(&player).unwrap().iter_mut().find(|it| *it == from).unwrap() =
            to.into();
    }

    /// `path` is one of the [`moves`](Self::moves), or `pass`.
    pub fn play(&mut self, roll: u8, path: &str) {
        let me = self.colour();
        let own = self.marbles[&me].clone();
        if self.is_third_six(roll) {
            let leader =
                self.ways[&me].iter().rfind(|it| is_on_track(it) && own.contains(it)).cloned();
            leader.into_iter().for_each(|hole| self.shift(me, &hole, "home"));
            self.goes_again = false;
        } else if self.bonus.take().is_none() {
            self.rolls.push(roll);
            self.goes_again = roll == 6 || (roll == 1 && self.has("one-rolls-again"));
            let is_waiting =
                own.contains(&"home".into()) && !own.iter().any(|it| is_on_track(it) || it == "C");
            if self.has("three-tries")
                && is_waiting
                && !self.goes_again
                && !path.starts_with("home")
            {
                self.failed_tries += 1;
                self.goes_again = self.failed_tries < 3;
            }
        }
        if let Some((from, to)) = path.split_once('-') {
            if let Some(captured) = self.who_is_on(to) {
                self.shift(captured, to, "home");
                self.bonus = self.is_swedish.then(|| (5, Some(to.into())));
            }
            self.shift(me, from, to);
            if self.is_swedish && !self.ten_is_gone && self.ways[&me].last().unwrap() == to {
                self.ten_is_gone = true;
                self.bonus = (!self.is_done(me)).then_some((10, None));
            }
        }
        self.is_over =
            self.is_done(self.roller()) && self.partner().is_none_or(|it| self.is_done(it));
        if self.bonus.is_some() && self.moves(0).is_empty() {
            self.bonus = None;
        }
        if self.bonus.is_none() && !self.goes_again {
            (self.turn, self.rolls, self.failed_tries) =
                ((self.turn + 1) % self.players.len(), Vec::new(), 0);
        }
    }
}

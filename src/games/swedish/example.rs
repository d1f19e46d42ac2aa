//! The position and moves that the rules page shows, worked out for any track.

use super::position::CAPTURE_BONUS;
use super::routes::{Progress, Routes};
use crate::board::{Board, Colour, HoleId};
use crate::games::Example;

/// A capture with its bonus, and a marble turning in, as far as the board has room for them.
pub(super) fn example(board: &Board) -> Example {
    let routes = Routes::new(board.network()).expect("a board that was built has its routes");
    let mut scene =
        Scene { routes: &routes, out: Vec::new(), moves: Vec::new(), sentences: Vec::new() };
    let [mover, opposite] = [0, 1].map(|seat| board.seating(2)[seat]);
    let rivals = [opposite].into_iter().chain(board.seats[1..].iter().copied());
    scene.capture(mover, rivals);
    let has_a_marble = |colour: &&Colour| scene.out_of(**colour) < board.pieces_each();
    if let Some(&finisher) = board.seats[1..].iter().find(has_a_marble) {
        scene.turn_in(finisher);
    }
    let at_home = board.seats.iter().flat_map(|&colour| {
        routes.of(colour).home[scene.out_of(colour)..].iter().map(move |&hole| (hole, colour))
    });
    Example {
        pieces: scene.out.iter().copied().chain(at_home).collect(),
        caption: scene.sentences.join(" "),
        moves: scene.moves,
    }
}

struct Scene<'a> {
    routes: &'a Routes,
    /// The marbles that have left home.
    out: Vec<(HoleId, Colour)>,
    moves: Vec<Vec<HoleId>>,
    sentences: Vec<String>,
}

impl Scene<'_> {
    fn out_of(&self, colour: Colour) -> usize {
        self.out.iter().filter(|(_, owner)| *owner == colour).count()
    }

    fn path(&self, colour: Colour, from: Progress, to: Progress) -> Vec<HoleId> {
        self.routes.of(colour).holes[from - 1..to].to_vec()
    }

    fn capture(&mut self, mover: Colour, mut rivals: impl Iterator<Item = Colour>) {
        let route = self.routes.of(mover);
        let roll = (route.lap - 1).min(4);
        let from = (route.lap - roll).min(3);
        let (to, bonus) = (from + roll, usize::from(CAPTURE_BONUS));
        self.out.push((route.holes[from - 1], mover));
        self.moves.push(self.path(mover, from, to));
        let landing = route.holes[to - 1];
        let outcome = match rivals.find(|&rival| self.routes.of(rival).holes.contains(&landing)) {
            None => " and moves that far".into(),
            Some(rival) => {
                self.out.push((landing, rival));
                if to + bonus > route.end() {
                    format!(" and captures {rival}")
                } else {
                    self.moves.push(self.path(mover, to, to + bonus));
                    format!(", captures {rival} and goes five more")
                }
            }
        };
        self.sentences.push(format!("{} rolls a {roll}{outcome}.", mover.title()));
    }

    fn turn_in(&mut self, finisher: Colour) {
        let route = self.routes.of(finisher);
        let (from, to) = (route.lap.saturating_sub(2).max(1), route.end().min(route.lap + 2));
        let path = self.path(finisher, from, to);
        if self.moves.iter().flatten().all(|hole| !path.contains(hole)) {
            self.out.push((path[0], finisher));
            self.moves.push(path);
            self.sentences.push(format!(
                "{}, after a full lap, rolls a {} and turns into its safe row.",
                finisher.title(),
                to - from
            ));
        }
    }
}

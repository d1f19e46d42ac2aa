//! The race games in words for players, and the example on a rules page. Every number comes from
//! the board.

use super::routes::{Progress, Routes};
use super::rules::CAPTURE_BONUS;
use super::{SWEDISH_RULES, Variant, WAHOO_RULES};
use crate::board::{Board, Colour, HoleId, Role};
use crate::games::{Example, Wording};
use crate::input::in_words;

pub(super) fn swedish(board: &Board, piece: &str) -> Wording {
    let mut wording = shared(board, piece, SWEDISH_RULES);
    wording.in_brief.insert(1, ("Capture", "by landing on someone, then go five more.".into()));
    wording.sections.push(("Captures and bonuses", bonuses(piece)));
    Wording {
        credit: "Swedish Checkers is the Lund family’s game, as described on the Butter Rum \
                 Cartoon blog. The layout, and some fine points on which that account is silent, \
                 are this edition’s.",
        ..wording
    }
}

pub(super) fn wahoo(board: &Board, piece: &str) -> Wording {
    let mut wording = shared(board, piece, WAHOO_RULES);
    wording.in_brief.insert(1, ("Capture", "by landing on someone. Never pass your own.".into()));
    let capture = format!("Land on an opponent, even as you start, and that {piece} goes home.");
    let centre = [
        format!(
            "The centre is one step beyond any starred space. A {piece} may turn into it only as \
             the last step of its move."
        ),
        "It leaves only on a 1, to any starred space that your own colour does not hold, and goes \
         on from there."
            .into(),
        format!("A {piece} can capture in the centre, and can be captured there."),
    ];
    wording.sections.push(if board.holes.iter().any(|hole| hole.is_shortcut) {
        ("Captures and the shortcut", [capture].into_iter().chain(centre).collect())
    } else {
        ("Captures", vec![capture])
    });
    Wording {
        credit: "Wahoo is a folk game, and every family’s rules differ a little. These are the \
                 common ones, with this edition’s reading of the fine points.",
        ..wording
    }
}

fn shared(board: &Board, piece: &str, variant: Variant) -> Wording {
    let players = match board.seats.len() {
        2 => "two".into(),
        3 => "two or three".into(),
        most => format!("two to {}", in_words(most)),
    };
    let goal = match board.pieces_each() {
        1 => "by reaching your finish space.".into(),
        each => format!("by filling your {} finish spaces.", in_words(each)),
    };
    Wording {
        tagline: format!("A dice race for {players} players"),
        in_brief: vec![("Follow", "the arrows, once round.".into()), ("Win", goal)],
        sections: sections(board, piece, variant),
        example: example(board, variant),
        credit: "",
        painted_parts: "homes, starts and safe rows",
        inking: if board.markings.stars.is_empty() {
            "Rule the track and the way into each safe row, add the arrows, and outline each finish."
        } else {
            "Rule the track and the way into each safe row, add the arrows, and outline each \
             finish and each star."
        },
        equipment: &[("Die", "One, with six sides")],
        needs_die: true,
        test_game_advice: "Each line gives the roll, so leave the die in the box.",
    }
}

fn sections(board: &Board, piece: &str, variant: Variant) -> Vec<(&'static str, Vec<String>)> {
    let (marbles, finish) = match board.pieces_each() {
        1 => (format!("one {piece}"), "last space".into()),
        each => (format!("{} {piece}s", in_words(each)), format!("last {} spaces", in_words(each))),
    };
    let spread = match board.seats.len() {
        4 => " Two players sit opposite.",
        5.. => " Fewer players sit as evenly as they can.",
        _ => "",
    };
    let turns = board.seats.iter().map(|seat| seat.name()).collect::<Vec<_>>().join(", ");
    let way = |is_clockwise| if is_clockwise { "clockwise" } else { "counter-clockwise" };
    let [travel, pass] = [board.runs_clockwise(), variant.turns_clockwise].map(way);
    let order = match travel == pass {
        true => format!("The {piece}s travel {travel}, and turns pass {pass} too: {turns}."),
        false => format!("The {piece}s travel {travel}, but turns pass {pass}: {turns}."),
    };
    let passing = match variant.may_pass_own {
        true => format!("You may pass over any {piece}, but never land on your own."),
        false => format!(
            "You may pass opponents, but never pass or land on a {piece} of your own, even in the safe row."
        ),
    };
    let has_idle_centre = board.holes.iter().any(|hole| hole.role == Role::Centre)
        && !(variant.plays_centre && board.holes.iter().any(|hole| hole.is_shortcut));
    let idle = if has_idle_centre { " The centre is not played." } else { "" };
    vec![
        (
            "The aim",
            vec![format!(
                "Be the first to bring your {marbles} round the track and into the {finish} of your \
 safe row."
            )],
        ),
        (
            "Setting up",
            vec![
                format!("Put {marbles} in each player’s home.{spread}{idle}"),
                "All roll the die. The highest starts; ties roll again.".into(),
                order,
            ],
        ),
        (
            "On your turn",
            vec![
                format!(
                    "Roll. A 1 or a 6 may bring a {piece} from home to your start space, which uses \
                 the whole roll. Otherwise move one {piece} by exactly the roll."
                ),
                "You must move if you can. If you cannot, the roll is lost.".into(),
                "A 6 always earns another roll, even one you could not use.".into(),
                passing,
                "After one lap, turn into your safe row. Nobody else may enter it, and you may \
                 not overshoot its end."
                    .into(),
            ],
        ),
    ]
}

fn bonuses(piece: &str) -> Vec<String> {
    vec![
        format!(
            "Land on an opponent, even as you start, and that {piece} goes home. Yours must \
                 then go five more. If it cannot go exactly five, the bonus is lost."
        ),
        format!(
            "The first {piece} in the game to reach the very end of its safe row earns its \
                 owner one move of ten, with any one {piece} on the track. It must be taken if it \
                 can be; nobody gets it again."
        ),
        "A bonus move can capture too, and so earn another five. Play bonuses at once, \
                 before the extra roll for a 6."
            .into(),
        "The winner may gloat.".into(),
    ]
}

/// A capture with any bonus, a marble turning in and one taking the shortcut,
/// as far as the board has room for them.
fn example(board: &Board, variant: Variant) -> Example {
    let routes =
        Routes::new(board.network(), variant).expect("a board that was built has its routes");
    let mut scene =
        Scene { routes: &routes, out: Vec::new(), moves: Vec::new(), sentences: Vec::new() };
    let [mover, opposite] = [0, 1].map(|seat| board.seating(2)[seat]);
    let rivals = [opposite].into_iter().chain(board.seats[1..].iter().copied());
    scene.capture(mover, rivals);
    let has_a_marble = |colour: &&Colour| scene.out_of(**colour) < board.pieces_each();
    if let Some(&finisher) = board.seats[1..].iter().find(has_a_marble) {
        scene.turn_in(finisher);
    }
    if board.pieces_each() > scene.out_of(opposite) {
        scene.cut_across(opposite);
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
        let to = from + roll;
        let bonus = usize::from(CAPTURE_BONUS);
        self.out.push((route.holes[from - 1], mover));
        self.moves.push(self.path(mover, from, to));
        let landing = route.holes[to - 1];
        let outcome = match rivals.find(|&rival| self.routes.of(rival).holes.contains(&landing)) {
            None => " and moves that far".into(),
            Some(rival) => {
                self.out.push((landing, rival));
                if !self.routes.variant.has_bonuses || to + bonus > route.end() {
                    format!(" and captures {rival}")
                } else {
                    self.moves.push(self.path(mover, to, to + bonus));
                    format!(", captures {rival} and goes five more")
                }
            }
        };
        self.sentences.push(format!("{} rolls a {roll}{outcome}.", mover.title()));
    }

    fn cut_across(&mut self, mover: Colour) {
        let shortcut = self.routes.of(mover).shortcuts.first().filter(|&&at| at > 2);
        let (Some(&shortcut), Some(centre)) = (shortcut, self.routes.centre) else { return };
        let path = [self.path(mover, shortcut - 2, shortcut), vec![centre]].concat();
        if self.moves.iter().flatten().all(|hole| !path.contains(hole)) {
            self.out.push((path[0], mover));
            self.moves.push(path);
            self.sentences.push(format!("{} rolls a 3 and takes the shortcut.", mover.title()));
        }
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

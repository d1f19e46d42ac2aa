//! The race games in words for players, and the example on a rules page. Every number comes from
//! the board.

use super::routes::{Progress, Routes};
use super::rules::CAPTURE_BONUS;
use super::{RaceRules, any_of};
use crate::board::{Board, Colour, HoleId, Role};
use crate::games::{Captions, Example, Wording};
use crate::input::{in_words, spoken_list};

pub(super) fn of(board: &Board, rules: RaceRules, piece: &str) -> Wording {
    let players = match board.seats.len() {
        2 => "two".into(),
        3 => "two or three".into(),
        most => format!("two to {}", in_words(most)),
    };
    let text = Text { board, rules, piece };
    let entering: Vec<String> = rules.entering.iter().map(u8::to_string).collect();
    let has_stars = !board.markings.stars.is_empty();
    Wording {
        tagline: format!("A dice race for {players} players"),
        in_brief: text.in_brief(),
        sections: vec![
            ("The aim", text.aim()),
            ("Setting up", text.setting_up()),
            ("On your turn", text.turn()),
            text.captures(),
        ],
        example: Some(example(board, rules, text.pairs().is_some())),
        own_words: String::new(),
        captions: Captions::Entering(format!("on a {}", spoken_list(&entering, "or"))),
        credit: "",
        painted_parts: if has_stars {
            "homes, starts, safe rows and stars"
        } else {
            "homes, starts and safe rows"
        },
        inking: if has_stars {
            "Rule the track and the way into each safe row, add the arrows, and outline each \
             finish and each star."
        } else {
            "Rule the track and the way into each safe row, add the arrows, and outline each finish."
        },
        equipment: &[("Die", "One, with six sides")],
        needs_die: true,
        test_game_advice: "Each line gives the roll, so leave the die in the box.",
    }
}

struct Text<'a> {
    board: &'a Board,
    rules: RaceRules,
    piece: &'a str,
}

impl Text<'_> {
    /// How many players play in pairs, if any number can.
    fn pairs(&self) -> Option<&'static str> {
        let seats = self.board.seats.len();
        (self.rules.partners && seats >= 4).then_some(if seats == 6 {
            "four or six"
        } else {
            "four"
        })
    }

    fn plays_centre(&self) -> bool {
        self.rules.plays_centre_of(&self.board.holes)
    }

    fn marbles(&self) -> String {
        let each = self.board.pieces_each();
        format!("{} {}{}", in_words(each), self.piece, if each == 1 { "" } else { "s" })
    }

    fn in_brief(&self) -> Vec<(&'static str, String)> {
        let RaceRules { must_capture, has_bonuses, may_pass_own, .. } = self.rules;
        let how = if must_capture { "whenever you can" } else { "by landing on someone" };
        let then = match (has_bonuses, may_pass_own) {
            (true, _) => ", then go five more.",
            (false, false) => ". Never pass your own.",
            (false, true) => ".",
        };
        let goal = match self.board.pieces_each() {
            1 => "by reaching your finish space".into(),
            each => format!("by filling your {} finish spaces", in_words(each)),
        };
        let pair = self.pairs().map_or("", |_| ", and any partner’s");
        vec![
            ("Follow", "the arrows, once round.".into()),
            ("Capture", format!("{how}{then}")),
            ("Win", format!("{goal}{pair}.")),
        ]
    }

    fn aim(&self) -> Vec<String> {
        let finish = match self.board.pieces_each() {
            1 => "last space".into(),
            each => format!("last {} spaces", in_words(each)),
        };
        let task = format!(
            "your {} round the track and into the {finish} of your safe row",
            self.marbles()
        );
        let Some(count) = self.pairs() else {
            return vec![format!("Be the first to bring {task}.")];
        };
        vec![
            format!("Bring {task}."),
            format!(
                "With {count} players, opposite seats are partners. Once you have finished, you \
                 roll and move for your partner, and the first pair to finish wins."
            ),
            "With any other number, the first player to finish wins.".into(),
        ]
    }

    fn setting_up(&self) -> Vec<String> {
        let Self { board, rules, piece } = *self;
        let spread = match board.seats.len() {
            4 => " Two players sit opposite.",
            5.. => " Fewer players sit as evenly as they can.",
            _ => "",
        };
        let turns = board.seats.iter().map(|seat| seat.name()).collect::<Vec<_>>().join(", ");
        let way = |is_clockwise| if is_clockwise { "clockwise" } else { "counter-clockwise" };
        let [travel, pass] = [board.runs_clockwise(), rules.turns_clockwise].map(way);
        let order = match travel == pass {
            true => format!("The {piece}s travel {travel}, and turns pass {pass} too: {turns}."),
            false => format!("The {piece}s travel {travel}, but turns pass {pass}: {turns}."),
        };
        let has_centre = board.holes.iter().any(|hole| hole.role == Role::Centre);
        let idle =
            if has_centre && !self.plays_centre() { " The centre is not played." } else { "" };
        vec![
            format!("Put {} in each player’s home.{spread}{idle}", self.marbles()),
            "All roll the die. The highest starts; ties roll again.".into(),
            order,
        ]
    }

    fn turn(&self) -> Vec<String> {
        let Self { rules, piece, .. } = *self;
        let opening = |rolls| any_of(rolls).replacen('a', "A", 1);
        let entering = match rules.entering {
            [only] => format!("Only a {only}"),
            several => opening(several),
        };
        let may = if rules.must_enter { "can" } else { "may" };
        let mut points = vec![
            format!(
                "Roll. {entering} {may} bring a {piece} from home to your start space, which uses \
                 the whole roll. Otherwise move one {piece} by exactly the roll."
            ),
            "You must move if you can. If you cannot, the roll is lost.".into(),
        ];
        if rules.must_capture {
            points.push("If any move captures, you must make one that does.".into());
        }
        if rules.must_enter {
            let lead =
                if rules.must_capture { "As far as that leaves you a choice, a" } else { "A" };
            points.push(format!(
                "{lead} roll that can bring a {piece} out must do so. Failing that, while one \
                 waits at home, a {piece} on your start space must use the roll if it can."
            ));
        }
        let again = opening(rules.rolling_again);
        points.push(match rules.punishes_third_six {
            false => format!("{again} always earns another roll, even one you could not use."),
            true => format!(
                "{again} earns another roll, even one you could not use, unless it is your third \
                 6 in a row. That is not played: it ends your turn, and sends your leading {piece} \
                 on the track home."
            ),
        });
        if rules.tries > 1 {
            let centre = if self.plays_centre() { " or in the centre" } else { "" };
            points.push(format!(
                "With a {piece} at home and none on the track{centre}, you have {} rolls in a turn \
                 to bring one out. A roll that earns another anyway is not counted.",
                in_words(rules.tries.into())
            ));
        }
        points.push(match (rules.may_pass_own, rules.may_pass_in_safe_row) {
            (true, true) => format!("You may pass over any {piece}, but never land on your own."),
            (true, false) => format!(
                "You may pass over any {piece} on the track, but none in your safe row. Never land \
                 on your own."
            ),
            (false, _) => format!(
                "You may pass other colours, but never pass or land on a {piece} of your own, even \
                 in the safe row."
            ),
        });
        points.push(
            "After one lap, turn into your safe row. Nobody else may enter it, and you may not \
             overshoot its end."
                .into(),
        );
        points
    }

    fn captures(&self) -> (&'static str, Vec<String>) {
        let Self { rules, piece, .. } = *self;
        let whom = self.pairs().map_or("an opponent", |_| "an opponent or your partner");
        let mut points =
            vec![format!("Land on {whom}, even as you start, and that {piece} goes home.")];
        if rules.has_bonuses {
            points[0] +=
                " Yours must then go five more. If it cannot go exactly five, the bonus is lost.";
            points.push(format!(
                "The first {piece} in the game to reach the very end of its safe row earns its \
                 owner one move of ten, with any one {piece} on the track. It must be taken if it \
                 can be; nobody gets it again."
            ));
            let capturing = match rules.bonus_may_capture {
                true => "can capture too, and so earn another five",
                false => "may not land on another colour",
            };
            points.push(format!(
                "A bonus move {capturing}. Play bonuses at once, before the extra roll for {}.",
                any_of(rules.rolling_again)
            ));
        }
        if self.plays_centre() {
            points.extend([
                format!(
                    "The centre is one step beyond any starred space. A {piece} may turn into it \
                     only as the last step of its move."
                ),
                "It leaves only on a 1, to any starred space that your own colour does not hold, \
                 and goes on from there."
                    .into(),
                format!("A {piece} can capture in the centre, and can be captured there."),
            ]);
        }
        points.extend(rules.may_gloat.then(|| "The winner may gloat.".into()));
        let heading = match (rules.has_bonuses, self.plays_centre()) {
            (true, _) => "Captures and bonuses",
            (false, true) => "Captures and the shortcut",
            (false, false) => "Captures",
        };
        (heading, points)
    }
}

/// A capture with any bonus, a marble turning in and one taking the shortcut,
/// as far as the board has room for them.
fn example(board: &Board, rules: RaceRules, has_pairs: bool) -> Example {
    let routes =
        Routes::new(board.network(), rules).expect("a board that was built has its routes");
    let mut scene =
        Scene { routes: &routes, out: Vec::new(), moves: Vec::new(), sentences: Vec::new() };
    let [mover, opposite] = [0, 1].map(|seat| board.seating(2)[seat]);
    let rivals = [opposite].into_iter().chain(board.seats[1..].iter().copied());
    scene.capture(mover, rivals.filter(|&rival| !has_pairs || rival != opposite));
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
                if !self.routes.usual.has_bonuses || to + bonus > route.end() {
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

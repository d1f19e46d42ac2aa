//! Swedish Checkers, in words for players. Every number comes from the board.

use super::example::example;
use crate::board::Board;
use crate::games::Wording;
use crate::input::in_words;

pub(super) fn wording(board: &Board, piece: &str) -> Wording {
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
        in_brief: vec![
            ("Follow", "the arrows, once round.".into()),
            ("Capture", "by landing on someone, then go five more.".into()),
            ("Win", goal),
        ],
        sections: sections(board, piece),
        example: example(board),
        credit: "Swedish Checkers is the Lund family’s game, as described on the Butter Rum \
                 Cartoon blog. The layout, and some fine points on which that account is silent, \
                 are this edition’s.",
        painted_parts: "homes, starts and safe rows",
        inking: "Rule the track and the way into each safe row, add the arrows, and outline each \
                 finish.",
        equipment: &[("Die", "One, with six sides")],
        needs_die: true,
        test_game_advice: "Each line gives the roll, so leave the die in the box.",
    }
}

fn sections(board: &Board, piece: &str) -> Vec<(&'static str, Vec<String>)> {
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
                format!("Put {marbles} in each player’s home.{spread}"),
                "All roll the die. The highest starts; ties roll again.".into(),
                format!(
                    "The {piece}s travel clockwise, but turns pass counter-clockwise: {turns}."
                ),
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
                format!("You may pass over any {piece}, but never land on your own."),
                "After one lap, turn into your safe row. Nobody else may enter it, and you may \
                 not overshoot its end."
                    .into(),
            ],
        ),
        (
            "Captures and bonuses",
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
            ],
        ),
    ]
}

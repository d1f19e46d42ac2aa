//! Chinese checkers, in words for players.

use crate::games::{Colour, Example, Wording};

pub(super) const WORDING: Wording = Wording {
    tagline: "A race across the star for two to six players",
    in_brief: &[
        ("Step", "to an empty space next to you, or"),
        ("jump", "a neighbour, and jump on if you like."),
        ("Win", "by filling the opposite point first."),
    ],
    sections: &[
        (
            "The aim",
            &["Be the first to move all ten of your {piece}s across the star into the opposite \
               point."],
        ),
        (
            "Setting up",
            &[
                "Each player fills one point with ten {piece}s of its colour.",
                "Two play red and green. Three play red, yellow and blue. Four play red, orange, \
                 green and blue. Five leave out violet.",
                "Agree who starts. Turns pass clockwise.",
            ],
        ),
        (
            "On your turn",
            &[
                "Move one {piece}. It either steps or jumps, never both in one turn.",
                "A step goes along a line to an empty space next door.",
                "A jump goes along a line over one {piece} next door, yours or anyone’s, into the \
                 empty space straight behind it.",
                "After a jump you may jump again with the same {piece}, in any direction, and \
                 stop whenever you like.",
                "Nothing is captured. A {piece} that is jumped stays where it is.",
            ],
        ),
        (
            "Fine points",
            &[
                "You may stop anywhere, even in another player’s point, and you may leave your \
                 goal again.",
                "The space you started from is empty while you jump, but ending there does not \
                 count as a move.",
                "You pass only when none of your {piece}s can move.",
            ],
        ),
    ],
    example: Example {
        pieces: &[
            (Colour::Red, "A1 B1 B2 C1 C2 C3 D1 D4 E6 G6"),
            (Colour::Green, "Q1 P1 P2 O1 O2 O3 N1 N4 I5 L6"),
        ],
        moves: &["D1 F6 H6 J5", "N4 M9"],
        caption: "Red jumps three times in one turn: over two of its own {piece}s, then over a \
                  green one. Green steps.",
    },
    credit: "Tradition is silent on the fine points, and on seats for four and five; these are \
             our reading.",
    gloats: &[],
    painted_parts: "six triangles",
    inking: "Rule a straight line from every hole to each of its neighbours.",
};

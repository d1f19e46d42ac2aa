//! Swedish Checkers, in words for players.

use crate::games::{Colour, Example, Wording};

pub(super) const WORDING: Wording = Wording {
    tagline: "A dice race for two to four players",
    in_brief: &[
        ("Follow", "the arrows, once round."),
        ("Capture", "by landing on someone, then go five more."),
        ("Win", "by filling your three finish spaces."),
    ],
    sections: &[
        (
            "The aim",
            &["Be the first to bring your three {piece}s round the track and into the last three \
               spaces of your safe row."],
        ),
        (
            "Setting up",
            &[
                "Put three {piece}s in each player’s home. Two players sit opposite.",
                "All roll the die. The highest starts; ties roll again.",
                "The {piece}s travel clockwise, but turns pass counter-clockwise: yellow, blue, \
                 green, red.",
            ],
        ),
        (
            "On your turn",
            &[
                "Roll. A 1 or a 6 may bring a {piece} from home to your start space, which uses \
                 the whole roll. Otherwise move one {piece} by exactly the roll.",
                "You must move if you can. If you cannot, the roll is lost.",
                "A 6 always earns another roll, even one you could not use.",
                "You may pass over any {piece}, but never land on your own.",
                "After one lap, turn into your safe row. Nobody else may enter it, and you may \
                 not overshoot its end.",
            ],
        ),
        (
            "Captures and bonuses",
            &[
                "Land on an opponent, even as you start, and that {piece} goes home. Yours must \
                 then go five more. If it cannot go exactly five, the bonus is lost.",
                "The first {piece} in the game to reach the very end of its safe row earns its \
                 owner one move of ten, with any one {piece} on the track. It must be taken if it \
                 can be; nobody gets it again.",
                "A bonus move can capture too, and so earn another five. Play bonuses at once, \
                 before the extra roll for a 6.",
                "The winner may gloat.",
            ],
        ),
    ],
    example: Example {
        pieces: &[
            (Colour::Yellow, "YH1 YH3 3"),
            (Colour::Red, "RH1 RH2 RH3"),
            (Colour::Green, "GH2 GH3 7"),
            (Colour::Blue, "BH2 BH3 34"),
        ],
        moves: &["3 6 7", "7 11 12", "34 35 36 B2"],
        caption: "Yellow rolls a 4, captures green and goes five more. Blue, after a full lap, \
                  rolls a 4 and turns into its safe row.",
    },
    credit: "Swedish Checkers is the Lund family’s game, as described on the Butter Rum Cartoon \
             blog. The layout, and some fine points on which that account is silent, are this \
             edition’s.",
    gloats: &[
        "All three in, and I wasn’t even hurrying.",
        "Some would call it luck. They would be the ones still on the track.",
        "Do stay and finish your lap. I hear the scenery is lovely.",
        "The rules say I may gloat, and I have always respected the rules.",
    ],
    painted_parts: "homes, entries and safe rows",
    inking: "Rule the track and the way from each home and into each safe row, add the arrows, \
             and outline each finish.",
};

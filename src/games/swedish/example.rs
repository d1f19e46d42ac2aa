//! The position and moves that the rules page shows.

use crate::board::{Board, Colour, HoleId};
use crate::games::Example;

pub(super) fn example(board: &Board) -> Example {
    let holes = |names: &str| -> Vec<HoleId> {
        names.split(' ').filter_map(|name| board.find(name)).collect()
    };
    let armies = [
        (Colour::Yellow, "YH1 YH3 3"),
        (Colour::Red, "RH1 RH2 RH3"),
        (Colour::Green, "GH2 GH3 7"),
        (Colour::Blue, "BH2 BH3 34"),
    ];
    let army = |(colour, names)| holes(names).into_iter().map(move |hole| (hole, colour));
    Example {
        pieces: armies.into_iter().flat_map(army).collect(),
        moves: ["3 6 7", "7 11 12", "34 35 36 B2"].map(holes).into(),
        caption: "Yellow rolls a 4, captures green and goes five more. Blue, after a full lap, \
                  rolls a 4 and turns into its safe row."
            .into(),
    }
}

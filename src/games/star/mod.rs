//! Chinese checkers: its parts gathered, its notation, and its words for players.

mod board;
mod graph;
mod rules;

use crate::board::{Board, HoleId};
use crate::fault::Fault;
use crate::games::{
    Captions, Example, Game, HouseRules, Notation, Throw, Wording, built_ins, letters_in_name,
};
use crate::input::{in_words, spoken_list};

pub(super) use board::board;

/// All that a house rule can choose. The referee, the bot and the wording read only this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct StarRules {
    pub full_goal_wins: bool,
    pub long_jumps: bool,
    pub may_leave_goal: bool,
    pub may_stop_in_others: bool,
}

impl StarRules {
    pub const USUAL: Self = Self {
        full_goal_wins: false,
        long_jumps: false,
        may_leave_goal: true,
        may_stop_in_others: true,
    };
}

pub(crate) static STAR: Game = Game {
    key: "star",
    name: "Chinese Checkers",
    built_ins: built_ins!("star"),
    race: None,
    notation: NOTATION,
    wording,
    gloats: &[],
    bind: rules::bind,
    missing_line: Fault::MissingLine,
};

/// A move is the holes that it lands in: `B2-D2-F5`.
const NOTATION: Notation = Notation {
    examples: "D2-E6, B2-D2-F5 or pass",
    parts: "a hole to leave and a hole to reach",
    read_throw: |_, _| Ok(Throw::Free),
    is_hole: |word| matches!(letters_in_name(word), Some(1 | 2)),
};

fn wording(board: &Board, house: &HouseRules, piece: &str) -> Wording {
    let rules = house.on_star();
    let win = match rules.full_goal_wins {
        true => "when the opposite point is full, with one of yours in it.",
        false => "by filling the opposite point first.",
    };
    let never = [
        (!rules.may_stop_in_others).then(|| ("Never stop", "in another player’s point.".into())),
        (!rules.may_leave_goal).then(|| ("Never leave", "your goal.".into())),
    ];
    let over = if rules.long_jumps { "anyone in line" } else { "a neighbour" };
    Wording {
        tagline: "A race across the star for two to six players".into(),
        in_brief: [
            ("Step", "to an empty space next to you, or".into()),
            ("jump", format!("{over}, and jump on if you like.")),
            ("Win", win.into()),
        ]
        .into_iter()
        .chain(never.into_iter().flatten())
        .collect(),
        sections: sections(board, rules, piece),
        example: Some(example(board, piece)),
        own_words: String::new(),
        captions: Captions::AsPlaced,
        credit: "Tradition is silent on the fine points, and on seats for four and five; these are \
             our reading.",
        painted_parts: "six triangles",
        inking: "Rule a straight line from every hole to each of its neighbours.",
        equipment: &[],
        needs_die: false,
        test_game_advice: "Each move names every hole that it lands in.",
    }
}

fn sections(board: &Board, rules: StarRules, piece: &str) -> Vec<(&'static str, Vec<String>)> {
    let each = in_words(board.pieces_each());
    let [two, three, four] = [2, 3, 4].map(|players| {
        spoken_list(&board.seating(players).iter().map(|it| it.name()).collect::<Vec<_>>(), "and")
    });
    let aim = match rules.full_goal_wins {
        false => format!(
            "Be the first to move all {each} of your {piece}s across the star into the opposite \
             point."
        ),
        true => format!(
            "Move your {each} {piece}s across the star into the opposite point, your goal. You win \
             as soon as it is full, if at least one {piece} in it is yours."
        ),
    };
    let jump = match rules.long_jumps {
        false => format!(
            "A jump goes along a line over one {piece} next door, yours or anyone’s, into the \
             empty space straight behind it."
        ),
        true => format!(
            "A jump goes along a line over one {piece} at any distance, yours or anyone’s, and \
             lands just as far beyond it. Every other space on the way must be empty."
        ),
    };
    let stopping = match (rules.may_stop_in_others, rules.may_leave_goal) {
        (true, true) => {
            "You may stop anywhere, even in another player’s point, and you may leave your goal \
             again."
                .into()
        }
        (true, false) => format!(
            "A {piece} that starts a move in its goal must end it there. Any other may stop \
             anywhere, even in another player’s point."
        ),
        (false, true) => {
            "A move may cross any of the six points, but may not end in another player’s unless that is your goal. You may \
             leave your goal again."
                .into()
        }
        (false, false) => format!(
            "A move may cross any of the six points, but may not end in another player’s unless that is your goal. A \
             {piece} that starts a move in its goal must end it there."
        ),
    };
    let is_free = rules.may_stop_in_others && rules.may_leave_goal;
    let when = if is_free { "whenever you like" } else { "at any landing where a move may end" };
    vec![
        ("The aim", vec![aim]),
        (
            "Setting up",
            vec![
                format!("Each player fills one point with {each} {piece}s of its colour."),
                format!(
                    "Two play {two}. Three play {three}. Four play {four}. Five leave out {}.",
                    board.seats[5]
                ),
                "Agree who starts. Turns pass clockwise.".into(),
            ],
        ),
        (
            "On your turn",
            vec![
                format!("Move one {piece}. It either steps or jumps, never both in one turn."),
                "A step goes along a line to an empty space next door.".into(),
                jump,
                format!(
                    "After a jump you may jump again with the same {piece}, in any direction, and \
                 stop {when}."
                ),
                format!("Nothing is captured. A {piece} that is jumped stays where it is."),
            ],
        ),
        (
            "Fine points",
            vec![
                stopping,
                "The space you started from is empty while you jump, but ending there does not \
                 count as a move."
                    .into(),
                format!("You pass only when none of your {piece}s can move."),
            ],
        ),
    ]
}

fn example(board: &Board, piece: &str) -> Example {
    let holes = |names: &str| -> Vec<HoleId> {
        names.split(' ').filter_map(|name| board.find(name)).collect()
    };
    let army = |colour, names| holes(names).into_iter().map(move |hole| (hole, colour));
    let [top, bottom] = [board.seats[0], board.seats[3]];
    let [of_top, of_bottom, chain, step] = if board.pieces_each() == 10 {
        ["A1 B1 B2 C1 C2 C3 D1 D4 E6 G6", "Q1 P1 P2 O1 O2 O3 N1 N4 I5 L6", "D1 F6 H6 J5", "N4 M9"]
    } else {
        ["A1 B1 B2 C1 D5 F4", "M1 L1 L2 K1 K3 H4", "C1 E5 G3 I5", "K3 J7"]
    };
    Example {
        pieces: army(top, of_top).chain(army(bottom, of_bottom)).collect(),
        moves: vec![holes(chain), holes(step)],
        caption: format!(
            "{} jumps three times in one turn: over two of its own {piece}s, then over one of \
             {bottom}’s. {} steps.",
            top.title(),
            bottom.title()
        ),
    }
}

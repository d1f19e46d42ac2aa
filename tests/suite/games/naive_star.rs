//! A second referee for the star. It is written from the printed rules, and works on coordinates.

use std::collections::{BTreeMap, BTreeSet};

use boardwright::{Colour, HoleState};

/// In half pitches across, and rows.
type Cell = (i32, i32);

const LINES: [Cell; 6] = [(2, 0), (-2, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)];

fn cells(holes: &[HoleState]) -> BTreeMap<Cell, &HoleState> {
    let cell =
        |it: &HoleState| ((2.0 * it.x).round() as i32, (it.y / 0.75_f64.sqrt()).round() as i32);
    holes.iter().map(|it| (cell(it), it)).collect()
}

/// Each as its first and its last hole.
pub fn moves(holes: &[HoleState], player: Colour, switches: &[&str]) -> BTreeSet<(String, String)> {
    let board = cells(holes);
    let is_goal = |(x, y): Cell| board[&(-x, -y)].owner == Some(player);
    let longest = if switches.contains(&"long-jumps") { 8 } else { 1 };
    let mut moves = BTreeSet::new();
    for (&start, hole) in board.iter().filter(|(_, it)| it.piece == Some(player)) {
        let is_empty =
            |at: Cell| board.get(&at).is_some_and(|it| it.piece.is_none() || at == start);
        let mut ends = vec![start];
        let mut next = 0;
        while let Some(&(x, y)) = ends.get(next) {
            next += 1;
            for ((dx, dy), gap) in
                LINES.into_iter().flat_map(|line| (1..=longest).map(move |gap| (line, gap)))
            {
                let at = |steps: i32| (x + steps * dx, y + steps * dy);
                let is_a_jump = (1..=2 * gap).all(|steps| is_empty(at(steps)) != (steps == gap));
                if is_a_jump && board.contains_key(&at(gap)) && !ends.contains(&at(2 * gap)) {
                    ends.push(at(2 * gap));
                }
            }
        }
        ends.extend(
            LINES
                .map(|(dx, dy)| (start.0 + dx, start.1 + dy))
                .into_iter()
                .filter(|&at| is_empty(at)),
        );
        for &end in &ends[1..] {
            let leaves_goal = is_goal(start) && !is_goal(end);
            let is_another_s = board[&end].owner.is_some_and(|it| it != player) && !is_goal(end);
            let breaks = |switch, does: bool| does && switches.contains(&switch);
            if !breaks("stay-in-goal", leaves_goal)
                && !breaks("no-stopping-in-others", is_another_s)
            {
                moves.insert((hole.name.clone(), board[&end].name.clone()));
            }
        }
    }
    moves
}

pub fn has_won(holes: &[HoleState], player: Colour, switches: &[&str]) -> bool {
    let board = cells(holes);
    let goal = board.iter().filter(|((x, y), _)| board[&(-x, -y)].owner == Some(player));
    let pieces: Vec<_> = goal.map(|(_, hole)| hole.piece).collect();
    pieces.iter().all(|&it| it == Some(player))
        || (switches.contains(&"full-goal-wins")
            && pieces.contains(&Some(player))
            && !pieces.contains(&None))
}

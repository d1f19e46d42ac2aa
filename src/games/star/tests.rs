use std::sync::Arc;

use super::graph::{Graph, bit};
use super::rules::Star;
use super::{FULL_GOAL_WINS, STAR, board};
use crate::board::Colour::{self, Green, Red};
use crate::games::{HouseRules, Move, Position, Throw};

fn start(players: &[Colour], house: &HouseRules) -> Star {
    Star::new(&Arc::new(Graph::new(board(4).network()).unwrap()), players, house)
}

fn with(mut star: Star, marbles: &[(Colour, &str)]) -> Star {
    for &(colour, holes) in marbles {
        star.marbles[colour as usize] =
            holes.split(' ').map(|name| bit(star.graph.network.find(name).unwrap())).sum();
    }
    star
}

fn play(star: &mut Star, holes: &str) -> Result<(), String> {
    let path =
        holes.split_whitespace().map(|name| star.graph.network.find(name).unwrap()).collect();
    star.play(&Move { player: star.turn(), throw: Throw::Free, path }).map(drop)
}

fn count(star: &Star, depth: usize) -> u64 {
    if depth == 1 {
        return star.reach().map(|(_, ends)| u64::from(ends.count_ones())).sum();
    }
    let after = |played: &Move| {
        let mut next = star.clone();
        next.play(played).unwrap();
        count(&next, depth - 1)
    };
    star.legal(Throw::Free).iter().map(after).sum()
}

#[test]
fn move_counts_from_the_start() {
    for (players, counts) in [
        (2, &[14, 196, 4_760, 115_600, 3_188_520][..]),
        (3, &[14, 196, 2_744, 66_640]),
        (4, &[14, 199, 2_786, 39_601]),
        (6, &[14, 199, 2_828, 40_189]),
    ] {
        let star = start(&board(4).seating(players), &HouseRules::default());
        assert_eq!((1..=counts.len()).map(|depth| count(&star, depth)).collect::<Vec<_>>(), counts);
    }
}

#[test]
fn move_counts_in_crowded_positions() {
    let positions: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../../tests/facts/star-midgame.json")).unwrap();
    assert!(!positions.is_empty());
    for position in positions {
        let marbles = position["marbles"].as_object().unwrap();
        let marbles: Vec<(Colour, &str)> = marbles
            .iter()
            .map(|(colour, holes)| (colour.parse().unwrap(), holes.as_str().unwrap()))
            .collect();
        let mut players: Vec<Colour> = marbles.iter().map(|(colour, _)| *colour).collect();
        players.sort_by_key(|colour| colour.name() != position["to_move"]);
        let star = with(start(&board(4).in_turn_order(&players), &HouseRules::default()), &marbles);
        assert_eq!(
            serde_json::json!([1, 2, 3].map(|depth| count(&star, depth))),
            position["move_counts"]
        );
    }
}

#[test]
fn a_full_goal_wins_only_under_the_house_rule_whoever_fills_it() {
    let mut house = HouseRules::default();
    for expected in [None, Some(Red)] {
        let marbles = [(Red, "Q1 P1 P2 O1 O2 O3 N1 N2 N3 I5"), (Green, "M9 E1")];
        let mut star = with(start(&[Green, Red], &house), &marbles);
        play(&mut star, "M9 N4").unwrap();
        assert_eq!(star.winner(), expected);
        house.add(&FULL_GOAL_WINS);
    }
    // A goal that is full of its first owners wins for nobody.
    let mut star = start(&[Red, Green], &house);
    play(&mut star, "D1 E5").unwrap();
    assert_eq!(star.winner(), None);
}

#[test]
fn a_pass_is_for_the_blocked_alone_and_a_round_trip_is_no_move() {
    let fresh = || start(&[Red, Green], &HouseRules::default());
    assert!(play(&mut fresh(), "").unwrap_err().contains("passes only"));
    assert!(play(&mut fresh(), "C1 E5 C1").unwrap_err().contains("no move"));
    play(&mut with(fresh(), &[(Red, "A1"), (Green, "B1 B2 C1 C3")]), "").unwrap();
    // The chain may pass through the hole it left.
    play(&mut fresh(), "C1 E5 C1 E7").unwrap();
}

#[test]
fn the_rules_page_shows_legal_moves() {
    for (rows, pieces) in [(4, 20), (3, 12)] {
        let example = (STAR.wording)(&board(rows), "marble").example;
        assert_eq!((example.pieces.len(), example.moves.len()), (pieces, 2));
        let graph = Arc::new(Graph::new(board(rows).network()).unwrap());
        let mut star = Star::new(&graph, &[Red, Green], &HouseRules::default());
        star.marbles = [0; 6];
        for (hole, colour) in example.pieces {
            star.marbles[colour as usize] |= bit(hole);
        }
        for path in example.moves {
            star.play(&Move { player: star.turn(), throw: Throw::Free, path }).unwrap();
        }
    }
}

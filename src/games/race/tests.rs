use std::sync::Arc;

use kurbo::Point;

use super::routes::Routes;
use super::rules::Race;
use super::{
    NO_BONUS_CAPTURE, NO_PASSING_OWN, ONE_ROLLS_AGAIN, SWEDISH, SWEDISH_RULES, Track, WAHOO,
};
use crate::board::Colour::{Green, Yellow};
use crate::games::{Dice, Due, HouseRule, HouseRules, Layout, Move, Position, SoundTrack, Throw};
use crate::geometry::trig::rotation;

fn routes() -> Arc<Routes> {
    Arc::new(Routes::new(Layout::default_for(&SWEDISH).board().network(), SWEDISH_RULES).unwrap())
}

/// Yellow is to move. Each marble is given by its progress, so green's 1 is hole 25.
fn position(yellow: [usize; 3], green: [usize; 3], rule: Option<&'static HouseRule>) -> Race {
    let mut house = HouseRules::default();
    rule.into_iter().for_each(|rule| house.add(rule));
    let mut game = Race::new(&routes(), &[Yellow, Green], &house);
    game.marbles = vec![yellow.into(), green.into()];
    game
}

/// A roll of 0 stands for a bonus.
fn play(game: &mut Race, roll: u8, holes: &str) -> Result<(), String> {
    let path = holes
        .split_whitespace()
        .map(|name| Layout::default_for(&SWEDISH).board().find(name).unwrap())
        .collect();
    game.play(&Move {
        player: game.turn(),
        throw: if roll == 0 { Throw::Bonus } else { Throw::Die(roll) },
        path,
    })
    .map(drop)
}

#[test]
fn random_play_matches_the_published_averages() {
    const GAMES: u64 = 3000;
    // With the number of games that each figure was found from.
    for (game, players, rolls_expected, deviation, captures_expected, sample) in [
        (&SWEDISH, 2, 105.7, 18.0, 2.4, 40_000.0),
        (&SWEDISH, 3, 164.3, 31.0, 7.5, 40_000.0),
        (&SWEDISH, 4, 228.7, 47.0, 14.9, 40_000.0),
        (&WAHOO, 2, 205.0, 42.0, 6.2, 1500.0),
        (&WAHOO, 4, 517.0, 118.0, 38.7, 1500.0),
    ] {
        let board = Layout::default_for(game).board();
        let rules = (game.bind)(board.network()).unwrap();
        let (mut rolls, mut captures) = (0.0, 0.0);
        for seed in 0..GAMES {
            let mut dice = Dice::seeded(seed);
            let mut game = rules.start(&board.seating(players), &HouseRules::default());
            while game.winner().is_none() {
                rolls += f64::from(game.due() == Due::Roll) / GAMES as f64;
                let moves = game.legal(game.due().throw(|| dice.roll()));
                captures += f64::from(
                    game.play(&moves[dice.below(moves.len())]).unwrap().captured.is_some(),
                ) / GAMES as f64;
            }
        }
        // Four standard errors, and the rounding of the published figure.
        let allowed =
            |deviation: f64| 4.0 * deviation * f64::sqrt(1.0 / GAMES as f64 + 1.0 / sample) + 0.05;
        assert!((rolls - rolls_expected).abs() < allowed(deviation), "{players}: {rolls} rolls");
        assert!(
            (captures - captures_expected).abs() < allowed(1.5 * f64::sqrt(captures_expected)),
            "{players}: {captures} captures"
        );
    }
}

#[test]
fn leaving_home_takes_a_one_or_a_six_and_a_six_rolls_again() {
    let mut game = position([0; 3], [0; 3], None);
    assert!(play(&mut game, 5, "YH1 1").unwrap_err().contains("only on a 1 or a 6"));
    assert!(play(&mut game, 6, "YH1 6").unwrap_err().contains("whole roll"));
    assert!(play(&mut game, 6, "").unwrap_err().contains("must"));
    play(&mut game, 6, "YH3 1").unwrap();
    assert!(play(&mut game, 1, "YH1 1").unwrap_err().contains("never share"));
    let mut stuck = position([53, 52, 49], [0; 3], None);
    assert!(play(&mut stuck, 6, "Y1 Y5").unwrap_err().contains("past Y5"));
    play(&mut stuck, 6, "").unwrap();
    assert_eq!(stuck.turn(), Yellow);
    play(&mut stuck, 2, "Y1 Y3").unwrap();
    assert_eq!(stuck.winner(), Some(Yellow));
}

#[test]
fn captures_chain_and_come_before_the_extra_roll() {
    let mut game = position([0, 20, 0], [25, 30, 0], None);
    play(&mut game, 6, "YH1 1").unwrap();
    assert!(play(&mut game, 0, "20 25").unwrap_err().contains("the piece that captured"));
    play(&mut game, 0, "1 6").unwrap();
    play(&mut game, 0, "6 11").unwrap();
    assert_eq!((&game.marbles[1], game.turn(), game.due()), (&vec![0; 3], Yellow, Due::Roll));
}

#[test]
fn a_blocked_bonus_is_lost_and_may_be_written_as_a_pass() {
    let mut game = position([22, 30, 0], [1, 0, 0], None);
    play(&mut game, 3, "22 25").unwrap();
    assert_eq!((game.turn(), game.due()), (Green, Due::Roll));
    let pass = Move { player: Yellow, throw: Throw::Bonus, path: Vec::new() };
    assert!(game.play(&pass).is_ok() && game.play(&pass).is_err());
}

#[test]
fn the_ten_is_given_once_a_game_even_when_lost() {
    let mut game = position([50, 5, 0], [50, 5, 0], None);
    play(&mut game, 3, "Y2 Y5").unwrap();
    assert!(play(&mut game, 0, "YH1 10").unwrap_err().contains("on the track"));
    play(&mut game, 0, "5 15").unwrap();
    play(&mut game, 3, "G2 G5").unwrap();
    assert_eq!((game.turn(), game.due()), (Yellow, Due::Roll));

    let mut unusable = position([50, 0, 0], [50, 5, 0], None);
    play(&mut unusable, 3, "Y2 Y5").unwrap();
    play(&mut unusable, 3, "G2 G5").unwrap();
    assert_eq!((unusable.turn(), unusable.due()), (Yellow, Due::Roll));
}

#[test]
fn house_rules() {
    play(&mut position([2, 4, 0], [0; 3], None), 3, "2 5").unwrap();
    assert!(
        play(&mut position([2, 4, 0], [0; 3], Some(&NO_PASSING_OWN)), 3, "2 5")
            .unwrap_err()
            .contains("no-passing-own")
    );
    let mut game = position([22, 0, 0], [1, 6, 0], Some(&NO_BONUS_CAPTURE));
    play(&mut game, 3, "22 25").unwrap();
    assert_eq!((game.turn(), &game.marbles[1]), (Green, &vec![0, 6, 0]));
}

#[test]
fn a_broken_track_cannot_be_played() {
    let mut network = Layout::default_for(&SWEDISH).board().network();
    network.links.remove(7);
    assert!(Routes::new(network, SWEDISH_RULES).is_err());
}

/// A round track of this many holes to a seat, with its safe rows pointing inward.
fn round_track(seats: usize, way: usize, safe: usize, marbles: usize) -> Track {
    let step = std::f64::consts::TAU / (seats * way) as f64;
    let radius = (1.0 / step).max(safe as f64 + 1.5);
    let on_circle = |hole: usize| rotation(-step * hole as f64) * Point::new(0.0, -radius);
    Track {
        seats,
        way: (1..=way).map(on_circle).collect(),
        safe: (1..=safe).map(|hole| Point::new(0.0, hole as f64 - radius)).collect(),
        home: (0..marbles).map(|hole| Point::new(0.0, -radius - 1.5 - hole as f64)).collect(),
        centre: false,
        shortcuts: Vec::new(),
    }
}

#[test]
fn the_rules_page_shows_legal_moves_on_any_track() {
    let small =
        [(2, 4, 1, 1), (2, 4, 3, 2), (3, 3, 2, 1), (5, 9, 6, 6), (6, 2, 4, 4), (2, 30, 5, 1)];
    let own = small.map(|(seats, way, safe, marbles)| {
        SoundTrack::new(round_track(seats, way, safe, marbles)).unwrap()
    });
    let own = own.iter().flat_map(|track| [&SWEDISH, &WAHOO].map(|game| Layout::own(game, track)));
    for layout in Layout::all().chain(own.flatten()) {
        let Some(variant) = layout.game().race else { continue };
        let board = layout.board();
        let (routes, example) = (
            Arc::new(Routes::new(board.network(), variant).unwrap()),
            (layout.game().wording)(&board, "marble").example,
        );
        assert_eq!(example.pieces.len(), board.seats.len() * board.pieces_each());
        let mut game = Race::new(&routes, &board.seats, &HouseRules::default());
        for (seat, &colour) in board.seats.iter().enumerate() {
            let own = example.pieces.iter().filter(|(_, owner)| *owner == colour);
            let progress = |hole| {
                routes.of(colour).holes.iter().position(|&at| at == hole).map_or(0, |at| at + 1)
            };
            game.marbles[seat] = own.map(|&(hole, _)| progress(hole)).collect();
        }
        assert!(!example.moves.is_empty());
        for path in example.moves {
            let player = game.pieces().into_iter().find(|&(hole, _)| hole == path[0]).unwrap().1;
            game.seat = board.seats.iter().position(|&seat| seat == player).unwrap();
            let throw = game.due().throw(|| path.len() as u8 - 1);
            if let Throw::Die(roll) = throw {
                assert!(example.caption.contains(&format!("rolls a {roll}")));
            }
            game.play(&Move { player, throw, path }).unwrap();
        }
    }
}

#[test]
fn wahoo_s_centre_is_the_last_step_and_is_left_on_a_one() {
    let board = Layout::default_for(&WAHOO).board();
    let routes = Arc::new(Routes::new(board.network(), WAHOO.race.unwrap()).unwrap());
    let mut house = HouseRules::default();
    house.add(&ONE_ROLLS_AGAIN);
    let centre = super::routes::CENTRE;
    for (yellow, green, roll, holes, refusal) in [
        ([1, 0, 0, 0], 0, 6, "1 C", ""),
        ([1, 0, 0, 0], centre, 6, "1 C", ""),
        ([6, 0, 0, 0], 0, 1, "6 C", ""),
        ([2, 0, 0, 0], 0, 6, "2 C", "last step"),
        ([1, 6, 0, 0], 0, 6, "1 C", "never passes its own"),
        ([1, centre, 0, 0], 0, 6, "1 C", "never share"),
        ([centre, 0, 0, 0], 0, 1, "C 48", ""),
        ([centre, 20, 0, 0], 0, 1, "C 48", ""),
        ([centre, 48, 0, 0], 0, 1, "C 48", "never share"),
        ([centre, 0, 0, 0], 0, 1, "C 47", "is none"),
        ([centre, 3, 0, 0], 0, 2, "C 48", "only on a 1"),
        ([55, 0, 0, 0], 0, 1, "55 Y1", ""),
        ([55, 56, 3, 0], 0, 2, "55 Y2", "never passes its own"),
    ] {
        let mut game = Race::new(&routes, &[Yellow, Green], &house);
        game.marbles = vec![yellow.into(), vec![green, 0, 0, 0]];
        let path = holes.split(' ').map(|name| board.find(name).unwrap()).collect();
        match game.play(&Move { player: Yellow, throw: Throw::Die(roll), path }) {
            Err(why) => assert!(!refusal.is_empty() && why.contains(refusal), "{holes}: {why}"),
            Ok(outcome) => assert_eq!(
                (refusal, outcome.captured.is_some(), game.turn(), game.due()),
                ("", green == centre, Yellow, Due::Roll)
            ),
        }
    }
}

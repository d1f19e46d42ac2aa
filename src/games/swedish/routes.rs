//! Each player's way round, found by following a board's measured lines.

use super::layout::{MARBLES, SAFE_ROW, SIDES, TRACK, initial};
use crate::games::{Colour, HoleId, Network};

pub(super) struct Route {
    pub home: [HoleId; MARBLES],
    /// The entry, the rest of the lap, then the safe row.
    pub holes: Vec<HoleId>,
}

pub(super) struct Routes {
    pub network: Network,
    /// In the order of `SIDES`.
    routes: Vec<Route>,
}

impl Routes {
    pub fn new(network: Network) -> Result<Self, String> {
        let neighbours = network.neighbours();
        let track = clockwise_loop(&network, &neighbours)?;
        let route = |colour: Colour| {
            route(colour, &network, &neighbours, &track)
                .ok_or(format!("the lines do not lead {colour} from home to the end of a safe row"))
        };
        let routes = SIDES.into_iter().map(route).collect::<Result<_, _>>()?;
        Ok(Self { network, routes })
    }

    pub fn of(&self, player: Colour) -> &Route {
        &self.routes[SIDES.iter().position(|&side| side == player).unwrap_or(0)]
    }
}

/// What is left once every dead end has been cut back.
fn clockwise_loop(network: &Network, neighbours: &[Vec<HoleId>]) -> Result<Vec<HoleId>, String> {
    let mut on_loop = vec![true; neighbours.len()];
    let ways = |on_loop: &[bool], hole: HoleId| {
        neighbours[hole].iter().filter(|&&next| on_loop[next]).count()
    };
    while let Some(end) =
        (0..neighbours.len()).find(|&hole| on_loop[hole] && ways(&on_loop, hole) < 2)
    {
        on_loop[end] = false;
    }
    let holes: Vec<HoleId> = (0..neighbours.len()).filter(|&hole| on_loop[hole]).collect();
    let mut track =
        holes.first().map_or(Vec::new(), |&first| follow(first, neighbours, |hole| on_loop[hole]));
    if track.len() != TRACK
        || holes.len() != TRACK
        || holes.iter().any(|&hole| ways(&on_loop, hole) != 2)
    {
        return Err(format!("the track is not one loop of {TRACK} holes"));
    }
    let corner = |index: usize| network.centres[track[index % TRACK]].to_vec2();
    if (0..TRACK).map(|index| corner(index).cross(corner(index + 1))).sum::<f64>() > 0.0 {
        track.reverse();
    }
    Ok(track)
}

/// Walks on from `start` through allowed holes until there is nowhere new to go.
fn follow(
    start: HoleId,
    neighbours: &[Vec<HoleId>],
    allowed: impl Fn(HoleId) -> bool,
) -> Vec<HoleId> {
    let mut walked = vec![start];
    while let Some(&next) = neighbours[walked[walked.len() - 1]]
        .iter()
        .find(|&&next| allowed(next) && !walked.contains(&next))
    {
        walked.push(next);
    }
    walked
}

fn route(
    colour: Colour,
    network: &Network,
    neighbours: &[Vec<HoleId>],
    track: &[HoleId],
) -> Option<Route> {
    let home = (1..=MARBLES).map(|n| network.find(&format!("{}H{n}", initial(colour))));
    let home: [HoleId; MARBLES] = home.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    let mut holes = track.to_vec();
    holes.rotate_left(track.iter().position(|hole| neighbours[home[0]].contains(hole))?);
    let turn_in = holes.pop()?;
    holes.extend(follow(turn_in, neighbours, |hole| !track.contains(&hole)));
    (holes.len() == TRACK + SAFE_ROW).then_some(Route { home, holes })
}

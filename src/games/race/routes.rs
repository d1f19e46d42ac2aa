//! Each player's way round, found by following a board's measured lines.

use super::RaceRules;
use crate::board::{Colour, Hole, HoleId, Network, Role};

/// How far a marble has come: 0 at home, 1 on its entry, and so on to its last safe hole.
pub(super) type Progress = usize;
pub(super) const HOME: Progress = 0;
/// The centre hole, which is on nobody's way round.
pub(super) const CENTRE: Progress = usize::MAX;

#[derive(Default)]
pub(super) struct Route {
    /// One hole for each marble.
    pub home: Vec<HoleId>,
    /// The entry, the rest of the lap, then the safe row.
    pub holes: Vec<HoleId>,
    /// The last hole on the track, where a marble turns in.
    pub lap: Progress,
    /// By hole: how far along the route it lies, if it does.
    pub progress: Vec<Option<Progress>>,
    /// The holes that lead to the centre. Empty where that is not played.
    pub shortcuts: Vec<Progress>,
}

impl Route {
    /// The last safe hole.
    pub fn end(&self) -> Progress {
        self.holes.len()
    }
}

pub(super) struct Routes {
    pub network: Network,
    /// The game's own, before any house rule.
    pub usual: RaceRules,
    /// The centre hole, where there is one and it is played.
    pub centre: Option<HoleId>,
    /// By colour. One with no seat has an empty route.
    routes: [Route; 6],
}

impl Routes {
    pub fn new(network: Network, usual: RaceRules) -> Result<Self, String> {
        let neighbours = network.neighbours();
        let track = track_loop(&network, &neighbours)?;
        let mut routes: [Route; 6] = Default::default();
        for (entry, hole) in network.holes.iter().enumerate() {
            if let (Role::Entry, Some(colour)) = (hole.role, hole.owner) {
                routes[colour as usize] = route(colour, entry, &network, &neighbours, &track)
                    .ok_or(format!("the lines do not lead {colour} to the end of a safe row"))?;
            }
        }
        let is_played = usual.plays_centre_of(&network.holes);
        let centre = network.holes.iter().position(|hole| is_played && hole.role == Role::Centre);
        if let Some(centre) = centre {
            for route in routes.iter_mut().filter(|route| route.lap > 0) {
                route.progress[centre] = Some(CENTRE);
                let is_shortcut = |at: &Progress| network.holes[route.holes[at - 1]].is_shortcut;
                route.shortcuts = (1..=route.lap).filter(is_shortcut).collect();
            }
        }
        Ok(Self { network, usual, centre, routes })
    }

    pub fn of(&self, player: Colour) -> &Route {
        &self.routes[player as usize]
    }
}

/// What is left once every dead end has been cut back, in the direction that its holes are numbered.
fn track_loop(network: &Network, neighbours: &[Vec<HoleId>]) -> Result<Vec<HoleId>, String> {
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
    let is_track = |hole: &&Hole| matches!(hole.role, Role::Shared | Role::Entry);
    let length = network.holes.iter().filter(is_track).count();
    if track.len() != length
        || holes.len() != length
        || holes.iter().any(|&hole| ways(&on_loop, hole) != 2)
    {
        return Err(format!("the track is not one loop of {length} holes"));
    }
    if track[1] > track[length - 1] {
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
    entry: HoleId,
    network: &Network,
    neighbours: &[Vec<HoleId>],
    track: &[HoleId],
) -> Option<Route> {
    let owned = |role| network.owned_by(colour, role);
    let safe_row: Vec<HoleId> = owned(Role::Safe).chain(owned(Role::Finish)).collect();
    let mut holes = track.to_vec();
    holes.rotate_left(track.iter().position(|&hole| hole == entry)?);
    let lap = 1 + holes.iter().position(|hole| neighbours[safe_row[0]].contains(hole))?;
    holes.truncate(lap);
    holes.extend(follow(safe_row[0], neighbours, |hole| safe_row.contains(&hole)));
    let home = owned(Role::Home).collect();
    let mut progress = vec![None; neighbours.len()];
    (1..).zip(&holes).for_each(|(at, &hole)| progress[hole] = Some(at));
    (holes.len() == lap + safe_row.len()).then_some(Route {
        home,
        holes,
        lap,
        progress,
        shortcuts: Vec::new(),
    })
}

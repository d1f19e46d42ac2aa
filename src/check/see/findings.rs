//! From a whole board in a picture to the report.

use std::sync::Arc;

use kurbo::{Circle, Size, Vec2};

use super::camera::Sight;
use super::faults::Wording;
use super::photo::Photo;
use super::sighting::{Seen, Sighting};
use super::slip::{self, Slip};
use super::{doubts, overlay, refusals, scale, scan};
use crate::board::{Hole, Network};
use crate::check::inspect::Stated;
use crate::check::report::rounded;
use crate::check::tolerance::Tolerance;
use crate::check::{CheckOptions, Checked, Problem, Report, Source, playing};
use crate::design::Design;
use crate::games::Layout;
use crate::geometry::decimal;
use crate::geometry::fitting::median;
use crate::{Recipe, Result};

/// How far out a hole may be, in pitches, unless the user says.
const TOLERANCE: f64 = 0.04;
/// A hole is out only by more than this many of its own standard errors.
const SURE: f64 = 4.0;
/// Circles wider than this share of the spacing are a paper board's, and not holes for marbles.
const WIDEST_HOLE: f64 = 0.59;

pub(in crate::check) fn check(
    photo: &Photo,
    stated: &Stated,
    options: &CheckOptions,
) -> Result<Report> {
    if let Some(report) = scan::check(photo, options)? {
        return Ok(report);
    }
    let layouts: Vec<Layout> = stated.layout.clone().map_or(Layout::NAMED.into(), |it| vec![it]);
    let sighting = clear_sighting(photo, &layouts).map_err(|error| {
        let Some(meant) = &stated.layout else { return error };
        let shown = clear_sighting(photo, &Layout::NAMED).ok().filter(|it| it.layout != *meant);
        shown.map_or(error, |shown| refusals::another_board(&shown.layout, meant))
    })?;
    let design = likely_design(&sighting, options)?;
    let sights: Vec<Sight> = sighting.holes().map(|(id, rim)| sighting.sight(id, rim)).collect();
    let camera = sighting.camera.refitted(&sights).ok_or_else(|| refusals::no_board(&layouts))?;
    let usual_error = median(sights.iter().map(|sight| camera.error(sight).hypot())).unwrap_or(0.0);
    let scanned = scale::scanned(photo, &sights, usual_error);
    let meant = stated.pitch_of(&sighting.board);
    let pitch = scanned.map(|pose| pose.determinant().abs().sqrt()).or(meant);
    let likely_pitch = pitch.unwrap_or(design.pitch);
    let given = stated.tolerance.map(|given| given.mm(likely_pitch) / likely_pitch);
    let slip = slip::find(&sighting, camera, &sights, &design);
    let slip = slip.filter(|slip| given.is_none_or(|given| slip.distance > given));
    doubts::of_the_holes(&sighting, |id| slip.as_ref().is_some_and(|slip| slip.is_on_a_join[id]))?;

    let camera = slip.as_ref().map_or(camera, |slip| slip.camera);
    let wording = Wording { board: &sighting.board, camera, pitch };
    let judged = Judged::of(&sighting, &wording, slip.as_ref(), given.unwrap_or(TOLERANCE));
    let mut report = describe(&sighting, &wording, &judged, scanned.is_some());
    match scanned {
        Some(pose) => {
            report.problems.extend(scale::fault(pose, meant, &sighting.board, judged.tolerance))
        }
        None => report.notes.push(scale::by_hand(&sighting.board, meant)),
    }
    report.checked.scale = scanned.and(meant).is_some();
    if matches!(stated.tolerance, Some(Tolerance::Millimetres(_))) && pitch.is_none() {
        report.notes.push(format!(
            "No size was given, so the tolerance was taken at the usual pitch of {} mm.",
            decimal(design.pitch, 2)
        ));
    }
    let network = report.problems.is_empty().then(|| judged.network(&sighting));
    let (layout, board) = (&sighting.layout, Arc::clone(&sighting.board));
    playing::play_if_sound(layout, board, network, design.house_rules, options, &mut report)?;
    report.ok = report.problems.is_empty();
    report.picture = options.picture.then(|| {
        let rims = sighting.holes().map(|(_, rim)| rim).chain(&sighting.extras);
        let rims: Vec<Circle> = rims.map(|rim| rim.circle).collect();
        overlay::draw(&sighting.straight.picture, sighting.straight.area, &rims, &report.problems)
    });
    Ok(report)
}

fn clear_sighting(photo: &Photo, layouts: &[Layout]) -> Result<Sighting> {
    let sighting = Sighting::of(photo, layouts)?;
    let size = Size::new(photo.pixels.width().into(), photo.pixels.height().into());
    doubts::of_the_picture(&sighting, size, layouts)?;
    Ok(sighting)
}

/// The board that was named, or else the built-in that looks most like the picture.
fn likely_design(sighting: &Sighting, options: &CheckOptions) -> Result<Design> {
    if let Some(board) = &options.board {
        return options.applied_to(board)?.design();
    }
    let is_paper = 2.0 * sighting.usual.circle.radius > WIDEST_HOLE * sighting.board.closest;
    let name = format!("{}{}", sighting.layout.game().key, if is_paper { "-jiffy" } else { "" });
    let mut recipe = Recipe::built_in(&name)?;
    if sighting.layout == Layout::Ring {
        recipe.set("layout", "ring")?;
    }
    // A flag that suits only the other stock, such as a depth, says nothing about the picture.
    options.applied_to(&recipe)?.design().or_else(|_| recipe.design())
}

/// Each hole against its place. Lengths are in pitches.
struct Judged {
    /// For each hole that was seen: from its place to where it is, any slip included.
    errors: Vec<(usize, Vec2)>,
    tolerance: f64,
    /// The most that any hole was allowed, which is more where the picture shows less.
    most_allowed: f64,
    problems: Vec<Problem>,
}

impl Judged {
    fn of(sighting: &Sighting, wording: &Wording, slip: Option<&Slip>, tolerance: f64) -> Self {
        let problems = Vec::from_iter(slip.map(|slip| wording.slipped(slip)));
        let mut judged = Self { errors: Vec::new(), tolerance, most_allowed: tolerance, problems };
        for (id, seen) in sighting.places.iter().enumerate() {
            let on_a_join = slip.filter(|slip| slip.is_on_a_join[id]);
            let Seen::Hole(rim) = seen else {
                let is_missing = matches!(seen, Seen::Bare) && on_a_join.is_none();
                judged.problems.extend(is_missing.then(|| wording.missing(id)));
                continue;
            };
            let sight = sighting.sight(id, rim);
            let is_loose = slip.is_some_and(|slip| slip.is_loose[id]);
            let error = wording.camera.error(&Sight { is_loose, ..sight });
            let allowed = tolerance.max(SURE * rim.doubt);
            // A hole across a join is in two halves, and may be measured by either.
            if error.hypot() > allowed + on_a_join.map_or(0.0, |slip| slip.distance) {
                judged.problems.push(wording.moved(id, error));
            }
            judged.most_allowed = judged.most_allowed.max(allowed);
            judged.errors.push((id, wording.camera.error(&sight)));
        }
        judged.problems.extend(sighting.extras.iter().map(|rim| wording.extra(rim)));
        judged
    }

    fn network(&self, sighting: &Sighting) -> Network {
        let as_seen = |&(id, error): &(usize, Vec2)| {
            let hole = &sighting.board.holes[id];
            Hole { at: hole.at + error, ..hole.clone() }
        };
        Network { holes: self.errors.iter().map(as_seen).collect(), ..sighting.board.network() }
    }
}

fn describe(sighting: &Sighting, wording: &Wording, judged: &Judged, is_a_scan: bool) -> Report {
    let worst = judged.errors.iter().max_by(|a, b| a.1.hypot().total_cmp(&b.1.hypot()));
    let (id, worst) = worst.map_or((0, 0.0), |(id, error)| (*id, error.hypot()));
    let holes = judged.errors.len() + sighting.extras.len();
    let mut notes = vec![
        format!(
            "Measured {} in a {}: {holes} holes. The furthest out is {}, by {}; {} is allowed.",
            sighting.layout.described(),
            if is_a_scan { "scan" } else { "photo" },
            sighting.board.holes[id].name,
            wording.length(worst),
            wording.length(judged.tolerance)
        ),
        "Holes are named as the board lies in the picture. The games assume the layout's lines."
            .into(),
    ];
    if judged.most_allowed > judged.tolerance {
        let most = wording.length(judged.most_allowed);
        notes.push(format!(
            "The picture cannot show so little of every hole, and up to {most} was allowed."
        ));
    }
    Report {
        game: Some(sighting.layout.game().key),
        source: if is_a_scan { Source::Scan } else { Source::Photo },
        holes,
        pitch_mm: wording.pitch.map(rounded),
        worst_percent: Some((worst * 1e4).round() / 100.0),
        checked: Checked::default(),
        problems: judged.problems.clone(),
        notes,
        ..Report::default()
    }
}

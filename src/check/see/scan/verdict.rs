//! From a measured page to the report.

use std::sync::Arc;

use kurbo::{Affine, Circle, Point, Rect};

use super::glass::Glass;
use super::page::Page;
use super::placing::Placing;
use super::scale::Scale;
use crate::board::HoleId;
use crate::check::report::rounded;
use crate::check::see::overlay;
use crate::check::tolerance::Tolerance;
use crate::check::{CheckOptions, Checked, Problem, Report, Source, piece_fit, playing};
use crate::fault::Fault;
use crate::geometry::decimal;
use crate::input::{counted, spoken_list};
use crate::play::{PlayableBoard, check_player_count};
use crate::{Error, Result};

/// A difference of fewer standard errors than this may be the scan's own.
const SURE: f64 = 4.0;

pub(super) fn report(
    glass: &Glass,
    page: &Page,
    placing: &Placing,
    options: &CheckOptions,
) -> Result<Report> {
    let scale = Scale::of(glass, page, placing.pose);
    let asked = options.tolerance.unwrap_or(Tolerance::Pitches(0.01)).mm(page.meant_pitch);
    let hole_tolerance = asked.max(SURE * placing.scatter);
    let scale_tolerance = asked.max(SURE * placing.scale_error * page.board.reach() * page.pitch());
    let to_board = placing.pose.inverse();
    let out = |&(hole, pixel): &(HoleId, Point)| (to_board * pixel).distance(page.place(hole));
    let mut problems = scale.faults(page, scale_tolerance);
    for seen in placing.seen.iter().filter(|seen| out(seen) > hole_tolerance) {
        problems.push(moved(page, *seen, out(seen)));
    }
    let pitch = scale.pitch(page);
    let mut notes = vec![format!(
        "Measured a scan of {} for {}: {} at a pitch of {} mm.",
        page.described(),
        page.layout.described(),
        counted(placing.seen.len(), "hole"),
        decimal(pitch, 2)
    )];
    notes.extend(scale.notes(page));
    if let Some(unseen) = unseen(page, placing) {
        if problems.is_empty() {
            let scale = scale.described();
            return Err(Error::new(format!("the page is printed at {scale}, but {unseen}"))
                .with_hint("look at the print there, and scan the whole page with nothing on it"));
        }
        notes.push(format!("The check is not complete: {unseen}."));
    }
    let loosest = hole_tolerance.max(scale_tolerance);
    if loosest > asked {
        notes.push(format!("This scan cannot show errors under {} mm.", decimal(loosest, 2)));
    }
    notes.push("The verdict covers this page alone, and not holes that its joins cut.".into());
    let worst = placing.seen.iter().map(out).fold(0.0, f64::max);
    let mut report = Report {
        source: Source::Scan,
        game: Some(page.layout.game().key),
        holes: placing.seen.len(),
        pitch_mm: Some(rounded(pitch)),
        worst_percent: Some((1e4 * worst / page.pitch()).round() / 100.0),
        measured: scale.measured(),
        checked: Checked { scale: true, ..Checked::default() },
        problems,
        notes,
        ..Report::default()
    };
    play(page, placing, options, &mut report)?;
    report.ok = report.problems.is_empty();
    report.picture = options.picture.then(|| picture(glass, page, placing, &report.problems));
    Ok(report)
}

fn moved(page: &Page, (hole, pixel): (HoleId, Point), distance: f64) -> Problem {
    let hole = &page.board.holes[hole];
    let message = format!("hole {} is {} mm from its place", hole.name, decimal(distance, 2));
    Problem {
        holes: vec![hole.name.clone()],
        pixels: Some(vec![[pixel.x.floor(), pixel.y.floor()]]),
        at: vec![hole.at],
        ..Problem::new(Fault::MovedHole, message).by(distance)
    }
}

fn unseen(page: &Page, placing: &Placing) -> Option<String> {
    const MOST_NAMED: usize = 5;
    let names = placing.unseen.iter().map(|&hole| page.board.holes[hole].name.as_str());
    let names: Vec<&str> = names.take(MOST_NAMED).collect();
    let (count, names) = (placing.unseen.len(), spoken_list(&names, "and"));
    let such_as = if count > MOST_NAMED { "such as " } else { "" };
    (count > 0).then(|| format!("{} could not be seen ({such_as}{names})", counted(count, "hole")))
}

/// On the holes as measured, if the page holds them all.
fn play(page: &Page, placing: &Placing, options: &CheckOptions, report: &mut Report) -> Result<()> {
    let game = page.layout.game();
    options.players.map(|players| check_player_count(game, &page.board, players)).transpose()?;
    if placing.seen.len() < page.board.holes.len() {
        if options.moves.is_some() || options.save_game {
            return Err(Error::new("no game can be played on a part of the board")
                .with_hint("check the PDF, or a photo of the joined sheets"));
        }
        report.notes.push("No game was played, because the scan shows a part of the board.".into());
        return Ok(());
    }
    if !report.problems.is_empty() {
        report.notes.push("No game was played, because the layout has faults.".into());
        return Ok(());
    }
    let mut network = page.board.network();
    for &(hole, pixel) in &placing.seen {
        network.holes[hole].at = to_pitches(page, placing) * pixel;
    }
    let house = piece_fit::intended(options.board.as_ref(), game, options)?.design()?.house_rules;
    match (game.bind)(network) {
        Ok(rules) => {
            let playable = PlayableBoard { game, board: Arc::clone(&page.board), rules, house };
            playing::play(&playable, options, report)?;
        }
        Err(why) => report.problems.push(Problem::new(Fault::Unplayable, why)),
    }
    Ok(())
}

fn to_pitches(page: &Page, placing: &Placing) -> Affine {
    (placing.pose * Affine::scale(page.pitch())).inverse()
}

fn picture(glass: &Glass, page: &Page, placing: &Placing, problems: &[Problem]) -> String {
    let (to_pitches, radius) = (to_pitches(page, placing), page.radius() / page.pitch());
    let rims: Vec<Circle> =
        placing.seen.iter().map(|&(_, pixel)| Circle::new(to_pitches * pixel, radius)).collect();
    let area: Rect = to_pitches.transform_rect_bbox(glass.frame());
    overlay::draw(&glass.straightened(to_pitches.inverse(), area), area, &rims, problems)
}

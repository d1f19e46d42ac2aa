//! Whether each hole is where it belongs. Those that moved together are one fault.

use kurbo::{Point, Vec2};

use super::comparison::mm;
use super::{Answer, Comparison, Diagnostic, Findings, some_of};
use crate::board::HoleId;
use crate::check::options::Tolerance;
use crate::design::Key;
use crate::fault::Fault;
use crate::geometry::{Units, decimal, fitting, shapes};
use crate::input::spoken_list;
use crate::measure::measured::{SURE, Scale, SlippedSheets};
use crate::measure::read::MeasuredCircle;
use crate::message::{Message, message};

const FEWEST_SLIPPED: usize = 3;
/// A few holes can look like a turn by chance.
const FEWEST_TURNED: usize = 6;
/// In pitches: holes this near each other may be of one part. It spans the gap to a home.
const ADJOINING: f64 = 3.1;

#[derive(Clone, Copy)]
struct Displacement {
    id: HoleId,
    place: Point,
    by: Vec2,
}

/// In pitches: a second circle further than this from a hole is not that hole's.
const CONCENTRIC: f64 = 0.25;

pub fn judge(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let measured = comparison.measured;
    let tolerance = comparison.place_tolerance;
    // Taping is held to less than a hand-drilled hole is, unless the user says otherwise.
    let is_a_fault = |slip: &&SlippedSheets| {
        comparison.expected.tolerance.is_none() || slip.distance * comparison.pitch > tolerance
    };
    let slips: Vec<_> =
        measured.picture.iter().flat_map(|view| &view.slips).filter(is_a_fault).collect();
    slips.iter().for_each(|slip| slipped_sheets(comparison, slip, findings));
    let allowed = |hole: &MeasuredCircle| tolerance.max(SURE * hole.uncertainty);
    let displaced = |(id, hole): (HoleId, &MeasuredCircle)| {
        let on_board = comparison.board.holes[id].at;
        let shift: Vec2 =
            slips.iter().filter(|slip| slip.is_loose[id]).map(|slip| slip.shift_at(on_board)).sum();
        let place = comparison.pose * (on_board + shift);
        // A hole across a join is in two halves, and may be measured by either.
        let leeway = slips
            .iter()
            .filter(|slip| slip.is_on_a_join[id])
            .map(|slip| slip.distance)
            .sum::<f64>();
        let by = hole.centre() - place;
        (by.hypot() > allowed(hole) + leeway * comparison.pitch).then_some(Displacement {
            id,
            place,
            by,
        })
    };
    let moved: Vec<Displacement> = measured.found().filter_map(displaced).collect();
    let parts = parts(comparison, moved.clone());
    match turned_together(comparison, &moved).filter(|_| parts.len() > 1) {
        Some(fault) => findings.fault(fault),
        None => {
            for part in &parts {
                if part.len() >= FEWEST_SLIPPED {
                    findings.fault(slipped(comparison, part));
                } else {
                    findings.faults.extend(part.iter().map(|hole| alone(comparison, hole)));
                }
            }
        }
    }
    for (id, hole) in measured.found() {
        if let Some(off) = second_circle_offset(comparison, hole).filter(|&off| off > tolerance) {
            let name = comparison.name(id);
            let by = comparison.length(off);
            let message = format!("the two circles of hole {name} are {by} off centre");
            findings.fault(comparison.diagnostic(Fault::MovedHole, &[id], message).by(off));
        }
    }
    if let Some((id, out)) = measured.furthest_out().filter(|_| measured.picture.is_some()) {
        let [out, usual] = [out * comparison.pitch, tolerance].map(|it| comparison.length(it));
        findings.note(format!(
            "The furthest hole out is {}, by {out}; {usual} is allowed.",
            comparison.name(id)
        ));
        let most = measured.found().map(|(_, hole)| allowed(hole)).fold(0.0, f64::max);
        if most > tolerance {
            let most = comparison.length(most);
            findings.note(format!(
                "The picture cannot show so little of every hole, and up to {most} was allowed."
            ));
        }
    }
    if measured.scale == Scale::Unknown
        && matches!(comparison.expected.tolerance, Some(Tolerance::Millimetres(_)))
    {
        let usual = mm(comparison.pitch);
        findings.note(format!(
            "Nothing gives the scale, so the tolerance was taken at the usual pitch of {usual}."
        ));
    }
    Ok(())
}

/// How far a hole's second circle is from its centre, if it has one.
pub fn second_circle_offset(comparison: &Comparison, hole: &MeasuredCircle) -> Option<f64> {
    let offsets =
        comparison.measured.second_circles.iter().map(|it| it.centre().distance(hole.centre()));
    offsets.reduce(f64::min).filter(|&off| off <= CONCENTRIC * comparison.pitch)
}

fn alone(comparison: &Comparison, hole: &Displacement) -> Diagnostic {
    let name = comparison.name(hole.id);
    let distance = hole.by.hypot();
    let place =
        comparison.whereabouts(hole.place).map_or(String::new(), |place| format!(", {place},"));
    let way = comparison.way(hole.place, hole.by);
    let way = way.map_or(String::new(), |way| format!(", toward the picture's {way}"));
    let message =
        format!("hole {name}{place} is {} from where it belongs{way}", comparison.length(distance));
    Diagnostic {
        at: vec![hole.place + hole.by],
        ..comparison.diagnostic(Fault::MovedHole, &[hole.id], message).by(distance)
    }
}

/// Runs of adjoining holes that are out by the same amount, the same way.
fn parts(comparison: &Comparison, mut rest: Vec<Displacement>) -> Vec<Vec<Displacement>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let mut part = vec![rest.remove(0)];
        let mut next = 0;
        let by = part[0].by;
        while let Some(&Displacement { place, .. }) = part.get(next) {
            part.extend(rest.extract_if(.., |other| {
                (other.by - by).hypot() <= comparison.place_tolerance
                    && other.place.distance(place) < ADJOINING * comparison.pitch
            }));
            next += 1;
        }
        part.sort_by_key(|hole| hole.id);
        parts.push(part);
    }
    parts
}

fn slipped(comparison: &Comparison, part: &[Displacement]) -> Diagnostic {
    let by = part.iter().map(|hole| hole.by).sum::<Vec2>() / part.len() as f64;
    if let Some(way) = comparison.way(part[0].place, by) {
        let how = format!("slipped {} toward the picture's {way}", comparison.length(by.hypot()));
        return together(comparison, part, &how).by(by.hypot());
    }
    let ways = [(by.x, "to the right", "to the left"), (by.y, "up", "down")];
    let ways: Vec<String> = ways
        .into_iter()
        // Less than this across the slip changes its length by under 0.2%.
        .filter(|(length, ..)| length.abs() > 0.05 * by.hypot())
        .map(|(length, forward, back)| {
            format!(
                "{} {}",
                comparison.length(length.abs()),
                if length > 0.0 { forward } else { back }
            )
        })
        .collect();
    let in_all = if ways.len() > 1 {
        format!(", {} in all", comparison.length(by.hypot()))
    } else {
        String::new()
    };
    together(comparison, part, &format!("slipped {}{in_all}", ways.join(" and "))).by(by.hypot())
}

/// One fault, if a single turn explains every hole that is out.
fn turned_together(comparison: &Comparison, moved: &[Displacement]) -> Option<Diagnostic> {
    let pairs: Vec<_> = moved.iter().map(|hole| (hole.place, hole.place + hole.by)).collect();
    let turn = fitting::similarity(Some(&pairs).filter(|pairs| pairs.len() >= FEWEST_TURNED)?)?;
    let [cos, sin, ..] = turn.as_coeffs();
    let is_turn = (cos.hypot(sin) - 1.0).abs() < 0.1 * sin.abs()
        && pairs.iter().all(|&(from, to)| (turn * from).distance(to) <= comparison.place_tolerance);
    let furthest = moved.iter().map(|hole| hole.by.hypot()).fold(0.0, f64::max);
    let how = format!(
        "turned {} degrees {}, which puts them up to {} out",
        decimal(sin.atan2(cos).abs().to_degrees(), 1),
        if sin < 0.0 { "clockwise" } else { "anticlockwise" },
        comparison.length(furthest)
    );
    is_turn.then(|| together(comparison, moved, &how).by(furthest))
}

fn together(comparison: &Comparison, part: &[Displacement], how: &str) -> Diagnostic {
    let ids: Vec<HoleId> = part.iter().map(|hole| hole.id).collect();
    let names: Vec<&str> = ids.iter().map(|&id| comparison.name(id)).collect();
    let message = format!("{} holes have {how}: {}", ids.len(), some_of(&names));
    comparison.diagnostic(Fault::MovedHole, &ids, message)
}

/// Says how to put the sheets right.
fn slipped_sheets(comparison: &Comparison, slip: &SlippedSheets, findings: &mut Findings) {
    let ids: Vec<HoleId> = (0..slip.is_loose.len()).filter(|&id| slip.is_loose[id]).collect();
    let middle =
        shapes::mean(&ids.iter().map(|&id| comparison.board.holes[id].at).collect::<Vec<_>>());
    let at = comparison.pose * middle;
    let shift = slip.shift_at(middle);
    let numbers: Vec<String> = slip.pages.iter().flatten().map(usize::to_string).collect();
    let place = comparison.whereabouts(at).unwrap_or_default();
    let (subject, it) = match (slip.count, spoken_list(&numbers, "and")) {
        (1, _) if numbers.is_empty() => (format!("the sheet {place} is"), "it"),
        (_, _) if numbers.is_empty() => (format!("the sheets {place} are"), "them"),
        (1, number) => (format!("sheet {number}, {place}, is"), "it"),
        (_, numbers) => (format!("sheets {numbers}, {place}, are"), "them"),
    };
    let mut cures = Vec::new();
    let is_to_scale = comparison.measured.scale != Scale::Unknown;
    if shift.hypot() > slip.distance / 3.0 {
        let length = if is_to_scale {
            // Nobody moves a sheet by thousandths of an inch.
            let length = shift.hypot() * comparison.pitch;
            match comparison.units() {
                Units::Inches => format!("{} ({}) ", Units::Inches.tape(length), mm(length)),
                Units::Millimetres => mm(length) + " ",
            }
        } else {
            String::new()
        };
        let step = comparison.pose * (middle - shift) - at;
        cures.push(format!(
            "move {it} {length}toward the picture's {}",
            comparison.way(at, step).unwrap_or_default()
        ));
        findings.arrows.push((at, step));
    }
    let is_turned = shift.hypot() < 0.75 * slip.distance;
    if is_turned {
        let way = if slip.turn > 0.0 { "clockwise" } else { "anticlockwise" };
        cures.push(format!("turn {it} {}° {way}", decimal(slip.turn.abs().to_degrees(), 2)));
    }
    let mut message =
        Message::from(format!("{subject} taped out of line: {}", cures.join(", and ")));
    if !is_to_scale {
        message.push(message!("; give ", Key::Pitch, " to learn how far"));
    }
    let distance = if is_turned { slip.distance } else { shift.hypot() };
    findings.fault(
        comparison.diagnostic(Fault::SlippedSheet, &ids, message).by(distance * comparison.pitch),
    );
}

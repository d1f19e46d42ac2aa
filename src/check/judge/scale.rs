//! Faults of the board as a whole: in the wrong unit, mirrored, stretched, or of the wrong size.

use std::ops::Range;

use kurbo::{Affine, Vec2};

use super::picture_scale::SAME_PITCH;
use super::{Answer, Comparison, Diagnostic, Findings, Skip, blank};
use crate::Error;
use crate::board::HoleId;
use crate::design::{Blank, Key};
use crate::fault::Fault;
use crate::geometry::{INCH, Units, decimal, fitting};
use crate::measure::measured::{MeasuredBoard, PrintScale, SURE, Scale};
use crate::measure::read::FileUnit;
use crate::message::{Message, message};

/// How far each thing puts the worst hole out, in millimetres.
#[derive(Clone, Copy)]
pub struct ScaleError {
    stretch: f64,
    size: f64,
    both: f64,
    allowed: f64,
    /// The pose that the board should have.
    true_pose: Affine,
}

impl ScaleError {
    pub fn of(measured: &MeasuredBoard, true_pitch: f64, tolerance: f64) -> Self {
        let MeasuredBoard { pose, rigid, board, .. } = measured;
        let worst = |other: Affine| {
            let errors = board.holes.iter().map(|hole| (*pose * hole.at).distance(other * hole.at));
            errors.fold(0.0, f64::max)
        };
        let true_pose = *rigid * Affine::scale(true_pitch / rigid.determinant().abs().sqrt());
        let uncertainty = if let Scale::Measured(error) = measured.scale { error } else { 0.0 };
        Self {
            stretch: worst(*rigid),
            size: (measured.pitch() - true_pitch).abs() * board.reach(),
            both: worst(true_pose),
            allowed: tolerance.max(SURE * uncertainty * board.reach() * true_pitch),
            true_pose,
        }
    }

    pub fn is_too_great(&self) -> bool {
        self.stretch.max(self.size) > self.allowed
    }
}

pub fn mirrored() -> Diagnostic {
    let message = "the board is a mirror image, so play would run the wrong way round";
    Diagnostic::new(Fault::Mirrored, message)
}

pub fn judge(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let Comparison { measured, expected, scale_error: error, .. } = *comparison;
    // A board with no direction of play is its own mirror image.
    if measured.pose.determinant() < 0.0 && !comparison.board.markings.arrows.is_empty() {
        findings.fault(mirrored());
    }
    if matches!(measured.scale, Scale::Assumed | Scale::Unknown) {
        let is_another = |meant: &f64| (comparison.pitch / meant - 1.0).abs() >= SAME_PITCH;
        if let Some(meant) =
            expected.pitch.filter(|it| measured.scale == Scale::Assumed && is_another(it))
        {
            let fault = made_for_another_pitch(comparison, comparison.pitch, meant);
            findings.fault(Diagnostic::new(Fault::WrongScale, fault).by(error.both));
            return Ok(());
        }
        // Only holes that came out oval give a photo's pose any stretch.
        if error.stretch > error.allowed {
            let (most, least) = fitting::stretches(measured.pose);
            let message = format!(
                "the board is stretched: its holes are round, and their rows lie {} further apart one way than the other",
                percent(most - least, least)
            );
            findings.fault(Diagnostic::new(Fault::Stretched, message).by(error.stretch));
        }
        by_hand(comparison, findings);
        let why = "a photo cannot prove scale or stretch";
        return Err(Skip::Unchecked(why.into(), Some("measure by hand".into())));
    }
    if findings.has(Fault::UnlikelyUnit) {
        return Err(Skip::unchecked("the unit is wrong"));
    }
    describe_print(comparison, findings);
    if error.is_too_great() {
        let is_in_doubt = measured.scale == Scale::Guessed && !comparison.is_ours();
        let fault = if error.stretch > error.allowed {
            stretched(comparison)
        } else {
            wrong_size(comparison)
        };
        if is_in_doubt && fault.fault == Fault::WrongScale {
            return Err(unit_in_doubt(fault.message));
        }
        findings.fault(fault.by(error.both));
        // The picture shows both, if they are near enough in size.
        if (0.1..10.0).contains(&(error.true_pose.determinant() / measured.pose.determinant())) {
            findings.true_places =
                comparison.board.holes.iter().map(|it| error.true_pose * it.at).collect();
        }
    } else if expected.is_scaled_by_blank && !blank::is_shown(comparison) {
        by_our_own_boards(comparison, findings)?;
    }
    if measured.scale == Scale::Guessed {
        Err(Skip::unchecked("the file does not state its unit"))
    } else if !expected.has_a_size() {
        Err(Skip::Unchecked("no size was given".into(), Some(message!("give ", Key::Size))))
    } else {
        Ok(())
    }
}

/// A size that is wrong in a unit that was only guessed may be right in another.
pub fn unit_in_doubt(as_guessed: Message) -> Skip {
    let message =
        message!("the file does not state its unit, and as that was guessed, ", as_guessed);
    Skip::Undecided(
        Error::new(message).with_hint("export it again, sized in millimetres or inches"),
    )
}

/// With no edge to hold a size against, only holes that match our board of that size prove it.
fn by_our_own_boards(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let is_it = |(_, pitch): &(Blank, f64)| {
        (pitch - comparison.pitch).abs() * comparison.board.reach()
            <= comparison.scale_error.allowed
    };
    let ours = comparison.expected.blanks_of_stated_size(comparison.board);
    let Some((blank, _)) = ours.into_iter().find(is_it) else {
        let message = format!(
            "the file shows no edge to measure, and its pitch of {} is not that of our board of the size given",
            comparison.length(comparison.pitch)
        );
        let hint = message!(
            "give ",
            Key::Pitch,
            ", the distance from one hole to the next that it should have"
        );
        return Err(Skip::Undecided(Error::new(message).with_hint(hint)));
    };
    let ours = comparison.described(blank);
    findings.note(match comparison.measured.scale {
        Scale::Guessed => format!("No edge is shown, so it is sized as our {ours} board is."),
        _ => format!("No edge is shown, but the holes lie as they do on our {ours} board."),
    });
    Ok(())
}

fn percent(length: f64, of: f64) -> String {
    format!("{}%", decimal(100.0 * length / of, 1))
}

fn stretched(comparison: &Comparison) -> Diagnostic {
    let measured = comparison.measured;
    let out = comparison.length(comparison.scale_error.both);
    let [a, b, c, d, ..] = measured.pose.as_coeffs();
    let (most, least) = fitting::stretches(measured.pose);
    let skew = Vec2::new(a, b).normalize().dot(Vec2::new(c, d).normalize()).asin().abs();
    let is_skewed =
        skew / 2.0 * comparison.board.reach() * comparison.pitch > comparison.scale_error.allowed;
    let how = match (measured.print(), comparison.expected.pitch) {
        (Some(print), _) if !is_skewed => {
            return Diagnostic::new(Fault::Stretched, misprinted(comparison, print));
        }
        (Some(_), _) => {
            let message = format!(
                "the page is {}° out of square, and the board's outer holes would be {out} out: no \
                 correction can mend that, so feed the paper straight or try another printer",
                decimal(skew.to_degrees(), 2)
            );
            return Diagnostic::new(Fault::Stretched, message);
        }
        (None, Some(pitch)) if !is_skewed => {
            format!(
                "{} of true size across and {} down",
                percent(a.hypot(b), pitch),
                percent(c.hypot(d), pitch)
            )
        }
        (None, _) => format!("{} as long one way as the other", percent(most, least)),
    };
    let message =
        format!("the board is stretched: it is {how}, which puts the outer holes up to {out} out");
    Diagnostic::new(Fault::Stretched, message)
}

fn wrong_size(comparison: &Comparison) -> Diagnostic {
    let pitch = comparison.pitch;
    let made_for = comparison.true_pitch();
    let meant = comparison.expected.pitch.unwrap_or(pitch);
    let show = |length| comparison.length(length);
    let message = match comparison.measured.print() {
        _ if comparison.is_ours() && (made_for / meant - 1.0).abs() > 1e-4 => {
            made_for_another_pitch(comparison, made_for, meant)
        }
        Some(print) => misprinted(comparison, print),
        None => format!(
            "the board is at {} scale: the pitch is {}, not {}, which puts the outer holes {} out",
            percent(pitch, meant),
            show(pitch),
            show(meant),
            show(comparison.scale_error.both)
        )
        .into(),
    };
    Diagnostic::new(Fault::WrongScale, message)
}

fn made_for_another_pitch(comparison: &Comparison, made_for: f64, meant: f64) -> Message {
    let [made_for, meant] = [made_for, meant].map(|pitch| comparison.length(pitch));
    format!("this is another board: it was made for a pitch of {made_for}, not {meant}").into()
}

fn misprinted(comparison: &Comparison, print: &PrintScale) -> Message {
    let mut message = Message::from(format!(
        "the page is printed at {}, and the board's outer holes would be {} out: print at 100% (\"Actual size\")",
        each_edge(print.printed),
        comparison.length(comparison.scale_error.both)
    ));
    if let Some(readings) = print.ruler_readings() {
        message.push(message!(", or if you did, make it again with ", Key::Measured.to(readings)));
    }
    message
}

fn describe_print(comparison: &Comparison, findings: &mut Findings) {
    let Some(print) = comparison.measured.print() else { return };
    let printed = each_edge(print.printed);
    findings.note(format!(
        "It is printed at {printed}. That takes the scanner's own scale to be true."
    ));
    if print.printed != print.printer {
        let printer = each_edge(print.printer);
        findings.note(format!(
            "It was made with a printer correction. Without one, the printer gives {printer}."
        ));
    }
    if let Some(readings) = print.ruler_readings() {
        let ruler = format!(", for rulers of {}.", Units::Millimetres.show(print.ruler_mm));
        findings.note(message!(
            "The value for this printer is ",
            Key::Measured.to(readings),
            ruler
        ));
    }
    if comparison.scale_error.allowed > comparison.place_tolerance {
        let least = comparison.length(comparison.scale_error.allowed);
        findings.note(format!("This scan cannot show an error of scale under {least}."));
    }
}

fn each_edge(scales: [f64; 2]) -> String {
    let [short, long] = scales.map(|scale| decimal(100.0 * scale, 2));
    format!("{short}% along the paper's short edge and {long}% along its long edge")
}

/// The two distances, across and down, that prove what a photo cannot.
fn by_hand(comparison: &Comparison, findings: &mut Findings) {
    const LEAD: &str = "A photo cannot prove scale or stretch";
    if comparison.measured.scale == Scale::Unknown {
        let ask = ", the distance from one hole to the next that you meant, to get two lengths to measure and every figure in millimetres.";
        return findings.note(message!(LEAD, ". Give ", Key::Pitch, ask));
    }
    let board = comparison.board;
    let units = Units::of_size(comparison.pitch);
    let [across, down] = [board.spans[0], board.spans[1]].map(|ends: [HoleId; 2]| {
        findings.labels.extend(ends.map(|id| (comparison.place(id), comparison.name(id).into())));
        let [from, to] = ends.map(|id| &board.holes[id]);
        let mm = from.at.distance(to.at) * comparison.pitch;
        format!(
            "hole {} to hole {} must be {} ({})",
            from.name,
            to.name,
            units.tape(mm),
            units.other().tape(mm)
        )
    });
    findings
        .note(format!("{LEAD}, so measure by hand, from centre to centre: {across}, and {down}."));
}

/// From a travel set's pins to a board for a lawn.
const LIKELY_PITCH_MM: Range<f64> = 4.0..500.0;
const TYPICAL_PITCH_MM: f64 = 22.0;
/// A pitch within this share of the one that the user states is meant, however odd.
const AS_STATED: f64 = 0.2;
const UNITS: [(&str, f64); 4] =
    [("millimetres", 1.0), ("inches", INCH), ("centimetres", 10.0), ("metres", 1000.0)];

/// A board far too small or too large to be meant has the wrong unit, or none. Our own files store
/// their pitch, so there a wrong unit shows as a wrong scale.
pub fn judge_unit(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let measured = comparison.measured;
    let expected = comparison.expected;
    if !comparison.is_ours() && measured.picture.is_none() {
        let intended = expected.likely_pitches(comparison.board).first().copied();
        findings.faults.extend(unlikely_unit(measured.marks.unit, comparison.pitch, intended));
    }
    Ok(())
}

/// `pitch` is as measured and `intended` as the user states it, both in millimetres.
fn unlikely_unit(unit: FileUnit, pitch: f64, intended: Option<f64>) -> Option<Diagnostic> {
    let (FileUnit::Declared(taken) | FileUnit::Guessed(taken)) = unit else { return None };
    let misfit = |pitch: f64| (pitch / intended.unwrap_or(TYPICAL_PITCH_MM)).ln().abs();
    if LIKELY_PITCH_MM.contains(&pitch) || misfit(pitch) < AS_STATED {
        return None;
    }
    let readings = UNITS.into_iter().map(|(name, mm)| (name, pitch / taken * mm));
    let likeliest = readings
        .filter(|(_, pitch)| LIKELY_PITCH_MM.contains(pitch))
        .min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1)));
    let advice = likeliest.map_or("export it again at full size".into(), |(name, pitch)| {
        format!(
            "if it was drawn in {name}, the pitch is {} mm, so export it again with {name} as its unit",
            decimal(pitch, 2)
        )
    });
    let (shown, how) = if pitch < LIKELY_PITCH_MM.start {
        (format!("{} mm", decimal(pitch, 3)), "small")
    } else {
        (format!("{} m", decimal(pitch / 1000.0, 2)), "large")
    };
    Some(Diagnostic::new(
        Fault::UnlikelyUnit,
        format!("a pitch of {shown} is too {how} for a board: {advice}"),
    ))
}

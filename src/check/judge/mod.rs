//! Compares a measured board with what was expected. Every rule sees every kind of input, and
//! answers either that it checked, with any faults, or that it did not, with the reason.

mod arrows;
mod base;
mod blank;
mod comparison;
mod depths;
mod edge;
mod engraving;
mod findings;
mod games;
mod guides;
mod holes;
mod job;
mod layers;
mod lines;
mod names;
mod no_board;
mod pages;
mod paint;
mod picture_scale;
mod pieces;
mod places;
mod program;
mod scale;
mod scoring;
mod sizes;
mod storage;
mod words;

pub use blank::factor_to_size;
pub use findings::{Answer, Diagnostic, Findings, Skip, some_of};
pub use games::play;
pub use picture_scale::PictureScale;
pub use pieces::is_misfit;

use self::comparison::Comparison;
use crate::Result;
use crate::design::Key;

use super::expected::Expected;
use crate::measure::measured::{MeasuredBoard, Measurement};

/// One thing that a check proves.
pub struct Rule {
    /// What the verdict calls it.
    pub name: &'static str,
    /// Whether the verdict names it once it is checked. It is always named if it could not be.
    pub is_headline: bool,
    /// The settings that it holds the board against.
    pub reads: &'static [Key],
    run: RuleFn,
}

type RuleFn = fn(&Comparison, &mut Findings) -> Answer;

const fn quiet(name: &'static str, run: RuleFn) -> Rule {
    Rule { name, is_headline: false, reads: &[], run }
}

const fn headline(name: &'static str, run: RuleFn) -> Rule {
    Rule { is_headline: true, ..quiet(name, run) }
}

impl Rule {
    const fn reading(self, reads: &'static [Key]) -> Self {
        Self { reads, ..self }
    }
}

/// In running order: a later rule may stand down where it would only repeat an earlier fault.
const RULES: &[&Rule] = &[
    &quiet("pages", pages::judge),
    &quiet("unit", scale::judge_unit),
    &headline("blank", blank::judge).reading(&[Key::Size, Key::Shape, Key::Corner]),
    SCALE,
    &quiet("origin", program::judge),
    &quiet("the machine's words", words::judge).reading(&[Key::Model]),
    &quiet("the machine's modes", words::judge_modes),
    HOLES,
    &quiet("places", places::judge),
    SIZES,
    &quiet("names", names::judge),
    DEPTHS,
    LINES,
    PAINT,
    &quiet("punch marks and centre lines", guides::judge),
    &headline("arrows", arrows::judge),
    &quiet("scored regions", scoring::judge_regions),
    &headline("inscription", scoring::judge_inscription).reading(&[Key::Inscription, Key::Font]),
    &headline("storage", storage::judge).reading(&[Key::Storage]),
    EDGE,
    &quiet("layers", layers::judge).reading(&[Key::Model]),
    &quiet("stray burns", scoring::judge_strays),
    &headline("engraving", engraving::judge).reading(&[Key::Font]),
    &headline("pins", job::judge_pins),
    &headline("tabs", job::judge_holding),
    &quiet("speeds and passes", job::judge_speeds),
    &quiet("the rest of the job", job::judge_completeness),
    &quiet("walls", pieces::judge_walls),
    &headline("pieces", pieces::judge).reading(&[Key::Piece, Key::Shank]),
];

/// The rules that the report asks about by name.
pub const HOLES: &Rule = &headline("holes", holes::judge).reading(&[
    Key::Game,
    Key::Layout,
    Key::Track,
    Key::SeatColours,
]);
pub const SCALE: &Rule = &headline("scale", scale::judge).reading(&[Key::Pitch, Key::Size]);
pub const EDGE: &Rule = &headline("edge", edge::judge);
pub const LINES: &Rule = &headline("lines", lines::judge);
pub const PAINT: &Rule = &headline("paint", paint::judge);
pub const SIZES: &Rule = &quiet("hole sizes", sizes::judge).reading(&[Key::Hole]);
pub const DEPTHS: &Rule = &headline("depth", depths::judge).reading(&[
    Key::Depth,
    Key::Bit,
    Key::Thickness,
    Key::Material,
]);

/// Every rule but the games, on every board in the file.
pub fn judge(measurement: &Measurement, expected: &Expected) -> Result<Findings> {
    if expected.file.as_ref().is_some_and(|file| file.record.is_a_base()) {
        return base::judge(&measurement.marks, expected);
    }
    let Some((first, others)) = measurement.boards.split_first() else {
        return no_board::explain(measurement, expected);
    };
    if others.is_empty()
        && names::is_another_track(first)
        && let Some(error) = names::unknown_board(&measurement.marks, expected)
    {
        return Err(error);
    }
    let of_board = |measured: &MeasuredBoard| {
        let mut findings = Findings::default();
        if let Some(fault) = no_board::another_board(measured, expected) {
            findings.fault(fault);
            return findings;
        }
        let comparison = Comparison::new(measured, &measurement.pages, expected);
        for &rule in RULES {
            let answer = (rule.run)(&comparison, &mut findings);
            findings.answers.push((rule, answer));
        }
        findings
    };
    let mut findings = of_board(first);
    let count = measurement.boards.len();
    if count > 1 {
        let label = |number: usize| format!("board {number} of {count}, from the left: ");
        findings.prefix_faults(&label(1));
        (2..)
            .zip(others)
            .for_each(|(number, other)| findings.add_board(of_board(other), &label(number)));
        if expected.file.is_none() {
            for (rule, answer) in &mut findings.answers {
                let is_an_extra =
                    rule.reads.iter().any(|it| [Key::Inscription, Key::Storage].contains(it));
                if is_an_extra && matches!(answer, Err(Skip::Inapplicable(_))) {
                    *answer = Err(Skip::unchecked(
                        "a file of several boards does not say what each should have",
                    ));
                }
            }
        }
        findings.note(format!(
            "The file holds {count} boards. All were checked; the figures and games are those of the leftmost."
        ));
    }
    Ok(findings)
}

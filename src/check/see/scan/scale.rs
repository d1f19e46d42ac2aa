//! The printer's scale, the value that corrects it, and whether it needs correcting.

use kurbo::{Affine, Point, Vec2};

use super::glass::Glass;
use super::page::Page;
use crate::check::Problem;
use crate::fault::Fault;
use crate::geometry::{Units, decimal};
use crate::print::{Printer, oriented, ruler};

/// Pairs are along the paper's short and long edge.
pub(super) struct Scale {
    /// Of this print, with any correction that it was made with.
    printed: [f64; 2],
    /// Of the printer, left to itself.
    printer: [f64; 2],
    /// In radians: how far the print's axes are from square.
    skew: f64,
    ruler_mm: f64,
}

impl Scale {
    /// `pose` is from the board to the pixels.
    pub fn of(glass: &Glass, page: &Page, pose: Affine) -> Self {
        let [a, b, c, d, ..] = (glass.resolution().inverse() * pose).as_coeffs();
        let (x, y) = (Vec2::new(a, b), Vec2::new(c, d));
        let printed = oriented([x.hypot(), y.hypot()], page.stamp.landscape);
        let printer = [0, 1].map(|edge| printed[edge] / page.stamp.subject.correction[edge]);
        let skew = x.normalize().dot(y.normalize()).asin().abs();
        Self { printed, printer, skew, ruler_mm: ruler_length(glass, page, pose) }
    }

    pub fn pitch(&self, page: &Page) -> f64 {
        page.pitch() * (self.printed[0] * self.printed[1]).sqrt()
    }

    /// What the rulers of an uncorrected print would read, if `--measured` would take that.
    pub fn measured(&self) -> Option<String> {
        let [short, long] = self.printer.map(|scale| decimal(scale * self.ruler_mm, 2));
        let can_correct = self.printer.into_iter().all(Printer::can_correct);
        can_correct.then(|| format!("{short}x{long}mm"))
    }

    pub fn described(&self) -> String {
        each_edge(self.printed)
    }

    pub fn notes(&self, page: &Page) -> Vec<String> {
        let mut notes = vec![format!(
            "It is printed at {}. That takes the scanner's own scale to be true.",
            self.described()
        )];
        if page.stamp.subject.correction != [1.0; 2] {
            notes.push(format!(
                "It was made with a printer correction. Without one, the printer gives {}.",
                each_edge(self.printer)
            ));
        }
        notes.extend(self.measured().map(|measured| {
            let ruler = Units::Millimetres.show(self.ruler_mm);
            format!("The value for this printer is --measured {measured}, for rulers of {ruler}.")
        }));
        notes
    }

    /// Each counts once it puts some hole of the whole board further out than `tolerance`.
    pub fn faults(&self, page: &Page, tolerance: f64) -> Vec<Problem> {
        let worst = |map: Affine| {
            let places = (0..page.board.holes.len()).map(|hole| page.place(hole));
            places.map(|at| (map * at).distance(at)).fold(0.0, f64::max)
        };
        let length = |mm: f64| format!("{} mm", decimal(mm, 2));
        let meant = page.meant_pitch / page.pitch();
        let [x, y] = oriented(self.printed, page.stamp.landscape).map(|scale| scale / meant);
        let out = meant * worst(Affine::scale_non_uniform(x, y));
        let mut problems = Vec::new();
        if out > tolerance {
            let uneven = worst(Affine::scale_non_uniform((x / y).sqrt(), (y / x).sqrt()));
            let fault = if uneven > tolerance { Fault::Stretched } else { Fault::WrongScale };
            let remedy = match self.measured() {
                Some(measured) => format!(
                    "print at 100% (\"Actual size\"), or if you did, make it again with \
                     --measured {measured}"
                ),
                None => "print it again at 100% (\"Actual size\")".into(),
            };
            let message = if (meant - 1.0).abs() > 1e-4 {
                let [made, meant] = [page.pitch(), page.meant_pitch].map(length);
                format!(
                    "the page is of another board: it was made for a pitch of {made}, not {meant}"
                )
            } else {
                format!(
                    "the page is printed at {}, and the board's outer holes would be {} out: {remedy}",
                    self.described(),
                    length(out)
                )
            };
            problems.push(Problem::new(fault, message).by(out));
        }
        let out = worst(Affine::skew(self.skew / 2.0, self.skew / 2.0));
        if out > tolerance {
            let message = format!(
                "the page is {}° out of square, and the board's outer holes would be {} out: \
                 --measured cannot mend that, so feed the paper straight or try another printer",
                decimal(self.skew.to_degrees(), 2),
                length(out)
            );
            problems.push(Problem::new(Fault::Stretched, message).by(out));
        }
        problems
    }
}

fn each_edge(scales: [f64; 2]) -> String {
    let [short, long] = scales.map(|scale| decimal(100.0 * scale, 2));
    format!("{short}% along the paper's short edge and {long}% along its long edge")
}

/// `--measured` is read against the paper's ruler, and the stamp does not say which that is. So
/// the short one is looked for in the stamp's strip, as an unbroken line of its length.
fn ruler_length(glass: &Glass, page: &Page, pose: Affine) -> f64 {
    const STEP: f64 = 0.25;
    /// In steps: further than a short ruler ever starts from its stamp.
    const FURTHEST: u32 = 1600;
    let has_line_of = |length: f64| {
        let lines = [Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)].into_iter().flat_map(|way| {
            (-80..=80).map(move |tenths| (way, way.turn_90() * (f64::from(tenths) / 10.0)))
        });
        lines.into_iter().any(|(way, aside)| {
            let at = |step: u32| -> Point {
                page.stamp.centre + aside + way * (25.0 - f64::from(step) * STEP)
            };
            let is_inked = |step| glass.brightness(pose * at(step)) < 0.85 * glass.paper;
            let inked: Vec<bool> = (0..FURTHEST).map(is_inked).collect();
            let mut runs = inked.split(|is_inked| !is_inked);
            runs.any(|run| (run.len() as f64 * STEP - length).abs() < 1.5)
        })
    };
    let is_short = !page.stamp.one_piece && has_line_of(ruler::SHORT) && !has_line_of(ruler::USUAL);
    if is_short { ruler::SHORT } else { ruler::USUAL }
}

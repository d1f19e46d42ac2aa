//! Machine settings that will give a file, but may spoil the work or hurt someone.

use super::File;
use super::SheetKind::{self, Coupon, Cut, Jig};
use super::catalogue::Draw;
use super::job::Job;
use crate::Error;
use crate::design::{Bit, Cutter, Design, Key, Material};
use crate::formats::Format;
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::message::message;

/// What a laser takes out of sheet stock, in millimetres.
const LIKELY_KERF: std::ops::RangeInclusive<f64> = 0.03..=0.6;
const USUAL_KERF: Length = Length::millimetres(0.15);
/// The longest collar among the usual guide bushings.
const LONGEST_COLLAR: f64 = INCH * 9.0 / 16.0;
/// The widest shank that a trim router takes. Plunging more strains a hobby machine.
const WIDEST_EASY_PLUNGE: f64 = 8.0;

/// About the files of one face.
pub(super) fn of_files(job: &Job, files: &[File]) -> Vec<Error> {
    let has = |sheet| files.iter().any(|file| file.sheet == sheet);
    // A jig may be cut by laser, whatever the board is made of.
    let is_for_jig = has(Jig) && !has(Cut);
    let mut warnings = Vec::from_iter(unlikely_kerf(&job.design));
    warnings.extend(misplaced_kerf(&job.design).filter(|_| !is_for_jig));
    warnings.extend(thin_jig(&job.design).filter(|_| has(Jig)));
    for sheet in [Cut, Jig, Coupon] {
        if files.iter().any(|file| file.sheet == sheet && file.format == Format::Gcode)
            && let Some(cutter) = cutter(job, sheet)
        {
            warnings.extend(too_fast(&job.design, cutter));
            warnings.extend(heavy_plunge(&job.design, cutter));
        }
    }
    warnings
}

/// About what the user has set, before any file is chosen.
pub(super) fn of_settings(job: &Job) -> Vec<Error> {
    let design = &job.design;
    let cutter = design.machine.spindle.and_then(|_| cutter(job, Cut));
    let speed = cutter.and_then(|cutter| too_fast(design, cutter));
    [unlikely_kerf(design), misplaced_kerf(design), thin_jig(design), speed]
        .into_iter()
        .flatten()
        .collect()
}

/// What a router would cut this sheet with. `None` if the job is not for a router.
fn cutter(job: &Job, sheet: SheetKind) -> Option<Cutter> {
    let design = &job.design;
    if (is_for_laser(design) && design.machine.tool.is_none()) || design.is_paper() {
        return None;
    }
    let (Draw::Parts(draw) | Draw::Either(_, draw)) = sheet.draw() else { return None };
    let part = draw(&job.sheet()).ok()?.into_iter().next()?;
    let widths = part.template.drawing.holes().map(|hole| hole.diameter);
    Some(Cutter::new(&design.machine, part.bore, widths))
}

fn too_fast(design: &Design, cutter: Cutter) -> Option<Error> {
    let (rpm, most) = (cutter.rpm(&design.machine), cutter.fastest_rpm());
    (rpm > most).then(|| {
        let (size, name) = (design.units.as_sold(cutter.tool.cutter), cutter.name());
        Error::new(format!("{rpm} rpm is too fast for a {size} {name}, which takes {most} at most"))
            .with_fix(vec![Key::Spindle.to(most)])
            .about(Key::Spindle)
    })
}

fn heavy_plunge(design: &Design, cutter: Cutter) -> Option<Error> {
    if !cutter.is_drill || cutter.tool.cutter <= WIDEST_EASY_PLUNGE + EPSILON {
        return None;
    }
    let warning = Error::new(format!(
        "this plunges a {} tool, which needs a stiff machine that can turn as slowly as {} rpm; \
         a smaller end mill can cut the same holes at a router's speed",
        design.units.as_sold(cutter.tool.cutter),
        cutter.fastest_rpm()
    ));
    let mill =
        Units::of_size(cutter.tool.cutter).pick(Length::inches(0.25), Length::millimetres(6.0));
    let flat = (cutter.tool.bit != Bit::Flat).then(|| Key::Bit.to("flat"));
    Some(warning.with_fix(flat.into_iter().chain([Key::Tool.to(mill)]).collect()).about(Key::Tool))
}

fn unlikely_kerf(design: &Design) -> Option<Error> {
    let kerf = design.machine.kerf;
    (kerf > 0.0 && !LIKELY_KERF.contains(&kerf)).then(|| {
        Error::new(format!(
            "a kerf of {} is unlikely: most lasers cut 0.1 to 0.3 mm wide",
            Units::Millimetres.show(kerf)
        ))
        .with_hint(message!("check its unit; a router's cutter is ", Key::Tool))
        .with_fix(if is_for_laser(design) { vec![Key::Kerf.to(USUAL_KERF)] } else { Vec::new() })
        .about(Key::Kerf)
    })
}

fn is_for_laser(design: &Design) -> bool {
    design.stock.material() == Material::Laser
}

fn misplaced_kerf(design: &Design) -> Option<Error> {
    (design.machine.kerf > 0.0 && !is_for_laser(design)).then(|| {
        Error::new(format!(
            "a kerf is for a laser, and this board is {}: holes in its cutting SVG and DXF are \
             drawn {} too small for any other tool",
            design.stock.material().noun(),
            Units::Millimetres.show(design.machine.kerf)
        ))
        .with_hint(message!("leave the kerf out, or use ", Key::Material.to("laser")))
        .about(Key::Kerf)
    })
}

fn thin_jig(design: &Design) -> Option<Error> {
    let thickness = design.machine.jig_thickness;
    (design.machine.bushing.is_some() && thickness < LONGEST_COLLAR - EPSILON).then(|| {
        Error::new(format!(
            "a jig of {} is thinner than a bushing's collar, which may be {} long and would \
             then stand on the board",
            design.units.both(thickness),
            design.units.both(LONGEST_COLLAR)
        ))
        .with_fix(vec![Key::JigThickness.to(Length::inches(0.625))])
        .with_hint("or measure your collar, and keep this thickness if the collar is shorter")
        .about(Key::JigThickness)
    })
}

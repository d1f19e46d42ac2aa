//! The steps in order, and those for printing a template, drilling by hand and finishing.

use super::shopping::template_pages;
use super::{GuideStep, Instruction, back, blank, job, lid_box, panels};
use crate::board::HoleId;
use crate::design::{
    BACKER, Bit, Design, HandBit, Material, Method, Paper, Piece, SOUND_FLOOR, Surface,
};
use crate::plan::{Face, Plan};
use crate::sheets::Sheet;

const OIL: &str = "Solid wood may be left bare, or oiled. Oil it last, since paint and ink will not \
                   take on oil. Dry oily rags flat, outdoors: in a heap they can catch fire.";

pub(super) fn steps(plan: &Plan) -> Vec<Instruction> {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let design = sheet.design;
    let checked = vec![check_the_holes(sheet)];
    let joined = Vec::from_iter(panels::joining(face));
    let mut steps = match sheet.design.method {
        Method::Paper => return [printing(sheet, "play"), paper(sheet)].concat(),
        Method::Hand => {
            [printing(sheet, "drill"), backing_first(sheet), blank::steps(sheet), drilling(sheet)]
                .concat()
        }
        Method::Router => {
            let mut job = job::router(plan);
            job.splice(1..1, backing_first(sheet));
            [job, joined, checked].concat()
        }
        Method::Laser => [job::laser(face), joined, checked].concat(),
        Method::Printer => {
            let built = [job::printer(face), joined, checked].concat();
            return built
                .into_iter()
                .chain(blank::framing(sheet))
                .chain(lid_box::steps(face))
                .chain(finishing(sheet))
                .chain(plan.back.as_ref().and_then(back::painting))
                .chain(plan.faces().filter_map(making_the_pegs).take(1))
                .chain(lid_box::packing(sheet))
                .collect();
        }
    };
    if design.stock.material() == Material::Laser {
        steps.push((GuideStep::Glue, laminating(design)));
    }
    if design.has_backer() && !design.stock.is_backed_first() {
        steps.push((
            GuideStep::GlueOnTheBacker,
            "Sand the back flat, and spread glue thinly on it, clear of the holes. Set it on the \
             backer, and clamp it flat overnight. Then trim the backer flush all round."
                .into(),
        ));
    }
    steps.extend(
        plan.back.iter().filter(|_| design.method == Method::Hand).flat_map(back::drilling),
    );
    steps.extend(blank::framing(sheet));
    steps.extend(lid_box::steps(face));
    steps.extend(blank::round_the_corners(sheet));
    steps.extend(finishing(sheet));
    // Both faces are painted before the last step, which is the finish.
    steps.splice(steps.len() - 1..steps.len() - 1, plan.back.as_ref().and_then(back::painting));
    steps.extend(making_the_pegs(face));
    steps.extend(lid_box::packing(sheet));
    steps
}

fn making_the_pegs(face: &Face) -> Option<Instruction> {
    let design = &face.design;
    if design.prints_pegs() {
        let first = job::file_name(face, &format!("pieces-{}.3mf", design.pieces_by_colour()[0].0));
        let text = format!(
            "Print {first} and the other plates, each in its own colour. The pegs stand on their heads, and need no supports."
        );
        return Some((GuideStep::PrintThePegs, text));
    }
    let text = "Saw the dowel to the length in the cut list, against a stop. Round both ends with sandpaper, and dip the upper half of each peg in its colour.";
    design.takes_dowels().then(|| (GuideStep::CutThePegs, text.into()))
}

fn laminating(design: &Design) -> String {
    let layers = design.stock.layers();
    if layers == 1 {
        return "Spread glue thinly under the top, clear of the holes. Set it on the base with the \
                edges flush, and leave it under a flat weight."
            .into();
    }
    let lining_up = match design.piece {
        Piece::Peg { .. } => {
            "Stand a {piece} in four holes far apart, to line them up while the glue sets, and turn each now and then so that it does not stick."
        }
        Piece::Marble | Piece::Counter => {
            "Line up their edges and holes, and tape them round the edge."
        }
    };
    format!(
        "Spread glue thinly under each of the {layers} pierced layers, clear of the holes, and stack \
         them on the base with the scored one on top. {lining_up} Leave the stack flat, under weights."
    )
}

fn backing_first(sheet: &Sheet) -> Vec<Instruction> {
    let text = "The bit’s centre spur would come through this stock, or nearly, so it needs a second \
                sheet to go into. Before you cut the blank to size, spread glue over the stock’s \
                whole underside, and press it on the backer under a flat weight overnight.";
    Vec::from_iter(
        sheet.design.stock.is_backed_first().then(|| (GuideStep::GlueOnTheBacker, text.into())),
    )
}

/// The longest spur that leaves the underside whole, under a floor this deep.
pub(super) fn longest_spur(design: &Design, depth: f64) -> f64 {
    let backer = if design.stock.is_backed_first() { BACKER } else { 0.0 };
    design.stock.thickness() + backer - depth - SOUND_FLOOR
}

/// How fast a bit may turn, and whether it can be held.
pub(super) fn handling(bit: HandBit) -> String {
    let speed = format!("Run it at no more than {} rpm.", bit.fastest_rpm());
    match (bit.needs_a_press(), bit.kind.is_drill()) {
        (true, true) => format!(
            "{speed} Use a drill press, with the blank clamped: so large a bit would tear a hand drill from your grip."
        ),
        (true, false) => format!(
            "{speed} So large a bit needs a heavy router with a speed control, its base clamped in place for each plunge."
        ),
        (false, _) => speed,
    }
}

fn drilling(sheet: &Sheet) -> Vec<Instruction> {
    let design = sheet.design;
    let units = sheet.units();
    let bore = design.stock.bore();
    let count = sheet.board().holes.len();
    let depth = units.size(bore.depth);
    let wells = if design.storage.is_some() { ", and one for each well," } else { "" };
    let stop = match bore.bit {
        _ if bore.through => format!(
            "These holes go right through, so set it just past {}, into the waste board.",
            units.size(bore.deepest())
        ),
        Bit::Flat => format!("Set it for a flat floor {depth} below the face."),
        Bit::Twist => format!(
            "Set it so that the drill’s shoulder stops {depth} below the face; the point goes on \
             to {}.",
            units.fine(bore.deepest())
        ),
        Bit::Ball => format!(
            "Set it for a {} {depth} deep, which leaves a rim {} across.",
            if design.has_bowls() { "bowl" } else { "dimple" },
            units.size(bore.rim())
        ),
    };
    let spur = match design.stock.floor() {
        Some(_) if design.is_spurred() && design.back.is_some() => back::spur(sheet),
        Some(_) if design.is_spurred() => format!(
            " The centre spur goes deeper. Measure yours: one of up to {} leaves the underside whole, \
             and a longer one must be filed down to that.",
            units.fine_at_most(longest_spur(design, bore.depth))
        ),
        _ => String::new(),
    };
    vec![
        (
            GuideStep::Align,
            format!(
                "{} The paper hides them, so cut a small window in the template near each \
                 end of both dash-dot lines, clear of the crosses. Slide it until the pencil line \
                 continues the printed one in all four windows, and tape it down flat. Photograph \
                 it from above and have Boardwright check the photo; do the same once the \
                 board is drilled.",
                blank::centre_lines(sheet)
            ),
        ),
        (
            GuideStep::Punch,
            format!("Press an awl into each cross. Count {count} marks{wells} before you lift the paper."),
        ),
        (
            GuideStep::SetTheStop,
            format!(
                "{stop}{spur} Try a real {{piece}} in the hole. For neighbouring {}, use the trial strip (the coupon sheet).",
                if design.has_bowls() { "depths" } else { "sizes" }
            ),
        ),
        make_the_holes(sheet), ].into_iter().chain(drill_the_wells(sheet)).chain([check_the_holes(sheet)]).collect()
}

fn drill_the_wells(sheet: &Sheet) -> Option<Instruction> {
    let storage = sheet.design.storage.as_ref()?;
    let units = sheet.units();
    Some((
        GuideStep::DrillTheWells,
        format!(
            "Change to the {} Forstner bit, and drill all {} of them {} deep. {} Its spur must be no \
             longer than {}.",
            units.nominal(storage.width),
            storage.wells().len(),
            units.size(storage.depth),
            handling(sheet.design.well_bit()?),
            units.fine_at_most(longest_spur(sheet.design, storage.depth))
        ),
    ))
}

fn make_the_holes(sheet: &Sheet) -> Instruction {
    let bit = sheet.design.bit_with_size(sheet.units());
    let depths = sheet.holes().map(|hole| sheet.design.blank.depth_inside(hole.centre));
    let reach = sheet.units().tape(depths.fold(0.0, f64::max));
    let handling = handling(sheet.design.hand_bit());
    let without_a_press = match sheet.design.hand_bit().needs_a_press() {
        true => "",
        false => "; with less, use a drill guide",
    };
    if sheet.design.stock.bore().bit == Bit::Ball {
        return (
            if sheet.design.has_bowls() {
                GuideStep::RoutTheBowls
            } else {
                GuideStep::RoutTheHoles
            },
            format!(
                "Clamp the blank down. Centre the {bit} over a mark with the router off, and hold \
                 the base against a clamped fence: the bit has no point to guide it. {handling} Plunge to the \
                 stop and lift at once, or it burns. Check the stop after each row. The jig sheet and a guide bushing \
                 make this much easier."
            ),
        );
    }
    (
        GuideStep::Drill,
        format!(
            "Clamp the blank to it, and keep the {bit} upright. {handling} Masking tape over the marks keeps the \
             face from tearing out. Go row by row, clear the chips, and check the stop after each row. \
             To drill the middle, a drill press needs {reach} from the bit to its column{without_a_press}. \
             For several boards, make the jig sheet, which guides the bit and saves the marking."
        ),
    )
}

/// While a stray or shallow hole can still be mended without spoiling any paint.
fn check_the_holes(sheet: &Sheet) -> Instruction {
    let count = sheet.board().holes.len();
    if sheet.design.stock.layers() > 1 && sheet.design.method != Method::Printer {
        let text = format!(
            "Count all {count} in each pierced layer, clear them, and try a {{piece}} in some."
        );
        return (GuideStep::CheckTheHoles, text);
    }
    let cure = match sheet.design.method {
        Method::Laser => "Push out any disc that is still in its hole.",
        Method::Router | Method::Printer => "Clear away any whiskers at the rims.",
        Method::Hand if sheet.design.has_bowls() => {
            "Measure the four distances again, between matching sides of the rims."
        }
        Method::Hand | Method::Paper => {
            "Measure the four distances again, between matching sides of the rims. Plug a stray \
             hole with glued dowel, and drill it afresh."
        }
    };
    (
        GuideStep::CheckTheHoles,
        format!(
            "Count all {count}, and try a {{piece}} in each: it must sit steady, and level with its \
         neighbours. {cure}"
        ),
    )
}

fn paper(sheet: &Sheet) -> Vec<Instruction> {
    let back = if template_pages(sheet) > 1 {
        (
            GuideStep::TapeTheBack,
            "Turn the board over and run tape along every join. Glue it to card if you mean to \
             keep it.",
        )
    } else {
        (GuideStep::BackIt, "Glue the board to card if you mean to keep it.")
    };
    let rest = vec![
        (
            GuideStep::MakeTheCounters,
            format!(
                "Print the counters sheet, glue it to card, and cut out the discs. Each should \
                 measure {}.",
                sheet.units().size(sheet.design.piece_width)
            ),
        ),
        (GuideStep::Play, "The rules are on a sheet of their own.".into()),
    ];
    [vec![(back.0, back.1.into())], blank::trim_the_paper(sheet), rest].concat()
}

/// The long distances between holes. The diagonals show a skew that the others miss.
fn spans(sheet: &Sheet) -> String {
    let span = |[from, to]: [HoleId; 2]| {
        let distance = sheet.units().tape(sheet.centre_of(from).distance(sheet.centre_of(to)));
        format!("hole {} to hole {} must be {distance}", sheet.name_of(from), sheet.name_of(to))
    };
    let [across, down, first, second] = sheet.board().spans.map(span);
    format!("From centre to centre, {across}, and {down}. On the diagonals, {first}, and {second}.")
}

pub(super) fn printing(sheet: &Sheet, template: &str) -> Vec<Instruction> {
    let units = sheet.units();
    let pages = template_pages(sheet);
    let on_paper = sheet.design.is_paper();
    let print = format!("Print the {template} sheet at 100% (“Actual size”, never “Fit to page”).");
    let ruler = units.both(sheet.printer.ruler_length());
    let scale = match sheet.printer.paper {
        Paper::Full if on_paper => format!(
            "Have the {template} sheet printed at 100%. Each circle must measure {} across.",
            units.size(sheet.design.hole())
        ),
        Paper::Full => format!("Have the {template} sheet printed at 100%."),
        Paper::Sheet { .. } if on_paper => format!(
            "{print} Its ruler must show an arrow at both ends, and measure {ruler}. If not, look \
             at the print settings and try again."
        ),
        Paper::Sheet { .. } => format!(
            "{print} Each of its two rulers must show an arrow at both ends, and measure {ruler}. \
             If an arrow is missing, the printer has clipped the page: make the sheet again with a \
             wider margin. If both rulers are whole but wrong, make it again, and give your \
             two readings as the measured rulers, the one along the paper’s short edge first, as in 151.5x153mm."
        ),
    };
    let mut steps = vec![(GuideStep::CheckTheScale, scale)];
    if pages > 1 {
        let marks = if on_paper { "the drawing" } else { "the diamonds" };
        steps.push((GuideStep::JoinSheets, format!(
            "There are {pages}. In order, cut each along its dashed lines, lay it on its neighbours \
             up to their dotted lines, match {marks}, and tape."
        )));
    }
    if !on_paper {
        let cure = if pages > 1 { "tape the joins again" } else { "print it again" };
        let slack = units.pick("1/32 in", "1 mm");
        steps.push((
            GuideStep::Measure,
            format!("{} If one is out by more than {slack}, {cure}.", spans(sheet)),
        ));
    }
    steps
}

/// How a bare face gets its lines and its seats' symbols, unless a machine has cut them.
pub(super) fn marking_bare(sheet: &Sheet, paint_sheet: &str) -> Option<Instruction> {
    let how = format!(
        "Print the {paint_sheet} sheet at 100%, set it over its holes, and trace the lines, each seat’s \
         symbol and any lettering through carbon paper. Go over them with a wood-burning pen."
    );
    sheet.lines_cut().is_none().then_some((GuideStep::MarkTheSeats, how))
}

fn finishing_bare(sheet: &Sheet) -> Vec<Instruction> {
    if sheet.design.method == Method::Printer {
        return Vec::new();
    }
    let oil = "Wipe on two thin coats of wood oil. Dry oily rags flat, outdoors: in a heap they can catch fire.";
    let sand = "Sand lightly with the grain, up to 220 grit, and wipe off the dust.";
    [
        Some((GuideStep::Sand, sand.into())),
        marking_bare(sheet, "paint"),
        Some((GuideStep::Finish, oil.into())),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn finishing(sheet: &Sheet) -> Vec<Instruction> {
    if sheet.design.is_bare() {
        return finishing_bare(sheet);
    }
    let wording = sheet.design.wording();
    let varnish = "When the ink has dried for a day, spray on two light coats of varnish. A brush \
                   can smear the ink, so try it on scrap first.";
    // Primer would hide the ground that is to stay bare.
    let seal = match sheet.design.palette.chosen(Surface::Middle) {
        Some(_) => "Prime the face and edges thinly, and sand lightly when dry.",
        None => {
            "The middle stays bare, so use no primer: brush on clear sanding sealer, and sand lightly when dry."
        }
    };
    let (prepare, finish) = match sheet.design.stock.material() {
        _ if sheet.design.method == Method::Printer => ("Sand the face smooth with 220 grit, and spray what you will paint with a primer for plastic.".into(), varnish),
        Material::WOOD if sheet.lines_cut().is_some() => ("Sand with the grain, lightly and with 220 grit, so that the grooves keep their depth.".into(), OIL),
        Material::WOOD => ("Sand the face and edges with the grain, 120 grit and then 220, and wipe off the dust.".into(), OIL),
        Material::HARDBOARD | Material::MDF => (format!("Sand off the fuzz round the holes and edges, with a mask on. {seal}"), varnish),
        Material::Laser if sheet.design.method == Method::Laser => (format!("Sand off the smoke marks with 220 grit. {seal}"), varnish),
        Material::PLYWOOD | Material::Laser => (format!("Sand lightly with 220 grit, since the face veneer is thin. {seal}"), varnish),
        Material::Paper => return Vec::new(),
    };
    let mut steps = vec![
        (GuideStep::Sand, prepare),
        transfer(sheet),
        (
            GuideStep::Paint,
            "Use flat paint: India ink takes on flat paint, and runs on enamel. Give it two thin \
             coats, keep it out of the holes, and let it dry overnight."
                .into(),
        ),
        (
            GuideStep::Ink,
            match sheet.lines_cut() {
                Some(_) => {
                    "Run a fine pen or brush along the lines, and wipe off any spill at once."
                        .into()
                }
                None => format!(
                    "{} Raise the ruler on strips of tape, so that the ink cannot creep under it.",
                    wording.inking
                ),
            },
        ),
    ];
    steps.extend(inscribing(sheet));
    steps.push((GuideStep::Finish, finish.into()));
    steps
}

fn transfer(sheet: &Sheet) -> Instruction {
    let parts = sheet.design.wording().painted_parts;
    if let Some(done) = sheet.lines_cut() {
        let scored = format!(
            "The lines and the outlines of the {parts} are {done}, so there is nothing to trace. \
             The paint sheet shows which colour goes where."
        );
        return (GuideStep::FindRegions, scored);
    }
    let print = match sheet.printer.paper {
        Paper::Full => "Have the paint sheet printed at 100%.",
        Paper::Sheet { .. } => {
            "Print the paint sheet at 100%, check its rulers, and join its pages if it has several."
        }
    };
    let trace = format!(
        "{print} Cut out three circles far apart, set them over their holes, and tape it down. \
         Trace the {parts} through carbon paper."
    );
    (GuideStep::TransferRegions, trace)
}

fn inscribing(sheet: &Sheet) -> Option<Instruction> {
    let how = if sheet.lines_cut().is_some() {
        "It is in the face already. Leave it as it is, or fill the letters with ink."
    } else {
        "Set the paint sheet over its holes again, trace the letters through carbon paper, and \
         fill them in with a fine pen or brush."
    };
    (!sheet.design.inscription.is_empty()).then(|| (GuideStep::Inscription, how.into()))
}

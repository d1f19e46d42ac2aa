//! The steps, in order.

use super::shopping::template_pages;
use super::step::Step;
use super::{assembly, back, cutting, finishing, frame, machines, printing};
use crate::design::{Bit, LEAST_FLOOR, Material, Method};
use crate::plan::Plan;
use crate::sheets::Sheet;

const GET_THE_STRIP: &str = "If you have none, make this board’s coupon sheet.";

pub(super) fn steps(plan: &Plan) -> Vec<Step> {
    let (face, sheet) = (&plan.front, &Sheet::of(&plan.front));
    let design = sheet.design;
    let (checked, joined) = (vec![check_the_holes(sheet)], Vec::from_iter(assembly::step(face)));
    let mut steps = match sheet.design.method {
        Method::Paper => return [printing::steps(sheet, "play"), paper(sheet)].concat(),
        Method::Hand => {
            [printing::steps(sheet, "drill"), cutting::steps(sheet), drilling(sheet)].concat()
        }
        Method::Router => [machines::router(face), joined, checked].concat(),
        Method::Laser => [machines::laser(face), joined, checked].concat(),
        Method::Printer => {
            let built = [machines::printer(sheet), joined, checked].concat();
            return built
                .into_iter()
                .chain(frame::step(sheet))
                .chain(finishing::steps(sheet))
                .collect();
        }
    };
    if design.stock.material() == Material::Laser {
        steps.push((
            "Glue.",
            "Spread glue thinly under the top, clear of the holes. Set it on the base with the \
             edges flush, and leave it under a flat weight."
                .into(),
        ));
    }
    if design.stock.has_backer() {
        steps.push((
            "Glue on the backer.",
            "Sand the back flat, and spread glue thinly on it, clear of the holes. Set it on the \
             backer, and clamp it flat overnight. Then trim the backer flush all round."
                .into(),
        ));
    }
    steps.extend(plan.back.iter().flat_map(back::drilling));
    steps.extend(frame::step(sheet));
    steps.extend(cutting::round_the_corners(sheet));
    steps.extend(finishing::steps(sheet));
    // Both faces are painted before the last step, which is the finish.
    steps.splice(steps.len() - 1..steps.len() - 1, plan.back.as_ref().map(back::painting));
    steps
}

fn drilling(sheet: &Sheet) -> Vec<Step> {
    let (design, units) = (sheet.design, sheet.units());
    let (bore, count) = (design.stock.bore(), sheet.board().holes.len());
    let depth = units.size(bore.depth);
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
        Some(_) if bore.spur > 0.0 && design.back.is_some() => {
            format!(" The centre spur goes {} deeper.", units.size(bore.spur))
        }
        Some(floor) if bore.bit == Bit::Flat && bore.spur > 0.0 => format!(
            " The centre spur goes {} deeper, and leaves {} under it.",
            units.size(bore.spur),
            units.fine(floor)
        ),
        Some(_) if bore.bit == Bit::Flat && design.back.is_some() => back::SPUR.into(),
        Some(floor) if bore.bit == Bit::Flat => format!(
            " Every {} has a centre spur, and one over {} long will break through, or nearly. If \
             yours is that long, drill right through and glue on a backer: make the board again \
             with its hole depth set to “through”, and its guide shows how.",
            bore.bit_name(),
            units.fine_at_most((floor - LEAST_FLOOR).max(0.0))
        ),
        _ => String::new(),
    };
    vec![
        (
            "Align.",
            format!(
                "{} The paper hides them, so cut a small window in the template near each \
                 end of both dash-dot lines, clear of the crosses. Slide it until the pencil line \
                 continues the printed one in all four windows, and tape it down flat. Photograph \
                 it from above and have Boardwright check the photo; do the same once the \
                 board is drilled.",
                cutting::centre_lines(sheet)
            ),
        ),
        (
            "Punch.",
            format!("Press an awl into each cross. Count {count} marks before you lift the paper."),
        ),
        (
            "Set the depth stop, and try it on scrap.",
            format!(
                "{stop}{spur} Try a real {{piece}} in the hole. For neighbouring {}, use the trial \
                 strip. {GET_THE_STRIP}",
                if design.has_bowls() { "depths" } else { "sizes" }
            ),
        ),
        make_the_holes(sheet),
        check_the_holes(sheet),
    ]
}

fn make_the_holes(sheet: &Sheet) -> Step {
    let bit = sheet.design.bit_as_sold(sheet.units());
    if sheet.design.has_bowls() {
        return (
            "Rout the bowls.",
            format!(
                "Clamp the blank down. Centre the {bit} over a mark with the router off, and hold \
                 the base against a clamped fence: the bit has no point to guide it. Plunge to the \
                 stop and lift at once, or it burns. Check the stop after each row."
            ),
        );
    }
    (
        "Drill over a waste board.",
        format!(
            "Clamp the blank to it, and keep the {bit} upright. Go row by row, clear the chips, \
             and check the stop after each row."
        ),
    )
}

/// While a stray or shallow hole can still be mended without spoiling any paint.
fn check_the_holes(sheet: &Sheet) -> Step {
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
        "Check the holes.",
        format!(
            "Count all {}, and try a {{piece}} in each: it must sit steady, and level with its \
         neighbours. {cure}",
            sheet.board().holes.len()
        ),
    )
}

fn paper(sheet: &Sheet) -> Vec<Step> {
    let back = if template_pages(sheet) > 1 {
        (
            "Tape the back.",
            "Turn the board over and run tape along every join. Glue it to card if you mean to \
             keep it.",
        )
    } else {
        ("Back it.", "Glue the board to card if you mean to keep it.")
    };
    let rest = vec![
        (
            "Make the counters.",
            format!(
                "Print the counters sheet, glue it to card, and cut out the discs. Each should \
                 measure {}.",
                sheet.units().size(sheet.design.piece_width)
            ),
        ),
        ("Play.", "The rules are on a sheet of their own.".into()),
    ];
    [vec![(back.0, back.1.into())], cutting::trim_the_paper(sheet), rest].concat()
}

//! What to buy, and what to cut it to.

use super::{blank, job, lid_box, panels, steps};
use crate::board::Colour;
use crate::design::{Bit, BlankShape, Design, HandBit, Material, Method, Piece, Surface};
use crate::drawing::flow::Column;
use crate::geometry::{EPSILON, INCH};
use crate::input::{counted, spoken_list};
use crate::machining::Ply;
use crate::plan::{Face, Plan};
use crate::print::{Grid, Template};
use crate::sheets::{Sheet, drill, play};

/// Allowed for each saw cut in the frame's strip.
const SAW_ALLOWANCE: f64 = INCH / 4.0;

/// Few bits have a longer centre spur than this.
const LONGEST_SOLD_SPUR: f64 = INCH / 4.0;

/// The one that this board is made from.
pub(super) fn template(sheet: &Sheet) -> Template {
    if sheet.design.is_paper() { play::draw(sheet) } else { drill::draw(sheet) }
}

pub(super) fn template_pages(sheet: &Sheet) -> usize {
    Grid::plan(&template(sheet), sheet.printer).map_or(1, |grid| grid.pages())
}

pub(super) fn what_to_buy(plan: &Plan, column: &mut Column) {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let design = sheet.design;
    let units = sheet.units();
    let mut rows = if design.is_paper() { paper_stock(sheet) } else { wooden_stock(plan) };
    let colours: Vec<String> = Colour::ALL
        .into_iter()
        .filter(|colour| design.board.seats.contains(colour))
        .map(|colour| {
            design
                .palette
                .chosen(Surface::Player(colour))
                .map_or(colour.to_string(), |paint| format!("{colour} ({})", paint.name))
        })
        .collect();
    let each = design.board.pieces_each();
    let width = units.nominal(design.piece_width);
    let by_colour = format!("{each} each of {}", spoken_list(&colours, "and"));
    let all = each * colours.len();
    let pieces = match design.piece {
        Piece::Marble => format!("{all} of {width}: {by_colour}"),
        Piece::Peg { .. } if design.prints_pegs() => {
            format!("None to buy, since you print all {all}: {by_colour}")
        }
        Piece::Peg { .. } if design.takes_dowels() => {
            let length = all as f64 * (design.peg_length() + SAW_ALLOWANCE / 2.0);
            let length = job::rounded_up(length, units, units.pick(16.0, 10.0));
            format!("{length} of {width} dowel, to saw into {all}: {by_colour}")
        }
        Piece::Peg { shank } => {
            format!("{all}, with {} shanks and {width} heads: {by_colour}", units.nominal(shank))
        }
        Piece::Counter => {
            format!("{all} of {width}: {by_colour}. Print them, or use washers or small checkers.")
        }
    };
    rows.push((pieces_noun(design), pieces));
    rows.extend(design.lid_box().map(|it| ("Box", lid_box::stock(sheet, &it))));
    rows.extend(design.wording().equipment.iter().map(|&(name, what)| (name, what.into())));
    if !design.is_paper() {
        let middle = design
            .palette
            .chosen(Surface::Middle)
            .map_or(String::new(), |paint| format!(", and {} for the middle", paint.name));
        let stars =
            if design.board.markings.stars.is_empty() { "" } else { ", and sand for the stars" };
        if !design.is_bare() {
            rows.push((
                "Paint",
                format!(
                    "Flat paint, not enamel, in the same {} colours{stars}{middle}",
                    colours.len()
                ),
            ));
            let pen = if sheet.lines_cut().is_some() { "a fine pen" } else { "a ruling pen" };
            rows.push(("Ink", format!("India ink, and {pen}")));
        }
        rows.extend(
            (design.is_bare() && design.takes_dowels())
                .then(|| ("Paint", "A little of each colour, for the pegs".into())),
        );
        rows.push(("Finish", finish(sheet).into()));
        rows.push(("Tools", tools(face)));
        let carbon = if sheet.lines_cut().is_some() { "" } else { "carbon paper, " };
        rows.push((
            "Also",
            match design.method {
                Method::Printer => format!("Tape, {carbon}and 220 grit sandpaper"),
                _ => {
                    format!("Masking tape, {carbon}120 and 220 grit sandpaper, and spare stock for trials")
                }
            },
        ));
    }
    column.table(
        &[0.19, 0.81],
        &[],
        &rows.into_iter().map(|(name, text)| vec![name.into(), text]).collect::<Vec<_>>(),
    );
}

pub(super) fn pieces_noun(design: &Design) -> &'static str {
    match design.piece {
        Piece::Marble => "Marbles",
        Piece::Peg { .. } if design.takes_tees() => "Golf tees",
        Piece::Peg { .. } => "Pegs",
        Piece::Counter => "Counters",
    }
}

pub(super) fn stock_noun(design: &Design) -> &'static str {
    let material = design.stock.material();
    if material == Material::Laser { "laser plywood" } else { material.noun() }
}

fn finish(sheet: &Sheet) -> &'static str {
    match sheet.design.stock.material() {
        _ if sheet.design.is_bare() && sheet.design.method == Method::Printer => "None",
        _ if sheet.design.is_bare() => "A wood oil",
        _ if sheet.design.method == Method::Printer => {
            "Primer for plastic, and clear matt spray varnish"
        }
        Material::WOOD => "A wood oil, or nothing: solid wood may be left bare",
        Material::HARDBOARD | Material::MDF | Material::PLYWOOD | Material::Laser => {
            match sheet.design.palette.chosen(Surface::Middle) {
                Some(_) => "Primer, and clear matt spray varnish",
                None => "Clear sanding sealer, and clear matt spray varnish",
            }
        }
        Material::Paper => "None",
    }
}

/// Whether the builder cuts the blank to shape, and no machine does.
fn is_sawn(sheet: &Sheet) -> bool {
    match sheet.design.method {
        Method::Hand | Method::Paper => true,
        Method::Router => !sheet.design.cuts_outline(),
        Method::Laser => !sheet.design.print.outline,
        Method::Printer => false,
    }
}

/// What turns the bits, for a board that is made by hand.
fn driver(design: &Design) -> &'static str {
    let of_back = design.back.as_deref().map(Design::hand_bit);
    let bits: Vec<HandBit> =
        [design.hand_bit()].into_iter().chain(of_back).chain(design.well_bit()).collect();
    let is_routed = bits.iter().any(|bit| !bit.kind.is_drill());
    let drills = || bits.iter().filter(|bit| bit.kind.is_drill());
    match (is_routed, drills().map(|bit| bit.needs_a_press()).max()) {
        (true, None) => "A plunge router",
        (true, Some(true)) => "A plunge router, a drill press",
        (true, Some(false)) => "A plunge router, a drill press or a drill in a drill guide",
        (false, Some(true)) => "A drill press",
        (false, Some(false) | None) => "A drill press, or a drill in a drill guide",
    }
}

fn tools(face: &Face) -> String {
    let sheet = &Sheet::of(face);
    let stock = sheet.design.stock;
    let mut tools = match sheet.design.method {
        Method::Laser => vec!["A laser cutter with fume extraction", "calipers", "a flat weight"],
        Method::Printer => vec!["A 3D printer", "calipers"],
        Method::Router => vec![
            "A CNC router with dust extraction",
            "a spoil board",
            "clamps",
            "a saw",
            "eye and ear protection",
        ],
        Method::Hand | Method::Paper => vec![
            driver(sheet.design),
            "a saw",
            "a try square",
            "an awl",
            "clamps",
            "a waste board",
            "eye protection",
            "a dust mask",
        ],
    };
    let blank = sheet.design.blank;
    let is_curved = blank.shape == BlankShape::Round || blank.corner > 0.0;
    tools.extend((is_sawn(sheet) && is_curved).then_some("a jigsaw"));
    tools.extend((is_sawn(sheet) && blank.corner > 0.0).then_some("a compass"));
    let is_boxed_in_strips =
        sheet.design.is_boxed && matches!(sheet.design.method, Method::Hand | Method::Router);
    let has_strips = stock.frame().is_some() || is_boxed_in_strips;
    tools.extend((has_strips && blank.shape != BlankShape::Square).then_some("a mitre saw"));
    tools.extend(is_boxed_in_strips.then_some("a half-round file"));
    tools.extend(has_strips.then_some("a hammer"));
    tools.extend(match sheet.design.method {
        Method::Hand | Method::Paper => &["a tape measure", "a ruler", "a pencil", "scissors"][..],
        Method::Router | Method::Laser => &["a tape measure"],
        Method::Printer => &[],
    });
    tools.extend(match sheet.design.is_bare() {
        true => sheet.lines_cut().is_none().then_some("a wood-burning pen"),
        false => Some("small brushes"),
    });
    spoken_list(&tools.into_iter().map(String::from).collect::<Vec<_>>(), "and")
}

fn paper_stock(sheet: &Sheet) -> Vec<(&'static str, String)> {
    let pages = template_pages(sheet);
    let size = blank::stock_in_words(sheet);

    vec![
        (
            "Paper",
            format!(
                "{} of {} for the board, or wrapping paper, {size}",
                counted(pages, "sheet"),
                sheet.printer.paper.name()
            ),
        ),
        ("Card", "A cereal box, to back the counters".into()),
        ("Tools", "Scissors, clear tape, a glue stick and a ruler".into()),
    ]
}

fn wooden_stock(plan: &Plan) -> Vec<(&'static str, String)> {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let design = sheet.design;
    let units = sheet.units();
    let thickness = units.nominal(design.stock.thickness());
    let size = blank::stock_in_words(sheet);
    let mut rows = Vec::new();
    if sheet.design.method == Method::Printer {
        let glue = if face.split().is_some() { ", and cyanoacrylate glue" } else { "" };
        rows.push(("Stock", format!("As much PLA or PETG filament as the slicer says{glue}")));
    } else if face.split().is_some() {
        let noun = stock_noun(design);
        rows.push((
            "Stock",
            format!("{thickness} {noun} for the panels in the cut list, and wood glue"),
        ));
    } else if design.stock.material() == Material::Laser {
        rows.push((
            "Stock",
            format!(
                "{} sheets of {thickness} laser plywood, at least {}, and wood glue",
                design.stock.layers() + 1,
                job::stock_to_buy(face)
            ),
        ));
    } else {
        rows.push((
            "Stock",
            format!(
                "{thickness} {}, at least {}",
                design.stock.material().noun(),
                job::stock_to_buy(face)
            ),
        ));
    }
    if design.has_backer() || panels::needs_a_backer(face) {
        let backer = units.pick("1/8 in", "3 mm");
        rows.push((
            "Backer",
            format!("{backer} plywood or hardboard, at least {size}, and wood glue"),
        ));
    }
    if let Some(frame) = design.stock.frame() {
        let step = units.pick(INCH, 10.0);
        let strips = blank::frame_strips(&design.blank, frame).into_iter();
        let total: f64 =
            strips.map(|strips| f64::from(strips.count) * (strips.length + SAW_ALLOWANCE)).sum();
        let strip = (total / step - EPSILON).ceil() * step;
        let nail_step = units.pick(INCH / 8.0, 1.0);
        let nails =
            ((0.9 * (design.stock.thickness() + frame) / nail_step).floor().max(1.0)) * nail_step;
        rows.push((
            "Frame",
            format!(
                "{} of {} square strip, wood glue, and brads up to {} long",
                units.tape(strip),
                units.nominal(frame),
                units.tape(nails)
            ),
        ));
    }
    if design.method == Method::Hand {
        let stop = if design.stock.bore().bit == Bit::Ball { "" } else { ", and a depth stop" };
        let spur = |depth: f64| {
            format!(
                " with a centre spur of at most {}",
                units.fine_at_most(steps::longest_spur(design, depth))
            )
        };
        // In thick stock any spur is short enough.
        let is_near = |depth: f64| steps::longest_spur(design, depth) < LONGEST_SOLD_SPUR;
        let bore = design.stock.bore();
        let is_limited = design.is_spurred() && !bore.through && is_near(bore.depth);
        let of_holes = if is_limited { spur(bore.depth) } else { String::new() };
        let for_wells = design.storage.as_ref().map_or(String::new(), |wells| {
            let limit = if is_near(wells.depth) { spur(wells.depth) } else { String::new() };
            format!("; for the wells, a {} Forstner bit{limit}", units.nominal(wells.width))
        });
        rows.push(("Bit", format!("{}{of_holes}{stop}{for_wells}", design.bit_with_size(units))));
    } else if design.method == Method::Router {
        rows.push(("Bits", spoken_list(&job::tools(plan), "and")));
        let pin = face.programs().find_map(|program| program.piece.pins.first());
        rows.extend(pin.map(|pin| {
            ("Pins", format!("Two short lengths of {} dowel", units.nominal(pin.diameter)))
        }));
    }
    rows
}

pub(super) fn cut_list(face: &Face, column: &mut Column) {
    let sheet = &Sheet::of(face);
    let design = sheet.design;
    let units = sheet.units();
    let size = blank::size(sheet);
    let mut rows = match design.stock.material() {
        Material::Laser if sheet.design.method != Method::Printer => {
            let names = ["Pierced top", "Pierced layer", "Plain base"];
            let copies = Ply::ALL.map(|ply| ply.copies(design));
            let plies = names.into_iter().zip(copies).filter(|&(_, copies)| copies > 0);
            plies
                .map(|(name, copies)| vec![name.into(), copies.to_string(), size.clone()])
                .collect()
        }
        Material::Laser | Material::Drilled(_) | Material::Paper => {
            vec![vec!["Board".into(), "1".into(), size]]
        }
    };
    if let Some(split) = face.split() {
        rows = panels::panel_rows(sheet, split);
    }
    if design.has_backer() || panels::needs_a_backer(face) {
        rows.push(vec!["Backer".into(), "1".into(), blank::size(sheet)]);
    }
    if let Some(frame) = design.stock.frame() {
        rows.extend(blank::frame_strips(&design.blank, frame).into_iter().map(|strips| {
            vec![strips.name.into(), strips.count.to_string(), units.tape(strips.length)]
        }));
    }
    let pegs: usize = design.pieces_by_colour().iter().map(|it| it.1).sum();
    if design.takes_dowels() || design.prints_pegs() {
        rows.push(vec![
            "Pegs".into(),
            pegs.to_string(),
            format!("{} long", units.tape(design.peg_length())),
        ]);
    }
    column.heading(if design.method == Method::Printer { "Parts" } else { "Cut list" });
    column.table(
        &[0.34, 0.16, 0.5],
        &["Part", if design.method == Method::Printer { "Print" } else { "Cut" }, "Size"],
        &rows,
    );
    let remark = match design.stock.frame() {
        Some(frame) => blank::mitres(sheet, frame),
        None if !is_sawn(sheet) => None,
        None if design.is_boxed => Some(blank::proof(sheet)),
        None => Some(format!("{} It needs no frame.", blank::proof(sheet))),
    };
    if let Some(remark) = remark {
        column.paragraph(&remark);
    }
}

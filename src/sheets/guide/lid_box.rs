//! What the guide adds for a box: what to buy, its parts, how they go together, and the steps.

use kurbo::{Affine, Point, Vec2};

use super::figures::{self, solid};
use super::{GuideStep, Instruction, blank, job, pictures};
use crate::design::{BlankShape, BoxKind, LID_PLAY, LidBox};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style};
use crate::geometry::{INCH, areas, shapes};
use crate::input::counted;
use crate::plan::{Face, Nest, box_parts};
use crate::rgb::Rgb;
use crate::sheets::Sheet;

const LIGHT: Rgb = Rgb(0xF3, 0xE3, 0xC6);
const SHADED: Rgb = Rgb(0xD9, 0xB9, 0x88);

/// What to buy for one box.
pub(super) fn stock(sheet: &Sheet, lid_box: &LidBox) -> String {
    let units = sheet.units();
    let own = match lid_box.kind {
        BoxKind::Tray { .. } => "More filament".into(),
        BoxKind::Fingers => {
            let nests = Nest::all(sheet.design, lid_box, 1).unwrap_or_default();
            let most = |side: fn(&Nest) -> f64| {
                job::rounded_up(
                    nests.iter().map(side).fold(0.0, f64::max) + INCH / 4.0,
                    units,
                    units.pick(4.0, 5.0),
                )
            };
            format!(
                "{} of the same plywood, at least {} by {}",
                counted(nests.len(), "more sheet"),
                most(|it| it.size.width),
                most(|it| it.size.height)
            )
        }
        BoxKind::Strips { cleat } => {
            let strips = blank::frame_strips(&lid_box.outside, lid_box.wall);
            let length: f64 =
                strips.iter().map(|it| f64::from(it.count) * (it.length + INCH / 4.0)).sum();
            let cleats = f64::from(lid_box.outside.shape.sides())
                * (cleat_length(sheet, lid_box) + INCH / 4.0);
            let [length, cleats] =
                [length, cleats].map(|mm| job::rounded_up(mm, units, units.pick(16.0, 10.0)));
            format!(
                "{length} of {} by {} strip, {cleats} of {} square strip for the cleats, {} plywood at least {}, wood glue, brads",
                units.nominal(lid_box.wall),
                units.tape(lid_box.depth),
                units.nominal(cleat),
                units.nominal(lid_box.floor),
                blank::stock_in_words(sheet)
            )
        }
    };
    format!("{own}, and a loop of wide elastic")
}

/// About half as long as the shortest side is inside.
fn cleat_length(sheet: &Sheet, lid_box: &LidBox) -> f64 {
    let inside = lid_box.inside;
    let side =
        if inside.shape == BlankShape::Square { inside.width() } else { blank::side(&inside) };
    let step = sheet.units().pick(INCH / 2.0, 10.0);
    (side / 2.0 / step).ceil() * step
}

fn parts(sheet: &Sheet, lid_box: &LidBox) -> Vec<Vec<String>> {
    let units = sheet.units();
    let by = |a: f64, b: f64| format!("{} × {}", units.tape_number(a), units.tape(b));
    let row = |name: &str, count: usize, size: String| vec![name.into(), count.to_string(), size];
    match lid_box.kind {
        BoxKind::Tray { lip } => {
            let size = lid_box.outside.bounds().size();
            vec![row(
                "Tray",
                1,
                format!(
                    "{}, {} high",
                    by(size.width, size.height),
                    units.tape(lid_box.height() + lip)
                ),
            )]
        }
        BoxKind::Fingers => (box_parts(lid_box).into_iter())
            .map(|part| {
                let size = shapes::bounds(part.corners).size();
                row(part.name, part.count, by(size.width, size.height))
            })
            .collect(),
        BoxKind::Strips { .. } => {
            let strips = blank::frame_strips(&lid_box.outside, lid_box.wall).into_iter();
            let strips =
                strips.map(|it| row(it.name, it.count as usize, by(it.length, lid_box.depth)));
            let cleats = row(
                "Cleats",
                lid_box.outside.shape.sides() as usize,
                units.tape(cleat_length(sheet, lid_box)),
            );
            strips.chain([row("Floor", 1, blank::size(sheet)), cleats]).collect()
        }
    }
}

pub(super) fn describe(sheet: &Sheet, column: &mut Column) {
    let Some(lid_box) = sheet.design.lid_box() else { return };
    let units = sheet.units();
    let [mut words, mut picture] = [0.52, 0.44].map(|share| column.part(share));
    words.heading("The box");
    words.paragraph(&format!(
        "The board is its lid. It is {} deep inside, and holds {}{}.",
        units.tape(lid_box.depth),
        lid_box.holds,
        ["", ", folded in half", ", folded in four"][lid_box.card_folds]
    ));
    words.table(&[0.36, 0.12, 0.52], &["Part", "", "Size"], &parts(sheet, &lid_box));
    if let BoxKind::Strips { .. } = lid_box.kind {
        blank::mitres(sheet, lid_box.wall).into_iter().for_each(|how| words.paragraph(&how));
    }
    picture.figure(&going_together(sheet, &lid_box, picture.width - 1.0));
    column.beside(vec![words, picture]);
}

/// The parts drawn apart, from the front and above, with the board over them.
fn going_together(sheet: &Sheet, lid_box: &LidBox, width: f64) -> Drawing {
    let across = lid_box.outside.bounds().size().max_side();
    let scale = width / (1.75 * across);
    let seen = |at: Point, z: f64| Point::new(at.x + 0.3 * at.y, 0.4 * at.y + z).to_vec2() * scale;
    let level = |z: f64| {
        Affine::translate(seen(Point::ZERO, z))
            * Affine::new([scale, 0.0, 0.3 * scale, 0.4 * scale, 0.0, 0.0])
    };
    let (apart, height) = (0.09 * across, lid_box.height());
    let style =
        |colour| Style { stroke: Style::line(Rgb::BLACK, 0.15).stroke, ..solid(sheet, colour) };
    let mut drawing = Drawing::default();
    let corners = lid_box.outside.with_corners(0.0).corners();
    let mut lid = height + 0.42 * across;
    if let BoxKind::Tray { .. } = lid_box.kind {
        let rims = [0.0, height]
            .map(|z| shapes::flattened(&(level(z) * lid_box.outside.outline()), 0.05).concat());
        drawing
            .path(shapes::polygon(areas::corners(&areas::hull(rims.concat()))), style(Rgb::PALE));
        drawing.path(level(height) * lid_box.outside.outline(), style(Rgb::WHITE));
        drawing.path(level(height) * lid_box.inside.outline(), style(Rgb::PALE));
    } else {
        let fingered = (lid_box.kind == BoxKind::Fingers).then(|| box_parts(lid_box));
        let floor = fingered.as_ref().map_or(corners.clone(), |it| it[0].corners.clone());
        drawing.path(level(0.0) * shapes::polygon(floor), style(LIGHT));
        let side = |index: usize| (index, corners[index], corners[(index + 1) % corners.len()]);
        let mut sides: Vec<_> = (0..corners.len()).map(side).collect();
        sides.sort_by(|a, b| (b.1.y + b.2.y).total_cmp(&(a.1.y + a.2.y)));
        for (index, from, to) in sides {
            let (way, half) = ((to - from).normalize(), from.distance(to) / 2.0);
            let plain = [(-half, -1.0), (half, -1.0), (half, 1.0), (-half, 1.0)]
                .map(|(x, y)| Point::new(x, y * height / 2.0));
            let outline = fingered.as_ref().map_or(&plain[..], |it| &it[2 + index % 2].corners);
            let middle = from.midpoint(to)
                - way.turn_90() * apart * if way.y.abs() < 0.1 { 2.0 } else { 1.0 };
            let stood =
                outline.iter().map(|at| seen(middle + way * at.x, at.y + height / 2.0).to_point());
            drawing.path(
                shapes::polygon(stood),
                style(if way.y.abs() < 0.1 { LIGHT } else { SHADED }),
            );
        }
        lid += 0.1 * across;
        let plate = lid_box.inside.with_corners(0.0);
        if fingered.is_some() {
            drawing.path(level(lid) * plate.outline(), style(SHADED));
        } else {
            let ends = plate.corners();
            for (&from, &to) in ends.iter().zip(ends.iter().cycle().skip(1)) {
                let [from, to] = [0.25, 0.75].map(|share| level(lid) * from.lerp(to, share));
                drawing.line(from, to, Style::line(Rgb::BLACK, 1.1));
                drawing.line(
                    from,
                    to,
                    Style::line(solid(sheet, SHADED).fill.unwrap_or(SHADED), 0.8),
                );
            }
        }
        lid += 0.25 * across;
    }
    drawing.add_placed(
        &pictures::finished(sheet, sheet.blank().size().max_side() * scale),
        level(lid) * Affine::scale(1.0 / scale),
    );
    let [from, to] =
        [lid, lid - 0.3 * across].map(|z| seen(Point::new(0.72 * across, 0.0), z).to_point());
    drawing.line(from, to, Style::line(Rgb::BLACK, 0.3));
    drawing.path(
        shapes::arrowhead(to, Vec2::new(0.0, -1.0), figures::LETTERING),
        Style::fill(Rgb::BLACK),
    );
    drawing
}

/// From the finished blank to a box that shuts.
pub(super) fn steps(face: &Face) -> Vec<Instruction> {
    let sheet = &Sheet::of(face);
    let Some(lid_box) = sheet.design.lid_box() else { return Vec::new() };
    let units = sheet.units();
    let inset = units.fine(lid_box.wall + LID_PLAY);
    let (making, fitting) = match lid_box.kind {
        BoxKind::Tray { .. } => (
            format!("Print {} with its floor on the bed. It needs no supports.", job::file_name(face, "box.3mf")),
            "The board drops inside the lip, and lifts out at the two dips. If it binds, sand its edge, or make the box again with a larger clearance.".into(),
        ),
        BoxKind::Fingers => (
            "Try the parts dry, with the two dips at the top. Glue the fingers, press the sides round the floor, and tape them until they set.".into(),
            format!("Pencil a line under the base, {inset} in from each edge, and glue the plate inside the lines. Try the lid before the glue sets, and then let it dry off the box."),
        ),
        BoxKind::Strips { .. } => {
            let joints = match lid_box.outside.shape {
                BlankShape::Square => "Stand the short strips between the long ones",
                _ => "Stand the strips with their long points at the corners",
            };
            (
                format!(
                    "File a dip for a finger, {}, in the top edges of two opposite strips. {joints}, and glue the joints. Glue and nail the floor on underneath, flush all round.",
                    units.pick("1 in wide and 3/16 in deep", "25 mm wide and 5 mm deep")
                ),
                format!("Pencil a line under the board, {inset} in from each edge. Glue a cleat inside the middle of each line. Try the lid before the glue sets: it must drop on freely, and not slide."),
            )
        }
    };
    vec![(GuideStep::MakeTheBox, making), (GuideStep::FitTheLid, fitting)]
}

pub(super) fn packing(sheet: &Sheet) -> Option<Instruction> {
    let text = "Print the card sheet on both sides, and cut out one of each card. Lay that on the pieces in the box, and stretch the elastic round the lid to carry it shut.";
    sheet.design.is_boxed.then(|| (GuideStep::Pack, text.into()))
}

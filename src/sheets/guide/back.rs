//! What the guide adds for a board with a second face.

use super::{GuideStep, Instruction, pictures, shopping, steps};
use crate::design::{Bit, Method, Piece, WoodLeft};
use crate::drawing::flow::Column;
use crate::input::spoken_list;
use crate::plan::{Face, Plan};
use crate::sheets::Sheet;

/// What the depth stop's step says of a spur, which goes toward the other face.
pub(super) fn spur(face: &Sheet) -> String {
    let counted = face.units().size(face.design.stock.bore().spur);
    format!(
        " The centre spur goes deeper, toward the other face’s holes, and this design allows {counted} \
         for it. If yours is longer, make the board again with that spur, to see whether this stock is \
         thick enough."
    )
}

/// What the back is, what more it needs, and how much wood it leaves.
pub(super) fn describe(plan: &Plan, column: &mut Column) {
    let Some(face) = &plan.back else { return };
    let back = Sheet::of(face);
    let mut words = column.part(0.63);
    let mut picture = column.part(0.32);
    words.heading(&format!("On the back: {}", back.design.title));
    let rows: Vec<_> =
        rows(&plan.front, face).into_iter().map(|(name, text)| vec![name.into(), text]).collect();
    words.table(&[0.19, 0.81], &[], &rows);
    picture.gap(1.5);
    picture.figure(&pictures::finished(&back, picture.width - 1.0));
    column.beside(vec![words, picture]);
}

fn rows(front: &Face, back: &Face) -> Vec<(&'static str, String)> {
    let design = &back.design;
    let units = back.printer.units;
    let bore = back.design.stock.bore();
    let is_shared = design.shares_pieces_with(&front.design);
    let colours: Vec<&str> = design.board.seats.iter().map(|seat| seat.name()).collect();
    let name = shopping::pieces_noun(design);
    let shanks = match design.piece {
        Piece::Peg { shank } => format!(", with {} shanks", units.nominal(shank)),
        Piece::Marble | Piece::Counter => String::new(),
    };
    let pieces = format!(
        "{} each of {}, {} across{shanks}{}",
        design.board.pieces_each(),
        spoken_list(&colours, "and"),
        units.nominal(design.piece_width),
        if is_shared { ". The front’s count toward these." } else { "" }
    );
    let holes = format!(
        "{} of {}, {} deep, at a pitch of {}",
        design.board.holes.len(),
        units.size(design.hole()),
        units.size(bore.depth),
        units.size(design.pitch)
    );
    let mut rows = vec![("Holes", holes), (name, pieces)];
    rows.extend(design.wording().equipment.iter().map(|&(name, what)| (name, what.into())));
    if design.method == Method::Hand {
        let bit = design.bit_with_size(units);
        let same = if bit == front.design.bit_with_size(units) { "The same " } else { "" };
        rows.push(("Bit", format!("{same}{bit}")));
    }
    rows.extend(
        (!design.is_bare()).then(|| ("Paint", "Flat paint in the colours of these pieces".into())),
    );
    rows.extend(WoodLeft::between(&front.design, design).map(|left| {
        let least = units.fine_at_most(left.mm);
        let place = left.place;
        ("Wood left", format!("The least between the two faces’ holes is {least}, at {place}."))
    }));
    rows
}

/// From the drilled front to the drilled back.
pub(super) fn drilling(face: &Face) -> Vec<Instruction> {
    let back = Sheet::of(face);
    let units = back.units();
    let bore = back.design.stock.bore();
    let proofs = steps::printing(&back, "back-drill").into_iter().skip(1);
    let proofs: Vec<String> =
        proofs.map(|(step, text)| format!("{} {text}", step.heading())).collect();
    let measured_to = match bore.bit {
        Bit::Flat => "floor",
        Bit::Twist => "drill’s shoulder",
        Bit::Ball => "bottom of the dimple",
    };
    let spur = if back.design.is_spurred() { spur(&back) } else { String::new() };
    let turn = "Mark the board’s top edge, and carry both centre lines round \
                the edges with a try square. \
                Turn the blank over left to right, like the page of a book, about its \
                top-to-bottom centre line: the marked edge stays at the top. Join the marks \
                across the back.";
    let template =
        format!("Print the back-drill sheet, and check its scale as before. {}", proofs.join(" "));
    let drill = back.worded(&format!(
        "Align the template on the centre lines, printed side up, with its top at the marked edge. \
         Punch {} marks. With the {}, set the stop for {} to the {measured_to}, and try it on \
         scrap: any deeper takes from the wood between the faces.{spur} {} Drill on a clean, flat board, \
         and try a {{piece}} in each hole.",
        back.board().holes.len(),
        face.design.bit_with_size(units),
        units.size(bore.depth),
        steps::handling(back.design.hand_bit())
    ));
    vec![
        (GuideStep::TurnOver, turn.into()),
        (GuideStep::ProveTheBack, template),
        (GuideStep::DrillTheBack, drill),
    ]
}

pub(super) fn painting(back: &Face) -> Option<Instruction> {
    if back.design.is_bare() {
        return steps::marking_bare(&Sheet::of(back), "back-paint");
    }
    let wording = back.design.wording();
    let how = match Sheet::of(back).lines_cut() {
        Some(_) => format!(
            "paint its {} as the back-paint sheet shows, and ink its lines.",
            wording.painted_parts
        ),
        None => format!(
            "trace the {} from the back-paint sheet, and paint them. {}",
            wording.painted_parts, wording.inking
        ),
    };
    let text = format!(
        "Once the front’s ink is dry, lay it on a clean cloth. Prepare the back in the same way, \
         {how} Then finish both faces."
    );
    Some((GuideStep::PaintTheBack, text))
}

//! Laying the board out with a ruler, for someone with no printer.

use std::collections::BTreeMap;

use crate::drawing::Hole;
use crate::drawing::flow::Column;
use crate::sheets::Sheet;

pub(super) fn lay_out(sheet: &Sheet, column: &mut Column) {
    let (design, units) = (sheet.design, sheet.units());
    let size = units.tape(design.blank.width());
    let method = if design.is_paper() {
        format!(
            "Cut a {size} square of wrapping paper, and turn it plain side up. Rule a faint line \
             across it for each row, mark the centres along the line, and trace round a {} \
             counter set on each mark. Then colour the {} as in the picture, and draw the lines.",
            units.tape(design.piece_width),
            design.wording().painted_parts
        )
    } else {
        format!(
            "On the {size} blank, rule a faint line across for each row. Hook the tape over the \
             left edge, mark the centres along the line, and punch them."
        )
    };
    let mut all = column.part(1.0);
    all.heading("With no printer");
    all.paragraph(&method);
    all.paragraph(&format!(
        "Measure everything from the top and left edges, never from the last mark, so that errors \
         cannot add up. Figures are in {}.",
        units.pick("inches, to the nearest 1/32", "millimetres")
    ));
    all.size *= 0.92;
    all.table(
        &[0.07, 0.12, 0.08, 0.73],
        &["Row", "From top", "Holes", "Centres, from the left edge"],
        &rows(sheet),
    );
    // As one block, the table is never split between pages.
    column.beside(vec![all]);
}

fn rows(sheet: &Sheet) -> Vec<Vec<String>> {
    let (half, units) = (sheet.design.blank.width() / 2.0, sheet.units());
    let mut rows: BTreeMap<i64, Vec<Hole>> = BTreeMap::new();
    sheet.holes().for_each(|hole| {
        rows.entry((-hole.centre.y * 100.0).round() as i64).or_default().push(hole)
    });
    let row = |(letter, mut holes): (char, Vec<Hole>)| {
        holes.sort_by(|a, b| a.centre.x.total_cmp(&b.centre.x));
        let offsets: Vec<String> =
            holes.iter().map(|hole| units.tape_number(half + hole.centre.x)).collect();
        vec![
            letter.into(),
            units.tape_number(half - holes[0].centre.y),
            holes.len().to_string(),
            offsets.join(",\u{A0} "),
        ]
    };
    ('A'..).zip(rows.into_values()).map(row).collect()
}

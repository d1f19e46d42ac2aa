//! Where a board's printed sheets join, for telling which of them was taped out of line.

use kurbo::{Affine, Rect};

use super::SheetKind;
use super::catalogue::Draw;
use crate::design::{Design, Paper, Print};
use crate::geometry::Units;
use crate::print::{Grid, Printer};
use crate::sheets::Sheet;

/// One template on one paper. Lengths are in pitches.
pub(crate) struct Joins {
    /// What each sheet shows once they are joined, in page order.
    pub sheets: Vec<Rect>,
    /// Its lettering, which tells which way up it is.
    pub words: Vec<Rect>,
}

/// For each template that the board is made from: on its own paper, on Letter and on A4.
pub(crate) fn joins(design: &Design) -> Vec<Joins> {
    let kinds: &[SheetKind] =
        if design.is_paper() { &[SheetKind::Play] } else { &[SheetKind::Drill, SheetKind::Paint] };
    let mut papers = vec![design.print.paper.clone()];
    let usual = [Units::Inches, Units::Millimetres].map(Paper::usual);
    papers.extend(usual.into_iter().filter(|paper| *paper != design.print.paper));
    let in_pitches = |area: Rect| Affine::scale(1.0 / design.pitch).transform_rect_bbox(area);
    let joins = |paper: &Paper, kind: SheetKind| {
        let printer = Printer::new(&Print { paper: paper.clone(), ..design.print.clone() }).ok()?;
        let Draw::Template(draw) = kind.draw() else { return None };
        let template = draw(&Sheet::new(design, &printer)).ok()?;
        let grid = Grid::plan_within_limit(&template, &printer).ok()??;
        let words = template.drawing.texts().map(|text| in_pitches(text.bounds())).collect();
        Some(Joins { sheets: grid.kept_areas().map(in_pitches).collect(), words })
    };
    papers.iter().flat_map(|paper| kinds.iter().filter_map(|&kind| joins(paper, kind))).collect()
}

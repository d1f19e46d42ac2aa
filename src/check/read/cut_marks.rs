//! What is cut, as a drawing would show it.

use kurbo::{Affine, Line};

use super::collector::EVERYWHERE;
use crate::check::cutting::{Cutting, Pocket};
use crate::check::marks::{DrawnCircle, DrawnPath, Marks, Paint, Stroke};
use crate::geometry::shapes;
use crate::rgb::Rgb;

const INK: Rgb = Rgb(0, 0, 0);

/// A circle for each pocket, in order, and the finished edge.
pub(super) fn marks_of(cutting: Cutting) -> Marks {
    let paint = Paint { stroke: Some(INK), ..Paint::default() };
    let circle = |pocket: &Pocket| {
        let shape = Affine::scale(pocket.rim / 2.0).then_translate(pocket.centre.to_vec2());
        DrawnCircle::new(shape, paint)
    };
    let mut marks =
        Marks { circles: cutting.pockets.iter().map(circle).collect(), ..Marks::default() };
    if let Some(edge) = &cutting.edge {
        let path = shapes::polygon(edge.corners.iter().copied());
        marks.paths.push(DrawnPath { path, paint, view: EVERYWHERE });
        let side = |(&from, &to)| Stroke {
            line: Line::new(from, to),
            view: EVERYWHERE,
            loose: true,
            dashed: false,
            colour: INK,
            under: None,
        };
        marks
            .strokes
            .extend(edge.corners.iter().zip(edge.corners.iter().cycle().skip(1)).map(side));
    }
    Marks { cutting: Some(cutting), ..marks }
}

//! Cutting the board out, with tabs left to hold it.

use kurbo::{Affine, Vec2};

use super::cuts::{approach, levels};
use super::toolpath::{Step, Toolpath};
use crate::design::Outline;
use crate::geometry::sides::{self, Side};

const TAB_WIDTH: f64 = 8.0;
/// An octagon's.
const MOST_TABS: usize = 8;
const TAB_HEIGHT: f64 = 1.5;

/// Round the outside of `outline`, moved by `shift`.
pub(super) fn cut(path: &mut Toolpath, outline: &Outline, shift: Vec2, tool: f64, thickness: f64) {
    let sides = sides::outlines(&(Affine::translate(shift) * outline.grown(tool / 2.0).path()));
    let (sides, span) = (sides.concat(), TAB_WIDTH + tool);
    let tabs = tabbed(&sides, span);
    let count = tabs.iter().filter(|&&has_tab| has_tab).count();
    let advice = format!("{count} tabs hold the board; saw them through afterwards");
    path.steps.push(Step::Remark("outline", advice));
    let (plunge, tab_top) = (path.machine.plunge_feed, TAB_HEIGHT.min(thickness / 2.0) - thickness);
    approach(path, sides[0].from);
    for z in levels(thickness + path.machine.overcut, path.machine.step_down) {
        path.cut_z(z, plunge);
        for (side, &has_tab) in sides.iter().zip(&tabs) {
            if !has_tab || z >= tab_top {
                path.follow(*side);
                continue;
            }
            let half = (span / side.length() / 2.0).min(0.5);
            path.follow(side.part(0.0, 0.5 - half));
            path.cut_z(tab_top, plunge);
            path.follow(side.part(0.5 - half, 0.5 + half));
            path.cut_z(z, plunge);
            path.follow(side.part(0.5 + half, 1.0));
        }
    }
}

/// Which sides get a tab in the middle. Straight ones are easier to saw and sand.
fn tabbed(sides: &[Side], span: f64) -> Vec<bool> {
    let is_a_flat = |side: &Side| side.bend.is_none() && side.length() > span;
    let has_flats = sides.iter().filter(|side| is_a_flat(side)).count() >= 3;
    let has_arcs = sides.iter().any(|side| side.bend.is_some());
    let has_tab = |side| if has_flats { is_a_flat(side) } else { side.bend.is_some() == has_arcs };
    let mut chosen: Vec<usize> = (0..sides.len()).filter(|&at| has_tab(&sides[at])).collect();
    // A panel has many short sides, and those on its joints are better left clean.
    if chosen.len() > MOST_TABS {
        chosen.sort_by(|&a, &b| sides[b].length().total_cmp(&sides[a].length()));
        chosen.truncate(MOST_TABS / 2 + 1);
    }
    (0..sides.len()).map(|at| chosen.contains(&at)).collect()
}

//! Whether a board can carry its inscription, and what to change if it cannot.

use super::SheetKind;
use crate::design::Design;
use crate::design::Key;
use crate::formats::dxf::colour_number;
use crate::geometry::INCH;
use crate::message::message;
use crate::sheets::Inscription;
use crate::{Change, Error, Recipe, Result};

/// How many larger sizes are tried, each by an inch or by 20 mm.
const SIZES_TRIED: u32 = 30;

/// The warnings, or a refusal.
pub(super) fn judge(recipe: &Recipe, design: &Design, may_resize: bool) -> Result<Vec<Error>> {
    if design.inscription.is_empty() {
        return Ok(Vec::new());
    }
    Inscription::of(design).map_err(|error| {
        error.with_fix(may_resize.then(|| larger(recipe, design)).flatten().into_iter().collect())
    })?;
    if design.is_paper() {
        return Ok(Vec::new());
    }
    let machine = &design.machine;
    let cuts = [machine.hole_colour, machine.outline_colour].map(colour_number);
    if cuts.contains(&colour_number(machine.engrave_colour)) {
        let message = format!(
            "the inscription's colour, {}, is too like one that cuts, so a laser could cut it out",
            machine.engrave_colour.hex()
        );
        let hint = message!(
            "make ",
            Key::EngraveColour,
            " unlike ",
            Key::HoleColour,
            " and ",
            Key::OutlineColour
        );
        return Err(Error::new(message).with_hint(hint).about(Key::EngraveColour));
    }
    let left_out = Error::new("a cutting file without its outline has no inscription either")
        .with_hint(message!("trace it from ", SheetKind::Paint))
        .about(Key::Inscription);
    Ok((!design.print.outline).then_some(left_out).into_iter().collect())
}

/// The nearest round size that has room, and that the bed takes.
fn larger(recipe: &Recipe, design: &Design) -> Option<Change> {
    let (step, unit) = design.units.pick((1.0, INCH), (20.0, 1.0));
    let (blank, symbol) = (design.blank, design.units.symbol());
    let size = |more: u32| {
        let side = |mm: f64| ((mm / unit / step + 1e-6).floor() + f64::from(more)) * step;
        if blank.is_oblong() {
            format!("{}x{}{symbol}", side(blank.bounds().width()), side(blank.bounds().height()))
        } else {
            format!("{}{symbol}", side(blank.width()))
        }
    };
    let has_room = |size: &String| {
        let mut recipe = recipe.clone();
        recipe.set("size", size).is_ok()
            && recipe
                .design()
                .is_ok_and(|larger| larger.keeps_to_bed(design) && Inscription::of(&larger).is_ok())
            && recipe.checked().is_ok()
    };
    (1..=SIZES_TRIED).map(size).find(has_room).map(|size| Key::Size.to(&size))
}

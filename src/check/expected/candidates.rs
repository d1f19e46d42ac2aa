//! The boards that the user's words could mean, and the choice among them once one is measured.

use std::rc::Rc;

use super::Expected;
use super::sources::{NamedBoard, Sources, router_job};
use crate::check::options::{CheckOption, CheckOptions};
use crate::design::{Bit, Settings};
use crate::formats::Record;
use crate::games::Layout;
use crate::input::quoted;
use crate::machining::Work;
use crate::measure::measured::MeasuredBoard;
use crate::measure::read::Cutting;
use crate::measure::{OwnFile, Target};
use crate::message::{Message, message};
use crate::plan::SheetKind;
use crate::{Error, Recipe, Result};

/// One for each face of a named board, or for each layout that a word could mean. There is always
/// at least one, and all are about the same file.
pub struct Candidates(Vec<Expected>);

impl Candidates {
    pub fn new(options: &CheckOptions, own: Option<OwnFile>) -> Result<Self> {
        let own = own.map(Rc::new);
        if let Some(own) = own.as_deref() {
            refuse_unmeasurable(own, options)?;
        }
        let merged = |named| Sources { options, named, own: own.clone() }.merged();
        let Some(board) = &options.board else {
            let mut all = vec![merged(None)?];
            for layout in options.layouts()?.into_iter().skip(1) {
                all.push(Expected { layout: Some(layout), ..all[0].clone() });
            }
            return Ok(Self(all));
        };
        let faces = named_faces(board, &options.settings, own.as_deref())?;
        faces.into_iter().map(|face| merged(Some(face))).collect::<Result<_>>().map(Self)
    }

    /// A file that stores its layout is searched for that alone. Any other is searched for the
    /// layouts that were named, and then for the rest.
    pub fn target(&self) -> Target<'_> {
        let own = self.0[0].file.as_deref();
        let split = self.0.iter().filter(|it| !it.panels.is_empty());
        let split_boards =
            split.filter_map(|it| Some((it.design.as_deref()?, &it.panels[..]))).collect();
        // A stamp, like another's drawing, does not say which colour sits where.
        let colours = self.0[0].seat_colours.as_ref().filter(|_| self.0[0].made().is_none());
        let coloured = |layout: Layout| {
            colours.and_then(|it| layout.clone().in_colours(it).ok()).unwrap_or(layout)
        };
        if let Some(stored) = own.and_then(|own| own.layout.clone()) {
            return Target { layouts: vec![vec![coloured(stored)]], own, split_boards };
        }
        let stated = self.0.iter().filter_map(|it| it.layout.clone());
        let mut stated: Vec<Layout> = stated.map(coloured).collect();
        stated.dedup();
        let others =
            Layout::all().filter(|layout| !stated.contains(layout)).map(coloured).collect();
        let layouts = [stated, others].into_iter().filter(|layouts| !layouts.is_empty()).collect();
        Target { layouts, own, split_boards }
    }

    /// The one that a measured board is most like.
    pub fn closest(&self, measured: Option<&MeasuredBoard>) -> &Expected {
        let Some(measured) = measured else { return &self.0[0] };
        let pitch = measured.scale.is_measured().then(|| measured.pitch());
        self.most_like(&measured.layout, measured.diameter / measured.pitch(), pitch)
    }

    /// The same, for a board of no known size whose holes are `hole` pitches wide.
    pub fn closest_in_pitches(&self, layout: &Layout, hole: f64) -> &Expected {
        self.most_like(layout, hole, None)
    }

    /// The earliest, of several that are alike to a ten-thousandth.
    fn most_like(&self, layout: &Layout, hole: f64, pitch: Option<f64>) -> &Expected {
        let unlikeness = |it: &&Expected| {
            let its_pitch = it.pitch.unwrap_or(1.0);
            let of_holes = (hole * its_pitch / it.hole.unwrap_or(1.0)).ln().abs();
            let of_pitch = pitch.map_or(0.0, |pitch| (pitch / its_pitch).ln().abs());
            let is_another_layout = it.layout.as_ref() != Some(layout);
            (is_another_layout, (1e4 * (of_holes + of_pitch)) as u64, it.is_of_the_other_face)
        };
        self.0.iter().min_by_key(unlikeness).unwrap_or(&self.0[0])
    }
}

/// A program stores the record of its whole cutting sheet. This leaves in it only what these
/// programs should show: nothing paints, and a router scores nothing and may leave the edge uncut.
pub fn narrow_to_programs(own: &mut OwnFile, cutting: &Cutting) {
    let (Some(recipe), Some(design)) = (&own.recipe, &own.design) else { return };
    let cuts_outline = if cutting.is_laser() {
        true
    } else if own.record.boardwright == 1 {
        let by_default = design.machine.split && design.hole_cutter().kind.shape() == Bit::Flat;
        recipe.written().cut_outline.unwrap_or(by_default)
    } else if own.sheet == Some(SheetKind::Jig) {
        design.cuts_outline()
    } else {
        router_job(design).iter().any(|(stage, works)| {
            works.contains(&Work::Outline) && cutting.programs.iter().any(|it| it.stage == *stage)
        })
    };
    own.record.outline &= cuts_outline;
    own.record.lines &= cutting.is_laser();
    own.record.painted = false;
}

/// Sound files of ours that can neither pass nor fail.
fn refuse_unmeasurable(own: &OwnFile, options: &CheckOptions) -> Result<()> {
    if !own.record.has_holes() && !own.record.is_a_base() {
        if own.record.stage().is_some() {
            let message = message!(
                "this is the ",
                quoted(&own.record.sheet),
                " program of a job, and the one that finishes its holes did not come with it"
            );
            return Err(Error::new(message)
                .with_hint("check it beside the cut program that was made with it"));
        }

        if own.record.sheet == Record::BATCH {
            return Err(Error::new(
                "this program cuts a bed of boards, and is from before beds stored what each should be",
            )
            .with_hint("make the batch again, or check the cut program in a board's own folder"));
        }
        return Err(Error::new(message!(
            "this is the ",
            quoted(&own.record.sheet),
            " sheet, which holds no full-size board"
        ))
        .with_hint("check the drill, paint, play or cut sheet"));
    }
    if own.is_a_panel_without_holes() {
        return Err(Error::new("this panel has none of the holes, so it holds no full-size board")
            .with_hint("check the other panels"));
    }
    if own.layout.is_none() && options.layouts()?.is_empty() {
        let message = "this sheet shows a track of your own, which its stamp does not give";
        return Err(Error::new(message).with_hint(name_the_board()));
    }
    Ok(())
}

pub fn name_the_board() -> Message {
    message!("give the board file that it was made from, with ", CheckOption::Board)
}

/// The front and any back. A piece that the user gives may be one to try in the board as it is, or
/// the one that the board was made for, so the board is read both ways.
fn named_faces(board: &Recipe, given: &Settings, own: Option<&OwnFile>) -> Result<Vec<NamedBoard>> {
    let to_try = Settings { piece: None, shank: None, ..given.clone() };
    let as_drawn = |given: &Settings| -> Result<Vec<NamedBoard>> {
        let mut recipe = board.under(given);
        if recipe.design()?.print.pages.is_some() {
            // The size then follows from the paper, which the file knows best.
            let stored = own.and_then(|own| own.recipe.as_ref()).map(Recipe::written);
            let Settings { paper, margin, .. } = given.over(&stored.unwrap_or_default());
            let on_its_paper = recipe.under(&Settings { paper, margin, ..Settings::default() });
            recipe = crate::make::drafted(&on_its_paper)?.recipe;
        }
        let back = recipe.back()?;
        let face = |recipe: Recipe| Ok(NamedBoard { design: Rc::new(recipe.design()?), recipe });
        [recipe].into_iter().chain(back).map(face).collect()
    };
    let made_for = (to_try != *given).then(|| as_drawn(given).unwrap_or_default());
    Ok([as_drawn(&to_try)?, made_for.unwrap_or_default()].concat())
}

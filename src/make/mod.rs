//! From a recipe to finished files, all in memory.

mod batch;
mod beds;
mod files;
mod pages;
mod preview;
mod summary;
mod whole_batch;

use crate::design::{Method, Trial};
use crate::formats::Format;
use crate::message::Message;
use crate::plan::{Draft, MakeOptions, Output, Plan, SheetKind};
use crate::{Error, Recipe, Result};

pub use batch::{Batch, BatchBoard, BatchStep, make_batch, make_batch_in_steps};
pub(crate) use batch::{is_folder_of, name_in_folder, names, try_names};
pub(crate) use beds::{bed_stems, beds_of};
pub(crate) use pages::{Joins, drafted, joins};
pub use preview::{Preview, preview};
pub(crate) use preview::{PreviewRequest, board_icon, draw_preview, paper_tips, piece_icon};
pub(crate) use whole_batch::OF_A_BATCH;

/// One finished file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Such as `star-drill.pdf`.
    pub name: String,
    /// The contents.
    pub bytes: Vec<u8>,
    /// The page count of a PDF.
    pub pages: Option<usize>,
    /// A few words on what is in it: "4 pages, Letter".
    pub description: Message,
}

/// Everything that one [`make`] produced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kit {
    /// The board in one line.
    pub summary: String,
    /// In the order of the sheets, the front's and then the back's.
    pub files: Vec<File>,
    /// What will work, but not well.
    pub warnings: Vec<Error>,
    /// Nearby settings that would save paper or time, a sentence each.
    pub tips: Vec<Message>,
    /// What to do with the files.
    pub next_step: Message,
}

/// Makes a board's files. The same input gives the same bytes.
pub fn make(recipe: &Recipe, options: &MakeOptions) -> Result<Kit> {
    planned_and_made(recipe, options).map(|(_, kit)| kit)
}

fn planned_and_made(recipe: &Recipe, options: &MakeOptions) -> Result<(Plan, Kit)> {
    recipe.attempted(|recipe| {
        let plan = Plan::new(draft(recipe, options)?, options)?;
        let mut files = Vec::new();
        for face in plan.faces() {
            let blamed =
                |error: Error| if face.is_back { error.prefixed("the back") } else { error };
            files.extend(plan.files(face).map_err(blamed)?);
        }
        let is_tiled =
            |output: &&Output| output.format == Format::Pdf && output.sheet.is_template();
        let is_printed_from = matches!(plan.front.design.method, Method::Paper | Method::Hand);
        let tiled = plan.front.outputs.iter().find(is_tiled).filter(|_| is_printed_from);
        let mut tips = tiled.map_or(Vec::new(), |output| pages::tips(&plan, output.sheet));
        tips.extend_from_slice(&plan.tips);
        let warnings = plan.warnings.iter().map(|it| with_its_fix_tried(it, recipe, options));
        let warnings = warnings.collect();
        let next_step = plan.next_step.clone();
        let kit = Kit { summary: plan.summary(None), files, tips, warnings, next_step };
        Ok((plan, kit))
    })
}

/// A warning's fix comes from one rule, which knows nothing of the tools or the bed. If it leads to a
/// refusal, it grows to mend that too, or is withdrawn.
fn with_its_fix_tried(warning: &Error, recipe: &Recipe, options: &MakeOptions) -> Error {
    let fixed = Trial::new(recipe).with(warning.fix()).filter(|_| !warning.fix().is_empty());
    let Some(fixed) = fixed else { return warning.clone() };
    let Err(refusal) = planned(&fixed.recipe, options) else { return warning.clone() };
    let is_cured = |trial: &Trial| {
        let plan = planned(&trial.recipe, options);
        plan.is_ok_and(|plan| plan.warnings.iter().all(|it| it.setting() != warning.setting()))
    };
    warning.clone().with_fix(Trial::fix(fixed.first([refusal.fix()], is_cured)))
}

/// A method that the files imply decides the design. It is stored as a setting only where it changes
/// the blank, as a print has no frame and other joints, so that the other files stay the same whatever is asked for.
fn draft(recipe: &Recipe, options: &MakeOptions) -> Result<Draft> {
    let Some(method) = options.implied_method().filter(|_| recipe.leaves_method_open()) else {
        return drafted(recipe);
    };
    let draft = drafted(&recipe.with_method(method))?;
    let changes_the_blank = draft.design.stock.frame() != recipe.design()?.stock.frame()
        || draft.design.machine.split
        || draft.design.is_boxed;
    Ok(if changes_the_blank { draft } else { Draft { recipe: recipe.clone(), ..draft } })
}

/// A refusal comes with a fix that has been tried, where one was found.
pub(crate) fn planned(recipe: &Recipe, options: &MakeOptions) -> Result<Plan> {
    recipe.attempted(|recipe| Plan::new(draft(recipe, options)?, options))
}

/// For looking at a design, with no thought yet of a machine's files.
pub(crate) fn planned_for_viewing(recipe: &Recipe) -> Result<Plan> {
    planned(recipe, &MakeOptions::only(SheetKind::Rules))
}

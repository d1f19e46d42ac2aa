//! Follows a refusal's fix before it is offered, since one rule's cure can break another rule.

use super::MakeOptions;
use crate::design::Design;
use crate::{Change, Error, Recipe, Result};

/// How many refusals in a row are mended.
const MOST_STEPS: usize = 6;

type Attempt<'a> = &'a dyn Fn(&Recipe, &MakeOptions) -> Result<()>;

/// `error`, whose fix now also mends the refusals that it would have led to. A fix that leads back
/// to `error` is withdrawn.
pub(super) fn settled(
    error: Error,
    recipe: &Recipe,
    options: &MakeOptions,
    attempt: Attempt,
) -> Error {
    if error.fix().is_empty() {
        return error;
    }
    let before = recipe.design().ok();
    // Each refusal so far, and the changes that led to it.
    let mut met = vec![(error.message().to_owned(), Vec::new())];
    let mut changes = error.fix().to_vec();
    for _ in 0..MOST_STEPS {
        let outcome = changed(recipe, options, &changes).and_then(|(recipe, options)| {
            attempt(&recipe, &options)?;
            kept_on_the_bed(&recipe, before.as_ref())
        });
        let Some(next) = outcome.err().filter(|next| !next.fix().is_empty()) else { break };
        if let Some((_, earlier)) = met.iter().find(|(message, _)| message == next.message()) {
            changes.clone_from(earlier);
            break;
        }
        met.push((next.message().to_owned(), changes.clone()));
        for change in next.fix() {
            match changes.iter_mut().find(|old| old.setting == change.setting) {
                Some(old) => old.clone_from(change),
                None => changes.push(change.clone()),
            }
        }
    }
    if changes.is_empty() && error.hint().is_none() {
        let hint = "what would mend this breaks another setting; leave out some of those you gave";
        return error.with_fix(changes).with_hint(hint);
    }
    error.with_fix(changes)
}

fn changed(
    recipe: &Recipe,
    options: &MakeOptions,
    changes: &[Change],
) -> Result<(Recipe, MakeOptions)> {
    let (mut recipe, mut options) = (recipe.clone(), options.clone());
    for Change { setting, value, .. } in changes {
        if MakeOptions::NAMES.contains(&setting.name) {
            options.set(setting.name, value)?;
        } else {
            recipe.set(setting.name, value)?;
        }
    }
    Ok((recipe, options))
}

/// Only machine files are refused for the bed, but no fix may outgrow it.
fn kept_on_the_bed(recipe: &Recipe, before: Option<&Design>) -> Result<()> {
    let design = recipe.design()?;
    if before.map_or(design.fits_bed(), |before| design.keeps_to_bed(before)) {
        return Ok(());
    }
    let smaller = recipe.smaller(&design, &Design::fits_bed);
    Err(Error::new("the blank is larger than the bed").with_fix(smaller))
}

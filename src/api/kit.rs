//! What a design's whole kit holds, and whether its machine files can be made.

use serde::Serialize;

use crate::design::{Key, Material};
use crate::make::SheetKind;
use crate::{Error, MakeOptions, Recipe, Result, Section};

/// As a download takes them.
#[derive(Serialize)]
pub(super) struct WholeKit {
    sheet: String,
    format: &'static str,
}

/// The usual sheets, and the machine's files if the design is for a machine.
pub(super) fn whole(recipe: &Recipe) -> Result<WholeKit> {
    let usual =
        recipe.sheets()?.into_iter().filter(|sheet| sheet.by_default).map(|sheet| sheet.name);
    let for_machines = machine_sheets(recipe)?;
    let has = |sheet| for_machines.contains(&sheet);
    let format = match (has(SheetKind::Cut), has(SheetKind::Solid)) {
        (true, true) => "svg,pdf,dxf,gcode,3mf",
        (true, false) => "svg,pdf,dxf,gcode",
        (false, true) => "svg,pdf,3mf",
        (false, false) => "svg,pdf",
    };
    let sheets: Vec<&str> = usual.chain(for_machines.iter().map(|sheet| sheet.name())).collect();
    Ok(WholeKit { sheet: sheets.join(","), format })
}

/// The sheets that the design's material and machine settings are for.
fn machine_sheets(recipe: &Recipe) -> Result<Vec<SheetKind>> {
    let (design, given) = (recipe.design()?, recipe.written());
    let sheets_for = |key: Key| -> &[SheetKind] {
        match key {
            Key::Bushing | Key::JigThickness => &[SheetKind::Jig],
            Key::Clearance => &[SheetKind::Solid],
            Key::EngraveAngle | Key::EngraveDepth => &[SheetKind::Cut, SheetKind::Engrave],
            _ if key == Key::Outline || key.setting().section == Section::Machine => {
                &[SheetKind::Cut]
            }
            _ => &[],
        }
    };
    let is_wanted = |sheet: &SheetKind| {
        given.keys().any(|key| sheets_for(key).contains(sheet))
            || (*sheet == SheetKind::Cut && design.stock.material() == Material::Laser)
    };
    Ok(SheetKind::ALL
        .iter()
        .copied()
        .filter(|sheet| sheet.suits(&design) && is_wanted(sheet))
        .collect())
}

/// What making the kit's machine files would say.
#[derive(Default)]
pub(super) struct Machining {
    pub error: Option<Error>,
    pub warnings: Vec<Error>,
}

impl Machining {
    pub fn tried(recipe: &Recipe) -> Result<Self> {
        let sheets = machine_sheets(recipe)?;
        if sheets.is_empty() {
            return Ok(Self::default());
        }
        let mut options = MakeOptions::default();
        options.set("format", whole(recipe)?.format)?;
        options.formats.retain(|format| sheets.iter().any(|it| it.formats().contains(format)));
        Ok(match crate::make(recipe, &MakeOptions { sheets, ..options }) {
            Ok(kit) => Self { error: None, warnings: kit.warnings },
            Err(error) => Self { error: Some(error), warnings: Vec::new() },
        })
    }
}

//! What the Design screen shows: its fields, its pictures, its problems and its buttons.

use serde_json::{Value, json};

use super::query::Order;
use super::{ENDPOINTS, Query, Reply, wording};
use crate::design::{Design, Key, Method, NAMES, Settings};
use crate::formats::Format;
use crate::games::{GAMES, Game, Layout};
use crate::geometry::Units;
use crate::input::{counted, spoken_list};
use crate::make::PreviewRequest;
use crate::plan::{MakeOptions, SheetKind};
use crate::print::Printer;
use crate::sheets::Sheet;
use crate::{Error, Preview, Recipe, Result, make};

/// All that the page needs to build itself.
pub(super) fn start(_: &Query, _: &[u8]) -> Result<Reply> {
    let game =
        |game: &Game| json!({ "key": game.key, "name": game.name, "isRace": game.race.is_some() });
    let offered = |(index, layout): (usize, Layout)| {
        layout.named()?.label?;
        let [name, full] = [layout.described(), layout.described_in_full()];
        Some(
            json!({ "index": index, "name": name, "fullName": full, "isRace": layout.track().is_some() }),
        )
    };
    Ok(Reply::json(&json!({
        "settings": Recipe::all_settings(),
        "games": GAMES.map(game),
        "layouts": Layout::all().enumerate().filter_map(offered).collect::<Vec<_>>(),
        "limits": ENDPOINTS.iter().map(|route| (route.name, route.most_bytes)).collect::<Vec<_>>(),
    })))
}

/// Of a batch, the board with the longest name; and how many names there are.
pub(super) fn one_board(order: &Order, options: &MakeOptions) -> Result<(Recipe, Option<usize>)> {
    let recipe = order.recipe()?;
    let Some(names) = order.list()?.map(make::names).transpose()? else {
        return Ok((recipe, None));
    };
    let longest = names.iter().rev().max_by_key(|(_, name)| name.chars().count());
    let longest = longest.map_or("", |(_, name)| name);
    Ok((recipe.for_name(longest, options)?, Some(names.len())))
}

/// A design that is refused is shown by the nearest one that works.
pub(super) fn preview(query: &Query, body: &[u8]) -> Result<Reply> {
    let order = query.order(body)?;
    let asked = query.options()?.sheets.first().copied();
    let draw = |recipe: &Recipe| {
        let template = asked.filter(|_| recipe.design().is_ok_and(|design| !design.is_paper()));
        let view = PreviewRequest {
            is_back: query.get("view") == Some("back"),
            sheet: template.is_some(),
            finished: template.is_none(),
        };
        let options = template.map(MakeOptions::only).unwrap_or_default();
        make::draw_preview(recipe, &options, view).map(|preview| (preview, template))
    };
    let own = one_board(&order, &MakeOptions::default())
        .and_then(|(recipe, boards)| Ok((draw(&recipe)?, recipe, boards)));
    let (((preview, template), recipe, boards), error) = match own {
        Ok(own) => (own, None),
        Err(error) => {
            let with_recipe = |recipe: &Recipe| Ok((draw(recipe)?, recipe.clone(), None));
            (order.stand_in(with_recipe).ok_or_else(|| error.clone())?.1, Some(error))
        }
    };
    // The fields follow the design itself as far as it can be read, so that its fault can be mended.
    let unmade = error.as_ref().and_then(|_| order.recipe().and_then(|it| it.design()).ok());
    let design = unmade.map_or_else(|| preview.recipe.design(), Ok)?;
    let units = Printer::new(&design.print).map_or(design.units, |printer| printer.units);

    let main = match template {
        Some(sheet) => MakeOptions { sheets: vec![sheet], formats: vec![Format::Pdf] },
        None => MakeOptions::main_files(&design),
    };
    let is_machined = !matches!(design.method, Method::Paper | Method::Hand) && error.is_none();
    let made = is_machined.then(|| crate::make(&recipe, &MakeOptions::main_files(&design)));
    let mut warnings = if error.is_none() { preview.warnings.clone() } else { Vec::new() };
    for warning in made.iter().flatten().flat_map(|kit| &kit.warnings) {
        // Those of the machine's files come with fixes that have been tried.
        warnings.retain(|it| it.message() != warning.message());
        warnings.push(warning.clone());
    }
    let metric = order.document.metric_sizes(&design, units);
    let is_sound = |it: Recipe| {
        make::planned_for_viewing(&it).is_ok_and(|it| it.warnings.len() <= warnings.len())
    };
    let offers_metric =
        error.is_none() && !metric.is_empty() && recipe.with(&metric).is_ok_and(is_sound);
    let sheets = preview.recipe.sheets()?;
    let in_the_kit = SheetKind::ALL
        .iter()
        .filter(|it| sheets.iter().any(|sheet| sheet.name == it.name() && sheet.by_default));
    let in_the_kit: Vec<&str> = in_the_kit.map(|sheet| sheet.words().0).collect();
    let for_each =
        boards.map_or(String::new(), |count| format!(", for each of {}", counted(count, "board")));
    Ok(Reply::json(&json!({
        "game": order.document.game().key,
        "kind": order.document.kind(),
        "fields": fields(&design, units),
        "main": main_button(&recipe, &main, &preview, boards),
        "madeFor": made_for(design.method),
        "kitHolds": format!("The whole kit holds the {}{for_each}.", spoken_list(&in_the_kit, "and")),
        "sheets": sheets,
        "metric": offers_metric.then(|| wording::changes(&metric)),
        "template": template.map(SheetKind::name),
        "preview": preview,
        "warnings": warnings.iter().map(wording::problem).collect::<Vec<_>>(),
        "error": error.as_ref().map(wording::problem),
        "machineError": made.as_ref().and_then(|made| made.as_ref().err()).map(wording::problem),
    })))
}

/// Each setting that applies, with its value in force, that as people read it, and any choices
/// that depend on the design.
fn fields(design: &Design, units: Units) -> Vec<Value> {
    let in_force = Settings::in_force(design);
    let field = |key: Key| {
        let model = design.machine.model.and(in_force.spelled(Key::Model));
        let value = model.filter(|_| key == Key::Method).or(in_force.spelled(key))?;
        let face = design.back.as_deref().filter(|_| key == Key::BackLayout).unwrap_or(design);
        let layouts =
            Layout::of(face.game).filter_map(|it| Some((it.named()?.word, it.named()?.label?)));
        Some(json!({
            "name": key.name(),
            "shown": wording::shown(key, &value, units).unwrap_or_else(|| value.clone()),
            "value": value,
            "choices": matches!(key, Key::Layout | Key::BackLayout).then(|| layouts.collect::<Vec<_>>()),
        }))
    };
    in_force.keys().filter_map(field).collect()
}

/// It says what it gives, and in what kind of file.
fn main_button(
    recipe: &Recipe,
    options: &MakeOptions,
    preview: &Preview,
    boards: Option<usize>,
) -> Value {
    let plan = make::planned(recipe, options);
    let outputs: Vec<_> =
        plan.iter().flat_map(|plan| plan.faces()).flat_map(|face| &face.outputs).collect();
    let sheet = options.main_sheet().unwrap_or(SheetKind::Play);
    let is_one = outputs.len() == 1 && boards.is_none_or(|count| count == 1);
    let what = match sheet {
        SheetKind::Cut if options.formats.is_empty() => "Cutting file",
        SheetKind::Cut => "Router program",
        SheetKind::Paint => "Colour map",
        SheetKind::Drill => "Drill template",
        SheetKind::Play => "Paper board",
        _ => "3D model",
    };
    let label = match (outputs.first(), boards) {
        (Some(only), _) if is_one => format!("{what} ({})", only.extension.to_uppercase()),
        (_, Some(count)) => format!("{what}s for {} (zip)", counted(count, "board")),
        (Some(_), None) => format!("{what}s (zip)"),
        (None, None) if sheet.is_template() && !preview.has_back => format!("{what} (PDF)"),
        (None, None) => format!("{what}s"),
    };
    let sheets: Vec<&str> = options.sheets.iter().map(|it| it.name()).collect();
    let format = options.formats.first().map(|it| it.name());
    json!({ "label": label, "sheet": sheets.join(","), "format": format, "isForAMachine": !sheet.is_template() })
}

pub(super) fn made_for(method: Method) -> &'static str {
    match method {
        Method::Paper => "These files are for an ordinary printer.",
        Method::Hand => "These files are for drilling by hand.",
        Method::Router => "These files are for a CNC router.",
        Method::Laser => "These files are for a laser.",
        Method::Printer => "These files are for a 3D printer.",
    }
}

/// What takes longer to find than a preview does: ways to save paper, and every name's faults.
pub(super) fn review(query: &Query, body: &[u8]) -> Result<Reply> {
    let order = query.order(body)?;
    let (recipe, _) = one_board(&order, &MakeOptions::default())?;
    let tips = make::paper_tips(&recipe, &MakeOptions::default())?;
    let of_names = order.list()?.map(|list| make::try_names(&order.recipe()?, list)).transpose();
    let beside_the_list = |error: &Error| wording::problem(&error.clone().about(NAMES));
    Ok(Reply::json(&json!({
        "tips": tips.iter().map(|tip| tip.spelled(wording::spelling)).collect::<Vec<_>>(),
        "warnings": of_names.iter().flatten().flatten().map(beside_the_list).collect::<Vec<_>>(),
        "error": of_names.as_ref().err().map(beside_the_list),
    })))
}

pub(super) fn board_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let plan = make::planned_for_viewing(&query.document()?.recipe()?)?;
    Ok(Reply::svg(make::board_icon(&Sheet::of(&plan.front))))
}

pub(super) fn piece_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let plan = make::planned_for_viewing(&query.document()?.recipe()?)?;
    Ok(Reply::svg(make::piece_icon(&Sheet::of(&plan.front))))
}

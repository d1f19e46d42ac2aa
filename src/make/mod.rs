//! From a recipe to finished files, all in memory.

mod machine_files;
mod options;
mod page_budget;
mod preview;
mod selection;

pub use options::MakeOptions;
pub use preview::{Preview, preview};

use crate::design::{Design, Material};
use crate::drawing::tiling::Grid;
use crate::drawing::{Layer, Page, Paper, Printer, Template, ruler, tiling};
use crate::formats::{Format, Record, pdf, svg};
use crate::input::counted;
use crate::sheets::{Board, Draw, SHEETS, Sheet};
use crate::{Error, Recipe, Result, limits};

/// Everything that one [`make`] produced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kit {
    /// The board in one line.
    pub summary: String,
    /// In the order of the sheets.
    pub files: Vec<File>,
    /// What will work, but not well.
    pub warnings: Vec<Error>,
    /// What to do with the files.
    pub next_step: String,
}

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
    pub description: String,
}

/// A sheet that a board can have.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct SheetInfo {
    /// As `--sheet` takes it.
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// As `--format` takes them.
    pub formats: Vec<&'static str>,
    /// Whether it is made when no sheet is named.
    pub by_default: bool,
}

impl Recipe {
    /// The board in one line, in the units it was given in.
    pub fn summary(&self) -> Result<String> {
        self.design().map(|design| design.summary(design.units))
    }

    /// The sheets this board can have.
    pub fn sheets(&self) -> Result<Vec<SheetInfo>> {
        let paper = self.design()?.is_paper();
        let info = |sheet: &&Sheet| SheetInfo {
            name: sheet.name,
            about: sheet.about,
            formats: sheet.formats().iter().map(|format| format.name()).collect(),
            by_default: sheet.is_usual(paper),
        };
        Ok(SHEETS.iter().filter(|sheet| sheet.is_possible(paper)).map(info).collect())
    }
}

/// Makes a board's files. The same input gives the same bytes.
pub fn make(recipe: &Recipe, options: &MakeOptions) -> Result<Kit> {
    let job = Job::new(recipe, options)?;
    let mut files = Vec::new();
    let chosen = selection::select(&job.design, options)?;
    for (sheet, _) in chosen.iter().filter(|(_, formats)| formats.contains(&Format::Pdf)) {
        job.check_page_count(sheet)?;
    }
    for (sheet, formats) in chosen {
        files.extend(job.files(sheet, &formats)?);
    }
    Ok(Kit {
        summary: job.design.summary(job.printer.units),
        next_step: job.next_step(&files),
        files,
        warnings: job.warnings,
    })
}

/// A checked design and a printer to suit it.
struct Job<'a> {
    recipe: Recipe,
    options: &'a MakeOptions,
    design: Design,
    printer: Printer,
    warnings: Vec<Error>,
}

impl<'a> Job<'a> {
    fn new(recipe: &Recipe, options: &'a MakeOptions) -> Result<Self> {
        let printer = options.printer()?;
        let asked = recipe;
        let recipe = page_budget::apply(asked, options.pages, &printer)?;
        let in_pages = |error| page_budget::advise_in_pages(error, asked, options.pages, &printer);
        let (design, warnings) = recipe.checked().map_err(in_pages)?;
        let mut warnings: Vec<Error> = warnings.into_iter().map(in_pages).collect();
        warnings.extend(design.colour_warnings());
        if printer.ruler_length() < ruler::USUAL {
            let length = printer.units.both(printer.ruler_length());
            let warning = Error::new(format!(
                "between these margins the rulers are only {length} long, so a wrong scale is \
                 harder to see"
            ));
            warnings
                .push(warning.with_hint("use larger paper or a narrower margin").about("paper"));
        }
        Ok(Self { recipe, options, design, printer, warnings })
    }

    fn board(&self) -> Board<'_> {
        Board {
            design: &self.design,
            printer: &self.printer,
            mono: self.options.mono,
            outline: !self.options.no_outline,
        }
    }

    /// Refuses a sheet of too many pages before any time goes on the others.
    fn check_page_count(&self, sheet: &Sheet) -> Result<()> {
        // Strips and overlaps never take nine tenths of a page, so most boards need no counting.
        let bare_pages = self.design.size.powi(2) / self.printer.printable(false).area();
        if let Draw::Template(draw) | Draw::Either(draw, _) = sheet.draw
            && 10.0 * bare_pages > limits::PAGES as f64
        {
            Grid::plan_within_limit(&draw(&self.board())?, &self.printer)?;
        }
        Ok(())
    }

    fn files(&self, sheet: &Sheet, formats: &[Format]) -> Result<Vec<File>> {
        let (name, board) = (sheet.name, self.board());
        let in_each_format = |write: &dyn Fn(Format) -> Result<Vec<File>>| {
            let mut files = Vec::new();
            for &format in formats {
                files.extend(write(format)?);
            }
            Ok(files)
        };
        match sheet.draw {
            Draw::Document(draw) => {
                let paper = self.printer.for_documents().paper;
                Ok(vec![self.pdf(name, &draw(&board)?, &paper, &self.record(name, None))])
            }
            Draw::Template(draw) => {
                let template = draw(&board)?;
                let write = |&format: &Format| match format {
                    Format::Pdf => self.tiled_pdf(name, &template),
                    _ => Ok(self.svg(name, &template)),
                };
                formats.iter().map(write).collect()
            }
            Draw::Parts(parts) => in_each_format(&|format| self.machine_files(name, parts, format)),
            Draw::Either(draw, parts) => in_each_format(&|format| match format {
                Format::Pdf => Ok(vec![self.tiled_pdf(name, &draw(&board)?)?]),
                _ => self.machine_files(name, parts, format),
            }),
        }
    }

    fn tiled_pdf(&self, sheet: &str, template: &Template) -> Result<File> {
        let pages = tiling::tile(template, &self.printer, &self.design.title)?;
        Ok(self.pdf(sheet, &pages, &self.printer.paper, &self.record(sheet, Some(template))))
    }

    fn svg(&self, sheet: &str, template: &Template) -> File {
        // Only the PDF goes through the printer that was measured.
        let record = Record { correction: [1.0; 2], ..self.record(sheet, Some(template)) };
        let text = svg::write(&template.whole(), template.blank, &self.title(sheet), Some(&record));
        let description = "full size, in one piece".into();
        File {
            name: self.file_name(sheet, Format::Svg),
            bytes: text.into_bytes(),
            pages: None,
            description,
        }
    }

    fn pdf(&self, sheet: &str, pages: &[Page], paper: &Paper, record: &Record) -> File {
        let count = pages.len();
        File {
            name: self.file_name(sheet, Format::Pdf),
            bytes: pdf::write(pages, &self.title(sheet), record),
            pages: Some(count),
            description: format!("{}, {}", counted(count, "page"), paper.name()),
        }
    }

    fn file_name(&self, sheet: &str, format: Format) -> String {
        format!("{}-{sheet}.{}", self.recipe.name(), format.name())
    }

    fn title(&self, sheet: &str) -> String {
        let title =
            if self.design.title.is_empty() { self.design.game.name } else { &self.design.title };
        format!("{title}: {sheet}")
    }

    fn record(&self, sheet: &str, template: Option<&Template>) -> Record {
        let design = &self.design;
        let draws = |layer| {
            template.is_some_and(|template| {
                template.drawing.items.iter().any(|item| item.style.layer == layer)
            })
        };
        let painted =
            design.game.colours.iter().filter(|_| draws(Layer::Paint) && !self.options.mono);
        let first_hole = template.and_then(|template| template.drawing.holes().next());
        Record {
            boardwright: Record::VERSION,
            sheet: sheet.into(),
            board: self.recipe.to_bare_toml(),
            pitch_mm: design.pitch,
            hole_mm: first_hole.map_or(design.hole(), |hole| hole.diameter),
            whole_board: template.is_some_and(|template| {
                template.drawing.holes().count() == design.game.layout().spots.len()
            }),
            painted: draws(Layer::Paint),
            lines: draws(Layer::Score),
            paints: painted
                .map(|&colour| (colour.name().into(), design.palette.player(colour).hex()))
                .collect(),
            kerf_mm: 0.0,
            paper: self.printer.paper.name().into(),
            margin_mm: self.printer.margin,
            units: self.printer.units.symbol().into(),
            mono: self.options.mono,
            outline: !self.options.no_outline,
            correction: self.printer.correction,
        }
    }

    fn next_step(&self, files: &[File]) -> String {
        let find = |ending: &str| files.iter().find(|file| file.name.ends_with(ending));
        let rulers = self.printer.units.both(self.printer.ruler_length());
        let to_scale =
            ["-drill.pdf", "-play.pdf", "-paint.pdf", "-jig.pdf", "-coupon.pdf", "-counters.pdf"];
        let is_laser = self.design.material == Material::Laser;
        let only = |sheet: &str| self.options.sheets == [sheet];
        match to_scale.into_iter().find_map(find) {
            _ if is_laser
                && self.options.sheets.is_empty()
                && find("-cut.svg").or(find("-cut.dxf")).is_none()
                && find(".gcode").is_none() =>
            {
                "add --sheet cut,coupon --format svg for the laser's own files".into()
            }
            _ if find(".gcode").is_some() => "read the G-code's header, set the origin as it \
                                              says, and run it in the air first"
                .into(),
            Some(file) if self.printer.paper == Paper::Full => {
                format!("have {} printed at 100%, and measure it", file.name)
            }
            Some(file) => format!(
                "print {} at 100% (\"Actual size\"), and check that its rulers measure {rulers}",
                file.name
            ),
            None if only("coupon") => "cut the strip in scrap, and try your pieces in it".into(),
            None if files.iter().all(|file| file.pages.is_some()) => "print and read".into(),
            None => format!(
                "open the files in your own software, and check that the holes are {} apart",
                self.printer.units.both(self.design.pitch)
            ),
        }
    }
}

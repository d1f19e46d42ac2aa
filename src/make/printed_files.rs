//! Files for a printer: documents, tiled templates, and templates in one piece.

use super::catalogue::Draw;
use super::job::Job;
use super::{File, SheetKind};
use crate::design::Paper;
use crate::formats::{Format, Record, pdf, svg};
use crate::input::counted;
use crate::print::{Grid, Page, Template, tile};
use crate::{Result, limits};

/// Refuses a sheet of too many pages before any time goes on the others.
pub(super) fn check_page_count(job: &Job, kind: SheetKind) -> Result<()> {
    // Strips and overlaps never take nine tenths of a page, so most boards need no counting.
    let bare_pages = job.design.blank.bounds().area() / job.printer.printable(false).area();
    if let Draw::Template(draw) | Draw::Either(draw, _) = kind.draw()
        && 10.0 * bare_pages > limits::PAGES as f64
    {
        Grid::plan_within_limit(&draw(&job.sheet())?, &job.printer)?;
    }
    Ok(())
}

pub(super) fn document(job: &Job, kind: SheetKind, pages: &[Page]) -> File {
    let paper = job.printer.for_documents().paper;
    let record = job.record(kind.name(), None);
    let subject = job.subject(kind, &record);
    let pages: Vec<Page> = pages.iter().map(|page| page.with_unseen_stamp(&subject)).collect();
    pdf_file(job, kind, &pages, &paper, &record)
}

pub(super) fn tiled_pages(job: &Job, kind: SheetKind, template: &Template) -> Result<Vec<Page>> {
    let subject = job.subject(kind, &job.record(kind.name(), Some(template)));
    tile(template, &job.printer, &job.design.title, &subject)
}

pub(super) fn tiled_pdf(job: &Job, kind: SheetKind, template: &Template) -> Result<File> {
    let pages = tiled_pages(job, kind, template)?;
    Ok(pdf_file(job, kind, &pages, &job.printer.paper, &job.record(kind.name(), Some(template))))
}

pub(super) fn whole_svg(job: &Job, kind: SheetKind, template: &Template) -> File {
    // Only the PDF goes through the printer that was measured.
    let record = Record { correction: [1.0; 2], ..job.record(kind.name(), Some(template)) };
    let drawing = template.whole(&job.subject(kind, &record));
    let text = svg::write(&drawing, template.blank, &job.title(kind.name()), Some(&record));
    File {
        name: job.file_name(kind.name(), Format::Svg),
        bytes: text.into_bytes(),
        pages: None,
        description: "full size, in one piece".into(),
        sheet: kind,
        format: Format::Svg,
    }
}

fn pdf_file(job: &Job, kind: SheetKind, pages: &[Page], paper: &Paper, record: &Record) -> File {
    File {
        name: job.file_name(kind.name(), Format::Pdf),
        bytes: pdf::write(pages, &job.title(kind.name()), record),
        pages: Some(pages.len()),
        description: format!("{}, {}", counted(pages.len(), "page"), paper.name()).into(),
        sheet: kind,
        format: Format::Pdf,
    }
}

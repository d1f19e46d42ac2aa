//! Sheets that have lost their stored settings, and files that hold a page twice.

use std::process::Command;

use boardwright::{CheckOptions, Report, check_file};
use kurbo::Shape;

use crate::support::*;

const SHRINK: &str = "0.96 0 0 0.96 12 15 cm";

/// Each true-scale sheet of the built-in boards, with its pitch in millimetres.
fn sheets() -> impl Iterator<Item = (&'static str, &'static str, f64)> {
    BOARDS.into_iter().flat_map(|(board, _, pitch, _)| {
        let sheets: &[_] = if board.ends_with("jiffy") { &["play"] } else { &["drill", "paint"] };
        sheets.iter().map(move |&sheet| (board, sheet, pitch * INCH))
    })
}

/// With nothing left but what is drawn.
fn bare(bytes: &[u8]) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(bytes).unwrap();
    for id in document.get_pages().into_values() {
        document.get_dictionary_mut(id).unwrap().remove(b"Boardwright").unwrap();
    }
    document.trailer.remove(b"Info");
    saved(document)
}

fn placed(bytes: &[u8], matrix: &str) -> Vec<u8> {
    edited_pdf(bytes, |_, content| format!("{matrix}\n{content}"))
}

/// With a second copy of the first page at the end, rewritten by `edit`.
fn with_copy(bytes: &[u8], keeps_settings: bool, edit: impl Fn(String) -> String) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(bytes).unwrap();
    let (first, count) = (document.get_pages()[&1], document.get_pages().len() as i64);
    let content = edit(String::from_utf8(document.get_page_content(first)).unwrap());
    let mut page = document.get_dictionary(first).unwrap().clone();
    let stream = lopdf::Stream::new(lopdf::Dictionary::new(), content.into_bytes());
    page.set("Contents", document.add_object(stream));
    if !keeps_settings {
        page.remove(b"Boardwright");
    }
    let tree = page.get(b"Parent").unwrap().as_reference().unwrap();
    let copy = document.add_object(page);
    let tree = document.get_dictionary_mut(tree).unwrap();
    tree.get_mut(b"Kids").unwrap().as_array_mut().unwrap().push(copy.into());
    tree.set("Count", count + 1);
    saved(document)
}

#[track_caller]
fn assert_true_size(report: &Report, pitch: f64, what: &str) {
    assert_eq!(faults(report), [""; 0], "{what}");
    assert!(report.checked.scale, "{what}");
    assert_near(report.pitch_mm.unwrap(), pitch, 0.005);
}

#[track_caller]
fn assert_shrunk(report: &Report, pitch: f64, what: &str) {
    assert_eq!(faults(report), ["wrong-scale"], "{what}");
    assert_near(report.pitch_mm.unwrap(), 0.96 * pitch, 0.002 * pitch);
}

fn refusal(bytes: &[u8]) -> String {
    check_file("a.pdf", bytes, &CheckOptions::default()).unwrap_err().to_string()
}

#[test]
fn what_is_drawn_proves_the_scale() {
    for (board, sheet, pitch) in sheets() {
        let bytes = bare(&file(&format!("{board} paper=a4"), &format!("{sheet}.pdf")));
        assert_true_size(&check("a.pdf", &bytes), pitch, board);
        assert_shrunk(&check("a.pdf", placed(&bytes, SHRINK)), pitch, board);
    }
}

#[test]
fn every_kind_of_page_has_a_stamp() {
    for (order, sheet, pitch) in [
        ("star paper=a5", "drill.pdf", 25.4),
        ("star paper=full", "drill.pdf", 25.4),
        ("star-jiffy paper=full shape=round", "play.pdf", 38.1),
        ("star-peg size=4in piece=5mm shank=2mm paper=full", "paint.pdf", 6.35),
        // These margins leave no room beside the ruler.
        ("star margin=30mm", "drill.pdf", 25.4),
        ("swedish-jiffy margin=30mm", "play.pdf", 38.1),
        ("star measured=149x154mm", "drill.pdf", 25.4),
        ("star-jiffy measured=149x154mm", "play.pdf", 38.1),
        ("swedish layout=ring pitch=1in", "paint.pdf", 25.4),
        ("star-jiffy ink=light", "play.pdf", 38.1),
    ] {
        assert_true_size(&check("a.pdf", bare(&file(order, sheet))), pitch, order);
    }
}

#[test]
fn a_bare_file_shows_its_other_faults() {
    let bytes = bare(&file("swedish", "drill.pdf"));
    let on_page_two = |matrix: &str| {
        let edit = |page, content| if page == 2 { format!("{matrix}\n{content}") } else { content };
        faults(&check("a.pdf", edited_pdf(&bytes, edit)))
    };
    assert_eq!(on_page_two(SHRINK), ["wrong-scale"]);
    assert_eq!(on_page_two("-1 0 0 -1 612 792 cm"), [""; 0], "upside down");
    assert!(on_page_two("1 0 0 1 9000 0 cm")[0].starts_with("missing-page"));
    assert_eq!(faults(&check("a.pdf", placed(&bytes, "1 0 0 0.98 0 0 cm"))), ["stretched"]);
    // The holes are their own mirror image; the paint is not.
    let painted = placed(&bare(&file("swedish", "paint.pdf")), "-1 0 0 1 612 0 cm");
    assert_eq!(faults(&check("a.pdf", painted)), ["mirrored"]);
}

#[test]
fn a_second_copy_of_a_page_must_be_the_same() {
    // A circle of half an inch, in the middle of the page.
    let blot = "318 400 m 318 410 310 418 300 418 c 290 418 282 410 282 400 c \
                282 390 290 382 300 382 c 310 382 318 390 318 400 c S";
    for board in ["star", "swedish-peg"] {
        let own = file(board, "drill.pdf");
        for (bytes, keeps_settings) in [(&own, true), (&own, false), (&bare(&own), false)] {
            let with = |before: &str| {
                let edit = |content| format!("{before}\n{content}");
                faults(&check("a.pdf", with_copy(bytes, keeps_settings, edit)))
            };
            assert_eq!(with(""), [""; 0]);
            assert_eq!(with(SHRINK), ["wrong-scale"]);
            assert_eq!(with(blot), ["doubled-page"]);
        }
    }
}

#[test]
fn a_track_of_ones_own_needs_its_board_file() {
    let desk = Desk::new();
    desk.write("own.toml", include_str!("../../../docs/five-wide-cross.toml"));
    assert_eq!(desk.run("make own.toml --sheet drill --format pdf").status, 0);
    desk.write("a.pdf", bare(&desk.read("output/own-drill.pdf")));
    let alone = desk.run("check a.pdf");
    assert_eq!(alone.status, 2);
    assert_has(&alone.err, &["--board"]);
    assert_eq!(desk.run("check a.pdf --board own.toml --games 2").status, 0);
}

#[test]
fn bare_sheets_without_a_board_get_no_verdict() {
    for sheet in ["guide", "rules", "test-game", "counters", "coupon"] {
        let bytes = bare(&file("star", &format!("{sheet}.pdf")));
        assert_has(refusal(&bytes), &[sheet, "no full-size board"]);
    }
}

#[test]
fn the_stamp_reads_from_a_picture_at_200_dpi() {
    const DOTS_PER_MM: f64 = 200.0 / INCH;
    let bytes = file("star-peg", "drill.pdf");
    let (page, picture) = (pdf::read(&bytes).remove(0), pdf::render(&bytes, DOTS_PER_MM).remove(0));
    let mut boxes = page.paths.iter().map(|path| path.outline.bounding_box());
    let stamp =
        boxes.find(|b| (b.width() - 11.0).abs() + (b.height() - 11.0).abs() < 0.01).unwrap();
    let is_dark = |cell: usize| {
        let x = stamp.x0 + 0.25 + 0.5 * (cell % 22) as f64;
        let down = page.size.height - stamp.y1 + 0.25 + 0.5 * (cell / 22) as f64;
        let [column, row] = [x, down].map(|mm| (mm * DOTS_PER_MM) as usize);
        picture.pixels[row * picture.width + column][0] < 128
    };
    let cells: Vec<bool> = (0..22 * 22).map(is_dark).collect();
    let said = datamatrix::DataMatrix::decode(&cells, 22).unwrap();
    // Page 1 of 1, and a pitch of 12 700 micrometres.
    assert_eq!(said[3..9], [0x00, 0x10, 0x01, 0x00, 0x31, 0x9C]);
}

/// Runs a command that turns `in.pdf` or `in.html` into `out.pdf`.
fn resave(desk: &Desk, command: &str) -> Vec<u8> {
    let words: Vec<&str> = command.split_whitespace().collect();
    let run = Command::new(words[0]).args(&words[1..]).current_dir(desk.path("")).output().unwrap();
    assert!(run.status.success(), "{command}: {}", String::from_utf8_lossy(&run.stderr));
    let bytes = desk.read("out.pdf");
    std::fs::remove_file(desk.path("out.pdf")).unwrap();
    bytes
}

#[test]
#[ignore = "needs gs and pdftocairo"]
fn scale_and_place_survive_ghostscript_and_cairo() {
    const GS: &str = "gs -q -sDEVICE=pdfwrite -o out.pdf";
    let desk = Desk::new();
    for (board, sheet, pitch) in sheets() {
        let bytes = file(board, &format!("{sheet}.pdf"));
        desk.write("in.pdf", &bytes);
        let is_upright = pdf::read(&bytes)[0].size.aspect_ratio_width() < 1.0;
        // 96% of Letter, in points.
        let [w, h] = if is_upright { [587, 760] } else { [760, 587] };
        for command in [format!("{GS} in.pdf"), "pdftocairo -pdf in.pdf out.pdf".into()] {
            let what = format!("{board} {sheet}: {command}");
            assert_true_size(&check("a.pdf", resave(&desk, &command)), pitch, &what);
        }
        for command in [
            format!(
                "{GS} -dDEVICEWIDTHPOINTS={w} -dDEVICEHEIGHTPOINTS={h} -dFIXEDMEDIA -dPDFFitPage in.pdf"
            ),
            // This turns the paper to suit the page.
            "pdftocairo -pdf -paperw 587 -paperh 760 in.pdf out.pdf".into(),
        ] {
            let what = format!("{board} {sheet}: {command}");
            assert_shrunk(&check("a.pdf", resave(&desk, &command)), pitch, &what);
        }
    }
    desk.write("in.pdf", file("star", "drill.pdf"));
    desk.write("again.pdf", resave(&desk, "pdftocairo -pdf in.pdf out.pdf"));
    let run = desk.run("check again.pdf --board star --games 0");
    assert_eq!(run.status, 0, "{}", run.out);
    for sheet in ["guide", "rules"] {
        desk.write("in.pdf", file("star", &format!("{sheet}.pdf")));
        for command in [format!("{GS} in.pdf"), "pdftocairo -pdf in.pdf out.pdf".into()] {
            assert_has(refusal(&resave(&desk, &command)), &[sheet, "no full-size board"]);
        }
    }
}

#[test]
#[ignore = "needs chromium"]
fn an_svg_keeps_its_scale_through_a_browser() {
    const PRINT: &str = "chromium --headless --no-sandbox --disable-background-networking \
                         --user-data-dir=profile --no-pdf-header-footer --print-to-pdf=out.pdf in.html";
    let desk = Desk::new();
    for (board, sheet, pitch) in sheets().filter(|(_, sheet, _)| *sheet != "paint") {
        desk.write("in.svg", file(board, &format!("{sheet}.svg")));
        let printed = |scale: f64| {
            let style = format!("@page {{ size: 26in 26in }} img {{ transform: scale({scale}) }}");
            desk.write("in.html", format!("<style>{style}</style><img src=in.svg>"));
            check("a.pdf", resave(&desk, PRINT))
        };
        if sheet == "play" {
            // A paper board's face has no stamp, so its pitch is measured and not judged.
            let report = printed(1.0);
            assert!(report.ok && !report.checked.scale, "{board}");
            assert_near(report.pitch_mm.unwrap(), pitch, 0.005);
            continue;
        }
        assert_true_size(&printed(1.0), pitch, board);
        assert_shrunk(&printed(0.96), pitch, board);
    }
}

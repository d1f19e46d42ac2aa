//! One board for each name.

use boardwright::{Batch, make_batch};
use kurbo::Shape;

use crate::support::*;

const SMALL: &str = "star-peg material=laser size=5.8in piece=6mm shank=3mm";

fn batch(words: &str, list: impl AsRef<[u8]>) -> boardwright::Result<Batch> {
    let (recipe, options) = order(words)?;
    make_batch(&recipe, &options, list.as_ref())
}

fn inscriptions(list: impl AsRef<[u8]>) -> Vec<String> {
    let boards = batch("star-peg sheet=rules", list).unwrap().boards;
    let words = |settings: Vec<(&str, String)>| {
        settings.into_iter().find(|it| it.0 == "inscription").unwrap().1
    };
    boards.iter().map(|board| words(board.recipe.settings())).collect()
}

#[test]
fn a_list_reads_alike_however_it_was_saved() {
    let utf16: Vec<u8> =
        "\u{FEFF}Åsa\r\nBerg, Jo\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for list in [
        "Åsa\nBerg, Jo".as_bytes(),
        "\u{FEFF}Name\r\n Åsa ,,\r\n\r\n\"Berg, Jo\",,\r\n".as_bytes(),
        "Paid,Name\nyes,Åsa\nno,\"Berg, Jo\"\n".as_bytes(),
        "sep=;\nname;paid\nÅsa;1\nBerg, Jo;2\n".as_bytes(),
        "First Name\tLast name\tPaid\nÅsa\t\t1\nBerg,\tJo\t2\n".as_bytes(),
        &utf16,
    ] {
        assert_eq!(inscriptions(list), ["Åsa", "Berg, Jo"]);
    }
}

#[test]
fn a_name_is_never_a_path_and_two_alike_get_two_boards() {
    let desk = Desk::new();
    desk.write("names.txt", "Emma\nemma\n../../up\n/\n");
    let command = "make star-peg --sheet paint --format svg --names names.txt --title {name}s";
    assert_eq!(desk.run(command).status, 0);
    assert_eq!(
        desk.list("output"),
        ["star-peg", "star-peg-Emma", "star-peg-emma-2", "star-peg-up"]
    );
    assert_has(
        String::from_utf8(desk.read("output/star-peg-emma-2/star-peg-paint.svg")).unwrap(),
        &["emmas: paint"],
    );
    assert_has(desk.run(&format!("{command} --size 9in")).out, &["Moved 4 earlier files"]);
}

#[test]
fn a_forgotten_list_is_told() {
    let run = Desk::new().run("make star-peg --sheet rules --inscription {name}");
    assert_has(run.err, &["no list of names"]);
}

#[test]
fn a_bed_s_verdict_claims_no_names_or_storage() {
    let desk = Desk::new();
    desk.write("names.txt", "Emma\nOtto\n");
    desk.run("make star-peg --material laser --names names.txt --bed 600x400mm --sheet cut --format svg,gcode");
    let run = desk.run("check output/star-peg-batch-1.svg --games 0");
    assert!(!run.err.contains("more circle"), "{}", run.err);
    assert_has(run.out, &["2 boards", "Not checked", "inscription", "storage"]);
    assert_has(desk.run("check output/star-peg-batch-1.gcode").err, &["one board at a time"]);
}

#[test]
fn every_name_that_does_not_fit_is_told_and_nothing_is_written() {
    let desk = Desk::new();
    desk.write("names.txt", format!("Emma\n{}\n爱\n", "W".repeat(90)));
    let run = desk.run("make star-peg --names names.txt");
    assert!(run.status == 2 && !desk.path("output").exists());
    assert_has(run.err, &["line 2", "do not fit", "line 3", "U+7231"]);
}

#[test]
fn boards_fill_the_bed_without_touching() {
    // 147.3 mm and a gap go four times into 600 mm and twice into 400. Discs of 140 mm nest in three rows.
    for (shape, each) in [("shape=square", 8), ("shape=round size=140mm", 11)] {
        let beds = batch(
            &format!("{SMALL} {shape} bed=600x400mm sheet=cut format=svg,gcode"),
            "Jo\n".repeat(13),
        )
        .unwrap()
        .beds;
        let bytes = |name: &str| {
            &beds.iter().find(|file| file.name == format!("star-peg-batch-{name}")).unwrap().bytes
        };
        let first = svg::read(std::str::from_utf8(bytes("1.svg")).unwrap());
        let edges: Vec<_> = first
            .paths
            .iter()
            .filter(|path| path.layer == "outline")
            .map(|path| path.outline.bounding_box())
            .collect();
        let all = edges.iter().fold(edges[0], |all, edge| all.union(*edge));
        assert!(
            edges.len() == each && all.width() <= 600.0 && all.height() <= 400.0,
            "{shape}: {}",
            edges.len()
        );
        assert!(edges.iter().enumerate().all(|(at, a)| {
            edges[..at].iter().all(|b| a.center().distance(b.center()) > a.width() + 1.9)
        }));
        assert_has(
            check("a.svg", bytes("2.svg")),
            &["PASS", &format!("holds {} boards", 13 - each)],
        );
        assert_eq!(
            String::from_utf8_lossy(bytes("1.gcode")).matches("(stage: outline)").count(),
            each
        );
        assert!(!bytes("base-2.svg").is_empty());
    }
}

#[test]
fn a_router_and_a_printer_share_their_beds_too() {
    let routed =
        batch("star-peg method=router bed=600x300mm sheet=engrave,cut format=gcode", "Al\nBo\n")
            .unwrap()
            .beds;
    let count = |remark: &str| {
        routed
            .iter()
            .map(|file| String::from_utf8_lossy(&file.bytes).matches(remark).count())
            .sum::<usize>()
    };
    assert_eq!([count("(hole: "), count("(outline: "), count("(inscription: ")], [242, 2, 2]);
    let printed = batch("star-peg bed=430x220mm sheet=solid format=stl", "Al\nBo\n").unwrap().beds;
    let solid = mesh::from_stl(&printed[0].bytes);
    mesh::assert_watertight(&solid);
    assert_near(mesh::size(&solid)[0], 16.0 * INCH + 5.0, 0.01);
}

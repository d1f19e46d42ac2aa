//! Boards that are split into panels for a small machine.

use geo::{Area, BooleanOps, Contains, Distance, Euclidean, Polygon, Translate};
use kurbo::{BezPath, Point};

use crate::support::*;

const GLOWFORGE: &str = "star material=laser bed=19.5x11in split=true";

fn files(words: &str) -> Vec<boardwright::File> {
    make(words).files
}

fn polygon(path: &BezPath) -> Polygon {
    let mut ring = Vec::new();
    kurbo::flatten(path, 0.005, |step| ring.extend(step.end_point().map(|at| (at.x, at.y))));
    Polygon::new(ring.into(), Vec::new())
}

/// Each panel's outline as it is drawn, laid on the board by its own holes, or by the turn and
/// shift that bring those onto the published ones.
fn laid_out(words: &str) -> Vec<(Polygon, Vec<Point>)> {
    let holes = facts(words, INCH);
    let mut panels = Vec::new();
    let lists = files(&format!("{words} sheet=cut format=csv units=mm"));
    for (drawing, list) in files(&format!("{words} sheet=cut format=svg")).iter().zip(lists) {
        let svg = svg::read(std::str::from_utf8(&drawing.bytes).unwrap());
        let list = String::from_utf8(list.bytes).unwrap();
        let names = list.lines().skip(1).map(|row| row.split(',').next().unwrap());
        let places: Vec<Point> =
            names.map(|name| holes.iter().find(|hole| hole.name == name).unwrap().at).collect();
        let angle = if drawing.description.to_string().contains("turned") { -90f64 } else { 0.0 };
        let back = kurbo::Affine::rotate(angle.to_radians());
        let shift = places[0] - back * svg.circles[0].center;
        for (circle, place) in svg.circles.iter().zip(&places) {
            assert_near((back * circle.center + shift).distance(*place), 0.0, 0.01);
        }
        let outline = &svg.paths.iter().find(|path| path.layer == "outline").unwrap().outline;
        panels.push((polygon(&(back * outline)).translate(shift.x, shift.y), places));
    }
    panels
}

#[test]
fn panels_are_the_fewest_and_cover_the_blank_with_every_hole_whole() {
    let square = 406.4 * 406.4;
    for (words, bed, count, area) in [
        ("star material=laser", (495.3, 279.4), 2, square),
        ("swedish material=laser", (495.3, 279.4), 2, square),
        ("star material=plywood", (400.0, 400.0), 4, square),
        ("star material=laser", (220.0, 220.0), 4, square),
        // One strip of three and one of two, where a grid would need six.
        ("star material=laser", (300.0, 180.0), 5, square),
        (
            "swedish layout=ring shape=round material=laser",
            (500.0, 300.0),
            2,
            228.6f64.powi(2) * std::f64::consts::PI,
        ),
    ] {
        let words = format!("{words} split=true bed={}x{}mm", bed.0, bed.1);
        let panels = laid_out(&words);
        assert_eq!(panels.len(), count, "{words}");
        assert_eq!(
            panels.iter().map(|(_, holes)| holes.len()).sum::<usize>(),
            facts(&words, INCH).len()
        );
        assert_near(panels.iter().map(|(edge, _)| edge.unsigned_area()).sum(), area, 3e-4 * area);
        for (index, (edge, holes)) in panels.iter().enumerate() {
            for hole in holes.iter().map(|at| geo::Point::new(at.x, at.y)) {
                assert!(edge.contains(&hole) && Euclidean.distance(&hole, edge.exterior()) > 8.0);
            }
            let overlap = |moved: &Polygon| {
                let others = panels.iter().enumerate().filter(|(other, _)| *other != index);
                others.map(|(_, (other, _))| moved.intersection(other).unsigned_area()).sum::<f64>()
            };
            assert!(overlap(edge) < 3.0, "{words}");
            // A keyed panel cannot slide out in any direction.
            for way in (0..8).map(|eighth| kurbo::Vec2::from_angle(f64::from(eighth) * 0.785) * 1.5)
            {
                assert!(
                    overlap(&edge.translate(way.x, way.y)) > overlap(edge) + 0.5,
                    "{words} {way}"
                );
            }
        }
        for file in files(&format!("{words} sheet=cut format=svg")) {
            let svg = svg::read(std::str::from_utf8(&file.bytes).unwrap());
            let edge = &svg.paths.iter().find(|path| path.layer == "outline").unwrap().outline;
            let size = kurbo::Shape::bounding_box(edge).size();
            assert!(
                size.width < bed.0 + 0.01 && size.height < bed.1 + 0.01,
                "{words} {}",
                file.name
            );
        }
    }
}

#[test]
fn the_base_is_split_elsewhere() {
    let kit = files(&format!("{GLOWFORGE} sheet=cut format=svg"));
    let names: Vec<&str> = kit.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(
        names,
        ["star-cut-1.svg", "star-cut-2.svg", "star-cut-base-1.svg", "star-cut-base-2.svg"]
    );
    // The top is split across, so a base that is split down has to be turned to fit the bed.
    let turned: Vec<bool> =
        kit.iter().map(|file| file.description.to_string().contains("turned")).collect();
    assert_eq!(turned, [false, false, true, true]);
}

#[test]
fn check_takes_a_panel_for_what_it_is() {
    for words in [
        &format!("{GLOWFORGE} kerf=0.2mm inscription=Astrid format=svg,dxf,gcode"),
        "swedish material=laser bed=220x300mm split=true format=svg,dxf",
        "star material=plywood bed=400x400mm split=true format=svg,dxf,gcode",
        "swedish layout=ring shape=round material=wood bed=300x500mm split=true machine.origin=corner format=svg,gcode",
    ] {
        for file in
            files(&format!("{words} sheet=cut")).iter().filter(|it| !it.name.contains("base"))
        {
            let report = check(&file.name, &file.bytes);
            assert!(
                report.ok && report.checked.outline && report.checked.scale,
                "{words} {}: {report}",
                file.name
            );
            assert_has(report.to_string(), &["This is panel"]);
            assert_eq!(report.games.played, 0);
        }
    }
}

#[test]
fn check_finds_the_faults_of_a_panel() {
    let svg = text_file(GLOWFORGE, "cut.svg");
    let without = |start: &str, nth: usize| {
        let line =
            svg.lines().filter(|line| line.trim_start().starts_with(start)).nth(nth).unwrap();
        faults(&check("a.svg", svg.replacen(line, "", 1)))
    };
    assert_eq!(without("<circle", 4), ["missing-hole C2"]);
    let outline = svg.lines().rfind(|line| line.contains("<path")).unwrap();
    let moved = outline.replace("<path", "<path transform=\"translate(0 2)\"");
    assert_has(faults(&check("a.svg", svg.replace(outline, &moved))).concat(), &["wrong-outline"]);
    let shrunk = svg.replace("<g ", "<g transform=\"scale(0.99)\" ");
    assert!(!check("a.svg", shrunk).ok);
}

#[test]
fn a_board_too_large_for_the_bed_is_told_to_split() {
    let error = try_make("star material=laser bed=19.5x11in sheet=cut").unwrap_err();
    assert_has(error.to_string(), &["try `split = true`;", "2 keyed panels"]);
    assert_eq!(files("star-peg bed=400x400mm split=true format=dxf")[0].name, "star-peg-cut.dxf");
    for (words, cause) in [
        ("star split=true", "size of the machine's bed"),
        ("star split=true bed=40x40mm", "24 keyed panels"),
        ("star split=true bed=300x300mm outline=false", "cut out"),
        ("star split=true bed=300x300mm material=wood back=swedish", "two-sided"),
    ] {
        assert_has(try_make(&format!("{words} sheet=cut")).unwrap_err().message(), &[cause]);
    }
}

#[test]
fn a_solid_is_split_for_the_usual_printer() {
    let solids = files("star split=true sheet=solid format=stl clearance=0.2mm");
    // Half of 16 in and a key leave no room for a skirt, so it goes in thirds.
    assert_eq!(solids.len(), 9);
    for solid in solids {
        let mesh = stl_io::read_stl(&mut std::io::Cursor::new(solid.bytes)).unwrap();
        mesh.validate().unwrap();
        assert!(
            mesh.vertices.iter().all(|at| (0..2).all(|axis| (0.0..=210.0).contains(&at[axis])))
        );
    }
}

#[test]
fn the_guide_is_for_the_machine_that_was_asked_for() {
    for (words, steps) in [
        ("star format=pdf,gcode", ["Set the origin", "spoil board"]),
        ("star format=pdf,3mf", ["Slice it", "filament"]),
        (&format!("{GLOWFORGE} format=pdf,svg"), ["Assembly map", "Base panel 2"]),
    ] {
        let guide = files(words).into_iter().find(|file| file.name.contains("guide")).unwrap();
        let text = pdf::words(&guide.bytes);
        assert_has(&text, &steps);
        assert!(!text.contains("awl") && !text.contains("template"), "{text}");
    }
}

#[test]
fn a_round_board_in_panels_keeps_its_rim_for_the_inscription() {
    let kit = make(
        "star-jiffy material=wood shape=round size=20in bed=600x400mm split=true inscription=Astrid sheet=cut format=svg",
    );
    let has_letters = |file: &boardwright::File| {
        let drawing = svg::read(std::str::from_utf8(&file.bytes).unwrap());
        drawing.paths.iter().any(|path| path.layer == "engrave")
    };
    assert_eq!(kit.files.iter().filter(|file| has_letters(file)).count(), 1);
}

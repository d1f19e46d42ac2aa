//! Laser SVG, DXF and CSV.

use boardwright::ErrorKind;
use kurbo::{ParamCurve, ParamCurveNearest, Shape};

use crate::support::*;

fn names(order: &str) -> Vec<String> {
    make(order).files.into_iter().map(|file| file.name).collect()
}

#[test]
fn sheets_and_formats_pair_up_as_the_table_says() {
    let expected = |board: &str, endings: &str| {
        endings.split(' ').map(|ending| format!("{board}-{ending}")).collect::<Vec<_>>()
    };
    assert_eq!(
        names("star"),
        expected("star", "drill.svg drill.pdf paint.svg paint.pdf guide.pdf rules.pdf")
    );
    for (method, own) in
        [("router", "engrave.gcode cut.gcode cut.svg cut.dxf"), ("printer", "solid.3mf coupon.3mf")]
    {
        assert_eq!(names(&format!("star method={method}"))[6..], expected("star", own));
    }
    assert_eq!(names("star sheet=cut,jig"), expected("star", "cut.svg cut.dxf jig.pdf"));
    assert_eq!(
        names("swedish-peg format=csv,gcode"),
        expected("swedish-peg", "engrave.gcode cut.gcode cut.csv")
    );
    assert_eq!(
        names("star format=svg,dxf"),
        expected("star", "drill.svg paint.svg cut.svg cut.dxf")
    );
    assert_eq!(
        names("star material=laser sheet=cut"),
        expected("star", "cut.svg cut-base.svg cut.dxf cut-base.dxf")
    );
    for order in [
        "star-jiffy format=dxf",
        "star-jiffy sheet=cut",
        "star sheet=drill format=pdf,dxf",
        "star sheet=cut,rules format=dxf",
    ] {
        assert_eq!(try_make(order).unwrap_err().kind(), ErrorKind::NoSuchFile, "{order}");
    }
}

#[test]
fn laser_layers_hold_geometry_alone_with_each_line_once() {
    // The star has seventeen rows less the two tips, in three directions. The cross has
    // twelve sides and four safe rows.
    for (board, pitch, lines, inked) in
        [("star", INCH, 45, 312.0), ("swedish-peg", INCH / 2.0, 16, 68.0)]
    {
        let text = text_file(&format!("{board} machine.score-color=teal"), "cut.svg");
        let (svg, holes) = (svg::read(&text), facts(board, pitch));
        assert!(
            holes
                .iter()
                .zip(&svg.circles)
                .all(|(hole, circle)| hole.at.distance(circle.center) < 0.01)
                && holes.len() == svg.circles.len()
        );
        assert!(svg.paths.iter().all(|path| path.words.is_none() && path.fill == "none"));
        let (mut scores, outlines): (Vec<_>, Vec<_>) =
            svg.paths.iter().partition(|path| path.layer == "score" && path.stroke == "#008080");
        scores.retain(|path| {
            let is_a_centre =
                |at: kurbo::Point| holes.iter().any(|hole| hole.at.distance(at) < 0.01);
            path.outline.iter().all(|step| step.end_point().is_some_and(is_a_centre))
        });
        assert_eq!(
            (scores.len(), outlines.len(), outlines[0].layer.as_str()),
            (lines, 1, "outline")
        );
        assert_near(
            scores.iter().map(|line| line.outline.perimeter(1e-6)).sum(),
            inked * pitch,
            0.05,
        );
        for line in scores.iter().map(|line| line.outline.segments().next().unwrap()) {
            let shared = |other: &&&svg::Path| {
                other
                    .outline
                    .segments()
                    .any(|other| other.nearest(line.eval(0.013), 1e-9).distance_sq < 1e-6)
            };
            assert_eq!(scores.iter().filter(shared).count(), 1);
        }
    }
}

#[test]
fn kerf_shrinks_the_holes_and_grows_the_outline() {
    let files = make("star material=laser kerf=0.3mm sheet=cut").files;
    let [top, base] =
        [0, 1].map(|index| svg::read(std::str::from_utf8(&files[index].bytes).unwrap()));
    assert_eq!(top.circles.len(), 121);
    top.circles.iter().for_each(|circle| assert_near(2.0 * circle.radius, 11.1125 - 0.3, 0.001));
    assert_near(top.paths.last().unwrap().outline.bounding_box().width(), 406.7, 0.001);
    assert_eq!((base.circles.len(), base.paths.len()), (0, 1));
    assert_near(base.paths[0].outline.bounding_box().width(), 406.7, 0.001);
    for file in [&files[0], &files[2]] {
        assert_has(
            check(&file.name, &file.bytes).to_string(),
            &["kerf of 0.3 mm", "312 lines", "PASS"],
        );
    }
    assert_has(try_make("star-peg kerf=3mm sheet=cut").unwrap_err().message(), &["kerf"]);
}

#[test]
fn check_reads_our_machine_files_and_finds_a_hole_gone_from_a_dxf() {
    for order in [
        "star-peg",
        "swedish machine.origin=corner",
        "swedish-peg outline=false",
        "star sheet=jig",
        "star material=wood bit=ball",
    ] {
        for file in make(&format!(
            "{} sheet=cut format=svg,dxf {}",
            order.split(' ').next().unwrap(),
            order.split_once(' ').map_or("", |parts| parts.1)
        ))
        .files
        {
            assert!(check(&file.name, &file.bytes).ok, "{order}");
        }
    }
    let broken = text_file("star", "cut.dxf").replacen("CIRCLE", "POINT", 1);
    assert_eq!(faults(&check("a.dxf", broken)), ["missing-hole A1"]);
}

#[test]
fn csv_lists_every_hole_in_the_stated_unit() {
    for (units, per_inch) in [("in", 1.0), ("mm", INCH)] {
        let csv = text_file(&format!("star material=plywood units={units}"), "cut.csv");
        let (header, rows) = csv.split_once('\n').unwrap();
        assert_eq!(
            (header, rows.lines().count()),
            (format!("hole,x_{units},y_{units},diameter_{units},depth_{units}").as_str(), 121)
        );
        for (row, fact) in rows.lines().zip(facts("star", per_inch)) {
            let cells: Vec<&str> = row.split(',').collect();
            assert_eq!(cells[0], fact.name);
            let expected = [fact.at.x, fact.at.y, 0.5 * per_inch, 5.0 / 32.0 * per_inch];
            cells[1..]
                .iter()
                .zip(expected)
                .for_each(|(cell, expected)| assert_near(cell.parse().unwrap(), expected, 1e-4));
        }
    }
}

#[test]
fn a_job_too_big_for_the_bed_is_refused_with_what_would_fit() {
    for (order, hint) in [
        ("star material=laser bed=19.5x11in sheet=cut", "would still need"),
        ("star bed=400x400mm format=gcode", "use `outline = false`"),
        ("swedish-peg bed=7x7in sheet=cut", "`outline = false`"),
    ] {
        let error = try_make(order).unwrap_err();
        assert_has(error.to_string(), &["the bed is", "`size = ", hint]);
        make(&error.fix().iter().fold(order.into(), |order: String, change| {
            format!("{order} {}={}", change.setting.name, change.value)
        }));
    }
    // The star's holes need 317.5 by 364.7 mm.
    let refusal = try_make("star bed=317x400mm outline=false sheet=cut").unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::OffTheBed);
    let turned = svg::read(&text_file("star bed=365x318mm outline=false", "cut.svg"));
    assert!(
        turned.paths.is_empty()
            && turned.circles.len() == 121
            && turned.circles.iter().all(|circle| circle.center.y.abs() + circle.radius <= 159.0)
    );
}

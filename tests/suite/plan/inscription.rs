//! The inscription, and all else that a laser draws.

use boardwright::ErrorKind;
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, Point, Rect, Shape};

use crate::support::*;

const WORDS: &str = "For Olof, Oslo 2000.";

fn inscribed(board: &str, words: &str, name: &str) -> boardwright::Result<String> {
    let (sheet, format) = name.split_once('.').unwrap();
    let (mut recipe, options) = order(&format!("{board} sheet={sheet} format={format}"))?;
    recipe.set("inscription", words)?;
    Ok(String::from_utf8(boardwright::make(&recipe, &options)?.files.remove(0).bytes).unwrap())
}

fn on_layer(text: &str, layer: &str) -> Vec<BezPath> {
    let paths = svg::read(text).paths.into_iter();
    paths.filter(|path| path.layer == layer).map(|path| path.outline).collect()
}

fn points(paths: &[BezPath]) -> Vec<Point> {
    paths.iter().flat_map(BezPath::segments).map(|side| side.eval(0.37)).collect()
}

fn passes_over(path: &BezPath, at: Point) -> bool {
    path.control_box().inflate(0.1, 0.1).contains(at)
        && path.segments().any(|side| side.nearest(at, 1e-6).distance_sq < 0.02 * 0.02)
}

/// The file with each path of one layer rewritten.
fn each(svg: &str, layer: &str, change: impl Fn(&str) -> String) -> String {
    let start = svg.find(&format!("<g id=\"{layer}\"")).unwrap();
    let end = start + svg[start..].find("</g>").unwrap();
    let line = |line: &str| if line.starts_with("<path") { change(line) } else { line.into() };
    let group: Vec<String> = svg[start..end].lines().map(line).collect();
    format!("{}{}{}", &svg[..start], group.join("\n"), &svg[end..])
}

fn drawn(line: &str) -> BezPath {
    BezPath::from_svg(line.split("d=\"").nth(1).unwrap().split('"').next().unwrap()).unwrap()
}

fn kinds(svg: &str) -> Vec<String> {
    check("a.svg", svg).problems.iter().map(|problem| problem.kind.to_string()).collect()
}

#[test]
fn it_is_on_free_ground_in_one_place_and_passes_check() {
    for (board, pitch) in [("star", INCH), ("swedish-peg", INCH / 2.0)] {
        for shape in ["square", "round"] {
            let order = format!("{board} shape={shape}");
            let [cut, dxf, paint] =
                ["cut.svg", "cut.dxf", "paint.svg"].map(|it| inscribed(&order, WORDS, it).unwrap());
            let (letters, edge) =
                (points(&on_layer(&cut, "engrave")), &on_layer(&cut, "outline")[0]);
            let (holes, painted) = (facts(board, pitch), on_layer(&paint, "paint"));
            let traced = [on_layer(&paint, "notes"), on_layer(&paint, "marks")].concat();
            assert!(letters.len() > 100, "{order}");
            for &at in letters.iter().step_by(5) {
                assert!(edge.contains(at) && !painted.iter().any(|it| it.contains(at)), "{order}");
                assert!(holes.iter().all(|hole| hole.at.distance(at) > 0.4 * pitch), "{order}");
                assert!(traced.iter().any(|path| passes_over(path, at)), "{order}");
            }
            assert_has(&dxf, &["\nengrave\n"]);
            for (name, text) in [("a.svg", cut), ("a.dxf", dxf), ("a.svg", paint)] {
                let report = check(name, text);
                assert!(report.ok, "{order} {name}: {report}");
            }
        }
    }
}

#[test]
fn it_follows_the_rim_of_a_round_board() {
    let cut = inscribed(
        "star shape=round inscription-at=bottom",
        "For Astrid, with love from Grandpa",
        "cut.svg",
    );
    let letters = points(&on_layer(&cut.unwrap(), "engrave"));
    // The paint ends 17 half-rows from the centre, and the blank at 8 in.
    let rim = 17.0 * 3f64.sqrt() / 4.0 * INCH..8.0 * INCH - 4.0;
    assert!(letters.iter().all(|at| rim.contains(&at.to_vec2().hypot())));
    let bounds = letters.iter().fold(Rect::ZERO, |bounds, &at| bounds.union_pt(at));
    assert_near(bounds.center().x, 0.0, 0.5);
}

#[test]
fn a_refusal_names_a_size_and_a_length_that_work() {
    let (board, long) = ("star-peg", "W".repeat(60));
    let error = inscribed(board, &long, "paint.svg").unwrap_err();
    let count =
        error.hint().unwrap().to_string().split(' ').find_map(|word| word.parse().ok()).unwrap();
    assert!(inscribed(board, &long[..count], "paint.svg").is_ok());
    let one_more = inscribed(board, &long[..=count], "paint.svg").unwrap_err();
    assert_eq!(one_more.kind(), ErrorKind::NoRoomForWords);
    assert!(
        inscribed(&format!("star-peg size={}", error.fix()[0].value), &long, "paint.svg").is_ok()
    );
    assert_has(
        inscribed("star", "爱", "cut.svg").unwrap_err().message(),
        &["inscription", "U+7231"],
    );
    let cutting = inscribed("star machine.engrave-color=red", WORDS, "cut.svg").unwrap_err();
    assert_eq!(cutting.setting().unwrap().name, "engrave-color");
}

#[test]
fn check_finds_it_on_a_hole_in_a_cutting_colour_or_gone() {
    for board in ["star frame=none inscription-at=bottom", "star shape=round inscription-at=bottom"]
    {
        let cut = inscribed(board, WORDS, "cut.svg").unwrap();
        let moved = each(&cut, "engrave", |it| {
            it.replace("<path", "<path transform=\"translate(0 -150)\"")
        });
        assert_has(check("a.svg", moved).to_string(), &["the inscription runs over"]);
        assert_eq!(
            kinds(&each(&cut, "engrave", |it| it.replace("#000000", "#ff0000"))),
            ["stray-cut"]
        );
        assert_eq!(kinds(&each(&cut, "engrave", |_| String::new())), ["wrong-inscription"]);
    }
}

#[test]
fn every_painted_edge_is_scored_once() {
    for board in ["star", "swedish", "swedish layout=ring"] {
        let cut = text_file(board, "cut.svg");
        let (scores, holes) = (on_layer(&cut, "score"), svg::read(&cut).circles);
        let times = |at: Point| scores.iter().filter(|path| passes_over(path, at)).count();
        // Lines meet at the centres, on discs that are cut out.
        for at in points(&scores).into_iter().filter(|&at| !holes.iter().any(|it| it.contains(at)))
        {
            assert_eq!(times(at), 1, "{board} at {at}");
        }
        let regions = on_layer(&text_file(board, "paint.svg"), "paint");
        for (index, region) in regions.iter().enumerate() {
            let is_covered = |at: Point| regions[index + 1..].iter().any(|it| it.contains(at));
            let edge = points(std::slice::from_ref(region));
            assert!(edge.into_iter().all(|at| is_covered(at) || times(at) == 1), "{board}");
        }
        assert!(check("a.svg", &cut).ok && check("a.dxf", file(board, "cut.dxf")).ok, "{board}");
    }
}

#[test]
fn scored_arrows_and_outlines_are_checked() {
    let cut = text_file("swedish", "cut.svg");
    let is_arrow =
        |line: &str| drawn(line).elements().len() == 3 && drawn(line).perimeter(0.1) < 12.0;
    assert_eq!(cut.lines().filter(|it| it.starts_with("<path") && is_arrow(it)).count(), 68);
    let reversed = each(&cut, "score", |line| {
        let Point { x, y } = drawn(line).bounding_box().center();
        let turned = line.replace("<path", &format!("<path transform=\"rotate(180 {x} {y})\""));
        if is_arrow(line) { turned } else { line.into() }
    });
    assert_eq!(kinds(&reversed), ["wrong-arrow"]);
    let keeping = |is_kept: &dyn Fn(&str) -> bool| {
        each(&cut, "score", |line| if is_kept(line) { line.into() } else { String::new() })
    };
    assert_eq!(
        kinds(&keeping(&|line| !line.starts_with("<path") || !is_arrow(line))),
        ["wrong-arrow"]
    );
    let home = cut.lines().find(|line| line.starts_with("<path") && line.contains('C')).unwrap();
    assert_eq!(kinds(&keeping(&|line| line != home)), ["wrong-region"]);
}

#[test]
fn the_guide_traces_only_what_no_laser_has_drawn() {
    let guide =
        |board: &str| pdf::words(&file(&format!("{board} inscription=Astrid"), "guide.pdf"));
    assert_has(guide("star"), &["trace the letters"]);
    let laser = guide("star material=laser");
    assert_has(&laser, &["nothing to trace", "in the face already"]);
    assert!(!laser.to_lowercase().contains("carbon"), "{laser}");
}

fn letters(order: &str) -> Rect {
    let mut paths = on_layer(&text_file(order, "cut.svg"), "engrave");
    // The first outline is the capital's.
    let steps = paths.remove(0).into_iter();
    BezPath::from_iter(steps.take_while(|step| *step != kurbo::PathEl::ClosePath)).bounding_box()
}

#[test]
fn it_finds_its_own_place_unless_it_is_told() {
    const SMALL: &str = "star-peg material=laser size=5.8in piece=6mm shank=3mm inscription=Emma";
    let all = points(&on_layer(&text_file(SMALL, "cut.svg"), "engrave"));
    assert!(all.iter().all(|at| at.x.abs().max(at.y.abs()) < 2.9 * INCH - 4.0));
    assert!(letters(SMALL).height() > 4.0);
    for (place, side) in [("top", 1.0), ("bottom", -1.0)] {
        let capital = letters(&format!(
            "swedish inscription=Emma inscription-at={place} inscription-height=9mm"
        ));
        assert!(
            side * capital.center().y > 6.5 * INCH && capital.center().x.abs() < 25.0,
            "{place}"
        );
        assert_near(capital.height(), 9.0, 0.01);
    }
    let tall = try_make(&format!("{SMALL} inscription-height=1in")).unwrap_err();
    make(&format!("{SMALL} sheet=rules inscription-height={}", tall.fix()[0].value));
}

#[test]
fn a_v_bit_goes_once_along_each_stroke_at_the_depth_that_its_width_needs() {
    let order = "star material=wood inscription=l inscription-height=20mm inscription-at=corner";
    let (stem, program) = (letters(order), text_file(order, "engrave.gcode"));
    let word = |line: &str, letter| {
        line.split(' ').find_map(|it: &str| it.strip_prefix(letter)?.parse::<f64>().ok())
    };
    let stations = program.lines().filter_map(|line| {
        Some((Point::new(word(line, 'X')?, word(line, 'Y')?), word(line, 'Z')?))
    });
    let stations: Vec<_> =
        stations.filter(|(at, _)| stem.inflate(0.01, 0.01).contains(*at)).collect();
    // A plain stem has two forks, and four corners to reach from them.
    assert!((5..40).contains(&stations.len()), "{}", stations.len());
    for (at, z) in stations {
        let to_edge = (at.x - stem.x0).min(stem.x1 - at.x).min(at.y - stem.y0).min(stem.y1 - at.y);
        assert_near(-z * 30f64.to_radians().tan(), to_edge, 0.01);
    }
    let verdict = |engraving: String| {
        let mut options = boardwright::CheckOptions::default();
        options.program("e.gcode", engraving.into()).set("games", "0").unwrap();
        boardwright::check_file("a.gcode", &file(order, "cut.gcode"), &options).unwrap()
    };
    assert!(verdict(program.clone()).ok);
    assert_has(
        verdict(format!(
            "{}M5\nM2\n",
            program.split("(inscription:").next().unwrap().to_owned() + "G0 Z5\n"
        )),
        &["not carved"],
    );
}

#[test]
#[ignore = "needs the DejaVu fonts"]
fn a_font_of_one_s_own_is_shaped_and_checked() {
    let desk = Desk::new();
    std::fs::create_dir(desk.path("fonts")).unwrap();
    desk.write(
        "fonts/ours.ttf",
        std::fs::read("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap(),
    );
    let parts = |words: &str| {
        let run = desk.run_with(
            &[
                "make",
                "star",
                "--material=laser",
                "--font=fonts/ours.ttf",
                "--sheet=cut",
                "--inscription",
                words,
            ],
            "",
        );
        assert_eq!(run.status, 0, "{}", run.err);
        let path =
            on_layer(&String::from_utf8(desk.read("output/star-cut.svg")).unwrap(), "engrave")
                .remove(0);
        let outlines = path.elements().split_inclusive(|step| *step == kurbo::PathEl::ClosePath);
        let mut boxes: Vec<Rect> =
            outlines.map(|steps| BezPath::from_vec(steps.into()).bounding_box()).collect();
        // The flourish is the three lowest.
        boxes.sort_by(|a, b| a.y1.total_cmp(&b.y1));
        boxes.split_off(3)
    };
    // Arabic letters join: three of sin are one outline.
    assert_eq!(parts("سسس").len(), 1);
    // Hebrew starts on the right, and lamed is its one tall letter.
    let [vav, lamed] = parts("לו")[..] else { panic!() };
    assert!(lamed.x0 > vav.x1);
    assert!(!String::from_utf8(desk.read("output/star-cut.svg")).unwrap().contains("fonts/"));
    assert_has(
        desk.run("check output/star-cut.svg --games 0").out,
        &["PASS", "Not checked: paint, inscription"],
    );
    assert_has(
        desk.run("check output/star-cut.svg --games 0 --font fonts/ours.ttf").out,
        &["PASS", "and inscription."],
    );
    desk.write("fonts/board.toml", "extends = 'star'\nfont = 'ours.ttf'\ntitle = 'דמקה'\n");
    assert_eq!(desk.run("make fonts/board.toml").status, 0);
    assert_has(desk.run("make fonts/board.toml --inscription 爱").err, &["U+7231"]);
    assert_has(desk.run("make star --font fonts/board.toml").err, &["no TTF or OTF"]);
}

/// A variable font of bars, 700 units tall. They are 20 wide by default, and 80 at regular weight.
fn in_bars(words: &str, inscription: &str) -> boardwright::Result<boardwright::Kit> {
    let (mut recipe, options) = order(&format!("star font=bars.ttf {words}"))?;
    recipe.load_font(&std::fs::read(in_repository("tests/fonts/bars.ttf")).unwrap())?;
    boardwright::make(recipe.set("inscription", inscription)?, &options)
}

/// Round each closed outline that a cutting file engraves.
fn outlines(svg: &str) -> Vec<Rect> {
    let path = on_layer(svg, "engrave").remove(0);
    let closed = path.elements().split_inclusive(|step| *step == kurbo::PathEl::ClosePath);
    closed.map(|steps| BezPath::from_vec(steps.into()).bounding_box()).collect()
}

#[test]
fn a_variable_font_is_drawn_and_spaced_at_its_regular_weight() {
    let kit = in_bars("sheet=cut format=svg inscription-height=14mm", "ll").unwrap();
    let mut bars = outlines(std::str::from_utf8(&kit.files[0].bytes).unwrap());
    bars.retain(|bar| bar.height() > 13.9);
    assert_eq!(bars.len(), 2);
    assert_near(bars[0].width(), 14.0 * 80.0 / 700.0, 0.01);
    assert_near((bars[1].x0 - bars[0].x0).abs(), 14.0 * 280.0 / 700.0, 0.01);
}

#[test]
fn no_character_vanishes() {
    // In a COLR, an SVG and an sbix table, and a letter that is left blank.
    for (words, cause) in
        [("l♥", "picture"), ("♣", "picture"), ("l\n♠", "picture"), ("lx", "cannot print")]
    {
        let code = format!("U+{:04X}", u32::from(words.chars().last().unwrap()));
        assert_has(in_bars("sheet=rules", words).unwrap_err(), &[&code, cause]);
    }
    assert_has(in_bars("sheet=rules title=♥", "l").unwrap_err(), &["the title", "picture"]);
    // This one has a plain outline too, and a space or a variation selector needs none.
    in_bars("sheet=rules", "l ♦\u{FE0F}").unwrap();
}

#[test]
fn lettering_too_shallow_to_last_is_told_with_a_height_that_lasts() {
    let warning = |words: &str| {
        let kit = in_bars(&format!("sheet=rules {words}"), "l").unwrap();
        kit.warnings.into_iter().find(|it| it.to_string().contains("sanded away"))
    };
    // The bar is 0.4 mm wide, which a 60° bit cuts 0.35 mm deep, and less at its ends.
    let shallow = warning("method=router inscription-height=3.5mm").unwrap();
    assert_has(&shallow, &["about 0.31 mm deep"]);
    for words in [
        &format!("method=router inscription-height={}", shallow.fix()[0].value),
        "method=router inscription-height=3.5mm machine.engrave-angle=30",
        "material=laser inscription-height=3.5mm",
        "inscription-height=3.5mm",
    ] {
        assert_eq!(warning(words), None, "{words}");
    }
}

#[test]
fn a_line_break_starts_a_new_line_in_every_place() {
    let places =
        ["top", "bottom", "corner", "rim"].map(|at| format!("swedish inscription-at={at}"));
    let rims =
        ["top", "bottom", "rim"].map(|at| format!("swedish shape=round inscription-at={at}"));
    for board in places.into_iter().chain(rims) {
        let board = format!("{board} inscription-height=4mm");
        let cut = inscribed(&board, "I\nI", "cut.svg").unwrap();
        let [upper, lower, ..] = outlines(&cut)[..] else { panic!() };
        // The baselines are 1.25 ems apart, and the capitals are 0.7165 of one.
        assert_near(upper.center().distance(lower.center()), 1.25 * 4.0 / 0.7165, 0.02);
        assert!(upper.center().y > lower.center().y, "{board}");
        assert!(check("a.dxf", inscribed(&board, "I\nI", "cut.dxf").unwrap()).ok, "{board}");
    }
}

#[test]
fn a_line_break_is_one_thing_however_it_is_typed_and_is_stored() {
    let cut = inscribed("star", "For Åsa\n2026", "cut.dxf").unwrap();
    for typed in ["For Åsa\\n2026", "For Åsa \r\n 2026\n", "For Åsa\u{2028}2026"] {
        assert_eq!(inscribed("star", typed, "cut.dxf").unwrap(), cut, "{typed:?}");
    }
    let desk = Desk::new();
    desk.write("cut.dxf", &cut);
    desk.write("a.toml", "extends = 'star'\ninscription = \"\"\"\nFor Åsa\n2026\n\"\"\"\n");
    assert_has(desk.run("new a.toml").out, &[r#"inscription = "For \u00C5sa\n2026""#]);
    assert_eq!(desk.run("check cut.dxf --games 0 --board a.toml").status, 0);
    let run = desk.run_with(&["check", "cut.dxf", "--games=0", "--inscription=For Åsa 2026"], "");
    assert_has(run.out, &["`For Åsa\\n2026`, not `For Åsa 2026`"]);
    let spaced = inscribed("star", "A\n\nB\nC\nD", "paint.svg").unwrap();
    let lines: Vec<_> = svg::read(&spaced).paths.into_iter().filter_map(|it| it.words).collect();
    assert!(lines.windows(4).any(|lines| lines == ["A", "B", "C", "D"]), "{lines:?}");
}

#[test]
fn no_centre_line_runs_through_it() {
    let sheet =
        inscribed("wahoo material=wood shape=hexagon inscription-at=bottom", "Berg", "paint.svg")
            .unwrap();
    let paths = svg::read(&sheet).paths;
    let words = paths.iter().find(|path| path.words.as_deref() == Some("Berg")).unwrap();
    let (bounds, guides) = (words.outline.bounding_box(), on_layer(&sheet, "guides"));
    assert!(bounds.x0 < 0.0 && bounds.x1 > 0.0 && guides.len() > 3);
    assert!(guides.iter().flat_map(BezPath::segments).all(|side| {
        let line = side.as_line().unwrap();
        words.outline.segments().all(|edge| edge.intersect_line(line).is_empty())
    }));
}

//! The board as a solid, held to the shapes that arithmetic gives.

use std::f64::consts::PI;
use std::process::Command;

use kurbo::{Point, Vec2};

use crate::support::mesh::{self, Triangle};
use crate::support::*;

const STAR: &str = "star size=400mm material=wood thickness=12mm piece=16mm";
const PITCH: f64 = 25.0;
const TOLERANCE: f64 = 0.02;

/// A hole's true shape, in millimetres.
#[derive(Clone, Copy)]
enum Cavity {
    Flat {
        radius: f64,
        depth: f64,
    },
    /// With a point 0.6 of the radius long, below the shoulder.
    Pointed {
        radius: f64,
        depth: f64,
    },
    Ball {
        radius: f64,
        depth: f64,
    },
}

impl Cavity {
    /// From a point to the surface; negative inside the cavity.
    fn distance(self, out: f64, down: f64) -> f64 {
        match self {
            Self::Flat { radius, depth } => (out - radius).max(down - depth),
            Self::Pointed { radius, depth } => {
                (out - radius).max((down - depth - 0.6 * (radius - out)) / 1.36_f64.sqrt())
            }
            Self::Ball { radius, depth } => out.hypot((down - depth + radius).max(0.0)) - radius,
        }
    }

    fn volume(self, thickness: f64) -> f64 {
        match self {
            Self::Flat { radius, depth } => PI * radius * radius * depth.min(thickness),
            Self::Pointed { radius, depth } => PI * radius * radius * (depth + 0.2 * radius),
            Self::Ball { radius, depth } => {
                let cap = depth.min(radius);
                PI * cap * cap * (radius - cap / 3.0) + PI * radius * radius * (depth - cap)
            }
        }
    }
}

const THROUGH: Cavity = Cavity::Flat { radius: 6.0, depth: f64::INFINITY };

fn solid(words: &str) -> Vec<Triangle> {
    // With no lines, so that every face is of the holes or the blank.
    let mesh = mesh::from_stl(&file(&format!("{words} method=printer outline=false"), "solid.stl"));
    mesh::assert_watertight(&mesh);
    mesh
}

fn centres(board: &str) -> Vec<Point> {
    facts(board, PITCH).iter().map(|fact| fact.at).collect()
}

/// `beyond_edge` measures from the blank's edge, and `faces` are the top's holes, then the back's.
#[track_caller]
fn assert_true_surface(
    words: &str,
    (area, thickness): (f64, f64),
    beyond_edge: impl Fn(Point) -> f64,
    cavity: Cavity,
    faces: &[Vec<Point>],
) {
    let mesh = solid(words);
    let [width, height, top] = mesh::size(&mesh);
    assert_near(top, thickness, 1e-4);
    let middle = Vec2::new(width, height) / 2.0;
    let mut nearest: Vec<Point> = faces.iter().map(|holes| holes[0]).collect();
    for triangle in &mesh {
        let samples = mesh::samples(triangle).map(|[x, y, z]| (Point::new(x, y) - middle, z));
        // Most triangles belong to the same hole as the one before, which spares a search.
        let apart = |hole: &Point| hole.distance(samples[6].0);
        for (hole, holes) in nearest.iter_mut().zip(faces) {
            if apart(hole) > PITCH / 2.0 {
                *hole = *holes.iter().min_by(|a, b| apart(a).total_cmp(&apart(b))).unwrap();
            }
        }
        for (at, z) in samples {
            let holes = nearest.iter().zip([thickness - z, z]);
            let off = holes
                .map(|(hole, down)| -cavity.distance(hole.distance(at), down))
                .fold(beyond_edge(at).max(-z).max(z - thickness), f64::max);
            assert!(off.abs() <= TOLERANCE, "{words}: {at} at {z} is {off} out");
        }
    }
    // To within less than one hole, so that none can be missing.
    let (holes, each) = (faces.concat().len() as f64, cavity.volume(thickness));
    let found = area * thickness - mesh::volume(&mesh);
    assert_near(found / each, holes, 0.9);
}

fn square(at: Point) -> f64 {
    at.x.abs().max(at.y.abs()) - 200.0
}

#[test]
fn every_kind_of_hole_is_true() {
    use Cavity::*;
    for (holes, cavity) in [
        ("hole=12mm depth=through bit=twist", THROUGH),
        ("hole=12mm depth=5mm spur=2mm", Flat { radius: 6.0, depth: 5.0 }),
        ("hole=12mm depth=5mm clearance=0.3mm", Flat { radius: 6.15, depth: 5.0 }),
        ("hole=12mm depth=4mm bit=twist", Pointed { radius: 6.0, depth: 4.0 }),
        ("hole=12mm depth=8mm bit=ball", Ball { radius: 6.0, depth: 8.0 }),
        ("hole=12mm depth=6mm bit=ball", Ball { radius: 6.0, depth: 6.0 }),
        // A bowl with a rim of 16 mm, and the ball through a rim of 16.4 mm at that depth.
        ("hole=20mm depth=4mm bit=ball", Ball { radius: 10.0, depth: 4.0 }),
        ("hole=20mm depth=4mm bit=ball clearance=0.4mm", Ball { radius: 10.405, depth: 4.0 }),
    ] {
        let words = format!("{STAR} {holes}");
        assert_true_surface(&words, (160_000.0, 12.0), square, cavity, &[centres("star")]);
    }
}

#[test]
fn every_blank_is_true() {
    let is_true = |blank: &str, area: f64, edge: &dyn Fn(Point) -> f64| {
        let words = format!("{STAR} hole=12mm depth=through pitch=25mm {blank}");
        assert_true_surface(&words, (area, 12.0), edge, THROUGH, &[centres("star")]);
    };
    is_true("shape=round", PI * 40_000.0, &|at| at.to_vec2().length() - 200.0);
    for (shape, sides) in [("hexagon", 6), ("octagon", 8)] {
        let step = 2.0 * PI / f64::from(sides);
        let edge = |at: Point| {
            let flats = (0..sides).map(|n| Vec2::from_angle(step * f64::from(n)).dot(at.to_vec2()));
            flats.fold(0.0, f64::max) - 200.0
        };
        is_true(&format!("shape={shape}"), f64::from(sides) * 40_000.0 * (step / 2.0).tan(), &edge);
    }
    is_true("size=400x450mm corner=30mm", 180_000.0 - (4.0 - PI) * 900.0, &|at| {
        (at.x.abs() - 170.0).max(0.0).hypot((at.y.abs() - 195.0).max(0.0)) - 30.0
    });
}

#[test]
fn a_laser_board_is_its_top_and_base_in_one() {
    let words = "swedish size=400mm material=laser thickness=4mm hole=12mm kerf=0.2mm";
    let cavity = Cavity::Flat { radius: 6.0, depth: 4.0 };
    assert_true_surface(words, (160_000.0, 8.0), square, cavity, &[centres("swedish")]);
}

#[test]
fn one_solid_has_both_faces() {
    let words = format!("{STAR} back=swedish hole=12mm depth=4mm");
    let back = centres("swedish").iter().map(|at| Point::new(-at.x, at.y)).collect();
    let cavity = Cavity::Flat { radius: 6.0, depth: 4.0 };
    assert_true_surface(&words, (160_000.0, 12.0), square, cavity, &[centres("star"), back]);
    assert_eq!(make(&format!("{words} sheet=solid")).files.len(), 1);
}

#[test]
fn both_formats_hold_one_mesh_and_the_3mf_its_title_and_settings() {
    let words = "swedish-peg title=Å&<b>\"]]> clearance=0.2mm sheet=solid format=3mf,stl";
    let (files, again) = (make(words).files, make(words).files);
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(names, ["swedish-peg-solid.stl", "swedish-peg-solid.3mf"]);
    assert!(files.iter().zip(&again).all(|(a, b)| a.bytes == b.bytes));
    assert!(mesh::from_3mf(&files[1].bytes) == mesh::from_stl(&files[0].bytes));
    let xml = mesh::model_of(&files[1].bytes);
    let model = roxmltree::Document::parse(&xml).unwrap();
    let metadata = |name| {
        model
            .descendants()
            .find(|node| node.attribute("name") == Some(name))
            .unwrap()
            .text()
            .unwrap()
    };
    assert_eq!(metadata("Title"), "Å&<b>\"]]>: solid");
    let record: serde_json::Value = serde_json::from_str(metadata("boardwright:settings")).unwrap();
    assert_has(record["board"].as_str().unwrap(), &["clearance = \"0.2"]);
}

#[test]
fn a_solid_comes_only_when_asked_for() {
    assert_eq!(make("star-peg sheet=solid").files[0].name, "star-peg-solid.3mf");
    let has = |formats: &str, sheet: &str| {
        make(&format!("star-peg format={formats}"))
            .files
            .iter()
            .any(|file| file.name.contains(sheet))
    };
    assert!(!has("dxf", "solid") && !has("stl,svg", "cut") && has("stl,dxf", "cut"));
    assert_has(try_make("star-jiffy format=stl").unwrap_err().message(), &["paper board"]);
}

#[test]
fn a_solid_is_turned_to_fit_the_bed_or_refused() {
    let [width, depth, _] = mesh::size(&solid("star-peg size=200x240mm bed=250x210mm"));
    assert_has(try_make("star-peg size=219.8mm bed=220x220mm format=stl").unwrap_err(), &["skirt"]);
    assert_eq!([width, depth], [240.0, 200.0]);
    let error = try_make("star format=3mf bed=220x220mm").unwrap_err();
    assert_has(error.to_string(), &["416.4 mm", "220 mm", "`split = true`"]);
}

#[test]
fn too_much_clearance_is_refused() {
    let refusal = |words: &str| try_make(&format!("{words} format=stl")).unwrap_err().to_string();
    assert_has(refusal("star clearance=0.2in"), &["over the limit of 1 mm"]);
    // The points leave 0.9 mm between the faces, and each goes 0.3 mm deeper.
    let close = "back=star hole=12mm bit=twist depth=1.95mm clearance=1mm";
    assert_has(refusal(&format!("{STAR} {close}")), &["too thin to print"]);
}

#[test]
fn check_sends_a_solid_back_and_a_stale_one_is_named() {
    let desk = Desk::new();
    assert_eq!(desk.run("make star-peg --format stl,3mf -o .").status, 0);
    for name in ["star-peg-solid.stl", "star-peg-solid.3mf"] {
        desk.write("unnamed", desk.read(name));
        for run in [desk.run(&format!("check {name}")), desk.run("check unnamed")] {
            assert_eq!(run.status, 2);
            assert_has(&run.err, &["is a solid", "check the board"]);
        }
    }
}

#[test]
fn a_print_has_its_lines_as_grooves_and_its_regions_in_colour() {
    let bytes = file(
        &format!("{STAR} hole=12mm depth=5mm colors.red=#ff0000 colors.ink=#000000"),
        "solid.3mf",
    );
    let (mesh, xml) = (mesh::from_3mf(&bytes), mesh::model_of(&bytes));
    mesh::assert_watertight(&mesh);
    let model = roxmltree::Document::parse(&xml).unwrap();
    let all =
        |tag: &'static str| model.descendants().filter(move |node| node.tag_name().name() == tag);
    let palette: Vec<&str> = all("color").map(|node| node.attribute("color").unwrap()).collect();
    let colours: Vec<&str> = all("triangle")
        .map(|node| palette[node.attribute("p1").map_or(0, |it| it.parse().unwrap())])
        .collect();
    // The highest triangle over a place: its height and its colour.
    let seen_at = |at: Point| {
        let at = at + Vec2::new(200.013, 200.007);
        let covers = |(triangle, _): &(&Triangle, &&str)| {
            let [a, b, c] = triangle.map(|[x, y, _]| Point::new(x, y) - at);
            [a.cross(b), b.cross(c), c.cross(a)].iter().all(|&turn| turn > 0.0)
        };
        let (triangle, colour) = mesh.iter().zip(&colours).find(covers).unwrap();
        ((10.0 * triangle[0][2]).round(), *colour)
    };
    let holes = facts("star", PITCH);
    let middle = Point::ZERO;
    assert_eq!(seen_at(middle + Vec2::new(PITCH / 2.0, 0.0)), (114.0, "#000000FF"));
    assert_eq!(seen_at(middle + Vec2::new(PITCH / 2.0, 3.0)), (120.0, "#FFFFFFFF"));
    for hole in &holes {
        let (height, colour) = seen_at(hole.at + Vec2::new(0.0, 7.5));
        assert_eq!((height, colour == "#FF0000FF"), (120.0, hole.colour == "red"), "{}", hole.name);
    }
    for words in [
        "swedish inscription=Åsa-80 back=star-peg material=wood",
        "swedish layout=ring shape=round",
        "star split=true",
    ] {
        for file in make(&format!("{words} format=stl")).files {
            let mesh = mesh::from_stl(&file.bytes);
            mesh::assert_watertight(&mesh);
            assert!(!words.contains("split") || mesh::size(&mesh).iter().all(|&mm| mm <= 210.0));
        }
    }
}

#[test]
fn a_print_has_no_frame_to_lift_its_marbles_off_the_table() {
    // A 5/8 in marble sinks 3.18 mm into a 1/2 in hole, and 2.27 mm into one of 7/16 in.
    assert_has(make("star thickness=3mm sheet=rules").summary, &["holes of 1/2 in"]);
    assert_has(make("star thickness=3mm format=stl").summary, &["holes of 7/16 in"]);
    assert_has(try_make("star thickness=3mm hole=1/2in format=stl").unwrap_err(), &["table"]);
}

fn said_by(program: &str, args: &str, desk: &Desk) -> String {
    let output = Command::new(program).args(args.split(' ')).current_dir(desk.path("")).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {program}: {error}"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
#[ignore = "needs admesh"]
fn admesh_finds_nothing_to_repair() {
    let desk = Desk::new();
    for words in [
        "star",
        "swedish-peg bit=twist shape=hexagon corner=10mm clearance=0.3mm",
        "swedish material=wood bit=ball hole=3/4in shape=round",
        "star material=wood back=swedish-peg",
    ] {
        desk.write("board.stl", file(words, "solid.stl"));
        let report = said_by("admesh", "board.stl", &desk);
        assert_has(
            report.to_string(),
            &["Total disconnected facets : 0 0", "Number of parts : 1 "],
        );
        assert_has(
            &report,
            &["Degenerate facets : 0", "Facets reversed : 0", "Backwards edges : 0"],
        );
    }
}

#[test]
#[ignore = "needs prusa-slicer"]
fn prusa_slicer_slices_it() {
    let desk = Desk::new();
    let words = "star-peg size=180mm piece=9mm shank=4mm thickness=6mm depth=4mm";
    desk.write("board.3mf", file(words, "solid.3mf"));
    let info = said_by("prusa-slicer", "--info board.3mf", &desk);
    assert_has(&info, &["size_x = 180.0", "size_z = 6.0", "manifold = yes", "number_of_parts = 1"]);
    let volume: f64 = info.rsplit_once("volume = ").unwrap().1.parse().unwrap();
    assert_near(volume / mesh::volume(&mesh::from_3mf(&desk.read("board.3mf"))), 1.0, 1e-3);
    let slice =
        "--export-gcode --layer-height 0.3 --first-layer-height 0.3 -o board.gcode board.3mf";
    said_by("prusa-slicer", slice, &desk);
    let program = String::from_utf8(desk.read("board.gcode")).unwrap();
    assert_eq!(program.matches(";LAYER_CHANGE").count(), 20);
}

/// The codes are those of PrusaSlicer's `TriangleSelector::serialize`, for filaments 1 to 8.
#[test]
fn a_3mf_is_painted_with_one_filament_for_each_colour() {
    let xml = mesh::model_of(&file("star-peg", "solid.3mf"));
    let document = roxmltree::Document::parse(&xml).unwrap();
    let mut codes = std::collections::BTreeMap::new();
    for triangle in document.descendants().filter(|it| it.has_attribute("p1")) {
        let code = triangle.attribute("paint_color").unwrap();
        let earlier = ("http://schemas.slic3r.org/3mf/2017/06", "mmu_segmentation");
        assert_eq!(triangle.attribute(earlier), Some(code));
        assert_eq!(*codes.entry(triangle.attribute("p1").unwrap()).or_insert(code), code);
    }
    let codes: Vec<_> = codes.into_values().collect();
    assert_eq!(codes, ["4", "8", "0C", "1C", "2C", "3C", "4C", "5C"]);
    assert_has(
        pdf::words(&file("star-peg method=printer", "guide.pdf")),
        &["2 for red", "8 for the lines"],
    );
}

#[test]
#[ignore = "needs prusa-slicer"]
fn prusa_slicer_prints_each_colour_with_its_own_extruder() {
    let desk = Desk::new();
    desk.write(
        "board.3mf",
        file("swedish-peg size=100mm shank=2mm piece=4mm thickness=6mm", "solid.3mf"),
    );
    let nozzles = ["0.4"; 6].join(",");
    let slicing = format!(
        "--export-gcode --nozzle-diameter {nozzles} --layer-height 0.3 --first-layer-height 0.3 -o board.gcode board.3mf"
    );
    said_by("prusa-slicer", &slicing, &desk);
    let program = String::from_utf8(desk.read("board.gcode")).unwrap();
    let tools: std::collections::BTreeSet<&str> =
        program.lines().filter(|it| it.starts_with('T')).collect();
    // The ground, four seats and the lines.
    assert_eq!(Vec::from_iter(tools), ["T0", "T1", "T2", "T3", "T4", "T5"]);
}

fn panel(corners: &[(f64, f64)]) -> boardwright::Result<Vec<Triangle>> {
    let words = "swedish pitch=20mm piece=12mm hole=8mm thickness=5mm clearance=0.4mm";
    let board = crate::support::order(words)?.0;
    Ok(mesh::from_stl(&boardwright::probe::panel(&board, corners)?))
}

#[test]
fn a_panel_has_its_own_holes_and_gives_up_half_the_clearance() {
    // A clockwise L round three holes at the end of the bottom arm.
    let corners = [(-30, -130), (-30, -90), (-10, -90), (-10, -110), (10, -110), (10, -130)];
    let mesh = panel(&corners.map(|(x, y)| (x.into(), y.into()))).unwrap();
    mesh::assert_watertight(&mesh);
    let volume = mesh::volume(&mesh);
    let area = 39.6 * 39.6 - 20.0 * 20.0 - 3.0 * PI * 4.2 * 4.2;
    assert!((volume / 5.0 - area).abs() < 0.6, "{volume}");
}

#[test]
fn an_edge_through_a_hole_is_refused() {
    for right in [-22.0, -18.0] {
        let corners = [(-30.0, -130.0), (right, -130.0), (right, -110.0), (-30.0, -110.0)];
        assert!(panel(&corners).unwrap_err().message().to_string().ends_with("through hole 1"));
    }
}

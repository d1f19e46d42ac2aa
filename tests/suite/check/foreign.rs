//! Boards that other people drew, built here from the published hole centres.

use boardwright::{CheckOptions, check_file};
use kurbo::{Affine, Point, Vec2};

use crate::support::*;

/// Holes 40 units apart, on a canvas that makes a unit half a millimetre.
fn drawing(game: &str, transform: &str, hole: impl Fn(Point) -> String, extra: &str) -> String {
    let holes: String =
        facts(game, 40.0).iter().map(|fact| hole(Affine::FLIP_Y * fact.at)).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         width='45cm' height='45cm' viewBox='-450 -450 900 900'><defs><circle id='h' \
         r='10'/></defs><g transform='{transform}' fill='none' \
         stroke='black'>{holes}{extra}</g></svg>"
    )
}

fn circle(Point { x, y }: Point) -> String {
    format!("<circle cx='{x}' cy='{y}' r='10'/>")
}

fn bezier(Point { x, y }: Point, [start, curve, close]: [&str; 3]) -> String {
    let quarter = |turn: u8| {
        let points = [(10.0, 5.523), (5.523, 10.0), (0.0, 10.0)].map(|at| {
            Affine::rotate(f64::from(turn) * std::f64::consts::FRAC_PI_2) * Point::from(at)
        });
        let numbers: String =
            points.iter().map(|p| format!("{:.3} {:.3} ", x + p.x, y + p.y)).collect();
        curve.replace("{}", &numbers)
    };
    start.replace("{}", &format!("{:.3} {y:.3}", x + 10.0))
        + &(0..4).map(quarter).collect::<String>()
        + close
}

fn lattice_lines() -> Vec<String> {
    let holes = facts("star", 40.0);
    let pairs = holes
        .iter()
        .enumerate()
        .flat_map(|(index, a)| holes[..index].iter().map(move |b| (a.at, b.at)));
    pairs
        .filter(|(a, b)| a.distance(*b) < 41.0)
        .map(|(a, b)| format!("<path d='M{} {}L{} {}'/>", a.x, -a.y, b.x, -b.y))
        .collect()
}

#[test]
fn any_way_of_drawing_a_circle_at_any_angle() {
    let ways: [fn(Point) -> String; 8] = [
        circle,
        |at| {
            let corner = |n: u8| {
                at + Vec2::from_angle(f64::from(n % 32) * std::f64::consts::TAU / 32.0) * 10.0
            };
            // Out of order, and every other side backward.
            let sides =
                (0..32u8).map(|n| n * 7 % 32).map(|n| [corner(n + n % 2), corner(n + 1 - n % 2)]);
            sides.map(|[a, b]| format!("<path d='M{} {}L{} {}'/>", a.x, a.y, b.x, b.y)).collect()
        },
        |Point { x, y }| format!("<use xlink:href='#h' x='{x}' y='{y}'/>"),
        |Point { x, y }| format!("<path d='M{x} {y}m-10 0a10 10 0 1 0 20 0a10 10 0 1 0-20 0'/>"),
        |Point { x, y }| {
            format!(
                "<path d='M{x} {y}m-10 0a10 10 0 0 0 20 0'/><path d='M{x} {y}m-10 0a10 10 0 0 1 \
                 20 0'/>"
            )
        },
        |at| bezier(at, ["<path d='M{}", "C{}", "Z'/>"]),
        |at| {
            let corners = (0..20)
                .map(|n| at + Vec2::from_angle(f64::from(n) * std::f64::consts::TAU / 20.0) * 10.0);
            format!(
                "<polygon points='{}'/>",
                corners.map(|p| format!("{},{} ", p.x, p.y)).collect::<String>()
            )
        },
        |Point { x, y }| {
            format!("<rect x='{}' y='{}' width='20' height='20' rx='10'/>", x - 10.0, y - 10.0)
        },
    ];
    for (index, way) in ways.into_iter().enumerate() {
        for game in ["star", "swedish", "swedish layout=ring"] {
            let report = check(
                "a.svg",
                drawing(
                    game,
                    &format!("translate(7 -3) rotate({}) scale(1.1)", 15 * index),
                    way,
                    "",
                ),
            );
            assert_eq!(
                (report.game, faults(&report)),
                (game.split(' ').next(), Vec::new()),
                "way {index}"
            );
            assert_near(report.pitch_mm.unwrap(), 22.0, 0.01);
            assert_near(report.hole_mm.unwrap(), 11.0, 0.03);
        }
    }
}

#[test]
fn decoration_pieces_and_invisible_shapes_are_not_holes() {
    let piece = |fact: &Fact, radius| {
        format!("<circle cx='{}' cy='{}' r='{radius}' fill='red'/>", fact.at.x, -fact.at.y)
    };
    let holes = facts("star", 40.0);
    let pieces: String = holes
        .iter()
        .take(30)
        .enumerate()
        .map(|(index, fact)| piece(fact, [8, 10, 13][index % 3]))
        .collect();
    let dots: String = holes.iter().map(|fact| piece(fact, 1)).collect();
    let unseen: String = [
        "display='none'",
        "visibility='hidden'",
        "opacity='0'",
        "stroke='none'",
        "stroke-opacity='0'",
        "stroke='white'",
        "transform='translate(900)'",
    ]
    .map(|how| {
        format!(
            "<circle cx='300' r='10' {how}/><circle cx='20' r='10' {}/>",
            how.replace("white", "none")
        )
    })
    .concat();
    let extra = format!(
        "{pieces}{dots}{unseen}<circle r='330'/><rect x='-400' y='-400' width='800' \
         height='800'/><text>A star</text>"
    );
    let report = check("a.svg", drawing("star", "", circle, &extra));
    assert_eq!((report.holes, faults(&report), report.warnings.len()), (121, Vec::new(), 0));
}

#[test]
fn faults_are_named_by_the_most_upright_fit() {
    let all_but_b1 = |at: Point| {
        if at.distance(Point::new(-20.0, -242.487)) < 1.0 { String::new() } else { circle(at) }
    };
    assert_eq!(
        faults(&check("a.svg", drawing("star", "rotate(20)", all_but_b1, ""))),
        ["missing-hole B1"]
    );
    assert_eq!(
        faults(&check("a.svg", drawing("star", "", circle, &circle(Point::new(200.0, 0.0))))),
        ["extra-hole I9"]
    );
    assert_eq!(
        faults(&check("a.svg", drawing("star", "scale(1 1.05)", circle, ""))),
        ["stretched"]
    );
    assert_eq!(
        faults(&check(
            "a.svg",
            drawing("swedish layout=early-cross", "rotate(33) scale(-1 1)", circle, "")
        )),
        ["mirrored"]
    );
    assert!(check("a.svg", drawing("star", "scale(-1 1)", circle, "")).ok);

    let lines = lattice_lines();
    assert_has(
        check("a.svg", drawing("star", "", circle, &lines.concat())).to_string(),
        &["312 lines", "PASS"],
    );
    assert_eq!(
        faults(&check("a.svg", drawing("star", "", circle, &lines[1..].concat()))),
        ["missing-line A1 B1"]
    );

    let triangle = |base| {
        format!(
            "<path fill='red' stroke='none' d='M0 -277.13L{0} {1}L-{0} {1}Z'/>",
            base,
            -277.13 + 1.732 * base
        )
    };
    assert!(
        check("a.svg", drawing("star", "", circle, &triangle(60.0))).ok
            && check("a.svg", drawing("star", "", circle, &triangle(80.0))).ok
    );
    assert_eq!(
        faults(&check("a.svg", drawing("star", "", circle, &triangle(90.0)))),
        ["wrong-region E6 E7 E8"]
    );
}

#[test]
fn pieces_are_tried_in_the_measured_holes() {
    let svg = drawing("star", "", circle, "");
    let with = |piece| {
        check_file(
            "a.svg",
            svg.as_bytes(),
            CheckOptions::default().intend("piece", piece).unwrap().set("games", "0").unwrap(),
        )
        .unwrap()
    };
    assert_has(with("14mm").to_string(), &["Marbles of 14 mm (0.551 in)", "fit", "PASS"]);
    assert_eq!(with("16mm").warnings[0].kind, "no-finger-room");
    assert_eq!(faults(&with("10mm")), ["marble-falls-in"]);
    assert_eq!(faults(&with("quarter")), ["pieces-touch"]);
}

#[test]
fn other_things_are_never_passed() {
    let canvas = |body: String| {
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='-450 -450 900 900'>{body}</svg>")
    };
    let grid = |shift: f64, row: f64, keep: fn(i32, i32) -> bool| {
        let cells =
            (-9..=9).flat_map(|x| (-9..=9).map(move |y| (x, y))).filter(|&(x, y)| keep(x, y));
        canvas(
            cells
                .map(|(x, y)| {
                    circle(
                        Point::new(f64::from(x) + shift * f64::from(y), row * f64::from(y))
                            .to_vec2()
                            .lerp(Vec2::ZERO, -29.0)
                            .to_point(),
                    )
                })
                .collect(),
        )
    };
    let tiny_star = |x: i32, y: i32| x.min(y).min(-x - y) >= -2 || x.max(y).max(-x - y) <= 2;
    for svg in [
        grid(0.0, 1.0, |_, _| true),
        grid(0.5, 0.866, |_, _| true),
        grid(0.5, 0.866, tiny_star),
        grid(0.0, 1.0, |x, y| x.abs().min(y.abs()) <= 1),
        canvas(String::new()),
    ] {
        // A pattern of a board's size may be sound for another game, unless one of ours is named.
        let mut options = CheckOptions::default();
        if svg.matches("<circle").count() >= 45 {
            let refusal = check_file("a.svg", svg.as_bytes(), &options).unwrap_err();
            assert_has(refusal.hint().unwrap(), &["`trace`"]);
            options.board(order("swedish").unwrap().0);
        }
        assert_eq!(faults(&check_file("a.svg", svg.as_bytes(), &options).unwrap()), ["no-board"]);
    }
    let photo = canvas("<image width='9' height='9' href='data:image/png;base64,AAAA'/>".into());
    let refusal = check_file("a.svg", photo.as_bytes(), &CheckOptions::default()).unwrap_err();
    assert_has(refusal.message(), &["photo"]);
}

#[test]
fn a_linked_file_is_not_opened() {
    let desk = Desk::new();
    desk.write("board.svg", drawing("star", "", circle, ""));
    let link = desk.path("board.svg").display().to_string();
    desk.write(
        "a.svg",
        format!(
            "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'><image width='9' \
             height='9' href='{link}'/><use href='board.svg#h'/></svg>"
        ),
    );
    assert_eq!(
        (desk.run("check board.svg --games 1").status, desk.run("check a.svg").status),
        (0, 2)
    );
}

#[test]
fn pdfs_of_one_page_and_of_a_general_tiler() {
    let holes: String =
        facts("star", 40.0).iter().map(|fact| bezier(fact.at, ["{} m ", "{}c ", "S\n"])).collect();
    let unseen =
        format!("q /Clear gs {} Q", bezier(Point::new(20.0, 0.0), ["{} m ", "{}c ", "B\n"]));
    let page = |x: i32, y: i32| format!("q 1 0 0 1 {x} {y} cm /Art Do Q");
    let whole =
        plain_pdf(700.0, &(holes.clone() + &unseen), &["BT (cover) Tj ET".into(), page(350, 350)]);
    let tiled = plain_pdf(320.0, &holes, &[page(320, 0), page(0, 0), page(320, 320), page(0, 320)]);
    for pdf in [whole, tiled] {
        let report = check("a.pdf", pdf);
        assert!(report.ok, "{report}");
        assert_near(report.pitch_mm.unwrap(), 40.0 / 72.0 * INCH, 0.001);
    }
}

#[test]
fn dxf_in_inches_with_blocks_arcs_and_polylines() {
    let ways: [fn(Point) -> String; 5] = [
        |Point { x, y }| format!("0 CIRCLE 10 {x} 20 {y} 40 0.25 "),
        |Point { x, y }| format!("0 CIRCLE 10 {} 20 {y} 40 0.25 230 -1 ", -x),
        |Point { x, y }| format!("0 INSERT 2 hole 10 {x} 20 {y} 41 0.25 42 0.25 50 30 "),
        |Point { x, y }| {
            format!(
                "0 ARC 10 {x} 20 {y} 40 0.25 50 90 51 270 0 ARC 10 {x} 20 {y} 40 0.25 50 270 51 \
                 90 "
            )
        },
        |Point { x, y }| {
            format!("0 LWPOLYLINE 70 1 10 {} 20 {y} 42 1 10 {} 20 {y} 42 1 ", x - 0.25, x + 0.25)
        },
    ];
    let holes: String = facts("swedish", 1.0)
        .iter()
        .enumerate()
        .map(|(index, fact)| ways[index % ways.len()](fact.at))
        .collect();
    let dxf = format!(
        "0 SECTION 2 HEADER 9 $INSUNITS 70 1 0 ENDSEC 0 SECTION 2 TABLES 0 LAYER 2 Off 62 -7 0 \
         ENDSEC 0 SECTION 2 BLOCKS 0 BLOCK 2 Hole 10 5 20 5 0 CIRCLE 10 5 20 5 40 1 0 ENDBLK 0 \
         ENDSEC 0 SECTION 2 ENTITIES {holes}0 CIRCLE 8 Off 10 0 20 0 40 0.25 0 ENDSEC 0 EOF "
    )
    .replace(' ', "\r\n");
    let report = check("a.dxf", &dxf);
    assert_eq!((report.game, report.holes, faults(&report)), (Some("swedish"), 80, Vec::new()));
    assert_near(report.pitch_mm.unwrap(), INCH, 0.001);
    assert_has(
        check_file("a.dxf", &dxf.as_bytes()[..900], &CheckOptions::default())
            .unwrap_err()
            .message(),
        &["cut short"],
    );
}

#[test]
fn holes_that_run_together_need_no_piece_to_be_noticed() {
    let report = |radius: &str| {
        check("a.svg", drawing("star", "", |at| circle(at).replace("'10'", radius), ""))
    };
    assert_eq!(report("'22'").problems[0].kind, "thin-wall");
    assert_near(report("'22'").problems[0].distance_mm.unwrap(), 2.0, 0.02);
    assert_eq!(faults(&report("'19.5'")), ["thin-wall"]);
    let picture = drawing("star", "", |at| circle(at).replace("'10'", "'19.5'"), "");
    let picture = check("a.svg", picture.replace("width='45cm' height='45cm'", ""));
    assert!(picture.ok && picture.warnings[0].kind == "thin-wall");
}

#[test]
fn a_drawing_with_no_unit_is_judged_at_the_size_given() {
    let circle = |hole: Fact| {
        format!("<circle cx='{}' cy='{}' r='2.5'/>", 80.0 + hole.at.x, 80.0 - hole.at.y)
    };
    let holes: String = facts("star", 10.0).into_iter().map(circle).collect();
    let drawing = format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 160 160'><circle cx='80' cy='80' r='80' fill='tan'/>{holes}</svg>"
    );
    let mut options = boardwright::CheckOptions::default();
    options.set("games", "0").unwrap().intend("size", "16in").unwrap();
    let report = boardwright::check_file("a.svg", drawing.as_bytes(), &options).unwrap();
    // 160 units are 1 2/3 in, and have to be 16.
    assert_has(report.to_string(), &["print it at 960%", "25.4 mm", "PASS: holes, edge and blank"]);
    assert!(report.ok && !report.checked.scale, "{report}");
}

//! A laser's G-code: what it burns, in what order, and what `check` makes of it.

use boardwright::{CheckOptions, Report, check_file};
use kurbo::{Point, Rect};

use crate::support::*;

const STAR: &str = "star material=laser hole=11mm kerf=0.2mm";

/// From one rapid to the next.
#[derive(Default)]
struct Pass {
    corners: Vec<Point>,
    centres: Vec<Point>,
    power: f64,
    speed: f64,
}

impl Pass {
    fn bounds(&self) -> Rect {
        let first = Rect::from_points(self.corners[0], self.corners[0]);
        self.corners.iter().fold(first, |bounds, &at| bounds.union_pt(at))
    }
}

/// Runs a program as GRBL would with laser mode off, when only S0 or M5 puts the beam out.
fn burn(program: &str) -> Vec<Pass> {
    let (mut passes, mut commands) = (Vec::<Pass>::new(), Vec::new());
    let (mut at, mut power, mut speed) = (Point::ZERO, f64::NAN, f64::NAN);
    for line in program.lines() {
        assert!(
            line.len() <= 70
                && line.is_ascii()
                && !line.contains(['%', '!', '?', '~'])
                && (line.starts_with('(') || !line.contains('$'))
        );
        if line.starts_with('(') {
            continue;
        }
        assert!(line.split(' ').all(|word| word.starts_with(|c| "GMXYIJFS".contains(c))), "{line}");
        let word = |letter| line.split(' ').find_map(|it| it.strip_prefix(letter)?.parse().ok());
        (power, speed) = (word('S').unwrap_or(power), word('F').unwrap_or(speed));
        let to = Point::new(word('X').unwrap_or(at.x), word('Y').unwrap_or(at.y));
        match line.split(' ').next().unwrap() {
            "G0" => {
                assert_eq!(power, 0.0, "{line}");
                passes.push(Pass { corners: vec![to], ..Pass::default() });
            }
            code @ ("G1" | "G2" | "G3") => {
                assert!(commands == ["G17 G21 G40 G90 G94", "M4 S0"] && to != at, "{line}");
                let pass = passes.last_mut().unwrap();
                (pass.power, pass.speed) = (power, speed);
                pass.corners.push(to);
                if code != "G1" {
                    let centre = at + (word('I').unwrap(), word('J').unwrap());
                    assert_near(centre.distance(to), centre.distance(at), 0.005);
                    pass.centres.push(centre);
                }
            }
            _ => commands.push(line),
        }
        at = to;
    }
    assert_eq!(commands[2..], ["M5 S0", "M2"]);
    passes
}

fn try_check(text: &str) -> boardwright::Result<Report> {
    let mut options = CheckOptions::default();
    options.set("games", "0").unwrap();
    check_file("file", text.as_bytes(), &options)
}

#[test]
fn scores_come_before_holes_and_holes_before_the_outline() {
    let beams = "machine.laser-power=90% machine.laser-speed=5mm/s machine.laser-passes=3 \
                 machine.score-power=10 machine.score-speed=2000mm/min machine.full-power=255";
    let passes = burn(&text_file(&format!("{STAR} inscription=Oslo {beams}"), "cut.gcode"));
    let (scores, cuts) = passes.split_at(passes.len() - 3 * 122);
    assert!(scores.len() > 30 && scores.iter().all(|it| (it.power, it.speed) == (25.5, 2000.0)));
    assert!(cuts.iter().all(|it| (it.power, it.speed) == (229.5, 300.0)));
    let (holes, outline) = cuts.split_at(3 * 121);
    for fact in facts("star", INCH) {
        let is_round_it = |pass: &&Pass| pass.centres.iter().all(|at| at.distance(fact.at) < 0.002);
        let rims: Vec<&Pass> = holes.iter().filter(is_round_it).collect();
        assert_eq!(rims.len(), 3, "{}", fact.name);
        assert_eq!(rims[0].corners.first(), rims[0].corners.last());
        assert_near(rims[0].bounds().width(), 11.0 - 0.2, 0.002);
    }
    outline.iter().for_each(|pass| assert_near(pass.bounds().width(), 16.0 * INCH + 0.2, 0.002));
}

#[test]
fn the_base_and_the_coupon_get_programs_too() {
    let files = make(&format!("{STAR} sheet=cut,coupon format=gcode")).files;
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(names, ["star-cut.gcode", "star-cut-base.gcode", "star-coupon.gcode"]);
    files.iter().for_each(|file| assert_has(file.description.to_string(), &["for a laser"]));
    let [base, coupon] = [1, 2].map(|index| burn(str::from_utf8(&files[index].bytes).unwrap()));
    assert_eq!(base.len(), 2);
    assert_near(base[0].bounds().height(), 16.0 * INCH + 0.2, 0.002);
    // Its labels are scored, and one of its holes is the design's.
    assert_eq!(coupon[0].power, 200.0);
    assert!(
        coupon.iter().any(|it| it.power == 800.0 && (it.bounds().width() - 10.8).abs() < 0.002)
    );
}

#[test]
fn the_method_can_make_it_a_routers_program() {
    let files = make("star material=laser method=router tool=6mm sheet=cut format=gcode").files;
    assert_has(files[0].description.to_string(), &["for a router"]);
    assert_has(str::from_utf8(&files[0].bytes).unwrap(), &["(machine: a router", "\nM3 S"]);
    assert_has(text_file(STAR, "cut.gcode"), &["(machine: a laser"]);
}

#[test]
fn beams_that_make_no_sense_are_refused() {
    for (setting, words) in [
        ("machine.laser-power=101", "from 1 to 100"),
        ("machine.laser-passes=0", "from 1 to 20"),
        ("machine.score-speed=30mm/min", "would cut the board apart"),
    ] {
        let error = try_make(&format!("{STAR} sheet=cut format=gcode {setting}")).unwrap_err();
        assert_has(format!("{error} {:?}", error.hint()), &[words]);
    }
}

#[test]
fn sound_programs_pass() {
    for order in [
        STAR,
        "star material=laser shape=round inscription=Oslo machine.origin=corner kerf=0.3mm",
        "swedish material=laser inscription=1908 machine.score-passes=2",
        "swedish material=laser layout=ring size=20in",
        "star material=laser size=16x20in bed=21x17in machine.origin=corner",
    ] {
        let program = text_file(order, "cut.gcode");
        burn(&program);
        let report = try_check(&program).unwrap();
        let checked = &report.checked;
        assert!(
            report.ok && checked.lines && checked.outline && !checked.depth,
            "{order}: {report}"
        );
    }
}

#[test]
fn planted_faults_are_found() {
    let program = text_file(STAR, "cut.gcode");
    let at = |text: &str| program.find(text).unwrap();
    let (lines, holes) = (at("(stage: lines)"), at("(stage: holes)"));
    let (outline, end) = (at("(stage: outline)"), at("M5 S0"));
    // A pass round a hole is a rapid and four arcs.
    let lacking = |count: usize| {
        let rest: String = program[holes..].split_inclusive('\n').skip(1 + count).collect();
        program[..holes].to_owned() + &rest.replacen("S800", "S800 F300", 1)
    };
    let before_holes = |added: &str| [&program[..holes], added, &program[holes..]].concat();
    let slash = "G0 X190 Y190 S0\nG1 X195 Y190 S800 F300\n".repeat(2);
    let spare = "G0 X190 Y190 S0\nG3 X190 Y190 I-1 J0 S800 F300\n".repeat(2);
    let cut_out = program[outline..end].replacen("S800", "S800 F300", 1);
    let scored_out =
        program[outline..end].split("G0").nth(1).unwrap().replace("S800", "S200 F1500");
    for (edited, kind) in [
        (program.replace("M4 S0", "M3 S0"), "unsafe-move"),
        (before_holes("G0 X0 Y0\n"), "unsafe-move"),
        (before_holes("G0 Z5 S0\n"), "unsafe-move"),
        ([&program[..holes], &cut_out, &program[holes..outline], "M2\n"].concat(), "unsafe-move"),
        (program.replacen("S200", "S800", 1), "wrong-depth"),
        (lacking(5), "wrong-depth"),
        (lacking(10), "missing-hole"),
        (before_holes(&slash), "stray-cut"),
        (before_holes(&spare), "stray-cut"),
        (before_holes("G0 X150 Y150 S0\nG1 X190 Y100 S200 F1500\n"), "stray-cut"),
        ([&program[..lines], &program[holes..]].concat(), "missing-line"),
        ([&program[..outline], &program[end..]].concat(), "wrong-outline"),
        ([&program[..outline], "G0", &scored_out, &program[end..]].concat(), "wrong-"),
        (program.replace("origin=centre", "origin=corner"), "wrong-origin"),
        (program[..end].into(), "ends-early"),
    ] {
        let found = faults(&try_check(&edited).unwrap());
        assert!(found.iter().any(|fault| fault.starts_with(kind)), "no {kind} in {found:?}");
    }
    let bare: String = program.split_inclusive('\n').filter(|it| !it.starts_with("(rec")).collect();
    assert_has(try_check(&bare).unwrap_err().to_string(), &["stores no settings"]);
}

#[test]
fn holes_cut_without_their_kerf_are_found() {
    let split = |order: &str| {
        let program = text_file(order, "cut.gcode");
        let (head, moves) = program.split_once("G17").unwrap();
        (head.to_owned(), format!("G17{moves}"))
    };
    let (head, _) = split("star material=laser kerf=0.5mm");
    let found = faults(&try_check(&(head + &split("star material=laser").1)).unwrap());
    assert!(found.iter().any(|fault| fault.contains("size")), "{found:?}");
}

#[test]
#[ignore = "needs LinuxCNC's rs274"]
fn linuxcnc_accepts_laser_and_v_bit_programs() {
    let desk = Desk::new();
    desk.write("tool.tbl", "T1 P1 D6 Z0\n");
    for (order, spindle) in [
        ("star material=laser shape=round kerf=0.2mm sheet=cut,coupon", "COUNTERCLOCKWISE"),
        ("swedish material=laser sheet=cut", "COUNTERCLOCKWISE"),
        ("star sheet=engrave", "CLOCKWISE"),
        ("swedish layout=ring size=20in sheet=engrave", "CLOCKWISE"),
    ] {
        for file in make(&format!("{order} inscription=Åsa format=gcode")).files {
            desk.write("job.ngc", file.bytes);
            let mut rs274 = std::process::Command::new("rs274");
            rs274.current_dir(desk.path("")).args(["-t", "tool.tbl", "-g", "job.ngc"]);
            let output = rs274.output().unwrap();
            assert!(output.status.success(), "{order}: {}", file.name);
            let start = format!("START_SPINDLE_{spindle}");
            assert_has(String::from_utf8_lossy(&output.stdout), &[&start, "PROGRAM_END"]);
        }
    }
}

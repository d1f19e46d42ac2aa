//! The box that a board is the lid of.

use boardwright::{CheckOptions, check_board};
use kurbo::{Affine, BezPath, ParamCurveNearest, Point, Shape};

use crate::support::*;

/// What is left of a part once the beam has run round it, lying lengthways from the origin.
#[derive(Clone)]
struct Part {
    cut: BezPath,
    kerf: f64,
    length: f64,
    height: f64,
}

impl Part {
    fn new(cut: &BezPath, kerf: f64) -> Self {
        let size = cut.bounding_box().size();
        let cut = if size.height > size.width + 0.01 {
            Affine::rotate(90f64.to_radians()) * cut
        } else {
            cut.clone()
        };
        let wood = cut.bounding_box().inflate(-kerf / 2.0, -kerf / 2.0);
        let cut = Affine::translate(-wood.origin().to_vec2()) * cut;
        Self { cut, kerf, length: wood.width(), height: wood.height() }
    }

    fn has_wood(&self, x: f64, y: f64) -> bool {
        let at = Point::new(x, y);
        self.cut.contains(at)
            && self
                .cut
                .segments()
                .all(|it| it.nearest(at, 1e-6).distance_sq.sqrt() > self.kerf / 2.0)
    }

    /// With the edge that has the most notches at the bottom.
    fn stood_up(self) -> Self {
        let along = |y: f64| {
            (0..400)
                .map(|step| self.has_wood(self.length * f64::from(step) / 400.0, y))
                .collect::<Vec<_>>()
        };
        let notches = |y| along(y).windows(2).filter(|pair| pair[0] != pair[1]).count();
        let over = Affine::translate((0.0, self.height)) * Affine::FLIP_Y;
        if notches(0.5) > notches(self.height - 0.5) {
            self
        } else {
            Self { cut: over * &self.cut, ..self }
        }
    }
}

#[test]
fn a_laser_s_parts_go_together_and_hold_the_set() {
    // Each with its blank, its stock and kerf, and the count, length and width of its pieces.
    for (board, [width, depth], t, kerf, (count, long, wide)) in [
        ("star-peg machine=glowforge", [203.2, 203.2], 3.175, 0.2, (60.0, 83.0, 11.1125)),
        (
            "swedish material=laser size=450x410mm thickness=4mm",
            [450.0, 410.0],
            4.0,
            0.0,
            (12.0, 15.875, 15.875),
        ),
        (
            "star layout=small material=laser size=190mm piece=10mm thickness=3mm bed=300x200mm",
            [190.0, 190.0],
            3.0,
            0.15,
            (36.0, 10.0, 10.0),
        ),
    ] {
        let files = make(&format!("{board} box=true kerf={kerf}mm sheet=box format=svg")).files;
        let drawings =
            files.iter().map(|file| svg::read(std::str::from_utf8(&file.bytes).unwrap()));
        let mut parts: Vec<Part> =
            drawings.flat_map(|it| it.paths).map(|it| Part::new(&it.outline, kerf)).collect();
        parts.sort_by(|a, b| b.height.total_cmp(&a.height));
        let [floor, plate, sides @ ..] = &parts[..] else { panic!("{board}") };
        assert_eq!(sides.len(), 4);
        let sides: Vec<Part> = sides.iter().cloned().map(Part::stood_up).collect();
        let height = sides[0].height;
        // The front has the corners of its own outline, and an end has only fingers there.
        let (fronts, ends): (Vec<_>, Vec<_>) = sides.iter().partition(|it| it.has_wood(0.5, 0.5));
        assert_eq!((fronts.len(), ends.len()), (2, 2));
        let parts_at = |x: f64, y: f64, z: f64| {
            let has = [
                z < t && floor.has_wood(x, y),
                y < t && fronts[0].has_wood(x, z),
                y > depth - t && fronts[1].has_wood(x, z),
                x < t && ends[0].has_wood(y, z),
                x > width - t && ends[1].has_wood(y, z),
            ];
            has.into_iter().filter(|&it| it).count()
        };
        // Along all eight joints, two steps in a row never find a gap or an overlap.
        let is_tight = |length: f64, count_at: &dyn Fn(f64) -> usize| {
            let counts: Vec<usize> =
                (1..(length / 0.07) as u32).map(|step| count_at(0.07 * f64::from(step))).collect();
            counts.windows(2).all(|pair| pair.contains(&1))
        };
        for (x, y) in [(t / 2.0, t / 2.0), (width - t / 2.0, depth - t / 2.0)] {
            assert!(is_tight(width, &|along| parts_at(along, y, t / 2.0)), "{board}");
            assert!(is_tight(depth, &|along| parts_at(x, along, t / 2.0)), "{board}");
            assert!(is_tight(height, &|up| parts_at(x, y, up)), "{board}");
            assert!(is_tight(height, &|up| parts_at(x, depth - y, up)), "{board}");
        }
        for (outer, own) in [(width, plate.length), (depth, plate.height)] {
            assert!(
                (0.2..0.8).contains(&(outer - 2.0 * t - own)),
                "{board}: the lid binds or slides"
            );
        }
        let in_a_layer = ((width - 2.0 * t) / long).floor() * ((depth - 2.0 * t) / wide).floor();
        let spare = height - 2.0 * t - f64::ceil(count / in_a_layer) * wide;
        assert!((3.0..8.0).contains(&spare), "{board}: {spare} mm to spare");
    }
}

#[test]
fn a_printed_tray_takes_the_board_and_needs_no_support() {
    for (shape, across) in [
        ("square", 203.2),
        ("round", 203.2),
        ("octagon corner=10mm", 203.2),
        ("hexagon corner=1mm", 203.2),
    ] {
        let tray = mesh::from_stl(&file(
            &format!("star-peg shape={shape} size=8in box=true clearance=0.2mm format=stl"),
            "box.stl",
        ));
        mesh::assert_watertight(&tray);
        assert!(mesh::volume(&tray) > 0.0);
        // Two walls of 2 mm, and the play and half the clearance beside each.
        assert_near(mesh::size(&tray)[0], across + 2.0 * (2.0 + 0.25 + 0.1), 0.02);
        assert!(mesh::overhangs(&tray).is_empty(), "{shape}");
    }
}

#[test]
fn a_hand_made_box_is_in_the_guide_in_place_of_the_frame() {
    let words = pdf::words(&file("star box=true", "guide.pdf"));
    // One layer of 5/8 in marbles, 2 mm of card, 3 mm to spare and a 1/4 in cleat come to under 1 1/8 in.
    assert_has(
        &words,
        &["16 × 1 1/8 in", "15 1/4 × 1 1/8 in", "Cleats", "60 marbles and the rules card"],
    );
    assert!(!words.contains("Frame") && !words.contains("acker"));
    assert_has(
        pdf::words(&file("star box=true shape=hexagon", "guide.pdf")),
        &["Mitre both ends at 30°"],
    );
    let report = check_board(
        &order("wahoo box=true").unwrap().0,
        CheckOptions::default().set("games", "0").unwrap(),
    )
    .unwrap();
    assert!(report.ok);
    assert_has(format!("{:?}", report.notes), &["16 marbles, a die and the rules card"]);
}

#[test]
fn a_box_that_cannot_work_is_refused_with_a_value_that_does() {
    for (board, why) in [
        ("star shape=round", "cannot be round"),
        ("star-peg material=laser shape=hexagon", "finger joints"),
        ("star corner=2in", "joints"),
        ("star frame=1in", "place of the frame"),
        ("star material=wood back=swedish", "on its back"),
        ("star-peg size=95mm piece=4.5mm shank=4mm", "no room for 60 pegs"),
        ("star-peg method=printer bed=215x215mm", "the box, with its skirt"),
        ("star machine=glowforge split=true", "floor needs"),
    ] {
        let (mut recipe, options) = order(&format!("{board} box=true")).unwrap();
        let error = boardwright::make(&recipe, &options).unwrap_err();
        assert_has(&error, &[why]);
        assert!(
            !check_board(&recipe, &CheckOptions::default()).is_ok_and(|report| report.ok),
            "{board}"
        );
        for change in error.fix() {
            recipe.set(change.setting.name, &change.value).unwrap();
        }
        boardwright::make(&recipe, &options).unwrap_or_else(|error| panic!("{board}: {error}"));
    }
}

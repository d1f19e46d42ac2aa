//! Checking photographs, taken with the simulated camera.

use boardwright::{CheckOptions, Recipe, Report, Source};
use image::{RgbImage, imageops};
use kurbo::Point;

use crate::support::camera::Board::{Cross, FiveWide, Ring, SixArm, SmallStar, Star, Wahoo};
use crate::support::camera::Subject::*;
use crate::support::camera::{Flaw, Photo, Scene, Spoiler, setting};
use crate::support::{
    Desk, assert_has, assert_near, facts, faults, file, in_repository, pdf, planting, text_file,
};

/// The furthest that a sound board's hole may seem to be out, in percent of the pitch.
const WORST_PERCENT: f64 = 1.0;
/// Where a narrow shadow or a second line runs into a rim, it may seem to be out by half the tolerance.
const WORST_AT_A_BLURRED_RIM: f64 = 2.0;

/// A report's pixel is at a hole if it is within this share of the pitch.
const NEAR: f64 = 0.2;

fn options(games: &str) -> CheckOptions {
    let mut options = CheckOptions::default();
    options.set("games", games).unwrap();
    options
}

fn check(photo: &Photo, options: &CheckOptions) -> boardwright::Result<Report> {
    boardwright::check_file("photo.jpg", &photo.jpeg, options)
}

fn verdict(scene: Scene, options: &CheckOptions) -> (Photo, Report) {
    let photo = scene.photograph();
    let report = check(&photo, options).unwrap_or_else(|error| panic!("{scene}: {error}"));
    (photo, report)
}

/// Whether the report has the planted flaw, at its place, and nothing else.
fn names(flaw: Flaw, photo: &Photo, report: &Report) -> bool {
    let kind = match flaw {
        Flaw::Missing => "missing-hole",
        Flaw::Extra => "extra-hole",
        Flaw::Wandered => "moved-hole",
        Flaw::Slipped => "slipped-sheet",
    };
    let [problem] = &report.problems[..] else { return false };
    let is_flawed = |&[x, y]: &[f64; 2]| {
        photo.flawed.iter().any(|at| at.distance(Point::new(x, y)) < NEAR * photo.pitch)
    };
    let pixels = problem.pixels.as_deref().unwrap_or_default();
    // A hole that a join runs through is on two sheets.
    let least = if flaw == Flaw::Slipped { pixels.len() * 2 / 3 } else { pixels.len() };
    let right = pixels.iter().filter(|pixel| is_flawed(pixel)).count();
    !report.ok && problem.kind == kind && right >= least.max(1)
}

#[test]
fn the_camera_repeats_itself_and_knows_where_the_holes_are() {
    let scene = Scene { megapixels: 0.3, ..Scene::new(1, Star, DarkHoles).with(Flaw::Missing) };
    let photo = scene.photograph();
    assert!(photo.jpeg == scene.photograph().jpeg);
    let grey = image::load_from_memory(&photo.jpeg).unwrap().into_luma8();
    let level = |at: Point| f64::from(grey.get_pixel(at.x as u32, at.y as u32)[0]);
    let is_dark = |at: &Point| level(*at) < 0.75 * level(*at + (0.45 * photo.pitch, 0.0));
    assert_eq!(photo.holes.iter().filter(|at| is_dark(at)).count(), 120);
    assert!(!is_dark(&photo.flawed[0]));
}

#[test]
fn sound_boards_pass_and_are_played_on() {
    for (scene, game, holes) in [
        (Scene::new(1, Star, Template), "star", 121),
        (Scene::new(2, Cross, ColourMap), "swedish", 80),
        (Scene::new(3, Star, PaperBoard), "star", 121),
        (Scene::new(4, Ring, DarkHoles), "swedish", 96),
        (Scene::new(5, Cross, PaleHoles), "swedish", 80),
        (Scene::new(6, Star, Bowls), "star", 121),
        (Scene::new(7, Wahoo, PaperBoard), "wahoo", 89),
        (Scene::new(8, SixArm, DarkHoles), "wahoo", 133),
        (Scene::new(9, SmallStar, ColourMap), "star", 73),
    ] {
        let (_, report) = verdict(scene, &options("2"));
        assert!(report.ok, "{scene}: {report}");
        assert_eq!((report.source, report.game, report.holes), (Source::Photo, Some(game), holes));
        let most = if scene.subject == PaleHoles { WORST_AT_A_BLURRED_RIM } else { WORST_PERCENT };
        assert!(report.worst_percent.unwrap() <= most, "{scene}: {report}");
        assert!(report.games.finished > 0, "{scene}: {report}");
        assert!(!report.checked.scale, "a photo cannot prove the scale");
    }
}

#[test]
fn each_flaw_is_named_at_its_pixel() {
    for (scene, flaw) in [
        (Scene::new(10, Star, DarkHoles), Flaw::Missing),
        (Scene::new(12, Cross, Bowls), Flaw::Extra),
        (Scene::new(13, Ring, PaleHoles), Flaw::Wandered),
        (Scene::new(14, Star, Template), Flaw::Slipped),
    ] {
        let (photo, report) = verdict(scene.with(flaw), &options("0"));
        assert!(names(flaw, &photo, &report), "{flaw:?} at {:?}: {report}", photo.flawed);
    }
}

#[test]
fn lines_make_no_holes_and_the_table_moves_no_rim() {
    for seed in 40..44 {
        let (_, report) = verdict(Scene::new(seed, Star, LinedThrough), &options("0"));
        assert!(report.ok && report.holes == 121, "{seed}: {report}");
        assert!(report.worst_percent.unwrap() <= WORST_AT_A_BLURRED_RIM, "{seed}: {report}");
    }
    for (seed, flaw) in [(44, Flaw::Wandered), (45, Flaw::Missing)] {
        let (photo, report) =
            verdict(Scene::new(seed, Star, LinedThrough).with(flaw), &options("0"));
        assert!(names(flaw, &photo, &report), "{flaw:?}: {report}");
    }
}

#[test]
fn a_named_board_gives_a_slip_in_millimetres() {
    let scene = Scene::new(15, Cross, Template).with(Flaw::Slipped);
    let (_, report) = verdict(scene, options("0").board(Recipe::built_in("swedish").unwrap()));
    let [problem] = &report.problems[..] else { panic!("{report}") };
    assert_eq!(problem.kind, "slipped-sheet");
    assert_near(problem.distance_mm.unwrap(), 1.0, 0.25);
}

#[test]
fn a_wider_tolerance_lets_a_wandered_hole_pass() {
    let scene = Scene::new(16, Star, DarkHoles).with(Flaw::Wandered);
    let mut options = options("0");
    options.set("tolerance", "3mm").unwrap().intend("pitch", "1in").unwrap();
    let (_, report) = verdict(scene, &options);
    assert!(report.ok, "{report}");
    assert_near(report.worst_percent.unwrap(), 8.0, WORST_PERCENT);
    assert!(verdict(scene, options.set("tolerance", "10%").unwrap()).1.ok);
    let (photo, report) = verdict(scene, options.set("tolerance", "6 %").unwrap());
    assert!(names(Flaw::Wandered, &photo, &report), "{report}");
}

#[test]
fn a_photo_of_another_layout_than_the_one_named_says_what_it_shows() {
    let photo = Scene::new(4, Ring, DarkHoles).photograph();
    let report = check(&photo, options("0").board(Recipe::built_in("swedish").unwrap())).unwrap();
    assert_eq!(faults(&report), ["no-board"]);
    assert_has(
        &report,
        &["it shows Swedish Checkers on the ring, not Swedish Checkers on the cross"],
    );
}

#[test]
fn a_spoiled_picture_gets_advice_and_no_verdict() {
    for (scene, spoiler, words) in [
        (Scene::new(21, Star, DarkHoles), Spoiler::Pieces, "something covers"),
        (Scene::new(22, Cross, PaperBoard), Spoiler::Pieces, "something covers"),
        (Scene::new(23, Star, Template), Spoiler::Hand, "hands"),
        (Scene::new(24, Ring, PaleHoles), Spoiler::Glare, "glare"),
        (Scene::new(25, Cross, DarkHoles), Spoiler::Blur, "too blurred"),
        (Scene::new(26, Star, Bowls), Spoiler::OutOfFrame, "out of the frame"),
        (Scene::new(27, Star, DarkHoles), Spoiler::FewPixels, "move closer"),
    ] {
        assert_has(
            check(&scene.spoiled_by(spoiler).photograph(), &options("0")).unwrap_err(),
            &[words],
        );
    }
}

#[test]
fn blur_is_known_even_where_jpeg_gives_it_sharp_steps() {
    let photo = Scene { megapixels: 3.0, is_everyday: false, ..Scene::numbered(3051) }.photograph();
    let error = check(&photo, &options("0")).unwrap_err();
    assert!(error.to_string().contains("too blurred"), "{error}");
}

#[test]
fn the_json_says_where_in_the_picture() {
    let desk = Desk::new();
    let photo = Scene::new(31, Star, DarkHoles).with(Flaw::Wandered).photograph();
    desk.write("IMG_0412.jpg", &photo.jpeg);
    let run = desk.run("check IMG_0412.jpg --games 0 --json");
    assert_eq!(run.status, 1, "{}", run.err);
    let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let problem = &json["problems"][0];
    assert_eq!((&json["source"], &problem["kind"]), (&"photo".into(), &"moved-hole".into()));
    assert_near(json["worst_percent"].as_f64().unwrap(), 8.0, WORST_PERCENT);
    assert!(json.get("pitch_mm").unwrap().is_null(), "nothing gave the scale");
    assert!(problem.get("distance_mm").unwrap().is_null(), "nothing gave the scale");
    let [[x, y]]: [[f64; 2]; 1] = serde_json::from_value(problem["at"].clone()).unwrap();
    assert_near(photo.flawed[0].distance(Point::new(x, y)), 0.0, NEAR * photo.pitch);
}

#[test]
fn a_familys_track_is_known_only_from_its_board_file() {
    let file = std::fs::read(in_repository("docs/five-wide-cross.toml")).unwrap();
    let mut told = options("2");
    told.board(Recipe::from_toml("five-wide-cross", &file).unwrap());
    let scene = Scene::new(41, FiveWide, DarkHoles);
    let (photo, report) = verdict(scene, &told);
    assert!(report.ok && report.games.finished > 0, "{report}");
    assert_eq!(report.holes, 56 + 4 * (4 + 4));
    assert_has(check(&photo, &options("0")).unwrap_err(), &["was found", "a track of your own"]);

    let (photo, report) = verdict(scene.with(Flaw::Missing), &told);
    assert!(names(Flaw::Missing, &photo, &report), "{report}");
}

/// How many of some scenes went a certain way.
#[derive(Default)]
struct Tally {
    count: usize,
    of: usize,
}

impl Tally {
    fn add(&mut self, happened: bool) -> bool {
        self.count += usize::from(happened);
        self.of += 1;
        happened
    }
}

#[derive(Default)]
struct Survey {
    sound_failed: Tally,
    sound_inexact: Tally,
    flawed_passed: Tally,
    flawed_misnamed: Tally,
    no_verdict: Tally,
    spoiled_judged: Tally,
    worst_percent: f64,
    worst_in_a_plain_picture: f64,
}

impl Survey {
    /// Says whether the scene went wrong.
    fn add(&mut self, scene: Scene, photo: &Photo, report: Option<&Report>) -> bool {
        if scene.spoiler.is_some() {
            return self.spoiled_judged.add(report.is_some());
        }
        self.no_verdict.add(report.is_none());
        let Some(report) = report else { return true };
        if let Some(flaw) = scene.flaw {
            return self.flawed_passed.add(report.ok)
                || self.flawed_misnamed.add(!names(flaw, photo, report));
        }
        let worst = report.worst_percent.unwrap_or(0.0);
        self.worst_percent = self.worst_percent.max(worst);
        if !scene.is_everyday {
            self.worst_in_a_plain_picture = self.worst_in_a_plain_picture.max(worst);
        }
        self.sound_failed.add(!report.ok) | self.sound_inexact.add(worst > WORST_PERCENT)
    }

    fn print(&self) {
        println!("| figure | found | goal |\n|---|---|---|");
        for (figure, Tally { count, of }, goal) in [
            ("sound boards that fail", &self.sound_failed, "none"),
            ("sound boards with a hole over 1% of the pitch out", &self.sound_inexact, "none"),
            ("planted faults that pass", &self.flawed_passed, "none"),
            ("faults found, but misnamed or not alone", &self.flawed_misnamed, ""),
            ("fair pictures with no verdict", &self.no_verdict, "at most 5%"),
            ("spoiled pictures with a verdict", &self.spoiled_judged, "none"),
        ] {
            println!("| {figure} | {count} of {of} | {goal} |");
        }
        let worst = self.worst_percent;
        println!("| worst hole of a sound board | {worst:.2}% of the pitch | {WORST_PERCENT}% |");
    }
}

/// Takes `SCENES` photos of `MEGAPIXELS` each, from the seed `FIRST`. `KEEP` is a folder for them.
#[test]
#[ignore = "slow: about two seconds a scene"]
fn survey() {
    let (first, mut survey) = (setting("FIRST", 0), Survey::default());
    for seed in first..first + setting("SCENES", 12) {
        let scene = Scene { megapixels: setting("MEGAPIXELS", 4.0), ..Scene::numbered(seed) };
        let photo = scene.photograph();
        if let Some(folder) = std::env::var_os("KEEP").map(std::path::PathBuf::from) {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(folder.join(format!("{scene}.jpg")), &photo.jpeg).unwrap();
        }
        let outcome = check(&photo, &options("0"));
        if survey.add(scene, &photo, outcome.as_ref().ok()) {
            match outcome {
                Ok(report) => {
                    let worst = report.worst_percent.unwrap_or(f64::NAN);
                    println!("- {scene}: worst hole {worst:.2}%, faults {:?}", faults(&report));
                }
                Err(error) => println!("- {scene}: {error}"),
            }
        }
    }
    survey.print();
    assert_eq!(survey.sound_failed.count, 0, "a sound board failed");
    assert_eq!(survey.flawed_passed.count, 0, "a planted fault passed");
    assert_eq!(survey.spoiled_judged.count, 0, "a spoiled picture got a verdict");
    assert!(20 * survey.no_verdict.count <= survey.no_verdict.of, "under 95% got a verdict");
    assert!(
        survey.worst_in_a_plain_picture <= WORST_AT_A_BLURRED_RIM,
        "a sound hole was measured badly"
    );
}

#[test]
fn the_pictures_rings_lie_on_the_hole_in_the_photo() {
    use base64::Engine;
    use kurbo::Shape;
    let list = text_file("star units=mm", "cut.csv").replace("E1,-152.4", "E1,-149.4");
    let photo = planting::flat_picture(list.as_bytes(), |_| true, false);
    let report =
        boardwright::check_file("a.png", &photo, options("0").set("picture", "true").unwrap());
    let text = report.unwrap().picture.unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
    let (_, encoded) = image.attribute("href").unwrap().split_once(',').unwrap();
    let jpeg = base64::prelude::BASE64_STANDARD.decode(encoded).unwrap();
    let shown = image::load_from_memory(&jpeg).unwrap().into_rgb8();
    let [x, y, width, height] = ["x", "y", "width", "height"]
        .map(|key| image.attribute(key).unwrap().parse::<f64>().unwrap());
    let rings = document.descendants().filter(|node| node.has_attribute("stroke"));
    let rings: Vec<_> = rings
        .map(|node| kurbo::BezPath::from_svg(node.attribute("d").unwrap()).unwrap().bounding_box())
        .collect();
    // One for each rim, and one for the fault.
    assert_eq!(rings.len(), 122);
    for Point { x: across, y: down } in rings.iter().map(|ring| ring.center()) {
        let pixel = [
            (across - x) / width * f64::from(shown.width()),
            (down - y) / height * f64::from(shown.height()),
        ];
        assert!(shown[(pixel[0] as u32, pixel[1] as u32)][0] < 60);
    }
    // E1 lies six pitches left of the centre, less the 3 mm that it has moved.
    let pitch = rings[0].width() * 2.0;
    assert_near((rings[121].center().x - rings[60].center().x) / pitch, -6.0 + 3.0 / 25.4, 0.1);
}

#[test]
fn everyday_pictures_pass_and_still_show_a_slip() {
    // Cropped or curled, with knots and painted holes, and sent through an app.
    for seed in [114, 121, 128, 133] {
        let (_, report) = verdict(Scene::numbered(seed), &options("0"));
        assert!(report.ok, "{seed}: {report}");
    }
    let scene = Scene::new(14, Star, Template).with(Flaw::Slipped).everyday();
    let (photo, report) = verdict(scene, &options("0"));
    assert!(names(Flaw::Slipped, &photo, &report), "{report}");
}

fn png(picture: &RgbImage, dpi: Option<u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width(), picture.height());
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_pixel_dims(dpi.map(|dpi| {
        let dots = (f64::from(dpi) / 0.0254).round() as u32;
        png::PixelDimensions { xppu: dots, yppu: dots, unit: png::Unit::Meter }
    }));
    encoder.write_header().unwrap().write_image_data(picture).unwrap();
    bytes
}

fn seen(picture: &RgbImage, dpi: Option<u32>, settings: &str) -> boardwright::Result<Report> {
    let mut options = options("0");
    options.set("picture", "true")?;
    for (setting, value) in settings.split(' ').filter_map(|word| word.split_once('=')) {
        options.intend(setting, value)?;
    }
    boardwright::check_file("a.png", &png(picture, dpi), &options)
}

/// Dark holes at 60 pixels to the pitch. `moved` takes and gives a place in pitches.
fn drilled(moved: impl Fn(Point) -> Point) -> RgbImage {
    let mut picture = RgbImage::from_pixel(1100, 1100, [215, 185, 140].into());
    for fact in facts("star", 1.0) {
        let at = moved(fact.at);
        let centre = Point::new(550.0 + 60.0 * at.x, 550.0 - 60.0 * at.y);
        for (x, y) in
            (0..40 * 40).map(|it| (centre.x as u32 - 20 + it % 40, centre.y as u32 - 20 + it / 40))
        {
            let out = centre.distance(Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5));
            let light = (out - 14.5).clamp(0.2, 1.0);
            picture[(x, y)].0 = picture[(x, y)].0.map(|level| (f64::from(level) * light) as u8);
        }
    }
    picture
}

#[test]
fn a_knot_is_no_extra_hole_and_a_printed_circle_is_one() {
    for (seed, kinds) in [(2137, &[][..]), (2124, &["extra-hole"])] {
        let (_, report) =
            verdict(Scene { megapixels: 4.0, ..Scene::numbered(seed) }, &options("0"));
        assert_eq!(report.problems.iter().map(|it| it.kind).collect::<Vec<_>>(), kinds);
    }
}

#[test]
fn a_crop_or_a_quarter_turn_changes_no_verdict() {
    let photo = Scene { megapixels: 2.0, ..Scene::new(6, Star, DarkHoles) }.photograph();
    let whole = image::load_from_memory(&photo.jpeg).unwrap().into_rgb8();
    let mut wide = RgbImage::from_pixel(whole.width() + 900, whole.height() + 500, [90; 3].into());
    imageops::replace(&mut wide, &whole, 0, 500);
    let reports = [whole, imageops::rotate90(&wide), wide].map(|it| seen(&it, None, "").unwrap());
    for report in &reports {
        assert!(report.ok, "{report}");
        assert_near(report.worst_percent.unwrap(), reports[0].worst_percent.unwrap(), 0.3);
    }
}

#[test]
fn a_small_jpeg_moves_coloured_rims_and_is_still_no_fault() {
    let photo = Scene { megapixels: 4.0, ..Scene::numbered(100) }.photograph();
    let small = image::load_from_memory(&photo.jpeg).unwrap().thumbnail(1000, 1000).into_rgb8();
    // As JPEG keeps colour: in coarse blocks.
    let coarse = RgbImage::from_fn(small.width(), small.height(), |x, y| {
        let ([own, block], sum) = ([small[(x, y)], small[(x & !3, y & !3)]], |it: [u8; 3]| {
            it.map(i32::from).iter().sum::<i32>()
        });
        block
            .0
            .map(|level| (i32::from(level) + (sum(own.0) - sum(block.0)) / 3).clamp(0, 255) as u8)
            .into()
    });
    match seen(&coarse, None, "") {
        Ok(report) => assert_has(&report, &["PASS", "cannot show so little"]),
        Err(error) => assert_has(error, &["full size"]),
    }
}

#[test]
fn round_holes_in_stretched_rows_prove_the_stretch() {
    let report = seen(&drilled(|at| Point::new(at.x, 1.12 * at.y)), None, "").unwrap();
    assert_eq!(faults(&report), ["stretched"]);
    let percent =
        report.problems[0].message.split("lie ").nth(1).unwrap().split('%').next().unwrap();
    assert_near(percent.parse().unwrap(), 12.0, 1.5);
}

#[test]
fn a_resolution_tag_alone_proves_no_fault() {
    // At 120 dpi the pitch is 1/2 in.
    let (picture, given) = (drilled(|at| at), "pitch=1/2in");
    let agreeing = seen(&picture, Some(120), given).unwrap();
    assert!(agreeing.ok && agreeing.checked.scale && agreeing.source == Source::Scan);
    let meaningless = seen(&picture, Some(300), given).unwrap();
    assert!(meaningless.ok && !meaningless.checked.scale && meaningless.source == Source::Photo);
    assert_has(seen(&picture, Some(125), given).unwrap_err(), &["96% of its size", "ruler"]);
}

#[test]
fn each_slipped_sheet_is_one_fault_whatever_the_templates_size() {
    let slipped = |at: Point| match () {
        _ if at.x > 1.2 && at.y > 1.2 => at + (0.06, 0.0),
        _ if at.x < -1.2 && at.y < -1.2 => at + (0.0, 0.07),
        _ => at,
    };
    let report = seen(&drilled(slipped), None, "").unwrap();
    let kinds: Vec<&str> = report.problems.iter().map(|problem| problem.kind).collect();
    assert_eq!(kinds, ["slipped-sheet"; 2], "{report}");
    assert_has(&report, &["picture's left", "picture's bottom", "give `pitch`"]);
    assert!(!report.to_string().contains("pitches"));
    assert_has(
        seen(&drilled(slipped), None, "pitch=1.5in").unwrap(),
        &["move it 3/32 in (2.", "must be"],
    );
}

#[test]
fn our_own_sheet_is_found_at_any_size_and_its_stamp_gives_the_pitch() {
    let sheet = |name: &str, words: &str, pixels_per_mm: f64| {
        let page =
            pdf::render(&file(&format!("star paper=full {words}"), name), pixels_per_mm).remove(0);
        RgbImage::from_raw(page.width as u32, page.height as u32, page.pixels.into_flattened())
            .unwrap()
    };
    for pixels in [1300.0, 1400.0, 1500.0, 1600.0] {
        assert!(seen(&sheet("paint.pdf", "", pixels / 406.4), None, "").unwrap().ok, "{pixels}");
    }
    let report = seen(&sheet("drill.pdf", "size=18in", 4.6), None, "").unwrap();
    assert_has(&report, &["stamp in the photo", "1 1/8 in", "E1 to hole E13 must be 13 1/2 in"]);
    assert_has(report.picture.unwrap(), &["aria-label=\"E13\""]);
    let report = seen(&sheet("drill.pdf", "size=18in", 4.6), None, "pitch=1in").unwrap();
    assert_has(&report, &["FAIL", "made for a pitch of 1.125 in", "not 1 in"]);
    assert!(!report.to_string().contains("must be"), "{report}");
}

#[test]
fn a_whole_board_of_another_pattern_is_called_another_board() {
    let square = |at: Point| Point::new(at.x.floor() * 1.2, (at.y / 0.866).round() * 1.05);
    let error = seen(&drilled(square), None, "").unwrap_err().to_string();
    assert!(error.contains("another board") && !error.contains("step back"), "{error}");
}

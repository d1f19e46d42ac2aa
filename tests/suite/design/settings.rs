//! Every front end reads the one table of settings, and no value that a user wrote is dropped.

use boardwright::{Input, MakeOptions, Recipe};

use crate::support::*;

/// Between them, these boards have a use for every setting.
const SAMPLES: [&str; 7] = [
    "star inscription=Jo",
    "wahoo",
    "star-peg",
    "swedish",
    "star-jiffy",
    "star material=laser",
    "star material=wood back=swedish",
];

#[test]
fn new_and_the_stored_record_carry_every_setting() {
    let mut recipes = SAMPLES.map(|words| order(words).unwrap().0);
    let font = std::fs::read(in_repository("src/font/Lato-Bold.ttf")).unwrap();
    recipes[5].set("font", "bold.ttf").unwrap().load_font(&font).unwrap();
    for setting in Recipe::all_settings() {
        let in_force = |recipe: &Recipe| {
            let values = recipe.settings_in_force().unwrap();
            values.into_iter().find(|(key, _)| *key == setting.key).map(|(_, value)| value)
        };
        let mut recipe =
            recipes.iter().find(|recipe| in_force(recipe).is_some()).expect(setting.key).clone();
        let leaf = setting.key.rsplit('.').next().unwrap();
        let written =
            if setting.input == Input::Table { format!("[{leaf}]") } else { format!("{leaf} = ") };
        assert_has(recipe.to_toml().unwrap(), &[&written, setting.help]);

        let value = in_force(&recipe).unwrap();
        recipe.set(setting.name, &value).unwrap().load_font(&font).unwrap();
        let mut options = MakeOptions::default();
        options.set("sheet", "drill").unwrap().set("format", "svg").unwrap();
        let svg = boardwright::make(&recipe, &options).unwrap().files.remove(0).bytes;
        let stored = Recipe::from_toml("x", stored_board(&svg).as_bytes()).unwrap();
        // A correction is stored only in the PDFs that it changes.
        let is_stored = stored.settings().contains(&(setting.key, value));
        assert_eq!(is_stored, setting.name != "measured", "{}", setting.key);
    }
}

fn stored_board(svg: &[u8]) -> String {
    let document = roxmltree::Document::parse(std::str::from_utf8(svg).unwrap()).unwrap();
    let metadata = document.descendants().find(|node| node.has_tag_name("metadata")).unwrap();
    let record: serde_json::Value = serde_json::from_str(metadata.text().unwrap()).unwrap();
    record["board"].as_str().unwrap().into()
}

#[test]
fn the_command_line_has_the_flags_that_the_table_declares() {
    let desk = Desk::new();
    let [make, new, check] =
        ["make", "new", "check"].map(|command| desk.run(&format!("{command} --help")).out);
    for setting in Recipe::all_settings() {
        let flag = format!("  --{} ", setting.name);
        assert_eq!([make.contains(&flag), new.contains(&flag)], [setting.has_flag; 2], "{flag}");
        let is_the_board_s = !setting.key.contains('.');
        assert!(check.contains(&flag) || !(setting.has_flag && is_the_board_s), "{flag}");
        assert!(
            setting.has_flag || !is_the_board_s || ["game", "track"].contains(&setting.key),
            "{flag}"
        );
    }
}

fn with_flags(file: &str, flags: &str) -> Run {
    let desk = Desk::new();
    desk.write("mine.toml", file.replace("; ", "\n"));
    desk.run(&format!("make mine.toml --sheet rules {flags}"))
}

#[test]
fn a_flag_leaves_the_file_s_other_values_alone() {
    let plywood =
        "extends = 'star'; material = 'plywood'; thickness = '9mm'; hole = '10mm'; depth = '4mm'";
    let kept = "(9 mm) plywood: 121 holes of 0.394 in (10 mm), 0.157 in (4 mm) deep";
    for (file, flags, words) in [
        (plywood, "--material plywood", kept),
        (plywood, "--piece 14mm", kept),
        (plywood, "--thickness 9mm", kept),
        (plywood, "--hole 10mm", kept),
        (
            plywood,
            "--material wood",
            "(9 mm) wood: 121 holes of 0.394 in (10 mm), 0.157 in (4 mm) deep",
        ),
        ("extends = 'star'; size = '18in'", "--pitch 1in", "18 in square"),
        ("extends = 'star'; pitch = '1in'", "--size 18in", "1 in apart"),
        ("extends = 'star-peg'; hole = '5mm'", "--shank 4.8mm", "holes of 0.197 in (5 mm)"),
        ("extends = 'star-jiffy'; piece = 'penny'", "--size 24in", "for 3/4 in counters"),
        ("extends = 'star-jiffy'; size = '24in'", "--piece penny", "1 1/2 in apart"),
    ] {
        let run = with_flags(file, flags);
        assert_eq!((run.status, run.err.as_str()), (0, ""), "{file} {flags}");
        assert_has(&run.out, &[words]);
    }
}

#[test]
fn a_value_that_cannot_be_kept_is_named() {
    for (file, flags, line, words) in [
        ("extends = 'star'; size = '16in'", "--pitch 1-1/4in", "size = \"16in\"", "20 in square"),
        (
            "extends = 'star'; hole = '12mm'; thickness = '5mm'",
            "--piece 10mm",
            "hole = \"12mm\"",
            "(5 mm) hardboard",
        ),
        ("extends = 'star'; spur = '1mm'", "--bit twist", "spur = \"1mm\"", "through"),
        (
            "extends = 'star'; frame = '1/2in'",
            "--material paper --size 24in",
            "frame = \"1/2in\"",
            "on paper",
        ),
        (
            "extends = 'star-jiffy'; piece = 'checker'",
            "--pages 6",
            "piece = \"checker\"",
            "on paper",
        ),
    ] {
        let run = with_flags(file, flags);
        assert_eq!((run.status, run.err.matches("warning").count()), (0, 1), "{file}: {}", run.err);
        assert_has(&run.err, &[line, "not used"]);
        assert_has(&run.out, &[words]);
    }
}

//! The designer's one design, as the library edits, shows, saves and makes it.

use std::io::{Cursor, Read};

use boardwright::{MakeOptions, NameList, Recipe, api};
use serde_json::{Value, json};

use crate::support::*;

fn answer(route: &str, query: &str, body: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&api::answer(route, query, body.as_ref()).body).unwrap()
}

/// The address after these edits, and what the last one set aside.
fn edited(address: &str, edits: &[Value]) -> (String, String) {
    edits.iter().fold((address.into(), String::new()), |(address, _), edit| {
        let reply = answer("edit", &address, edit.to_string());
        let design = reply["design"].as_str().unwrap_or_else(|| panic!("{edit}: {reply}"));
        (design.into(), reply["setAside"].to_string())
    })
}

fn summary(address: &str) -> String {
    let reply = answer("preview", address, "");
    assert!(reply["error"].is_null(), "{address}: {}", reply["error"]);
    reply["preview"]["summary"].to_string()
}

fn unzipped(zip: Vec<u8>) -> Vec<(String, Vec<u8>)> {
    let mut zip = zip::ZipArchive::new(Cursor::new(zip)).unwrap();
    let count = zip.len();
    let entry = |index| {
        let (mut entry, mut bytes) = (zip.by_index(index).unwrap(), Vec::new());
        entry.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(entry.name_raw().into()).unwrap(), bytes)
    };
    (0..count).map(entry).collect()
}

#[test]
fn an_edit_keeps_what_makes_sense_and_names_the_rest() {
    let set = |name: &str, value: &str| json!({ "set": [[name, value]] });
    for (from, edit, to, set_aside) in [
        (
            "board=star-jiffy&pitch=30mm",
            json!({ "kind": "marbles" }),
            "board=star&pitch=30mm",
            "[]",
        ),
        (
            "board=star-jiffy&material=wood&title=Ours",
            json!({ "kind": "pegs" }),
            "board=star-peg&material=wood&title=Ours",
            "[]",
        ),
        (
            "board=star&material=wood&tool=6mm",
            json!({ "kind": "paper" }),
            "board=star-jiffy",
            "Cutter diameter: 6 mm",
        ),
        (
            "board=star&piece=14mm&size=18in",
            json!({ "kind": "pegs" }),
            "board=star-peg&size=18in",
            "Piece size: 14 mm",
        ),
        (
            "board=swedish&layout=ring&house-rules.no-passing-own=true",
            json!({ "game": "star" }),
            "board=star",
            "No passing",
        ),
        ("board=star-jiffy&pages=4", set("size", "20in"), "board=star-jiffy&size=20in", "pages: 4"),
        ("board=star&frame=1in", set("shape", "round"), "board=star&shape=round", "Frame"),
        (
            "board=star&material=plywood",
            set("method", "laser"),
            "board=star&material=laser&method=laser",
            "[]",
        ),
        (
            "board=star&material=laser&method=laser",
            set("method", "hand"),
            "board=star&method=hand",
            "Laser-cut",
        ),
        ("board=star&size=18", json!({ "game": "wahoo" }), "board=wahoo&size=18", "[]"),
    ] {
        let (address, told) = edited(from, &[edit]);
        assert_eq!(address, to, "{from}");
        assert_has(told, &[set_aside]);
    }
}

#[test]
fn a_saved_design_makes_the_page_s_kit() {
    for settings in [
        "star&bed=600x600mm",
        "star&kerf=0.2mm",
        "star-peg&clearance=0.3mm",
        "wahoo&machine=shapeoko",
        "star-jiffy&pages=4",
    ] {
        let query = format!("name=ours&board={settings}");
        let saved = Recipe::from_toml("ours", &api::answer("save", &query, b"").body).unwrap();
        let made = boardwright::make(&saved, &MakeOptions::default()).unwrap().files;
        let made: Vec<_> = made.into_iter().map(|file| (file.name, file.bytes)).collect();
        assert!(unzipped(api::answer("download", &query, b"").body) == made, "{settings}");
    }
}

#[test]
fn a_font_and_a_list_are_saved_beside_the_design_and_load_again() {
    let (names, font) =
        ("Emma\nAli \"Al\" Berg", include_bytes!("../../../src/font/Lato-Bold.ttf"));
    let query = format!("board=star-peg&font=Bold.ttf&list=1&list-bytes={}", names.len());
    let zip = api::answer("save", &query, &[names.as_bytes(), font].concat()).body;
    let [toml, ttf, list] = <[_; 3]>::try_from(unzipped(zip.clone())).unwrap();
    assert!(ttf == ("Bold.ttf".into(), font.to_vec()));
    let mut saved = Recipe::from_toml("star-peg", &toml.1).unwrap();
    let list = NameList::from_file(&list.0, &list.1);
    let batch =
        boardwright::make_batch(saved.load_font(font).unwrap(), &MakeOptions::default(), list);
    assert_eq!(batch.unwrap().boards[1].folder, "star-peg-Ali-Al-Berg");
    let loaded = answer("load", "file=ours.zip", zip);
    assert_eq!((&loaded["names"], &loaded["font"]["name"]), (&json!(names), &json!("Bold.ttf")));
}

#[test]
fn every_name_of_a_batch_is_tried() {
    let names = "Maximiliana\n李";
    let query = format!("board=star&list=1&list-bytes={}", names.len());
    assert_eq!(
        answer("preview", &query, names)["main"]["label"],
        "Drill templates for 2 boards (zip)"
    );
    assert_has(answer("review", &query, names)["error"].to_string(), &["line 2", "cannot print"]);
    assert_has(answer("preview", "board=star&list=1", "")["error"].to_string(), &["lacks it"]);
    assert_has(
        answer("preview", "board=star&inscription={name}", "")["warnings"].to_string(),
        &["no list of names"],
    );
}

#[test]
fn the_main_button_says_what_the_method_needs() {
    for (design, label) in [
        ("star-jiffy", "Paper board (PDF)"),
        ("star&material=wood&back=swedish", "Drill templates (zip)"),
        ("star&material=laser", "Cutting files (zip)"),
        ("star&tool=6mm", "Router programs (zip)"),
        ("star-peg&method=printer", "3D models (zip)"),
    ] {
        assert_eq!(answer("preview", &format!("board={design}"), "")["main"]["label"], label);
    }
}

#[test]
fn metric_paper_is_offered_metric_sizes() {
    assert!(answer("preview", "board=star", "")["metric"].is_null());
    let from = "board=star&material=plywood&paper=a4";
    let (address, _) = edited(from, &[json!({ "set": answer("preview", from, "")["metric"] })]);
    assert_has(
        summary(&address),
        &["400 mm square in 6 mm plywood", "25 mm apart, for 16 mm marbles"],
    );
    assert!(answer("preview", &address, "")["metric"].is_null());
}

#[test]
fn messages_name_settings_by_their_labels() {
    let refusal = &answer("preview", "board=star&method=router&bed=400x400mm", "")["machineError"];
    assert_eq!(refusal["offers"][0]["label"], "Split into panels that fit the bed");
    assert_has(
        &refusal["hint"],
        &["“Board size: 15 1/2 in”", "“Machine files cut the outline too: off”"],
    );
    let misplaced = &answer("preview", "board=star-jiffy&depth=1in", "")["error"];
    assert_eq!(misplaced["message"], "“Hole depth” means nothing on a paper board");
    // The user's own words come back as they were typed, even if they look like a flag.
    let echoed = &answer("preview", "board=star&material=--size", "")["error"];
    assert_eq!(echoed["message"], "unknown material “--size”");
}

fn touch(tool: &str, x: f64, y: f64) -> Value {
    json!({ "track": { "touch": { "tool": tool, "at": [x, y], "snap": { "loose": [], "line": true } } } })
}

fn hole(address: &str, name: &str) -> Value {
    let scene = answer("track", address, "[]");
    scene["holes"].as_array().unwrap().iter().find(|hole| hole["name"] == name).unwrap()["at"]
        .clone()
}

#[test]
fn a_measured_board_keeps_its_size_until_another_is_started() {
    let measured = json!({ "track": { "measured": "17 1/2 in" } });
    let (address, _) = edited("board=wahoo-jiffy", &[measured, json!({ "kind": "marbles" })]);
    // The holes to measure between are 14 pitches apart.
    assert_has(summary(&address), &["1 1/4 in apart"]);
    assert_has(edited(&address, &[json!({ "layout": 2 })]).1, &["Pitch: 1 1/4 in"]);
}

#[test]
fn turning_play_round_keeps_each_home_with_its_seat() {
    for edit in [touch("direction", 0.0, -6.0), touch("entry", 1.0, -6.0)] {
        let (address, _) = edited("board=swedish", &[edit]);
        let places = ["1", "2", "YH2"].map(|name| hole(&address, name));
        assert_eq!(places, [json!([1.0, -6.0]), json!([1.0, -5.0]), json!([6.0, -6.0])]);
        assert_has(summary(&address), &["your own track"]);
    }
}

#[test]
fn a_tap_on_the_centre_adds_one_hole() {
    let (address, _) = edited("board=swedish", &[touch("way", 0.1, 0.0)]);
    assert_has(summary(&address), &["81 holes"]);
    assert_has(
        answer("edit", "board=swedish", r#"{"track":{"seats":7}}"#).to_string(),
        &["cannot have 7 seats"],
    );
}

#[test]
fn holes_with_no_roles_open_the_editor_and_can_be_tapped_into_a_track() {
    let all = facts("wahoo", 10.0).into_iter().filter(|hole| !hole.name.contains('H'));
    let circles: String = all
        .map(|it| format!("<circle cx='{}' cy='{}' r='3'/>", 99.0 + it.at.x, 99.0 - it.at.y))
        .collect();
    let drawing =
        format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 198 198'>{circles}</svg>");
    let traced = answer("trace", "board=star&file=a.svg", drawing);
    assert_eq!(traced["photo"]["loose"].as_array().unwrap().len(), 73, "{traced}");
    let of = |is_wanted: fn(&str) -> bool| {
        facts("wahoo", 1.0).into_iter().filter(move |it| is_wanted(&it.name))
    };
    let way = of(|name| name.parse().is_ok_and(|number: u8| number <= 14)).map(|it| ("way", it));
    let own = of(|name| name.starts_with('Y'))
        .map(|it| (if it.name.contains('H') { "home" } else { "safe" }, it));
    let taps: Vec<Value> = way.chain(own).map(|(tool, it)| touch(tool, it.at.x, it.at.y)).collect();
    let (address, _) = edited(traced["edited"]["design"].as_str().unwrap(), &taps);
    let (address, _) = edited(&address, &[touch("shortcut", -2.0, -2.0)]);
    assert_eq!(summary(&address), summary("board=wahoo"));
}

//! `make` destroys nothing, and never leaves two designs mixed.

use crate::support::*;

/// Runs `make` into the desk itself, and gives what it printed.
fn made(desk: &Desk, flags: &str) -> String {
    let run = desk.run(&format!("make {flags} -o ."));
    assert_eq!(run.status, 0, "{flags}: {}", run.err);
    run.out
}

fn contents(desk: &Desk, folder: &str) -> Vec<(String, Vec<u8>)> {
    let names = desk.list(folder).into_iter().filter(|name| name != "earlier");
    names.map(|name| (name.clone(), desk.read(&format!("{folder}/{name}")))).collect()
}

#[test]
fn what_would_be_replaced_moves_to_a_new_folder_each_time() {
    let desk = Desk::new();
    let anna = "star-peg --sheet paint --inscription Anna";
    made(&desk, anna);
    assert!(!made(&desk, anna).contains("Moved") && !desk.path("earlier").exists());
    let first = contents(&desk, ".");
    let bo = "star-peg --sheet paint --inscription Bo";
    assert_has(made(&desk, bo), &["Moved 2 earlier files to"]);
    assert!(contents(&desk, "earlier/1") == first);
    desk.write("star-peg-paint.svg", "edited");
    assert_has(made(&desk, bo), &["Moved the earlier star-peg-paint.svg to"]);
    assert_eq!(contents(&desk, "earlier/2"), [("star-peg-paint.svg".into(), b"edited".into())]);
}

#[test]
fn files_of_one_design_stay_together_and_all_leave_for_another() {
    let desk = Desk::new();
    for flags in [
        "--tool 1/8in",
        "--sheet cut --tool 1/8in",
        "--sheet test-game,counters --paper a4 --mono",
        "--sheet cut --format csv --units mm",
        "--sheet cut,coupon --format gcode --tool 1/8in",
        "--sheet engrave --tool 1/8in",
        "--sheet jig --format svg,pdf,dxf,gcode",
        "--sheet solid --format stl,3mf",
        "--sheet rules --size 8in --tool 1/8in",
    ] {
        made(&desk, &format!("star-peg --back swedish-peg --thickness 1-1/4in {flags}"));
        assert!(!desk.path("earlier").exists(), "{flags}: {:?}", desk.list("earlier/1"));
    }
    let before = contents(&desk, ".");
    made(&desk, "star-peg --size 9in --sheet play --format pdf");
    assert_eq!(desk.list("."), ["earlier", "star-peg-play.pdf"]);
    assert!(contents(&desk, "earlier/1") == before);
}

#[test]
fn a_change_to_any_part_of_the_design_clears_the_old_files() {
    let old = "star --sheet cut --format dxf --kerf 0.1mm";
    for change in [
        "--shape round",
        "--size 18in",
        "--thickness 1/4in",
        "--corner 1in",
        "--title Ours",
        "--inscription Anna",
        "--material plywood",
        "--kerf 0.2mm",
    ] {
        let desk = Desk::new();
        made(&desk, old);
        made(&desk, &format!("star --sheet rules {change}"));
        assert_eq!(desk.list("earlier/1"), ["star-cut.dxf"], "{change}");
    }
}

#[test]
fn panels_and_the_whole_board_replace_each_other() {
    let desk = Desk::new();
    for flags in [
        "--split --bed 250x250mm",
        "--split --bed 450x300mm",
        "--format dxf",
        "--split --bed 450x300mm",
    ] {
        let fresh = Desk::new();
        for desk in [&desk, &fresh] {
            made(desk, &format!("star --sheet cut {flags}"));
        }
        assert!(contents(&desk, ".") == contents(&fresh, "."), "{flags}: {:?}", desk.list("."));
    }
}

#[test]
fn other_boards_and_other_files_are_left_alone() {
    let desk = Desk::new();
    desk.write("star-back.toml", "extends = \"swedish\"\n");
    for board in ["star-peg", "star-back.toml", "star"] {
        made(&desk, &format!("{board} --sheet drill,cut --format svg"));
    }
    for copy in ["star-drill-2.svg", "star-drill copy.svg", "star-drill-old.svg"] {
        desk.write(copy, desk.read("star-drill.svg"));
    }
    desk.write("star-cut-2.svg", desk.read("star-cut.svg"));
    for own in ["star-paint.svg", "star-cut.csv", "star-solid.stl", "notes.txt"] {
        desk.write(own, "mine");
    }
    made(&desk, "star --shape round --sheet rules");
    assert_eq!(desk.list("earlier/1"), ["star-cut.svg", "star-drill.svg"]);
}

#[test]
fn a_run_that_fails_moves_nothing() {
    for obstacle in ["star-rules.pdf/inside", "earlier"] {
        let desk = Desk::new();
        made(&desk, "star --sheet drill,cut --format svg");
        std::fs::create_dir_all(desk.path(obstacle).parent().unwrap()).unwrap();
        desk.write(obstacle, "in the way");
        let before = (desk.list("."), desk.read("star-drill.svg"));
        assert_eq!(desk.run("make star --shape round -o .").status, 2);
        assert!((desk.list("."), desk.read("star-drill.svg")) == before, "{obstacle}");
    }
}

#[test]
#[cfg(unix)]
fn a_link_stays_and_what_it_led_to_is_kept() {
    let desk = Desk::new();
    desk.write("shared.pdf", "earlier bytes");
    std::os::unix::fs::symlink("shared.pdf", desk.path("star-rules.pdf")).unwrap();
    made(&desk, "star --sheet rules");
    assert!(
        desk.path("star-rules.pdf").is_symlink() && desk.read("shared.pdf").starts_with(b"%PDF")
    );
    assert_eq!(desk.read("earlier/1/star-rules.pdf"), b"earlier bytes");
}

#[test]
fn panels_and_a_guide_leave_when_the_board_is_made_another_way() {
    for (old, new, kept) in [
        (
            "--material laser --bed 19.5x11in --split --sheet cut",
            "--material laser --sheet rules",
            "rules.pdf",
        ),
        ("--sheet guide", "--sheet cut --format csv --tool 1/4in", "cut.csv"),
    ] {
        let desk = Desk::new();
        made(&desk, &format!("star {old}"));
        made(&desk, &format!("star {new}"));
        assert_eq!(desk.list("."), ["earlier", &format!("star-{kept}")]);
    }
}

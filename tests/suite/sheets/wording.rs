//! A printed sheet reads the same to someone from the command line and to someone from the designer.

use regex_lite::Regex;

use crate::support::*;

#[test]
fn no_sheet_names_a_flag_a_command_or_a_table() {
    let typed =
        Regex::new(r"--[a-z]|boardwright [a-z]|\[(machine|print|colors|track)\]|`").unwrap();
    let every_sheet = "drill,paint,play,counters,guide,rules,test-game";
    for (design, sheets) in [
        ("star", &*format!("{every_sheet},jig,coupon")),
        ("swedish-jiffy", every_sheet),
        ("star-jiffy shape=round", "guide"),
        ("star-peg", "guide,jig,coupon"),
        ("star material=plywood paper=full", "drill,guide,coupon"),
        ("star material=wood bit=ball hole=3/4in", "guide,coupon"),
        ("star material=wood back=swedish", "drill,guide"),
        ("star material=wood back=swedish tool=1/4in", "guide"),
        ("star material=wood bit=ball split=true bed=300x300mm", "guide"),
        ("star material=laser", "paint,guide,coupon"),
        ("star material=laser outline=false", "guide"),
        ("star method=printer", "guide"),
    ] {
        for file in make(&format!("{design} sheet={sheets} format=pdf")).files {
            let words = pdf::words(&file.bytes);
            assert!(words.len() > 100, "{design}: {}", file.name);
            assert_eq!(typed.find(&words).map(|it| it.as_str()), None, "{design}: {}", file.name);
        }
    }
}

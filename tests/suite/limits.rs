//! Past each limit there is a clear refusal. `.ci/bench` measures how soon it comes.

use boardwright::{CheckOptions, Recipe, check_file};

use crate::support::*;

fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    check_file(name, bytes.as_ref(), &CheckOptions::default()).unwrap_err().to_string()
}

fn svg(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 9 9'>{body}</svg>")
}

#[test]
fn designs() {
    for (order, words) in [
        ("star size=1000000in", "limit of 120 in"),
        ("star pitch=100in", "limits are"),
        ("star-jiffy piece=90in", "limits are"),
        ("star-jiffy size=1mm", "limits are"),
        ("star size=nan", "not a length"),
        ("star size=infin", "not a length"),
        ("star hole=0", "too small"),
        ("star margin=20in", "leaves less than"),
        ("star-jiffy pages=401", "1 to 400"),
        ("star size=120in paper=130x160mm", "limit of 400"),
        (&format!("star title={}", "x".repeat(201)), "limit of 200"),
        ("star tool=0.05mm machine.step-down=0.05mm format=gcode", "limit of 200000"),
    ] {
        assert_has(try_make(order).unwrap_err().message(), &[words]);
    }
    assert_has(
        Recipe::from_toml("x", &vec![b'#'; (1 << 20) + 1]).unwrap_err().message(),
        &["limit of 1 MB"],
    );
    assert!(Recipe::from_toml("x", format!("game = {}", "[".repeat(100_000)).as_bytes()).is_err());
}

#[test]
fn svg_that_multiplies_or_nests() {
    let doubling: String = (1..40)
        .map(|n| format!("<g id='g{n}'><use href='#g{0}'/><use href='#g{0}'/></g>", n - 1))
        .collect();
    let long_path = format!("<path id='p' d='M0 0{}'/>", "h1v1".repeat(50_000));
    for (text, words) in [
        (svg(&format!("<circle id='g0' r='1'/>{doubling}")), "100000 elements"),
        (svg("<g id='a'><use href='#a'/></g>"), "nesting"),
        (svg(&("<g>".repeat(100_000) + &"</g>".repeat(100_000))), "1000 levels of nesting"),
        (svg(&"<circle r='1'/>".repeat(100_001)), "100000 elements"),
        (svg(&(long_path + &"<use href='#p'/>".repeat(1000))), "limit"),
        (format!("<!DOCTYPE svg [<!ENTITY a 'aaaa'><!ENTITY b '&a;&a;'>]>{}", svg("&b;")), "entit"),
        (svg(&" ".repeat(16 << 20)), "16 MB"),
        (svg(&format!("<polyline points='{}'/>", "1 2 ".repeat(1_000_001))), "1000000 lines"),
        (svg("<circle r='1e37'/>"), "radius"),
        // An arc too small for its ends is scaled up to reach them.
        (svg("<path d='M1e60 0A1 1 0 1 1 0 0'/>"), "radius"),
    ] {
        assert_has(&refusal("a.svg", text), &[words]);
    }
    assert_eq!(
        faults(&check("a.svg", svg(&("<g opacity='.9'>".repeat(990) + &"</g>".repeat(990))))),
        ["no-board"]
    );
}

#[test]
fn pdf_that_inflates_or_repeats() {
    for (form, pages, words) in [
        ("", vec![" ".repeat(40 << 20)], "24 MB"),
        ("/Art Do", vec!["/Art Do".into()], "nesting"),
        (&"0 0 m 1 1 l S ".repeat(1000), vec!["/Art Do ".repeat(1000)], "300000 shapes"),
        ("", vec![String::new(); 401], "400 pages"),
    ] {
        assert_has(&refusal("a.pdf", plain_pdf(100.0, form, &pages)), &[words]);
    }
}

#[test]
fn dxf_blocks_that_multiply() {
    let dxf = |block: &str, insert: &str| {
        format!(
            "0 SECTION 2 BLOCKS 0 BLOCK 2 A {block}0 ENDBLK 0 ENDSEC 0 SECTION 2 ENTITIES 0 \
             INSERT 2 A {insert}0 ENDSEC 0 EOF"
        )
        .replace(' ', "\n")
    };
    assert_has(&refusal("a.dxf", dxf("0 INSERT 2 A ", "")), &["nesting"]);
    assert_has(&refusal("a.dxf", dxf("", "70 2000000000 71 2000000000 ")), &["limit"]);
}

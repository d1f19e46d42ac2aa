//! The guide, the programs and the designer read one plan, and so agree.

use boardwright::Recipe;

use crate::support::*;

fn guide(design: &str) -> String {
    pdf::words(&file(design, "guide.pdf")).replace('\u{A0}', " ")
}

#[test]
fn a_file_is_the_same_alone_and_among_all_the_others() {
    let sheets = "drill,paint,guide,rules,jig,coupon";
    for (design, more, formats) in [
        ("star-peg", ",engrave,cut,solid", ",csv,stl,3mf"),
        ("star-peg method=hand", "", ""),
        ("star material=laser kerf=0.2mm inscription=Åsa", ",cut", ",csv"),
        ("star material=laser method=router tool=1/4in", ",engrave,cut", ",csv"),
        (
            "swedish-peg back=star-peg thickness=1-1/4in tool=1/8in",
            ",engrave,cut,solid",
            ",csv,stl,3mf",
        ),
    ] {
        let kit = make(&format!(
            "{design} sheet={sheets}{more} format=svg,pdf,png,dxf,gcode{formats} dpi=20"
        ));
        let mut compared = 0;
        for sheet in order(design).unwrap().0.sheets().unwrap() {
            // With no method given, the formats choose one, and it is the guide's subject.
            let is_skipped = sheet.name == "guide" && design == "star-peg";
            if !format!("{sheets}{more}").contains(sheet.name) || is_skipped {
                compared += usize::from(is_skipped);
                continue;
            }
            // Beside the printed sheets, `pdf` does not ask for a laser's.
            for format in sheet.formats.into_iter().filter(|&it| (sheet.name, it) != ("cut", "pdf"))
            {
                for alone in
                    make(&format!("{design} sheet={} format={format} dpi=20", sheet.name)).files
                {
                    let among = kit.files.iter().find(|file| file.name == alone.name).unwrap();
                    assert!(among.bytes == alone.bytes, "{design}: {}", alone.name);
                    compared += 1;
                }
            }
        }
        assert_eq!(compared, kit.files.len(), "{design}");
    }
}

#[test]
fn the_method_follows_the_stock_then_the_tool_then_the_format() {
    let (hand, router, laser, printer) = ("an awl", "Set the origin", "Glowforge", "Slice it");
    for (words, expected) in [
        ("star format=pdf", hand),
        ("star format=pdf,gcode", router),
        ("star format=pdf,3mf", printer),
        ("star format=pdf,gcode sheet=guide,jig", hand),
        ("star format=pdf tool=1/4in", router),
        ("star format=pdf,3mf tool=1/4in", router),
        ("star format=pdf tool=1/4in method=hand", hand),
        ("star format=pdf method=printer", printer),
        ("star format=pdf,gcode material=laser", laser),
        ("star format=pdf material=laser method=router tool=1/4in", router),
    ] {
        let files = make(words).files;
        let guide = files.iter().find(|file| file.name == "star-guide.pdf").unwrap();
        let text = pdf::words(&guide.bytes);
        let found: Vec<_> =
            [hand, router, laser, printer].into_iter().filter(|it| text.contains(it)).collect();
        assert_eq!(found, [expected], "{words}");
    }
}

#[test]
fn a_guide_stores_the_method_that_a_format_chose() {
    let implied = make("star sheet=guide,cut format=pdf,dxf").files.remove(0).bytes;
    assert!(implied == file("star method=router", "guide.pdf"));
    let saved = order("star method=router").unwrap().0.to_toml().unwrap();
    let again = Recipe::from_toml("star", saved.as_bytes()).unwrap();
    let options = order("star sheet=guide").unwrap().1;
    assert!(boardwright::make(&again, &options).unwrap().files[0].bytes == implied);
}

#[test]
fn the_guide_names_the_tool_and_the_speed_of_each_face_s_program() {
    let design = "star material=wood back=swedish tool=1/4in";
    for program in make(&format!("{design} sheet=cut format=gcode")).files {
        assert_has(String::from_utf8(program.bytes).unwrap(), &["(tool: 6.35 mm", "M3 S18000"]);
    }
    let words = guide(design);
    assert_eq!(words.matches("1/4 in end mill, 18000 rpm").count(), 2);
    assert!(!words.contains("Forstner"), "{words}");
}

#[test]
fn the_guide_has_a_step_only_for_what_the_programs_do() {
    for (outline, is_cut_out) in [("true", true), ("false", false)] {
        let design = format!("star tool=1/4in machine.cut-outline=true outline={outline}");
        assert_eq!(text_file(&design, "cut.gcode").contains("tabs hold"), is_cut_out);
        assert_eq!(guide(&design).contains("Saw through the tabs"), is_cut_out);
        assert_eq!(try_make(&format!("{design} sheet=engrave")).is_ok(), is_cut_out);
        assert_eq!(guide(&design).contains("star-engrave.gcode"), is_cut_out);
        let by_laser = format!("star material=laser outline={outline}");
        assert_eq!(make(&format!("{by_laser} format=gcode")).files.len() == 2, is_cut_out);
        assert_eq!(guide(&by_laser).contains("star-cut-base"), is_cut_out);
    }
}

#[test]
fn the_next_step_is_for_the_method() {
    for (design, step) in [
        ("star", "print star-drill.pdf"),
        ("star tool=1/4in", "gives the order to run them in"),
        ("star tool=1/4in format=pdf", "read the guide"),
        ("star material=laser", "read the guide"),
        ("star method=printer", "open the solid"),
    ] {
        assert_has(make(design).next_step, &[step]);
    }
}

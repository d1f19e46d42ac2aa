//! A file that cannot be read gets a clear error, exit status 2, and still one JSON object.

use crate::support::*;

fn encrypted(bytes: &[u8], password: &str) -> Vec<u8> {
    let mut document = lopdf::Document::load_mem(bytes).unwrap();
    let version = lopdf::EncryptionVersion::V2 {
        document: &document,
        owner_password: "owner",
        user_password: password,
        key_length: 128,
        permissions: lopdf::Permissions::all(),
    };
    let state = lopdf::EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    saved(document)
}

#[test]
fn truncated_empty_encrypted_or_mislabelled() {
    let (svg, pdf) = (file("star", "drill.svg"), file("star", "drill.pdf"));
    for (name, bytes, cause) in [
        ("a.svg", Vec::new(), "empty"),
        ("a.svg", svg[..svg.len() / 2].to_vec(), "cut short"),
        ("a.pdf", pdf[..pdf.len() / 2].to_vec(), "cut short"),
        ("a.pdf", pdf[..pdf.len() - 30].to_vec(), "cut short"),
        ("a.pdf", encrypted(&pdf, "secret"), "encrypted"),
        ("a.pdf", encrypted(&pdf, ""), "encrypted"),
        ("a.svg", pdf.clone(), "holds PDF"),
        ("a.pdf", svg.clone(), "holds SVG"),
        ("a.svg", b"\x89PNG\r\n".to_vec(), "holds PNG"),
        ("a.svg", b"<html><body>Not found</body></html>".to_vec(), "not an SVG"),
        ("a.txt", b"hello".to_vec(), "not an SVG, a PDF or a DXF"),
        (
            "a.svg",
            String::from_utf8(svg.clone())
                .unwrap()
                .replace("\"boardwright\":2", "\"boardwright\":7")
                .into_bytes(),
            "version 7",
        ),
    ] {
        let desk = Desk::new();
        desk.write(name, bytes);
        let run = desk.run(&format!("check {name} --json"));
        let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(
            (run.status, &json["ok"], &json["game"]),
            (2, &false.into(), &serde_json::Value::Null),
            "{cause}"
        );
        assert_has(json["problems"][0]["message"].as_str().unwrap(), &[name, cause]);
        assert_has(&run.err, &[cause, "hint"]);
    }
}

#[test]
fn bad_usage_still_prints_json() {
    for flags in [
        "check --json",
        "check star --json --nonsense",
        "check swedish --players 5 --json",
        "check gone.pdf --json",
    ] {
        let run = Desk::new().run(flags);
        let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        assert_eq!(
            (run.status, &json["problems"][0]["kind"], &json["games"]["played"]),
            (2, &"error".into(), &0.into()),
            "{flags}"
        );
    }
}

//! `output/samples/` is what the program makes today.
//! Refresh it with `REFRESH=1 cargo test samples`.

use std::io::Cursor;

use crate::support::pdf::Picture;
use crate::support::*;

fn printable() -> Vec<(String, Vec<u8>)> {
    let mut samples = Vec::new();
    for paper in ["letter", "a4"] {
        for order in ["star sheet=drill", "star-jiffy", "swedish-jiffy"] {
            let files = make(&format!("{order} paper={paper} format=pdf")).files;
            samples.extend(
                files
                    .into_iter()
                    .map(|file| (file.name.replace(".pdf", &format!("-{paper}.pdf")), file.bytes)),
            );
        }
    }
    samples
}

fn pictures() -> Vec<(String, Picture)> {
    let whole =
        |board| pdf::render(&file(&format!("{board} paper=full"), "play.pdf"), 1.4).remove(0);
    vec![
        ("star-play.png".into(), whole("star-jiffy")),
        ("swedish-play.png".into(), whole("swedish-jiffy")),
        ("wahoo-play.png".into(), whole("wahoo-jiffy")),
        ("round-star.png".into(), round_star()),
        ("ring.png".into(), whole("swedish-jiffy layout=ring shape=round")),
        ("five-wide-cross.png".into(), five_wide_cross()),
        ("star-drill-page.png".into(), pdf::render(&file("star", "drill.pdf"), 3.05).remove(0)),
    ]
}

fn round_star() -> Picture {
    let (mut board, options) =
        order("star-jiffy shape=round sheet=play format=pdf paper=full").unwrap();
    board.set("inscription", "For Astrid, from Grandpa · Midsummer 2026").unwrap();
    pdf::render(&boardwright::make(&board, &options).unwrap().files[0].bytes, 1.4).remove(0)
}

fn five_wide_cross() -> Picture {
    let toml = std::fs::read(in_repository("docs/five-wide-cross.toml")).unwrap();
    let mut board = boardwright::Recipe::from_toml("ours", &toml).unwrap();
    board
        .set("material", "paper")
        .unwrap()
        .set("size", "24in")
        .unwrap()
        .set("paper", "full")
        .unwrap();
    let options = order("star sheet=play format=pdf").unwrap().1;
    pdf::render(&boardwright::make(&board, &options).unwrap().files[0].bytes, 1.4).remove(0)
}

fn encode(picture: &Picture) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, picture.width as u32, picture.height as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(picture.pixels.as_flattened()).unwrap();
    bytes
}

/// Processors round edges differently, by a few levels at most.
fn looks_like(stored: &[u8], picture: &Picture) -> bool {
    let mut reader = png::Decoder::new(Cursor::new(stored)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let fresh = picture.pixels.as_flattened();
    pixels.len() == fresh.len() && pixels.iter().zip(fresh).all(|(a, b)| a.abs_diff(*b) <= 12)
}

#[test]
fn samples_are_fresh() {
    let path = |name: &str| in_repository("output/samples").join(name);
    let (printable, pictures) = (printable(), pictures());
    if std::env::var_os("REFRESH").is_some() {
        printable.iter().for_each(|(name, bytes)| std::fs::write(path(name), bytes).unwrap());
        pictures
            .iter()
            .for_each(|(name, picture)| std::fs::write(path(name), encode(picture)).unwrap());
    }
    let stored = |name: &str| std::fs::read(path(name)).ok();
    let stale_files = printable
        .iter()
        .filter(|(name, bytes)| stored(name).as_ref() != Some(bytes))
        .map(|(name, _)| name);
    let stale_pictures = pictures
        .iter()
        .filter(|(name, picture)| !stored(name).is_some_and(|bytes| looks_like(&bytes, picture)));
    let stale: Vec<&String> = stale_files.chain(stale_pictures.map(|(name, _)| name)).collect();
    assert!(stale.is_empty(), "stale: {stale:?}; run REFRESH=1 cargo test samples");
}

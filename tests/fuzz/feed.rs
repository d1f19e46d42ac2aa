//! Hands one input to one of our parsers. The fuzzer and the test that replays its finds share this.

use boardwright::{CheckOptions, Match, Recipe, check_file};

/// The first byte picks the parser. Returns whether the input was accepted.
pub fn feed(input: &[u8]) -> bool {
    let Some((&parser, rest)) = input.split_first() else { return false };
    let text = String::from_utf8_lossy(rest);
    let star = || Recipe::built_in("star").unwrap();
    match parser {
        b'L' => length(&text, "size") | length(&text, "bed") | length(&text, "feed"),
        b'T' => Recipe::from_toml("x", rest).and_then(|recipe| recipe.summary()).is_ok(),
        b'M' => moves(&star(), rest),
        b'W' => moves(&Recipe::built_in("swedish").unwrap(), rest),
        b'D' => drawing("x.dxf", rest),
        b'H' => drawing("x.dxf", disturbed_board(rest).as_bytes()),
        _ => false,
    }
}

/// What is accepted must be written in a form that reads back the same.
fn length(text: &str, setting: &str) -> bool {
    let read = |text: &str| {
        Recipe::built_in("star").unwrap().set(setting, text).map(|recipe| recipe.settings())
    };
    let Ok(settings) = read(text) else { return false };
    let (_, written) = settings.iter().find(|(key, _)| key.ends_with(setting)).unwrap();
    assert_eq!(read(written).unwrap(), settings);
    true
}

fn moves(board: &Recipe, bytes: &[u8]) -> bool {
    let Ok(game) = Match::resume(board, bytes) else { return false };
    let saved = game.to_move_file();
    assert_eq!(Match::resume(board, saved.as_bytes()).unwrap().to_move_file(), saved);
    true
}

fn drawing(name: &str, bytes: &[u8]) -> bool {
    let mut options = CheckOptions::default();
    options.set("games", "1").unwrap().set("players", "2").unwrap().set("picture", "true").unwrap();
    let Ok(report) = check_file(name, bytes, &options) else { return false };
    assert!(!report.ok || (report.games.finished == 1 && [80, 96, 121].contains(&report.holes)));
    report.ok
}

/// A true board, as a DXF, put through a transform and a list of edits. Random bytes alone would
/// never get as far as recognising holes.
fn disturbed_board(bytes: &[u8]) -> String {
    let Some((head, edits)) = bytes.split_first_chunk::<5>() else { return String::new() };
    let facts =
        [include_str!("../facts/star-holes.csv"), include_str!("../facts/swedish-holes.csv")];
    let centre = |line: &str| {
        let mut cells = line.split(',').skip(1).map(|cell| cell.parse::<f64>().unwrap());
        [cells.next().unwrap(), cells.next().unwrap(), 0.25]
    };
    let mut circles: Vec<[f64; 3]> =
        facts[usize::from(head[0] & 1)].lines().skip(1).map(centre).collect();
    let signed = |byte: u8| f64::from(byte.cast_signed()) / 64.0;
    let mut lines = String::new();
    for &[action, which, a, b] in edits.as_chunks().0 {
        let (count, Some(&[x, y, radius])) =
            (circles.len(), circles.get(usize::from(which) % circles.len().max(1)))
        else {
            break;
        };
        let index = usize::from(which) % count;
        match action % 6 {
            0 => circles[index] = [x + signed(a), y + signed(b), radius],
            1 => circles[index][2] *= signed(a),
            2 => circles.push([x + signed(a), y + signed(b), radius]),
            3 => drop(circles.drain(index..count.min(index + usize::from(a)))),
            4 => circles.extend(
                circles
                    .clone()
                    .iter()
                    .take(150)
                    .map(|[x, y, radius]| [x + signed(a), *y, radius * signed(b)])
                    .filter(|_| count < 600),
            ),
            _ => {
                lines += &format!("0 LINE 10 {x} 20 {y} 11 {} 21 {} ", x + signed(a), y + signed(b))
            }
        }
    }
    let circles: String = circles
        .iter()
        .map(|[x, y, radius]| format!("0 CIRCLE 10 {x} 20 {y} 40 {radius} "))
        .collect();
    let scale = 25.4 * 10f64.powf(3.0 * signed(head[1]));
    let placed = format!(
        "41 {scale} 42 {} 50 {} 10 {}",
        scale * (1.0 + signed(head[2])),
        head[3],
        signed(head[4]).powi(25)
    );
    format!(
        "0 SECTION 2 BLOCKS 0 BLOCK 2 B {circles}{lines}0 ENDBLK 0 ENDSEC 0 SECTION 2 ENTITIES 0 \
         INSERT 2 B {placed} 0 ENDSEC 0 EOF"
    )
    .replace(' ', "\n")
}

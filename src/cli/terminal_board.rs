//! A position, drawn in characters. Colour is added here and stripped where it cannot be shown.

use std::collections::BTreeMap;

use anstyle::{Ansi256Color, Color, Style};
use boardwright::{Colour, HoleState, Match};

pub fn tint(colour: Colour) -> Style {
    let code = match colour {
        Colour::Red => 196,
        Colour::Orange => 208,
        Colour::Yellow => 178,
        Colour::Green => 34,
        Colour::Blue => 33,
        _ => 135,
    };
    Style::new().fg_color(Some(Color::Ansi256(Ansi256Color(code))))
}

/// An empty hole shows its name, and a piece its colour's initial in brackets.
pub fn draw(game: &Match) -> String {
    let holes = game.holes();
    // Where every name in a row starts with the row's letter, the letter goes in the margin.
    let mut rows: BTreeMap<i64, Vec<&HoleState>> = BTreeMap::new();
    let (spacing, is_in_rows) = spacing(&holes);
    // A character is about twice as high as it is wide, so two lines make a step, as four columns do.
    let lines_a_pitch = if is_in_rows { 100.0 } else { 2.0 / spacing };
    for hole in &holes {
        rows.entry((-hole.y * lines_a_pitch).round() as i64).or_default().push(hole);
    }
    let initial = |hole: &HoleState| hole.name.chars().next().filter(char::is_ascii_alphabetic);
    let lettered = rows.values().all(|row| {
        row.iter().all(|hole| initial(hole).is_some() && initial(hole) == initial(row[0]))
    });
    let left = holes.iter().map(|hole| hole.x).fold(0.0, f64::min);
    let moved = game.last_move().and_then(|(_, choice, _)| choice.holes.last().cloned());

    let mut text = String::from("\n");
    let mut above = None;
    for (&line, row) in &mut rows {
        let skipped = above.replace(line).map_or(0, |above| {
            if is_in_rows {
                ((line - above) as f64 / 100.0 / spacing - 0.5) as i64
            } else {
                line - above - 1
            }
        });
        text += &"\n".repeat(skipped as usize);
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        text += &format!(" {} ", if lettered { &row[0].name[..1] } else { " " });
        let mut column = 0;
        for hole in row {
            let start = ((hole.x - left) / spacing * 4.0).round() as usize;
            let (face, style) = match hole.piece {
                Some(colour) => {
                    let [open, close] =
                        if moved.as_ref() == Some(&hole.name) { ['[', ']'] } else { ['(', ')'] };
                    (format!("{open}{}{close}", &colour.title()[..1]), tint(colour).bold().invert())
                }
                None => (
                    hole.name[usize::from(lettered)..].to_owned(),
                    hole.owner.map_or(Style::new().dimmed(), tint),
                ),
            };
            text +=
                &format!("{}{style}{face:^3}{style:#}", " ".repeat(start.saturating_sub(column)));
            column = start.max(column) + face.len().max(3);
        }
        text += "\n";
    }
    text + "\n"
}

/// The distance between the closest holes, and whether the holes stand in level rows that far apart.
fn spacing(holes: &[HoleState]) -> (f64, bool) {
    let pairs = || {
        holes.iter().enumerate().flat_map(|(index, a)| holes[..index].iter().map(move |b| (a, b)))
    };
    let spacing = pairs().map(|(a, b)| libm::hypot(a.x - b.x, a.y - b.y)).fold(f64::MAX, f64::min);
    (spacing, pairs().all(|(a, b)| !(1e-3..0.8 * spacing).contains(&(a.y - b.y).abs())))
}

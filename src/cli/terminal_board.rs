//! A position, drawn in characters. Colour is added here and stripped where it cannot be shown.

use std::collections::BTreeMap;

use anstyle::{Ansi256Color, Color, Style};
use boardwright::{Colour, Hole, Match};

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
    let mut rows: BTreeMap<i64, Vec<&Hole>> = BTreeMap::new();
    holes
        .iter()
        .for_each(|hole| rows.entry((-hole.y * 100.0).round() as i64).or_default().push(hole));
    let initial = |hole: &Hole| hole.name.chars().next().filter(char::is_ascii_alphabetic);
    let lettered = rows.values().all(|row| {
        row.iter().all(|hole| initial(hole).is_some() && initial(hole) == initial(row[0]))
    });
    let left = holes.iter().map(|hole| hole.x).fold(0.0, f64::min);
    let moved = game.last_move().and_then(|(_, choice, _)| choice.holes.last().cloned());

    let mut text = String::from("\n");
    for row in rows.values_mut() {
        row.sort_by(|a, b| a.x.total_cmp(&b.x));
        text += &format!(" {} ", if lettered { &row[0].name[..1] } else { " " });
        let mut column = 0;
        for hole in row {
            let start = ((hole.x - left) * 4.0).round() as usize;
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
            column = start + 3;
        }
        text += "\n";
    }
    text + "\n"
}

//! A short, complete game to follow by hand on the finished board.

use super::Sheet;
use super::diagram::Diagram;
use super::document::Document;
use crate::drawing::Page;
use crate::drawing::flow::Column;
use crate::games::Throw;
use crate::play::{Match, PlayableBoard, Trials, USUAL_SEED, write_path};
use crate::{Error, Result};

const MOVES_A_PICTURE: usize = 10;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let playable = PlayableBoard::of(sheet.design);
    let trials = Trials { playable: &playable, seats: &playable.seats(2)?, seed: USUAL_SEED };
    let game = trials
        .short_game()
        .ok_or_else(|| Error::new("no test game finished under these house rules"))?;
    let subtitle = "Play it through by hand. If every move can be made and every picture matches, \
                    the board works.";
    Ok(Document::new(sheet, "Test game").flowed(subtitle, |column| {
        let (mut key, mut words) = (column.part(0.62), column.part(0.34));
        key.figure(&Diagram { names: true, ..Diagram::default() }.draw(sheet, key.width));
        key.aside("The names of the holes.");
        introduce(sheet, &playable, &game, &mut words);
        column.beside(vec![key, words]);
        let starts: Vec<usize> = (0..game.moves_played()).step_by(MOVES_A_PICTURE).collect();
        for pair in starts.chunks(2) {
            let mut parts: Vec<Column> = pair
                .iter()
                .map(|&start| stage(sheet, &playable, &game, start, column.part(0.485)))
                .collect();
            parts.resize(2, column.part(0.485));
            column.beside(parts);
        }
    }))
}

fn introduce(sheet: &Sheet, playable: &PlayableBoard, game: &Match, column: &mut Column) {
    let (first, second) = (game.players()[0], game.players()[1]);
    column.heading("Set up");
    column.figure(&position(sheet, &game.after(0), 0.8 * column.width));
    column.paragraph(&sheet.worded(&format!(
        "Put out the {first} and {second} {{piece}}s as shown. {} starts.",
        first.title()
    )));
    column.paragraph(sheet.design.wording().test_game_advice);
    for rule in playable.house.iter() {
        column.led("House rule.", rule.wording);
    }
}

/// A run of moves, beside the position they lead to.
fn stage(
    sheet: &Sheet,
    playable: &PlayableBoard,
    game: &Match,
    start: usize,
    mut column: Column,
) -> Column {
    let end = (start + MOVES_A_PICTURE).min(game.moves_played());
    let row = |(number, (played, remark)): (usize, &(crate::games::Move, String))| {
        let throw = match played.throw {
            Throw::Free => String::new(),
            Throw::Die(roll) => format!("rolls {roll}: "),
            Throw::Bonus => "bonus: ".into(),
        };
        // Spaces let a long chain break across lines.
        let path =
            write_path(played, &*playable.rules, if played.path.len() > 2 { " – " } else { "–" });
        let remark = if remark.is_empty() { String::new() } else { format!(", {remark}") };
        vec![
            (number + 1).to_string(),
            played.player.title().into(),
            format!("{throw}{path}{remark}"),
        ]
    };
    let rows: Vec<Vec<String>> =
        game.history().iter().enumerate().take(end).skip(start).map(row).collect();
    let (mut moves, mut picture) = (column.part(0.52), column.part(0.46));
    moves.size *= 0.88;
    moves.table(&[0.13, 0.24, 0.63], &[], &rows);
    picture.figure(&position(sheet, &game.after(end), picture.width));
    picture.align = 0.5;
    picture.aside(&format!("After move {end}"));
    column.beside(vec![moves, picture]);
    column
}

fn position(sheet: &Sheet, game: &Match, width: f64) -> crate::drawing::Drawing {
    Diagram { pieces: game.pieces(), ..Diagram::default() }.draw(sheet, width)
}

//! A game to follow by hand on the finished board, which puts a piece in every hole.

use std::ops::Range;

use super::Sheet;
use super::diagram::Diagram;
use super::document::Document;
use super::move_picture;
use crate::Result;
use crate::drawing::flow::Column;
use crate::games::{Move, Throw};
use crate::input::spoken_list;
use crate::play::{Match, PlayableBoard, Tour, write_path};
use crate::print::Page;

/// More steps and jumps than this in one picture are a tangle.
const LEGS_A_PICTURE: usize = 13;
/// The key's names need a picture this wide, in millimetres.
const KEY_WIDTH: f64 = 118.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let playable = PlayableBoard::of(sheet.design);
    let tour = Tour::of(&playable);
    Ok(Document::new(sheet, "Test game").flowed(&claim(sheet, &tour), |column| {
        introduce(sheet, &playable, column);
        let mut before = 0;
        for game in &tour.games {
            if before > 0 {
                column.heading(&sheet.worded("Set up again, with every {piece} where it began"));
            }
            for moves in stages(game) {
                stage(sheet, &playable, game, moves, before, column);
            }
            before += game.moves_played();
        }
        column.paragraph("That is the last move. There is no need to play on.");
    }))
}

/// What the game proves, and no more.
fn claim(sheet: &Sheet, tour: &Tour) -> String {
    let moves: usize = tour.games.iter().map(Match::moves_played).sum();
    let (all, noun) =
        (sheet.board().holes.len(), if sheet.design.is_paper() { "circle" } else { "hole" });
    let missed: Vec<&str> = tour.missed.iter().map(|&hole| sheet.name_of(hole)).collect();
    let (reach, rest) = if missed.is_empty() {
        (format!("all {all}"), String::new())
    } else {
        let names = spoken_list(&missed, "and");
        (format!("{} of the {all}", all - missed.len()), format!(" Try {names} as well."))
    };
    sheet.worded(&format!(
        "The set-up and these {moves} moves put a {{piece}} in {reach} {noun}s.{rest} Set it down \
         at every landing, and see that it sits well and lifts out easily."
    ))
}

fn introduce(sheet: &Sheet, playable: &PlayableBoard, column: &mut Column) {
    let start = Match::seated(playable, &playable.board.seats);
    let (mut words, mut picture) = (column.part(0.55), column.part(0.4));
    words.heading("Set up");
    words.paragraph(&sheet.worded(&format!(
        "Put out the {{piece}}s of every colour, as shown, and keep the board that way round. {} \
         starts.",
        start.turn().title()
    )));
    words.paragraph(sheet.design.wording().test_game_advice);
    words.paragraph("Each picture shows its moves as numbered arrows, and the board after them.");
    for rule in playable.house.iter() {
        words.led("House rule.", rule.wording);
    }
    let set_up = Diagram { pieces: start.pieces(), ..Diagram::default() };
    picture.figure(&set_up.draw(sheet, 0.62 * picture.width));
    column.beside(vec![words, picture]);
    let width = (0.66 * column.width).max(KEY_WIDTH).min(column.width - 1.0);
    column.figure(&Diagram { names: true, ..Diagram::default() }.draw(sheet, width));
    column.align = 0.5;
    column.aside("The names used in the moves.");
    column.align = 0.0;
}

/// The moves of each picture.
fn stages(game: &Match) -> Vec<Range<usize>> {
    let (mut stages, mut legs) = (Vec::<Range<usize>>::new(), 0);
    for (index, (played, _)) in game.history().iter().enumerate() {
        let more = played.path.len().max(2) - 1;
        match stages.last_mut() {
            Some(stage) if legs + more <= LEGS_A_PICTURE => stage.end = index + 1,
            _ => {
                stages.push(index..index + 1);
                legs = 0;
            }
        }
        legs += more;
    }
    stages
}

/// A run of moves, beside their picture. `before` moves were played in earlier games.
fn stage(
    sheet: &Sheet,
    playable: &PlayableBoard,
    game: &Match,
    moves: Range<usize>,
    before: usize,
    column: &mut Column,
) {
    let (mut rows, mut numbered) = (Vec::new(), Vec::<(usize, &Move)>::new());
    for index in moves.clone() {
        let ((played, remark), number) = (&game.history()[index], before + index + 1);
        let throw = match played.throw {
            Throw::Free => String::new(),
            Throw::Die(roll) => format!("rolls {roll}: "),
            Throw::Bonus => "bonus: ".into(),
        };
        // Spaces let a long chain break across lines.
        let path =
            write_path(played, &*playable.rules, if played.path.len() > 2 { " – " } else { "–" });
        let remark = if remark.is_empty() { String::new() } else { format!(", {remark}") };
        let player = played.player.title().into();
        rows.push(vec![number.to_string(), player, format!("{throw}{path}{remark}")]);
        numbered.push((number, played));
    }
    let (mut table, mut picture) = (column.part(0.38), column.part(0.59));
    table.table(&[0.14, 0.25, 0.61], &[], &rows);
    let pieces = game.after(moves.end).pieces();
    // A little under the column's width, so that the lettering is not scaled down.
    picture.figure(&move_picture::draw(sheet, &pieces, &numbered, picture.width - 1.0));
    column.beside(vec![table, picture]);
}

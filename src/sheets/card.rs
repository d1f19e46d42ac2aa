//! The rules on a two-sided card. Each side has two columns, so that a fold crosses no words.

use kurbo::{Point, Rect, Size, Vec2};

use super::diagram::Diagram;
use super::{Sheet, rules};
use crate::design::Key;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style, Text};
use crate::games::Wording;
use crate::geometry::INCH;
use crate::print::Page;
use crate::rgb::Rgb;
use crate::{Error, Result};

const POINT: f64 = INCH / 72.0;
/// The sizes of type to try, in points.
const TYPE: [f64; 6] = [10.0, 9.5, 9.0, 8.5, 8.0, 7.6];
/// Round each column, for a crooked cut and for sides that do not quite meet. In millimetres, as are the next two.
const MARGIN: f64 = 6.0;
const CUT_MARK: f64 = 4.0;
/// Above the cards, for how to print them.
const ADVICE: f64 = 9.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let printer = sheet.printer.for_documents();
    let card = printer.units.pick(Size::new(6.0 * INCH, 4.0 * INCH), Size::new(148.0, 105.0));
    let grid = |is_landscape: bool| {
        let room = printer.printable(is_landscape).inflate(-CUT_MARK, -CUT_MARK - ADVICE);
        [room.width() / card.width, room.height() / card.height].map(|count| count as usize)
    };
    let count = |is_landscape| grid(is_landscape).iter().product::<usize>();
    let is_landscape = count(true) > count(false);
    if count(is_landscape) == 0 {
        let error =
            Error::new(format!("the rules card does not fit on {} paper", printer.paper.name()));
        return Err(error
            .with_fix(vec![Key::Paper.to(printer.units.pick("letter", "a4"))])
            .about(Key::Paper));
    }
    let [across, down] = grid(is_landscape);
    let block = Rect::from_center_size(
        Point::ZERO,
        (across as f64 * card.width, down as f64 * card.height),
    );
    let columns = columns(
        sheet,
        Size::new(card.width / 2.0, card.height) - Size::new(2.0 * MARGIN, 2.0 * MARGIN),
    );
    let fold = ["", " Fold each in half.", " Fold each in four."]
        [sheet.design.lid_box().map_or(0, |it| it.card_folds)];
    let edge = if is_landscape { "short" } else { "long" };
    let advice = format!(
        "Print at 100% on card, on both sides, flipped on the {edge} edge. Cut between the marks.{fold}"
    );
    let cards = columns.len().div_ceil(4);
    // The top left one of each card.
    let corners = || {
        let places = (0..across).flat_map(|x| (0..down).map(move |y| (x as f64, y as f64)));
        places.map(|(x, y)| Point::new(block.x0 + x * card.width, block.y1 - y * card.height))
    };
    let page = |side: usize| {
        let mut drawing = Drawing::default();
        for (index, column) in columns.iter().skip(2 * side).take(2).enumerate() {
            let inset = Vec2::new(index as f64 * card.width / 2.0 + MARGIN, -MARGIN);
            corners().for_each(|corner| drawing.add_at(column, corner.to_vec2() + inset));
        }
        for corner in corners().filter(|_| cards > 1) {
            let words = format!("card {} of {cards}", side / 2 + 1);
            let at = corner + Vec2::new(card.width - MARGIN, MARGIN / 2.0 - card.height);
            drawing.text(Text::new(words, 8.0 * POINT, at).aligned(1.0).coloured(Rgb::GREY));
        }
        if side.is_multiple_of(2) {
            drawing.add(cut_marks(block, [across, down]));
            let more =
                if cards > 1 { format!("A set needs all {cards} cards.") } else { String::new() };
            for (words, side) in [(&advice, 1.0), (&more, -1.0)] {
                let at = (0.0, side * (block.y1 + CUT_MARK + ADVICE / 2.0));
                drawing.text(Text::new(words, 8.0 * POINT, at).centred().coloured(Rgb::GREY));
            }
        }
        Page {
            correction: printer.page_correction(is_landscape),
            ..Page::plain(printer.page_size(is_landscape), drawing)
        }
    };
    Ok((0..2 * cards).map(page).collect())
}

/// A cover and three columns of rules, if they fit. Longer rules take the cover's place, and then more cards.
fn columns(sheet: &Sheet, room: Size) -> Vec<Drawing> {
    let wording = sheet.design.wording();
    let set = |points: f64, has_cover: bool| {
        let mut column = Column::new(room.width, points * POINT);
        if !has_cover {
            sheet.title(&mut column, 1.8, 8);
        }
        rules::sections(&mut column, &wording.sections);
        rules::own_words(&wording, &mut column);
        column.ink = Rgb::GREY;
        column.paragraph(wording.credit);
        column.ink = Rgb::BLACK;
        column.led(if has_cover { "" } else { &sheet.design.maker }, "");
        column.paginate(room.height)
    };
    let within = |has_cover: bool, most: usize| {
        TYPE.into_iter().map(|it| set(it, has_cover)).find(|it| it.len() <= most)
    };
    let covered = cover(sheet, &wording, room)
        .zip(within(true, 3))
        .map(|(cover, rest)| [vec![cover], rest].concat());
    covered.or_else(|| within(false, 4)).unwrap_or_else(|| set(TYPE[TYPE.len() - 1], false))
}

fn cover(sheet: &Sheet, wording: &Wording, room: Size) -> Option<Drawing> {
    let with_picture = |share: f64| {
        let mut column = Column::new(room.width, 8.5 * POINT);
        column.align = 0.5;
        sheet.title(&mut column, 2.2, 6);
        column.paragraph(&wording.tagline);
        column.figure(&Diagram::default().draw(sheet, share * room.width));
        column.gap(0.4);
        column.led(&sheet.design.maker, "");
        column.into_block()
    };
    let block =
        [0.85, 0.7, 0.55].map(with_picture).into_iter().find(|it| it.height <= room.height)?;
    let mut drawing = Drawing::default();
    drawing.add_at(&block.drawing, (0.0, (block.height - room.height) / 2.0));
    Some(drawing)
}

fn cut_marks(block: Rect, [across, down]: [usize; 2]) -> Drawing {
    let mut marks = Drawing::default();
    let mut mark = |at: Point, outward: Vec2| {
        marks.line(at + outward, at + outward * CUT_MARK, Style::line(Rgb::BLACK, 0.15))
    };
    for side in [-1.0, 1.0] {
        for x in (0..=across).map(|it| block.x0 + block.width() * it as f64 / across as f64) {
            mark(Point::new(x, side * block.y1), Vec2::new(0.0, side));
        }
        for y in (0..=down).map(|it| block.y0 + block.height() * it as f64 / down as f64) {
            mark(Point::new(side * block.x1, y), Vec2::new(side, 0.0));
        }
    }
    marks
}

//! A name, a date or a line on free ground. It is placed once, so it has the same
//! place and size on every sheet. `rooms` finds where it could go, and `wrapping` sets it there.

mod depth;
mod rooms;
mod seat_marks;
mod wrapping;

use kurbo::{BezPath, Rect, Shape as _};

use self::rooms::Room;
use self::wrapping::Wrapping;
use crate::design::{Design, InscriptionPlace, Key};
use crate::drawing::{Drawing, Layer, Style, Text};
use crate::font::CAP_HEIGHT;
use crate::geometry::{EPSILON, Length, areas};
use crate::input::quoted;
use crate::message::message;
use crate::rgb::Rgb;
use crate::{Error, ErrorKind, Result};

pub(crate) use depth::too_shallow;
pub(crate) use rooms::{BORDER_WIDTH, ROSETTE_FACE, rosette_face};

/// The smallest em, in millimetres, that reads from a seat on paper, and that a pen can trace.
const SMALLEST_PRINTED: f64 = 3.0;
const SMALLEST_TRACED: f64 = 4.0;
/// The largest em unless one is asked for, as shares of the blank's width. On paper it stays
/// under the title's.
const LARGEST_PRINTED: f64 = 1.0 / 32.0;
const LARGEST_CUT: f64 = 1.0 / 24.0;
/// The same, in a file from before version 4.
const LARGEST_EARLY: f64 = 1.0 / 12.0;
/// Letters nearer the edge than this are lost to sanding, in millimetres.
const EDGE_CLEARANCE: f64 = 4.0;
/// Unless it is asked to, or is small already, lettering fills only this much of its room.
const FILL: f64 = 0.85;
/// Another line must make the letters larger by more than it takes from this share.
const WORTH_OF_A_BREAK: f64 = 0.85;

/// Empty for a design without one.
#[derive(Default)]
pub(crate) struct Inscription {
    words: Vec<Text>,
    /// Lines that are bent round a rim.
    bent: Vec<BezPath>,
    flourish: BezPath,
    /// A bare board's symbols, which are cut or traced as letters are.
    seat_marks: Vec<BezPath>,
    /// The em, in millimetres.
    size: f64,
    /// In a user's font, whose letters may run into one another.
    may_overlap: bool,
}

impl Inscription {
    /// Refuses words that have no room to be read in. `joints` are those between any panels.
    pub(super) fn clear_of(joints: &[BezPath], design: &Design) -> Result<Self> {
        let seat_marks = seat_marks::on(design)?;
        if design.inscription.is_empty() {
            return Ok(Self { seat_marks, ..Self::default() });
        }
        design.require_font()?;
        let rooms = rooms::on(design, &[joints, &seat_marks].concat());
        let asked = design.inscription_height.map(|mm| mm / CAP_HEIGHT);
        if asked.is_some_and(|size| size < smallest(design) - EPSILON) {
            let least = Length::millimetres((10.0 * CAP_HEIGHT * smallest(design)).ceil() / 10.0);
            let error = Error::new(message!("capitals under ", least, " are too small to read"));
            return Err(error
                .with_fix(vec![Key::InscriptionHeight.to(least)])
                .about(Key::InscriptionHeight));
        }
        let wrappings = Wrapping::all(&design.inscription, design.own_font());
        let (wrapping, room, size) = in_a_shared_place(design, &rooms, &wrappings, asked)
            .or_else(|| best(design, &rooms, &wrappings, asked))
            .ok_or_else(|| refusal(design, &rooms, &wrappings))?;
        Ok(Self { may_overlap: design.font.is_some(), seat_marks, ..wrapping.set(room, size) })
    }

    pub fn drawn(&self, ink: Rgb) -> Drawing {
        let mut drawing = Drawing::default();
        self.words.iter().for_each(|words| drawing.text(words.clone().coloured(ink)));
        for path in self
            .bent
            .iter()
            .chain([&self.flourish])
            .chain(&self.seat_marks)
            .filter(|path| !path.is_empty())
        {
            drawing.path(path.clone(), Style::fill(ink).on(Layer::Marks));
        }
        drawing
    }

    pub fn boxes(&self) -> Vec<Rect> {
        self.words
            .iter()
            .map(Text::bounds)
            .chain(self.bent.iter().chain(&self.seat_marks).map(BezPath::bounding_box))
            .collect()
    }

    /// Every letter as closed outlines, for a machine, which must not cut where two letters join.
    pub fn outline(&self) -> BezPath {
        let outline = self
            .letters()
            .into_iter()
            .chain(&self.flourish)
            .chain(self.seat_marks.iter().flatten())
            .collect();
        if self.may_overlap { areas::outlines(&areas::filled(&outline, 0.01)) } else { outline }
    }

    fn letters(&self) -> BezPath {
        self.words.iter().flat_map(Text::outline).chain(self.bent.iter().flatten()).collect()
    }
}

fn smallest(design: &Design) -> f64 {
    if design.is_paper() { SMALLEST_PRINTED } else { SMALLEST_TRACED }
}

/// In the place that stand-in words of the design's `inscription_room` would take, and no larger
/// than those. Longer words wrap before they shrink. `None` if they cannot be read there.
fn in_a_shared_place<'a>(
    design: &Design,
    rooms: &[Room],
    wrappings: &'a [Wrapping],
    asked: Option<f64>,
) -> Option<(&'a Wrapping, rooms::Field, f64)> {
    let stand_in: String = "Typical Name ".chars().cycle().take(design.inscription_room?).collect();
    let stand_ins = Wrapping::all(stand_in.trim_end(), None);
    let (_, field, usual) = best(design, rooms, &stand_ins, asked)?;
    let sized = wrappings
        .iter()
        .rev()
        .map(|it| (it, field.largest(it.extent(field.has_a_rule())).min(usual)));
    let (wrapping, size) = sized.max_by(|a, b| a.1.total_cmp(&b.1))?;
    (size >= asked.unwrap_or(smallest(design)) - EPSILON).then_some((wrapping, field, size))
}

/// The fewest lines that do nearly as well as any, in the place where they are largest. Of places
/// that do as well, the first is taken.
fn best<'a>(
    design: &Design,
    rooms: &'a [Room],
    wrappings: &'a [Wrapping],
    asked: Option<f64>,
) -> Option<(&'a Wrapping, rooms::Field, f64)> {
    let share = match design.has_early_lettering {
        _ if design.is_paper() => LARGEST_PRINTED,
        true => LARGEST_EARLY,
        false => LARGEST_CUT,
    };
    let largest = asked.unwrap_or((share * design.blank.width()).max(smallest(design)));
    let in_room = |room: &Room| {
        let tries = wrappings.iter().filter_map(|wrapping| {
            let (field, size) = room.largest(wrapping.extent(room.has_a_rule()))?;
            let airy = if asked.is_some() {
                size
            } else {
                (FILL * size).max(size.min(1.5 * smallest(design)))
            };
            (size >= asked.unwrap_or(smallest(design))).then_some((
                wrapping,
                field,
                airy.min(largest),
            ))
        });
        let merit = |it: &(&Wrapping, _, f64)| it.2 * WORTH_OF_A_BREAK.powi(it.0.breaks());
        Some((room.favour, tries.max_by(|a, b| merit(a).total_cmp(&merit(b)))?))
    };
    // Among equal sizes, fewer lines win.
    let merit =
        |(favour, it): &(f64, (&Wrapping, _, f64))| favour * it.2 - 1e-3 * f64::from(it.0.breaks());
    rooms
        .iter()
        .rev()
        .filter_map(in_room)
        .max_by(|a, b| merit(a).total_cmp(&merit(b)))
        .map(|it| it.1)
}

fn refusal(design: &Design, rooms: &[Room], wrappings: &[Wrapping]) -> Error {
    let sizes = rooms.iter().flat_map(|room| {
        wrappings.iter().filter_map(|it| room.largest(it.extent(room.has_a_rule())))
    });
    let largest = sizes.map(|(_, size)| size).fold(0.0, f64::max);
    if let Some(asked) = design.inscription_height.filter(|_| largest >= 1.05 * smallest(design)) {
        let most = Length::millimetres((10.0 * CAP_HEIGHT * largest).floor() / 10.0);
        return Error::new(format!(
            "the inscription has no room for capitals of {}",
            design.units.both(asked)
        ))
        .of_kind(ErrorKind::NoRoomForWords)
        .with_fix(vec![Key::InscriptionHeight.to(most)])
        .about(Key::InscriptionHeight);
    }
    let characters: Vec<char> = design.inscription.chars().collect();
    let start = |count: usize| characters[..count].iter().collect::<String>().trim_end().to_owned();
    let fits = |&count: &usize| {
        best(design, rooms, &Wrapping::all(&start(count), design.own_font()), None).is_some()
    };
    let hint = match (1..characters.len()).collect::<Vec<_>>().partition_point(fits) {
        _ if design.inscription_at != InscriptionPlace::Auto => {
            message!(
                "the holes or the paint leave too little room at that place; leave out ",
                Key::InscriptionAt
            )
        }
        0 => "this board has no free ground for one; leave it out".into(),
        count => message!(
            format!("this board has room for {} characters: ", start(count).chars().count()),
            quoted(&start(count))
        ),
    };
    Error::new(format!(
        "the inscription's {} characters do not fit on free ground in type of {} mm, the smallest \
         that is easy to read",
        characters.len(),
        smallest(design)
    ))
    .of_kind(ErrorKind::NoRoomForWords)
    .with_hint(hint)
    .about(Key::Inscription)
}

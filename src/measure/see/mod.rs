//! Measuring a photo or a scan of a printed sheet or a drilled board.
//!
//! ```text
//! pixels -> circle candidates -> locate -> camera -> rectified picture -> rims -> MeasuredBoard
//! ```
//!
//! A place in a picture is in pixels from its top left corner, so the first pixel's middle is at
//! (0.5, 0.5). A place on the board is in pitches from its centre, with y up.

mod appearance;
mod camera;
mod candidates;
mod decode;
mod locate;
mod photo;
mod raster;
mod refusals;
mod rim;
mod scan;
mod sighting;
mod slip;
mod spots;

pub use candidates::Candidate;
pub use photo::{Photo, read as open};
pub use scan::{find_stamp, measure as measure_page};
pub use spots::{Picture, Spot, Swatch};

use kurbo::{Affine, Point};

use self::camera::{Camera, Correspondence};
use self::decode::Resolution;

use self::raster::{Pyramid, Rectified};
use self::rim::Rim;
use self::sighting::{Seen, Sighting};
use super::measured::{InPicture, MeasuredBoard, SURE, Scale, Source, turned};
use super::read::MeasuredCircle;
use crate::Result;
use crate::board::HoleId;
use crate::design::{Blank, Design};
use crate::games::Layout;
use crate::geometry::fitting::{self, median};

/// Circles wider than this share of the spacing are a paper board's, and not holes for marbles.
const WIDEST_HOLE: f64 = 0.59;
/// In pitches: with no perspective allowed for, a scan's median residual is at most this much
/// greater than with it.
const FLAT: f64 = 0.003;
/// Rims that are longer one way by this ratio prove stretch. A hole's wall and its shadow give less.
const PROVEN_STRETCH: f64 = 1.07;

/// A whole board that has been found in a picture, but has no size in millimetres yet.
pub struct SeenBoard<'a> {
    photo: &'a Photo,
    pyramid: Pyramid<'a>,
    sighting: Sighting,
    /// Fitted to the rims.
    camera: Camera,
    correspondences: Vec<Correspondence>,
}

/// What a flat picture's stated resolution makes of the board.
#[derive(Clone, Copy)]
pub struct TaggedScale {
    /// From the board, in pitches, to millimetres.
    pub pose: Affine,
    /// How far the rounding of the resolution may put any length out, as a share of it.
    pub rounding: f64,
}

/// Where a picture's millimetres come from.
#[derive(Clone, Copy)]
pub enum Sizing {
    /// From its resolution, as a scan's do.
    Scanned(TaggedScale),
    /// From this pitch, in millimetres.
    Assumed(f64),
    Unknown,
}

impl<'a> SeenBoard<'a> {
    /// Each group of layouts is tried in turn. The error is that of the first.
    pub fn find(photo: &'a Photo, layouts: &[Vec<Layout>]) -> Result<Self> {
        refusals::of_a_thumbnail(photo.size())?;
        let pyramid = Pyramid::of(&photo.pixels);
        let clear = |layouts: &Vec<Layout>| {
            let sighting = Sighting::of(&pyramid, layouts)?;
            refusals::of_the_picture(&sighting, photo.size(), layouts).map(|()| sighting)
        };
        let sighting = clear(&layouts[0])
            .or_else(|error| layouts[1..].iter().find_map(|it| clear(it).ok()).ok_or(error))?;
        let correspondences: Vec<Correspondence> =
            sighting.holes().map(|(id, rim)| sighting.correspondence(id, rim)).collect();
        let camera = sighting
            .camera
            .refitted(&correspondences)
            .ok_or_else(|| refusals::no_board(&layouts[0]))?;
        Ok(Self { photo, pyramid, sighting, camera, correspondences })
    }

    pub fn layout(&self) -> &Layout {
        &self.sighting.layout
    }

    /// The holes' median diameter, in pitches.
    pub fn hole(&self) -> f64 {
        2.0 * self.sighting.typical.circle.radius
    }

    pub fn is_a_paper_board(&self) -> bool {
        self.hole() > WIDEST_HOLE * self.sighting.board.closest
    }

    /// `None` unless the picture states a resolution, and shows no perspective.
    pub fn tagged_scale(&self) -> Option<TaggedScale> {
        let Resolution { pixels_per_mm: [across, down], rounding } = self.photo.resolution?;
        let in_mm = |correspondence: &Correspondence| {
            (
                correspondence.place,
                Point::new(correspondence.pixel.x / across, -correspondence.pixel.y / down),
            )
        };
        let pairs: Vec<_> = self.correspondences.iter().map(in_mm).collect();
        let pose = fitting::affine(&pairs)?;
        let if_flat = median(pairs.iter().map(|&(place, at)| place.distance(pose.inverse() * at)))?;
        let by_camera = median(
            self.correspondences
                .iter()
                .map(|correspondence| self.camera.residual(correspondence).hypot()),
        )?;
        (if_flat < by_camera + FLAT).then_some(TaggedScale { pose, rounding })
    }

    /// The pitch that a stamp in the photo gives, in millimetres. A stamp is looked for at its true
    /// size, which is guessed from the holes: they are `likely_hole` wide, or else a peg's.
    pub fn stamped_pitch(&self, likely_hole: f64) -> Option<f64> {
        /// Our peg boards' hole, in pitches, and their pitch, in millimetres.
        const PEG_HOLE: f64 = 0.375;
        const PEG_PITCH: f64 = 12.7;
        if !self.sighting.looks_printed() {
            return None;
        }
        let of_pegs = ((self.hole() - PEG_HOLE).abs() < 0.02).then_some(PEG_PITCH);
        let mut guesses = std::iter::once(likely_hole / self.hole()).chain(of_pegs);
        guesses.find_map(|pitch| scan::stamped_pitch(self.photo, self.sighting.detail / pitch))
    }

    /// The share of this blank's edge that the picture shows, with the board turned as suits it best.
    pub fn share_of_edge(&self, blank: Blank, pitch: f64) -> f64 {
        let board = &self.sighting.board;
        let share = |turn| {
            let edge = turned(board, turn) * Affine::scale(1.0 / pitch) * blank.outline();
            appearance::share_of_edge(&self.photo.pixels, &self.camera, &edge)
        };
        (0..board.seats.len()).map(share).fold(0.0, f64::max)
    }

    /// `design` is the one whose sheets the picture most likely shows, and says where they join.
    pub fn measure(
        self,
        sizing: Sizing,
        design: &Design,
        keeps_backdrop: bool,
    ) -> Result<MeasuredBoard> {
        let Self { pyramid, sighting, camera, .. } = self;
        let layout = &sighting.layout;
        let radius = sighting.typical.circle.radius;
        let (camera, slips) = slip::find(&sighting, camera, design);
        let is_on_a_join = |id: HoleId| slips.iter().any(|slip| slip.is_on_a_join[id]);
        refusals::of_the_holes(&sighting, is_on_a_join)?;

        let (most, least) = fitting::stretches(sighting.stretch);
        let stretch =
            if most > PROVEN_STRETCH * least { sighting.stretch } else { Affine::IDENTITY };
        let (source, pose, scale) = match sizing {
            Sizing::Scanned(tag) => (Source::Scan, tag.pose, Scale::Measured(tag.rounding / SURE)),
            Sizing::Assumed(pitch) => {
                (Source::Photo, Affine::scale(pitch) * stretch, Scale::Assumed)
            }
            Sizing::Unknown => {
                (Source::Photo, Affine::scale(design.pitch) * stretch, Scale::Unknown)
            }
        };
        let pitch = pose.determinant().abs().sqrt();
        let mut measured =
            MeasuredBoard::new(source, layout.clone(), pose, scale, 2.0 * radius * pitch);
        let uncertainty = sighting.uncertainty();
        let circle = |place: Point, rim: &Rim| {
            let correspondence = Correspondence {
                place,
                pixel: sighting.camera.pixel(rim.circle.center),
                is_loose: false,
            };
            let round = MeasuredCircle::round(
                pose * (place + camera.residual(&correspondence)),
                2.0 * rim.circle.radius * pitch,
            );
            MeasuredCircle { uncertainty: uncertainty(rim) * pitch, ..round }
        };
        for (id, seen) in sighting.places.iter().enumerate() {
            match seen {
                Seen::Hole(rim) => {
                    measured.holes[id] = Some(circle(sighting.board.holes[id].at, rim))
                }
                Seen::Bare if !is_on_a_join(id) => {}
                Seen::Bare | Seen::Odd | Seen::Unclear => measured.obscured.push(id),
            }
        }
        measured.extras =
            sighting.extras.iter().map(|rim| circle(rim.circle.center, rim)).collect();
        let backdrop = keeps_backdrop.then(|| {
            // It lies as the photo does, so that the report's "left" and "top" hold for both.
            let [a, b, c, d, ..] = (Affine::FLIP_Y * camera.near(Point::ZERO)).as_coeffs();
            let shape = Affine::rotate((b - c).atan2(a + d)) * stretch;
            let shown = Rectified::of(
                &pyramid,
                &raster::View::of(&|at| camera.pixel(at), &sighting.board, sighting.detail),
                shape,
            );
            (shown.picture, shown.to_pixels)
        });
        measured.picture = Some(InPicture {
            pixel: Box::new(move |place| camera.pixel(place)),
            backdrop,
            slips,
            print: None,
        });
        Ok(measured)
    }
}

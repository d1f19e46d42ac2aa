//! Sets a scene on a table, plants its flaw, and takes the picture.

use kurbo::{Circle, Point, Rect, Vec2};

use super::super::{Fact, file};
use super::chance::{Chance, cloud};
use super::colour::Colour;
use super::film::{Film, sent};
use super::lens::{Lens, Ray};
use super::light::Light;
use super::paper::{Paper, Patch};
use super::props::Prop;
use super::scene::{Board, Flaw, Scene, Spoiler, Subject};
use super::wood::{Grain, Spot, Wood};

/// A share of the pitch.
const WANDER: f64 = 0.08;
const SLIP_MM: f64 = 1.0;
/// At the edge of a sheet, in millimetres.
const MOST_CURL: f64 = 5.0;
/// About 7 pixels from one hole to the next.
const TOO_FEW_MEGAPIXELS: f64 = 0.025;
const TABLES: [[u8; 3]; 5] =
    [[150, 105, 65], [78, 52, 38], [196, 170, 130], [120, 124, 128], [60, 92, 78]];

pub struct Photo {
    pub jpeg: Vec<u8>,
    /// The true pixel of each hole that is there. The top left pixel reaches from 0 to 1.
    pub holes: Vec<Point>,
    /// The pixels of the flaw: of one hole, or of all on the slipped sheet.
    pub flawed: Vec<Point>,
    /// The pitch in pixels, in the middle of the picture.
    pub pitch: f64,
}

enum Thing {
    Paper(Paper),
    Wood(Box<Wood>),
}

/// The board as it was built, and the places of its holes and of its flaw.
struct Built {
    thing: Thing,
    holes: Vec<Point>,
    flawed: Vec<Point>,
}

fn spot(fact: &Fact) -> Spot {
    (fact.at, Colour::named(&fact.colour))
}

impl Scene {
    pub fn photograph(&self) -> Photo {
        let Built { mut thing, holes, flawed } = self.build();
        let bounds = match &thing {
            Thing::Paper(paper) => paper.bounds(),
            Thing::Wood(wood) => wood.bounds,
        };
        let chance = &mut self.chance("room");
        let mut lens = self.lens(&holes, bounds);
        let mut light = Light::new(bounds.width() / 2.0, chance);
        let mut film = Film::new(chance);
        let mut table = Grain::new(chance.pick(&TABLES), chance);
        let (everyday, mut curl) = (&mut self.chance("everyday"), Vec2::ZERO);
        if self.is_everyday {
            table.add_knots(bounds.width(), everyday);
            match &mut thing {
                Thing::Paper(_) => {
                    curl = everyday.direction() * everyday.between(0.0, MOST_CURL).sqrt()
                }
                Thing::Wood(wood) => wood.weather(self.holes().iter().map(spot), everyday),
            }
        }
        // How high paper that curls up at two opposite edges stands.
        let lift = |at: Point| (at.to_vec2().dot(curl) / bounds.x1).powi(2);
        let clutter = Prop::clutter(bounds, chance);
        let pitch = self.pitch() * lens.pixels_per_mm();
        let outer = holes.iter().filter(|at| at.to_vec2().length() > 5.0 * self.pitch());
        let outer: Vec<&Point> = outer.collect();
        let victim = if outer.is_empty() { holes[0] } else { *chance.pick(&outer) };
        let mut in_the_way = if self.board == Board::HomeMade {
            self.left_behind(&holes, chance)
        } else {
            Vec::new()
        };
        match self.spoiler {
            Some(Spoiler::Pieces) => in_the_way = self.pieces(&holes, chance),
            Some(Spoiler::Hand) => in_the_way = Prop::hand(victim, chance),
            Some(Spoiler::Glare) => light.glare = Some(Circle::new(victim, 1.8 * self.pitch())),
            Some(Spoiler::Blur) => film.blur = 0.2 * pitch,
            Some(Spoiler::OutOfFrame) => lens.cut_off_at(victim.lerp(Point::ZERO, 0.15)),
            Some(Spoiler::FewPixels) | None => {}
        }
        if let Thing::Paper(paper) = &mut thing {
            // Not much finer than the camera, so that no thin line falls between its samples.
            paper.print(1.3 * lens.pixels_per_mm());
        }
        let mut jpeg = film.expose(lens.frame, |pixel| {
            let ray = lens.ray(pixel);
            let ray = Ray { at: ray.at_depth(-lift(ray.at)), ..ray };
            let surface = thing.colour(ray, &light).unwrap_or_else(|| {
                let ray = Ray { at: ray.at_depth(thing.thickness()), ..ray };
                let bare = table.colour(ray.at) * thing.shadow(ray.at, &light);
                Prop::over(&clutter, bare, ray, &light)
            });
            light.falling_on(Prop::over(&in_the_way, surface, ray, &light), ray.at)
        });
        let mut scale = 1.0;
        if self.is_everyday {
            // Apps shrink the longer side to 1600 pixels or so.
            scale = (everyday.pick(&[1600.0, 2048.0, 1e5]) / lens.frame.max_side()).min(1.0);
            jpeg = sent(&jpeg, scale, everyday);
        }
        let pixel =
            |at: Point| lens.pixel(lens.ray(lens.pixel(at)).at_depth(lift(at))).to_vec2() * scale;
        let pixels =
            |points: Vec<Point>| points.into_iter().map(|at| pixel(at).to_point()).collect();
        Photo { jpeg, holes: pixels(holes), flawed: pixels(flawed), pitch: pitch * scale }
    }

    fn chance(&self, part: &str) -> Chance {
        Chance::new(self.seed, part)
    }

    /// Some people frame the whole blank, and some only the holes.
    fn lens(&self, holes: &[Point], bounds: Rect) -> Lens {
        let chance = &mut self.chance("lens");
        let with_border =
            |at: &Point| *at + at.to_vec2() * self.pitch() / at.to_vec2().length().max(1.0);
        let mut subject: Vec<Point> = holes.iter().map(with_border).collect();
        if chance.one_in(2) {
            let Rect { x0, y0, x1, y1 } = bounds;
            subject.extend([(x0, y0), (x0, y1), (x1, y0), (x1, y1)].map(Point::from));
        }
        let is_tiny = self.spoiler == Some(Spoiler::FewPixels);
        let megapixels = if is_tiny { TOO_FEW_MEGAPIXELS } else { self.megapixels };
        let mut lens = Lens::framing(&subject, megapixels, chance);
        if self.is_everyday {
            lens.decentre(chance);
            if chance.one_in(2) {
                lens.crop_to(&subject, chance);
            }
        }
        lens
    }

    fn build(&self) -> Built {
        let (chance, pitch) = (&mut self.chance("flaw"), self.pitch());

        let mut spots: Vec<Spot> = self.holes().iter().map(spot).collect();
        let chosen = chance.below(spots.len());
        let (was, way) = (spots[chosen].0, chance.direction());
        let now = match self.flaw {
            Some(Flaw::Wandered) => was + way * WANDER * pitch,
            Some(Flaw::Extra) => self.free_place(&spots, chance),
            Some(Flaw::Missing | Flaw::Slipped) | None => was,
        };
        match self.flaw {
            Some(Flaw::Missing) => drop(spots.remove(chosen)),
            Some(Flaw::Extra) => spots.push((now, None)),
            Some(Flaw::Wandered) => spots[chosen].0 = now,
            Some(Flaw::Slipped) | None => {}
        }
        let holes: Vec<Point> = spots.iter().map(|spot| spot.0).collect();
        let mut flawed: Vec<Point> = self.flaw.iter().map(|_| now).collect();
        let Some(sheet) = self.subject.sheet() else {
            assert_ne!(self.flaw, Some(Flaw::Slipped), "wood has no sheets");
            let wood = Wood::drilled(self.subject, spots, pitch, &mut self.chance("wood"));
            return Built { thing: Thing::Wood(wood.into()), holes, flawed };
        };
        let (taping, is_kept) = (&mut self.chance("paper"), self.subject == Subject::PaperBoard);
        let words = format!("{} paper={}", self.words(), taping.pick(&["letter", "a4"]));
        let mut paper = Paper::taped(file(&words, &format!("{sheet}.pdf")), is_kept, taping);
        // Wide enough for a template's circle and its cross.
        let patch = |at, copy_of| Patch { at, radius: 0.34 * pitch, copy_of };
        match self.flaw {
            Some(Flaw::Missing) => paper.patches = vec![patch(was, None)],
            Some(Flaw::Extra) => paper.patches = vec![patch(now, Some(was))],
            Some(Flaw::Wandered) => paper.patches = vec![patch(was, None), patch(now, Some(was))],
            Some(Flaw::Slipped) => {
                let sheet = paper.sheet_at(was);
                flawed = holes.iter().copied().filter(|&at| paper.sheet_at(at) == sheet).collect();
                paper.slip(sheet.unwrap(), way * if is_kept { WANDER * pitch } else { SLIP_MM });
            }
            None => {}
        }
        let placed = |points: Vec<Point>| points.into_iter().map(|at| paper.placed(at)).collect();
        Built { holes: placed(holes), flawed: placed(flawed), thing: Thing::Paper(paper) }
    }

    /// Where a builder might drill one too many: a pitch from a hole, and clear of the others.
    fn free_place(&self, spots: &[Spot], chance: &mut Chance) -> Point {
        let reach = |at: Point| at.x.abs().max(at.y.abs());
        let edge = spots.iter().map(|spot| reach(spot.0)).fold(0.0, f64::max) - self.pitch();
        loop {
            let (from, next) = (chance.pick(spots).0, chance.pick(spots).0);
            let place = from + (from - next);
            let is_clear = spots.iter().all(|spot| spot.0.distance(place) > 0.9 * self.pitch());
            if from.distance(next) < 1.1 * self.pitch() && is_clear && reach(place) < edge {
                return place;
            }
        }
    }

    /// Marbles and dice, on a tenth of the holes.
    fn left_behind(&self, holes: &[Point], chance: &mut Chance) -> Vec<Prop> {
        let mut free = holes.to_vec();
        let thing = |_| {
            let at = free.swap_remove(chance.below(free.len()));
            let colour = Colour::named(chance.pick(&["red", "yellow", "green", "blue"])).unwrap();
            match chance.one_in(4) {
                true => Prop::die(at, chance.direction() * 0.31 * self.pitch()),
                false => vec![Prop::marble(at, 0.32 * self.pitch(), colour)],
            }
        };
        (0..holes.len().div_ceil(10)).flat_map(thing).collect()
    }

    /// From a few left behind to a game under way.
    fn pieces(&self, holes: &[Point], chance: &mut Chance) -> Vec<Prop> {
        let piece = if self.subject.sheet().is_some() { Prop::counter } else { Prop::marble };
        let count = chance.pick(&[3, 12, 30]);
        let place = |_| {
            let colour = Colour::named(chance.pick(&["red", "yellow", "green", "blue"])).unwrap();
            let astray = if self.subject.sheet().is_some() { 2.0 } else { 0.0 };
            let at = chance.pick(holes) + chance.direction() * chance.between(0.0, astray);
            piece(at, 0.32 * self.pitch(), colour)
        };
        (0..count).map(place).collect()
    }
}

impl Thing {
    fn thickness(&self) -> f64 {
        match self {
            Self::Paper(_) => 0.0,
            Self::Wood(wood) => wood.thickness,
        }
    }

    fn colour(&self, ray: Ray, light: &Light) -> Option<Colour> {
        match self {
            Self::Paper(paper) => paper.colour(ray.at, light.towards),
            Self::Wood(wood) => wood.colour(ray, light),
        }
    }

    /// The share of the light that reaches the table there.
    fn shadow(&self, at: Point, light: &Light) -> f64 {
        let is_hidden = |share: &f64| {
            let towards: Vec2 = light.towards * *share;
            match self {
                // The edge of paper curls.
                Self::Paper(paper) => {
                    let lift = 1.0 + cloud(at.x / 60.0, at.y / 60.0);
                    paper.sheet_at(at + towards * lift).is_some()
                }
                Self::Wood(wood) => wood.covers(at + towards * wood.thickness),
            }
        };
        1.0 - 0.11 * [0.6, 0.8, 1.0, 1.2, 1.4].into_iter().filter(is_hidden).count() as f64
    }
}

//! A grained blank, with holes whose walls and floors are seen in true parallax.

use kurbo::{Affine, Circle, Point, Rect, RoundedRect, Shape, Vec2};

use super::chance::{Chance, cloud, ease};
use super::colour::Colour;
use super::lens::Ray;
use super::light::Light;
use super::scene::Subject;

const PALE_WOODS: [[u8; 3]; 4] =
    [[222, 190, 140], [205, 160, 105], [228, 205, 168], [180, 120, 75]];
const STAINS: [[u8; 3]; 3] = [[100, 62, 40], [120, 58, 38], [84, 62, 48]];
/// Of the squares by which holes are looked up.
const CELL: f64 = 4.0;

pub struct Grain {
    colour: Colour,
    pose: Affine,
    ring_width: f64,
    contrast: f64,
    knots: Vec<Circle>,
}

impl Grain {
    pub fn new(colour: [u8; 3], chance: &mut Chance) -> Self {
        let angle = chance.pick(&[0.0, 1.57]) + chance.between(-0.08, 0.08);
        Self {
            colour: Colour::of(colour),
            pose: Affine::rotate(angle).then_translate(chance.direction() * 5000.0),
            ring_width: chance.between(4.0, 11.0),
            contrast: chance.between(0.12, 0.45),
            knots: Vec::new(),
        }
    }

    pub fn add_knots(&mut self, reach: f64, chance: &mut Chance) {
        for _ in 0..chance.below(4) {
            let centre = (chance.direction() * chance.between(0.0, reach)).to_point();
            self.knots.push(Circle::new(self.pose * centre, chance.between(3.0, 11.0)));
        }
    }

    pub fn colour(&self, at: Point) -> Colour {
        let Point { x, mut y } = self.pose * at;
        for knot in &self.knots {
            // A knot is longer along the grain, which flows round it.
            let from = Vec2::new((x - knot.center.x) / 1.3, y - knot.center.y) / knot.radius;
            let out = from.length() + 0.1 * cloud(x / 3.0, y / 3.0);
            if out < 1.0 {
                return self.colour.tinted(Colour(0.5, 0.36, 0.28))
                    * (0.8 + 0.2 * (14.0 * out).sin());
            }
            y -= knot.radius * from.y / from.hypot2().max(1.0);
        }
        let figure = cloud(x / 260.0, y / 55.0);
        let rings = (y + 26.0 * figure + 1.5 * cloud(x / 40.0, y / 7.0)) / self.ring_width + 1e4;
        // Each year's wood darkens slowly, and ends sharply.
        let season = rings - f64::from(rings as i32);
        let late = season * season * ease((1.0 - season) * 7.0);
        let dark = self.contrast * (late + 0.3 * cloud(x / 9.0, y / 0.55)) + 0.1 * figure;
        self.colour.tinted(Colour(1.0 - 0.8 * dark, 1.0 - dark, 1.0 - 1.15 * dark))
    }
}

/// A hole's centre, and the paint round it.
pub type Spot = (Point, Option<Colour>);

pub struct Wood {
    pub thickness: f64,
    pub bounds: Rect,
    outline: RoundedRect,
    face: Grain,
    /// The colour of what the bit lays bare.
    cut: Colour,
    floor: Colour,
    radius: f64,
    depth: f64,
    is_bowl: bool,
    /// Whether paint has gone into the holes too.
    paints_holes: bool,
    paint_radius: f64,
    /// What shows through the holes, if they go right through.
    table: Option<Grain>,
    /// For each hole, the way that each line leaves it.
    lines: Vec<Vec<Vec2>>,
    holes: Vec<Spot>,
    /// The hole nearest to each cell.
    nearest: Vec<usize>,
}

impl Wood {
    pub fn drilled(
        subject: Subject,
        mut holes: Vec<Spot>,
        pitch: f64,
        chance: &mut Chance,
    ) -> Self {
        let is_round = chance.one_in(3);
        let reach = |&(at, _): &Spot| {
            if is_round { at.to_vec2().length() } else { at.x.abs().max(at.y.abs()) }
        };
        let half = holes.iter().map(reach).fold(0.0, f64::max) + pitch * chance.between(0.9, 1.5);
        let bounds = Rect::new(-half, -half, half, half);
        let (pale, stain) = (chance.pick(&PALE_WOODS), chance.pick(&STAINS));
        let (face, cut, floor, depth) = match subject {
            Subject::DarkHoles => (pale, 0.4, chance.between(0.04, 0.2), chance.between(5.0, 12.0)),
            Subject::PaleHoles => (stain, 0.95, 1.0, chance.between(2.5, 6.0)),
            Subject::Bowls => (pale, chance.between(0.6, 0.85), 0.0, chance.between(3.0, 5.0)),
            Subject::LinedThrough => (pale, 0.2, 0.0, chance.between(2.5, 4.0)),
            Subject::Template | Subject::ColourMap | Subject::PaperBoard => panic!("not wood"),
        };
        let is_through = subject == Subject::LinedThrough;
        if !chance.one_in(3) && !is_through {
            holes.iter_mut().for_each(|hole| hole.1 = None);
        }
        let cells = (2.0 * half / CELL) as usize + 1;
        let nearest = |cell: usize| {
            let (column, row) = ((cell % cells) as f64, (cell / cells) as f64);
            let middle = bounds.origin() + Vec2::new(column + 0.5, row + 0.5) * CELL;
            let gap = |hole: &usize| (holes[*hole].0 - middle).hypot2();
            (0..holes.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap()
        };
        let lines_from = |&(own, _): &Spot| {
            let steps = holes.iter().map(|(other, _)| *other - own);
            let is_ruled = |step: &Vec2| is_through && (step.length() / pitch - 1.0).abs() < 0.2;
            steps.filter(is_ruled).map(Vec2::normalize).collect()
        };
        Self {
            thickness: depth + chance.between(3.0, 8.0),
            bounds,
            outline: bounds.to_rounded_rect(if is_round {
                half
            } else {
                chance.between(1.0, 20.0)
            }),
            face: Grain::new(face, chance),
            cut: Colour::of(pale) * cut,
            floor: Colour::of(pale) * floor,
            radius: pitch * chance.between(0.19, 0.29),
            depth,
            is_bowl: subject == Subject::Bowls,
            paints_holes: false,
            paint_radius: pitch * chance.pick(&[0.39, 0.62]),
            nearest: (0..cells * cells).map(nearest).collect(),
            table: is_through.then(|| Grain::new([205, 200, 195], chance)),
            lines: holes.iter().map(lines_from).collect(),
            holes,
        }
    }

    /// With knots, and now and then with each player's holes painted inside.
    pub fn weather(&mut self, colours: impl Iterator<Item = Spot>, chance: &mut Chance) {
        self.face.add_knots(self.bounds.x1, chance);
        self.paints_holes = chance.one_in(3);
        if self.paints_holes {
            for (at, paint) in colours {
                self.holes
                    .iter_mut()
                    .filter(|hole| hole.0.distance(at) < 5.0)
                    .for_each(|hole| hole.1 = paint);
            }
            // The paint may be in the holes alone, as in a coloured cup.
            self.paint_radius *= chance.pick(&[0.0, 1.0]);
        }
    }

    pub fn covers(&self, at: Point) -> bool {
        self.bounds.contains(at) && self.outline.contains(at)
    }

    pub fn colour(&self, ray: Ray, light: &Light) -> Option<Colour> {
        if !self.covers(ray.at) {
            let foot = ray.at_depth(self.thickness);
            return self.covers(foot).then(|| self.face.colour(foot) * 0.45);
        }
        let cells = (self.bounds.width() / CELL) as usize + 1;
        let cell = (ray.at - self.bounds.origin()) / CELL;
        let near = |cell: Vec2| self.nearest[cell.y as usize * cells + cell.x as usize];
        let (centre, paint) = self.holes[near(cell)];
        let (from_centre, face) = (ray.at - centre, self.face.colour(ray.at));
        let figure = face.brightness() / self.face.colour.brightness();
        // A bit tears the rim a little.
        let is_near = from_centre.length() < self.radius + 0.1;
        if is_near && from_centre.length() < self.radius + 0.07 * cloud(ray.at.x, ray.at.y) {
            let foot = from_centre + ray.lean * self.depth;
            if let Some(table) = self.table.as_ref().filter(|_| foot.length() < self.radius) {
                let lamp = self.lamp_seen_from(foot, self.depth, light);
                return Some(table.colour(centre + foot) * (0.6 + 0.4 * lamp));
            }
            let inside = if self.is_bowl { Self::bowl } else { Self::bore };
            let bare = inside(self, from_centre, ray.lean, light) * figure;
            let lit = bare.brightness() / self.face.colour.brightness().max(0.4);
            return Some(paint.filter(|_| self.paints_holes).map_or(bare, |paint| paint * lit));
        }
        let is_on = |way: &Vec2| from_centre.dot(*way) > 0.0 && from_centre.cross(*way).abs() < 0.3;
        if self.lines[near(cell)].iter().any(is_on) {
            return Some(Colour::of([40, 38, 36]));
        }
        // Paint is measured from its own holes, so that it runs smoothly from cell to cell.
        let reaches = |&(at, _): &Spot| (ray.at - at).hypot2() < self.paint_radius.powi(2);
        let paint = paint.filter(|_| reaches(&(centre, None))).or_else(|| {
            let around = [(-1.0, 0.0), (1.0, 0.0), (0.0, -1.0), (0.0, 1.0)].into_iter();
            let last = cells as f64 - 1.0;
            let within = |(x, y): (f64, f64)| {
                Vec2::new((cell.x + x).clamp(0.0, last), (cell.y + y).clamp(0.0, last))
            };
            let spots = around.map(|step| self.holes[near(within(step))]);
            spots.filter(reaches).find_map(|(_, paint)| paint)
        });
        Some(paint.map_or(face, |paint| face.towards(paint * figure.sqrt(), 0.9)))
    }

    fn bore(&self, entry: Vec2, lean: Vec2, light: &Light) -> Colour {
        let (a, b) = (lean.hypot2().max(1e-12), entry.dot(lean));
        let to_wall =
            ((b * b - a * (entry.hypot2() - self.radius.powi(2))).max(0.0).sqrt() - b) / a;
        let depth = to_wall.clamp(0.0, self.depth);
        let hit = entry + lean * depth;
        let sky = 1.0 / (1.0 + 0.35 * depth / self.radius);
        let lamp = self.lamp_seen_from(hit, depth, light);
        if to_wall < self.depth {
            let facing = (-hit.dot(light.towards) / self.radius).max(0.0);
            self.cut * (0.5 * sky + 0.7 * facing * lamp)
        } else {
            // The spur of the bit leaves a prick.
            let prick = if hit.length() < 0.6 { 0.5 } else { 1.0 };
            self.floor * (prick * (0.6 * sky + 0.4 * lamp))
        }
    }

    fn bowl(&self, entry: Vec2, lean: Vec2, light: &Light) -> Colour {
        let depth = self.depth.min(0.8 * self.radius);
        let ball = (self.radius.powi(2) + depth * depth) / (2.0 * depth);
        let (a, b) = (lean.hypot2() + 1.0, entry.dot(lean) + ball - depth);
        let down = ((b * b - a * (entry.hypot2() - self.radius.powi(2))).max(0.0).sqrt() - b) / a;
        let hit = entry + lean * down;
        let lamp = self.lamp_seen_from(hit, down, light);
        self.cut * (light.on_slope(-hit / ball) * (0.65 + 0.35 * lamp))
    }

    /// From 0 in the rim's shadow to 1 clear of it.
    fn lamp_seen_from(&self, hit: Vec2, depth: f64, light: &Light) -> f64 {
        let clear = self.radius - (hit + light.towards * depth).length();
        ease(0.5 + clear / (0.2 + 0.4 * depth.abs()))
    }
}

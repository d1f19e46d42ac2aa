//! Things that lie about: on the table, or in the way.

use kurbo::{Line, Point, Rect, Vec2};

use super::chance::{Chance, cloud, ease};
use super::colour::Colour;
use super::lens::Ray;
use super::light::Light;

#[derive(Clone, Copy, PartialEq)]
enum Finish {
    Flat,
    Rounded,
    Glass,
    /// Only the rim, and no shadow.
    Stain,
}

/// Everything within `radius` of a line, at one height above what it lies on.
pub struct Prop {
    spine: Line,
    radius: f64,
    height: f64,
    colour: Colour,
    finish: Finish,
    /// Holds it and its shadow from any side.
    reach: Rect,
}

impl Prop {
    fn new(ends: [Point; 2], radius: f64, height: f64, colour: Colour, finish: Finish) -> Self {
        let margin = radius + 2.0 * height + 3.0;
        let reach = Rect::from_points(ends[0], ends[1]).inflate(margin, margin);
        Self { spine: Line::new(ends[0], ends[1]), radius, height, colour, finish, reach }
    }

    pub fn marble(at: Point, radius: f64, colour: Colour) -> Self {
        Self::new([at, at], radius, 0.6 * radius, colour, Finish::Glass)
    }

    pub fn counter(at: Point, radius: f64, colour: Colour) -> Self {
        Self::new([at, at], radius, 2.0, colour, Finish::Flat)
    }

    /// `half` leads from its middle to one side.
    pub fn die(at: Point, half: Vec2) -> Vec<Self> {
        let (size, place) = (half.length(), |x: f64, y: f64| at + half * x + half.turn_90() * y);
        let part =
            |ends, radius, colour| Self::new(ends, radius, size, Colour::of(colour), Finish::Flat);
        let strips = [-0.7, -0.35, 0.0, 0.35, 0.7]
            .map(|y| part([place(-0.7, y), place(0.7, y)], 0.3 * size, [240, 236, 225]));
        let pips = [-0.55, 0.0, 0.55]
            .map(|along| part([place(along, along); 2], 0.18 * size, [25, 25, 25]));
        strips.into_iter().chain(pips).collect()
    }

    /// A hand with its palm at `palm`, on an arm that comes from outside the board.
    pub fn hand(palm: Point, chance: &mut Chance) -> Vec<Self> {
        let skin = Colour::of(chance.pick(&[[224, 172, 145], [180, 125, 92], [112, 74, 54]]));
        let inward = -palm.to_vec2().normalize();
        let at = |ahead: f64, aside: f64| palm + inward * ahead + inward.turn_90() * aside;
        let part = |from, to, radius| Self::new([from, to], radius, 14.0, skin, Finish::Rounded);
        let fingers = [(-30.0, 88.0), (-10.0, 108.0), (10.0, 115.0), (29.0, 105.0)];
        let fingers = fingers.map(|(aside, tip)| part(at(15.0, aside), at(tip, 1.5 * aside), 9.5));
        let thumb = part(at(-25.0, 25.0), at(25.0, 78.0), 11.0);
        let arm = part(at(-500.0, 0.0), at(-40.0, 0.0), 31.0);
        fingers.into_iter().chain([thumb, arm, part(at(-20.0, 0.0), palm, 42.0)]).collect()
    }

    /// A mug's ring, coins and a pencil, round the outside of `board`.
    pub fn clutter(board: Rect, chance: &mut Chance) -> Vec<Self> {
        let beside = |gap: f64, chance: &mut Chance| {
            let (x, y) = chance.pick(&[(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)]);
            let (out, half) = (Vec2::new(x, y), board.size().to_vec2() / 2.0);
            let edge = (x * half.x + y * half.y).abs() + gap + chance.between(3.0, 45.0);
            let along = out.turn_90() * chance.between(-0.8, 0.8) * half.x;
            (board.center() + out * edge + along, out.turn_90())
        };
        let (mug, _) = beside(42.0, chance);
        let coffee = Colour::of([95, 60, 30]);
        let mut props = vec![Self::new([mug, mug], 40.0, 0.0, coffee, Finish::Stain)];
        for _ in 0..2 + chance.below(5) {
            let metal = Colour::of(chance.pick(&[[175, 175, 170], [160, 98, 60], [190, 160, 85]]));
            props.push(Self::counter(beside(13.0, chance).0, chance.between(8.0, 12.5), metal));
        }
        let (middle, along) = beside(18.0, chance);
        let along = along + along.turn_90() * chance.between(-0.15, 0.15);
        let parts = [
            (84.0, 92.0, 1.1, [50, 50, 55]),
            (70.0, 82.0, 2.6, [220, 190, 150]),
            (-90.0, -80.0, 3.6, [215, 130, 125]),
            (-80.0, 72.0, 3.7, [230, 175, 30]),
        ];
        props.extend(parts.map(|(from, to, radius, colour)| {
            let ends = [middle + along * from, middle + along * to];
            Self::new(ends, radius, 3.5, Colour::of(colour), Finish::Rounded)
        }));
        props
    }

    /// What is seen of `ground` with these lying on it, the last on top.
    pub fn over(props: &[Self], ground: Colour, ray: Ray, light: &Light) -> Colour {
        let (mut ground, mut top) = (ground, None);
        for prop in props.iter().filter(|prop| prop.reach.contains(ray.at)) {
            let out = prop.offset(ray.at_depth(-prop.height));
            if prop.finish == Finish::Stain {
                let wet = 1.6 + 1.4 * cloud(ray.at.x / 22.0, ray.at.y / 22.0);
                let strength = 0.5 * ease(wet - (out.length() - prop.radius).abs());
                ground = ground.towards(prop.colour, strength);
            } else if out.length() < prop.radius {
                top = Some(prop.surface(out / prop.radius, ray, light));
            } else {
                let gap = prop.offset(ray.at + light.towards * prop.height).length() - prop.radius;
                ground = ground * (0.55 + 0.45 * ease(0.5 + gap / prop.height));
            }
        }
        top.unwrap_or(ground)
    }

    fn offset(&self, at: Point) -> Vec2 {
        let (along, out) = (self.spine.p1 - self.spine.p0, at - self.spine.p0);
        out - along * (out.dot(along) / along.hypot2().max(1e-9)).clamp(0.0, 1.0)
    }

    fn surface(&self, slope: Vec2, ray: Ray, light: &Light) -> Colour {
        let colour = self.colour * (1.0 + 0.1 * cloud(ray.at.x / 2.5, ray.at.y / 2.5));
        match self.finish {
            Finish::Flat | Finish::Stain => colour * if slope.length() > 0.9 { 0.7 } else { 1.0 },
            Finish::Rounded => colour * light.on_slope(slope * 0.9),
            Finish::Glass => {
                let off_mirror = (slope - (light.towards - ray.lean) * 0.4).length();
                colour * light.on_slope(slope)
                    + Colour::WHITE * (1.5 * ease(1.5 - 7.0 * off_mirror))
            }
        }
    }
}

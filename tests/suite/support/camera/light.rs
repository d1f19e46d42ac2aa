//! A room's light: from one side, uneven, with the photographer's shadow and perhaps a glare.

use kurbo::{Circle, Point, Vec2};

use super::chance::{Chance, cloud, ease};
use super::colour::Colour;

pub struct Light {
    /// How far a ray to the lamp moves sideways for each millimetre that it rises.
    pub towards: Vec2,
    pub glare: Option<Circle>,
    tint: Colour,
    /// For each millimetre towards the lamp.
    gain: f64,
    shadow: Circle,
    shadow_depth: f64,
    penumbra: f64,
}

impl Light {
    /// `reach` is from the board's centre to its edge.
    pub fn new(reach: f64, chance: &mut Chance) -> Self {
        let warmth = chance.between(-0.06, 0.16);
        let shadow_centre = (chance.direction() * reach * chance.between(0.5, 1.3)).to_point();
        Self {
            towards: chance.direction() * chance.between(0.25, 0.9),
            glare: None,
            tint: Colour(1.0 + warmth / 2.0, 1.0, 1.0 - warmth) * chance.between(0.65, 0.95),
            gain: chance.between(0.05, 0.35) / reach,
            shadow: Circle::new(shadow_centre, reach * chance.between(0.4, 0.9)),
            shadow_depth: chance.between(0.0, 0.55),
            penumbra: reach * chance.between(0.08, 0.5),
        }
    }

    /// How bright a surface is beside a level one. Its unit normal leans sideways by `slope`.
    pub fn on_slope(&self, slope: Vec2) -> f64 {
        let up = (1.0 - slope.hypot2()).max(0.0).sqrt();
        0.2 + 0.15 * up + 0.65 * (up + slope.dot(self.towards)).max(0.0)
    }

    pub fn falling_on(&self, surface: Colour, at: Point) -> Colour {
        let along = at.to_vec2().dot(self.towards) / self.towards.length();
        let ragged = 0.3 * self.shadow.radius * cloud(at.x / 130.0, at.y / 130.0);
        let inside = self.shadow.radius + ragged - (at - self.shadow.center).length();
        let shade = 1.0 - self.shadow_depth * ease(0.5 + inside / self.penumbra);
        let lit = surface.tinted(self.tint) * (shade * (1.0 + self.gain * along).clamp(0.4, 1.3));
        // Within its radius a glare burns out everything.
        self.glare.map_or(lit, |glare| {
            let out = (at - glare.center).hypot2() / glare.radius.powi(2);
            lit + Colour::WHITE * (4.0 / (1.0 + out).powi(2))
        })
    }
}

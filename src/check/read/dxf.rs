//! Reading ASCII DXF: circles, arcs, ellipses, lines and polylines, in blocks or not.

use std::collections::{HashMap, HashSet};
use std::f64::consts::TAU;

use kurbo::{Affine, Arc, BezPath, Point, Shape, Vec2};

use super::Reading;
use super::collector::{Budget, Collector, EVERYWHERE, check_segments, over_limit};
use crate::check::marks::Paint;
use crate::formats::Record;
use crate::formats::dxf::RECORD_PREFIX;
use crate::geometry::{INCH, shapes};
use crate::input::quoted;
use crate::rgb::Rgb;
use crate::{Error, Result, limits};

const INK: Paint = Paint { fill: None, stroke: Some(Rgb::BLACK), dashed: false };

type Pair<'a> = (u16, &'a str);

/// The pairs from one code 0 up to the next.
#[derive(Clone, Copy)]
struct Entity<'a>(&'a [Pair<'a>]);

impl<'a> Entity<'a> {
    fn kind(self) -> &'a str {
        self.0[0].1
    }

    fn text(self, code: u16) -> Option<&'a str> {
        self.0.iter().find(|pair| pair.0 == code).map(|pair| pair.1)
    }

    fn number_or(self, code: u16, absent: f64) -> Result<f64> {
        self.text(code).map_or(Ok(absent), number)
    }

    fn point(self, code: u16) -> Result<Point> {
        Ok(Point::new(self.number_or(code, 0.0)?, self.number_or(code + 10, 0.0)?))
    }

    fn flag(self, code: u16) -> Result<bool> {
        Ok(self.number_or(code, 0.0)? as i64 & 1 == 1)
    }
}

fn number(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.abs() < 1e12)
        .ok_or_else(|| damaged(&format!("{} is not a usable number", quoted(text))))
}

fn damaged(cause: &str) -> Error {
    Error::new(format!("the DXF is cut short or malformed: {cause}"))
        .with_hint("export it again, as ASCII DXF")
}

pub(super) fn read(text: &str) -> Result<Reading> {
    let (pairs, stored) = pairs(text)?;
    let entities: Vec<Entity> = pairs.chunk_by(|_, next| next.0 != 0).map(Entity).collect();
    let section = |name: &str| {
        let mut sections = entities.split(|entity| entity.kind() == "ENDSEC");
        sections
            .find(|section| {
                section
                    .first()
                    .is_some_and(|start| start.kind() == "SECTION" && start.text(2) == Some(name))
            })
            .unwrap_or_default()
    };
    let mut walk = Walk::default();
    for layer in section("TABLES").iter().filter(|entry| entry.kind() == "LAYER") {
        // A negative colour means that the layer is off, and flag 1 that it is frozen.
        if layer.number_or(62, 7.0)? < 0.0 || layer.flag(70)? {
            walk.hidden_layers.extend(layer.text(2).map(str::to_lowercase));
        }
    }
    for block in section("BLOCKS")
        .chunk_by(|_, next| next.kind() != "BLOCK")
        .filter(|block| block[0].kind() == "BLOCK")
    {
        walk.blocks.insert(block[0].text(2).unwrap_or_default().to_lowercase(), block);
    }
    let unit = section("HEADER").first().and_then(|header| declared_unit(*header));
    walk.entities(section("ENTITIES"), Affine::scale(unit.unwrap_or(1.0)), 0)?;

    let mut reading = Reading::of(walk.collector.finish());
    reading.record = (!stored.is_empty()).then(|| Record::from_json(&stored)).transpose()?;
    reading.notes.extend(
        unit.is_none().then(|| "The DXF declares no unit, so millimetres are assumed.".to_owned()),
    );
    reading.notes.extend((walk.splines > 0).then(|| {
        format!("{} splines were not read; export circles as circles or arcs.", walk.splines)
    }));
    Ok(reading)
}

/// Every code and value, and the settings that our own files keep in comments.
fn pairs(text: &str) -> Result<(Vec<Pair<'_>>, String)> {
    if text.starts_with("AutoCAD Binary") {
        return Err(Error::new("this is a binary DXF, which cannot be read")
            .with_hint("export it again, as ASCII DXF"));
    }
    let (mut pairs, mut stored) = (Vec::new(), String::new());
    let mut lines = text.trim_start().lines().map(str::trim);
    while let (Some(code), Some(value)) = (lines.next(), lines.next()) {
        match (
            code.parse().map_err(|_| damaged(&format!("{} is not a group code", quoted(code))))?,
            value,
        ) {
            (0, "EOF") => return Ok((pairs, stored)),
            (999, comment) => {
                stored += comment
                    .strip_prefix(RECORD_PREFIX)
                    .and_then(|part| part.strip_suffix('|'))
                    .unwrap_or_default()
            }
            pair => pairs.push(pair),
        }
    }
    Err(damaged("its end is missing"))
}

/// In millimetres.
fn declared_unit(header: Entity) -> Option<f64> {
    let value = header.0.windows(2).find(|pair| pair[0] == (9, "$INSUNITS"))?[1].1;
    let units = [
        ("1", INCH),
        ("2", 12.0 * INCH),
        ("4", 1.0),
        ("5", 10.0),
        ("6", 1000.0),
        ("9", INCH / 1000.0),
        ("13", 0.001),
        ("14", 100.0),
    ];
    units.into_iter().find(|(code, _)| *code == value).map(|(_, mm)| mm)
}

#[derive(Default)]
struct Walk<'a> {
    collector: Collector,
    budget: Budget,
    blocks: HashMap<String, &'a [Entity<'a>]>,
    hidden_layers: HashSet<String>,
    splines: usize,
}

impl<'a> Walk<'a> {
    fn entities(&mut self, entities: &'a [Entity<'a>], outer: Affine, depth: usize) -> Result<()> {
        if depth > limits::NESTING {
            return Err(over_limit(limits::NESTING, "levels of nesting"));
        }
        for group in entities.chunk_by(|_, next| next.kind() == "VERTEX") {
            let entity = group[0];
            // Even what is skipped costs time, and a block can be drawn without end.
            self.budget.spend(0, group.iter().map(|part| 1 + part.0.len() / 16).sum())?;
            let on_hidden_layer = !self.hidden_layers.is_empty()
                && entity
                    .text(8)
                    .is_some_and(|layer| self.hidden_layers.contains(&layer.to_lowercase()));
            // Code 60 hides an entity, and 67 puts it on a paper layout.
            if on_hidden_layer || entity.flag(60)? || entity.flag(67)? {
                continue;
            }
            // Flat entities seen from below, as a mirror command leaves them, have x reversed.
            let from_below =
                entity.number_or(230, 1.0)? < 0.0 && !["LINE", "ELLIPSE"].contains(&entity.kind());
            let transform = if from_below { outer * Affine::FLIP_X } else { outer };
            match entity.kind() {
                "INSERT" => self.insert(entity, transform, depth)?,
                "IMAGE" => self.collector.add_image(),
                "SPLINE" => self.splines += 1,
                _ => self.collector.add(
                    &(transform * outline(group)?),
                    INK,
                    EVERYWHERE,
                    &mut self.budget,
                )?,
            }
        }
        Ok(())
    }

    fn insert(&mut self, insert: Entity, outer: Affine, depth: usize) -> Result<()> {
        let name = insert.text(2).unwrap_or_default();
        let block = *self.blocks.get(&name.to_lowercase()).ok_or_else(|| {
            damaged(&format!("it uses a block {} that it does not define", quoted(name)))
        })?;
        let placed = outer
            * Affine::translate(insert.point(10)?.to_vec2())
            * Affine::rotate(insert.number_or(50, 0.0)?.to_radians());
        let sized =
            Affine::scale_non_uniform(insert.number_or(41, 1.0)?, insert.number_or(42, 1.0)?)
                * Affine::translate(-block[0].point(10)?.to_vec2());
        let spacing = Vec2::new(insert.number_or(44, 0.0)?, insert.number_or(45, 0.0)?);
        let (columns, rows) = (
            insert.number_or(70, 1.0)?.max(1.0) as u32,
            insert.number_or(71, 1.0)?.max(1.0) as u32,
        );
        for (column, row) in (0..columns).flat_map(|column| (0..rows).map(move |row| (column, row)))
        {
            let offset =
                Affine::translate((spacing.x * f64::from(column), spacing.y * f64::from(row)));
            self.entities(block, placed * offset * sized, depth + 1)?;
        }
        Ok(())
    }
}

/// Empty for anything that is not a line or a curve. `group` is an entity and its vertices.
fn outline(group: &[Entity]) -> Result<BezPath> {
    let entity = group[0];
    let round = |to_place: Affine, start: f64, end: f64| {
        let sweep = TAU - (start - end).rem_euclid(TAU) % (TAU - 1e-6);
        to_place * unit_arc(start.rem_euclid(TAU), sweep)
    };
    let centred = || Ok(Affine::translate(entity.point(10)?.to_vec2()));
    Ok(match entity.kind() {
        "LINE" => shapes::line(entity.point(10)?, entity.point(11)?),
        "CIRCLE" => round(centred()? * Affine::scale(entity.number_or(40, 0.0)?), 0.0, 0.0),
        "ARC" => round(
            centred()? * Affine::scale(entity.number_or(40, 0.0)?),
            entity.number_or(50, 0.0)?.to_radians(),
            entity.number_or(51, 0.0)?.to_radians(),
        ),
        "ELLIPSE" => {
            let major = entity.point(11)?.to_vec2();
            let minor =
                major.turn_90() * entity.number_or(40, 1.0)? * entity.number_or(230, 1.0)?.signum();
            round(
                centred()? * Affine::new([major.x, major.y, minor.x, minor.y, 0.0, 0.0]),
                entity.number_or(41, 0.0)?,
                entity.number_or(42, 0.0)?,
            )
        }
        "LWPOLYLINE" => polyline(
            entity.0.chunk_by(|_, next| next.0 != 10).skip(1).map(Entity),
            entity.flag(70)?,
        )?,
        "POLYLINE" => polyline(group[1..].iter().copied(), entity.flag(70)?)?,
        _ => BezPath::new(),
    })
}

fn unit_arc(start: f64, sweep: f64) -> BezPath {
    Arc::new(Point::ZERO, Vec2::splat(1.0), start, sweep, 0.0).path_elements(3e-4).collect()
}

/// A vertex's bulge is the tangent of a quarter of the angle that the next side turns through.
fn polyline<'a>(vertices: impl Iterator<Item = Entity<'a>>, closed: bool) -> Result<BezPath> {
    let mut vertices = vertices
        .map(|vertex| Ok((vertex.point(10)?, vertex.number_or(42, 0.0)?)))
        .collect::<Result<Vec<_>>>()?;
    vertices.extend(vertices.first().copied().filter(|_| closed));
    let mut path = shapes::polyline(vertices.first().map(|vertex| vertex.0));
    for side in vertices.windows(2) {
        let ((from, bulge), (to, _)) = (side[0], side[1]);
        if bulge.abs() < 1e-6 || from == to {
            path.line_to(to);
        } else {
            let centre = from.midpoint(to) + (to - from).turn_90() * (1.0 / bulge - bulge) / 4.0;
            let arc = Affine::translate(centre.to_vec2())
                * Affine::scale(centre.distance(from))
                * unit_arc((from - centre).atan2(), 4.0 * bulge.atan());
            path.extend(arc.iter().skip(1));
        }
        // Curves multiply, so a polyline is stopped before it is whole.
        check_segments(path.elements().len())?;
    }
    Ok(path)
}

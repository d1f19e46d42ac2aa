//! Reads STL and 3MF back, with parsers that did not write them.

use std::collections::HashSet;
use std::io::{Cursor, Read};

pub type Triangle = [[f64; 3]; 3];

/// By the layout in the format's specification. Also holds each normal to its triangle.
pub fn from_stl(bytes: &[u8]) -> Vec<Triangle> {
    let count = u32::from_le_bytes(bytes[80..84].try_into().unwrap()) as usize;
    assert_eq!(bytes.len(), 84 + 50 * count);
    let triangle = |record: &[u8]| {
        let number = |at: usize| f32::from_le_bytes(record[4 * at..][..4].try_into().unwrap());
        let [normal, a, b, c] = [0, 3, 6, 9].map(|at| [0, 1, 2].map(|n| number(at + n).into()));
        let facing = area_vector(&[a, b, c]);
        assert!((dot(normal, facing) / dot(facing, facing).sqrt() - 1.0).abs() < 1e-5);
        [a, b, c]
    };
    bytes[84..].chunks(50).map(triangle).collect()
}

/// The XML that a 3MF's relationships point to.
pub fn model_of(bytes: &[u8]) -> String {
    let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).unwrap();
    let mut part = |name: &str| {
        let mut text = String::new();
        zip.by_name(name).unwrap().read_to_string(&mut text).unwrap();
        text
    };
    roxmltree::Document::parse(&part("[Content_Types].xml")).unwrap();
    let links = part("_rels/.rels");
    let links = roxmltree::Document::parse(&links).unwrap();
    part(&links.descendants().find_map(|link| link.attribute("Target")).unwrap()[1..])
}

pub fn from_3mf(bytes: &[u8]) -> Vec<Triangle> {
    let xml = model_of(bytes);
    let model = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(model.root_element().attribute("unit"), Some("millimeter"));
    let all = |tag: &'static str, keys: [&'static str; 3]| {
        let nodes = model.descendants().filter(move |node| node.has_tag_name(tag));
        nodes.map(move |node| keys.map(|key| node.attribute(key).unwrap().parse::<f32>().unwrap()))
    };
    let vertices: Vec<_> = all("vertex", ["x", "y", "z"]).map(|at| at.map(f64::from)).collect();
    all("triangle", ["v1", "v2", "v3"]).map(|ids| ids.map(|id| vertices[id as usize])).collect()
}

/// Every edge is run once in each direction, so two triangles share it and face the same way.
#[track_caller]
pub fn assert_watertight(mesh: &[Triangle]) {
    let mut edges = HashSet::new();
    for triangle in mesh {
        let [a, b, c] = triangle.map(|corner| corner.map(f64::to_bits));
        assert!(
            [(a, b), (b, c), (c, a)].into_iter().all(|edge| edges.insert(edge)),
            "{triangle:?}"
        );
    }
    assert!(edges.iter().all(|&(from, to)| from != to && edges.contains(&(to, from))));
}

/// Negative if the mesh is inside out.
pub fn volume(mesh: &[Triangle]) -> f64 {
    mesh.iter().map(|triangle| dot(triangle[0], area_vector(triangle)) / 3.0).sum()
}

/// The far corner of a mesh that starts at the origin.
#[track_caller]
pub fn size(mesh: &[Triangle]) -> [f64; 3] {
    [0, 1, 2].map(|axis| {
        let along = || mesh.iter().flatten().map(|corner| corner[axis]);
        assert_eq!(along().fold(f64::MAX, f64::min), 0.0);
        along().fold(0.0, f64::max)
    })
}

/// A triangle's corners, and the places where it strays furthest from a curve.
pub fn samples(&[a, b, c]: &Triangle) -> [[f64; 3]; 7] {
    let mean = |of: &[[f64; 3]]| {
        [0, 1, 2].map(|axis| of.iter().map(|at| at[axis]).sum::<f64>() / of.len() as f64)
    };
    [a, b, c, mean(&[a, b]), mean(&[b, c]), mean(&[c, a]), mean(&[a, b, c])]
}

fn area_vector([a, b, c]: &Triangle) -> [f64; 3] {
    [(1, 2), (2, 0), (0, 1)]
        .map(|(i, j)| ((b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i])) / 2.0)
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// The triangles above the bed that face down at more than 45° from upright.
pub fn overhangs(mesh: &[Triangle]) -> Vec<Triangle> {
    let is_one = |triangle: &&Triangle| {
        let facing = area_vector(triangle);
        triangle.iter().any(|corner| corner[2] > 0.0)
            && -facing[2] > 0.71 * dot(facing, facing).sqrt()
    };
    mesh.iter().filter(is_one).copied().collect()
}

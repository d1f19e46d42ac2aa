//! Binary STL. The format has no unit, and no room for settings.

use stl_io::{Triangle, Vector};

use crate::machining::Mesh;

/// A reader takes a file that starts with "solid" for text.
pub(crate) const HEADER: &[u8] = b"Boardwright, in millimetres";
const HEADER_BYTES: usize = 80;
const TRIANGLE_BYTES: u64 = 50;

pub(crate) fn write(mesh: &Mesh) -> Vec<u8> {
    let vertices = mesh.vertices();
    let triangles = mesh.triangles.iter().map(|triangle| {
        let corners = triangle.map(|vertex| vertices[vertex]);
        Triangle { normal: Vector(normal(corners)), vertices: corners.map(Vector) }
    });
    let mut bytes = Vec::new();
    stl_io::write_stl(&mut bytes, triangles).expect("writing to memory cannot fail");
    bytes[..HEADER.len()].copy_from_slice(HEADER);
    bytes
}

/// Binary or text, from any program.
pub(crate) fn is_one(bytes: &[u8]) -> bool {
    let after_header = bytes.get(HEADER_BYTES..).and_then(<[u8]>::split_first_chunk);
    let is_binary = after_header.is_some_and(|(count, triangles)| {
        u64::from(u32::from_le_bytes(*count)) * TRIANGLE_BYTES == triangles.len() as u64
    });
    is_binary || bytes.starts_with(HEADER) || bytes.starts_with(b"solid ")
}

fn normal([a, b, c]: [[f32; 3]; 3]) -> [f32; 3] {
    let from_a = |to: [f32; 3]| [0, 1, 2].map(|axis| f64::from(to[axis]) - f64::from(a[axis]));
    let (u, v) = (from_a(b), from_a(c));
    let cross = [(1, 2), (2, 0), (0, 1)].map(|(i, j)| u[i] * v[j] - u[j] * v[i]);
    let length = cross.iter().map(|part| part * part).sum::<f64>().sqrt();
    cross.map(|part| (part / length) as f32)
}

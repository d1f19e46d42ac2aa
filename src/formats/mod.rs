//! One file a format: a drawing and its settings in, bytes out. None knows a game or a sheet.

pub(crate) mod pdf;
mod record;
pub(crate) mod svg;

pub(crate) use record::Record;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Pdf,
}

impl Format {
    pub const ALL: [Self; 2] = [Self::Svg, Self::Pdf];

    /// Also the file's extension.
    pub fn name(self) -> &'static str {
        ["svg", "pdf", "dxf", "gcode", "csv"][self as usize]
    }
}

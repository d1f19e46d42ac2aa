//! One file a format: a drawing and its settings in, bytes out. None knows a game or a sheet.

pub(crate) mod csv;
pub(crate) mod dxf;
pub(crate) mod gcode;
pub(crate) mod pdf;
pub(crate) mod png;
mod record;
pub(crate) mod stl;
pub(crate) mod svg;
pub(crate) mod three_mf;

pub(crate) use record::{PanelRecord, Record};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Svg,
    Pdf,
    Png,
    Dxf,
    Gcode,
    Csv,
    Stl,
    ThreeMf,
}

impl Format {
    pub const ALL: [Self; 8] = [
        Self::Svg,
        Self::Pdf,
        Self::Png,
        Self::Dxf,
        Self::Gcode,
        Self::Csv,
        Self::Stl,
        Self::ThreeMf,
    ];

    /// Also the file's extension.
    pub fn name(self) -> &'static str {
        ["svg", "pdf", "png", "dxf", "gcode", "csv", "stl", "3mf"][self as usize]
    }

    pub fn is_for_machines(self) -> bool {
        !matches!(self, Self::Svg | Self::Pdf | Self::Png)
    }
}

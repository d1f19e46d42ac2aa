//! What a file of an earlier version meant by the settings that it leaves out.

use super::layers::Layers;
use super::resolve::{kind_of_piece, material, resolve, thickness};
use super::settings::{Allowance, Depth, Key, LayerColour, LayoutWord, Settings};
use super::{Design, Material, Method, Piece};
use crate::Error;
use crate::games::{Layout, SWEDISH};
use crate::geometry::{EPSILON, INCH, Length};
use crate::message::message;
use crate::rgb::Rgb;

impl Layers {
    fn is_up_to(&self, last: u32) -> bool {
        self.version.is_some_and(|version| version <= last)
    }

    /// With those defaults of the file's own version that decide what the board is.
    pub(super) fn migrated(&self, mut merged: Settings) -> Settings {
        if self.version == Some(1) && self.leaves_the_layout_unsaid() {
            merged.layout = LayoutWord::of(&Layout::EARLY_CROSS);
        }
        merged.pitch = merged.pitch.or_else(|| self.earlier_pitch(&merged));
        if self.routes_laser_stock() {
            merged.method = Some(Method::Router);
        }
        if self.has_one_layer(&merged) {
            let sheet = merged.thickness.unwrap_or(Length::inches(thickness(&merged) / INCH));
            merged.depth = Some(Depth::Blind(sheet));
        }
        // Counting a spur could refuse a two-sided board whose stock is bought. It gets a warning.
        if self.is_up_to(3) && self.file.back.is_some_and(|back| back.0.is_some()) {
            merged.spur = merged.spur.or(Some(Allowance(Length::millimetres(0.0))));
        }
        merged
    }

    /// Up to version 3, laser stock had one pierced layer for pegs too.
    fn has_one_layer(&self, merged: &Settings) -> bool {
        self.is_up_to(3)
            && [material(&self.file), material(merged)] == [Material::Laser; 2]
            && matches!(kind_of_piece(merged), Piece::Peg { .. })
            && merged.depth.and_then(Depth::blind).is_none()
    }

    /// A cutting file is judged by the colours, speeds and heights that it was made with. A board
    /// file that is made again gets today's, which are safer.
    pub(super) fn as_it_was_made(&self, mut design: Design) -> Design {
        if self.is_stored && self.is_up_to(3) {
            let machine = &mut design.machine;
            let or = |given: &Option<LayerColour>, then| given.as_ref().map_or(then, |it| it.0.rgb);
            machine.inks.outline = or(&self.file.outline_colour, Rgb(255, 0, 0));
            machine.inks.hole = or(&self.file.hole_colour, Rgb(0, 0, 255));
            machine.inks.score = or(&self.file.score_colour, Rgb(0, 160, 0));
            machine.router.default_rpm = 12_000;
            machine.router.fastest_fed_rpm = 12_000;
            machine.clamp_height = machine.safe_height;
            design.has_early_lettering = true;
        }
        design
    }

    /// Up to version 2, a rectangle kept the square's whole border along its shorter way too.
    fn earlier_pitch(&self, merged: &Settings) -> Option<Length> {
        let is_earlier = self.is_up_to(2) && self.flags.size.is_none();
        let size = merged.size.filter(|size| is_earlier && size.height.is_some())?;
        let Design { board, blank, pitch, .. } = resolve(merged).ok()?;
        let border = (board.pitches_across - (2.0 * board.reach() - 1e-4).ceil()) / 2.0;
        Some(Length { mm: blank.pitch_with_border(&board, border), ..size.width })
            .filter(|it| it.mm < pitch - EPSILON)
    }

    /// Up to version 2, a tool alone put laser stock on a router.
    fn routes_laser_stock(&self) -> bool {
        let Self { file, flags, .. } = self;
        self.is_up_to(2)
            && (file.material, file.method, flags.method) == (Some(Material::Laser), None, None)
            && flags.material.is_none_or(|material| material == Material::Laser)
            && file.tool.is_some()
    }

    /// About what an earlier version of the format meant by the same lines.
    pub fn version_warnings(&self) -> Vec<Error> {
        let routed = Error::new(message!(
            "this file is of an earlier version and has a ",
            Key::Tool,
            ", so its programs are a router's; never run them on a laser"
        ))
        .with_hint("for a laser, take the tool out of the file")
        .about(Key::Tool);
        self.layout_warning()
            .into_iter()
            .chain(self.routes_laser_stock().then_some(routed))
            .collect()
    }

    fn leaves_the_layout_unsaid(&self) -> bool {
        let all = self.written().over(&self.built_in);
        all.game == Some(&SWEDISH) && all.layout.is_none() && all.track.is_none()
    }

    /// For whoever has drilled a Swedish board already, or is about to drill the early one.
    fn layout_warning(&self) -> Option<Error> {
        const HOOKS: &str = "whose homes bend the arms into a shape that recalls a swastika";
        let warning = match self.version {
            Some(1) if self.leaves_the_layout_unsaid() => Error::new(format!(
                "this file is of version 1, so it keeps the early cross, {HOOKS}"
            ))
            .with_hint("unless you have drilled already, add the line layout = \"cross\""),
            None if self.leaves_the_layout_unsaid() => Error::new(
                "the homes are now in the corners; add layout = \"early-cross\" to the file if you \
                 have drilled them beside the arms, or version = 4 to hide this",
            ),
            _ if self.design().is_ok_and(|design| design.layout == Layout::EARLY_CROSS) => {
                Error::new(format!("this is the early cross, {HOOKS}")).with_hint(message!(
                    "unless you have drilled already, use ",
                    Key::Layout.to("cross")
                ))
            }
            _ => return None,
        };
        Some(warning.about(Key::Layout))
    }
}

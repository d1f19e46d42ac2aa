//! Writing a board file.

use super::board_file::{VERSION, toml_string};
use super::settings::{KEYS, Kind, Settings, split_key};
use super::{Design, Material, Palette, Piece, Surface};
use crate::games::Colour;
use crate::geometry::{Length, decimal};

/// The given settings alone.
pub(super) fn bare(settings: &Settings) -> String {
    let lines = KEYS.iter().filter_map(|&(key, _)| {
        Some(format!("{key} = {}\n", literal(key, &settings.get(key)?.spelled())))
    });
    format!("version = {VERSION}\n{}", lines.collect::<String>())
}

/// The given settings, and as comments the ones that follow from them.
pub(super) fn commented(settings: &Settings, design: &Design) -> String {
    let mut text = format!(
        "# {}.\n# Make it with: boardwright make THIS-FILE.toml\n# A line that starts with # \
         shows a default. Remove the # to set it yourself.\n\nversion = {VERSION}\n",
        design.summary(design.units)
    );
    let mut table = "";
    for &(key, _) in KEYS {
        let (home, leaf) = split_key(key);
        let given = settings.get(key).map(|value| literal(key, &value.spelled()));
        let described = describe(key, design);
        let assignment = match (&given, &described) {
            (Some(value), _) => format!("{leaf} = {value}"),
            (None, Some((value, _))) => format!("# {leaf} = {}", literal(key, value)),
            (None, None) => continue,
        };
        if home != table {
            table = home;
            text += &format!("\n[{table}]\n");
        }
        let remark = described.map_or("", |(_, remark)| remark);
        text += &if remark.is_empty() {
            format!("{assignment}\n")
        } else {
            format!("{assignment:<29} # {remark}\n")
        };
    }
    text
}

pub(super) fn in_force(design: &Design) -> Vec<(&'static str, String)> {
    KEYS.iter().filter_map(|&(key, _)| Some((key, describe(key, design)?.0))).collect()
}

fn literal(key: &str, value: &str) -> String {
    let is_bare = KEYS
        .iter()
        .any(|&(known, kind)| known == key && matches!(kind, Kind::Switch | Kind::Spindle));
    if is_bare { value.into() } else { toml_string(value) }
}

/// A setting's present value, and what it means. `None` where it does not apply.
fn describe(key: &str, design: &Design) -> Option<(String, &'static str)> {
    let length = |mm: f64| {
        let exact = Length { mm, units: design.units }.to_string();
        let metric = Length::millimetres(mm).to_string();
        if exact.len() > 9 && metric.len() < exact.len() { metric } else { exact }
    };
    let speed = |feed| format!("{}mm/min", decimal(feed, 1));
    let (machine, bore) = (&design.machine, design.bore);
    let drilled = design.material != Material::Laser;
    let (value, remark) = match split_key(key) {
        ("", "game") => (design.game.key.into(), "star or swedish"),
        ("", "title") => (design.title.clone(), "printed on the board"),
        ("", "material") => {
            (design.material.name().into(), "wallboard, plywood, wood, laser or paper")
        }
        ("", "size") => (length(design.size), "the side of the square blank"),
        ("", "pitch") => (length(design.pitch), "from one hole's centre to the next"),
        ("", "piece") if design.is_paper() => (
            length(design.piece_width),
            "the counter: a length, or checker, quarter, penny, 1-euro",
        ),
        ("", "piece") => (length(design.piece_width), "across a marble, or a peg's head"),
        ("", "hole") => (
            length(if machine.tool == Some(bore.cutter) { design.hole() } else { bore.cutter }),
            "follows from the piece",
        ),
        ("colors", "middle") => (
            design
                .palette
                .chosen(Surface::Middle)
                .map_or(Palette::PAPER_MIDDLE, |paint| paint.rgb)
                .hex(),
            "the shared ground; wood is left bare unless this is set",
        ),
        ("colors", "ink") => (design.palette.ink().hex(), "the lines"),
        ("colors", name) => {
            let colour: Colour =
                name.parse().ok().filter(|colour| design.game.colours.contains(colour))?;
            (
                design.palette.player(colour).hex(),
                if colour == Colour::Red {
                    "a hex code, or a CSS name such as \"maroon\""
                } else {
                    ""
                },
            )
        }
        ("house-rules", name) => {
            let rule = design.game.house_rule(name).ok()?;
            (design.house_rules.has(rule).to_string(), rule.wording)
        }
        _ if design.is_paper() => return None,
        ("", "shank") => match design.piece {
            Piece::Peg { shank } => (length(shank), "across a peg's stem; sets the hole"),
            _ => return None,
        },
        ("", "thickness") => (length(design.thickness), "measure your stock"),
        ("", "depth") if drilled => (
            if bore.through { "through".into() } else { length(bore.depth) },
            "a length, or through",
        ),
        ("", "frame") => (
            design.frame.map_or("none".into(), length),
            "the square strip underneath: a length, or none",
        ),
        ("", "bit") if drilled => (bore.bit.name().into(), "flat, twist or ball"),
        ("", "spur") if drilled => (length(bore.spur), "the length of a flat bit's centre spur"),
        ("machine", "tool") => {
            (length(machine.tool.unwrap_or(bore.cutter)), "the router cutter's diameter")
        }
        ("machine", "kerf") => {
            (Length::millimetres(machine.kerf).to_string(), "the whole width of a laser's cut")
        }
        ("machine", "bushing") => {
            (length(machine.bushing), "across the guide bushing, for the jig")
        }
        ("machine", "feed") => (speed(machine.feed), "sideways, while cutting"),
        ("machine", "plunge-feed") => (speed(machine.plunge_feed), "straight down"),
        ("machine", "spindle") => (machine.spindle.to_string(), "revolutions a minute"),
        ("machine", "safe-height") => (
            Length::millimetres(machine.safe_height).to_string(),
            "above the stock; it must clear the clamps",
        ),
        ("machine", "step-down") => {
            (Length::millimetres(machine.step_down).to_string(), "each peck, or turn of a helix")
        }
        ("machine", "origin") => {
            (machine.origin.name().into(), "X0 Y0: centre, or corner (front left)")
        }
        ("machine", "cut-outline") => (
            machine.cut_outline.to_string(),
            "whether G-code also cuts the board out, leaving tabs",
        ),
        ("machine", "outline-color") => {
            (machine.outline_colour.hex(), "layer colours in the laser SVG and the DXF")
        }
        ("machine", "hole-color") => (machine.hole_colour.hex(), ""),
        ("machine", "score-color") => (machine.score_colour.hex(), ""),
        _ => return None,
    };
    Some((value, remark))
}

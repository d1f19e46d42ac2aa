//! What to try when a rule of fit is broken, on the front or between the two faces.

use super::{Test, size};
use crate::design::fit::Dimension;
use crate::design::layers::Layers;
use crate::design::resolve::WIDEST_HOLE;
use crate::design::settings::Settings;
use crate::design::{
    Blank, Design, Finding, Key, Material, Method, Piece, Trial, back, board_file, fit, stock,
};
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH, Length};
use crate::message::Change;

/// How many steps either way to look along one setting.
const REACH: i32 = 160;
/// How many findings in a row are cured by settings that the user left out.
const MOST_CHANGES: usize = 5;
const MOST_SHALLOWER: usize = 64;
/// Smaller marbles are beads, and are never suggested as a cure.
const SMALLEST_MARBLE_MM: f64 = 9.0;

impl Trial {
    /// Clears a finding about the front of `design`, which is this trial's, and breaks nothing.
    pub(in crate::design) fn curing(&self, design: &Design, finding: &Finding) -> Option<Self> {
        let on_bed = |changed: &Design| changed.keeps_to_bed(design);
        let clean = |design: &Design| on_bed(design) && fit::judge(design).is_empty();
        let rolls_off = |design: &Design| {
            fit::judge(design).iter().any(|other| other.kind == Fault::MarbleRollsOff)
        };
        let rolled_off = rolls_off(design);
        let cured = |design: &Design| {
            fit::judge(design).iter().all(|other| !other.refuses && other.kind != finding.kind)
                && (rolled_off || !rolls_off(design))
                && on_bed(design)
        };
        let given = self.recipe.layers.merged();
        let single = |test: Test| {
            let changes = finding.cures.iter().flat_map(|&cure| nearby(&given, design, cure));
            self.first(changes, |trial| trial.gives(test))
        };
        let lacks_floor =
            matches!(finding.kind, Fault::NoFloor | Fault::ThinFloor) && !design.has_bowls();
        let through = |test: Test| {
            self.first(lacks_floor.then(|| [Key::Depth.to("through")]), |trial| trial.gives(test))
        };
        // Unless a chosen depth is to blame, the stock is too thin for the spur, and a narrower hole
        // would only hold the piece worse.
        let spur_is_to_blame = lacks_floor && given.spur.is_some() && given.depth.is_none();
        // Hardboard and thin plywood are not sold thick enough for storage.
        let thicker_stock = (finding.kind == Fault::StorageTooDeep && given.thickness.is_none())
            .then(|| [Key::Material.to("wood")]);
        if finding.kind == Fault::NoSuchBox {
            return self.on_a_box(design, &cured);
        }
        spur_is_to_blame
            .then(|| through(&clean).or_else(|| through(&cured)))
            .flatten()
            .or_else(|| self.first(thicker_stock, |trial| trial.gives(&cured)))
            .or_else(|| self.changing_what_was_left_out(finding).filter(|it| it.gives(&clean)))
            .or_else(|| single(&clean))
            .or_else(|| through(&clean))
            .or_else(|| single(&cured))
            .or_else(|| self.nearer_the_built_in(&cured))
            .or_else(|| finding.refuses.then(|| self.filling_the_bed(design))?)?
            .suiting_the_back(design)
    }

    /// The nearest board that can be a lid, or else the same one with no box.
    fn on_a_box(&self, design: &Design, test: Test) -> Option<Self> {
        let plainer: Vec<Change> = [
            (design.blank.corner > 0.0).then(|| Key::Corner.to(Length::inches(0.0))),
            design.back.as_ref().map(|_| Key::Back.to("none")),
        ]
        .into_iter()
        .flatten()
        .collect();
        let shaped = |shape| [plainer.clone(), vec![Key::Shape.to(shape)]].concat();
        let tries =
            [plainer.clone(), shaped("octagon"), shaped("square"), vec![Key::Box.to(false)]];
        tries.into_iter().find_map(|changes| self.fewest(changes, test))
    }

    /// Keeps all that the user gave, and cures one finding after another with the other settings:
    /// whoever owns golf balls needs a larger board and larger holes, and no marbles.
    fn changing_what_was_left_out(&self, first: &Finding) -> Option<Self> {
        let written = self.recipe.written();
        let is_left_out = |cure: &&Dimension| match cure {
            // Either one sets the other.
            Dimension::Size => !written.has(Key::Size) && !written.has(Key::Pitch),
            _ => !written.has(cure.key()),
        };
        let mut trial = self.clone();
        let mut finding = first.clone();
        for _ in 0..MOST_CHANGES {
            let design = trial.design()?;
            let given = trial.recipe.layers.merged();
            let before: Vec<Fault> = fit::judge(&design).iter().map(|it| it.kind).collect();
            let is_gone =
                |design: &Design| fit::judge(design).iter().all(|it| it.kind != finding.kind);
            let adds_nothing = |design: &Design| {
                fit::judge(design)
                    .iter()
                    .all(|it| it.kind != finding.kind && before.contains(&it.kind))
            };
            let first = |test: Test| {
                let cures = finding.cures.iter().filter(is_left_out);
                trial.first(cures.flat_map(|&cure| nearby(&given, &design, cure)), |it| {
                    it.gives(test)
                })
            };
            trial = first(&adds_nothing).or_else(|| first(&is_gone))?;
            match fit::judge(&trial.design()?).into_iter().next() {
                Some(next) => finding = next,
                None => return Some(trial),
            }
        }
        None
    }

    /// When no one setting will do: goes to a design known to work, and undoes all that it can.
    fn nearer_the_built_in(&self, test: Test) -> Option<Self> {
        let design = self.design()?;
        let mut known = Layers::built_in(&board_file::nearest_built_in(&design)).ok()?;
        known.flags.material = (design.piece == Piece::Marble).then(|| design.stock.material());
        let mut known = known.design().ok()?;
        // The pieces keep their ordinary room, whatever the board's own spacing.
        known.pitch /= design.board.closest;
        let shape = design.blank.shape;
        known.blank = Blank::regular(shape, known.pitch * shape.pitches_across(&design.board));
        let values = Settings::in_force(&known);
        let wooden =
            [Key::Tool, Key::Spur, Key::Bit, Key::Frame, Key::Depth, Key::Thickness, Key::Material];
        let keys = [Key::Pitch, Key::Hole]
            .into_iter()
            .chain(wooden.into_iter().filter(|_| !design.is_paper()))
            .chain([Key::Shank, Key::Piece, Key::Size]);
        self.fewest(keys.filter_map(|key| Some(key.to(values.spelled(key)?))).collect(), test)
    }

    /// Where the bed rules out the built-in board: the largest that it takes, with the built-in's
    /// holes if the present ones will not do.
    fn filling_the_bed(&self, design: &Design) -> Option<Self> {
        let [width, depth] = design.machine.bed?;
        let largest = |trial: &Self| trial.largest_up_to(width.min(depth), &Design::fits_bed);
        largest(self).or_else(|| largest(&self.nearer_the_built_in(&Design::can_be_made)?))
    }

    /// With whatever more the back needs, once the front is no longer as it was `before`.
    pub(super) fn suiting_the_back(self, before: &Design) -> Option<Self> {
        if self.gives(&Design::back_can_be_made) {
            Some(self)
        } else {
            self.clearing(Fault::NoFloor, before)
        }
    }

    /// Clears a finding about the back.
    pub(in crate::design) fn curing_the_back(&self, fault: Fault) -> Option<Self> {
        let design = self.design()?;
        let one_sided =
            || self.first([[Key::Back.to("none")]], |trial| trial.gives(&Design::can_be_made));
        self.clearing(fault, &design).or_else(one_sided)
    }

    /// Nothing is then refused, no floor is thin, and the back is clear of `fault`.
    fn clearing(&self, fault: Fault, before: &Design) -> Option<Self> {
        let is_harmless =
            |found: &Finding| !found.refuses && ![fault, Fault::ThinFloor].contains(&found.kind);
        let test = |design: &Design| {
            design.keeps_to_bed(before)
                && design.can_be_made()
                && back::judge(design).iter().all(is_harmless)
        };
        if self.design()?.is_paper() {
            return self.first([[Key::Back.to("none")]], |trial| trial.gives(&test));
        }
        let blind = self.drilled_blind()?;
        let front = blind.design()?;
        // Shallower holes save the wood that the user has, if the pieces still sit well in them.
        let given = blind.recipe.layers.merged();
        let written = self.recipe.written();
        let shallower = [Dimension::Depth, Dimension::Hole]
            .into_iter()
            .filter(|it| written.has(Key::Thickness) || !written.has(it.key()))
            .flat_map(|it| nearby(&given, &front, it).take(MOST_SHALLOWER));
        let is_sound = |design: &Design| design.finding_count() == 0 && test(design);
        if !test(&front)
            && let Some(found) = blind.first(shallower, |trial| trial.gives(&is_sound))
        {
            return Some(found);
        }
        let same_pieces = board_file::nearest_built_in(&Design {
            game: front.back.as_ref()?.game,
            ..front.clone()
        });
        let larger = size::larger(&front, front.units.pick(INCH / 2.0, 10.0)).take(REACH as usize);
        let changes = [vec![], vec![Key::Back.to(same_pieces)], vec![Key::BackLayout.to("ring")]]
            .into_iter()
            .chain(larger.map(Vec::from));
        changes
            .filter_map(|changes| blind.with(&changes))
            .find_map(|trial| trial.thick_enough(&test))
    }

    /// In stock that comes thick, with blind holes and no frame.
    fn drilled_blind(&self) -> Option<Self> {
        let mut trial = self.clone();
        let design = self.design()?;
        if [Material::Laser, Material::HARDBOARD].contains(&design.stock.material()) {
            let stock = if design.piece == Piece::Marble { "plywood" } else { "wood" };
            let by_laser = self.recipe.written().method == Some(Method::Laser);
            trial = trial.with(&[Key::Material.to(stock)])?;
            trial = trial.with(by_laser.then(|| Key::Method.to("router")).as_slice())?;
        }
        if trial.design()?.stock.bore().through {
            // A change cannot take `through` away, so it gives the depth that ample stock would have.
            let mut ample = trial.recipe.layers.without(&[Key::Depth]);
            (ample.flags.depth, ample.flags.thickness) = (None, Some(Length::inches(2.0)));
            let ample = ample.design().ok()?;
            trial = trial.with(&[Key::Depth.to(ample.length(ample.stock.bore().depth))])?;
        }
        trial.with(trial.design()?.stock.frame().map(|_| Key::Frame.to("none")).as_slice())
    }

    /// With the thinnest standard stock that passes, if the present one does not.
    fn thick_enough(&self, test: Test) -> Option<Self> {
        let design = self.design()?;
        if test(&design) {
            return Some(self.clone());
        }
        let units = self.recipe.layers.merged().thickness.map_or(design.units, |given| given.units);
        let thicker = stock::standard_thicknesses(units)
            .into_iter()
            .filter(|&mm| mm > design.stock.thickness() + EPSILON);
        let changes: Vec<_> = thicker.map(|mm| [Key::Thickness.to(Length { mm, units })]).collect();
        // If the thickest fails, thickness is not what is wrong.
        self.first(changes.last(), |trial| trial.gives(test))?;
        self.first(changes, |trial| trial.gives(test))
    }
}

/// Round values for one setting, nearest to its present value first.
fn nearby(
    given: &Settings,
    design: &Design,
    dimension: Dimension,
) -> impl Iterator<Item = [Change; 1]> {
    // Whoever gave a pitch and no size is answered with a pitch.
    let gave_pitch = given.size.is_none() && given.pitch.is_some();
    let dimension =
        if dimension == Dimension::Size && gave_pitch { Dimension::Pitch } else { dimension };
    let stock = design.stock;
    let pegs = matches!(design.piece, Piece::Peg { .. });
    let drills = if pegs { (1.0 / 64.0, 0.1) } else { (1.0 / 16.0, 1.0) };
    let (now, (inch_step, mm_step), written) = match dimension {
        Dimension::Size => {
            (design.blank.width(), (1.0 / 2.0, 10.0), given.size.map(|size| size.width))
        }
        Dimension::Pitch => (design.pitch, (1.0 / 32.0, 0.5), given.pitch),
        Dimension::Hole => (stock.bore().cutter, drills, given.hole),
        Dimension::Shank => (stock.bore().cutter, drills, given.shank.and_then(|shank| shank.0)),
        Dimension::Tool => (stock.bore().cutter, (1.0 / 16.0, 1.0), given.tool),
        Dimension::Piece => {
            (design.piece_width, (1.0 / 16.0, 1.0), given.piece.map(|piece| piece.width))
        }
        Dimension::Depth => {
            (stock.bore().depth, (1.0 / 64.0, 0.5), given.depth.and_then(|depth| depth.blind()))
        }
        Dimension::Thickness => (stock.thickness(), (1.0 / 16.0, 1.0), given.thickness),
        Dimension::Frame => {
            (stock.frame().unwrap_or(0.0), (1.0 / 8.0, 3.0), given.frame.and_then(|frame| frame.0))
        }
    };
    let units = written.map_or(design.units, |length| length.units);
    let step = units.pick(inch_step * INCH, mm_step);
    let middle = (now / step).round() as i32;
    // Small values are always in reach, however wild the present one.
    let counts = (1..=REACH).chain((middle - REACH).max(REACH + 1)..=middle + REACH);
    let mut values: Vec<f64> = counts.map(|count| f64::from(count) * step).collect();
    if dimension == Dimension::Piece && design.piece == Piece::Marble {
        // A marble that is barely wider than its hole would jam in it.
        let for_the_hole =
            given.hole.filter(|_| !design.has_bowls()).map_or(0.0, |hole| hole.mm / WIDEST_HOLE);
        values.retain(|&mm| mm >= SMALLEST_MARBLE_MM.max(for_the_hole) - EPSILON);
    }
    if dimension == Dimension::Thickness {
        values = stock::standard_thicknesses(units);
    }
    values.sort_by(|a, b| (a - now).abs().total_cmp(&(b - now).abs()));
    let change = move |mm| match dimension {
        Dimension::Size => size::resized(design, Length { mm, units }, step),
        _ => dimension.key().to(Length { mm, units }),
    };
    values.into_iter().map(move |mm| [change(mm)])
}

//! A workpiece's operations as programs, one for each tool, in running order.

use std::sync::Arc;

use super::{Burning, Stage, Tool, Toolpath, Work, Workpiece, laser, router};
use crate::Result;
use crate::design::{Cutter, Design};

pub(crate) struct Program {
    pub stage: Stage,
    /// What it does, in order.
    pub works: Vec<Work>,
    pub piece: Arc<Workpiece>,
    pub moves: Moves,
}

pub(crate) enum Moves {
    Routed(Box<Toolpath>),
    Burnt(Burning),
}

impl Moves {
    fn of(parts: &[Workpiece], tool: Tool, works: &[Work], design: &Design) -> Result<Self> {
        Ok(match tool {
            Tool::Cutter(cutter) => {
                Self::Routed(router::route(parts, cutter, works, design)?.into())
            }
            Tool::Bit | Tool::Beam(_) => Self::Burnt(laser::burn(parts, design)?),
        })
    }
}

impl Program {
    pub fn all_for(piece: Workpiece, design: &Design) -> Result<Vec<Self>> {
        let piece = Arc::new(piece);
        let program = |(stage, tool, works): (Stage, Tool, Vec<Work>)| {
            let moves = Moves::of(std::slice::from_ref(&piece), tool, &works, design)?;
            Ok(Self { stage, works, piece: Arc::clone(&piece), moves })
        };
        piece.operations.programs().into_iter().map(program).collect()
    }

    /// The same work on several parts, which are cut out of `whole`.
    pub fn for_bed(&self, whole: Workpiece, parts: &[Workpiece], design: &Design) -> Result<Self> {
        let moves =
            Moves::of(parts, self.cutter().map_or(Tool::Bit, Tool::Cutter), &self.works, design)?;
        Ok(Self { stage: self.stage, works: self.works.clone(), piece: Arc::new(whole), moves })
    }

    /// A laser's, for parts that each have their place in `whole`.
    pub fn burning(whole: Workpiece, parts: &[Workpiece], design: &Design) -> Result<Self> {
        let moves = Moves::Burnt(laser::burn(parts, design)?);
        Ok(Self { stage: Stage::Cut, works: vec![Work::Outline], piece: Arc::new(whole), moves })
    }

    /// `None` for a laser.
    pub fn cutter(&self) -> Option<Cutter> {
        match &self.moves {
            Moves::Routed(path) => Some(path.cutter),
            Moves::Burnt(_) => None,
        }
    }

    pub fn minutes(&self) -> f64 {
        match &self.moves {
            Moves::Routed(path) => path.minutes,
            Moves::Burnt(burning) => burning.minutes,
        }
    }

    /// "pin holes and roughing".
    pub fn purpose(&self) -> String {
        let nouns: Vec<&str> = self.works.iter().map(|work| work.noun()).collect();
        crate::input::spoken_list(&nouns, "and")
    }
}

//! Whether one of our router programs turns or feeds faster than is safe, or than it was set to.

use super::motion::Move;
use super::sweep::Tool;
use crate::check::cutting::Mishap;
use crate::design::{Bore, Cutter, Design};
use crate::fault::Fault;
use crate::geometry::EPSILON;

/// The first cut of each kind that is too fast.
pub(super) fn mishaps(moves: &[Move], tool: Tool, design: &Design) -> Vec<Mishap> {
    let machine = &design.machine;
    let bore = Bore { bit: tool.bit, cutter: tool.diameter, ..design.stock.bore() };
    let most_rpm = Cutter::new(machine, bore, [design.hole()]).fastest_rpm();
    let first = |what, is_too_fast: &dyn Fn(&Move) -> bool| {
        let cut = moves.iter().find(|cut| !cut.rapid && cut.deepest() > 0.0 && is_too_fast(cut))?;
        Some(Mishap { fault: Fault::UnsafeMove, what, at: None, line: cut.line })
    };
    let most_feed = machine.feed.max(machine.plunge_feed) + EPSILON;
    let spindle = first("the spindle turns faster than is safe for this tool", &|cut| {
        cut.power > f64::from(most_rpm)
    });
    let feed =
        first("the feed is faster than the one under [machine]", &|cut| cut.feed > most_feed);
    spindle.into_iter().chain(feed).collect()
}

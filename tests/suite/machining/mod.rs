mod engraving;
mod gcode;
mod laser;
mod machine_safety;
mod milled_bowls;
mod solids;

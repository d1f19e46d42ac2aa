mod engraving;
mod gcode;
mod jobs;
mod laser;
mod machine_safety;
mod milled_bowls;
mod solids;

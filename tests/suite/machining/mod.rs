mod engraving;
mod gcode;
mod laser;
mod machine_files;
mod machine_safety;
mod milled_bowls;
mod panels;
mod solids;

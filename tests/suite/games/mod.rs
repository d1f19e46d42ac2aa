mod rules;
mod swedish_layouts;
mod tracks;

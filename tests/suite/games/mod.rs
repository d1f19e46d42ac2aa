mod layouts;
mod rules;
mod saved;
mod tracks;

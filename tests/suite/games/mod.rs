mod layouts;
mod race_moves;
mod rules;
mod saved;
mod seats;
mod star_moves;
mod tracks;

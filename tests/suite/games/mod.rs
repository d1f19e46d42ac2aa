mod layouts;
mod rules;
mod tracks;

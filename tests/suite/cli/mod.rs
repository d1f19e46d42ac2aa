mod earlier;
mod readme;
mod terminal;

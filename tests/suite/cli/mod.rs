mod readme;
mod terminal;

mod edits;
mod server;

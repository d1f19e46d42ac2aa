//! A seeded camera. It photographs paper and wooden boards on a table, and knows where each hole is.
//!
//! Lengths are millimetres on the board's face, from its centre, with y up.

mod chance;
mod colour;
mod film;
mod home_made;
mod lens;
mod light;
mod paper;
mod props;
mod scene;
mod wood;
mod world;

pub use home_made::HomeMade;
pub use scene::{Board, Flaw, Scene, Spoiler, Subject};
pub use world::Photo;

/// A number from the environment, for a survey.
pub fn setting<T: std::str::FromStr>(name: &str, default: T) -> T {
    let parsed = |text: String| text.parse().unwrap_or_else(|_| panic!("{name} is not a number"));
    std::env::var(name).map_or(default, parsed)
}

impl Scene {
    /// Its photo, from the folder that `KEEP` names if that has it. A new one is left there.
    pub fn kept_photo(&self) -> Vec<u8> {
        let Some(folder) = std::env::var_os("KEEP") else { return self.photograph().jpeg };
        let path = std::path::Path::new(&folder).join(format!("{self}.jpg"));
        if !path.exists() {
            std::fs::create_dir_all(&folder).unwrap();
            std::fs::write(&path, self.photograph().jpeg).unwrap();
        }
        std::fs::read(path).unwrap()
    }
}

pub mod pdf;
pub mod svg;

use std::path::{Path, PathBuf};

use boardwright::{Kit, MakeOptions, Recipe};
use kurbo::Point;

pub const INCH: f64 = 25.4;

/// Each built-in board with its blank, pitch and hole, in inches.
pub const BOARDS: [(&str, f64, f64, f64); 6] = [
    ("star", 16.0, 1.0, 0.5),
    ("star-peg", 8.0, 0.5, 0.1875),
    ("star-jiffy", 24.0, 1.5, 1.0),
    ("swedish", 16.0, 1.0, 0.5),
    ("swedish-peg", 8.0, 0.5, 0.1875),
    ("swedish-jiffy", 24.0, 1.5, 1.0),
];

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Fact {
    pub name: String,
    pub at: Point,
    pub colour: String,
}

/// The published hole centres for a board's game, in millimetres at this pitch.
pub fn facts(board: &str, pitch: f64) -> Vec<Fact> {
    let game = board.split(['-', ' ']).next().unwrap();
    let csv =
        std::fs::read_to_string(in_repository(&format!("tests/facts/{game}-holes.csv"))).unwrap();
    let fact = |line: &str| {
        let cells: Vec<&str> = line.split(',').collect();
        let at = Point::new(
            cells[1].parse::<f64>().unwrap() * pitch,
            cells[2].parse::<f64>().unwrap() * pitch,
        );
        Fact { name: cells[0].into(), at, colour: cells[cells.len() - 1].into() }
    };
    csv.lines().skip(1).map(fact).collect()
}

/// Reads `star size=18in paper=a4`.
pub fn order(words: &str) -> boardwright::Result<(Recipe, MakeOptions)> {
    let mut words = words.split_whitespace();
    let (mut recipe, mut options) =
        (Recipe::built_in(words.next().unwrap())?, MakeOptions::default());
    for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
        if "sheet format paper margin pages mono units measured no-outline"
            .split(' ')
            .any(|option| option == name)
        {
            options.set(name, value)?;
        } else {
            recipe.set(name, value)?;
        }
    }
    Ok((recipe, options))
}

pub fn try_make(words: &str) -> boardwright::Result<Kit> {
    let (recipe, options) = order(words)?;
    boardwright::make(&recipe, &options)
}

pub fn make(words: &str) -> Kit {
    try_make(words).unwrap_or_else(|error| panic!("{words}: {error}"))
}

/// One sheet of a board, named as in `drill.pdf`.
pub fn file(words: &str, name: &str) -> Vec<u8> {
    let (sheet, format) = name.split_once('.').unwrap();
    make(&format!("{words} sheet={sheet} format={format}")).files.remove(0).bytes
}

pub fn text_file(words: &str, name: &str) -> String {
    String::from_utf8(file(words, name)).unwrap()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

/// An empty folder to run the real program in.
pub struct Desk(tempfile::TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn run(&self, words: &str) -> Run {
        self.run_with(&words.split_whitespace().collect::<Vec<_>>(), "")
    }

    pub fn run_with(&self, args: &[&str], typed: &str) -> Run {
        let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_boardwright"));
        let output =
            command.current_dir(self.0.path()).args(args).write_stdin(typed).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

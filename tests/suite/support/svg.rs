//! Reads our SVG with a plain XML parser.

use kurbo::{Affine, BezPath, Circle};

/// In millimetres from the centre of the canvas, y up.
pub struct Svg {
    pub size: (f64, f64),
    pub circles: Vec<Circle>,
    pub paths: Vec<Path>,
}

pub struct Path {
    pub layer: String,
    pub outline: BezPath,
    pub fill: String,
    pub stroke: String,
    pub words: Option<String>,
}

pub fn read(text: &str) -> Svg {
    let document = roxmltree::Document::parse(text).unwrap();
    let root = document.root_element();
    let mm = |name| root.attribute(name).unwrap().strip_suffix("mm").unwrap();
    assert_eq!(root.attribute("viewBox").unwrap(), format!("0 0 {} {}", mm("width"), mm("height")));
    let size: (f64, f64) = (mm("width").parse().unwrap(), mm("height").parse().unwrap());
    let to_board = Affine::new([1.0, 0.0, 0.0, -1.0, -size.0 / 2.0, size.1 / 2.0]);
    let mut svg = Svg { size, circles: Vec::new(), paths: Vec::new() };
    for node in root.descendants().filter(|node| node.is_element()) {
        assert!(!node.has_attribute("transform"));
        let number = |name| node.attribute(name).unwrap().parse::<f64>().unwrap();
        let word = |name| node.attribute(name).unwrap_or("none").to_owned();
        match node.tag_name().name() {
            "circle" => svg.circles.push(Circle::new(
                to_board * kurbo::Point::new(number("cx"), number("cy")),
                number("r"),
            )),
            "path" => svg.paths.push(Path {
                layer: node.parent().unwrap().attribute("id").unwrap().into(),
                outline: to_board * BezPath::from_svg(&word("d")).unwrap(),
                fill: word("fill"),
                stroke: word("stroke"),
                words: node.attribute("aria-label").map(String::from),
            }),
            other => {
                assert!(
                    ["svg", "g", "title", "metadata", "rect"].contains(&other),
                    "unexpected <{other}>"
                )
            }
        }
    }
    svg
}

impl Svg {
    pub fn words(&self) -> String {
        self.paths.iter().filter_map(|path| path.words.as_deref()).collect::<Vec<_>>().join(" ")
    }
}

/// The SVG with the one line that holds `needle` rewritten.
pub fn edit(svg: &str, needle: &str, change: impl Fn(&str) -> String) -> String {
    assert_eq!(svg.lines().filter(|line| line.contains(needle)).count(), 1, "{needle}");
    svg.lines()
        .map(|line| if line.contains(needle) { change(line) } else { line.into() } + "\n")
        .collect()
}

pub fn add(svg: &str, element: &str) -> String {
    svg.replace("</svg>", &format!("{element}</svg>"))
}

pub fn wrap(svg: &str, transform: &str) -> String {
    svg.replace("</metadata>", &format!("</metadata><g transform=\"{transform}\">"))
        .replace("</svg>", "</g></svg>")
}

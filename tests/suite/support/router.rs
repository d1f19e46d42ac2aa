//! A simulated router that is as strict as GRBL, and remembers where the tool has been.

use kurbo::{Point, Vec2};

/// Steps along a cut are no longer than this.
const STEP: f64 = 0.05;

#[derive(Default)]
pub struct Trace {
    /// The tool's tip while below the surface, one list for each time it went down.
    pub visits: Vec<Vec<(Point, f64)>>,
    /// Where each sideways rapid ended.
    pub stops: Vec<Point>,
    /// How often the tool came back out of the stock.
    pub withdrawals: usize,
    pub arcs: usize,
    pub cutting_minutes: f64,
    pub fastest_descent: f64,
}

pub fn run(program: &str, safe_height: f64) -> Trace {
    let mut trace = Trace::default();
    let (mut at, mut z, mut feed) = (Point::ZERO, None::<f64>, None::<f64>);
    let (mut spinning, mut up_to_speed, mut ended, mut modes) = (false, false, false, Vec::new());
    for line in program.lines() {
        assert!(
            line.len() < 80
                && line.is_ascii()
                && !line.contains(['%', '!', '?', '~', ';'])
                && !ended,
            "{line}"
        );
        if let Some(comment) = line.strip_prefix('(') {
            assert!(!comment.strip_suffix(')').unwrap().contains(['(', ')']), "{line}");
            continue;
        }
        let words: Vec<(char, f64)> = line
            .split(' ')
            .map(|word| (word.chars().next().unwrap(), word[1..].parse().unwrap()))
            .collect();
        assert!(
            !line.contains(['e', 'E']) && words.iter().all(|word| "GMXYZIJFSP".contains(word.0)),
            "{line}"
        );
        let word = |letter| words.iter().find(|word| word.0 == letter).map(|word| word.1);
        feed = word('F').or(feed);
        let (to, to_z) =
            (Point::new(word('X').unwrap_or(at.x), word('Y').unwrap_or(at.y)), word('Z').or(z));
        match (words[0].0, words[0].1 as u32) {
            ('G', 17) => modes = words.iter().map(|word| word.1 as u32).collect(),
            ('M', 3) => spinning = word('S').unwrap() > 0.0,
            ('G', 4) => up_to_speed = spinning && word('P').unwrap() >= 1.0,
            ('M', 5) => (spinning, up_to_speed) = (false, false),
            ('M', 2) => ended = true,
            ('G', 0) if word('X').or(word('Y')).is_some() => {
                assert!(
                    z.unwrap() >= safe_height && word('Z').is_none(),
                    "a low sideways rapid: {line}"
                );
                trace.stops.push(to);
                trace.visits.push(Vec::new());
            }
            ('G', 0) => {
                assert!(to_z.unwrap() > 0.0, "a rapid into the stock: {line}");
                trace.withdrawals += usize::from(z.is_some_and(|z| z < 0.0));
            }
            ('G', kind @ 1..=3) => {
                assert!(
                    up_to_speed && [21, 90, 94].iter().all(|mode| modes.contains(mode)),
                    "not ready to cut: {line}"
                );
                let (from_z, drop) = (z.unwrap(), z.unwrap() - to_z.unwrap());
                let centre = at + Vec2::new(word('I').unwrap_or(0.0), word('J').unwrap_or(0.0));
                let (radius, start) = (at.distance(centre), (at - centre).atan2());
                let sense = if kind == 2 { -1.0 } else { 1.0 };
                let sweep =
                    (sense * ((to - centre).atan2() - start)).rem_euclid(std::f64::consts::TAU);
                assert!(
                    kind == 1 || (radius > 0.0 && (to.distance(centre) - radius).abs() <= 0.005),
                    "a bad arc: {line}"
                );
                let length = if kind == 1 { at.distance(to) } else { radius * sweep }.hypot(drop);
                let is_new_ground = drop > 0.0
                    && trace.visits.last().unwrap().iter().all(|(_, z)| *z > to_z.unwrap());
                let count = (length / STEP).ceil().max(1.0);
                for share in (1..=count as u32).map(|step| f64::from(step) / count) {
                    let point = if kind == 1 {
                        at.lerp(to, share)
                    } else {
                        centre + Vec2::from_angle(start + sense * sweep * share) * radius
                    };
                    trace
                        .visits
                        .last_mut()
                        .unwrap()
                        .extend(Some((point, from_z - drop * share)).filter(|(_, z)| *z < 0.0));
                }
                trace.arcs += usize::from(kind == 3);
                trace.cutting_minutes += length / feed.unwrap();

                if to_z.unwrap() < 0.0 && is_new_ground {
                    trace.fastest_descent =
                        trace.fastest_descent.max(feed.unwrap() * drop / length);
                }
            }
            _ => panic!("not in the shared dialect: {line}"),
        }
        (at, z) = (to, to_z);
    }
    assert!(ended && !spinning && z.unwrap() >= safe_height);
    trace
}

/// How deep a flat tool has cut at a point.
pub fn depth_at(visit: &[(Point, f64)], tool: f64, point: Point) -> f64 {
    visit
        .iter()
        .filter(|(at, _)| at.distance(point) <= tool / 2.0)
        .map(|(_, z)| -z)
        .fold(0.0, f64::max)
}

//! A short way round all the holes.

use kurbo::Point;

/// The best of many greedy walks. Each goes to the nearest hole and, among equals, to the one with
/// fewest neighbours left, which on a lattice finds a route of single steps where there is one.
pub(super) fn visiting_order(points: &[Point]) -> Vec<usize> {
    let distance = |a: usize, b: usize| points[a].distance(points[b]);
    let all = || 0..points.len();
    let step =
        all().flat_map(|a| (0..a).map(move |b| distance(a, b))).fold(f64::INFINITY, f64::min);
    let neighbours: Vec<Vec<usize>> = all()
        .map(|a| all().filter(|&b| a != b && distance(a, b) < 1.01 * step).collect())
        .collect();
    let walk = |start: usize| {
        let (mut order, mut left) = (vec![start], vec![true; points.len()]);
        left[start] = false;
        loop {
            let here = order[order.len() - 1];
            let ways_on = |hole: usize| neighbours[hole].iter().filter(|&&next| left[next]).count();
            let rank = |&next: &usize| {
                (
                    (distance(here, next) / step * 100.0).round() as u64,
                    ways_on(next),
                    neighbours[next].len(),
                )
            };
            let beside =
                neighbours[here].iter().copied().filter(|&next| left[next]).min_by_key(rank);
            let Some(next) = beside.or_else(|| all().filter(|&next| left[next]).min_by_key(rank))
            else {
                return order;
            };
            left[next] = false;
            order.push(next);
        }
    };
    // In whole microns, so that equal routes tie alike on every machine.
    let length = |order: &Vec<usize>| {
        (order.windows(2).map(|pair| distance(pair[0], pair[1])).sum::<f64>() * 1000.0).round()
            as u64
    };
    all().map(walk).min_by_key(length).unwrap_or_default()
}

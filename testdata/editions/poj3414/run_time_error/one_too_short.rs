// Wrong: the grid has room for levels up to 99, but a jug may hold 100.
use std::collections::VecDeque;

const NAMES: [&str; 6] = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];

fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<usize> = input.split_whitespace().map(|it| it.parse().unwrap()).collect();
    let (a, b, c) = (numbers[0], numbers[1], numbers[2]);
    let mut seen = [[false; 100]; 100];
    let mut open = VecDeque::from([(0, 0, Vec::new())]);
    while let Some((x, y, path)) = open.pop_front() {
        if x == c || y == c {
            return println!("{}\n{}", path.len(), path.join("\n"));
        }
        let (to_b, to_a) = (x.min(b - y), y.min(a - x));
        let next = [(a, y), (x, b), (0, y), (x, 0), (x - to_b, y + to_b), (x + to_a, y - to_a)];
        for ((x, y), name) in next.into_iter().zip(NAMES) {
            if !std::mem::replace(&mut seen[x][y], true) {
                open.push_back((x, y, [&path[..], &[name]].concat()));
            }
        }
    }
    println!("impossible");
}

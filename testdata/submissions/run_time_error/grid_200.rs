// Crashes: its search grid is 200 by 200, so it panics when B is 200 or more.
use std::io::{self, Read};

const NAMES: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];

const ROWS: usize = 200;
const COLUMNS: usize = 200;

struct Node {
    a: i32,
    b: i32,
    name: &'static str,
    parent: usize,
}

fn solve(cap_a: i32, cap_b: i32, goal: i32, seen: &mut [[bool; COLUMNS]]) -> Vec<&'static str> {
    let mut nodes = vec![Node { a: 0, b: 0, name: "", parent: 0 }];
    seen[0][0] = true;
    let mut i = 0;
    while i < nodes.len() && nodes[i].b != goal {
        let Node { a, b, .. } = nodes[i];
        let ab = a.min(cap_b - b);
        let ba = b.min(cap_a - a);
        let next = [(cap_a, b), (a, cap_b), (0, b), (a, 0), (a - ab, b + ab), (a + ba, b - ba)];
        for ((a, b), name) in next.into_iter().zip(NAMES) {
            if !std::mem::replace(&mut seen[a as usize][b as usize], true) {
                nodes.push(Node { a, b, name, parent: i });
            }
        }
        i += 1;
    }
    for node in &nodes {
        seen[node.a as usize][node.b as usize] = false;
    }
    let mut lines = vec!["success"];
    while 0 < i && i < nodes.len() {
        lines.push(nodes[i].name);
        i = nodes[i].parent;
    }
    lines.reverse();
    lines
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    let numbers: Vec<i32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut seen = vec![[false; COLUMNS]; ROWS];
    for case in numbers.chunks_exact(3) {
        println!("{}", solve(case[0], case[1], case[2], &mut seen).join("\n"));
    }
}

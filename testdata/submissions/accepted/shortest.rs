// Right: tries both pouring directions; shortest with C in either jug, `fill A` first on a tie.
use std::io::{self, BufWriter, Read, Write};

/// Pours from a jug of capacity `from` into one of capacity `to` until either holds `goal`.
fn cycle(from: u32, to: u32, goal: u32, names: [&str; 3]) -> Vec<&str> {
    let [fill, empty, pour] = names;
    let (mut source, mut target) = (0, 0);
    let mut moves = Vec::new();
    while source != goal && target != goal {
        if source == 0 {
            source = from;
            moves.push(fill);
        } else if target == to {
            target = 0;
            moves.push(empty);
        } else {
            let amount = source.min(to - target);
            source -= amount;
            target += amount;
            moves.push(pour);
        }
    }
    moves
}

fn main() -> io::Result<()> {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input)?;
    let numbers: Vec<u32> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    for case in numbers.chunks_exact(3) {
        let (a, b, c) = (case[0], case[1], case[2]);
        let from_a = cycle(a, b, c, ["fill A", "empty B", "pour A B"]);
        let from_b = cycle(b, a, c, ["fill B", "empty A", "pour B A"]);
        let best = if from_a.len() <= from_b.len() { from_a } else { from_b };
        for name in best {
            writeln!(out, "{name}")?;
        }
        writeln!(out, "success")?;
    }
    out.flush()
}

//! A checker written to be obviously right. It holds everything in memory and shares no code with
//! the real one.

pub mod compare;
pub mod counted;
pub mod pieces;

use std::collections::{HashSet, VecDeque};

pub type Case = [u32; 3];

#[derive(Clone, Copy, Debug)]
pub struct Rules {
    pub only_b: bool,
    pub shortest: bool,
    pub exact: bool,
    pub lenient: bool,
}

/// The verdict's abbreviation, and the case and line of a rejection.
pub type Verdict = (&'static str, Option<(u64, u64)>);

pub const MOVES: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];

fn after([size_a, size_b, _]: Case, (mut a, mut b): (u32, u32), step: &str) -> (u32, u32) {
    match step {
        "fill A" => a = size_a,
        "fill B" => b = size_b,
        "empty A" => a = 0,
        "empty B" => b = 0,
        "pour A B" => {
            while a > 0 && b < size_b {
                (a, b) = (a - 1, b + 1);
            }
        }
        "pour B A" => {
            while b > 0 && a < size_a {
                (a, b) = (a + 1, b - 1);
            }
        }
        _ => panic!("{step} is no move"),
    }
    (a, b)
}

fn is_goal([_, _, c]: Case, (a, b): (u32, u32), only_b: bool) -> bool {
    b == c || (a == c && !only_b)
}

/// The shortest answer, with `success`, if there is one.
pub fn solve(case: Case, only_b: bool) -> Option<Vec<&'static str>> {
    let mut seen = HashSet::from([(0, 0)]);
    let mut queue = VecDeque::from([((0, 0), Vec::new())]);
    while let Some((jugs, path)) = queue.pop_front() {
        if is_goal(case, jugs, only_b) {
            return Some([path, vec!["success"]].concat());
        }
        for step in MOVES {
            let next = after(case, jugs, step);
            if seen.insert(next) {
                queue.push_back((next, [path.clone(), vec![step]].concat()));
            }
        }
    }
    None
}

fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd) = bytes.as_chunks();
        let units: Vec<_> = pairs.iter().copied().map(unit).collect();
        // In UTF-16 the mark may be doubled.
        let units = units.strip_prefix(&[0xfeff]).unwrap_or(&units);
        String::from_utf16_lossy(units) + if odd.is_empty() { "" } else { "\u{fffd}" }
    };
    match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

/// Each instruction with its line. The last entry is "?" for unknown text or "" for the end.
fn instructions(text: &str) -> Vec<(&'static str, u64)> {
    let mut words = Vec::new();
    for (line, number) in text.split('\n').zip(1..) {
        let on_line = line.split([' ', '\t', '\r']).filter(|word| !word.is_empty());
        words.extend(on_line.map(|word| (word.to_ascii_lowercase(), number)));
    }
    let (mut found, mut rest) = (Vec::new(), &words[..]);
    while let Some(&(_, line)) = rest.first() {
        let starts_rest = |name: &&str| {
            let spelled: Vec<_> = name.split(' ').map(str::to_ascii_lowercase).collect();
            rest.iter().take(spelled.len()).map(|word| &word.0).eq(&spelled)
        };
        let Some(instruction) = MOVES.into_iter().chain(["success"]).find(starts_rest) else {
            found.push(("?", line));
            return found;
        };
        found.push((instruction, line));
        rest = &rest[instruction.split(' ').count()..];
    }
    found.push(("", words.last().map_or(0, |word| word.1) + 1));
    found
}

fn first_untidy_line(text: &str) -> Option<u64> {
    let text = text.replace("\r\n", "\n");
    let mut lines = text.trim_end_matches('\n').split('\n').zip(1..);
    lines.find(|(line, _)| !MOVES.contains(line) && *line != "success").map(|(_, number)| number)
}

pub fn check(cases: &[Case], output: &[u8], rules: Rules) -> Verdict {
    let text = decode(output);
    let instructions = instructions(&text);
    let mut rest = &instructions[..];
    for (&case, number) in cases.iter().zip(1..) {
        let moves = rest.iter().take_while(|instruction| MOVES.contains(&instruction.0)).count();
        let answer;
        (answer, rest) = rest.split_at(moves + 1);
        let jugs = answer[..moves].iter().fold((0, 0), |jugs, it| after(case, jugs, it.0));
        let (ending, line) = answer[moves];
        let jury = solve(case, rules.only_b).expect("the cases are solvable");
        if ending != "success"
            || !is_goal(case, jugs, rules.only_b)
            || (rules.shortest && answer.len() > jury.len())
        {
            return ("WA", Some((number, line)));
        }
        let difference = answer.iter().zip(jury).find(|(found, expected)| found.0 != *expected);
        if let Some(((_, line), _)) = difference.filter(|_| rules.exact) {
            return ("WA", Some((number, *line)));
        }
    }
    let count = cases.len() as u64;
    if let [(text, line), ..] = rest
        && !text.is_empty()
    {
        return ("WA", Some((count, *line)));
    }
    match first_untidy_line(&text).filter(|_| !rules.lenient) {
        None => ("AC", None),
        Some(line) => {
            let ended = instructions
                .iter()
                .filter(|instruction| instruction.0 == "success" && instruction.1 < line)
                .count();
            ("PE", Some((count.min(ended as u64 + 1), line)))
        }
    }
}

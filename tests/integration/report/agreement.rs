//! Whatever is wrong with an output, its replay, its message, the JSON and the CSV say the same.

use super::class_page::{class, judged};
use crate::support::page::data;
use jugs::check::{AnswerFile, Rules, examine};
use jugs::edition::Edition;
use jugs::simulator::{Case, Move, State};
use jugs::solve::answer_text;
use jugs::toolkit::report::{html::class_page, judge};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use std::collections::HashSet;

const TRIALS: usize = 300;
const CASES: [[u32; 3]; 6] = [[3, 5, 4], [5, 7, 3], [2, 7, 5], [1, 2, 2], [4, 9, 6], [2, 3, 1]];
const STRAY_TEXTS: [&str; 5] = ["Enter A B C:", "Case #1", "0 0 visited", "done", ""];

/// Each line as its instructions and counts.
type Lines = Vec<Vec<String>>;

fn damage(lines: &mut Lines, edition: Edition, random: &mut ChaCha8Rng) {
    let format = &edition.definition().answer;
    let number = random.random_range(0..lines.len());
    let line = &mut lines[number];
    let at = random.random_range(0..line.len());
    let step = format.spelling(*Move::ALL.choose(random).unwrap()).to_owned();
    match (random.random_range(0..8), line[0].parse::<u64>()) {
        (0, Ok(count)) => line[0] = (count + 1).to_string(),
        (1, Ok(count @ 1..)) => line[0] = (count - 1).to_string(),
        (0..=2, _) => line[at] = step,
        (3, _) => line.push(step),
        (4, _) if line.len() > 1 => drop(line.remove(at)),
        (4, _) if lines.len() > 1 => drop(lines.remove(number)),
        (5, _) => lines.insert(number, lines[number].clone()),
        (6, _) => lines.insert(number, vec![STRAY_TEXTS.choose(random).unwrap().to_string()]),
        _ => lines.truncate(number + 1),
    }
}

/// Each move of a replay with its line, after checking the levels that the replay gives for it.
fn moves_of(replay: &Value, case: Case) -> Vec<(Move, u64, State)> {
    let answer = &replay["answer"];
    let starts: Vec<(u64, u64)> = serde_json::from_value(answer["lines"].clone()).unwrap();
    let segment = &answer["segments"][0];
    let (mut moves, mut state) = (Vec::new(), State::EMPTY);
    for (number, digit) in (1..).zip(segment[1].as_str().unwrap_or_default().bytes()) {
        let step = Move::ALL[usize::from(digit - b'0')];
        state = state.apply(case, step);
        let levels = [0, 1].map(|jug| &segment[2][2 * number as usize + jug]);
        assert_eq!(levels, [state.a, state.b]);
        let (first, line) = starts.iter().rfind(|(first, _)| *first <= number).unwrap();
        moves.push((step, line + number - first, state));
    }
    assert_eq!(answer["total"], moves.len());
    moves
}

/// Checks the formats against each other and against `lines`. Returns the kind of the rejection.
fn assert_agreement(cases: &[Case], lines: &Lines, rules: Rules) -> Option<&'static str> {
    let output: String = lines.iter().map(|words| words.join(" ") + "\n").collect();
    let examination =
        examine(cases.iter().copied().map(Ok), output.as_bytes(), AnswerFile::None, rules);
    let kind = examination.verdict.rejection()?.kind();
    let results = class(vec![judged("a.c", vec![examination.into()])]);
    let json: Value = serde_json::from_str(&judge::json(&results)).unwrap();
    let (submission, run) = (&json["submissions"][0], &json["submissions"][0]["tests"][0]);
    let message = submission["message"].as_str().unwrap();
    let context = format!("{rules:?}\n{cases:?}\n{output}{message}");

    let csv = judge::csv(&results);
    let row = csv::Reader::from_reader(csv.as_bytes()).records().next().unwrap().unwrap();
    assert_eq!((&row[2], &row[9]), (run["verdict"].as_str().unwrap(), message), "{context}");
    assert_eq!(run["message"], message, "{context}");
    assert!(judge::terminal(&results, false).contains(message), "{context}");

    let explanation = &data(&class_page(&results))["explanations"][0];
    let (replay, fault) = (&explanation["replay"], &explanation["replay"]["fault"]);
    let case = cases[run["case"].as_u64().unwrap() as usize - 1];
    let problem = fault["problem"].as_str().unwrap();
    let reason = format!("case {} ({case}), line {}: {problem}", replay["number"], run["line"]);
    let cause = explanation["cause"].as_str().map(|cause| format!("; {cause}"));
    assert_eq!(explanation["message"], reason, "{context}");
    assert_eq!(reason + &cause.unwrap_or_default(), message, "{context}");

    // The replay's moves were printed, on those lines and in that order.
    let (moves, format) = (moves_of(replay, case), &rules.edition.definition().answer);
    let printed = |line: u64| &lines[line as usize - 1];
    for of_line in moves.chunk_by(|earlier, later| earlier.1 == later.1) {
        let words: Vec<_> = of_line.iter().map(|&(step, ..)| format.spelling(step)).collect();
        assert!(printed(of_line[0].1).windows(words.len()).any(|run| run == words), "{context}");
    }
    let (line, moves_made) = match fault["move"].as_u64() {
        Some(number) => (moves[number as usize - 1].1, number),
        None => {
            let other = &replay["others"][fault["other"].as_u64().unwrap() as usize];
            (other["line"].as_u64().unwrap(), other["moves"].as_u64().unwrap())
        }
    };
    assert_eq!(run["line"], line, "{context}");
    if problem.contains("A=") && !problem.contains("a shortest") {
        let state = moves[..moves_made as usize].last().map_or(State::EMPTY, |last| last.2);
        assert!(problem.contains(&state.to_string()), "{context}");
    }
    if let Some((_, count)) = problem.split_once("but the answer has ") {
        assert!(count.starts_with(&format!("{} move", moves.len())), "{context}");
        // In an output of one line, the words after an answer may well be the next answer.
        let is_on_its_line = lines.len() > 1 && moves.iter().all(|&(_, at, _)| at == line);
        if format.separator == ' ' && is_on_its_line {
            let is_move = |word: &&String| format.move_in(word.as_bytes()).is_some();
            let on_line = printed(line).iter().skip(1).take_while(is_move).count();
            assert_eq!(moves.len(), on_line, "{context}");
        }
    }
    Some(kind)
}

#[test]
fn every_format_tells_the_same_story_of_a_damaged_output() {
    let mut random = ChaCha8Rng::seed_from_u64(1005);
    for &edition in Edition::ALL {
        let (mut rules, mut kinds) = (Rules::for_edition(edition), Vec::new());
        let definition = edition.definition();
        for _ in 0..TRIALS {
            rules.lenient = random.random_bool(0.5);
            let count = if definition.input.one_case { 1 } else { random.random_range(1..4) };
            let cases = CASES.sample(&mut random, count);
            let cases: Vec<_> = cases.map(|&[a, b, c]| Case::new(a, b, c).unwrap()).collect();
            let right = answer_text(edition, rules.goal, &cases).unwrap();
            let words =
                |line: &str| line.split(definition.answer.separator).map(Into::into).collect();
            let mut lines: Lines = right.lines().map(words).collect();
            for _ in 0..random.random_range(1..3) {
                damage(&mut lines, edition, &mut random);
            }
            kinds.extend(assert_agreement(&cases, &lines, rules));
        }
        assert!(kinds.len() > TRIALS / 2, "{edition}: {} rejections", kinds.len());
        assert!(HashSet::<_>::from_iter(&kinds).len() >= 7, "{edition}: {kinds:?}");
    }
}

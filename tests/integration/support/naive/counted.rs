//! The naive checker for the editions whose answers start with a count.

use super::{Case, MOVES, Rules, after, decode, is_goal, solve};

/// How an edition spells its answers.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    pub edition: &'static str,
    /// In the order of [`MOVES`]. An edition that prints only the count has none.
    pub moves: &'static [&'static str],
    pub separator: &'static str,
    pub impossible: Option<&'static str>,
}

pub const FORMATS: [Format; 3] = [
    Format {
        edition: "poj3414",
        moves: &["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"],
        separator: "\n",
        impossible: Some("impossible"),
    },
    Format { edition: "pour1", moves: &[], separator: "\n", impossible: Some("-1") },
    Format {
        edition: "p1432",
        moves: &["1", "2", "3", "4", "6", "5"],
        separator: " ",
        impossible: None,
    },
];

/// The moves of a shortest answer in classic words, if there is any answer.
fn shortest(case: Case, only_b: bool) -> Option<Vec<&'static str>> {
    solve(case, only_b).map(|lines| lines[..lines.len() - 1].to_vec())
}

impl Format {
    /// The clean text of an answer with these moves, or of saying that there is none.
    fn spell(&self, moves: Option<&[&str]>) -> Option<String> {
        let Some(moves) = moves else { return self.impossible.map(|word| format!("{word}\n")) };
        let mut text = moves.len().to_string();
        for step in moves.iter().filter(|_| !self.moves.is_empty()) {
            text += self.separator;
            text += self.moves[MOVES.iter().position(|known| known == step).unwrap()];
        }
        Some(text + "\n")
    }

    /// The right output, unless a case has no answer and the edition cannot say so.
    pub fn output(&self, cases: &[Case], only_b: bool) -> Option<String> {
        cases.iter().map(|&case| self.spell(shortest(case, only_b).as_deref())).collect()
    }

    /// Takes one answer from `words`, and returns its clean text if it is right.
    fn take_answer<'a>(
        &self,
        case: Case,
        words: &mut impl Iterator<Item = &'a str>,
        rules: Rules,
    ) -> Option<String> {
        let first = words.next()?;
        let Some(best) = shortest(case, rules.only_b) else {
            return self.spell(None).filter(|word| word.trim().eq_ignore_ascii_case(first));
        };
        let count = first.parse::<usize>().ok().filter(|count| count.to_string() == first)?;
        if self.moves.is_empty() {
            return self.spell(Some(&best)).filter(|_| count == best.len());
        }
        let mut moves = Vec::new();
        for _ in 0..count {
            let word = words.next()?;
            moves.push(MOVES[self.moves.iter().position(|name| name.eq_ignore_ascii_case(word))?]);
        }
        let jugs = moves.iter().fold((0, 0), |jugs, step| after(case, jugs, step));
        let is_right = is_goal(case, jugs, rules.only_b)
            && (!rules.shortest || count == best.len())
            && (!rules.exact || moves == best);
        self.spell(Some(&moves)).filter(|_| is_right)
    }

    /// The verdict's abbreviation and, for PE, the first line that is not as it should be.
    pub fn check(
        &self,
        cases: &[Case],
        output: &[u8],
        rules: Rules,
    ) -> (&'static str, Option<u64>) {
        let text = decode(output);
        let mut words = text.split([' ', '\t', '\r', '\n']).filter(|word| !word.is_empty());
        let answers = cases.iter().map(|&case| self.take_answer(case, &mut words, rules));
        let (Some(clean), None) = (answers.collect::<Option<String>>(), words.next()) else {
            return ("WA", None);
        };
        let text = text.replace("\r\n", "\n");
        let mut clean_lines = clean.lines();
        let mut lines = text.split('\n').map(|line| line == clean_lines.next().unwrap_or(""));
        let line_count = clean.lines().count();
        match lines.position(|is_clean| !is_clean).filter(|_| !rules.lenient) {
            // Empty lines after the last answer become a fault once anything follows them.
            Some(index) => ("PE", Some(index.min(line_count) as u64 + 1)),
            None => ("AC", None),
        }
    }
}

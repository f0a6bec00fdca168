//! `judge --csv`.

use super::deciding_test;
use crate::text::printable;
use crate::toolkit::files::distinct_name;
use crate::toolkit::judge::{Judged, Results};
use crate::toolkit::problem::Score;
use crate::toolkit::report::sentences::{self, kibibytes, milliseconds};
use csv::{QuoteStyle, Terminator, WriterBuilder};

/// Without this mark, Excel reads the file in the system's legacy encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";

#[rustfmt::skip]
const COLUMNS: [&str; 10] = [
    "path", "language", "verdict", "expected", "passed", "tests", "cpu_ms", "memory_kib", "test",
    "message",
];

/// These come after the tests, so that the columns of earlier releases keep their places.
const DIAGNOSIS_COLUMNS: [&str; 4] =
    ["diagnosis", "diagnosis_message", "source_file", "source_line"];

/// A row for each program. After the fixed columns comes one for each test, with its verdict, and
/// then the most useful diagnosis. If the problem has groups, the score and that of each group
/// follow.
pub fn csv(class: &Results) -> String {
    let names = class.tests.iter().map(|test| test.name.as_str());
    let groups = class.problem.groups.iter().map(|group| format!("group {}", group.name));
    let totals = ["score", "max_score"].into_iter().filter(|_| !class.problem.groups.is_empty());
    let header = COLUMNS.into_iter().chain(names).chain(DIAGNOSIS_COLUMNS).chain(totals);
    let header = header.map(str::to_owned).chain(groups).map(|it| as_text(&it)).collect();
    spreadsheet([header].into_iter().chain(class.submissions.iter().map(|it| row(class, it))))
}

/// Equally long `rows` as a file that spreadsheets open rightly.
pub fn spreadsheet(rows: impl Iterator<Item = Vec<String>>) -> String {
    let mut writer = WriterBuilder::new()
        .terminator(Terminator::CRLF)
        .quote_style(QuoteStyle::NonNumeric)
        .from_writer(Vec::from(BYTE_ORDER_MARK));
    for row in rows {
        writer.write_record(row).expect("the rows are equally long, and go to memory");
    }
    String::from_utf8(writer.into_inner().expect("it writes to memory"))
        .expect("the cells are text")
}

fn row(class: &Results, judged: &Judged) -> Vec<String> {
    let number = |value: Option<u64>| value.map(|it| it.to_string()).unwrap_or_default();
    let fixed: [String; COLUMNS.len()] = [
        as_text(&judged.submission.to_string()),
        judged.submission.language().map_or("", |it| it.name).to_owned(),
        judged.code().to_string(),
        judged.expected.map(|it| it.to_string()).unwrap_or_default(),
        judged.passed().to_string(),
        class.tests.len().to_string(),
        number(judged.cpu().map(milliseconds)),
        number(judged.memory().map(kibibytes)),
        as_text(deciding_test(class, judged).unwrap_or_default()),
        as_text(&sentences::of_judged(judged)),
    ];
    let mut row = Vec::from(fixed);
    let verdicts = judged.tests.iter().map(|it| Some(it.as_ref()?.code().to_string()));
    row.extend(verdicts.map(Option::unwrap_or_default));
    let diagnosis = judged.insights.diagnoses.first();
    let place = diagnosis.and_then(|it| it.place());
    let last: [Option<String>; DIAGNOSIS_COLUMNS.len()] = [
        diagnosis.map(|it| it.kind().to_owned()),
        diagnosis.map(|it| as_text(&sentences::of_diagnosis(it))),
        place.map(|it| as_text(&distinct_name(&it.file))),
        place.map(|it| it.line.to_string()),
    ];
    row.extend(last.map(Option::unwrap_or_default));
    if let Some(Score { score, max_score, groups }) = &judged.score {
        let of_groups = groups.iter().map(|it| &it.score);
        row.extend([score, max_score].into_iter().chain(of_groups).map(u32::to_string));
    }
    row
}

/// Puts an apostrophe before what a spreadsheet would take for a formula, a number or a date.
pub fn as_text(text: &str) -> String {
    let text = printable(text);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let is_number = text.contains(char::is_numeric)
        && !text.contains(|it: char| it.is_alphabetic() && !it.eq_ignore_ascii_case(&'e'));
    if is_formula || is_number { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::as_text;

    #[test]
    fn marks_only_what_a_spreadsheet_would_convert() {
        for text in ["=1+1", " =1+1", "+a.c", "-a.c", "@a.c", "＝1", "007", "1e5", "1/2", "3-4"] {
            assert_eq!(as_text(text), format!("'{text}"));
        }
        for text in ["", "a=1.c", "007.c", "2024001/张三.cpp", "12 tests passed", "sample/1"] {
            assert_eq!(as_text(text), text);
        }
        assert_eq!(as_text("\t=1+a\n"), "\\t=1+a\\n");
    }
}

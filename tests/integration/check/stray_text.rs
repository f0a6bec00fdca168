//! Text that is no part of an answer is called what it is, and a wrong count is blamed on its line.

use jugs::check::{Audience, Rules, check};
use jugs::edition::Edition::{self, Classic, P1432, Poj3414, Pour1};
use jugs::simulator::Case;
use jugs::text::input_text;

/// The message for `output`, which starts to answer `3 5 4` and, unless one case is all that the
/// edition has, `5 7 3`.
fn message(edition: Edition, output: &str) -> String {
    let cases = [Case::new(3, 5, 4).unwrap(), Case::new(5, 7, 3).unwrap()];
    let input = input_text(edition, &cases[..if edition == Poj3414 { 1 } else { 2 }]);
    let verdict = check(input.as_bytes(), output.as_bytes(), Rules::for_edition(edition));
    let rejection = verdict.rejection().unwrap();
    let cause = rejection.cause.as_ref().map(|cause| format!("; {cause}"));
    rejection.placed_problem(Audience::User) + &cause.unwrap_or_default()
}

#[track_caller]
fn assert_says(edition: Edition, output: &str, text: &str) {
    let message = message(edition, output);
    assert!(message.contains(text), "{edition} {output:?}: {message}");
}

#[test]
fn a_prompt_is_called_a_prompt() {
    for (edition, output, before) in [
        (Classic, "请输入A B C：fill A\n", "first move"),
        (Classic, "Enter the capacities and the goal\nfill A\n", "first move"),
        (Classic, "Введите A, B, C\nfill A\n", "first move"),
        (Classic, "Go: pour A B\n", "first move"),
        (Classic, "Solution:\nfill A\n", "first move"),
        (Classic, "fill A\nNext move? pour A B\n", "next move"),
        (Poj3414, "a b c = ? 6\nFILL(2)\n", "count"),
        (Pour1, "Minimum steps: 6\n", "count"),
        (Pour1, "6\n4\nPress any key to continue . . .", "end of the output"),
        (P1432, "输入：6 2 5 3 5 2 5\n", "count"),
    ] {
        assert_says(edition, output, &format!("a prompt or a heading before the {before};"));
    }
}

#[test]
fn a_label_is_called_a_label() {
    for (edition, output) in [
        (Classic, "Case #1\nfill A\n"),
        (Classic, "=== Test case 0 ===\nfill A\n"),
        (Pour1, "Case 1: 6\n"),
        (P1432, "#1 6 2 5 3 5 2 5\n"),
    ] {
        assert_says(edition, output, "a label for the case");
    }
}

#[test]
fn a_trace_line_is_shown_whole_and_called_a_trace_line() {
    for (edition, output, quoted) in [
        (Poj3414, "0 0 visited\n3 0 visited\n", "line 1: \"0 0 visited\" is neither a count"),
        (Poj3414, "3 0\n0 5\n", "line 1: \"3 0\" is neither a count"),
        (Pour1, "0 0 visited\n", "line 1: \"0 0 visited\" is neither a count"),
        (P1432, "0 0\n3 0\n", "line 1: \"0 0\" is not a count"),
        (Classic, "fill B\nA=0, B=5\n", "line 2: \"A=0, B=5\" is not an instruction"),
        (Classic, "fill B -> (0, 5)\n", "line 1: \"-> (0, 5)\" is not an instruction"),
    ] {
        assert_says(edition, output, quoted);
        assert_says(edition, output, "a trace line");
    }
    assert_says(Poj3414, "6 steps\nFILL(2)\n", "line 1: \"6 steps\" is neither a count");
}

#[test]
fn other_text_is_not_taken_for_one_of_those() {
    for (edition, output, ending) in [
        (Classic, "Invalid input\n", "is needed in either jug)"),
        (Classic, "无解！\n", "is needed in either jug)"),
        (Classic, "Case 17\n", "is needed in either jug)"),
        (Classic, "took 17 41 ms\n", "is needed in either jug)"),
        (Classic, "fill A:\n", "did you mean \"fill A\"?"),
        (Poj3414, "6\nFILL（2）\n", "it holds a full-width character"),
        (Pour1, "7 4\n", "pour B A, fill B, pour B A"),
    ] {
        let message = message(edition, output);
        assert!(message.ends_with(ending) && !message.contains("\"7 4\""), "{message}");
    }
}

#[test]
fn a_wrong_count_is_blamed_with_the_moves_that_its_line_has() {
    let second = "6 1 6 1 6 4 6\n";
    for (first, count, moves) in [
        ("7 2 5 3 5 2 5", 7, 6),
        ("5 2 5 3 5 2 5", 5, 6),
        ("2 2 5 3 5 2 5", 2, 6),
        // The first case passes on its words, and puts the second out of step.
        ("6 2 5 3 5 2 5 3", 6, 7),
        ("6 2 5 3 5 2 5 1 3", 6, 8),
    ] {
        let blame =
            format!("case 1 (3 5 4), line 1: the count is {count}, but the answer has {moves}");
        assert_says(P1432, &format!("{first}\n{second}"), &blame);
    }
    // The second count stands in for the missing move.
    assert_says(P1432, "6 2 5 3 5 2\n5 1 6 1 6 4\n", "case 1 (3 5 4), line 1: the count is 6, but");
    assert_says(Poj3414, "1\nFILL(2)\nPOUR(2,1)\nDROP(1)\n", "is 1, but the answer has 3 moves");
}

#[test]
fn another_editions_format_is_named_although_the_answer_is_wrong() {
    let misspelt = "6\nFILL(2)\nPOUR(2,1)\nDUMP(1)\nPOUR(2,1)\nFILL(2)\nPOUR(2,1)\n";
    assert_says(Classic, misspelt, "in the format of POJ 3414; try --edition poj3414");
    assert_says(Poj3414, "fill B\npour B A\ndone\n", "in the format of ZOJ 1005");
    assert!(!message(Classic, "FILL(2)\npour B A\n").contains("format"));
}

//! Wrong searches that the suite must reject. They are written here a second time, as people write
//! them, so that a mistake in the suite's own copies cannot hide.

use crate::support::command::{Folder, GEN, feed};
use crate::support::programs::{Judged, Lab};
use itertools::Itertools;
use jugs::edition::Edition;
use jugs::generate::{Domain, suite};
use jugs::simulator::{Case, Goal, Move, State};
use jugs::solve::shortest;
use std::collections::{HashSet, VecDeque};

type Key = fn(State, Case) -> String;

/// The number of moves that a search finds if it tries them in this `order` and knows a state by
/// its `key`.
fn search(case: Case, goal: Goal, order: &[Move], key: Key) -> Option<u64> {
    let mut seen = HashSet::from([key(State::EMPTY, case)]);
    let mut queue = VecDeque::from([(State::EMPTY, 0)]);
    while let Some((state, moves)) = queue.pop_front() {
        if goal.is_met(case, state) {
            return Some(moves);
        }
        let next = order.iter().map(|&step| state.apply(case, step));
        queue.extend(
            next.filter(|&next| seen.insert(key(next, case))).map(|next| (next, moves + 1)),
        );
    }
    None
}

#[test]
fn a_colliding_key_finds_no_answer_to_some_test_in_whatever_order_it_tries_the_moves() {
    let keys: [(&str, Key); 5] = [
        ("no separator", |State { a, b }, _| format!("{a}{b}")),
        ("no separator, B first", |State { a, b }, _| format!("{b}{a}")),
        ("times 100", |State { a, b }, _| (a * 100 + b).to_string()),
        ("times 100, B first", |State { a, b }, _| (b * 100 + a).to_string()),
        ("times A + 1", |State { a, b }, case| (a * (case.a() + 1) + b).to_string()),
    ];
    let orders = Move::ALL.into_iter().permutations(6).step_by(103).collect_vec();
    for edition in [Edition::Poj3414, Edition::P1432] {
        let domain = Domain::for_edition(edition);
        let cases = suite(domain, 30, 7).unwrap().into_iter().flat_map(|test| test.cases);
        let cases = cases.filter(|&case| shortest(case, domain.goal).is_ok());
        let cases = cases.sorted_by_key(|case| case.a() + case.b()).collect_vec();
        for ((name, key), order) in keys.into_iter().cartesian_product(&orders) {
            let fails = |&case: &Case| search(case, domain.goal, order, key).is_none();
            assert!(cases.iter().any(fails), "{edition}: {name}, {order:?}");
        }
    }
}

#[test]
fn a_real_program_whose_key_has_no_separator_is_rejected() {
    let Some(lab) = Lab::new("Python") else { return };
    lab.write("text_key.py", include_str!("files/text_key.py"));
    let ran = lab.judge("text_key.py --edition poj3414 --fail-fast --no-diagnose --json").exits(1);
    Judged::all(&ran)[0].is("WA");
}

#[test]
fn audit_holds_a_wrong_search_to_the_checkers_rules() {
    let count = |name: &str, flags: &str, cases: &str| {
        let json = feed(GEN, &format!("audit - --json {flags}"), cases).exits(1).json();
        let mut classes = json["classes"].as_array().unwrap().iter();
        let class = classes.find(|class| class["name"] == format!("defeats: {name}"));
        class.map(|class| class["count"].as_u64().unwrap())
    };
    let text_key = "the key \"ab\"";
    assert_eq!(count(text_key, "--edition poj3414", "3 5 4\n"), Some(0));
    // On this case the search takes the long way round, which is wrong only under --shortest.
    assert_eq!(count(text_key, "--shortest", "11 12 4\n"), Some(1));
    assert_eq!(count(text_key, "", "11 12 4\n"), Some(0));
    assert_eq!(count("always from A", "--shortest", "3 5 4\n"), Some(1));
    assert_eq!(count("always from A", "--shortest", "3 5 3\n"), Some(0));
    assert_eq!(count("always from A", "", "3 5 3\n"), None);

    let folder = Folder::new();
    folder.run(GEN, "suite t --edition poj3414").exits(0);
    folder.run(GEN, "audit t --edition poj3414").exits(0).prints(text_key);
}

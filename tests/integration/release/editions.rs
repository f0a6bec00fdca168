//! The names, formats and default rules of the editions, on the command line and in the library.

use crate::support::command::{CHECK, Folder, SOLVE};
use jugs::check::{Code, Rules, check};
use jugs::edition::Edition;
use jugs::generate::Domain;
use jugs::simulator::{Case, Goal};
use jugs::text::CaseReader;

#[test]
fn each_edition_keeps_its_names_and_formats() {
    let classic = "fill B\npour B A\nsuccess\n";
    for (names, input, output) in [
        ("classic zoj1005 uva571 poj1606 hdu1415", "2 7 5\n", classic),
        ("poj3414", "2 7 5\n", "2\nFILL(2)\nPOUR(2,1)\n"),
        ("poj3414", "2 4 3\n", "impossible\n"),
        ("pour1", "2\n2\n7\n5\n2\n4\n3\n", "2\n-1\n"),
        ("p1432", "1\n2 7 5\n", "2 2 5\n"),
    ] {
        let folder = Folder::new();
        folder.write("t.in", input).write("t.out", output);
        for name in names.split(' ') {
            assert_eq!(folder.run(SOLVE, &format!("t.in --edition {name}")).stdout, output);
            folder.run(CHECK, &format!("t.in t.out --edition {name}")).exits(0);
        }
    }
}

#[test]
fn the_library_keeps_its_editions() {
    fn has_traits<T: Copy + std::fmt::Debug + Eq + std::hash::Hash + clap::ValueEnum>() {}
    has_traits::<Edition>();
    assert_eq!((Edition::default(), Edition::ALL[0]), (Edition::Classic, Edition::Classic));

    for (edition, name, goal, [shortest, exact, lenient], max) in [
        (Edition::Classic, "classic", Goal::Either, [false, false, false], 1000),
        (Edition::Hdu1415, "hdu1415", Goal::B, [false, true, false], 1000),
        (Edition::Poj3414, "poj3414", Goal::Either, [true, false, true], 100),
        (Edition::Pour1, "pour1", Goal::Either, [true, false, true], 40_000),
        (Edition::P1432, "p1432", Goal::B, [true, false, true], 1000),
    ] {
        assert!(Edition::ALL.contains(&edition));
        assert_eq!(edition.to_string(), name);
        let (rules, domain) = (Rules::for_edition(edition), Domain::for_edition(edition));
        assert_eq!((rules.edition, rules.goal), (edition, goal));
        assert_eq!([rules.shortest, rules.exact, rules.lenient], [shortest, exact, lenient]);
        assert_eq!((domain.edition, domain.goal, domain.max), (edition, goal, max));
    }

    let input = "1\n2 7 5\n".as_bytes();
    let cases = CaseReader::for_edition(input, Edition::P1432, Goal::B);
    assert_eq!(cases.collect::<Result<Vec<_>, _>>().unwrap(), [Case::new(2, 7, 5).unwrap()]);
    let verdict = check(input, "2 2 5\n".as_bytes(), Rules::for_edition(Edition::P1432));
    assert_eq!(verdict.code(), Code::Accepted);
}

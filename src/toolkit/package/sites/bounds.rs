//! What each judge allows as it is installed. A package that needs more gets a warning.

use super::{Site, scored_tests};
use crate::toolkit::package::{Contents, Package};

/// Something about a package that a judge bounds.
#[derive(Clone, Copy)]
enum Quantity {
    MemoryMib,
    OutputMib,
    Tests,
    /// How many tests share 100 points in whole numbers. It does not apply if there are groups.
    TestsSharingPoints,
    /// The time limits of all tests together.
    TotalSeconds,
    HydroDataFiles,
}

const LESS_OUTPUT: &str = "A right program may be cut off: lower --max or --max-cases.";
const FEWER_TESTS: &str = "Some tests will be worth 0: use fewer tests, or set groups.";

/// Each quantity that `site` bounds, its bound, and what to do about more.
fn bounds(site: Site) -> &'static [(Quantity, u64, &'static str)] {
    use Quantity::*;
    match site {
        Site::Hydro => &[
            (MemoryMib, 512, "Judging breaks above that: lower --memory-limit."),
            (OutputMib, 32, LESS_OUTPUT),
            (Tests, 100, "Raise that setting, or use fewer tests."),
            (TestsSharingPoints, 100, FEWER_TESTS),
            (TotalSeconds, 60, "Raise that setting, or lower --time-limit."),
            (HydroDataFiles, 100, "Raise that setting, or use fewer tests."),
        ],
        Site::Qduoj => &[
            (MemoryMib, 1024, "Its edit form takes no more: lower --memory-limit."),
            (OutputMib, 16, LESS_OUTPUT),
        ],
        Site::Luogu | Site::Uoj => &[(TestsSharingPoints, 100, FEWER_TESTS)],
        _ => &[],
    }
}

pub fn warn_of_excess(site: Site, contents: &Contents, package: &mut Package) {
    // UOJ keeps the samples apart from the tests that it scores.
    let tests =
        if site == Site::Uoj { contents.secret.len() } else { scored_tests(contents).len() };
    for &(quantity, bound, advice) in bounds(site) {
        let (value, what) = match quantity {
            Quantity::MemoryMib => (contents.options.memory_mib(), "the memory limit in MiB"),
            Quantity::OutputMib => (contents.output_mib, "the output limit in MiB"),
            Quantity::Tests => (tests as u64, "the number of tests"),
            Quantity::TestsSharingPoints if contents.has_groups() => continue,
            Quantity::TestsSharingPoints => {
                (tests as u64, "the number of tests that share the points")
            }
            Quantity::TotalSeconds => {
                let seconds = (contents.milliseconds() * tests as u128).div_ceil(1000);
                (seconds as u64, "the sum of the tests' time limits in seconds")
            }
            Quantity::HydroDataFiles => {
                (package.files.count_below(super::hydro::DATA) as u64, "the number of data files")
            }
        };
        if value > bound {
            let judge = name(site);
            package.warn(format!(
                "{what} is {value}, and by default {judge} allows {bound}. {advice}"
            ));
        }
    }
}

fn name(site: Site) -> String {
    let value = clap::ValueEnum::to_possible_value(&site);
    value.and_then(|it| it.get_help().map(ToString::to_string)).unwrap_or_default()
}

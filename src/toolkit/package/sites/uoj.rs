//! UOJ: one problem's data folder.

use crate::toolkit::package::statement::Dialect;
use crate::toolkit::package::{Contents, Package, PackageError};
use crate::toolkit::protocol::Protocol;

pub fn arrange(contents: &Contents) -> Result<Package, PackageError> {
    let options = contents.options;
    if options.time_limit().subsec_millis() != 0 {
        return Err(PackageError::SiteLimit("UOJ takes a time limit in whole seconds only"));
    }
    let mut package = Package::default();
    package.add_tests(&contents.samples, "out", |place, _| format!("ex_jugs{place}"));
    package.add_tests(&contents.secret, "out", |place, _| format!("jugs{place}"));
    let files = &mut package.files;
    let mut conf = format!(
        "use_builtin_judger on\nn_tests {}\nn_ex_tests {samples}\nn_sample_tests {samples}\n\
         input_pre jugs\ninput_suf in\noutput_pre jugs\noutput_suf out\n\
         time_limit {}\nmemory_limit {}\noutput_limit {}\n",
        contents.secret.len(),
        options.time_limit().as_secs(),
        options.memory_mib(),
        contents.output_mib,
        samples = contents.samples.len(),
    );
    if contents.has_groups() {
        conf += &format!("n_subtasks {}\n", contents.groups().count());
    }
    let mut end = 0;
    for (id, (group, tests)) in (1..).zip(contents.groups()) {
        end += tests.len();
        conf += &format!("subtask_end_{id} {end}\nsubtask_score_{id} {}\n", group.points);
    }
    match contents.checker(Protocol::Testlib) {
        Some(checker) => files.add("chk.cpp", checker),
        None => conf += "use_builtin_checker wcmp\n",
    }
    files.add("problem.conf", conf);
    files.add("val.cpp", contents.validator(Protocol::Testlib));
    files.add("std.cpp", &*contents.solutions[0].source);
    files.add("statement.md", contents.statement.markdown(&contents.samples, Dialect::Common));

    if contents.has_groups() && contents.total_points() != 100 {
        package.warn(format!(
            "the groups add up to {} points, but UOJ gives 100 for passing them all. Make them add \
             up to 100.",
            contents.total_points(),
        ));
    }
    package.step("Create a problem, and paste statement.md as its statement.");
    package
        .step("On its data page, upload the zip, then check the configuration and sync the data.");
    package.step("To allow hacks, switch them on there; val.cpp and std.cpp are in place.");
    Ok(package)
}

//! UOJ: one problem's data folder.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::write::Package;
use crate::toolkit::protocol::Protocol;
use anyhow::{Result, bail};

pub fn arrange(contents: &Contents) -> Result<Package> {
    if contents.problem.limits.time.subsec_millis() != 0 {
        bail!("UOJ takes a time limit in whole seconds only");
    }
    let mut package = Package::new(contents.site);
    package.add_tests(&contents.samples, "out", |position, _| format!("ex_jugs{position}"));
    package.add_tests(&contents.secret, "out", |position, _| format!("jugs{position}"));
    let files = &mut package.files;
    let mut conf = format!(
        "use_builtin_judger on\nn_tests {}\nn_ex_tests {samples}\nn_sample_tests {samples}\n\
         input_pre jugs\ninput_suf in\noutput_pre jugs\noutput_suf out\n\
         time_limit {}\nmemory_limit {}\noutput_limit {}\n",
        contents.secret.len(),
        contents.problem.limits.time.as_secs(),
        contents.memory_mib(),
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
    match contents.checker(Caller::showing_messages(Protocol::Testlib)) {
        Some(checker) => files.add("chk.cpp", checker),
        None => conf += "use_builtin_checker wcmp\n",
    }
    files.add("problem.conf", conf);
    files.add_pictures("", &contents.statement);
    files.add("val.cpp", contents.validator(Protocol::Testlib));
    files.add("std.cpp", &*contents.solutions[0].source);
    files.add("statement.md", contents.statement.markdown(&contents.samples));

    if contents.has_groups() && contents.total_points() != 100 {
        package.warn(format!(
            "the groups add up to {} points, but UOJ gives 100 for passing them all. Make them add \
             up to 100.",
            contents.total_points(),
        ));
    }
    if !contents.has_groups() && contents.secret.len() > 100 {
        package.warn("above 100 tests UOJ gives no partial points, so a program scores 100 or 0.");
    }
    package.step("Create a problem, and paste statement.md as its statement.");
    package
        .step("On its data page, upload the zip, then check the configuration and sync the data.");
    package.step(
        "By default UOJ shows everyone the start of each test, except during a contest. On the data \
         page, restrict both settings for who may view a submission's details.",
    );
    package.step("To allow hacks, switch them on there; val.cpp and std.cpp are in place.");
    Ok(package)
}

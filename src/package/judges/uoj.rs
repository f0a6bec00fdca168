//! UOJ: one problem's data folder.

use super::{add_solutions, add_tests};
use crate::package::portable::Call;
use crate::package::{Contents, Package, PackageError};

pub fn arrange(contents: &Contents) -> Result<Package, PackageError> {
    let settings = contents.settings;
    if settings.time_limit.subsec_millis() != 0 {
        return Err(PackageError::JudgeLimit("UOJ takes a time limit in whole seconds only"));
    }
    let mut package = Package::default();
    let files = &mut package.files;
    add_tests(files, &contents.samples, "out", |number, _| format!("ex_jugs{number}"));
    add_tests(files, &contents.secret, "out", |number, _| format!("jugs{number}"));
    let mut conf = format!(
        "use_builtin_judger on\nn_tests {}\nn_ex_tests {samples}\nn_sample_tests {samples}\n\
         input_pre jugs\ninput_suf in\noutput_pre jugs\noutput_suf out\n\
         time_limit {}\nmemory_limit {}\noutput_limit {}\n",
        contents.secret.len(),
        settings.time_limit.as_secs(),
        settings.memory_mib,
        contents.output_mib,
        samples = contents.samples.len(),
    );
    match contents.checker(Call::Testlib) {
        Some(checker) => files.add("chk.cpp", checker),
        None => conf += "use_builtin_checker wcmp\n",
    }
    files.add("problem.conf", conf);
    files.add("val.cpp", contents.validator(Call::Testlib));
    files.add("std.cpp", &*contents.solutions[0].source);
    files.add("statement.md", contents.statement.markdown(&contents.samples, '$'));
    add_solutions(files, contents, "solutions");

    package.step("Create a problem, and paste statement.md as its statement.");
    package
        .step("On its data page, upload the zip, then check the configuration and sync the data.");
    package.step("To allow hacks, switch them on there; val.cpp and std.cpp are in place.");
    Ok(package)
}

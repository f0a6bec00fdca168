//! HUSTOJ: one FPS XML file, and beside it what the format has no place for.

use crate::toolkit::package::contents::Contents;
use crate::toolkit::package::data::AnsweredTest;
use crate::toolkit::package::portable::Caller;
use crate::toolkit::package::statement::{Markup, Part, escape};
use crate::toolkit::package::write::{Package, padded, shares};
use crate::toolkit::protocol::Protocol;
use anyhow::Result;
use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, BytesStart, Event};
use std::io;

type Xml = Writer<Vec<u8>>;

/// The most characters that HUSTOJ's `source` field, which names the author, can hold.
const SOURCE_CHARACTERS: usize = 100;

/// The import adds the sample as a test of weight 10. The groups' weights add up to at least this,
/// so that the sample's share rounds away in a score of three decimals.
const TOTAL_WEIGHT: u64 = 100_000;

pub fn arrange(contents: &Contents) -> Result<Package> {
    let credits = &contents.problem.credits;
    let mut package = Package::new(contents.site);
    package.files.add("jugs.xml", document(contents).expect("a vector takes every write"));
    package.extras.add("validator.cpp", contents.validator(Protocol::Testlib));
    if credits.author_and_license().chars().count() > SOURCE_CHARACTERS {
        package.warn(format!(
            "the author and licence are cut to {SOURCE_CHARACTERS} characters, which is all that \
             HUSTOJ holds. Shorten --author."
        ));
    }
    package.step("On the admin pages, import the XML file, or a zip of it.");
    if contents.needs_checker() {
        package.step(
            "The import does not compile the checker, and every test fails without it. In the \
             problem's data folder, run `g++ -o spj spj.cc`. Then rejudge the solution that the \
             import submitted.",
        );
    }
    package.step(format!(
        "As installed, HUSTOJ applies the time limit to all tests together. To allow {} s for each, \
         put the line OJ_TIME_LIMIT_TO_TOTAL=0 into a file judge.conf in the problem's data folder. \
         A HUSTOJ from before November 2024 reads only the site's own judge.conf.",
        contents.seconds(),
    ));
    if contents.has_groups() {
        package.step(
            "Groups need a HUSTOJ of April 2023 or later, with OJ_OI_MODE=1 as installed. It shows \
             a score as a share of the full points.",
        );
    }
    package.step(
        "As installed, HUSTOJ shows a contestant the tests that they fail. Forbid that in the \
         contest's settings, or set $OJ_SHOW_DIFF=false in web/include/db_info.inc.php.",
    );
    package.step("The problem starts hidden: make it visible.");
    Ok(package)
}

/// The tests besides the first sample. With groups each has a name, such as `g01.02[500]`: tests
/// whose names agree up to the dot form a group, which is worth the sum of the weights in brackets.
fn named_tests<'a>(contents: &'a Contents) -> Vec<(Option<String>, &'a AnsweredTest)> {
    if !contents.has_groups() {
        return contents.tests().skip(1).map(|test| (None, test)).collect();
    }
    let (factor, groups) =
        (TOTAL_WEIGHT.div_ceil(contents.total_points()), contents.groups().count());
    let named = (1..).zip(contents.groups()).flat_map(|(id, (group, tests))| {
        let weights = shares(factor * u64::from(group.points), tests.len());
        (1..).zip(tests).zip(weights).map(move |((position, test), weight)| {
            let (id, position) = (padded(id, groups), padded(position, tests.len()));
            (Some(format!("g{id}.{position}[{weight}]")), test)
        })
    });
    named.collect()
}

fn document(contents: &Contents) -> io::Result<Vec<u8>> {
    let mut xml = Writer::new_with_indent(Vec::new(), ' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("fps").with_attribute(("version", "1.2")).write_inner_content(|xml| {
        xml.create_element("item").write_inner_content(|xml| item(xml, contents)).map(drop)
    })?;
    let mut bytes = xml.into_inner();
    bytes.push(b'\n');
    Ok(bytes)
}

/// The elements, in the order that the format's DTD gives.
fn item(xml: &mut Xml, contents: &Contents) -> io::Result<()> {
    let credits = &contents.problem.credits;
    let html = |part| contents.statement.body(part, Markup::Html);
    let (time, unit) = match contents.problem.limits.time.subsec_millis() {
        0 => (contents.problem.limits.time.as_secs().into(), "s"),
        _ => (contents.milliseconds(), "ms"),
    };
    // HUSTOJ shows the title as HTML.
    element(xml, "title", None, &escape(credits.title(), Markup::Html))?;
    element(xml, "time_limit", Some(("unit", unit)), &time.to_string())?;
    element(xml, "memory_limit", Some(("unit", "mb")), &contents.memory_mib().to_string())?;
    // The import saves each picture, and replaces its `src` in the description by the new address.
    for picture in contents.statement.pictures() {
        xml.create_element("img").write_inner_content(|xml| {
            element(xml, "src", None, &picture.name)?;
            element(xml, "base64", None, &picture.base64())
        })?;
    }
    element(xml, "description", None, &html(Part::Story))?;
    element(xml, "input", None, &html(Part::Input))?;
    element(xml, "output", None, &html(Part::Output))?;
    // There is room for one sample, which also becomes a test. The hint shows the others.
    element(xml, "sample_input", None, &contents.samples[0].input)?;
    element(xml, "sample_output", None, &contents.samples[0].answer)?;
    for (name, test) in named_tests(contents) {
        let name = name.as_deref().map(|name| ("name", name));
        element(xml, "test_input", name, &test.input)?;
        element(xml, "test_output", name, &test.answer)?;
    }
    let other_samples = contents.statement.samples(&contents.samples[1..], Markup::Html);
    element(xml, "hint", None, &(contents.statement.hint() + &other_samples))?;
    element(
        xml,
        "source",
        None,
        &String::from_iter(credits.author_and_license().chars().take(SOURCE_CHARACTERS)),
    )?;
    let cpp = Some(("language", "C++"));
    element(xml, "solution", cpp, &contents.solutions[0].source)?;
    match contents.checker(Caller::showing_messages(Protocol::Hustoj)) {
        Some(checker) => element(xml, "spj", cpp, &checker),
        None => Ok(()),
    }
}

fn element(
    xml: &mut Xml,
    name: &str,
    attribute: Option<(&str, &str)>,
    text: &str,
) -> io::Result<()> {
    let start = BytesStart::new(name).with_attributes(attribute);
    xml.write_event(Event::Start(start.borrow()))?;
    BytesCData::escaped(text).try_for_each(|part| xml.write_event(Event::CData(part)))?;
    xml.write_event(Event::End(start.to_end()))
}

//! HUSTOJ: one FPS XML file, and beside it what the format has no place for.

use super::add_solutions;
use crate::package::portable::Call;
use crate::package::statement::Format;
use crate::package::{Contents, Package};
use quick_xml::Writer;
use quick_xml::events::{BytesCData, BytesDecl, BytesStart, Event};
use std::io;

type Xml = Writer<Vec<u8>>;

pub fn arrange(contents: &Contents) -> Package {
    let mut package = Package::default();
    package.files.add("jugs.xml", document(contents).expect("a vector takes every write"));
    package.extras.add("validator.cpp", contents.validator(Call::Testlib));
    add_solutions(&mut package.extras, contents, "solutions");
    package.step("On the admin pages, import the XML file, or a zip of it.");
    if !contents.settings.rules.exact {
        package.step(
            "The import does not compile the checker, and every test fails without it. In the \
             problem's data folder, run `g++ -o spj spj.cc`.",
        );
    }
    package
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
    let settings = contents.settings;
    let html = |section| contents.statement.body(section, Format::Html);
    let (time, unit) = match settings.time_limit.subsec_millis() {
        0 => (settings.time_limit.as_secs().into(), "s"),
        _ => (contents.milliseconds(), "ms"),
    };
    element(xml, "title", None, settings.title())?;
    element(xml, "time_limit", Some(("unit", unit)), &time.to_string())?;
    element(xml, "memory_limit", Some(("unit", "mb")), &settings.memory_mib.to_string())?;
    element(xml, "description", None, &html("legend"))?;
    element(xml, "input", None, &html("input"))?;
    element(xml, "output", None, &html("output"))?;
    // There is room for one sample, which also becomes a test.
    element(xml, "sample_input", None, &contents.samples[0].input)?;
    element(xml, "sample_output", None, &contents.samples[0].answer)?;
    for test in contents.tests().skip(1) {
        element(xml, "test_input", None, &test.input)?;
        element(xml, "test_output", None, &test.answer)?;
    }
    element(xml, "hint", None, &html("example"))?;
    element(xml, "source", None, &settings.credit())?;
    let cpp = Some(("language", "C++"));
    element(xml, "solution", cpp, &contents.solutions[0].source)?;
    contents.checker(Call::Hustoj).map_or(Ok(()), |checker| element(xml, "spj", cpp, &checker))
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

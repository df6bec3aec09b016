//! JUnit XML, for CI: one test case for each subject.

use std::{
    io::{self, Write},
    time::Duration,
};

use audit_run::model::{Status, Verdict};
use faithful_text::visible;
use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use crate::{
    Report,
    clip::prose,
    compiler,
    text::{unstyled, write_details},
};

pub fn write(out: &mut impl Write, suite: &str, reports: &[Report]) -> io::Result<()> {
    let [_, failures, errors] = Verdict::count(reports.iter().map(|report| report.verdict));
    let totals = [
        ("tests", &*reports.len().to_string()),
        ("failures", &failures.1.to_string()),
        ("errors", &errors.1.to_string()),
        ("time", &seconds(reports.iter().map(|one| one.time).sum())),
    ];
    let mut xml = Writer::new_with_indent(&mut *out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let all = xml.create_element("testsuites").with_attributes(totals);
    all.write_inner_content(|xml| {
        let one = xml.create_element("testsuite");
        let one = one.with_attribute(("name", suite)).with_attributes(totals);
        one.write_inner_content(|xml| write_suite(xml, suite, reports))
            .map(drop)
    })?;
    writeln!(out)
}

fn write_suite(xml: &mut Writer<impl Write>, suite: &str, reports: &[Report]) -> io::Result<()> {
    if let Some(compiler) = compiler(reports) {
        let property = [("name", "compiler"), ("value", &compiler)];
        let properties = xml.create_element("properties");
        properties.write_inner_content(|xml| {
            let element = xml.create_element("property").with_attributes(property);
            element.write_empty().map(drop)
        })?;
    }
    let mut reports = reports.iter();
    reports.try_for_each(|report| write_case(xml, suite, report))
}

/// XML cannot hold control characters even escaped, so all text goes through [`visible`].
fn write_case(xml: &mut Writer<impl Write>, suite: &str, report: &Report) -> io::Result<()> {
    let (name, time) = (visible(&report.subject), seconds(report.time));
    let case = xml.create_element("testcase").with_attributes([
        ("classname", suite),
        ("name", &name),
        ("time", &time),
    ]);
    let (judgement, worst) = (&report.judgement, report.judgement.worst());
    if worst.is_none() && judgement.checks(Status::Met).count() == judgement.requirements.len() {
        return case.write_empty().map(drop);
    }
    let details = unstyled(|out| write_details(out, judgement, false))?;
    let message = visible(&prose(worst.map_or("", |worst| &worst.message)));
    let codes = report.codes().join(" ");
    let cause = [("type", codes.as_str()), ("message", message.as_str())];
    case.write_inner_content(|xml| {
        let element = match report.verdict {
            Verdict::Pass => xml.create_element("system-out"),
            Verdict::Fail => xml.create_element("failure").with_attributes(cause),
            Verdict::Error => xml.create_element("error").with_attributes(cause),
        };
        element
            .write_text_content(BytesText::new(&details))
            .map(drop)
    })
    .map(drop)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

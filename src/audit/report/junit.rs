//! JUnit XML, for CI: one test case for each subject.

use std::{
    io::{self, Write},
    time::Duration,
};

use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use super::{
    Report,
    clip::prose,
    text::{unstyled, write_details},
};
use crate::{
    audit::model::{Status, Verdict},
    shared::text::visible,
};

pub fn write(out: &mut impl Write, suite: &str, reports: &[Report]) -> io::Result<()> {
    let totals = [
        ("tests", reports.len()),
        ("failures", count(reports, Verdict::Fail)),
        ("errors", count(reports, Verdict::Error)),
    ];
    let totals = totals.map(|(name, total)| (name, total.to_string()));
    let time = [(
        "time",
        seconds(reports.iter().map(|report| report.time).sum()),
    )];
    let totals = || {
        totals
            .iter()
            .chain(&time)
            .map(|(name, total)| (*name, total.as_str()))
    };

    let mut xml = Writer::new_with_indent(&mut *out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    xml.create_element("testsuites")
        .with_attributes(totals())
        .write_inner_content(|xml| {
            let element = xml
                .create_element("testsuite")
                .with_attribute(("name", suite))
                .with_attributes(totals());
            element
                .write_inner_content(|xml| {
                    write_compiler(xml, reports)?;
                    reports
                        .iter()
                        .try_for_each(|report| write_case(xml, suite, report))
                })
                .map(drop)
        })?;
    writeln!(out)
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
    if worst.is_none()
        && judgement
            .requirements
            .iter()
            .all(|check| check.is(Status::Met))
    {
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

fn write_compiler(xml: &mut Writer<impl Write>, reports: &[Report]) -> io::Result<()> {
    let Some(compiler) = reports
        .iter()
        .find_map(|report| report.judgement.compiler.as_ref())
    else {
        return Ok(());
    };
    let property = [("name", "compiler"), ("value", &visible(compiler))];
    xml.create_element("properties")
        .write_inner_content(|xml| {
            xml.create_element("property")
                .with_attributes(property)
                .write_empty()
                .map(drop)
        })
        .map(drop)
}

fn seconds(time: Duration) -> String {
    format!("{:.3}", time.as_secs_f64())
}

fn count(reports: &[Report], verdict: Verdict) -> usize {
    reports
        .iter()
        .filter(|report| report.verdict == verdict)
        .count()
}

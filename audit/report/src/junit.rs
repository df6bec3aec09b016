//! Writes reports as JUnit XML, for continuous integration. Each report is one test case.

use std::{
    io::{self, Write},
    time::Duration,
};

use audit_run::model::{Status, Verdict};
use faithful_text::escape_invisible;
use itertools::Itertools;
use quick_xml::{
    Writer,
    events::{BytesDecl, BytesText, Event},
};

use crate::{
    clip::shorten_message,
    report::{Report, compiler},
    text::{capture_unstyled, write_details},
};

/// Writes a whole XML document, with one test suite of the name `suite`.
pub fn write(out: &mut dyn Write, suite: &str, reports: &[Report]) -> io::Result<()> {
    let [_, (_, failures), (_, errors)] =
        Verdict::count(reports.iter().map(|report| report.verdict));
    let totals = [
        ("tests", &*reports.len().to_string()),
        ("failures", &failures.to_string()),
        ("errors", &errors.to_string()),
        ("time", &seconds(reports.iter().map(|one| one.time).sum())),
    ];
    let mut xml = Writer::new_with_indent(&mut *out, b' ', 2);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    let root = xml.create_element("testsuites").with_attributes(totals);
    root.write_inner_content(|xml| {
        let element = xml.create_element("testsuite");
        let element = element
            .with_attribute(("name", suite))
            .with_attributes(totals);
        element
            .write_inner_content(|xml| write_suite(xml, suite, reports))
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

/// XML cannot hold control characters even escaped, so all text goes through [`escape_invisible`].
fn write_case(xml: &mut Writer<impl Write>, suite: &str, report: &Report) -> io::Result<()> {
    let (name, time) = (escape_invisible(&report.subject), seconds(report.time));
    let case = xml.create_element("testcase").with_attributes([
        ("classname", suite),
        ("name", &name),
        ("time", &time),
    ]);
    let (judgement, worst) = (&report.judgement, report.judgement.worst());
    if worst.is_none() && judgement.checks(Status::Met).count() == judgement.requirements.len() {
        return case.write_empty().map(drop);
    }

    let is_verbose = false;
    let details = capture_unstyled(|out| write_details(out, judgement, is_verbose))?;
    let message = escape_invisible(&shorten_message(worst.map_or("", |worst| &worst.message)));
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

#[cfg(test)]
mod tests {
    use audit_run::model::{Code, Finding, Judgement};

    use super::*;

    fn xml_of(reports: &[Report]) -> String {
        let mut out = vec![];
        write(&mut out, "dice1", reports).unwrap();
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn markup_and_control_characters_are_escaped() {
        let finding = Finding::mistake(Code::CRASH, "It prints <b>\x07.", "Stop.");
        let xml = xml_of(&[Report::timed("a&\"b\".c".to_owned(), || finding.into())]);
        assert!(xml.contains(r#"name="a&amp;&quot;b&quot;.c""#), "{xml}");
        assert!(xml.contains(r#"<failure type="crash" message="It prints &lt;b&gt;\u{7}.">"#));
        assert!(
            !xml.contains("<b>") && !xml.contains(['\x07', '\x1b']),
            "{xml}"
        );
    }

    #[test]
    fn a_program_that_cannot_be_judged_is_an_error_and_not_a_failure() {
        let xml = xml_of(&[
            Report::timed("good.c".to_owned(), Judgement::default),
            Report::timed("lost.c".to_owned(), || {
                Finding::cannot_judge("No gcc.").into()
            }),
        ]);
        assert!(
            xml.contains(r#"<testsuites tests="2" failures="0" errors="1""#),
            "{xml}"
        );
        assert!(
            xml.contains(r#"<error type="cannot-judge" message="No gcc.">"#),
            "{xml}"
        );
    }
}

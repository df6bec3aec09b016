//! Differences that leave an output's meaning alone: its encoding, line ends, white space and decimals.

use std::sync::LazyLock;

use audit_run::model::{Code, Difference, Finding, counted};
use encoding_rs::Encoding;
use faithful_text::{Charset, decode, is_zero_width};
use itertools::{Itertools, chain};

use crate::numbers::{Notation, Number, NumberReader};

pub const DECIMALS: Code = Code("decimals");
pub const ENCODING: Code = Code("encoding");
pub const LINE_ENDINGS: Code = Code("line-endings");

static NUMBERS: LazyLock<NumberReader> =
    LazyLock::new(|| NumberReader::new(Notation::Plain, r"\x1b\[[0-9;]*[A-Za-z]"));

/// The findings for a byte-order mark or line ends that only one of two outputs has.
pub fn framing(expected: &[u8], actual: &[u8]) -> Vec<Finding> {
    let has_mark = |bytes| Encoding::for_bom(bytes).is_some();
    let mark = (has_mark(actual) && !has_mark(expected)).then(|| {
        Finding::mistake(
            ENCODING, "It prints a byte-order mark.", "Print plain ASCII.",
        )
    });
    let (expected, actual) = (
        decode(expected, Charset::Unicode),
        decode(actual, Charset::Unicode),
    );
    let ends = match [&expected, &actual].map(|text| text.contains("\r\n")) {
        [false, true] => Some(("It ends lines with CRLF.", r"End lines with \n alone.")),
        [true, false] if actual.contains('\n') => Some((
            "The original ends lines with CRLF.",
            r"End lines with \r\n.",
        )),
        _ => None,
    };
    let ends = ends.map(|(message, hint)| Finding::mistake(LINE_ENDINGS, message, hint));
    chain(mark, ends).collect()
}

pub fn differ_only_in_space(expected: &str, actual: &str) -> bool {
    let printing = |text| str::chars(text).filter(|&c| !c.is_whitespace() && !is_zero_width(c));
    printing(expected).eq(printing(actual))
}

/// The finding for two texts that differ in white space, if they differ.
pub fn spacing(expected: &str, actual: &str, hint: &str) -> Option<Finding> {
    let line = Difference::first(expected, actual, 1)?.position?.line;
    let message = format!(
        "Spaces, blank lines or the last newline differ, first on line {line} of its output."
    );
    Some(Finding::mistake(Code("whitespace"), message, hint))
}

/// How two outputs differ, apart from what they say.
pub(super) struct Likeness {
    pub findings: Vec<Finding>,
    /// Whether the port has every value right, so that its draws cannot be the cause.
    pub has_same_values: bool,
}

impl Likeness {
    pub fn of(expected: &[u8], actual: &[u8]) -> Self {
        let mut findings = framing(expected, actual);
        let [expected, actual] =
            [expected, actual].map(|bytes| decode(bytes, Charset::Unicode).replace("\r\n", "\n"));
        if differ_only_in_space(&expected, &actual) {
            findings.extend(spacing(
                &expected,
                &actual,
                "Copy every space and newline of the original's.",
            ));
            return Self {
                findings,
                has_same_values: true,
            };
        }
        let pairs = || {
            NUMBERS
                .read(&expected)
                .zip_longest(NUMBERS.read(&actual))
                .map(|pair| pair.both())
        };
        let agree = |(right, seen): &(Number, Number)| {
            right.text == seen.text
                || right.decimals != seen.decimals
                    && (right.value - seen.value).abs() <= right.rounding.max(seen.rounding)
        };
        let has_same_values =
            pairs().next().is_some() && pairs().all(|pair| pair.as_ref().is_some_and(agree));
        let misprinted = pairs()
            .flatten()
            .find(|(right, seen)| right.text != seen.text);
        findings.extend(misprinted.filter(|_| has_same_values).map(|(right, seen)| {
            let message = format!(
                "It prints {}, with {}, where the original has {}.",
                seen.text,
                counted(seen.decimals, "decimal"),
                right.text
            );
            Finding::mistake(DECIMALS, message, "Print it with the original's format.")
        }));
        Self {
            findings,
            has_same_values,
        }
    }
}

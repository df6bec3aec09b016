//! Renders a message as HTML: escaped, and with what it quotes in backticks set as code.

use std::{
    fmt::{self, Display},
    sync::LazyLock,
};

use askama::filters::{Escaper, Html, HtmlSafe};
use audit_run::{model::clipped, sys::regex};
use faithful_text::replace_controls;
use regex::Regex;

#[derive(Clone, PartialEq)]
pub struct Prose(String);

impl Prose {
    pub fn new(text: &str) -> Self {
        /// Only a message that quotes a flood of a program's output is longer than this.
        const LONGEST: usize = 5000;
        Self(replace_controls(&clipped(text, LONGEST)))
    }
}

impl HtmlSafe for Prose {}

impl Display for Prose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The first form is for a linker's messages, which close a backtick with an apostrophe.
        static QUOTED: LazyLock<Regex> = LazyLock::new(|| regex(r"`(\w+)'(?:\z|[ :;.])|`([^`]+)`"));
        let mut done = 0;
        for code in QUOTED
            .captures_iter(&self.0)
            .filter_map(|found| found.get(1).or(found.get(2)))
        {
            Html.write_escaped_str(&mut *f, &self.0[done..code.start() - 1])?;
            f.write_str("<code>")?;
            Html.write_escaped_str(&mut *f, code.as_str())?;
            f.write_str("</code>")?;
            done = code.end() + 1;
        }
        Html.write_escaped_str(f, &self.0[done..])
    }
}

//! Building a submission: by the handout's line, and failing that leniently.

use std::{
    ffi::OsStr,
    path::{Component, Path},
    process::Command,
    sync::LazyLock,
};

use faithful_text::{Charset, decode};
use itertools::Itertools;
use regex::Regex;

use super::{
    C,
    compiler::Compiler,
    outline, sites,
    source_file::File,
    submission::{SYSTEM, Submission, Unread},
};
use crate::{
    error::RunError,
    model::{Code, End, Finding},
    sys::{find_asset, plain, process::Finished, regex},
    workspace::Workspace,
};

/// The folder that sources are built in. It is deep enough for `#include "../PRNG.h"`.
pub const SOURCES: &str = "build/in/here";
/// Empty stand-ins, for a lenient build, for the headers that nobody has.
const MISSING: &str = ".missing";
/// The most whole paths that a lenient build cuts down to their names. Each costs a pass over the source.
const MAX_SHORTENED: usize = 20;
pub const LIBRARY: &str = "build/library.o";

/// Newer compilers make errors of the `-Wno-` ones, whatever `-w` says.
const LENIENT: &[&str] = &[
    "-std=gnu11",
    "-O2",
    "-w",
    "-fcommon",
    "-Wno-implicit-function-declaration",
    "-Wno-implicit-int",
    "-Wno-int-conversion",
    "-Wno-incompatible-pointer-types",
    "-Wno-return-type",
    "-Wno-return-mismatch",
    "-lm",
];

/// The advice for each kind of first error.
const HINTS: [(&str, &str); 6] = [
    (
        "stray|null character|UTF-16|Unicode|unexpected character|non-ASCII",
        "Save the file as UTF-8, and retype any spaces or quotes that were pasted from a web page.",
    ),
    (
        r"C\+\+ style comments|// comments",
        "Write comments as /* this */, since -ansi has no //.",
    ),
    (
        "loop initial declarations|in for loop is a C99|mix(ed|ing) declarations",
        "Declare each variable at the top of a block, since -ansi allows it nowhere else.",
    ),
    (
        "No such file|file not found",
        "Name the course's header and your own in \"quotes\", hand yours in, and include no others but C's.",
    ),
    (
        "multiple definition|duplicate symbol",
        "Define each function once. Include headers, and not .c files that the gcc line names too.",
    ),
    (
        "-Werror",
        "Mend the first error. -Werror makes every warning one.",
    ),
];

pub struct Build<'a> {
    pub language: &'a C,
    pub compiler: &'a Compiler,
    pub submission: &'a Submission,
    pub workspace: &'a Workspace<'a>,
    /// Whether the program is to tell which of its lines draw and print.
    pub is_traced: bool,
}

#[derive(Default)]
pub struct Built {
    /// Why the handout's line fails.
    pub mistake: Option<Finding>,
    pub is_runnable: bool,
}

impl Build<'_> {
    /// Writes all that the compiler will read.
    pub fn lay_out(&self) -> Result<(), RunError> {
        self.workspace.write(LIBRARY, &self.compiler.library)?;
        self.write_sources()?;
        for (name, text) in self.compiler.headers() {
            self.write(&Path::new(SYSTEM).join(name), text.as_bytes())?;
        }
        for (name, text) in sites::headers().iter().filter(|_| self.is_traced) {
            self.write(&Path::new(SYSTEM).join(name), text.as_bytes())?;
        }
        Ok(())
    }

    pub fn make(&self) -> Result<Built, RunError> {
        self.lay_out()?;
        let quiet = self.is_traced.then_some("-w");
        let flags = || self.language.flags.iter().map(String::as_str).chain(quiet);
        let mut strict = self.compile(flags())?;
        for check in self.compiler.further_checks() {
            if strict.end == End::Exited(0) {
                strict = self.compile(flags().chain(check))?;
            }
        }
        if strict.end == End::Exited(0) {
            return Ok(Built {
                mistake: None,
                is_runnable: true,
            });
        }
        let mut mistake = self.blame(&strict)?;
        let is_runnable = self.compile_leniently(mistake.hint.as_deref() == Some(HINTS[0].1))?;
        if is_runnable {
            mistake.message += ". A more lenient build works, and the rest is judged by that.";
        }
        Ok(Built {
            mistake: Some(mistake),
            is_runnable,
        })
    }

    /// The text of each file, with its macros expanded if it has any and that can be done.
    pub fn expanded(&self) -> Result<Vec<String>, RunError> {
        static MACRO: LazyLock<Regex> = LazyLock::new(|| regex(r"(?m)^\s*#\s*(?:define|if)"));
        let files = &self.submission.files;
        let text = |file: &File| match file.origin {
            Some(_) => plain(&file.bytes),
            None => String::new(),
        };
        let texts = files.iter().map(text).collect_vec();
        if !texts.iter().any(|text| MACRO.is_match(text)) {
            return Ok(texts);
        }
        let mut gcc = self.on_sources();
        gcc.args(["-E", "-w", "-std=gnu11"]).args(lenient_search());
        let finished = self.compiler.run(gcc, self.workspace)?;
        let output = decode(&finished.stdout, Charset::Utf8).replace(&format!("{SOURCES}/"), "");
        Ok(match finished.end {
            End::Exited(0) => outline::expanded(self.submission, &output),
            _ => texts,
        })
    }

    pub fn write_sources(&self) -> Result<(), RunError> {
        let mut files = self.submission.files.iter();
        files.try_for_each(|file| {
            let is_header = find_asset(&self.language.library, &file.name)
                .is_some_and(|(name, _)| name.ends_with(".h"));
            let macros = if self.is_traced && is_header {
                sites::AFTER_COURSE_HEADER
            } else {
                ""
            };
            self.write(&file.name, &[&file.bytes, macros.as_bytes()].concat())
        })
    }

    pub fn write(&self, name: &Path, bytes: &[u8]) -> Result<(), RunError> {
        let climbs = name
            .components()
            .filter(|part| *part == Component::ParentDir);
        if climbs.count() > 2 || name.is_absolute() {
            return Err(RunError::Outside(name.to_string_lossy().into_owned()));
        }
        Ok(self.workspace.write(Path::new(SOURCES).join(name), bytes)?)
    }

    /// The compiler, ready for the names of sources.
    pub fn command(&self) -> Command {
        let mut gcc = self.compiler.command();
        gcc.args(["-I", &format!("{SOURCES}/{SYSTEM}"), "-x", "c"]);
        gcc
    }

    /// Every name follows [`SOURCES`] on the command line, so none can pass for an option.
    fn on_sources(&self) -> Command {
        let sources = self.submission.files.iter().filter(|file| file.is_compiled);
        let mut gcc = self.command();
        gcc.args(sources.map(|file| Path::new(SOURCES).join(&file.name)));
        gcc
    }

    fn compile(
        &self,
        flags: impl Iterator<Item = impl AsRef<OsStr>>,
    ) -> Result<Finished, RunError> {
        let mut gcc = self.on_sources();
        let library = ["-x", "none", LIBRARY]
            .into_iter()
            .filter(|_| !self.submission.has_library(self.language));
        gcc.args(library)
            .args(["-o", self.language.executable()])
            .args(flags);
        let mut finished = self.compiler.run(gcc, self.workspace)?;
        let log = decode(&finished.stderr, Charset::Utf8);
        finished.stderr = in_own_terms(&log).into();
        Ok(finished)
    }

    fn compile_leniently(&self, is_misencoded: bool) -> Result<bool, RunError> {
        let absolute = || self.submission.unread(Unread::Absolute).take(MAX_SHORTENED);
        let needs_mending = is_misencoded || absolute().count() > 0;
        for file in self.submission.files.iter().filter(|_| needs_mending) {
            let mut text = plain(&file.bytes).replace(['“', '”'], "\"");
            for path in absolute() {
                text = text.replace(path, path.rsplit(['/', '\\']).next().unwrap_or(path));
            }
            self.write(&file.name, text.as_bytes())?;
        }
        let is_plain = |part| matches!(part, Component::Normal(_));
        let missing = self.submission.unread(Unread::Missing).map(Path::new);
        for name in missing.filter(|name| name.components().all(is_plain)) {
            // A name that no file can have only makes the build fail again.
            let _ = self.write(&Path::new(MISSING).join(name), b"");
        }
        for (name, text) in &self.language.library {
            self.write(&Path::new(MISSING).join(name), text.as_bytes())?;
        }
        // A program with `#include "PRNG.c"` defines the library's functions twice.
        let twice = cfg!(target_os = "linux").then_some("-Wl,--allow-multiple-definition");
        let flags = LENIENT
            .iter()
            .copied()
            .chain(twice)
            .map(str::to_owned)
            .chain(lenient_search());
        Ok(self.compile(flags)?.end == End::Exited(0))
    }

    /// The finding for a failed build, if the compiler blames the code and not the machine.
    fn blame(&self, finished: &Finished) -> Result<Finding, RunError> {
        static ERROR: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?m)^(.*?):(\d+):(?:\d+:)? (?:fatal )?error: .*|undefined reference|multiple definition|[Uu]ndefined symbol|duplicate symbol|fatal error: UTF-16",
            )
        });
        static MACHINE: LazyLock<Regex> = LazyLock::new(|| {
            regex(
                r"(?m)^\S.*(No space left|quota exceeded|Permission denied|out of memory|memory exhausted|internal compiler error|signal terminated|Cannot allocate|temporarily unavailable)",
            )
        });
        let log = decode(&finished.stderr, Charset::Utf8);
        let Some(first) = ERROR.captures(&log).filter(|_| !MACHINE.is_match(&log)) else {
            return Err(self.workspace.tool_error("gcc", finished));
        };
        let mut outside = self.submission.unread(Unread::Outside);
        if let Some(name) = outside.find(|name| first[0].contains(name)) {
            return Err(RunError::Outside(name.to_owned()));
        }
        let is_linkers = first.get(1).is_none() && first[0].to_lowercase().contains("undefined");
        if let Some(name) = self.submission.unparsed().filter(|_| is_linkers) {
            return Err(RunError::Unparsed(name));
        }
        let location = first.get(1).zip(first.get(2)).and_then(|(name, line)| {
            let index = self.submission.index_of(name.as_str())?;
            Some(self.submission.location(index, line.as_str().parse().ok()?))
        });
        let fitting = HINTS
            .iter()
            .find(|(error, _)| regex(error).is_match(&first[0]));
        let hint = fitting.map_or("Mend the first error.", |(_, hint)| hint);
        let others = self.submission.other_sources().map(Path::display);
        let others = others.map(|name| format!(" {name}")).join("");
        let message = format!(
            "It does not build with {}{others}",
            self.language.gcc_line(&self.submission.files[0].name)
        );
        Ok(Finding::mistake(Code::BUILD, message, hint)
            .with_log(&log)
            .at(location))
    }
}

/// What gcc or its linker said, as it would of the handout's line, and the same on every run.
fn in_own_terms(log: &str) -> String {
    static OURS: LazyLock<[(Regex, &str); 4]> = LazyLock::new(|| {
        [
            // The objects that gcc makes on the way, and the system's start-up code.
            (
                r"(?m)(^|[:;] )/[^:;\n]*(?:/cc\w{6}|-\w{6}|crt1)\.o: ?",
                "$1",
            ),
            (r"build/library\.o: ?|\(\.[\w.]+\+0x[0-9a-f]+\):", ""),
            (r"\b(?:ours/)?instruments\.c:", "PRNG.c:"),
            (r"(?m)^/\S*\bld(?:\.\w+)?: ", "ld: "),
        ]
        .map(|(pattern, own)| (regex(pattern), own))
    });
    let log = log.replace(&format!("{SOURCES}/"), "");
    let clean =
        |log: String, (ours, own): &(Regex, &str)| ours.replace_all(&log, *own).into_owned();
    OURS.iter().fold(log, clean)
}

/// Where else to look for a header.
fn lenient_search() -> [String; 2] {
    [
        format!("-idirafter{SOURCES}"),
        format!("-idirafter{SOURCES}/{MISSING}"),
    ]
}

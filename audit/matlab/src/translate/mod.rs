//! MATLAB, rewritten for Octave. Every line keeps its number.
//!
//! Names are given prefixes, so that a script and the stand-ins never shadow each other or
//! Octave's own functions: `dice_m_` for MATLAB's functions, and `dice_u3_` for those of the
//! submission's fourth file.

mod charts;
mod display;
mod expressions;
mod formats;
mod functions;
mod loops;
mod moved_statement;
mod names;
mod prompts;
mod statements;
mod templates;
#[cfg(test)]
mod tests;
mod variables;

use std::{collections::BTreeSet, fs, io, ops::Range, path::Path};

use audit_run::model::Location;
use itertools::Itertools;
pub use loops::{MovePlan, move_plans};
use prompts::Prompt;
pub use templates::Tracer;
use tree_sitter::Node;

use crate::{
    library::{self, Mode},
    read::{FileKind, MatlabFile, Remark, Scope, Submission, tree},
};

/// A file for Octave.
pub struct TranslatedFile {
    pub name: String,
    pub text: String,
    /// Which of the submission's sources it came from.
    pub source: usize,
}

/// A statement that the journal can name.
pub struct Site {
    pub location: Location,
    /// Tells apart the script and each function.
    pub owner: usize,
    /// Which of the submission's sources it is in, and where.
    pub source: usize,
    pub bytes: Range<usize>,
}

#[derive(Default)]
pub struct Translation {
    pub files: Vec<TranslatedFile>,
    /// The code that starts the submission.
    pub entry: String,
    pub sites: Vec<Site>,
    /// The sites of the `while` loops that the source sets no end to.
    pub open_loops: BTreeSet<usize>,
    pub prompts: Vec<Prompt>,
    /// The functions that the submission calls and does not define, by their translated names.
    pub calls: BTreeSet<String>,
    /// Every name that is a variable somewhere in the submission.
    pub variables: BTreeSet<String>,
    /// The uses of Octave's own functions, each with its source.
    pub remarks: Vec<(usize, Remark)>,
    /// Its number, if it is one of many candidates for one Octave.
    candidate: Option<usize>,
}

impl Translation {
    /// The quoted names of the files with persistent variables, which are forgotten between runs.
    pub fn remembering(&self, submission: &Submission) -> String {
        let remembers =
            |file: &&TranslatedFile| submission.sources[file.source].text.contains("persistent");
        let files = self.files.iter().filter(remembers);
        files.map(|file| tree::literal(&file.name)).join(", ")
    }

    /// Writes the files, and the stand-ins that they need, for Octave to find in `folder`.
    pub fn install(&self, folder: &Path, mode: Mode) -> io::Result<()> {
        library::install(folder, self.code(), &self.calls, mode)?;
        library::install_prelude(folder, &self.calls)?;
        self.write(folder)
    }

    pub fn code(&self) -> impl Iterator<Item = &str> {
        let texts = self.files.iter().map(|file| file.text.as_str());
        texts.chain([self.entry.as_str()])
    }

    pub fn write(&self, folder: &Path) -> io::Result<()> {
        let mut files = self.files.iter();
        files
            .try_for_each(|file| fs::write(folder.join(&file.name).with_extension("m"), &file.text))
    }
}

pub fn translate(submission: &Submission, mode: Mode) -> Translation {
    translate_with_move(submission, mode, None)
}

pub fn translate_with_move<'a>(
    submission: &'a Submission,
    mode: Mode,
    plan: Option<&MovePlan<'a>>,
) -> Translation {
    write(submission, mode, plan, None)
}

/// A candidate's names are apart from those of any other `number`, and its loops are never endless.
pub fn translate_candidate(submission: &Submission, mode: Mode, number: usize) -> Translation {
    write(submission, mode, None, Some(number))
}

fn write<'a>(
    submission: &'a Submission,
    mode: Mode,
    plan: Option<&MovePlan<'a>>,
    candidate: Option<usize>,
) -> Translation {
    let scripts = submission
        .sources
        .iter()
        .filter(|source| source.kind == FileKind::Script);
    let shared = scripts.fold(Scope::default(), |all, script| all.sharing(&script.scope));
    let mut translation = Translation {
        candidate,
        ..Translation::default()
    };
    for (index, source) in submission.sources.iter().enumerate() {
        let mut writer = Writer {
            submission,
            source,
            index,
            mode,
            scope: source.scope.clone().sharing(&shared),
            owner: source.root(),
            out: String::new(),
            plan,
            throws: String::new(),
            is_answering: false,
            translation: &mut translation,
        };
        writer.file();
    }
    translation
}

/// Writes one source's translation.
struct Writer<'a> {
    submission: &'a Submission,
    source: &'a MatlabFile,
    index: usize,
    mode: Mode,
    scope: Scope,
    /// The function being written, or the file's top level.
    owner: Node<'a>,
    out: String,
    plan: Option<&'a MovePlan<'a>>,
    /// The translation of the statements that `plan` repeats, on one line.
    throws: String,
    /// Whether `ans` is in use for showing the statement that is being written.
    is_answering: bool,
    translation: &'a mut Translation,
}

impl<'a> Writer<'a> {
    fn file(&mut self) {
        let root = self.source.root();
        let name = self.name_of_file(self.index);
        self.note_variables();
        if self.source.kind == FileKind::Script {
            self.out += "1; ";
            self.mark("(");
        }
        self.out += &self.source.text[..root.start_byte()];
        self.block(root);
        if self.source.kind == FileKind::Script {
            self.leave();
        }
        if self.index == 0 {
            let site = self
                .source
                .main_function()
                .map(|function| self.site(function));
            let start = site.map(|site| self.marker(&format!("at {site}")) + ";");
            self.translation.entry = match self.gives_value(&self.source.name) {
                true => start.unwrap_or_default() + &display::displaying_answer(&name),
                false => format!("{name};"),
            };
        }
        self.finish_file(name);
    }

    fn finish_file(&mut self, name: String) {
        self.translation.files.push(TranslatedFile {
            name,
            text: std::mem::take(&mut self.out) + "\n",
            source: self.index,
        });
    }

    fn note_variables(&mut self) {
        let names = self.scope.names().map(str::to_owned);
        self.translation.variables.extend(names);
    }

    fn text(&self, node: Node) -> &'a str {
        tree::text(node, &self.source.text)
    }

    /// Copies `node`, and lets `write` do each of its children.
    fn copy_with(&mut self, node: Node<'a>, mut write: impl FnMut(&mut Self, Node<'a>)) {
        let text = &self.source.text;
        let between = |start, end| text.get(start..end).unwrap_or_default();
        let mut copied = node.start_byte();
        for child in tree::children(node) {
            self.out += between(copied, child.start_byte());
            write(self, child);
            copied = child.end_byte();
        }
        self.out += between(copied, node.end_byte());
    }

    fn site(&mut self, node: Node) -> usize {
        self.translation.sites.push(Site {
            location: self.source.location(tree::line(node)),
            owner: self.owner.id(),
            source: self.index,
            bytes: node.byte_range(),
        });
        self.translation.sites.len() - 1
    }

    /// An expression that writes a mark in the journal.
    fn marker(&self, mark: &str) -> String {
        match self.mode {
            Mode::Watch => format!(r#"fputs(1, "\036{mark}\037")"#),
            Mode::Play => String::new(),
        }
    }

    fn mark(&mut self, mark: &str) {
        self.watch(&self.marker(mark));
    }

    /// Adds a statement that only a watched run has.
    fn watch(&mut self, statement: &str) {
        if self.mode == Mode::Watch {
            self.out += &format!(" {statement}; ");
        }
    }

    /// Marks the end of the script or function, straight after its last statement.
    fn leave(&mut self) {
        let spaces = self.out.split_off(self.out.trim_end().len());
        if self.mode == Mode::Watch && !self.out.ends_with([';', ',']) {
            self.out.push(',');
        }
        if self.scope.has_while || self.owner == self.source.root() {
            self.watch("dice_variables()");
        }
        self.mark(")");
        self.out += &spaces;
    }
}

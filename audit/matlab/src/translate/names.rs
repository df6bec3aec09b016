//! Works out what each name in a script stands for, and what to call it in the translation. A
//! *stand-in* is our Octave code that imitates a MATLAB function.

use tree_sitter::Node;

use super::{Writer, ans::KEPT_ANSWER};
use crate::{
    library,
    read::{FileKind, MatlabFile, Violation, ViolationKind, tree},
};

/// Octave's own functions, with what MATLAB has in their place.
const OCTAVE_FUNCTIONS: [(&str, &str); 20] = [
    ("columns", "size(x, 2)"),
    ("fdisp", "disp"),
    ("fflush", "nothing"),
    ("fputs", "fprintf"),
    ("ifelse", "if"),
    ("isbool", "islogical"),
    ("isdigit", "isstrprop"),
    ("merge", "if"),
    ("numfields", "numel(fieldnames(s))"),
    ("ostrsplit", "strsplit"),
    ("pkg", "nothing"),
    ("postpad", "an index"),
    ("prepad", "an index"),
    ("print_usage", "error"),
    ("printf", "fprintf"),
    ("puts", "fprintf"),
    ("rows", "size(x, 1)"),
    ("sumsq", "sum(x.^2)"),
    ("tolower", "lower"),
    ("toupper", "upper"),
];

/// Names that Octave defines and MATLAB does not. They are renamed, so that they are undefined.
const OCTAVE_CONSTANTS: [&str; 5] = ["e", "I", "J", "NA", "time"];

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Meaning {
    Variable,
    /// A function or script of the submission's.
    Own,
    /// One of MATLAB's functions that the library has a stand-in for.
    StandIn,
    /// Anything else, which is left for Octave to find.
    Other,
}

impl Writer<'_> {
    /// What the names in the submission's file `index` start with.
    fn prefix(&self, index: usize) -> String {
        match self.translation.candidate {
            Some(candidate) => format!("dice_u{candidate}{index:03}_"),
            None => format!("dice_u{index}_"),
        }
    }

    /// The name in the translation of the submission's file `index`.
    pub(super) fn name_of_file(&self, index: usize) -> String {
        let source = &self.submission.sources[index];
        let name = source
            .name
            .replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        match source.kind {
            // A class is known by its file's name.
            FileKind::Class => name,
            _ if index == 0 => self.prefix(index),
            _ => self.prefix(index) + &name,
        }
    }

    pub(super) fn meaning(&self, name: Node) -> Meaning {
        if self.scope.is_variable(name, &self.source.text) || self.text(name) == "ans" {
            Meaning::Variable
        } else {
            self.resolve_function(self.text(name)).0
        }
    }

    /// Whether `node` calls one of MATLAB's functions `names`, and not something of the submission's
    /// that has the same name.
    pub(super) fn calls_builtin(&self, node: Node, names: &[&str]) -> bool {
        tree::callee(node).is_some_and(|name| {
            names.contains(&self.text(name))
                && matches!(self.meaning(name), Meaning::StandIn | Meaning::Other)
        })
    }

    /// Writes the translation of the name `node`, and notes a call of an Octave-only function.
    pub(super) fn write_name(&mut self, node: Node) {
        let name = self.text(node);
        if name == "ans" && self.is_displaying_ans {
            return self.out.push_str(KEPT_ANSWER);
        } else if self.meaning(node) == Meaning::Variable {
            return self.out.push_str(name);
        }
        let is_called = self.source.text[node.end_byte()..]
            .trim_start()
            .starts_with('(');
        let octave_only = OCTAVE_FUNCTIONS.iter().find(|(known, _)| *known == name);
        if let Some((_, instead)) = octave_only
            && is_called
            && self.meaning(node) != Meaning::Own
        {
            let kind = ViolationKind::OctaveOnly(name.to_owned(), instead);
            let line = tree::line(node);
            self.translation
                .violations
                .push((self.index, Violation { line, kind }));
        }
        match library::stand_in_with_options(name) {
            Some(translated) if self.has_option(node) => {
                self.out += &translated;
                self.translation.calls.insert(translated);
            }
            _ => self.write_function(name),
        }
    }

    /// Whether this call of `name` may have an option: a third argument, or a second that is not a
    /// literal number. For `round` any second argument counts, and for `max` and `min` only a string.
    fn has_option(&self, name: Node) -> bool {
        let call = name
            .parent()
            .filter(|&call| self.calls_builtin(call, &[self.text(name)]));
        match call.map(tree::arguments).unwrap_or_default()[..] {
            [] | [_] => false,
            [_, second] => match self.text(name) {
                "round" => true,
                "max" | "min" => tree::string_value(second, &self.source.text).is_some(),
                _ => second.kind() != "number",
            },
            _ => true,
        }
    }

    /// Writes the translated name of the function `name`, and notes the call unless it is the
    /// submission's own.
    pub(super) fn write_function(&mut self, name: &str) {
        let (meaning, translated) = self.resolve_function(name);
        self.out += &translated;
        if meaning != Meaning::Own {
            self.translation.calls.insert(translated);
        }
    }

    /// What the function `name` is, and its name in the translation. As in MATLAB, the file's own
    /// functions come first, then the submission's other files, and then MATLAB's functions.
    pub(super) fn resolve_function(&self, name: &str) -> (Meaning, String) {
        let is_main = self.main_name() == Some(name);
        if self.source.functions.contains(name) && !is_main {
            // Only a script's functions move to files of their own.
            let translated = match self.source.kind {
                FileKind::Script => self.prefix(self.index) + name,
                FileKind::Function | FileKind::Class => name.to_owned(),
            };
            return (Meaning::Own, translated);
        }
        let own = is_main.then_some(self.index);
        let file = own.or(self.submission.source_named(name));
        match (file, library::stand_in(name)) {
            // In a main script that is saved as `rand.m`, `rand` must mean MATLAB's function.
            (Some(index), stand_in) if index > 0 || is_main || stand_in.is_none() => {
                (Meaning::Own, self.name_of_file(index))
            }
            (_, Some(stand_in)) => (Meaning::StandIn, stand_in),
            // A chart's placeholder cannot have a `numel` method, which Octave calls when it indexes.
            _ if name == "numel" && self.has_charts() => (Meaning::Other, "dice_count".to_owned()),
            _ if OCTAVE_CONSTANTS.contains(&name) => (Meaning::Other, format!("dice_u_{name}")),
            _ => (Meaning::Other, name.to_owned()),
        }
    }

    /// The submission's file `name`.
    pub(super) fn helper(&self, name: &str) -> Option<&MatlabFile> {
        Some(&self.submission.sources[self.submission.source_named(name)?])
    }

    fn main_name(&self) -> Option<&str> {
        Some(self.text(self.source.main_function()?.child_by_field_name("name")?))
    }

    /// Whether the submission's file `name` is a function with an output.
    pub(super) fn gives_value(&self, name: &str) -> bool {
        let function = self.helper(name).and_then(MatlabFile::main_function);
        function.is_some_and(|function| tree::child(function, "function_output").is_some())
    }
}

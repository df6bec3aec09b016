//! What each name stands for, and what it is called in Octave.

use tree_sitter::Node;

use super::{Writer, display::KEPT_ANSWER};
use crate::{
    library,
    read::{FileKind, MatlabFile, Objection, Remark, tree},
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

/// Octave's constants, which in MATLAB are nothing but unset variables.
const OCTAVE_CONSTANTS: [&str; 5] = ["e", "I", "J", "NA", "time"];

#[derive(Clone, Copy, Eq, PartialEq)]
pub enum Meaning {
    Variable,
    /// A function or script of the submission's.
    Own,
    StandIn,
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
        match self.scope.is_variable(name, &self.source.text) || self.text(name) == "ans" {
            true => Meaning::Variable,
            false => self.function(self.text(name)).0,
        }
    }

    /// Whether `node` starts with the function `name`, and not with something of the script's.
    pub(super) fn calls(&self, node: Node, names: &[&str]) -> bool {
        tree::callee(node).is_some_and(|name| {
            names.contains(&self.text(name))
                && matches!(self.meaning(name), Meaning::StandIn | Meaning::Other)
        })
    }

    pub(super) fn write_name(&mut self, node: Node) {
        let name = self.text(node);
        if name == "ans" && self.is_answering {
            return self.out.push_str(KEPT_ANSWER);
        } else if self.meaning(node) == Meaning::Variable {
            return self.out.push_str(name);
        }
        let is_called = self.source.text[node.end_byte()..]
            .trim_start()
            .starts_with('(');
        let octaves = OCTAVE_FUNCTIONS.iter().find(|(known, _)| *known == name);
        if let (Some((_, instead)), true) =
            (octaves, is_called && self.meaning(node) != Meaning::Own)
        {
            let objection = Objection::OctaveOnly(name.to_owned(), instead);
            let line = tree::line(node);
            self.translation
                .remarks
                .push((self.index, Remark { line, objection }));
        }
        match library::stand_in_with_options(name).filter(|_| self.has_option(node)) {
            Some(translated) => {
                self.out += &translated;
                self.translation.calls.insert(translated);
            }
            None => self.write_function(name),
        }
    }

    /// Whether MATLAB's function `name` may be given an option here: a third argument, or
    /// a second that is no plain dimension. `round`'s second is an option, and `max`'s an operand.
    fn has_option(&self, name: Node) -> bool {
        let call = name
            .parent()
            .filter(|&call| self.calls(call, &[self.text(name)]));
        match call.map(tree::arguments).unwrap_or_default()[..] {
            [] | [_] => false,
            [_, second] => match self.text(name) {
                "round" => true,
                "max" | "min" => tree::text_value(second, &self.source.text).is_some(),
                _ => second.kind() != "number",
            },
            _ => true,
        }
    }

    pub(super) fn write_function(&mut self, name: &str) {
        let (meaning, translated) = self.function(name);
        self.out += &translated;
        if meaning != Meaning::Own {
            self.translation.calls.insert(translated);
        }
    }

    pub(super) fn function(&self, name: &str) -> (Meaning, String) {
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
            // A script saved as `rand.m` means MATLAB's by that name, or it could never have run.
            (Some(index), stand_in) if index > 0 || is_main || stand_in.is_none() => {
                (Meaning::Own, self.name_of_file(index))
            }
            (_, Some(stand_in)) => (Meaning::StandIn, stand_in),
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

//! Every statement that sets each of a submission's variables, and what those make of it.

use std::collections::{HashMap, HashSet};

use audit_run::model::Provenance;
use itertools::Itertools;
use tree_sitter::Node;

use crate::read::{
    MatlabFile, Submission,
    tree::{self, child, descendants, parts, references},
};

/// A piece of one of the submission's files.
#[derive(Clone, Copy)]
pub struct Code<'a> {
    pub node: Node<'a>,
    pub source: &'a MatlabFile,
}

impl<'a> Code<'a> {
    pub fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub fn text(self) -> &'a str {
        tree::text(self.node, &self.source.text)
    }

    pub fn parts(self) -> Vec<Self> {
        let parts = parts(self.node).into_iter();
        parts.map(|part| self.at(part)).collect()
    }

    /// The nodes around this one, from the outermost in.
    pub fn surroundings(self) -> impl Iterator<Item = Node<'a>> {
        let inward = move |outer: &Node<'a>| outer.child_with_descendant(self.node);
        let path = std::iter::successors(Some(self.source.root()), inward);
        path.take_while(move |&outer| outer != self.node)
    }

    /// Whether a variable or a field called `name` is read here.
    pub fn reads(self, name: &str) -> bool {
        match name.contains('.') {
            true => descendants(self.node).any(|(node, _)| self.at(node).text() == name),
            false => self.names().contains(&name),
        }
    }

    /// The names of the variables and functions here.
    pub fn names(self) -> Vec<&'a str> {
        let names = references(self.node).into_iter();
        names.map(|name| self.at(name).text()).collect()
    }

    /// Whether there is a text here, or a call that makes one.
    fn has_text(self) -> bool {
        let mut nodes = descendants(self.node).map(|(node, _)| node);
        nodes.any(|node| node.kind() == "string" || self.at(node).text() == "num2str")
    }

    /// What this adds to the variable `name`, if it is just that variable plus something.
    pub fn addend_to(self, name: &str) -> Option<Self> {
        let (left, right) = self.parts().into_iter().collect_tuple()?;
        let (_, other) = [(left, right), (right, left)]
            .into_iter()
            .find(|(own, _)| own.text() == name)?;
        child(self.node, "+").and(Some(other))
    }
}

/// One place where a variable is given a value.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub statement: Code<'a>,
    /// The expression, and which of its outputs. `None` where only a part of the variable is set.
    pub value: Option<(Code<'a>, usize)>,
    /// The block that `statement` is in.
    pub block: Node<'a>,
    is_in_loop: bool,
}

/// The outermost function that has a variable, unless it is a script's or global, and its name.
type Key<'a> = (Option<Node<'a>>, &'a str);

#[derive(Default)]
pub struct Variable<'a> {
    /// In the order of the text.
    pub settings: Vec<Setting<'a>>,
    pub holds_text: bool,
    /// What the variable is, if it is ever worked out from its own last value.
    pub running: Option<Provenance>,
}

impl Variable<'_> {
    fn classify(&mut self, name: &str, is_tested: bool) {
        let values = self.settings.iter();
        let values = values.filter_map(|setting| Some((setting.is_in_loop, setting.value?.0)));
        self.holds_text = values.clone().any(|(_, value)| value.has_text());
        let (steps, starts): (Vec<_>, Vec<_>) = values.partition(|(_, value)| value.reads(name));
        let addends = || steps.iter().map(|(_, step)| step.addend_to(name));
        let counts = addends().all(|addend| addend.is_some_and(|addend| addend.text() == "1"))
            && starts.iter().all(|start| start.1.node.kind() == "number");
        let only_adds = addends().all(|addend| addend.is_some())
            && starts.iter().all(|(is_in_loop, _)| !is_in_loop);
        self.running = steps.first().map(|_| match counts {
            true => Provenance::Counter,
            false if only_adds || is_tested => Provenance::Total,
            false => Provenance::Computed,
        });
    }
}

#[derive(Default)]
pub struct Variables<'a> {
    /// A field of a struct, as in `game.score`, is a variable of its own.
    all: HashMap<Key<'a>, Variable<'a>>,
    /// By the name of the file, and their own. A file's main function is in every file's reach.
    functions: HashMap<(Option<&'a str>, &'a str), Code<'a>>,
    globals: HashSet<&'a str>,
    /// What the conditions that end loops read.
    tested: HashSet<Key<'a>>,
}

impl<'a> Variables<'a> {
    pub fn of(submission: &'a Submission) -> Self {
        let mut variables = Self::default();
        let roots = submission.sources.iter().map(|source| Code {
            node: source.root(),
            source,
        });
        for root in roots.clone() {
            let nodes = descendants(root.node).map(|(node, _)| root.at(node));
            let declarations = nodes.filter(|code| code.node.kind() == "global_operator");
            let names = declarations.flat_map(Code::parts).map(Code::text);
            variables.globals.extend(names);
            let main = root.source.main_function().map(|main| root.at(main));
            let key = (None, root.source.name.as_str());
            variables.functions.extend(main.map(|main| (key, main)));
        }
        roots.for_each(|root| variables.collect(root, None, false));
        for (key, variable) in &mut variables.all {
            variable.classify(key.1, variables.tested.contains(key));
        }
        variables
    }

    /// The variable or field at `name`, if anything sets it.
    pub fn get(&self, name: Code<'a>) -> Option<&Variable<'a>> {
        let is_function = |node: &Node| node.kind() == "function_definition";
        let owner = name.surroundings().find(is_function);
        self.all.get(&self.key(owner, name.text()))
    }

    /// The submission's own function that a call of `name` reaches.
    pub fn function(&self, name: Code<'a>) -> Option<Code<'a>> {
        let files = [Some(name.source.name.as_str()), None];
        let find = |file| self.functions.get(&(file, name.text())).copied();
        files.into_iter().find_map(find)
    }

    fn key(&self, owner: Option<Node<'a>>, name: &'a str) -> Key<'a> {
        let variable = name.split('.').next().unwrap_or(name);
        (owner.filter(|_| !self.globals.contains(variable)), name)
    }

    fn collect(&mut self, block: Code<'a>, owner: Option<Node<'a>>, is_in_loop: bool) {
        for statement in block.parts() {
            let (node, inner) = (statement.node, statement.parts());
            let mut set = |target: Code<'a>, value: Option<(Code<'a>, usize)>| {
                let is_whole = !target.text().contains(['(', '{']);
                let name = target.text().split(['(', '{']).next().unwrap_or_default();
                let key = self.key(owner, name.trim_end_matches(['.', ' ']));
                self.all.entry(key).or_default().settings.push(Setting {
                    statement,
                    value: value.filter(|_| is_whole),
                    block: block.node,
                    is_in_loop,
                });
            };
            match (node.kind(), &inner[..]) {
                ("assignment", &[left, right]) if left.node.kind() == "multioutput_variable" => {
                    let outputs = left.parts().into_iter().enumerate();
                    outputs.for_each(|(output, target)| set(target, Some((right, output))));
                }
                ("assignment" | "iterator", &[left, right]) => set(left, Some((right, 0))),
                ("function_definition", _) => {
                    let name = node.child_by_field_name("name").unwrap_or(node);
                    let key = (Some(block.source.name.as_str()), block.at(name).text());
                    self.functions.insert(key, statement);
                    self.collect(statement, owner.or(Some(node)), false);
                }
                (kind, _) => {
                    let is_loop = matches!(kind, "for_statement" | "while_statement");
                    self.note_test(statement, owner);
                    self.collect(statement, owner, is_in_loop || is_loop);
                }
            }
        }
    }

    /// Notes the condition of a `while`, or of an `if` that breaks out of a loop.
    fn note_test(&mut self, statement: Code<'a>, owner: Option<Node<'a>>) {
        let node = statement.node;
        let Some(condition) = node.child_by_field_name("condition") else {
            return;
        };
        let breaks = child(node, "block").and_then(|block| child(block, "break_statement"));
        if node.kind() == "while_statement" || breaks.is_some() {
            for (read, _) in descendants(condition) {
                let key = self.key(owner, statement.at(read).text());
                self.tested.insert(key);
            }
        }
    }
}

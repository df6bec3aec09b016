//! Finds every assignment to each of a submission's variables, and classifies the variables that
//! are updated from their own value as counters, totals or neither.

use std::collections::{HashMap, HashSet};

use audit_run::model::Provenance;
use itertools::Itertools;
use tree_sitter::Node;

use crate::read::{
    MatlabFile, Submission,
    tree::{self, child, descendants, named_children, references},
};

/// A syntax node together with the file that it is in, so that its text can be read.
#[derive(Clone, Copy)]
pub struct Fragment<'a> {
    pub node: Node<'a>,
    pub source: &'a MatlabFile,
}

impl<'a> Fragment<'a> {
    /// The fragment for another `node` of the same file.
    pub fn at(self, node: Node<'a>) -> Self {
        Self { node, ..self }
    }

    pub fn text(self) -> &'a str {
        tree::text(self.node, &self.source.text)
    }

    pub fn named_children(self) -> Vec<Self> {
        let parts = named_children(self.node).into_iter();
        parts.map(|part| self.at(part)).collect()
    }

    /// The nodes around this one, from the outermost in.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'a>> {
        let inward = move |outer: &Node<'a>| outer.child_with_descendant(self.node);
        let path = std::iter::successors(Some(self.source.root()), inward);
        path.take_while(move |&outer| outer != self.node)
    }

    /// Whether a variable or a field called `name` is read here.
    pub fn reads(self, name: &str) -> bool {
        if name.contains('.') {
            descendants(self.node).any(|(node, _)| self.at(node).text() == name)
        } else {
            self.names().contains(&name)
        }
    }

    /// The names of the variables and functions here.
    pub fn names(self) -> Vec<&'a str> {
        let names = references(self.node).into_iter();
        names.map(|name| self.at(name).text()).collect()
    }

    /// Whether this has a string literal, or a call of `num2str`.
    fn has_text(self) -> bool {
        let mut nodes = descendants(self.node).map(|(node, _)| node);
        nodes.any(|node| node.kind() == "string" || self.at(node).text() == "num2str")
    }

    /// The other operand, if this is `name + other` or `other + name`.
    pub fn addend_to(self, name: &str) -> Option<Self> {
        let (left, right) = self.named_children().into_iter().collect_tuple()?;
        let (_, other) = [(left, right), (right, left)]
            .into_iter()
            .find(|(own, _)| own.text() == name)?;
        child(self.node, "+").and(Some(other))
    }
}

/// One place where a variable is given a value.
#[derive(Clone, Copy)]
pub struct Assignment<'a> {
    pub statement: Fragment<'a>,
    /// The assigned expression, and which of its outputs is taken, as in `[a, b] = f(x)`.
    /// It is `None` if only a part of the variable is set, as in `a(2) = 1`.
    pub value: Option<(Fragment<'a>, usize)>,
    /// The block that `statement` is in.
    pub block: Node<'a>,
    is_in_loop: bool,
}

/// Identifies a variable by the outermost function that it is in, and its name. A script's
/// variable, or a global one, has no function.
type Key<'a> = (Option<Node<'a>>, &'a str);

#[derive(Default)]
pub struct Variable<'a> {
    /// The assignments to the variable, in the order of the source.
    pub assignments: Vec<Assignment<'a>>,
    /// Whether any value that is assigned to it has text in it.
    pub holds_text: bool,
    /// The kind of number that it is, if it is ever updated from its own value, as in `n = n + 1`.
    pub running_kind: Option<Provenance>,
}

impl Variable<'_> {
    /// Fills in `holds_text` and `running_kind`. `ends_loop` is whether a loop's test reads it.
    fn classify(&mut self, name: &str, ends_loop: bool) {
        let mut is_updated = false;
        // A counter starts from numbers and goes up by 1. A sum starts outside any loop, and is
        // only added to.
        let (mut is_counter, mut is_sum) = (true, true);
        for assignment in &self.assignments {
            let Some((value, _)) = assignment.value else {
                continue;
            };
            self.holds_text |= value.has_text();
            if value.reads(name) {
                let addend = value.addend_to(name);
                is_updated = true;
                is_counter &= addend.is_some_and(|addend| addend.text() == "1");
                is_sum &= addend.is_some();
            } else {
                is_counter &= value.node.kind() == "number";
                is_sum &= !assignment.is_in_loop;
            }
        }
        self.running_kind = if !is_updated {
            None
        } else if is_counter {
            Some(Provenance::Counter)
        } else if is_sum || ends_loop {
            Some(Provenance::Total)
        } else {
            Some(Provenance::Computed)
        };
    }
}

/// All the variables and functions of a submission.
#[derive(Default)]
pub struct Variables<'a> {
    /// A field of a struct, as in `game.score`, is a variable of its own.
    all: HashMap<Key<'a>, Variable<'a>>,
    /// Each function's definition, by the name of its file and its own name. A main function is
    /// also listed with no file, since every file can call it.
    functions: HashMap<(Option<&'a str>, &'a str), Fragment<'a>>,
    globals: HashSet<&'a str>,
    /// Everything that is read by a condition that ends a loop.
    tested: HashSet<Key<'a>>,
}

impl<'a> Variables<'a> {
    pub fn of(submission: &'a Submission) -> Self {
        let mut variables = Self::default();
        let roots = submission.sources.iter().map(|source| Fragment {
            node: source.root(),
            source,
        });
        for root in roots.clone() {
            let nodes = descendants(root.node).map(|(node, _)| root.at(node));
            let declarations = nodes.filter(|code| code.node.kind() == "global_operator");
            let names = declarations
                .flat_map(Fragment::named_children)
                .map(Fragment::text);
            variables.globals.extend(names);
            let main = root.source.main_function().map(|main| root.at(main));
            let key = (None, root.source.name.as_str());
            variables.functions.extend(main.map(|main| (key, main)));
        }
        let (owner, is_in_loop) = (None, false);
        roots.for_each(|root| variables.collect(root, owner, is_in_loop));
        for (key, variable) in &mut variables.all {
            variable.classify(key.1, variables.tested.contains(key));
        }
        variables
    }

    /// The variable or field at `name`, if anything sets it.
    pub fn get(&self, name: Fragment<'a>) -> Option<&Variable<'a>> {
        let is_function = |node: &Node| node.kind() == "function_definition";
        let owner = name.ancestors().find(is_function);
        self.all.get(&self.key(owner, name.text()))
    }

    /// The submission's own function that a call of `name` reaches.
    pub fn function(&self, name: Fragment<'a>) -> Option<Fragment<'a>> {
        let files = [Some(name.source.name.as_str()), None];
        let find = |file| self.functions.get(&(file, name.text())).copied();
        files.into_iter().find_map(find)
    }

    fn key(&self, owner: Option<Node<'a>>, name: &'a str) -> Key<'a> {
        let variable = name.split('.').next().unwrap_or(name);
        (owner.filter(|_| !self.globals.contains(variable)), name)
    }

    /// Records the assignments and functions in `block`, which is in the function `owner`, if any.
    fn collect(&mut self, block: Fragment<'a>, owner: Option<Node<'a>>, is_in_loop: bool) {
        for statement in block.named_children() {
            let (node, inner) = (statement.node, statement.named_children());
            let mut set = |target: Fragment<'a>, value: Option<(Fragment<'a>, usize)>| {
                let is_whole = !target.text().contains(['(', '{']);
                let name = target.text().split(['(', '{']).next().unwrap_or_default();
                let key = self.key(owner, name.trim_end_matches(['.', ' ']));
                self.all
                    .entry(key)
                    .or_default()
                    .assignments
                    .push(Assignment {
                        statement,
                        value: value.filter(|_| is_whole),
                        block: block.node,
                        is_in_loop,
                    });
            };
            match (node.kind(), &inner[..]) {
                ("assignment", &[left, right]) if left.node.kind() == "multioutput_variable" => {
                    let outputs = left.named_children().into_iter().enumerate();
                    outputs.for_each(|(output, target)| set(target, Some((right, output))));
                }
                ("assignment" | "iterator", &[left, right]) => set(left, Some((right, 0))),
                ("function_definition", _) => {
                    let name = node.child_by_field_name("name").unwrap_or(node);
                    let key = (Some(block.source.name.as_str()), block.at(name).text());
                    self.functions.insert(key, statement);
                    let is_in_loop = false;
                    self.collect(statement, owner.or(Some(node)), is_in_loop);
                }
                (kind, _) => {
                    let is_loop = matches!(kind, "for_statement" | "while_statement");
                    self.note_test(statement, owner);
                    self.collect(statement, owner, is_in_loop || is_loop);
                }
            }
        }
    }

    /// Notes what `statement` tests, if it is a `while`, or an `if` that breaks out of a loop.
    fn note_test(&mut self, statement: Fragment<'a>, owner: Option<Node<'a>>) {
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

//! Chooses the answers to a script's prompts in a watched run, so that it plays exactly one game.
//!
//! The answers are guessed from the wording of the question, and from the values that the script
//! compares the answer with. `library/watch/player.m` gives them to the script. A *watched* run is
//! one in which we supply the dice and record what the script does.

use itertools::{Itertools, chain};
use tree_sitter::Node;

use crate::read::tree::{
    arguments, callee, child, descendants, literal, named_children, references, string_value,
    targets, text,
};

/// Functions that test their first two arguments for a match.
const COMPARISONS: [&str; 8] = [
    "strcmp", "strcmpi", "strncmpi", "isequal", "ismember", "matches", "contains", "startsWith",
];
/// Words that start or continue a game.
const YES: [&str; 11] = [
    "y", "yes", "1", "start", "begin", "play", "p", "roll", "r", "go", "ok",
];
/// Words that stop a game.
const NO: [&str; 11] = [
    "n", "no", "0", "q", "quit", "exit", "stop", "cancel", "end", "e", "x",
];

#[derive(Clone, Debug, Eq, Hash, PartialEq)]
enum Answer {
    Number(i64),
    Text(String),
}

impl Answer {
    fn text(text: &str) -> Self {
        Self::Text(text.to_owned())
    }

    /// The answer in lower case, for looking up its words.
    fn words(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => text.to_lowercase(),
        }
    }

    /// The answer as an Octave literal.
    fn code(&self) -> String {
        match self {
            Self::Number(number) => number.to_string(),
            Self::Text(text) => literal(text),
        }
    }
}

/// What an answer seems to ask for. Answers are tried in this order to start a game.
#[derive(Clone, Copy, Eq, Ord, PartialEq, PartialOrd)]
enum Intent {
    Play,
    Unclear,
    Stop,
}

impl Intent {
    fn of(label: &str) -> Self {
        let has_any = |list: &[&str]| {
            let mut words = label.split(|c: char| !c.is_alphanumeric());
            words.any(|word| list.contains(&word))
        };
        if has_any(&NO) {
            Self::Stop
        } else if has_any(&YES) {
            Self::Play
        } else {
            Self::Unclear
        }
    }
}

/// A value that the script compares the answer with, or that a menu or a dialog offers.
struct Expected {
    answer: Answer,
    intent: Intent,
}

impl From<Answer> for Expected {
    fn from(answer: Answer) -> Self {
        let intent = Intent::of(&answer.words());
        Self { answer, intent }
    }
}

/// Words that a question may have, each with the number that the handout gives for it.
type HandoutNumbers<'a> = &'a [(&'a str, i64)];

/// A statement that asks the player for input.
pub struct Prompt {
    pub site: usize,
    /// The prompt's fixed text, in lower case.
    question: String,
    /// Whether the answer is text, as for `input(question, 's')`, and not a number.
    takes_text: bool,
    /// Whether the script discards the answer, as after "Press Enter".
    is_ignored: bool,
    expected: Vec<Expected>,
}

impl Prompt {
    /// Reads the prompting `call` in a `statement` of the script or function `owner`.
    pub fn read(site: usize, call: Node, statement: Node, owner: Node, source: &str) -> Self {
        let function = callee(call).map_or("", |name| text(name, source));
        let given = arguments(call);
        let (question, options) = given.split_at(given.len().min(1));

        let compared = match assigned_variable(statement, source) {
            Some(variable) => values_in_all(&tests_of(variable, owner, source), source),
            // The statement itself may test the answer, as in `if input('Again?') == 1`.
            None => {
                let asked = values_in_all(&given, source);
                let mut values = values_in(statement, source);
                values.retain(|value| !asked.contains(value));
                values
            }
        };
        let compared = compared.into_iter().map(Expected::from);
        let offered = offered_by(function, values_in_all(options, source));
        // The last of any duplicates is kept: a menu's label says more than the number of a choice.
        let mut expected = chain(compared, offered)
            .rev()
            .unique_by(|expected| expected.answer.clone())
            .collect_vec();
        expected.reverse();

        Self {
            site,
            question: values_in_all(question, source)
                .iter()
                .map(Answer::words)
                .join(" "),
            takes_text: matches!(
                (function, given.len()),
                ("input", 2..) | ("inputdlg" | "questdlg", _)
            ),
            is_ignored: statement == call,
            expected,
        }
    }

    /// The answers that are worth a run of their own, the likeliest to start a game first.
    fn choices(&self, numbers: HandoutNumbers) -> Vec<Answer> {
        let asks = |word: &str| self.question.contains(word);
        let asks_number = ["how many", "number"].into_iter().any(asks);
        let is_yes_or_no = ["y/n", "yes", "again"].into_iter().any(asks);
        // These are the numbers that the question's words suggest, such as 6 for "How many sides?".
        let suggested = chain!(&[("side", 6)], numbers, &[("player", 1), ("game", 1)])
            .filter(|(word, _)| asks(word))
            .map(|&(_, number)| Answer::Number(number));

        let choices = if self.is_ignored {
            vec![Answer::text("")]
        } else if !self.expected.is_empty() && asks_number {
            chain(suggested, self.expected_choices()).collect()
        } else if !self.expected.is_empty() {
            self.expected_choices()
        } else if self.takes_text && is_yes_or_no {
            vec![Answer::text("y"), Answer::text("n")]
        } else if self.takes_text && !asks_number {
            vec![Answer::text(if asks("name") { "Player" } else { "" })]
        } else {
            let from_handout = numbers.iter().map(|&(_, number)| Answer::Number(number));
            chain!(suggested, [Answer::Number(1)], from_handout).collect()
        };
        choices.into_iter().unique().collect()
    }

    /// The expected answers in the order of their intent, and one other for the script's `else`.
    fn expected_choices(&self) -> Vec<Answer> {
        let sorted = self
            .expected
            .iter()
            .sorted_by_key(|one| one.intent)
            .collect_vec();
        let Some(first) = sorted.first() else {
            return vec![];
        };
        let all_stop = first.intent == Intent::Stop;
        let other = match first.answer {
            Answer::Number(0) => Answer::Number(1),
            Answer::Number(_) => Answer::Number(0),
            Answer::Text(_) => Answer::text(if all_stop { "y" } else { "n" }),
        };
        let mut choices = sorted.iter().map(|one| one.answer.clone()).collect_vec();
        // A script that only looks for a way to stop goes on for any other answer.
        choices.insert(if all_stop { 0 } else { choices.len() }, other);
        choices
    }

    fn intent_of(&self, answer: &Answer) -> Intent {
        match self.expected.iter().find(|one| one.answer == *answer) {
            Some(expected) => expected.intent,
            None => Intent::of(&answer.words()),
        }
    }

    pub fn choice_count(&self, numbers: HandoutNumbers) -> usize {
        self.choices(numbers).len()
    }

    /// An Octave cell array with two lists of answers, each to be tried in order. One is for use
    /// until the game is over, and starts at choice `first`. The other is for declining more games.
    pub fn answers(&self, numbers: HandoutNumbers, first: usize) -> String {
        // These are for a script that refuses every choice.
        let spare = if self.takes_text {
            ["y", "yes", "1", "Player", "", "no", "n"]
                .map(Answer::text)
                .to_vec()
        } else {
            [1, 2, 3, 5, 10, 0].map(Answer::Number).to_vec()
        };
        let mut choices = self.choices(numbers);

        let by_intent = choices
            .iter()
            .sorted_by_key(|answer| self.intent_of(answer));
        let late = octave_list(chain(by_intent.rev(), spare.iter().rev()));

        let count = choices.len();
        choices.rotate_left(first % count.max(1));
        let early = octave_list(chain(&choices, &spare));
        format!("{{{{{early}}}, {{{late}}}}}")
    }
}

/// The `answers` as Octave literals between commas, without repeats.
fn octave_list<'a>(answers: impl Iterator<Item = &'a Answer>) -> String {
    answers.unique().map(Answer::code).join(", ")
}

/// The answers that `function` offers, given the literal values in its arguments after the first.
fn offered_by(function: &str, options: Vec<Answer>) -> Vec<Expected> {
    match function {
        // A menu gives the number of the chosen label.
        "menu" => {
            let choice = |(number, label): (i64, Answer)| Expected {
                answer: Answer::Number(number),
                intent: Intent::of(&label.words()),
            };
            (1..).zip(options).map(choice).collect()
        }
        // The dialog's title comes before its buttons.
        "questdlg" => {
            let buttons = chain(options.into_iter().skip(1), ["Yes", "No"].map(Answer::text));
            buttons.map(Expected::from).collect()
        }
        _ => vec![],
    }
}

/// The first variable that `statement` assigns, if it is an assignment.
fn assigned_variable<'s>(statement: Node, source: &'s str) -> Option<&'s str> {
    if statement.kind() != "assignment" {
        return None;
    }
    let names = targets(statement.child(0)?);
    Some(text(*names.first()?, source))
}

fn values_in_all(nodes: &[Node], source: &str) -> Vec<Answer> {
    nodes
        .iter()
        .flat_map(|&node| values_in(node, source))
        .collect()
}

/// The first few string literals and whole numbers under `node`.
fn values_in(node: Node, source: &str) -> Vec<Answer> {
    const MOST: usize = 20;
    let value = |(node, _): (Node, usize)| match node.kind() {
        "number" => text(node, source).parse().ok().map(Answer::Number),
        "string" => string_value(node, source).map(Answer::Text),
        _ => None,
    };
    descendants(node).filter_map(value).take(MOST).collect()
}

/// The expressions that `variable` is tested against for equality.
fn tests_of<'t>(variable: &str, owner: Node<'t>, source: &str) -> Vec<Node<'t>> {
    let mentions = |node: &Node| {
        references(*node)
            .iter()
            .any(|&name| text(name, source) == variable)
    };
    let tested = |(node, _): (Node<'t>, usize)| {
        let is_comparison =
            callee(node).is_some_and(|name| COMPARISONS.contains(&text(name, source)));
        let sides = match node.kind() {
            "comparison_operator" if child(node, "==").or(child(node, "~=")).is_some() => {
                named_children(node)
            }
            "function_call" if is_comparison => arguments(node).into_iter().take(2).collect(),
            "switch_statement" => {
                let cases = named_children(node)
                    .into_iter()
                    .filter(|part| part.kind() == "case_clause");
                chain([node], cases)
                    .filter_map(|part| part.child_by_field_name("condition"))
                    .collect()
            }
            _ => vec![],
        };
        let (own, others): (Vec<_>, Vec<_>) = sides.into_iter().partition(mentions);
        if own.is_empty() { vec![] } else { others }
    };
    descendants(owner).flat_map(tested).collect()
}

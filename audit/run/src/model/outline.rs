//! What a program's syntax tree shows, in the same terms for every language.

use super::location::Location;

#[derive(Debug, Default)]
pub struct Outline {
    /// Whether all of the program could be parsed. If not, what is absent here proves nothing.
    pub is_whole: bool,
    /// Whether the program is run as a function, which starts with no variables.
    pub is_function: bool,
    /// Each line of comment, without its marks.
    pub comments: Vec<(Location, String)>,
    /// The calls of functions that the program does not define.
    pub calls: Vec<Call>,
    pub first_if: Option<Location>,
    pub first_while: Option<Location>,
    /// Each `do … while` loop, with the places in `calls` of those that it makes, at any depth.
    pub do_whiles: Vec<(Location, Vec<usize>)>,
}

#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub location: Location,
    /// Whether the function is one of the language's own sources of dice.
    pub is_random: bool,
    /// The quoted texts among the call's arguments.
    pub texts: String,
}

impl Call {
    pub fn is_any(&self, names: &[&str]) -> bool {
        names.contains(&self.name.as_str())
    }
}

impl Outline {
    pub fn first_random_call(&self) -> Option<&Call> {
        self.calls.iter().find(|call| call.is_random)
    }

    /// Where the program first calls any of `names`.
    pub fn call(&self, names: &[&str]) -> Option<Location> {
        let call = self.calls.iter().find(|call| call.is_any(names))?;
        Some(call.location.clone())
    }
}

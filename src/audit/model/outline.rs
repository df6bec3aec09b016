//! What a program's syntax tree shows, in the same terms for every language.

use super::location::Location;

#[derive(Debug, Default)]
pub struct Outline {
    /// Whether all of it could be parsed. If not, what is absent here proves nothing.
    pub is_whole: bool,
    /// Whether it is run as a function, which starts with no variables.
    pub is_function: bool,
    /// Each line of comment, without its marks.
    pub comments: Vec<(Location, String)>,
    /// The calls of functions that it does not define.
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
    /// The quoted texts among its arguments.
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

    /// Where it first calls any of `names`.
    pub fn call(&self, names: &[&str]) -> Option<Location> {
        let call = self.calls.iter().find(|call| call.is_any(names))?;
        Some(call.location.clone())
    }
}

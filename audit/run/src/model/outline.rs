//! An [`Outline`] summarises a program's source, in the same terms for every language. It is used
//! for the requirements that output cannot show, such as "uses a `while` loop".

use super::location::Location;

#[derive(Debug, Default)]
pub struct Outline {
    /// Whether all of the program could be parsed. If not, what is absent here proves nothing.
    pub is_whole: bool,
    /// Whether the program is run as a function, which starts with no variables.
    pub is_function: bool,
    /// Each line of comment, without the characters that mark it as one.
    pub comments: Vec<(Location, String)>,
    /// The calls of functions that the program does not define.
    pub calls: Vec<Call>,
    pub first_if: Option<Location>,
    pub first_while: Option<Location>,
    /// Each `do … while` loop, with the indices in `calls` of the calls that it makes, directly or
    /// through the program's own functions.
    pub do_whiles: Vec<(Location, Vec<usize>)>,
}

/// One call of a function in the source.
#[derive(Debug)]
pub struct Call {
    pub name: String,
    pub location: Location,
    /// Whether the function is one of the language's own random number generators.
    pub is_random: bool,
    /// The string literals among the call's arguments, joined together.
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
    pub fn first_call_of(&self, names: &[&str]) -> Option<Location> {
        let call = self.calls.iter().find(|call| call.is_any(names))?;
        Some(call.location.clone())
    }
}

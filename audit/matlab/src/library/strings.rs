//! Generates the files of MATLAB's `string` class, which Octave lacks.
//!
//! Each function that a script calls becomes a method of the class. The method converts string
//! arguments to character vectors, calls the function, and converts the result back if need be.

use std::collections::BTreeSet;

use itertools::chain;

use super::{index::definitions, names::original_name, octave_file::OctaveFile};

const METHODS: &str = include_str!("common/string.m");

/// Functions that give strings when their first argument is one.
const GIVE_TEXT: &[&str] = &[
    "compose", "deblank", "erase", "fullfile", "join", "lower", "pad", "regexp", "regexpi",
    "regexprep", "replace", "reverse", "split", "splitlines", "strip", "strjust", "strrep",
    "strsplit", "strtok", "strtrim", "upper",
];
/// Functions that treat a string as one item, and not as its characters. These always get a method,
/// since stand-ins may call them too.
const KEEP_ITEMS: &[&str] = &[
    "circshift", "columns", "ctranspose", "flip", "fliplr", "flipud", "iscolumn", "isempty",
    "ismatrix", "isrow", "isscalar", "isvector", "length", "ndims", "repelem", "repmat", "reshape",
    "rows", "size", "sort", "strjoin", "transpose", "unique",
];
/// More functions that treat a string as one item. These get a method only if the script calls them.
const REARRANGE: &[&str] = &[
    "datasample", "perms", "permute", "randsample", "rot90", "sortrows", "squeeze",
];
/// Functions that treat their first two arguments as sets of strings.
const ON_SETS: &[&str] = &["intersect", "ismember", "setdiff", "setxor", "union"];
/// Functions that take strings as they are, and so need no forwarding method.
const TAKE_STRINGS: &[&str] = &[
    "append", "array2table", "cell2table", "char", "class", "convertCharsToStrings",
    "convertStringsToChars", "deal", "dictionary", "disp", "display", "extractAfter",
    "extractBefore", "extractBetween", "fprintf", "groupcounts", "head", "height", "insertAfter",
    "insertBefore", "isa", "iscell", "iscellstr", "ischar", "islogical", "ismissing", "isnumeric",
    "isobject", "isreal", "isstruct", "isStringScalar", "mat2str", "setfield", "sprintf", "string",
    "table", "tail", "width",
];

/// The files of the class, with a method for each of a translation's `calls`.
pub(super) fn class_files(calls: &BTreeSet<String>) -> impl Iterator<Item = OctaveFile> {
    let names = chain(KEEP_ITEMS.iter().copied(), calls.iter().map(String::as_str));
    let forwarding = names.filter_map(|name| {
        let original = original_name(name);
        let needs_one = !TAKE_STRINGS.contains(&original) && !original.starts_with("dice_");
        needs_one.then(|| forwarding_method(name, original))
    });
    // These are written last, so they replace any forwarding method of the same name.
    let own = definitions(METHODS).map(|(name, text)| OctaveFile::of(name, text));
    chain(forwarding, own).map(|method| method.inside("@string"))
}

/// The method that lets the function `name`, which knows nothing of strings, be given them.
/// `original` is its name in the script.
fn forwarding_method(name: &str, original: &str) -> OctaveFile {
    let gives = match original {
        _ if GIVE_TEXT.contains(&original) => "text",
        _ if KEEP_ITEMS.contains(&original) || REARRANGE.contains(&original) => "items",
        _ if ON_SETS.contains(&original) => "set",
        _ => "other",
    };
    let call = format!("dice_forward('{name}', '{gives}', varargin)");
    OctaveFile::forwarding(name, &call)
}

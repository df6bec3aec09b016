//! MATLAB's `string` class, and the methods that let any function be given a string.

use std::collections::BTreeSet;

use itertools::chain;

use super::{File, index::definitions, original_name};

const METHODS: &str = include_str!("common/string.m");

/// Functions that give strings when their first argument is one.
const GIVE_TEXT: &[&str] = &[
    "compose", "deblank", "erase", "fullfile", "join", "lower", "pad", "regexp", "regexpi",
    "regexprep", "replace", "reverse", "split", "splitlines", "strip", "strjust", "strrep",
    "strsplit", "strtok", "strtrim", "upper",
];
/// Functions that treat a string as one item, and not as its characters.
const KEEP_ITEMS: &[&str] = &[
    "circshift", "columns", "ctranspose", "flip", "fliplr", "flipud", "iscolumn", "isempty",
    "ismatrix", "isrow", "isscalar", "isvector", "length", "ndims", "repelem", "repmat", "reshape",
    "rows", "size", "sort", "strjoin", "transpose", "unique",
];
/// More such functions, which no stand-in calls with a string.
const REARRANGE: &[&str] = &[
    "datasample", "perms", "permute", "randsample", "rot90", "sortrows", "squeeze",
];
/// Functions that treat their first two arguments as arrays of such items.
const ON_SETS: &[&str] = &["intersect", "ismember", "setdiff", "setxor", "union"];
/// Functions whose string arguments are not made into character vectors first.
const TAKE_STRINGS: &[&str] = &[
    "append", "array2table", "cell2table", "char", "class", "convertCharsToStrings",
    "convertStringsToChars", "deal", "dictionary", "disp", "display", "extractAfter",
    "extractBefore", "extractBetween", "fprintf", "groupcounts", "head", "height", "insertAfter",
    "insertBefore", "isa", "iscell", "iscellstr", "ischar", "islogical", "ismissing", "isnumeric",
    "isobject", "isreal", "isstruct", "isStringScalar", "mat2str", "setfield", "sprintf", "string",
    "table", "tail", "width",
];

/// The files of the class, with a method for each of a translation's `calls`.
pub(super) fn class(calls: &BTreeSet<String>) -> impl Iterator<Item = File> {
    let names = chain(KEEP_ITEMS.iter().copied(), calls.iter().map(String::as_str));
    let forwarding = names.filter_map(|name| {
        let original = original_name(name);
        let needs_one = !TAKE_STRINGS.contains(&original) && !original.starts_with("dice_");
        needs_one.then(|| forwarding_method(name, original))
    });
    // Written last, these take the place of any forwarding method of the same name.
    let own = definitions(METHODS).map(|(name, text)| File::of(name, text));
    chain(forwarding, own).map(|method| method.inside("@string"))
}

/// Lets the function `name`, which knows nothing of strings, be given them.
fn forwarding_method(name: &str, original: &str) -> File {
    let gives = match original {
        _ if GIVE_TEXT.contains(&original) => "text",
        _ if KEEP_ITEMS.contains(&original) || REARRANGE.contains(&original) => "items",
        _ if ON_SETS.contains(&original) => "set",
        _ => "other",
    };
    let call = format!("dice_forward('{name}', '{gives}', varargin)");
    File::forwarding(name, &call)
}

//! Translates function definitions, and their `arguments` blocks, which Octave does not apply.

use tree_sitter::Node;

use super::Writer;
use crate::read::{
    FileKind, Scope,
    tree::{child, children, line, literal, named_children},
};

/// The classes that an `arguments` block converts a value to, with the function that does it.
const CONVERSIONS: [(&str, &str); 3] = [
    ("string", "dice_m_string"),
    ("char", "char"),
    ("double", "double"),
];

impl<'a> Writer<'a> {
    pub(super) fn function_definition(&mut self, node: Node<'a>) {
        let is_nested = self.owner != self.source.root();
        let mut scope = Scope::of(node, &self.source.text);
        if is_nested {
            scope = scope.merged_with(&self.scope);
        }
        let outer_scope = std::mem::replace(&mut self.scope, scope);
        let outer = std::mem::replace(&mut self.owner, node);
        self.note_variables();

        let name = node.child_by_field_name("name");
        let (_, translated) = self.resolve_function(name.map_or("", |name| self.text(name)));
        if self.source.kind == FileKind::Script && !is_nested {
            // Octave knows a script's function only once it has run past it, so the function gets a
            // file of its own. Blank lines keep the line numbers right in both files.
            let script = std::mem::replace(&mut self.out, "\n".repeat(line(node) - 1));
            self.definition(node, &translated);
            self.finish_file(translated);
            self.out = script + &"\n".repeat(self.text(node).matches('\n').count());
        } else {
            self.definition(node, &translated);
        }
        (self.scope, self.owner) = (outer_scope, outer);
    }

    /// Writes the function `node` under the name `translated`, with markers for its entry and exit.
    fn definition(&mut self, node: Node<'a>, translated: &str) {
        let name = node.child_by_field_name("name");
        let head = child(node, "function_arguments").or(name);
        let options = self.options_parameter(node);
        self.copy_with(node, |writer, part| {
            match part.kind() {
                _ if Some(part) == name => writer.out += translated,
                "function_arguments" => writer.copy_with(part, |writer, parameter| {
                    let text = writer.text(parameter);
                    writer.out += if Some(text) == options {
                        "varargin"
                    } else {
                        text
                    };
                }),
                "arguments_statement" => writer.arguments_block(part, options),
                "block" => writer.block(part),
                "end" => {
                    writer.write_exit();
                    writer.out += "end";
                }
                _ => writer.out += writer.text(part),
            }
            if Some(part) == head {
                writer.out.push(';');
                writer.write_marker("(");
            }
        });
        if child(node, "end").is_none() {
            self.write_exit();
        }
    }

    /// The parameter that gathers name-value arguments, such as `options` in `options.sides`.
    fn options_parameter(&self, function: Node) -> Option<&'a str> {
        let blocks = children(function)
            .into_iter()
            .filter(|part| part.kind() == "arguments_statement");
        let mut names = blocks
            .flat_map(named_children)
            .filter_map(|property| property.child_by_field_name("name"));
        names.find_map(|name| Some(self.text(name).split_once('.')?.0))
    }

    /// Writes statements that apply the block's defaults and conversions, and gather any name-value
    /// arguments into `options`. Sizes and validators are not checked.
    fn arguments_block(&mut self, block: Node<'a>, options: Option<&str>) {
        let start = self.out.len();
        let (mut conversions, mut option_names) = (vec![], vec![]);
        for declaration in self.input_declarations(block) {
            let pieces = named_children(declaration);
            let Some((&name, details)) = pieces.split_first() else {
                continue;
            };
            let name = self.text(name);
            let is_option = name.contains('.');
            if let Some((options, field)) = name.split_once('.') {
                if option_names.is_empty() {
                    self.out += &format!("{options} = struct(); ");
                }
                option_names.push(literal(field));
            }

            let default =
                child(declaration, "default_value").and_then(|value| named_children(value).pop());
            if let Some(default) = default {
                let is_unset = if is_option {
                    "true".to_owned()
                } else {
                    format!("~exist('{name}', 'var')")
                };
                self.write_wrapped(&format!("if {is_unset}, {name} = ("), default);
                self.out += "; end; ";
            }

            // An option without a default may have no value to convert.
            let has_class = |class| details.iter().any(|&detail| self.text(detail) == class);
            if let Some((_, convert)) = CONVERSIONS.iter().find(|&&(class, _)| has_class(class))
                && (default.is_some() || !is_option)
            {
                conversions.push(format!("{name} = {convert}({name}); "));
            }
        }

        if let Some(options) = options
            && !option_names.is_empty()
        {
            let names = option_names.join(", ");
            self.out += &format!("{options} = dice_named({options}, {{{names}}}, varargin); ");
        }
        self.out.extend(conversions);

        // Blank lines make up the block's length, so that later lines keep their numbers.
        let lines = self.text(block).matches('\n').count();
        let written = self.out[start..].matches('\n').count();
        self.out += &"\n".repeat(lines.saturating_sub(written));
    }

    /// The declarations in an `arguments` block, or none if it is not about inputs.
    fn input_declarations(&self, block: Node<'a>) -> Vec<Node<'a>> {
        let is_input = child(block, "attributes")
            .is_none_or(|attributes| self.text(attributes).contains("Input"));
        let mut declarations = named_children(block);
        declarations.retain(|part| is_input && part.kind() == "property");
        declarations
    }
}

//! The files of a new puzzle's crate.
//!
//! `solution.rs` uses no crate, so that it can be submitted alone, and `lib.rs` joins it to the kit.
//! Of the statement, only the letters and digits of its title and names reach the code.

use std::path::{Path, PathBuf};

use puzzle_statement::{Task, Type};

use super::rust_type::{MIXED, RustType};
use super::rustfmt::formatted;
use crate::rust_names;
use crate::suite::EXAMPLES;
use crate::suite::checkout::FIXTURES;

/// The file with the task's text, from the crate's folder.
pub const STATEMENT: &str = "statement.txt";

/// The file that the user writes in, from the crate's folder.
pub const SOLUTION: &str = "src/solution.rs";

/// Makes an enum of the solution's file readable as JSON, only where serde is at hand.
pub const SERDE_ATTRIBUTES: &str = "\
#[cfg_attr(feature = \"json\", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = \"json\", serde(untagged))]
";

/// The file with a puzzle's examples, from the root of the checkout.
pub fn examples_path(puzzle: &str) -> PathBuf {
    Path::new(FIXTURES).join(puzzle).join(EXAMPLES)
}

pub struct Template<'a> {
    pub name: &'a str,
    pub package: &'a str,
    pub task: &'a Task,
}

impl Template<'_> {
    /// Each file's path from the crate's folder, and its text.
    pub fn files(&self) -> [(&'static str, String); 5] {
        [
            ("Cargo.toml", self.manifest()),
            (STATEMENT, self.task.text.clone()),
            (SOLUTION, formatted(self.solution())),
            ("src/lib.rs", formatted(self.library())),
            ("src/main.rs", formatted(self.binary())),
        ]
    }

    fn manifest(&self) -> String {
        let features = if self.enums().is_empty() {
            ""
        } else {
            "# Lets solution.rs derive serde's traits here, and still build alone.\n\
             [features]\ndefault = [\"json\"]\njson = []\n\n"
        };
        format!(
            r#"[package]
name = "{}"
description = "Solves {}"
version = "0.1.0"
edition.workspace = true
rust-version.workspace = true

{features}[dependencies]
puzzle-kit.workspace = true
serde.workspace = true

[lints]
workspace = true
"#,
            self.package,
            self.title()
        )
    }

    fn solution(&self) -> String {
        let title = self.title();
        let task = self.task;
        let enums = self.enums();
        let forms = self.answer_forms();
        let import = map_import(self.uses("BTreeMap", forms) || self.uses("Value", forms));
        let (mut parameters, mut shown) = (Vec::new(), Vec::new());
        for (variable, field) in self.variables().iter().zip(&task.fields) {
            parameters.push(format!("{variable}: {}", borrowed(&field.ty)));
            shown.push(format!("{{{variable}:?}}"));
        }
        let order = if task.any_order {
            " Its items may come in any order."
        } else {
            ""
        };
        format!(
            r#"//! Solves {title}.

{import}{enums}/// Returns the answer.{order}
{}pub fn solve({}) -> {} {{
    todo!("solve for {}")
}}
"#,
            self.allowances(task.fields.len() > 7),
            parameters.join(", "),
            self.output(),
            shown.join(", ")
        )
    }

    fn library(&self) -> String {
        let name = self.name;
        let title = self.title();
        let task = self.task;
        let (mut fields, mut arguments) = (String::new(), Vec::new());
        for (variable, field) in self.variables().iter().zip(&task.fields) {
            fields += &format!("    /// The statement's `{}`.\n", field.name);
            if *variable != field.name {
                fields += &format!("    #[serde(rename = {:?})]\n", field.name);
            }
            fields += &format!("    pub {variable}: {},\n", owned(&field.ty));
            let is_lent = matches!(
                RustType::owning(&field.ty).borrowed(),
                RustType::Reference(_)
            );
            let reference = if is_lent { "&" } else { "" };
            arguments.push(format!("{reference}input.{variable}"));
        }
        let import = map_import(self.uses("BTreeMap", &[]));
        let input = if arguments.is_empty() { "_" } else { "input" };
        format!(
            r#"//! Solves {title}. The task is in `statement.txt`.

mod solution;

{import}use puzzle_kit::Puzzle;

pub use solution::*;

/// The input of a case.
#[derive(Debug, serde::Deserialize)]
#[serde(deny_unknown_fields)]
{allowances}pub struct Input {{
{fields}}}

/// The answer to a case.
pub type Output = {};

/// The puzzle, with its solvers.
pub fn puzzle() -> Puzzle {{
    Puzzle::builder::<Input, Output>("{name}")
        .check(check)
        .solver("solution", |{input}| solve({}))
        .build()
}}

/// Refuses what the statement rules out, so that `runner stress` does not try it.
fn check(_input: &Input) -> Result<(), String> {{
    Ok(())
}}

puzzle_kit::test_fixtures!(puzzle());
"#,
            self.output(),
            arguments.join(", "),
            allowances = self.allowances(false),
        )
    }

    fn binary(&self) -> String {
        format!(
            "//! Prints the answer for the input on the command line.

fn main() -> std::process::ExitCode {{
    puzzle_kit::main(&{}::puzzle())
}}
",
            rust_names::library(self.package)
        )
    }

    /// The title and the source, with nothing that Markdown, TOML or Rust would act on.
    fn title(&self) -> String {
        let title = match &self.task.title {
            Some(title) if !self.task.source.is_empty() && !self.task.source.ends_with(title) => {
                format!("{title} ({})", self.task.source)
            }
            Some(title) => title.clone(),
            None => self.name.to_owned(),
        };
        let is_plain = |c: &char| c.is_alphanumeric() || " ',()-".contains(*c);
        title.chars().filter(is_plain).take(150).collect()
    }

    fn variables(&self) -> Vec<String> {
        rust_names::variables(self.task.fields.iter().map(|field| field.name.as_str()))
    }

    /// The forms of the answer, if it has several.
    fn answer_forms(&self) -> &[Type] {
        match &self.task.output {
            Type::OneOf(forms) => forms,
            _ => &[],
        }
    }

    fn output(&self) -> RustType {
        match self.answer_forms() {
            [] => RustType::owning(&self.task.output),
            _ => RustType::Named("Answer".into(), Vec::new()),
        }
    }

    /// The types of the fields and of the answer, and `more`.
    fn types(&self, more: &[Type]) -> Vec<RustType> {
        let fields = self.task.fields.iter().map(|field| &field.ty);
        let types = fields.chain(more).map(RustType::owning);
        types.chain([self.output()]).collect()
    }

    /// Whether `name` is a part of the task's types, or of `more`.
    fn uses(&self, name: &str, more: &[Type]) -> bool {
        let types = self.types(more);
        let mut parts = types.iter().flat_map(RustType::parts);
        parts.any(|part| part.named().0 == name)
    }

    /// Lints that the statement's shape would trip, through no fault of the code.
    fn allowances(&self, many_arguments: bool) -> String {
        let mut allowances = String::new();
        if many_arguments {
            allowances += "#[allow(clippy::too_many_arguments)]\n";
        }
        if self.types(&[]).iter().any(|ty| ty.parts().len() > 5) {
            allowances += "#[allow(clippy::type_complexity)]\n";
        }
        allowances
    }

    /// The code of the enums that the task's types need.
    fn enums(&self) -> String {
        let mut enums = String::new();
        let forms = self.answer_forms();
        if !forms.is_empty() {
            let purpose = "The forms that the examples' answers take.";
            enums += &declare("Answer", purpose, forms);
        }
        if self.uses("Value", forms) {
            use Type::{Bool, Float, Int, List, Map, Text};
            let any = || Box::new(MIXED.clone());
            let purpose = "Any value, where the examples mix their types.";
            let forms = [Bool, Int, Float, Text, List(any()), Map(any())];
            enums += &declare("Value", purpose, &forms);
        }
        enums
    }
}

fn map_import(is_needed: bool) -> &'static str {
    if is_needed {
        "use std::collections::BTreeMap;\n\n"
    } else {
        ""
    }
}

fn declare(name: &str, purpose: &str, forms: &[Type]) -> String {
    let variant = |ty: &Type| {
        let (variant, meaning) = match ty {
            Type::Bool => ("Bool", "True or false"),
            Type::Int | Type::WideInt => ("Int", "A whole number"),
            Type::Float => ("Float", "A number with a fraction"),
            Type::Text | Type::Char => ("Text", "A string"),
            Type::Map(_) | Type::Struct(_) => ("Map", "A hash"),
            _ => ("List", "A list"),
        };
        format!("    /// {meaning}.\n    {variant}({}),\n", owned(ty))
    };
    let variants: String = forms.iter().map(variant).collect();
    format!(
        "/// {purpose}\n#[derive(Clone, Debug, PartialEq)]\n{SERDE_ATTRIBUTES}pub enum {name} {{\n{variants}}}\n\n"
    )
}

fn owned(ty: &Type) -> String {
    RustType::owning(ty).to_string()
}

fn borrowed(ty: &Type) -> String {
    RustType::owning(ty).borrowed().to_string()
}

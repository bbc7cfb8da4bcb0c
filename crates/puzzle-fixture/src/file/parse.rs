//! Reads a fixture file strictly, so that no typo can turn a check off.
//!
//! A key is known because it is taken from its [`Object`], so each is named once.

use std::collections::HashMap;
use std::time::Duration;

use puzzle_io::text::suggest;

use crate::case::{self, Case, Expectation};
use crate::compare::CompareOptions;
use crate::json::{Fault, Node, Value, one_line, quote};
use crate::shape::Shape;

/// The keys that a file and a case share.
#[derive(Clone, Copy)]
struct Settings {
    timeout: Duration,
    options: CompareOptions,
    several_answers: bool,
}

impl Settings {
    const DEFAULT: Self = Self {
        timeout: Duration::from_secs(10),
        options: CompareOptions::EXACT,
        several_answers: false,
    };

    fn overridden_by(self, object: &mut Object) -> Result<Self, Fault> {
        let timeout = object.take("timeout", "a number of seconds above 0", |node| {
            case::timeout(node.read()?)
        })?;
        let any_order = object.take("any_order", "true or false", Node::read)?;
        let tolerance = object.take("tolerance", "a number, 0 or more", |node| {
            node.read().filter(|&tolerance: &f64| tolerance >= 0.0)
        })?;
        let several_answers = object.take("several_answers", "true or false", Node::read)?;
        Ok(Self {
            several_answers: several_answers.unwrap_or(self.several_answers),
            timeout: timeout.unwrap_or(self.timeout),
            options: CompareOptions {
                any_order: any_order.unwrap_or(self.options.any_order),
                tolerance: tolerance.unwrap_or(self.options.tolerance),
            },
        })
    }
}

/// The cases of a file, and where the input of each is written.
pub(super) fn cases<'a>(text: &'a str, input: &Shape) -> Result<(Vec<Case>, Vec<Node<'a>>), Fault> {
    let no_cases = |offset| Fault {
        offset,
        message: "a fixture file is an object with a list of \"cases\"".into(),
    };
    if !text.trim_ascii_start().starts_with(['{', '/', '#']) {
        return Err(no_cases(text.len() - text.trim_ascii_start().len()));
    }
    let root = Node::root(text)?;
    let mut file = Object::of(root);
    let rule = "1: this release reads only version 1, and a later file needs a later runner";
    file.take("version", rule, |node| {
        node.read().filter(|&n: &f64| n == 1.0)
    })?;
    for key in ["source", "note", "$schema"] {
        file.take(key, "text", Node::read::<String>)?;
    }
    let list = file.take("cases", "a list", |node| node.is_list().then_some(node))?;
    let settings = Settings::DEFAULT.overridden_by(&mut file)?;
    file.refuse_the_rest()?;

    let (mut cases, mut inputs) = (Vec::new(), Vec::new());
    let mut line = 1;
    let mut counted = 0;
    let mut offsets = Vec::new();
    list.ok_or(no_cases(root.offset()))?.try_for_each(|node| {
        line += text[counted..node.offset()].matches('\n').count();
        counted = node.offset();
        let (case, written) = read_case(node, line, settings, input)?;
        cases.push(case);
        inputs.push(written);
        offsets.push(counted);
        Ok(())
    })?;
    let mut lines = HashMap::with_capacity(cases.len());
    for (case, offset) in cases.iter().zip(offsets) {
        if let Some(first) = lines.insert(&case.name, case.line) {
            let message = format!(
                "the case on line {first} is also called {}",
                quote(&case.name)
            );
            return Err(Fault { offset, message });
        }
    }
    Ok((cases, inputs))
}

fn read_case<'a>(
    node: Node<'a>,
    line: usize,
    file: Settings,
    shape: &Shape,
) -> Result<(Case, Node<'a>), Fault> {
    const ONE_OF: &str = "exactly one of \"expected\", \"any_of\" and \"rejected\"";

    if !node.is_object() {
        return Err(node.fault("a case is an object with a \"name\" and an \"input\""));
    }
    let mut case = Object::of(node);
    let name = case.take("name", "text, and not empty", |node| {
        node.read().filter(|name: &String| !name.is_empty())
    })?;
    let note = case.take("note", "text", Node::read)?;
    let input = case.take("input", "a value", Some)?;
    let expectations = [
        case.take("expected", "a value", |node| {
            Some((node, Expectation::Answer(node.into())))
        })?,
        case.take("any_of", "a list of one or more right answers", |node| {
            let Value::List(answers) = node.into() else {
                return None;
            };
            (!answers.is_empty()).then_some((node, Expectation::AnyOf(answers)))
        })?,
        case.take(
            "rejected",
            "true, or text that the error contains",
            |node| {
                let any_text = (node.written() == "true").then(String::new);
                Some((node, Expectation::Rejected(node.read().or(any_text)?)))
            },
        )?,
    ];
    let settings = file.overridden_by(&mut case)?;
    case.refuse_the_rest()?;

    let lacks = |what| node.fault(format!("this case needs {what}"));
    let mut expectations = expectations.into_iter().flatten();
    let first = expectations.next();
    if let Some((second, _)) = expectations.next() {
        return Err(second.fault(format!("a case has {ONE_OF}")));
    }
    let input = input.ok_or_else(|| lacks("an \"input\""))?;
    check_fields(input, shape)?;
    let case = Case {
        name: name.ok_or_else(|| lacks("a \"name\""))?,
        line,
        input: input_text(input, shape).as_str().into(),
        expectation: first.ok_or_else(|| lacks(ONE_OF))?.1,
        options: settings.options,
        several_answers: settings.several_answers,
        timeout: settings.timeout,
        note,
    };
    Ok((case, input))
}

/// The input as one line. Tools such as pandas write the integer 2 as `2.0`.
fn input_text(input: Node, shape: &Shape) -> String {
    let mut pairs = input.written().as_bytes().windows(2);
    if !pairs.any(|pair| pair[0].is_ascii_digit() && b".eE".contains(&pair[1]))
        || !shape.contains(&Shape::Int) && !shape.contains(&Shape::WideInt)
    {
        return one_line(&input);
    }
    let mut value = input.into();
    shape.respell_integers(&mut value);
    value.to_string()
}

/// Left to itself, serde ignores unknown fields and takes a list for a struct.
fn check_fields(input: Node, shape: &Shape) -> Result<(), Fault> {
    let Shape::Struct(fields) = shape else {
        return Ok(());
    };
    let mut object = Object::of(input);
    for (name, _) in fields {
        object.take(name, "a value", Some)?;
    }
    if !input.is_object() {
        let names = object.known.join(", ");
        return Err(input.fault(format!("the input must be an object with {names}")));
    }
    object.refuse_the_rest()
}

/// The fields of an object that have not been taken yet.
struct Object<'a, 'k> {
    fields: Vec<(String, Node<'a>, Node<'a>)>,
    known: Vec<&'k str>,
}

impl<'a, 'k> Object<'a, 'k> {
    fn of(node: Node<'a>) -> Self {
        Self {
            fields: node.fields(),
            known: Vec::new(),
        }
    }

    /// The value of `key`, if it is given. One that `read` refuses has broken the `rule`.
    fn take<T>(
        &mut self,
        key: &'k str,
        rule: &str,
        read: impl FnOnce(Node<'a>) -> Option<T>,
    ) -> Result<Option<T>, Fault> {
        self.known.push(key);
        let index = self.fields.iter().position(|(name, ..)| name == key);
        let node = index.map(|index| self.fields.remove(index).2);
        node.map(|node| read(node).ok_or_else(|| node.fault(format!("\"{key}\" must be {rule}"))))
            .transpose()
    }

    fn refuse_the_rest(self) -> Result<(), Fault> {
        self.fields.first().map_or(Ok(()), |(name, key, _)| {
            let nearest = suggest(name, self.known);
            Err(key.fault(format!("unknown key {}; {nearest}", quote(name))))
        })
    }
}

//! A rule of a whole input: a property of the values in one place, or a tie between two places.

use std::collections::BTreeSet;
use std::{fmt, slice};

use puzzle_fixture::json::Value;
use puzzle_fixture::shape::Shape;

use super::path::Path;
use super::property::{Property, length_in_rust, number};
use crate::stress::corpus::{edit_items, integer, length};

#[derive(Clone, PartialEq)]
pub enum Rule {
    Each(Path, Property),
    EqualLengths(Path, Path),
    /// The first is not above the second: two numbers, or two dates or times.
    AtMost(Path, Path),
    /// A number is at most a length, less this margin.
    Within {
        number: Path,
        of: Path,
        margin: usize,
    },
}

/// The rules that hold for all of `inputs`, those of inner values first.
pub fn infer(inputs: &[Value], shape: &Shape) -> Vec<Rule> {
    let (paths, mut rules) = (Path::all(shape), Vec::new());
    for path in &paths {
        let properties = Property::common(&path.values(inputs), &path.shape);
        rules.extend(
            properties
                .into_iter()
                .map(|property| Rule::Each(path.clone(), property)),
        );
    }
    let singles = || paths.iter().filter(|path| path.is_single());
    let sequences =
        Vec::from_iter(singles().filter(|path| matches!(path.shape, Shape::List(_) | Shape::Text)));
    let always = |rule: &Rule| inputs.iter().all(|input| rule.holds(input));
    for (index, &sequence) in sequences.iter().enumerate() {
        let equal = |other: &&Path| Rule::EqualLengths((*other).clone(), sequence.clone());
        rules.extend(sequences[..index].iter().map(equal).find(always));
    }
    for path in singles().filter(|path| path.shape == Shape::Integer) {
        let is_count = path
            .values(inputs)
            .into_iter()
            .all(|value| number(value) >= 0.0);
        for &of in sequences.iter().filter(|_| is_count) {
            let within = |margin| Rule::Within {
                number: path.clone(),
                of: of.clone(),
                margin,
            };
            rules.extend([1, 0].map(within).into_iter().find(always));
        }
    }
    let is_dated = |path: &Path| {
        let dates = |rule: &Rule| matches!(rule, Rule::Each(at, Property::Valid(_)) if at == path);
        rules.iter().any(dates)
    };
    let is_ordered = |path: &&Path| path.shape == Shape::Integer || is_dated(path);
    let ordered = Vec::from_iter(singles().filter(is_ordered));
    for &low in ordered.iter().filter(|_| inputs.len() > 1) {
        for &high in ordered.iter().filter(|high| high.shape == low.shape) {
            let at_most = |a: &Path, b: &Path| Rule::AtMost(a.clone(), b.clone());
            if always(&at_most(low, high)) && !always(&at_most(high, low)) {
                rules.push(at_most(low, high));
            }
        }
    }
    rules
}

/// The indices of the rules that `input` breaks.
pub fn broken(rules: &[Rule], input: &Value) -> BTreeSet<usize> {
    (0..rules.len())
        .filter(|&index| !rules[index].holds(input))
        .collect()
}

/// `input`, repaired until it keeps all the rules but the `waived` ones, if that can be done.
pub fn conform(rules: &[Rule], waived: &BTreeSet<usize>, mut input: Value) -> Option<Value> {
    // One repair can undo another.
    for _ in 0..4 {
        let mut is_sound = true;
        for (index, rule) in rules.iter().enumerate() {
            if !waived.contains(&index) && !rule.holds(&input) {
                rule.repair(&mut input);
                is_sound = false;
            }
        }
        if is_sound {
            return Some(input);
        }
    }
    None
}

impl Rule {
    pub fn holds(&self, input: &Value) -> bool {
        match self {
            Self::Each(path, property) => path.all_hold(input, &mut |value| property.holds(value)),
            Self::EqualLengths(a, b) => length_at(a, input) == length_at(b, input),
            Self::AtMost(low, high) => match (value_at(low, input), value_at(high, input)) {
                (Value::String(low), Value::String(high)) => low <= high,
                (low, high) => number(low) <= number(high),
            },
            Self::Within {
                number: path,
                of,
                margin,
            } => {
                // An empty list breaks a rule of its own.
                let length = length_at(of, input);
                length == 0 || path.all_hold(input, &mut |n| number(n) <= (length - margin) as f64)
            }
        }
    }

    fn repair(&self, input: &mut Value) {
        match self {
            Self::Each(path, property) => path.edit(input, &|value| {
                if !property.holds(value) {
                    property.repair(value);
                }
            }),
            Self::AtMost(low, high) => {
                let swapped = [high, low].map(|path| value_at(path, input).clone());
                for (path, new) in [low, high].into_iter().zip(swapped) {
                    path.edit(input, &|value| *value = new.clone());
                }
            }
            Self::EqualLengths(a, b) => {
                let shorter = length_at(a, input).min(length_at(b, input));
                for path in [a, b] {
                    path.edit(input, &|value| {
                        edit_items(value, |items| items.truncate(shorter))
                    });
                }
            }
            Self::Within {
                number: path,
                of,
                margin,
            } => {
                // One too many becomes the most, as it should when the list has just lost an item.
                let most = length_at(of, input).saturating_sub(*margin) as i128;
                let wrapped = |n: i128| most - (n - most - 1).rem_euclid(most.max(1));
                path.edit(input, &|value| {
                    *value = integer(wrapped(number(value) as i128))
                });
            }
        }
    }

    /// A line for the puzzle's `check`, whose parameter is called `input`, that enforces the rule.
    pub fn in_rust(&self, input: &str) -> String {
        let length = |path: &Path| path.any_in_rust(input, |it| length_in_rust(it, &path.shape));
        let is_broken = match self {
            Self::Each(path, property) => {
                path.any_in_rust(input, |it| property.lack_in_rust(it, &path.shape))
            }
            Self::EqualLengths(a, b) => format!("{} != {}", length(a), length(b)),
            Self::AtMost(low, high) => {
                // Two integers may be of different types.
                let cast = if low.shape == Shape::Integer {
                    " as i128"
                } else {
                    ""
                };
                let [low, high] = [low, high].map(|path| path.any_in_rust(input, str::to_owned));
                format!("{low}{cast} > {high}{cast}")
            }
            Self::Within { number, of, margin } => {
                let is_empty = of.any_in_rust(input, |it| format!("{it}.is_empty()"));
                let above = if *margin == 0 { ">" } else { ">=" };
                number.any_in_rust(input, |it| {
                    format!("!{is_empty} && {it} as i128 {above} {} as i128", length(of))
                })
            }
        };
        format!(
            "if {is_broken} {{ return Err({:?}.into()); }}",
            self.to_string()
        )
    }
}

fn value_at<'a>(path: &Path, input: &'a Value) -> &'a Value {
    (path.values(slice::from_ref(input)).pop()).unwrap_or(&Value::Null)
}

fn length_at(path: &Path, input: &Value) -> usize {
    length(value_at(path, input)).unwrap_or(0)
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Each(path, property) => write!(f, "{path} must {}", property.in_words()),
            Self::EqualLengths(a, b) => write!(f, "{a} and {b} must have equal lengths"),
            Self::AtMost(low, high) => write!(f, "{low} must be at most {high}"),
            Self::Within {
                number,
                of,
                margin: 0,
            } => write!(f, "{number} must be at most the length of {of}"),
            Self::Within { number, of, .. } => {
                write!(f, "{number} must be below the length of {of}")
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// Each field's name, its Rust type, two examples, and a value that breaks its rules.
    const FIELDS: [[&str; 5]; 15] = [
        [
            "type",
            "Vec<i64>",
            "[2, 1, 3]",
            "[1, 2, 4, 3]",
            "[0, 0, -1, 7, 7]",
        ],
        [
            "rising",
            "Vec<f64>",
            "[-1.5, 2.0, 2.0]",
            "[1.0, 3.0, 4.0, 5.0]",
            "[2.0, 1.0]",
        ],
        ["k", "usize", "3", "1", "9"],
        [
            "bits",
            "Vec<Vec<i8>>",
            "[[0, 1], [1, 1]]",
            "[[0]]",
            "[[2], [], [1]]",
        ],
        [
            "pairs",
            "Vec<Vec<i32>>",
            "[[5, -1]]",
            "[[1, 0], [4, 4]]",
            "[[1, 2, 3]]",
        ],
        ["falling", "Vec<i32>", "[5, 5, -1, -1, -3, -4]", "[0]", "[]"],
        ["date", "String", r#""2024-01""#, r#""1999-12""#, r#""x""#],
        ["words", "String", r#""it's on""#, r#""a""#, r#"" É\\""#],
        ["mark", "char", r#""a""#, r#""b""#, r#""1""#],
        [
            "ages",
            "Vec<(String, u8)>",
            r#"[["Al", 3]]"#,
            r#"[["Bo", 4]]"#,
            r#"[["", 0]]"#,
        ],
        ["limit", "i64", "7", "1", "-2"],
        [
            "from",
            "String",
            r#""2024-02-29""#,
            r#""1999-12-31""#,
            r#""2023-02-29""#,
        ],
        [
            "to",
            "String",
            r#""2025-01-01""#,
            r#""1999-12-31""#,
            r#""2000-02-29""#,
        ],
        ["alarm", "String", r#""23:59""#, r#""00:00""#, r#""24:00""#],
        ["letter", "String", r#""x""#, r#""y""#, r#""xy""#],
    ];

    fn literal(value: &Value, shape: &Shape) -> String {
        let items = value.children().enumerate();
        let items =
            Vec::from_iter(items.map(|(at, item)| literal(item, shape.of_item(at)))).join(", ");
        match shape {
            Shape::List(_) => format!("vec![{items}]"),
            Shape::Tuple(_) => format!("({items})"),
            Shape::Text => format!("{value}.into()"),
            Shape::Char => format!("'{}'", value.to_word()),
            _ => value.to_string(),
        }
    }

    fn puzzle() -> (Shape, [Value; 3]) {
        use Shape::*;
        let list = |item| List(Box::new(item));
        let shapes = [
            list(Integer),
            list(Float),
            Integer,
            list(list(Integer)),
            list(list(Integer)),
            list(Integer),
            Text,
            Text,
            Char,
            list(Tuple(vec![Text, Integer])),
            Integer,
            Text,
            Text,
            Text,
            Text,
        ];
        let input = |column: usize| {
            Value::object(FIELDS.map(|field| (field[0], field[column].parse().unwrap())))
        };
        (
            Struct(
                FIELDS
                    .iter()
                    .map(|field| field[0].into())
                    .zip(shapes)
                    .collect(),
            ),
            [2, 3, 4].map(input),
        )
    }

    #[test]
    fn what_the_examples_share_is_inferred_and_can_be_restored() {
        let (shape, inputs) = puzzle();
        let rules = infer(&inputs[..2], &shape);
        let words = Vec::from_iter(rules.iter().map(Rule::to_string));
        for wanted in [
            "each item of type must be positive",
            "type must have distinct items",
            "type must be a permutation of the numbers from 1 up",
            "rising must be sorted",
            "falling must be sorted from the largest down",
            "type and rising must have equal lengths",
            "k must be at most the length of type",
            "bits must be square",
            "pairs must have items of length 2",
            "date must have the format 9999-99",
            r"words must have only the characters 'a'..='z' | ' ' | '\''",
            "part 2 of each item of ages must be positive",
            "k must be at most limit",
            "from must be a valid date",
            "from must be at most to",
            "alarm must be a valid time of day",
            "letter must be one character",
        ] {
            assert!(
                words.iter().any(|rule| rule == wanted),
                "no {wanted:?} in {words:#?}"
            );
        }
        let damaged = inputs[0]
            .to_string()
            .replace("[2, 1, 3]", "[0, -9, 9, 9]")
            .replace("2024-01", "x01")
            .replace("2025-01", "2001-13");
        let repaired = conform(&rules, &BTreeSet::new(), damaged.parse().unwrap()).unwrap();
        assert_eq!(broken(&rules, &repaired), BTreeSet::new());
    }

    #[test]
    fn the_lines_for_check_compile_and_refuse_just_what_breaks_their_rules() {
        let (shape, inputs) = puzzle();
        let rules = infer(&inputs[..2], &shape);
        let names = crate::rust_names::variables(FIELDS.map(|field| field[0]));
        let fields = names
            .iter()
            .zip(FIELDS)
            .map(|(name, field)| format!("{name}: {},", field[1]));
        let mut code = format!(
            "struct Input {{ {} }}\nfn main() {{\n",
            String::from_iter(fields)
        );
        for input in &inputs {
            let values = names
                .iter()
                .zip(input.children())
                .zip(shape.fields().unwrap());
            let values = values
                .map(|((name, value), (_, shape))| format!("{name}: {},", literal(value, shape)));
            code += &format!("let input = &Input {{ {} }};\n", String::from_iter(values));
            for rule in &rules {
                // The two halves of "must be positive" share their line.
                let mut alike = rules
                    .iter()
                    .filter(|other| other.to_string() == rule.to_string());
                let (line, holds) = (rule.in_rust("input"), alike.all(|rule| rule.holds(input)));
                code += &format!("let check = || -> Result<(), String> {{ {line} Ok(()) }};\n");
                code += &format!("assert_eq!(check().is_ok(), {holds}, \"{{}}\", {line:?});\n");
            }
        }
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("rules.rs"), code + "}").unwrap();
        let script = "rustc --edition 2024 -D warnings rules.rs && ./rules";
        let ran = Command::new("sh")
            .args(["-c", script])
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(
            ran.status.success(),
            "{}",
            String::from_utf8_lossy(&ran.stderr)
        );
        assert!(broken(&rules, &inputs[2]).len() > 20);
    }
}

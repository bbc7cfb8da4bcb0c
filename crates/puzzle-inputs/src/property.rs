//! What can be true of a value. A new property is one more row of [`PROPERTIES`].

use std::collections::{BTreeSet, HashSet};

use puzzle_fixture::json::Value;

use super::Kind::{self, Fraction, Integer, List, Text};
use super::pattern::{self, Pattern};
use super::values::{edit_items, integer, length, number, order, resize, whole};

pub struct Property {
    /// Its name in a schema, which is JSON Schema's where that has one.
    pub keyword: &'static str,
    /// What it applies to. That all of a list's items are even is a property of `Integer`.
    pub kinds: &'static [Kind],
    pub takes: Takes,
    /// The limits that the examples suggest. The first that all of them keep is inferred.
    pub suppose: fn(&Evidence) -> Vec<Value>,
    /// Whether a value, the first argument, keeps a limit.
    pub holds: fn(&Value, &Value) -> bool,
    /// Changes a value that breaks a limit towards keeping it. An input gets four rounds of mending,
    /// and is dropped if it is still amiss.
    pub mend: fn(&mut Value, &Value),
    /// What follows "must be".
    pub words: fn(&Value) -> String,
    /// The other keywords whose inferred rules go when this is stated. A new keyword may belong in
    /// this list of other rows, such as `enum`.
    pub replaces: &'static [&'static str],
    /// Whether a few examples often keep it, though their task has no such rule. A review of the
    /// club's scripts goes outside only such rules.
    pub is_often_chance: bool,
}

/// What a keyword's limit is, unless that is `false`.
#[derive(Clone, Copy, PartialEq)]
pub enum Takes {
    True,
    Number,
    Count,
    Word(&'static [&'static str]),
    Choices,
    Pattern,
    /// The name of another field, whose value `holds` and `mend` then get.
    Field,
}

#[derive(Clone)]
pub struct Limit {
    pub value: Value,
    pub pattern: Option<Pattern>,
}

/// What the fixtures have at one place.
pub struct Evidence<'a> {
    /// At least one.
    pub values: &'a [&'a Value],
    /// The kind of their items, if they have any.
    pub item: Option<Kind>,
    /// Those of which they are a field.
    pub records: &'a [&'a Value],
    pub is_nested: bool,
}

const NUMBERS: &[Kind] = &[Integer, Fraction];
const TRUE: Value = Value::Bool(true);

/// What a row leaves unsaid: it is about a list, takes `true`, and is never inferred.
const PLAIN: Property = Property {
    keyword: "",
    kinds: &[List],
    takes: Takes::True,
    suppose: |_| Vec::new(),
    holds: |_, _| true,
    mend: |_, _| {},
    words: |_| String::new(),
    replaces: &[],
    is_often_chance: false,
};

/// The likeliest to hold by mere chance come first.
pub const PROPERTIES: &[Property] = &[
    Property {
        keyword: "sorted",
        takes: Takes::Word(&["ascending", "descending"]),
        suppose: |seen| {
            let is_ordered = seen.item.is_some_and(|item| NUMBERS.contains(&item));
            let varies = seen.values.iter().any(|list| distinct(list) > 1);
            when(
                is_ordered && varies,
                ["ascending".into(), "descending".into()],
            )
        },
        holds: |list, way| {
            Vec::from_iter(list.children()).is_sorted_by(|a, b| in_order(way, a, b).is_le())
        },
        mend: |list, way| edit_items(list, |items| items.sort_by(|a, b| in_order(way, a, b))),
        words: |way| format!("in {} order", way.to_word()),
        is_often_chance: true,
        ..PLAIN
    },
    Property {
        keyword: "evenLength",
        kinds: &[List, Text],
        suppose: |seen| when(seen.values.len() > 2 && seen.lengths().len() > 1, [TRUE]),
        holds: |value, _| count(value).is_multiple_of(2),
        mend: |value, _| resize(value, count(value) + 1),
        words: |_| "of an even length".into(),
        is_often_chance: true,
        ..PLAIN
    },
    Property {
        keyword: "uniqueItems",
        suppose: |seen| {
            let is_scalar = seen
                .item
                .is_some_and(|item| [Integer, Fraction, Text].contains(&item));
            when(is_scalar && seen.longest() > 1, [TRUE])
        },
        holds: |list, _| distinct(list) == count(list),
        mend: |list, _| {
            let mut seen = HashSet::new();
            edit_items(list, |items| items.retain(|item| seen.insert(item.clone())));
        },
        words: |_| "without repeats".into(),
        replaces: &["permutationFrom"],
        is_often_chance: true,
        ..PLAIN
    },
    Property {
        keyword: "atMost",
        kinds: &[Integer, Fraction, Text],
        takes: Takes::Field,
        suppose: |seen| {
            let is_alike = |a: &Value, b: &Value| match (a, b) {
                (Value::Number(_), Value::Number(_)) => true,
                _ => is_date(a) && is_date(b),
            };
            let fields =
                seen.fields(|own, other| is_alike(own, other) && order(own, other).is_lt());
            when(seen.values.len() > 1, fields)
        },
        holds: |value, other| order(value, other).is_le(),
        mend: lower,
        words: |other| format!("at most {}", other.to_word()),
        ..PLAIN
    },
    Property {
        keyword: "belowLengthOf",
        kinds: &[Integer],
        takes: Takes::Field,
        suppose: |seen| {
            when(
                seen.is_count(),
                seen.fields(|_, other| length(other).is_some()),
            )
        },
        // An empty list breaks a rule of its own.
        holds: |value, other| count(other) == 0 || whole(value) < count(other) as i128,
        mend: |value, other| lower(value, &integer(count(other) as i128 - 1)),
        words: |other| format!("below the length of {}", other.to_word()),
        replaces: &["atMostLengthOf"],
        ..PLAIN
    },
    Property {
        keyword: "atMostLengthOf",
        kinds: &[Integer],
        takes: Takes::Field,
        suppose: |seen| {
            when(
                seen.is_count(),
                seen.fields(|own, other| length(other) == Some(whole(own) as usize)),
            )
        },
        holds: |value, other| count(other) == 0 || whole(value) <= count(other) as i128,
        mend: |value, other| lower(value, &integer(count(other) as i128)),
        words: |other| format!("at most the length of {}", other.to_word()),
        replaces: &["belowLengthOf"],
        ..PLAIN
    },
    // A positive number keeps this and `minimum`, so that a fault at 0 hides none below it.
    Property {
        keyword: "nonZero",
        kinds: NUMBERS,
        suppose: |seen| when(seen.values.iter().all(|value| number(value) > 0.0), [TRUE]),
        holds: |value, _| number(value) != 0.0,
        mend: |value, _| *value = integer(1),
        words: |_| "other than 0".into(),
        ..PLAIN
    },
    Property {
        keyword: "square",
        suppose: |seen| when(seen.has_rows(), [TRUE]),
        holds: |rows, _| rows.children().all(|row| count(row) == count(rows)),
        mend: |rows, _| {
            let side = narrowest(rows).min(count(rows));
            resize(rows, side);
            edit_items(rows, |rows| {
                rows.iter_mut().for_each(|row| resize(row, side))
            });
        },
        words: |_| "square".into(),
        ..PLAIN
    },
    Property {
        keyword: "permutationFrom",
        takes: Takes::Count,
        suppose: |seen| {
            let is_shuffled = |list: &&Value| !list.children().map(whole).is_sorted();
            let is_shown = seen.values.len() > 1 && seen.values.iter().any(is_shuffled);
            when(seen.item == Some(Integer) && is_shown, [0, 1].map(integer))
        },
        holds: |list, first| *list == ranks(list, first),
        mend: |list, first| *list = ranks(list, first),
        words: |first| format!("a permutation of the numbers from {first} up"),
        ..PLAIN
    },
    Property {
        keyword: "minimum",
        kinds: NUMBERS,
        takes: Takes::Number,
        suppose: |_| vec![integer(0)],
        holds: |value, least| order(value, least).is_ge(),
        mend: |value, least| *value = least.clone(),
        words: |least| format!("at least {least}"),
        replaces: &["nonZero"],
        ..PLAIN
    },
    Property {
        keyword: "exclusiveMinimum",
        kinds: NUMBERS,
        takes: Takes::Number,
        holds: |value, below| order(value, below).is_gt(),
        mend: |value, below| *value = integer(whole(below).saturating_add(1)),
        words: |below| format!("above {below}"),
        replaces: &["minimum", "nonZero"],
        ..PLAIN
    },
    Property {
        keyword: "maximum",
        kinds: NUMBERS,
        takes: Takes::Number,
        suppose: |seen| {
            // They look like bits, or like decimal digits.
            let has = |digit| seen.values.contains(&&integer(digit));
            let is_shown =
                |&(top, count): &(i128, usize)| has(0) && has(top) && seen.values.len() >= count;
            Vec::from_iter(
                [(1, 6), (9, 12)]
                    .into_iter()
                    .filter(is_shown)
                    .map(|(top, _)| integer(top)),
            )
        },
        holds: |value, most| order(value, most).is_le(),
        mend: |value, most| *value = most.clone(),
        words: |most| format!("at most {most}"),
        ..PLAIN
    },
    Property {
        keyword: "exclusiveMaximum",
        kinds: NUMBERS,
        takes: Takes::Number,
        holds: |value, above| order(value, above).is_lt(),
        mend: |value, above| *value = integer(whole(above).saturating_sub(1)),
        words: |above| format!("below {above}"),
        replaces: &["maximum"],
        ..PLAIN
    },
    Property {
        keyword: "enum",
        kinds: &[Integer, Fraction, Text],
        takes: Takes::Choices,
        holds: |value, all| all.children().any(|choice| order(choice, value).is_eq()),
        words: |all| format!("one of {all}"),
        replaces: &[
            "minimum",
            "maximum",
            "nonZero",
            "pattern",
            "minLength",
            "maxLength",
            "evenLength",
        ],
        ..PLAIN
    },
    Property {
        keyword: "pattern",
        kinds: &[Text],
        takes: Takes::Pattern,
        suppose: |seen| {
            pattern::likely(&Vec::from_iter(
                seen.values.iter().filter_map(|text| text.as_str()),
            ))
        },
        words: |pattern| pattern::in_words(&pattern.to_word()),
        replaces: &["minLength", "maxLength", "evenLength"],
        ..PLAIN
    },
    Property {
        keyword: "format",
        kinds: &[Text],
        takes: Takes::Word(&["date"]),
        suppose: |seen| {
            when(
                seen.values.iter().all(|value| is_date(value)),
                ["date".into()],
            )
        },
        holds: |text, _| as_date(text).as_ref() == Some(text),
        mend: |text, _| *text = as_date(text).unwrap_or("2000-01-01".into()),
        words: |_| "a valid date".into(),
        ..PLAIN
    },
    Property {
        keyword: "sameLengthAs",
        kinds: &[List, Text],
        takes: Takes::Field,
        suppose: |seen| {
            // Of two fields, the later is tied to the earlier.
            let varies = seen.lengths().len() > 1;
            seen.fields(|own, other| {
                let is_shown = varies || own.as_str().is_some() == other.as_str().is_some();
                is_shown && length(own) == length(other) && std::ptr::from_ref(other) < own
            })
        },
        holds: |value, other| count(value) == count(other),
        mend: |value, other| resize(value, count(other)),
        words: |other| format!("as long as {}", other.to_word()),
        ..PLAIN
    },
    Property {
        keyword: "rectangular",
        suppose: |seen| when(seen.has_rows(), [TRUE]),
        holds: |rows, _| {
            let width = narrowest(rows);
            rows.children().all(|row| count(row) == width)
        },
        mend: |rows, _| {
            let width = narrowest(rows);
            edit_items(rows, |rows| {
                rows.iter_mut().for_each(|row| resize(row, width))
            });
        },
        words: |_| "rectangular".into(),
        replaces: &["square"],
        ..PLAIN
    },
    Property {
        keyword: "maxItems",
        suppose: |seen| seen.width(4),
        ..AT_MOST_LONG
    },
    Property {
        keyword: "maxLength",
        kinds: &[Text],
        suppose: |seen| seen.width(1),
        ..AT_MOST_LONG
    },
    Property {
        keyword: "minItems",
        suppose: |seen| [seen.width(4), vec![integer(1)]].concat(),
        ..AT_LEAST_LONG
    },
    Property {
        keyword: "minLength",
        kinds: &[Text],
        suppose: |_| vec![integer(1)],
        ..AT_LEAST_LONG
    },
];

const AT_MOST_LONG: Property = Property {
    takes: Takes::Count,
    holds: |value, most| count(value) as i128 <= whole(most),
    mend: |value, most| resize(value, whole(most) as usize),
    words: |most| format!("no longer than {most}"),
    ..PLAIN
};

const AT_LEAST_LONG: Property = Property {
    takes: Takes::Count,
    holds: |value, least| count(value) as i128 >= whole(least),
    mend: |value, least| resize(value, whole(least) as usize),
    words: |least| match whole(least) {
        1 => "non-empty".into(),
        _ => format!("no shorter than {least}"),
    },
    ..PLAIN
};

impl Property {
    pub fn called(keyword: &str) -> &'static Self {
        let found = PROPERTIES
            .iter()
            .find(|property| property.keyword == keyword);
        found.expect("the keyword is in the table")
    }
}

impl Limit {
    /// The limit, or what it should have been.
    pub fn of(value: Value, takes: Takes) -> Result<Self, String> {
        let is_count = |n: f64| n.fract() == 0.0 && n >= 0.0;
        let wanted = match (takes, &value) {
            (_, Value::Bool(false)) | (Takes::True, &TRUE) => return Ok(value.into()),
            (Takes::Number, Value::Number(_)) | (Takes::Field, Value::String(_)) => {
                return Ok(value.into());
            }
            (Takes::Count, Value::Number(_)) if is_count(number(&value)) => {
                return Ok(integer(whole(&value)).into());
            }
            (Takes::Choices, Value::List(all)) if !all.is_empty() => return Ok(value.into()),
            (Takes::Word(all), &TRUE) => return Ok(Value::from(all[0]).into()),
            (Takes::Word(all), Value::String(word)) if all.contains(&&**word) => {
                return Ok(value.into());
            }
            (Takes::Pattern, Value::String(text)) => {
                let pattern = Pattern::new(text).map_err(|error| format!("a regex: {error}"))?;
                return Ok(Self {
                    value,
                    pattern: Some(pattern),
                });
            }
            (Takes::True, _) => "true or false",
            (Takes::Number, _) => "a number",
            (Takes::Count, _) => "a whole number, 0 or more",
            (Takes::Choices, _) => "a list of values",
            (Takes::Word(all), _) => &format!("\"{}\"", all.join("\" or \"")),
            (Takes::Pattern, _) => "a regex, as text",
            (Takes::Field, _) => "the name of another field",
        };
        Err(wanted.into())
    }
}

impl From<Value> for Limit {
    fn from(value: Value) -> Self {
        Self {
            value,
            pattern: None,
        }
    }
}

impl Evidence<'_> {
    fn lengths(&self) -> BTreeSet<usize> {
        self.values.iter().map(|value| count(value)).collect()
    }

    fn longest(&self) -> usize {
        self.lengths().pop_last().unwrap_or(0)
    }

    /// The one length that they all have, if it is as short as that of a pair or a character.
    fn width(&self, most: usize) -> Vec<Value> {
        let is_shown =
            self.values.len() > 2 && self.is_nested || self.values.len() > 1 && most == 1;
        let is_fixed = self.lengths().len() == 1 && (1..=most).contains(&self.longest());
        when(is_shown && is_fixed, [integer(self.longest() as i128)])
    }

    fn is_count(&self) -> bool {
        self.values.iter().all(|value| whole(value) >= 0)
    }

    fn has_rows(&self) -> bool {
        let mut rows = self.values.iter().flat_map(|rows| rows.children());
        self.longest() > 1 && rows.any(|row| count(row) > 1)
    }

    /// The names of the other fields that are so related to this one in some record.
    fn fields(&self, is_related: impl Fn(&Value, &Value) -> bool) -> Vec<Value> {
        let mut names = Vec::new();
        for (&own, record) in self.values.iter().zip(self.records) {
            let Value::Object(fields) = record else {
                continue;
            };
            for (name, other) in fields.iter().filter(|(_, other)| !std::ptr::eq(own, other)) {
                if is_related(own, other) && !names.contains(&name.as_str().into()) {
                    names.push(name.as_str().into());
                }
            }
        }
        names
    }
}

fn when(is_shown: bool, limits: impl IntoIterator<Item = Value>) -> Vec<Value> {
    limits.into_iter().filter(|_| is_shown).collect()
}

fn count(value: &Value) -> usize {
    length(value).unwrap_or(0)
}

fn distinct(list: &Value) -> usize {
    HashSet::<&Value>::from_iter(list.children()).len()
}

fn narrowest(rows: &Value) -> usize {
    rows.children().map(count).min().unwrap_or(0)
}

fn in_order(way: &Value, a: &Value, b: &Value) -> std::cmp::Ordering {
    match way.as_str() {
        Some("descending") => order(b, a),
        _ => order(a, b),
    }
}

/// One too many becomes the most, as it should when a list has just lost an item.
fn lower(value: &mut Value, most: &Value) {
    let excess = whole(value).saturating_sub(whole(most));
    *value = match whole(most) {
        top @ 1.. if excess > 0 => integer(top - (excess - 1) % top),
        _ => most.clone(),
    };
}

/// The place of each item in their sorted order, counted from `first`.
fn ranks(list: &Value, first: &Value) -> Value {
    let mut by_size = Vec::from_iter(list.children().enumerate());
    by_size.sort_by(|a, b| order(a.1, b.1));
    let mut ranks = vec![Value::Null; by_size.len()];
    for (rank, (index, _)) in (0..).zip(by_size) {
        ranks[index] = integer(whole(first).saturating_add(rank));
    }
    Value::List(ranks)
}

fn is_date(value: &Value) -> bool {
    as_date(value).is_some()
}

/// A text such as `2024-02-30`, with each of its numbers wrapped into its range.
fn as_date(value: &Value) -> Option<Value> {
    let text = value.as_str().filter(|text| text.len() == 10)?;
    let mark = ["-", "/"]
        .into_iter()
        .find(|&mark| [text.get(4..5), text.get(7..8)] == [Some(mark); 2])?;
    let wrapped = |at: std::ops::Range<usize>, most: u32| {
        Some((text.get(at)?.parse::<u32>().ok()? + most - 1) % most + 1)
    };
    let (year, month) = (wrapped(0..4, 9999)?, wrapped(5..7, 12)?);
    let is_leap = year % 4 == 0 && year % 100 != 0 || year % 400 == 0;
    let days = match month {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    };
    let day = wrapped(8..10, days)?;
    Some(Value::String(format!(
        "{year:04}{mark}{month:02}{mark}{day:02}"
    )))
}

//! Reads a chain of comparisons, such as `0 <= a, b < n <= 10^5`.

use std::iter::repeat;

use puzzle_fixture::json::{Number, Value};
use regex::regex;

use super::place::{Names, Part, Place};
use crate::schema::{Rule, Step};
use puzzle_fixture::shape::Shape as Type;

/// One side of a comparison.
#[derive(Clone)]
enum Term {
    Constant(Number),
    /// A number or a length of the input.
    Variable(Place),
}

pub(super) fn read(chain: &str, names: &Names) -> Option<Vec<Rule>> {
    let sign = regex!("[<>=!]=|[<>]|=");
    let chain = &regex!("([^<>=!])=([^=])").replace_all(chain, "$1==$2");
    let mut signs: Vec<&str> = sign.find_iter(chain).map(|sign| sign.as_str()).collect();
    let mut sides: Vec<&str> = sign.split(chain).map(str::trim).collect();
    if signs.iter().any(|sign| sign.starts_with('>')) {
        sides.reverse();
        signs = signs.into_iter().rev().map(mirrored).collect();
    }
    let is_ordered = signs.iter().all(|sign| ["<", "<=", "=="].contains(sign));
    if signs.is_empty() || signs.len() > 8 || !is_ordered && signs != ["!="] {
        return None;
    }
    let mut terms: Vec<Vec<Term>> = Vec::new();
    for (at, side) in sides.iter().enumerate() {
        let least = side
            .strip_prefix("min(")
            .and_then(|list| list.strip_suffix(')'));
        terms.push(match least {
            // To be below `min(a, b)` is to be below each.
            Some(list) if at == signs.len() && signs[at - 1].starts_with('<') => all(list, names)?,
            // A constant in a list would be the end of one chain, or the start of another.
            _ => all(side, names).filter(|all| all.len() == 1 || !all.iter().any(is_constant))?,
        });
    }

    // In `a == b == 2`, the constant says it all.
    let is_fixed =
        signs.iter().all(|&sign| sign == "==") && terms.iter().flatten().any(is_constant);
    let mut rules = Vec::new();
    for right in 0..terms.len() {
        for left in 0..right {
            let between = &signs[left..right];
            let sign = ["!=", "<", "<="]
                .into_iter()
                .find(|one| between.contains(one));
            for (a, b) in (terms[left].iter()).flat_map(|a| repeat(a).zip(&terms[right])) {
                let related = relate(a, sign.unwrap_or("=="), b);
                let has_constant = is_constant(a) || is_constant(b);
                if is_fixed && has_constant || !is_fixed && between.len() == 1 {
                    rules.extend(related?);
                } else if has_constant {
                    // Terms that are not side by side add only what follows from the others.
                    rules.extend(related.into_iter().flatten());
                }
            }
        }
    }
    for term in terms.iter().flatten() {
        if let Term::Variable(place) = term
            && place.part == Part::Width
        {
            rules.push(place.field_rule("rectangular"));
        }
    }
    Some(rules)
}

fn mirrored(sign: &str) -> &str {
    match sign {
        "<" => ">",
        "<=" => ">=",
        ">" => "<",
        ">=" => "<=",
        _ => sign,
    }
}

/// Reads `a, b`.
fn all(list: &str, names: &Names) -> Option<Vec<Term>> {
    let terms: Option<Vec<Term>> = list.split(',').map(|text| term(text, names)).collect();
    terms.filter(|terms| terms.len() <= 16)
}

fn is_constant(term: &Term) -> bool {
    matches!(term, Term::Constant(_))
}

/// Reads a sum such as `2 * 10^5 - 1` or `n + 1`.
fn term(text: &str, names: &Names) -> Option<Term> {
    let text = text.trim();
    if let Some(number) = Number::parse(text) {
        return Some(Term::Constant(number));
    }
    // `starti+1` has lost its subscript, and means the next item's `start`.
    if regex!("[A-Za-z][ij][-+][0-9]").is_match(text) {
        return None;
    }
    let mut place = None;
    let mut sum: i128 = 0;
    let summands = text.replace('-', "+-");
    for summand in summands.strip_prefix('+').unwrap_or(&summands).split('+') {
        if let Some(number) = product(summand) {
            sum = sum.checked_add(number)?;
        } else if place.replace(names.place(summand)?).is_some() {
            return None;
        }
    }
    match place {
        None => Some(Term::Constant(sum.into())),
        Some(mut place) if place.is_length() || place.is_number() => {
            place.added = place.added.checked_add(sum)?;
            Some(Term::Variable(place))
        }
        Some(_) => None,
    }
}

fn product(text: &str) -> Option<i128> {
    if let Some(positive) = text.strip_prefix('-') {
        return product(positive).map(|number| -number);
    }
    if let Some(tenfold) = text.trim_end().strip_suffix("/10") {
        return product(tenfold).filter(|n| n % 10 == 0).map(|n| n / 10);
    }
    text.split('*').try_fold(1_i128, |product, factor| {
        let (base, exponent) = factor.split_once('^').unwrap_or((factor, "1"));
        let base: i128 = base.trim().parse().ok()?;
        product.checked_mul(base.checked_pow(exponent.trim().parse().ok()?)?)
    })
}

fn relate(left: &Term, sign: &str, right: &Term) -> Option<Vec<Rule>> {
    match (left, right) {
        (Term::Constant(_), Term::Constant(_)) => None,
        (Term::Constant(_), _) => relate(right, mirrored(sign), left),
        (Term::Variable(place), Term::Constant(bound)) if place.added == 0 => {
            bounds(place, sign, bound)
        }
        (Term::Variable(place), Term::Constant(bound)) => {
            let bound = bound.to_i128()?.checked_sub(place.added)?;
            bounds(place, sign, &bound.into())
        }
        (Term::Variable(a), Term::Variable(b)) => {
            let offset = b.added.checked_sub(a.added)?;
            if (&a.field, &a.steps, a.is_length()) == (&b.field, &b.steps, b.is_length()) {
                // A name beside the very thing that it names says nothing more.
                let is_one_value =
                    a.steps.last() != Some(&Step::Each) || [a.part, b.part].contains(&Part::Width);
                return (sign == "==" && offset == 0 && is_one_value).then(Vec::new);
            }
            let forwards = relation(a, sign, b, offset);
            let backwards = relation(b, mirrored(sign), a, offset.checked_neg()?);
            if b.steps > a.steps {
                return Some(vec![backwards.or(forwards)?]);
            }
            Some(vec![forwards.or(backwards)?])
        }
    }
}

/// The rules for `place sign bound`.
fn bounds(place: &Place, sign: &str, bound: &Number) -> Option<Vec<Rule>> {
    let [least, most] = match (place.is_length(), place.is_text()) {
        (true, true) => ["minLength", "maxLength"],
        (true, false) => ["minItems", "maxItems"],
        (false, _) => ["minimum", "maximum"],
    };
    let rule = |keyword, bound: &Number| place.rule(keyword, Value::Number(bound.clone()));
    let whole = bound.to_i128().filter(|_| place.ty != Type::Float);
    Some(match (sign, whole) {
        ("==", _) => vec![rule(least, bound), rule(most, bound)],
        (">=", _) => vec![rule(least, bound)],
        ("<=", _) => vec![rule(most, bound)],
        (">", Some(whole)) => vec![rule(least, &whole.checked_add(1)?.into())],
        ("<", Some(whole)) => vec![rule(most, &whole.checked_sub(1)?.into())],
        _ if place.is_length() => return None,
        (">", None) => vec![rule("exclusiveMinimum", bound)],
        ("<", None) => vec![rule("exclusiveMaximum", bound)],
        _ if bound.to_f64() == 0.0 => vec![place.rule("nonZero", Value::Bool(true))],
        _ => return None,
    })
}

/// The rule for `place sign other + offset`, if a schema can name `other` from there.
fn relation(place: &Place, sign: &str, other: &Place, offset: i128) -> Option<Rule> {
    let field = &other.field;
    let is_beside = |row: &[Step]| {
        let own = place.steps.split_last();
        place.field == *field && matches!(own, Some((Step::At(_), own)) if own == row)
    };
    let name = match (&other.steps[..], other.part) {
        ([], Part::Whole) => field.clone(),
        ([], Part::Length) => format!("{field}.length"),
        (_, Part::Width) => format!("{field}[i].length"),
        ([row @ .., Step::At(index)], Part::Whole) if is_beside(row) => format!("[{index}]"),
        _ => return None,
    };
    let text = match offset {
        0 => format!("{sign} {name}"),
        1.. => format!("{sign} {name} + {offset}"),
        _ => format!("{sign} {name} - {}", offset.unsigned_abs()),
    };
    if !place.is_length() {
        return Some(place.rule("valueIs", Value::String(text)));
    }
    if place.steps == [Step::Each] && text == format!("== {}.length", place.field) {
        return Some(place.field_rule("square"));
    }
    Some(place.rule("lengthIs", Value::String(text)))
}

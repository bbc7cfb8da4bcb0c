//! A rule that compares a number or a length with a constant, or with another part of the input.

use std::cmp::Ordering;

use puzzle_fixture::json::Value;

use crate::values::{Amount, items, length};

/// For example, `"lengthIs": "== n - 1"` compares a length with the value of `n`, less 1.
#[derive(Clone)]
pub struct Comparison {
    pub measure: Measure,
    pub operator: Operator,
    pub operand: Operand,
    pub offset: i128,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    Value,
    Length,
    /// The length, unless that is 0. Nothing is compared with an empty list, which breaks a rule
    /// of its own.
    NonZeroLength,
    /// The length of the first item.
    RowLength,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Below,
    AtMost,
    Equal,
    Unequal,
    AtLeast,
    Above,
}

#[derive(Clone)]
pub enum Operand {
    Constant(Amount),
    /// A field of the same object, or else of the whole input.
    Field(String, Measure),
    /// An item of the same list.
    Item(usize),
}

/// Where an [`Operand`] is looked up.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    input: Option<&'a Value>,
    parent: &'a Value,
}

impl<'a> Scope<'a> {
    /// That of a whole input, in which only constants are known.
    pub const EMPTY: Self = Self {
        input: None,
        parent: &Value::Null,
    };

    /// The scope of the items or fields of `parent`.
    pub fn inside(self, parent: &'a Value) -> Self {
        let input = self.input.or(Some(parent));
        Self { input, parent }
    }

    fn field(&self, name: &str) -> Option<&Value> {
        self.parent.get(name).or_else(|| self.input?.get(name))
    }
}

impl Measure {
    fn of(self, value: &Value) -> Option<Amount> {
        let length = match self {
            Self::Value => return Amount::of(value),
            Self::Length => length(value)?,
            Self::NonZeroLength => length(value).filter(|&length| length > 0)?,
            Self::RowLength => length(items(value).first()?)?,
        };
        Some((length as i128).into())
    }
}

impl Operator {
    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Below => order.is_lt(),
            Self::AtMost => order.is_le(),
            Self::Equal => order.is_eq(),
            Self::Unequal => order.is_ne(),
            Self::AtLeast => order.is_ge(),
            Self::Above => order.is_gt(),
        }
    }

    /// The same comparison, with its two sides swapped.
    pub fn mirrored(self) -> Self {
        match self {
            Self::Below => Self::Above,
            Self::AtMost => Self::AtLeast,
            Self::AtLeast => Self::AtMost,
            Self::Above => Self::Below,
            Self::Equal | Self::Unequal => self,
        }
    }
}

impl Comparison {
    pub fn new(measure: Measure, operator: Operator, operand: Operand) -> Self {
        Self {
            measure,
            operator,
            operand,
            offset: 0,
        }
    }

    /// Reads a text such as `<= nums.length - 1`.
    pub fn parse(measure: Measure, text: &str) -> Option<Self> {
        let form = regex::regex!(r"^ *([<>=!]+) *(.+?) *([-+] *[0-9]{1,18})? *$");
        let parts = form.captures(text)?;
        let operator = match &parts[1] {
            "<" => Operator::Below,
            "<=" => Operator::AtMost,
            "==" => Operator::Equal,
            "!=" => Operator::Unequal,
            ">=" => Operator::AtLeast,
            ">" => Operator::Above,
            _ => return None,
        };
        let term = &parts[2];
        let operand = if let Ok(constant) = term.parse::<i128>() {
            Operand::Constant(constant.into())
        } else if let Some(index) = term.strip_prefix('[') {
            Operand::Item(index.strip_suffix(']')?.parse().ok()?)
        } else if let Some(name) = term.strip_suffix("[i].length") {
            Operand::Field(name.into(), Measure::RowLength)
        } else if let Some(name) = term.strip_suffix(".length") {
            Operand::Field(name.into(), Measure::Length)
        } else {
            Operand::Field(term.into(), Measure::Value)
        };
        let mut comparison = Self::new(measure, operator, operand);
        if let Some(offset) = parts.get(3) {
            comparison.offset = offset.as_str().replace(' ', "").parse().ok()?;
        }
        Some(comparison)
    }

    /// What a value is compared with, if `scope` has it.
    pub fn target(&self, scope: Scope) -> Option<Amount> {
        let amount = match &self.operand {
            Operand::Constant(amount) => *amount,
            Operand::Field(name, measure) => measure.of(scope.field(name)?)?,
            Operand::Item(index) => Amount::of(items(scope.parent).get(*index)?)?,
        };
        Some(amount.plus(self.offset))
    }

    pub fn holds(&self, value: &Value, scope: Scope) -> bool {
        let order = || match (self.measure, value, &self.operand) {
            (Measure::Value, Value::String(text), Operand::Field(name, _)) => {
                Some(text.as_str().cmp(scope.field(name)?.as_str()?))
            }
            _ => self.measure.of(value)?.partial_cmp(&self.target(scope)?),
        };
        order().is_none_or(|order| self.operator.accepts(order))
    }
}

//! A JSON number, kept as it was written so that no digit is rounded away.

use std::cmp::Ordering;
use std::fmt;

use serde::ser::{Error, Serialize, Serializer};
use serde_json::value::RawValue;

/// The text of a JSON number.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(pub(super) Box<str>);

impl Number {
    /// `text` as a number, if JSON spells numbers that way.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = |part: &str| !part.is_empty() && part.bytes().all(|b| b.is_ascii_digit());
        let (whole, fraction, exponent) = parts(text);
        let valid = digits(whole)
            && (whole == "0" || !whole.starts_with('0'))
            && fraction.is_none_or(digits)
            && exponent.is_none_or(|exponent| exponent.parse::<i32>().is_ok());
        valid.then(|| Self(text.into()))
    }

    /// Its text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The nearest float, which is infinite for a number beyond their range.
    pub fn to_f64(&self) -> f64 {
        self.0.parse().expect("a JSON number is a Rust float")
    }

    /// The number, if it is written as an integer and fits.
    pub fn to_i128(&self) -> Option<i128> {
        self.0.parse().ok()
    }

    /// The number, if it is whole and fits, however it is written: `2`, `2.0` or `2e3`.
    pub fn to_whole(&self) -> Option<i128> {
        self.to_i128().or_else(|| {
            let (digits, zeros) = self.integer()?;
            let size = format!("0{digits}").parse::<i128>().ok()?;
            let size = size.checked_mul(10_i128.checked_pow(zeros.try_into().ok()?)?)?;
            Some(if self.0.starts_with('-') { -size } else { size })
        })
    }

    /// An order in which numbers of the same value meet. Integers are told apart at any size;
    /// fractions are the same when they name the same float.
    pub(crate) fn order(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        // Adding zero turns -0 into 0.
        (self.to_f64() + 0.0)
            .total_cmp(&(other.to_f64() + 0.0))
            .then_with(|| self.integer().cmp(&other.integer()))
    }

    /// An integer's size as its significant digits and the count of zeros after them.
    fn integer(&self) -> Option<(String, i64)> {
        let (whole, fraction, exponent) = parts(&self.0);
        let digits = [whole, fraction.unwrap_or("")].concat();
        let significant = digits.trim_end_matches('0');
        if significant.is_empty() {
            return Some((String::new(), 0));
        }
        let exponent: i64 = exponent.map_or(Ok(0), str::parse).ok()?;
        let zeros = exponent + whole.len() as i64 - significant.len() as i64;
        (zeros >= 0).then(|| (significant.trim_start_matches('0').to_owned(), zeros))
    }
}

/// What stands before the point, after it, and after the `e`, without the leading sign.
fn parts(text: &str) -> (&str, Option<&str>, Option<&str>) {
    let text = text.strip_prefix('-').unwrap_or(text);
    let (mantissa, exponent) = text
        .split_once(['e', 'E'])
        .map_or((text, None), |(m, e)| (m, Some(e)));
    let (whole, fraction) = mantissa
        .split_once('.')
        .map_or((mantissa, None), |(w, f)| (w, Some(f)));
    (whole, fraction, exponent)
}

impl From<i128> for Number {
    fn from(value: i128) -> Self {
        Self(value.to_string().into())
    }
}

impl Serialize for Number {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // The quick way, where it gives the same digits.
        if let Ok(whole) = self.0.parse::<i64>()
            && &*self.0 != "-0"
        {
            return serializer.serialize_i64(whole);
        }
        let raw: &RawValue = serde_json::from_str(&self.0).map_err(S::Error::custom)?;
        raw.serialize(serializer)
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

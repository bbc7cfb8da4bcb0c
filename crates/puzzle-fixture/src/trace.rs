//! Learns a type's [`Shape`] from its `Deserialize`, which announces each part before it reads it.

use std::panic::{AssertUnwindSafe, catch_unwind};

use serde::de::value::{Error, MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};

use crate::shape::Shape;

/// A type that holds itself is traced this deep.
const MAX_DEPTH: usize = 12;

/// The shape of `T`. An enum, or a type that takes whatever comes, is [`Shape::Any`].
pub fn shape<T: DeserializeOwned>() -> Shape {
    let trace = |shape: &mut Shape, first_field| {
        let tracer = Tracer {
            shape,
            depth: 0,
            first_field,
        };
        // A type's own conversion may refuse a sample by panicking.
        _ = catch_unwind(AssertUnwindSafe(|| T::deserialize(tracer).is_ok()));
    };
    let mut shape = Shape::Any;
    trace(&mut shape, 0);
    // A field that refuses its sample hides those after it, so each gets a turn at being first.
    for first_field in 1..shape.fields().map_or(0, <[_]>::len) {
        trace(&mut shape, first_field);
    }
    shape
}

/// Notes what it is asked for in `shape`, and answers with a sample.
struct Tracer<'a> {
    shape: &'a mut Shape,
    depth: usize,
    first_field: usize,
}

impl<'a> Tracer<'a> {
    /// Notes `shape`, and returns a tracer for each of its parts.
    fn note(self, shape: Shape) -> Result<impl Iterator<Item = Tracer<'a>>, Error> {
        if self.depth == MAX_DEPTH {
            return Err(Error::custom("the type is too deep"));
        }
        if *self.shape == Shape::Any {
            *self.shape = shape;
        }
        let parts = match self.shape {
            Shape::Optional(part) | Shape::List(part) | Shape::Map(part) => vec![&mut **part],
            Shape::Tuple(parts) => parts.iter_mut().collect(),
            Shape::Struct(fields) => fields.iter_mut().map(|(_, part)| part).collect(),
            _ => Vec::new(),
        };
        let depth = self.depth + 1;
        Ok(parts.into_iter().map(move |shape| Tracer {
            shape,
            depth,
            first_field: 0,
        }))
    }
}

impl IntoDeserializer<'_> for Tracer<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! scalars {
    ($shape:ident, $visit:ident($sample:expr): $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            *self.shape = Shape::$shape;
            visitor.$visit($sample)
        }
    )*};
}

impl<'de> Deserializer<'de> for Tracer<'_> {
    type Error = Error;

    scalars!(Any, visit_u8(1): deserialize_any);
    scalars!(Bool, visit_bool(true): deserialize_bool);
    scalars!(Float, visit_f64(1.0): deserialize_f32 deserialize_f64);
    scalars!(Char, visit_char('a'): deserialize_char);
    scalars!(Text, visit_str("a"): deserialize_str deserialize_string);
    scalars!(Int, visit_u8(1): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_i128 deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
        deserialize_u128);
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct enum identifier ignored_any);

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.note(Shape::Optional(Box::default()))?.next() {
            Some(inner) => visitor.visit_some(inner),
            None => visitor.visit_none(),
        }
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_seq(SeqDeserializer::new(
            self.note(Shape::List(Box::default()))?,
        ))
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, len: usize, visitor: V) -> Result<V::Value, Error> {
        let parts = self.note(Shape::Tuple(vec![Shape::Any; len]))?;
        visitor.visit_seq(SeqDeserializer::new(parts))
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &str,
        len: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.deserialize_tuple(len, visitor)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &str,
        visitor: V,
    ) -> Result<V::Value, Error> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let key = Tracer {
            shape: &mut Shape::Any,
            ..self
        };
        let value = self.note(Shape::Map(Box::default()))?;
        visitor.visit_map(MapDeserializer::new([key].into_iter().zip(value)))
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let first_field = self.first_field;
        let fields = names.iter().map(|&name| (name.to_owned(), Shape::Any));
        let fields = (names.iter().copied()).zip(self.note(Shape::Struct(fields.collect()))?);
        visitor.visit_map(MapDeserializer::new(fields.skip(first_field)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use Shape::*;

    #[test]
    #[expect(dead_code, reason = "only the types matter")]
    fn every_field_is_traced_even_after_one_that_refuses_its_sample() {
        #[derive(serde::Deserialize)]
        struct Tree(Vec<Tree>);
        #[derive(serde::Deserialize)]
        struct Input {
            address: std::net::Ipv4Addr,
            tree: Tree,
            #[serde(rename = "N")]
            n: Option<u128>,
            ages: Vec<(String, f32)>,
            marks: BTreeMap<u8, [char; 1]>,
            any: serde_json::Value,
        }
        let Struct(fields) = shape::<Input>() else {
            panic!("not a struct")
        };
        let (names, shapes): (Vec<_>, Vec<_>) = fields.into_iter().unzip();
        assert_eq!(names, ["address", "tree", "N", "ages", "marks", "any"]);
        assert!(matches!(shapes[..2], [Text, List(_)]));
        let rest = [
            Optional(Int.into()),
            List(Tuple(vec![Text, Float]).into()),
            Map(Tuple(vec![Char]).into()),
            Any,
        ];
        assert_eq!(shapes[2..], rest);
    }
}

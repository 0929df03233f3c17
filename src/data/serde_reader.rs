//! A strict reader for the serde types of the tools and the legacy components. serde-wasm-bindgen
//! alone overlooks misspelt keys, recurses without bound and gives no path to a bad field.

use std::fmt;

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Visitor};

use super::conform::whole_number;
use super::{Fault, Integer, TAG, Value};

/// Deserializes `value`, refusing NaN and infinities everywhere.
///
/// An enum is a string or an object whose `"type"` names the variant. A struct may carry its own
/// name as `"type"`. `deny_unknown_fields` is honoured.
pub fn deserialize<T: DeserializeOwned>(value: &Value) -> Result<T, Fault> {
    T::deserialize(Reader(value))
}

impl de::Error for Fault {
    fn custom<T: fmt::Display>(message: T) -> Self {
        Self::new(message.to_string())
    }

    fn invalid_type(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("must be {expected}"))
    }

    fn invalid_value(_: de::Unexpected<'_>, expected: &dyn de::Expected) -> Self {
        Self::new(format!("is out of range for {expected}"))
    }

    fn unknown_variant(found: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_name(found, known)
    }

    fn unknown_field(_: &str, known: &'static [&'static str]) -> Self {
        Self::unknown_key(known)
    }

    fn missing_field(name: &'static str) -> Self {
        Self::missing(name)
    }

    fn duplicate_field(name: &'static str) -> Self {
        Self::new("is given twice").in_field(name)
    }
}

#[derive(Clone, Copy)]
struct Reader<'a>(&'a Value);

impl<'a> Reader<'a> {
    fn number(self) -> Result<f64, Fault> {
        self.0.finite_number()
    }

    fn integer(self) -> Result<i64, Fault> {
        whole_number(self.0, Integer::Safe).map(|number| number as i64)
    }

    fn count(self) -> Result<u64, Fault> {
        u64::try_from(self.integer()?).map_err(|_| Fault::new("must not be negative"))
    }

    fn text(self) -> Result<&'a str, Fault> {
        self.0.as_text().ok_or_else(|| self.0.mismatch("a string"))
    }

    /// With a `name`, a matching type tag is passed over and any other is refused.
    fn entries(self, name: Option<&str>) -> Result<Entries<'a>, Fault> {
        let Value::Object(entries) = self.0 else {
            return Err(self.0.mismatch("an object"));
        };
        if let (Some(name), Some(Value::Text(tag))) = (name, self.0.get(TAG))
            && tag != name
        {
            return Err(Fault::wrong_type(name, tag));
        }
        Ok(Entries {
            rest: entries,
            current: ("", &Value::Null),
            skip_tag: name.is_some(),
        })
    }
}

macro_rules! read_with {
    ($visit:ident($getter:ident): $($method:ident)+) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
            visitor.$visit(self.$getter()?)
        }
    )+};
}

impl<'de> de::Deserializer<'de> for Reader<'de> {
    type Error = Fault;

    read_with!(visit_f64(number): deserialize_f32 deserialize_f64);
    read_with!(visit_i64(integer): deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64);
    read_with!(visit_u64(count): deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64);
    read_with!(visit_borrowed_str(text): deserialize_str deserialize_string);

    serde::forward_to_deserialize_any! {
        char bytes byte_buf unit unit_struct tuple tuple_struct identifier
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(flag) => visitor.visit_bool(*flag),
            // Untagged enums can only take a whole number as an integer if it is offered as one.
            Value::Number(_) => match self.integer() {
                Ok(whole) => visitor.visit_i64(whole),
                Err(_) => visitor.visit_f64(self.number()?),
            },
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
            Value::Other => Err(Fault::new("must be plain data")),
        }
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_unit()
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Bool(flag) => visitor.visit_bool(*flag),
            _ => Err(self.0.mismatch("true or false")),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::Null => visitor.visit_none(),
            _ => visitor.visit_some(self),
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        match self.0 {
            Value::List(items) => visitor.visit_seq(Items(items.iter().enumerate())),
            _ => Err(self.0.mismatch("an array")),
        }
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Fault> {
        visitor.visit_map(self.entries(None)?)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(self.entries((!fields.contains(&TAG)).then_some(name))?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_enum(self)
    }
}

impl<'de> de::EnumAccess<'de> for Reader<'de> {
    type Error = Fault;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self), Fault> {
        let tagged = matches!(self.0, Value::Object(_));
        let name = match self.0.get(TAG) {
            Some(tag) => Reader(tag).text(),
            None if tagged => Err(Fault::new("is missing")),
            None => self
                .0
                .as_text()
                .ok_or_else(|| self.0.mismatch("a name or a definition")),
        };
        name.and_then(|name| seed.deserialize(StrDeserializer::new(name)))
            .map(|variant| (variant, self))
            .map_err(|fault| if tagged { fault.in_field(TAG) } else { fault })
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'de> {
    type Error = Fault;

    fn unit_variant(self) -> Result<(), Fault> {
        Ok(())
    }

    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value, Fault> {
        seed.deserialize(self)
    }

    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value, Fault> {
        de::Deserializer::deserialize_seq(self, visitor)
    }

    fn struct_variant<V: Visitor<'de>>(
        self,
        _: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Fault> {
        visitor.visit_map(self.entries(self.0.get(TAG).and_then(Value::as_text))?)
    }
}

struct Items<'a>(std::iter::Enumerate<std::slice::Iter<'a, Value>>);

impl<'de> de::SeqAccess<'de> for Items<'de> {
    type Error = Fault;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some((index, item)) = self.0.next() else {
            return Ok(None);
        };
        let read = seed.deserialize(Reader(item));
        read.map(Some).map_err(|fault| fault.in_item(index))
    }
}

struct Entries<'a> {
    rest: &'a [(String, Value)],
    current: (&'a str, &'a Value),
    skip_tag: bool,
}

impl<'a> Entries<'a> {
    fn advance(&mut self) -> Option<&'a str> {
        loop {
            let ((key, value), rest) = self.rest.split_first()?;
            self.rest = rest;
            if !(self.skip_tag && key == TAG) {
                self.current = (key, value);
                return Some(key);
            }
        }
    }
}

impl<'de> de::MapAccess<'de> for Entries<'de> {
    type Error = Fault;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Fault> {
        let Some(key) = self.advance() else {
            return Ok(None);
        };
        let read = seed.deserialize(StrDeserializer::<Fault>::new(key));
        read.map(Some).map_err(|fault| fault.in_field(key))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Fault> {
        let (key, value) = self.current;
        seed.deserialize(Reader(value))
            .map_err(|fault| fault.in_field(key))
    }
}

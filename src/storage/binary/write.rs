//! Writes version 2. A field at its default is left out, so a file that does not use a new field
//! opens in a release that does not know it.

use super::input::{Problem, Read, Totals};
use super::kind::Kind;
use crate::data::{Fallback, Fault, Field, Record, Shape, Value, conform};

pub fn body(value: &Value, shape: Shape) -> Read<Vec<u8>> {
    let mut output = Output::default();
    output.value(0, value, shape)?;
    Ok(output.bytes)
}

#[derive(Default)]
struct Output {
    bytes: Vec<u8>,
    totals: Totals,
}

impl Output {
    /// `number` is the field's or the variant's, and 0 for anything else.
    fn value(&mut self, number: u8, value: &Value, shape: Shape) -> Read<()> {
        let misfit = || Problem::Definition(Fault::new("has not passed its checks"));
        match (value, shape) {
            (Value::Null, _) => self.head(number, Kind::Null)?,
            (_, Shape::Optional(inner)) => self.value(number, value, *inner)?,
            (_, Shape::Either(either)) => {
                let form = (either.forms.iter()).find(|&&form| conform(value, form).is_ok());
                self.value(number, value, *form.ok_or_else(misfit)?)?;
            }
            (_, Shape::Choice(choice)) => {
                self.head(number, Kind::Choice)?;
                self.unsigned(choice.place_of(value).ok_or_else(misfit)? as u64);
            }
            (_, Shape::Union(union)) => {
                let variant = union().variant_of(value).ok_or_else(misfit)?;
                self.head(number, Kind::Variant)?;
                self.value(variant.number, value, variant.shape)?;
            }
            (_, Shape::Record(record)) => self.fields(number, value, record())?,
            (Value::Bool(false), _) => self.head(number, Kind::False)?,
            (Value::Bool(true), _) => self.head(number, Kind::True)?,
            (&Value::Number(amount), _) => self.number(number, amount)?,
            (Value::Text(text), _) => {
                self.head(number, Kind::Text)?;
                self.text(text);
            }
            (Value::List(items), Shape::List(shape)) => {
                self.head(number, Kind::List)?;
                self.item_count(items.len())?;
                for item in items {
                    self.value(0, item, *shape)?;
                }
            }
            (Value::Object(entries), Shape::ByName(shape)) => {
                self.head(number, Kind::ByName)?;
                self.item_count(entries.len())?;
                for (name, item) in entries {
                    self.text(name);
                    self.value(0, item, *shape)?;
                }
            }
            _ => return Err(misfit()),
        }
        Ok(())
    }

    fn fields(&mut self, number: u8, value: &Value, record: &Record) -> Read<()> {
        let given = (record.fields.iter()).filter_map(|field| Some((field, value.get(field.key)?)));
        let stored = given.filter(|(field, value)| !is_default(field, value));
        self.head(number, Kind::Record)?;
        self.unsigned(stored.clone().count() as u64);
        for (field, value) in stored {
            self.value(field.number, value, field.shape)?;
        }
        Ok(())
    }

    /// Most numbers in a sound design were typed with few digits. Each is stored in the first form
    /// that gives back its every bit.
    fn number(&mut self, number: u8, amount: f64) -> Read<()> {
        let is_exact = |stored: f64| stored.to_bits() == amount.to_bits();
        let (whole, thousandths) = (amount as i32, (amount * 1000.0).round() as i32);
        if is_exact(0.0) {
            self.head(number, Kind::Zero)?;
        } else if is_exact(whole.into()) {
            self.head(number, Kind::Whole)?;
            self.signed(whole);
        } else if is_exact(f64::from(thousandths) / 1000.0) {
            self.head(number, Kind::Thousandths)?;
            self.signed(thousandths);
        } else if is_exact((amount as f32).into()) {
            self.head(number, Kind::Single)?;
            self.bytes.extend((amount as f32).to_le_bytes());
        } else {
            self.head(number, Kind::Double)?;
            self.bytes.extend(amount.to_le_bytes());
        }
        Ok(())
    }

    fn head(&mut self, number: u8, kind: Kind) -> Read<()> {
        self.unsigned(u64::from(number) << Kind::BITS | kind as u64);
        match kind {
            Kind::Variant => Ok(()),
            _ => self.totals.add_value(),
        }
    }

    fn item_count(&mut self, count: usize) -> Read<()> {
        self.unsigned(count as u64);
        self.totals.add_items(count)
    }

    fn text(&mut self, text: &str) {
        self.unsigned(text.len() as u64);
        self.bytes.extend(text.as_bytes());
    }

    fn signed(&mut self, number: i32) {
        self.unsigned(u64::from(((number << 1) ^ (number >> 31)) as u32));
    }

    fn unsigned(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}

fn is_default(field: &Field, value: &Value) -> bool {
    match (field.fallback, value) {
        (Fallback::Required, _) => false,
        // Minus zero is not the default of zero.
        (Fallback::Number(default), Value::Number(number)) => default.to_bits() == number.to_bits(),
        _ => *value == field.default_value(),
    }
}

#[test]
fn typed_numbers_are_short_and_none_loses_a_bit() {
    use crate::data::Declared;

    for (number, size) in [
        (0.0, 1),
        (-6.0, 2),
        (0.25, 3),
        (-0.0, 5),
        (f64::from(i32::MIN), 6),
        (f64::from(0.7_f32), 5),
        (0.1 + 0.2, 9),
        (f64::MAX, 9),
    ] {
        let bytes = body(&Value::Number(number), f64::SHAPE).ok().unwrap();
        let back = super::read::item(&mut super::Input::new(&bytes), f64::SHAPE, 1);
        let back = back.ok().unwrap().as_number().unwrap();
        assert_eq!((back.to_bits(), bytes.len()), (number.to_bits(), size));
    }
}

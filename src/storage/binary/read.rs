//! Reads version 2. Each value says what kind it is, and its shape turns numbers into names.

use super::input::{Input, Problem, Read, UNDEFINED};
use super::kind::Kind;
use crate::data::{Fault, Layout, MAX_DEPTH, Record, Shape, TAG, Value};

/// A value that is not a field or a variant, so its head has no number.
pub fn item(input: &mut Input, shape: Shape, depth_left: usize) -> Read<Value> {
    match head(input)? {
        (0, kind) => value(input, kind, shape, depth_left),
        _ => Err(UNDEFINED),
    }
}

fn head(input: &mut Input) -> Read<(u64, Kind)> {
    let head = input.unsigned()?;
    Ok((head >> Kind::BITS, Kind::of_head(head).ok_or(UNDEFINED)?))
}

fn value(input: &mut Input, kind: Kind, shape: Shape, depth_left: usize) -> Read<Value> {
    let Some(depth_inside) = depth_left.checked_sub(1) else {
        let problem = format!("is nested over {MAX_DEPTH} levels deep");
        return Err(Problem::Definition(Fault::new(problem)));
    };
    if kind != Kind::Variant {
        input.totals.add_value()?;
    }
    Ok(match (kind, form_of(shape, kind)) {
        (Kind::Null, _) => Value::Null,
        (Kind::False, _) => Value::Bool(false),
        (Kind::True, _) => Value::Bool(true),
        (Kind::Text, _) => Value::Text(input.text()?),
        (Kind::List, Some(Shape::List(shape))) => {
            let items = (0..input.item_count()?).map(|_| item(input, *shape, depth_inside));
            Value::List(items.collect::<Read<_>>()?)
        }
        (Kind::ByName, Some(Shape::ByName(shape))) => {
            let entries = (0..input.item_count()?)
                .map(|_| Ok((input.text()?, item(input, *shape, depth_inside)?)));
            Value::Object(entries.collect::<Read<_>>()?)
        }
        (Kind::Choice, Some(Shape::Choice(choice))) => {
            let place = input.unsigned()?;
            let name = (usize::try_from(place).ok()).and_then(|place| choice.names.get(place));
            let unknown = || Problem::Newer(format!("name {place} of {}", choice.about.name()));
            Value::Text((*name.ok_or_else(unknown)?).to_owned())
        }
        (Kind::Record, Some(Shape::Record(record))) => fields(input, record(), depth_inside)?,
        (Kind::Variant, Some(Shape::Union(union))) => {
            let (union, (number, kind)) = (union(), head(input)?);
            let variant = (union.variants.iter()).find(|each| u64::from(each.number) == number);
            let unknown = || Problem::Newer(format!("type {number} of {}", union.about.name()));
            // A union never holds itself directly, so this takes no depth.
            value(input, kind, variant.ok_or_else(unknown)?.shape, depth_left)?
        }
        _ => Value::Number(number(input, kind)?),
    })
}

/// The form of a shape that is stored as `kind`, for the kinds that need a shape to be read.
fn form_of(shape: Shape, kind: Kind) -> Option<Shape> {
    match (shape, kind) {
        (Shape::Optional(inner), _) => form_of(*inner, kind),
        (Shape::Either(either), _) => either.forms.iter().find_map(|&form| form_of(form, kind)),
        (Shape::List(_), Kind::List)
        | (Shape::ByName(_), Kind::ByName)
        | (Shape::Choice(_), Kind::Choice)
        | (Shape::Record(_), Kind::Record)
        | (Shape::Union(_), Kind::Variant) => Some(shape),
        _ => None,
    }
}

pub fn number(input: &mut Input, kind: Kind) -> Read<f64> {
    Ok(match kind {
        Kind::Zero => 0.0,
        Kind::Whole => input.signed()? as f64,
        Kind::Thousandths => input.signed()? as f64 / 1000.0,
        Kind::Single => f32::from_le_bytes(input.bytes()?).into(),
        Kind::Double => f64::from_le_bytes(input.bytes()?),
        _ => return Err(UNDEFINED),
    })
}

fn fields(input: &mut Input, record: &Record, depth_left: usize) -> Read<Value> {
    let mut entries = Vec::new();
    if record.layout == Layout::Tagged {
        entries.push((TAG.to_owned(), Value::Text(record.name.to_owned())));
    }
    for _ in 0..input.length()? {
        let (number, kind) = head(input)?;
        // Passing over an unknown field would play the sound without it, and say nothing.
        let field = (record.fields.iter())
            .find(|field| u64::from(field.number) == number)
            .ok_or_else(|| Problem::Newer(format!("field {number} of {}", record.name)))?;
        if entries.iter().any(|(key, _)| key == field.key) {
            return Err(Problem::Damaged("holds a field twice"));
        }
        let read = value(input, kind, field.shape, depth_left)?;
        entries.push((field.key.to_owned(), read));
    }
    Ok(Value::Object(entries))
}

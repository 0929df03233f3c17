//! Whether a value has a shape: its kinds, its keys and each field's limit.

use super::{Checked, Fallback, Fault, Integer, Layout, Record, Shape, TAG, Value};

pub fn conform(value: &Value, shape: Shape) -> Checked {
    match (shape, value) {
        (Shape::Flag, Value::Bool(_))
        | (Shape::Text, Value::Text(_))
        | (Shape::Optional(_), Value::Null) => Ok(()),
        (Shape::Flag, _) => Err(value.mismatch("true or false")),
        (Shape::Text, _) => Err(value.mismatch("a string")),
        (Shape::Number(_), _) => value.finite_number().map(drop),
        (Shape::Integer(integer), _) => whole_number(value, integer).map(drop),
        (Shape::Optional(inner), _) => conform(value, *inner),
        (Shape::List(item), Value::List(_)) | (Shape::ByName(item), Value::Object(_)) => {
            value.check_children(&|child| conform(child, *item))
        }
        (Shape::Record(record), Value::Object(entries)) => conform_record(value, entries, record()),
        (Shape::List(_), _) => Err(value.mismatch("an array")),
        (Shape::ByName(_) | Shape::Record(_), _) => Err(value.mismatch("an object")),
        (Shape::Either(either), _) => conform(value, either.forms[0])
            .or_else(|_| conform(value, either.forms[1]))
            .map_err(|_| Fault::new(either.problem)),
        (Shape::Choice(choice), _) => match choice.place_of(value) {
            Some(_) => Ok(()),
            None => Err(no_variant(value, choice.names)),
        },
        (Shape::Union(union), _) => match union().variant_of(value) {
            Some(variant) => conform(value, variant.shape),
            None => {
                let mut names = Vec::new();
                list_names(shape, &mut names);
                Err(no_variant(value, &names))
            }
        },
    }
}

pub fn whole_number(value: &Value, integer: Integer) -> Result<f64, Fault> {
    let number = value.finite_number()?;
    let (least, most) = integer.range();
    let problem = if number.trunc() != number || number.abs() > Integer::Safe.range().1 {
        "must be a whole number no larger than 2^53 - 1"
    } else if (least..=most).contains(&number) {
        return Ok(number);
    } else if integer == Integer::I32 {
        "is out of range for i32"
    } else if number < 0.0 {
        "must not be negative"
    } else {
        "is out of range for u32"
    };
    Err(Fault::new(problem))
}

fn conform_record(value: &Value, entries: &[(String, Value)], record: &Record) -> Checked {
    let strict = record.layout != Layout::Partial;
    if let Some(Value::Text(tag)) = value.get(TAG)
        && strict
        && tag != record.name
    {
        return Err(Fault::wrong_type(record.name, tag));
    }
    for (key, given) in entries {
        let checked = match record.fields.iter().find(|field| field.key == key) {
            Some(field) => conform(given, field.shape)
                .and_then(|()| field.limit.map_or(Ok(()), |limit| limit.check(given))),
            None if key == TAG || !strict => Ok(()),
            None => {
                let mut known = Vec::new();
                record.fields.iter().for_each(|field| known.push(field.key));
                Err(Fault::unknown_key(&known))
            }
        };
        checked.map_err(|fault| fault.in_field(key))?;
    }
    for field in record.fields {
        if matches!(field.fallback, Fallback::Required) && value.get(field.key).is_none() {
            return Err(Fault::missing(field.key));
        }
    }
    Ok(())
}

fn list_names(shape: Shape, names: &mut Vec<&str>) {
    match shape {
        Shape::Record(record) => names.push(record().name),
        Shape::Union(union) => {
            (union().variants.iter()).for_each(|variant| list_names(variant.shape, names))
        }
        _ => {}
    }
}

fn no_variant(value: &Value, known: &[&str]) -> Fault {
    match (value, value.get(TAG)) {
        (Value::Text(name), _) => Fault::unknown_name(name, known),
        (_, Some(Value::Text(name))) => Fault::unknown_name(name, known).in_field(TAG),
        (_, Some(tag)) => tag.mismatch("a string").in_field(TAG),
        (Value::Object(_), None) => Fault::missing(TAG),
        _ => value.mismatch("a name or a definition"),
    }
}

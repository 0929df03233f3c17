use super::{Shape, Value};

/// What `Declared::to_value` would give for a value that conforms. It follows the tables, so that
/// the runtime needs no writer for each type.
pub fn with_defaults(value: &Value, shape: Shape) -> Value {
    match (shape, value) {
        (_, Value::Null) => Value::Null,
        (Shape::Optional(inner), _) => with_defaults(value, *inner),
        (Shape::List(item), Value::List(items)) => {
            let mut list = Vec::new();
            for each in items {
                list.push(with_defaults(each, *item));
            }
            Value::List(list)
        }
        (Shape::ByName(item), Value::Object(entries)) => {
            let mut object = Vec::new();
            for (key, each) in entries {
                object.push((key.clone(), with_defaults(each, *item)));
            }
            Value::Object(object)
        }
        (Shape::Record(record), _) => {
            let mut values = Vec::new();
            for field in record().fields {
                let given = value.get(field.key);
                values.push(given.map_or_else(
                    || field.default_value(),
                    |given| with_defaults(given, field.shape),
                ));
            }
            record().write(&mut values)
        }
        (Shape::Union(union), _) => {
            (union().variant_of(value)).map_or(Value::Null, |each| with_defaults(value, each.shape))
        }
        // A whole number has no negative zero.
        (Shape::Integer(_), Value::Number(number)) => Value::Number(number + 0.0),
        (_, &Value::Number(number)) => Value::Number(number),
        (_, &Value::Bool(flag)) => Value::Bool(flag),
        _ => Value::Text(value.variant_name().unwrap_or_default().to_owned()),
    }
}

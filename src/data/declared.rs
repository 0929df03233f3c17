use super::conform::conform;
use super::{Checked, Fault, Field, Integer, Record, Shape, Unit, Value};
use crate::units::{Cents, Decibels, Hertz, Seconds};

/// A type that is read from and written to a [`Value`]. The macros in `declare.rs` implement it.
pub trait Declared: Sized {
    const SHAPE: Shape;

    /// Cannot fail, which keeps each type's code small: [`read`] checks the value first, and
    /// anything of another shape gives zeros and defaults.
    fn build(value: &Value) -> Self;

    /// Its JSON, with every default filled in.
    fn to_value(&self) -> Value;

    /// The rules between fields, here and in all that it holds.
    #[inline(always)]
    fn check_rules(&self) -> Checked {
        Ok(())
    }

    /// All that [`read`] checks, for one that was made in Rust.
    fn check(&self) -> Checked {
        conform(&self.to_value(), Self::SHAPE)?;
        self.check_rules()
    }
}

/// Reads strictly: an unknown key, NaN, or a broken limit or rule is a fault with its path.
pub fn read<T: Declared>(value: &Value) -> Result<T, Fault> {
    conform(value, T::SHAPE)?;
    let built = T::build(value);
    built.check_rules()?;
    Ok(built)
}

/// Gives an object's value for each of a record's fields in turn, or else the field's default.
pub struct FieldValues<'a> {
    object: &'a Value,
    fields: std::slice::Iter<'a, Field>,
    default: Value,
}

impl<'a> FieldValues<'a> {
    pub fn new(object: &'a Value, record: &'a Record) -> Self {
        Self {
            object,
            fields: record.fields.iter(),
            default: Value::Null,
        }
    }

    pub fn build_next<T: Declared>(&mut self) -> T {
        T::build(self.advance())
    }

    fn advance(&mut self) -> &Value {
        let Some(field) = self.fields.next() else {
            return &Value::Null;
        };
        self.object.get(field.key).unwrap_or_else(|| {
            self.default = field.default_value();
            &self.default
        })
    }
}

macro_rules! numbers {
    ($($type:ty: $shape:expr, $from_number:expr, $to_number:expr;)+) => {$(
        impl Declared for $type {
            const SHAPE: Shape = $shape;

            fn build(value: &Value) -> Self {
                $from_number(value.as_number().unwrap_or(0.0))
            }

            fn to_value(&self) -> Value {
                Value::Number($to_number(*self))
            }
        }
    )+};
}

numbers! {
    f64: Shape::Number(Unit::None), f64::from, f64::from;
    Cents: Shape::Number(Unit::Cents), Cents, |Cents(number)| number;
    Decibels: Shape::Number(Unit::Decibels), Decibels, |Decibels(number)| number;
    Hertz: Shape::Number(Unit::Hertz), Hertz, |Hertz(number)| number;
    Seconds: Shape::Number(Unit::Seconds), Seconds, |Seconds(number)| number;
    u32: Shape::Integer(Integer::U32), |number| number as u32, f64::from;
    i32: Shape::Integer(Integer::I32), |number| number as i32, f64::from;
    i64: Shape::Integer(Integer::Safe), |number| number as i64, |whole| whole as f64;
}

impl Declared for bool {
    const SHAPE: Shape = Shape::Flag;

    fn build(value: &Value) -> Self {
        matches!(value, Value::Bool(true))
    }

    fn to_value(&self) -> Value {
        Value::Bool(*self)
    }
}

impl Declared for String {
    const SHAPE: Shape = Shape::Text;

    fn build(value: &Value) -> Self {
        value.as_text().unwrap_or("").to_owned()
    }

    fn to_value(&self) -> Value {
        Value::Text(self.clone())
    }
}

impl<T: Declared> Declared for Option<T> {
    const SHAPE: Shape = Shape::Optional(&T::SHAPE);

    fn build(value: &Value) -> Self {
        match value {
            Value::Null => None,
            _ => Some(T::build(value)),
        }
    }

    fn to_value(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::to_value)
    }

    #[inline(always)]
    fn check_rules(&self) -> Checked {
        self.as_ref().map_or(Ok(()), T::check_rules)
    }
}

/// For a field that holds its own type, such as one clip inside another.
impl<T: Declared> Declared for Box<T> {
    const SHAPE: Shape = T::SHAPE;

    fn build(value: &Value) -> Self {
        Box::new(T::build(value))
    }

    fn to_value(&self) -> Value {
        T::to_value(self)
    }

    fn check_rules(&self) -> Checked {
        T::check_rules(self)
    }
}

// Plain loops, because `collect` is several times the code for each type.
impl<T: Declared> Declared for Vec<T> {
    const SHAPE: Shape = Shape::List(&T::SHAPE);

    fn build(value: &Value) -> Self {
        let mut list = Vec::with_capacity(value.items().len());
        for item in value.items() {
            list.push(T::build(item));
        }
        list
    }

    fn to_value(&self) -> Value {
        let mut items = Vec::new();
        for item in self {
            items.push(item.to_value());
        }
        Value::List(items)
    }

    fn check_rules(&self) -> Checked {
        let mut index = 0;
        while let Some(item) = self.get(index) {
            item.check_rules().map_err(|fault| fault.in_item(index))?;
            index += 1;
        }
        Ok(())
    }
}

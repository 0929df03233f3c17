//! The macros that declare a type: each gives the Rust type, its `Shape`, and `Declared`.

/// Declares a struct that is read from an object.
///
/// ```text
/// record! {
///     /// Doc text also goes to the schema and to TypeScript.
///     pub struct Lamp: Tagged, checked by check_power {
///         [1] "id" id: String, Limit::NOT_EMPTY;
///         [2] "warmUp" warm_up: Seconds = Number(0.5), between!(0, 10);
///     }
/// }
/// ```
///
/// The name is followed by a `Layout`, and by the method that holds the rules between fields, if
/// there are any. A field has its number in the binary form (if it is ever stored so), its key, its
/// Rust name and type, a `Fallback` unless it is required, and perhaps a `Limit`. `Default` gives
/// the fallbacks, and zero or nothing for what is required.
#[macro_export]
macro_rules! record {
    (
        $(#[doc = $doc:literal])*
        $(#[derive($($derive:ident),+)])?
        $visibility:vis struct $name:ident: $layout:ident $(, checked by $rules:ident)? {$(
            $(#[doc = $field_doc:literal])*
            $([$number:literal])? $key:literal $field:ident: $type:ty
                $(= $fallback:expr)? $(, $limit:expr)?;
        )+}
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq $($(, $derive)+)?)]
        $visibility struct $name {$(
            $(#[doc = $field_doc])*
            pub $field: $type,
        )+}

        const _: () = {
            use $crate::data::Fallback::*;
            use $crate::data::{About, Checked, Declared, Field, FieldValues, Layout, Record, Shape, Value};

            static RECORD: Record = Record {
                name: stringify!($name),
                layout: Layout::$layout,
                fields: &[$(Field {
                    number: [$($number,)? 0][0],
                    key: $key,
                    shape: <$type>::SHAPE,
                    fallback: [$($fallback,)? Required][0],
                    limit: [$(Some(&$limit),)? None][0],
                    about: About::new("", concat!($($field_doc),*)),
                }),+],
                about: About::new(concat!(module_path!(), "::", stringify!($name)), concat!($($doc),*)),
            };

            impl Declared for $name {
                const SHAPE: Shape = Shape::Record(|| &RECORD);

                fn build(value: &Value) -> Self {
                    let mut values = FieldValues::new(value, &RECORD);
                    Self { $($field: values.build_next()),+ }
                }

                fn to_value(&self) -> Value {
                    RECORD.write(&mut [$(self.$field.to_value()),+])
                }

                fn check_rules(&self) -> Checked {
                    $(if let Err(fault) = self.$field.check_rules() {
                        return Err(fault.in_field($key));
                    })+
                    $(self.$rules()?;)?
                    Ok(())
                }
            }

            impl Default for $name {
                fn default() -> Self {
                    Self::build(&Value::Null)
                }
            }
        };
    };
}

/// Declares an enum of tagged records, or of other unions. Each variant has its number in the
/// binary form.
#[macro_export]
macro_rules! union {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis enum $name:ident $(, checked by $rules:ident)? {
            [$first_number:literal] $first:ident($first_type:ty),
            $([$number:literal] $variant:ident($type:ty),)+
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, PartialEq)]
        $visibility enum $name {
            $first($first_type),
            $($variant($type),)+
        }

        const _: () = {
            use $crate::data::{About, Checked, Declared, Shape, Union, Value, Variant};

            static UNION: Union = Union {
                variants: &[
                    Variant { number: $first_number, shape: <$first_type>::SHAPE },
                    $(Variant { number: $number, shape: <$type>::SHAPE },)+
                ],
                about: About::new(concat!(module_path!(), "::", stringify!($name)), concat!($($doc),*)),
            };

            impl Declared for $name {
                const SHAPE: Shape = Shape::Union(|| &UNION);

                fn build(value: &Value) -> Self {
                    match UNION.variant_of(value).map(|variant| variant.number) {
                        $(Some($number) => Self::$variant(Declared::build(value)),)+
                        _ => Self::$first(Declared::build(value)),
                    }
                }

                fn to_value(&self) -> Value {
                    match self {
                        Self::$first(inner) => inner.to_value(),
                        $(Self::$variant(inner) => inner.to_value(),)+
                    }
                }

                fn check_rules(&self) -> Checked {
                    $(self.$rules()?;)?
                    match self {
                        Self::$first(inner) => inner.check_rules(),
                        $(Self::$variant(inner) => inner.check_rules(),)+
                    }
                }
            }
        };
    };
}

/// Declares an enum that is stored as a name. New names go at the end.
#[macro_export]
macro_rules! choice {
    (
        $(#[doc = $doc:literal])*
        $visibility:vis enum $name:ident {$(
            $(#[doc = $variant_doc:literal])*
            $variant:ident = $text:literal,
        )+}
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        $visibility enum $name {$(
            $(#[doc = $variant_doc])*
            $variant,
        )+}

        const _: () = {
            use $crate::data::{About, Choice, Declared, Shape, Value};

            const CHOICE: Choice = Choice {
                names: &[$($text),+],
                about: About::new(concat!(module_path!(), "::", stringify!($name)), concat!($($doc),*)),
                about_names: &[$(About::new("", concat!($($variant_doc),*))),+],
            };

            impl Declared for $name {
                const SHAPE: Shape = Shape::Choice(&CHOICE);

                fn build(value: &Value) -> Self {
                    [$(Self::$variant),+][CHOICE.place_of(value).unwrap_or(0)]
                }

                fn to_value(&self) -> Value {
                    Value::Text(CHOICE.names[*self as usize].to_owned())
                }
            }
        };
    };
}

/// Declares an object whose keys are the user's own. It is held as a list of entries, which keeps
/// their order and needs no map type.
#[macro_export]
macro_rules! by_name {
    ($(#[doc = $doc:literal])* $visibility:vis struct $name:ident($type:ty);) => {
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Default, PartialEq)]
        $visibility struct $name(pub Vec<(String, $type)>);

        const _: () = {
            use $crate::data::{Checked, Declared, Shape, Value};

            impl Declared for $name {
                const SHAPE: Shape = Shape::ByName(&<$type>::SHAPE);

                fn build(value: &Value) -> Self {
                    let mut entries = Vec::new();
                    for (name, item) in value.entries() {
                        entries.push((name.clone(), Declared::build(item)));
                    }
                    Self(entries)
                }

                fn to_value(&self) -> Value {
                    let mut entries = Vec::new();
                    for (name, item) in &self.0 {
                        entries.push((name.clone(), item.to_value()));
                    }
                    Value::Object(entries)
                }

                fn check_rules(&self) -> Checked {
                    for (name, item) in &self.0 {
                        item.check_rules().map_err(|fault| fault.in_field(name))?;
                    }
                    Ok(())
                }
            }
        };
    };
}

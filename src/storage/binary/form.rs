//! postcard is positional, so definitions never reach it directly: each is copied into a form
//! whose order is fixed here, whatever becomes of the definition's own fields.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::data::Fault;
use crate::definition::Parameters;

pub trait Stored: Sized {
    /// Never contains itself, so no input can make postcard recurse.
    type Form: Serialize + DeserializeOwned;

    fn store(&self) -> Self::Form;
    fn restore(form: Self::Form) -> Result<Self, Fault>;

    /// How many items all the lists in a form hold.
    fn items(_: &Self::Form) -> usize {
        0
    }
}

pub type Form<T> = <T as Stored>::Form;

macro_rules! as_it_is {
    ($($plain:ty),+) => {$(
        impl Stored for $plain {
            type Form = Self;

            fn store(&self) -> Self {
                self.to_owned()
            }

            fn restore(form: Self) -> Result<Self, Fault> {
                Ok(form)
            }
        }
    )+};
}

as_it_is!(bool, i32, i64, u32, String);

impl<T: Stored> Stored for Option<T> {
    type Form = Option<T::Form>;

    fn store(&self) -> Self::Form {
        self.as_ref().map(T::store)
    }

    fn restore(form: Self::Form) -> Result<Self, Fault> {
        form.map(T::restore).transpose()
    }

    fn items(form: &Self::Form) -> usize {
        form.as_ref().map_or(0, T::items)
    }
}

impl<T: Stored> Stored for Vec<T> {
    type Form = Vec<T::Form>;

    fn store(&self) -> Self::Form {
        self.iter().map(T::store).collect()
    }

    fn restore(form: Self::Form) -> Result<Self, Fault> {
        let restore = |(index, item)| T::restore(item).map_err(|fault| fault.in_item(index));
        form.into_iter().enumerate().map(restore).collect()
    }

    fn items(form: &Self::Form) -> usize {
        form.iter().map(|item| 1 + T::items(item)).sum()
    }
}

impl Stored for Parameters {
    type Form = Vec<(String, Form<f64>)>;

    fn store(&self) -> Self::Form {
        let store = |(name, value): &(String, f64)| (name.clone(), value.store());
        self.0.iter().map(store).collect()
    }

    fn restore(form: Self::Form) -> Result<Self, Fault> {
        let restore = |(name, value)| Ok((name, f64::restore(value)?));
        let entries = form.into_iter().map(restore);
        entries.collect::<Result<_, _>>().map(Self)
    }

    fn items(form: &Self::Form) -> usize {
        form.len()
    }
}

/// Gives a struct its form. Fields under `unstored` are left out, and restored to the given value.
/// Every field must be named, so a new one stops the build until it has a place in a new version.
macro_rules! record {
    ($form:ident for $definition:ident { $($field:ident: $kind:ty,)+ }
     $(unstored { $($unstored:ident: $value:expr,)+ })?) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub struct $form {
            $($field: Form<$kind>,)+
        }

        impl Stored for $definition {
            type Form = $form;

            fn store(&self) -> $form {
                $form { $($field: self.$field.store(),)+ }
            }

            fn restore(form: $form) -> Result<Self, Fault> {
                Ok(Self {
                    $($field: Stored::restore(form.$field)
                        .map_err(|fault| in_json_field(fault, stringify!($field)))?,)+
                    $($($unstored: $value,)+)?
                })
            }

            fn items(form: &$form) -> usize {
                0 $(+ <$kind>::items(&form.$field))+
            }
        }
    };
}

/// Gives an enum its form. A variant is stored as its place in the list.
macro_rules! choice {
    ($form:ident for $definition:ident { $($variant:ident,)+ }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $form {
            $($variant,)+
        }

        impl Stored for $definition {
            type Form = $form;

            fn store(&self) -> $form {
                match self {
                    $(Self::$variant => $form::$variant,)+
                }
            }

            fn restore(form: $form) -> Result<Self, Fault> {
                Ok(match form {
                    $($form::$variant => Self::$variant,)+
                })
            }
        }
    };
    ($form:ident for $definition:ident { $($variant:ident($kind:ty),)+ }) => {
        #[derive(serde::Serialize, serde::Deserialize)]
        pub enum $form {
            $($variant(Box<Form<$kind>>),)+
        }

        impl Stored for $definition {
            type Form = $form;

            fn store(&self) -> $form {
                match self {
                    $(Self::$variant(inner) => $form::$variant(Box::new(inner.store())),)+
                }
            }

            fn restore(form: $form) -> Result<Self, Fault> {
                match form {
                    $($form::$variant(inner) => Stored::restore(*inner).map(Self::$variant),)+
                }
            }

            fn items(form: &$form) -> usize {
                match form {
                    $($form::$variant(inner) => <$kind>::items(inner),)+
                }
            }
        }
    };
}

pub(super) use {choice, record};

/// Users know a field by its camel-case name.
pub fn in_json_field(fault: Fault, field: &str) -> Fault {
    let mut words = field.split('_');
    let mut name = words.next().unwrap_or_default().to_owned();
    for (initial, rest) in words.filter_map(|word| word.split_at_checked(1)) {
        name = name + &initial.to_ascii_uppercase() + rest;
    }
    fault.in_field(&name)
}

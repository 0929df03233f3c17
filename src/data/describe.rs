//! Declarations as plain data, from which the build writes the schemas and the TypeScript types.
//! `scripts/build/declarations.ts` has the same form as types.

use super::{About, Fallback, Field, Layout, Limit, Shape, Unit, Value};

/// Every named type that `roots` hold, themselves included, by name.
pub fn describe(roots: &[Shape]) -> Value {
    let mut types = Types(Vec::new());
    for &root in roots {
        types.shape(root);
    }
    Value::Object(types.0)
}

struct Types(Vec<(String, Value)>);

type Entries = Vec<(&'static str, Value)>;

impl Types {
    fn shape(&mut self, shape: Shape) -> Value {
        let (kind, details) = match shape {
            Shape::Flag => ("flag", vec![]),
            Shape::Text => ("text", vec![]),
            Shape::Number(unit) => ("number", vec![("unit", unit_name(unit))]),
            Shape::Integer(integer) => ("integer", range(integer.range())),
            Shape::Optional(inner) => ("optional", vec![("of", self.shape(*inner))]),
            Shape::List(item) => ("list", vec![("of", self.shape(*item))]),
            Shape::ByName(item) => ("byName", vec![("of", self.shape(*item))]),
            Shape::Either(either) => ("either", vec![("forms", self.shapes(&either.forms))]),
            Shape::Choice(choice) => self.named("choice", &choice.about, &|_| {
                let names = (choice.names.iter().zip(choice.about_names))
                    .map(|(name, about)| object(vec![("name", text(name)), doc(about)]));
                vec![("names", Value::List(names.collect()))]
            }),
            Shape::Record(record) => self.named("record", &record().about, &|types| {
                let fields = record().fields.iter().map(|field| types.field(field));
                vec![
                    ("tagged", Value::Bool(record().layout == Layout::Tagged)),
                    ("fields", Value::List(fields.collect())),
                ]
            }),
            Shape::Union(union) => self.named("union", &union().about, &|types| {
                let shapes: Vec<_> = union().variants.iter().map(|each| each.shape).collect();
                vec![("variants", types.shapes(&shapes))]
            }),
        };
        object([vec![("kind", text(kind))], details].concat())
    }

    fn shapes(&mut self, shapes: &[Shape]) -> Value {
        Value::List(shapes.iter().map(|&shape| self.shape(shape)).collect())
    }

    /// Describes a type the first time that it is met, and gives a reference to it.
    fn named(
        &mut self,
        kind: &str,
        about: &About,
        details: &dyn Fn(&mut Self) -> Entries,
    ) -> (&'static str, Entries) {
        let name = about.name();
        if !self.0.iter().any(|(known, _)| known == name) {
            // Listed before it is described, because it may hold itself.
            let place = self.0.len();
            self.0.push((name.to_owned(), Value::Null));
            let common = vec![
                ("kind", text(kind)),
                ("path", text(about.rust_path)),
                doc(about),
            ];
            self.0[place].1 = object([common, details(self)].concat());
        }
        ("named", vec![("name", text(name))])
    }

    fn field(&mut self, field: &Field) -> Value {
        let mut entries = vec![
            ("key", text(field.key)),
            doc(&field.about),
            ("shape", self.shape(field.shape)),
            (
                "required",
                Value::Bool(field.fallback == Fallback::Required),
            ),
            (
                "leftOut",
                Value::Bool(matches!(
                    field.fallback,
                    Fallback::LeftOut | Fallback::Absent
                )),
            ),
            ("default", field.default_value()),
        ];
        entries.extend(field.limit.map(|limit| ("limit", describe_limit(limit))));
        object(entries)
    }
}

fn describe_limit(limit: &Limit) -> Value {
    object(match *limit {
        Limit::Range { least, most, .. } => range((least, most)),
        Limit::Each(limit) => vec![("each", describe_limit(limit))],
        Limit::Exactly(wanted) => vec![("exactly", text(wanted))],
    })
}

fn range((least, most): (f64, f64)) -> Entries {
    vec![
        ("least", Value::Number(least)),
        ("most", Value::Number(most)),
    ]
}

fn unit_name(unit: Unit) -> Value {
    match unit {
        Unit::None => Value::Null,
        Unit::Cents => text("cents"),
        Unit::Decibels => text("decibels"),
        Unit::Hertz => text("hertz"),
        Unit::Seconds => text("seconds"),
    }
}

fn doc(about: &About) -> (&'static str, Value) {
    ("doc", text(about.doc.trim()))
}

fn text(text: &str) -> Value {
    Value::Text(text.to_owned())
}

fn object(entries: Entries) -> Value {
    let owned = entries
        .into_iter()
        .map(|(key, value)| (key.to_owned(), value));
    Value::Object(owned.collect())
}

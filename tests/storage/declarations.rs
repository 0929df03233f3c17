//! Mistakes in a declaration that the compiler cannot see.

use heelstrike::data::{Declared, Fallback, Record, Shape, conform};
use heelstrike::definition::Definition;

/// Every record that a definition can hold. On the way, it checks each union's numbers.
fn records() -> Vec<&'static Record> {
    let (mut records, mut waiting) = (Vec::<&Record>::new(), vec![Definition::SHAPE]);
    while let Some(shape) = waiting.pop() {
        match shape {
            Shape::Optional(inner) | Shape::List(inner) | Shape::ByName(inner) => {
                waiting.push(*inner);
            }
            Shape::Either(either) => waiting.extend(either.forms),
            Shape::Union(union) => {
                let variants = union().variants.iter();
                assert_distinct(
                    variants.clone().map(|each| each.number),
                    union().about.name(),
                );
                waiting.extend(variants.map(|each| each.shape));
            }
            Shape::Record(record) if !records.iter().any(|known| known.name == record().name) => {
                records.push(record());
                waiting.extend(record().fields.iter().map(|field| field.shape));
            }
            _ => {}
        }
    }
    assert!(records.iter().any(|record| record.name == "Keyframe"));
    records
}

fn assert_distinct(numbers: impl Iterator<Item = u8>, owner: &str) {
    let mut taken = vec![0];
    for number in numbers {
        assert!(
            !taken.contains(&number),
            "{owner} lacks or repeats a number: {number}"
        );
        taken.push(number);
    }
}

#[test]
fn every_field_and_variant_has_a_number_of_its_own() {
    for record in records() {
        assert_distinct(record.fields.iter().map(|field| field.number), record.name);
    }
}

#[test]
fn every_default_has_its_field_s_shape_and_is_within_its_limit() {
    for record in records() {
        for field in record
            .fields
            .iter()
            .filter(|field| !matches!(field.fallback, Fallback::Required | Fallback::Absent))
        {
            let default = field.default_value();
            let checked = conform(&default, field.shape)
                .and_then(|()| field.limit.map_or(Ok(()), |limit| limit.check(&default)));
            assert_eq!(checked, Ok(()), "{}.{}", record.name, field.key);
        }
    }
}

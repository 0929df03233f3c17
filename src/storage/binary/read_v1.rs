//! Reads version 1.

use super::input::{Input, Problem, Read, UNDEFINED};
use super::kind::Kind;
use super::layout_v1::Form::{self, *};
use super::layout_v1::{CLIPS, DEFINITION, Fields, VARIATION};
use super::read::number;
use crate::data::{Fault, TAG, Value};
use crate::definition::{MAX_CLIP_DEPTH, MAX_CLIPS};

const NUMBER_KINDS: &[Kind] = &[
    Kind::Zero,
    Kind::Whole,
    Kind::Thousandths,
    Kind::Single,
    Kind::Double,
];

pub fn definition(input: &mut Input) -> Read<Value> {
    value(input, DEFINITION)
}

fn value(input: &mut Input, form: Form) -> Read<Value> {
    Ok(match form {
        Flag => Value::Bool(flag(input)?),
        Number => {
            let kind = pick(input, NUMBER_KINDS)?;
            Value::Number(number(input, kind)?)
        }
        Unsigned => Value::Number(input.unsigned()? as f64),
        Signed => Value::Number(input.signed()? as f64),
        Text => Value::Text(input.text()?),
        Optional(inner) if flag(input)? => value(input, *inner)?,
        Optional(_) => Value::Null,
        List(item) => {
            let items = (0..input.item_count()?)
                .map(|index| value(input, *item).map_err(|problem| problem.in_item(index)));
            Value::List(items.collect::<Read<_>>()?)
        }
        NumbersByName => {
            let entries =
                (0..input.item_count()?).map(|_| Ok((input.text()?, value(input, Number)?)));
            Value::Object(entries.collect::<Read<_>>()?)
        }
        Name(names) => Value::Text(pick(input, names)?.to_owned()),
        Record(name, fields) => Value::Object(record(input, name, &[fields])?),
        OneOf(forms) => {
            let form = pick(input, forms)?;
            value(input, form)?
        }
        ClipTree => clip_tree(input)?,
    })
}

fn flag(input: &mut Input) -> Read<bool> {
    pick(input, &[false, true])
}

fn pick<T: Copy>(input: &mut Input, options: &[T]) -> Read<T> {
    let place = usize::try_from(input.unsigned()?).ok();
    (place.and_then(|place| options.get(place).copied())).ok_or(UNDEFINED)
}

fn record(input: &mut Input, name: &str, parts: &[Fields]) -> Read<Vec<(String, Value)>> {
    let mut entries = vec![(TAG.to_owned(), Value::Text(name.to_owned()))];
    for &(key, form) in parts.iter().copied().flatten() {
        let read = value(input, form).map_err(|problem| problem.in_field(key))?;
        // Null is the default of every optional field.
        if read != Value::Null {
            input.totals.add_value()?;
            entries.push((key.to_owned(), read));
        }
    }
    Ok(entries)
}

fn clip_tree(input: &mut Input) -> Read<Value> {
    let mut clips_left = input.item_count()?;
    if clips_left > MAX_CLIPS {
        return Err(refused(format!("holds over {MAX_CLIPS} clips")));
    }
    let root = clip(input, &mut clips_left, MAX_CLIP_DEPTH)?;
    match clips_left {
        0 => Ok(root),
        _ => Err(refused("holds clips that are outside its tree")),
    }
}

fn clip(input: &mut Input, clips_left: &mut usize, depth_left: usize) -> Read<Value> {
    if depth_left == 0 {
        return Err(refused(format!("is over {MAX_CLIP_DEPTH} clips deep")));
    }
    *clips_left = (clips_left.checked_sub(1)).ok_or_else(|| refused("is missing"))?;
    let (name, fields) = pick(input, CLIPS)?;
    let variation = if name == "SilenceAudioClip" {
        &[]
    } else {
        VARIATION
    };
    let mut entries = record(input, name, &[fields, variation])?;
    if name.ends_with("ContainerAudioClip") {
        let mut children = Vec::new();
        for _ in 0..input.unsigned()? {
            let child = clip(input, clips_left, depth_left - 1)
                .map_err(|problem| problem.in_item(children.len()).in_field("children"))?;
            children.push(child);
        }
        entries.push(("children".to_owned(), Value::List(children)));
    }
    Ok(Value::Object(entries))
}

fn refused(problem: impl Into<String>) -> Problem {
    Problem::Definition(Fault::new(problem))
}

//! What the names of bones and clips hint at. Geometry comes first, since names mislead.

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
}

fn mentions(name: &str, words: &[&str]) -> bool {
    let name = name.to_lowercase();
    words.iter().any(|word| name.contains(word))
}

pub fn says_foot(name: &str) -> bool {
    mentions(name, &["foot", "feet", "ankle", "paw", "hoof"])
}

pub fn says_limb(name: &str) -> bool {
    says_foot(name) || mentions(name, &["leg", "hand", "toe", "wrist", "claw"])
}

/// Whether a word of `name`, as in `Jump_Loop` or `FallingIdle`, begins with one of `stems`.
fn has_word(name: &str, stems: &[&str]) -> bool {
    let befores = std::iter::once(' ').chain(name.chars());
    let mut starts = (name.char_indices().zip(befores)).filter(|&((_, letter), before)| {
        !before.is_alphabetic() || (letter.is_uppercase() && before.is_lowercase())
    });
    starts.any(|((at, _), _)| {
        let rest = name[at..].to_lowercase();
        stems.iter().any(|stem| rest.starts_with(stem))
    })
}

pub fn says_idle(clip: &str) -> bool {
    has_word(clip, &["idle"])
}

pub fn says_airborne(clip: &str) -> bool {
    let stems = [
        "fall", "swim", "fly", "air", "glid", "hover", "float", "tread", "hang",
    ];
    has_word(clip, &stems) && !says_landing(clip) && !has_word(clip, &["treadmill"])
}

pub fn says_landing(clip: &str) -> bool {
    has_word(clip, &["land"])
}

pub fn says_gait(clip: &str) -> bool {
    let stems = [
        "walk", "run", "jog", "sprint", "sneak", "strafe", "trot", "gallop", "stair",
    ];
    has_word(clip, &stems)
}

/// Reads `LeftFoot`, `foot_l`, `L_Foot`, `lFoot`, `Foot.L.001` and, with its dot dropped, `footl`.
pub fn side(name: &str) -> Option<Side> {
    for (word, side) in [("left", Side::Left), ("right", Side::Right)] {
        if mentions(name, &[word]) {
            return Some(side);
        }
    }
    let of = |letter: char| match letter.to_ascii_lowercase() {
        'l' => Some(Side::Left),
        'r' => Some(Side::Right),
        _ => None,
    };
    let words = || {
        name.split(|letter: char| !letter.is_alphabetic())
            .filter(|w| !w.is_empty())
    };
    let alone = words()
        .filter(|word| word.len() == 1)
        .find_map(|word| of(word.chars().next()?));
    let last = || of(words().next_back()?.chars().next_back()?);
    let first = || of(words().next_back()?.chars().next()?);
    alone.or_else(last).or_else(first)
}

#[cfg(test)]
mod tests {
    use super::{Side, side};

    #[test]
    fn sides_are_read_in_every_common_spelling() {
        for name in [
            "mixamorigLeftFoot",
            "foot_l",
            "Bip01_L_Foot",
            "lFoot",
            "DEF-footL001",
            "footl",
        ] {
            assert_eq!(side(name), Some(Side::Left), "{name}");
        }
        assert_eq!(side("heel_r"), Some(Side::Right));
        assert_eq!(side("Bone017"), None);
    }
}

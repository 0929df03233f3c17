//! File names that are safe on every file system, in a zip and in a URL.

use std::collections::BTreeSet;

/// In bytes, which leaves room for a number and an extension under the usual 255.
const LONGEST_STEM: usize = 120;

/// A name's last part without its extension, with every run of other than letters, digits and
/// underscores made one hyphen.
pub fn safe_stem(name: &str) -> String {
    let file = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = match file.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() && is_extension(extension) => stem,
        _ => file,
    };
    // Combining accents and marks, which macOS and several scripts write apart from their letter.
    let is_mark = |letter| matches!(letter, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{e7f}' | '\u{3099}' | '\u{309a}');
    let is_kept = |letter: char| letter.is_alphanumeric() || letter == '_' || is_mark(letter);
    let words = stem.split(|letter| !is_kept(letter));
    let mut safe = (words.filter(|word| !word.is_empty()).collect::<Vec<_>>()).join("-");
    while safe.len() > LONGEST_STEM {
        safe.pop();
    }
    if safe.is_empty() {
        safe.push_str("take");
    } else if is_windows_device(&safe) {
        safe.push('_');
    }
    safe
}

/// One name for each clip. A clip keeps the name it has unless an earlier clip took it; the rest
/// are numbered by their place, or else by the next number that is free.
pub fn clip_files(source: &str, given: &[Option<&str>], extension: &str) -> Vec<String> {
    let mut taken = BTreeSet::new();
    // Some file systems do not tell upper case from lower.
    let mut claim = |stem: &String| taken.insert(stem.to_lowercase());
    let kept: Vec<_> = (given
        .iter()
        .map(|name| name.map(safe_stem).filter(&mut claim)))
    .collect();

    let (stem, digits) = (safe_stem(source), given.len().to_string().len().max(2));
    let mut number = 0;
    let name = |(index, kept): (usize, Option<String>)| {
        let stem = kept.unwrap_or_else(|| {
            loop {
                number = (number + 1).max(index + 1);
                let numbered = format!("{stem}-{number:0digits$}");
                if claim(&numbered) {
                    break numbered;
                }
            }
        });
        format!("{stem}.{extension}")
    };
    kept.into_iter().enumerate().map(name).collect()
}

fn is_extension(text: &str) -> bool {
    text.len() <= 5 && text.starts_with(|letter: char| letter.is_ascii_alphabetic())
}

fn is_windows_device(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    let port = stem.strip_suffix(|letter: char| letter.is_ascii_digit());
    ["con", "prn", "aux", "nul"].contains(&stem.as_str()) || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stem_keeps_its_letters_and_nothing_that_a_path_or_url_reads() {
        for (name, stem) in [
            ("шаги 足音 (take 1).ogg", "шаги-足音-take-1"),
            ("../..\\up/<b>#1?%.WAV", "b-1"),
            ("take 1.2", "take-1-2"),
            ("..", "take"),
            ("NUL.wav", "NUL_"),
        ] {
            assert_eq!(safe_stem(name), stem);
        }
        assert_eq!(safe_stem(&"é".repeat(500)).len(), LONGEST_STEM);
    }

    #[test]
    fn clips_keep_their_names_and_never_share_one() {
        let given = [Some("a-02.wav"), Some("A-02.wav"), None, Some("a-03.wav")];
        let files = ["a-02.ogg", "a-04.ogg", "a-05.ogg", "a-03.ogg"];
        assert_eq!(clip_files("a.flac", &given, "ogg"), files);
    }
}

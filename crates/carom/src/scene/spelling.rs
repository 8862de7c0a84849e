//! Suggestions for a misspelt key, word, column or name. Letter case is ignored.

/// The number of letters that must be added, removed, replaced or swapped to turn one word into the other.
pub fn edits_between(word: &str, other: &str) -> usize {
    strsim::osa_distance(&word.to_lowercase(), &other.to_lowercase())
}

/// The word of `allowed` that is most like `word`, unless more than half of its letters differ.
pub fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let nearest = allowed.iter().copied().min_by_key(|candidate| edits_between(word, candidate));
    nearest.filter(|nearest| edits_between(word, nearest) <= nearest.len() / 2)
}

/// The advice that ends an error about `word`: the word of `allowed` that was probably meant, or else all of them.
///
/// ```
/// use carom::scene::suggestion;
///
/// assert_eq!(suggestion("raduis", &["mass", "radius"]), "did you mean `radius`?");
/// assert_eq!(suggestion("colour", &["mass", "radius"]), "use one of mass, radius");
/// ```
pub fn suggestion(word: &str, allowed: &[&str]) -> String {
    match nearest(word, allowed) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", allowed.join(", ")),
    }
}

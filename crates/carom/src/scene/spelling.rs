//! Suggestions for a misspelt key, word, column or name.

/// The one of `allowed` that `word` could be a typo for.
pub fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let word = word.to_ascii_lowercase();
    let distance = |candidate: &str| strsim::osa_distance(&word, &candidate.to_ascii_lowercase());
    let nearest = allowed.iter().copied().min_by_key(|candidate| distance(candidate));
    nearest.filter(|nearest| distance(nearest) <= nearest.len() / 2)
}

pub fn suggestion(word: &str, allowed: &[&str]) -> String {
    match nearest(word, allowed) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", allowed.join(", ")),
    }
}

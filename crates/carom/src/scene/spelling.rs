//! Suggestions for a misspelt key, word or column.

/// The one of `allowed` that `word` could be a typo for.
pub fn nearest<'a>(word: &str, allowed: &[&'a str]) -> Option<&'a str> {
    let distance = |candidate: &str| strsim::osa_distance(&word.to_ascii_lowercase(), candidate);
    let nearest = allowed.iter().copied().min_by_key(|candidate| distance(candidate));
    nearest.filter(|nearest| distance(nearest) <= nearest.len() / 2)
}

pub fn suggestion(word: &str, allowed: &[&str]) -> String {
    match nearest(word, allowed) {
        Some(nearest) => format!("did you mean `{nearest}`?"),
        None => format!("use one of {}", allowed.join(", ")),
    }
}

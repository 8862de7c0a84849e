//! Puts back the comments that go with a key or a table when it is taken out of a TOML text.

use std::ops::Range;

use toml_parser::Source;
use toml_parser::lexer::TokenKind;

fn tokens(text: &str, kind: TokenKind) -> impl Iterator<Item = Range<usize>> {
    let tokens = Source::new(text).lex().filter(move |token| token.kind() == kind);
    tokens.map(|token| token.span().start()..token.span().end())
}

/// The comments of `before` that `after` lacks, in their order.
pub fn lost<'a>(before: &'a str, after: &str) -> Vec<&'a str> {
    let mut kept = tokens(after, TokenKind::Comment).map(|span| &after[span]).peekable();
    let all = tokens(before, TokenKind::Comment).map(|span| &before[span]);
    all.filter(|comment| kept.next_if_eq(comment).is_none()).collect()
}

/// Returns `after` with the comments that it lost from `before`, each on its own line where the texts first differ.
pub fn restored(before: &str, mut after: String) -> String {
    let lines: String = lost(before, &after).into_iter().flat_map(|comment| [comment, "\n"]).collect();
    let same = before.bytes().zip(after.bytes()).take_while(|(a, b)| a == b).count();
    // A line break inside a string is no token, so no comment lands in one.
    let line_start =
        tokens(&after, TokenKind::Newline).map(|span| span.end).take_while(|&end| end <= same).last();
    after.insert_str(line_start.unwrap_or(0), &lines);
    after
}

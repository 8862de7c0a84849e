//! The part of a crate's source that can change what the crate does.

use std::path::{Path, PathBuf};

use anyhow::anyhow;
use proc_macro2::{TokenStream, TokenTree};

/// Takes each file's path and text. Gives the tokens of each file as text, without comments and test modules.
pub fn without_comments_and_tests(files: &[(PathBuf, String)]) -> anyhow::Result<Vec<String>> {
    let mut codes = Vec::new();
    let mut test_modules = Vec::new();
    for (path, text) in files {
        let tokens = text.parse().map_err(|_| anyhow!("{} is not valid Rust", path.display()))?;
        let (code, tests) = split_off_test_modules(&without_docs(tokens));
        test_modules.extend(tests.iter().map(|name| module_folder(path).join(name)));
        codes.push((module_folder(path), code));
    }
    codes.retain(|(folder, _)| !test_modules.iter().any(|tests| folder.starts_with(tests)));
    Ok(codes.into_iter().map(|(_, code)| code).collect())
}

/// The folder in which the submodules of the module in `file` are.
fn module_folder(file: &Path) -> PathBuf {
    let mut folder = file.with_extension("");
    if ["lib", "main", "mod"].iter().any(|name| folder.ends_with(name)) {
        folder.pop();
    }
    folder
}

/// The tokens as words, without doc comments.
///
/// The tokenizer drops plain comments, but turns a doc comment into `#[doc = "…"]` or `#![doc = "…"]`.
fn without_docs(tokens: TokenStream) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    for token in tokens {
        let word = match token {
            TokenTree::Group(group) => {
                format!("{:?}({})", group.delimiter(), without_docs(group.stream()).join(" "))
            }
            other => other.to_string(),
        };
        let is_doc = word.starts_with("Bracket(doc = ");
        match &words[..] {
            [.., hash] if is_doc && hash == "#" => words.truncate(words.len() - 1),
            [.., hash, bang] if is_doc && hash == "#" && bang == "!" => words.truncate(words.len() - 2),
            _ => words.push(word),
        }
    }
    words
}

/// Returns a file's code without each `#[cfg(test)] mod NAME`, and the names of those that have a file of their own.
fn split_off_test_modules(mut words: &[String]) -> (String, Vec<String>) {
    let (mut code, mut names) = (Vec::new(), Vec::new());
    loop {
        match words {
            [hash, condition, keyword, name, body, rest @ ..]
                if hash == "#" && condition == "Bracket(cfg Parenthesis(test))" && keyword == "mod" =>
            {
                if body == ";" {
                    names.push(name.clone());
                }
                words = rest;
            }
            [word, rest @ ..] => {
                code.push(word.as_str());
                words = rest;
            }
            [] => return (code.join(" "), names),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PLAIN: [(&str, &str); 2] =
        [("src/lib.rs", "mod solve; struct A { x: u8 }"), ("src/solve.rs", "fn f() { g(\"// a\", [1]); }")];

    fn code(files: &[(&str, &str)]) -> Vec<String> {
        let files: Vec<_> = files.iter().map(|(path, text)| (path.into(), text.to_string())).collect();
        without_comments_and_tests(&files).unwrap()
    }

    #[test]
    fn comments_layout_and_tests_do_not_count() {
        let commented = [
            (
                "src/lib.rs",
                "//! A.\nmod solve;\n#[cfg(test)] mod tests;\n/// B.\nstruct A {\n/** C. */ x: u8 }",
            ),
            ("src/solve/search/mod.rs", "fn only_in_tests() {}"),
            (
                "src/solve.rs",
                "#[cfg(test)] mod a { fn b() {} } fn f() { // D.\n g(\"// a\", [1]); } #[cfg(test)] mod search;",
            ),
            ("src/tests.rs", "fn only_in_tests() {}"),
        ];
        assert_eq!(code(&commented), code(&PLAIN));
    }

    #[test]
    fn any_change_to_the_code_counts() {
        let changes = [
            "fn f() { g(\"// b\", [1]); }",
            "fn f() { g(\"// a\", [2]); }",
            "fn f() { g(\"// a\", (1)); }",
            "#[inline] fn f() { g(\"// a\", [1]); }",
            "fn f() { g(\"// a\", [1]); } #[cfg(not(test))] mod tests {}",
            "fn f() { g(\"// a\", [1]); } #[cfg(test)] mod tests {} fn h() {}",
        ];
        for change in changes {
            assert_ne!(code(&[PLAIN[0], ("src/solve.rs", change)]), code(&PLAIN), "{change}");
        }
        assert_ne!(code(&[PLAIN[0], PLAIN[1], ("src/tests.rs", "fn used() {}")]), code(&PLAIN));
    }
}

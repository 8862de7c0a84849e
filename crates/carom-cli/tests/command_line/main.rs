//! The `carom` command, run as a user runs it.

mod answers;
mod driving;
mod editors;
#[cfg(unix)]
mod files;
mod fill_files;
mod flows;
mod grains;
#[cfg(unix)]
mod interrupt;
mod joints;
mod key_page;
mod keys;
mod lab;
#[cfg(unix)]
mod manual;
mod numbers;
mod pictures;
mod report;
mod resume;
mod run;
mod samples;
mod scenes;
mod sweep;

use std::collections::BTreeMap;
use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

/// An empty folder to work in.
struct Folder(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn with(self, name: &str, content: impl AsRef<[u8]>) -> Self {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
        self
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.0.path().join(name)
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        std::fs::read(self.path(name)).unwrap()
    }

    fn rows(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.0.path().join(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    fn numbers(&self, name: &str, column: &str) -> Vec<f64> {
        self.rows(name).iter().map(|row| row[column].parse().unwrap_or(f64::NAN)).collect()
    }

    fn files(&self) -> Vec<String> {
        let entries = std::fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_carom"));
        command.args(arguments.split(' ')).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn pipe(&self, input: &str, arguments: &str) -> Outcome {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let Outcome { status, out, err } = self.pipe("", arguments);
        assert_eq!((status, &*err), (0, ""));
        out
    }

    /// Expects success, and each of `words` in a warning.
    #[track_caller]
    fn warned(&self, arguments: &str, words: &[&str]) -> String {
        let Outcome { status, out, err } = self.pipe("", arguments);
        assert!(
            status == 0 && err.starts_with("warning: ") && words.iter().all(|word| err.contains(word)),
            "{err}"
        );
        out
    }

    #[track_caller]
    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.ok(&format!("{arguments} --json"))).unwrap()
    }

    /// Expects status 2, no result, no new file, and each of `words` in the error.
    #[track_caller]
    fn assert_refused(&self, arguments: &str, words: &[&str]) {
        let before = self.files();
        let Outcome { status, out, err } = self.pipe("", arguments);
        assert_eq!((status, &*out), (2, ""), "{err}");
        assert_eq!(self.files(), before);
        for word in words {
            assert!(err.contains(word), "{word:?} is not in: {err}");
        }
    }
}

/// At t = 1 s a ball at 1 m/s hits an equal one head on, and stops.
const HEAD_ON: &str = "[[ball]]\nname = '=A'\nposition = [0, 0]\nvelocity = [1, 0]\nradius = 0.5\n\
    [[ball]]\nname = 'B, \"the second\"'\nposition = [2, 0]\nradius = 0.5";

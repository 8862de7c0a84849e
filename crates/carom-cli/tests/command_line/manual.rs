//! The scenes and commands in the README and the manual. The Python and the page's tests run their own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;

use carom::Scene;

use crate::Folder;

/// Each fenced block's language and text.
fn blocks(page: &Path) -> Vec<(String, String)> {
    let text = std::fs::read_to_string(page).unwrap();
    let fenced = text.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(language, body)| (language.to_owned(), body.to_owned())).collect()
}

/// A page's text without its fenced blocks.
fn prose(text: &str) -> String {
    text.split("\n```").step_by(2).collect()
}

fn pages() -> Vec<PathBuf> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files = [root.join("docs"), root.join("crates/carom"), root]
        .into_iter()
        .flat_map(|folder| folder.read_dir().unwrap());
    files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|end| end == "md"))
        .collect()
}

#[test]
fn every_scene_runs() {
    let mut count = 0;
    for page in pages() {
        let blocks = blocks(&page);
        let table = blocks.iter().find(|(language, _)| language == "csv");
        let folder = Folder::new().with("balls.csv", table.map_or("", |(_, text)| text));
        for (_, scene) in blocks.iter().filter(|(language, _)| language == "toml") {
            // Half a second of molecules would be 10¹³ impacts.
            let pace = Scene::parse(scene).map_or(1.0, |parsed| parsed.pace.min(1.0));
            let outcome = folder.pipe(scene, &format!("run - --until {}", 0.5 * pace));
            assert_eq!((outcome.status, &*outcome.err), (0, ""), "{}:\n{scene}", page.display());
            count += 1;
        }
    }
    assert!(count >= 4);
}

/// A page's commands share a folder, in order. A scene that starts with a comment such as `# first.toml` is saved there
/// under that name. A `text` block after a block of commands is a part of what they print.
#[test]
fn every_command_runs_and_prints_what_its_page_shows() {
    let (mut commands, mut outputs) = (0, 0);
    for page in pages() {
        let (mut folder, mut printed) = (Folder::new(), String::new());
        for (language, text) in blocks(&page) {
            match (language.as_str(), scene_file_name(&text)) {
                ("toml", Some(name)) => folder = folder.with(name, &text),
                ("sh", _) => {
                    // `carom lab` never ends, and has tests of its own.
                    let is_run = |line: &&str| line.starts_with("carom ") && !line.starts_with("carom lab");
                    let lines: Vec<&str> = text.lines().filter(is_run).collect();
                    printed = lines.iter().map(|line| run_in_shell(line, &folder)).collect();
                    commands += lines.len();
                }
                ("text", _) if !printed.is_empty() => {
                    assert!(
                        printed.contains(&text),
                        "{} shows:\n{text}\nbut got:\n{printed}",
                        page.display()
                    );
                    outputs += 1;
                }
                _ => {}
            }
        }
    }
    assert!(commands >= 10 && outputs >= 4);
}

fn scene_file_name(scene: &str) -> Option<&str> {
    scene.lines().next()?.strip_prefix("# ").filter(|name| name.ends_with(".toml"))
}

fn run_in_shell(command: &str, folder: &Folder) -> String {
    let script = format!("carom() {{ \"$0\" \"$@\"; }}\n{command}");
    let mut shell = Command::new("sh");
    let output =
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_carom")]).current_dir(&folder.0).output().unwrap();
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_readme_links_to_every_page() {
    let readme = include_str!("../../../../README.md");
    for page in pages().iter().filter(|page| page.parent().unwrap().ends_with("docs")) {
        let link = format!("(docs/{})", page.file_name().unwrap().display());
        assert!(readme.contains(&link), "{link}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let kept = heading.trim().chars().filter(|&c| c.is_alphanumeric() || " -_".contains(c));
        kept.collect::<String>().to_lowercase().replace(' ', "-")
    };
    let mut broken = Vec::new();
    for page in pages() {
        let text = std::fs::read_to_string(&page).unwrap();
        let text = prose(&text);
        let links = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            let has_heading = |text: String| {
                prose(&text)
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line.trim_start_matches('#')) == heading)
            };
            if !(target.exists()
                && (heading.is_empty() || std::fs::read_to_string(target).is_ok_and(has_heading)))
            {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, [""; 0]);
}

#[test]
fn every_built_in_scene_that_is_named_runs() {
    // What stands before a scene's name in HTML, Python, JavaScript, Rust and the shell.
    const BEFORE_A_NAME: [&str; 7] = [
        "scene=\"",
        "World(\"",
        "load_scene(\"",
        "loadScene(\"",
        "built_in(\"",
        "carom run ",
        "carom answers ",
    ];
    let mut names = BTreeSet::new();
    for text in pages().iter().map(|page| std::fs::read_to_string(page).unwrap()) {
        let rests = BEFORE_A_NAME.iter().flat_map(|before| text.split(before).skip(1));
        let words = rests.filter_map(|rest| rest.split(['"', '`', ' ', '\n']).next());
        let is_name = |word: &&str| word.starts_with(char::is_lowercase) && !word.contains('.');
        names.extend(words.filter(is_name).map(str::to_owned));
        // The lab's guides name a scene by its title.
        for (name, _) in Scene::built_in_sources() {
            if text.contains(&format!("**{}**", Scene::built_in(name).unwrap().title.unwrap())) {
                names.insert(name.to_string());
            }
        }
    }
    assert!(["head-on", "lesson-momentum", "piston"].iter().all(|name| names.contains(*name)), "{names:?}");
    for name in names {
        let until = 0.01 * Scene::built_in(&name).unwrap().pace.min(1.0);
        Folder::new().ok(&format!("run {name} --until {until}"));
    }
}

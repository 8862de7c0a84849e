//! The HTML around a `<carom-scene>`.

use carom::Scene;
use html_escape::encode_text;

use crate::source::Source;

pub const SCRIPT: &str = include_str!("../../../web/dist/carom.js");
pub const STYLE: &str = include_str!("page.css");

const LINKED_ASSETS: &str =
    "<link rel=\"stylesheet\" href=\"/page.css\">\n<script src=\"/carom.js\" defer></script>";
const CANNOT_START: &str = "This experiment needs JavaScript and WebAssembly.";

/// A scene as a page presents it. All its text is ready to stand in HTML.
pub struct Entry {
    name: String,
    title: String,
    description: String,
    json: String,
}

impl Entry {
    /// `name` is used in addresses as it is.
    pub fn new(name: &str, source: &Source, scene: &Scene) -> Self {
        let json = serde_json::to_string(scene).expect("a scene has only lists, numbers and text");
        Self {
            name: name.to_owned(),
            title: encode_text(scene.title.as_deref().unwrap_or(&source.origin)).into(),
            description: encode_text(scene.description.as_deref().unwrap_or_default()).into(),
            // JSON can spell `<` so that no name ends the script element. TOML's literal strings cannot.
            json: json.replace('<', "\\u003c"),
        }
    }

    pub fn lab_path(&self) -> String {
        format!("/{}", self.name)
    }

    pub fn alone_path(&self) -> String {
        format!("/{}/alone", self.name)
    }

    fn figure(&self, fallback: &str) -> String {
        let Self { title, description, json, .. } = self;
        format!(
            "<h1>{title}</h1>\n<p>{description}</p>\n<carom-scene>\n<script type=\"application/json\">{json}</script>\n\
             <p>{fallback}</p>\n</carom-scene>"
        )
    }
}

/// One scene, with the others a click away.
pub fn lab(entries: &[Entry], current: usize) -> String {
    let link = |(index, entry): (usize, &Entry)| {
        let mark = if index == current { " aria-current=\"page\"" } else { "" };
        format!("<a href=\"{}\"{mark}>{}</a>\n", entry.lab_path(), entry.title)
    };
    let links: String = entries.iter().enumerate().map(link).collect();
    let entry = &entries[current];
    let figure = entry.figure(&format!(
        "{CANNOT_START} <a href=\"{}\">Open it on a page of its own.</a>",
        entry.alone_path()
    ));
    let header =
        format!("<header>\n<strong>Carom</strong>\n<nav aria-label=\"Scenes\">\n{links}</nav>\n</header>");
    document(entry, LINKED_ASSETS, &format!("{header}\n<main>\n{figure}\n</main>"))
}

/// One scene and nothing else.
pub fn alone(entry: &Entry) -> String {
    document(entry, LINKED_ASSETS, &format!("<main>\n{}\n</main>", entry.figure(CANNOT_START)))
}

fn document(entry: &Entry, assets: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{} · Carom</title>\n\
         <link rel=\"icon\" href=\"data:,\">\n{assets}\n</head>\n<body>\n{body}\n</body>\n</html>\n",
        entry.title
    )
}

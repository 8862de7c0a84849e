//! The HTML around a `<carom-scene>`.

use carom::World;
use carom_draw::{Layers, Words};
use html_escape::encode_text;

use crate::failure::Failure;
use crate::source::Source;

pub const SCRIPT: &str = include_str!("../../../web/dist/carom.js");
pub const STYLE: &str = include_str!("page.css");

const LINKED_ASSETS: &str =
    "<link rel=\"stylesheet\" href=\"/page.css\">\n<script src=\"/carom.js\" defer></script>";

/// A scene as a page presents it. All its text is ready to stand in HTML.
pub struct Entry {
    name: String,
    title: String,
    description: String,
    json: String,
}

impl Entry {
    /// `name` is used in addresses as it is.
    pub fn new(name: &str, source: &Source) -> Result<Self, Failure> {
        if World::is_snapshot(&source.text) {
            return Err(Failure::BadInput(format!(
                "{}: a page opens scenes, and this is a snapshot",
                source.origin
            )));
        }
        // Unlike its text, the world's scene holds the rows of any CSV file.
        let world = source.world()?;
        let scene = world.scene();
        let json = serde_json::to_string(scene).expect("a scene has only lists, numbers and text");
        // A shared page should not tell the folders of the one who made it.
        let file = std::path::Path::new(&source.origin).file_name().unwrap_or_default().to_string_lossy();
        Ok(Self {
            name: name.to_owned(),
            title: encode_text(scene.title.as_deref().unwrap_or(&file)).into(),
            description: encode_text(scene.description.as_deref().unwrap_or_default()).into(),
            // JSON can spell `<` so that no name ends the script element. TOML's literal strings cannot.
            json: json.replace('<', "\\u003c"),
        })
    }

    pub fn lab_path(&self) -> String {
        format!("/{}", self.name)
    }

    pub fn alone_path(&self) -> String {
        format!("/{}/alone", self.name)
    }

    /// `link` follows the words that stand in where the element cannot start.
    fn figure(&self, layers: Layers, link: &str) -> String {
        let Self { title, description, json, .. } = self;
        let (show, fallback) = (layers.names().collect::<Vec<_>>().join(" "), wording("lab.cannot_start"));
        format!(
            "<main>\n<h1>{title}</h1>\n<p>{description}</p>\n<carom-scene show=\"{show}\">\n\
             <script type=\"application/json\">{json}</script>\n<p>{fallback}{link}</p>\n</carom-scene>\n</main>"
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
    let alone = format!(" <a href=\"{}\">{}</a>", entry.alone_path(), wording("lab.alone"));
    let header = format!(
        "<header>\n<strong>Carom</strong>\n<nav aria-label=\"{}\">\n{links}</nav>\n</header>",
        wording("lab.scenes")
    );
    document(entry, LINKED_ASSETS, &format!("{header}\n{}", entry.figure(Layers::default(), &alone)))
}

/// One scene and nothing else.
pub fn alone(entry: &Entry) -> String {
    document(entry, LINKED_ASSETS, &entry.figure(Layers::default(), ""))
}

/// The same in one file, which needs no server.
pub fn self_contained(entry: &Entry, layers: Layers) -> String {
    document(
        entry,
        &format!("<style>\n{STYLE}</style>\n<script>\n{SCRIPT}</script>"),
        &entry.figure(layers, ""),
    )
}

fn wording(key: &str) -> String {
    html_escape::encode_double_quoted_attribute(Words::english().get(key)).into()
}

fn document(entry: &Entry, assets: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>{} · Carom</title>\n\
         <link rel=\"icon\" href=\"data:,\">\n{assets}\n</head>\n<body>\n{body}\n</body>\n</html>\n",
        entry.title
    )
}

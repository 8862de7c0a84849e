//! The HTML around a `<carom-scene>`.

use carom::World;
use carom_draw::{Coloring, Layers, Words};
use html_escape::encode_text;

use crate::failure::Failure;
use crate::source::Source;

pub const SCRIPT: &str = include_str!(concat!(env!("CAROM_SCRIPTS"), "/carom.js"));
pub const STYLE: &str = include_str!("page.css");

const LINKED_ASSETS: &str =
    "<link rel=\"stylesheet\" href=\"/page.css\">\n<script src=\"/carom.js\" defer></script>";

/// A scene as a page presents it. All its text is ready to stand in HTML.
pub struct Entry {
    title: String,
    description: String,
    json: String,
}

impl Entry {
    pub fn new(source: &Source) -> Result<Self, Failure> {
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
            title: encode_text(scene.title.as_deref().unwrap_or(&file)).into(),
            description: encode_text(scene.description.as_deref().unwrap_or_default()).into(),
            // JSON can spell `<` so that no name ends the script element. TOML's literal strings cannot.
            json: json.replace('<', "\\u003c"),
        })
    }

    fn figure(&self, layers: Layers, coloring: Coloring) -> String {
        let color_by = if coloring == Coloring::Scene {
            String::new()
        } else {
            format!(" color-by=\"{}\"", coloring.name())
        };
        let Self { title, description, json } = self;
        let (show, fallback) = (layers.names().collect::<Vec<_>>().join(" "), wording("lab.cannot_start"));
        format!(
            "<main>\n<h1>{title}</h1>\n<p>{description}</p>\n<carom-scene show=\"{show}\"{color_by}>\n\
             <script type=\"application/json\">{json}</script>\n<p>{fallback}</p>\n</carom-scene>\n</main>"
        )
    }
}

/// One scene and nothing else.
pub fn alone(entry: &Entry) -> String {
    document(entry, LINKED_ASSETS, &entry.figure(Layers::default(), Coloring::Scene))
}

/// The same in one file, which needs no server.
pub fn self_contained(entry: &Entry, layers: Layers, coloring: Coloring) -> String {
    document(
        entry,
        &format!("<style>\n{STYLE}</style>\n<script>\n{SCRIPT}</script>"),
        &entry.figure(layers, coloring),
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

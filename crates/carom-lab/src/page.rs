//! HTML that carries a scene: a snippet for someone's own page, and whole pages.

use carom::Scene;
use carom_draw::kit::Replay;
use carom_draw::{Coloring, Layers, Words};
use html_escape::{encode_double_quoted_attribute, encode_single_quoted_attribute, encode_text};

use crate::draft::Draft;
use crate::gallery::Gallery;
use crate::work::{FORMAT, upgraded_scene};

/// Where a page gets the script that defines its element.
#[derive(Clone, Copy, Debug)]
pub enum Script<'a> {
    /// The page loads it from this address.
    Linked(&'a str),
    /// The page holds this text itself, and needs no other file.
    Inline(&'a str),
}

impl Script<'_> {
    fn tag(self) -> String {
        match self {
            Self::Linked(address) => format!("<script src=\"{address}\"></script>"),
            Self::Inline(text) => format!("<script>\n{text}\n</script>"),
        }
    }
}

/// What a figure shows besides its scene.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Showing {
    /// The layers that start switched on.
    pub layers: Layers,
    /// What the balls' colours show.
    pub coloring: Coloring,
    /// The figure's `controls` attribute, such as "gravity sliders". With `None`, the scene decides which are shown.
    pub controls: Option<String>,
    /// What the hand did, which the figure replays.
    #[doc(hidden)]
    pub run: Replay,
}

impl From<Layers> for Showing {
    fn from(layers: Layers) -> Self {
        Self { layers, ..Self::default() }
    }
}

/// A `<carom-scene>` to paste into a page that has `carom.js` beside it.
pub fn snippet(draft: &Draft, showing: Showing) -> String {
    format!("{}\n{}", Script::Linked("carom.js").tag(), figure_element(&scene_script(draft), showing))
}

/// A page with the scene as a figure to play with.
pub fn figure(draft: &Draft, showing: Showing, script: Script, words: &Words) -> String {
    let card = Gallery::default().card(draft.world().scene(), words);
    let style = "<style>main { max-width: 46rem; margin: auto; font-family: system-ui, sans-serif }</style>";
    let head = format!("{style}\n{}", script.tag());
    figure_page([&card.title, &card.question], &scene_script(draft), showing, &head, words)
}

/// A page like [`figure`], for a scene of any size that has no text. `head` has the tags for its style and its script.
pub fn figure_of_scene(scene: &Scene, untitled: &str, showing: Showing, head: &str, words: &Words) -> String {
    let heading =
        [scene.title.as_deref().unwrap_or(untitled), scene.description.as_deref().unwrap_or_default()];
    figure_page(heading, &json_script(scene), showing, head, words)
}

fn figure_page(
    [title, description]: [&str; 2],
    scene: &str,
    showing: Showing,
    head: &str,
    words: &Words,
) -> String {
    let content = format!("{scene}\n<p>{}</p>", encode_text(words.get("lab.cannot_start")));
    let heading = format!("<h1>{}</h1>\n<p>{}</p>", encode_text(title), encode_text(description));
    let body = format!("{heading}\n{}", figure_element(&content, showing));
    document(Some(words.get("language.code")), title, head, &body)
}

/// A page with the whole lab, open on the scene. Without a `language`, the lab uses the browser's. If the lab cannot
/// start, the page links to `alone`, the address of a page with only the figure.
pub fn lab(
    draft: &Draft,
    language: Option<&str>,
    script: Script,
    words: &Words,
    alone: Option<&str>,
) -> String {
    let link =
        alone.map(|address| format!(" <a href=\"{address}\">{}</a>", encode_text(words.get("lab.alone"))));
    let fallback =
        format!("<p>{}{}</p>\n", encode_text(words.get("lab.cannot_start")), link.unwrap_or_default());
    let scene = scene_script(draft);
    let body = format!("<carom-lab page data-format=\"{FORMAT}\">\n{scene}\n{fallback}</carom-lab>");
    document(language, "Carom", &script.tag(), &body)
}

/// Upgrades the scene of a page from [`lab`] that states no format. A handout is then from release 0.1, and is
/// converted to keep its answers. Any other page may have been written by hand, so its text is unchanged.
pub fn scene_without_format(text: &str) -> String {
    let is_handout = Scene::parse(text).is_ok_and(|scene| scene.lesson.is_some_and(|lesson| lesson.handout));
    if is_handout { upgraded_scene(text, 2) } else { text.to_owned() }
}

fn figure_element(content: &str, Showing { layers, coloring, controls, run }: Showing) -> String {
    let (show, controls) = (layers.names().collect::<Vec<_>>().join(" "), controls.unwrap_or_default());
    let mut attributes = String::new();
    let ball = layers.ball.map(|ball| ball.to_string()).unwrap_or_default();
    for (name, value) in
        [("show", &*show), ("ball", &ball), ("color-by", coloring.name()), ("controls", &controls)]
    {
        if !value.is_empty() {
            attributes += &format!(" {name}=\"{}\"", encode_double_quoted_attribute(value));
        }
    }
    if run.has_hand_moves() {
        let json = serde_json::to_string(&run.rewound()).expect("it has only lists, numbers and text");
        attributes += &format!(" run='{}'", encode_single_quoted_attribute(&json));
    }
    format!("<carom-scene{attributes}>\n{content}\n</carom-scene>")
}

/// The script element with a draft's text, or with its JSON if the text could end the element.
fn scene_script(draft: &Draft) -> String {
    if draft.text().contains("</") || draft.text().contains("<!") {
        json_script(draft.world().scene())
    } else {
        format!("<script type=\"application/toml\">\n{}\n</script>", draft.text().trim_end())
    }
}

/// The script element with a scene as JSON, which unlike TOML can escape every `<`.
fn json_script(scene: &Scene) -> String {
    let json = serde_json::to_string(scene).expect("a scene has only lists, numbers and text");
    format!("<script type=\"application/json\">{}</script>", json.replace('<', "\\u003c"))
}

fn document(language: Option<&str>, title: &str, head: &str, body: &str) -> String {
    let language = language.map(|code| format!(" lang=\"{code}\"")).unwrap_or_default();
    format!(
        "<!doctype html>\n<html{language}>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<title>{}</title>\n\
         <link rel=\"icon\" href=\"data:,\">\n{head}\n</head>\n<body>\n<main>\n{body}\n</main>\n</body>\n</html>\n",
        encode_text(title)
    )
}

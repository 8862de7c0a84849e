//! HTML that carries a scene: a snippet for someone's own page, and whole pages.

mod first_picture;

use carom::{Scene, World};
use carom_draw::kit::Replay;
use carom_draw::{Coloring, Layers, Words};
use html_escape::{encode_double_quoted_attribute, encode_single_quoted_attribute, encode_text};

use crate::draft::Draft;
use crate::gallery::Gallery;
use crate::work::{FORMAT, upgraded_scene};

/// Takes the lab's first picture away if the page was opened by a link, which has another scene.
const OTHER_SCENE: &str =
    "\n<script>if (location.hash) document.querySelector('[data-picture]').remove()</script>";

/// Where a page gets the script that defines its element.
#[derive(Clone, Copy, Debug)]
pub enum Script<'a> {
    /// The page loads it from this address.
    Linked(&'a str),
    /// The page holds this text itself, and needs no other file.
    Inline(&'a str),
}

impl Script<'_> {
    /// The script's tag. It goes at the end of a page, so that the first picture need not wait for it.
    fn tag(self) -> String {
        match self {
            Self::Linked(address) => format!("<script src=\"{address}\" defer></script>"),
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

/// A `<carom-scene>` to paste into a page that has `carom.js` beside it. Until the figure starts it shows a still picture,
/// with a link to `alone`, the address of a page with only the figure.
pub fn snippet(draft: &Draft, showing: Showing, alone: &str, words: &Words) -> String {
    let fallback = first_picture::of_figure(draft.world(), &showing, Some(alone), words);
    let element =
        figure_element(&format!("{}\n{fallback}", scene_script(draft)), showing, " style=\"display:block\"");
    format!("{}\n{element}", Script::Linked("carom.js").tag())
}

/// A page with the scene as a figure to play with.
pub fn figure(draft: &Draft, showing: Showing, script: Script, words: &Words) -> String {
    let card = Gallery::default().card(draft.world().scene(), words);
    let style = "<style>main { max-width: 46rem; margin: auto; font-family: system-ui, sans-serif }</style>";
    let content =
        format!("{}\n{}", scene_script(draft), figure_fallback(draft.world(), &showing, script, words));
    figure_page([&card.title, &card.question], &figure_element(&content, showing, ""), style, script, words)
}

/// A page like [`figure`], for a scene of any size that has no text. `style` is the tag of its style sheet.
pub fn figure_of_world(
    world: &World,
    untitled: &str,
    showing: Showing,
    style: &str,
    script: Script,
    words: &Words,
) -> String {
    let scene = world.scene();
    let heading =
        [scene.title.as_deref().unwrap_or(untitled), scene.description.as_deref().unwrap_or_default()];
    let content = format!("{}\n{}", json_script(scene), figure_fallback(world, &showing, script, words));
    figure_page(heading, &figure_element(&content, showing, ""), style, script, words)
}

/// A page that holds its script may come over a slow link, and gets a first picture. One that links to it is served
/// locally, under a policy that forbids inline styles.
fn figure_fallback(world: &World, showing: &Showing, script: Script, words: &Words) -> String {
    let needs = encode_text(words.get("lab.cannot_start"));
    match script {
        Script::Inline(_) => {
            format!("{}\n<noscript>{needs}</noscript>", first_picture::of_figure(world, showing, None, words))
        }
        Script::Linked(_) => format!("<p>{needs}</p>"),
    }
}

fn figure_page(
    [title, description]: [&str; 2],
    element: &str,
    style: &str,
    script: Script,
    words: &Words,
) -> String {
    let body = format!("<h1>{}</h1>\n<p>{}</p>\n{element}", encode_text(title), encode_text(description));
    document(Some(words.get("language.code")), title, style, &body, script)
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
    let needs = format!("<p>{}{}</p>", encode_text(words.get("lab.cannot_start")), link.unwrap_or_default());
    let (fallback, after) = match script {
        Script::Inline(_) => {
            (format!("{}\n<noscript>{needs}</noscript>", lab_picture(draft.world(), words)), OTHER_SCENE)
        }
        Script::Linked(_) => (needs, ""),
    };
    let scene = scene_script(draft);
    let body = format!("<carom-lab page data-format=\"{FORMAT}\">\n{scene}\n{fallback}\n</carom-lab>{after}");
    document(language, "Carom", "", &body, script)
}

/// What a lab shows until its script has loaded. `index.html` holds this for its scene.
pub fn lab_picture(world: &World, words: &Words) -> String {
    first_picture::of_lab(world, words)
}

/// Upgrades the scene of a page from [`lab`] that states no format. A handout is then from release 0.1, and is
/// converted to keep its answers. Any other page may have been written by hand, so its text is unchanged.
pub fn scene_without_format(text: &str) -> String {
    let is_handout = Scene::parse(text).is_ok_and(|scene| scene.lesson.is_some_and(|lesson| lesson.handout));
    if is_handout { upgraded_scene(text, 2) } else { text.to_owned() }
}

/// The `<carom-scene>` around `content`. It has the attributes that `Showing` needs, and then the `others`.
fn figure_element(
    content: &str,
    Showing { layers, coloring, controls, run }: Showing,
    others: &str,
) -> String {
    let (show, controls) = (layers.names().collect::<Vec<_>>().join(" "), controls.unwrap_or_default());
    let mut attributes = String::new();
    let ball = layers.ball.map(|ball| ball.to_string()).unwrap_or_default();
    let own = [("show", &*show), ("ball", &ball), ("color-by", coloring.name()), ("controls", &controls)];
    for (name, value) in own {
        if !value.is_empty() {
            attributes += &format!(" {name}=\"{}\"", encode_double_quoted_attribute(value));
        }
    }
    if run.has_hand_moves() {
        let json = serde_json::to_string(&run.rewound()).expect("it has only lists, numbers and text");
        attributes += &format!(" run='{}'", encode_single_quoted_attribute(&json));
    }
    format!("<carom-scene{attributes}{others}>\n{content}\n</carom-scene>")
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

fn document(language: Option<&str>, title: &str, head: &str, body: &str, script: Script) -> String {
    let language = language.map(|code| format!(" lang=\"{code}\"")).unwrap_or_default();
    format!(
        "<!doctype html>\n<html{language}>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta name=\"color-scheme\" content=\"light dark\">\n<title>{}</title>\n\
         <link rel=\"icon\" href=\"data:,\">\n{head}\n</head>\n<body>\n<main>\n{body}\n</main>\n{}\n</body>\n</html>\n",
        encode_text(title),
        script.tag()
    )
}

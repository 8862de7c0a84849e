//! What a page shows while its script loads: a still picture of the scene, and a sign of loading.
//!
//! It is plain HTML with inline styles, so it stands as soon as the page does. A figure that starts takes over the exact
//! height of it, so nothing on the page moves. `web/src/scene-element.ts` knows it by the attribute `data-picture`.

use carom::World;
use carom_draw::kit::{Controls, FEW, settings};
use carom_draw::{Layers, Playback, Stage, Theme, Words, overview, readout};
use html_escape::{encode_double_quoted_attribute, encode_text};

use super::Showing;
use crate::gallery::Gallery;

/// The width for which a figure's picture is drawn, in pixels. The browser scales it to the width that it has.
const FIGURE_WIDTH: f64 = 560.0;
/// The width and the greatest height for which the lab's picture is drawn.
const LAB_ROOM: [f64; 2] = [800.0, 480.0];
/// With more balls the picture itself would take over a second on a slow link, so it shows the scene without them.
const MOST_BALLS: usize = 3000;

// The heights of a figure's parts, in pixels, as `web/src/style.css` gives them.
const SLIDER_ROW: u32 = 47;
const BUTTON_ROW: u32 = 48;
const READOUT_ROW: u32 = 58;
const OPTIONS_ROW: u32 = 44;

/// The fallback of a figure. It links to `alone`, the address of a page with only the figure, if there is one.
pub fn of_figure(world: &World, showing: &Showing, alone: Option<&str>, words: &Words) -> String {
    let mut layers = showing.layers;
    if layers.names().next().is_none() {
        layers = Layers::suggested(world);
    }
    let stage =
        Stage::new(world, FIGURE_WIDTH).colored(showing.coloring).with_room_for(layers, world, f64::INFINITY);
    let controls = Controls::new(world, showing.controls.as_deref()).unwrap_or_default();
    let sliders = if controls.has_sliders { settings(world.scene(), words).len() } else { 0 };
    let rows = [
        room_for(sliders, "min(172px,100%)", SLIDER_ROW),
        room_for(controls.list(world, words).len(), "min(172px,100%)", SLIDER_ROW),
        room_for(2, "min(330px,100%)", BUTTON_ROW),
        room_for(readout(&Playback::new(world.clone()), words).len(), "max(164px,31%)", READOUT_ROW),
    ];
    let link = alone.map_or(String::new(), |address| {
        format!(
            " <a href=\"{}\">{}</a>",
            encode_double_quoted_attribute(address),
            encode_text(words.get("lab.alone"))
        )
    });
    let reserved = if sliders > 0 { 304 } else { 240 };
    format!(
        "<div data-picture>\n{}\n<p style=\"margin:0;height:{OPTIONS_ROW}px;font-size:14px\">{}{link}</p>\n{}\n</div>",
        picture(world, &stage, layers, &format!("max(240px,100svh - {reserved}px)"), words),
        loading_sign("page.loading", words),
        rows.concat(),
    )
}

/// The fallback of the whole lab. It has no picture of a lesson, where each student is to see values of their own.
pub fn of_lab(world: &World, words: &Words) -> String {
    let card = Gallery::default().card(world.scene(), words);
    let mut layers = Layers::default();
    (layers.masses, layers.velocities) = (world.ball_count() <= FEW, world.ball_count() <= FEW);
    let picture = match world.scene().lesson {
        Some(_) => String::new(),
        None => picture(world, &Stage::within(world, LAB_ROOM), layers, "max(160px,100svh - 250px)", words),
    };
    format!(
        "<div style=\"font:15px/1.4 system-ui,sans-serif;padding:0 12px\">\n\
         <p style=\"margin:10px 0\"><strong>Carom</strong> {}</p>\n<div data-picture>\n\
         <h1 style=\"margin:20px 0 4px;font-size:1.4em\">{}</h1>\n<p style=\"margin:0 0 10px\">{}</p>\n{picture}\n</div>\n</div>",
        loading_sign("page.loading_lab", words),
        encode_text(&card.title),
        encode_text(&card.question),
    )
}

fn loading_sign(key: &str, words: &Words) -> String {
    let text = words.get(key);
    format!(
        "<progress aria-label=\"{}\" style=\"width:4em\"></progress> {}",
        encode_double_quoted_attribute(text),
        encode_text(text)
    )
}

/// An empty grid that wraps as `count` controls of the least width `narrowest` do.
fn room_for(count: usize, narrowest: &str, row_height: u32) -> String {
    if count == 0 {
        return String::new();
    }
    let style =
        format!("display:grid;grid:auto-flow {row_height}px/repeat(auto-fill,minmax({narrowest},1fr))");
    format!("<div style=\"{style}\">{}</div>", "<i></i>".repeat(count))
}

/// The SVG of `world`, as wide as the page lets it be, and no higher than the CSS length `most_height`.
fn picture(world: &World, stage: &Stage, layers: Layers, most_height: &str, words: &Words) -> String {
    let picture = if world.ball_count() <= MOST_BALLS {
        stage.picture(&Playback::new(world.clone()), layers, words)
    } else {
        stage.picture_without_balls(world, words)
    };
    let style = format!("display:block;width:100%;height:auto;max-height:{most_height}");
    let svg = picture.to_svg(Theme::Page, &overview(world, words));
    // Markdown would end the HTML at an empty line.
    let lines: Vec<&str> = svg.lines().filter(|line| !line.trim().is_empty()).collect();
    lines.join("\n").replacen("<svg ", &format!("<svg style=\"{style}\" "), 1)
}

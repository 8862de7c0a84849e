use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree::Document;

use crate::{Folder, HEAD_ON};

const MARKUP: &str = "</svg><script>";

fn bytes(folder: &Folder, name: &str) -> Vec<u8> {
    std::fs::read(folder.0.path().join(name)).unwrap()
}

#[test]
fn explain_works_through_the_impact_asked_for() {
    let folder = Folder::new().with("s.toml", HEAD_ON);
    let text = folder.ok("explain s.toml");
    assert!(
        text.contains("at t = 1 s") && text.contains("= 1 N s") && text.contains("0.5 J → 0.5 J"),
        "{text}"
    );
    assert!(folder.ok("explain one-ball --impact 2").contains("A and the floor"));
    folder.assert_refused("explain s.toml --impact 2 --out e.svg", &["no impact 2", "has 1"]);
    folder.assert_refused("explain s.toml --out e.pdf", &[".svg"]);
}

#[test]
fn explain_and_render_show_the_forces_on_the_ball_asked_for() {
    let folder = Folder::new().with("s.toml", include_str!("../../../carom/tests/forces/atwood.toml"));
    // The tension is 2 g m₁ m₂ / (m₁ + m₂) = 15 N.
    let text = folder.ok("explain s.toml --at 0.5 --ball 1");
    assert!(
        text.contains("at t = 0.5 s") && text.contains("−10 + 15 = 5 N") && !text.contains("30"),
        "{text}"
    );
    folder.ok("render s.toml --at 0.5 --show free-body,energy --ball 0 --out a.svg");
    let svg = String::from_utf8(bytes(&folder, "a.svg")).unwrap();
    assert!(svg.contains(">weight 30 N<") && !svg.contains(">weight 10 N<") && svg.contains(">Thermal<"));
    folder.assert_refused("explain s.toml --ball Q", &["--ball", "no ball \"Q\""]);
    folder.assert_refused("explain s.toml --until 0.5", &["no impact 1", "--at"]);
    folder.assert_refused("render s.toml --show trails --ball 0 --out a.svg", &["free-body"]);
}

#[test]
fn png_shows_each_ball_where_it_is() {
    let folder = Folder::new();
    folder.ok("render two-balls --at 10 --width 462 --density 2 --theme dark --out a.png");
    let picture = Pixmap::decode_png(&bytes(&folder, "a.png")).unwrap();
    // A metre is 100 CSS pixels, and the origin lies inside the margins of 44 and 28.
    let color = |x: f64, y: f64| {
        let pixel =
            picture.pixel((88.0 + 200.0 * x) as u32, picture.height() - (56.0 + 200.0 * y) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    };
    assert_eq!(color(2.04457, 0.35), [0xf2, 0x8e, 0x2b]);
    assert_eq!(color(3.768435, 0.35), [0x2f, 0x6f, 0xd0]);
    assert_eq!(color(1.82, 2.2), [0x1a, 0x1e, 0x25]);
}

#[test]
fn gif_lasts_as_long_as_the_run_at_its_speed() {
    let folder = Folder::new();
    folder.ok("render two-balls --until 0.09 --speed 0.5 --width 120 --out a.gif");
    let file = bytes(&folder, "a.gif");
    let frames = gif::Decoder::new(&file[..]).unwrap().into_iter();
    assert_eq!(frames.map(|frame| frame.unwrap().delay).sum::<u16>(), 18);
}

#[test]
fn render_refuses_what_it_would_ignore_or_never_finish() {
    let folder = Folder::new();
    folder.assert_refused("render two-balls --out a.jpg", &[".png"]);
    folder.assert_refused("render two-balls --out a.png --until 1", &["--until"]);
    folder.assert_refused("render two-balls --out a.svg --at 2 --until 1", &["after the start"]);
    folder.assert_refused("render two-balls --out a.svg --show speed", &["velocities"]);
    folder.assert_refused("render two-balls --out a.gif --until 1e6", &["frames"]);
}

#[test]
fn markup_in_a_name_stays_text_in_every_svg() {
    let folder =
        Folder::new().with("s.toml", format!("title = '{MARKUP}'\n{}", HEAD_ON.replace("=A", MARKUP)));
    for command in ["explain s.toml", "render s.toml --show velocities", "render s.toml --until 2"] {
        folder.ok(&format!("{command} --out a.svg"));
        let text = folder.read("a.svg");
        let svg = Document::parse(&text).unwrap();
        assert!(svg.descendants().all(|node| !node.has_tag_name("script")));
        assert!(svg.descendants().any(|node| node.has_tag_name("text") && node.text() == Some(MARKUP)));
    }
}

#[test]
fn markup_in_a_colour_is_refused() {
    let folder = Folder::new().with("s.toml", format!("{HEAD_ON}\ncolor = 'red\" onload=\"x'"));
    for output in ["explain s.toml --out a.svg", "render s.toml --out a.svg", "render s.toml --out a.html"] {
        folder.assert_refused(output, &["s.toml:10:", "color"]);
    }
}

#[test]
fn a_snippet_has_a_still_picture_and_links_to_the_page_that_is_written_with_it() {
    let folder = Folder::new();
    folder.pipe("", "render head-on --out a#1.html --snippet snippet.html");
    let snippet = folder.read("snippet.html");
    assert!(snippet.starts_with("<script src=\"carom.js\" defer>") && snippet.len() < 10_000, "{snippet}");
    assert!(snippet.contains("<svg ") && snippet.contains("<a href=\"a%231.html\">"), "{snippet}");
    let page = folder.read("a#1.html");
    assert!(page.find("<svg ").unwrap() < 10_000, "the picture must come before the script");
}

use carom::World;
use carom_lab::{Draft, english, link};
use rand_pcg::Pcg64;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::{PAIR, assert_near};

fn refusal(address: &str) -> String {
    link::decode(address).and_then(|text| Draft::open(&text)).unwrap_err().say(&english())
}

/// Users have such links. The fixture is never changed, and a new format adds one of its own.
#[test]
fn a_link_of_format_1_opens_whole() {
    let text = link::decode(include_str!("format-1.link")).unwrap();
    assert!(text.starts_with("# Stoß, 衝突\n"));
    let mut world: World = Draft::open(&text).unwrap().world().clone();
    let scene = world.scene();
    assert_eq!(
        [scene.balls.len(), scene.fills.len(), scene.pegs.len(), scene.rails.len(), scene.rings.len()],
        [2, 1, 1, 1, 1]
    );
    world.advance_to(1.0).unwrap();
    assert_near(&[0, 1].map(|ball| world.balls()[ball].velocity[0]), &[1.5, 3.0]);
}

#[test]
fn a_link_holds_the_text_to_the_letter_however_it_was_passed_on() {
    let link = format!("https://example.org/lab.html?a=1{}", link::encode(PAIR).unwrap());
    let wrapped = format!("{}\r\n {}", &link[..70], &link[70..]);
    for passed in [link.clone(), wrapped, format!("(see {link})."), format!(" <{link}>\n")] {
        assert_eq!(link::decode(&passed).unwrap(), PAIR);
    }
}

#[test]
fn a_link_that_is_cut_off_or_changed_anywhere_never_gives_another_scene() {
    let link = link::encode(PAIR).unwrap();
    for at in link::MARK.len()..link.len() {
        assert!(refusal(&link[..at]).contains("cut off"), "{at}");
        let changed =
            format!("{}{}{}", &link[..at], if &link[at..=at] == "A" { "B" } else { "A" }, &link[at + 1..]);
        assert!(link::decode(&changed).map_or(true, |text| text == PAIR), "{at}");
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let link = |text: &str| link::encode(text).unwrap();
    assert!(refusal("https://example.org/").contains("not a link"));
    assert!(refusal(&link(PAIR).replace("=3.", "=4.")).contains("newer version"));
    assert!(refusal(&format!("#scene=1.{}", "A".repeat(100_004))).contains("at most 100000"));
    assert!(refusal(&link(&" ".repeat(2_000_001))).contains("2 MB"));
    assert!(
        refusal(&link("[[fill]]\ncount = 9000000\nradius = 1\nregion = [[0, 0], [1e4, 1e4]]"))
            .contains("100000 balls")
    );
    assert!(refusal(&link("\ngravty = 1")).starts_with("Line 2:"));
}

#[test]
fn no_link_is_made_that_could_not_be_opened() {
    let mut random = Pcg64::seed_from_u64(1);
    let noise: String = (0..20_000).map(|_| format!("# {:x}\n", random.next_u64())).collect();
    assert!(link::encode(&noise).unwrap_err().say(&english()).contains("Share it as a file"));
}

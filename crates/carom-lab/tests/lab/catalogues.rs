use std::collections::{BTreeMap, BTreeSet};

use carom_lab::{Gallery, english};
use glam::DVec2;

use crate::{entries, gallery_scene};

fn placeholders(wording: &str) -> BTreeSet<&str> {
    wording.split('{').skip(1).map(|piece| piece.split_once('}').unwrap().0).collect()
}

#[test]
fn every_language_has_the_english_keys_and_placeholders() {
    let english = BTreeMap::from_iter(entries("en"));
    assert_eq!(english.len(), entries("en").len(), "a key is in both English files");
    for other in ["es", "de"].map(|code| BTreeMap::from_iter(entries(code))) {
        let keys = [&english, &other].map(|catalogue| catalogue.keys().collect::<BTreeSet<_>>());
        let unmatched: Vec<_> = keys[0].symmetric_difference(&keys[1]).collect();
        assert!(unmatched.is_empty(), "{}: {unmatched:?}", other["language.name"]);
        for (key, wording) in &other {
            assert_eq!(placeholders(wording), placeholders(&english[key]), "{key}");
        }
    }
}

#[test]
fn every_scene_of_the_gallery_has_a_question_and_a_picture() {
    let (gallery, words) = (Gallery::default(), english());
    let cards = gallery.cards(&words);
    assert_eq!(cards[0].name, Some("two-balls"));
    let names: Vec<_> = carom::Scene::built_in_sources().iter().map(|&(name, _)| Some(name)).collect();
    assert_eq!(cards.iter().map(|card| card.name).collect::<Vec<_>>(), names);
    for card in cards {
        assert!(card.question.contains('?') && card.topic.is_some(), "{card:?}");
        let picture = gallery.picture(card.name.unwrap(), DVec2::new(160.0, 110.0), &words).unwrap();
        assert!(!picture.shapes.is_empty(), "{card:?}");
    }
}

#[test]
fn a_scene_with_its_own_wording_keeps_it_in_any_language() {
    let (gallery, mut scene) = (Gallery::default(), gallery_scene("two-balls").world().scene().clone());
    assert_eq!(gallery.card(&scene, &crate::german()).title, "Zwei Kugeln");
    scene.title = Some("Mine".to_owned());
    assert_eq!(gallery.card(&scene, &crate::german()).title, "Mine");
}

#[test]
fn a_new_title_leaves_the_question_and_a_new_question_leaves_the_title() {
    let (gallery, words) = (Gallery::default(), crate::german());
    for card in gallery.cards(&words) {
        let scene = carom::Scene::parse(gallery.source(card.name.unwrap()).unwrap()).unwrap();
        let (mut retitled, mut reworded) = (scene.clone(), scene);
        (retitled.title, reworded.description) = (Some("Mine".to_owned()), Some("Why?".to_owned()));
        assert_eq!(gallery.card(&retitled, &words).question, card.question);
        assert_eq!(gallery.card(&reworded, &words).title, card.title);
    }
}

#[test]
fn no_question_speaks_of_a_speed_that_its_scene_lacks() {
    for card in Gallery::default().cards(&english()) {
        let is_still =
            gallery_scene(card.name.unwrap()).world().iter_balls().all(|ball| ball.velocity == [0.0; 2]);
        assert!(!(is_still && card.question.contains("twice the speed")), "{card:?}");
    }
}

use carom::Scene;
use carom_lab::page::{self, Script, Showing};
use carom_lab::{Draft, english};

use crate::{PAIR, Run};

#[test]
fn a_name_is_never_a_formula_in_a_spreadsheet() {
    let run = Run::to(&PAIR.replace("'A'", "'=1+1'").replace("'B'", "'@x,\"y'"), 1.0);
    assert!(run.table().contains("\n1,'=1+1,\"'@x,\"\"y\",0.5,"), "{}", run.table());
    let graph = run.record.csv("speed", run.playback.world(), &english());
    assert!(graph.starts_with("\u{feff}Time (s),Speed (m/s): =1+1,"), "{graph}");
}

#[test]
fn a_page_carries_the_scene_and_none_of_its_text_is_markup() {
    let draft = Draft::open(&format!("title = '</script><b>' # <!-- <script>\n{PAIR}")).unwrap();
    let (script, words) = (Script::Linked("carom.js"), english());
    let pages = [
        page::snippet(&draft, Showing::default(), "a\"<b>.html", &words),
        page::figure(&draft, Showing::default(), Script::Inline(""), &words),
        page::lab(&draft, None, Script::Inline(""), &words, None),
        page::figure(&draft, Showing::default(), script, &words),
        page::lab(&draft, None, script, &words, None),
    ];
    for page in pages {
        assert!(!page.contains("<b>") && !page.contains("<!--"), "{page}");
        let inside = page.split_once("application/json\">").unwrap().1.split_once("</script>").unwrap().0;
        assert_eq!(&Scene::parse(inside).unwrap(), draft.world().scene());
    }
}

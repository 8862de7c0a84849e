use serde_json::Value;

use crate::Folder;

#[test]
fn schema_explains_each_key_and_the_manual_lists_it() {
    let schema: Value = serde_json::from_str(&Folder::new().ok("schema")).unwrap();
    let tables = schema["definitions"].as_object().unwrap().values().chain([&schema]);
    let keys: Vec<_> = tables.filter_map(|table| table["properties"].as_object()).flatten().collect();
    assert!(keys.len() > 30);
    let manual =
        concat!(include_str!("../../../../docs/keys.md"), include_str!("../../../../docs/scenes.md"));
    for (key, property) in keys {
        assert!(property["description"].is_string(), "{key}");
        assert!(
            ["`", "`\"", "`[", "`[["].iter().any(|mark| manual.contains(&format!("{mark}{key}"))),
            "{key}"
        );
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_an_option() {
    let folder = Folder::new();
    let ask = "COMP_WORDS=(carom sweep --va); COMP_CWORD=2; _carom carom --va sweep; echo ${COMPREPLY[@]}";
    let script = folder.ok("completions bash") + ask;
    let output = std::process::Command::new("bash").args(["-c", &script]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "--vary\n");
}

use crate::Folder;

/// Student 1's code for `lesson-crossing`, with a wrong third answer. Every later version must mark it the same.
const STORED_CODE: &str = "CAROM-06JRQ809ADT7AS35DST20C8F0000EHG0A0Z4DGZN7103AQM281RKVAT2HZ14AGG8JMEG";

fn class() -> Folder {
    Folder::new()
        .with("class.csv", format!("Name;Response\nFirst;{STORED_CODE}\nSecond;{}\n", &STORED_CODE[..30]))
}

#[test]
fn a_class_is_marked_to_a_file_or_a_pipe() {
    let folder = class();
    folder.ok("answers lesson-crossing class.csv --out marks.csv");
    let rows = folder.rows("marks.csv");
    assert_eq!(
        [&rows[0]["Student"], &rows[0]["Name in the code"], &rows[0]["Out of"]],
        ["First", "Student 1", "4"]
    );
    assert_eq!(["Marks", "Q1", "Q2", "Q3", "Q4"].map(|column| &rows[0][column]), ["3", "1", "1", "0", "1"]);
    assert_eq!([&rows[1]["Marks"], &rows[1]["Note"]], ["", "The code is cut off or damaged."]);
    let piped = folder.pipe(&folder.read("class.csv"), "answers lesson-crossing -");
    assert_eq!(format!("\u{feff}{}", piped.out), folder.read("marks.csv"));
    assert!(folder.ok("answers lesson-recoil class.csv").contains("from another lesson"));
}

#[test]
fn new_wording_and_tolerances_leave_the_codes_valid_and_new_values_do_not() {
    let lesson = include_str!("../../../carom-lab/scenes/released/lesson-crossing.toml");
    for (old, new, is_valid) in
        [("The car A", "The cab A", true), ("within = 2", "within = 3", true), ("1600]", "1700]", false)]
    {
        assert!(lesson.contains(old));
        let marks = class().with("own.toml", lesson.replace(old, new)).ok("answers own.toml class.csv");
        assert_eq!(!marks.contains("another version"), is_valid, "{new}");
    }
}

#[test]
fn the_column_of_the_names_is_told_and_can_be_chosen() {
    let table = format!("Who;Seat;Response\nFirst;Window;{STORED_CODE}\n");
    let folder = Folder::new().with("class.csv", &table);
    assert!(folder.pipe(&table, "answers lesson-crossing -").err.contains("taken from \"Who\""));
    for column in ["seat", "2"] {
        assert!(
            folder.ok(&format!("answers lesson-crossing class.csv --names {column}")).contains("2,Window,")
        );
    }
    folder.assert_refused("answers lesson-crossing class.csv --names 4", &["no column", "Seat"]);
}

#[test]
fn what_cannot_be_marked_is_refused_with_the_cause() {
    let folder = class().with("empty.csv", "").with("grades.xlsx", b"PK\x03\x04");
    folder.assert_refused("answers two-balls class.csv", &["two-balls", "no lesson"]);
    folder.assert_refused("answers lesson-crossing missing.csv", &["missing.csv"]);
    folder
        .assert_refused("answers lesson-crossing empty.csv --out marks.csv", &["empty.csv", "nothing in it"]);
    folder.assert_refused("answers lesson-crossing grades.xlsx", &["workbook"]);
    folder.assert_refused("answers lesson-crossing class.csv --out class.csv", &["already uses"]);
}

use carom::Scene;
use carom_lab::{Editor, Gallery, Lesson, Marking, decode_table, english};

use crate::lessons::formulas;
use crate::student::Student;

const LESSON: &str = "lesson-momentum";
const QUESTIONS: usize = 4;

/// The code of a student who is wrong in the questions whose bits are set in `mistakes`.
fn code(lesson: &str, name: &str, mistakes: usize) -> String {
    let mut student = Student::of_built_in(lesson, name);
    for step in 0..student.page().steps {
        for (reply, question) in
            formulas(lesson, step, student.scene()).into_iter().zip(student.page().questions)
        {
            let is_wrong = mistakes >> question.index & 1 == 1;
            for reply in if is_wrong { vec![reply.spoiled(), reply.spoiled().spoiled()] } else { vec![reply] }
            {
                student.answer(question.index, &reply);
            }
        }
        student.course.turn(true).unwrap();
    }
    student.page().code
}

fn marked(table: &str) -> Result<Marking, String> {
    let lesson = Lesson::of(&Scene::parse(Gallery::default().source(LESSON).unwrap()).unwrap()).unwrap();
    let mut marking = Marking::new(lesson, table).map_err(|problem| problem.say(&english()))?;
    while marking.mark_next() {}
    Ok(marking)
}

#[test]
fn thirty_students_get_the_marks_that_they_earned() {
    let mut table = "Surname,First name,ID number,Response 1\n".to_owned();
    let mut expected = Vec::new();
    for number in 0..30 {
        let name = format!("Student {number}");
        let own = code(LESSON, &name, number % 16);
        let earned =
            Ok((0..QUESTIONS).map(|question| Some((number % 16) >> question & 1 == 0)).collect::<Vec<_>>());
        let (cell, outcome) = match number {
            20 => (own.to_lowercase(), earned),
            21 => (format!("\"<p>My code, thanks: {}\n{}</p>\"", &own[..30], &own[30..]), earned),
            22 => (own.replace('-', "–"), earned),
            23 => (own[..own.len() - 4].to_owned(), Err("cut off or damaged")),
            24 => (
                format!("{}{}{}", &own[..25], if &own[25..26] == "7" { "8" } else { "7" }, &own[26..]),
                Err("cut off or damaged"),
            ),
            25 => (format!("{}{}", &own[..20], &own[21..]), Err("cut off or damaged")),
            26 => (code("lesson-elastic", &name, 0), Err("from another lesson")),
            27 => ("-".to_owned(), Err("No code")),
            _ => (own, earned),
        };
        table += &format!("{number},Student,{},{cell}\n", 1000 + number);
        expected.push(outcome);
    }
    let rows = marked(&table).unwrap().rows(&english());
    assert_eq!(rows.len(), 30);
    for (number, (row, expected)) in rows.into_iter().zip(expected).enumerate() {
        assert_eq!([&row.listed, &row.id], [&format!("{number} Student"), &(1000 + number).to_string()]);
        match expected {
            Ok(questions) => {
                let marks = QUESTIONS - (number % 16).count_ones() as usize;
                assert_eq!(
                    (row.marks, row.questions, row.name, &*row.note),
                    (Some([marks, QUESTIONS]), questions, format!("Student {number}"), "")
                );
            }
            Err(cause) => assert!(row.marks.is_none() && row.note.contains(cause), "{row:?}"),
        }
    }
}

#[test]
fn an_export_is_read_as_it_comes() {
    let [first, second] = [code(LESSON, "Student 1", 0), code(LESSON, "Student 2", 3)];
    let clean = format!("Name,Answer\nStudent 1,{first}\nStudent 2,{second}\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{}", clean.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    for table in [
        clean.replace(',', ";").replace('\n', "\r\n"),
        format!("\u{feff}Quiz 3\n\n{}\n,\n", clean.replace("Name", "NAME")),
        format!("Quiz 3\n{}", clean.replace(',', ";")),
        clean.replace("Name,Answer\n", ""),
        decode_table(&utf16).unwrap(),
        clean,
    ] {
        let rows: Vec<_> =
            marked(&table).unwrap().rows(&english()).into_iter().map(|row| (row.listed, row.marks)).collect();
        assert_eq!(
            rows,
            [("Student 1".to_owned(), Some([4, 4])), ("Student 2".to_owned(), Some([2, 4]))],
            "{table}"
        );
    }
    let list = marked(&format!("{first}\n\n{second}\n{first}")).unwrap().rows(&english());
    assert_eq!(
        list.iter().map(|row| &*row.note).collect::<Vec<_>>(),
        ["The same code is on line 4.", "", "The same code is on line 1."]
    );
}

#[test]
fn a_file_without_codes_is_refused_with_the_cause() {
    assert!(marked("Name,Answer\nStudent 1,42").unwrap_err().contains("no answer code"));
    assert!(marked(&"Student 1,CAROM-0000000\n".repeat(5001)).unwrap_err().contains("5000 rows"));
    for (bytes, cause) in
        [(&b"PK\x03\x04"[..], "workbook"), (b"Sch\xfcler", "UTF-8"), (&vec![b'a'; 10_000_001], "10 MB")]
    {
        assert!(decode_table(bytes).unwrap_err().say(&english()).contains(cause));
    }
}

#[test]
fn a_name_stays_text_in_the_spreadsheet() {
    let csv = marked(&format!("Name,Code\n@first,{}", code(LESSON, "=1+1", 0))).unwrap().csv(&english());
    assert!(csv.lines().nth(1).unwrap().starts_with("2,'@first,,'=1+1,4,4,1,1,1,1,"), "{csv}");
}

/// Whom each row names, and the columns that the names were taken from.
fn students(table: &str) -> (Vec<String>, Vec<String>) {
    let marking = marked(table).unwrap();
    let columns = marking.name_columns().iter().map(|&at| marking.columns(&english())[at].clone());
    (marking.rows(&english()).into_iter().map(|row| row.listed).collect(), columns.collect())
}

#[test]
fn times_headings_and_averages_are_not_taken_for_students() {
    let [first, second] = [code(LESSON, "1", 0), code(LESSON, "2", 0)];
    for (header, tail, column) in [
        ("Timestamp,Quiz name,What is your name?,Code", "", "What is your name?"),
        ("Zeitstempel,Test,Wie heißt du?,Code", "", "Wie heißt du?"),
        ("When,What,Who,Code", "", "Who"),
        ("When,What,Name,Code", ",,Overall average,3.5\n,,,4", "Name"),
        (&format!("When,What,Name,Paste a code like {first}"), "", "Name"),
        ("", "", "Column 3"),
    ] {
        let table = format!(
            "{header}\n2026/01/01 9:00:00 AM,Quiz,Student A,{first}\n2026/01/01 9:05:00 AM,Quiz,Student B,{second}\n{tail}"
        );
        assert_eq!(
            students(&table),
            (vec!["Student A".into(), "Student B".into()], vec![column.into()]),
            "{table}"
        );
    }
    let of_a_form = format!(
        "Marca temporal,Dirección de correo electrónico,Código\n\
         1/01/2026 10:00:00,a@example.org,{first}\n1/01/2026 10:05:00,b@example.org,nada"
    );
    assert_eq!(students(&of_a_form).0, ["a@example.org", "b@example.org"]);
    let with_a_shortened_example = format!(
        "name,id,submitted,\"77: Paste your code, such as {}...\",1.0,score\n\
         Student A,12,2026-01-01 10:00:00 UTC,{first},0.0,0.0\nStudent B,13,2026-01-01 10:00:00 UTC,,0.0,0.0",
        &first[..14]
    );
    assert_eq!(students(&with_a_shortened_example).0, ["Student A", "Student B"]);
}

#[test]
fn a_student_without_a_code_is_not_taken_for_the_header() {
    let table = format!("Name;Mark, of 10;Code\nStudent 1;0,0;\nStudent 2;7,5;{}", code(LESSON, "2", 0));
    assert_eq!(students(&table), (vec!["Student 1".into(), "Student 2".into()], vec!["Name".into()]));
}

#[test]
fn the_names_can_be_taken_from_another_column() {
    let mut marking = marked(&format!("Name,Seat,Code\nStudent A,Window,{}", code(LESSON, "1", 0))).unwrap();
    marking.set_name_columns(vec![1]);
    assert_eq!(marking.rows(&english())[0].listed, "Window");
}

#[test]
fn a_code_is_marked_by_the_version_that_it_was_made_in() {
    let mut editor = Editor::new(crate::gallery_scene("lesson-mystery-mass"));
    let table = format!("{}\n{}", code("lesson-mystery-mass", "1", 0), code("lesson-elastic", "2", 0));
    editor.open(Gallery::default().source("lesson-elastic").unwrap()).unwrap();
    editor.undo().unwrap();
    editor.slide(0, 3.0).unwrap();
    // The teacher also changes their mind about the last question.
    editor.set("/lesson/step/1/question/1/right", "1", &english()).unwrap();
    let marking = Marking::new(Lesson::of(crate::scene(&editor)).unwrap(), &table).unwrap();
    let mut marking = marking.with_earlier_texts(editor.other_texts());
    while marking.mark_next() {}
    let rows = marking.rows(&english());
    assert_eq!(rows[0].questions, [true, true, true, false].map(Some));
    assert!(rows[0].note.contains("earlier version") && rows[1].note.contains("another lesson"), "{rows:?}");
}

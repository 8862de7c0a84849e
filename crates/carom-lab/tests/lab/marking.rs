use carom::Scene;
use carom_lab::{Gallery, Lesson, Marking, decode_table, english};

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
    assert_eq!(list.iter().map(|row| &*row.note).collect::<Vec<_>>(), ["", "", "Line 1 has the same code."]);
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

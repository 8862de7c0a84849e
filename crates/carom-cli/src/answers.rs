//! `carom answers`: from a class's answer codes to a table of marks.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use carom_lab::{LONGEST_TABLE, Lesson, Marking, decode_table};

use crate::failure::{Failure, bad_input, tell};
use crate::output::{OutputFile, format_of, print, require_distinct};
use crate::progress::Progress;
use crate::source::Source;

#[derive(clap::Args)]
pub struct Arguments {
    /// The lesson that was set: a scene file, or a name from `carom scenes`
    lesson: PathBuf,
    /// A course platform's CSV export, a list with a code on each line, or `-` for standard input
    file: PathBuf,
    /// Take the students' names from the column with this heading, or this number from 1
    #[arg(long, value_name = "COLUMN")]
    names: Option<String>,
    /// Write the table to this CSV file, instead of printing it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub fn mark(Arguments { lesson, file, names, out }: &Arguments) -> Result<(), Failure> {
    let (source, words) = (Source::open(lesson)?, carom_lab::english());
    let world = source.world()?;
    if let Some(out) = out {
        format_of("--out", out, &["csv"])?;
        require_distinct(&[source.scene_files(&world), vec![file.clone()]].concat(), [&**out].into_iter())?;
    }
    let lesson = Lesson::of(world.scene()).map_err(|problem| Failure::in_file(&source.origin, &problem))?;
    let origin = if file == Path::new("-") { "standard input".into() } else { file.to_string_lossy() };
    let bytes = read(file).map_err(|error| bad_input!("{origin}: {error}"))?;
    let marking = decode_table(&bytes).and_then(|table| Marking::new(lesson, &table));
    let mut marking = marking.map_err(|problem| Failure::in_file(&origin, &problem))?;
    let columns = marking.columns(&words);
    if let Some(wanted) = names {
        marking.set_name_columns(vec![find_column(&columns, wanted, &origin)?]);
    } else if marking.are_names_guessed() {
        let taken: Vec<_> = marking.name_columns().iter().map(|&at| format!("{:?}", columns[at])).collect();
        let taken = taken.join(" and ");
        tell(format!("The names are taken from {taken}. Choose another column with --names."));
    }
    let mut progress = Progress::new();
    while marking.mark_next() {
        let [done, all] = marking.progress();
        progress.show_with(done as f64 / all as f64, || format!("{done} of {all} rows"));
    }
    drop(progress);
    let csv = marking.csv(&words);
    match out {
        Some(out) => OutputFile::create(out)?.finish_with(csv.as_bytes()),
        // The byte-order mark is for spreadsheets, and would be in the way in a pipe.
        None => print(|out| out.write_all(csv.trim_start_matches('\u{feff}').as_bytes())),
    }
}

fn find_column(columns: &[String], wanted: &str, origin: &str) -> Result<usize, Failure> {
    let by_heading =
        columns.iter().position(|heading| heading.to_lowercase() == wanted.trim().to_lowercase());
    let by_number = wanted.parse().ok().filter(|number| (1..=columns.len()).contains(number));
    by_heading.or(by_number.map(|number: usize| number - 1)).ok_or_else(|| {
        bad_input!("{origin} has no column {wanted:?}; choose one of {columns:?}, or give its number")
    })
}

/// Reads `file`, or standard input for `-`. Stops one byte past the size limit, so that decoding can refuse the table.
fn read(file: &Path) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if file == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(file)?) };
    let mut bytes = Vec::new();
    source.take(LONGEST_TABLE as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

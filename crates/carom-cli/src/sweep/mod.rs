//! `carom sweep`.

mod axis;
mod grid;
mod plot;
mod row;

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, sync_channel};

use carom::scene::suggestion;
use carom::table::{Cell, Column};
use carom::{Goal, Scene, Stop, World};
use carom_lab::Quantity;

use self::axis::Axis;
use self::grid::Grid;
use self::plot::Plot;
use self::row::{Layout, Row};
use crate::failure::{Failure, bad_input, tell};
use crate::interrupt::{Interrupt, POLL_INTERVAL};
use crate::output::{OutputFile, format_of, require_distinct};
use crate::parsers::time;
use crate::progress::Progress;

use crate::source::Source;
use crate::table::{self, Table};

/// The most finished runs that may wait to be written.
const BACKLOG: usize = 1024;

#[derive(clap::Args)]
pub struct Arguments {
    /// A scene file, `-` for standard input, or a built-in scene's name
    scene: PathBuf,
    /// A key such as restitution, gravity.y, A.position.x, string.0.length or seed, and its values: N from A
    /// to B, the whole numbers A:B, or a list A,B,C. Repeat it for a grid
    #[arg(long, value_name = "KEY=A:B:N", required = true)]
    vary: Vec<Axis>,
    /// The .csv or .parquet file to write, with one row for each run
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Run each to T seconds [default: to rest, at most 10 s]
    #[arg(long, value_name = "T", value_parser = time, allow_negative_numbers = true)]
    until: Option<f64>,
    /// Further quantities to write, named as for a result, such as A.distance or species.argon.mean_speed
    #[arg(long, value_name = "KEYS", value_delimiter = ',')]
    column: Vec<String>,
    /// Also write an .svg or .png plot against the first key
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
    /// The columns or quantities to plot [default: each listed ball's x, or else the pressure or the energy]
    #[arg(long, value_name = "COLUMNS", value_delimiter = ',', requires = "plot")]
    show: Vec<String>,
    /// The threads that the runs share [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

pub fn sweep(arguments: &Arguments) -> Result<(), Failure> {
    let source = Source::open(&arguments.scene)?;
    if World::is_snapshot(&source.text) {
        return Err(bad_input!("{}: a sweep varies a scene, and this is a snapshot", source.origin));
    }
    let world = source.world()?;
    let outputs = [Some(&*arguments.out), arguments.plot.as_deref()].into_iter().flatten();
    require_distinct(&source.scene_files(&world), outputs)?;
    let grid = Grid::new(world.scene(), &arguments.vary).map_err(Failure::BadInput)?;
    let (mut layout, scene) = (Layout::new(&arguments.vary, &world), world.scene());
    for key in &arguments.column {
        layout.add(key, scene).ok_or_else(|| unknown("--column", key, &[], scene))?;
    }
    let shown =
        if arguments.show.is_empty() { &Layout::default_plot_columns(&world) } else { &arguments.show };
    let shown = plotted_columns(shown, &mut layout, scene)?;
    drop(world);

    let (interrupt, columns) = (Interrupt::catch(), layout.columns());
    let mut plot = arguments.plot.as_deref().map(|path| Plot::create(path, &columns, shown)).transpose()?;
    format_of("--out", &arguments.out, &table::FORMATS)?;
    let mut table = Table::new(&arguments.out, OutputFile::create(&arguments.out)?, &columns)?;
    let cores = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = arguments.threads.map_or_else(cores, usize::from);
    let (mut done, mut failed, mut first_error) = (0, 0, None);
    let (runs, until, for_threads) = (grid.runs, arguments.until, layout.clone());
    // A run gets more than one thread only if there are fewer runs than threads.
    let threads_of_a_run = (threads / runs.max(1)).max(1);
    let run_one = move |run: usize, interrupt: &Interrupt| {
        let end = simulate(&grid, run, until, threads_of_a_run, interrupt).transpose()?;
        Some(for_threads.row(run, grid.values(run), end))
    };
    in_order(runs, threads, &interrupt, run_one, |row| {
        done += 1;
        if let Cell::Text(error) = &row[layout.error_column()] {
            failed += 1;
            first_error.get_or_insert_with(|| error.to_string());
        }
        plot.iter_mut().for_each(|plot| plot.add(&row));
        table.push(row)
    })?;
    table.finish()?.0.finish()?;
    plot.map(Plot::finish).transpose()?;

    if let Some(error) = first_error {
        tell(format_args!(
            "warning: {failed} of {done} runs failed, as their `error` column says; the first: {error}"
        ));
    }
    if done < runs {
        assert!(interrupt.is_asked(), "a run panicked");
        let out = arguments.out.display();
        return Err(Failure::Interrupted(format!("interrupted; {out} has {done} of the {runs} runs")));
    }
    Ok(())
}

/// The indices of the columns with these `names`. A quantity that is not yet a column becomes one.
fn plotted_columns(names: &[String], layout: &mut Layout, scene: &Scene) -> Result<Vec<usize>, Failure> {
    let find = |layout: &Layout, name: &str| {
        let wanted = [Column::Number(name), Column::Count(name)];
        layout.columns().iter().position(|column| wanted.contains(column))
    };
    let mut indices = Vec::new();
    for name in names {
        let headings =
            if find(layout, name).is_some() { Some(vec![name.clone()]) } else { layout.add(name, scene) };
        let headings = headings.ok_or_else(|| unknown("--show", name, &layout.columns(), scene))?;
        indices.extend(headings.iter().filter_map(|heading| find(layout, heading)));
    }
    Ok(indices)
}

/// Creates the error for a `name`, given to `option`, that is neither a numeric column nor a quantity of `scene`.
fn unknown(option: &str, name: &str, columns: &[Column], scene: &Scene) -> Failure {
    let keys: Vec<String> =
        Quantity::offered(scene).into_iter().map(|quantity| quantity.key(scene)).collect();
    let numeric = columns.iter().filter(|column| matches!(column, Column::Number(_) | Column::Count(_)));
    let known: BTreeSet<&str> =
        numeric.map(|column| column.name()).chain(keys.iter().map(String::as_str)).collect();
    Failure::BadInput(format!("{option}: there is no `{name}`; {}", suggestion(name, &Vec::from_iter(known))))
}

/// Simulates run number `run` and returns its final world, or `None` if the sweep was interrupted first.
fn simulate(
    grid: &Grid,
    run: usize,
    until: Option<f64>,
    threads: usize,
    interrupt: &Interrupt,
) -> Result<Option<World>, carom::Error> {
    let mut world = World::new(&grid.scene(run))?;
    world.set_threads(threads);
    world.release()?;
    let goal = until.map_or(Goal::time(world.scene().usual_duration()).or_rest(), Goal::time);
    let stop = world.advance_while(goal, &mut || !interrupt.is_asked())?;
    Ok((stop != Stop::Interrupted).then_some(world))
}

/// Shares the runs among threads, and passes their rows to `take` in order. After an interrupt, some may be missing.
///
/// The threads are not joined, since one that is placing a large fill cannot stop.
fn in_order(
    runs: usize,
    threads: usize,
    interrupt: &Interrupt,
    run_one: impl Fn(usize, &Interrupt) -> Option<Row> + Send + Sync + 'static,
    mut take: impl FnMut(Row) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let shared = Arc::new((AtomicUsize::new(0), interrupt.clone(), run_one));
    let (sender, finished) = sync_channel(BACKLOG);
    for (sender, shared) in vec![(sender, shared); threads.min(runs)] {
        std::thread::spawn(move || {
            let (next, interrupt, run_one) = &*shared;
            let claim =
                || Some(next.fetch_add(1, Relaxed)).filter(|&run| run < runs && !interrupt.is_asked());
            let mut rows = std::iter::from_fn(claim).map_while(|run| Some((run, run_one(run, interrupt)?)));
            rows.try_for_each(|row| sender.send(row))
        });
    }
    let (mut early, mut taken, mut progress) = (BTreeMap::new(), 0, Progress::new());
    loop {
        match finished.recv_timeout(POLL_INTERVAL) {
            Ok((run, row)) => drop(early.insert(run, row)),
            Err(RecvTimeoutError::Timeout) if !interrupt.is_overdue() => {}
            Err(_) => return early.into_values().try_for_each(take),
        }
        while let Some(row) = early.remove(&taken) {
            taken += 1;
            take(row)?;
        }
        let done = taken + early.len();
        progress.show_with(done as f64 / runs as f64, || format!("{done} of {runs} runs"));
    }
}

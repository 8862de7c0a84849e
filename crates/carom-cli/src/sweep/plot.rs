//! The `--plot` file: some columns against the first key that varies.

use std::io;
use std::ops::Range;
use std::path::Path;

use carom::table::{Cell, Column};
use plotters::prelude::*;

use super::grid::unknown;
use super::row::Row;
use crate::failure::Failure;
use crate::output::{OutputFile, format_of};
use crate::raster::Rasterizer;

/// The column of the first key, after the run's number.
const ACROSS: usize = 1;
const SIZE: (u32, u32) = (720, 440);
const LEGEND_WIDTH: i32 = 100;
const FONT: (&str, u32) = ("sans-serif", 17);
/// Told apart with any colour vision.
const COLORS: [RGBColor; 6] = [
    RGBColor(230, 159, 0),
    RGBColor(0, 114, 178),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(86, 180, 233),
    RGBColor(213, 94, 0),
];

pub struct Plot {
    file: OutputFile,
    is_png: bool,
    across: String,
    series: Vec<Series>,
}

struct Series {
    name: String,
    column: usize,
    color: RGBColor,
    points: Vec<(f64, f64)>,
}

impl Plot {
    pub fn create(path: &Path, columns: &[Column], shown: &[String]) -> Result<Self, Failure> {
        let is_png = format_of("--plot", path, &["svg", "png"])? == "png";
        let Column::Number(across) = columns[ACROSS] else {
            return Err(Failure::BadInput("--plot: the first --vary must be over numbers".to_owned()));
        };
        let is_numeric = |column: &Column| matches!(column, Column::Number(_) | Column::Count(_));
        let series = shown.iter().zip(COLORS.iter().cycle()).map(|(name, &color)| {
            let column = columns.iter().position(|column| is_numeric(column) && column.name() == name);
            let column = column.ok_or_else(|| {
                let known: Vec<String> =
                    columns.iter().filter(|c| is_numeric(c)).map(|c| c.name().into()).collect();
                Failure::BadInput(format!("--show: {}", unknown(name, known.iter())))
            })?;
            Ok(Series { name: name.clone(), column, color, points: Vec::new() })
        });
        let series = series.collect::<Result<_, _>>()?;
        Ok(Self { file: OutputFile::create(path)?, is_png, across: across.to_owned(), series })
    }

    pub fn add(&mut self, row: &Row) {
        let number = |column: usize| match row[column] {
            Cell::Number(number) => Some(number).filter(|number| number.is_finite()),
            Cell::Count(count) => Some(count as f64),
            _ => None,
        };
        self.series
            .iter_mut()
            .for_each(|series| series.points.extend(number(ACROSS).zip(number(series.column))));
    }

    pub fn finish(self) -> Result<(), Failure> {
        let Self { mut file, is_png, across, series } = self;
        file.write(|out| {
            let svg = draw(&across, &series).map_err(io::Error::other)?;
            if is_png {
                out.write_all(&Rasterizer::new(2).pixels(&svg)?.encode_png().map_err(io::Error::other)?)
            } else {
                out.write_all(svg.as_bytes())
            }
        })?;
        file.finish()
    }
}

fn draw(across: &str, series: &[Series]) -> Result<String, DrawingAreaErrorKind<io::Error>> {
    let mut svg = String::new();
    {
        let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
        area.fill(&WHITE)?;
        let points = || series.iter().flat_map(|series| &series.points);
        let (xs, ys) = (span(points().map(|point| point.0)), span(points().map(|point| point.1)));
        let (x_label, y_label) = (labeller(&xs), labeller(&ys));
        let mut chart = ChartBuilder::on(&area)
            .margin(20)
            .margin_right(if series.len() > 1 { LEGEND_WIDTH } else { 20 })
            .x_label_area_size(48)
            .y_label_area_size(76)
            .build_cartesian_2d(xs, ys)?;
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(BLACK.mix(0.1))
            .label_style(FONT)
            .x_label_formatter(&x_label)
            .y_label_formatter(&y_label)
            .x_desc(across)
            .y_desc(if let [only] = series { &only.name } else { "" })
            .draw()?;
        // Points and no lines, since the outcome of a collision may jump.
        for (line, Series { name, color, points, .. }) in (0..).zip(series) {
            chart.draw_series(points.iter().map(|&at| Circle::new(at, 2, color.filled())))?;
            if series.len() > 1 {
                let key = EmptyElement::at((SIZE.0 as i32 - LEGEND_WIDTH + 16, 30 + 19 * line));
                area.draw(
                    &(key + Circle::new((0, 0), 4, color.filled()) + Text::new(name.clone(), (10, -6), FONT)),
                )?;
            }
        }
        area.present()?;
    }
    Ok(svg)
}

/// A little more than `values` cover. Differences as small as rounding are not blown up.
fn span(values: impl Iterator<Item = f64>) -> Range<f64> {
    let ends = values.map(|value| (value, value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
    let (low, high) = ends.unwrap_or_default();
    let margin = (0.04 * (high - low)).max(1e-6 * low.abs());
    let margin = if margin > 1e-200 { margin } else { 1.0 };
    low - margin..high + margin
}

/// Writes an axis's marks with the digits that tell them apart.
fn labeller(span: &Range<f64>) -> impl Fn(&f64) -> String + use<> {
    let (step, size) = ((span.end - span.start) / 1000.0, span.start.abs().max(span.end.abs()));
    move |&value| {
        let rounded: f64 = format!("{value:.9e}").parse().expect("a printed number reads back");
        match () {
            () if value.abs() < step => "0".to_owned(),
            () if (1e-3..1e6).contains(&size) => rounded.to_string(),
            () => format!("{rounded:e}"),
        }
    }
}

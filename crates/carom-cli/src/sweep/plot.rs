//! The `--plot` file: some columns against the first key that varies.

use std::path::Path;

use carom::table::{Cell, Column};
use carom_draw::{Ink, Theme, Words};
use carom_lab::Chart;
use glam::DVec2;

use super::row::Row;
use crate::failure::Failure;
use crate::output::{OutputFile, format_of};
use crate::raster::Rasterizer;

/// The index of the column on the horizontal axis. It holds the first varied key; column 0 is the run's number.
const ACROSS: usize = 1;
const SIZE: DVec2 = DVec2::new(720.0, 440.0);
/// Okabe and Ito's colours, which can be told apart with any colour vision, as red, green, blue and opacity.
const COLORS: [u32; 6] = [0xe69f00ff, 0x0072b2ff, 0x009e73ff, 0xcc79a7ff, 0x56b4e9ff, 0xd55e00ff];

pub struct Plot {
    file: OutputFile,
    is_png: bool,
    across: String,
    /// The index of the column of each series.
    shown: Vec<usize>,
    /// The name, colour and points of each series. No line joins the points, since a collision's outcome may jump.
    series: Vec<(String, Ink, Vec<DVec2>)>,
}

impl Plot {
    /// Creates a plot of those `columns` whose indices are in `shown`.
    pub fn create(path: &Path, columns: &[Column], shown: Vec<usize>) -> Result<Self, Failure> {
        let is_png = format_of("--plot", path, &["svg", "png"])? == "png";
        let Column::Number(across) = columns[ACROSS] else {
            return Err(Failure::BadInput("--plot: the first --vary must be over numbers".to_owned()));
        };
        let inks = COLORS.iter().cycle().map(|color| Ink::Own(color.to_be_bytes()));
        let empty = |(&at, ink): (&usize, Ink)| (columns[at].name().to_owned(), ink, Vec::new());
        let series = shown.iter().zip(inks).map(empty).collect();
        Ok(Self { file: OutputFile::create(path)?, is_png, across: across.to_owned(), shown, series })
    }

    pub fn add(&mut self, row: &Row) {
        let number = |column: usize| match row[column] {
            Cell::Number(number) => Some(number),
            Cell::Count(count) => Some(count as f64),
            _ => None,
        };
        for (&column, (.., points)) in self.shown.iter().zip(&mut self.series) {
            points.extend(number(ACROSS).zip(number(column)).map(DVec2::from));
        }
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        let chart = Chart::scatter(&self.series, &self.across, SIZE, &Words::english());
        let svg = chart.picture.to_svg(Theme::Light, &chart.description);
        self.file.write(|out| {
            if self.is_png {
                out.write_all(&Rasterizer::new(2).png(&svg)?)
            } else {
                out.write_all(svg.as_bytes())
            }
        })?;
        self.file.finish()
    }
}

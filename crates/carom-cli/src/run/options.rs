//! The options that name a run's output files.

use std::path::{Path, PathBuf};

use carom::World;
use carom::statistics::{
    Axis, Hexatic, HexaticCorrelation, PackingSeries, PairCorrelation, Profile, SpeedHistogram,
    StructureFactor, Thermo, TimeCorrelation,
};

use super::content::Content;
use super::events::EventCount;
use crate::failure::Failure;
use crate::output::format_of;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("sampled").multiple(true))]
#[command(group = clap::ArgGroup::new("correlated").multiple(true).requires("every"))]
#[command(group = clap::ArgGroup::new("reaching").multiple(true))]
#[command(group = clap::ArgGroup::new("touching").multiple(true))]
pub struct Options {
    /// Write every impact and burst to a .jsonl, .csv or .parquet file
    #[arg(long, value_name = "FILE")]
    events: Option<PathBuf>,
    /// Write every ball at a source, a gate or a sink to a .jsonl, .csv or .parquet file
    #[arg(long, value_name = "FILE")]
    passages: Option<PathBuf>,
    /// Write every ball at each sample to a .csv, .parquet, extended .xyz, LAMMPS .dump or .gsd file
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    trajectory: Option<PathBuf>,
    /// Write every contact at each sample: its two bodies, point, normal, force and friction
    #[arg(long, value_name = "FILE", groups = ["sampled", "touching"], help_heading = SAMPLES)]
    contacts: Option<PathBuf>,
    /// Write the area fraction, the contact number and the fabric tensor at each sample
    #[arg(long, value_name = "FILE", groups = ["sampled", "touching"], help_heading = SAMPLES)]
    packing: Option<PathBuf>,
    /// Write temperature, energy, pressure, stress and impact counts at each sample
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    thermo: Option<PathBuf>,
    /// Write the hexatic order ψ6 at each sample
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    psi6: Option<PathBuf>,
    /// Write the histogram of speeds over all samples, beside Maxwell's
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    speeds: Option<PathBuf>,
    /// Write g(r) over all samples, also for each pair of species
    #[arg(long, visible_alias = "rdf", value_name = "FILE", groups = ["sampled", "reaching"])]
    #[arg(help_heading = SAMPLES)]
    pair_correlation: Option<PathBuf>,
    /// Write g6(r), the correlation of ψ6, over all samples
    #[arg(long, value_name = "FILE", groups = ["sampled", "reaching"], help_heading = SAMPLES)]
    g6: Option<PathBuf>,
    /// Write S(k) over all samples
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    structure_factor: Option<PathBuf>,
    /// Write the mean squared displacement against the lag
    #[arg(long, value_name = "FILE", groups = ["sampled", "correlated"], help_heading = SAMPLES)]
    msd: Option<PathBuf>,
    /// Write the velocity autocorrelation against the lag
    #[arg(long, value_name = "FILE", groups = ["sampled", "correlated"], help_heading = SAMPLES)]
    vacf: Option<PathBuf>,
    /// Write density, velocity, temperature and stress against x, over all samples
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    profile_x: Option<PathBuf>,
    /// Write density, velocity, temperature and stress against y, over all samples
    #[arg(long, value_name = "FILE", group = "sampled", help_heading = SAMPLES)]
    profile_y: Option<PathBuf>,
    /// Take a sample at each multiple of DT seconds [default: one sample, at the end]
    #[arg(long, value_name = "DT", requires = "sampled", allow_negative_numbers = true, help_heading = SAMPLES)]
    pub every: Option<f64>,
    /// Take no sample before T seconds, while the scene settles
    #[arg(long, value_name = "T", requires = "every", allow_negative_numbers = true, help_heading = SAMPLES)]
    pub from: Option<f64>,
    /// The bins of each histogram and profile
    #[arg(long, value_name = "N", default_value_t = 100, requires = "sampled", help_heading = SAMPLES)]
    bins: usize,
    /// How far g(r) and g6(r) reach, in metres [default: five mean diameters]
    #[arg(long, value_name = "R", requires = "reaching", allow_negative_numbers = true)]
    #[arg(help_heading = SAMPLES)]
    reach: Option<f64>,
    /// How far S(k) goes, in 1/m [default: three waves in a mean diameter]
    #[arg(long, value_name = "K", requires = "structure_factor", allow_negative_numbers = true)]
    #[arg(help_heading = SAMPLES)]
    wavenumber: Option<f64>,
    /// Count bodies within G radii as touching [default: for --contacts, only those with a force; for --packing, the
    /// scene's crowd_overlap]
    #[arg(long, value_name = "G", requires = "touching", allow_negative_numbers = true, help_heading = SAMPLES)]
    gap: Option<f64>,
    /// The longest lag of --msd and --vacf, in samples
    #[arg(long, value_name = "N", default_value_t = TimeCorrelation::USUAL_LAGS, requires = "correlated")]
    #[arg(help_heading = SAMPLES)]
    lags: u64,
}

const SAMPLES: &str = "Samples (each FILE is a .csv or .parquet table)";

/// One output file that the command line asks for.
pub struct Request<'a> {
    pub option: &'static str,
    pub name: &'a Path,
    /// The initial content, which is used if the file starts anew.
    pub content: Content,
    /// The file's format, columns and related options, as text. A resumed run adds to the file only if these match.
    pub settings: String,
}

type Start = fn(&Options, &World) -> Result<Content, carom::Error>;

impl Options {
    /// Lists each file option that was given, with the file's name and the function that creates its initial content.
    fn files(&self) -> impl Iterator<Item = (&'static str, &Path, Start)> {
        let files: [(_, _, Start); 15] = [
            ("--events", &self.events, |_, world| Ok(Content::Events(EventCount::new(world)))),
            ("--passages", &self.passages, |_, _| Ok(Content::Passages)),
            ("--trajectory", &self.trajectory, |_, _| Ok(Content::Trajectory)),
            ("--thermo", &self.thermo, |_, world| Ok(Content::Thermo(Box::new(Thermo::new(world))))),
            ("--psi6", &self.psi6, |_, world| Hexatic::new(world).map(Content::Hexatic)),
            ("--speeds", &self.speeds, |options, world| {
                SpeedHistogram::new(world, options.bins).map(Content::Speeds)
            }),
            ("--pair-correlation", &self.pair_correlation, |options, world| {
                PairCorrelation::new(world, options.bins, options.reach).map(Content::PairCorrelation)
            }),
            ("--msd", &self.msd, |options, world| {
                TimeCorrelation::of_displacement(world, options.lags).map(Content::TimeCorrelation)
            }),
            ("--vacf", &self.vacf, |options, world| {
                TimeCorrelation::of_velocity(world, options.lags).map(Content::TimeCorrelation)
            }),
            ("--profile-x", &self.profile_x, |options, world| {
                Profile::new(world, Axis::X, options.bins).map(Content::Profile)
            }),
            ("--profile-y", &self.profile_y, |options, world| {
                Profile::new(world, Axis::Y, options.bins).map(Content::Profile)
            }),
            ("--contacts", &self.contacts, |options, _| {
                options.gap.map(carom::statistics::require_gap).transpose()?;
                Ok(Content::Contacts { gap: options.gap })
            }),
            ("--packing", &self.packing, |options, _| PackingSeries::new(options.gap).map(Content::Packing)),
            ("--g6", &self.g6, |options, world| {
                HexaticCorrelation::new(world, options.bins, options.reach).map(Content::HexaticCorrelation)
            }),
            ("--structure-factor", &self.structure_factor, |options, world| {
                StructureFactor::new(world, options.bins, options.wavenumber).map(Content::StructureFactor)
            }),
        ];
        files.into_iter().filter_map(|(option, name, start)| Some((option, name.as_deref()?, start)))
    }

    pub fn names(&self) -> impl Iterator<Item = &Path> {
        self.files().map(|(_, name, _)| name)
    }

    /// The file that `option`, such as `--thermo`, names.
    pub fn name_of(&self, option: &str) -> Option<&Path> {
        self.files().find(|&(other, ..)| other == option).map(|(_, name, _)| name)
    }

    /// Describes the options that affect the output files, to identify a run. The files' folders are left out.
    pub fn describe(&self) -> String {
        let files: Vec<_> = self.files().map(|(option, name, _)| (option, name.file_name())).collect();
        let Self { every, from, bins, reach, lags, gap, wavenumber, .. } = self;
        format!("{files:?} {every:?} {from:?} {bins} {reach:?} {lags} {gap:?} {wavenumber:?}")
    }

    pub fn requests(&self, world: &World) -> Result<Vec<Request<'_>>, Failure> {
        let request = |(option, name, start): (_, _, Start)| {
            let content = start(self, world).map_err(|error| Failure::BadInput(error.to_string()))?;
            let format = format_of(option, name, content.formats())?;
            let Self { bins, reach, every, lags, gap, wavenumber, .. } = self;
            let shape = match content {
                Content::Speeds(_) | Content::Profile(_) => format!(", {bins} bins"),
                Content::PairCorrelation(_) | Content::HexaticCorrelation(_) => {
                    format!(", {bins} bins to {}", reach.unwrap_or(0.0))
                }
                Content::TimeCorrelation(_) => format!(", {lags} lags of {}", every.unwrap_or(0.0)),
                Content::StructureFactor(_) => format!(", {bins} bins to {}", wavenumber.unwrap_or(0.0)),
                Content::Contacts { .. } | Content::Packing(_) => format!(", within {gap:?}"),
                _ => String::new(),
            };
            let columns: Vec<&str> = content.columns().into_iter().map(|column| column.name()).collect();
            let settings = format!("{format}{shape}: {}", columns.join(" "));
            Ok(Request { option, name, content, settings })
        };
        self.files().map(request).collect()
    }
}

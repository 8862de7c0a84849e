//! Round steps for axes, scales and sliders.

/// The least of 1, 2 and 5 times a power of ten that is `least` or more.
pub fn mark_spacing(least: f64) -> f64 {
    // Parsing gives the float nearest to the decimal number, which multiplying by 10ⁿ would not.
    let scientific = format!("{least:e}");
    let exponent = scientific.split_once('e').map_or("0", |(_, exponent)| exponent);
    let mut spacings = [1, 2, 5, 10].into_iter().filter_map(|step| format!("{step}e{exponent}").parse().ok());
    spacings.find(|&spacing| spacing >= least).unwrap_or(least)
}

/// The size and the prefix of the unit for marks that are `spacing` apart, if plain metres or seconds would need powers of ten.
pub fn small_unit(spacing: f64) -> Option<(f64, &'static str)> {
    let units = [(1e-6, "µ"), (1e-9, "n"), (1e-12, "p"), (1e-15, "f")];
    units.into_iter().find(|&(size, _)| (0.09 * size..90.0 * size).contains(&spacing))
}

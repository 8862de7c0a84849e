//! Turns a frame's momenta, which the Python package ASE writes, into velocities.

use super::table::{FileError, Table};

/// The last decimal place that ASE writes. Each of its numbers is off by up to half of this.
const LAST_DECIMAL: f64 = 1e-8;
/// The relative rounding error allowed in mass × velocity, for numbers written at full precision.
const FULL_ROUNDING: f64 = 1e-14;
/// The relative rounding error allowed in mass × velocity, for numbers written to six digits.
const SIX_DIGIT_ROUNDING: f64 = 2e-5;

/// Sets the velocities of a table that has momenta. `shared_mass` is the fill's `mass`, if the scene gives one.
pub fn give_velocities(table: &mut Table, shared_mass: Option<f64>) -> Result<(), FileError> {
    let columns = &mut table.columns;
    if !columns.vx.is_empty() || !columns.vy.is_empty() {
        reconcile_with_velocities(table);
    } else if !columns.mass.is_empty() || shared_mass.is_some() {
        divide_by_masses(table, shared_mass);
    } else if table.momenta.iter().flatten().all(|&momentum| momentum == 0.0) {
        [columns.vx, columns.vy] = std::mem::take(&mut table.momenta);
    } else {
        // ASE leaves out the masses that are those of the chemical elements, so a default of 1 would be wrong.
        let cause =
            "the frame has momenta and no masses; give the fill a `mass`, or add skip = [\"momenta\"]";
        return Err(FileError::at(table.header_line, cause));
    }
    Ok(())
}

fn divide_by_masses(table: &mut Table, shared_mass: Option<f64>) {
    let columns = &mut table.columns;
    let velocity = |(row, momentum): (usize, &f64)| {
        let mass = columns.mass.get(row).copied().or(shared_mass).unwrap_or_default();
        // An invalid mass is reported later, by an error that names the mass and not the velocity.
        if mass > 0.0 { momentum / mass } else { 0.0 }
    };
    [columns.vx, columns.vy] =
        table.momenta.each_ref().map(|momenta| momenta.iter().enumerate().map(velocity).collect());
}

/// Chooses between a table's velocities and its momenta. Velocities that agree are kept, since dividing loses digits.
fn reconcile_with_velocities(table: &mut Table) {
    if !table.are_momenta_from_masses {
        if table.is_from_ase {
            table.warnings.push("`momenta` is not read, since no masses are read with it".to_owned());
        }
        return;
    }
    let relative_rounding = if table.is_from_ase { FULL_ROUNDING } else { SIX_DIGIT_ROUNDING };
    let differs = |((&written, &momentum), &mass): ((&f64, &f64), &f64)| {
        let rounding = LAST_DECIMAL * (1.0 + mass + written.abs()) + relative_rounding * momentum.abs();
        (mass * written - momentum).abs() > rounding
    };
    let agree = |axis: usize, velocities: &[f64]| {
        !velocities.iter().zip(&table.momenta[axis]).zip(&table.columns.mass).any(differs)
    };
    if agree(0, &table.columns.vx) && agree(1, &table.columns.vy) {
        return;
    }
    if !table.is_from_ase {
        table.warnings.push("`momenta` does not agree with the velocities, and is not read".to_owned());
        return;
    }
    divide_by_masses(table, None);
    let largest = table.momenta.iter().flatten().fold(0.0, |largest, momentum| momentum.abs().max(largest));
    let warning = "the velocities are out of date beside ASE's `momenta`, which are read instead";
    table.warnings.push(warning.to_owned());
    table.warnings.extend(few_digits("momenta", largest));
}

/// Returns a warning if ASE's eight decimals leave `values` of this `size` fewer than three significant digits.
pub fn few_digits(values: &str, size: f64) -> Option<String> {
    let advice = "work in smaller units";
    let warning = format!("ASE writes eight decimals, which leave the {values} under three digits; {advice}");
    if size > 0.0 && size < 100.0 * LAST_DECIMAL { Some(warning) } else { None }
}

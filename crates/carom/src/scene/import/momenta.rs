//! From momenta, which is what ASE writes, to velocities.

use super::table::{FileError, Table};

/// ASE writes eight decimals, so each of its numbers is off by up to half of this.
const LAST_DECIMAL: f64 = 1e-8;
/// The relative rounding of a product of two numbers, written in full or to six digits.
const FULL_ROUNDING: f64 = 1e-14;
const SIX_DIGIT_ROUNDING: f64 = 2e-5;

/// A frame's column of momenta.
pub struct Momenta {
    /// Along x and along y, for each row.
    pub components: [Vec<f64>; 2],
    pub are_masses_in_file: bool,
    /// Whether ASE wrote them. It keeps them up to date, and passes a column of velocities on as it found it.
    pub are_from_ase: bool,
}

impl Momenta {
    /// Gives the table's rows their velocities. `shared_mass` is the fill's, if it states one.
    pub fn give_velocities(self, table: &mut Table, shared_mass: Option<f64>) -> Result<(), FileError> {
        let columns = &mut table.columns;
        if !columns.vx.is_empty() || !columns.vy.is_empty() {
            self.compare_with_velocities(table);
        } else if !columns.mass.is_empty() || shared_mass.is_some() {
            let mass = |row: usize| columns.mass.get(row).copied().or(shared_mass).unwrap_or_default();
            [columns.vx, columns.vy] = self.components.map(|momenta| {
                momenta.iter().enumerate().map(|(row, &momentum)| velocity(momentum, mass(row))).collect()
            });
        } else if self.components.iter().flatten().any(|&momentum| momentum != 0.0) {
            // ASE leaves out the masses that are those of the chemical elements, so a default of 1 would be wrong.
            let cause =
                "the frame has momenta and no masses; give the fill a `mass`, or add skip = [\"momenta\"]";
            return Err(FileError::at(table.header_line, cause));
        } else {
            [columns.vx, columns.vy] = self.components;
        }
        Ok(())
    }

    /// Velocities that all agree with their momenta are kept, since dividing would lose digits.
    fn compare_with_velocities(self, table: &mut Table) {
        let columns = &mut table.columns;
        if !self.are_masses_in_file {
            if self.are_from_ase {
                table.warnings.push("`momenta` is not read, since no masses are read with it".to_owned());
            }
            return;
        }
        let relative_rounding = if self.are_from_ase { FULL_ROUNDING } else { SIX_DIGIT_ROUNDING };
        let differs = |((&written, &momentum), &mass): ((&f64, &f64), &f64)| {
            let rounding = LAST_DECIMAL * (1.0 + mass + written.abs()) + relative_rounding * momentum.abs();
            (mass * written - momentum).abs() > rounding
        };
        let axes = [&columns.vx, &columns.vy];
        let mut axes = axes.iter().zip(&self.components);
        if !axes.any(|(velocities, momenta)| velocities.iter().zip(momenta).zip(&columns.mass).any(differs)) {
            return;
        }
        if !self.are_from_ase {
            table.warnings.push("`momenta` does not agree with the velocities, and is not read".to_owned());
            return;
        }
        [columns.vx, columns.vy] = self.components.each_ref().map(|momenta| {
            momenta.iter().zip(&columns.mass).map(|(&momentum, &mass)| velocity(momentum, mass)).collect()
        });
        table
            .warnings
            .push("the velocities are out of date beside ASE's `momenta`, which are read instead".to_owned());
        let largest =
            self.components.iter().flatten().fold(0.0, |largest, momentum| momentum.abs().max(largest));
        table.warnings.extend(few_digits("momenta", largest));
    }
}

/// The warning for values of this `size`, if ASE's decimals leave them under three digits.
pub fn few_digits(values: &str, size: f64) -> Option<String> {
    (size > 0.0 && size < 100.0 * LAST_DECIMAL).then(|| {
        format!(
            "ASE writes eight decimals, which leave the {values} under three digits; work in smaller units"
        )
    })
}

/// A mass that is not valid is refused later, by its own name.
fn velocity(momentum: f64, mass: f64) -> f64 {
    if mass > 0.0 { momentum / mass } else { 0.0 }
}

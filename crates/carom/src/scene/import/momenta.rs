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

    /// A velocity that agrees with its momentum is kept, since dividing would lose digits.
    fn compare_with_velocities(self, table: &mut Table) {
        let columns = &mut table.columns;
        if !self.are_masses_in_file {
            if self.are_from_ase {
                table.warnings.push("`momenta` is not read, since no masses are read with it".to_owned());
            }
            return;
        }
        let relative_rounding = if self.are_from_ase { FULL_ROUNDING } else { SIX_DIGIT_ROUNDING };
        let mut do_any_differ = false;
        for (velocities, momenta) in [&mut columns.vx, &mut columns.vy].into_iter().zip(&self.components) {
            for ((written, &momentum), &mass) in velocities.iter_mut().zip(momenta).zip(&columns.mass) {
                let rounding =
                    LAST_DECIMAL * (1.0 + mass + written.abs()) + relative_rounding * momentum.abs();
                if (mass * *written - momentum).abs() > rounding {
                    do_any_differ = true;
                    if self.are_from_ase {
                        *written = velocity(momentum, mass);
                    }
                }
            }
        }
        if do_any_differ {
            table.warnings.push(
                match self.are_from_ase {
                    true => "the velocities are out of date beside ASE's `momenta`, which are read instead",
                    false => "`momenta` does not agree with the velocities, and is not read",
                }
                .to_owned(),
            );
        }
    }
}

/// A mass that is not valid is refused later, by its own name.
fn velocity(momentum: f64, mass: f64) -> f64 {
    if mass > 0.0 { momentum / mass } else { 0.0 }
}

//! Balls from a plain table, whose header names its columns.

use super::table::{FileError, Role, Table, TableBuilder};
use crate::scene::fill::Fill;
use crate::sheet::{Contents, Row, Separator, Sheet};

pub const BALLS: Contents = Contents {
    is_heading: |cell| matches!(Role::of(&cell.to_lowercase()), Role::Read(_)),
    is_data: |row| row.number_count() >= 2,
    needs_header: true,
    is_numeric: true,
};
const NO_HEADER: &str = "it is not XYZ or a file of LAMMPS, and no row names the columns of a table; \
    begin with a header such as x,y,radius,vx,vy,mass,name";

pub fn read(sheet: &Sheet, fill: &Fill) -> Result<Table, FileError> {
    let header_line = sheet.header.as_ref().ok_or(NO_HEADER)?.line();
    let headings = sheet.headings.iter().map(|heading| heading.to_lowercase());
    let roles = headings.map(|heading| (heading.clone(), Role::of(&heading))).collect();
    let mut table = TableBuilder::new(roles, header_line as u32, fill)?;
    let (mut rows, mut row) = (sheet.rows(), Row::default());
    while rows.read_into(&mut row) {
        let (line, values, columns) = (row.line() as u32, row.cells().len(), sheet.headings.len());
        // If the columns are aligned with spaces, a short row does not show which of its cells is missing.
        if sheet.separator == Separator::Padding && values != columns {
            let advice = "give each column one value, with quotes around text that has blanks";
            let cause = format!("the row has {values} values and the header {columns}; {advice}");
            return Err(FileError::at(line, cause));
        }
        if row.width() > columns {
            let advice = "with decimal commas, separate by semicolons";
            let cause = format!("the row has more values than the header's {columns}; {advice}");
            return Err(FileError::at(line, cause));
        }
        table.push(row.cells(), line)?;
    }
    // Spreadsheets separate by semicolons where the comma is the decimal mark, so such a file's commas are decimal.
    table.finish(sheet.separator == Separator::Character(b';'))
}

//! Reads a table as people, programs and spreadsheets save it.
//!
//! Fills, the lab's measured data and its class lists are all read here. Each caller describes its headings and data in
//! a [`Contents`]. The start of the file then decides the separator and the header, and the rows are read in one pass.
//! A byte-order mark, the style of line ends, a title above the header and empty rows make no difference.
//!
//! ```
//! use carom::sheet::{Contents, Sheet, number};
//!
//! let contents = Contents {
//!     is_heading: |cell| ["t", "x"].contains(&&*cell.to_lowercase()),
//!     is_data: |row| row.number_count() >= 2,
//!     needs_header: true,
//!     is_numeric: true,
//! };
//! let sheet = Sheet::new("Second try\r\n\r\nT;X\r\n0;1,5\r\n", contents);
//! let row = sheet.rows().next().expect("there is one row");
//! assert_eq!(sheet.headings, ["T", "X"]);
//! assert_eq!((row.line(), number(row.cell(1))), (4, Some(1.5)));
//! ```

mod layout;
mod numbers;
mod rows;

pub use self::layout::{Contents, Sheet};
pub use self::numbers::{DecimalMarks, number};
pub use self::rows::{Row, Rows, Separator};

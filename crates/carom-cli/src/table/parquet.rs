//! Writes Parquet files that can be appended to after they were finished.
//!
//! A file is a magic number, row groups, and a footer that says where they lie. The library writes only whole
//! files, so each group is encoded as a file in memory, and then moved to its place in the real one.

use std::io::Write;
use std::sync::Arc;

use carom::table::{Cell, Column};
use parquet::basic::{Compression, LogicalType, Type as Physical};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, DoubleType, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::FOOTER_SIZE;
use parquet::file::metadata::{
    ParquetMetaData, ParquetMetaDataReader, ParquetMetaDataWriter, RowGroupMetaData,
};
use parquet::file::properties::{EnabledStatistics, WriterProperties};
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

const MAGIC: &[u8] = b"PAR1";
/// The number of rows that are buffered in memory and then written as one row group.
const ROWS_PER_GROUP: usize = 1 << 16;
/// The number of rows of a column that the library gets at once. So few stay in the processor's cache.
const ROWS_PER_BATCH: usize = 1024;

pub struct Parquet<W> {
    out: W,
    schema: Arc<Type>,
    /// The number of bytes in the file so far, without a footer.
    length: u64,
    groups: Vec<RowGroupMetaData>,
    /// The buffered rows, by column: the values that are present, and the numbers of the rows that have none.
    columns: Vec<(Values, Vec<usize>)>,
    rows: usize,
    /// Working memory for an encoded row group.
    encoded: Vec<u8>,
}

enum Values {
    Numbers(Vec<f64>),
    Counts(Vec<i64>),
    Texts(Texts),
    Flags(Vec<bool>),
}

/// The texts of one column, end to end, so that they need no allocations of their own.
#[derive(Default)]
struct Texts {
    bytes: Vec<u8>,
    lengths: Vec<usize>,
}

impl Texts {
    fn push(&mut self, text: &str) {
        self.bytes.extend(text.bytes());
        self.lengths.push(text.len());
    }

    /// Removes the texts, and returns them as slices of one shared buffer.
    fn drain(&mut self) -> impl Iterator<Item = ByteArray> {
        // Comparing empty texts is slow unless they point into real memory, so the buffer gets a spare byte.
        self.bytes.push(0);
        let (all, mut end) = (ByteArray::from(self.bytes.clone()), 0);
        self.bytes.clear();
        self.lengths.drain(..).map(move |length| {
            end += length;
            all.slice(end - length, length)
        })
    }
}

impl<W: Write> Parquet<W> {
    /// Creates a writer that continues after `length` bytes of a file that ended in `footer`. A new file has neither.
    pub fn new(mut out: W, columns: &[Column], length: u64, footer: &[u8]) -> Result<Self, ParquetError> {
        let describe = |column: &Column| {
            let (physical, logical, values) = match column {
                Column::Number(_) => (Physical::DOUBLE, None, Values::Numbers(Vec::new())),
                Column::Count(_) => (Physical::INT64, None, Values::Counts(Vec::new())),
                Column::Text(_) => {
                    (Physical::BYTE_ARRAY, Some(LogicalType::String), Values::Texts(Texts::default()))
                }
                Column::Flag(_) => (Physical::BOOLEAN, None, Values::Flags(Vec::new())),
            };
            let field = Type::primitive_type_builder(column.name(), physical).with_logical_type(logical);
            Ok((Arc::new(field.build()?), (values, Vec::new())))
        };
        let (fields, columns) = columns.iter().map(describe).collect::<Result<_, ParquetError>>()?;
        let schema = Arc::new(Type::group_type_builder("carom").with_fields(fields).build()?);
        let (length, groups) = match footer.split_last_chunk::<FOOTER_SIZE>() {
            Some((metadata, _)) => {
                (length, ParquetMetaDataReader::decode_metadata(metadata)?.row_groups().into())
            }
            None => (out.write_all(MAGIC).map(|()| MAGIC.len() as u64)?, Vec::new()),
        };
        Ok(Self { out, schema, length, groups, columns, rows: 0, encoded: Vec::new() })
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) -> Result<(), ParquetError> {
        for ((values, gaps), cell) in self.columns.iter_mut().zip(row) {
            match (values, cell) {
                (_, Cell::Empty) => gaps.push(self.rows),
                (_, Cell::Number(number)) if number.is_nan() => gaps.push(self.rows),
                (Values::Numbers(values), Cell::Number(number)) => values.push(number),
                (Values::Counts(values), Cell::Count(count)) => values.push(count as i64),
                (Values::Texts(values), Cell::Text(text)) => values.push(&text),
                (Values::Flags(values), Cell::Flag(flag)) => values.push(flag),
                _ => unreachable!("a cell is of its column's kind"),
            }
        }
        self.rows += 1;
        if self.rows == ROWS_PER_GROUP { self.write_group() } else { Ok(()) }
    }

    fn write_group(&mut self) -> Result<(), ParquetError> {
        let (mut file, rows) = (file_in_memory(&self.schema, &mut self.encoded)?, self.rows);
        let mut group = file.next_row_group()?;
        for (values, gaps) in &mut self.columns {
            let column = group.next_column()?.expect("the schema has every column");
            match values {
                Values::Numbers(values) => write_column::<DoubleType>(values.drain(..), gaps, rows, column),
                Values::Counts(values) => write_column::<Int64Type>(values.drain(..), gaps, rows, column),
                Values::Texts(values) => write_column::<ByteArrayType>(values.drain(), gaps, rows, column),
                Values::Flags(values) => write_column::<BoolType>(values.drain(..), gaps, rows, column),
            }?;
            gaps.clear();
        }
        self.rows = 0;
        let group = group.close()?;
        file.flush()?;
        let bytes = &file.inner()[MAGIC.len()..];
        self.out.write_all(bytes)?;
        self.groups.push(moved(&group, self.length as i64, self.groups.len() as i32)?);
        self.length += bytes.len() as u64;
        Ok(())
    }

    /// Writes the remaining rows and the footer. Returns the output and the footer.
    pub fn finish(mut self) -> Result<(W, Vec<u8>), ParquetError> {
        if self.rows > 0 {
            self.write_group()?;
        }
        let (empty, mut footer) = (file_in_memory(&self.schema, &mut self.encoded)?.close()?, Vec::new());
        let metadata = ParquetMetaData::new(empty.file_metadata().clone(), self.groups);
        ParquetMetaDataWriter::new(&mut footer, &metadata).finish()?;
        declare_usual_order(&mut footer, self.columns.len());
        self.out.write_all(&footer)?;
        Ok((self.out, footer))
    }
}

/// Starts a file in `memory`, which is emptied first.
fn file_in_memory<'a>(
    schema: &Arc<Type>,
    memory: &'a mut Vec<u8>,
) -> Result<SerializedFileWriter<&'a mut Vec<u8>>, ParquetError> {
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        // A small dictionary compresses columns with repeated values, and is soon abandoned for the other columns.
        .set_dictionary_page_size_limit(1 << 14)
        // Write no page index: it would lie outside the row group, which is all that is copied.
        .set_statistics_enabled(EnabledStatistics::Chunk)
        .set_offset_index_disabled(true);
    memory.clear();
    SerializedFileWriter::new(memory, schema.clone(), Arc::new(properties.build()))
}

/// Patches `footer` so that every column declares its type's default sort order. The library always declares IEEE 754's
/// total order for doubles, and readers that do not know it refuse the file, as polars 1.31 to 1.42 do. The two orders
/// differ only for NaN, which is never written, and for the sign of zero, which readers must allow for.
fn declare_usual_order(footer: &mut [u8], columns: usize) {
    // In Thrift's compact protocol, an order is the header of a union's field, and two bytes that end it.
    const TYPE_ORDER: [u8; 3] = [0x1c, 0, 0];
    const TOTAL_ORDER: [u8; 3] = [0x2c, 0, 0];
    // The list of orders is the last field of the metadata. Only the metadata's stop byte follows it.
    let end = footer.len() - FOOTER_SIZE - 1;
    for order in footer[..end].rchunks_exact_mut(TYPE_ORDER.len()).take(columns) {
        assert!(order == TYPE_ORDER || order == TOTAL_ORDER, "the metadata ends with the columns' orders");
        order.copy_from_slice(&TYPE_ORDER);
    }
}

/// Returns the metadata of `group`, encoded alone in memory, as row group `ordinal` at byte `start` of the real file.
fn moved(group: &RowGroupMetaData, start: i64, ordinal: i32) -> Result<RowGroupMetaData, ParquetError> {
    let shift = start - MAGIC.len() as i64;
    let columns = group.columns().iter().map(|column| {
        let builder = column.clone().into_builder().set_data_page_offset(column.data_page_offset() + shift);
        builder
            .set_dictionary_page_offset(column.dictionary_page_offset().map(|offset| offset + shift))
            .build()
    });
    let builder = group.clone().into_builder().set_file_offset(start).set_ordinal(ordinal);
    builder.set_column_metadata(columns.collect::<Result<_, _>>()?).build()
}

/// Writes a column of so many `rows`. Each row has the next of the `values`, unless it is among the sorted `gaps`.
fn write_column<T: DataType>(
    mut values: impl Iterator<Item = T::T>,
    mut gaps: &[usize],
    rows: usize,
    mut column: SerializedColumnWriter,
) -> Result<(), ParquetError> {
    let mut batch = Vec::with_capacity(ROWS_PER_BATCH);
    for first in (0..rows).step_by(ROWS_PER_BATCH) {
        let count = ROWS_PER_BATCH.min(rows - first);
        let (own_gaps, later_gaps) = gaps.split_at(gaps.partition_point(|&row| row < first + count));
        gaps = later_gaps;
        let mut presence = [1; ROWS_PER_BATCH];
        own_gaps.iter().for_each(|row| presence[row - first] = 0);
        batch.clear();
        batch.extend(values.by_ref().take(count - own_gaps.len()));
        column.typed::<T>().write_batch(&batch, Some(&presence[..count]), None)?;
    }
    column.close()
}

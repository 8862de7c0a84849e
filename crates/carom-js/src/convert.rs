//! Errors, plain data and tables, as JavaScript takes them.

use carom::ErrorKind;
use carom::table::{Cell, Column};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type RangeError;

    #[wasm_bindgen(constructor)]
    fn new(message: &str) -> RangeError;
}

/// JavaScript's error for the engine's, with its `message`.
pub fn thrown_as(error: &carom::Error, message: &str) -> JsValue {
    if error.kind() == ErrorKind::BadInput {
        RangeError::new(message).into()
    } else {
        JsError::new(message).into()
    }
}

pub fn thrown(error: carom::Error) -> JsValue {
    thrown_as(&error, error.message())
}

pub fn json(value: &impl serde::Serialize) -> String {
    serde_json::to_string(value).expect("it has only lists, numbers and text")
}

/// Rows, gathered into columns.
#[wasm_bindgen]
#[derive(Clone)]
pub struct Columns(Vec<(String, Values)>);

#[derive(Clone)]
enum Values {
    Numbers(Vec<f64>),
    Texts(Vec<String>),
}

impl Columns {
    pub fn new(columns: &[Column]) -> Self {
        let empty = |column| match column {
            Column::Text(_) => Values::Texts(Vec::new()),
            _ => Values::Numbers(Vec::new()),
        };
        Self(columns.iter().map(|&column| (column.name().to_owned(), empty(column))).collect())
    }

    pub fn push<'a>(&mut self, row: impl IntoIterator<Item = Cell<'a>>) {
        for ((_, values), cell) in self.0.iter_mut().zip(row) {
            match (values, cell) {
                (Values::Texts(texts), Cell::Text(text)) => texts.push(text.into()),
                (Values::Texts(texts), _) => texts.push(String::new()),
                (Values::Numbers(numbers), Cell::Number(number)) => numbers.push(number),
                (Values::Numbers(numbers), Cell::Count(count)) => numbers.push(count as f64),
                (Values::Numbers(numbers), Cell::Flag(flag)) => numbers.push(flag.into()),
                (Values::Numbers(numbers), _) => numbers.push(f64::NAN),
            }
        }
    }
}

#[wasm_bindgen]
impl Columns {
    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// A `Float64Array`, or an array of strings.
    pub fn values(&self, column: usize) -> JsValue {
        match &self.0[column].1 {
            Values::Numbers(numbers) => numbers.clone().into(),
            Values::Texts(texts) => texts.clone().into(),
        }
    }
}

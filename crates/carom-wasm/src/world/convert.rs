//! Errors and tables as JavaScript takes them.

use carom::ErrorKind;
use carom::bindings::{Table, Values};
use wasm_bindgen::prelude::*;

use crate::convert::out_of_range;

// The crate js-sys has this too, but takes long to compile.
#[wasm_bindgen]
extern "C" {

    type Object;
    #[wasm_bindgen(constructor)]
    fn new() -> Object;
    #[wasm_bindgen(method, indexing_setter)]
    fn set(this: &Object, key: &str, value: JsValue);
}

/// The exception for `error`. Its message names no line.
pub fn throw(error: carom::Error) -> JsValue {
    throw_with(&error, error.message())
}

/// The exception for `error`, with another message.
pub fn throw_with(error: &carom::Error, message: &str) -> JsValue {
    if error.kind() == ErrorKind::BadInput { out_of_range(message) } else { JsError::new(message).into() }
}

/// An object with a `Float64Array` or an array of strings for each column.
pub fn to_object(table: Table) -> JsValue {
    let object = Object::new();
    for (name, values) in table.columns {
        let array = match values {
            Values::Numbers(numbers) => numbers.into(),
            Values::Counts(counts) => Vec::from_iter(counts.into_iter().map(|count| count as f64)).into(),
            Values::Flags(flags) => Vec::from_iter(flags.into_iter().map(f64::from)).into(),
            Values::Texts(texts) => texts.into(),
        };
        object.set(&name, array);
    }
    object.into()
}

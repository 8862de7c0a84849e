//! Feeds the reader that `CAROM_READER` names, from the folder `corpus`.
#![no_main]

use std::sync::LazyLock;

use carom_fuzz::{READERS, Reader};

static READER: LazyLock<&Reader> = LazyLock::new(|| {
    let name = std::env::var("CAROM_READER").unwrap_or_default();
    READERS.iter().find(|reader| reader.name == name).expect("CAROM_READER names a reader")
});

libfuzzer_sys::fuzz_target!(
    init: for (index, sample) in (READER.samples)().iter().enumerate() {
        std::fs::write(format!("corpus/sample-{index}"), sample).expect("there is a folder `corpus`");
    },
    |text: &str| {
        (READER.read)(text);
    }
);

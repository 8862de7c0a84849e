//! The Rust types that the page reads as JSON. TypeScript imports them from `bindings/page`.

use schemars::SchemaGenerator;

/// Adds each type to `generator`. The types of its fields follow by themselves.
pub fn add_types(generator: &mut SchemaGenerator) {
    generator.subschema_for::<carom_draw::Explanation>();
    generator.subschema_for::<carom_draw::Picture>();
    generator.subschema_for::<carom_draw::kit::Control>();
    generator.subschema_for::<carom_draw::kit::Setting>();
    generator.subschema_for::<carom_lab::BallTable>();
    generator.subschema_for::<carom_lab::DataPage>();
    generator.subschema_for::<carom_lab::InstrumentText>();
    generator.subschema_for::<carom_lab::LessonPage>();
    generator.subschema_for::<carom_lab::MarksPage>();
    generator.subschema_for::<carom_lab::Outcome>();
    generator.subschema_for::<carom_lab::NotebookPage>();
    generator.subschema_for::<carom_lab::PredictionPage>();
    generator.subschema_for::<carom_lab::Status>();
    generator.subschema_for::<carom_lab::Subject>();
    generator.subschema_for::<carom_lab::TeacherPage>();
    generator.subschema_for::<carom_lab::TablePage>();
    generator.subschema_for::<carom_lab::WorkSummary>();
}

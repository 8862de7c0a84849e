//! The `--theme` of a picture.

use carom_draw::Theme;

#[derive(clap::ValueEnum, Clone, Copy, Default)]
pub enum Look {
    #[default]
    Light,
    Dark,
}

impl From<Look> for Theme {
    fn from(look: Look) -> Self {
        match look {
            Look::Light => Self::Light,
            Look::Dark => Self::Dark,
        }
    }
}

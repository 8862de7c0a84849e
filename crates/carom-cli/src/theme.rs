//! The `--theme` of a picture.

use carom_draw::Theme;

#[derive(clap::ValueEnum, Clone, Copy, Default)]
pub enum ThemeName {
    #[default]
    Light,
    Dark,
}

impl From<ThemeName> for Theme {
    fn from(name: ThemeName) -> Self {
        match name {
            ThemeName::Light => Self::Light,
            ThemeName::Dark => Self::Dark,
        }
    }
}

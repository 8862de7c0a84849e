//! Colours, by what they mean.

use std::borrow::Cow;

use serde::{Serialize, Serializer};

/// Light or dark paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Theme {
    /// Dark ink on white.
    Light,
    /// Light ink on near-black.
    Dark,
    /// Colours that suit a web page of either kind. Text and walls take the colour of the page's own text.
    Page,
}

/// A colour that a theme chooses, or one that the scene gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ink {
    /// The background.
    Paper,
    /// Labels and outlines.
    Text,
    /// Metre marks, guides and earlier positions.
    Muted,
    /// The grid.
    Grid,
    /// The box.
    Wall,
    /// A ball without a colour of its own.
    Ball,
    /// A whole velocity.
    Velocity,
    /// A contact's normal.
    Axis,
    /// A velocity's part along or across the normal, and a tension.
    Component,
    /// An impulse.
    Impulse,
    /// A contact force.
    Force,
    /// A weld, and the coat of a sticky ball.
    Weld,
    /// A hot side, or bath.
    Hot,
    /// A cold side, or bath.
    Cold,
    /// A door.
    Door,
    /// A weight, an attractor, and their energy.
    Weight,
    /// Friction, drag and resistance.
    Friction,
    /// A spring's force and its energy.
    Spring,
    /// An applied force, and work.
    Applied,
    /// An acceleration.
    Acceleration,
    /// A momentum, and the energy of spin.
    Momentum,
    /// The cloth of a pool table.
    Cloth,
    /// A road or a track.
    Road,
    /// Red, green, blue and opacity.
    Own([u8; 4]),
}

impl Ink {
    /// Each themed ink, with its name and its light and dark colours.
    pub const THEMED: &[(Self, &str, &str, &str)] = &[
        (Self::Paper, "paper", "#ffffff", "#1a1e25"),
        (Self::Text, "text", "#1c2330", "#e6e9ef"),
        (Self::Muted, "muted", "#5b6575", "#a3adbd"),
        (Self::Grid, "grid", "#e6eaf0", "#2c333e"),
        (Self::Wall, "wall", "#3d4757", "#b6bfcd"),
        (Self::Ball, "ball", "#62748e", "#93a5bf"),
        (Self::Velocity, "velocity", "#0b7a4b", "#4fd69a"),
        (Self::Axis, "axis", "#c75b00", "#ffa64d"),
        (Self::Component, "component", "#1660d0", "#78b4ff"),
        (Self::Impulse, "impulse", "#a8239b", "#f08ae4"),
        (Self::Force, "force", "#c2182b", "#ff7a85"),
        (Self::Weld, "weld", "#a86f00", "#ffd23f"),
        (Self::Hot, "hot", "#d12f12", "#ff8266"),
        (Self::Cold, "cold", "#0d6fc2", "#6cc0ff"),
        (Self::Door, "door", "#087a78", "#45d4cf"),
        (Self::Weight, "weight", "#7d5424", "#dcb483"),
        (Self::Friction, "friction", "#bd5400", "#ffa64d"),
        (Self::Spring, "spring", "#0a7391", "#5ccbe8"),
        (Self::Applied, "applied", "#a8239b", "#f08ae4"),
        (Self::Acceleration, "acceleration", "#836b00", "#e8d04a"),
        (Self::Momentum, "momentum", "#6741d9", "#b7a2ff"),
        (Self::Cloth, "cloth", "#8fd3a4", "#17503a"),
        (Self::Road, "road", "#cfd5de", "#3b4350"),
    ];

    /// The opaque colour that is written `0xrrggbb`.
    pub(crate) const fn rgb(rgb: u32) -> Self {
        Self::Own((rgb << 8 | 255).to_be_bytes())
    }

    /// The colour as CSS writes it.
    pub fn color(self, theme: Theme) -> Cow<'static, str> {
        match self {
            Self::Own([red, green, blue, 255]) => format!("#{red:02x}{green:02x}{blue:02x}").into(),
            Self::Own(channels) => format!("#{:08x}", u32::from_be_bytes(channels)).into(),
            Self::Paper if theme == Theme::Page => "Canvas".into(),
            Self::Text | Self::Wall | Self::Muted if theme == Theme::Page => "currentColor".into(),
            Self::Grid | Self::Road if theme == Theme::Page => "#8884".into(),
            Self::Cloth if theme == Theme::Page => "#2fa05c88".into(),
            _ => {
                let entry = Self::THEMED.iter().find(|entry| entry.0 == self);
                let &(_, _, light, dark) = entry.expect("the other inks are themed");
                Cow::Borrowed(if theme == Theme::Dark { dark } else { light })
            }
        }
    }

    /// The ink for text that is legible on a background of this ink.
    pub(crate) fn contrasting(self) -> Self {
        match self {
            Self::Own([.., opacity]) if opacity < 128 => Self::Text,
            Self::Own([red, green, blue, _]) => {
                // The luma of ITU-R BT.601, times 1,000.
                let brightness = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
                Self::Own(if brightness > 140_000 { [0, 0, 0, 255] } else { [255; 4] })
            }
            _ => Self::Paper,
        }
    }
}

/// Writes a themed ink's name, or else a colour that starts with `#`.
impl Serialize for Ink {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let themed = Self::THEMED.iter().find(|entry| entry.0 == *self);
        serializer.serialize_str(&themed.map_or_else(|| self.color(Theme::Light), |entry| entry.1.into()))
    }
}

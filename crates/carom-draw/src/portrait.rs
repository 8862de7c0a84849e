//! A world's picture as an SVG file, as the Python and JavaScript packages give it.

use carom::World;

use crate::coloring::Coloring;
use crate::ink::Theme;
use crate::playback::Playback;
use crate::readout::overview;
use crate::shades::BallValues;
use crate::stage::{Layers, Stage};
use crate::words::Words;

/// The least and the greatest width, in pixels.
const WIDTHS: [f64; 2] = [120.0, 2000.0];

/// Draws `world` as it is now. `show` names the layers, and `theme` is `light` or `dark`. The colours show the `values` if
/// there are any, and otherwise what `color_by` names. The error is a message for the user.
pub fn world_svg(
    world: &World,
    width: f64,
    show: &str,
    theme: &str,
    color_by: &str,
    values: Option<&[f64]>,
) -> Result<String, String> {
    let theme = [("light", Theme::Light), ("dark", Theme::Dark)].into_iter().find(|(name, _)| *name == theme);
    let (Some((_, theme)), true) = (theme, (WIDTHS[0]..=WIDTHS[1]).contains(&width)) else {
        return Err(format!(
            "choose a width from {} to {}, and the theme 'light' or 'dark'",
            WIDTHS[0], WIDTHS[1]
        ));
    };
    let (layers, words, stage) = (show.parse::<Layers>()?, Words::english(), Stage::new(world, width));
    crate::labels::check_labels(world.scene()).map_err(|problem| problem.say(&words))?;
    let stage = match values {
        Some(values) => stage.colored_by(BallValues::new(world, values)?),
        None => stage.colored(color_by.parse::<Coloring>()?),
    };
    Ok(stage.picture(&Playback::new(world.clone()), layers, &words).to_svg(theme, &overview(world, &words)))
}

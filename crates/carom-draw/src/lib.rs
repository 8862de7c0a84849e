//! What Carom shows and says, for the page and the command line alike.
//!
//! A [`Stage`] turns a world into a [`Picture`], and an [`Explanation`] turns an impact, or the forces on a ball,
//! into a series of them with captions. A picture is only a list of shapes and labels, so every painter shows the same.
//!
//! ```
//! use carom_draw::{Layers, Playback, Stage, Theme, Words};
//!
//! let world = carom::World::new(&carom::Scene::built_in("two-balls").expect("it ships with Carom"))?;
//! let picture = Stage::new(&world, 640.0).picture(&Playback::new(world), Layers::default(), &Words::english());
//! assert!(picture.to_svg(Theme::Light, "Two balls").starts_with("<svg"));
//! # Ok::<(), carom::Error>(())
//! ```

mod aim;
mod animation;
mod ball_style;
mod block_style;
#[doc(hidden)]
mod builder;
mod burst;
#[doc(hidden)]
mod camera;
mod coloring;
mod contents;
mod controls;
mod diagram;
mod drives;
mod explain;
mod framing;
mod ids;
mod ink;
mod joint_style;
mod key_words;
mod labels;
mod live_keys;
mod looks;
mod machines;
mod mover;
mod names;
#[doc(hidden)]
pub mod numbers;
mod obstacle;
mod period;
mod picture;
mod placement;
mod playback;
mod player;
mod portrait;
mod problem;
#[doc(hidden)]
pub mod quantity;
#[doc(hidden)]
pub mod reading;
mod readout;
mod remarks;
mod shades;
mod side_style;
mod side_travel;
mod sliders;
mod spacing;
mod spring_style;
mod stage;
mod svg;
mod temperature;
mod text_metrics;
mod values;
mod welded;
mod words;

/// The drawing tools, for the lab's own pictures. They may change in any release.
#[doc(hidden)]
pub mod kit {
    pub use crate::aim::{Aim, cue_ball, has_cue};
    pub use crate::ball_style::{FEW, ball_ink};
    pub use crate::builder::PictureBuilder;
    pub use crate::camera::{Camera, flipped};
    pub use crate::controls::{Control, ControlSetting, Controls};
    pub use crate::drives::{SIDES, driven_speed, is_driven};
    pub use crate::framing::{box_corners, framing, with_room};
    pub use crate::ids::{ball_with_id, count_below, id_of, index_of, listed_count};
    pub use crate::key_words::slider_key;
    pub use crate::key_words::{
        field_label, key_label, numbered_label, offered_keys, part_label, short_name, which_fill, with_unit,
    };
    pub use crate::labels::check_labels;
    pub use crate::machines::{has_machines, movers, source_speed};
    pub use crate::names::{ball_name, body_name, find_ball, own_name};
    pub use crate::playback::{Rank, Replay};
    pub use crate::player::{Playable, Player};
    pub use crate::portrait::world_svg;
    pub use crate::readout::{speed_and_angle, velocity_row};
    pub use crate::sliders::{Setting, settings, settings_in_run, step_of, value_in_run};
    pub use crate::spacing::{mark_spacing, small_unit};
    pub use crate::stage::MARGINS;
    pub use crate::temperature::TemperatureUnit;
    pub use crate::text_metrics::shortened;
    pub use crate::welded::welded_bodies;
    pub use crate::words::{cleaned, cleaned_vector, in_language};
}

pub use animation::Animation;
pub use coloring::Coloring;
pub use explain::{Explanation, Step};
pub use ink::{Ink, Theme};
pub use picture::{Form, Label, Pen, Picture, Shape};
pub use playback::{Playback, Progress};
pub use problem::Problem;
pub use readout::{overview, readout};
pub use remarks::remarks;
pub use shades::BallValues;
pub use stage::{Layers, Stage};
pub use text_metrics::FONT_FAMILY;
pub use words::Words;

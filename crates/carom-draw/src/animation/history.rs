//! Things that change their looks at some moments of an animation.

use super::smil::Smil;
use crate::builder::PictureBuilder;

/// Each state that a thing has had, with the time from which it had that state.
pub type History<T> = Vec<(f64, T)>;

/// Draws each state of `history`, and makes it visible until the next state begins.
pub fn in_turn<T: Copy>(history: &History<T>, smil: Smil, draw: impl Fn(&mut PictureBuilder, T)) -> String {
    let ends = history.iter().skip(1).map(|next| next.0).chain([f64::INFINITY]);
    let shown = |(&(from, state), until)| smil.during([from, until], smil.still(|it| draw(it, state)));
    history.iter().zip(ends).map(shown).collect()
}

//! How a block looks: a crate around its round outline, which lies flat on its support.

use carom::{Body, World};
use glam::DVec2;

use crate::ball_style::Disc;
use crate::builder::PictureBuilder;
use crate::ink::Ink;
use crate::names::ball_index;
use crate::picture::Pen;

/// For each ball, the normal of the side or obstacle that presses on it hardest. Without one it is the y axis.
pub fn support_normals(world: &World) -> Vec<DVec2> {
    let mut strongest = vec![(0.0, DVec2::Y); world.ball_count()];
    for support in world.supports() {
        let is_flat_on = ball_index(support.other).is_none() && !matches!(support.other, Body::Pulley(_));
        if is_flat_on && support.force > strongest[support.ball].0 {
            strongest[support.ball] = (support.force, support.normal.into());
        }
    }
    strongest.into_iter().map(|(_, normal)| normal).collect()
}

/// The corners of a square whose sides are `reach` from its centre. One side faces along `normal`.
fn corners(centre: DVec2, reach: f64, normal: DVec2) -> [DVec2; 4] {
    let diagonal = (normal + normal.perp()) * reach;
    [diagonal, diagonal.perp(), -diagonal, -diagonal.perp()].map(|arm| centre + arm)
}

fn outline(builder: &mut PictureBuilder, corners: [DVec2; 4], pen: Pen) {
    (0..4).for_each(|corner| builder.line(corners[corner], corners[(corner + 1) % 4], pen));
}

/// Draws the crate that goes under a block's disc. `normal` is in the picture's coordinates, and `tint` is
/// the opacity of the disc.
pub fn draw_crate(builder: &mut PictureBuilder, (centre, radius): Disc, normal: DVec2, ink: Ink, tint: f64) {
    let corners @ [a, b, c, d] = corners(centre, radius, normal);
    for half in [[a, b, c], [a, c, d]] {
        builder.triangle(half, Pen::fill(ink).faded(0.45 * tint));
    }
    outline(builder, corners, Pen::line(Ink::Text, 1.25).faded(0.7));
}

/// Marks one of many blocks with a square inside its disc, since crates would cover each other.
pub fn draw_square(builder: &mut PictureBuilder, (centre, radius): Disc, ink: Ink) {
    outline(builder, corners(centre, 0.55 * radius, DVec2::Y), Pen::line(ink.contrasting(), 1.0));
}

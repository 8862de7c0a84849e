//! Chooses the positions of the fills' balls. Users' results depend on them, so every release must give the same bits.

mod capacity;
mod disc;
mod grid;
mod lattice;
mod mixture;
mod obstacles;
mod patterns;
mod placed;
mod relax;
mod request;
mod scatter;
mod surroundings;

use self::capacity::{could_fit, refusal};
pub use self::disc::Disc;
use self::lattice::Lattices;
use self::obstacles::ObstacleIndex;
use self::patterns::rack;
use self::placed::Placed;
use self::relax::relax_alone;
use self::request::Request;
use self::scatter::scatter;
use self::surroundings::Surroundings;
use super::definition::Scene;
use super::fill::Arrangement;
use crate::error::Error;
use crate::geometry::Region;
use crate::model::{Random, Surfaces};

/// The random positions tried per ball. If none is free, the ball takes the best, and overlaps are pushed apart later.
const TRIES: usize = 16;

/// Places the fills, and returns the disc of every ball of the scene, in order. `randoms` has each fill's generator.
pub fn place(scene: &Scene, surfaces: Surfaces, randoms: &mut [Random]) -> Result<Vec<Disc>, Error> {
    let [low, high] = scene.sides.corners();
    let space = Region { low, high, wraps: scene.sides.wrap_mask() };
    let mut placed = Placed::new(scene.balls.iter().map(Disc::of).collect(), space);
    let (obstacles, mut lattices) = (ObstacleIndex::new(surfaces), Lattices::new(scene));
    let (mut random_fills, mut first_jam) = (Vec::new(), None);
    for (index, (fill, random)) in scene.fills.iter().zip(randoms).enumerate() {
        if fill.columns.is_some() || fill.ball_count() == 0 {
            placed.discs.extend(fill.rows().map(|ball| Disc::of(&ball)));
            continue;
        }
        let request = Request::new(fill, scene, &obstacles, space);
        let refusal = |placed: &Placed| refusal(index, fill, &request, &placed.discs);
        if !could_fit(&request, fill.arrangement) {
            return Err(refusal(&placed));
        }
        let radii: Vec<f64> =
            (0..request.count).map(|_| random.between(request.radii[0], request.radii[1])).collect();
        let (first, is_indexed) = (placed.discs.len(), placed.index_for(request.count));
        let surroundings = Surroundings::new(request, &placed, is_indexed);
        let centres = match fill.arrangement {
            Arrangement::Lattice => lattices.place(index, &radii, &surroundings),
            Arrangement::Rack => rack(&request).filter(|centres| {
                centres.iter().all(|&centre| surroundings.clearance(centre) >= request.radius_less_rounding())
            }),
            Arrangement::Random => {
                let mut centres =
                    scatter(&radii, TRIES, &request, |centre, _| surroundings.clearance(centre), random);
                // After one jam, all the random fills are relaxed together at the end.
                if first_jam.is_none() && !relax_alone(&mut centres, &radii, &surroundings) {
                    first_jam = Some((refusal(&placed), random));
                }
                random_fills.push((first..first + request.count, request));
                Some(centres)
            }
        };
        let centres = centres.ok_or_else(|| refusal(&placed))?;
        placed.discs.extend(centres.into_iter().zip(radii).map(|(centre, radius)| Disc { centre, radius }));
    }
    if let Some((refusal, random)) = first_jam
        && !mixture::mix(&mut placed.discs, &random_fills, space, random)
    {
        return Err(refusal);
    }
    Ok(placed.discs)
}

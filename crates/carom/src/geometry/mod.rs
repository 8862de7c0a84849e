//! Time, paths, shapes and periodic space, and the searches among them. Nothing here knows of mass.

mod arc;
mod band;
mod nearest;
mod overlaps;
mod path;
mod region;
mod roots;
mod shape;
mod space;
pub mod time;
mod tree;
mod turn;

pub use self::arc::CircularArc;
pub use self::band::Band;
pub use self::nearest::{Nearest, PointTree};
pub use self::overlaps::visit_overlaps;
pub use self::path::{Path, advance};
pub use self::region::{Cells, Region};
pub use self::roots::{descent_time, falling_root, quadratic_roots};
pub use self::shape::{ContactGeometry, Face, Shape, Wall};
pub use self::space::Space;
pub use self::time::Time;
pub use self::tree::{Branches, Tree};
pub use self::turn::{chord, mean_lead};

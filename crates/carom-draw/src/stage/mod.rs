//! The picture of a world.

mod backdrop;
mod balls;
mod copies;
mod cue;
mod energy;
pub(crate) mod flows;
mod forces;
mod frame;
mod free_body;
mod grid;
mod joints;
mod layers;
mod sides;
mod speeds;
mod trails;
mod vectors;

use carom::scene::{Backdrop, SceneLabel};
use carom::{BallState, Body, World};
use glam::DVec2;

pub use self::balls::BallPainter;
use self::frame::Frame;
pub use self::frame::MARGINS;
pub use self::joints::JointLayout;
pub use self::layers::Layers;
pub use self::sides::SideLayout;
pub use self::vectors::{applied_arrow, with_applied_arrows};
use crate::aim::has_cue;
use crate::ball_style::FEW;
use crate::builder::PictureBuilder;
use crate::burst::Burst;
use crate::camera::Camera;
use crate::coloring::Coloring;
use crate::diagram::Diagram;
use crate::drives::{Drives, bath_temperature};
use crate::framing::{followed, framing};
use crate::ids::id_of;
use crate::ink::Ink;
use crate::labels::{self, LabelTexts};
use crate::looks;
use crate::mover::Mover;
use crate::obstacle::Obstacle;
use crate::period::Period;
use crate::picture::Picture;
use crate::playback::Playback;
use crate::reading::Visibility;
use crate::shades::BallValues;
use crate::words::Words;

/// The least and greatest height, as shares of the width.
const HEIGHTS: [f64; 2] = [0.25, 1.25];
/// The least width and height, in pixels.
const SMALLEST: DVec2 = DVec2::new(120.0, 80.0);

/// A scene's fixed view at one size, in CSS pixels.
#[derive(Clone, Debug)]
pub struct Stage {
    pub(crate) frame: Frame,
    pub(crate) drives: Drives,
    coloring: Coloring,
    values: Option<BallValues>,
    /// The speed at which the scale of colours ends.
    top_speed: f64,
    /// What is shown unless the scene's `follow` takes the view elsewhere.
    home: [DVec2; 2],
    label_texts: LabelTexts,
    /// Which values the labels and the colours may show.
    visibility: Visibility,
}

impl Stage {
    /// Creates a stage of this `width` for a `world` at its start. The height follows from the view's proportions.
    pub fn new(world: &World, width: f64) -> Self {
        Self::within(world, [width, f64::INFINITY])
    }

    /// Like [`Stage::new`], but no higher than `most_height`. The view is then centred in the width.
    pub fn within(world: &World, room: [f64; 2]) -> Self {
        Self::showing(world, framing(world), room)
    }

    /// Like [`Stage::within`], for the part of the world between the corners of `view`.
    pub(crate) fn showing(world: &World, view: [DVec2; 2], [width, most_height]: [f64; 2]) -> Self {
        let (width, extent, margins) = (width.max(SMALLEST.x), view[1] - view[0], MARGINS[0] + MARGINS[1]);
        let height = (width - margins.x) * extent.y / extent.x + margins.y;
        let height = height.clamp(HEIGHTS[0] * width, HEIGHTS[1] * width).min(most_height).max(SMALLEST.y);
        let (size, speed) = (DVec2::new(width, height.round()), speeds::typical_speed(world, extent));
        Self {
            frame: Frame::new(size, view, extent.max_element() / 6.0, speed),
            drives: Drives::of(world),
            coloring: Coloring::Scene,
            values: None,
            top_speed: speeds::top_speed(world, speed),
            home: view,
            label_texts: LabelTexts::default(),
            visibility: Visibility::ALL,
        }
    }

    /// Extends the view upwards if `layers` need that room. `start` is the world that the stage was made for.
    pub fn with_room_for(self, layers: Layers, start: &World, most_height: f64) -> Self {
        let headroom = if layers.energy { energy::headroom(&self.frame, &self.drives, start) } else { 0.0 };
        if headroom == 0.0 {
            return self;
        }
        let Frame { size, view: [low, high], camera, mark_spacing, typical_speed } = self.frame;
        let size = size.with_y((size.y + headroom).min(most_height.max(size.y)));
        let view = [low, high + DVec2::Y * headroom / camera.scale];
        Self { frame: Frame::new(size, view, mark_spacing, typical_speed), home: view, ..self }
    }

    /// Chooses what the balls' colours show.
    pub fn colored(self, coloring: Coloring) -> Self {
        Self { coloring, values: None, ..self }
    }

    /// Has the balls' colours show these `values`, on a scale from the lowest to the highest.
    pub fn colored_by(self, values: BallValues) -> Self {
        Self { coloring: Coloring::Own, values: Some(values), ..self }
    }

    /// Takes over what the colours of `other` show.
    pub(crate) fn colored_like(self, other: &Self) -> Self {
        Self { coloring: other.coloring, values: other.values.clone(), ..self }
    }

    /// A copy of the stage that has another `size`, and shows `view`.
    #[doc(hidden)]
    pub fn reframed(&self, size: DVec2, view: [DVec2; 2]) -> Self {
        let least_spacing = (view[1] - view[0]).min_element() / 5.0;
        Self {
            frame: Frame::new(size, view, least_spacing, self.frame.typical_speed),
            home: view,
            ..self.clone()
        }
    }

    /// A copy of the stage whose view keeps in sight what the scene's `follow` names, where that is in `world`.
    pub fn following(&self, world: &World) -> Self {
        let Frame { size, view: present, mark_spacing, typical_speed, .. } = self.frame;
        let view = followed(self.home, world);
        if view == present {
            return self.clone();
        }
        Self { frame: Frame::new(size, view, mark_spacing, typical_speed), ..self.clone() }
    }

    /// A stage whose view holds both its own and that of `other`. An animation uses it, since its view cannot move.
    pub fn spanning(&self, other: &Self) -> Self {
        let ([low, high], others) = (self.frame.view, other.frame.view);
        self.reframed(self.frame.size, [low.min(others[0]), high.max(others[1])])
    }

    /// Keeps what a lesson hides out of the labels and the colours.
    #[doc(hidden)]
    pub fn hiding(self, visibility: Visibility) -> Self {
        Self { visibility, ..self }
    }

    /// The width and the height.
    pub fn size(&self) -> [f64; 2] {
        self.frame.size.into()
    }

    /// The point in the world, in metres, that `pixel` shows.
    pub fn point(&self, pixel: [f64; 2]) -> [f64; 2] {
        self.frame.camera.point(pixel.into()).into()
    }

    /// The pixel that shows `point`, which is in metres.
    pub fn pixel(&self, point: [f64; 2]) -> [f64; 2] {
        self.frame.camera.pixel(point).into()
    }

    /// The distance between two marks on an axis, in metres.
    pub fn mark_spacing(&self) -> f64 {
        self.frame.mark_spacing
    }

    /// The grabbable ball under `pixel`. Among a few balls, each counts as at least `reach` pixels in radius.
    pub fn ball_at(&self, world: &World, pixel: [f64; 2], reach: f64) -> Option<usize> {
        self.any_ball_at(world, pixel, reach)
            .filter(|&ball| world.is_grabbable(ball) || has_cue(world, id_of(world, ball)))
    }

    /// Like [`Stage::ball_at`], but also finds a ball that the hand may not take.
    pub(crate) fn any_ball_at(&self, world: &World, pixel: [f64; 2], reach: f64) -> Option<usize> {
        let point = DVec2::from(self.point(pixel));
        let reach = if world.ball_count() <= FEW { reach / self.frame.camera.scale } else { 0.0 };
        let balls = world.balls();
        let gap = |ball: usize| point.distance(balls[ball].position.into()) - balls[ball].radius;
        let near = (0..balls.len()).filter(|&ball| gap(ball) <= (reach - balls[ball].radius).max(0.0));
        near.min_by(|&a, &b| gap(a).total_cmp(&gap(b)))
    }

    /// Draws the present world of `playback`.
    pub fn picture(&self, playback: &Playback, layers: Layers, words: &Words) -> Picture {
        self.following(playback.world()).builder(playback, layers, words).finish()
    }

    /// Draws only the grid, the sides and the obstacles of `world`.
    pub fn picture_without_balls(&self, world: &World, words: &Words) -> Picture {
        let (mut builder, sides) = (self.background(world, words), self.side_layout(world));
        world.sides().iter().for_each(|side| sides.draw(&mut builder, side, world.time(), 0.0, words));
        self.draw_obstacles(&mut builder, world);
        builder.finish()
    }

    /// Like [`Stage::picture`], but more can be drawn on the result.
    #[doc(hidden)]
    pub fn builder(&self, playback: &Playback, layers: Layers, words: &Words) -> PictureBuilder {
        let world = playback.world();
        let (balls, joints, layout) = (world.balls(), world.joints(), JointLayout::new(&self.frame, world));
        let painter = self.ball_painter(world);
        let ink =
            |(ball, state): (usize, &BallState)| painter.ink(ball, DVec2::from(state.velocity).length());
        let inks: Vec<Ink> = balls.iter().enumerate().map(ink).collect();
        let (mut builder, sides) = (self.background(world, words), self.side_layout(world));
        sides.draw_bath(&mut builder, bath_temperature(world), words);
        world.sides().iter().for_each(|side| sides.draw(&mut builder, side, world.time(), 0.0, words));
        playback.held_side().into_iter().for_each(|side| sides.draw_held(&mut builder, side));
        copies::draw_shear(&mut builder, &self.frame, world);
        self.draw_obstacles(&mut builder, world);
        builder.layer();
        for attractor in &world.settings().attractors {
            looks::draw_attractor(&mut builder, self.frame.camera.pixel(attractor.position), attractor.look);
        }
        if layers.ghosts {
            trails::draw_ghosts(&mut builder, &self.frame, playback, &inks, words);
        }
        if layers.trails {
            trails::draw(&mut builder, &self.frame, playback, &inks);
        }
        builder.layer();
        layout.draw_flexible(&mut builder, &joints, &balls);
        builder.layer();
        let diagrams = if layers.free_body { Diagram::of_choice(world, layers.ball) } else { Vec::new() };
        // Force chains run through the balls, which would hide them in a heap.
        let has_chains = layers.forces && balls.len() > FEW;
        copies::draw_balls(&mut builder, &self.frame, world, &balls, &inks);
        painter.draw_all(&mut builder, &self.frame, (&balls, &inks), &diagrams, has_chains);
        builder.layer();
        layout.draw_rigid(&mut builder, &joints, &balls);
        builder.layer();
        layout.draw_bursts(
            &mut builder,
            &Burst::among(playback.state().bursts_to_come(), world),
            &balls,
            words,
        );
        for counts in flows::counts(world) {
            flows::draw_counts(&mut builder, self.frame.camera, world.scene(), counts, words);
        }
        builder.layer();
        if layers.forces {
            forces::draw(&mut builder, &self.frame, world, (&balls, &joints), words);
            builder.layer();
        }
        let chart =
            layers.energy.then(|| energy::draw(&mut builder, &self.frame, &self.drives, playback, words));
        free_body::draw_sums(&mut builder, world, &diagrams, chart, words);
        builder.layer();
        if !layers.omits_applied_forces {
            vectors::applied_forces(&mut builder, &self.frame, world, (&diagrams, &balls), words);
        }
        free_body::draw(&mut builder, &self.frame, playback, (&diagrams, &balls), words);
        builder.layer();
        if !layers.omits_labels {
            self.draw_labels(&mut builder, playback, &balls, words);
        }
        layers.draw_over(&mut builder, &self.frame, playback, &balls, words);
        match playback.aim {
            Some(aim) => cue::draw_aim(&mut builder, &self.frame, world, &balls, aim, words),
            None if layers.offers_cue => cue::draw_ready(&mut builder, &self.frame, world, &balls),
            None => {}
        }
        painter.draw_key(&mut builder, words);
        builder
    }

    fn draw_labels(
        &self,
        builder: &mut PictureBuilder,
        playback: &Playback,
        balls: &[BallState],
        words: &Words,
    ) {
        for label in &playback.world().scene().labels {
            let text = self.label_text(label, playback, words);
            if let Some(position) = label.position {
                labels::draw_at(builder, &text, self.frame.camera.pixel(position));
            } else if let Some(ball) = labels::ball_of(label, playback.world()).map(|ball| &balls[ball]) {
                labels::draw_beside(
                    builder,
                    &text,
                    (self.frame.centre(ball), self.frame.radius(ball.radius)),
                );
            }
        }
    }

    pub(crate) fn label_text(&self, label: &SceneLabel, playback: &Playback, words: &Words) -> String {
        self.label_texts.of(label, playback, &self.visibility, words)
    }

    #[doc(hidden)]
    pub fn camera(&self) -> Camera {
        self.frame.camera
    }

    pub(crate) fn ball_painter<'a>(&self, world: &'a World) -> BallPainter<'a> {
        let gives_away_mass =
            self.coloring.in_scene(world) == Coloring::Mass && !self.visibility.shows_dynamics;
        let coloring = if gives_away_mass { Coloring::Own } else { self.coloring };
        BallPainter::new(world, coloring, self.values.as_ref(), self.top_speed)
    }

    pub(crate) fn side_layout(&self, world: &World) -> SideLayout<'_> {
        SideLayout::new(&self.frame, &self.drives, world)
    }

    /// Draws what no run changes: the backdrop, the grid, the sides of a periodic box, and the sources, sinks and gates.
    pub(crate) fn background(&self, world: &World, words: &Words) -> PictureBuilder {
        let mut builder = PictureBuilder::new(self.frame.size);
        backdrop::draw(&mut builder, &self.frame, world);
        grid::draw(&mut builder, &self.frame, world.scene().backdrop != Backdrop::Plain, words);
        builder.layer();
        self.side_layout(world).draw_open(&mut builder, world);
        flows::draw_places(&mut builder, self.frame.camera, world.settings());
        builder
    }

    /// Draws every obstacle where it is now.
    fn draw_obstacles(&self, builder: &mut PictureBuilder, world: &World) {
        let states = Mover::states(world);
        for body in Obstacle::bodies(world.settings()) {
            let state = states.iter().find(|state| state.obstacle == body);
            if let Some(mover) = state.and_then(|state| Mover::of(world, state)) {
                for copy in mover.copies(Period::of(world.scene())) {
                    self.draw_obstacle(builder, world, body, &copy.obstacle);
                    copy.draw_marks(builder, self.frame.camera);
                }
            } else if let Some(obstacle) = Obstacle::of(world.settings(), body) {
                self.draw_obstacle(builder, world, body, &obstacle);
            }
        }
    }

    pub(crate) fn draw_obstacle(
        &self,
        builder: &mut PictureBuilder,
        world: &World,
        body: Body,
        obstacle: &Obstacle,
    ) {
        match world.settings().is_solid(body) {
            true if !self.drives.doors.contains(&body) => obstacle.draw(builder, self.frame.camera),
            is_shut => obstacle.draw_as_door(builder, self.frame.camera, is_shut),
        }
    }
}

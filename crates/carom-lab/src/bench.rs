//! The lab's view: what it shows in each mode, and what a pointer does there.

use carom::World;
use carom_draw::Problem;
use carom_draw::kit::{FEW, PictureBuilder, cleaned_vector, cue_ball, listed_count, with_unit};
use carom_draw::quantity::typical_speed;
use carom_draw::reading::Visibility;
use carom_draw::reading::Watched;
use carom_draw::{Ink, Label, Layers, Pen, Picture, Playback, Stage, Words};
use glam::DVec2;

use crate::arrows::{Arrows, typical_force};
use crate::build::{Drag, Editor, draw_handles};
use crate::draft::Draft;
use crate::lesson::Course;
use crate::predict::Prediction;
use crate::viewport::Viewport;

/// The length of the arrow for a typical speed, as a share of the picture.
const ARROW_LENGTH: f64 = 0.2;

/// What the view is being used for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Mode {
    /// The view shows the run, and the user can move balls by hand.
    Watch,
    /// The view shows the start of the scene, with grips for editing it.
    Build,
    /// The view shows one impact, and the user guesses its outcome.
    Predict(Prediction),
}

#[derive(Clone, Copy, Debug)]
enum Held {
    Part(Drag),
    Guess(usize),
    /// The index of an instrument, and that of one of its points.
    Instrument([usize; 2]),
}

/// A scene's editor together with the view that shows the scene.
#[derive(Clone, Debug)]
pub struct Bench {
    /// The editor that holds the scene.
    pub editor: Editor,
    /// What is in view.
    pub viewport: Viewport,
    /// What the view is for.
    pub mode: Mode,
    /// Whether a run is seen from the frame in which the centre of mass stands still.
    pub follows_centre: bool,
    /// Who is reading the scene's lesson, and the students' attempts at it.
    pub course: Course,
    /// The results that a run has shown.
    pub watched: Watched,
    /// The speed, in m/s, whose arrow has the length [`ARROW_LENGTH`].
    speed: f64,
    /// The force, in newtons, whose arrow has that length.
    force: f64,
    held: Option<Held>,
}

impl Bench {
    /// Creates a bench whose view fits the whole of `draft`.
    pub fn new(draft: Draft) -> Self {
        let (viewport, speed) = (Viewport::fitting(&draft, DVec2::ZERO), typical_speed(draft.world()));
        Self {
            force: typical_force(draft.world()),
            editor: Editor::new(draft),
            viewport,
            mode: Mode::Watch,
            follows_centre: false,
            course: Course::default(),
            watched: Watched::default(),
            speed,
            held: None,
        }
    }

    /// The scene that the view runs: a student's own, or else the one that is written.
    pub fn draft(&self) -> &Draft {
        self.course.draft().unwrap_or(self.editor.draft())
    }

    /// Undoes any pan and zoom.
    pub fn fit(&mut self) {
        self.viewport = Viewport::fitting(self.draft(), self.viewport.size());
        (self.speed, self.force) = (typical_speed(self.draft().world()), typical_force(self.draft().world()));
    }

    /// Pans the view by `pixels`. Does nothing while the view is centred on the centre of mass or on an impact.
    pub fn pan(&mut self, pixels: DVec2) {
        if !self.is_in_moving_frame() && !matches!(self.mode, Mode::Predict(_)) {
            self.viewport.pan(pixels);
        }
    }

    /// Adapts the view to an edit; `before` is the old scene's starting world. The view is refitted only if the scene's
    /// `view` or its box has changed. Arrows keep their scale while their lengths stay usable.
    pub fn follow_change(&mut self, before: &World) {
        let world = self.draft().world();
        let (speed, force) = (typical_speed(world), typical_force(world));
        // The view must not move under a side that is being dragged.
        let is_dragging = matches!(self.held, Some(Held::Part(_) | Held::Guess(_)));
        let is_reshaped = !is_dragging && world.scene().sides != before.scene().sides;
        if is_reshaped || world.scene().view != before.scene().view {
            self.fit();
        } else if !is_dragging {
            for (kept, new) in [(&mut self.speed, speed), (&mut self.force, force)] {
                if !(0.2..=2.0).contains(&(new / *kept)) {
                    *kept = new;
                }
            }
        }
    }

    /// Returns a copy of `stage` that shows the region which suits the mode and the present state of `world`.
    pub fn frame(&self, stage: &Stage, world: &World) -> Stage {
        let viewport = match &self.mode {
            Mode::Predict(prediction) => self.viewport.closer_to(prediction.close_up()),
            _ if self.is_in_moving_frame() => self.viewport.centred_on(centre_of_mass(world)[0]),
            _ => self.viewport.clone(),
        };
        let stage = stage.reframed(viewport.size(), viewport.view()).hiding(self.course.visibility().clone());
        let is_free = matches!(self.mode, Mode::Watch) && !self.is_in_moving_frame() && !viewport.is_moved();
        if is_free { stage.following(world) } else { stage }
    }

    /// Draws the present world of `playback`, on a `stage` from [`Bench::frame`].
    pub fn picture(&self, stage: &Stage, playback: &Playback, layers: Layers, words: &Words) -> Picture {
        let visibility = self.course.visibility();
        let (has_masses, mut layers) = (layers.masses, visibility.filter(layers));
        let note = move |velocity| layers.arrow_note(velocity, words);
        let (world, arrows) = (playback.world(), self.arrows(stage));
        // With few balls, draw arrows at the same scale as in Build mode. The stage's own scale suits many balls.
        let has_own_arrows = layers.velocities && (self.is_in_moving_frame() || world.ball_count() <= FEW);
        match self.mode {
            // The stage's arrows and trails belong to the frame of the box.
            _ if self.is_in_moving_frame() => {
                (layers.velocities, layers.momenta, layers.centre) = (false, false, true);
                (layers.trails, layers.ghosts) = (false, false);
            }
            Mode::Watch => layers.velocities &= !has_own_arrows,
            // Build draws its own arrows, which have grips.
            Mode::Build => (layers.velocities, layers.omits_applied_forces) = (false, true),
            Mode::Predict(_) => {
                layers = visibility.filter(Layers::default());
                layers.omits_labels = true;
            }
        }
        layers.offers_cue = matches!(self.mode, Mode::Watch) && !self.course.is_student();
        let mut builder = stage.builder(playback, layers, words);
        if layers.offers_cue && playback.rank() == Default::default() && playback.aim.is_none() {
            draw_invitation(&mut builder, world, words);
        }
        builder.layer();
        match &self.mode {
            Mode::Watch if has_own_arrows => {
                let drift = if self.is_in_moving_frame() { centre_of_mass(world)[1] } else { DVec2::ZERO };
                draw_velocities(&mut builder, &arrows, world, drift, note);
            }
            Mode::Watch => {}
            Mode::Build => {
                draw_velocities(&mut builder, &arrows, world, DVec2::ZERO, note);
                draw_handles(&mut builder, &self.editor, &arrows, words);
            }
            Mode::Predict(prediction) => prediction.draw(&mut builder, &arrows, words),
        }
        if self.is_in_moving_frame() {
            draw_frame_caption(&mut builder, world, words);
        }
        if has_masses && !visibility.shows_dynamics {
            draw_known_masses(&mut builder, stage, world, visibility, words);
        }
        builder.layer();
        let additions = self.editor.additions();
        additions.data.iter().for_each(|tracks| tracks.draw(&mut builder, stage.camera(), world));
        additions.instruments.draw(&mut builder, stage.camera(), world, words);
        builder.finish()
    }

    /// Whether there is something to drag within `reach` pixels of `pixel`.
    pub fn can_take(&self, stage: &Stage, pixel: DVec2, reach: f64) -> bool {
        self.under(stage, pixel, reach).is_some()
    }

    /// Whether an instrument has a point near `pixel`. Instruments lie over all else.
    pub fn has_instrument_at(&self, stage: &Stage, pixel: DVec2, reach: f64) -> bool {
        matches!(self.under(stage, pixel, reach), Some(Held::Instrument(_)))
    }

    /// Drags the held point of an instrument to `pixel`. Returns false if no instrument is held.
    pub fn drag_instrument(&mut self, stage: &Stage, world: &World, pixel: DVec2) -> bool {
        let Some(Held::Instrument(held)) = self.held else { return false };
        self.editor.change_additions(Some("instrument"), |additions| {
            additions.instruments.drag(held, stage.camera(), pixel, world)
        });
        true
    }

    /// Starts to drag the instrument, part or guess at `pixel`, and selects a part. Returns false if none is there.
    pub fn take(&mut self, stage: &Stage, pixel: DVec2, reach: f64) -> bool {
        self.hold(self.under(stage, pixel, reach))
    }

    /// Like [`Bench::take`] in [`Mode::Build`], but also finds balls where the run has moved them to in `world`.
    pub fn take_from_run(&mut self, stage: &Stage, world: &World, pixel: DVec2, reach: f64) -> bool {
        if self.has_instrument_at(stage, pixel, reach) {
            return self.take(stage, pixel, reach);
        }
        let arrows = self.arrows(stage);
        let moved = Drag::of_moved_ball(world, &arrows, pixel, reach);
        self.hold(moved.or_else(|| Drag::at(&self.editor, &arrows, pixel, reach)).map(Held::Part))
    }

    fn hold(&mut self, held: Option<Held>) -> bool {
        self.held = held;
        if let Some(Held::Part(drag)) = self.held {
            self.editor.select(Some(drag.part()));
        }
        self.held.is_some()
    }

    /// Drags the held part or guess to `pixel`.
    pub fn drag(&mut self, stage: &Stage, pixel: DVec2) {
        let arrows = self.arrows(stage);
        match (&mut self.held, &mut self.mode) {
            (Some(Held::Part(drag)), Mode::Build) => drag.follow(&mut self.editor, &arrows, pixel),
            (Some(Held::Guess(index)), Mode::Predict(prediction)) => prediction.drag(*index, &arrows, pixel),
            _ => {}
        }
    }

    /// Ends a drag.
    pub fn let_go(&mut self) {
        self.held = None;
        self.editor.end_gesture();
    }

    /// Moves the selected part one step along `direction`, or a tenth of one.
    pub fn nudge(&mut self, stage: &Stage, direction: DVec2, is_fine: bool) -> Result<(), Problem> {
        let arrows = self.arrows(stage);
        Drag::nudge(&mut self.editor, &arrows, direction, is_fine)
    }

    fn is_in_moving_frame(&self) -> bool {
        self.follows_centre && matches!(self.mode, Mode::Watch) && self.course.visibility().shows_dynamics
    }

    fn under(&self, stage: &Stage, pixel: DVec2, reach: f64) -> Option<Held> {
        if let Some(point) = self.editor.additions().instruments.at(stage.camera(), pixel, reach) {
            return Some(Held::Instrument(point));
        }
        match &self.mode {
            Mode::Watch => None,
            Mode::Build => Drag::at(&self.editor, &self.arrows(stage), pixel, reach).map(Held::Part),
            Mode::Predict(prediction) => prediction.at(&self.arrows(stage), pixel, reach).map(Held::Guess),
        }
    }

    fn arrows(&self, stage: &Stage) -> Arrows {
        let (camera, size) = (stage.camera(), self.viewport.size());
        match &self.mode {
            Mode::Predict(prediction) => prediction.arrows(camera, size),
            _ => {
                let length = ARROW_LENGTH * size.min_element();
                Arrows { force_scale: length / self.force, ..Arrows::new(camera, length / self.speed) }
            }
        }
    }
}

/// The position and the velocity of the centre of mass.
fn centre_of_mass(world: &World) -> [DVec2; 2] {
    let centre = carom_draw::quantity::centre_of_mass(&world.balls());
    centre.map_or([DVec2::ZERO; 2], |centre| [centre.position.into(), centre.velocity.into()])
}

/// Draws a caption that says the view moves with the centre of mass. The readout and graphs stay in the box's frame.
fn draw_frame_caption(builder: &mut PictureBuilder, world: &World, words: &Words) {
    let velocity = words.pair(cleaned_vector(centre_of_mass(world)[1], typical_speed(world)), 3);
    let mut label = Label::new(words.say("view.moving", &[("velocity", &velocity)]), 12.0, Ink::Text).bold();
    label.halo = 4.0;
    builder.label(label.centred_on(DVec2::new(builder.size().x / 2.0, 28.0)));
}

/// Tells the reader, before a run begins, that a ball can be struck or thrown.
fn draw_invitation(builder: &mut PictureBuilder, world: &World, words: &Words) {
    let key = match cue_ball(world) {
        Some(_) => "view.invite_cue",
        None if world.scene().throwable && world.ball_count() > 0 => "view.invite_throw",
        None => return,
    };
    let near_the_top = builder.size() * DVec2::new(0.5, 0.14);
    builder.note_on_plate(Label::new(words.get(key), 12.0, Ink::Text), near_the_top, DVec2::Y);
}

/// How many balls, counted from the first, get arrows and mass labels. Among many, only the listed balls do.
fn labelled(world: &World) -> usize {
    if world.ball_count() <= FEW { FEW } else { listed_count(world) }
}

/// Draws the layer of masses, with a question mark for each that a lesson hides.
fn draw_known_masses(
    builder: &mut PictureBuilder,
    stage: &Stage,
    world: &World,
    visibility: &Visibility,
    words: &Words,
) {
    for (ball, state) in world.iter_balls().enumerate().take(labelled(world).min(FEW)) {
        let mass =
            if visibility.hides_mass(world, ball) { "?".to_owned() } else { words.rounded(state.mass, 4) };
        let top = stage.camera().pixel(DVec2::from(state.position) + DVec2::Y * state.radius);
        builder.note(Label::new(with_unit(&mass, "kg"), 12.0, Ink::Text), top, DVec2::NEG_Y);
    }
}

/// Draws the balls' velocities as they are seen from a frame that moves at `drift`.
fn draw_velocities(
    builder: &mut PictureBuilder,
    arrows: &Arrows,
    world: &World,
    drift: DVec2,
    note: impl Fn(DVec2) -> String,
) {
    let count = labelled(world);
    for ball in world.iter_balls().take(count) {
        let velocity = cleaned_vector(DVec2::from(ball.velocity) - drift, drift.length());
        if velocity != DVec2::ZERO {
            let note = (count <= FEW).then(|| note(velocity));
            let pen = Pen::line(Ink::Velocity, 2.0);
            arrows.draw(builder, ball.position.into(), ball.radius, velocity, pen, note);
        }
    }
}

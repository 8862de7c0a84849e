//! Makes a [`Picture`]: batches shapes, keeps lines inside the frame, and finds room for labels.

use glam::DVec2;

use crate::ink::Ink;
use crate::picture::{Form, Label, Pen, Picture, Shape};
use crate::placement::{CLOSE_COVERING_COST, COVERING_COST, LabelPlacer, clipped};

/// How many of the latest shapes are searched for one with the same form and pen, which a new item can join.
const OPEN_SHAPES: usize = 32;
/// The shortest arrow that is drawn, in pixels. A shorter one would be a smudge with no direction.
const SHORTEST_ARROW: f64 = 2.0;
/// The width of the background-coloured outline around a note's letters, in pixels.
const HALO: f64 = 3.5;
/// The margin of the filled rectangle behind a note, in pixels.
const PLATE_RIM: f64 = 2.0;

pub struct PictureBuilder {
    picture: Picture,
    /// The index of the current layer's first shape. No items are added to earlier shapes.
    layer_start: usize,
    /// Knows the lines, balls and labels that a new label should not cover.
    pub(crate) placer: LabelPlacer,
    notes: Vec<Note>,
}

/// A label whose position is chosen once everything else is drawn.
struct Note {
    label: Label,
    anchor: DVec2,
    /// The preferred direction from the anchor to the label.
    direction: DVec2,
    has_plate: bool,
    /// The penalty for covering a line or a ball, in pixels of distance from the anchor.
    covering_cost: f64,
}

impl PictureBuilder {
    pub fn new(size: DVec2) -> Self {
        let picture = Picture { width: size.x, height: size.y, ..Picture::default() };
        Self { picture, layer_start: 0, placer: LabelPlacer::new(size), notes: Vec::new() }
    }

    pub fn size(&self) -> DVec2 {
        DVec2::new(self.picture.width, self.picture.height)
    }

    /// Starts a layer, which lies over all that came before. Within a layer, shapes may be drawn in any order.
    pub fn layer(&mut self) {
        self.layer_start = self.picture.shapes.len();
    }

    pub fn disc(&mut self, centre: DVec2, radius: f64, pen: Pen) {
        let is_inside =
            (0.0..=self.picture.width).contains(&centre.x) && (0.0..=self.picture.height).contains(&centre.y);
        if is_inside || centre.clamp(DVec2::ZERO, self.size()).distance_squared(centre) <= radius * radius {
            self.numbers_of(Form::Discs, pen).extend_from_slice(&[
                centre.x as f32,
                centre.y as f32,
                radius as f32,
            ]);
        }
    }

    pub fn line(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        if let Some([from, to]) = clipped([from, to], [DVec2::ZERO, self.size()]) {
            self.add(Form::Segments, pen, &[from.x, from.y, to.x, to.y]);
        }
    }

    /// An upright rectangle between two opposite corners, for a pen that fills.
    pub fn rectangle(&mut self, [a, b]: [DVec2; 2], pen: Pen) {
        self.add(Form::Triangles, pen, &[a.x, a.y, b.x, a.y, b.x, b.y, a.x, a.y, b.x, b.y, a.x, b.y]);
    }

    /// Starts a layer on a sheet of paper between two corners. Shapes under it show faintly, labels go, and notes avoid it.
    pub(crate) fn plate(&mut self, corners @ [low, high]: [DVec2; 2]) {
        self.layer();
        self.rectangle(corners, Pen::fill(Ink::Paper).faded(0.85));
        self.curve(&[low, low.with_x(high.x), high, high.with_x(low.x), low], Pen::line(Ink::Grid, 1.0));
        let is_clear = |[from, to]: [DVec2; 2]| from.cmpge(high).any() || to.cmple(low).any();
        self.picture.labels.retain(|label| is_clear(label.bounds().map(DVec2::from)));
        self.placer.add_area(corners);
        self.layer();
    }

    /// A triangle, for a pen that fills.
    pub fn triangle(&mut self, [a, b, c]: [DVec2; 3], pen: Pen) {
        if [a, b, c].iter().any(|corner| corner.clamp(DVec2::ZERO, self.size()) == *corner) {
            self.add(Form::Triangles, pen, &[a.x, a.y, b.x, b.y, c.x, c.y]);
        }
    }

    /// A convex polygon, for a pen that fills.
    pub(crate) fn polygon(&mut self, corners: &[DVec2], pen: Pen) {
        for pair in corners[1..].windows(2) {
            self.add(
                Form::Triangles,
                pen,
                &[corners[0].x, corners[0].y, pair[0].x, pair[0].y, pair[1].x, pair[1].y],
            );
        }
    }

    /// A line through `points`, broken where it leaves the frame.
    pub fn curve(&mut self, points: &[DVec2], pen: Pen) {
        let size = self.size();
        let is_outside = |point: &DVec2| point.clamp(DVec2::ZERO, size) != *point;
        for part in points.split(is_outside).filter(|part| part.len() > 1) {
            let numbers = part.iter().flat_map(|point| [point.x as f32, point.y as f32]).collect();
            self.picture.shapes.push(Shape { form: Form::Curve, pen, numbers });
        }
    }

    /// Draws an arrow and returns its tip, which stops at the frame. An arrow too short to see is left out.
    pub fn arrow(&mut self, from: DVec2, to: DVec2, pen: Pen) -> DVec2 {
        let Some([from, tip]) = clipped([from, to], [DVec2::ONE, self.size() - 1.0]) else { return from };
        let length = from.distance(tip);
        if length >= SHORTEST_ARROW {
            let head = (tip - from) / length * (4.0 + 3.0 * pen.width).min(length);
            let (neck, wing) = (tip - head, head.perp() * 0.42);
            let (left, right) = (neck + wing, neck - wing);
            self.line(from, neck, pen.with_width(pen.width.min(head.length() / 2.0)));
            self.add(Form::Triangles, Pen::fill(pen.ink), &[tip.x, tip.y, left.x, left.y, right.x, right.y]);
            self.placer.add_line([from, tip]);
        }
        tip
    }

    /// Draws a line that labels will avoid.
    pub fn marked_line(&mut self, from: DVec2, to: DVec2, pen: Pen) {
        self.line(from, to, pen);
        self.placer.add_line([from, to]);
    }

    /// A solid surface, hatched on the side that `inward` points to.
    pub fn surface(&mut self, from: DVec2, to: DVec2, inward: DVec2) {
        const HATCH_SPACING: f64 = 9.0;
        let Some([from, to]) = clipped([from, to], [DVec2::ZERO, self.size()]) else { return };
        let (length, along) = (from.distance(to), (to - from).normalize_or_zero());
        for step in 1..=(length / HATCH_SPACING) as u32 {
            let foot = from + along * (f64::from(step) * HATCH_SPACING);
            self.line(foot, foot + (inward - along) * 5.0, Pen::line(Ink::Wall, 1.0).faded(0.6));
        }
        self.placer.add_line([from, to].map(|end| end + inward * 5.0));
        self.marked_line(from, to, Pen::line(Ink::Wall, 2.0));
    }

    /// The sign for a centre of mass: a cross in a circle.
    pub fn centre_of_mass(&mut self, centre: DVec2, radius: f64) {
        self.disc(centre, radius, Pen::fill(Ink::Paper));
        self.disc(centre, radius, Pen::line(Ink::Text, 1.5));
        for arm in [DVec2::X * radius, DVec2::Y * radius] {
            self.marked_line(centre - arm, centre + arm, Pen::line(Ink::Text, 1.5));
        }
    }

    /// Draws a circle that labels will avoid.
    pub fn marked_circle(&mut self, centre: DVec2, radius: f64, pen: Pen) {
        self.disc(centre, radius, pen);
        self.placer.add_circle(centre, radius);
    }

    /// Adds a label at its own position.
    pub fn label(&mut self, label: Label) {
        self.placer.add_label(&label);
        self.picture.labels.push(label);
    }

    /// Adds a label that [`Self::finish`] places as near to `anchor` as it can, preferably towards `direction`.
    pub fn note(&mut self, label: Label, anchor: DVec2, direction: DVec2) {
        self.notes.push(Note { label, anchor, direction, has_plate: false, covering_cost: COVERING_COST });
    }

    /// Adds a [note](Self::note) that would rather cover a line than move far from its `anchor`.
    pub(crate) fn close_note(&mut self, label: Label, anchor: DVec2, direction: DVec2) {
        self.notes.push(Note {
            label,
            anchor,
            direction,
            has_plate: false,
            covering_cost: CLOSE_COVERING_COST,
        });
    }

    /// Adds a [close note](Self::close_note) that names the arrow with this `tip`.
    pub(crate) fn name_arrow(&mut self, label: Label, tip: DVec2, direction: DVec2) {
        self.placer.add_tip(tip);
        self.close_note(label, tip, direction);
    }

    /// Adds a [note](Self::note) on a background-coloured rectangle, which keeps it legible over many balls.
    pub fn note_on_plate(&mut self, label: Label, anchor: DVec2, direction: DVec2) {
        self.notes.push(Note { label, anchor, direction, has_plate: true, covering_cost: COVERING_COST });
    }

    pub fn finish(mut self) -> Picture {
        self.layer();
        let size = self.size();
        self.notes.retain(|note| note.anchor.clamp(DVec2::ZERO, size) == note.anchor);
        for Note { label, anchor, direction, has_plate, covering_cost } in std::mem::take(&mut self.notes) {
            let direction = direction.normalize_or(DVec2::NEG_Y);
            let Some(spot) = self.placer.find_room(label.extent(), anchor, direction, covering_cost) else {
                continue;
            };
            if let Some(end) = spot.leader_end {
                self.marked_line(anchor, end, Pen::line(label.ink, 0.75).faded(0.7));
            }
            if has_plate {
                let half = label.extent() / 2.0 + PLATE_RIM;
                self.rectangle([spot.middle - half, spot.middle + half], Pen::fill(Ink::Paper));
            }
            self.label(Label { halo: HALO, ..label.centred_on(spot.middle) });
        }
        self.picture
    }

    fn add(&mut self, form: Form, pen: Pen, numbers: &[f64]) {
        self.numbers_of(form, pen).extend(numbers.iter().map(|&number| number as f32));
    }

    /// The numbers of the shape that an item with this form and pen joins. It is a new one if the layer has none open.
    fn numbers_of(&mut self, form: Form, pen: Pen) -> &mut Vec<f32> {
        let shapes = &mut self.picture.shapes;
        let first_open = self.layer_start.max(shapes.len().saturating_sub(OPEN_SHAPES));
        let open = shapes[first_open..].iter().rposition(|shape| shape.pen == pen && shape.form == form);
        let index = open.map_or(shapes.len(), |index| first_open + index);
        if open.is_none() {
            shapes.push(Shape { form, pen, numbers: Vec::new() });
        }
        &mut shapes[index].numbers
    }
}

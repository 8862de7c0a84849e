//! A burst: each ball gains the velocity k r, where r is its position from the centre of mass.

use glam::DVec2;

use super::bars::{Bars, Group};
use super::bodies::{AFTER, BEFORE, MovableBall, RigidBody};
use super::contact::{Contact, Partner};
use super::panel::Panel;
use super::participants::Participants;
use super::sketch::Item;
use super::step::{Figure, Step, largest_first, listed, written_sum};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::text_metrics::shortened;
use crate::words::{cleaned, cleaned_vector};

/// The chart has room for this many pairs of bars.
const MOST_CHARTED: usize = 4;
/// The tolerance, as a fraction of the top speed, within which a ball's velocity must match the free burst's formula.
const UNHINDERED: f64 = 1e-9;

/// Returns the steps that explain a burst. `energy` is the energy that the scene gives it.
pub fn steps(participants: &Participants, energy: f64) -> Vec<Step> {
    let (words, contacts) = (participants.words, &participants.contacts);
    let values = [("energy", &*words.number(energy))];
    let state = |key: &str, moment: usize| {
        let motions = participants.motions(moment);
        let mut panel = Panel::in_motion(participants, &motions);
        panel.list_bodies(&participants.bodies, &motions, moment);
        panel.finish(key, &values)
    };
    if contacts.iter().all(|contact| contact.impulse == 0.0) {
        return vec![state(if energy > 0.0 { "burst.stuck" } else { "burst.empty" }, BEFORE)];
    }
    let before = state("burst.before", BEFORE);
    if let Some(burst) = FreeBurst::new(participants) {
        let after = state("burst.after", AFTER);
        return vec![before, burst.rate(energy), burst.kicks(), after, burst.shares(energy)];
    }
    // Joints to other bodies make the free burst's formula invalid, so only the impulses are listed.
    let mut hindered = with_impulses(participants);
    let entry = |contact: &Contact| {
        let impulse = words.vector(-contact.normal * contact.impulse);
        let values = [("name", &*contact.names[0]), ("impulse", &impulse)];
        (contact.impulse, words.say("line.burst.impulse", &values))
    };
    let shown = hindered.list("line.more_balls", contacts.iter().map(entry));
    hindered.mark(shown.into_iter().map(|contact| contacts[contact].ball));
    vec![before, hindered.finish("burst.hindered", &values), state("burst.passed_on", AFTER)]
}

/// Shows the centre of the burst, and the impulse on each ball.
fn with_impulses<'a>(participants: &'a Participants) -> Panel<'a> {
    let (mut panel, has_numbers) = (Panel::new(participants), participants.has_numbers());
    let strongest = participants.contacts.iter().map(|contact| contact.impulse).fold(0.0, f64::max);
    for contact in &participants.contacts {
        if let Partner::Burst(centre) = contact.partner
            && contact.ball == participants.contacts[0].ball
        {
            panel.add(Item::Star(centre));
        }
        let impulse = cleaned(contact.impulse, strongest);
        let label = has_numbers.then(|| participants.words.say_brief("picture.impulse", impulse));
        let vector = contact.normal * (-1.5 * participants.arrow_unit() * impulse / strongest);
        let pen = Pen::line(Ink::Impulse, if has_numbers { 3.0 } else { 1.5 });
        panel.arrow(participants.balls[contact.ball].position, vector, pen, label);
    }
    panel
}

/// A burst whose balls are tied to nothing else, so that the textbook's formula holds.
pub struct FreeBurst<'a> {
    participants: &'a Participants<'a>,
    /// All the burst's balls, taken as one body.
    whole: RigidBody,
    /// The velocity of their centre of mass.
    drift: DVec2,
    /// The factor k.
    rate: f64,
    /// S = Σ m r².
    spread: f64,
}

impl<'a> FreeBurst<'a> {
    /// Finds k from the impulses. Returns `None` if the balls' velocities do not follow the formula.
    pub fn new(participants: &'a Participants<'a>) -> Option<Self> {
        let (balls, contacts) = (&participants.balls, &participants.contacts);
        if balls.len() < 2 || contacts.len() != balls.len() {
            return None;
        }
        let whole = participants.whole();
        let arm = |ball: &MovableBall| ball.position - whole.centre;
        let spread: f64 = balls.iter().map(|ball| ball.mass * arm(ball).length_squared()).sum();
        let moments = contacts.iter().map(|contact| contact.impulse * arm(&balls[contact.ball]).length());
        let rate = moments.sum::<f64>() / spread;
        let miss = |ball: &MovableBall| ball.after.distance(ball.before + arm(ball) * rate);
        let drift = participants.motion_of(&whole, BEFORE).velocity;
        let is_free = balls.iter().all(|ball| miss(ball) <= UNHINDERED * participants.top_speed);
        is_free.then_some(Self { participants, whole, drift, rate, spread })
    }

    /// The vector r from the centre of mass to `ball`.
    fn arm(&self, ball: &MovableBall) -> DVec2 {
        cleaned_vector(ball.position - self.whole.centre, self.whole.reach)
    }

    /// Lists and marks the balls. `entry` returns a ball's line of text, and the magnitude by which it is ranked.
    fn list_balls(&self, panel: &mut Panel, entry: impl Fn(&MovableBall) -> (f64, String)) {
        let shown = panel.list("line.more_balls", self.participants.balls.iter().map(entry));
        panel.mark(shown);
    }

    /// The step that derives k. The kinetic energy rises by B k + ½ S k², with B = Σ m v·r.
    fn rate(&self, energy: f64) -> Step {
        let Participants { words, balls, top_speed, .. } = self.participants;
        let mut panel = Panel::new(self.participants);
        for arm in balls.iter().map(|ball| self.arm(ball)) {
            let is_labelled = self.participants.has_numbers() && arm != DVec2::ZERO;
            let label = is_labelled.then(|| words.say_brief("picture.distance", arm.length()));
            panel.arrow(self.whole.centre, arm, Pen::line(Ink::Axis, 1.5), label);
        }
        panel.add(Item::CentreOfMass(self.whole.centre));
        self.list_balls(&mut panel, |ball| {
            let values = [("name", &*ball.name), ("arm", &words.vector(self.arm(ball)))];
            (self.arm(ball).length(), words.say("line.burst.arm", &values))
        });
        let term = |ball: &MovableBall| {
            format!("{} × {}²", words.operand(ball.mass), words.operand(self.arm(ball).length()))
        };
        let parting = balls.iter().map(|ball| ball.mass * (ball.before - self.drift).dot(self.arm(ball)));
        let parting = cleaned(parting.sum(), (self.spread * self.whole.mass).sqrt() * top_speed);
        let values = [
            ("terms", &*written_sum(balls.iter().map(term), "Σ m r²")),
            ("spread", &words.number(self.spread)),
            ("divisor", &words.operand(self.spread)),
            ("parting", &words.number(parting)),
            ("energy", &words.operand(energy)),
            ("rate", &words.number(self.rate)),
        ];
        if parting == 0.0 {
            panel.say(&["line.burst.spread", "line.burst.rate"], &values);
            panel.finish("burst.rate", &[])
        } else {
            panel.say(&["line.burst.spread", "line.burst.parting", "line.burst.root"], &values);
            panel.finish("burst.rate_in_motion", &[])
        }
    }

    fn kicks(&self) -> Step {
        let (words, mut panel) = (self.participants.words, with_impulses(self.participants));
        self.list_balls(&mut panel, |ball| {
            let kick = self.arm(ball) * self.rate;
            let impulse = ball.mass * kick.length();
            let values =
                [("name", &*ball.name), ("kick", &words.vector(kick)), ("impulse", &words.number(impulse))];
            (impulse, words.say("line.burst.kick", &values))
        });
        panel.finish("burst.kicks", &[])
    }

    /// The step with each ball's kinetic energy in the centre-of-mass frame, which is the same for every observer.
    fn shares(&self, energy: f64) -> Step {
        let Participants { words, balls, top_speed, .. } = self.participants;
        let energies = |ball: &MovableBall| {
            let relative = |velocity: DVec2| cleaned_vector(velocity - self.drift, *top_speed);
            [ball.before, ball.after].map(|velocity| 0.5 * ball.mass * relative(velocity).length_squared())
        };
        let entry = |ball: &MovableBall| {
            let [before, after] = energies(ball);
            let gain = cleaned(after - before, after);
            let percent = words.brief(100.0 * gain / energy);
            let values = [("name", &*ball.name), ("gain", &words.number(gain)), ("percent", &percent)];
            (gain.abs(), words.say("line.burst.share", &values))
        };
        let (_, lines) = listed(words, "line.more_balls", balls.iter().map(entry));

        let mut charted: Vec<_> = balls.iter().map(|ball| (shortened(&ball.name), energies(ball))).collect();
        if charted.len() > MOST_CHARTED {
            charted.sort_by_cached_key(|&(_, [_, after])| largest_first(after));
            let others = charted.split_off(MOST_CHARTED - 1);
            let sums = [BEFORE, AFTER].map(|moment| others.iter().map(|other| other.1[moment]).sum());
            charted.push((words.say_one("picture.others", &others.len().to_string()), sums));
        }
        let all: Vec<f64> = charted.iter().flat_map(|entry| entry.1).collect();
        let groups = charted.iter().map(|(name, energies)| {
            Group::new(&words.say_one("picture.share", name), Ink::Velocity, *energies, &all, words)
        });
        let bars = Figure::Bars(Bars::new(words, groups.collect()));
        let mut step = Step::new(words, "burst.shares", &[("energy", &words.number(energy))], lines, bars);
        step.remark_if(balls.len() == 2, words.get("remark.two_shares"));
        step
    }
}

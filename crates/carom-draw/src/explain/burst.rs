//! A burst: each ball gains k (p − c), and the energy is shared out.

use glam::DVec2;

use super::bars::{Bars, Group};
use super::bodies::{MovableBall, RigidBody};
use super::motion;
use super::participants::{Contact, Participants, Partner};
use super::sketch::{Item, Sketch};
use super::step::{Figure, Step};
use crate::ink::Ink;
use crate::picture::Pen;
use crate::text_metrics::shortened;
use crate::words::{cleaned, cleaned_vector};

/// The chart has room for this many pairs of bars.
const CHARTED: usize = 4;
/// A velocity within this share of the top speed of the plain formula's has been left alone by any joint.
const UNHINDERED: f64 = 1e-9;

/// `energy` is the scene's for this burst.
pub fn steps(participants: &Participants, energy: f64) -> Vec<Step> {
    let words = participants.words;
    let values = [("energy", &*words.number(energy))];
    let moment = |key: &str, moment: usize, line: fn(&Participants, &RigidBody, _) -> String| {
        let motions = participants.motions(moment);
        let mut sketch = motion::sketch(participants, &motions);
        let lines = motion::body_lines(participants, &mut sketch, (&participants.bodies, &motions), line);
        Step::new(words, key, &values, lines, Figure::Close(sketch))
    };
    if participants.contacts.iter().all(|contact| contact.impulse == 0.0) {
        return vec![moment(if energy > 0.0 { "burst.stuck" } else { "burst.empty" }, 0, motion::state_line)];
    }
    let before = moment("burst.before", 0, motion::state_line);
    match FreeBurst::new(participants, energy) {
        Some(burst) => vec![
            before,
            burst.rate(),
            burst.kicks(),
            moment("burst.after", 1, motion::velocity_line),
            burst.shares(),
        ],
        None => {
            vec![before, hindered(participants, &values), moment("burst.passed_on", 1, motion::velocity_line)]
        }
    }
}

/// Whether the burst's balls are tied to nothing else, so that the textbook's formula holds.
pub fn is_free(participants: &Participants) -> bool {
    FreeBurst::new(participants, 0.0).is_some()
}

/// The impulses, where joints to other things change what they do.
fn hindered(participants: &Participants, values: &[(&str, &str)]) -> Step {
    let words = participants.words;
    let mut sketch = impulse_sketch(participants);
    let entry = |contact: &Contact| {
        let values =
            [("name", &*contact.names[0]), ("impulse", &words.vector(-contact.normal * contact.impulse))];
        (contact.impulse, words.say("line.burst.impulse", &values))
    };
    let (shown, lines) = motion::listed(words, "line.more_balls", participants.contacts.iter().map(entry));
    participants.mark(&mut sketch, shown.into_iter().map(|contact| participants.contacts[contact].ball));
    Step::new(words, "burst.hindered", values, lines, Figure::Close(sketch))
}

fn impulse_sketch(participants: &Participants) -> Sketch {
    let (words, mut sketch) = (participants.words, participants.sketch(|_| DVec2::ZERO));
    let strongest = participants.contacts.iter().map(|contact| contact.impulse).fold(0.0, f64::max);
    for contact in &participants.contacts {
        if let Partner::Burst(centre) = contact.partner
            && contact.ball == participants.contacts[0].ball
        {
            sketch.add(Item::Star(centre));
        }
        let impulse = cleaned(contact.impulse, strongest);
        let label = participants
            .has_numbers()
            .then(|| words.say("picture.impulse", &[("impulse", &words.brief(impulse))]));
        let vector = contact.normal * (-1.5 * participants.arrow_unit() * impulse / strongest);
        let pen = Pen::line(Ink::Impulse, if participants.has_numbers() { 3.0 } else { 1.5 });
        sketch.add(Item::Arrow { from: participants.balls[contact.ball].position, vector, pen, label });
    }
    sketch
}

struct FreeBurst<'a> {
    participants: &'a Participants<'a>,
    /// All its balls as one, and the velocity of their centre of mass.
    whole: RigidBody,
    drift: DVec2,
    energy: f64,
    /// k.
    rate: f64,
    /// S = Σ m r².
    spread: f64,
}

impl<'a> FreeBurst<'a> {
    fn new(participants: &'a Participants<'a>, energy: f64) -> Option<Self> {
        let balls = &participants.balls;
        if balls.len() < 2 || participants.contacts.len() != balls.len() {
            return None;
        }
        let whole = RigidBody::of((0..balls.len()).collect(), balls, participants.words);
        let arm = |ball: &MovableBall| ball.position - whole.centre;
        let spread: f64 = balls.iter().map(|ball| ball.mass * arm(ball).length_squared()).sum();
        let rate = participants
            .contacts
            .iter()
            .map(|contact| contact.impulse * arm(&balls[contact.ball]).length())
            .sum::<f64>()
            / spread;
        let miss = |ball: &MovableBall| ball.after.distance(ball.before + arm(ball) * rate);
        let drift = whole.motion(balls, &participants.ball_motions(0)).velocity;
        let is_free = balls.iter().all(|ball| miss(ball) <= UNHINDERED * participants.top_speed);
        is_free.then_some(Self { participants, whole, drift, energy, rate, spread })
    }

    /// r = p − c.
    fn arm(&self, ball: &MovableBall) -> DVec2 {
        cleaned_vector(ball.position - self.whole.centre, self.whole.reach)
    }

    /// The lines of `entry` for each ball, or for those with the largest magnitudes, which are marked in `sketch`.
    fn lines(&self, sketch: &mut Sketch, entry: impl Fn(&MovableBall) -> (f64, String)) -> Vec<String> {
        let participants = self.participants;
        let (shown, lines) =
            motion::listed(participants.words, "line.more_balls", participants.balls.iter().map(entry));
        participants.mark(sketch, shown);
        lines
    }

    /// The kinetic energy rises by B k + ½ S k², with B = Σ m v·r.
    fn rate(&self) -> Step {
        let (participants, words) = (self.participants, self.participants.words);
        let mut sketch = participants.sketch(|_| DVec2::ZERO);
        for ball in &participants.balls {
            let (from, vector) = (self.whole.centre, self.arm(ball));
            let label = (participants.has_numbers() && vector != DVec2::ZERO)
                .then(|| words.say("picture.distance", &[("distance", &words.brief(vector.length()))]));
            sketch.add(Item::Arrow { from, vector, pen: Pen::line(Ink::Axis, 1.5), label });
        }
        sketch.add(Item::CentreOfMass(self.whole.centre));
        let mut lines = self.lines(&mut sketch, |ball| {
            let values = [("name", &*ball.name), ("arm", &words.vector(self.arm(ball)))];
            (self.arm(ball).length(), words.say("line.burst.arm", &values))
        });
        let terms = participants.balls.iter().map(|ball| {
            format!("{} × {}²", words.operand(ball.mass), words.operand(self.arm(ball).length()))
        });
        let parting =
            participants.balls.iter().map(|ball| ball.mass * (ball.before - self.drift).dot(self.arm(ball)));
        let parting = cleaned(parting.sum(), (self.spread * self.whole.mass).sqrt() * participants.top_speed);
        let values = [
            ("terms", &*motion::written_sum(terms).unwrap_or("Σ m r²".to_owned())),
            ("spread", &words.number(self.spread)),
            ("divisor", &words.operand(self.spread)),
            ("parting", &words.number(parting)),
            ("energy", &words.operand(self.energy)),
            ("rate", &words.number(self.rate)),
        ];
        let (key, keys): (_, &[_]) = if parting == 0.0 {
            ("burst.rate", &["line.burst.spread", "line.burst.rate"])
        } else {
            ("burst.rate_in_motion", &["line.burst.spread", "line.burst.parting", "line.burst.root"])
        };
        lines.extend(keys.iter().map(|key| words.say(key, &values)));
        Step::new(words, key, &[], lines, Figure::Close(sketch))
    }

    fn kicks(&self) -> Step {
        let (words, mut sketch) = (self.participants.words, impulse_sketch(self.participants));
        let lines = self.lines(&mut sketch, |ball| {
            let kick = self.arm(ball) * self.rate;
            let values = [
                ("name", &*ball.name),
                ("kick", &words.vector(kick)),
                ("impulse", &words.number(ball.mass * kick.length())),
            ];
            (ball.mass * kick.length(), words.say("line.burst.kick", &values))
        });
        Step::new(words, "burst.kicks", &[], lines, Figure::Close(sketch))
    }

    /// Each ball's energy of flight as seen from the centre of mass, which is the same to every observer.
    fn shares(&self) -> Step {
        let (words, balls) = (self.participants.words, &self.participants.balls);
        let energies = |ball: &MovableBall| {
            let relative =
                |velocity: DVec2| cleaned_vector(velocity - self.drift, self.participants.top_speed);
            [ball.before, ball.after].map(|velocity| 0.5 * ball.mass * relative(velocity).length_squared())
        };
        let entry = |ball: &MovableBall| {
            let [before, after] = energies(ball);
            let gain = cleaned(after - before, after);
            let values = [
                ("name", &*ball.name),
                ("gain", &words.number(gain)),
                ("percent", &words.brief(100.0 * gain / self.energy)),
            ];
            (gain.abs(), words.say("line.burst.share", &values))
        };
        let (_, lines) = motion::listed(words, "line.more_balls", balls.iter().map(entry));

        let mut charted: Vec<(String, [f64; 2])> =
            balls.iter().map(|ball| (shortened(&ball.name), energies(ball))).collect();
        if charted.len() > CHARTED {
            charted.sort_by_cached_key(|&(_, [_, after])| motion::largest_first(after));
            let others = charted.split_off(CHARTED - 1);
            let name = words.say("picture.others", &[("count", &others.len().to_string())]);
            charted.push((name, [0, 1].map(|moment| others.iter().map(|other| other.1[moment]).sum())));
        }
        let most = charted.iter().flat_map(|entry| entry.1).fold(f64::MIN_POSITIVE, f64::max);
        let group = |(name, energies): (String, [f64; 2])| Group {
            heading: words.say("picture.share", &[("name", &name)]),
            ink: Ink::Velocity,
            zero: 0.0,
            bars: energies.map(|energy| (words.number(energy), energy / most)),
        };
        let bars = Bars::new(words, charted.into_iter().map(group).collect());
        let remark = (balls.len() == 2).then(|| words.get("remark.two_shares").to_owned());
        Step::new(words, "burst.shares", &[("energy", &words.number(self.energy))], lines, Figure::Bars(bars))
            .with_remark(remark)
    }
}

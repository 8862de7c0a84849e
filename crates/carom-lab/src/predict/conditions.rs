//! What a student must be told of an impact, besides the balls' masses and velocities.

use carom::{Body, Impact, ImpactBall, ImpactContact, ImpactKind, ImpactSide, World};
use carom_draw::Words;
use carom_draw::kit::{body_name, cleaned, cleaned_vector, welded_bodies};
use glam::DVec2;

/// The most sentences of one kind, and the most names in one sentence.
const MOST_LISTED: usize = 6;

/// An impact, and the world just after it.
pub struct Conditions<'a> {
    pub impact: &'a Impact,
    pub world: &'a World,
    pub words: &'a Words,
}

impl Conditions<'_> {
    pub fn sentences(&self) -> Vec<String> {
        let (Self { impact, words, .. }, contacts) = (self, &self.impact.contacts);
        if let Some(side) = impact.sides.iter().find(|side| side.temperature.is_some()) {
            return vec![words.say("predict.thermal", &[("name", &self.name(Body::Side(side.side)))])];
        }
        let value = |key: &str, value: f64| words.say(key, &[("value", &words.number(value))]);
        let rebounds = |contact: &&ImpactContact| !contact.welds && contact.kind() != ImpactKind::Burst;
        let bounces =
            contacts.iter().filter(rebounds).any(|contact| contact.joint.is_none() || contact.is_approaching);
        let friction = contacts.iter().filter(rebounds).map(|contact| contact.friction).fold(0.0, f64::max);
        let welds = contacts.iter().filter(|contact| contact.welds).map(|weld| {
            let [a, b] = [Body::Ball(weld.ball), weld.other].map(|body| self.name(body));
            words.say("predict.weld", &[("a", &a), ("b", &b)])
        });
        let mut sentences: Vec<String> = welds.take(MOST_LISTED).collect();
        sentences.extend(self.burst());
        sentences.extend(contacts.iter().filter_map(|contact| self.joint(contact)).take(MOST_LISTED));
        sentences.extend(self.rigid_bodies());
        sentences.extend(impact.sides.iter().flat_map(|side| self.side(side)));
        sentences.extend(contacts.iter().filter_map(|contact| self.machine(contact)).take(MOST_LISTED));
        if bounces {
            sentences.push(value("predict.restitution", impact.restitution));
        }
        if friction > 0.0 {
            sentences.push(value("predict.friction", friction));
        }
        if friction > 0.0 || !self.bodies().is_empty() {
            sentences.extend(self.blocks());
        }
        sentences.extend(self.fixed());
        sentences
    }

    /// Describes a ball's mass and velocity, and if they matter, its position, moment of inertia and spin.
    pub fn given(&self, ball: &ImpactBall, before: DVec2) -> String {
        let (words, state) = (self.words, self.world.balls()[ball.ball]);
        let is_burst = burst_of(self.impact).is_some();
        let key = if is_burst { "predict.given_in_burst" } else { "predict.given" };
        let mut given =
            words.say(key, &[("mass", &words.number(state.mass)), ("velocity", &words.pair(before, 4))]);
        let is_in_body = self.bodies().iter().any(|body| body.contains(&ball.ball));
        let position = words.pair(cleaned_vector(ball.position.into(), state.radius), 5);
        if is_in_body || is_burst {
            given = words.say("predict.given_place", &[("given", &given), ("position", &position)]);
        }
        if is_in_body && state.turns {
            let inertia = words.number(state.inertia * state.mass * state.radius * state.radius);
            let spin = words.rounded(cleaned(ball.spin_before, before.length() / state.radius), 4);
            given = words
                .say("predict.given_turning", &[("given", &given), ("inertia", &inertia), ("spin", &spin)]);
        }
        given
    }

    fn burst(&self) -> Option<String> {
        let energy = self.words.number(self.world.scene().bursts.get(burst_of(self.impact)?)?.energy);
        let members = self.impact.contacts.iter().filter(|contact| contact.kind() == ImpactKind::Burst);
        let names = self.names(members.map(|contact| Body::Ball(contact.ball)));
        Some(self.words.say("predict.burst", &[("energy", &energy), ("names", &names)]))
    }

    fn blocks(&self) -> Option<String> {
        let states = self.world.balls();
        let mut blocks = self.impact.balls.iter().filter(|ball| !states[ball.ball].turns).peekable();
        blocks.peek()?;
        let names = self.names(blocks.map(|ball| Body::Ball(ball.ball)));
        Some(self.words.say("predict.blocks", &[("names", &names)]))
    }

    /// Describes the string with this index, if it runs over pulleys. Each of its balls is pulled towards its pulley.
    fn string_over_pulleys(&self, string: usize) -> Option<String> {
        let over = &self.world.scene().strings.get(string)?.over;
        let pulleys = [*over.first()?, *over.last()?];
        let joint = self.world.joints().into_iter().find(|joint| joint.id == Some(Body::String(string)))?;
        let mut sentences = vec![self.words.get("predict.pulleys").to_owned()];
        for (end, body) in [Body::Ball(joint.ball), joint.other].into_iter().enumerate() {
            if let Body::Ball(_) = body {
                let leg = (DVec2::from(pulleys[end]) - DVec2::from(joint.ends[end])).normalize_or_zero();
                let direction = self.words.pair(cleaned_vector(leg, 1e5), 4);
                sentences.push(
                    self.words.say("predict.leg", &[("ball", &self.name(body)), ("direction", &direction)]),
                );
            }
        }
        Some(sentences.join(" "))
    }

    fn joint(&self, contact: &ImpactContact) -> Option<String> {
        if let Body::String(string) = contact.joint?
            && let Some(sentences) = self.string_over_pulleys(string)
        {
            return Some(sentences);
        }
        let key = match contact.joint? {
            Body::String(_) if contact.is_approaching => "predict.jerk",
            Body::String(_) => "predict.taut",
            _ => "predict.rod",
        };
        let far_end = match contact.other {
            ball @ Body::Ball(_) => self.name(ball),
            _ => self.words.get("predict.anchor").to_owned(),
        };
        let direction = self.words.pair(cleaned_vector(contact.normal.into(), 1e5), 4);
        let ball = self.name(Body::Ball(contact.ball));
        Some(self.words.say(key, &[("ball", &ball), ("end", &far_end), ("direction", &direction)]))
    }

    /// Tells the velocity that a moving obstacle, shear or growth adds at `contact`, if any.
    fn machine(&self, contact: &ImpactContact) -> Option<String> {
        let velocity = Some(DVec2::from(contact.surface_velocity)).filter(|&it| it != DVec2::ZERO)?;
        let velocity = self.words.pair(cleaned_vector(velocity, velocity.length()), 4);
        let [a, b] = [Body::Ball(contact.ball), contact.other].map(|body| self.name(body));
        Some(self.words.say("predict.surface", &[("a", &a), ("b", &b), ("velocity", &velocity)]))
    }

    fn side(&self, side: &ImpactSide) -> Vec<String> {
        let (words, axis) = (self.words, side.side.axis());
        let values = [
            ("name", &*self.name(Body::Side(side.side))),
            ("velocity", &words.pair(DVec2::AXES[axis] * side.before + 0.0, 4)),
            ("slide", &words.pair(DVec2::AXES[1 - axis] * side.slide + 0.0, 4)),
            ("mass", &words.number(side.mass.unwrap_or(0.0))),
        ];
        let told = [
            ("predict.piston", side.mass.is_some()),
            ("predict.driven", side.mass.is_none() && side.before != 0.0),
            ("predict.belt", side.slide != 0.0),
        ];
        told.into_iter().filter(|entry| entry.1).map(|(key, _)| words.say(key, &values)).collect()
    }

    /// A sentence for each welded body that leaves the impact, except for a pair that has only now stuck together.
    fn rigid_bodies(&self) -> Vec<String> {
        let is_told = |body: &Vec<usize>| {
            body.len() == 2
                && self.impact.contacts.iter().any(|contact| contact.welds && contact.ball == body[0])
        };
        let bodies = self.bodies().into_iter().filter(|body| !is_told(body)).take(MOST_LISTED);
        let names = bodies.map(|body| self.names(body.into_iter().map(Body::Ball)));
        names.map(|names| self.words.say("predict.rigid", &[("names", &names)])).collect()
    }

    /// The welded bodies that leave the impact.
    fn bodies(&self) -> Vec<Vec<usize>> {
        let mut bodies = welded_bodies(self.world);
        bodies.retain(|body| self.is_movable(Body::Ball(body[0])));
        bodies
    }

    fn fixed(&self) -> Option<String> {
        let touching = self.impact.contacts.iter().filter(|c| !matches!(c.kind(), ImpactKind::Burst));
        let bodies = touching.flat_map(|contact| [Body::Ball(contact.ball), contact.other]);
        let is_anchor = |body: Body| matches!(body, Body::String(_) | Body::Rod(_));
        let movers = self.world.obstacles();
        let moves = |body: Body| {
            movers.iter().any(|it| it.obstacle == body && (it.velocity, it.spin) != ([0.0; 2], 0.0))
        };
        let acts =
            |body: Body| moves(body) || self.impact.sides.iter().any(|side| body == Body::Side(side.side));
        let mut fixed: Vec<Body> =
            bodies.filter(|&body| !self.is_movable(body) && !is_anchor(body) && !acts(body)).collect();
        fixed.sort();
        fixed.dedup();
        (!fixed.is_empty())
            .then(|| self.words.say("predict.fixed", &[("names", &self.names(fixed.into_iter()))]))
    }

    fn is_movable(&self, body: Body) -> bool {
        self.impact.balls.binary_search_by_key(&body, |ball| Body::Ball(ball.ball)).is_ok()
    }

    fn name(&self, body: Body) -> String {
        body_name(self.world, body, self.words)
    }

    fn names(&self, mut bodies: impl Iterator<Item = Body>) -> String {
        let mut names: Vec<String> = bodies.by_ref().take(MOST_LISTED).map(|body| self.name(body)).collect();
        names.extend(bodies.next().map(|_| "…".to_owned()));
        names.join(", ")
    }
}

/// The index of the scene's burst that caused `impact`, if a burst did.
pub fn burst_of(impact: &Impact) -> Option<usize> {
    let mut others = impact.contacts.iter().map(|contact| contact.other);
    others.find_map(|other| if let Body::Burst(burst) = other { Some(burst) } else { None })
}

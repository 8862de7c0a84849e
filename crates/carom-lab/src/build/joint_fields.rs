//! The forms of strings, rods and bursts, whose fields name balls.

use carom_draw::kit::FEW;

use super::fields::{Field, Form, MEMBER, Section};
use crate::draft::{End, Joint};
use crate::part::{Kind, Part};

/// The most balls that a joint's lists offer. A drag reaches the others.
const OFFERED: usize = 200;

impl Form<'_> {
    pub fn of_joint(&self, joint: Joint) -> Section {
        let far_ball = if let End::Ball(ball) = joint.to { Some(ball) } else { None };
        let mut to = self.ball_choice("to", far_ball, Some(joint.ball));
        to.choices.insert(0, [String::new(), self.words.get("choice.point").to_owned()]);
        let mut fields = vec![self.ball_choice("ball", Some(joint.ball), far_ball), to];
        if far_ball.is_none() {
            fields.extend(self.section(None, &["to/0", "to/1"]).fields);
        }
        let distance = self.words.rounded(self.draft.span(joint).length(), 4);
        let placeholder = self.words.say("field.as_placed", &[("length", &distance)]);
        fields.push(Field { placeholder, ..self.labelled("length") });
        fields.extend((joint.part.kind == Kind::String).then(|| self.labelled("restitution")));
        Section { heading: None, fields }
    }

    pub fn of_burst(&self, burst: Part) -> Section {
        let (mut section, members) = (self.section(None, &["time", "energy"]), self.draft.burst_balls(burst));
        section.fields.extend(self.offered(FEW, &members[..members.len().min(FEW)]).map(|ball| Field {
            value: members.contains(&ball).to_string(),
            ..self.field(&format!("{MEMBER}{ball}"), self.ball_name(ball))
        }));
        section
    }

    /// Its values are the balls' indices. It leaves out the ball at the joint's `other` end.
    fn ball_choice(&self, key: &str, chosen: Option<usize>, other: Option<usize>) -> Field {
        let balls = self.offered(OFFERED, chosen.as_slice()).filter(|&ball| Some(ball) != other);
        Field {
            control: "choice",
            value: chosen.map_or_else(String::new, |ball| ball.to_string()),
            choices: balls.map(|ball| [ball.to_string(), self.ball_name(ball)]).collect(),
            ..self.labelled(key)
        }
    }

    /// The first `most` listed balls, and `besides`, in order.
    fn offered(&self, most: usize, besides: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let listed = 0..self.draft.count(Kind::Ball).min(most);
        listed.chain(besides.iter().copied()).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    fn ball_name(&self, ball: usize) -> String {
        Kind::Ball.named_part(&self.draft.name(Part::ball(ball)), self.words)
    }
}

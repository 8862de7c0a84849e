//! The forms of joints and bursts, whose fields name balls.

use carom::scene::keys::{Key, Part};
use carom_draw::kit::{FEW, part_label};

use super::fields::{Field, Forms, MEMBER};
use super::pulleys::{LINE_UP, can_line_up};
use crate::draft::{End, Joint};

/// The most balls in a joint's drop-down lists. The others can be attached by dragging.
const OFFERED: usize = 200;

impl Forms<'_> {
    /// The field of a joint's `ball`, `to` or `length`. The choices of the first two are balls' indices.
    pub(super) fn field_of_joint(&self, key: Key, joint: Joint) -> Field {
        let far_ball = if let End::Ball(ball) = joint.to { Some(ball) } else { None };
        let mut choices = Vec::new();
        let (chosen, other_end) = match key.name() {
            "ball" => (Some(joint.ball), far_ball),
            "to" => {
                choices.push([String::new(), self.words.get("choice.point").to_owned()]);
                (far_ball, Some(joint.ball))
            }
            _ => {
                let distance = self.words.rounded(self.draft.way(joint), 4);
                let placeholder = self.words.say("field.as_placed", &[("length", &distance)]);
                return Field { placeholder, ..self.field(key) };
            }
        };
        let balls = self.offered(OFFERED, chosen.as_slice()).filter(|&ball| Some(ball) != other_end);
        choices.extend(balls.map(|ball| [ball.to_string(), self.ball_name(ball)]));
        let label = self.words.get(&format!("key.{}", key.name())).to_owned();
        let value = chosen.map_or_else(String::new, |ball| ball.to_string());
        Field { label, control: "choice", value, choices, ..self.field(key) }
    }

    /// The buttons of a joint's form, which remove each of its pulleys and line it up.
    pub(super) fn buttons_of_joint(&self, joint: Joint) -> Vec<Field> {
        let button =
            |key: &str, label: String| self.plain(joint.part.path(key), label, "button", String::new());
        let mut buttons = Vec::new();
        for index in 0..self.draft.pulleys(joint.part).len().min(FEW) {
            let label = self.words.say("build.remove_pulley", &[("number", &(index + 1).to_string())]);
            buttons.push(button(&format!("over/{index}/-"), label));
        }
        if can_line_up(self.draft, joint) {
            buttons.push(button(LINE_UP, self.words.get("build.line_up").to_owned()));
        }
        buttons
    }

    /// A checkbox for each ball that could be in `burst`.
    pub(super) fn members_of_burst(&self, burst: Part) -> Vec<Field> {
        let members = self.draft.burst_balls(burst);
        let tick = |ball: usize| {
            let value = members.contains(&ball).to_string();
            Field {
                value,
                ..self.plain(
                    burst.path(&format!("{MEMBER}{ball}")),
                    self.ball_name(ball),
                    "flag",
                    String::new(),
                )
            }
        };
        self.offered(FEW, &members[..members.len().min(FEW)]).map(tick).collect()
    }

    /// The indices of the first `most` listed balls together with those in `besides`, sorted.
    fn offered(&self, most: usize, besides: &[usize]) -> impl Iterator<Item = usize> + use<> {
        let listed = 0..self.scene().balls.len().min(most);
        listed.chain(besides.iter().copied()).collect::<std::collections::BTreeSet<_>>().into_iter()
    }

    fn ball_name(&self, ball: usize) -> String {
        part_label(Part::ball(ball), &self.draft.name(Part::ball(ball)), self.words)
    }
}

use std::borrow::Cow;

use crate::body::Body;
use crate::order::sort_by_key;
use crate::scene::{Place, Scene};

/// How many names a message lists.
const LISTED: usize = 6;

/// Who is who: a scene, with the way from a ball's index to the entry that made it.
#[derive(Debug)]
pub struct Roster {
    pub scene: Scene,
    pub view: [[f64; 2]; 2],
    /// The index after each fill's last ball.
    fill_ends: Vec<usize>,
    /// Of each listed ball, and then of each fill.
    colors: Vec<Option<[u8; 4]>>,
}

impl Roster {
    pub fn new(scene: Scene, view: [[f64; 2]; 2]) -> Self {
        let fill_ends = scene.fills.iter().scan(scene.balls.len(), |end, fill| {
            *end += fill.ball_count();
            Some(*end)
        });
        let colors =
            scene.balls.iter().map(|ball| &ball.color).chain(scene.fills.iter().map(|fill| &fill.color));
        let colors = colors.map(|color| Some(csscolorparser::parse(color.as_ref()?).ok()?.to_rgba8()));
        Self { fill_ends: fill_ends.collect(), colors: colors.collect(), view, scene }
    }

    pub fn name(&self, body: Body) -> Cow<'_, str> {
        match body {
            Body::Side(side) => side.name().into(),
            Body::Ball(ball) => self.given_name(ball).map_or_else(|| ball.to_string().into(), Cow::from),
        }
    }

    fn given_name(&self, ball: usize) -> Option<&str> {
        let Some(fill) = self.fill_of(ball) else { return self.scene.balls[ball].name.as_deref() };
        let columns = self.scene.fills.get(fill)?.columns.as_ref()?;
        columns.name(ball + columns.x.len() - self.fill_ends[fill])
    }

    pub fn color(&self, ball: usize) -> Option<[u8; 4]> {
        let entry = self.fill_of(ball).map_or(ball, |fill| self.scene.balls.len() + fill);
        *self.colors.get(entry)?
    }

    pub fn is_grabbable(&self, ball: usize) -> bool {
        match self.fill_of(ball) {
            None => self.scene.balls[ball].grabbable,
            Some(fill) => self.scene.fills.get(fill).is_some_and(|fill| fill.grabbable),
        }
    }

    /// The entry of the scene that made `ball`.
    pub fn place(&self, ball: usize) -> Place {
        self.fill_of(ball).map_or_else(|| Place::entry("ball", ball), |fill| Place::entry("fill", fill))
    }

    /// The subject of a message about `balls`, such as `balls "A" and "B"`.
    pub fn list(&self, balls: &[usize]) -> String {
        let mut balls = balls.to_vec();
        sort_by_key(&mut balls, |&item| item);
        balls.dedup();
        let mut names: Vec<String> =
            balls.iter().take(LISTED).map(|&ball| format!("\"{}\"", self.name(Body::Ball(ball)))).collect();
        let last =
            if balls.len() > LISTED { Some(format!("{} more", balls.len() - LISTED)) } else { names.pop() };
        let last = last.unwrap_or_default();
        if names.is_empty() {
            format!("ball {last}")
        } else {
            format!("balls {} and {last}", names.join(", "))
        }
    }

    fn fill_of(&self, ball: usize) -> Option<usize> {
        (ball >= self.scene.balls.len()).then(|| self.fill_ends.partition_point(|&end| end <= ball))
    }
}

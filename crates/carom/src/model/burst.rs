/// An explosion. At `time` the welds and rods among `balls` break, and the balls fly apart with `energy` added.
#[derive(Clone, Debug)]
pub struct Burst {
    /// The burst's index in the scene.
    pub index: usize,
    pub time: f64,
    /// The handles of its balls, sorted.
    pub balls: Vec<usize>,
    pub energy: f64,
}

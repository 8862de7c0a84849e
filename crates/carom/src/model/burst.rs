/// At `time` the welds and rods among `balls` go, and the balls fly apart with `energy` more.
#[derive(Clone, Debug)]
pub struct Burst {
    /// Its index in the scene.
    pub index: usize,
    pub time: f64,
    /// In order.
    pub balls: Vec<usize>,
    pub energy: f64,
}

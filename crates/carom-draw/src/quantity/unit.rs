//! The units of quantities.

/// The unit of a row of the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Ratio,
    Percent,
    Second,
    PerSecond,
    Kilogram,
    Metre,
    SquareMetre,
    Speed,
    Acceleration,
    Degree,
    Spin,
    Momentum,
    Impulse,
    AngularMomentum,
    Joule,
    Kelvin,
    Newton,
    Pressure,
}

/// The size of the numbers in a world. A value far below the scale of its unit is only their rounding error.
#[derive(Clone, Copy, Debug)]
pub struct Scales {
    pub length: f64,
    pub speed: f64,
    pub momentum: f64,
    pub angular_momentum: f64,
    pub energy: f64,
}

impl Unit {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Count | Self::Ratio => "",
            Self::Percent => "%",
            Self::Second => "s",
            Self::PerSecond => "1/s",
            Self::Kilogram => "kg",
            Self::Metre => "m",
            Self::SquareMetre => "m²",
            Self::Speed => "m/s",
            Self::Acceleration => "m/s²",
            Self::Degree => "°",
            Self::Spin => "rad/s",
            Self::Momentum => "kg m/s",
            Self::Impulse => "N s",
            Self::AngularMomentum => "kg m²/s",
            Self::Joule => "J",
            Self::Kelvin => "K",
            Self::Newton => "N",
            Self::Pressure => "N/m",
        }
    }

    pub fn scale(self, scales: &Scales) -> f64 {
        match self {
            Self::Metre => scales.length,
            Self::Speed => scales.speed,
            Self::Acceleration => scales.speed * scales.speed / scales.length,
            Self::Newton => scales.energy / scales.length,
            Self::Momentum | Self::Impulse => scales.momentum,
            Self::AngularMomentum => scales.angular_momentum,
            Self::Joule => scales.energy,
            Self::Count | Self::Ratio | Self::Percent | Self::Second | Self::SquareMetre => 0.0,
            Self::PerSecond | Self::Kilogram | Self::Degree | Self::Spin | Self::Pressure | Self::Kelvin => {
                0.0
            }
        }
    }
}

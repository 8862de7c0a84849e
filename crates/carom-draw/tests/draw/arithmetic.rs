//! Works out the sums in a line of an explanation, as a reader with a calculator would.

use glam::DVec2;

const UNITS: [&str; 10] =
    [" kg m²/s", " kg m/s", " kg m²", " rad/s", " m/s", " N s", " kg", " /s", " J", " m"];

/// A number or a vector, with the size of the terms that went into it, which sets its rounding.
#[derive(Clone, Copy, Debug)]
pub struct Value {
    pub parts: DVec2,
    is_vector: bool,
    pub size: f64,
}

impl Value {
    fn number(number: f64, size: f64) -> Self {
        Self { parts: DVec2::new(number, 0.0), is_vector: false, size }
    }

    pub fn vector(parts: DVec2) -> Self {
        Self { parts, is_vector: true, size: parts.length() }
    }

    /// Of two vectors, the cross product.
    fn times(self, other: Self) -> Self {
        let size = self.size * other.size;
        match (self.is_vector, other.is_vector) {
            (true, true) => Self::number(self.parts.perp_dot(other.parts), size),
            (true, false) => Self { parts: self.parts * other.parts.x, size, ..self },
            _ => Self { parts: other.parts * self.parts.x, size, ..other },
        }
    }
}

/// The values of those sides of the equations in `line` that hold only numbers and the vector `n`.
pub fn sides(line: &str, n: DVec2) -> Vec<Value> {
    let mut line = line.rsplit(": ").next().unwrap().replace("×10", "e");
    for (digit, raised) in "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().enumerate() {
        line = ["e", "e⁻"]
            .iter()
            .fold(line, |line, lead| line.replace(&format!("{lead}{raised}"), &format!("{lead}{digit}")));
    }
    for (digit, raised) in "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().enumerate() {
        line = (1..4).fold(line, |line, first| {
            line.replace(&format!("e⁻{first}{raised}"), &format!("e⁻{first}{digit}"))
        });
    }
    let side = |side: &str| {
        let bare = UNITS.iter().find_map(|unit| side.strip_suffix(unit)).unwrap_or(side);
        let mut reader = Reader { rest: bare, n };
        reader.sum().filter(|_| reader.rest.is_empty())
    };
    line.replace('⁻', "-").split(" = ").filter_map(side).collect()
}

struct Reader<'a> {
    rest: &'a str,
    n: DVec2,
}

impl Reader<'_> {
    fn takes(&mut self, sign: &str) -> bool {
        self.rest.trim_start().strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn sum(&mut self) -> Option<Value> {
        let mut sum = self.product()?;
        loop {
            let sign = if self.takes("+") {
                1.0
            } else if self.takes("−") {
                -1.0
            } else {
                return Some(sum);
            };
            let term = self.product()?;
            sum = Value { parts: sum.parts + term.parts * sign, size: sum.size + term.size, ..sum };
        }
    }

    fn product(&mut self) -> Option<Value> {
        let mut product = self.factor()?;
        loop {
            product = product.times(if self.takes("×") {
                self.factor()?
            } else if self.takes("/") {
                let inverse = 1.0 / self.factor()?.parts.x;
                Value::number(inverse, inverse.abs())
            } else if self.takes("n") {
                Value::vector(self.n)
            } else {
                return Some(product);
            });
        }
    }

    fn factor(&mut self) -> Option<Value> {
        let value = if self.takes("−") {
            self.factor()?.times(Value::number(-1.0, 1.0))
        } else if self.takes("½") {
            Value::number(0.5, 0.5)
        } else if self.takes("√") {
            let root = self.factor()?.parts.x.sqrt();
            Value::number(root, root)
        } else if self.takes("(") {
            let first = self.sum()?;
            let value =
                if self.takes(",") { Value::vector(first.parts.with_y(self.sum()?.parts.x)) } else { first };
            self.takes(")").then_some(value)?
        } else {
            let rest = self.rest.trim_start();
            let end = rest.find(|letter: char| !letter.is_ascii_digit() && !".e-".contains(letter));
            let (digits, rest) = rest.split_at(end.unwrap_or(rest.len()));
            self.rest = rest;
            digits.parse().ok().map(|number| Value::number(number, number))?
        };
        Some(if self.takes("²") { value.times(value) } else { value })
    }
}

#[test]
fn the_calculator_reads_as_a_textbook_writes() {
    let read = |line| sides(line, DVec2::Y).iter().map(|side| side.parts.to_array()).collect::<Vec<_>>();
    assert_eq!(read("After: ½ M V² = ½ × 4 × (−3)² − 1 = 17 J"), [[17.0, 0.0]; 2]);
    assert_eq!(read("A: v = (1, 2) − 6 n/2 = (1, −1) m/s"), [[1.0, -1.0]; 2]);
    assert_eq!(read("A: 2 × (1, 0) × (0, 3) + √(8/2) = 8 kg m²/s"), [[8.0, 0.0]; 2]);
    assert_eq!(read("u = (2.5×10⁻¹²) = 2×10⁷ m/s"), [[2.5e-12, 0.0], [2e7, 0.0]]);
}

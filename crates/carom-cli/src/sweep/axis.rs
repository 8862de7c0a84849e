//! The argument of `--vary`.

use std::str::FromStr;

use serde_json::Value;

pub const MOST_RUNS: usize = 1_000_000;

/// One dimension of a sweep: a key, and the values that it takes.
#[derive(Clone)]
pub struct Axis {
    pub key: String,
    pub values: Vec<Value>,
}

impl Axis {
    pub fn is_numeric(&self) -> bool {
        self.values.iter().all(Value::is_number)
    }
}

impl FromStr for Axis {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let forms = "write KEY=A:B:N for N numbers from A to B, KEY=A:B for whole numbers, or KEY=A,B,C";
        let (key, values) = text.rsplit_once('=').ok_or(forms)?;
        let values = match values.split(':').map(str::trim).collect::<Vec<_>>()[..] {
            [list] => list.split(',').map(|item| listed(item.trim())).collect::<Result<_, _>>()?,
            [first, last] => {
                let (first, last) = (number(first)?, number(last)?);
                if first.fract() != 0.0 || last.fract() != 0.0 {
                    return Err(forms.to_owned());
                }
                spaced(first, last, (last - first).abs() + 1.0)?
            }
            [first, last, count] => spaced(number(first)?, number(last)?, number(count)?)?,
            _ => return Err(forms.to_owned()),
        };
        Ok(Self { key: key.trim().to_owned(), values })
    }
}

fn number(text: &str) -> Result<f64, String> {
    let number = text.parse::<f64>().ok().filter(|number| number.abs() <= 1e100);
    number
        .ok_or_else(|| format!("{text:?} is not a number that a scene takes; write one such as 0.5 or 1e-3"))
}

fn listed(item: &str) -> Result<Value, String> {
    match item {
        "" => Err("a value is missing".to_owned()),
        "true" | "false" => Ok((item == "true").into()),
        _ if item.parse::<f64>().is_ok() => number(item).map(Value::from),
        _ => Ok(item.into()),
    }
}

fn spaced(first: f64, last: f64, count: f64) -> Result<Vec<Value>, String> {
    if count.fract() != 0.0 || !(1.0..=MOST_RUNS as f64).contains(&count) {
        return Err(format!("that is {count} values; ask for a whole number of them, from 1 to {MOST_RUNS}"));
    }
    let (steps, size) = (count as usize - 1, first.abs().max(last.abs()));
    // Round to 14 digits of the larger end, so that a step from -0.1 to 0.2 lands on 0 and not on 1e-17.
    let decimals = (14.0 - libm::log10(size).ceil()).clamp(0.0, 340.0) as usize;
    let at = |step: usize| match step {
        0 => first,
        _ if step == steps => last,
        _ => {
            let exact = first + (last - first) * step as f64 / steps as f64;
            format!("{exact:.decimals$}").parse::<f64>().expect("a printed number reads back") + 0.0
        }
    };
    Ok((0..=steps).map(|step| at(step).into()).collect())
}

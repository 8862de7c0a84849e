//! Problems of a first course in mechanics. Each is set up under Build, with only the buttons and the fields that the
//! page shows, and its result is compared with the formula.

use std::f64::consts::PI;

use carom_lab::{Kind, Lab, Part, Results, Visibility, english};

use crate::{ENGLISH, gallery_scene};

const G: f64 = 9.81;

/// Someone at the Build panel.
struct Builder(Lab);

impl Builder {
    /// Starts from the empty room, without its walls.
    fn on_ground() -> Self {
        let mut builder = Self(Lab::new(gallery_scene("empty-room"), english()));
        builder.fill_in("/box", "left= right=");
        builder
    }

    /// Starts from the empty table, without its walls.
    fn in_space() -> Self {
        let mut builder = Self(Lab::new(gallery_scene("empty-table"), english()));
        builder.fill_in("/box", "left= right= floor= ceiling=");
        builder
    }

    /// Presses the button that adds such a part, and fills in `fields` of its form.
    fn add(&mut self, name: &str, fields: &str) -> &mut Self {
        let (editor, view) = (&mut self.0.bench.editor, self.0.bench.viewport.subject());
        let outcome = match name {
            "block" => editor.add_block(view),
            "pulley" => editor.add_pulley(),
            _ => editor.add(Kind::named(name).unwrap(), view),
        };
        outcome.unwrap_or_else(|why| panic!("{name}: {}", why.say(&english())));
        let part = editor.selected().unwrap();
        self.0.sync();
        self.fill_in(&format!("/{}", part.id()), fields)
    }

    fn select(&mut self, id: &str) -> &mut Self {
        self.0.bench.editor.select(Part::with_id(id));
        self
    }

    /// Fills in `fields`, such as `mass=2 speed=3`, of the table at `owner`.
    fn fill_in(&mut self, owner: &str, fields: &str) -> &mut Self {
        for (key, typed) in fields.split_whitespace().map(|field| field.split_once('=').unwrap()) {
            self.set(&format!("{owner}/{key}"), typed);
        }
        self
    }

    fn set(&mut self, path: &str, typed: &str) {
        let (editor, words) = (&mut self.0.bench.editor, &*ENGLISH);
        let sections = [editor.part_form(words), editor.world_form(words)].concat();
        let field = sections.into_iter().flat_map(|section| section.fields).find(|field| field.path == path);
        let field = field.unwrap_or_else(|| panic!("the page has no field {path}"));
        let is_offered = field.control != "choice" || field.choices.iter().any(|choice| choice[0] == typed);
        assert!(is_offered && !field.is_locked, "{path} does not offer {typed}");
        editor.set(path, typed, words).unwrap_or_else(|why| panic!("{path}: {}", why.say(words)));
        editor.end_gesture();
        self.0.sync();
    }

    /// Adds a result, and checks its four digits. `when` is a moment, a time, or a distance that A has gone. If it is
    /// empty, the moment stays as it is offered.
    #[track_caller]
    fn expect(&mut self, of: &str, when: &str, expected: f64) -> &mut Self {
        let index = self.0.bench.draft().world().scene().results.len();
        self.set("/result/+", "");
        self.set(&format!("/result/{index}/of"), of);
        if when.parse::<f64>().is_ok() {
            self.fill_in(&format!("/result/{index}"), &format!("when=time seconds={when}"));
        } else if when.ends_with(" m") {
            self.set(&format!("/result/{index}/when"), "distance 1 of A");
            self.set(&format!("/result/{index}/metres"), when);
        } else if !when.is_empty() {
            self.set(&format!("/result/{index}/when"), when);
        }
        assert_eq!(self.0.bench.draft().warnings(), [""; 0]);
        let shown = Results::default()
            .list(&self.0.player.playback, &Visibility::ALL, None, &english())
            .remove(index);
        let found = shown.text.replace('−', "-").replace("×10⁷", "e7");
        let found: f64 = found.split([' ', '°']).next().unwrap().parse().unwrap_or(f64::NAN);
        let scene = self.0.bench.editor.text();
        assert!(
            (found - expected).abs() <= 6e-4 * expected.abs(),
            "{of} is {}, not {expected}, in\n{scene}",
            shown.text
        );
        self
    }
}

fn sincos(degrees: f64) -> (f64, f64) {
    libm::sincos(degrees.to_radians())
}

/// A football is kicked at 20 m/s, 35° above a level field. How far does it go, and how high?
#[test]
fn a_kicked_ball() {
    let (sine, cosine) = sincos(35.0);
    Builder::on_ground()
        .add("ball", "position/0=0 position/1=0.2 speed=20 angle=35")
        .expect("A.position.x", "before 1", 800.0 * sine * cosine / G)
        .expect("A.height", "top of A", 400.0 * sine * sine / (2.0 * G));
}

/// A stone is thrown level at 15 m/s from a cliff 45 m high. When does it land, and how fast?
#[test]
fn a_stone_from_a_cliff() {
    Builder::on_ground()
        .add("ball", "position/1=45.2 velocity/0=15")
        .expect("time", "before 1", (90.0 / G).sqrt())
        .expect("A.speed", "before 1", (225.0 + 90.0 * G).sqrt());
}

/// A rope pulls a sledge of 12 kg over ice with 30 N. How fast is it after 4 s?
#[test]
fn a_sledge_on_ice() {
    Builder::on_ground().add("block", "mass=12 force/0=30").expect("A.speed", "4", 30.0 / 12.0 * 4.0);
}

/// Blocks of 4 kg and 2 kg are tied together on ice, and 18 N pulls the lighter. What is the tension?
#[test]
fn two_blocks_in_tow() {
    Builder::on_ground()
        .add("block", "mass=4")
        .add("block", "mass=2 force/0=18")
        .add("string", "to=0")
        .expect("string.0.tension", "1", 18.0 * 4.0 / 6.0)
        .expect("A.acceleration.x", "1", 3.0);
}

/// A lamp of 5 kg hangs from two cords, whose hooks are 3 m apart and 2 m above it. What is their tension?
#[test]
fn a_lamp_on_two_cords() {
    Builder::on_ground()
        .add("ball", "mass=5")
        .add("string", "to/0=0.5 to/1=3.5")
        .select("ball/0")
        .add("string", "to/0=3.5 to/1=3.5")
        .expect("string.0.tension", "1", 5.0 * G / (2.0 * 2.0 / 2.5));
}

/// A crate of 20 kg is pulled with 100 N at 30° above a floor with μ = 0.3. Find the normal force and the acceleration.
#[test]
fn a_crate_pulled_at_an_angle() {
    let normal = 20.0 * G - 50.0;
    Builder::on_ground()
        .fill_in("", "friction=0.3")
        .add("block", "mass=20 force/size=100 force/angle=30")
        .expect("A.normal_force", "1", normal)
        .expect("A.acceleration.x", "1", (100.0 * sincos(30.0).1 - 0.3 * normal) / 20.0);
}

/// A car skids from 25 m/s on a road with μ = 0.7. How far does it go, and how much of its energy becomes thermal?
#[test]
fn a_skidding_car() {
    Builder::on_ground()
        .fill_in("", "friction=0.7")
        .add("block", "mass=1200 speed=25")
        .expect("A.distance", "rest", 625.0 / (1.4 * G))
        .expect("thermal", "rest", 600.0 * 625.0);
}

/// A box of 3 kg lies on a slope of 20° with μ = 0.5. What is the friction? How long does it take for 1.5 m at 40°?
#[test]
fn a_box_that_holds_and_then_slides() {
    let mut builder = Builder::on_ground();
    builder.fill_in("", "friction=0.5").add("rail", "angle=20").add("block", "mass=3");
    builder.expect("A.friction_force", "1", 3.0 * G * sincos(20.0).0);
    let (sine, cosine) = sincos(40.0);
    builder.select("rail/0").fill_in("/rail/0", "angle=40").expect(
        "time",
        "1.5 m",
        (3.0 / (G * (sine - 0.5 * cosine))).sqrt(),
    );
}

/// A block is sent up a slope of 25° with μ = 0.2, at 2.5 m/s. How far does it get?
#[test]
fn a_block_sent_up_a_slope() {
    let (sine, cosine) = sincos(25.0);
    Builder::on_ground()
        .fill_in("", "friction=0.2")
        .add("rail", "angle=25")
        .add("block", "speed=2.5 angle=155")
        .expect("A.distance", "top of A", 6.25 / (2.0 * G * (sine + 0.2 * cosine)));
}

/// Masses of 3 kg and 5 kg hang from a string over a pulley. Find the acceleration and the tension.
#[test]
fn atwoods_machine() {
    Builder::on_ground()
        .add("ball", "mass=3")
        .add("ball", "mass=5")
        .add("pulley", "")
        .expect("A.acceleration.y", "0.2", G * 2.0 / 8.0)
        .expect("string.0.tension", "0.2", G * 30.0 / 8.0);
}

/// A block of 4 kg on a table with μ = 0.25 is pulled by 2 kg that hang over the edge. Find the acceleration.
#[test]
fn a_block_on_a_table_and_a_hanging_weight() {
    Builder::on_ground()
        .fill_in("", "friction=0.25")
        .add("rail", "points/0/1=2 points/1/1=2")
        .add("block", "mass=4")
        .add("ball", "mass=2 position/0=3 position/1=1.5")
        .add("pulley", "")
        .expect("A.acceleration.x", "0.2", G * (2.0 - 0.25 * 4.0) / 6.0);
}

/// A block of 2 kg on a slope of 30° with μ = 0.1 is tied over a pulley at the top to a hanging 3 kg. Find the tension.
#[test]
fn a_block_on_a_slope_and_a_hanging_weight() {
    let (sine, cosine) = sincos(30.0);
    let acceleration = G * (3.0 - 2.0 * sine - 0.2 * cosine) / 5.0;
    Builder::on_ground()
        .fill_in("", "friction=0.1")
        .add("rail", "angle=30")
        .add("block", "mass=2")
        .add("ball", "mass=3 position/0=-0.2 position/1=1")
        .add("pulley", "")
        .expect("string.0.tension", "0.2", 3.0 * (G - acceleration));
}

/// 40 N push a box of 5 kg for 3 m over a floor with μ = 0.4. How much work do they do, and how fast is it then?
#[test]
fn work_against_friction() {
    Builder::on_ground()
        .fill_in("", "friction=0.4")
        .add("block", "mass=5 force/0=40")
        .expect("work", "3 m", 120.0)
        .expect("A.speed", "3 m", (2.0 * (120.0 - 0.4 * 5.0 * G * 3.0) / 5.0).sqrt());
}

/// A bob of 0.5 kg on a string of 0.8 m is let go at 40°. Find its speed and the tension at the bottom.
#[test]
fn a_swinging_bob() {
    let drop = 1.0 - sincos(40.0).1;
    Builder::on_ground()
        .add("ball", "mass=0.5")
        .add("string", "length=0.8 angle=40")
        .expect("A.speed", "bottom of A", (1.6 * G * drop).sqrt())
        .expect("string.0.tension", "bottom of A", 0.5 * G * (1.0 + 2.0 * drop));
}

/// A cart of 2 kg runs at 3 m/s into a spring of 200 N/m. How far is the spring squeezed?
#[test]
fn a_cart_into_a_spring() {
    Builder::on_ground()
        .add("block", "mass=2 position/0=2 velocity/0=-3")
        .add("spring", "stiffness=200")
        .expect("spring.0.extension", "shortest of spring.0", -3.0 * (2.0f64 / 200.0).sqrt())
        .expect("spring_energy", "shortest of spring.0", 9.0);
}

/// 0.4 kg is hung on a relaxed spring of 25 N/m and let go. How far does it drop, and what is its period?
#[test]
fn a_mass_hung_on_a_spring() {
    Builder::on_ground()
        .add("ball", "mass=0.4")
        .add("spring", "stiffness=25")
        .expect("spring.0.extension", "bottom of A", 2.0 * 0.4 * G / 25.0)
        .expect("A.period", "", 2.0 * PI * (0.4f64 / 25.0).sqrt());
}

/// A block of 0.5 kg on a spring of 80 N/m is pulled out by 0.1 m. Find its greatest speed and acceleration.
#[test]
fn a_block_on_a_spring() {
    Builder::on_ground()
        .add("block", "mass=0.5 position/0=2")
        .add("spring", "stiffness=80")
        .select("ball/0")
        .fill_in("/ball/0", "position/0=2.1")
        .expect("A.speed", "fastest of A", 0.1 * 160f64.sqrt())
        .expect("A.acceleration.x", "leftmost of A", 0.1 * 160.0);
}

/// 1 kg on a spring of 100 N/m has a damping of 2 N s/m. Find its period, and what one swing leaves of 0.2 m.
#[test]
fn a_damped_spring() {
    let period = 2.0 * PI / 99f64.sqrt();
    Builder::in_space()
        .add("ball", "")
        .add("spring", "stiffness=100 damping=2 length=1")
        .expect("A.period", "", period)
        .expect("spring.0.extension", "longest of spring.0", 0.2 * libm::exp(-period));
}

/// A skydiver of 80 kg has a drag of 0.25 v². How fast is she after 5 s, and in the end?
#[test]
fn a_skydiver() {
    let terminal = (80.0 * G / 0.25).sqrt();
    Builder::on_ground()
        .add("ball", "mass=80 position/1=4000 quadratic_drag=0.25")
        .expect("A.speed", "5", terminal * libm::tanh(5.0 * G / terminal))
        .expect("A.speed", "before 1", terminal);
}

/// A satellite is 7,000 km from the Earth's centre, and moves across at 8.5 km/s. Find its period and its apogee.
#[test]
fn a_satellite() {
    let strength = 3.986e14;
    let axis: f64 = 1.0 / (2.0 / 7e6 - 8500.0 * 8500.0 / strength);
    Builder::in_space()
        .add("attractor", "position/0=0 position/1=0 strength=3.986e14")
        .add("ball", "position/0=7e6 position/1=0 velocity/1=8500")
        .expect("A.period", "", 2.0 * PI * (axis * axis * axis / strength).sqrt())
        .expect("A.attractor_distance", "slowest of A", 2.0 * axis - 7e6);
}

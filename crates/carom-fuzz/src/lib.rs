//! Each reader, with samples to start from and what must hold for whatever it takes.

use std::sync::LazyLock;

use carom::summary::Summary;
use carom::{Goal, Scene, World};
use carom_draw::Words;
use carom_lab::{Draft, Editor, link};
use xxhash_rust::xxh64::xxh64;

/// Larger fills are not run, since they would spend the fuzzer's time on placing them.
const MOST_BALLS: usize = 40;
const EVENTS: u64 = 200;
static WORDS: LazyLock<Words> = LazyLock::new(carom_lab::english);

/// One way for text to become a world.
pub struct Reader {
    /// The reader's name, as `cargo xtask fuzz` takes it.
    pub name: &'static str,
    /// Texts that the reader accepts.
    pub samples: fn() -> Vec<String>,
    /// Whether the reader accepts a text. A panic is a fault.
    pub read: fn(&str) -> bool,
}

/// Every reader.
pub const READERS: &[Reader] = &[
    Reader { name: "scene", samples: scenes, read: read_scene },
    Reader { name: "csv", samples: tables, read: read_csv },
    Reader { name: "xyz", samples: xyz_files, read: read_frames },
    Reader { name: "lammps", samples: lammps_dumps, read: read_frames },
    Reader { name: "snapshot", samples: snapshots, read: read_snapshot },
    Reader { name: "link", samples: links, read: read_link },
];

/// Scenes with what no built-in one has: a slack string, a braced square that bursts, balls that go by their index, joints
/// across the side of a periodic box, and a bath, a belt and a door that has to wait.
const JOINED: [&str; 4] = [
    "box = { left = 0, right = 4, floor = 0, ceiling = 3, periodic_x = true }\nfriction = 0.2\ngravity = [0, -1]\n\
     side = { floor = { slide = 1, temperature = 0 }, ceiling = { velocity = -0.5 } }\nbath = { temperature = 0.1, rate = 1 }\n\
     ball = [{ position = [1, 1], radius = 0.4 }]\narc = [{ position = [1, 2], radius = 1, degrees = [200, 340], solid = false }]\n\
     change = [{ time = 0.6, set = { 'arc.0.solid' = true, 'side.floor.mass' = 3, 'side.floor.force' = 4 } }]",
    "gravity = [0, -10]\nbox.floor = -2\nfriction = 0.3\n\
     ball = [{ name = 'A', position = [0.5, 0], radius = 0.1 }, { position = [1, 0], radius = 0.2, held = true }]\n\
     string = [{ ball = 'A', to = [0, 0], length = 0.75, restitution = 0.5 }, { ball = 1, to = 'A', length = 0.5 }]",
    "fill = [{ sticky = true, columns = { x = [0, 1, 1, 0], y = [0, 0, 1, 1], radius = [0.5, 0.5, 0.2, 0.2] } }]\n\
     rod = [{ ball = 0, to = 1 }, { ball = 1, to = 2 }, { ball = 2, to = 3 }, { ball = 3, to = '0' },\n\
     { ball = 0, to = 2, length = 1.4142 }, { ball = 1, to = 3 }]\n\
     burst = [{ time = 0.5, balls = [0, 1, '2'], energy = 2 }, { time = 1, balls = [0, 3], energy = 0.5 }]",
    "box = { left = 0, right = 4, floor = 0, ceiling = 4, periodic = true }\nsticky = true\n\
     ball = [{ position = [0.3, 1], velocity = [0, 1], radius = 0.2, sticky = false }, { position = [3.6, 1], radius = 0.2 }]\n\
     rod = [{ ball = 0, to = 1 }]\nburst = [{ time = 0.9, balls = [0, 1], energy = 1 }]",
];

fn sources() -> impl Iterator<Item = &'static str> {
    Scene::built_in_sources().iter().map(|&(_, text)| text).chain(JOINED)
}

/// The sample scenes, with few balls in each fill.
fn small_scenes() -> impl Iterator<Item = Scene> {
    sources().map(|text| Scene::parse(text).expect("a sample is valid")).map(|mut scene| {
        scene.fills.iter_mut().for_each(|fill| fill.count = fill.count.map(|count| count.min(6)));
        scene
    })
}

fn json(scene: &Scene) -> String {
    serde_json::to_string(scene).expect("a scene has only lists, numbers and text")
}

fn scenes() -> Vec<String> {
    sources().map(str::to_owned).chain(small_scenes().map(|scene| json(&scene))).collect()
}

fn read_scene(text: &str) -> bool {
    let Ok(scene) = Scene::parse(text) else { return false };
    assert_eq!(Scene::parse(&json(&scene)).as_ref(), Ok(&scene));
    is_large(&scene) || World::from_text(text).map(exercise).is_ok()
}

fn is_large(scene: &Scene) -> bool {
    scene.fills.iter().filter_map(|fill| fill.count).sum::<usize>() > MOST_BALLS
}

fn tables() -> Vec<String> {
    let tables = [
        "x,y,radius,vx,vy,mass,name\n0,0,0.1,1,0,2,cue\n1,0,0.1,0,0,1,\n",
        "\u{feff}My balls\r\n\r\nID;X;Y;Radius;Remark\r\n1;0,5;1e-3;0,25;\"a;b\"\r\n",
        "x\ty\tradius\n-1\t2\t0.5\n",
        "# x    y   z  diameter  species\n  3.5  20  0  1.0  Ar\n 17.0   8  0  2.0  Ne\n",
    ];
    tables.map(String::from).into()
}

fn read_csv(text: &str) -> bool {
    World::from_text_with("[[fill]]\nfile = 'balls.csv'", |_| Ok(text.to_owned())).map(exercise).is_ok()
}

fn xyz_files() -> Vec<String> {
    let files = [
        "1\nLattice=\"9 0 0 0 9 0 0 0 1\" Origin=\"-1 0 0\" pbc=\"T T F\" \
         Properties=species:S:1:pos:R:3:velo:R:3:radius:R:1:id:I:1\nX 2 5 0 1 0 0 0.5 0\n",
        "2\nProperties=species:S:1:pos:R:3:masses:R:1:momenta:R:3\nAr 2 5 0 4 2 0 0\nNe 4 5 0 2 0 1 0\n",
        "1\nfirst\nX 0 0 0\n1\nsecond\nX 1 0 0\n",
    ];
    files.map(String::from).into()
}

fn lammps_dumps() -> Vec<String> {
    let head =
        "ITEM: TIMESTEP\n0\nITEM: NUMBER OF ATOMS\n2\nITEM: BOX BOUNDS pp pp pp\n0 10\n0 10\n-0.5 0.5\n";
    let custom = "ITEM: ATOMS id type x y z vx vy radius\n2 1 6 5 0 -1 0 0.5\n1 1 2 5 0 1 0 0.5\n";
    let scaled = "ITEM: ATOMS id type xs ys zs\n1 1 0.2 0.5 0.5\n2 2 1.6 0.5 0.5\n";
    let data = "Two\n\n2 atoms\n1 atom types\n0 10 xlo xhi\n0 10 ylo yhi\n\nAtoms # sphere\n\n1 1 1 2 2 5 0\n\
        2 1 1 2 5 5 0\n\nVelocities\n\n1 2 0 0 0 0 0\n2 0 0 0 0 0 1\n";
    vec![format!("{head}{custom}"), format!("{head}{custom}{head}{scaled}"), data.to_owned()]
}

/// Reads `text` with each of the keys that change how a frame is read.
fn read_frames(text: &str) -> bool {
    let keys = [
        "",
        "radius = 0.1",
        "box_from_file = true\nframe = 0",
        "radius = 0.1\nspeed = 1\nbox_from_file = true",
    ];
    let read =
        |keys| World::from_text_with(&format!("[[fill]]\nfile = 'balls'\n{keys}"), |_| Ok(text.to_owned()));
    keys.map(|keys| read(keys).map(exercise).is_ok()).contains(&true)
}

fn snapshots() -> Vec<String> {
    let mut snapshots = Vec::new();
    for mut world in small_scenes().filter_map(|scene| World::new(&scene).ok()) {
        for time in [0.7, 2.0, 6.0].map(|seconds| seconds * world.scene().pace.min(1.0)) {
            snapshots.push(world.snapshot());
            world.release().and_then(|()| world.advance_to(time)).expect("a sample runs");
        }
    }
    snapshots
}

/// Reads `text` as it is, and again with its checksum corrected, since nearly every changed text fails that.
fn read_snapshot(text: &str) -> bool {
    let resume = |text: &str| World::resume(text).map(exercise).is_ok();
    let world = text.split_once("\"world\":").and_then(|(_, rest)| rest.trim_end().strip_suffix('}'));
    let seal = |world: &str| {
        let checksum = xxh64(world.as_bytes(), 0);
        format!("{{\"carom_snapshot\":1,\"checksum\":\"{checksum:016x}\",\"world\":{world}}}")
    };
    resume(text) || world.is_some_and(|world| resume(&seal(world)))
}

fn links() -> Vec<String> {
    let texts =
        small_scenes().filter_map(|scene| Draft::of(&scene).ok()).map(|draft| draft.text().to_owned());
    let link = |text: &str| link::encode(text).expect("the scene is small");
    texts.flat_map(|text| [format!("https://example.org/lab.html{}", link(&text)), text]).collect()
}

/// Reads `address` as a link, or else as the text inside a valid link, since nearly every changed link is broken.
fn read_link(address: &str) -> bool {
    let text = link::decode(address).unwrap_or_else(|_| address.to_owned());
    assert_eq!(link::encode(&text).and_then(|link| link::decode(&link)).as_ref(), Ok(&text));
    if Scene::parse(&text).is_ok_and(|scene| is_large(&scene)) {
        return true;
    }
    let Ok(draft) = Draft::open(&text) else { return false };
    exercise(draft.world().clone());
    // Whatever opens can be edited, or the edit is refused.
    let (words, mut editor) = (&*WORDS, Editor::new(draft));
    editor.select(editor.parts(words).last().map(|part| part.0));
    let sections = [editor.part_form(words), editor.world_form(words)];
    for field in sections.iter().flatten().filter_map(|section| section.fields.last()) {
        let _ = editor.set(&field.path, &field.value, words);
    }
    let _ = editor.remove();
    true
}

/// A world that was accepted can be read, run for a while and saved. Its run may fail, with an error.
fn exercise(mut world: World) {
    std::hint::black_box(Summary::of(&world));
    let goal = Goal::time(world.time() + 1.0).or_events(EVENTS);
    let _ = world.release().and_then(|()| world.advance(goal));
    std::hint::black_box((Summary::of(&world), world.take_warnings(), world.snapshot()));
}

#[test]
fn each_reader_takes_its_samples_and_refuses_nonsense() {
    for Reader { name, samples, read } in READERS {
        let samples = samples();
        assert!(!samples.is_empty() && samples.iter().all(|sample| read(sample)), "{name}");
        assert!(!read("{ nonsense"), "{name}");
    }
}

#[test]
fn an_edited_snapshot_gets_past_its_checksum() {
    assert!(read_snapshot(&snapshots()[0].replace("Two balls", "Two discs")));
}

#[test]
fn a_snapshot_with_a_number_that_no_run_reaches_is_refused() {
    let world = World::from_text("ball = [{ position = [0.25, 0], radius = 1 }]").unwrap();
    let snapshot = world.snapshot();
    assert!(read_snapshot(&snapshot));
    for (sound, absurd) in [("\"time\":[0.0,0.0]", "\"time\":[1e308,0.0]"), ("],[0.25,0.0]", "],[1e308,0.0]")]
    {
        assert!(snapshot.contains(sound) && !read_snapshot(&snapshot.replace(sound, absurd)), "{absurd}");
    }
}

/// Puts extreme numbers into every sample, since a fuzzer seldom spells them by chance.
#[test]
#[ignore = "takes minutes; CAROM_STRIDE=23 takes a sample"]
fn no_extreme_number_makes_a_reader_panic() {
    const EXTREMES: [&str; 7] = ["0", "-1", "3", "1e-320", "1e19", "-1e308", "4294967297"];
    let is_numeric = |character: char| character.is_ascii_digit() || "-.e".contains(character);
    // A stride with no factor in common with the list's length reaches every extreme.
    let stride = std::env::var("CAROM_STRIDE").map_or(1, |stride| stride.parse().unwrap());
    let (mut cases, mut accepted) = (0usize, 0);
    for Reader { samples, read, .. } in READERS {
        for sample in samples() {
            let starts = sample.match_indices([':', ',', '[']).map(|(place, _)| place + 1);
            let numbers = starts.filter_map(|start| {
                let end = start + sample[start..].find(|character| !is_numeric(character))?;
                (end > start).then_some((start, end))
            });
            for ((start, end), extreme) in
                numbers.flat_map(|number| EXTREMES.map(|extreme| (number, extreme)))
            {
                cases += 1;
                if cases.is_multiple_of(stride) {
                    let text = format!("{}{extreme}{}", &sample[..start], &sample[end..]);
                    accepted += usize::from(std::panic::catch_unwind(|| read(&text)).expect(&text));
                }
            }
        }
    }
    assert!(accepted > 100);
}

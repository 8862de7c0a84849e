//! SVG to pixels, and pixels to GIF.

use std::collections::BTreeMap;
use std::io;

use rayon::prelude::*;
use resvg::tiny_skia::{IntRect, Pixmap, Transform};
use resvg::usvg::{FontdbResolver, Options, Resolvers, Tree, fontdb};

/// The effort put into a GIF's palette: from 1, the most careful, to 30, the fastest.
const PALETTE_SPEED: i32 = 10;

pub struct Rasterizer {
    fonts: FontdbResolver,
    density: u16,
}

impl Rasterizer {
    /// Creates a rasterizer that draws `density` image pixels per CSS pixel.
    pub fn new(density: u16) -> Self {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        // Add a built-in font, since a server may have no fonts at all.
        fonts.load_font_data(dejavu::sans::regular().to_vec());
        fonts.set_sans_serif_family("DejaVu Sans");
        Self { fonts: FontdbResolver::new(|| fonts), density }
    }

    pub fn png(&self, svg: &str) -> io::Result<Vec<u8>> {
        self.pixels(svg)?.encode_png().map_err(io::Error::other)
    }

    pub fn pixels(&self, svg: &str) -> io::Result<Pixmap> {
        let resolvers = Resolvers { font: &self.fonts, ..Resolvers::default() };
        let tree = Tree::from_str(svg, &Options::default(), &resolvers).map_err(io::Error::other)?;
        let scale = f32::from(self.density);
        let [width, height] = [tree.size().width(), tree.size().height()].map(|side| (side * scale) as u32);
        let mut pixmap =
            Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is empty"))?;
        resvg::render(&tree, Transform::from_scale(scale, scale), &mut pixmap.as_mut());
        Ok(pixmap)
    }
}

/// A looping GIF, in which each frame holds only the rectangle that changed.
pub struct Gif {
    encoder: gif::Encoder<Vec<u8>>,
    shown: Option<Pixmap>,
}

impl Gif {
    pub fn new([width, height]: [u16; 2]) -> Self {
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[]).expect("memory takes any bytes");
        encoder.set_repeat(gif::Repeat::Infinite).expect("memory takes any bytes");
        Self { encoder, shown: None }
    }

    /// Adds `pictures`, each with its time in hundredths of a second. They are compressed on all cores. Returns the bytes
    /// encoded since the previous call.
    pub fn add(&mut self, mut pictures: Vec<(Pixmap, u16)>) -> io::Result<Vec<u8>> {
        let frame = |(index, (picture, delay)): (usize, &(Pixmap, u16))| {
            let shown = index.checked_sub(1).map_or(self.shown.as_ref(), |before| Some(&pictures[before].0));
            gif::Frame { delay: *delay, ..compressed_change(shown, picture) }
        };
        let frames: Vec<gif::Frame> = pictures.par_iter().enumerate().map(frame).collect();
        for frame in &frames {
            self.encoder.write_lzw_pre_encoded_frame(frame).map_err(io::Error::other)?;
        }
        self.shown = pictures.pop().map(|(last, _)| last);
        Ok(std::mem::take(self.encoder.get_mut()))
    }

    /// Ends the GIF and returns its remaining bytes.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }
}

/// A frame that turns the picture that is `shown` into `picture`.
fn compressed_change(shown: Option<&Pixmap>, picture: &Pixmap) -> gif::Frame<'static> {
    let area = changed_area(shown, picture);
    let part = picture.clone_rect(area).expect("the area lies in the picture");
    let (width, height) = (part.width() as u16, part.height() as u16);
    let mut frame = match with_exact_palette(&part) {
        Some((indices, palette)) => gif::Frame::from_palette_pixels(width, height, indices, palette, None),
        None => gif::Frame::from_rgba_speed(width, height, &mut part.take(), PALETTE_SPEED),
    };
    (frame.left, frame.top) = (area.x() as u16, area.y() as u16);
    frame.make_lzw_pre_encoded();
    frame
}

/// The rectangle where `picture` differs from the one that is `shown`. It has at least one pixel, as GIF requires.
fn changed_area(shown: Option<&Pixmap>, picture: &Pixmap) -> IntRect {
    let Some(shown) = shown else {
        return IntRect::from_xywh(0, 0, picture.width(), picture.height()).expect("it has a pixel");
    };
    let [old_rows, new_rows] = [shown, picture].map(|it| it.pixels().chunks(picture.width() as usize));
    let changed_in_row = old_rows.zip(new_rows).zip(0..).filter_map(|((old, new), y)| {
        let differences = || old.iter().zip(new).map(|(old, new)| old != new);
        let (first, last) = (differences().position(|it| it)?, differences().rposition(|it| it)?);
        Some([first as i32, y, last as i32, y])
    });
    let bounds = changed_in_row.reduce(|a, b| [a[0].min(b[0]), a[1], a[2].max(b[2]), b[3]]);
    let [left, top, right, bottom] = bounds.unwrap_or_default();
    IntRect::from_ltrb(left, top, right + 1, bottom + 1).expect("it has a pixel")
}

/// Returns each pixel's index in a palette of the picture's own colours, and that palette. Returns `None` if the picture
/// is not opaque, or has more colours than a GIF allows.
///
/// The library does this too, but it looks every pixel up twice. Here a run of one colour needs a single look-up.
fn with_exact_palette(picture: &Pixmap) -> Option<(Vec<u8>, Vec<u8>)> {
    let (mut indices, mut palette) = (Vec::with_capacity(picture.pixels().len()), Vec::new());
    let mut index_of = BTreeMap::new();
    for run in picture.data().as_chunks::<4>().0.chunk_by(|a, b| a == b) {
        let [red, green, blue, u8::MAX] = run[0] else { return None };
        let index = *index_of.entry(u32::from_le_bytes(run[0])).or_insert_with(|| {
            palette.extend([red, green, blue]);
            palette.len() / 3 - 1
        });
        indices.resize(indices.len() + run.len(), u8::try_from(index).ok()?);
    }
    Some((indices, palette))
}

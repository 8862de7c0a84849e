//! SVG to pixels, and pixels to GIF.

use std::io;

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

    /// Adds a frame that lasts `delay` hundredths of a second. Returns the bytes encoded since the previous call.
    pub fn add(&mut self, picture: Pixmap, delay: u16) -> io::Result<Vec<u8>> {
        let area = self.changed_area(&picture);
        let part = picture.clone_rect(area).expect("the area lies in the picture");
        let (width, height) = (part.width() as u16, part.height() as u16);
        let mut frame = gif::Frame::from_rgba_speed(width, height, &mut part.take(), PALETTE_SPEED);
        (frame.left, frame.top, frame.delay) = (area.x() as u16, area.y() as u16, delay);
        self.encoder.write_frame(&frame).map_err(io::Error::other)?;
        self.shown = Some(picture);
        Ok(std::mem::take(self.encoder.get_mut()))
    }

    /// Ends the GIF and returns its remaining bytes.
    pub fn finish(self) -> io::Result<Vec<u8>> {
        self.encoder.into_inner().map_err(io::Error::other)
    }

    /// The rectangle where `picture` differs from the previous frame. It has at least one pixel, as GIF requires.
    fn changed_area(&self, picture: &Pixmap) -> IntRect {
        let width = picture.width() as usize;
        let is_new =
            |&at: &usize| self.shown.as_ref().is_none_or(|shown| shown.pixels()[at] != picture.pixels()[at]);
        let changed =
            (0..picture.pixels().len()).filter(is_new).map(|at| ((at % width) as i32, (at / width) as i32));
        let bounds = changed
            .map(|(x, y)| [x, y, x, y])
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [left, top, right, bottom] = bounds.unwrap_or_default();
        IntRect::from_ltrb(left, top, right + 1, bottom + 1).expect("it has a pixel")
    }
}

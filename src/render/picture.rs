//! Pixels in memory, with premultiplied alpha, and the few operations that flatten a chunk into them.

use glam::{IVec2, Vec3};
use image::RgbaImage;

use crate::world::Colour;

/// Red in the low byte, alpha in the high.
pub type Pixel = u32;

pub fn opaque(Colour([red, green, blue]): Colour) -> Pixel {
    u32::from_le_bytes([red, green, blue, 255])
}

/// Premultiplies a colour whose channels run from 0 to 1.
pub fn translucent(colour: Vec3, alpha: f32) -> Pixel {
    u32::from_le_bytes((colour * alpha).extend(alpha).to_array().map(|channel| (channel * 255.0).round() as u8))
}

/// Multiplies all four channels by `factor` ÷ 255, two at a time.
#[inline(always)]
pub fn scaled(pixel: Pixel, factor: u32) -> Pixel {
    let pair = |channels: u32| {
        let product = (channels & 0x00ff_00ff).wrapping_mul(factor).wrapping_add(0x0080_0080);
        (product.wrapping_add((product >> 8) & 0x00ff_00ff) >> 8) & 0x00ff_00ff
    };
    pair(pixel) | pair(pixel >> 8) << 8
}

/// Multiplies the colour by `tint` ÷ 255, and keeps the alpha.
#[inline(always)]
pub fn tinted(pixel: Pixel, tint: u8) -> Pixel {
    scaled(pixel, tint.into()) & 0x00ff_ffff | pixel & 0xff00_0000
}

/// Multiplies the colour by a factor that may be above 1, and keeps the alpha.
#[inline(always)]
pub fn brightened(pixel: Pixel, factor: f32) -> Pixel {
    let factor = (factor * 256.0) as u32;
    let channel = |shift: u32| (((pixel >> shift & 255) * factor) >> 8).min(pixel >> 24) << shift;
    channel(0) | channel(8) | channel(16) | pixel & 0xff00_0000
}

/// Multiplies each channel by that of a colour, and keeps the alpha.
pub fn coloured(pixel: Pixel, colour: Option<Colour>) -> Pixel {
    let Some(Colour([red, green, blue])) = colour else { return pixel };
    scaled(pixel & 0xff, red.into())
        | scaled(pixel & 0xff00, green.into())
        | scaled(pixel & 0xff_0000, blue.into())
        | pixel & 0xff00_0000
}

#[inline(always)]
pub fn over(top: Pixel, below: Pixel) -> Pixel {
    match top >> 24 {
        255 => top,
        0 => below,
        alpha => top.wrapping_add(scaled(below, 255 - alpha)),
    }
}

/// Lays a colour over what is already there, and leaves transparent pixels transparent.
#[inline(always)]
pub fn washed(wash: Pixel, below: Pixel) -> Pixel {
    scaled(wash, below >> 24).wrapping_add(scaled(below, 255 - (wash >> 24))) & 0x00ff_ffff | below & 0xff00_0000
}

/// Red, green, blue and alpha as a picture file stores them.
pub fn unmultiplied(pixel: Pixel) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.to_le_bytes();
    if alpha == 255 {
        return [red, green, blue, alpha];
    }
    let straight =
        |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha.max(1))).min(255) as u8;
    [straight(red), straight(green), straight(blue), alpha]
}

/// The pixels from `min` up to, but not including, `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: IVec2,
    pub max: IVec2,
}

impl Area {
    pub fn new(min: IVec2, size: IVec2) -> Self {
        Self { min, max: min + size }
    }
}

#[derive(Clone)]
pub struct Picture {
    pub size: IVec2,
    pub pixels: Vec<Pixel>,
}

impl Picture {
    pub fn new(size: IVec2) -> Self {
        Self { size, pixels: vec![0; size.x as usize * size.y as usize] }
    }

    pub fn from_fn(size: IVec2, pixel: impl Fn(IVec2) -> Pixel) -> Self {
        let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| IVec2::new(x, y))).map(pixel).collect();
        Self { size, pixels }
    }

    pub fn from_image(image: &RgbaImage) -> Self {
        let premultiplied = |pixel: &image::Rgba<u8>| tinted(u32::from_le_bytes(pixel.0), pixel.0[3]);
        Self {
            size: IVec2::new(image.width() as i32, image.height() as i32),
            pixels: image.pixels().map(premultiplied).collect(),
        }
    }

    pub fn to_image(&self) -> RgbaImage {
        RgbaImage::from_fn(self.size.x as u32, self.size.y as u32, |x, y| {
            image::Rgba(unmultiplied(self.get(IVec2::new(x as i32, y as i32))))
        })
    }

    /// Transparent outside the picture.
    pub fn get(&self, at: IVec2) -> Pixel {
        let inside = at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all();
        if inside { self.pixels[at.y as usize * self.size.x as usize + at.x as usize] } else { 0 }
    }

    /// The two by two pixels from one, row by row, if they all lie inside.
    pub fn square(&self, first: IVec2) -> Option<[Pixel; 4]> {
        let width = self.size.x as usize;
        let is_inside = first.cmpge(IVec2::ZERO).all() && first.cmplt(self.size - 1).all();
        let pixels = is_inside.then(|| &self.pixels[first.y as usize * width + first.x as usize..][..width + 2])?;
        Some([pixels[0], pixels[1], pixels[width], pixels[width + 1]])
    }

    /// Some pixels of one row, which must lie inside.
    pub fn row(&self, first: IVec2, length: usize) -> &[Pixel] {
        &self.pixels[(first.y * self.size.x + first.x) as usize..][..length]
    }

    pub fn area(&self) -> Area {
        Area::new(IVec2::ZERO, self.size)
    }

    /// The smallest area that holds every pixel that is not clear.
    pub fn inked(&self) -> Area {
        let mut inked = Area { min: self.size, max: IVec2::ZERO };
        for (y, row) in (0..).zip(self.pixels.chunks(self.size.x.max(1) as usize)) {
            let is_inked = |&pixel: &Pixel| pixel != 0;
            if let Some((first, last)) = row.iter().position(is_inked).zip(row.iter().rposition(is_inked)) {
                inked.min = inked.min.min(IVec2::new(first as i32, y));
                inked.max = inked.max.max(IVec2::new(last as i32, y) + 1);
            }
        }
        inked
    }

    /// Calls `row` with the first pixel's position and the pixels, for each row of an area that lies inside.
    #[inline]
    pub fn rows(&mut self, area: Area, mut row: impl FnMut(IVec2, &mut [Pixel])) {
        let (min, max) = (area.min.max(IVec2::ZERO), area.max.min(self.size));
        for y in (min.y..max.y).filter(|_| min.x < max.x) {
            let start = y as usize * self.size.x as usize;
            row(IVec2::new(min.x, y), &mut self.pixels[start + min.x as usize..start + max.x as usize]);
        }
    }

    pub fn fill(&mut self, area: Area, pixel: Pixel) {
        self.rows(area, |_, row| row.fill(pixel));
    }

    pub fn wash(&mut self, area: Area, wash: Pixel) {
        self.rows(area, |_, row| row.iter_mut().for_each(|pixel| *pixel = washed(wash, *pixel)));
    }

    /// Calls `row` with each row of this picture under `top`, and the matching row of `top`.
    #[inline]
    pub fn combine(&mut self, top: &Self, at: IVec2, mut row: impl FnMut(IVec2, &mut [Pixel], &[Pixel])) {
        self.rows(Area::new(at, top.size), |first, below| {
            let within = first - at;
            let start = within.y as usize * top.size.x as usize + within.x as usize;
            let length = below.len();
            row(within, below, &top.pixels[start..start + length]);
        });
    }

    pub fn copy(&mut self, top: &Self, at: IVec2) {
        self.combine(top, at, |_, below, top| below.copy_from_slice(top));
    }

    pub fn blend(&mut self, top: &Self, at: IVec2) {
        self.combine(top, at, |_, below, top| {
            below.iter_mut().zip(top).for_each(|(below, &top)| *below = over(top, *below))
        });
    }

    /// Blends a picture with a tint that changes evenly between its north-west, north-east, south-west and south-east
    /// corners.
    pub fn blend_shaded(&mut self, top: &Self, at: IVec2, [north_west, north_east, south_west, south_east]: [i32; 4]) {
        let is_even = [north_east, south_west, south_east] == [north_west; 3];
        if is_even && top.pixels.iter().fold(u32::MAX, |all, pixel| all & pixel) >> 24 == 255 {
            // As on most of a road. This loop is vectorised.
            let factors = [north_west as u16, north_west as u16, north_west as u16, 255];
            return self.combine(top, at, |_, below, art| {
                for (pixel, art) in below.iter_mut().zip(art) {
                    let products: [_; 4] =
                        std::array::from_fn(|at| u16::from(art.to_le_bytes()[at]) * factors[at] + 128);
                    *pixel = u32::from_le_bytes(products.map(|product| ((product + (product >> 8)) >> 8) as u8));
                }
            });
        }
        self.combine(top, at, |first, below, art| {
            let down = |upper: i32, lower: i32| (upper << 8) + ((lower - upper) << 8) * first.y / top.size.y;
            let west = down(north_west, south_west);
            let east = down(north_east, south_east);
            let step = (east - west) / top.size.x;
            let mut tint = west + step * first.x;
            for (pixel, &art) in below.iter_mut().zip(art) {
                *pixel = over(tinted(art, (tint >> 8) as u8), *pixel);
                tint += step;
            }
        });
    }

    #[inline]
    pub fn blend_pixel(&mut self, at: IVec2, top: Pixel) {
        if at.cmpge(IVec2::ZERO).all() && at.cmplt(self.size).all() {
            let pixel = &mut self.pixels[(at.y * self.size.x + at.x) as usize];
            *pixel = over(top, *pixel);
        }
    }

    /// Averages when it shrinks, and repeats pixels when it grows, which keeps pixel art crisp.
    pub fn resized(&self, size: IVec2) -> Self {
        if size == self.size {
            return self.clone();
        }
        Self::from_fn(size, |at| {
            let nearest = (at * 2 + 1) * self.size / (size * 2);
            let grows = size.cmpgt(self.size);
            let first = IVec2::select(grows, nearest, at * self.size / size);
            let end = IVec2::select(grows, nearest + 1, (at + 1) * self.size / size);
            let mut sums = [0u32; 4];
            for (x, y) in (first.y..end.y).flat_map(|y| (first.x..end.x).map(move |x| (x, y))) {
                let channels = self.get(IVec2::new(x, y)).to_le_bytes();
                (0..4).for_each(|channel| sums[channel] += u32::from(channels[channel]));
            }
            let count = (end - first).element_product() as u32;
            u32::from_le_bytes(sums.map(|sum| ((sum + count / 2) / count) as u8))
        })
    }
}

//! A stamp as the shader takes it.

use bytemuck::NoUninit;
use tilewright::{Affine, Point, Rect, Vec2};
use tilewright_raster::plan::{Finish, Stamp};
use wgpu::VertexAttribute;

use crate::gpu::narrow;
use crate::heap::Heap;

// The bits of a style, above its opacity and its blend mode. These and `NUDGE` are as in `canvas.wgsl`.
const SMOOTH: u32 = 1 << 12;
const TURNED: u32 = 1 << 13;
const REPEATS: [u32; 2] = [1 << 14, 1 << 15];
const SOFT: u32 = 1 << 16;
const ABUTS: u32 = 1 << 17;
const GATHERED: u32 = 1 << 18;
const NUDGE: f64 = 1. / 1024.;

/// Whole pixels of the canvas, and where in a patch each is read. That stays exact however large or far off the stamp is.
#[derive(Clone, Copy, NoUninit)]
#[repr(C)]
pub(crate) struct Instance {
    area: [f32; 4],
    /// The position in the patch at the area's top-left corner.
    start: [f32; 2],
    /// How that changes with a pixel across, and with one down.
    steps: [f32; 4],
    /// The patch's address, width and height, and the style.
    art: [u32; 4],
}

impl Instance {
    pub(crate) const ATTRIBUTES: &[VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Float32x4, 3 => Uint32x4];

    /// One that lays down what has been gathered, in place of a patch.
    pub(crate) fn of_gathered(Rect { x0, y0, x1, y1 }: Rect, finish: Finish) -> Self {
        Self {
            area: narrow([x0, y0, x1, y1]),
            start: [0.; 2],
            steps: [0.; 4],
            art: [0, 1, 1, style(finish) | GATHERED],
        }
    }

    /// `None` if nothing of it shows.
    pub(crate) fn new(stamp: &Stamp, canvas: Rect, heap: &mut Heap) -> Option<Self> {
        let &Stamp { finish, transform, has_soft_edges, .. } = stamp;
        let (size, [a, b, c, d, ..]) = (stamp.patch.size(), transform.as_coeffs());
        let (own, margin) = (size.to_size().to_rect(), f64::from(has_soft_edges));
        let mut bounds = transform.transform_rect_bbox(own).inflate(margin, margin);
        if stamp.repeats[0] {
            (bounds.x0, bounds.x1) = (canvas.x0, canvas.x1);
        }
        if stamp.repeats[1] {
            (bounds.y0, bounds.y1) = (canvas.y0, canvas.y1);
        }
        let [x0, y0, x1, y1] = [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(|edge| (edge + 0.5 + NUDGE).floor());
        let (area, inverse) =
            (Rect { x0, y0, x1, y1 }.intersect(canvas), transform.with_translation(Vec2::ZERO).inverse());
        if area.is_zero_area() || finish.alpha == 0 || !inverse.is_finite() {
            return None;
        }
        let Point { x, y } = inverse * (area.origin() - Vec2::splat(NUDGE) - transform.translation());
        let wrapped = |at: f64, length: f64, repeats: bool| if repeats { at.rem_euclid(length) } else { at };
        let is_turned = (b != 0. || c != 0.) && (a != 0. || d != 0.);
        let flags = [
            (has_soft_edges, SOFT),
            (is_turned, TURNED),
            (stamp.repeats[0], REPEATS[0]),
            (stamp.repeats[1], REPEATS[1]),
        ];
        let style = flags.iter().fold(style(finish), |style, &(is_set, flag)| style | (u32::from(is_set) * flag));
        Some(Self {
            area: narrow([area.x0, area.y0, area.x1, area.y1]),
            start: narrow([wrapped(x, own.x1, stamp.repeats[0]), wrapped(y, own.y1, stamp.repeats[1])]),
            steps: matrix(inverse),
            art: [heap.address_of(&stamp.patch)?, size.width, size.height, style],
        })
    }
}

pub(crate) fn style(finish: Finish) -> u32 {
    u32::from(finish.alpha)
        | (finish.blend as u32) << 8
        | (u32::from(finish.is_smooth) * SMOOTH)
        | (u32::from(finish.abuts) * ABUTS)
}

pub(crate) fn matrix(transform: Affine) -> [f32; 4] {
    let [a, b, c, d, ..] = transform.as_coeffs();
    narrow([a, b, c, d])
}

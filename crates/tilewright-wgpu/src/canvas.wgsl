// Paints tiles and stamps. Each covers whole pixels and reads only its own art, so none leaves a seam.

// A style is an opacity of 8 bits, a blend mode of 4, and these.
const SMOOTH = 0x1000u;
const TURNED = 0x2000u;
const REPEATS = vec2(0x4000u, 0x8000u);
const SOFT = 0x10000u;
const ABUTS = 0x20000u;
const GATHERED = 0x40000u;
// Moves each pixel's centre up and left, so that a tie falls as it does on the CPU.
const NUDGE = 1. / 1024.;
const HEAP_SIDE = 2048u;
const KINDS_PER_ROW = 256u;

struct Layer {
    // From the canvas's corner to that of the window of cells, in the world.
    shift: vec2f,
    scale: vec2f,
    style: u32,
    snaps: u32,
    padding: vec2u,
}

@group(1) @binding(0) var heap: texture_2d_array<f32>;
@group(2) @binding(0) var<uniform> layer: Layer;
@group(2) @binding(1) var cells: texture_2d<u32>;
@group(2) @binding(2) var kinds: texture_2d<u32>;

struct Fragment {
    @builtin(position) position: vec4f,
    // Where it is in the art.
    @location(0) at: vec2f,
    // The art's address, width and height, and the style.
    @location(1) @interpolate(flat, either) art: vec4u,
}

fn corner_in_pane(area: vec4f, vertex: u32) -> vec2f {
    return clamp(corner_of(area, vertex), pane.area.xy, pane.area.zw);
}

fn place(corner: vec2f, at: vec2f, art: vec4u) -> Fragment {
    return Fragment(to_clip(corner - pane.area.xy, pane.room), at, art);
}

@vertex
fn stamp(
    @builtin(vertex_index) vertex: u32,
    @location(0) area: vec4f,
    @location(1) start: vec2f,
    @location(2) steps: vec4f,
    @location(3) art: vec4u,
) -> Fragment {
    let corner = corner_in_pane(area, vertex);
    return place(corner, start + mat2x2(steps.xy, steps.zw) * (corner - area.xy), art);
}

@vertex
fn tile(
    @builtin(vertex_index) vertex: u32,
    @location(0) run: vec4i,
    @location(1) anchors: vec4f,
    @location(2) count: u32,
) -> Fragment {
    let index = vertex / 6u;
    let number = textureLoad(cells, vec2u(run.xy + run.zw * i32(index)) & (textureDimensions(cells) - 1u), 0).x;
    if index >= count || number == 0u {
        return Fragment();
    }
    let first = vec2((number - 1u) % KINDS_PER_ROW * 4u, (number - 1u) / KINDS_PER_ROW);
    let bounds = bitcast<vec4f>(textureLoad(kinds, first, 0));
    let steps = bitcast<vec4f>(textureLoad(kinds, first + vec2(1u, 0u), 0));
    let start_and_size = textureLoad(kinds, first + vec2(2u, 0u), 0);
    let address = textureLoad(kinds, first + vec2(3u, 0u), 0).x;

    // The shift comes last, so that two tiles work out the edge that they share from the same numbers.
    var anchor = anchors.xy + anchors.zw * f32(index);
    var shift = layer.shift;
    var scale = layer.scale;
    if layer.snaps != 0u {
        anchor = floor(floor(anchor + shift + 0.5) * scale);
        shift = vec2(0.);
        scale = vec2(1.);
    }
    let corner = corner_in_pane(floor(((anchor.xyxy + bounds) + shift.xyxy) * scale.xyxy + (0.5 + NUDGE)), vertex);
    let from_anchor = (corner - (anchor + shift) * scale - NUDGE) / scale;
    let at = bitcast<vec2f>(start_and_size.xy) + mat2x2(steps.xy, steps.zw) * from_anchor;
    let style = layer.style | select(0u, TURNED, steps.x * steps.y != 0.);
    return place(corner, at, vec4(address, start_and_size.zw, style));
}

fn repeats(style: u32) -> vec2<bool> {
    return (vec2(style) & REPEATS) != vec2(0u);
}

// The pixel that `at` is in, or the nearest that the art has.
fn pixel(art: vec3u, style: u32, at: vec2f) -> vec4f {
    let size = vec2f(art.yz);
    let wrapped = select(at, at - size * floor(at / size), repeats(style));
    let inside = vec2u(clamp(wrapped, vec2(0.), size - 1.));
    let address = art.x + inside.y * art.y + inside.x;
    return textureLoad(heap, vec2(address, address / HEAP_SIDE) % HEAP_SIDE, address / (HEAP_SIDE * HEAP_SIDE), 0);
}

fn color_of(fragment: Fragment) -> vec4f {
    let art = fragment.art.xyz;
    let style = fragment.art.w;
    let at = fragment.at;
    // The size of a pixel of the canvas, in the art.
    let span = sqrt(dpdx(at) * dpdx(at) + dpdy(at) * dpdy(at));
    if (style & GATHERED) != 0u {
        let color = textureLoad(gathered, vec2i(fragment.position.xy), 0);
        return color * (textureLoad(coverage, vec2i(fragment.position.xy), 0).r / max(color.a, 1e-6));
    }
    var covered = vec2(1.);
    if (style & SOFT) != 0u {
        let overlap = min(at + span / 2., vec2f(art.yz)) - max(at - span / 2., vec2(0.));
        covered = select(saturate(overlap / span), covered, repeats(style));
    } else if (style & TURNED) != 0u {
        covered = vec2f((at >= vec2(0.)) & (at < vec2f(art.yz)));
    }
    if (style & SMOOTH) == 0u {
        return pixel(art, style, at) * covered.x * covered.y;
    }
    let first = floor(at - 0.5) + 0.5;
    let upper = mix(pixel(art, style, first), pixel(art, style, first + vec2(1., 0.)), at.x - first.x);
    let lower = mix(pixel(art, style, first + vec2(0., 1.)), pixel(art, style, first + 1.), at.x - first.x);
    return mix(upper, lower, at.y - first.y) * covered.x * covered.y;
}

fn opacity_of(fragment: Fragment) -> f32 {
    return f32(fragment.art.w & 0xffu) / 255.;
}

// Rounded, as on the CPU.
fn faded(fragment: Fragment) -> vec4f {
    return round(color_of(fragment) * opacity_of(fragment) * 255.) / 255.;
}

@fragment
fn plain(fragment: Fragment) -> @location(0) vec4f {
    return faded(fragment);
}

struct Gathering {
    @location(0) color: vec4f,
    @location(1) coverage: vec4f,
}

@fragment
fn gather(fragment: Fragment) -> Gathering {
    let color = faded(fragment);
    // What is laid over with no alpha is added.
    return Gathering(color, vec4(color.a, 0., 0., select(color.a, 0., (fragment.art.w & ABUTS) != 0u)));
}

@fragment
fn blended(fragment: Fragment) -> @location(0) vec4f {
    let front = color_of(fragment);
    if front.a == 0. {
        discard;
    }
    let back = textureLoad(painted, vec2i(fragment.position.xy), 0);
    return mix(back, blend((fragment.art.w >> 8u) & 0xfu, back, front), opacity_of(fragment));
}

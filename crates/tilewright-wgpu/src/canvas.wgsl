// Paints tiles and stamps. Each covers whole pixels and reads only its own art, so none leaves a seam.

// A style is an opacity of 8 bits, a blend mode of 4, and these.
const SMOOTH = 0x1000u;
const TURNED = 0x2000u;
const REPEATS = vec2(0x4000u, 0x8000u);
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
    // Those of the same art shrunk, or of itself.
    @location(2) @interpolate(flat, either) shrunk: vec3u,
}

fn corner_in_pane(area: vec4f, vertex: u32) -> vec2f {
    return clamp(corner_of(area, vertex), pane.area.xy, pane.area.zw);
}

fn place(corner: vec2f, at: vec2f, art: vec4u, shrunk: vec3u) -> Fragment {
    return Fragment(to_clip(corner - pane.area.xy, pane.room), at, art, shrunk);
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
    return place(corner, start + mat2x2(steps.xy, steps.zw) * (corner - area.xy), art, art.xyz);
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
    let addresses = textureLoad(kinds, first + vec2(3u, 0u), 0);

    // The shift comes last, so that two tiles work out the edge that they share from the same numbers.
    var anchor = anchors.xy + anchors.zw * f32(index);
    var shift = layer.shift;
    if layer.snaps != 0u {
        anchor = floor(anchor + shift + 0.5);
        shift = vec2(0.);
    }
    let corner = corner_in_pane(floor(((anchor.xyxy + bounds) + shift.xyxy) * layer.scale.xyxy + 0.5), vertex);
    let from_anchor = (corner - (anchor + shift) * layer.scale - NUDGE) / layer.scale;
    let at = bitcast<vec2f>(start_and_size.xy) + mat2x2(steps.xy, steps.zw) * from_anchor;
    let style = layer.style | select(0u, TURNED, steps.x * steps.y != 0.);
    return place(corner, at, vec4(addresses.x, start_and_size.zw, style), addresses.yzw);
}

// The pixel that `at` is in, or the nearest that the art has.
fn pixel(art: vec3u, style: u32, at: vec2f) -> vec4f {
    let size = vec2f(art.yz);
    let wrapped = select(at, at - size * floor(at / size), (vec2(style) & REPEATS) != vec2(0u));
    let inside = vec2u(clamp(wrapped, vec2(0.), size - 1.));
    let address = art.x + inside.y * art.y + inside.x;
    return textureLoad(heap, vec2(address, address / HEAP_SIDE) % HEAP_SIDE, address / (HEAP_SIDE * HEAP_SIDE), 0);
}

fn color_of(fragment: Fragment) -> vec4f {
    let art = fragment.art.xyz;
    let style = fragment.art.w;
    let at = fragment.at;
    if (style & TURNED) != 0u && (any(at < vec2(0.)) || any(at >= vec2f(art.yz))) {
        return vec4(0.);
    }
    if (style & SMOOTH) != 0u {
        let first = floor(at - 0.5) + 0.5;
        let upper = mix(pixel(art, style, first), pixel(art, style, first + vec2(1., 0.)), at.x - first.x);
        let lower = mix(pixel(art, style, first + vec2(0., 1.)), pixel(art, style, first + 1.), at.x - first.x);
        return mix(upper, lower, at.y - first.y);
    }
    let nearest = pixel(art, style, at);
    if fragment.shrunk.x == art.x {
        return nearest;
    }
    // Only the colour is averaged. Two half-clear edges that meet in a pixel would let the ground show between them.
    let mean = pixel(fragment.shrunk, style, at * vec2f(fragment.shrunk.yz) / vec2f(art.yz));
    return select(nearest, mean * (nearest.a / max(mean.a, 1e-6)), mean.a > 0.1);
}

fn opacity_of(fragment: Fragment) -> f32 {
    return f32(fragment.art.w & 0xffu) / 255.;
}

@fragment
fn plain(fragment: Fragment) -> @location(0) vec4f {
    return round(color_of(fragment) * opacity_of(fragment) * 255.) / 255.;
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

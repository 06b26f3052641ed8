struct Pane {
    // The part of the canvas that it holds, and the part of the screen that it serves.
    area: vec4f,
    on_screen: vec4f,
    // The sizes of its texture and of the screen.
    room: vec2f,
    screen: vec2f,
    // Where in its texture the first pixel of that part of the screen begins, and how large each is.
    start: vec2f,
    step: vec2f,
}

@group(0) @binding(0) var<uniform> pane: Pane;
// The canvas, or while that is being painted, a copy.
@group(0) @binding(1) var painted: texture_2d<f32>;
// Things that were drawn one over another apart from the canvas, and how much of each pixel they cover between them.
@group(0) @binding(2) var gathered: texture_2d<f32>;
@group(0) @binding(3) var coverage: texture_2d<f32>;

// The corner of `area` for one of the six vertices of two triangles.
fn corner_of(area: vec4f, vertex: u32) -> vec2f {
    let bit = 1u << (vertex % 6u);
    return select(area.xy, area.zw, vec2((bit & 0x32u) != 0u, (bit & 0x2cu) != 0u));
}

fn to_clip(pixel: vec2f, size: vec2f) -> vec4f {
    return vec4((pixel / size - 0.5) * vec2(2., -2.), 0., 1.);
}

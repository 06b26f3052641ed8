// Averages the canvas down to the screen.

struct Shown {
    @builtin(position) position: vec4f,
    // From the corner of the pane's part of the screen, wherever the caller's viewport puts that.
    @location(0) pixel: vec2f,
}

@vertex
fn part(@builtin(vertex_index) vertex: u32) -> Shown {
    let corner = corner_of(pane.on_screen, vertex);
    return Shown(to_clip(corner, pane.screen), corner - pane.on_screen.xy);
}

fn average(pixel: vec2f) -> vec4f {
    let low = pane.start + floor(pixel) * pane.step;
    let high = min(low + pane.step, pane.area.zw - pane.area.xy);
    var sum = vec4(0.);
    for (var y = floor(low.y); y < high.y; y += 1.) {
        for (var x = floor(low.x); x < high.x; x += 1.) {
            let overlap = min(high, vec2(x, y) + 1.) - max(low, vec2(x, y));
            sum += textureLoad(painted, vec2i(vec2(x, y)), 0) * overlap.x * overlap.y;
        }
    }
    return sum / max((high.x - low.x) * (high.y - low.y), 1e-6);
}

@fragment
fn as_stored(shown: Shown) -> @location(0) vec4f {
    return average(shown.pixel);
}

@fragment
fn in_linear_light(shown: Shown) -> @location(0) vec4f {
    let color = average(shown.pixel);
    let straight = color.rgb / max(color.a, 1e-6);
    let linear = select(pow((straight + 0.055) / 1.055, vec3(2.4)), straight / 12.92, straight <= vec3(0.04045));
    return vec4(linear * color.a, color.a);
}

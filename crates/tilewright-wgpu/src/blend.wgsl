// The blend modes, numbered as `BlendMode` lists them.

const ADD = 1u;

// On premultiplied colours.
fn blend(mode: u32, back: vec4f, front: vec4f) -> vec4f {
    if mode == ADD {
        return min(back + front, vec4(1.));
    }
    let mixed = separable(mode, back.rgb / max(back.a, 1e-6), front.rgb / front.a);
    return front * (1. - back.a) + back * (1. - front.a) + back.a * front.a * vec4(mixed, 1.);
}

// Compositing and Blending Level 1, section 10.1, on straight colours.
fn separable(mode: u32, b: vec3f, s: vec3f) -> vec3f {
    // A device's division need not give exactly 1 for two equal numbers.
    let is_white = b > vec3(0.9999);
    switch mode {
        case 2u: { return b * s; }
        case 3u: { return screen(b, s); }
        case 4u: { return hard_light(s, b); }
        case 5u: { return min(b, s); }
        case 6u: { return max(b, s); }
        case 7u: { return min(b / max(1. - s, vec3(1e-6)), vec3(1.)); }
        case 8u: { return select(1. - min((1. - b) / max(s, vec3(1e-6)), vec3(1.)), b, is_white); }
        case 9u: { return hard_light(b, s); }
        case 10u: { return soft_light(b, s); }
        case 11u: { return abs(b - s); }
        case 12u: { return b + s - 2. * b * s; }
        default: { return s; }
    }
}

fn screen(b: vec3f, s: vec3f) -> vec3f {
    return b + s - b * s;
}

fn hard_light(b: vec3f, s: vec3f) -> vec3f {
    return select(screen(b, 2. * s - 1.), b * 2. * s, s <= vec3(0.5));
}

fn soft_light(b: vec3f, s: vec3f) -> vec3f {
    let lightest = select(sqrt(b), ((16. * b - 12.) * b + 4.) * b, b <= vec3(0.25));
    return select(b + (2. * s - 1.) * (lightest - b), b - (1. - 2. * s) * b * (1. - b), s <= vec3(0.5));
}

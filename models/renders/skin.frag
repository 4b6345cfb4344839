#version 330
// Skin with its creases and ink, and cloth with its stripes.
uniform sampler2DShadow shadow;
uniform sampler2D noise;
uniform vec3 key, fill, ink;
uniform mat3 lights;
uniform float softness, gloss, creased, mottled, inked, striped, seed;
in vec3 here, facing, tone, home, lit, kind;
in float room;
flat in float part;
out vec4 pixel;

float line(float off, float width) { return max(0, 1 - abs(off) / width); }

void main() {
    float along = kind.x, palm = kind.y, cloth = step(0.5, kind.z);
    vec2 flat_ = home.xy + 0.37 * home.z + seed;
    vec4 coarse = texture(noise, flat_ * 0.09) - 0.5, fine = texture(noise, flat_ * 0.7) - 0.5;

    float joint = min(abs(along - 1), abs(along - 2)) + 0.08 * coarse.w;
    float creases = palm * (line(joint, 0.07) + line(along - 0.5, 0.05));
    creases += (1 - palm) * line(joint, 0.25) * (0.45 + 0.35 * sin(along * 55));
    vec2 p = home.xy + 0.03 * coarse.xy;
    float lines = line(length(p - vec2(0.42, 0.3)) - 0.4, 0.014) * step(p.x, 0.35)
        + line(p.y - 0.7 - 0.25 * p.x - 0.4 * p.x * p.x, 0.014) * step(p.x, 0.14)
        + line(p.y - 0.56 - 0.4 * p.x, 0.012) * step(-0.22, p.x) + line(p.y + 0.02, 0.014);
    creases += palm * lines * step(along, 0.3);
    vec3 skin = tone * (1 - creased * min(creases, 1) * vec3(1, 1, 0.8));
    skin *= 1 + mottled * (coarse.x + 0.6 * fine.x + vec3(0.3, 0.3, -0.2) * coarse.y);
    float rings = sin(70 * length(fract(flat_ * 1.3) - 0.5)) + 2.5 * coarse.z + fine.y;
    skin = mix(skin, ink, inked * step(0.55, rings) * step(-0.4, home.y));

    float stripes = step(0, sin(home.y * striped) + cos(seed) * sin(home.x * striped));
    vec3 fabric = mix(tone, ink, 0.7 * stripes * step(1, striped)) * (1 + 0.3 * fine.z);
    vec3 albedo = mix(skin, fabric, cloth);

    vec3 n = normalize(facing + (0.12 + 0.6 * cloth) * coarse.yzw + 0.1 * fine.yzw);
    vec3 eye = normalize(-here);
    vec2 jitter = softness * vec2(1, 0.4);
    float seen = (texture(shadow, lit + vec3(jitter, 0)) + texture(shadow, lit - vec3(jitter, 0))
        + texture(shadow, lit + vec3(jitter.y, -jitter.x, 0))) / 3;
    // Light wraps around skin, and red light furthest.
    vec3 wrap = vec3(0.1, 0.15, 0.3);
    vec3 light = lights[0] * max((dot(n, key) + wrap) / (1 + wrap), 0) * seen
        + lights[1] * max((dot(n, fill) + wrap) / (1 + wrap), 0) * room
        + lights[2] * (0.7 - 0.3 * n.y) * pow(vec3(room), vec3(1.5, 1.45, 1.1));
    float edge = pow(1 - abs(dot(n, eye)), 3);
    vec3 sheen = lights[0] * seen * pow(max(dot(n, normalize(key + eye)), 0), 18) * (1 + 6 * edge)
        + lights[2] * edge * room;
    vec3 linear = albedo * light + (1 - cloth) * gloss * sheen;
    pixel = vec4(pow(linear / (0.75 + 0.35 * linear), vec3(1 / 2.2)), part / 255);
}

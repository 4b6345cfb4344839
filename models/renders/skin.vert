#version 330
uniform mat4 lens, lamp;
in vec3 place, normal, colour, rest;
in float exposure;
in vec4 traits;
out vec3 here, facing, tone, home, lit, kind;
out float room;
flat out float part;

void main() {
    gl_Position = lens * vec4(place, 1);
    // Moved off the surface, which would otherwise shade itself.
    lit = (lamp * vec4(place + 0.035 * normal, 1)).xyz / 2 + 0.5;
    here = place; facing = normal; tone = colour; home = rest; room = exposure;
    kind = traits.xyz; part = traits.w;
}

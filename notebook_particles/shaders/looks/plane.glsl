// The right, up and normal of the plane that the sprite lies in. On a wall, up is upwards; on a floor, it is -z.
mat3 plane_axes() {
    vec3 normal = direction_of(facing());
    vec3 right = length(normal.xz) > 1e-6 ? normalize(vec3(normal.z, 0.0, -normal.x)) : vec3(1.0, 0.0, 0.0);
    return mat3(right, cross(normal, right), normal);
}

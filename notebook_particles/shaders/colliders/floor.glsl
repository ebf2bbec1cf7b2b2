Wall floor_wall(vec3 p, float y, float bounce, float friction) {
    return Wall(p.y - y, vec3(p.x, y, p.z), vec3(0.0, 1.0, 0.0), 0.0, bounce, friction);
}

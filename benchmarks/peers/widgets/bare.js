function render({ model, el }) {
  const canvas = Object.assign(document.createElement("canvas"), model.get("size"));
  const gl = canvas.getContext("webgl", { alpha: false, antialias: false, depth: false });
  const program = gl.createProgram();
  for (const [index, stage] of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].entries()) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, model.get("shaders")[index]);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const launch = model.get("launch");
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, launch, gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 4, gl.FLOAT, false, 0, 0);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE);

  const draw = () => {
    for (const name of ["time", "gravity"])
      gl.uniform1f(gl.getUniformLocation(program, name), model.get(name));
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.POINTS, 0, launch.byteLength / 16);
  };
  model.on("change:gravity", draw);
  el.append(canvas);
  draw();
}

export default { render };

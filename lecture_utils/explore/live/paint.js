// Paints what recorder.py wrote down. That file describes the format.

function toPath([commands, steps]) {
  const path = new Path2D();
  let x = 0, y = 0, next = 0;
  const point = () => [(x += steps[next++]), (y += steps[next++])];
  // A curve repeats its letter for each of its points.
  for (let i = 0; i < commands.length; i++) {
    if (commands[i] === "M") path.moveTo(...point());
    else if (commands[i] === "L") path.lineTo(...point());
    else if (commands[i] === "Z") path.closePath();
    else if (commands[i++] === "Q") path.quadraticCurveTo(...point(), ...point());
    else if (i++) path.bezierCurveTo(...point(), ...point(), ...point());
  }
  return path;
}

// Adds a packet's frames and parts to the two maps, with every shape ready to paint.
// oxlint-disable-next-line no-unused-vars -- explorer.js is joined to this file
async function unpack(packet, frames, parts) {
  const stream = new Response(packet).body.pipeThrough(new DecompressionStream("deflate"));
  const content = await new Response(stream).json();
  for (const [name, part] of Object.entries(content.parts)) {
    if (parts.has(name)) continue;
    for (const operation of part.outline ? [] : part) {
      if (operation[0] !== "image") continue;
      operation[3] = Object.assign(new Image(), { src: operation[3] });
      await operation[3].decode();
    }
    parts.set(name, part);
  }
  for (const [setting, frame] of Object.entries(content.frames)) frames.set(setting, frame);
}

// Shapes become paths when they are first painted: most of a book's packet never is.
const pathOf = (shape) => (shape.path ??= toPath(shape));

// oxlint-disable-next-line no-unused-vars -- explorer.js is joined to this file
function paintPanel(context, names, parts) {
  for (const [kind, style, first, second] of names.flatMap((name) => parts.get(name))) {
    const [fill, stroke, lineWidth, lineCap, lineJoin, lineDashOffset, dashes, clips] = style;
    context.save();
    for (const clip of clips) context.clip(pathOf(clip));
    Object.assign(context, { fillStyle: fill, strokeStyle: stroke, lineWidth, lineCap, lineJoin });
    context.lineDashOffset = lineDashOffset;
    context.setLineDash(dashes);
    if (kind === "image") {
      context.drawImage(second, ...first);
    } else if (kind === "text") {
      context.transform(...first);
      for (const [name, x, y] of second) {
        context.translate(x, y);
        context.fill(pathOf(parts.get(name).outline));
        context.translate(-x, -y);
      }
    } else {
      for (let i = 0; i < second.length; i += 2) {
        context.translate(second[i], second[i + 1]);
        if (fill) context.fill(pathOf(first));
        if (stroke) context.stroke(pathOf(first));
      }
    }
    context.restore();
  }
}

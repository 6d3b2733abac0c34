// The card on the Layout screen: choosing a layer, dragging, resizing, snapping and nudging it.

import {$} from "./page.js";

const SAFE_MM = 3,
  SNAP_PIXELS = 6,
  DRAG_PIXELS = 3,
  LEAST_MM = 1,
  NUDGE_MM = 0.5,
  FINE_MM = 0.1,
  REACH_MM = 0.8;
const EDGES = "wnes",
  BADGE_SHARE = 0.12;
const holds = (outer, layer) => `${layer.trail},`.startsWith(`${outer.trail},`);

/** `hear.choose(layer)`, `hear.move([left, top, right, bottom] in mm, isNudge)`, `hear.remove()` */
export function easel(card, hear) {
  let size = [63, 88],
    layers = [],
    chosen = null,
    drag = null,
    locked = false;
  const selection = $("#selection"),
    hover = $("#hover"),
    guides = [$("#guide-x"), $("#guide-y")];
  const scale = () => card.clientWidth / size[0];
  const edgesOf = ({box: [x, y, width, height]}) => [x, y, x + width, y + height];

  function put(element, edges, degrees = 0) {
    element.hidden = !edges;
    if (!edges) return;
    const [left, top, right, bottom] = edges.map((at, edge) => (100 * at) / size[edge % 2]);
    element.style.cssText = `left:${left}%;top:${top}%;width:${right - left}%;height:${bottom - top}%`;
    // A quarter turn keeps the layer's box, and turns only what is in it.
    if (degrees % 90) element.style.rotate = `${degrees}deg`;
  }

  function fit() {
    const room = card.parentNode,
      perMm = Math.min((room.clientWidth - 32) / size[0], (room.clientHeight - 24) / size[1]);
    card.style.cssText = `width:${size[0] * perMm}px;height:${size[1] * perMm}px`;
  }
  new ResizeObserver(fit).observe(card.parentNode);

  /** The smallest layer there, since a frame that covers the card is rarely what is meant. */
  function layerAt({clientX, clientY}) {
    const {left, top} = card.getBoundingClientRect(),
      point = [(clientX - left) / scale(), (clientY - top) / scale()];
    const under = layers.filter(
      (layer) =>
        layer.box &&
        point.every(
          (at, axis) =>
            at > edgesOf(layer)[axis] - REACH_MM && at < edgesOf(layer)[axis + 2] + REACH_MM,
        ),
    );
    // An outline with nothing in it is taken by its line.
    const missed = (layer) =>
      layer.keys.stroke &&
      !layer.keys.fill &&
      layer.keys.type !== "text" &&
      point.every(
        (at, axis) =>
          at > edgesOf(layer)[axis] + 2 * REACH_MM && at < edgesOf(layer)[axis + 2] - 2 * REACH_MM,
      );
    const area = ({box, group, keys}) =>
      box[2] * box[3] * (group ? 4 : keys.type === "text" ? 0.5 : 1);
    const inner = under
      .filter((layer) => !missed(layer))
      .reverse()
      .sort((a, b) => area(a) - area(b))[0];
    // A badge is taken whole, until something inside it is chosen.
    const badge =
      inner &&
      layers.find(
        (layer) =>
          layer.group &&
          layer.box &&
          holds(layer, inner) &&
          layer.box[2] * layer.box[3] < BADGE_SHARE * size[0] * size[1] &&
          !(chosen && chosen !== layer && holds(layer, chosen)),
      );
    return {under, inner, best: badge || inner};
  }

  function snapped(axis, by, event) {
    const start = edgesOf(drag.layer),
      moving = [axis, axis + 2].filter((edge) => drag.edges.includes(EDGES[edge]));
    const points = moving.map((edge) => start[edge]);
    if (points.length === 2) points.push((points[0] + points[1]) / 2);
    const others = layers.filter((layer) => layer.box && !holds(drag.layer, layer));
    const lines = [
      0,
      SAFE_MM,
      size[axis] / 2,
      size[axis] - SAFE_MM,
      size[axis],
      ...others.flatMap((layer) => [edgesOf(layer)[axis], edgesOf(layer)[axis + 2]]),
    ];
    const [near] = lines
      .flatMap((line) => points.map((point) => ({line, off: line - point - by})))
      .filter(({off}) => !event.altKey && Math.abs(off) * scale() < SNAP_PIXELS)
      .sort((a, b) => Math.abs(a.off) - Math.abs(b.off));
    guides[axis].hidden = !near;
    if (near) guides[axis].style[axis ? "top" : "left"] = `${(100 * near.line) / size[axis]}%`;
    by = near ? by + near.off : Math.round(by * 10) / 10;
    const slack = Math.max(start[axis + 2] - start[axis] - LEAST_MM, 0);
    return moving.length !== 1
      ? by
      : moving[0] === axis
        ? Math.min(by, slack)
        : Math.max(by, -slack);
  }

  card.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    const {under, inner, best} = layerAt(event),
      edges = event.target.dataset.edges;
    // A group that was chosen in the list can be dragged by any part of it.
    const layer = edges || (chosen?.group && under.includes(chosen)) ? chosen : best;
    // A second click on a group goes inside it.
    const clicked = layer === chosen ? inner : layer;
    if (layer !== chosen) hear.choose(layer);
    drag = layer && !locked ? {layer, clicked, edges: edges || EDGES, from: event, by: null} : null;
    card.setPointerCapture(event.pointerId);
  });
  card.addEventListener("pointermove", (event) => {
    const best = !drag && !event.target.dataset.edges && layerAt(event).best;
    put(hover, best && best !== chosen && edgesOf(best));
    if (!drag) return;
    const pixels = [event.clientX - drag.from.clientX, event.clientY - drag.from.clientY];
    if (!drag.by && Math.hypot(...pixels) < DRAG_PIXELS) return;
    const by = pixels.map((each, axis) => snapped(axis, each / scale(), event));
    drag.by = [...EDGES].map((name, edge) => (drag.edges.includes(name) ? by[edge % 2] : 0));
    put(
      selection,
      edgesOf(drag.layer).map((at, edge) => at + drag.by[edge]),
      drag.layer.degrees,
    );
  });
  card.addEventListener("pointerleave", () => put(hover, null));
  card.addEventListener("lostpointercapture", () => {
    const ended = drag;
    drag = null;
    for (const guide of guides) guide.hidden = true;
    if (ended?.by) hear.move(ended.by, false);
    else if (ended?.edges === EDGES && ended.clicked !== chosen) hear.choose(ended.clicked);
  });

  function keydown(event) {
    const way = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]}[
      event.key
    ];
    if (!chosen || locked || !(way || event.key === "Delete")) return;
    event.preventDefault();
    if (!way) return void hear.remove();
    const [x, y] = way.map((each) => each * (event.altKey ? FINE_MM : NUDGE_MM));
    if (chosen.box) hear.move(event.shiftKey ? [0, 0, x, y] : [x, y, x, y], true);
  }
  card.addEventListener("keydown", keydown);

  return {
    keydown,
    show(state, layer) {
      ({size, layers, locked} = state);
      chosen = layer;
      card.className = state.shape;
      fit();
      put($("#safe"), [SAFE_MM, SAFE_MM, size[0] - SAFE_MM, size[1] - SAFE_MM]);
      if (!drag?.by) put(selection, chosen?.box && edgesOf(chosen), chosen?.degrees);
    },
  };
}

// Dragging and zooming a photo inside its card. The real card is drawn once the photo is let go.

import {$} from "./page.js";

const REST_MS = 300,
  KEY_STEP = 0.04,
  KEY_ZOOM = 1.1,
  WHEEL_ZOOM = 0.0015;
const clamped = (number, least, most) => Math.min(Math.max(number, least), most);

/** `save([left, top, right, bottom], answered)` hears which shares of the picture are to show. */
export function framer(pane, slider, save) {
  const photo = $("img", pane);
  let fill = [1, 1],
    centre = [0.5, 0.5],
    zoom = 1,
    timer = null,
    held = null,
    saves = 0;

  const extent = () => fill.map((side) => side / zoom);

  function draw() {
    const [across, down] = extent();
    centre = extent().map((side, axis) => clamped(centre[axis], side / 2, 1 - side / 2));
    const [left, top] = [centre[0] - across / 2, centre[1] - down / 2];
    photo.style.cssText = `width:${100 / across}%;height:${100 / down}%;left:${(-100 * left) / across}%;top:${(-100 * top) / down}%`;
    slider.value = zoom;
    return [left, top, left + across, top + down];
  }

  async function flush() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    saves += 1;
    await save(draw(), () => {
      saves -= 1;
    });
  }

  function move(across, down, closer = 1) {
    zoom = clamped(zoom * closer, 1, Math.max(zoom, Number(slider.max)));
    centre = [centre[0] - across * extent()[0], centre[1] - down * extent()[1]];
    pane.classList.add("moving");
    draw();
    clearTimeout(timer);
    timer = held ? 0 : setTimeout(flush, REST_MS);
  }

  pane.addEventListener("pointerdown", (event) => {
    pane.setPointerCapture(event.pointerId);
    held = event;
  });
  pane.addEventListener("pointermove", (event) => {
    if (!held) return;
    move(
      (event.clientX - held.clientX) / pane.clientWidth,
      (event.clientY - held.clientY) / pane.clientHeight,
    );
    held = event;
  });
  pane.addEventListener("lostpointercapture", () => {
    held = null;
    flush();
  });
  pane.addEventListener(
    "wheel",
    (event) => {
      event.preventDefault();
      move(0, 0, Math.exp(-event.deltaY * WHEEL_ZOOM));
    },
    {passive: false},
  );
  pane.addEventListener("keydown", (event) => {
    const step = {
      ArrowLeft: [-KEY_STEP, 0],
      ArrowRight: [KEY_STEP, 0],
      ArrowUp: [0, -KEY_STEP],
      ArrowDown: [0, KEY_STEP],
      "+": [0, 0, KEY_ZOOM],
      "=": [0, 0, KEY_ZOOM],
      "-": [0, 0, 1 / KEY_ZOOM],
    }[event.key];
    if (!step || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(...step);
  });
  slider.addEventListener("input", () => move(0, 0, slider.value / zoom));
  for (const control of [pane, slider]) control.addEventListener("blur", flush);

  const inUse = () => held || timer !== null;
  return {
    flush,
    /** Uncovers the real card, unless the photo is on the move again. */
    settle: () => inUse() || saves || pane.classList.remove("moving"),
    show(
      {box: [x, y, width, height], shape, shares: [left, top, right, bottom]},
      [across, down],
      address,
    ) {
      pane.style.cssText = `left:${(100 * x) / across}%;top:${(100 * y) / down}%;width:${(100 * width) / across}%;height:${(100 * height) / down}%`;
      if (photo.getAttribute("src") !== address) photo.src = address;
      if (inUse() || saves) return;
      const wider = width / height / shape;
      fill = wider > 1 ? [1, 1 / wider] : [wider, 1];
      zoom = Math.max(fill[0] / (right - left), 1);
      centre = [(left + right) / 2, (top + bottom) / 2];
      draw();
    },
  };
}

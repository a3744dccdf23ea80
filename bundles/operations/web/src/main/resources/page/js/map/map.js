// The map's state, and what the pointer and the keyboard do to it.

import { byId, darkMode, fill } from "../dom.js";
import { count, plural } from "../format.js";
import { choice, go, place } from "../place.js";
import { GUTTER, tileAt, tileBeside } from "./geometry.js";
import { layOut } from "./layout.js";
import { paint } from "./paint.js";
import { legend, palette } from "./palette.js";
import { scrollToTip, showTip } from "./tip.js";
import { pixelsOf, Viewport } from "./viewport.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM_KEYS = { "+": 2, "=": 2, "-": 0.5 };

const canvas = byId("canvas");
const viewport = new Viewport(canvas, repaint);

let fabric, layout, width, chosenGuid, pointedGuid, pointedByKey, frame;

const byLoad = () => place().colour === "load";
const tiles = () => [...layout.tiles.values()];
const tileOf = (guid) => layout.tiles.get(fabric.byGuid.get(guid));

export function showMap(next) {
  if (next !== fabric || canvas.clientWidth !== width) {
    fabric = next;
    arrange();
  }
  fill(byId("colours"), choice("Health", "colour", null), choice("Load", "colour", "load"));
  fill(byId("legend"), legend(byLoad(), fabric));
  if (place().node !== chosenGuid) {
    chosenGuid = place().node;
    if (tileOf(chosenGuid)) {
      viewport.reveal(tileOf(chosenGuid));
    }
  }
  repaint();
}

function arrange() {
  width = canvas.clientWidth;
  layout = layOut(fabric, pixelsOf(width));
  canvas.style.height = `${layout.height}px`;
  viewport.fit(layout, width);

  const switches = fabric.nodes.filter((node) => node.tier > 0).length;
  const inState = (state) => tiles().filter(({ node }) => node.state === state).length;
  const [unseen, unwatched] = [inState("unseen"), inState("unwatched")];
  const census = [
    plural(switches, "switch", "switches"),
    plural(layout.tiles.size - switches, "host"),
    plural(fabric.links.length, "link"),
  ];
  fill(
    byId("census"),
    census.join(" · "),
    unseen > 0 && ` · ${count(unseen)} not seen`,
    unwatched > 0 && ` · ${count(unwatched)} watched by another shard`,
  );
}

function repaint() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const { x } = viewport;
    const [across, down] = [width, layout.height].map((size) => Math.round(size * devicePixelRatio));
    if (canvas.width !== across || canvas.height !== down) {
      [canvas.width, canvas.height] = [across, down];
    }
    const [first, last] = [GUTTER, width].map(x.invert);
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    paint(pen, {
      layout,
      width,
      x,
      links: fabric.links,
      ink: palette(byLoad()),
      chosen: fabric.byGuid.get(chosenGuid),
      pointed: fabric.byGuid.get(pointedGuid),
      isVisible: (tile) => tile.left + tile.width > first && tile.left < last,
    });
    showTip(tileOf(pointedGuid), x, width);
  });
}

function point(tile, byKey = false) {
  pointedByKey = byKey;
  if (tile?.node.guid !== pointedGuid) {
    pointedGuid = tile?.node.guid;
    canvas.style.cursor = tile ? "pointer" : "";
    repaint();
  }
}

/** Both the map and the window follow the keyboard. */
function moveCursor(tile) {
  point(tile, true);
  viewport.reveal(tile);
  showTip(tile, viewport.x, width);
  scrollToTip();
}

const tileUnder = ({ offsetX, offsetY }) => tileAt(tiles(), viewport.x, [offsetX, offsetY]);
const open = (tile) => tile && go({ node: tile.node.guid, port: null });
const focused = () => tileOf(pointedGuid) ?? tileOf(chosenGuid);

/** With no node to start from, the keyboard starts at the top left of what is in view. */
function start() {
  const left = viewport.x.invert(GUTTER);
  return focused() ?? d3.least(tiles(), (tile) => tile.top + Math.abs(tile.left - left));
}

canvas.addEventListener("pointermove", (event) => point(tileUnder(event)));
// Scrolling after the keyboard can take the map from under a resting pointer.
canvas.addEventListener("pointerleave", () => pointedByKey || point(undefined));
canvas.addEventListener("click", (event) => open(tileUnder(event)));
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && moveCursor(start()));
canvas.addEventListener("blur", () => point(undefined));
canvas.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (event.key in ARROWS) {
    event.preventDefault();
    moveCursor(tileBeside(tiles(), start(), ARROWS[event.key], width));
  } else if (event.key === "Enter") {
    open(start());
  } else if (event.key in ZOOM_KEYS) {
    const tile = start();
    viewport.zoomBy(ZOOM_KEYS[event.key], tile);
    moveCursor(tile);
  }
});
byId("zoom-in").addEventListener("click", () => viewport.zoomBy(2, focused()));
byId("zoom-out").addEventListener("click", () => viewport.zoomBy(0.5, focused()));
byId("zoom-fit").addEventListener("click", () => viewport.reset());
darkMode.addEventListener("change", () => fabric && showMap(fabric));
new ResizeObserver(() => fabric && canvas.clientWidth > 0 && showMap(fabric)).observe(canvas);

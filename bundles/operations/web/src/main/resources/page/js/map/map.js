// The map's state, and what the pointer and the keyboard do to it.

import { byId, darkMode, element, fill } from "../dom.js";
import { identity, percent, plural, sentence } from "../format.js";
import { choice, go, place } from "../place.js";
import { layOut } from "./layout.js";
import { GUTTER, paint } from "./paint.js";
import { legend, palette } from "./palette.js";

const RIGHT_MARGIN = 14;
const WIDEST_TILE = 160;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const canvas = byId("canvas");
const zoom = d3.zoom().on("zoom", repaint);
const surface = d3.select(canvas).call(zoom);

let fabric, layout, width, chosenGuid, pointedGuid, frame;

const byLoad = () => place().colour === "load";
const tileOf = (guid) => layout.tiles.get(fabric.byGuid.get(guid));
const unzoomed = () => d3.scaleLinear([GUTTER, width - RIGHT_MARGIN]);
const scale = () => d3.zoomTransform(canvas).rescaleX(unzoomed());
const centre = (tile, x) => [x(tile.left + tile.width / 2), tile.top + tile.height / 2];

export function showMap(next) {
  if (next !== fabric || canvas.clientWidth !== width) {
    fabric = next;
    arrange();
  }
  fill(byId("colours"), choice("Health", "colour", null), choice("Load", "colour", "load"));
  fill(byId("legend"), legend(byLoad()));
  if (place().node !== chosenGuid) {
    chosenGuid = place().node;
    reveal(tileOf(chosenGuid));
  }
  repaint();
}

function arrange() {
  width = canvas.clientWidth;
  const pixels = Math.max(1, width - GUTTER - RIGHT_MARGIN);
  layout = layOut(fabric, pixels);
  canvas.style.height = `${layout.height}px`;
  const area = [
    [GUTTER, 0],
    [GUTTER + pixels, layout.height],
  ];
  const narrowest = d3.min(layout.tiles.values(), (tile) => tile.width) * pixels;
  zoom
    .extent(area)
    .translateExtent(area)
    .scaleExtent([1, Math.max(1, WIDEST_TILE / narrowest)]);

  const switches = fabric.nodes.filter((node) => node.tier > 0).length;
  const census = [
    plural(switches, "switch", "switches"),
    plural(layout.tiles.size - switches, "host"),
    plural(fabric.links.length, "link"),
  ];
  fill(byId("census"), census.join(" · "));
}

function repaint() {
  cancelAnimationFrame(frame);
  frame = requestAnimationFrame(() => {
    const x = scale();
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
    showTip(tileOf(pointedGuid), x);
  });
}

function showTip(tile, x) {
  const tip = byId("tip");
  tip.hidden = !tile;
  if (tile) {
    const { name, load, findings } = tile.node;
    const kinds = [...new Set(findings.map((finding) => sentence(finding.kind)))];
    const lines = [identity(tile.node), `Busiest link: ${percent(load)}`, kinds.join(", ") || "No finding"];
    fill(
      tip,
      element("b", {}, name),
      lines.map((line) => element("p", {}, line)),
    );
    tip.style.left = `${Math.max(0, Math.min(centre(tile, x)[0] + 12, width - tip.offsetWidth - 4))}px`;
    tip.style.top = `${tile.top + tile.height + 8}px`;
  }
}

function reveal(tile) {
  const [x] = tile ? centre(tile, scale()) : [GUTTER];
  if (x < GUTTER || x > width) {
    zoom.translateTo(surface, ...centre(tile, unzoomed()));
  }
}

function point(tile) {
  if (tile?.node.guid !== pointedGuid) {
    pointedGuid = tile?.node.guid;
    canvas.style.cursor = tile ? "pointer" : "";
    repaint();
  }
}

function tileAt({ offsetX, offsetY }) {
  const share = scale().invert(offsetX);
  const holds = (tile) =>
    share >= tile.left && share < tile.left + tile.width && offsetY >= tile.top && offsetY < tile.top + tile.height;
  return offsetX < GUTTER ? undefined : [...layout.tiles.values()].find(holds);
}

/** The nearest tile in a direction. Sideways it stays in its row. */
function tileBeside(from, [dx, dy]) {
  const middle = (tile) => tile.left + tile.width / 2;
  const ahead = [...layout.tiles.values()].filter((tile) =>
    dx ? tile.top === from.top && (tile.left - from.left) * dx > 0 : (tile.top - from.top) * dy > 0,
  );
  return (
    d3.least(ahead, (tile) => Math.abs(middle(tile) - middle(from)) * width + Math.abs(tile.top - from.top) * 10) ??
    from
  );
}

const open = (tile) => tile && go({ node: tile.node.guid, port: null });
const start = () =>
  tileOf(pointedGuid) ?? tileOf(chosenGuid) ?? d3.least(layout.tiles.values(), (tile) => tile.top + tile.left);

function zoomBy(factor) {
  const tile = tileOf(pointedGuid) ?? tileOf(chosenGuid);
  zoom.scaleBy(surface, factor, tile && centre(tile, scale()));
}

canvas.addEventListener("pointermove", (event) => point(tileAt(event)));
canvas.addEventListener("pointerleave", () => point(undefined));
canvas.addEventListener("click", (event) => open(tileAt(event)));
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && point(start()));
canvas.addEventListener("blur", () => point(undefined));
canvas.addEventListener("keydown", (event) => {
  const factor = { "+": 2, "=": 2, "-": 0.5 }[event.key];
  if (event.ctrlKey || event.metaKey || event.altKey) {
    return;
  } else if (event.key in ARROWS) {
    event.preventDefault();
    point(tileBeside(start(), ARROWS[event.key]));
    reveal(tileOf(pointedGuid));
  } else if (event.key === "Enter") {
    open(start());
  } else if (factor) {
    zoomBy(factor);
  }
});
byId("zoom-in").addEventListener("click", () => zoomBy(2));
byId("zoom-out").addEventListener("click", () => zoomBy(0.5));
byId("zoom-fit").addEventListener("click", () => zoom.transform(surface, d3.zoomIdentity));
darkMode.addEventListener("change", () => fabric && showMap(fabric));
new ResizeObserver(() => fabric && canvas.clientWidth > 0 && showMap(fabric)).observe(canvas);

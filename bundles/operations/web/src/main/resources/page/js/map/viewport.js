// The part of the map that is in view. It zooms and moves across only.

import { centre, GUTTER } from "./geometry.js";

const RIGHT_MARGIN = 14;
const WIDEST_TILE = 160;

/** How much of a canvas is for tiles. */
export const pixelsOf = (width) => Math.max(1, width - GUTTER - RIGHT_MARGIN);

export class Viewport {
  #surface;
  #zoom;
  #unzoomed = d3.scaleLinear();

  constructor(canvas, onChange) {
    this.#zoom = d3.zoom().on("zoom", onChange);
    this.#surface = d3.select(canvas).call(this.#zoom);
  }

  /** From a share of the map to a pixel of the canvas. */
  get x() {
    return d3.zoomTransform(this.#surface.node()).rescaleX(this.#unzoomed);
  }

  /** D3 keeps its offset in pixels, which at another width may lie beyond the map. So the middle is found again. */
  fit(layout, width) {
    const middle = this.x.invert(d3.mean(this.#unzoomed.range()));
    const pixels = pixelsOf(width);
    const narrowest = (d3.min(layout.tiles.values(), (tile) => tile.width) ?? 1) * pixels;
    const area = [
      [GUTTER, 0],
      [GUTTER + pixels, layout.height],
    ];
    this.#unzoomed = d3.scaleLinear([GUTTER, GUTTER + pixels]);
    this.#zoom
      .extent(area)
      .translateExtent(area)
      .scaleExtent([1, Math.max(1, WIDEST_TILE / narrowest)]);
    this.zoomBy(1);
    this.#zoom.translateTo(this.#surface, this.#unzoomed(middle), 0);
  }

  /** Around a tile, or else the middle. */
  zoomBy(factor, tile) {
    this.#zoom.scaleBy(this.#surface, factor, tile && centre(tile, this.x));
  }

  reset() {
    this.#zoom.transform(this.#surface, d3.zoomIdentity);
  }

  /** Moves a tile to the middle, unless all of it is in view. */
  reveal(tile) {
    const [first, last] = this.#unzoomed.range();
    if (this.x(tile.left) < first - 1 || this.x(tile.left + tile.width) > last + 1) {
      this.#zoom.translateTo(this.#surface, ...centre(tile, this.#unzoomed));
    }
  }
}

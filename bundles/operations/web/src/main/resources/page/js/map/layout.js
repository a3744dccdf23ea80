// Gives each node a tile. Tiers are bands, pods stand side by side, and a leaf's hosts are stacked under it.
// Across the map a tile's place is a share from 0 to 1, which zooming stretches. Down the map it is in pixels.

import { neighbours } from "../fabric.js";
import { byName } from "../format.js";

const MARGIN = 10;
const BAND_PADDING = 6;
const CABLE_ROOM = 46;
const SWITCH_ROW = 24;
const HOST_ROW = 18;
const SWITCH_BAND = 56;
const HOST_BAND = 220;
const MOST_SWITCH_ROWS = 5;
const USUAL_HOST_ROWS = 8;
/** Zooming only widens tiles, so with more rows they would never be high enough for a name. */
const MOST_HOST_ROWS = 20;
/** Switches share a row until they would be narrower than this. */
const SWITCH_PIXELS = 11;
const HOST_PIXELS = 70;

/** Returns `{ tiles, bands, height, trunks, bundles }`, with the tiles in a map by node. Aggregation nodes are inside their switches. */
export function layOut({ nodes, links }, pixels) {
  const sorted = nodes
    .filter((node) => node.type !== "aggregation")
    .sort((one, other) => byName(one, other) || d3.ascending(one.guid, other.guid));
  const pods = findPods(sorted);
  const hostsOf = d3.group(
    sorted.filter((node) => node.tier === 0),
    homeOf,
  );
  const grids = [];

  const podList = d3.groups(
    sorted.filter((node) => pods.has(node)),
    (node) => pods.get(node),
  );
  if (hostsOf.has(undefined)) {
    podList.push([null, []]);
  }
  const leavesOf = (members) => members.filter((node) => node.tier === 1);
  const slotsOf = (members) => Math.max(1, leavesOf(members).length);
  const slots = d3.sum(podList, ([, members]) => slotsOf(members));
  const gap = Math.min(8 / pixels, 0.1 / podList.length);
  const slot = (1 - gap * (podList.length - 1)) / slots;
  let left = 0;
  for (const [pod, members] of podList) {
    const width = slot * slotsOf(members);
    const spines = members.filter((node) => node.tier === 2);
    grids.push(switchGrid(spines, left, width, pixels));
    grids.push({ nodes: leavesOf(members), left, width, columns: slotsOf(members) });
    (pod ? leavesOf(members) : [undefined]).forEach((leaf, i) => {
      grids.push(hostGrid(hostsOf.get(leaf) ?? [], left + i * slot, slot, pixels));
    });
    left += width + gap;
  }
  for (const [, members] of d3.groups(
    sorted.filter((node) => node.tier > 2),
    (node) => node.tier,
  )) {
    grids.push(switchGrid(members, 0, 1, pixels));
  }

  const layout = stack(grids.filter((grid) => grid.nodes.length > 0));
  return { ...layout, ...bundle(links, layout.tiles) };
}

/** A cable's tiles, the upper first. */
export const endsOf = ({ a, b }, tiles) =>
  a.tier >= b.tier ? [tiles.get(a), tiles.get(b)] : [tiles.get(b), tiles.get(a)];

/** Trunks are the cables between switches. A bundle is all trunks between two grids of different tiers. */
function bundle(links, tiles) {
  const trunks = links
    .filter(({ a, b }) => a.tier > 0 && b.tier > 0)
    .map((link) => ({ link, ends: endsOf(link, tiles) }));
  const crossing = trunks.map(({ ends }) => ends).filter(([upper, lower]) => upper.band !== lower.band);
  const bundles = d3.flatRollup(
    crossing,
    ([first]) => first,
    ([upper]) => upper.grid,
    ([, lower]) => lower.grid,
  );
  return { trunks, bundles: bundles.map(([, , ends]) => ends) };
}

/** A pod is the leaves and spines that reach each other with no higher tier. Maps each of them to its pod's first. */
function findPods(sorted) {
  const pods = new Map();
  for (const first of sorted.filter((node) => node.tier === 1)) {
    const reached = new Set(pods.has(first) ? [] : [first]);
    for (const node of reached) {
      pods.set(node, first);
      neighbours(node)
        .filter(({ tier }) => tier === 1 || tier === 2)
        .forEach((next) => reached.add(next));
    }
  }
  return pods;
}

/** Hosts with no leaf, such as those cabled to a spine or to each other, get a column of their own. */
const homeOf = (host) => neighbours(host).find((node) => node.tier === 1);

function switchGrid(nodes, left, width, pixels) {
  const fewest = Math.min(Math.ceil((nodes.length * SWITCH_PIXELS) / (width * pixels)), MOST_SWITCH_ROWS);
  const rows = d3.range(fewest, MOST_SWITCH_ROWS + 1).find((even) => nodes.length % even === 0) ?? fewest;
  return { nodes, left, width, columns: Math.ceil(nodes.length / rows) };
}

function hostGrid(nodes, left, width, pixels) {
  const roomy = Math.min(Math.floor((width * pixels) / HOST_PIXELS), Math.ceil(nodes.length / USUAL_HOST_ROWS));
  return { nodes, left, width, columns: Math.max(1, roomy, Math.ceil(nodes.length / MOST_HOST_ROWS)) };
}

function stack(grids) {
  const tiles = new Map();
  const bands = [];
  let top = MARGIN;
  for (const [tier, members] of d3.sort(
    d3.groups(grids, (grid) => grid.nodes[0].tier),
    ([key]) => -key,
  )) {
    const rows = d3.max(members, (grid) => Math.ceil(grid.nodes.length / grid.columns));
    const height = tier === 0 ? Math.min(HOST_ROW, HOST_BAND / rows) : Math.min(SWITCH_ROW, SWITCH_BAND / rows);
    const band = {
      tier,
      top,
      height: rows * height + 2 * BAND_PADDING,
      count: d3.sum(members, (grid) => grid.nodes.length),
    };
    for (const grid of members) {
      const width = grid.width / grid.columns;
      grid.nodes.forEach((node, i) => {
        const [left, y] = [
          grid.left + (i % grid.columns) * width,
          top + BAND_PADDING + Math.floor(i / grid.columns) * height,
        ];
        tiles.set(node, { node, grid, band, left, width, top: y, height });
      });
    }
    bands.push(band);
    top += Math.max(band.height, 36) + (tier > 1 ? CABLE_ROOM : 4);
  }
  return { tiles, bands, height: top + MARGIN };
}

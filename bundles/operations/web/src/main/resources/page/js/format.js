// Numbers, times and names as the page prints them.

const UNKNOWN = "–";
const short = d3.format(".3~s");

export const count = d3.format(",");
export const plural = (n, one, many = `${one}s`) => `${count(n)} ${n === 1 ? one : many}`;
export const percent = (share) => (share === null ? UNKNOWN : `${Math.round(share * 100)}%`);
export const rate = (value) => (value === null ? UNKNOWN : value < 1 ? d3.format(".2~f")(value) : short(value));
export const bitRate = (bytes) => (bytes === null ? UNKNOWN : `${rate(bytes * 8).replace(/[a-z]?$/i, " $&")}b/s`);

const UNITS = [
  [86_400, "d"],
  [3600, "h"],
  [60, "min"],
  [1, "s"],
];

/** From an hour on it has two units, since `1 h` would stand for up to two. */
export function duration(seconds) {
  const first = UNITS.findIndex(([size]) => seconds >= size);
  if (first < 0) {
    return "0 s";
  }
  const [[size, unit], [smaller, smallerUnit] = []] = UNITS.slice(first);
  const rest = seconds >= 3600 ? ` ${Math.floor((seconds % size) / smaller)} ${smallerUnit}` : "";
  return `${Math.floor(seconds / size)} ${unit}${rest}`;
}

/** `link-down` gives `Link down`. */
export function sentence(kind) {
  const words = kind.replaceAll("-", " ").replace(/\b(guid|lid|sm|mad)\b/, (acronym) => acronym.toUpperCase());
  return words[0].toUpperCase() + words.slice(1);
}

const TYPES = { switch: "Switch", ca: "Adapter", router: "Router", aggregation: "Aggregation node" };

export const identity = (node) =>
  [TYPES[node.type] ?? "Node", node.guid, node.lid === null ? "no LID" : `LID ${node.lid}`].join(" · ");

/** Managed switches call themselves `MF0;name:model/U1`, and tiles and tables have room for the name alone. */
export const shortName = (name) => name.replace(/^MF\d+;(.+):[^:]+\/\w+$/, "$1");

const collator = new Intl.Collator("en", { numeric: true });

/** Puts `host-9` before `host-10`. */
export const byName = (one, other) => collator.compare(one.name, other.name);

// The findings that were raised and cleared, in the fabric or at the chosen node. The newest is first.

import { get } from "./api.js";
import { age, dateAndTime } from "./clock.js";
import { byId, element, empty, fill, folded, quiet, table } from "./dom.js";
import { foldEffects, idOf } from "./findings/causes.js";
import { effectsSummary, kindLabel, subject } from "./findings/item.js";
import { count, sentence } from "./format.js";
import { Loader, whyMissing } from "./loader.js";
import { place } from "./place.js";

const MOST_EVENTS = 500;

const COLUMNS = [
  ["Time", ({ time }) => [dateAndTime(time), quiet(age(time), " ago")]],
  ["Event", (event) => [element("p", {}, label(event)), quiet(sentence(event.change))]],
  ["Where", subject, "name"],
  ["Detail", (event) => [event.detail, effects(event.effects)], "name"],
];

const loader = new Loader();

export function showEvents(subnet) {
  byId("events").hidden = !subnet;
  if (!subnet) {
    return;
  }
  const { uri, version, fabric } = subnet;
  const { node } = place();
  fill(byId("events-title"), `Events of ${node ? fabric?.byGuid.get(node)?.name || node : "the fabric"}`);
  loader.show({
    subject: `${uri} ${node}`,
    version,
    load: () => get("events", uri, { limit: MOST_EVENTS, ...(node && { node }) }),
    draw: ({ value, failure }) => fill(byId("event-list"), value ? list(value) : empty(whyMissing(failure))),
  });
}

function list(events) {
  if (events.length === 0) {
    return empty("No finding has been raised or cleared.");
  }
  const flat = events.map(({ time, change, finding }) => ({ ...finding, time, change }));
  const batches = d3.groups(flat, ({ time, change }) => `${time} ${change}`).reverse();
  const rows = batches.flatMap(([, batch]) => foldEffects(batch));
  return [
    table(COLUMNS, rows, (row) => ({ "data-key": `${row.time} ${row.change} ${idOf(row)}` })),
    events.length === MOST_EVENTS && empty(`These are the last ${count(MOST_EVENTS)}. fabric:events lists all.`),
  ];
}

const label = (event) => (event.change === "cleared" ? `✓ ${sentence(event.kind)}` : kindLabel(event));

function effects(all) {
  const item = (effect) => element("li", {}, label(effect), subject(effect));
  return all.length > 0 && folded("effects", effectsSummary(all), element("ol", {}, all.map(item)));
}

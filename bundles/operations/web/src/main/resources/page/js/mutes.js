// The table of mutes. It is hidden while there is none.

import { dateAndTime } from "./clock.js";
import { byId, element, fill, quiet, table } from "./dom.js";
import { sentence } from "./format.js";
import { endLink } from "./place.js";

export const muteEnd = ({ until }) => (until ? `until ${dateAndTime(until)}` : "as accepted, with no end");

const COLUMNS = [
  ["ID", (mute) => mute.id],
  ["Of", (mute) => [mute.node ? endLink(mute.node) : "Every node", quiet(kinds(mute))], "name"],
  ["Lasts", (mute) => [muteEnd(mute), quiet(`set ${dateAndTime(mute.created)}`)]],
  ["Reason", (mute) => element("bdi", {}, mute.reason), "name"],
];

const kinds = ({ kind, accepted }) => (kind ? sentence(kind) : "Every kind") + (accepted ? `: ${accepted}` : "");

export function showMutes(mutes) {
  byId("mutes").hidden = mutes.length === 0;
  fill(
    byId("mute-list"),
    table(COLUMNS, mutes, ({ id }) => ({ "data-key": id })),
  );
}

// Which nodes a typed text means: by a part of their name or GUID, or by a LID or GID.

import { byName } from "../format.js";
import { rank } from "../health.js";

const fold = (text) => text.normalize("NFC").toLowerCase();

/** Exact matches come first, and then the sick. An address can be typed as any of the stock tools prints it. */
export function match(nodes, typed) {
  const query = fold(typed);
  const words = query.split(/\s+/);
  const lid = lidIn(query);
  const hex = guidDigitsIn(query);
  const hasLid = (node) => node.lids.some(({ first, last }) => lid >= first && lid <= last);
  const hasGuid = (node) => hex.length >= 4 && [node.guid, ...node.portGuids].some((guid) => guid.includes(hex));
  const isExact = (node) => fold(node.name) === query || hasLid(node);
  const isNamed = (node) => words.every((word) => fold(node.name).includes(word));
  return nodes
    .filter((node) => isExact(node) || isNamed(node) || hasGuid(node))
    .sort((one, other) => isExact(other) - isExact(one) || rank(one) - rank(other) || byName(one, other));
}

/** `647`, `0x287` or `lid 647`. NaN for any other text. */
const lidIn = (query) => Number(/^(?:[sd]?lid[\s:=]*)?(\d{1,5}|0x[\da-f]{1,4})$/.exec(query)?.[1]);

function guidDigitsIn(query) {
  const address = query.replace(/^[sd]?gu?id[\s:=]+/, "");
  return portGuidOfGid(address) ?? address.replace(/^(0x|[shr]-)/, "").replaceAll(":", "");
}

/** A GID is written as an IPv6 address or as 32 digits, and its lower half is the port's GUID. */
function portGuidOfGid(text) {
  if (/^(0x)?[\da-f]{32}$/.test(text)) {
    return text.slice(-16);
  }
  const [head, tail] = text.split("::").map((half) => half.split(":").filter(Boolean));
  const zeros = tail ? Array(Math.max(0, 8 - head.length - tail.length)).fill("0") : [];
  const groups = [...head, ...zeros, ...(tail ?? [])];
  const isGid = groups.length === 8 && groups.every((group) => /^[\da-f]{1,4}$/.test(group));
  const digits = groups.slice(4).map((group) => group.padStart(4, "0"));
  return isGid ? digits.join("") : null;
}

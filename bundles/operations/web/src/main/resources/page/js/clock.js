// Times and ages. Ages go by the server's clock, since the browser's may be wrong, and grow while the server is away.

import { element } from "./dom.js";
import { duration } from "./format.js";

const TICK_MS = 1000;

let serverAheadMs = 0;

export function setServerTime(time) {
  serverAheadMs = Date.parse(time) - Date.now();
}

const elapsed = (time) => duration((Date.now() + serverAheadMs - Date.parse(time)) / 1000);

/** In the browser's time zone. */
export const dateAndTime = (time) => d3.timeFormat("%Y-%m-%d %H:%M:%S")(new Date(time));

/** An element that says how long ago a time was, and keeps itself up to date. */
export const age = (time) => element("time", { class: "age", datetime: time, title: dateAndTime(time) }, elapsed(time));

setInterval(() => {
  for (const { dateTime, firstChild } of document.querySelectorAll("time.age")) {
    const text = elapsed(dateTime);
    if (firstChild.data !== text) {
      firstChild.data = text;
    }
  }
}, TICK_MS);

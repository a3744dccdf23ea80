// A port's recent traffic and errors.

import uPlot from "../lib/uplot/uPlot.esm.js";
import { colour } from "./dom.js";
import { bitRate, rate } from "./format.js";

const HEIGHT = 116;
const DASHED = [5, 3];

const PLOTS = [
  [
    { field: "transmitBytes", label: "Sent", ink: "accent", text: bitRate },
    { field: "receiveBytes", label: "Received", ink: "second", text: bitRate, dash: DASHED },
  ],
  [
    { field: "errors", label: "Errors/s", ink: "critical", text: rate },
    { field: "waitTicks", label: "XmitWait/s", ink: "quiet", text: rate, dash: DASHED, scale: "right" },
  ],
];

const clock = (seconds) => (seconds ? d3.timeFormat("%H:%M:%S")(new Date(seconds * 1000)) : "–");

let plots = [];

export function showPlots(container, history) {
  container.hidden = history.length === 0;
  if (plots.length === 0) {
    plots = PLOTS.map((lines) => new uPlot(options(lines), [], container));
    new ResizeObserver(() =>
      plots.forEach((plot) => plot.setSize({ width: container.clientWidth || 1, height: HEIGHT })),
    ).observe(container);
  }
  const times = history.map((sample) => Date.parse(sample.time) / 1000);
  plots.forEach((plot, i) =>
    plot.setData([times, ...PLOTS[i].map(({ field }) => history.map((sample) => sample[field]))]),
  );
}

function options(lines) {
  const axis = {
    stroke: () => colour("quiet"),
    grid: { stroke: () => colour("line"), width: 1 },
    ticks: { show: false },
    font: "11px system-ui",
    gap: 4,
  };
  const valueAxis = ({ text, scale = "y" }) => ({
    ...axis,
    scale,
    size: 66,
    space: 24,
    values: (plot, ticks) => ticks.map(text),
  });
  const fromZero = { range: (plot, least, most) => [0, most > 0 ? most * 1.1 : 1] };
  const right = lines
    .filter((line) => line.scale)
    .map((line) => ({ ...valueAxis(line), side: 1, size: 44, grid: { show: false } }));
  return {
    width: 1,
    height: HEIGHT,
    padding: [8, right.length ? 0 : 44, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "port" } },
    scales: { x: { range: timeRange }, y: fromZero, right: fromZero },
    axes: [{ ...axis, size: 22, space: 64, values: "{HH}:{mm}:{ss}" }, valueAxis(lines[0]), ...right],
    series: [{ label: "At", value: (plot, time) => clock(time ?? plot.data[0]?.at(-1)) }, ...lines.map(series)],
  };
}

/** At least a minute. Left to itself, uPlot spreads a single sample over years. */
function timeRange({ data: [times = []] }) {
  return times.length ? [Math.min(times[0], times.at(-1) - 60), times.at(-1)] : [null, null];
}

function series({ label, ink, text, dash, scale = "y" }) {
  // With the pointer elsewhere, the legend shows the latest sample.
  const value = (plot, pointed, line) => text(pointed ?? plot.data[line]?.at(-1) ?? null);
  return {
    label,
    dash,
    scale,
    width: 1.5,
    stroke: () => colour(ink),
    points: { size: 5, fill: () => colour(ink) },
    value,
  };
}

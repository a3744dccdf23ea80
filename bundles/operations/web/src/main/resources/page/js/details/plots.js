// A port's recent traffic, and the errors at both ends of its cable.

import uPlot from "../../lib/uplot/uPlot.esm.js";
import { colour } from "../dom.js";
import { bitRate, rate } from "../format.js";
import { columns, isolated } from "./samples.js";

const HEIGHT = 110;
const DASHED = [5, 3];
const TIME_LABEL_PIXELS = 90;
const DAY_SECONDS = 86_400;

const PLOTS = [
  [
    { end: "own", field: "transmitBytes", label: "Sent", ink: "accent", text: bitRate },
    { end: "own", field: "receiveBytes", label: "Received", ink: "second", text: bitRate, dash: DASHED },
  ],
  [
    { end: "own", field: "errors", label: "Errors/s", ink: "critical", text: rate },
    { end: "peer", field: "errors", label: "At peer", ink: "warning", text: rate },
    { end: "own", field: "waitTicks", label: "XmitWait/s", ink: "quiet", text: rate, dash: DASHED, scale: "right" },
  ],
];

const clock = (seconds, format = "%H:%M:%S") => (seconds ? d3.timeFormat(format)(new Date(seconds * 1000)) : "–");

let plots = [];

/** `histories` has the samples of the `own` end and of the `peer`. */
export function showPlots(container, histories, sweepTime) {
  container.hidden = Object.values(histories).every((history) => history.length === 0);
  if (plots.length === 0) {
    plots = PLOTS.map((lines) => new uPlot(options(lines), [], container));
    new ResizeObserver(() =>
      plots.forEach((plot) => plot.setSize({ width: container.clientWidth || 1, height: HEIGHT })),
    ).observe(container);
  }
  plots.forEach((plot, i) => plot.setData(columns(histories, PLOTS[i], sweepTime)));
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
  const time = { label: "At", value: (plot, pointed) => clock(pointed ?? plot.data[0]?.at(-1)) };
  return {
    width: 1,
    height: HEIGHT,
    padding: [8, right.length ? 0 : 44, 0, 0],
    cursor: { y: false, drag: { x: false }, sync: { key: "port" } },
    scales: { x: { range: timeRange }, y: fromZero, right: fromZero },
    axes: [{ ...axis, size: 26, gap: 9, splits: timeTicks, values: timeLabels }, valueAxis(lines[0]), ...right],
    series: [time, ...lines.map(series)],
  };
}

/** At least a minute. Left to itself, uPlot spreads a single sample over years. */
function timeRange({ data: [times = []] }) {
  return times.length ? [Math.min(times[0], times.at(-1) - 60), times.at(-1)] : [null, null];
}

/** Both ends have a label. At round times alone there may be just one, which tells no scale. */
function timeTicks(plot, axis, first, last) {
  const steps = Math.max(1, Math.floor(plot.bbox.width / devicePixelRatio / TIME_LABEL_PIXELS));
  return d3.quantize(d3.interpolateNumber(first, last), steps + 1);
}

function timeLabels(plot, ticks) {
  return ticks.map((tick) => (ticks.at(-1) - ticks[0] < DAY_SECONDS ? clock(tick) : clock(tick, "%b %d %H:%M")));
}

function series({ label, ink, text, dash, scale = "y" }) {
  // With the pointer elsewhere, the legend shows the last sweep.
  const value = (plot, pointed, line, place) => text((place === null ? plot.data[line]?.at(-1) : pointed) ?? null);
  const filter = (plot, line, showsAll) => (showsAll ? null : isolated(plot.data[line]));
  return {
    label,
    dash,
    scale,
    width: 1.5,
    stroke: () => colour(ink),
    points: { size: 5, fill: () => colour(ink), filter },
    value,
  };
}

// Puts the samples of both ends of a cable on one time axis, as uPlot takes them.

const seconds = (time) => Date.parse(time) / 1000;

/**
 * Returns the times, and a column for each line. A line breaks at a null, and passes an undefined. The last time is
 * the sweep's, so that a port which it did not read has no latest value.
 */
export function columns(histories, lines, sweepTime) {
  const tables = new Map(Object.entries(histories).map(([end, history]) => [end, byTime(history)]));
  const times = d3.sort(d3.union([seconds(sweepTime)], ...[...tables.values()].map((table) => table.keys())));
  const column = ({ end, field }) => times.map((time) => tables.get(end).get(time)).map((it) => it && it[field]);
  return [times, ...lines.map(column)];
}

function byTime(history) {
  const table = new Map();
  history.forEach((sample, i) => {
    if (sample.gapBefore) {
      table.set((seconds(history[i - 1].time) + seconds(sample.time)) / 2, null);
    }
    table.set(seconds(sample.time), sample);
  });
  return table;
}

/** The places of the values that no line reaches. */
export function isolated(column) {
  const places = d3.range(column.length).filter((i) => column[i] !== undefined);
  const hasValue = (i) => typeof column[i] === "number";
  return places.filter((i, n) => hasValue(i) && !hasValue(places[n - 1]) && !hasValue(places[n + 1]));
}

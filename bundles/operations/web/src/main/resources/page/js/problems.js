// The table of what is wrong with the instance itself. It is hidden while nothing is.

import { byId, element, fill, table } from "./dom.js";
import { sentence } from "./format.js";

const COLUMNS = [
  ["Problem", (problem) => element("span", { class: "warning" }, sentence(problem.kind))],
  ["Of", (problem) => [problem.subject, element("p", { class: "quiet" }, problem.source)]],
  ["Cause", (problem) => problem.cause],
];

export function showProblems(problems) {
  byId("problems").hidden = problems.length === 0;
  fill(byId("problem-list"), table(COLUMNS, problems));
}

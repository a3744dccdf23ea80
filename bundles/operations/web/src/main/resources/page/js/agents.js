// The table of deployed agents.

import { byId, element, empty, fill, table } from "./dom.js";
import { count, sentence } from "./format.js";

const SEVERITIES = { blocked: "warning", broken: "critical" };

const COLUMNS = [
  ["Agent", (agent) => [agent.name, agent.problem && element("p", { class: "quiet" }, agent.problem)]],
  ["State", (agent) => element("span", { class: SEVERITIES[agent.state] ?? "" }, sentence(agent.state))],
  ["Bundle", (agent) => agent.bundle],
  ["Classes", (agent) => agent.classes.join(", ")],
  ["Rank", (agent) => agent.ranking, "number"],
  ["Handled", (agent) => count(agent.handled), "number"],
  ["Failed", (agent) => count(agent.failed), "number"],
  ["Refused", (agent) => count(agent.refused), "number"],
];

export function showAgents(agents) {
  byId("agents").hidden = false;
  fill(byId("agent-list"), agents.length ? table(COLUMNS, agents) : empty("No agent is deployed."));
}

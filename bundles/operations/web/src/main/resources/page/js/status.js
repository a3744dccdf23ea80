// The header, and the notices that say why there is nothing to show or why it is out of date.

import { age } from "./clock.js";
import { byId, element, fill } from "./dom.js";
import { count, plural } from "./format.js";
import { place } from "./place.js";

byId("subnets").addEventListener("change", (event) => {
  location.hash = new URLSearchParams({ subnet: event.target.value });
});

export function showStatus(subnets, subnet) {
  const picker = byId("subnets");
  picker.hidden = subnets.length < (subnet ? 2 : 1);
  fill(
    picker,
    subnets.map(({ uri }) => element("option", { value: uri }, uri)),
  );
  picker.value = subnet?.uri;
  fill(byId("subnet"), picker.hidden && subnet?.uri);
  byId("simulated").hidden = !subnet?.simulated;

  const sweep = subnet?.sweep;
  fill(byId("sweep"), sweep && ["Swept ", age(sweep.time), ` ago: ${portsRead(sweep)} in ${sweep.seconds.toFixed(2)} s`]);
  show([explain(subnet), (subnet?.warnings ?? []).map(trouble)].flat(), Boolean(subnet?.problem));
}

export function showFailure(error) {
  const old = byId("fabric").hidden ? "" : " What is shown is out of date.";
  show([trouble(`Cannot refresh: ${error.message}.${old} Trying again…`)], true);
}

function portsRead({ ports, read, shard }) {
  return (read < ports ? `${count(read)} of ` : "") + plural(ports, "port") + (shard ? ` of shard ${shard}` : "");
}

function explain(subnet) {
  if (!subnet && place().subnet) {
    return trouble(`Madrigal has no subnet ${place().subnet}.`);
  }
  if (!subnet) {
    return note("No port is configured. Start Madrigal with --port URI.");
  }
  if (subnet.problem) {
    return trouble(`${subnet.uri}: ${subnet.problem}`);
  }
  if (subnet.state !== "open") {
    return note(`The port ${subnet.uri} is ${subnet.state}.`);
  }
  if (!subnet.watched) {
    return trouble("The monitor is not watching this port. Is the bundle org.madrigal.monitor running?");
  }
  return !subnet.sweep && note("Waiting for the first sweep…");
}

function show(notices, stale) {
  fill(byId("notices"), notices);
  document.body.classList.toggle("stale", stale);
}

const note = (text) => element("p", {}, text);
const trouble = (text) => element("p", { class: "trouble" }, text);

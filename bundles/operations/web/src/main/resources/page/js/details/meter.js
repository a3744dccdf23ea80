// A link's load as a number and a bar.

import { element } from "../dom.js";
import { percent } from "../format.js";

export function meter(share) {
  const bar = element("span", { class: "meter" });
  bar.style.setProperty("--share", percent(share ?? 0));
  return [percent(share), bar];
}

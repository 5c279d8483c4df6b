// A set whose code is too long for a request line.

import { $ } from "../../core/dom.js";
import { fill, fragment } from "./content.js";

async function open() {
  if (!(await fill("/set/", () => ({ code: fragment() })))) return;
  location.replace(String($("#content a").getAttribute("href")));
}

addEventListener("hashchange", open);
open();

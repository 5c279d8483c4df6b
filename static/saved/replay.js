// A replay that is saved as one file.

import "../replay/trying.js";
import { begin } from "../replay/player.js";

document.body.classList.add("scripted");
begin(Number(document.body.dataset.step));

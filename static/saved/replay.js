// A replay that is saved as one file.

import { begin } from "../replay/player.js";

document.body.classList.add("scripted");
begin(0);

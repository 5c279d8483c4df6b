// An embedded board. It can be looked at closely, but not changed.

import "./parts/controls.js";
import "../board/walking.js";
import { followKey } from "../board/grid.js";
import { onGesture } from "../board/pointer.js";
import { writeAddress } from "../core/address-bar.js";
import { on } from "../core/dom.js";
import { open } from "../core/outbox.js";
import { here, when } from "../core/state.js";

onGesture(() => null);
on("keydown", "#board [role=gridcell]", (_, event) => followKey(event));
when("changed", () => writeAddress(here().address));

open();

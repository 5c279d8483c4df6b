// What the Share dialog does on any page: the phone's own share sheet, and which link is chosen.

import { dataOf, on } from "../../core/dom.js";

export const sending = { choice: "" };

document.body.classList.toggle("can-share", "share" in navigator);

on("click", "[data-share]", (button) => {
  navigator.share({ title: document.title, url: dataOf(button, "share") }).catch(() => null);
});

on("click", "[data-send]", (button) => (sending.choice = dataOf(button, "send")));

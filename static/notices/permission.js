// Asking for leave to show notifications, which a browser allows only after a click.

import { draw, h } from "../table/dom.js";

const STANDING = {
  granted: "It also shows a notification.",
  denied: "Notifications are blocked for this site, in the browser's settings.",
};

class NoticePermission extends HTMLElement {
  connectedCallback() {
    if (!("Notification" in window && isSecureContext)) {
      draw(this, [h("span.muted", {}, "This browser cannot show notifications from this server.")]);
    } else if (Notification.permission === "default") {
      const onclick = () => Notification.requestPermission().then(() => this.connectedCallback());
      draw(this, [h("button", { onclick }, "Show a notification too")]);
    } else {
      draw(this, [h("span.muted", {}, STANDING[Notification.permission])]);
    }
  }
}

customElements.define("notice-permission", NoticePermission);

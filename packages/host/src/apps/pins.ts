// The lock's pins of Apps' views. A view is code that runs in the user's browser.

import { hashOf } from "../catalog/catalog.ts";
import { layersOf, type Pins, type ServerEntry } from "../entry.ts";
import { differences, pinsOf } from "../lock/pins.ts";
import type { Redact } from "../secrets.ts";
import type { View } from "./views.ts";

/** A pin holds only a hash of the HTML, which is often a bundle too large for anyone to read. */
export function pinsOfViews(views: View[], redact: Redact): Pins {
  const hashed = views.map(({ html, ...view }) => ({
    ...view,
    ...(html && { htmlHash: hashOf(redact(html)) }),
  }));
  return pinsOf(hashed, redact, "uri");
}

/** Why a view may not be drawn, if its server is locked and the view is not as it was. */
export function viewRefusal(view: View, entry: ServerEntry, redact: Redact): string | undefined {
  const until = 'withheld until you accept it with "larkspur lock --config FILE"';
  for (const { pinnedViews } of layersOf(entry).filter(({ pins }) => pins)) {
    if (!pinnedViews)
      return `The lock is from an older Larkspur, which pinned no views, so ${view.uri} is ${until}.`;
    const change = differences(pinnedViews, pinsOfViews([view], redact)).find(
      ({ name }) => name === view.uri,
    );
    if (change) return `The view ${view.uri} is ${change.kind} since the lock, and is ${until}.`;
  }
  return undefined;
}

// A list of servers in the URL is a choice that was made under one version of the config. The URL
// records that version too, so that a later edit still switches a server on or off.
import type { Changes, Place } from "./place.ts";

/** The parameters that hold which servers are on: in the views of servers, and in a chat. */
const LISTS = ["on", "with"];

/** A place whose lists of servers follow `own`, the user's servers that are enabled now. */
export function followingConfig(place: Place, own: string[]): Place {
  const stamped = (changes: Changes): Changes => ({
    ...changes,
    ...Object.fromEntries(
      LISTS.filter((name) => name in changes).map((name) => [`${name}-of`, changes[name] && own]),
    ),
  });
  return {
    ...place,
    href: (changes) => place.href(stamped(changes)),
    go: (changes, replace) => place.go(stamped(changes), replace),
    list: (name) => {
      const [ids, then] = [place.list(name), place.list(`${name}-of`)];
      if (!ids || !then) return ids;
      return [
        ...ids.filter((id) => own.includes(id) || !then.includes(id)),
        ...own.filter((id) => !then.includes(id) && !ids.includes(id)),
      ];
    },
  };
}

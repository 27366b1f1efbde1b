// What the page shows is in its URL, so that a reload, Back and a copied link all keep it.
import { useEffect, useState } from "preact/hooks";

type Changes = Record<string, string | string[] | undefined>;

export interface Place {
  get: (name: string) => string | undefined;
  list: (name: string) => string[] | undefined;
  /** The address of the page with some things changed. */
  href: (changes: Changes) => string;
  /** With `replace`, Back does not return to this. */
  go: (changes: Changes, replace?: boolean) => void;
}

/** It is all in the fragment, with the token, which a browser sends to no one. */
export function current(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

function href(changes: Changes): string {
  const next = current();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) next.delete(name);
    else next.set(name, String(value));
  }
  return `#${next}`;
}

export function usePlace(): Place {
  const [params, setParams] = useState(current);
  useEffect(() => {
    // A new launch's URL may differ from this one only in its token.
    const follow = (): void =>
      current().get("token") === params.get("token") ? setParams(current()) : location.reload();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return {
    get: (name) => params.get(name) ?? undefined,
    list: (name) => params.get(name)?.split(",").filter(Boolean),
    href,
    go: (changes, replace) => {
      history[replace ? "replaceState" : "pushState"](null, "", href(changes));
      setParams(current());
    },
  };
}

/** Like `useState`, but kept for as long as the tab is. Give the component a new `key` with a new name. */
export function useKept<Value>(
  name: string,
  initial: () => Value,
): [Value, (value: Value) => void] {
  const [value, setValue] = useState<Value>(
    () => JSON.parse(sessionStorage.getItem(name) ?? "null") ?? initial(),
  );
  const keep = (next: Value): void => {
    setValue(next);
    try {
      sessionStorage.setItem(name, JSON.stringify(next));
    } catch {
      // The browser has no room for it, so it lasts only until a reload.
      sessionStorage.removeItem(name);
    }
  };
  return [value, keep];
}

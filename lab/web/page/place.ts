// What the page shows is in its URL, so that a reload, Back and a copied link all keep it.
import { useEffect, useState } from "preact/hooks";

export type Changes = Record<string, string | string[] | undefined>;

export interface Place {
  get: (name: string) => string | undefined;
  list: (name: string) => string[] | undefined;
  /** The address of the page with some things changed. */
  href: (changes: Changes) => string;
  /** Changes the URL. With `replace`, it adds no entry to the browser's history. */
  go: (changes: Changes, replace?: boolean) => void;
}

/**
 * The page's parameters. They are in the URL's fragment with the token, since a browser sends the
 * fragment to no server.
 */
export function current(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function href(changes: Changes): string {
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
    // A restarted lab's URL may differ only in its token, and the page must then reload to use it.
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

/**
 * Like `useState`, but stored under `name` until the tab closes. If the name changes, give the
 * component a new `key`.
 */
export function useStoredState<Value>(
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
      // Session storage is full, so the value lasts only until a reload.
      sessionStorage.removeItem(name);
    }
  };
  return [value, keep];
}

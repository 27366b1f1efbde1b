// The page of the `app` variant. This file is directly in `src`, so that `../data` is the same
// folder from here and from the build in `dist`.
import { readFile } from "node:fs/promises";

export function readView(): Promise<string> {
  return readFile(new URL("../data/forecast.html", import.meta.url), "utf8");
}

// Finds a page by its path, or by the link that a site made from the folder would have for it.
import { basename, dirname, resolve } from "node:path/posix";
import { unescape as percentDecode } from "node:querystring";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { frontMatters, type Index } from "../index/store.ts";

/** No system has longer paths, and normalizing a long run of accents takes quadratic time. */
export const MAX_PATH_CHARACTERS = 4096;

// The settings by which Jekyll, Eleventy, Hugo and Docusaurus give a page a link, or keep an old one.
const CURRENT = ["permalink", "url", "slug"];
const FORMER = ["redirect_from", "aliases"];

/** The pages that a path or link such as `/travel/leave/` may mean. An exact path means one. */
export function pagesAt(link: string, paths: string[]): string[] {
  if (paths.includes(link)) return [link];
  if (link.length > MAX_PATH_CHARACTERS) return [];

  const [exact, route] = [resolve("/", link.normalize()), routeOfLink(link)];
  const ways: ((path: string) => boolean)[] = [
    (path) => path === exact,
    (path) => routeOf(path) === exact,
    (path) => routeOf(path).toLowerCase() === route,
    // A page that is named after its folder stands for it.
    (path) => routeOf(path).toLowerCase() === `${route}/${basename(route)}`,
  ];
  const found = ways.values().map((fits) => paths.filter((path) => fits(`/${path.normalize()}`)));
  return found.find((pages) => pages.length > 0) ?? [];
}

/** The pages whose front matter gives them this link, or else says that they once had it. */
export async function pagesByPermalink(link: string, index: Index): Promise<string[]> {
  if (link.length > MAX_PATH_CHARACTERS) return [];
  // In a bundle, a CommonJS package that is imported late has only its default export.
  const { parseDocument, isScalar, isSeq } = (await import("yaml")).default;
  const route = routeOfLink(link);
  const current: string[] = [];
  const former: string[] = [];

  for (const [path, yaml] of frontMatters(index)) {
    if (!percentDecode(yaml).toLowerCase().includes(basename(route))) continue;
    await yieldToEventLoop();
    const document = parseDocument(yaml, { schema: "failsafe", uniqueKeys: false });
    const claims = (key: string): boolean => {
      // A slug takes the place of the page's own name.
      const base = key === "slug" ? dirname(routeOf(`/${path}`)) : "/";
      const node = document.get(key, true);
      return (isSeq(node) ? node.items : [node])
        .map((item) => (isScalar(item) ? percentDecode(String(item.value ?? "")) : ""))
        .some((own) => own && routeOfLink(resolve(base, own)) === route);
    };
    if (CURRENT.some(claims)) current.push(path);
    if (FORMER.some(claims)) former.push(path);
  }
  return current.length > 0 ? current : former;
}

/** The pages whose route ends as a link does. One of them may be what a relative link meant. */
export function pagesLike(link: string, paths: string[]): string[] {
  if (link.length > MAX_PATH_CHARACTERS) return [];
  const end = routeOf(routeOfLink(link));
  return paths.filter((path) => routeOf(`/${path.normalize()}`).toLowerCase().endsWith(end));
}

/** `/travel/leave.md`, `/travel/leave/index.md` and `/travel/leave/README.md` are all `/travel/leave`. */
function routeOf(path: string): string {
  return path.replace(/\.[a-z]+$/i, "").replace(/\/(_?index|readme)$/i, "") || "/";
}

/** A site serves `leave.md` as `leave.html` too. */
function routeOfLink(link: string): string {
  const route = resolve("/", link.normalize().toLowerCase());
  return /\.html?$/.test(route) ? routeOf(route) : route;
}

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

  for (const [path, source] of frontMatters(index)) {
    if (!percentDecode(source).toLowerCase().includes(basename(route))) continue;
    await yieldToEventLoop();
    const claims = (key: string): boolean => {
      // A slug takes the place of the page's own name.
      const base = key === "slug" ? dirname(routeOf(`/${path}`)) : "/";
      const yaml = settingAsYaml(source, key);
      const node = parseDocument(yaml, { schema: "failsafe" }).get(key, true);
      return (isSeq(node) ? node.items : [node])
        .map((item) => (isScalar(item) ? percentDecode(String(item.value ?? "")) : ""))
        .some((own) => own && routeOfLink(resolve(base, own)) === route);
    };
    if (CURRENT.some(claims)) current.push(path);
    if (FORMER.some(claims)) former.push(path);
  }
  return current.length > 0 ? current : former;
}

/**
 * One setting of a page's front matter, taken alone so that a slip in another can't hide it. TOML's
 * strings and arrays are YAML too. Its settings after a `[table]` belong to that, not to the page.
 */
function settingAsYaml(source: string, key: string): string {
  const isToml = source.startsWith("+++");
  const own = isToml ? (source.split(/^[ \t]*\[/m, 1)[0] ?? "") : source;
  const indent = isToml ? "[ \\t]*" : (/^ *(?=[\w"'])/m.exec(source)?.[0] ?? "");
  // The value goes on until the next line that starts a setting at the same depth.
  const pattern = `^${indent}["']?${key}["']?[ \\t]*[:=](.*(?:\\n(?!${indent}["']?[\\w.-]+["']?[ \\t]*[:=]).*)*)`;
  const value = new RegExp(pattern, "m").exec(own)?.[1] ?? "";
  return `${key}: ${value.replaceAll("\t", " ").replaceAll("\n", "\n ")}`;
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

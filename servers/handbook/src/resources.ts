import { unescape as percentDecode } from "node:querystring";
import { readAs } from "@larkspur/platform/text";
import type { Chunk } from "@larkspur/retrieval/documents/chunks";
import { mimeTypeOf, type PageText } from "@larkspur/retrieval/documents/formats";
import { chunkById } from "@larkspur/retrieval/index/store";
import {
  MAX_PATH_CHARACTERS,
  pagesAt,
  pagesByPermalink,
  pagesLike,
} from "@larkspur/retrieval/search/links";
import { reportEncoding } from "@larkspur/server-kit";
import {
  type ListResourcesResult,
  type ReadResourceResult,
  type Resource,
  ResourceNotFoundError,
} from "@modelcontextprotocol/server";
import type { Handbook } from "./handbook.ts";

export const REFUND_POLICY = "handbook://refund-policy";

// `refund-policy.md`, `policies/03 Refund Policy.txt`, `refunds/index.md` and the like.
const REFUND_POLICY_PATH = /(^|\/)[\d. _-]*refunds?([ _-]?policy)?(\/index|\/readme)?\.\w+$/i;

// The list of resources is one reply, so a larger handbook lists no pages. They are found by
// search or by completion.
const MAX_LISTED_PAGES = 50;
const MAX_SUGGESTED_PAGES = 5;

export async function listResources(handbook: Handbook): Promise<ListResourcesResult> {
  const paths = await handbook.paths();
  const resources = (paths.length > MAX_LISTED_PAGES ? [] : paths).map(
    (path): Resource => ({
      uri: `handbook://docs/${path.split("/").map(encodeURIComponent).join("/")}`,
      name: path,
      mimeType: mimeTypeOf(path),
    }),
  );

  const policy = refundPolicyAmong(paths);
  if (policy) {
    resources.unshift({
      uri: REFUND_POLICY,
      name: "refund-policy",
      description: "The refund policy, in full",
      mimeType: mimeTypeOf(policy),
    });
  }
  return { resources };
}

export async function readRefundPolicy(handbook: Handbook, uri: URL): Promise<ReadResourceResult> {
  const path = refundPolicyAmong(await handbook.paths());
  if (path) return contentsOf(uri, path, await handbook.page(path));
  throw new ResourceNotFoundError(
    uri.href,
    "This handbook has no refund policy. Add a page named refund-policy.md.",
  );
}

export async function readPage(
  handbook: Handbook,
  uri: URL,
  encodedPath: string,
): Promise<ReadResourceResult> {
  // The path only picks one of the handbook's own pages, so it can't lead out of the folder.
  const [link = ""] = encodedPath.split(/[#?]/, 1);
  const [whole, asked] = [percentDecode(encodedPath), percentDecode(link)];
  const paths = await handbook.paths();
  let pages = paths.includes(whole) ? [whole] : pagesAt(asked, paths);
  if (pages.length === 0)
    pages = await handbook.withIndex((index) => pagesByPermalink(asked, index));
  const [path, ...others] = pages;
  if (path && others.length === 0) return contentsOf(uri, path, await handbook.page(path));

  const near = (path ? pages : pagesLike(asked, paths)).slice(0, MAX_SUGGESTED_PAGES);
  const advice =
    near.length > 0 ? `Try ${near.join(" or ")}` : "Use a path that search_handbook returned";
  throw new ResourceNotFoundError(
    uri.href,
    `The handbook has no page ${asked.slice(0, MAX_PATH_CHARACTERS)}. ${advice}.`,
  );
}

export async function readChunk(
  handbook: Handbook,
  uri: URL,
  id: string,
): Promise<ReadResourceResult> {
  const chunk = await handbook.withIndex((index) => chunkById(index, id));
  if (chunk) return contentsOf(uri, chunk.path, { text: describeChunk(chunk) });
  throw new ResourceNotFoundError(
    uri.href,
    `The handbook has no passage ${id}. Its text may have changed: search again.`,
  );
}

/** A passage under a line that says where it is from. */
export function describeChunk({ text, encoding, ...place }: Chunk): string {
  const notice = encoding ? `\n(${readAs(place.path, encoding)})` : "";
  return `${describePlace(place)}\n${text}${notice}`;
}

export function describePlace({ id, path, page, heading }: Omit<Chunk, "text">): string {
  return `[${id}] ${path}${page ? `, page ${page}` : ""}: ${heading}`;
}

/** The paths that begin with what was typed, then those that contain it. */
export async function completePath(handbook: Handbook, typed: string): Promise<string[]> {
  const start = percentDecode(typed);
  if (start.length > MAX_PATH_CHARACTERS) return [];
  const wanted = start.normalize().toLowerCase();
  const placeIn = (path: string): number => path.normalize().toLowerCase().indexOf(wanted);
  const paths = await handbook.paths();
  return [...paths.filter((p) => placeIn(p) === 0), ...paths.filter((p) => placeIn(p) > 0)].map(
    escapePath,
  );
}

/** Escapes only what would change a URI's meaning or end it, so that any script stays readable. */
function escapePath(path: string): string {
  return path.replace(/[%#?\\\s]/g, encodeURIComponent);
}

/** The refund policy's path. Of several, the least nested is taken, since the rest may be archives. */
function refundPolicyAmong(paths: string[]): string | undefined {
  return paths
    .filter((path) => REFUND_POLICY_PATH.test(path))
    .sort((a, b) => a.split("/").length - b.split("/").length)[0];
}

function contentsOf(uri: URL, path: string, { text, encoding }: PageText): ReadResourceResult {
  const contents = [{ uri: uri.href, mimeType: mimeTypeOf(path), text }];
  return { contents, ...reportEncoding(path, encoding) };
}

// The binary parts of a reply: images and audio to see and hear, and every file to download.

import { count } from "@larkspur/platform/format";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { JSX } from "preact";
import { Said, save } from "../text.tsx";
import { fileName } from "./file-name.ts";

function innermost(block: JsonObject): JsonObject {
  const held = block.content ?? block.resource;
  return isObject(held) ? innermost(held) : block;
}

export function Media({ reply }: { reply: JsonObject }): JSX.Element {
  const blocks = [reply.content, reply.contents, reply.messages].flat().filter(isObject);
  return (
    <>
      {blocks
        .map(innermost)
        .map(({ uri, mimeType, data, blob = data }, index) =>
          typeof blob === "string" ? (
            <File key={index} {...{ uri, mimeType, base64: blob }} />
          ) : null,
        )}
    </>
  );
}

/**
 * An image or audio is a `data:` URL, which has no origin. So even an image that is opened in its
 * own tab can't reach the lab's API.
 */
function File({
  uri,
  mimeType,
  base64,
}: {
  uri: unknown;
  mimeType: unknown;
  base64: string;
}): JSX.Element {
  const [type = "unknown type", kind] = /^(\w{1,20})\/[\w.+-]{1,100}/.exec(String(mimeType)) ?? [];
  const src = `data:${type};base64,${base64}`;
  const name = fileName(uri, mimeType);
  const bytes = Math.floor((base64.replace(/={1,2}$/, "").length * 3) / 4);
  return (
    <div class="file">
      {kind === "image" && <img src={src} alt={`The result's ${type}`} />}
      {/* biome-ignore lint/a11y/useMediaCaption: a server's audio comes with none. */}
      {kind === "audio" && <audio controls src={src} />}
      <p class="quiet">
        <button
          type="button"
          class="small"
          onClick={() =>
            save(
              name,
              Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
            )
          }
        >
          Download <Said text={name} />
        </button>{" "}
        {type} · {count(bytes, "byte")}
      </p>
    </div>
  );
}

// One entry of a conversation. JSON and long texts are folded, so that the whole reads as prose.

import { count } from "@larkspur/platform/format";
import { isObject, parseExact } from "@larkspur/platform/json";
import type { JSX } from "preact";
import type { Entry } from "../../src/chat/transcript.ts";
import { Media } from "../call/media.tsx";
import { Markdown } from "../markdown.tsx";
import { Term } from "../term.tsx";
import { Block, Fold, figure, Problem, Said } from "../text.tsx";

const SHORT = 200;

export function ShownEntry({ entry, differs }: { entry: Entry; differs: boolean }): JSX.Element {
  switch (entry.type) {
    case "typed":
      return (
        <div class="mine">
          <p class="typed said">
            <Said text={entry.text} />
          </p>
          <Media reply={{ content: entry.images }} />
          {entry.sent && (
            <Fold summary="What the model got">{() => <Block value={entry.sent} />}</Fold>
          )}
        </div>
      );
    case "reply":
      return (
        <div>
          <Markdown text={entry.text} />
          {entry.standIn && <p class="quiet">Written by {entry.standIn}</p>}
        </div>
      );
    case "call":
      return <Call call={entry} differs={differs} />;
    case "files":
      return <Media reply={entry} />;
    case "error":
      return <Problem text={entry.text} />;
    case "notice":
      return entry.level === "result" ? <Block value={entry.text} /> : <Notice {...entry} />;
    case "turn_end": {
      const { usage, tools } = entry;
      return (
        <p class="quiet" hidden={usage.inputTokens === 0}>
          {usage.estimated && "About "}
          {figure(usage.inputTokens)} <Term of="token">tokens</Term> in,{" "}
          {figure(usage.outputTokens)} out
          {tools &&
            `; ${tools.sent} of ${count(tools.of, "tool")} sent, which saved ${count(tools.savedTokens, "token")}`}
        </p>
      );
    }
  }
}

/** A warning is shown whole. Any other notice shows its start, and opens to the rest. */
function Notice({ level, text }: Extract<Entry, { type: "notice" }>): JSX.Element {
  const start = shortened(text.split("\n", 1)[0] ?? "");
  if (level !== "warning" && start !== text)
    return (
      <Fold summary={<Said text={start.replace(/:$/, "…")} />}>{() => <Block value={text} />}</Fold>
    );
  return (
    <p class={level === "warning" ? "notice warn" : "quiet"}>
      <Said text={text} />
    </p>
  );
}

/** A call and its result, as one card that opens to the whole of both. */
function Call({
  call: { name, arguments: written, result },
  differs,
}: {
  call: Extract<Entry, { type: "call" }>;
  differs: boolean;
}): JSX.Element {
  const value = parseExact(written) ?? written;
  const given = pairsOf(value).map(([key, text]) => `${key}: ${text}`);
  const answer = result && parseExact(result.text);
  const gist =
    typeof answer === "object" && answer !== null
      ? `${count(result?.text.length ?? 0, "character")} of JSON`
      : shortened(result?.text ?? "");
  return (
    <div class="call">
      <Fold
        summary={
          <>
            <code>
              <Said text={name} />
            </code>{" "}
            <Said text={shortened(given.join(", "), SHORT / 2)} />{" "}
            {result?.isError && (
              <span class="tag bad">{result.ran === false ? "not run" : "error"}</span>
            )}{" "}
            {differs && <span class="tag warn">first differing result</span>}
            {result && (
              <span class="gist">
                <Said text={gist} />
              </span>
            )}
          </>
        }
      >
        {() => (
          <>
            <h3>Arguments</h3>
            <Block value={value} />
            {result && (
              <>
                <h3>The model got</h3>
                <Block value={result.text} />
              </>
            )}
          </>
        )}
      </Fold>
      <Media reply={{ content: result?.images }} />
    </div>
  );
}

/** A call's arguments in full, for its approval. Text is shown without JSON's quotes and escapes. */
export function Arguments({ value }: { value: unknown }): JSX.Element {
  if (!isObject(value)) return <Block value={value} />;
  return (
    <dl class="arguments">
      {pairsOf(value).map(([key, text]) => (
        <div key={key}>
          <dt>
            <Said text={key} />
          </dt>
          <dd class="said">
            <Said text={text} />
          </dd>
        </div>
      ))}
    </dl>
  );
}

function pairsOf(args: unknown): [key: string, text: string][] {
  return Object.entries(isObject(args) ? args : {}).map(([key, value]) => [
    key,
    typeof value === "string" && value.trim() ? value : JSON.stringify(value),
  ]);
}

function shortened(text: string, length = SHORT): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

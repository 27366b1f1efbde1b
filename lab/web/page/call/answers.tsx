// What came back from a request, with the difference in plain words.

import type { Finding } from "@larkspur/compare/inspect/rules";
import { isObject, type JsonObject } from "@larkspur/platform/json";
import type { GetPromptResult } from "@modelcontextprotocol/client";
import type { JSX } from "preact";
import type { Answer, RequestResult } from "../../src/send-request.ts";
import type { WireMessage } from "../../src/wire.ts";
import { AppView } from "../apps/app-view.tsx";
import { Findings } from "../findings.tsx";
import { Block, count, Fold, figure, Said } from "../text.tsx";

export function Answers({
  result: { answers, verdict, findings },
  args,
}: {
  result: RequestResult;
  args: JsonObject;
}): JSX.Element {
  return (
    <>
      {verdict && (
        <p class={`notice ${verdict.same ? "good" : "plain"}`}>
          <strong>
            {verdict.problem
              ? "They could not be compared."
              : verdict.same
                ? "They answer alike."
                : "They differ."}
          </strong>{" "}
          <Said text={verdict.problem ?? verdict.differences.join(" ")} />
          {!verdict.same &&
            !verdict.problem &&
            verdict.dataDiffers &&
            " That may only be because their data differed."}
        </p>
      )}
      {verdict && verdict.passedOver.length > 0 && (
        <Fold summary={`It passed over ${count(verdict.passedOver.length, "value")}`}>
          {() => <Block value={verdict.passedOver.join("\n")} />}
        </Fold>
      )}
      <div class="pair">
        {answers.map((answer, index) => (
          <Side
            key={answer.server}
            title={verdict ? `${"AB"[index]}: ${answer.server}` : answer.server}
            answer={answer}
            args={args}
            findings={findings.filter(({ server }) => server === answer.server)}
          />
        ))}
      </div>
    </>
  );
}

interface SideProps {
  title: string;
  answer: Answer;
  args: JsonObject;
  findings: Finding[];
}

function Side({ title, answer, args, findings }: SideProps): JSX.Element {
  const { status, code, content, structured, forModel, milliseconds, reply, wire } = answer;
  const messages = Array.isArray(reply.messages) ? (reply as GetPromptResult).messages : undefined;
  return (
    <section class="card" aria-label={title}>
      <h2>
        <Said text={title} />
      </h2>
      <p class="quiet">
        <span class={`tag ${status === "success" ? "good" : "bad"}`}>
          {status === "tool error" ? "isError: true" : `${status} ${code ?? ""}`.trim()}
        </span>{" "}
        <Said text={content} /> · {figure(milliseconds)} ms
      </p>
      {answer.app && (
        <AppView
          call={{ server: answer.server, tool: answer.app, arguments: args, result: reply }}
        />
      )}
      <Media reply={reply} />
      {messages ? (
        messages.map(({ role, content }, index) => (
          <div key={index}>
            <h3>
              <Said text={`The ${role}'s message`} />
            </h3>
            <Block value={content.type === "text" ? content.text : withoutBase64(content)} />
          </div>
        ))
      ) : (
        <>
          <h3>{forModel === undefined ? "No model is called. The error" : "The model gets"}</h3>
          <Block value={forModel ?? reply.error} />
        </>
      )}
      {status === "JSON-RPC error" && forModel && (
        <p class="quiet">
          A JSON-RPC error is meant for the host. Passing it on to the model is our chat's own
          choice, and another host may end the turn.
        </p>
      )}
      <h3>Structured content</h3>
      {structured === undefined ? <p class="quiet">None.</p> : <Block value={structured} />}
      <Findings findings={findings} />
      <WireMessages wire={wire} />
    </section>
  );
}

export function WireMessages({ wire }: { wire: WireMessage[] }): JSX.Element {
  return (
    <Fold summary={count(wire.length, "wire message")}>
      {() =>
        wire.map(({ direction, message }, index) => (
          <div key={index}>
            <p class="quiet">{direction === "sent" ? "→ To the server" : "← From the server"}</p>
            <Block value={message} />
          </div>
        ))
      }
    </Fold>
  );
}

function withoutBase64(block: object): object {
  return "data" in block ? { ...block, data: "(shown above)" } : block;
}

/**
 * A reply's images and audio. They are `data:` URLs, which have no origin, so even an image that is
 * opened in its own tab can't reach the lab's API.
 */
export function Media({ reply }: { reply: JsonObject }): JSX.Element {
  const inner = (block: JsonObject): JsonObject => {
    const held = block.content ?? block.resource;
    return isObject(held) ? inner(held) : block;
  };
  const blocks = [reply.content, reply.contents, reply.messages].flat().filter(isObject).map(inner);
  return (
    <>
      {blocks.map(({ mimeType, data, blob }, index) => {
        const [type, kind] = /^(image|audio)\/[\w.+-]+/.exec(String(mimeType)) ?? [];
        const src = typeof (data ?? blob) === "string" && `data:${type};base64,${data ?? blob}`;
        if (!src || !kind) return null;
        if (kind === "image") return <img key={index} src={src} alt={`The result's ${type}`} />;
        // biome-ignore lint/a11y/useMediaCaption: a server's audio comes with none.
        return <audio key={index} controls src={src} />;
      })}
    </>
  );
}

// What came back from a request, with the difference in plain words.

import type { Finding } from "@larkspur/compare/inspect/rules";
import { count } from "@larkspur/platform/format";
import type { JsonObject } from "@larkspur/platform/json";
import type { GetPromptResult } from "@modelcontextprotocol/client";
import type { JSX } from "preact";
import type { Answer, RequestResult } from "../../src/send-request.ts";
import type { WireMessage } from "../../src/wire.ts";
import { AppView } from "../apps/app-view.tsx";
import { Findings } from "../findings.tsx";
import { Term } from "../term.tsx";
import { Block, Fold, figure, Said } from "../text.tsx";
import { Media } from "./media.tsx";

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
            title={answers.length > 1 ? `${"AB"[index]}: ${answer.server}` : answer.server}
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
  const { status, code, isCancelled, content, structured, forModel, milliseconds, reply, wire } =
    answer;
  const messages = Array.isArray(reply.messages) ? (reply as GetPromptResult).messages : undefined;
  return (
    <section class="card" aria-label={title}>
      <div class="heading">
        <h2>
          <Said text={title} />
        </h2>
        <p class="quiet">
          {status !== "not sent" && (
            <Said
              text={`${answer.blocks.length > 0 ? `${content} · ` : ""}${figure(milliseconds)} ms `}
            />
          )}
          <span
            class={`tag ${status === "success" ? "good" : isCancelled || status === "not sent" ? "warn" : "bad"}`}
          >
            {isCancelled ? (
              "cancelled"
            ) : status === "tool error" ? (
              <Term of="isError">isError: true</Term>
            ) : (
              `${status} ${code ?? ""}`.trim()
            )}
          </span>
        </p>
      </div>
      {answer.app && (
        <AppView
          call={{ server: answer.server, tool: answer.app, arguments: args, result: reply }}
        />
      )}
      <Media reply={reply} />
      {isCancelled || status === "not sent" ? (
        <p>
          <Said text={String(Object(reply.error).message)} />
        </p>
      ) : messages ? (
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
      {structured !== undefined && (
        <>
          <h3>
            <Term of="structured content">Structured content</Term>
          </h3>
          <Block value={structured} />
        </>
      )}
      <Findings findings={findings} />
      {wire.length > 0 && <WireMessages wire={wire} />}
    </section>
  );
}

export function WireMessages({ wire }: { wire: WireMessage[] }): JSX.Element {
  const total = wire.reduce((sum, { dropped = 0 }) => sum + 1 + dropped, 0);
  return (
    <Fold summary={count(total, "wire message")}>
      {() =>
        wire.map(({ direction, message, dropped }, index) => (
          <div key={index}>
            {dropped && (
              <p class="notice plain">Not kept: {count(dropped, "message")} in between.</p>
            )}
            <p class="quiet">{direction === "sent" ? "→ To the server" : "← From the server"}</p>
            <Block value={message} />
            <Media reply={Object(Object(message).result)} />
          </div>
        ))
      }
    </Fold>
  );
}

function withoutBase64(block: object): object {
  return "data" in block ? { ...block, data: "(shown above)" } : block;
}

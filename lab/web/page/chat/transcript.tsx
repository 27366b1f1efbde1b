// A thread's messages, the turn under way, and the question that it waits at.
import type { ChatEvent } from "@larkspur/client/events";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { View } from "../../src/chat/conversation.ts";
import type { Images, ShownMessage } from "../../src/chat/turns.ts";
import { useReply } from "../api.ts";
import { ChatApps } from "../apps/chat-apps.tsx";
import { Media } from "../call/media.tsx";
import { Markdown } from "../markdown.tsx";
import { Block, count, Fold, figure, Problem, Said } from "../text.tsx";
import { Question } from "./question.tsx";

const PAGE = 20;
const SHORT = 160;

export function Transcript({ thread, view }: { thread: string; view: View }): JSX.Element {
  const [last, setLast] = useState(PAGE);
  const { reply, error } = useReply("chat/turns", { thread, last }, view.turnsVersion);
  const { turns = [], total = 0, images = {} } = reply ?? {};
  const earlier = useMemo(() => turns.flat().map(messageOf), [reply]);

  // The log scrolls to each new message, unless the reader has scrolled up.
  const log = useRef<HTMLDivElement>(null);
  const follows = useRef(true);
  useLayoutEffect(() => {
    if (follows.current) log.current?.scrollTo(0, log.current.scrollHeight);
  });
  return (
    <>
      <div
        class="log"
        role="log"
        aria-label="Messages"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
        tabIndex={0}
        ref={log}
        onScroll={({ currentTarget: box }) => {
          follows.current = box.scrollHeight - box.scrollTop - box.clientHeight < 40;
        }}
      >
        {total > turns.length && (
          <button type="button" class="small" onClick={() => setLast(last + 5 * PAGE)}>
            Show more of the {count(total - turns.length, "earlier turn")}
          </button>
        )}
        {total === 0 && !view.line && (
          <p class="quiet">
            Send a message, and watch the graph run. With the model manual, you reply as the model.
          </p>
        )}
        {earlier}
        {view.line && <Typed text={view.line} />}
        {view.events.map((event) => eventOf(event, images))}
        {error && <Problem text={error} />}
      </div>
      <ChatApps thread={thread} apps={view.apps} />
      {view.asked && <Question key={view.asked.number} thread={thread} asked={view.asked} />}
    </>
  );
}

function messageOf(message: ShownMessage): ComponentChildren {
  const { text, opensTurn } = message;
  if (message.role === "tool")
    return <Result text={text} isError={message.isError} images={message.images} />;
  if (message.role === "user")
    return typeof opensTurn === "string" ? (
      <>
        <Typed text={opensTurn} />
        <Brief lead="It sent:" text={text} />
      </>
    ) : (
      <Typed text={text} />
    );
  return (
    <>
      {text && <Markdown text={text} />}
      {message.calls?.map((call) => (
        <Brief key={call.id} lead={`→ ${call.name}`} text={call.arguments} />
      ))}
      {message.standIn && text && <p class="quiet">Written by {message.standIn}</p>}
    </>
  );
}

function eventOf(event: ChatEvent, images: Record<string, Images>): ComponentChildren {
  switch (event.type) {
    case "text":
      return <Markdown text={event.text} />;
    case "tool_call":
      return <Brief lead={`→ ${event.name}`} text={JSON.stringify(event.arguments)} />;
    case "tool_result":
      return <Result text={event.text} isError={event.isError} images={images[event.id]} />;
    case "error":
      return <Problem text={event.text} />;
    case "notice":
      if (event.level === "result") return <Block value={event.text} />;
      return event.level === "warning" ? (
        <p class="notice warn">
          <Said text={event.text} />
        </p>
      ) : (
        <Brief lead="" text={event.text} />
      );
    case "turn_end": {
      const { usage, tools } = event;
      return (
        <p class="quiet" hidden={usage.inputTokens === 0}>
          {usage.estimated && "About "}
          {count(usage.inputTokens, "token")} in, {figure(usage.outputTokens)} out
          {tools &&
            `; ${tools.sent} of ${count(tools.of, "tool")} sent, which saved ${count(tools.savedTokens, "token")}`}
        </p>
      );
    }
    default:
      return null;
  }
}

function Typed({ text }: { text: string }): JSX.Element {
  return (
    <p class="typed said">
      <Said text={text} />
    </p>
  );
}

function Result({
  text,
  isError,
  images,
}: {
  text: string;
  isError: boolean;
  images?: Images;
}): JSX.Element {
  return (
    <div class={isError ? "bad toned" : undefined}>
      <Brief lead="←" text={text} />
      <Media reply={{ content: images }} />
    </div>
  );
}

/** Shows a short text whole, and a longer one as a section that opens. */
function Brief({ lead, text }: { lead: string; text: string }): JSX.Element {
  const start = (
    <Said
      text={`${lead} ${text.slice(0, SHORT).toWellFormed()}${text.length > SHORT ? "…" : ""}`}
    />
  );
  return text.length > SHORT ? (
    <Fold summary={start}>{() => <Block value={text} />}</Fold>
  ) : (
    <p class="quiet">{start}</p>
  );
}

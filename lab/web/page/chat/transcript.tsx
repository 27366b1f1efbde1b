// A thread's entries, the work under way, and whatever waits for the user.

import { count } from "@larkspur/platform/format";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { View } from "../../src/chat/view.ts";
import { useReply } from "../api.ts";
import { ChatApps } from "../apps/chat-apps.tsx";
import { useLab } from "../lab.ts";
import { Markdown } from "../markdown.tsx";
import { Source } from "../source.tsx";
import { Problem, Said } from "../text.tsx";
import type { Marks } from "./differences.ts";
import { ShownEntry } from "./entry.tsx";
import { useFollowing } from "./following.ts";
import { Question } from "./question.tsx";
import type { Side } from "./sides.ts";

const PAGE = 20;

interface Props {
  side: Side;
  view: View;
  marks?: Marks;
  resume: () => void;
  children?: ComponentChildren;
}

export function Transcript({ side, view, marks, resume, children }: Props): JSX.Element {
  const { thread, ids } = side;
  const { nameOf, statusOf } = useLab();
  const [turns, setTurns] = useState(PAGE);
  const { reply, error } = useReply("chat/entries", { thread, turns }, view.entriesVersion);
  const { entries = [], earlier = 0, version = 0 } = reply ?? {};
  const shown = useMemo(() => {
    const marked = entries.findLast((each) => each.type === "call" && each.id === marks?.callId);
    return entries.map((entry) => (
      <ShownEntry key={entry.key} entry={entry} differs={entry === marked} />
    ));
  }, [reply, marks?.callId]);
  // A streamed reply stays until the entries that hold it have come, so that it does not blink.
  const streamed = useRef("");
  if (version >= view.entriesVersion) streamed.current = view.streamed;

  const scroller = useFollowing(view.isBusy && (view.asked?.number ?? true));
  const troubled = ids.filter((id) => {
    const { failure, recorded, needsSignIn, withheld } = statusOf(id) ?? {};
    // Once there is a turn, its own warning says what is withheld.
    return failure || recorded || needsSignIn || (withheld && view.isEmpty);
  });
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <section class="scroller" aria-label={`The conversation ${thread}`} tabIndex={0} ref={scroller}>
      <div class="stack">
        {children}
        <div class="log" role="log" aria-label="Messages">
          {earlier > 0 && (
            <button type="button" class="small" onClick={() => setTurns(turns + 5 * PAGE)}>
              Show more of the {count(earlier, "earlier turn")}
            </button>
          )}
          {shown}
          {streamed.current && <Markdown text={streamed.current} />}
          {view.progress.map(({ id, text, progress }) => (
            <p key={id} class="quiet working">
              <progress value={progress || undefined} aria-label="Under way" />
              <span>
                <Said text={text} />
              </span>
            </p>
          ))}
          {error && <Problem text={error} />}
        </div>
        {troubled.map((id) => (
          <div key={id} class="trouble">
            <strong>
              <Said text={nameOf(id)} />
            </strong>
            <Source id={id} />
          </div>
        ))}
        <ChatApps thread={thread} apps={view.apps} />
        {view.isWaiting && !view.isBusy && (
          <p class="notice plain">
            This thread was left in the middle of a turn.{" "}
            <button type="button" class="small" onClick={resume}>
              Go on with it here
            </button>
          </p>
        )}
        {view.asked && <Question key={view.asked.number} thread={thread} asked={view.asked} />}
      </div>
    </section>
  );
}

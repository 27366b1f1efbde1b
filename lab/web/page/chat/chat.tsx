// The Chat view: one thread, or one on each of two servers, beside the graph that runs it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Replies } from "../../src/api.ts";
import type { View } from "../../src/chat/conversation.ts";
import { ask, usePolled, useReply } from "../api.ts";
import { useLab } from "../lab.ts";
import { Pair } from "../pair.tsx";
import { ServerList } from "../servers/server-list.tsx";
import { Empty, Fold, Problem, Said } from "../text.tsx";
import { Composer } from "./composer.tsx";
import { Graph } from "./graph.tsx";
import { Steps } from "./steps.tsx";
import { Transcript } from "./transcript.tsx";

interface Side {
  thread: string;
  ids: string[];
}

type About = Replies["chat/about"];

const MODELS = ["manual", "local", "openai", "anthropic:", "gemini:", "ollama:", "script:"];

const newThread = (): string => `chat-${crypto.randomUUID().slice(0, 8)}`;

export function Chat(): JSX.Element {
  const { place, idsAt, nameOf, chat, pairs, own } = useLab();
  const thread = place.get("thread");
  const [turnsEnded, setTurnsEnded] = useState(0);
  const { reply: about, error } = useReply("chat/about", {}, turnsEnded);
  useEffect(() => {
    if (!thread) place.go({ thread: newThread() }, true);
  }, [thread]);
  if (!about || !thread) return error ? <Problem text={error} /> : <Empty>Opening the chat…</Empty>;

  const pair = idsAt("pair", []).slice(0, 2);
  const ids = idsAt("with", chat);
  const sides =
    pair.length > 1
      ? pair.map((id, index) => ({ thread: `${thread}-${"ab"[index]}`, ids: [id] }))
      : [{ thread, ids }];
  const [model, tools] = [place.get("model") ?? about.model, place.get("tools")];
  const choose = (next: string[]): void =>
    place.go({
      thread: newThread(),
      ...(next.length > 1 ? { pair: next } : { pair: undefined, with: next }),
    });
  const usualPair = own.length > 0 && ids.length > 1 ? ids.slice(0, 2) : pairs[0];
  return (
    <>
      <section class="card">
        <div class="settings">
          <label class="field">
            Model
            <input
              key={model}
              list="models"
              defaultValue={model}
              spellcheck={false}
              onChange={({ currentTarget }) =>
                place.go({ model: currentTarget.value.trim() || undefined })
              }
            />
            <datalist id="models">
              {MODELS.map((each) => (
                <option key={each} value={each} />
              ))}
            </datalist>
          </label>
          <label class="field">
            Tools
            <select
              aria-label="Tools"
              value={tools ?? ""}
              onChange={({ currentTarget }) =>
                place.go({ tools: currentTarget.value || undefined })
              }
            >
              <option value="">all, while they fit</option>
              <option value="relevant">relevant</option>
            </select>
          </label>
          <label class="field">
            Thread
            <select
              aria-label="Thread"
              value={thread}
              onChange={({ currentTarget }) =>
                place.go({ thread: currentTarget.value, pair: undefined })
              }
            >
              {!about.threads.some(({ name }) => name === thread) && (
                <option value={thread}>{thread}</option>
              )}
              {about.threads.map(({ name, title }) => (
                <option key={name} value={name}>{`${name}: ${title}`}</option>
              ))}
            </select>
          </label>
          <p class="chips">
            <button type="button" onClick={() => place.go({ thread: newThread() })}>
              New thread
            </button>
            <button
              type="button"
              aria-pressed={sides.length > 1}
              onClick={() =>
                place.go({ thread: newThread(), pair: sides.length > 1 ? undefined : usualPair })
              }
            >
              Side by side
            </button>
          </p>
        </div>
        <Fold
          summary={
            <Said
              text={`Servers: ${sides.map((side) => side.ids.map(nameOf).join(", ") || "none").join(" beside ")}`}
            />
          }
        >
          {() =>
            sides.length > 1 ? (
              <Pair staysPaired ids={pair} onChange={choose} />
            ) : (
              <ServerList on={ids} onChange={(next) => place.go({ with: next })} />
            )
          }
        </Fold>
      </section>
      <Conversation
        key={sides.map((side) => side.thread).join()}
        {...{ sides, model, tools, about }}
        onEnd={() => setTurnsEnded((count) => count + 1)}
      />
    </>
  );
}

interface Props {
  sides: Side[];
  model: string;
  tools?: string;
  about: About;
  onEnd: () => void;
}

function Conversation({ sides, model, tools, about, onEnd }: Props): JSX.Element {
  const { place, servers, refresh } = useLab();
  const [views, setViews] = useState<(View | undefined)[]>([]);
  const [error, setError] = useState<string>();
  const isBusy = views.some((view) => view?.isBusy);

  /**
   * Sends a line. `/model` and `/servers` change the page's own controls, since the page holds
   * those settings.
   */
  async function submit(line?: string): Promise<unknown> {
    const [, spec] = /^\/model\s+(.+)$/s.exec(line ?? "") ?? [];
    if (spec) return place.go({ model: spec });
    const [, action, name] = /^\/servers\s+(on|off)\s+["']?(.+?)["']?$/.exec(line ?? "") ?? [];
    if (!action) return ask("chat/send", { sides, line, model, tools });

    if (sides.length > 1) throw new Error("Side by side, choose the two under Servers, above.");
    const { id } = servers.find((each) => each.name === name) ?? {};
    if (!id) throw new Error(`There is no server named ${name}. Servers, above, lists them.`);
    const ids = sides[0]?.ids ?? [];
    place.go({
      with: action === "on" ? [...new Set([...ids, id])] : ids.filter((each) => each !== id),
    });
    return action === "off" && ask("stop", { id }).then(refresh);
  }

  async function send(line?: string): Promise<boolean> {
    setError(undefined);
    return submit(line).then(
      () => true,
      ({ message }) => Boolean(setError(message)),
    );
  }
  // Sending no line resumes a question at which the thread was left, here or in a terminal.
  useEffect(() => void send(), []);
  useEffect(onEnd, [isBusy]);
  const movedTo = sides.length === 1 ? views[0]?.movedTo : undefined;
  useEffect(() => {
    if (movedTo) place.go({ thread: movedTo });
  }, [movedTo]);

  const [a = [], b = []] = views.map((view) => view?.steps);
  const firstDifference = a.findIndex(
    ({ signature }, index) => signature && b[index]?.signature && signature !== b[index].signature,
  );
  const composer = (
    <>
      {error && <Problem text={error} />}
      <Composer
        {...{ sides, isBusy, send }}
        unsent={views.find((view) => view?.unsent)?.unsent}
        onStop={() => sides.map(({ thread }) => ask("chat/stop", { thread }).catch(() => {}))}
      />
    </>
  );
  return (
    <>
      {sides.length > 1 && <div class="card">{composer}</div>}
      <div class={sides.length > 1 ? "pair" : "stack"}>
        {sides.map((side, index) => (
          <Thread
            key={side.thread}
            {...{ side, about, firstDifference }}
            letter={sides.length > 1 ? "AB"[index] : undefined}
            composer={composer}
            onView={(view) =>
              setViews((all) => sides.map((_, each) => (each === index ? view : all[each])))
            }
          />
        ))}
      </div>
    </>
  );
}

interface ThreadProps {
  side: Side;
  about: About;
  /** "A" or "B", when two threads are shown side by side. */
  letter?: string;
  /** The index of the first step at which the two threads differ, or -1. */
  firstDifference: number;
  composer: JSX.Element;
  onView: (view: View) => void;
}

function Thread({
  side: { thread, ids },
  about,
  letter,
  firstDifference,
  composer,
  onView,
}: ThreadProps): JSX.Element {
  const { nameOf } = useLab();
  const [{ reply: view }] = usePolled(
    "chat/view",
    (last) => ({ thread, after: last?.version }),
    () => 40,
  );
  useEffect(() => view && onView(view), [view]);
  if (!view) return <Empty>Opening the thread…</Empty>;

  const title = letter ? `${letter}: ${ids.map(nameOf)}` : "The thread";
  return (
    <section class={letter ? "stack" : "chat"} aria-label={title}>
      <div class="card">
        <h2>
          <Said text={title} />
        </h2>
        <Transcript thread={thread} view={view} />
        {!letter && composer}
      </div>
      <div class="card run">
        <Graph drawing={about.drawing} steps={view.steps} />
        <Steps thread={thread} steps={view.steps} firstDifference={firstDifference} />
      </div>
    </section>
  );
}

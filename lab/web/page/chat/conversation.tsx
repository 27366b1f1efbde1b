// One or two threads, and the field that sends a message to them.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Drawing } from "../../src/chat/drawing.ts";
import type { View } from "../../src/chat/view.ts";
import { ask, usePolled } from "../api.ts";
import { useLab } from "../lab.ts";
import { Contrast } from "../pair.tsx";
import { useStoredState } from "../place.ts";
import { Empty, Problem, Said } from "../text.tsx";
import type { Upload } from "./attach.tsx";
import { Composer } from "./composer.tsx";
import { differences, type Marks } from "./differences.ts";
import { Graph } from "./graph.tsx";
import { goToThread, type Side, serversOf } from "./sides.ts";
import { Steps } from "./steps.tsx";
import { Transcript } from "./transcript.tsx";
import { Welcome } from "./welcome.tsx";

interface Props {
  sides: Side[];
  model: string;
  tools?: string;
  drawing: Drawing;
  /** Asks for the list of threads again. */
  relist: () => void;
}

export function Conversation({ sides, model, tools, drawing, relist }: Props): JSX.Element {
  const { place, servers, refresh } = useLab();
  const [views, setViews] = useState<(View | undefined)[]>([]);
  const [error, setError] = useState<string>();
  const [unsent, setUnsent] = useState<{ line: string }>();
  /** The send whose outcome this tab has yet to act on. */
  const [sent, setSent] = useStoredState<{ key?: string; isSwitch?: boolean }>(
    `sent ${sides[0]?.thread}`,
    () => ({}),
  );
  const isPair = sides.length > 1;
  const isBusy = views.some((view) => view?.isBusy);

  /** `/model` and `/servers` change the page's own controls, since the page holds those settings. */
  async function submit(line: string, files: Upload[]): Promise<unknown> {
    const [, spec] = /^\/model\s+(.+)$/s.exec(line) ?? [];
    if (spec) return place.go({ model: spec });
    const [, action, name] = /^\/servers\s+(on|off)\s+["']?(.+?)["']?$/.exec(line) ?? [];
    if (!action) {
      const key = crypto.randomUUID();
      setSent({ key, isSwitch: line.startsWith("/threads") });
      return ask("chat/send", { sides, key, line, files, model, tools });
    }

    if (isPair) throw new Error("Side by side, choose the two under Servers.");
    const { id } = servers.find((each) => each.name === name) ?? {};
    if (!id) throw new Error(`There is no server named ${name}. Servers lists them.`);
    const ids = sides[0]?.ids ?? [];
    place.go({
      with: action === "on" ? [...new Set([...ids, id])] : ids.filter((each) => each !== id),
    });
    return action === "off" && ask("stop", { id }).then(refresh);
  }

  function attempt(work: Promise<unknown>): Promise<boolean> {
    setError(undefined);
    return work.then(
      () => true,
      ({ message }) => Boolean(setError(message)),
    );
  }
  const send = (line: string, files: Upload[] = []): Promise<boolean> =>
    attempt(submit(line, files));
  const resume = (): void => void attempt(ask("chat/send", { sides, model, tools }));

  // A thread that was left at a question, here or in a terminal, asks it again when it is opened.
  const isOpen = sides.every((_, index) => views[index]);
  useEffect(() => {
    if (isOpen && views.some((view) => view?.isWaiting && !view.isBusy)) resume();
  }, [isOpen]);
  useEffect(relist, [isBusy]);

  const hasEnded = isOpen && sent.key && views.every((view) => view?.outcome?.key === sent.key);
  useEffect(() => {
    if (!hasEnded) return;
    setSent({});
    const line = views.find((view) => view?.outcome?.unsent)?.outcome?.unsent;
    if (line) setUnsent({ line });
    const movedTo = views[0]?.outcome?.movedTo;
    if (movedTo) goToThread(place, movedTo, sent.isSwitch ? {} : serversOf(sides));
  }, [hasEnded]);

  const { marks, summary } = differences(views[0]?.steps ?? [], views[1]?.steps ?? []);
  const isEmpty = isOpen && views.every((view) => view?.isEmpty);
  const welcome = isEmpty && <Welcome {...{ sides, model, send }} />;
  const composer = (
    <Composer
      {...{ sides, isBusy, send, unsent, error }}
      onStop={() => sides.map(({ thread }) => ask("chat/stop", { thread }).catch(() => {}))}
    />
  );
  const threads = sides.map((side, index) => (
    <Thread
      key={side.thread}
      {...{ side, drawing, resume }}
      {...(isPair ? { letter: "AB"[index], marks: marks[index] } : { welcome, composer })}
      onView={(view) =>
        setViews((all) => sides.map((_, each) => (each === index ? view : all[each])))
      }
    />
  ));
  if (!isPair) return <>{threads}</>;
  return (
    <div class="stack side-by-side">
      <div class="card">
        {welcome}
        <Contrast ids={sides.flatMap(({ ids }) => ids)} />
        {summary && <p class="notice warn">{summary}</p>}
      </div>
      <div class="pair" hidden={isEmpty}>
        {threads}
      </div>
      <div class="card docked">{composer}</div>
    </div>
  );
}

interface ThreadProps {
  side: Side;
  drawing: Drawing;
  /** "A" or "B", when two threads are shown side by side. */
  letter?: string;
  marks?: Marks;
  welcome?: JSX.Element | false;
  composer?: JSX.Element;
  resume: () => void;
  onView: (view: View) => void;
}

function Thread(props: ThreadProps): JSX.Element {
  const { side, drawing, letter, marks, welcome, composer, resume, onView } = props;
  const { thread, ids } = side;
  const { nameOf } = useLab();
  const [{ reply: view, error }] = usePolled(
    "chat/view",
    (last) => ({ thread, after: last?.version }),
    () => 40,
  );
  useEffect(() => view && onView(view), [view]);
  if (!view) return error ? <Problem text={error} /> : <Empty>Opening the thread…</Empty>;

  const title = letter ? `${letter}: ${ids.map(nameOf)}` : "The thread";
  return (
    <section class={letter ? "side" : "chat"} aria-label={title}>
      <div class="card thread">
        <h2 class={letter ? undefined : "unseen"}>
          <Said text={title} />
        </h2>
        <Transcript {...{ side, view, marks, resume }}>{welcome}</Transcript>
        {composer}
      </div>
      <div class="card run">
        {letter && <h3 class="whose">The steps of {letter}</h3>}
        <Graph drawing={drawing} steps={view.steps} />
        <Steps thread={thread} steps={view.steps} marks={marks} />
      </div>
    </section>
  );
}

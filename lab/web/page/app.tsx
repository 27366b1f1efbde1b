// The frame of the page, and the state of the lab that its views share.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { usePolled, useReply } from "./api.ts";
import { Calls } from "./call/calls.tsx";
import { Chat } from "./chat/chat.tsx";
import { Evals } from "./evals/evals.tsx";
import { followingConfig } from "./follow-config.ts";
import { type Lab, LabContext } from "./lab.ts";
import { Manual } from "./manual/manual.tsx";
import { type Place, usePlace } from "./place.ts";
import { Overview } from "./servers/overview.tsx";
import { Start } from "./start/start.tsx";
import { Empty, figure, Problem } from "./text.tsx";

const VIEWS = [
  { id: "start", name: "Start", View: Start },
  { id: "chat", name: "Chat", View: Chat },
  { id: "call", name: "Call", View: Calls },
  { id: "cost", name: "Servers and cost", View: Overview },
  { id: "descriptions", name: "Descriptions", View: Overview },
  // An id is in people's links, so it stays when the view's name changes.
  { id: "tasks", name: "Evals", View: Evals },
  { id: "manual", name: "Manual", View: Manual },
] as const;

/** The view that the URL names. With none, the lab opens on any servers that were named, or else at the start. */
function viewAt(place: Place, servers: Lab["servers"] = []): (typeof VIEWS)[number] {
  const namesServers =
    (place.get("on") ?? place.get("policy")) !== undefined ||
    servers.some(({ origin }) => origin === "configured");
  const wanted = place.get("view") ?? (namesServers ? "cost" : "start");
  return VIEWS.find(({ id }) => id === wanted) ?? VIEWS[0];
}

/**
 * The most characters that can be pasted. A browser takes many seconds to lay out a field with
 * more.
 */
const MAX_PASTED = 1_000_000;

export function App(): JSX.Element {
  const place = usePlace();
  const [{ reply: status, error: lost }, refresh] = usePolled(
    "status",
    () => ({}),
    ({ calls }) => (calls.some(({ state }) => state === "running") ? 150 : 1000),
  );
  const { reply: registry } = useReply("servers", status && {}, status?.revision);
  // Whoever reloads the page expects the servers' lists as they are at that moment.
  useReply("relist", {});
  const refusal = usePasteLimit();
  const main = useRef<HTMLElement>(null);

  const { id: view, name: title, View } = viewAt(place, registry?.servers);
  useEffect(() => {
    document.title = `${title} · Larkspur lab`;
    scrollTo(0, 0);
  }, [view]);

  const chosen = followingConfig(place, registry?.own ?? []);
  const known = new Map(registry?.servers.map(({ id, name }) => [id, name]));
  const lab: Lab | undefined = registry &&
    status && {
      // The revision is the registry's, so that no view asks about a server that has just left it.
      ...registry,
      place: chosen,
      refresh,
      calls: status.calls,
      statusOf: (id) => (lost ? undefined : status.statuses.find((each) => each.id === id)),
      idsAt: (name, usual) =>
        [...new Set(chosen.list(name) ?? usual)].filter((id) => known.has(id)),
      nameOf: (id) => known.get(id) ?? id,
    };
  return (
    <>
      <header class="top">
        <button
          type="button"
          class="skip"
          onClick={() =>
            (main.current?.querySelector<HTMLElement>("[data-start]") ?? main.current)?.focus()
          }
        >
          Skip to the content
        </button>
        <h1>Larkspur lab</h1>
        <nav aria-label="Views">
          {VIEWS.map(({ id, name }) => (
            <button
              key={id}
              type="button"
              aria-current={registry && id === view ? "page" : undefined}
              onClick={() => place.go({ view: id })}
            >
              {name}
            </button>
          ))}
        </nav>
      </header>
      <main ref={main} tabIndex={-1} class="stack">
        {(lost ?? status?.problem ?? refusal) && (
          <div class="banner">
            <Problem
              text={
                lost ??
                refusal ??
                `The config can't be read, so its earlier entries stay. ${status?.problem}`
              }
            />
          </div>
        )}
        {lab ? (
          <LabContext.Provider value={lab}>
            <View />
          </LabContext.Provider>
        ) : (
          !lost && <Empty>Opening the lab…</Empty>
        )}
      </main>
    </>
  );
}

/** Blocks a paste that is too long before it reaches a field, and returns the message to show. */
function usePasteLimit(): string | undefined {
  const [refusal, setRefusal] = useState<string>();
  useEffect(() => {
    const check = (event: ClipboardEvent | InputEvent): void => {
      const { length = 0 } =
        ("clipboardData" in event ? event.clipboardData?.getData("text") : event.data) ?? {};
      if (length > MAX_PASTED) event.preventDefault();
      setRefusal(
        length > MAX_PASTED
          ? `That text has ${figure(length)} characters, and a field takes at most ${figure(MAX_PASTED)}. Nothing was pasted.`
          : undefined,
      );
    };
    addEventListener("paste", check);
    addEventListener("beforeinput", check);
  }, []);
  return refusal;
}

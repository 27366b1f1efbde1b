// A tool's App: the frame of its view, and what the lab has to say or ask about it.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { AppCall } from "../../src/apps/app-call.ts";
import { useReply } from "../api.ts";
import { Problem, Said } from "../text.tsx";
import { useApprovals } from "./approvals.tsx";

const MAX_FAULTS = 5;

/** `thread` is given in Chat. Give each call a `key` of its own, so that it gets a new frame. */
export function AppView({ call, thread }: { call: AppCall; thread?: string }): JSX.Element {
  const { server, tool } = call;
  const { origin } = location;
  const { reply: view, error } = useReply("apps/view", { server, thread, tool, origin });
  const [question, approve] = useApprovals(server);
  const [stall, onStall] = useState<string>();
  const [link, onLink] = useState<string>();
  const [faults, setFaults] = useState<string[]>([]);
  const frame = useRef<HTMLIFrameElement>(null);

  useEffect(() => {
    if (!view) return;
    const onFault = (text: string): void =>
      setFaults((all) => (all.includes(text) || all.length >= MAX_FAULTS ? all : [...all, text]));
    const page = { approve, onLink, onFault, onStall };
    const drawn = import("./bridge.ts").then(
      ({ draw }) => frame.current && draw({ ...view, ...page, frame: frame.current, call, thread }),
      ({ message }) => onStall(`The lab could not load its bridge to Apps: ${message}`),
    );
    return () => void drawn.then((disconnect) => disconnect?.());
  }, [view]);

  const title = `The App of ${tool} on ${server}`;
  const refusals = (view?.refused ?? []).map(
    (domain) =>
      `It declares ${domain}, which is refused: a domain must be one origin, and not the lab's.`,
  );
  return (
    <section class="stack app-view" aria-label={title}>
      {error && <Problem text={`The App is not drawn. ${error}`} />}
      {stall && <Problem text={stall} />}
      {question}
      {view && (
        <iframe ref={frame} title={title} sandbox="allow-scripts allow-same-origin allow-forms" />
      )}
      {link && (
        <p class="notice plain">
          The App asks you to open{" "}
          <a href={link} target="_blank" rel="noreferrer" onClick={() => onLink(undefined)}>
            {link}
          </a>
        </p>
      )}
      {[...refusals.slice(0, MAX_FAULTS), ...faults].map((text) => (
        <p key={text} class="notice warn">
          <Said text={text} />
        </p>
      ))}
      {view && (
        <p class="quiet">
          <Said
            text={`An App from ${server}. It may load from ${view.domains.join(", ") || "no domain"}.`}
          />
        </p>
      )}
    </section>
  );
}

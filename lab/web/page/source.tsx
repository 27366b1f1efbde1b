// A server's state, where its definitions come from, and the buttons that start it.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "./api.ts";
import { useLab } from "./lab.ts";
import { Term } from "./term.tsx";
import { Problem, Said } from "./text.tsx";

const TONES = { live: "good", starting: "plain", stopped: "plain", failed: "bad", unknown: "bad" };

export function Source({ id }: { id: string }): JSX.Element | null {
  const { servers, statusOf, refresh, place } = useLab();
  const [isBusy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  const [signInPage, setSignInPage] = useState<string>();
  const server = servers.find((each) => each.id === id);
  const { recorded, state = "unknown", failure, needsSignIn, withheld } = statusOf(id) ?? {};
  if (!server) return null;

  async function act(route: "start" | "reset" | "sign-in" | "servers/remove"): Promise<void> {
    if (isBusy) return;
    setBusy(true);
    setError(undefined);
    await ask(route, { id }).then(
      (reply) => setSignInPage(reply && "url" in reply ? reply.url : undefined),
      ({ message }) => setError(message),
    );
    setBusy(false);
    refresh();
  }

  // The first button is always there, so that the keyboard's focus stays on it.
  const button = (route: Parameters<typeof act>[0], label: string): JSX.Element => (
    <button type="button" class="small" aria-disabled={isBusy} onClick={() => act(route)}>
      {label}
      <span class="unseen"> {server.name}</span>
    </button>
  );
  return (
    <div class="source">
      <p>
        <span class={`tag ${recorded ? "warn" : TONES[state]}`}>
          {recorded ? <Term of="recording">recorded</Term> : state}
        </span>{" "}
        {recorded ? server.recordedFrom : server.note}
      </p>
      {(error ?? failure) && !isBusy && <Problem text={error ?? failure ?? ""} />}
      <p>
        {button(
          "start",
          isBusy ? "Starting…" : failure ? "Try again" : recorded ? "Start live" : "Restart",
        )}{" "}
        {needsSignIn && button("sign-in", "Sign in")}{" "}
        {server.hasScratchData && !recorded && button("reset", "Reset data")}{" "}
        {server.origin === "added" && button("servers/remove", "Remove")}{" "}
        {recorded && server.starting}
      </p>
      {withheld && (
        <p class="notice warn">
          <Term of="withheld">Withheld</Term> from the model:{" "}
          <Said text={withheld.slice(0, 5).join(", ")} />
          {withheld.length > 5 && ` and ${withheld.length - 5} more`}.{" "}
          {place.get("view") !== "descriptions" && (
            <a
              href={place.href({
                view: "descriptions",
                on: [id],
                find: undefined,
                only: undefined,
              })}
            >
              Read the new text
            </a>
          )}
        </p>
      )}
      {needsSignIn && signInPage && (
        <p role="status">
          <a href={signInPage} target="_blank" rel="noreferrer">
            Open the sign-in page of {new URL(signInPage).host}
          </a>
        </p>
      )}
    </div>
  );
}

// The two views of the servers that are on: their cost and routes, and their descriptions.
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { useReply } from "../api.ts";
import { useLab } from "../lab.ts";
import { Empty, Problem } from "../text.tsx";
import { Cost } from "./cost.tsx";
import { Descriptions } from "./descriptions.tsx";
import { POLICIES, Routing } from "./routing.tsx";
import { ServerList, useSwitch } from "./server-list.tsx";

/** How long the report waits for a server to start. A slower server is added when it is ready. */
const WAIT_MS = 600;

export function Overview(): JSX.Element {
  const { place, idsAt, on: usual, presets, revision } = useLab();
  const on = idsAt("on", usual);
  const choose = (ids: string[]): void => place.go({ on: ids, only: undefined });
  const change = useSwitch(on, choose);
  const [policy] = POLICIES.find(([name]) => name === place.get("policy")) ?? POLICIES[0];
  const {
    reply: report,
    error,
    loading,
  } = useReply("report", { ids: on, policy, waitMs: WAIT_MS }, revision);
  const whole = useRef<HTMLDivElement>(null);

  return (
    <div class="overview" ref={whole}>
      <section class="stack" aria-label="Results" aria-busy={loading} tabIndex={-1} data-start>
        <fieldset class="chips">
          <legend class="unseen">Presets</legend>
          {presets.map(({ label, ids }) => (
            <button
              key={label}
              type="button"
              aria-pressed={ids.join() === on.join()}
              onClick={() => change(ids)}
            >
              {label}
            </button>
          ))}
          <button
            type="button"
            class="to-list"
            onClick={() => {
              const list = whole.current?.querySelector<HTMLElement>(".registry");
              list?.focus();
              list?.scrollIntoView();
            }}
          >
            Choose servers ↓
          </button>
        </fieldset>
        {error && <Problem text={error} />}
        {loading && (
          <p class={report ? "waiting" : "empty"} role="status">
            Asking the servers…
          </p>
        )}
        {on.length === 0 ? (
          <Empty>No server is on. Switch one on, or choose a preset.</Empty>
        ) : place.get("view") === "descriptions" ? (
          report && <Descriptions report={report} />
        ) : (
          report && (
            <>
              <Cost report={report} on={on} onOrder={choose} />
              <Routing
                report={report}
                policy={policy}
                onPolicy={(next) => place.go({ policy: next })}
              />
            </>
          )
        )}
      </section>
      <ServerList isBrief on={on} onChange={choose} />
    </div>
  );
}

// The two views of the servers that are on: their cost and routes, and their descriptions.
import type { JSX } from "preact";
import { useReply } from "../api.ts";
import { useLab } from "../lab.ts";
import { Empty, Problem } from "../text.tsx";
import { Cost } from "./cost.tsx";
import { Descriptions } from "./descriptions.tsx";
import { POLICIES, Routing } from "./routing.tsx";
import { ServerList } from "./server-list.tsx";

/** How long the report waits for a server to start. A slower server is added when it is ready. */
const WAIT_MS = 600;

export function Overview(): JSX.Element {
  const { place, idsAt, on: usual, presets, revision } = useLab();
  const on = idsAt("on", usual);
  const [policy] = POLICIES.find(([name]) => name === place.get("policy")) ?? POLICIES[0];
  const {
    reply: report,
    error,
    loading,
  } = useReply("report", { ids: on, policy, waitMs: WAIT_MS }, revision);

  return (
    <div class="split">
      <ServerList on={on} presets={presets} onChange={(ids) => place.go({ on: ids })} />
      <section class="stack" aria-label="Results" aria-busy={loading} tabIndex={-1} data-start>
        {error && <Problem text={error} />}
        {loading && (
          <p class={report ? "waiting" : "empty"} role="status">
            Asking the servers…
          </p>
        )}
        {report?.servers.length === 0 ? (
          <Empty>No server is on. Switch one on, or choose a preset.</Empty>
        ) : place.get("view") === "descriptions" ? (
          report && <Descriptions report={report} />
        ) : (
          report && (
            <>
              <Cost report={report} />
              <Routing
                report={report}
                policy={policy}
                onPolicy={(next) => place.go({ policy: next })}
              />
            </>
          )
        )}
      </section>
    </div>
  );
}

// The card that shows what tools and instructions add to every request, and each server's share of
// that.
import type { InspectedServer } from "@larkspur/compare/inspect/report";
import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Replies } from "../../src/api.ts";
import { useLab } from "../lab.ts";
import { Source } from "../source.tsx";
import { Term } from "../term.tsx";
import { figure, Said } from "../text.tsx";

interface Props {
  report: Replies["report"];
  /** The servers that are on, in their order. The report may be a moment behind. */
  on: string[];
  onOrder: (on: string[]) => void;
}

const MOVES = [
  { step: -1, word: "up", arrow: "↑" },
  { step: 1, word: "down", arrow: "↓" },
];

export function Cost({ report, on, onOrder }: Props): JSX.Element {
  const { nameOf } = useLab();
  const { servers, totals, unsent, advertised, statuses, estimate } = report;
  const figures = {
    Tokens: totals.tokens,
    Definitions: advertised.length,
    Characters: totals.characters,
    "Characters ÷ 4": estimate,
  };

  // A row that is moved loses the focus, which a person at the keyboard needs back.
  const used = useRef<HTMLElement | null>(null);
  useLayoutEffect(() => {
    used.current?.focus({ preventScroll: !used.current.matches(":focus-visible") });
    used.current = null;
  }, [on.join()]);

  return (
    <section class="card">
      <div>
        <h2>Sent with every request</h2>
        <p class="quiet">
          A model reads the definition of each <Term of="tool" /> before every reply, and that costs{" "}
          <Term of="token">tokens</Term>.
        </p>
      </div>
      <dl class="figures">
        {Object.entries(figures).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{figure(value)}</dd>
          </div>
        ))}
      </dl>
      {unsent.definitions > 0 && (
        <p class="notice plain">
          Not sent, and not counted here: {count(unsent.definitions, "definition")} of{" "}
          {count(unsent.tokens, "token")}.
        </p>
      )}
      <ol class="chart" aria-label="The servers that are on, in order">
        {on.map((id, place) => {
          const index = statuses.findIndex((status) => status.id === id);
          const server = statuses[index]?.state === "starting" ? undefined : servers[index];
          return (
            <li key={id}>
              <strong>
                <Said text={nameOf(id)} />
              </strong>
              <Share server={server} total={totals.tokens} />
              <Source id={id} />
              <p class="moves" hidden={on.length < 2}>
                {MOVES.map(({ step, word, arrow }) => (
                  <button
                    key={word}
                    type="button"
                    class="arrow"
                    aria-label={`Move ${nameOf(id)} ${word}`}
                    aria-disabled={on[place + step] === undefined}
                    onClick={({ currentTarget }) => {
                      if (on[place + step] === undefined) return;
                      used.current = currentTarget;
                      onOrder(on.toSpliced(place, 1).toSpliced(place + step, 0, id));
                    }}
                  >
                    {arrow}
                  </button>
                ))}
              </p>
            </li>
          );
        })}
      </ol>
    </section>
  );
}

/** A server's figures, and a bar with one segment for each tool. */
function Share({ server, total }: { server?: InspectedServer; total: number }): JSX.Element {
  if (!server?.ok)
    return <span class="quiet">{server ? "offers nothing now" : "is starting…"}</span>;
  const { characters, tokens } = server;
  const tools = server.tools.filter(({ exposedAs }) => exposedAs !== null);
  const share = (100 * tokens) / (total || 1);
  return (
    <>
      <span class="quiet">
        {count(tools.length, "tool")} · {count(characters, "character")} · {count(tokens, "token")}
      </span>
      <span class="share">{Math.round(share)}%</span>
      <div class="track" aria-hidden="true">
        <div style={{ width: `${share}%` }}>
          {tools.map((tool) => (
            <span
              key={tool.name}
              style={{ flexGrow: tool.tokens }}
              title={`${tool.name}: ${count(tool.tokens, "token")}`}
            />
          ))}
        </div>
      </div>
    </>
  );
}

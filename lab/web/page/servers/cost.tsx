// The card that shows what tools and instructions add to every request, and each server's share of
// that.
import type { JSX } from "preact";
import type { Replies } from "../../src/api.ts";
import { count, figure, Said } from "../text.tsx";

export function Cost({ report }: { report: Replies["report"] }): JSX.Element {
  const { servers, totals, unsent, advertised, statuses, estimate } = report;
  const share = (tokens: number): number => (100 * tokens) / (totals.tokens || 1);
  const figures = {
    Definitions: advertised.length,
    Names: totals.names,
    Characters: totals.characters,
    Tokens: totals.tokens,
    "Characters ÷ 4": estimate,
  };
  return (
    <section class="card">
      <h2>Sent with every request</h2>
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
      <ul class="chart" aria-label="Each server's share of the tokens">
        {servers.map(({ name, ok, tools: all, characters, tokens }, index) => {
          const tools = all.filter(({ exposedAs }) => exposedAs !== null);
          return (
            <li key={name}>
              <strong>
                <Said text={name} />
              </strong>
              <span class="quiet">
                {statuses[index]?.state === "starting"
                  ? "is starting…"
                  : ok
                    ? `${count(tools.length, "tool")} · ${count(characters, "character")} · ${count(tokens, "token")}`
                    : "did not start"}
              </span>
              <span class="share">{Math.round(share(tokens))}%</span>
              {/* One segment for each tool. */}
              <div class="track" aria-hidden="true">
                <div style={{ width: `${share(tokens)}%` }}>
                  {tools.map((tool) => (
                    <span
                      key={tool.name}
                      style={{ flexGrow: tool.tokens }}
                      title={`${tool.name}: ${count(tool.tokens, "token")}`}
                    />
                  ))}
                </div>
              </div>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

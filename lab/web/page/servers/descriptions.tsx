// Each definition as the model gets it, with its findings. The search and the open schemas are in the URL.

import type { InspectedServer } from "@larkspur/compare/inspect/report";
import { type Finding, isAdvice } from "@larkspur/compare/inspect/rules";
import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Replies } from "../../src/api.ts";
import type { Status } from "../../src/lab-server.ts";
import { Findings } from "../findings.tsx";
import { useLab } from "../lab.ts";
import { Source } from "../source.tsx";
import { Term } from "../term.tsx";
import { Block, Empty, Fold, Problem, Said } from "../text.tsx";
import { type Definition, definitionsOf } from "./definitions.ts";

const PAGE = 50;

export function Descriptions({ report }: { report: Replies["report"] }): JSX.Element {
  const { place } = useLab();
  const [find = "", only] = [place.get("find"), place.get("only")];
  const all = useMemo(
    () => report.servers.map((_, index) => definitionsOf(report, index)),
    [report],
  );
  const sought = find.toLowerCase().split(/\s+/).filter(Boolean);
  const isNarrowed = only !== undefined || sought.length > 0;
  const hits = all.map((own) =>
    own.filter(({ key, words }) =>
      only ? key === only : sought.every((word) => words.includes(word)),
    ),
  );
  const isStarting = report.statuses.some(({ state }) => state === "starting");
  return (
    <>
      {only ? (
        <p>
          <a href={place.href({ only: undefined })}>← All definitions</a>
        </p>
      ) : (
        <label class="field">
          Find a definition
          <input
            type="search"
            value={find}
            placeholder="A name, or words of a description"
            onInput={({ currentTarget }) =>
              place.go({ find: currentTarget.value || undefined }, true)
            }
          />
        </label>
      )}
      {isNarrowed && hits.flat().length === 0 && (
        <Empty>
          {isStarting
            ? "A server is still starting…"
            : "Nothing matches in the servers that are on."}
        </Empty>
      )}
      {report.servers.map((server, index) => {
        const [status, shown = [], own = []] = [report.statuses[index], hits[index], all[index]];
        const general = [...report.findings, ...report.advice].filter(
          (each) => each.server === server.name && each.tool === undefined,
        );
        return (
          status &&
          (shown.length > 0 || !isNarrowed) && (
            <section key={status.id} class="card definitions">
              <Heading {...{ server, status, own, general }} />
              {!isNarrowed && <Remarks {...{ server, status, general }} />}
              <Items definitions={shown} />
            </section>
          )
        );
      })}
    </>
  );
}

interface ServerProps {
  server: InspectedServer;
  status: Status;
  /** The findings that are about no one tool. */
  general: Finding[];
}

function Heading({
  server,
  status,
  own,
  general,
}: ServerProps & { own: Definition[] }): JSX.Element {
  const { name, error, identity, warnings } = server;
  const faults = [...general, ...own.flatMap(({ findings }) => findings)].filter(
    (each) => !isAdvice(each),
  );
  const concerns = [
    faults.length > 0 && count(faults.length, "finding"),
    status.withheld && `${status.withheld.length} withheld`,
    warnings.length > 0 && count(warnings.length, "warning"),
  ].filter(Boolean);
  return (
    <div class="heading">
      <h2>
        <Said text={name} />
      </h2>
      <p class="quiet">
        <Said text={identity ?? ""} />{" "}
        {status.state === "starting"
          ? "is starting…"
          : !error && (
              <span class={`tag ${concerns.length > 0 ? "warn" : "good"}`}>
                <Term of="finding">{concerns.join(", ") || "0 findings"}</Term>
              </span>
            )}
      </p>
    </div>
  );
}

function Remarks({
  server: { listErrors, warnings, excluded },
  status,
  general,
}: ServerProps): JSX.Element {
  return (
    <>
      <Source id={status.id} />
      {listErrors.map((text) => (
        <Problem key={text} text={text} />
      ))}
      {warnings.map((text) => (
        <p key={text} class="notice warn">
          <Said text={text} />
        </p>
      ))}
      {excluded.length > 0 && (
        <Fold summary={`Your config leaves out ${count(excluded.length, "tool")}`}>
          {() => (
            <p class="quiet">
              <Said text={excluded.join(", ")} />
            </p>
          )}
        </Fold>
      )}
      <Findings findings={general} />
    </>
  );
}

function Items({ definitions }: { definitions: Definition[] }): JSX.Element {
  const [shown, setShown] = useState(PAGE);
  return (
    <>
      {definitions.slice(0, shown).map((each) => (
        <Item key={each.key} definition={each} />
      ))}
      {definitions.length > shown && (
        <button type="button" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more of the other {definitions.length - shown}
        </button>
      )}
    </>
  );
}

function Item({ definition }: { definition: Definition }): JSX.Element {
  const { key, kind, title, description, parameters, tokens, remark, findings } = definition;
  const { place } = useLab();
  const open = place.list("schemas") ?? [];
  const isOpen = open.includes(key);
  const toggled = isOpen ? open.filter((other) => other !== key) : [...open, key];
  return (
    <article>
      <div class="heading">
        <h3>
          <a
            href={place.href({ only: key, schemas: isOpen ? open : toggled })}
            title="A link to this one alone"
          >
            <code>
              <Said text={title} />
            </code>
          </a>{" "}
          {kind !== "tool" && kind !== "instructions" && <span class="tag plain">{kind}</span>}{" "}
          {remark && (
            <span class={`tag ${remark.tone}`}>
              <Said text={remark.text} />
            </span>
          )}
        </h3>
        {tokens !== undefined && <p class="quiet">{count(tokens, "token")}</p>}
      </div>
      {description && (
        <p class="said">
          <Said text={description} />
        </p>
      )}
      <Findings findings={findings} />
      {parameters && (
        <details
          open={isOpen}
          onToggle={({ currentTarget }) => {
            if (currentTarget.open !== isOpen)
              place.go({ schemas: toggled.length > 0 ? toggled : undefined });
          }}
        >
          <summary>Input schema</summary>
          {isOpen && <Block value={parameters} />}
        </details>
      )}
    </article>
  );
}

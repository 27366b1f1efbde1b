// Each definition as the model gets it, with its findings.

import type { InspectedServer, InspectedTool } from "@larkspur/compare/inspect/report";
import { type Finding, isAdvice } from "@larkspur/compare/inspect/rules";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Replies } from "../../src/api.ts";
import type { Status } from "../../src/lab-server.ts";
import { Findings } from "../findings.tsx";
import { Block, count, Fold, Problem, Said } from "../text.tsx";

const PAGE = 50;

export function Descriptions({ report }: { report: Replies["report"] }): JSX.Element {
  const [filter, setFilter] = useState("");
  const findings = Map.groupBy([...report.findings, ...report.advice], ({ server }) => server);
  return (
    <>
      <label class="field">
        Find a definition
        <input
          type="search"
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
        />
      </label>
      {report.servers.map((server, index) => (
        <Server
          key={server.name}
          {...{ server, routes: report.routes, filter }}
          status={report.statuses[index]}
          findings={findings.get(server.name) ?? []}
        />
      ))}
    </>
  );
}

interface ServerProps {
  server: InspectedServer;
  status?: Status;
  routes: Record<string, string>;
  findings: Finding[];
  filter: string;
}

function Server({ server, status, routes, findings, filter }: ServerProps): JSX.Element {
  const { name, error, identity, instructions, withheld, excluded, warnings, listErrors } = server;
  const [shown, setShown] = useState(PAGE);
  const byTool = Map.groupBy(findings, ({ tool }) => tool);
  const fits = ({ name, description = "" }: { name: string; description?: string }): boolean =>
    `${name} ${description}`.toLowerCase().includes(filter.toLowerCase());

  const others = [
    ...server.prompts.map(({ name, description, arguments: all }) => ({
      kind: "prompt",
      name: `${name}(${all.map((each) => each.name).join(", ")})`,
      description,
    })),
    ...server.resources.map(({ uri, description }) => ({
      kind: "resource",
      name: uri,
      description,
    })),
    ...server.templates.map(({ uriTemplate, description }) => ({
      kind: "template",
      name: uriTemplate,
      description,
    })),
  ];
  const items = [
    ...server.tools
      .filter(fits)
      .map((tool) => (
        <Tool
          key={tool.name}
          tool={tool}
          findings={byTool.get(tool.name) ?? []}
          owner={
            tool.exposedAs === null || routes[tool.exposedAs] === name
              ? undefined
              : routes[tool.exposedAs]
          }
        />
      )),
    ...others
      .filter(fits)
      .map(({ kind, ...item }) => (
        <Item key={`${kind} ${item.name}`} {...item} tag={<span class="tag plain">{kind}</span>} />
      )),
  ];
  const locked = withheld.length - excluded.length;
  const faults = findings.filter((each) => !isAdvice(each));
  const concerns = [
    faults.length > 0 && count(faults.length, "finding"),
    locked > 0 && `${locked} withheld`,
    warnings.length > 0 && count(warnings.length, "warning"),
  ].filter(Boolean);

  return (
    <section class="card">
      <div class="heading">
        <h2>
          <Said text={name} />
        </h2>
        <p class="quiet">
          <Said text={identity ?? ""} />{" "}
          {status?.recorded && <span class="tag warn">recorded</span>}{" "}
          {status?.state === "starting"
            ? "is starting…"
            : !error && (
                <span class={`tag ${concerns.length > 0 ? "warn" : "good"}`}>
                  {concerns.join(", ") || "0 findings"}
                </span>
              )}
        </p>
      </div>
      {[...(error ? [error] : []), ...listErrors].map((text) => (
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
      <Findings findings={byTool.get(undefined) ?? []} />
      {instructions && <Item name="Instructions" description={instructions} />}
      {items.slice(0, shown)}
      {items.length > shown && (
        <button type="button" onClick={() => setShown(shown + 4 * PAGE)}>
          Show more of the other {items.length - shown}
        </button>
      )}
    </section>
  );
}

/** One tool. `owner` is the other server that gets the calls to this name, if the tool is shadowed. */
function Tool({
  tool,
  findings,
  owner,
}: {
  tool: InspectedTool;
  findings: Finding[];
  owner?: string;
}): JSX.Element {
  const { name, exposedAs, description, parameters, tokens } = tool;
  const remark =
    exposedAs === null
      ? `not offered${tool.appOnly ? ": for its App only" : ""}`
      : owner
        ? `shadowed by ${owner}`
        : exposedAs !== name && `renamed from ${name}`;
  const tag = remark && (
    <span class={`tag ${exposedAs === null || owner ? "bad" : "plain"}`}>
      <Said text={remark} />
    </span>
  );
  return (
    <Item
      name={exposedAs ?? name}
      description={description}
      tag={tag}
      aside={count(tokens, "token")}
    >
      <Findings findings={findings} />
      <Fold summary="Input schema">{() => <Block value={parameters} />}</Fold>
    </Item>
  );
}

interface ItemProps {
  name: string;
  description?: string;
  tag?: ComponentChildren;
  aside?: string;
  children?: ComponentChildren;
}

function Item({ name, description, tag, aside, children }: ItemProps): JSX.Element {
  return (
    <article>
      <div class="heading">
        <h3>
          <code>
            <Said text={name} />
          </code>{" "}
          {tag}
        </h3>
        <p class="quiet">{aside}</p>
      </div>
      {description && (
        <p class="said">
          <Said text={description} />
        </p>
      )}
      {children}
    </article>
  );
}

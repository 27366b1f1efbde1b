// The list that the model is sent, beside the table that routes its calls.

import type { Report } from "@larkspur/compare/inspect/report";
import type { CollisionPolicy } from "@larkspur/host/catalog/catalog";
import { count } from "@larkspur/platform/format";
import type { JSX } from "preact";
import { Term } from "../term.tsx";
import { Empty, Said } from "../text.tsx";

export const POLICIES = [
  ["prefix", "A shared name gets its server's name in front, so every tool stays within reach."],
  ["last-wins", "The model sees a shared name twice, and every call goes to the last server."],
  ["error", "A shared name is left out."],
] as const;

interface Props {
  report: Report;
  policy: CollisionPolicy;
  onPolicy: (policy: CollisionPolicy) => void;
}

export function Routing({ report, policy, onPolicy }: Props): JSX.Element {
  const { advertised, routes, collisions, warnings, totals } = report;
  return (
    <section class="card">
      <div class="heading">
        <h2>Names and routes</h2>
        <fieldset class="chips">
          <legend class="unseen">Collision policy</legend>
          {POLICIES.map(([name]) => (
            <label key={name}>
              <input
                type="radio"
                name="policy"
                checked={name === policy}
                onChange={() => onPolicy(name)}
              />
              {name}
            </label>
          ))}
        </fieldset>
      </div>
      <p class="quiet" role="status">
        {count(advertised.length, "definition")} for {count(totals.names, "name")}, with{" "}
        <Term of="collision">{count(collisions.length, "collision")}</Term>.{" "}
        {new Map(POLICIES).get(policy)}
      </p>
      {warnings.map((warning) => (
        <p key={warning} class="notice warn">
          <Said text={warning} />
        </p>
      ))}
      {advertised.length === 0 ? (
        <Empty>The model is offered no tool.</Empty>
      ) : (
        <div class="pair">
          <Names
            caption="Advertised to the model"
            column="Defined by"
            rows={advertised.map(({ name, server }) => [name, server, routes[name] !== server])}
          />
          <Names caption="Routing table" column="A call goes to" rows={Object.entries(routes)} />
        </div>
      )}
    </section>
  );
}

interface NamesProps {
  caption: string;
  column: string;
  rows: [name: string, server: string, shadowed?: boolean][];
}

function Names({ caption, column, rows }: NamesProps): JSX.Element {
  return (
    <table>
      <caption>{caption}</caption>
      <thead>
        <tr>
          <th scope="col">Name</th>
          <th scope="col">{column}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(([name, server, shadowed]) => (
          <tr key={`${server} ${name}`}>
            <td>
              <code>{name}</code>
            </td>
            <td>
              <Said text={server} /> {shadowed && <span class="tag bad">shadowed</span>}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

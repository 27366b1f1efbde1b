// A switch for each server, grouped by where it is from, with its variants and a line on what it shows.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import { ask } from "../api.ts";
import { type Lab, useLab } from "../lab.ts";
import { Source } from "../source.tsx";
import { Term } from "../term.tsx";
import { Fold, Said } from "../text.tsx";
import { AddServer } from "./add-server.tsx";

type Server = Lab["servers"][number];

interface Props {
  on: string[];
  /** Leaves out each server's state and buttons, for a view that shows them itself. */
  isBrief?: boolean;
  onChange: (on: string[]) => void;
}

/** Returns a function that chooses other servers, and stops those that are no longer on. */
export function useSwitch(on: string[], onChange: Props["onChange"]): Props["onChange"] {
  const { refresh } = useLab();
  return (next) => {
    onChange(next);
    // A failure to stop is not shown, since the page already says when the lab can't be reached.
    for (const id of on.filter((each) => !next.includes(each)))
      ask("stop", { id }).then(refresh, () => {});
  };
}

export function ServerList({ on, isBrief, onChange }: Props): JSX.Element {
  const { servers } = useLab();
  const change = useSwitch(on, onChange);
  const prefix = useId();

  const row = ({ id, name, shows, variantOf }: Server): JSX.Element => (
    <li key={id} class={variantOf && "variant"}>
      <input
        type="checkbox"
        id={prefix + id}
        aria-describedby={`${prefix + id}-shows`}
        checked={on.includes(id)}
        onChange={() => change(on.includes(id) ? on.filter((other) => other !== id) : [...on, id])}
      />
      <label for={prefix + id}>
        <Said text={name} />
      </label>
      <p class="quiet" id={`${prefix + id}-shows`}>
        <Said text={shows} />
      </p>
      {!isBrief && on.includes(id) && <Source id={id} />}
    </li>
  );
  const group = (
    title: string,
    origins: Server["origin"][],
    about: ComponentChildren,
  ): JSX.Element => (
    <div class="group">
      <h3>{title}</h3>
      {about}
      <ul aria-label={title}>
        {servers.filter(({ origin }) => origins.includes(origin)).map(row)}
      </ul>
    </div>
  );
  return (
    <section class="card registry" tabIndex={-1}>
      <div class="heading">
        <h2>Servers</h2>
        <p class="quiet">
          {on.length} of {servers.length} on
        </p>
      </div>
      {group(
        "Your own",
        ["configured", "added"],
        <Fold summary="Add a server">
          {() => <AddServer onAdd={(id) => onChange([...new Set([...on, id])])} />}
        </Fold>,
      )}
      {group(
        "Bundled",
        ["bundled"],
        <p class="quiet">
          Each runs on <Term of="scratch data" />, and has its <Term of="variant">variants</Term>{" "}
          beneath it.
        </p>,
      )}
      {group(
        "From the MCP project",
        ["reference"],
        <p class="quiet">
          Each is a <Term of="recording" /> until you start it.
        </p>,
      )}
    </section>
  );
}

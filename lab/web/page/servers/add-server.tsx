// The form that adds a server of the user's own, by its URL or its command.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { ask } from "../api.ts";
import { useLab } from "../lab.ts";
import { ManualLink } from "../term.tsx";
import { Block, Problem } from "../text.tsx";

interface Outcome {
  error?: string;
  config?: string;
}

/** What is typed here is never stored, since it may hold a key. */
export function AddServer({ onAdd }: { onAdd: (id: string) => void }): JSX.Element {
  const { refresh } = useLab();
  const [typed, setTyped] = useState({ target: "", name: "Authorization", value: "" });
  const [outcome, setOutcome] = useState<Outcome>({});
  const [waiting, setWaiting] = useState<AbortController>();
  // Leaving the view withdraws the terminal's question.
  useEffect(() => () => waiting?.abort(), [waiting]);
  const { target, name, value } = typed;
  const isUrl = /^\s*https?:/i.test(target);

  async function add(event: Event): Promise<void> {
    event.preventDefault();
    if (waiting) return;
    const own = new AbortController();
    setWaiting(own);
    setOutcome({});
    try {
      const header = isUrl && value.trim() ? { name, value } : undefined;
      const reply = await ask("servers/add", { target, header }, own.signal);
      if ("config" in reply) return setOutcome(reply);
      setTyped({ ...typed, target: "", value: "" });
      refresh();
      onAdd(reply.id);
    } catch (error) {
      if (!own.signal.aborted) setOutcome({ error: (error as Error).message });
    } finally {
      setWaiting(undefined);
    }
  }

  const field = (key: keyof typeof typed, label: string, placeholder?: string): JSX.Element => (
    <label class="field">
      {label}
      <input
        {...{ placeholder, type: key === "value" ? ("password" as "text") : "text" }}
        value={typed[key]}
        readOnly={waiting !== undefined}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        onInput={({ currentTarget }) => {
          setTyped({ ...typed, [key]: currentTarget.value });
          setOutcome({});
        }}
      />
    </label>
  );
  return (
    <form class="add-server" onSubmit={add}>
      {field("target", "URL or command", "node server.js")}
      {isUrl && (
        <div class="header-fields">
          {field("name", "Header, if any")}
          {field("value", "Secret value", "Bearer …")}
        </div>
      )}
      {waiting && !isUrl && (
        <p class="notice plain" role="status">
          Answer the question in the lab's terminal.{" "}
          <button type="button" class="small" onClick={() => waiting.abort()}>
            Cancel
          </button>
        </p>
      )}
      {outcome.error && <Problem text={outcome.error} />}
      {outcome.config && (
        <>
          <p class="notice plain" role="status">
            The lab has no terminal in which to ask you, so nothing was run. Save this as a{" "}
            <ManualLink to="configuration.md#config-files">config</ManualLink>, and start{" "}
            <code>larkspur lab --config FILE</code>.
          </p>
          <Block value={outcome.config} />
        </>
      )}
      <button type="submit" class="primary" aria-disabled={waiting !== undefined}>
        Add the server
      </button>
    </form>
  );
}

// The first view: what the lab is for, and three ways in. None of them needs a key.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useLab } from "../lab.ts";
import { AddServer } from "../servers/add-server.tsx";
import { ManualLink, Term } from "../term.tsx";

/** The stages of a tool call, as the Chat view will show them. */
const STAGES = ["You ask", "The model picks a tool", "You approve", "The server answers"];

export function Start(): JSX.Element {
  const { place, servers, pairs } = useLab();
  const [chosen, setChosen] = useState(0);
  const pair = pairs[chosen];
  const fresh = {
    request: undefined,
    prefer: undefined,
    call: undefined,
    thread: undefined,
    pair: undefined,
  };
  return (
    <div class="start" tabIndex={-1} data-start>
      <header>
        <h2>See what happens between a model and its tools</h2>
        <p>
          An MCP <Term of="server" /> gives a model <Term of="tool">tools</Term>. Here you can run
          one, follow each call, and compare designs. You need no API key.
        </p>
      </header>
      <div class="ways">
        <section class="card">
          <h3>Watch a tool call</h3>
          <p>Send a message, and follow it step by step. With no key, you play the model.</p>
          <ol class="stages">
            {STAGES.map((stage) => (
              <li key={stage}>{stage}</li>
            ))}
          </ol>
          <button
            type="button"
            class="primary"
            onClick={() => place.go({ ...fresh, view: "chat", with: ["notes", "weather-sample"] })}
          >
            Open a chat
          </button>
        </section>
        <section class="card">
          <h3>Compare two variants</h3>
          <p>
            Send one call to a server and to a <Term of="variant" /> of it, and see where their
            answers part.
          </p>
          <div class="field">
            <label for="variant">Variant</label>
            <select
              id="variant"
              value={chosen}
              onChange={({ currentTarget }) => setChosen(Number(currentTarget.value))}
            >
              {pairs.map(([, id], index) => (
                <option key={id} value={index}>
                  {id}
                </option>
              ))}
            </select>
            <p class="quiet">{servers.find(({ id }) => id === pair?.[1])?.shows}</p>
          </div>
          <button
            type="button"
            class="primary"
            onClick={() => place.go({ ...fresh, view: "call", ids: pair })}
          >
            Compare them
          </button>
        </section>
        <section class="card">
          <h3>Try your own server</h3>
          <p>See what its tools cost and how a model reads them, and then call it.</p>
          <AddServer
            onAdd={(id) => place.go({ ...fresh, view: "cost", on: [id], ids: [id], with: [id] })}
          />
        </section>
      </div>
      <p class="quiet">
        New to MCP? Begin with <ManualLink to="course.md">the course</ManualLink>, or read{" "}
        <ManualLink to="lab.md">the lab's manual</ManualLink>.
      </p>
    </div>
  );
}

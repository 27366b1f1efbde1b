// The bar of Chat's settings: the thread, the model, and the servers.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { ListedThread } from "../../src/chat/thread-servers.ts";
import { useLab } from "../lab.ts";
import { Pair } from "../pair.tsx";
import { ServerList } from "../servers/server-list.tsx";
import { marked, Said } from "../text.tsx";
import { goToThread, newThreadName, type Servers, type Side, serversOf } from "./sides.ts";

const MODELS = ["manual", "local", "openai", "anthropic:", "gemini:", "ollama:", "script:"];

interface Props {
  thread: string;
  threads: ListedThread[];
  sides: Side[];
  model: string;
  tools?: string;
  /** Asks for the list of threads again. */
  relist: () => void;
}

export function Settings({ thread, threads, sides, model, tools, relist }: Props): JSX.Element {
  const { place, nameOf, own, pairs } = useLab();
  const [showsServers, setShowsServers] = useState(false);
  const isPair = sides.length > 1;
  const ids = sides.flatMap((side) => side.ids);
  const begin = (servers: Servers): void => goToThread(place, newThreadName(), servers);
  // The user's own servers are compared with each other, and ours with a variant.
  const mine = ids.filter((id) => own.includes(id));
  const usualPair =
    mine.length > 1 ? mine.slice(0, 2) : (pairs.find(([id]) => ids.includes(id)) ?? pairs[0]);
  return (
    <section class="stack chat-settings" aria-label="Settings">
      <div class="bar">
        <label class="field wide">
          Thread
          <select
            aria-label="Thread"
            value={thread}
            onFocus={relist}
            onChange={({ currentTarget }) => goToThread(place, currentTarget.value)}
          >
            {!threads.some(({ name }) => name === thread) && (
              <option value={thread}>{thread}</option>
            )}
            {threads.map(({ name, title, isPair }) => (
              <option key={name} value={name}>
                {marked(`${name}${isPair ? " (side by side)" : ""}: ${title}`)}
              </option>
            ))}
          </select>
        </label>
        <label class="field">
          Model
          <input
            key={model}
            list="models"
            defaultValue={model}
            spellcheck={false}
            onChange={({ currentTarget }) =>
              place.go({ model: currentTarget.value.trim() || undefined })
            }
          />
          <datalist id="models">
            {MODELS.map((each) => (
              <option key={each} value={each} />
            ))}
          </datalist>
        </label>
        <label class="field">
          Tools
          <select
            aria-label="Tools"
            value={tools ?? ""}
            onChange={({ currentTarget }) => place.go({ tools: currentTarget.value || undefined })}
          >
            <option value="">all that fit</option>
            <option value="relevant">relevant</option>
          </select>
        </label>
        <p class="chips">
          <button
            type="button"
            class="server-names"
            aria-expanded={showsServers}
            onClick={() => setShowsServers(!showsServers)}
          >
            <span>
              <Said
                text={`Servers: ${ids.map(nameOf).join(isPair ? " beside " : ", ") || "none"}`}
              />
            </span>
          </button>
          <button
            type="button"
            aria-pressed={isPair}
            onClick={() => begin(isPair ? {} : { pair: usualPair })}
          >
            Side by side
          </button>
          <button type="button" onClick={() => begin(serversOf(sides))}>
            New thread
          </button>
        </p>
      </div>
      {showsServers &&
        (isPair ? (
          <Pair
            staysPaired
            ids={ids}
            onChange={(next) => begin(next.length > 1 ? { pair: next } : { with: next })}
          />
        ) : (
          <ServerList on={ids} onChange={(next) => place.go({ with: next })} />
        ))}
    </section>
  );
}

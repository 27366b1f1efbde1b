// The Apps of a thread's calls. One is drawn at a time, and each new call takes its place.
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { View } from "../../src/chat/view.ts";
import { useReply } from "../api.ts";
import { marked, Problem } from "../text.tsx";
import { AppView } from "./app-view.tsx";

export function ChatApps({ thread, apps }: { thread: string; apps: View["apps"] }): JSX.Element {
  const latest = apps.at(-1)?.number;
  const [choice, choose] = useState({ number: latest, latest });
  const number = choice.latest === latest ? choice.number : latest;
  const body = number === undefined ? undefined : { thread, number };
  const { reply, error, loading } = useReply("apps/in-chat", body);
  return (
    <>
      {apps.length > 1 && (
        <label class="field">
          App
          <select
            aria-label="App"
            value={number}
            onChange={({ currentTarget }) =>
              choose({ number: Number(currentTarget.value), latest })
            }
          >
            {apps.map((each) => (
              <option key={each.number} value={each.number}>
                {marked(each.label)}
              </option>
            ))}
          </select>
        </label>
      )}
      {error ? (
        <Problem text={error} />
      ) : (
        reply && !loading && <AppView key={number} call={reply} thread={thread} />
      )}
    </>
  );
}

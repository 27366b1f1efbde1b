// The Chat view: one thread, or one on each of two servers, beside the graph that runs it.
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useReply } from "../api.ts";
import { useLab } from "../lab.ts";
import { Empty, Problem, Said } from "../text.tsx";
import { Conversation } from "./conversation.tsx";
import { Settings } from "./settings.tsx";
import { newThreadName } from "./sides.ts";

export function Chat(): JSX.Element {
  const { place, idsAt, chat, servers } = useLab();
  const thread = place.get("thread");
  const [listed, setListed] = useState(0);
  const { reply: about, error } = useReply("chat/about", {}, listed);
  // Servers that are named in the URL take the place of those that the thread last ran with.
  const isChosen = (place.get("with") ?? place.get("pair")) !== undefined;
  const known = servers.map(({ id }) => id).join();
  const setup = useReply("chat/setup", thread && !isChosen ? { thread } : undefined, known);
  useEffect(() => {
    if (!thread) place.go({ thread: newThreadName() }, true);
  }, [thread]);
  if (!isChosen && setup.error && !setup.loading) return <Problem text={setup.error} />;
  if (!about || !thread || setup.loading)
    return error ? <Problem text={error} /> : <Empty>Opening the chat…</Empty>;

  const { ids = chat, isPair = false, missing = [] } = (!isChosen && setup.reply) || {};
  const pair = idsAt("pair", isPair ? ids : []).slice(0, 2);
  const sides =
    pair.length > 1
      ? pair.map((id, index) => ({ thread: `${thread}-${"ab"[index]}`, ids: [id] }))
      : [{ thread, ids: idsAt("with", ids) }];
  const [model, tools] = [place.get("model") ?? about.model, place.get("tools")];
  const relist = (): void => setListed((count) => count + 1);
  return (
    <div class="chat-view">
      <Settings {...{ thread, sides, model, tools, relist }} threads={about.threads} />
      {missing.length > 0 && (
        <p class="notice warn">
          <Said
            text={`This thread ran with ${missing.join(" and ")}, which this lab does not have. Start the lab with the same config or targets as before, or choose other servers.`}
          />
        </p>
      )}
      <Conversation
        key={sides.map((side) => side.thread).join()}
        {...{ sides, model, tools, relist }}
        drawing={about.drawing}
      />
    </div>
  );
}

// The call view: choose one server or two, fill in a request, and read what comes back.
import type { JsonObject } from "@larkspur/platform/json";
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { CallDetails, CallSummary, SentCall } from "../../src/history.ts";
import type { Menu } from "../../src/menu.ts";
import { ask, useReply } from "../api.ts";
import { Form, inputFor } from "../form/form.tsx";
import { useLab } from "../lab.ts";
import { Pair } from "../pair.tsx";
import { Term } from "../term.tsx";
import { Empty, marked, Problem, Said } from "../text.tsx";
import { History } from "./history.tsx";

const keyOf = ({ kind, name }: SentCall["action"]): string => `${kind} ${name}`;

/**
 * The same call again within this many milliseconds is dropped, since it comes from a key that
 * bounced or is held down.
 */
const DEBOUNCE_MS = 800;

export function Calls(): JSX.Element {
  const { place, idsAt, own, pairs, revision, refresh } = useLab();
  const usual = own.length > 0 ? own.slice(0, 1) : (pairs[0] ?? []);
  const chosen = idsAt("ids", usual).slice(0, 2);
  const ids = chosen.length > 0 ? chosen : usual;
  const { reply: menu, error, loading } = useReply("menu", { ids }, revision);
  const [isRefused, setRefused] = useState(false);
  // This counter is the form's key, so raising it makes the form load an earlier call's arguments.
  const [edits, setEdits] = useState(0);
  // The call to scroll to. It is a new object each time, so that asking again scrolls again.
  const [sought, setSought] = useState<{ key: string }>();

  function show(key: string, replace?: boolean): void {
    place.go({ call: key }, replace);
    setRefused(false);
    setSought({ key });
  }

  const last = useRef({ what: "", until: 0 });

  /**
   * Sends a new call, or asks the lab to repeat an earlier one, since the page has only its masked
   * arguments.
   */
  async function send(call: Omit<SentCall, "key"> | CallSummary): Promise<void> {
    const what = JSON.stringify([
      call.ids,
      call.action,
      "key" in call ? call.preview : call.values,
    ]);
    if (last.current.what === what && performance.now() < last.current.until) {
      last.current.until = Math.max(last.current.until, performance.now() + DEBOUNCE_MS);
      return;
    }
    const [key, own] = [crypto.randomUUID(), { what, until: Number.POSITIVE_INFINITY }];
    last.current = own;
    try {
      await ("key" in call
        ? ask("calls/repeat", { key, of: call.key })
        : ask("calls/send", { ...call, key }));
    } catch (error) {
      own.until = 0;
      throw error;
    }
    own.until = performance.now() + DEBOUNCE_MS;
    show(key, true);
    refresh();
  }

  // The newly chosen servers may lack the selected request, so it is kept only as a preference.
  const choose = (next: string[]): void =>
    place.go({
      ids: next,
      request: undefined,
      prefer: place.get("request") ?? place.get("prefer"),
    });

  async function edit({ ids, action, values }: CallDetails): Promise<void> {
    const { actions } = await ask("menu", { ids });
    const fields = actions.find((each) => keyOf(each) === keyOf(action))?.fields ?? [];
    sessionStorage.setItem(keyOf(action), JSON.stringify(inputFor(fields, values)));
    place.go({ ids, request: keyOf(action) });
    setEdits(edits + 1);
    document.getElementById("action")?.scrollIntoView({ block: "nearest" });
  }

  return (
    <>
      <Pair ids={ids} onChange={choose} />
      <div class="split">
        {loading || !menu ? (
          error && !loading ? (
            <Problem text={error} />
          ) : (
            <Empty>Asking {ids[1] ? "the servers" : "the server"}…</Empty>
          )
        ) : (
          <Request key={edits} {...{ ids, menu, send }} onRefusal={setRefused} />
        )}
        <History {...{ isRefused, sought }} onShow={show} onRepeat={send} onEdit={edit} />
      </div>
    </>
  );
}

interface RequestProps {
  ids: string[];
  menu: Menu;
  send: (sent: Omit<SentCall, "key">) => Promise<void>;
  onRefusal: (isRefused: boolean) => void;
}

function Request({
  ids,
  menu: { actions, dataDiffers },
  send,
  onRefusal,
}: RequestProps): JSX.Element {
  const { place, statusOf, refresh } = useLab();
  const named = place.get("request");
  const action =
    actions.find((each) => keyOf(each) === (named ?? place.get("prefer"))) ??
    (named ? undefined : actions[0]);
  if (actions.length === 0)
    return <Empty>There is no tool, prompt or resource to call here.</Empty>;

  const picker = (
    <div class="field">
      <div>
        <label for="action">Request</label>{" "}
        {action && (
          <span class="quiet">
            a <Term of={action.kind} />
          </span>
        )}
      </div>
      <select
        id="action"
        data-start
        value={action ? keyOf(action) : ""}
        onChange={(event) => place.go({ request: event.currentTarget.value, prefer: undefined })}
      >
        {[...Map.groupBy(actions, (each) => each.kind)].map(([group, own]) => (
          <optgroup key={group} label={`${group}s`}>
            {own.map((each) => (
              <option key={keyOf(each)} value={keyOf(each)}>
                {marked(each.name)}
              </option>
            ))}
          </optgroup>
        ))}
      </select>
      <p class="quiet said">
        <Said text={action?.description ?? ""} />
      </p>
    </div>
  );
  if (!action)
    return (
      <section class="card">
        {picker}
        <p class="notice warn">
          <Said
            text={`The ${named} is not offered here. If it is withheld or left out, Descriptions says why.`}
          />
        </p>
      </section>
    );

  const { kind, name, uri } = action;
  const canCall = ids
    .map(statusOf)
    .every((status) => status && !status.recorded && !status.failure);
  const suggest = (argument: string, value: string, others: object): Promise<string[]> =>
    ask("complete", { id: ids[0], action: { kind, name, uri }, name: argument, value, others });
  const reset = (): Promise<unknown> =>
    Promise.allSettled(ids.map((id) => ask("reset", { id }))).then(refresh);
  return (
    <section class="card">
      {picker}
      {dataDiffers && (
        <p class="notice warn">
          Their data may differ, since one was sent a write that the other was not.{" "}
          <button type="button" class="small" onClick={reset}>
            Reset both
          </button>
        </p>
      )}
      {!canCall && <p class="notice plain">Only a live server can be called. Start it above.</p>}
      <Form
        key={keyOf(action)}
        {...{ ...action, name: keyOf(action), onRefusal }}
        submitLabel={ids.length > 1 ? "Send to both" : "Send"}
        blocked={!canCall}
        suggest={kind === "prompt" || uri ? suggest : undefined}
        onSend={(values: JsonObject) => send({ ids, action: { kind, name, uri }, values })}
      />
    </section>
  );
}

// The Tasks view: what `eval run` or `compare` printed with `--json`, drawn as its report would be.
import { parseJson } from "@larkspur/platform/json";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ask } from "../api.ts";
import { useStoredState } from "../place.ts";
import { Problem } from "../text.tsx";

const MAX_MEGABYTES = 64;

export function Tasks(): JSX.Element {
  const [page, setPage] = useStoredState("tasks", () => "");
  const [error, setError] = useState<string>();

  async function open(file: File): Promise<void> {
    if (file.size > MAX_MEGABYTES * 2 ** 20)
      throw new Error(`${file.name} is over the limit of ${MAX_MEGABYTES} MB.`);
    // PowerShell saves a command's output as UTF-16, and `readAsText` goes by the byte order mark.
    const reader = new FileReader();
    reader.readAsText(file);
    await new Promise((resolve) => reader.addEventListener("loadend", resolve));
    // The transcripts are most of the file, so they are left out of the request.
    const result = JSON.stringify(parseJson(String(reader.result)) ?? null, (key, value) =>
      key === "transcript" ? [] : value,
    );
    setPage((await ask("tasks", { result: JSON.parse(result) })).html);
  }

  return (
    <>
      <section class="card">
        <h2>A model's results on some tasks</h2>
        <p>Measure them in a terminal, and then open the file here.</p>
        <pre>
          larkspur compare restaurant restaurant:vague --tasks tasks.json --json &gt; results.json
        </pre>
        <label class="field">
          Results
          <input
            type="file"
            data-start
            onChange={({ currentTarget: { files } }) => {
              setError(undefined);
              setPage("");
              if (files?.[0]) open(files[0]).catch(({ message }) => setError(message));
            }}
          />
        </label>
        {error && <Problem text={error} />}
      </section>
      {page && <iframe title="The report" sandbox="" srcdoc={page} />}
    </>
  );
}

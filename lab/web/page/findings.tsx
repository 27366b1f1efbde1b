import type { Finding } from "@larkspur/compare/inspect/rules";
import type { JSX } from "preact";
import { Said } from "./text.tsx";

export function Findings({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <>
      {findings.map(({ rule, server, problem, detail, why, fix }) => (
        <p key={`${server} ${rule}`} class="notice warn">
          <strong>{problem}</strong>
          <Said text={detail ? `: ${detail}` : "."} />
          <br />
          {why} {fix}
        </p>
      ))}
    </>
  );
}
